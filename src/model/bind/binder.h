/* What the parts of the binder share: the mission under construction, the names defined so far,
 * and the way to report a mistake at the key that is being read. */
#ifndef LODLINT_MODEL_BIND_BINDER_H
#define LODLINT_MODEL_BIND_BINDER_H

#include "base/causes.h"
#include "base/job.h"
#include "model/mission.h"

/* The lists whose items are known by name. */
typedef enum {
    LIST_ENTITIES,
    LIST_GROUPS,
    LIST_LOCATIONS,
    LIST_SCHEDULES,
    LIST_REQUESTS,
    LIST_POLICIES,
    LIST_TRIGGERS,
    LIST_ARCHETYPES,
    LIST_SIDES,
    LIST_ASSETS,
    LIST_COUNT
} ListId;

typedef struct {
    NameMap indexes;
    ARRAY(const char *) ids; /* "" for an item that has none */
    ARRAY(const Node *) items;
    bool unreadable; /* the list or an id was refused, so a name may be missing for that reason */
} Names;

/* The entities that one item with a `count` makes. */
typedef struct {
    Index first;
    Index count;
} EntitySpan;

enum {
    MAX_KEY_DEPTH = 4
};

/* What messages call the thing being read: "route.speed of group "patrol"". */
typedef struct {
    const char *noun; /* NULL outside the lists' items */
    const char *id;   /* or NULL */
    const Node *node;
    const char *keys[MAX_KEY_DEPTH];
    size_t depth;
} KeyPath;

typedef struct {
    Job *job;
    Arena *arena;
    Mission *mission;
    Names names[LIST_COUNT];
    NameMap counted; /* the id of an entity with a `count`, to the number of its span */
    ARRAY(EntitySpan) spans;
    KeyPath at;
    bool *broke; /* if set, each rule that is raised is marked in it */
    Causes causes;
    size_t comparisons; /* spent on "did you mean" */
} Binder;

void binder_enter(Binder *binder, const char *noun, const char *id, const Node *node);
void binder_release(Binder *binder);

/* Reports the key path, followed by the words given. An alias or `--set` can put one written value
 * in many items: that is one finding. Returns false, for a reader to pass on. */
bool binder_reject(Binder *binder, RuleId rule, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* The same for `key` of the key path, after its keys were read. */
bool binder_reject_key(Binder *binder, const Node *map, const char *key, const char *words);
/* Reports that the value is not `wanted` ("a list"). Returns false. */
bool binder_expected(Binder *binder, const Node *node, const char *wanted);

/* If the cause was reported already, counts the key path there and returns true. */
bool binder_repeats(Binder *binder, const char *cause);
/* Reports as binder_reject does, for a cause that binder_repeats has not met. */
void binder_report_cause(Binder *binder, const char *cause, RuleId rule, Place place,
                         const char *words);

/* A value as messages show it: 5, "fast", a list. */
const char *binder_show(Binder *binder, const Node *node);
/* `; did you mean "x"?`, or "". */
const char *binder_suggest(Binder *binder, const char *word, const char *const *choices,
                           size_t count);
/* The same for the format's own keys and choices. */
const char *binder_suggest_keyword(Binder *binder, const char *word, const char *const *choices,
                                   size_t count);

#endif
