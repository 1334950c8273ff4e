/* A replay's summary: as text for a designer, and as JSON. Neither names the mission's file. */
#ifndef LODLINT_REPORT_REPLAY_SUMMARY_H
#define LODLINT_REPORT_REPLAY_SUMMARY_H

#include "replay/replay.h"
#include "report/json_writer.h"

typedef struct {
    const Mission *mission;
    const Recording *recording;
    const ReplaySummary *summary;
    const ReplaySummary *all_in_view; /* the other bound, where the view is not known; or NULL */
} Replayed;

/* The replay must have tracked each entity's closest distance. */
void summary_write_text(Output *out, const Replayed *replayed);
/* The object "summary". */
void summary_write_json(JsonWriter *json, const Replayed *replayed);

#endif
