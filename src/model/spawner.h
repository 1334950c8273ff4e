/* What a module, script or function that creates AI does: a row of `spawners`. */
#ifndef LODLINT_MODEL_SPAWNER_H
#define LODLINT_MODEL_SPAWNER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SPAWNER_MODULE,
    SPAWNER_SCRIPT,
    SPAWNER_FUNCTION,
    SPAWNER_KIND_COUNT
} SpawnerKind;

typedef struct {
    const char *attribute; /* the end of its name, and "#2" for an item of a list; or NULL */
    double number;         /* without one */
} SpawnerFactor;

enum {
    SPAWNER_MOST_FACTORS = 8
};

/* A product. With no factors it is not given. */
typedef struct {
    SpawnerFactor factors[SPAWNER_MOST_FACTORS];
    size_t count;
} SpawnerAmount;

typedef enum {
    SPAWNER_CREATES,
    SPAWNER_IN_ITS_AREA, /* when a player is there */
    SPAWNER_VIRTUALISES  /* as ALiVE does: placed groups exist only near players */
} SpawnerWay;

typedef struct {
    SpawnerKind kind;
    const char *pattern; /* in lower case */
    SpawnerAmount count;
    SpawnerAmount distance;
    bool takes_templates;
    SpawnerWay way; /* only built-in rows have another than the first */
} Spawner;

typedef struct {
    const Spawner *items;
    size_t count;
} Spawners;

static const char *const SPAWNER_KIND_NAMES[SPAWNER_KIND_COUNT] = {"module", "script", "function"};

#endif
