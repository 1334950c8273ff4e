/* What a reader could not work out, and that could change the result. A document holds it under
 * `x-unread`, so a converted mission keeps it. */
#ifndef LODLINT_MODEL_UNREAD_H
#define LODLINT_MODEL_UNREAD_H

#include "model/document.h"

typedef struct {
    const char *what;
    Place place;
    const char *where; /* that place in short, or NULL */
    const char *key;   /* that it may change: a setting, or one of an entity or group; or NULL */
    double value;      /* that it would give the key, with 1 for true; NAN if that is not known */
    const char *const *ids; /* of the entities and groups; none for a setting, or for any of them */
    size_t id_count;
    /* Of a spawner that could not be weighed; else NULL. */
    const char *spawner; /* its class, file or function */
    const char *row;     /* for the configuration's `spawners`, or NULL */
    uint32_t digest;     /* changes with it */
} UnreadItem;

typedef struct {
    const UnreadItem *items;
    size_t count;
} UnreadList;

/* Call it once the document has its settings. */
void unread_write(Arena *arena, Node *document, const UnreadItem *item);
/* Leaves out what an overlay or --set has settled, by giving the setting. */
UnreadList unread_read(Arena *arena, const Node *document);

typedef struct {
    const char *const *names;
    size_t count;
} ChangedSpawners;

/* The spawners that could not be weighed, and that differ between two versions of a mission. */
ChangedSpawners unread_changed_spawners(Arena *arena, const Node *before, const Node *after);

#endif
