/* A policy's decisions: each holder's claim, and the band that follows from it. Only the holders
 * whose points changed, or that wait out a delay, are weighed. */
#include "sim/holders.h"

static const double POLL_TOLERANCE = 1e-9;

static double polls_by(const Sim *sim, const Policy *policy, FrameIndex frame) {
    return floor(frame / sim->timeline.rate / policy->poll + POLL_TOLERANCE);
}

static FrameIndex next_decision(const Sim *sim, const Policy *policy) {
    if (policy->poll == 0) {
        return sim->now + 1;
    }
    const double polls = polls_by(sim, policy, sim->now);
    FrameIndex low = sim->now + 1;
    for (FrameIndex high = sim->timeline.frame_count; low < high;) {
        const FrameIndex middle = low + (high - low) / 2;
        if (polls_by(sim, policy, middle) > polls) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* It stops once it has found all that it had, which in a large group is soon. */
static void recount_held(const Holders *holders, Holder *holder) {
    HeldBands held =
        holder->anchor != NONE ? holders->anchors[holder->anchor].point.held : (HeldBands){0};
    EACH_HELD (member, holders, holder) {
        if (holder->anchor != NONE ||
            (held.entered == holder->held.entered && held.kept == holder->held.kept)) {
            break;
        }
        held.entered |= holders->members[member].point.held.entered;
        held.kept |= holders->members[member].point.held.kept;
    }
    holder->held = held;
    holder->held_shrank = false;
}

/* Returns whether it must be weighed at the next decision too. */
static bool weigh_claim(const Sim *sim, const Policy *policy, Holder *holder) {
    if (holder->held_shrank) {
        recount_held(sim->holders, holder);
    }
    const Index wanted = policy_wanted_band(policy, holder->held, holder->claim);
    const bool turned = (wanted < holder->claim) != (holder->wanted < holder->claim);
    holder->wanted = wanted;
    if (wanted == holder->claim) {
        holder->wanted_since = NONE;
        return false;
    }
    if (holder->wanted_since == NONE || turned) {
        holder->wanted_since = sim->now;
    }
    const double delay = wanted < holder->claim ? policy->enter_delay : policy->leave_delay;
    if (!holder->decided ||
        (sim->now - holder->wanted_since) / sim->timeline.rate >= delay - TIME_TOLERANCE) {
        holder->claim = wanted;
        holder->wanted_since = NONE;
    }
    return true;
}

static Cause cause_of_move(Sim *sim, const Holder *holder, Index band) {
    if (band > holder->band) {
        return (Cause){band > holder->claim ? CAUSE_CAP : CAUSE_DISTANCE, NONE};
    }
    const Index viewer = holder_rank(sim, holder).nearest.probe;
    return (Cause){viewer != NONE ? CAUSE_PLAYER : CAUSE_DISTANCE, viewer};
}

static void land(Sim *sim, Holder *holder) {
    holder->in_force = holder->band;
    holder->cause_in_force = holder->cause;
    EACH_HELD (member, sim->holders, holder) {
        ARRAY_PUSH(&sim->rebanded, member);
    }
}

static void move_to(Sim *sim, Holder *holder, Index band) {
    if (band == holder->band && holder->claim == holder->listed_claim) {
        return;
    }
    ARRAY_PUSH(&sim->band_changes, (BandChange){holder->subject, holder->band, band,
                                                holder->listed_claim, holder->claim});
    ARRAY_PUSH(&sim->reweighed, (Index)(holder - sim->holders->list));
    holder->listed_claim = holder->claim;
    if (band == holder->band) {
        return;
    }
    holder->cause = cause_of_move(sim, holder, band);
    holder->band = band;
    PolicyState *state = &sim->holders->policies[holder->policy];
    if (state->policy->late && sim->now > 0) {
        ARRAY_PUSH(&state->landing, (Index)(holder - sim->holders->list));
    } else {
        land(sim, holder);
    }
}

static void weigh_holder(Sim *sim, PolicyState *state, Index index) {
    Holder *holder = &sim->holders->list[index];
    holder->unsure = false;
    if (holder->member_count == 0) {
        return;
    }
    const Index wanted = holder->wanted;
    holder->unsure = weigh_claim(sim, state->policy, holder);
    if (holder->wanted != wanted || !holder->decided) {
        ARRAY_PUSH(&sim->reweighed, index);
    }
    holder->decided = true;
    const bool contends = holder->claim <= state->last_capped;
    state->unsettled |=
        contends != holder->contending || (contends && holder->claim != holder->listed_claim);
    if (!contends) {
        move_to(sim, holder, holder->claim);
    } else if (!holder->contending) {
        holder->contending = true;
        holder->rank.speed = INFINITY;
        ARRAY_PUSH(&state->contenders, index);
    }
}

static void drop_former_contenders(const Sim *sim, PolicyState *state) {
    size_t kept = 0;
    for (size_t i = 0; i < state->contenders.count; i++) {
        Holder *holder = &sim->holders->list[state->contenders.items[i]];
        holder->contending = holder->member_count > 0 && holder->claim <= state->last_capped;
        state->contenders.items[kept] = state->contenders.items[i];
        kept += holder->contending;
    }
    state->contenders.count = kept;
}

static void decide(Sim *sim, PolicyState *state) {
    size_t kept = 0;
    for (size_t i = 0; i < state->unsure.count; i++) {
        const Index index = state->unsure.items[i];
        weigh_holder(sim, state, index);
        state->unsure.items[kept] = index;
        kept += sim->holders->list[index].unsure;
    }
    state->unsure.count = kept;
    if (!state->unsettled) {
        return;
    }
    drop_former_contenders(sim, state);
    state->unsettled = band_caps_place(sim, state);
    for (size_t i = 0; i < state->contenders.count; i++) {
        Holder *holder = &sim->holders->list[state->contenders.items[i]];
        move_to(sim, holder, holder->placed);
    }
}

void band_choice_decide(Sim *sim) {
    for (Index i = 0; i < sim->mission->policy_count; i++) {
        PolicyState *state = &sim->holders->policies[i];
        for (size_t j = 0; j < state->landing.count; j++) {
            land(sim, &sim->holders->list[state->landing.items[j]]);
        }
        state->landing.count = 0;
        if (state->next_decision == sim->now) {
            decide(sim, state);
            state->next_decision = next_decision(sim, state->policy);
        }
    }
}
