/* Converts one entity to the native format. Each node points at the value that it came from. */
#ifndef LODLINT_READ_DARKMOD_ENTITY_NODE_H
#define LODLINT_READ_DARKMOD_ENTITY_NODE_H

#include "read/darkmod/patrol.h"

/* The spawn key that gives an entity's key, such as "think.max_frames"; or TDM_KEY_OTHER. */
TdmKey tdm_entity_spawnarg(const char *path);
/* AI, player starts, and whatever has an origin and LOD keys. */
bool tdm_entity_is_modelled(const TdmSpawn *spawn);
/* Whether it is a prop in which no rule about the document could find a fault. */
bool tdm_entity_is_sound_prop(const TdmSpawn *spawn, const Thresholds *thresholds);
/* `id` lasts as long as the job. Marks the interleave pairs that it takes as converted. */
Node *tdm_entity_node(TdmPatrols *patrols, const TdmSpawn *spawn, const char *id, uint32_t seed);

#endif
