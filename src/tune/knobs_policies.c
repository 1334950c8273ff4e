/* An edge of a band that lies beyond all that can be seen comes in to just past it. An edge within
 * sight is the author's choice, and moves only as the cure of a finding. */
#include "tune/knobs.h"

#include "base/number.h"
#include "model/policy_edit.h"
#include "model/subject.h"
#include "model/words.h"

/* A tour may be walked where players drive. */
static const double DRIVING_METERS_A_SECOND = 30;
/* So many times what a player gains on a poll and a delay keeps clear of comes-late. */
static const double LEADS_IN_BAND = 2.5;
/* How much farther out the second attempt stays. */
static const double CAUTIOUS_MARGIN = 1.5;

/* What a policy's members ask of it. */
typedef struct {
    double seen;    /* 0 when it has none */
    double offset;  /* the farthest that one gets from its holder's anchor */
    double speed;   /* the fastest */
    double one_way; /* the longest such route */
    bool has_ai;
    bool must_run; /* some act from far away, or have a schedule to keep */
    bool has_schedule;
    bool has_unsized; /* a prop of which nothing says how far it shows */
} Members;

static double farthest_from(const Settings *settings, Vec3 anchor, const SnapshotEntity *one) {
    double farthest = vec_distance(settings->metric, anchor, one->position);
    for (Index i = 0; one->route != NULL && i < one->route->point_count; i++) {
        farthest = larger(farthest,
                          vec_distance(settings->metric, anchor, one->route->points[i].position));
    }
    return farthest;
}

static void add_member(const Tuner *tuner, Index index, Index holder, Members *members) {
    const Mission *mission = tuner->snapshot->mission;
    const Entity *entity = &mission->entities[index];
    const SnapshotEntity *one = &tuner->snapshot->entities[index];
    const Vec3 *anchor = subject_anchor(mission, holder);
    const uint32_t traits =
        entity->traits | (entity->group != NONE ? mission->groups[entity->group].traits : 0U);
    const double zoom =
        mission->policies[subject_policy(mission, holder)].scale_by_zoom ? 1 : tuner->zoom;
    members->seen = larger(members->seen, snapshot_seen_distance(tuner->snapshot, index, zoom));
    members->offset = larger(members->offset,
                             anchor != NULL ? farthest_from(&mission->settings, *anchor, one) : 0);
    members->speed = larger(members->speed, route_top_speed(one->route));
    members->one_way = larger(members->one_way, one->one_way_length);
    members->has_unsized |= entity->kind == KIND_PROP && isnan(entity->detail.size);
    members->has_ai |= kind_is_ai(entity->kind);
    members->has_schedule |= entity->schedule != NONE;
    members->must_run |= entity->schedule != NONE ||
                         (traits & (TRAITS_LONG_RANGE | TRAIT_AIRCRAFT | TRAIT_FIGHTS_FAR |
                                    TRAIT_ON_CALL | TRAIT_HUNTS)) != 0;
}

static Members *gather_members(const Tuner *tuner) {
    const Mission *mission = tuner->snapshot->mission;
    Members *members = ARENA_NEW(tuner->arena, Members, (size_t)mission->policy_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index holder = subject_holder_at_start(mission, i);
        if (holder != NONE && !mission->entities[i].playable) {
            add_member(tuner, i, holder, &members[subject_policy(mission, holder)]);
        }
    }
    return members;
}

static double least_scale(const Policy *policy) {
    double least = 1;
    for (Index i = 0; i < policy->viewer_count; i++) {
        least = policy->viewers[i].scale > 0 ? smaller(least, policy->viewers[i].scale) : least;
    }
    return least;
}

/* How far a player and a member may close in before a decision takes effect. */
static double lead_of(const Tuner *tuner, const Policy *policy, const Members *members) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    const double speed =
        larger(tuner->stride * settings->frame_rate,
               tuner->toured ? DRIVING_METERS_A_SECOND / settings->meters_per_unit : 0);
    /* A delay starts at one poll and ends at another. */
    const double seconds = policy->poll + (policy->enter_delay > 0 ? policy->poll : 0) +
                           policy->enter_delay + (policy->late ? 1 / settings->frame_rate : 0);
    return (speed + members->speed) * seconds;
}

/* The least `within` of an edge that hides all that happens beyond `distance`. */
static double hiding_edge(const Tuner *tuner, const Policy *policy, const Members *members,
                          double distance) {
    const double lead = lead_of(tuner, policy, members);
    return larger(distance + lead + members->offset + 2 * policy_snap_error(policy),
                  LEADS_IN_BAND * lead) /
           least_scale(policy);
}

static bool is_cheaper(const Band *far, const Band *near) {
    return far->state > near->state || far->every > (isnan(near->every) ? 0 : near->every) ||
           (!isnan(far->cost) && !(far->cost >= near->cost));
}

/* INFINITY for one that must stay. */
static double least_edge(const Tuner *tuner, const Policy *policy, const Members *members,
                         Index edge) {
    const Band *near = &policy->bands[edge];
    const Band *far = near + 1;
    const bool stops_ai = band_runs(near) && !band_runs(far) && members->has_ai;
    /* A simplified NPC may teleport into sight from any distance. */
    const bool teleports = members->has_schedule && far->state == BAND_SIMPLIFIED &&
                           tuner->snapshot->mission->settings.schedule_lod.teleport;
    if (!is_cheaper(far, near) || teleports ||
        (stops_ai && (members->must_run || knobs_want_range(tuner)))) {
        return INFINITY;
    }
    const double unseen = knobs_clearance(tuner, members->seen);
    return hiding_edge(tuner, policy, members,
                       stops_ai ? larger(unseen, larger(tuner->range, members->one_way)) : unseen);
}

static void bring_in(const Tuner *tuner, const Policy *policy, const Members *members,
                     double margin, PolicyDraft *draft) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    double floor = 0;
    double floor_in_view = 0;
    for (Index i = 0; i < policy_last_band(policy); i++) {
        Band *band = &draft->bands[i];
        const double least = least_edge(tuner, policy, members, i) * margin;
        const double within =
            isfinite(least) ? knob_round_beyond(settings, larger(least, floor)) : least;
        const double in_view =
            isfinite(least) ? knob_round_beyond(settings, larger(least, floor_in_view)) : least;
        if (within < band->within) {
            const double gap = (band->leave - band->within) * within / band->within;
            band->leave = smaller(band->leave, within + (gap > 0 ? knob_round_up(gap) : 0));
            band->within = within;
        }
        band->within_in_view = smaller(band->within_in_view, in_view);
        floor = band->within;
        floor_in_view = larger(floor_in_view, band->within_in_view);
    }
}

/* A band that sets a rate, and that nothing in sight can be in, thinks as rarely as is safe. */
static void slow_down(const Tuner *tuner, const Members *members, PolicyDraft *draft) {
    const Policy *policy = &draft->policy;
    const double frame_rate = tuner->snapshot->mission->settings.frame_rate;
    const double rarest = floor(MOST_THINK_FRAMES / frame_rate * 100) / 100;
    const double unseen =
        hiding_edge(tuner, policy, members, knobs_clearance(tuner, members->seen));
    for (Index i = 1; i < policy->band_count && isinf(policy->bands[i - 1].cap); i++) {
        Band *band = &draft->bands[i];
        if (band_runs(band) && band->every < rarest && band[-1].within > unseen) {
            band->every = rarest;
        }
    }
}

static PolicyProposal cheapen(const Tuner *tuner, const Policy *policy, const Members *members,
                              double margin) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    PolicyDraft *draft = policy_draft(tuner->arena, policy);
    bring_in(tuner, policy, members, margin, draft);
    slow_down(tuner, members, draft);
    if (policy_changes(tuner->arena, policy, &draft->policy).count == 0) {
        return (PolicyProposal){0};
    }
    const char *reason = arena_format(tuner->arena, "its members can be seen from %s at zoom %s",
                                      words_distance(tuner->arena, settings, members->seen),
                                      number_text(policy->scale_by_zoom ? 1 : tuner->zoom).text);
    const double lead = lead_of(tuner, policy, members);
    if (lead * settings->meters_per_unit >= 1) {
        reason = arena_format(tuner->arena, "%s, and a player may gain %s on its decisions", reason,
                              words_distance(tuner->arena, settings, lead));
    }
    if (tuner->range > members->seen && members->has_ai && policy_ever_stops(policy)) {
        reason = arena_format(tuner->arena, "%s; players fight out to %s", reason,
                              words_distance(tuner->arena, settings, tuner->range));
    }
    return (PolicyProposal){&draft->policy, reason, false};
}

void knobs_choose_policies(const Tuner *tuner, Proposal *proposal) {
    const Mission *mission = tuner->snapshot->mission;
    const Members *members = gather_members(tuner);
    PolicyProposal *policies =
        ARENA_NEW(tuner->arena, PolicyProposal, (size_t)mission->policy_count);
    for (Index i = 0; i < mission->policy_count; i++) {
        const PolicyLeeway *leeway = &tuner->policies[i];
        if (leeway->caution == CAUTION_LEAVE || members[i].seen == 0) {
            continue;
        }
        if (!leeway->is_noticed && !members[i].has_unsized) {
            policies[i] = cheapen(tuner, &mission->policies[i], &members[i],
                                  leeway->caution == CAUTION_NONE ? 1 : CAUTIOUS_MARGIN);
            policies[i].mends = policies[i].policy != NULL && leeway->is_crowded;
        }
        if (policies[i].policy == NULL && leeway->caution == CAUTION_NONE) {
            policies[i] = leeway->cure;
        }
        proposal->policy_count += policies[i].policy != NULL ? 1 : 0;
    }
    proposal->policies = proposal->policy_count > 0 ? policies : NULL;
}
