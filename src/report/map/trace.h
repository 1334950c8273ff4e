/* A replay as Chrome trace JSON, which Perfetto opens. It is written as the replay runs. */
#ifndef LODLINT_REPORT_MAP_TRACE_H
#define LODLINT_REPORT_MAP_TRACE_H

#include "replay/replay.h"
#include "report/output.h"

typedef struct Trace Trace;

Trace *trace_open(Output *out, const Mission *mission, const Recording *recording);
/* It ends the replay when the output can take no more. */
ReplayListener trace_listener(Trace *trace);
/* Adds the findings and the assumptions, and frees. */
void trace_close(Trace *trace, const ReplaySummary *summary, const Findings *findings);

#endif
