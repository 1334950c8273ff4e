/* The entities that a page draws, each with a row in its data, and what never changes about them.
 */
#ifndef LODLINT_REPORT_MAP_DRAWN_H
#define LODLINT_REPORT_MAP_DRAWN_H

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
    double quantum;    /* positions are rounded to this: about a centimetre */
} DrawnSet;

/* Past the page's limit it takes an even sample, of the AI first. */
DrawnSet drawn_new(Arena *arena, const Mission *mission);
/* The group's row, which it is given if need be. NONE for NONE. */
Index drawn_add_group(DrawnSet *drawn, Index group);
/* The keys "quantum", "entities", "groups" and "words". */
void drawn_write(const DrawnSet *drawn, JsonWriter *json);

/* 0 where no distance counts it. */
static inline double drawn_height(const DrawnSet *drawn, Vec3 position) {
    return drawn->mission->settings.metric == METRIC_SPACE ? position.z : 0;
}

/* Writes a name, cut to a length that a page can afford for each entity. */
void drawn_write_named(JsonWriter *json, const char *key, const char *name);

static inline void drawn_write_name(JsonWriter *json, const char *name) {
    drawn_write_named(json, NULL, name);
}

#endif
