/* All that a steady needs of one entity, in one piece, and the entity's load given how near the
 * players are. Probes are kept in the order of the map, so that a reading runs through memory. */
#ifndef LODLINT_STEADY_ENTITY_LOAD_H
#define LODLINT_STEADY_ENTITY_LOAD_H

#include "steady/steady_load.h"
#include "world/snapshot.h"

typedef enum {
    AT_START,
    AT_FAR_POSITION,
    AT_COUNT
} Whereabouts;

/* How near the players are to each of an entity's positions. */
typedef struct {
    double distances[AT_COUNT];
    bool in_view[AT_COUNT];
} Nearness;

extern const Nearness FAR_AWAY;

typedef struct {
    Vec3 positions[AT_COUNT];
    double reach;
    double cost_us;
    Think think;
    Index entity;
    Index subject;
    Index areas[AT_COUNT];
    bool is_ai;
    bool scheduled;
    bool heeds_areas; /* it thinks more often in an area that a player sees */
    bool with_player;
    bool could_freeze; /* it is flagged AI, in no player's group */
    int64_t round;     /* the reading that `nearness` belongs to */
    Nearness nearness;
} SteadyEntity;

SteadyEntity steady_entity(const Snapshot *snapshot, Index entity);
/* How far away a player changes how it is updated; below 0 when none ever does. */
double entity_attention(const Settings *settings, const SteadyEntity *item);
/* While it is awake. */
SteadyLoad entity_load(const Settings *settings, const SteadyEntity *item,
                       const Nearness *nearness);

#endif
