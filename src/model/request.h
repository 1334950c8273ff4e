/* A schedule contract's case: an NPC's situation, and what the contract's author expects of it. */
#ifndef LODLINT_MODEL_REQUEST_H
#define LODLINT_MODEL_REQUEST_H

#include "base/rule.h"
#include "model/schedule.h"

/* A part that is left out (MODE_NONE, COMMAND_NONE, NONE or NULL) is not checked. */
typedef struct {
    const Node *node; /* NULL when the request expects nothing */
    Mode mode;
    Command command;
    Index target;
    const char *activity;
} Expectation;

typedef struct Request Request;
struct Request {
    const char *id; /* "" when it has none */
    const Node *node;
    Index schedule;
    double time; /* seconds after midnight */
    Index day;
    Index location;
    Vec3 position;            /* if it has no location */
    ScheduleLod schedule_lod; /* the mission's, with its own keys laid over it */
    double player_distance;
    Expectation expect;
    bool broke[RULE_COUNT]; /* the rules that its keys and values break */
};

#endif
