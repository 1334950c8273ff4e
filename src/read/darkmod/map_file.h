/* A .map file. One pass checks it and notes where each entity's keys are; they are read again when
 * they are wanted, so that a map takes little more memory than its text. */
#ifndef LODLINT_READ_DARKMOD_MAP_FILE_H
#define LODLINT_READ_DARKMOD_MAP_FILE_H

#include "base/job.h"
#include "read/darkmod/keys.h"

typedef ARRAY(TdmPair) TdmPairs;

typedef struct {
    uint32_t brace;    /* the offset of its opening brace */
    uint32_t keys_end; /* the offset after its last value */
    uint32_t name_offset;
    uint32_t name_length; /* 0 when it has none */
} TdmMapEntity;

typedef struct {
    const Source *source;
    ARRAY(TdmMapEntity) entities;
    ARRAY(Index) by_name; /* the named ones; those of one name are together, in file order */
} TdmMap;

/* The source is decoded. False after a finding; the map is to be freed either way. */
bool tdm_map_parse(Job *job, const Source *source, TdmMap *map);
void tdm_map_free(TdmMap *map);

/* Replaces `pairs` with the entity's, in file order. */
void tdm_map_read_pairs(const TdmMap *map, const NameMap *key_index, Index entity, TdmPairs *pairs);
TdmSpan tdm_map_name(const TdmMap *map, Index entity);
/* The first entity of exactly this name, or NONE. */
Index tdm_map_find(const TdmMap *map, TdmSpan name);
Index tdm_map_find_caseless(const TdmMap *map, TdmSpan name);

#endif
