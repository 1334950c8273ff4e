/* The spawn keys that lodlint reads, and their values as the engine reads them. */
#ifndef LODLINT_READ_DARKMOD_KEYS_H
#define LODLINT_READ_DARKMOD_KEYS_H

#include "base/geometry.h"
#include "base/name_map.h"
#include "read/darkmod/lexer.h"

enum {
    TDM_STAGES = 5,
    TDM_DIFFICULTIES = 3
};

/* Keys of one topic are kept together, so that a topic is a range. */
typedef enum {
    TDM_KEY_CLASSNAME,
    TDM_KEY_NAME,
    TDM_KEY_SPAWNCLASS,
    TDM_KEY_MODEL,
    TDM_KEY_ORIGIN,
    TDM_KEY_INLINE,
    TDM_KEY_RANDOM_REMOVE,
    TDM_KEY_NOSPAWN, /* one for each difficulty */

    TDM_KEY_THINK_FRAMES = TDM_KEY_NOSPAWN + TDM_DIFFICULTIES,
    TDM_KEY_THINK_MIN,
    TDM_KEY_THINK_MAX,

    TDM_KEY_NO_LOD,
    TDM_KEY_CHECK_PERIOD,
    TDM_KEY_CHECK_XY,
    TDM_KEY_HIDE_DISTANCE,
    TDM_KEY_HIDE_PROBABILITY,
    TDM_KEY_FADE_OUT,
    TDM_KEY_FADE_IN,
    TDM_KEY_MIN_BIAS,
    TDM_KEY_MAX_BIAS,
    TDM_KEY_STAGE_DISTANCE, /* these five: one for each stage */
    TDM_KEY_STAGE_MODEL = TDM_KEY_STAGE_DISTANCE + TDM_STAGES,
    TDM_KEY_STAGE_SKIN = TDM_KEY_STAGE_MODEL + TDM_STAGES,
    TDM_KEY_STAGE_NOSHADOWS = TDM_KEY_STAGE_SKIN + TDM_STAGES,
    TDM_KEY_STAGE_OFFSET = TDM_KEY_STAGE_NOSHADOWS + TDM_STAGES,

    TDM_KEY_PORTAL_PERIOD = TDM_KEY_STAGE_OFFSET + TDM_STAGES,
    TDM_KEY_PORTAL_DISTANCE,

    TDM_KEY_NEVER_DORMANT,
    TDM_KEY_PATROL,
    TDM_KEY_ANIMAL_PATROL,

    TDM_KEY_RUN,
    TDM_KEY_WAIT,
    TDM_KEY_WAIT_MAX,
    TDM_KEY_CHANCE,
    TDM_KEY_ALERT_IDLE_ONLY,
    TDM_KEY_COUNT,

    TDM_KEY_TARGET,  /* any key that starts so */
    TDM_KEY_INHERIT, /* likewise */
    TDM_KEY_STRAY,   /* it looks like a LOD key, but the engine has no such key */
    TDM_KEY_OTHER
} TdmKey;

typedef enum {
    TDM_TEXT,
    TDM_FLAG,
    TDM_WHOLE,
    TDM_REAL,
    TDM_VECTOR
} TdmType;

typedef struct {
    const Source *source;
    TdmSpan key;
    TdmSpan value;
    TdmKey id;
    bool from_game; /* in the game's own definitions, which a mapper does not edit */
    bool converted; /* it is in the document, where the general rules judge it */
} TdmPair;

/* The keys in force on one entity or class; NULL where one is not set. */
typedef struct {
    TdmPair *of[TDM_KEY_COUNT];
} TdmArgs;

/* The index that tdm_pair_new needs. Release it with name_map_free. */
NameMap tdm_key_index(void);
TdmPair tdm_pair_new(const NameMap *index, const Source *source, TdmSpan key, TdmSpan value);
/* The place of the value. */
Place tdm_pair_place(const TdmPair *pair);
Place tdm_pair_key_place(const TdmPair *pair);
/* Editors clear an inherited value with nothing or with a dash. */
bool tdm_pair_is_cleared(const TdmPair *pair);

const char *tdm_key_name(TdmKey key);
TdmType tdm_key_type(TdmKey key);
/* The key that a stray one was probably meant to be, or NULL. */
const char *tdm_key_meant(TdmSpan stray);

/* Each reads as far as it can and gives 0 where it cannot; `used` gets the bytes taken. */
double tdm_read_number(TdmSpan text, TdmType type, size_t *used);
/* Returns how many of the three numbers were there. */
int32_t tdm_read_vector(TdmSpan text, Vec3 *vector, size_t *used);

double tdm_args_number(const TdmArgs *args, TdmKey key, double absent);
bool tdm_args_flag(const TdmArgs *args, TdmKey key, bool absent);
TdmSpan tdm_args_text(const TdmArgs *args, TdmKey key);
Vec3 tdm_args_origin(const TdmArgs *args);

#endif
