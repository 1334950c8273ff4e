/* Rules that compare how far players see with how far they wake. */
#include "base/number.h"
#include "model/game.h"
#include "model/knob.h"
#include "model/words.h"
#include "rules/common/review.h"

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
static double covered_distance(const Review *review, const SnapshotEntity *actor,
                               const SnapshotEntity *widest) {
    return larger(actor->reach,
                  widest->reach -
                      activation_distance(review->settings, actor->position, widest->position));
}

static const SnapshotEntity *widest_member(const Review *review, const SnapshotSubject *subject) {
    const SnapshotEntity *widest = &review->snapshot->entities[subject->members[0]];
    for (Index i = 1; i < subject->member_count; i++) {
        const SnapshotEntity *actor = &review->snapshot->entities[subject->members[i]];
        widest = actor->reach > widest->reach ? actor : widest;
    }
    return widest;
}

static void examine(const Review *review, Index index, double zoom, bool parked_too,
                    ExposedKinds *exposures) {
    const SnapshotSubject *subject = &review->snapshot->subjects[index];
    const SnapshotEntity *widest = widest_member(review, subject);
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *actor = &review->snapshot->entities[subject->members[i]];
        if (!(parked_too ? actor_is_ai(actor) && actor->rides == NONE
                         : actor_shows_freezing(actor))) {
            continue;
        }
        const double seen = snapshot_seen_distance(review->snapshot, subject->members[i], zoom);
        Exposed *exposed = &exposures->of[actor->kind];
        if (seen > covered_distance(review, actor, widest)) {
            if (exposed->count++ == 0 ||
                exposed->subjects.items[exposed->subjects.count - 1] != index) {
                ARRAY_PUSH(&exposed->subjects, index);
            }
            exposed->seen = larger(exposed->seen, seen);
            exposed->reach = actor->reach;
        }
    }
}

static ExposedKinds find_exposed(const Review *review, double zoom, bool parked_too) {
    ExposedKinds exposures = {0};
    for (Index i = 0;
         i < review->snapshot->subject_count && review->settings->view.test == VIEW_CONE; i++) {
        if (!waking_never_sleeps(&review->steady->waking, i) &&
            !review->snapshot->subjects[i].has_slot) {
            examine(review, i, zoom, parked_too, &exposures);
        }
    }
    return exposures;
}

static void propose_distance(const Review *review, Finding *finding, Kind kind, double seen,
                             const char *otherwise) {
    finding->fix_key = knob_distance_key(kind);
    finding->fix_value = knob_round_beyond(review->settings, seen);
    findings_set_help(&review->job->findings, finding, "Raise %s to %s, or %s.%s", finding->fix_key,
                      number_text(finding->fix_value).text, otherwise,
                      editor_hint(review->arena, review->settings->game, finding->fix_key));
}

static void report_frozen(const Review *review, Kind kind, Exposed *exposed) {
    static const char *const NOUNS[][2] = {{"character", "characters"},
                                           {"vehicle with a route", "vehicles with routes"}};
    Arena *arena = review->arena;
    const Node *setting = node_follow(review->mission->document, knob_distance_key(kind));
    Finding *finding = findings_add(
        &review->job->findings, RULE_FROZEN_IN_VIEW,
        setting != NULL && setting->source != NULL
            ? node_place(setting)
            : review_flag_place(review, exposed->subjects.items[0]),
        "%s flagged %s %s frozen beyond %s, but could be seen from %s where nothing "
        "is in the way: %s",
        words_amount(arena, (double)exposed->count), NOUNS[kind][exposed->count == 1 ? 0 : 1],
        exposed->count == 1 ? "is" : "are", words_distance(arena, review->settings, exposed->reach),
        words_distance(arena, review->settings, exposed->seen),
        words_subjects(arena, review->mission, &exposed->subjects, 2));
    propose_distance(review, finding, kind, exposed->seen,
                     "clear the flag of those that stand in the open");
    review_cover(review, finding, &exposed->subjects);
    finding->count = exposed->count;
}

void review_frozen_in_view(const Review *review) {
    ExposedKinds exposures = find_exposed(review, smaller(1, review->settings->view.zoom), false);
    for (Kind kind = KIND_CHARACTER; kind <= KIND_VEHICLE; kind++) {
        if (exposures.of[kind].count > 0) {
            report_frozen(review, kind, &exposures.of[kind]);
        }
    }
}

static const char *describe_range(const Review *review, const Exposed *exposed, const char *noun) {
    return arena_format(review->arena, "%s out to %s, while they wake at %s", noun,
                        words_distance(review->arena, review->settings, exposed->seen),
                        words_distance(review->arena, review->settings, exposed->reach));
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

void review_optics(const Review *review, double zoom) {
    if (zoom <= 1) {
        return;
    }
    ExposedKinds exposures = find_exposed(review, zoom, true);
    Exposed *characters = &exposures.of[KIND_CHARACTER];
    Exposed *vehicles = &exposures.of[KIND_VEHICLE];
    if (characters->count + vehicles->count == 0) {
        return;
    }
    Finding *finding = findings_add(
        &review->job->findings, RULE_OPTICS_RANGE,
        node_place_of(review->mission->document, "view.zoom"), "a zoom of %s shows %s%s%s",
        number_text(zoom).text,
        characters->count > 0 ? describe_range(review, characters, "characters") : "",
        characters->count > 0 && vehicles->count > 0 ? ", and " : "",
        vehicles->count > 0 ? describe_range(review, vehicles, "crewed vehicles") : "");
    const Kind kind = characters->count > 0 ? KIND_CHARACTER : KIND_VEHICLE;
    propose_distance(review, finding, kind, exposures.of[kind].seen,
                     arena_format(review->arena,
                                  "let `lodlint tune --zoom %s` choose every distance",
                                  number_text(zoom).text));
    Indexes subjects = join_subjects(&characters->subjects, &vehicles->subjects);
    review_cover(review, finding, &subjects);
    finding->count = characters->count + vehicles->count;
    ARRAY_FREE(&characters->subjects);
    ARRAY_FREE(&vehicles->subjects);
}
