/* A replay as one HTML file that needs no network. */
#ifndef LODLINT_REPORT_MAP_REPLAY_PAGE_H
#define LODLINT_REPORT_MAP_REPLAY_PAGE_H

#include "report/replay/summary.h"

/* It replays again with the options, now that it knows which frames the findings point at. */
void replay_page_write(Output *out, const Replayed *replayed, ReplayOptions options,
                       const Findings *findings, const char *path);

#endif
