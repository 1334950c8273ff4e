/* Reads each decision, and the rule behind it, from what the systems left in the entity's state. */
#include "sim/decision.h"

#include "model/subject.h"
#include "sim/holders.h"

static const Decision UNCONCERNED = {REASON_NONE, NONE, NONE, NONE};
static const Decision ASLEEP = {REASON_ASLEEP, NONE, NONE, NONE};

Ruler reason_ruler(Reason reason) {
    static const Ruler RULERS[REASON_COUNT] = {
        RULER_NONE,
#define REASON(name, ruler, sentence) RULER_##ruler,
#include "sim/reasons.def"
#undef REASON
    };
    return RULERS[reason];
}

/* The subject, if it is written with the key. */
static Index if_it_has(const Sim *sim, Index subject, const char *key) {
    return node_find(subject_node(sim->mission, subject), key) != NULL ? subject : NONE;
}

static Decision about_presence(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    const EntityFacts *facts = &sim->world->entities[entity];
    const Index itself = subject_of_entity(sim->mission, entity);
    if (state->entry.present) {
        return (Decision){REASON_HERE, 1, NONE, NONE};
    }
    if (state->role.present) {
        return (Decision){REASON_BAND_REMOVES, 0, state->entry.band, NONE};
    }
    switch (facts->life) {
    case LIFE_LEFT_OUT:
        return (Decision){sim->mission->entities[entity].drawn_out ? REASON_DRAWN_OUT
                                                                   : REASON_UNPLAYED,
                          0, NONE, itself};
    case LIFE_AWAITED:
        return (Decision){REASON_AWAITED, 0, NONE, itself};
    case LIFE_GONE:
        return (Decision){REASON_GONE, 0, NONE, NONE};
    default:
        return (Decision){facts->off_track ? REASON_OFF_TRACK : REASON_PLAYER_AWAY, 0, NONE, NONE};
    }
}

static Decision about_reach(const Sim *sim, const SimEntity *state) {
    static const Reason BY_GROUP_AND_STATE[2][2] = {
        {REASON_OUT_OF_REACH, REASON_IN_REACH}, {REASON_GROUP_OUT_OF_REACH, REASON_GROUP_IN_REACH}};
    const bool in_group = subject_is_group(sim->mission, state->role.subject);
    return (Decision){BY_GROUP_AND_STATE[in_group][state->active], state->active,
                      2 * (int32_t)role_reach_kind(&state->role) + state->moving, NONE};
}

static Decision about_activation(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    const Role *role = &state->role;
    const Index group = sim->world->entities[entity].group;
    Decision decision = {REASON_PLAYED, state->active, NONE, NONE};
    if (role->played) {
        return decision;
    }
    if (role->can_freeze) {
        return about_reach(sim, state);
    }
    if (role->disabled) {
        decision.reason = REASON_DISABLED;
    } else if (!sim->world->entities[entity].simulated) {
        decision.reason = REASON_NOT_SIMULATED;
        decision.source = if_it_has(sim, subject_of_entity(sim->mission, entity), "simulated");
    } else if (!role->simulated) {
        decision.reason = REASON_BAND_FREEZES;
        decision.detail = state->entry.band;
    } else if (!sim->settings->activation.enabled) {
        decision.reason = REASON_ACTIVATION_OFF;
    } else if (group == NONE) {
        decision.reason = REASON_UNFLAGGED;
        decision.source = if_it_has(sim, role->subject, "dynamic");
    } else if (sim->world->groups[group].dynamic) {
        decision.reason = REASON_WITH_PLAYER;
    } else {
        decision.reason = REASON_GROUP_UNFLAGGED;
        decision.source = group;
    }
    return decision;
}

static Decision about_band(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (state->role.holder == NONE) {
        return UNCONCERNED;
    }
    const Holder *holder = &sim->holders->list[sim->holders->of_subject[state->role.holder]];
    Decision decision = {REASON_BAND_HOLDS, state->entry.band, NONE, NONE};
    if (!holder->decided) {
        decision.reason = REASON_BAND_UNDECIDED;
    } else if (holder->in_force != holder->band) {
        decision.reason = REASON_BAND_LATE;
        decision.detail = band_number(holder->policy, holder->band);
    } else if (holder->band != holder->claim) {
        decision.reason = REASON_BAND_FULL;
        decision.detail = band_number(holder->policy, holder->claim);
    } else if (holder->wanted != holder->claim) {
        decision.reason =
            holder->wanted < holder->claim ? REASON_BAND_ENTERING : REASON_BAND_LEAVING;
        decision.detail = band_number(holder->policy, holder->wanted);
    } else if (holder->band == policy_last_band(&sim->mission->policies[holder->policy])) {
        decision.reason = REASON_BAND_IS_LAST;
    }
    return decision;
}

static Decision about_thinking(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    const Think *think = &state->think;
    if (!state->entry.thinker) {
        return state->role.played || !kind_is_ai(state->role.kind) ? UNCONCERNED : ASLEEP;
    }
    if (band_sets_interval(state->role.band)) {
        return (Decision){REASON_THINKS_BY_BAND, state->interval, state->entry.band, NONE};
    }
    const int32_t step = think_band(think, state->nearest.value);
    Decision decision = {REASON_THINKS_BETWEEN, state->interval, step,
                         if_it_has(sim, subject_of_entity(sim->mission, entity), "think")};
    if (think->max_frames <= 1) {
        decision.reason = REASON_NOT_INTERLEAVED;
    } else if (think->min_distance > think->max_distance) {
        decision.reason = REASON_RANGE_INVERTED;
    } else if (step == 1) {
        decision.reason = REASON_THINKS_NEAR;
    } else if (sim_entity(sim, entity).interval != state->interval) {
        decision = (Decision){REASON_THINKS_IN_VIEW, 1, NONE, decision.source};
    } else if (step == think->max_frames) {
        decision.reason = REASON_THINKS_FAR;
    }
    return decision;
}

static Decision about_block(const Sim *sim, const SimEntity *state) {
    const Schedule *schedule = &sim->mission->schedules[state->role.schedule];
    const bool in_gap = schedule->spans[schedule_span_at(schedule, sim->frame.clock)].block == NONE;
    return (Decision){in_gap ? REASON_BLOCK_RUNS_ON : REASON_BLOCK_HOLDS, state->block, NONE,
                      state->role.schedule};
}

static Decision about_mode(const Sim *sim, const SimEntity *state) {
    Decision decision = {REASON_MODE_NEAR, (int32_t)state->mode, NONE, NONE};
    if (state->role.band != NULL) {
        decision.reason = REASON_MODE_BY_BAND;
        decision.detail = state->entry.band;
    } else if (schedule_mode_sticks(&sim->settings->schedule_lod, state->mode)) {
        decision.reason = REASON_MODE_STICKS;
    } else if (state->mode == MODE_SIMPLIFIED) {
        decision.reason = REASON_MODE_FAR;
    }
    return decision;
}

static Decision about_command(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    Decision decision = {REASON_JUMPS, (int32_t)state->command, state->target, NONE};
    if (state->mode == MODE_FULL) {
        decision.reason = state->command == COMMAND_NAVIGATE ? REASON_UNDER_WAY : REASON_ARRIVED;
    } else if (state->command != COMMAND_TELEPORT) {
        decision.reason =
            schedule_arrived(sim->mission, movement_position(sim, entity), state->target)
                ? REASON_RESTS
                : REASON_STRANDED;
    }
    return decision;
}

static Decision about_schedule(Sim *sim, Index entity, Topic topic) {
    const SimEntity *state = &sim->entities[entity];
    if (state->mode == MODE_NONE) {
        return state->role.schedule == NONE || state->role.played ? UNCONCERNED : ASLEEP;
    }
    if (topic == TOPIC_BLOCK) {
        return about_block(sim, state);
    }
    return topic == TOPIC_MODE ? about_mode(sim, state) : about_command(sim, entity);
}

static Decision about_level(const Sim *sim, Index entity) {
    const Detail *detail = &sim->mission->entities[entity].detail;
    const int32_t level = sim->entities[entity].level;
    Decision decision = {REASON_LEVEL_WITHIN, level, NONE, subject_of_entity(sim->mission, entity)};
    if (level == LEVEL_HIDDEN) {
        decision.reason = REASON_LEVEL_HIDDEN;
    } else if (level == detail->level_count && isinf(detail->hide_distance)) {
        decision.reason = REASON_LEVEL_IS_LAST;
    }
    return level != LEVEL_NONE ? decision : UNCONCERNED;
}

static Decision about_load(const Sim *sim, Index entity) {
    const Mesh mesh = sim->entities[entity].entry.mesh;
    if (mesh == MESH_NONE) {
        return UNCONCERNED;
    }
    Decision decision = {REASON_LOADED, (int32_t)mesh, NONE,
                         subject_of_entity(sim->mission, entity)};
    if (mesh != MESH_FULL) {
        decision.reason = residency_awaits(sim, entity) ? REASON_QUEUED : REASON_NOT_NEEDED;
    }
    return decision;
}

static Decision about_owner(const Sim *sim, Index entity) {
    const Role *role = &sim->entities[entity].role;
    const OwnerRule rule = world_owner_rule(sim->world, entity);
    const bool is_written = rule == OWNER_OF_GROUP || rule == OWNER_AS_GIVEN;
    return (Decision){(Reason)(REASON_OWNED_BY_PLAYER + (int)rule), role->owner, NONE,
                      is_written ? if_it_has(sim, role->subject, "owner") : NONE};
}

Decision sim_decision(Sim *sim, Index entity, Topic topic) {
    if (!sim->entities[entity].entry.present && topic != TOPIC_PRESENCE && topic != TOPIC_BAND) {
        return UNCONCERNED;
    }
    switch (topic) {
    case TOPIC_PRESENCE:
        return about_presence(sim, entity);
    case TOPIC_ACTIVATION:
        return about_activation(sim, entity);
    case TOPIC_BAND:
        return about_band(sim, entity);
    case TOPIC_THINKING:
        return about_thinking(sim, entity);
    case TOPIC_LEVEL:
        return about_level(sim, entity);
    case TOPIC_LOAD:
        return about_load(sim, entity);
    case TOPIC_OWNER:
        return about_owner(sim, entity);
    default:
        return about_schedule(sim, entity, topic);
    }
}

int64_t sim_update_cost_ns(const Sim *sim, Index entity) {
    return sim->entities[entity].entry.cost_ns;
}

void sim_list_reconsidered(const Sim *sim, Indexes *entities) {
    for (size_t i = 0; i < sim->due.count; i++) {
        ARRAY_PUSH(entities, sim->due.items[i]);
    }
    for (size_t i = 0; i < sim->reweighed.count; i++) {
        EACH_HELD (member, sim->holders, &sim->holders->list[sim->reweighed.items[i]]) {
            ARRAY_PUSH(entities, member);
        }
    }
}
