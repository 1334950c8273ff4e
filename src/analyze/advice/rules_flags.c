/* Rules about which things have the flag: AI that lack it, and flags that do harm. */
#include "analyze/advice/review.h"

#include "analyze/advice/eligibility.h"
#include "base/buffer.h"
#include "base/text.h"
#include "model/editor_words.h"

enum {
    NAMED_IN_HELP = 5,
    NAMED_IN_MESSAGE = 2
};

static PointTree plant_starts(const Review *review) {
    TreePoints points = {0};
    for (size_t i = 0; i < review->scene->start_count; i++) {
        ARRAY_PUSH(&points, (TreePoint){review->scene->starts[i], 0, 0});
    }
    return point_tree_build(review->arena, &points, norm_of_activation(review->settings));
}

static bool is_far_from(const Review *review, const PointTree *starts, const SceneSubject *subject,
                        double far) {
    const double multiplier = larger(1, review->settings->activation.moving_multiplier);
    for (Index i = 0; i < subject->member_count; i++) {
        const Actor *actor = &review->scene->actors[subject->members[i]];
        if (point_tree_any(starts, actor->position, larger(far, actor->reach * multiplier), NONE) !=
            NONE) {
            return false;
        }
    }
    return true;
}

/* What may freeze or remove AI when the game runs is listed among the reader's assumptions. */
static const char *list_caveats(Arena *arena, const Mission *mission) {
    static const struct {
        const char *sign;
        const char *caveat;
    } CAVEATS[] = {
        {"enableDynamicSimulation", " A script calls enableDynamicSimulation in a way that lodlint "
                                    "cannot follow, and may flag some of them already."},
        {"may freeze distant AI",
         " The mission has a caching module, which may freeze some of them already."},
        {"may be a template",
         " Some may be templates that a spawning module deletes at the start."},
    };
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(CAVEATS); i++) {
        for (Index j = 0; j < mission->assumption_count; j++) {
            if (text_find_caseless(mission->assumptions[j], CAVEATS[i].sign) != NULL) {
                buffer_add_text(&text, CAVEATS[i].caveat);
                break;
            }
        }
    }
    return buffer_finish(&text, arena);
}

static double cost_of_subjects(const Review *review, const Indexes *subjects) {
    double cost = 0;
    for (size_t i = 0; i < subjects->count; i++) {
        const SceneSubject *subject = &review->scene->subjects[subjects->items[i]];
        for (Index j = 0; j < subject->member_count; j++) {
            cost += gauge_entity_load(review->gauge, subject->members[j]).of[MEASURE_COST_US];
        }
    }
    return cost;
}

static void report_never_frozen(const Review *review, Indexes *subjects, int64_t ai_count,
                                double far) {
    Arena *arena = review->arena;
    const double whole = gauge_read(review->gauge, review->scene->starts, 1).of[MEASURE_COST_US];
    const double saving = cost_of_subjects(review, subjects);
    Finding *finding = findings_add(
        &review->job->findings, RULE_NEVER_FROZEN, review_flag_place(review, subjects->items[0]),
        "%s AI (%s) are over %s from every start and are not flagged, so they never freeze; "
        "flagging them saves a modelled %s us a frame at the start, %s%% of %s us",
        phrase_amount(arena, (double)ai_count),
        phrase_tally(arena, review->mission, subjects->items, subjects->count),
        words_distance(arena, review->settings, far), phrase_amount(arena, saving),
        phrase_amount(arena, whole > 0 ? round(100 * saving / whole) : 0),
        phrase_amount(arena, whole));
    const char *hint = review_flag_hint(review, subjects->items[0]);
    findings_set_help(
        &review->job->findings, finding,
        "%s %s.%s `lodlint tune` lists them all, with distances that keep the freezing "
        "out of sight.%s",
        hint[0] != '\0' ? "Flag" : "Set `dynamic: true` on",
        phrase_subjects(arena, review->mission, subjects, NAMED_IN_HELP), hint,
        list_caveats(arena, review->mission));
    review_cover(review, finding, subjects);
    finding->count = ai_count;
}

void review_never_frozen(const Review *review) {
    const Scene *scene = review->scene;
    if (scene->start_count == 0) {
        return;
    }
    const double far =
        review_threshold(review, THRESHOLD_NEVER_FROZEN_METERS) / review->settings->meters_per_unit;
    const Obstacle *obstacles = eligibility_judge(review->arena, scene);
    const PointTree starts = plant_starts(review);
    Indexes subjects = {0};
    int64_t ai_count = 0;
    for (Index i = 0; i < scene->subject_count; i++) {
        if (subject_could_be_flagged(scene, obstacles, i) &&
            is_far_from(review, &starts, &scene->subjects[i], far)) {
            ARRAY_PUSH(&subjects, i);
            ai_count += scene->subjects[i].ai_count;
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
        if (actor_runs(&review->scene->actors[i]) && test(review, i)) {
            ARRAY_PUSH(&found, subject_of_entity(review->mission, i));
        }
    }
    return found;
}

static const Actor *first_actor(const Review *review, const Indexes *entities) {
    return &review->scene->actors[entities->items[0] - review->mission->group_count];
}

static Finding *add_for_entities(const Review *review, RuleId rule, Index flagged,
                                 Indexes *entities, const char *what) {
    Finding *finding =
        findings_add(&review->job->findings, rule, review_flag_place(review, flagged), "%s %s: %s",
                     phrase_amount(review->arena, (double)entities->count), what,
                     phrase_subjects(review->arena, review->mission, entities, NAMED_IN_MESSAGE));
    finding->has_position = true;
    finding->position = first_actor(review, entities)->position;
    review_cover(review, finding, entities);
    return finding;
}

static bool is_flagged_long_range(const Review *review, Index entity) {
    const Actor *actor = &review->scene->actors[entity];
    const SceneSubject *subject = &review->scene->subjects[actor->subject];
    return (review->mission->entities[entity].traits & TRAITS_LONG_RANGE) != 0 &&
           actor_is_ai(actor) && actor->rides == NONE && subject->flagged && !subject->has_slot;
}

void review_flagged_long_range(const Review *review) {
    Indexes found = select_entities(review, is_flagged_long_range);
    if (found.count == 0) {
        return;
    }
    const Actor *first = first_actor(review, &found);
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
    const Index crew = review->scene->actors[index].crew;
    /* Outside Eden, a flag on a group's member is a matter for `flag-ignored`. */
    if (!entity->dynamic || crew == NONE ||
        (entity->group != NONE && review->settings->game != GAME_ARMA3)) {
        return false;
    }
    const SceneSubject *subject = &review->scene->subjects[review->scene->actors[crew].subject];
    return !subject->flagged && !subject->has_slot && subject->ai_count > 0;
}

void review_crew_not_flagged(const Review *review) {
    Indexes found = select_entities(review, is_flagged_without_crew);
    if (found.count == 0) {
        return;
    }
    const Index crew = review->scene->actors[first_actor(review, &found)->crew].subject;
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
           review->scene->subjects[review->scene->actors[index].subject].flagged;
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
static Vec3 furthest_member(const Review *review, const SceneSubject *subject, Vec3 from) {
    Vec3 furthest = from;
    for (Index i = 0; i < subject->member_count; i++) {
        const Vec3 position = review->scene->actors[subject->members[i]].position;
        if (vec_distance_squared(review->settings->metric, from, position) >
            vec_distance_squared(review->settings->metric, from, furthest)) {
            furthest = position;
        }
    }
    return furthest;
}

/* The distance between two members, and the widest or close to it, in two passes. */
static double spread_of(const Review *review, const SceneSubject *subject) {
    const Vec3 end =
        furthest_member(review, subject, review->scene->actors[subject->members[0]].position);
    return vec_distance(review->settings->metric, end, furthest_member(review, subject, end));
}

void review_group_spread(const Review *review) {
    const double limit =
        review_threshold(review, THRESHOLD_GROUP_SPREAD_METERS) / review->settings->meters_per_unit;
    Indexes groups = {0};
    double widest = 0;
    for (Index i = 0; i < review->mission->group_count; i++) {
        const SceneSubject *subject = &review->scene->subjects[i];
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
        phrase_subjects(review->arena, review->mission, &groups, NAMED_IN_MESSAGE));
    review_cover(review, finding, &groups);
}
