/* The formats of timing logs. Each adds what it finds in the draft's source. */
#ifndef LODLINT_READ_TIMING_READERS_H
#define LODLINT_READ_TIMING_READERS_H

#include "read/timing/draft.h"

/* The Dark Mod's console text. It is recognized when any line is one of g_frametime's. */
bool timing_console_recognizes(const Source *decoded);
void timing_console_read(TimingDraft *draft);

void timing_table_read(TimingDraft *draft);

#endif
