/* The reference simulator's clock, blocks and walks over links. It shares none of them with the
 * program: every way is tried, and every start of every block. */
#include "plain.h"

#include <string.h>

enum {
    MOST_STOPS = 64
};

static Index days_in_cycle(const Plain *plain) {
    return plain->settings->clock.day_count > 0 ? plain->settings->clock.day_count : 1;
}

double plain_clock(const Plain *plain) {
    const double elapsed = plain->frame.time - plain->clock_set_at;
    return fmod(plain->clock_set_to + elapsed * plain->settings->clock.scale,
                days_in_cycle(plain) * SECONDS_PER_DAY);
}

void plain_set_clock(Plain *plain, const Event *event) {
    const double day =
        event->day != NONE ? event->day : floor(plain_clock(plain) / SECONDS_PER_DAY);
    plain->clock_set_to = day * SECONDS_PER_DAY + event->clock;
    plain->clock_set_at = plain->frame.time;
}

static bool starts_on(const Block *block, Index day) {
    bool named = block->day_count == 0;
    for (Index i = 0; i < block->day_count; i++) {
        named = named || block->days[i] == day;
    }
    return named;
}

/* 0 while the block holds; else how long ago it last ended, plus one. */
static double staleness(const Plain *plain, const Block *block, double clock) {
    const Index days = days_in_cycle(plain);
    double least = INFINITY;
    for (Index day = -days; day < days; day++) {
        const double from = day * SECONDS_PER_DAY + block->from;
        const double to = (day + (block->to <= block->from)) * SECONDS_PER_DAY + block->to;
        if (from <= clock && starts_on(block, (day + days) % days)) {
            least = smaller(least, clock < to ? 0 : 1 + (clock - to));
        }
    }
    return least;
}

const Block *plain_block(const Plain *plain, const Schedule *schedule) {
    const double clock = plain_clock(plain);
    const Block *best = schedule->blocks;
    for (const Block *block = best; block < schedule->blocks + schedule->block_count; block++) {
        const double lead = staleness(plain, best, clock) - staleness(plain, block, clock);
        best = lead > 0 || (lead == 0 && block->priority > best->priority) ? block : best;
    }
    return best;
}

typedef struct {
    Index stops[MOST_STOPS];
    Index count;
    double length;
    Index departure; /* the last stop that it reaches with no length walked */
    const Link *first;
} Path;

static bool is_better(const Mission *mission, const Path *path, const Path *best) {
    if (best->count == 0 || fabs(path->length - best->length) > 1e-9) {
        return best->count == 0 || path->length < best->length;
    }
    for (Index i = 0; i < path->count && i < best->count; i++) {
        const int order =
            strcmp(mission->locations[path->stops[i]].id, mission->locations[best->stops[i]].id);
        if (order != 0) {
            return order < 0;
        }
    }
    return false;
}

/* Where the link leads from the end of the path, if that is somewhere new; else NONE. */
static Index leads_to(const Link *link, const Path *path) {
    const Index at = path->stops[path->count - 1];
    Index next = link->from == at ? link->to : NONE;
    next = link->to == at && !link->one_way ? link->from : next;
    for (Index i = 0; i < path->count; i++) {
        next = path->stops[i] == next ? NONE : next;
    }
    return next;
}

static void explore(const Mission *mission, const Path *path, Index target, Path *best) {
    if (path->stops[path->count - 1] == target) {
        *best = is_better(mission, path, best) ? *path : *best;
        return;
    }
    for (Index i = 0; i < mission->link_count && path->count < MOST_STOPS; i++) {
        const Link *link = &mission->links[i];
        const Index next = leads_to(link, path);
        if (next == NONE) {
            continue;
        }
        Path longer = *path;
        if (path->length <= 1e-9) {
            longer.departure = path->count - 1;
            longer.first = link;
        }
        longer.stops[longer.count++] = next;
        longer.length += isnan(link->length) ? vec_distance(mission->settings.metric,
                                                            mission->locations[link->from].position,
                                                            mission->locations[link->to].position)
                                             : link->length;
        if (best->count == 0 || longer.length <= best->length + 1e-9) {
            explore(mission, &longer, target, best);
        }
    }
}

Vec3 plain_navigate(const Plain *plain, Index index) {
    const Mission *mission = plain->mission;
    PlainEntity *entity = &plain->entities[index];
    const Index target = entity->before.target;
    Vec3 position = entity->position;
    double left = mission->entities[index].speed / plain->settings->frame_rate;
    entity->via = mission->link_count == 0 ? target : entity->via;
    /* Between two locations at one spot, equal ways can lead to and fro. */
    for (Index passed = 0; passed <= mission->location_count; passed++) {
        const Vec3 stop = mission->locations[entity->via].position;
        const double distance = entity->in_door
                                    ? entity->door_left
                                    : vec_distance(plain->settings->metric, position, stop);
        if (distance > left + ARRIVAL_DISTANCE && entity->in_door) {
            entity->door_left -= left;
            return vec_between(entity->door_start, stop,
                               (entity->door_length - entity->door_left) / entity->door_length);
        }
        if (distance > left + ARRIVAL_DISTANCE) {
            return vec_between(position, stop, left / distance);
        }
        position = stop;
        left -= distance;
        entity->in_door = false;
        Path way = {0};
        explore(mission, &(Path){.stops = {entity->via}, .count = 1}, target, &way);
        if (left <= 1e-9 || way.first == NULL) {
            return position;
        }
        position = mission->locations[way.stops[way.departure]].position;
        entity->via = way.stops[way.departure + 1];
        entity->in_door = !isnan(way.first->length);
        entity->door_start = position;
        entity->door_left = entity->door_length = way.first->length;
    }
    return position;
}
