/* A route, and where its walker is at any time. */
#ifndef LODLINT_MODEL_ROUTE_H
#define LODLINT_MODEL_ROUTE_H

#include "base/name_map.h"
#include "model/document.h"

typedef struct {
    Vec3 position;
    double wait;
    double speed; /* of the leg that ends here: the point's own, else the route's */
} RoutePoint;

typedef struct {
    const Node *node;
    const RoutePoint *points;
    Index point_count; /* at least one */
    bool loop;
    Index loop_to;
} Route;

/* What is walked only once: from the start to the last point, or to the nearest part of a loop. 0
 * for NULL. */
double route_one_way_length(const Route *route, Vec3 start, Metric metric);
/* How far its furthest point is from the start; 0 for NULL. */
double route_extent(const Route *route, Vec3 start, Metric metric);
/* Of its fastest leg; 0 for NULL. */
double route_top_speed(const Route *route);

typedef struct WalkLeg WalkLeg;

/* A route laid out in time from one start. */
typedef struct {
    const WalkLeg *legs;
    Index leg_count;
    Index loop_leg;   /* the first leg that repeats, or NONE */
    double loop_time; /* seconds for one round */
    double end_time;  /* when the last point's first wait is over */
    double top_speed;
} Walk;

Walk walk_plan(Arena *arena, const Route *route, Vec3 start, Metric metric);
Vec3 walk_position(const Walk *walk, double time);

/* One straight leg, or one wait. */
typedef struct {
    double speed; /* 0 for a wait */
    double end;   /* INFINITY at the end of the route */
    Vec3 velocity;
} WalkPhase;

WalkPhase walk_phase(const Walk *walk, double time);

#endif
