#include "report/replay/event_rows.h"

const char *const SYSTEM_NAMES[SYSTEM_COUNT + 1] = {"activation", "schedule", "streaming", "level",
                                                    "locality",   "policy",   "presence",  "block",
                                                    "teleport",   "trigger"};
const char *const MESH_NAMES[MESH_COUNT] = {NULL, "unloaded", "coarse", "full"};
const char *const EVENT_COLUMNS[EVENT_COLUMN_COUNT] = {
    "frame", "time", "entity", "system", "from", "to", "by", "distance", "visible", "clock", "day"};

void event_rows_put_level(Table *table, int32_t level) {
    if (level == LEVEL_NONE) {
        table_empty(table);
    } else if (level == LEVEL_HIDDEN) {
        table_text(table, "hidden");
    } else {
        char digits[NUMBER_TEXT_SIZE];
        number_write_integer(digits, level);
        table_text(table, digits);
    }
}

static void put_value(const EventRows *rows, System system, int32_t value) {
    Table *table = rows->table;
    switch (system) {
    case SYSTEM_ACTIVATION:
        table_text(table, value != 0 ? "active" : "frozen");
        break;
    case SYSTEM_SCHEDULE:
        table_text(table, MODE_NAMES[value]);
        break;
    case SYSTEM_STREAMING:
        table_text(table, MESH_NAMES[value]);
        break;
    case SYSTEM_LEVEL:
    case SYSTEM_BLOCK:
        event_rows_put_level(table, value);
        break;
    case SYSTEM_POLICY:
        table_text(table, band_of_number(rows->mission, value)->id);
        break;
    case SYSTEM_PRESENCE:
        table_text(table, value != 0 ? "present" : "absent");
        break;
    default:
        table_text(table, rows->frame->machines[value].name);
    }
}

const char *cause_name(const Mission *mission, const Recording *recording, Cause cause) {
    switch (cause.kind) {
    case CAUSE_PLAYER:
        return recording->tracks[cause.index].name;
    case CAUSE_ENTITY:
        return mission->entities[cause.index].id;
    case CAUSE_EVENT:
        return EVENT_NAMES[cause.index];
    case CAUSE_MEMORY:
        return "memory";
    case CAUSE_CAP:
        return "cap";
    case CAUSE_CLOCK:
        return "clock";
    default:
        return "distance";
    }
}

/* False when the system is not wanted. */
static bool begin_row(const EventRows *rows, const char *id, System system) {
    if ((rows->systems & (1U << system)) == 0) {
        return false;
    }
    table_integer(rows->table, rows->frame->index);
    table_real(rows->table, rows->frame->time);
    table_text(rows->table, id);
    table_text(rows->table, SYSTEM_NAMES[system]);
    return true;
}

static bool begin_entity_row(const EventRows *rows, Index entity, System system) {
    return row_is_kept(rows->filter->entities, entity) &&
           begin_row(rows, rows->mission->entities[entity].id, system);
}

static void end_row(const EventRows *rows, const char *by, double distance, bool visible) {
    table_text(rows->table, by);
    table_real(rows->table, distance);
    table_bool(rows->table, visible);
    table_text(rows->table, clock_digits(rows->frame->clock).text);
    table_text(rows->table, clock_day_name(&rows->mission->settings.clock, rows->frame->clock));
    table_end_row(rows->table);
}

static void write_change(const EventRows *rows, const Change *change) {
    if (begin_entity_row(rows, change->entity, change->system)) {
        put_value(rows, change->system, change->from);
        put_value(rows, change->system, change->to);
        end_row(rows, cause_name(rows->mission, rows->recording, change->cause), change->distance,
                change->seen_by != NONE);
    }
}

static void write_teleport(const EventRows *rows, const Teleport *teleport) {
    const Location *locations = rows->mission->locations;
    if (begin_entity_row(rows, teleport->entity, SYSTEM_TELEPORT)) {
        table_text(rows->table, teleport->origin != NONE ? locations[teleport->origin].id : NULL);
        table_text(rows->table, locations[teleport->target].id);
        end_row(rows, "schedule", sim_entity(rows->sim, teleport->entity).distance,
                teleport->seen_leaving != NONE || teleport->seen_arriving != NONE);
    }
}

static void write_firing(const EventRows *rows, const Firing *firing) {
    const Trigger *trigger = &rows->mission->triggers[firing->trigger];
    if (firing->player != NONE && rows->frame->index > 0 &&
        row_is_kept(rows->filter->triggers, firing->trigger) &&
        begin_row(rows, trigger->id, SYSTEM_TRIGGER)) {
        table_text(rows->table, "waiting");
        table_text(rows->table, "fired");
        end_row(rows, rows->recording->tracks[firing->player].name,
                vec_distance(METRIC_GROUND, sim_player(rows->sim, firing->player).position,
                             trigger->area->center),
                false);
    }
}

/* Triggers come first, as they do in the frame; then the entities, in file order. */
void event_rows_write(const EventRows *rows) {
    const Frame *frame = rows->frame;
    for (size_t i = 0; i < frame->firing_count; i++) {
        write_firing(rows, &frame->firings[i]);
    }
    size_t next = 0;
    for (size_t i = 0; i < frame->change_count; i++) {
        while (next < frame->teleport_count &&
               frame->teleports[next].entity < frame->changes[i].entity) {
            write_teleport(rows, &frame->teleports[next++]);
        }
        write_change(rows, &frame->changes[i]);
    }
    while (next < frame->teleport_count) {
        write_teleport(rows, &frame->teleports[next++]);
    }
}
