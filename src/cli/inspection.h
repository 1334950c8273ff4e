/* What `check` does to one mission, and to many at once. Each has a job of its own, and leaves only
 * its findings behind, so that memory follows the threads and not the number of missions. */
#ifndef LODLINT_CLI_INSPECTION_H
#define LODLINT_CLI_INSPECTION_H

#include "cli/search.h"
#include "cli/setup.h"
#include "report/check_report.h"

typedef struct {
    Candidate candidate;
    Setup setup;
    const Job *run;     /* the session's */
    bool identify_only; /* only whether it is a mission, and its layers, are wanted */

    Findings findings; /* its arena holds the texts below too */
    const char *failure;
    const char *main_file; /* as a full path, whether that or its folder was named */
    const char *near_miss; /* why what was passed over looks like a mission, or NULL */
    TextList layers;       /* the full paths of the files that it includes or has laid over it */
    TextList further_maps; /* a campaign's, after the first */
    TextList assumptions;
    Coverage coverage;
    MissionFigures figures;
    bool is_mission; /* false when it was passed over */
    bool loaded;
    bool stopped;      /* so some rules did not run */
    bool stands_alone; /* it is a whole mission, even if another includes it */
    bool is_layer;     /* only a part of another mission that was checked */
    bool has_reported_findings;
} Inspection;

typedef ARRAY(Inspection) Inspections;

/* One for each candidate, set up as `check` does. */
Inspections inspections_plan(Configs *configs, const MissionSearch *search);
void inspections_run(Inspections *inspections);
/* Sets `main_file`, and gives each of the job's findings a place. The document may be NULL. */
void inspection_locate(Inspection *inspection, Job *job, const Node *document);
void inspections_release(Inspections *inspections);

/* Reports the entries of a configuration that did nothing in a run that gave them every chance.
 * Call it after the configuration was applied to every mission's findings. */
void unused_report(Findings *findings, const Config *config, const MissionSearch *search,
                   const Inspections *inspections);

#endif
