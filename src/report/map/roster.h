/* The entities that a page draws, each with a row in its data, and what never changes about them.
 */
#ifndef LODLINT_REPORT_MAP_ROSTER_H
#define LODLINT_REPORT_MAP_ROSTER_H

#include "model/mission.h"
#include "report/json_writer.h"

typedef struct {
    const Mission *mission;
    Index count;
    Index *entities; /* for each row */
    Index *rows;     /* for each entity; NONE when it is not drawn */
    Index group_count;
    Index *groups;     /* those that the drawn entities start in or join */
    Index *group_rows; /* for each group, or NONE */
    double quantum;    /* places are rounded to this: about a centimetre */
} Roster;

/* Past the page's limit it takes an even sample, of the AI first. */
Roster roster_new(Arena *arena, const Mission *mission);
/* The group's row, which it is given if need be. NONE for NONE. */
Index roster_add_group(Roster *roster, Index group);
/* The keys "quantum", "entities", "groups" and "words". */
void roster_write(const Roster *roster, JsonWriter *json);

/* Writes a name, cut to a length that a page can afford for each entity. */
void roster_write_name(JsonWriter *json, const char *name);

#endif
