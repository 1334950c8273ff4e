/* One frame of the reference simulator: each step of the model, for every entity. */
#include "plain.h"

#include <string.h>

typedef void (*Step)(Plain *plain, Index entity);

static inline void for_present(Plain *plain, Step step) {
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        if (plain->entities[i].now.present) {
            step(plain, i);
        }
    }
}

Index plain_area(const Plain *plain, Vec3 point) {
    return plain->settings->view.test == VIEW_AREAS ? areas_locate(plain->mission->areas, point)
                                                    : NONE;
}

static void place_players(Plain *plain) {
    for (Index i = 0; i < plain->recording->track_count; i++) {
        PlainPlayer *player = &plain->players[i];
        const Track *track = &plain->recording->tracks[i];
        player->sample = track_seek(track, player->sample, plain->frame.time);
        Pose pose =
            track_pose(track, player->sample, plain->frame.time, plain->settings->view.zoom);
        pose.present = pose.present && !player->disconnected;
        pose.area = plain_area(plain, pose.position);
        if (player->entity != NONE && !pose.present) {
            plain_park(plain, player->entity);
        }
        player->pose = pose;
    }
}

static void reset(Plain *plain) {
    for (Index i = 0; i < plain->mission->group_count; i++) {
        plain->groups[i].holds_player = false;
    }
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        PlainEntity *entity = &plain->entities[i];
        entity->before = entity->now;
        entity->band_before = entity->band;
        entity->block_before = entity->block;
        entity->band = NULL;
        entity->steps += entity->before.active;
        entity->now = (EntityState){
            .present = plain_present(plain, i),
            .played = entity->track != NONE,
            .kind = plain->mission->entities[i].kind,
            .group = entity->group,
            .rides = NONE,
            .holder = NONE,
            .subject = entity->group != NONE ? entity->group : plain->mission->group_count + i,
            .target = NONE,
            .load_distance = NAN};
        entity->driver = NONE;
    }
}

static void board(Plain *plain, Index index) {
    PlainEntity *entity = &plain->entities[index];
    if (entity->group != NONE && entity->now.played) {
        plain->groups[entity->group].holds_player = true;
    }
    if (entity->rides != NONE) {
        PlainEntity *vehicle = &plain->entities[entity->rides];
        entity->now.rides = vehicle->now.present ? entity->rides : NONE;
        vehicle->now.kind =
            vehicle->now.kind == KIND_EMPTY_VEHICLE ? KIND_VEHICLE : vehicle->now.kind;
        vehicle->driver = entity->seat == SEAT_DRIVER ? index : vehicle->driver;
    }
}

static void go_to(const Plain *plain, PlainEntity *entity, Vec3 position) {
    entity->now.moving = vec_distance(plain->settings->metric, entity->position, position) > 1e-9;
    entity->position = position;
}

static void move(Plain *plain, Index index) {
    PlainEntity *entity = &plain->entities[index];
    const Index driven_by = entity->driver != NONE ? plain->entities[entity->driver].track : NONE;
    entity->scheduled_motion = false;
    entity->in_door = entity->in_door && entity->rides == NONE && driven_by == NONE;
    if (entity->now.played) {
        go_to(plain, entity, plain->players[entity->track].pose.position);
    } else if (entity->recorded != NULL) {
        entity->position = entity->recorded_from;
        go_to(plain, entity, entity->recorded_at);
    } else if (entity->rides != NONE || plain->mission->entities[index].recorded) {
        return;
    } else if (driven_by != NONE) {
        entity->walk = NULL;
        go_to(plain, entity, plain->players[driven_by].pose.position);
    } else if (entity->schedule != NONE) {
        entity->scheduled_motion = true;
        if (entity->before.command == COMMAND_NAVIGATE &&
            plain->settings->schedule_lod.issue_commands) {
            go_to(plain, entity, plain_navigate(plain, index));
        }
    } else if (entity->walk != NULL && entity->steps > 0) {
        go_to(plain, entity,
              vec_add(
                  walk_position(entity->walk, (double)entity->steps / plain->settings->frame_rate),
                  entity->offset));
    }
}

static bool is_carried(const Plain *plain, Index index) {
    const EntityState *now = &plain->entities[index].now;
    return !now->played && !plain->mission->entities[index].recorded && now->rides != NONE;
}

static void ride(Plain *plain, Index index) {
    PlainEntity *entity = &plain->entities[index];
    if (is_carried(plain, index)) {
        go_to(plain, entity, plain->entities[entity->rides].position);
    }
}

static void find_subject(Plain *plain, Index index) {
    PlainEntity *entity = &plain->entities[index];
    entity->now.band = entity->band;
    entity->runs =
        entity->simulated && (entity->band == NULL || entity->band->state == BAND_ACTIVE ||
                              entity->band->state == BAND_SIMPLIFIED);
    if (plain->settings->activation.enabled && !entity->now.played && entity->runs) {
        const PlainGroup *group = entity->group != NONE ? &plain->groups[entity->group] : NULL;
        entity->now.can_freeze =
            group != NULL ? group->dynamic && !group->holds_player : entity->dynamic;
    }
}

static bool is_ai(const PlainEntity *entity) {
    return entity->now.present && !entity->now.played && entity->runs &&
           kind_is_ai(entity->now.kind);
}

static bool sides_are_enemies(const Mission *mission, Index first, Index second) {
    for (Index i = 0; i < mission->enemy_count; i++) {
        const SidePair pair = mission->enemies[i];
        if ((pair.first == first && pair.second == second) ||
            (pair.first == second && pair.second == first)) {
            return first != NONE && second != NONE;
        }
    }
    return false;
}

static bool woken_by_enemy(const Plain *plain, Index index, double reach) {
    const Mission *mission = plain->mission;
    const PlainEntity *entity = &plain->entities[index];
    const Index side = entity_side(mission, &mission->entities[index], entity->group);
    for (Index i = 0; side != NONE && is_ai(entity) && i < mission->entity_count; i++) {
        const PlainEntity *other = &plain->entities[i];
        const bool was_active =
            plain->frame.index == 0 ? !other->now.can_freeze : other->before.active;
        if (i != index && is_ai(other) && mission->entities[i].can_wake &&
            (plain->settings->activation.frozen_units_wake || was_active) &&
            sides_are_enemies(mission, side,
                              entity_side(mission, &mission->entities[i], other->group)) &&
            activation_distance(plain->settings, other->position, entity->position) <= reach) {
            return true;
        }
    }
    return false;
}

bool plain_wakes(const Plain *plain, Index track) {
    const PlainPlayer *player = &plain->players[track];
    return player->pose.present &&
           (player->entity == NONE || plain->entities[player->entity].dead ||
            plain->mission->entities[player->entity].can_wake);
}

static void wake(Plain *plain, Index index) {
    const PlainEntity *entity = &plain->entities[index];
    if (!entity->now.can_freeze) {
        return;
    }
    const double reach = activation_reach(
        plain->settings, entity->now.rides != NONE ? KIND_VEHICLE : entity->now.kind,
        entity->now.moving);
    bool *awake = &plain->awake[entity->now.subject];
    for (Index i = 0; i < plain->recording->track_count; i++) {
        const PlainPlayer *player = &plain->players[i];

        *awake = *awake || (plain_wakes(plain, i) &&
                            activation_distance(plain->settings, player->pose.position,
                                                entity->position) <= reach);
    }
    *awake = *awake || woken_by_enemy(plain, index, reach);
}

static double nearest(const Plain *plain, Vec3 point) {
    double distance = INFINITY;
    for (Index i = 0; i < plain->recording->track_count; i++) {
        if (plain->players[i].pose.present) {
            distance = smaller(distance, vec_distance(plain->settings->metric,
                                                      plain->players[i].pose.position, point));
        }
    }
    return distance;
}

static Exposure witness(const Plain *plain, Index index, Vec3 point, Index first, Index end) {
    const double size = apparent_size(plain->settings, &plain->mission->entities[index],
                                      plain->entities[index].now.kind);
    Exposure seen = {index, EXPOSED_FROZEN, NONE, INFINITY};
    for (Index i = first; i < end; i++) {
        const Pose *pose = &plain->players[i].pose;
        const double distance = vec_distance(plain->settings->metric, pose->position, point);
        if (distance < seen.distance && pose_could_see(plain->settings, plain->mission->areas, pose,
                                                       point, plain_area(plain, point), size)) {
            seen.player = i;
            seen.distance = distance;
        }
    }
    return seen;
}

static Exposure any_witness(const Plain *plain, Index index, Vec3 point) {
    return witness(plain, index, point, 0, plain->recording->track_count);
}

static void decide(Plain *plain, Index index) {
    const Mission *mission = plain->mission;
    const ScheduleLod *lod = &plain->settings->schedule_lod;
    PlainEntity *entity = &plain->entities[index];
    EntityState *now = &entity->now;
    now->active = now->played || (entity->runs && (!now->can_freeze || plain->awake[now->subject]));
    if (entity->schedule == NONE || !now->active || now->played) {
        return;
    }
    const Schedule *schedule = &mission->schedules[entity->schedule];
    entity->block = (Index)(plain_block(plain, schedule) - schedule->blocks);
    now->target = schedule->blocks[entity->block].location;
    now->mode = entity->last_mode =
        schedule_mode(lod, nearest(plain, entity->position), entity->last_mode);
    if (entity->band != NULL) {
        now->mode = entity->last_mode =
            entity->band->state == BAND_SIMPLIFIED ? MODE_SIMPLIFIED : MODE_FULL;
    }
    now->command =
        schedule_command(lod, now->mode, schedule_arrived(mission, entity->position, now->target));
    if (now->command == COMMAND_TELEPORT && lod->issue_commands && entity->scheduled_motion) {
        const Vec3 to = mission->locations[now->target].position;
        const Teleport teleport = {index,
                                   now->target,
                                   entity->position,
                                   NONE,
                                   any_witness(plain, index, entity->position).player,
                                   any_witness(plain, index, to).player};
        if (plain->frame.index > 0) {
            entity->totals.visible_changes +=
                teleport.seen_leaving != NONE || teleport.seen_arriving != NONE;
            ARRAY_PUSH(&plain->teleports, teleport);
        }
        entity->position = to;
        entity->via = now->target;
        entity->in_door = false;
    }
}

static void think(Plain *plain, Index index) {
    const Entity *source = &plain->mission->entities[index];
    PlainEntity *entity = &plain->entities[index];
    EntityState *now = &entity->now;
    if (is_carried(plain, index)) {
        entity->position = plain->entities[now->rides].position;
    }
    now->position = entity->position;
    now->distance = nearest(plain, entity->position);
    for (Index i = 0; i < plain->recording->track_count && !now->in_view; i++) {
        now->in_view =
            pose_has_in_view(plain->settings, plain->mission->areas, &plain->players[i].pose,
                             entity->position, plain_area(plain, entity->position));
    }
    int64_t cost =
        now->played || !entity->simulated ? 0 : entity_cost_ns(plain->mission, source, now->kind);
    plain->frame.unoptimized_ns += cost;
    const Band *band = entity->band;
    const bool band_costs = band != NULL && !isnan(band->cost);
    const bool band_thinks = band != NULL && !isnan(band->every);
    cost = band_costs ? cost_to_ns(band->cost) : cost;
    now->present = band == NULL || band->state != BAND_ABSENT;
    if (!now->active || !is_ai(entity)) {
        now->cost_ns = now->active ? cost : 0;
        return;
    }
    const int32_t interval =
        band_thinks ? (int32_t)fmax(1, floor(band->every * plain->settings->frame_rate + 0.5))
                    : think_interval(&source->think, plain->settings->frame_rate, now->distance);
    entity->slow = now->moving && interval >= PLAIN_SLOW_INTERVAL &&
                   (band_thinks || !source->think.full_rate_in_view);
    const bool full_rate = now->in_view && source->think.full_rate_in_view && !band_thinks;
    if (entity->before.interval == 0) {
        entity->due = plain->frame.index +
                      think_phase(source->id, plain->settings->seed) % (uint32_t)interval;
    }
    now->interval = full_rate ? 1 : interval;
    now->thinks = full_rate || entity->due <= plain->frame.index;
    if (now->thinks) {
        entity->due = plain->frame.index + interval;
        now->cost_ns = now->mode == MODE_SIMPLIFIED && !band_costs
                           ? cost_to_ns(plain->settings->costs.simplified)
                           : cost;
    }
}

static void expose(Plain *plain, Index index) {
    const PlainEntity *entity = &plain->entities[index];
    const EntityState *now = &entity->now;
    if (now->rides != NONE && (now->active || !entity->disabled || now->kind != KIND_CHARACTER)) {
        return;
    }
    const bool looks_alive =
        now->kind == KIND_CHARACTER || (now->kind == KIND_VEHICLE && now->has_route);
    if (now->active ? is_ai(entity) && entity->slow
                    : looks_alive && (entity->simulated || entity->disabled)) {
        Exposure seen = any_witness(plain, index, entity->position);
        if (now->active) {
            seen.kind = EXPOSED_SLOW;
        } else if (!entity->runs) {
            seen.kind = entity->disabled ? EXPOSED_DISABLED : EXPOSED_BAND;
        }
        if (seen.player != NONE) {
            ARRAY_PUSH(&plain->exposures, seen);
        }
    }
    if ((entity->runs || now->played) && !isnan(plain->mission->entities[index].detail.size) &&
        (now->level == LEVEL_HIDDEN || now->mesh == MESH_UNLOADED)) {
        Exposure seen = witness(plain, index, entity->position, plain->camera, plain->camera + 1);
        seen.kind = now->level == LEVEL_HIDDEN ? EXPOSED_HIDDEN : EXPOSED_UNLOADED;
        if (seen.player != NONE) {
            ARRAY_PUSH(&plain->exposures, seen);
        }
    }
}

static void count(Plain *plain, Index index) {
    PlainEntity *entity = &plain->entities[index];
    EntityState *now = &entity->now;
    Frame *frame = &plain->frame;
    now->has_route = entity->walk != NULL;
    if (plain->mission->entities[index].recorded && !now->played) {
        now->has_route = entity->recorded != NULL && entity->recorded->moves;
    }
    now->owner =
        plain_owner(plain, entity->driver != NONE && !now->played ? entity->driver : index);
    frame->active += now->active;
    frame->frozen += !now->active;
    frame->ai += now->kind == KIND_CHARACTER && !now->played;
    frame->ai_active += now->kind == KIND_CHARACTER && !now->played && now->active;
    frame->paths +=
        now->command == COMMAND_NAVIGATE &&
        (entity->before.command != COMMAND_NAVIGATE || entity->before.target != now->target);
    frame->thinks += now->thinks;
    frame->cost_ns += now->cost_ns;
    frame->full += now->mode == MODE_FULL;
    frame->simplified += now->mode == MODE_SIMPLIFIED;
    frame->teleport_commands += now->command == COMMAND_TELEPORT;
    frame->loaded += now->mesh > MESH_UNLOADED;
    frame->transfers += entity->before.present && entity->before.owner != now->owner;
    MachineLoad *machine = &plain->machines[now->owner];
    machine->owned++;
    machine->active += now->active;
    machine->thinks += now->thinks;
    machine->cost_ns += now->cost_ns;
    EntityTotals *totals = &entity->totals;
    totals->present_frames++;
    totals->active_frames += now->active;
    totals->thinks += now->thinks;
    totals->cost_ns += now->cost_ns;
    totals->closest = smaller(totals->closest, now->distance);
    if (entity->before.present && entity->before.active != now->active) {
        totals->wakes += now->active;
        totals->visible_changes += any_witness(plain, index, entity->position).player != NONE;
    }
    expose(plain, index);
}

static void charge_server(Plain *plain) {
    const Costs *costs = &plain->settings->costs;
    Frame *frame = &plain->frame;
    for (Index i = 0; i < plain->mission->entity_count && frame->index > 0; i++) {
        frame->switches += plain->entities[i].now.active != plain->entities[i].before.active;
    }
    const int64_t cost = cost_to_ns(costs->frame) + frame->switches * cost_to_ns(costs->change) +
                         frame->teleport_commands * cost_to_ns(costs->teleport) +
                         frame->paths * cost_to_ns(costs->path);
    frame->cost_ns += cost;
    plain->machines[0].cost_ns += cost;
    frame->unoptimized_ns += cost_to_ns(costs->frame);
}

static void begin_frame(Plain *plain) {
    const Frame last = plain->frame;
    plain->frame =
        (Frame){.index = last.index + 1,
                .time = plain->start + (double)(last.index + 1) / plain->settings->frame_rate,
                .resident_bytes = last.resident_bytes,
                .machines = last.machines,
                .machine_count = last.machine_count};
    for (Index i = 0; i < last.machine_count; i++) {
        plain->machines[i] = (MachineLoad){.name = plain->machines[i].name};
    }
    memset(plain->awake, 0,
           (size_t)plain->mission->group_count + (size_t)plain->mission->entity_count);
    plain->exposures.count = plain->teleports.count = 0;
}

const Frame *plain_step(Plain *plain) {
    if (plain->frame.index + 1 == plain->frame_count) {
        return NULL;
    }
    begin_frame(plain);
    place_players(plain);
    plain_follow_tracks(plain);
    plain_apply_events(plain);
    plain->frame.clock = plain_clock(plain);
    reset(plain);
    for_present(plain, board);
    for_present(plain, move);
    for_present(plain, ride);
    plain_decide_bands(plain);
    for_present(plain, find_subject);
    for_present(plain, wake);
    for_present(plain, decide);
    for_present(plain, think);
    plain_stream(plain);
    for_present(plain, count);
    charge_server(plain);
    plain->frame.exposures = plain->exposures.items;
    plain->frame.exposure_count = plain->exposures.count;
    plain->frame.teleports = plain->teleports.items;
    plain->frame.teleport_count = plain->teleports.count;
    return &plain->frame;
}
