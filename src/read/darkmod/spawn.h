/* One entity as the engine would spawn it: its own keys laid over those of its class. A class can
 * be looked at in the same way, with its parents in the place of the class. */
#ifndef LODLINT_READ_DARKMOD_SPAWN_H
#define LODLINT_READ_DARKMOD_SPAWN_H

#include "base/buffer.h"
#include "read/darkmod/classes.h"
#include "read/darkmod/map_file.h"

enum {
    TDM_EVERY_DIFFICULTY = (1 << TDM_DIFFICULTIES) - 1
};

/* A zeroed one is ready. It is used again for each entity, so nothing in it lasts. */
typedef struct {
    Index number; /* in the map; NONE for a class */
    Place place;
    const char *id; /* its name; else its class, "#" and its number */
    const TdmClass *entity_class;
    TdmRole role;
    uint32_t difficulties; /* a bit for each one at which it is spawned */

    TdmPair *own;
    size_t own_count;
    TdmArgs args;
    bool owned[TDM_KEY_COUNT]; /* the key in force is one of `own` */
    ARRAY(const TdmPair *) targets;

    TdmPairs storage;
    Buffer id_text;
} TdmSpawn;

void tdm_spawn_read(TdmSpawn *spawn, const TdmMap *map, TdmClasses *classes, Index number);
/* The class is resolved. */
void tdm_spawn_view_class(TdmSpawn *spawn, const TdmClass *entity_class);
void tdm_spawn_free(TdmSpawn *spawn);

/* The pair in force, if the entity sets it itself; else NULL. */
const TdmPair *tdm_spawn_own(const TdmSpawn *spawn, TdmKey key);
/* Whether it sets any key from `first` up to, but not including, `end`. */
bool tdm_spawn_owns_any(const TdmSpawn *spawn, TdmKey first, TdmKey end);

#endif
