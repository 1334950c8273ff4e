#include "rules/rules.h"

#include "rules/each_rule.h"

static void lint_walks(Linter *linter) {
    const FollowersList list = followers_list(linter);
    if (list.count > 0 && linter_trusts_links(linter)) {
        Network *network = network_new(linter->mission);
        lint_unreachable_location(linter, network, list);
        lint_late_arrival(linter, network, list);
        network_free(network);
    }
}

static void lint_distances(Linter *linter) {
    if (linter->settings->activation.enabled) {
        lint_distance_order(linter);
    }
    if (linter_trusts_setting(linter, "activation") &&
        linter_trusts_setting(linter, "view.distance")) {
        lint_capped_by_view(linter);
        lint_route_can_freeze(linter);
    }
    lint_levels_out_of_order(linter);
    lint_hidden_too_near(linter);
    lint_cap_too_small(linter);
}

void lint_mission(Job *job, const Mission *mission) {
    Arena arena = {0};
    Linter linter = linter_new(job, &arena, mission);
    linter.snapshot = snapshot_new(&arena, mission, SNAPSHOT_ALL_CREATED);
    lint_interleave(&linter);
    (void)lint_lod_range(&linter, mission->document, &mission->settings.schedule_lod);
    lint_unit_defaults(&linter);
    lint_schedule_times(&linter);
    lint_invalid_activity(&linter);
    lint_walks(&linter);
    if (!job_stopped(job)) {
        lint_over_capacity(&linter);
        lint_unused_location(&linter);
    }
    lint_flag_ignored(&linter);
    lint_distances(&linter);
    lint_hidden_but_simulated(&linter);
    lint_transferred_waypoints(&linter);
    linter_release(&linter);
    arena_release(&arena);
}

static Linter with_steady(Job *job, Arena *arena, Steady *steady) {
    Linter linter = linter_new(job, arena, steady->snapshot->mission);
    linter.snapshot = steady->snapshot;
    linter.steady = steady;
    return linter;
}

void lint_steady(Job *job, const Mission *mission) {
    const Settings *settings = &mission->settings;

    if (!settings->activation.enabled && mission->policy_count == 0 &&
        !budget_has_limit(&settings->budget)) {
        return;
    }
    Arena arena = {0};
    Linter linter = with_steady(job, &arena, steady_new(&arena, mission));
    if (settings->activation.enabled) {
        lint_never_frozen(&linter);
        lint_wakes_together(&linter);
        lint_awake_from_start(&linter);
        lint_frozen_in_view(&linter);
        lint_optics_range(&linter, settings->view.zoom);
        lint_flagged_long_range(&linter);
        lint_flagged_on_call(&linter);
        lint_group_spread(&linter);
        lint_crew_not_flagged(&linter);
        lint_flag_overrides_disabled(&linter);
    }
    lint_frozen_schedule(&linter);
    lint_over_budget(&linter);
    linter_release(&linter);
    arena_release(&arena);
}

void lint_tuned(Job *job, const Mission *mission) {
    Arena arena = {0};
    Linter linter = linter_new(job, &arena, mission);
    linter.snapshot = snapshot_new(&arena, mission, SNAPSHOT_ALL_CREATED);
    lint_interleave(&linter);
    lint_distances(&linter);
    linter_release(&linter);
    arena_release(&arena);
    lint_steady(job, mission);
}

void lint_optics(Job *job, const Mission *mission, double zoom) {
    if (mission->settings.activation.enabled && zoom > 1) {
        Arena arena = {0};
        Linter linter = with_steady(job, &arena, steady_new(&arena, mission));
        lint_optics_range(&linter, zoom);
        linter_release(&linter);
        arena_release(&arena);
    }
}

void lint_survey(Job *job, const Survey *survey) {
    Linter linter = with_steady(job, &job->arena, survey->steady);
    lint_over_budget_of_party(&linter, survey);
    linter_release(&linter);
}
