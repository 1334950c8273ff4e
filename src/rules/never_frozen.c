/* never-frozen: many AI far from every start could be flagged, and are not. */
#include "base/buffer.h"
#include "base/number.h"
#include "model/words.h"
#include "rules/common/eligibility.h"
#include "rules/each_rule.h"

enum {
    NAMED_IN_HELP = 5
};

static PointTree plant_starts(const Linter *linter) {
    TreePoints points = {0};
    for (size_t i = 0; i < linter->snapshot->start_count; i++) {
        ARRAY_PUSH(&points, (TreePoint){linter->snapshot->starts[i], 0, 0});
    }
    return point_tree_build(linter->arena, &points, norm_of_activation(linter->settings));
}

static bool is_far_from(const Linter *linter, const PointTree *starts,
                        const SnapshotSubject *subject, double far) {
    const double multiplier = larger(1, linter->settings->activation.moving_multiplier);
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *one = &linter->snapshot->entities[subject->members[i]];
        if (point_tree_any(starts, one->position, larger(far, one->reach * multiplier), NONE) !=
            NONE) {
            return false;
        }
    }
    return true;
}

/* A sentence with a space before it for each distance that the flags would make too short. */
static const char *list_short_distances(const Linter *linter, const Indexes *subjects) {
    static const char *const NOUNS[AI_KINDS] = {"characters", "crewed vehicles"};
    double seen[AI_KINDS] = {0};
    bool shows[AI_KINDS] = {false};
    for (size_t i = 0; i < subjects->count; i++) {
        const SnapshotSubject *subject = &linter->snapshot->subjects[subjects->items[i]];
        for (Index j = 0; j < subject->member_count; j++) {
            const SnapshotEntity *one = &linter->snapshot->entities[subject->members[j]];
            const double distance =
                snapshot_seen_distance(linter->snapshot, subject->members[j], 1);
            if (role_is_ai(&one->role) && one->rides == NONE && distance > one->reach) {
                seen[one->role.kind] = larger(seen[one->role.kind], distance);
                shows[one->role.kind] |= role_shows_freezing(&one->role);
            }
        }
    }
    Buffer text = {0};
    for (Kind kind = KIND_CHARACTER; kind <= KIND_VEHICLE; kind++) {
        if (seen[kind] > 0) {
            buffer_format(&text, " Raise %s to %s as well, or %s freeze in plain sight%s.",
                          knob_distance_key(kind),
                          number_text(knob_round_beyond(linter->settings, seen[kind])).text,
                          NOUNS[kind], shows[kind] ? " and frozen-in-view appears" : "");
        }
    }
    return buffer_finish(&text, linter->arena);
}

static double cost_of_subjects(const Linter *linter, const Indexes *subjects) {
    double cost = 0;
    for (size_t i = 0; i < subjects->count; i++) {
        const SnapshotSubject *subject = &linter->snapshot->subjects[subjects->items[i]];
        for (Index j = 0; j < subject->member_count; j++) {
            cost += steady_entity_load(linter->steady, subject->members[j]).of[MEASURE_COST_US];
        }
    }
    return cost;
}

static void report_never_frozen(const Linter *linter, Indexes *subjects, int64_t ai_count,
                                double far) {
    Arena *arena = linter->arena;
    const double whole = steady_at(linter->steady, linter->snapshot->starts, 1).of[MEASURE_COST_US];
    const double saving = cost_of_subjects(linter, subjects);
    Finding *finding = findings_add(
        linter->findings, RULE_NEVER_FROZEN, linter_flag_place(linter, subjects->items[0]),
        "%s AI (%s) are over %s from every start and are not flagged, so they never freeze; "
        "flagging them saves a %s %s us a frame at the start, %s%% of %s us",
        words_amount(arena, (double)ai_count),
        words_tally(arena, linter->mission, subjects->items, subjects->count),
        words_distance(arena, linter->settings, far), costs_basis(&linter->settings->costs),
        words_amount(arena, saving),
        words_amount(arena, whole > 0 ? round(100 * saving / whole) : 0),
        words_amount(arena, whole));
    const char *hint = linter_flag_hint(linter, subjects->items[0]);
    findings_set_help(linter->findings, finding,
                      "%s %s.%s%s `lodlint tune` works out the flags with their distances, and "
                      "says why other AI get none.",
                      hint[0] != '\0' ? "Flag" : "Set `dynamic: true` on",
                      words_subjects(arena, linter->mission, subjects, NAMED_IN_HELP), hint,
                      list_short_distances(linter, subjects));
    linter_cover(linter, finding, subjects);
    finding->count = ai_count;
}

void lint_never_frozen(Linter *linter) {
    const Snapshot *snapshot = linter->snapshot;
    if (snapshot->start_count == 0 || !flags_take_effect(linter->settings)) {
        return;
    }
    const double far =
        linter_threshold(linter, THRESHOLD_NEVER_FROZEN_METERS) / linter->settings->meters_per_unit;
    const Obstacle *obstacles = linter_obstacles(linter);
    const PointTree starts = plant_starts(linter);
    Indexes subjects = {0};
    int64_t ai_count = 0;
    for (Index i = 0; i < snapshot->subject_count; i++) {
        if (subject_could_be_flagged(snapshot, obstacles, i) &&
            is_far_from(linter, &starts, &snapshot->subjects[i], far)) {
            ARRAY_PUSH(&subjects, i);
            ai_count += snapshot->subjects[i].ai_count;
        }
    }
    if (subjects.count > 0 &&
        (double)ai_count >= linter_threshold(linter, THRESHOLD_NEVER_FROZEN_MIN_AI)) {
        report_never_frozen(linter, &subjects, ai_count, far);
    }
    ARRAY_FREE(&subjects);
}
