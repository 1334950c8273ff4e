/* What the two halves of the Eden reader share: eden.c reads the entities, and eden_links.c
 * follows the links between them. */
#ifndef LODLINT_READ_ARMA_EDEN_H
#define LODLINT_READ_ARMA_EDEN_H

#include "read/arma/scenario.h"

typedef enum {
    LINKED_OBJECT,
    LINKED_WAYPOINT,
    LINKED_LOGIC, /* like those below, it is among the logics */
    LINKED_TRIGGER,
    LINKED_SWITCH /* a Show/Hide module */
} LinkedKind;

/* Something that a link can name by its id. */
typedef struct {
    LinkedKind kind;
    Index index; /* in the scenario's objects, waypoints or logics */
    Place place;
    /* A switch's. */
    bool shows;
    bool takes_groups;
    bool has_trigger;
    Index trigger; /* the last that it waits for, among the scenario's */
} Linked;

typedef struct {
    Scenario *scenario;
    ARRAY(Linked) linked;
    NameMap linked_by_id;
    ARRAY(const Entry *) crew_lists;
    size_t multiplayer_slots;
} Eden;

/* Seats the crews, and gives each crewed vehicle its kind and group. */
void eden_link_crews(Eden *eden);
/* Marks the waypoints that wait for a trigger, and applies the Show/Hide modules. */
void eden_link_connections(Eden *eden);

#endif
