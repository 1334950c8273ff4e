#include "model/schedule.h"

#include "model/day.h"

const char *const MODE_NAMES[MODE_COUNT] = {NULL, "full", "simplified"};
const char *const COMMAND_NAMES[COMMAND_COUNT] = {NULL, "activity", "navigate", "hold", "teleport"};

Index schedule_span_at(const Schedule *schedule, double reading) {
    const double clock = fmod(reading, schedule->period);
    Index begun = 0;
    for (Index limit = schedule->span_count; begun < limit;) {
        const Index middle = begun + (limit - begun) / 2;
        if (schedule->spans[middle].from <= clock) {
            begun = middle + 1;
        } else {
            limit = middle;
        }
    }
    return (begun > 0 ? begun : schedule->span_count) - 1;
}

Index schedule_block_at(const Schedule *schedule, double reading) {
    return day_block_in_force(schedule, schedule_span_at(schedule, reading));
}

Index schedule_target_at(const Schedule *schedule, double reading) {
    const Index block = schedule_block_at(schedule, reading);
    return block != NONE ? schedule->blocks[block].location : NONE;
}

double schedule_next_boundary(const Schedule *schedule, double reading) {
    const DaySpan *span = &schedule->spans[schedule_span_at(schedule, reading)];
    const double clock = fmod(reading, schedule->period);
    return span->to - (span->from <= clock ? clock : clock + schedule->period);
}

Mode schedule_mode(const ScheduleLod *lod, double distance, Mode last_mode) {
    if (lod->hysteresis && last_mode == MODE_SIMPLIFIED && distance > lod->full_distance) {
        return MODE_SIMPLIFIED;
    }
    return distance >= lod->simplified_distance ? MODE_SIMPLIFIED : MODE_FULL;
}

bool schedule_arrived(const Mission *mission, Vec3 position, Index target) {
    return vec_distance(mission->settings.metric, position, mission->locations[target].position) <=
           ARRIVAL_DISTANCE;
}

Command schedule_command(const ScheduleLod *lod, Mode mode, bool at_target) {
    if (mode == MODE_FULL) {
        return at_target ? COMMAND_ACTIVITY : COMMAND_NAVIGATE;
    }
    if (at_target) {
        return lod->suppress_animation ? COMMAND_HOLD : COMMAND_ACTIVITY;
    }
    return lod->teleport ? COMMAND_TELEPORT : COMMAND_HOLD;
}
