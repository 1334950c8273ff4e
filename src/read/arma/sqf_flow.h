/* Follows SQF code far enough to tell on which machines each command is sure to run at the start.
 * Nothing is evaluated: whatever depends on a variable is simply not sure. */
#ifndef LODLINT_READ_ARMA_SQF_FLOW_H
#define LODLINT_READ_ARMA_SQF_FLOW_H

#include "read/arma/sqf_tokens.h"

/* A set of these. */
typedef uint32_t Machines;
enum {
    ON_SERVER = 1 << 0, /* a dedicated one */
    ON_PLAYERS = 1 << 1,
    ON_ALL = ON_SERVER | ON_PLAYERS
};

typedef struct {
    Machines sure;
    Phrase each; /* in a loop, what `_x` goes through (empty if unknown); outside one, zeroed */
} Flow;

typedef struct {
    void *context;
    void (*word)(void *context, const Token *word, Flow flow);
    /* For a file that is sure to be run or included; `name` is a string, an #include, or a word
     * that may be a function's. */
    void (*file)(void *context, const Token *name, Machines sure);
} FlowListener;

void sqf_follow(const Tokens *tokens, Machines sure, const FlowListener *listener);

#endif
