/* Every rule of this folder. Each is in the file of its name, with the few that share its logic. */
#ifndef LODLINT_RULES_EACH_RULE_H
#define LODLINT_RULES_EACH_RULE_H

#include "model/network.h"
#include "rules/common/followers.h"
#include "rules/common/linter.h"
#include "rules/common/verdict.h"
#include "steady/survey.h"

/* These need only the mission. */
void lint_interleave(Linter *linter);
/* For the mission or a request, if it writes one of the two distances. The finding, or NULL. */
Finding *lint_lod_range(Linter *linter, const Node *holder, const ScheduleLod *lod);
void lint_unit_defaults(Linter *linter);
void lint_schedule_times(Linter *linter);
void lint_invalid_activity(Linter *linter);
void lint_unreachable_location(Linter *linter, Network *network, FollowersList list);
void lint_late_arrival(Linter *linter, Network *network, FollowersList list);
void lint_over_capacity(Linter *linter);
void lint_unused_location(Linter *linter);
void lint_flag_ignored(Linter *linter);
void lint_distance_order(Linter *linter);
void lint_capped_by_view(Linter *linter);
void lint_route_can_freeze(Linter *linter);
void lint_levels_out_of_order(Linter *linter);
void lint_hidden_too_near(Linter *linter);
void lint_hidden_but_simulated(Linter *linter);
void lint_transferred_waypoints(Linter *linter);
void lint_cap_too_small(Linter *linter);

/* These need the steady load. */
void lint_never_frozen(Linter *linter);
void lint_wakes_together(Linter *linter);
void lint_awake_from_start(Linter *linter);
void lint_frozen_in_view(Linter *linter);
void lint_flagged_long_range(Linter *linter);
void lint_flagged_on_call(Linter *linter);
void lint_group_spread(Linter *linter);
void lint_crew_not_flagged(Linter *linter);
void lint_flag_overrides_disabled(Linter *linter);
void lint_frozen_schedule(Linter *linter);
void lint_over_budget(Linter *linter);
void lint_over_budget_of_party(Linter *linter, const Survey *survey);
void lint_optics_range(Linter *linter, double zoom);

/* These need a replay. */
extern const ReplayRule VISIBLE_RULES;
extern const ReplayRule POP_IN_RULE;
extern const ReplayRule FLICKER_RULE;
extern const ReplayRule NEVER_SLEEPS_RULE;
extern const ReplayRule OVER_BUDGET_RULE;
extern const ReplayRule FROZEN_SCHEDULE_RULE;
extern const ReplayRule WRONG_MACHINE_RULE;
extern const ReplayRule EVENT_IGNORED_RULE;
extern const ReplayRule BAND_SEEN_RULES;
extern const ReplayRule BAND_FLICKER_RULE;
extern const ReplayRule COMES_LATE_RULE;
extern const ReplayRule CAP_KEEPS_OUT_RULE;
extern const ReplayRule EVENT_SEEN_RULES;
extern const ReplayRule LEVEL_FLICKER_RULE;
extern const ReplayRule SLOW_THINK_RULE;

/* What that rule needs as SimOptions.slow_interval. */
int32_t slow_think_interval(const Settings *settings, const Thresholds *thresholds);

#endif
