#include "model/route.h"

static double distance_to_leg(Vec3 point, Vec3 from, Vec3 to, Metric metric) {
    const double leg = vec_distance_squared(metric, from, to);
    const double ahead =
        vec_distance_squared(metric, point, from) + leg - vec_distance_squared(metric, point, to);
    const double share = leg > 0 ? larger(0, smaller(1, ahead / (2 * leg))) : 0;
    return vec_distance(metric, point, vec_between(from, to, share));
}

static double distance_to_loop(const Route *route, Vec3 start, Metric metric) {
    double nearest = INFINITY;
    for (Index i = route->loop_to; i < route->point_count; i++) {
        const Index next = i + 1 < route->point_count ? i + 1 : route->loop_to;
        nearest = smaller(nearest, distance_to_leg(start, route->points[i].position,
                                                   route->points[next].position, metric));
    }
    return isfinite(nearest) ? nearest : 0;
}

double route_one_way_length(const Route *route, Vec3 start, Metric metric) {
    if (route != NULL && route->loop) {
        return distance_to_loop(route, start, metric);
    }
    double length = 0;
    for (Index i = 0; route != NULL && i < route->point_count; i++) {
        length += vec_distance(metric, i > 0 ? route->points[i - 1].position : start,
                               route->points[i].position);
    }
    return length;
}

double route_extent(const Route *route, Vec3 start, Metric metric) {
    double extent = 0;
    for (Index i = 0; route != NULL && i < route->point_count; i++) {
        extent = larger(extent, vec_distance(metric, start, route->points[i].position));
    }
    return extent;
}

double route_top_speed(const Route *route) {
    double speed = 0;
    for (Index i = 0; route != NULL && i < route->point_count; i++) {
        speed = larger(speed, route->points[i].speed);
    }
    return speed;
}

/* A walk to one point, and the wait there. */
struct WalkLeg {
    Vec3 from;
    Vec3 to;
    double start; /* for a leg that repeats, counted from the start of its round */
    double duration;
    double speed;
};

typedef struct {
    WalkLeg *legs;
    Index count;
    Vec3 at;
    double time;
    double top_speed;
} Planner;

static void add_leg(Planner *planner, const RoutePoint *point, Metric metric) {
    const double length = vec_distance(metric, planner->at, point->position);
    const double duration = length / point->speed;
    planner->legs[planner->count++] =
        (WalkLeg){planner->at, point->position, planner->time, duration, point->speed};
    planner->at = point->position;
    planner->time += duration;
    planner->time += point->wait;
    planner->top_speed = larger(planner->top_speed, length > 0 ? point->speed : 0);
}

Walk walk_plan(Arena *arena, const Route *route, Vec3 start, Metric metric) {
    const size_t most = (size_t)route->point_count * (route->loop ? 2 : 1);
    Planner planner = {.legs = ARENA_NEW(arena, WalkLeg, most), .at = start};
    for (Index i = 0; i < route->point_count; i++) {
        add_leg(&planner, &route->points[i], metric);
    }
    Walk walk = {planner.legs, planner.count, NONE, 0, planner.time, planner.top_speed};
    if (!route->loop) {
        return walk;
    }
    planner.time = 0;
    for (Index i = route->loop_to; i < route->point_count; i++) {
        add_leg(&planner, &route->points[i], metric);
    }
    if (planner.time > 0) {
        walk.loop_leg = walk.leg_count;
        walk.leg_count = planner.count;
        walk.loop_time = planner.time;
        walk.top_speed = planner.top_speed;
    }
    return walk;
}

typedef struct {
    const WalkLeg *leg;
    double time; /* on the leg's clock */
    double end;  /* of its wait, likewise */
} Moment;

static Moment moment_at(const Walk *walk, double time) {
    const bool loops = walk->loop_leg != NONE;
    Index low = 0;
    Index limit = loops ? walk->loop_leg : walk->leg_count;
    double end = loops ? walk->end_time : (double)INFINITY;
    if (loops && time >= walk->end_time) {
        time = fmod(time - walk->end_time, walk->loop_time);
        low = walk->loop_leg;
        limit = walk->leg_count;
        end = walk->loop_time;
    }
    for (Index high = limit; high - low > 1;) {
        const Index middle = low + (high - low) / 2;
        *(walk->legs[middle].start <= time ? &low : &high) = middle;
    }
    return (Moment){&walk->legs[low], time, low + 1 < limit ? walk->legs[low + 1].start : end};
}

Vec3 walk_position(const Walk *walk, double time) {
    if (time <= 0) {
        return walk->legs[0].from;
    }
    const Moment now = moment_at(walk, time);
    const double walked = now.time - now.leg->start;
    return walked < now.leg->duration
               ? vec_between(now.leg->from, now.leg->to, walked / now.leg->duration)
               : now.leg->to;
}

WalkPhase walk_phase(const Walk *walk, double time) {
    const Moment now = moment_at(walk, time);
    const double left = now.leg->duration - (now.time - now.leg->start);
    if (left <= 0) {
        return (WalkPhase){.end = time + (now.end - now.time)};
    }
    return (WalkPhase){now.leg->speed, time + left,
                       vec_scale(vec_subtract(now.leg->to, now.leg->from), 1 / now.leg->duration)};
}
