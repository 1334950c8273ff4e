/* A decision in words, with its limit and the lines that set it. `why` and the map both ask here.
 */
#ifndef LODLINT_REPORT_WHY_GROUNDS_H
#define LODLINT_REPORT_WHY_GROUNDS_H

#include "replay/inquiry.h"

enum {
    MOST_CITATIONS = 6
};

/* A key that a decision rests on. */
typedef struct {
    const char *key;
    const char *value;
    Place place;        /* without a source for a default */
    const char *editor; /* where the game's editor has it, or NULL */
} Citation;

typedef struct {
    const char *sentence;
    double limit;   /* at a scale of 1; NAN when it has none */
    double ceiling; /* that no scale takes the limit past */
    Citation citations[MOST_CITATIONS];
    size_t citation_count;
} Grounds;

/* What the words are about. Texts live in the arena. */
typedef struct {
    Arena *arena;
    const Mission *mission;
    const Recording *recording;
    const char *const *machines;
} Wording;

extern const char *const TOPIC_NAMES[TOPIC_COUNT];

Grounds grounds_of(const Wording *wording, Decision decision);
/* The sentence alone. */
Grounds grounds_bare(Reason reason);

static inline double grounds_limit(const Grounds *grounds, double scale) {
    return isnan(grounds->limit) ? grounds->limit
                                 : smaller(grounds->limit * scale, grounds->ceiling);
}

/* values.c */
/* As the `states` report spells it, or NULL. */
const char *decision_value(const Wording *wording, Topic topic, Decision decision);
/* For a person: "every 4 frames", "navigate to bakery". */
const char *decision_phrase(const Wording *wording, Topic topic, Decision decision);
/* "by player anna", "by a die event (events.yaml:3)"; or NULL. */
const char *occasion_phrase(const Wording *wording, Occasion occasion);

#endif
