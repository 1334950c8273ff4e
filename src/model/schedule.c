#include "model/schedule.h"

const char *const MODE_NAMES[MODE_COUNT] = {NULL, "full", "simplified"};
const char *const COMMAND_NAMES[COMMAND_COUNT] = {NULL, "activity", "navigate", "hold", "teleport"};

double clock_at(const Clock *clock, double elapsed) {
    return fmod(clock->start + elapsed * clock->scale, SECONDS_PER_DAY);
}

static bool block_holds(const Block *block, double clock) {
    if (block->from < block->to) {
        return clock >= block->from && clock < block->to;
    }
    return clock >= block->from || clock < block->to;
}

/* 0 while the block holds; else how long ago it ended, plus one. */
static double staleness(const Block *block, double clock) {
    if (block_holds(block, clock)) {
        return 0;
    }
    const double end = block->to < SECONDS_PER_DAY ? block->to : 0;
    return 1 + (clock >= end ? clock - end : clock - end + SECONDS_PER_DAY);
}

Index schedule_block_at(const Schedule *schedule, double clock) {
    Index best = NONE;
    double freshest = INFINITY;
    for (Index i = 0; i < schedule->block_count; i++) {
        const double stale = staleness(&schedule->blocks[i], clock);
        if (best == NONE || stale < freshest ||
            (stale == freshest && schedule->blocks[i].priority > schedule->blocks[best].priority)) {
            best = i;
            freshest = stale;
        }
    }
    return best;
}

static double time_until(double boundary, double clock) {
    return boundary > clock ? boundary - clock : boundary - clock + SECONDS_PER_DAY;
}

double schedule_next_boundary(const Schedule *schedule, double clock) {
    double soonest = SECONDS_PER_DAY;
    for (Index i = 0; i < schedule->block_count; i++) {
        const Block *block = &schedule->blocks[i];
        soonest =
            smaller(soonest, smaller(time_until(block->from, clock), time_until(block->to, clock)));
    }
    return soonest;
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
