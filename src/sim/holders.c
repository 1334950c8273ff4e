/* The holders of policies, and their members. */
#include "sim/holders.h"

#include <assert.h>

#include "model/subject.h"

static FrustumReach view_reach_of(const Sim *sim, const Policy *policy) {
    if (!policy_has_frustum(policy, sim->settings)) {
        return (FrustumReach){
            sim->settings->view.test != VIEW_NONE ? policy_view_reach(policy) : -1, 0};
    }
    const Recording *recording = sim->timeline.recording;
    double least_zoom = sim->settings->view.zoom;
    for (Index i = 0; i < recording->track_count; i++) {
        for (size_t j = 0; j < recording->tracks[i].sample_count; j++) {
            least_zoom = fmin(least_zoom, recording->tracks[i].samples[j].zoom);
        }
    }
    return policy_frustum_reach(policy, least_zoom);
}

static void add_policies(Sim *sim) {
    Holders *holders = sim->holders;
    holders->policies = ARENA_NEW(&sim->arena, PolicyState, (size_t)sim->mission->policy_count);
    for (Index i = 0; i < sim->mission->policy_count; i++) {
        const Policy *policy = &sim->mission->policies[i];
        holders->policies[i] =
            (PolicyState){.policy = policy,
                          .view_reach = view_reach_of(sim, policy),
                          .last_capped = policy_last_capped_band(policy),
                          .viewers = ARENA_NEW(&sim->arena, Viewer, (size_t)sim->player_count),
                          .viewed_at = -1};
    }
}

Index holders_init(Sim *sim) {
    const Mission *mission = sim->mission;
    if (mission->policy_count == 0) {
        return 0;
    }
    Holders *holders = sim->holders = ARENA_NEW(&sim->arena, Holders, 1);
    holders->of_subject = ARENA_NEW(&sim->arena, Index, (size_t)subject_total(mission));
    holders->members = ARENA_NEW(&sim->arena, Member, (size_t)mission->entity_count);
    holders->mounts = ARENA_NEW(&sim->arena, const char *, (size_t)sim->player_count);
    add_policies(sim);
    for (Index i = 0; i < mission->entity_count; i++) {
        holders->members[i].holder = NONE;
    }
    ARRAY(Holder) list = {0};
    ARRAY(Anchor) anchors = {0};
    for (Index i = 0; i < subject_total(mission); i++) {
        const Index policy = subject_policy(mission, i);
        const Vec3 *anchor = subject_anchor(mission, i);
        holders->of_subject[i] = policy != NONE ? (Index)list.count : NONE;
        if (policy == NONE) {
            continue;
        }
        const Index last = policy_last_band(&mission->policies[policy]);
        ARRAY_PUSH(&holders->policies[policy].holders, (Index)list.count);
        ARRAY_PUSH(&list, (Holder){.subject = i,
                                   .policy = policy,
                                   .anchor = anchor != NULL ? (Index)anchors.count : NONE,
                                   .first_member = NONE,
                                   .band = last,
                                   .in_force = last,
                                   .claim = last,
                                   .wanted = last,
                                   .listed_claim = last,
                                   .wanted_since = NONE});
        if (anchor != NULL) {
            ARRAY_PUSH(&anchors, (Anchor){.position = *anchor, .holder = holders->of_subject[i]});
        }
    }
    holders->list = arena_adopt(&sim->arena, list.items);
    holders->anchors = arena_adopt(&sim->arena, anchors.items);
    return (Index)anchors.count;
}

void holders_free(Sim *sim) {
    for (Index i = 0; i < sim->mission->policy_count; i++) {
        ARRAY_FREE(&sim->holders->policies[i].holders);
        ARRAY_FREE(&sim->holders->policies[i].unsure);
        ARRAY_FREE(&sim->holders->policies[i].landing);
        ARRAY_FREE(&sim->holders->policies[i].contenders);
    }
}

void holder_unsettle(Holders *holders, Holder *holder) {
    if (!holder->unsure) {
        holder->unsure = true;
        ARRAY_PUSH(&holders->policies[holder->policy].unsure, (Index)(holder - holders->list));
    }
}

static void count_member(Holders *holders, Holder *holder, Index change) {
    holder->member_count += change;
    assert(holder->member_count >= 0);
    holder->held_shrank = true;
    holder->rank.speed = INFINITY;
    holders->policies[holder->policy].unsettled |= holder->contending;
    holder_unsettle(holders, holder);
}

Role holders_enrol(Sim *sim, Index entity, Role role) {
    Holders *holders = sim->holders;
    const IndexLinks links = INDEX_LINKS(holders->members, link);
    Member *member = &holders->members[entity];
    const Index index = role.holder != NONE ? holders->of_subject[role.holder] : NONE;
    if (member->holder != index && member->holder != NONE) {
        index_list_remove(links, &holders->list[member->holder].first_member, entity);
        count_member(holders, &holders->list[member->holder], -1);
    }
    if (member->holder != index && index != NONE) {
        member->point = (Point){.tested_at = -1};
        sim->entities[entity].enrolled_at = sim->now;
        index_list_push(links, &holders->list[index].first_member, entity);
        count_member(holders, &holders->list[index], 1);
    }
    member->holder = index;
    if (index == NONE) {
        return role;
    }
    const Holder *holder = &holders->list[index];
    return role_in_band(role, &sim->mission->policies[holder->policy].bands[holder->in_force]);
}

int32_t holders_band_number(const Sim *sim, const Role *role) {
    if (role->holder == NONE) {
        return NONE;
    }
    const Holder *holder = &sim->holders->list[sim->holders->of_subject[role->holder]];
    return band_number(holder->policy, holder->in_force);
}

Cause holders_cause(const Sim *sim, Index subject) {
    return sim->holders->list[sim->holders->of_subject[subject]].cause_in_force;
}
