/* frozen-in-view and optics-range, with no replay: players see further than they wake.
 * visible_change.c has frozen-in-view for a replay. */
#include "base/number.h"
#include "model/game.h"
#include "model/knob.h"
#include "model/words.h"
#include "rules/each_rule.h"

/* The flagged AI of one kind that can be seen from beyond their reach. */
typedef struct {
    Indexes subjects;
    int64_t count;
    double seen; /* the furthest of them */
    double reach;
} Exposed;

typedef struct {
    Exposed of[AI_KINDS];
} ExposedKinds;

/* Another member's wider reach may keep the subject awake wherever this one can be seen from. */
static double covered_distance(const Linter *linter, const SnapshotEntity *one,
                               const SnapshotEntity *widest) {
    return larger(one->reach, widest->reach - activation_distance(linter->settings, one->position,
                                                                  widest->position));
}

static const SnapshotEntity *widest_member(const Linter *linter, const SnapshotSubject *subject) {
    const SnapshotEntity *widest = &linter->snapshot->entities[subject->members[0]];
    for (Index i = 1; i < subject->member_count; i++) {
        const SnapshotEntity *one = &linter->snapshot->entities[subject->members[i]];
        widest = one->reach > widest->reach ? one : widest;
    }
    return widest;
}

static void examine(const Linter *linter, Index index, double zoom, bool parked_too,
                    ExposedKinds *exposures) {
    const SnapshotSubject *subject = &linter->snapshot->subjects[index];
    const SnapshotEntity *widest = widest_member(linter, subject);
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *one = &linter->snapshot->entities[subject->members[i]];
        if (!(parked_too ? role_is_ai(&one->role) && one->rides == NONE
                         : role_shows_freezing(&one->role))) {
            continue;
        }
        const double seen = snapshot_seen_distance(linter->snapshot, subject->members[i], zoom);
        Exposed *exposed = &exposures->of[one->role.kind];
        if (seen > covered_distance(linter, one, widest)) {
            if (exposed->count++ == 0 ||
                exposed->subjects.items[exposed->subjects.count - 1] != index) {
                ARRAY_PUSH(&exposed->subjects, index);
            }
            exposed->seen = larger(exposed->seen, seen);
            exposed->reach = one->reach;
        }
    }
}

static ExposedKinds find_exposed(const Linter *linter, double zoom, bool parked_too) {
    ExposedKinds exposures = {0};
    for (Index i = 0;
         i < linter->snapshot->subject_count && linter->settings->view.test == VIEW_CONE; i++) {
        if (!waking_never_sleeps(&linter->steady->waking, i) &&
            !linter->snapshot->subjects[i].has_slot) {
            examine(linter, i, zoom, parked_too, &exposures);
        }
    }
    return exposures;
}

static void propose_distance(const Linter *linter, Finding *finding, Kind kind, double seen,
                             const char *otherwise) {
    finding->fix_key = knob_distance_key(kind);
    finding->fix_value = knob_round_beyond(linter->settings, seen);
    findings_set_help(linter->findings, finding, "Raise %s to %s, or %s.%s", finding->fix_key,
                      number_text(finding->fix_value).text, otherwise,
                      editor_hint(linter->arena, linter->settings->game, finding->fix_key));
}

static void report_frozen(const Linter *linter, Kind kind, Exposed *exposed) {
    static const char *const NOUNS[][2] = {{"character", "characters"},
                                           {"vehicle with a route", "vehicles with routes"}};
    Arena *arena = linter->arena;
    const Node *setting = node_follow(linter->mission->document, knob_distance_key(kind));
    Finding *finding = findings_add(
        linter->findings, RULE_FROZEN_IN_VIEW,
        setting != NULL && setting->source != NULL
            ? node_place(setting)
            : linter_flag_place(linter, exposed->subjects.items[0]),
        "%s flagged %s %s frozen beyond %s, but could be seen from %s where nothing "
        "is in the way: %s",
        words_amount(arena, (double)exposed->count), NOUNS[kind][exposed->count == 1 ? 0 : 1],
        exposed->count == 1 ? "is" : "are", words_distance(arena, linter->settings, exposed->reach),
        words_distance(arena, linter->settings, exposed->seen),
        words_subjects(arena, linter->mission, &exposed->subjects, 2));
    propose_distance(linter, finding, kind, exposed->seen,
                     "clear the flag of those that stand in the open");
    linter_cover(linter, finding, &exposed->subjects);
    finding->count = exposed->count;
}

void lint_frozen_in_view(Linter *linter) {
    ExposedKinds exposures = find_exposed(linter, smaller(1, linter->settings->view.zoom), false);
    for (Kind kind = KIND_CHARACTER; kind <= KIND_VEHICLE; kind++) {
        if (exposures.of[kind].count > 0) {
            report_frozen(linter, kind, &exposures.of[kind]);
        }
    }
}

static const char *describe_range(const Linter *linter, const Exposed *exposed, const char *noun) {
    return arena_format(linter->arena, "%s out to %s, while they wake at %s", noun,
                        words_distance(linter->arena, linter->settings, exposed->seen),
                        words_distance(linter->arena, linter->settings, exposed->reach));
}

/* Both kinds are in file order, so one pass joins them. */
static Indexes join_subjects(const Indexes *first, const Indexes *second) {
    Indexes joined = {0};
    for (size_t i = 0, j = 0; i < first->count || j < second->count;) {
        const Index left = i < first->count ? first->items[i] : INT32_MAX;
        const Index right = j < second->count ? second->items[j] : INT32_MAX;
        ARRAY_PUSH(&joined, left < right ? left : right);
        i += left <= right ? 1 : 0;
        j += right <= left ? 1 : 0;
    }
    return joined;
}

void lint_optics_range(Linter *linter, double zoom) {
    if (zoom <= 1) {
        return;
    }
    ExposedKinds exposures = find_exposed(linter, zoom, true);
    Exposed *characters = &exposures.of[KIND_CHARACTER];
    Exposed *vehicles = &exposures.of[KIND_VEHICLE];
    if (characters->count + vehicles->count == 0) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_OPTICS_RANGE, node_place_of(linter->mission->document, "view.zoom"),
        "a zoom of %s shows %s%s%s", number_text(zoom).text,
        characters->count > 0 ? describe_range(linter, characters, "characters") : "",
        characters->count > 0 && vehicles->count > 0 ? ", and " : "",
        vehicles->count > 0 ? describe_range(linter, vehicles, "crewed vehicles") : "");
    const Kind kind = characters->count > 0 ? KIND_CHARACTER : KIND_VEHICLE;
    propose_distance(linter, finding, kind, exposures.of[kind].seen,
                     arena_format(linter->arena,
                                  "let `lodlint tune --zoom %s` choose every distance",
                                  number_text(zoom).text));
    Indexes subjects = join_subjects(&characters->subjects, &vehicles->subjects);
    linter_cover(linter, finding, &subjects);
    finding->count = characters->count + vehicles->count;
    ARRAY_FREE(&characters->subjects);
    ARRAY_FREE(&vehicles->subjects);
}
