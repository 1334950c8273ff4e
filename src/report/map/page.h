/* The HTML around a map's data, and the data that every map has. web/data.d.ts describes it. */
#ifndef LODLINT_REPORT_MAP_PAGE_H
#define LODLINT_REPORT_MAP_PAGE_H

#include "base/findings.h"
#include "report/map/drawn.h"
#include "world/headcount.h"

typedef struct {
    const char *path; /* of the mission: the title, if it has no name */
    const Findings *findings;
    const char *const *assumptions;
    size_t assumption_count;
    Headcount headcount;
} PageNotes;

/* Writes the page up to its data, and opens that object. */
JsonWriter page_open(Output *out);
/* Adds the common data and ends the page. */
void page_close(JsonWriter *json, const DrawnSet *drawn, const PageNotes *notes);

/* The findings that the page lists, the gravest first. The list ends with NULL. */
const Finding *const *page_findings(Arena *arena, const Findings *findings);

/* The object "ground", which is drawn under the entities: routes, locations, links, and the
 * distances that matter around a player. */
void ground_write(const DrawnSet *drawn, JsonWriter *json);

#endif
