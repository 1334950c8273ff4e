/* Rules about which things have the flag: AI that lack it, and flags that do harm. */
#include "base/buffer.h"
#include "model/game.h"
#include "model/subject.h"
#include "model/words.h"
#include "rules/common/eligibility.h"
#include "rules/common/review.h"

enum {
    NAMED_IN_HELP = 5,
    NAMED_IN_MESSAGE = 2
};

static PointTree plant_starts(const Review *review) {
    TreePoints points = {0};
    for (size_t i = 0; i < review->snapshot->start_count; i++) {
        ARRAY_PUSH(&points, (TreePoint){review->snapshot->starts[i], 0, 0});
    }
    return point_tree_build(review->arena, &points, norm_of_activation(review->settings));
}

static bool is_far_from(const Review *review, const PointTree *starts,
                        const SnapshotSubject *subject, double far) {
    const double multiplier = larger(1, review->settings->activation.moving_multiplier);
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *actor = &review->snapshot->entities[subject->members[i]];
        if (point_tree_any(starts, actor->position, larger(far, actor->reach * multiplier), NONE) !=
            NONE) {
            return false;
        }
    }
    return true;
}

/* What may freeze or remove AI when the game runs is listed among the reader's assumptions. */
static const char *list_caveats(Arena *arena, const Mission *mission) {
    static const char *const CAVEATS[ASSUMPTION_KIND_COUNT] = {
        [ASSUMED_FLAGS_UNSET] = " A script calls enableDynamicSimulation in a way that lodlint "
                                "cannot follow, and may flag some of them already.",
        [ASSUMED_NO_CACHING] =
            " The mission has a caching module, which may freeze some of them already.",
        [ASSUMED_TEMPLATES_PRESENT] =
            " Some may be templates that a spawning module deletes at the start.",
    };
    bool assumed[ASSUMPTION_KIND_COUNT] = {false};
    for (Index i = 0; i < mission->assumption_count; i++) {
        assumed[mission->assumptions[i].kind] = true;
    }
    Buffer text = {0};
    for (size_t kind = 0; kind < ASSUMPTION_KIND_COUNT; kind++) {
        buffer_add_text(&text, assumed[kind] && CAVEATS[kind] != NULL ? CAVEATS[kind] : "");
    }
    return buffer_finish(&text, arena);
}

static double cost_of_subjects(const Review *review, const Indexes *subjects) {
    double cost = 0;
    for (size_t i = 0; i < subjects->count; i++) {
        const SnapshotSubject *subject = &review->snapshot->subjects[subjects->items[i]];
        for (Index j = 0; j < subject->member_count; j++) {
            cost += steady_entity_load(review->steady, subject->members[j]).of[MEASURE_COST_US];
        }
    }
    return cost;
}

static void report_never_frozen(const Review *review, Indexes *subjects, int64_t ai_count,
                                double far) {
    Arena *arena = review->arena;
    const double whole = steady_at(review->steady, review->snapshot->starts, 1).of[MEASURE_COST_US];
    const double saving = cost_of_subjects(review, subjects);
    Finding *finding = findings_add(
        &review->job->findings, RULE_NEVER_FROZEN, review_flag_place(review, subjects->items[0]),
        "%s AI (%s) are over %s from every start and are not flagged, so they never freeze; "
        "flagging them saves a modelled %s us a frame at the start, %s%% of %s us",
        words_amount(arena, (double)ai_count),
        words_tally(arena, review->mission, subjects->items, subjects->count),
        words_distance(arena, review->settings, far), words_amount(arena, saving),
        words_amount(arena, whole > 0 ? round(100 * saving / whole) : 0),
        words_amount(arena, whole));
    const char *hint = review_flag_hint(review, subjects->items[0]);
    findings_set_help(
        &review->job->findings, finding,
        "%s %s.%s `lodlint tune` lists them all, with distances that keep the freezing "
        "out of sight.%s",
        hint[0] != '\0' ? "Flag" : "Set `dynamic: true` on",
        words_subjects(arena, review->mission, subjects, NAMED_IN_HELP), hint,
        list_caveats(arena, review->mission));
    review_cover(review, finding, subjects);
    finding->count = ai_count;
}

void review_never_frozen(const Review *review) {
    const Snapshot *snapshot = review->snapshot;
    if (snapshot->start_count == 0) {
        return;
    }
    const double far =
        review_threshold(review, THRESHOLD_NEVER_FROZEN_METERS) / review->settings->meters_per_unit;
    const Obstacle *obstacles = eligibility_judge(review->arena, snapshot);
    const PointTree starts = plant_starts(review);
    Indexes subjects = {0};
    int64_t ai_count = 0;
    for (Index i = 0; i < snapshot->subject_count; i++) {
        if (subject_could_be_flagged(snapshot, obstacles, i) &&
            is_far_from(review, &starts, &snapshot->subjects[i], far)) {
            ARRAY_PUSH(&subjects, i);
            ai_count += snapshot->subjects[i].ai_count;
        }
    }
    if (subjects.count > 0 &&
        (double)ai_count >= review_threshold(review, THRESHOLD_NEVER_FROZEN_MIN_AI)) {
        report_never_frozen(review, &subjects, ai_count, far);
    }
    ARRAY_FREE(&subjects);
}

typedef bool (*EntityTest)(const Review *review, Index entity);

/* The entities that pass the test, each numbered as a subject of its own so as to be named. */
static Indexes select_entities(const Review *review, EntityTest test) {
    Indexes found = {0};
    for (Index i = 0; i < review->mission->entity_count; i++) {
        if (actor_runs(&review->snapshot->entities[i]) && test(review, i)) {
            ARRAY_PUSH(&found, subject_of_entity(review->mission, i));
        }
    }
    return found;
}

static const SnapshotEntity *first_actor(const Review *review, const Indexes *entities) {
    return &review->snapshot->entities[entities->items[0] - review->mission->group_count];
}

static Finding *add_for_entities(const Review *review, RuleId rule, Index flagged,
                                 Indexes *entities, const char *what) {
    Finding *finding =
        findings_add(&review->job->findings, rule, review_flag_place(review, flagged), "%s %s: %s",
                     words_amount(review->arena, (double)entities->count), what,
                     words_subjects(review->arena, review->mission, entities, NAMED_IN_MESSAGE));
    finding->has_position = true;
    finding->position = first_actor(review, entities)->position;
    review_cover(review, finding, entities);
    return finding;
}

static bool is_flagged_long_range(const Review *review, Index entity) {
    const SnapshotEntity *actor = &review->snapshot->entities[entity];
    const SnapshotSubject *subject = &review->snapshot->subjects[actor->subject];
    return (review->mission->entities[entity].traits & TRAITS_LONG_RANGE) != 0 &&
           actor_is_ai(actor) && actor->rides == NONE && subject->flagged && !subject->has_slot;
}

void review_flagged_long_range(const Review *review) {
    Indexes found = select_entities(review, is_flagged_long_range);
    if (found.count == 0) {
        return;
    }
    const SnapshotEntity *first = first_actor(review, &found);
    const char *what = arena_format(review->arena,
                                    "anti-air, radar or artillery %s flagged, and frozen until a "
                                    "player or an enemy is within %s",
                                    found.count == 1 ? "unit is" : "units are",
                                    words_distance(review->arena, review->settings, first->reach));
    Finding *finding =
        add_for_entities(review, RULE_FLAGGED_LONG_RANGE, first->subject, &found, what);
    findings_set_help(&review->job->findings, finding,
                      "Clear the flag of those that should act at long range.%s",
                      review_flag_hint(review, first->subject));
}

static bool is_flagged_without_crew(const Review *review, Index index) {
    const Entity *entity = &review->mission->entities[index];
    const Index crew = review->snapshot->entities[index].crew;
    /* Outside Eden, a flag on a group's member is a matter for `flag-ignored`. */
    if (!entity->dynamic || crew == NONE ||
        (entity->group != NONE && !game_traits(review->settings->game)->flags_vehicles)) {
        return false;
    }
    const SnapshotSubject *subject =
        &review->snapshot->subjects[review->snapshot->entities[crew].subject];
    return !subject->flagged && !subject->has_slot && subject->ai_count > 0;
}

void review_crew_not_flagged(const Review *review) {
    Indexes found = select_entities(review, is_flagged_without_crew);
    if (found.count == 0) {
        return;
    }
    const Index crew = review->snapshot->entities[first_actor(review, &found)->crew].subject;
    Finding *finding = add_for_entities(
        review, RULE_CREW_NOT_FLAGGED, found.items[0], &found,
        found.count == 1
            ? "vehicle is flagged while its crew's group is not, so the crew never freezes"
            : "vehicles are flagged while their crews' groups are not, so the crews never freeze");
    findings_set_help(&review->job->findings, finding,
                      "Flag the crew's group too, or clear the vehicle's flag.%s",
                      review_flag_hint(review, crew));
}

static bool is_disabled_but_flagged(const Review *review, Index index) {
    const uint32_t traits = review->mission->entities[index].traits;
    return (traits & (TRAIT_DISABLED_IN_EDITOR | TRAIT_SIMPLE_OBJECT)) ==
               TRAIT_DISABLED_IN_EDITOR &&
           review->snapshot->subjects[review->snapshot->entities[index].subject].flagged;
}

void review_flag_overrides_disabled(const Review *review) {
    Indexes found = select_entities(review, is_disabled_but_flagged);
    if (found.count == 0) {
        return;
    }
    const Index flagged = first_actor(review, &found)->subject;
    Finding *finding = add_for_entities(
        review, RULE_FLAG_OVERRIDES_DISABLED, flagged, &found,
        found.count == 1
            ? "object has simulation switched off, but its flag switches it back on near a player"
            : "objects have simulation switched off, but their flags switch it back on near a "
              "player");
    findings_set_help(&review->job->findings, finding,
                      "Clear the flag of what should never be simulated.%s",
                      review_flag_hint(review, flagged));
}

/* The member that is furthest from `from`. */
static Vec3 furthest_member(const Review *review, const SnapshotSubject *subject, Vec3 from) {
    Vec3 furthest = from;
    for (Index i = 0; i < subject->member_count; i++) {
        const Vec3 position = review->snapshot->entities[subject->members[i]].position;
        if (vec_distance_squared(review->settings->metric, from, position) >
            vec_distance_squared(review->settings->metric, from, furthest)) {
            furthest = position;
        }
    }
    return furthest;
}

/* The distance between two members, and the widest or close to it, in two passes. */
static double spread_of(const Review *review, const SnapshotSubject *subject) {
    const Vec3 end =
        furthest_member(review, subject, review->snapshot->entities[subject->members[0]].position);
    return vec_distance(review->settings->metric, end, furthest_member(review, subject, end));
}

void review_group_spread(const Review *review) {
    const double limit =
        review_threshold(review, THRESHOLD_GROUP_SPREAD_METERS) / review->settings->meters_per_unit;
    Indexes groups = {0};
    double widest = 0;
    for (Index i = 0; i < review->mission->group_count; i++) {
        const SnapshotSubject *subject = &review->snapshot->subjects[i];
        const double spread =
            subject->flagged && !subject->has_slot ? spread_of(review, subject) : 0;
        if (spread > limit) {
            ARRAY_PUSH(&groups, i);
            widest = larger(widest, spread);
        }
    }
    if (groups.count == 0) {
        return;
    }
    Finding *finding = findings_add(
        &review->job->findings, RULE_GROUP_SPREAD, review_flag_place(review, groups.items[0]),
        "%zu flagged %s spread over %s%s, so a player near one member wakes the distant ones too: "
        "%s",
        groups.count, groups.count == 1 ? "group is" : "groups are",
        groups.count == 1 ? "" : "as much as ",
        words_distance(review->arena, review->settings, widest),
        words_subjects(review->arena, review->mission, &groups, NAMED_IN_MESSAGE));
    review_cover(review, finding, &groups);
}
