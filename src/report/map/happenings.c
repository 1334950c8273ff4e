#include "report/map/happenings.h"

#include "report/map/packed.h"
#include "report/map/policies.h"

enum {
    MOST_JUMPS = 40000
};

void happenings_note(Happenings *happenings, Sim *sim, const Frame *frame) {
    if (frame->index == 0) {
        happenings->runs = sim_clock_runs(sim, happenings->arena, &happenings->run_count);
    }
    for (size_t i = 0; i < frame->firing_count; i++) {
        if (frame->firings[i].trigger < MOST_DRAWN_TRIGGERS) {
            ARRAY_PUSH(&happenings->firings, frame->firings[i]);
        }
    }
    for (size_t i = 0; i < frame->teleport_count; i++) {
        const Teleport *teleport = &frame->teleports[i];
        const Index row = happenings->drawn->rows[teleport->entity];
        happenings->jump_total++;
        if (row != NONE && happenings->jumps.count < MOST_JUMPS) {
            ARRAY_PUSH(&happenings->jumps, (Jump){frame->index, row, teleport->from,
                                                  sim_position(sim, teleport->entity)});
        }
    }
}

static void write_firings(const Happenings *happenings, JsonWriter *json) {
    json_open_list(json, "firings");
    for (size_t i = 0; i < happenings->firings.count; i++) {
        const Firing *firing = &happenings->firings.items[i];
        json_open_line_object(json, NULL);
        json_write_integer(json, "trigger", firing->trigger);
        json_write_integer(json, "frame", firing->frame);
        json_write_integer(json, "player", firing->player);
        json_close(json);
    }
    json_close(json);
}

static void write_jumps(const Happenings *happenings, JsonWriter *json) {
    static const char *const COLUMNS[] = {"frames", "rows", "from_x", "from_y",
                                          "from_z", "to_x", "to_y"};
    const DrawnSet *drawn = happenings->drawn;
    json_open_object(json, "teleports");
    json_write_integer(json, "total", happenings->jump_total);
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        Packed packed = packed_open(json, COLUMNS[column]);
        for (size_t i = 0; i < happenings->jumps.count; i++) {
            const Jump *jump = &happenings->jumps.items[i];
            const double cells[] = {(double)jump->frame,
                                    jump->row,
                                    jump->from.x,
                                    jump->from.y,
                                    drawn_height(drawn, jump->from),
                                    jump->to.x,
                                    jump->to.y};
            packed_add_real(&packed, cells[column], column < 2 ? 1 : drawn->quantum);
        }
        packed_close(&packed);
    }
    json_close(json);
}

/* Only a mission that has a use for its clock shows it. */
static void write_clock(const Happenings *happenings, JsonWriter *json) {
    const Mission *mission = happenings->drawn->mission;
    const Clock *clock = &mission->settings.clock;
    if (mission->schedule_count == 0 && happenings->run_count == 1 &&
        node_find(mission->document, "clock") == NULL) {
        json_write_null(json, "clock");
        return;
    }
    json_open_object(json, "clock");
    json_write_exact(json, "scale", clock->scale);
    json_open_line_list(json, "days");
    for (Index i = 0; i < clock->day_count; i++) {
        drawn_write_name(json, clock->days[i]);
    }
    json_close(json);
    for (size_t column = 0; column < 2; column++) {
        Packed packed = packed_open(json, column == 0 ? "frames" : "readings");
        for (size_t i = 0; i < happenings->run_count; i++) {
            const ClockRun *run = &happenings->runs[i];
            packed_add_real(&packed, column == 0 ? run->from : clock_at(&run->clock, 0), 1);
        }
        packed_close(&packed);
    }
    json_close(json);
}

void happenings_finish(Happenings *happenings, JsonWriter *json) {
    write_firings(happenings, json);
    write_jumps(happenings, json);
    write_clock(happenings, json);
    ARRAY_FREE(&happenings->firings);
    ARRAY_FREE(&happenings->jumps);
}
