/* Entity classes: those that .def files define, with what they inherit, and those that are only
 * named, because their definitions ship with the game. */
#ifndef LODLINT_READ_DARKMOD_CLASSES_H
#define LODLINT_READ_DARKMOD_CLASSES_H

#include "base/job.h"
#include "read/darkmod/keys.h"

/* What a class is for. Those from TDM_ROLE_CORNER on are path nodes. */
typedef enum {
    TDM_ROLE_OTHER,
    TDM_ROLE_AI,
    TDM_ROLE_START,
    TDM_ROLE_CORNER,       /* the AI walks there */
    TDM_ROLE_WAIT,         /* it stays for the node's `wait` */
    TDM_ROLE_WAIT_OR_STAY, /* likewise, but with no `wait` it stays until it is triggered */
    TDM_ROLE_LOOK,         /* it walks on at once, but a `wait` of 0 holds it until triggered */
    TDM_ROLE_STAY,         /* it goes on after something that lodlint cannot know */
    TDM_ROLE_ACTION        /* it does something on the spot, in no time that the map tells */
} TdmRole;

typedef struct {
    TdmPair **items;
    size_t count;
} TdmPairList;

typedef enum {
    TDM_CLASS_UNRESOLVED,
    TDM_CLASS_RESOLVING,
    TDM_CLASS_RESOLVED
} TdmClassState;

typedef struct {
    const char *name;
    Place place; /* nowhere unless it is defined */
    bool from_game;
    TdmPair *own; /* only the pairs that lodlint reads */
    size_t own_count;

    TdmClassState state; /* once it is resolved, the rest is set */
    TdmPairList keys;    /* in force, one for each key */
    TdmPairList targets; /* its own, else those of the first parent that has any */
    TdmRole role;        /* as the names of the class and its ancestors suggest */
    bool complete;       /* no ancestor is unknown, so a key that is absent is really not set */
    int32_t depth;
} TdmClass;

typedef struct {
    Job *job;
    Arena arena;
    NameMap key_index;
    NameMap by_name;
    ARRAY(TdmClass *) list;
} TdmClasses;

TdmClasses tdm_classes_new(Job *job);
void tdm_classes_free(TdmClasses *classes);
/* Adds a decoded .def file's classes; of two with one name the first stays. The engine carries on
 * past a malformed definition, so that is a warning, and only in a mission's own files. */
void tdm_def_parse(TdmClasses *classes, const Source *source, bool from_game);
/* The class of that name, added as undefined if it is new. It may not be resolved yet. */
TdmClass *tdm_classes_name(TdmClasses *classes, TdmSpan name);
/* Works out what the class inherits. Read every .def first. */
void tdm_classes_resolve(TdmClasses *classes, TdmClass *entity_class);
TdmArgs tdm_class_args(const TdmClass *entity_class);

static inline bool tdm_role_is_path(TdmRole role) {
    return role >= TDM_ROLE_CORNER;
}

#endif
