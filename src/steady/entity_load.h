/* All that a steady needs of one entity, in one piece, and the entity's load given how near the
 * players are. They are kept in the order of the map, so that a reading runs through memory. */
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
    const Band *band; /* that this puts it in; NULL for the last, or none */
} Nearness;

extern const Nearness FAR_AWAY;

typedef struct {
    Vec3 positions[AT_COUNT];
    double reach;
    const Role *role;
    const Band *last_band; /* of its policy, or NULL */
    double cost_us;
    double far_cost_us; /* of one update with no player near, unless it has a policy */
    Think think;
    Index entity;
    Index subject;
    Index areas[AT_COUNT];
    bool is_ai;
    bool is_character;
    bool scheduled;
    bool heeds_areas; /* it thinks more often in an area that a player sees */
    bool with_player;
    bool could_freeze; /* it is flagged AI, in no player's group */
    int64_t round;     /* the reading that `nearness` belongs to */
    Nearness nearness;
} SteadyEntity;

/* What every frame has, whatever the other entities do. */
SteadyLoad steady_base_load(const Snapshot *snapshot);
SteadyEntity steady_entity(const Snapshot *snapshot, Index entity);
/* How far away a player changes how it is updated; below 0 when none ever does. */
double entity_attention(const Settings *settings, const SteadyEntity *item);
static inline const Band *entity_band(const SteadyEntity *item, const Nearness *nearness) {
    return nearness->band != NULL ? nearness->band : item->last_band;
}

/* While its subject is awake. It leaves MEASURE_AI out. */
SteadyLoad entity_load(const Settings *settings, const SteadyEntity *item,
                       const Nearness *nearness);

#endif
