/* The reference simulator's state before the first frame. */
#include "base/memory.h"
#include "base/text.h"
#include "plain.h"

Index plain_machine(const Plain *plain, const char *name) {
    for (Index i = 0; i < plain->frame.machine_count; i++) {
        if (text_equal(plain->machines[i].name, name)) {
            return i;
        }
    }
    return 0;
}

static void add_machines(Plain *plain) {
    const Mission *mission = plain->mission;
    const Recording *recording = plain->recording;
    Index *count = &plain->frame.machine_count;
    plain->machines =
        ARENA_NEW(&plain->arena, MachineLoad,
                  1 + (size_t)mission->machine_count + (size_t)recording->track_count);
    plain->frame.machines = plain->machines;
    plain->machines[(*count)++].name = SERVER_NAME;
    for (Index i = 0; i < mission->machine_count; i++) {
        plain->machines[(*count)++].name = mission->machines[i];
    }
    for (Index i = 0; i < recording->track_count; i++) {
        const char *name = recording->tracks[i].name;
        if (!text_equal(name, mission->host)) {
            plain->machines[(*count)++].name = name;
        }
        plain->players[i] = (PlainPlayer){.entity = NONE, .machine = plain_machine(plain, name)};
    }
}

static const Walk *plan(Plain *plain, const Route *route, Vec3 start) {
    const Walk walk = walk_plan(&plain->arena, route, start, plain->settings->metric);
    return arena_copy(&plain->arena, &walk, 1, sizeof walk);
}

static void add_entity(Plain *plain, Index index) {
    const Entity *source = &plain->mission->entities[index];
    const Index track = recording_find_track(plain->recording, source->id);
    const bool left_out = entity_needs_player(plain->mission, source) && track == NONE;
    plain->entities[index] = (PlainEntity){
        .totals.closest = INFINITY,
        .walk = source->route != NULL && source->schedule == NONE
                    ? plan(plain, source->route, source->position)
                    : NULL,
        .recorded = plain_recorded_track(plain->recording, index),
        .off_track = source->recorded && track == NONE &&
                     (!plain->recording->made_up || (source->traits & TRAIT_ONLY_RECORDED) != 0),
        .position = source->position,
        .track = track,
        .group = source->group,
        .rides = left_out ? NONE : source->rides,
        .seat = source->seat,
        .owner = plain_machine(plain, source->owner),
        .parked_with = NONE,
        .schedule = source->schedule,
        .via = source->location,
        .block = NONE,
        .level =
            source->detail.level_count > 0 || !isinf(source->detail.hide_distance) ? 0 : LEVEL_NONE,
        .left_out = left_out,
        .alive = !left_out,
        .simulated = source->simulated,
        .dynamic = source->dynamic,
    };
    if (track != NONE) {
        plain->players[track].entity = index;
    }
}

static void add_group(Plain *plain, Index index) {
    const Entity *sources = plain->mission->entities;
    const Group *group = &plain->mission->groups[index];
    Index leader =
        group->leader != NONE && !plain->entities[group->leader].left_out ? group->leader : NONE;
    Index first = NONE;
    Index first_character = NONE;
    for (Index i = 0; i < group->member_count; i++) {
        const Index member = group->members[i];
        if (!plain->entities[member].left_out) {
            first = first == NONE ? member : first;
            if (first_character == NONE && sources[member].kind == KIND_CHARACTER) {
                first_character = member;
            }
            leader = leader == NONE && sources[member].kind == KIND_CHARACTER ? member : leader;
        }
    }
    plain->groups[index] =
        (PlainGroup){leader, plain_machine(plain, group->owner), group->dynamic, false};
    if (group->route == NULL || first == NONE) {
        return;
    }
    const EventList events = mission_all_events(&plain->arena, plain->mission);
    for (size_t i = 0; i < events.count && first_character != NONE; i++) {
        leader = events.items[i]->type == EVENT_CREATE && events.items[i]->group == index
                     ? first_character
                     : leader;
    }
    const Vec3 start = sources[leader != NONE ? leader : first].position;
    const Walk *walk = plan(plain, group->route, start);
    for (Index i = 0; i < group->member_count; i++) {
        const Index member = group->members[i];
        if (sources[member].route == NULL && sources[member].schedule == NONE) {
            plain->entities[member].walk = walk;
            plain->entities[member].offset = vec_subtract(sources[member].position, start);
        }
    }
}

static void await_created(Plain *plain) {
    const EventList events = mission_all_events(&plain->arena, plain->mission);
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        for (Index j = 0; j < plain->mission->entity_count && event->type == EVENT_CREATE; j++) {
            if (event->group != NONE ? plain->entities[j].group == event->group
                                     : j >= event->entity && j <= event->entity + event->copies) {
                plain->entities[j].alive = false;
            }
        }
    }
}

static void add_holders_and_triggers(Plain *plain) {
    const Mission *mission = plain->mission;
    plain->holders = ARENA_NEW(&plain->arena, PlainHolder, (size_t)subject_total(mission));
    for (Index i = 0; i < subject_total(mission); i++) {
        if (subject_policy(mission, i) != NONE) {
            const Index last = mission->policies[subject_policy(mission, i)].band_count - 1;
            plain->holders[i] = (PlainHolder){.band = last, .claim = last};
        }
    }
    plain->triggers = ARENA_NEW(&plain->arena, PlainTrigger, (size_t)mission->trigger_count);
    for (Index i = 0; i < mission->trigger_count; i++) {
        plain->triggers[i].fired_at = NAN;
    }
}

Plain *plain_new(const Mission *mission, const Recording *recording, Index camera) {
    Plain *plain = memory_alloc(1, sizeof *plain);
    *plain = (Plain){.mission = mission,
                     .settings = &mission->settings,
                     .recording = recording,
                     .camera = camera,

                     .frame_count = recording_frame_count(recording, mission->settings.frame_rate),
                     .start = recording_start(recording),
                     .frame.index = -1};
    plain->clock_set_at = plain->start;
    plain->clock_set_to =
        mission->settings.clock.day * SECONDS_PER_DAY + mission->settings.clock.start;
    Arena *arena = &plain->arena;
    plain->entities = ARENA_NEW(arena, PlainEntity, (size_t)mission->entity_count);
    plain->groups = ARENA_NEW(arena, PlainGroup, (size_t)mission->group_count);
    plain->players = ARENA_NEW(arena, PlainPlayer, (size_t)recording->track_count);
    plain->awake =
        ARENA_NEW(arena, bool, (size_t)mission->group_count + (size_t)mission->entity_count);
    plain->applied =
        ARENA_NEW(arena, bool, (size_t)mission->event_count + (size_t)recording->event_count);
    add_machines(plain);
    for (Index i = 0; i < mission->entity_count; i++) {
        add_entity(plain, i);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        add_group(plain, i);
    }
    await_created(plain);
    add_holders_and_triggers(plain);
    return plain;
}

void plain_free(Plain *plain) {
    ARRAY_FREE(&plain->exposures);
    ARRAY_FREE(&plain->teleports);
    arena_release(&plain->arena);
    free(plain);
}
