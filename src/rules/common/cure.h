/* A change of settings that might make a finding go: how it is applied, and how it is worded. */
#ifndef LODLINT_RULES_COMMON_CURE_H
#define LODLINT_RULES_COMMON_CURE_H

#include "model/knob.h"

typedef struct {
    const Index *items;
    size_t count;
} EntityList;

enum {
    CURE_TWEAKS = 2
};

typedef struct {
    Tweak
        tweaks[CURE_TWEAKS]; /* the second may be KNOB_NONE; only the last may be an entity's key */
    EntityList entities;     /* those whose key it sets */
    /* Or, in place of tweaks, one of these. */
    const Policy *policy;   /* other values for the policy numbered `item` */
    const Trigger *trigger; /* likewise */
    Index item;
    struct {
        double from;
        double to;
    } level;          /* moves the entities' level at one distance */
    bool certain;     /* arithmetic shows that it works, so it may go untried */
    bool last_resort; /* it moves the limit, not the load */
} Cure;

/* The mission with the cure applied. It shares what did not change. */
Mission cure_apply(Arena *arena, const Mission *mission, const Cure *cure);
/* Where the first value that it changes is written, for a policy or a trigger; else NO_PLACE. */
Place cure_place(Arena *arena, const Mission *mission, const Cure *cure);
/* "activation.distances.character to 300 and can_wake to true on scout". */
const char *cure_text(Arena *arena, const Mission *mission, const Cure *cure);

#endif
