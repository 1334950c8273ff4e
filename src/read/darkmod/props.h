/* Sums up a map's props: how many have LOD, and which of the others would gain most from it. */
#ifndef LODLINT_READ_DARKMOD_PROPS_H
#define LODLINT_READ_DARKMOD_PROPS_H

#include "read/darkmod/draft.h"
#include "read/darkmod/spawn.h"

/* A prop of brushes and patches, or a model with all the props that use it. */
typedef struct {
    const char *name;
    double amount; /* its width, or the number of those props */
} TdmPlainProp;

typedef ARRAY(TdmPlainProp) TdmPlainProps;

/* A zeroed one is ready. */
typedef struct {
    Arena arena;
    int64_t count;
    int64_t with_levels;
    int64_t with_hide_distance;
    int64_t undefined; /* they have neither here, but their class is not at hand */
    int64_t with_neither;
    TdmPlainProps large;
    TdmPlainProps models;
    NameMap model_numbers;
} TdmProps;

/* Passes over an entity that is no prop. */
void tdm_props_add(TdmProps *props, const TdmMap *map, const TdmSpawn *spawn);
/* Writes them under `x-props`, if there are any, and releases them. */
void tdm_props_finish(TdmProps *props, TdmDraft *draft);

#endif
