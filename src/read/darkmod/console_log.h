/* A recording in the game's console text: the lines of g_showviewpos or getviewpos. */
#ifndef LODLINT_READ_DARKMOD_CONSOLE_LOG_H
#define LODLINT_READ_DARKMOD_CONSOLE_LOG_H

#include "read/recording/builder.h"

/* Whether any line of the decoded text is such a position. */
bool console_log_recognizes(const Source *decoded);
void console_log_read(RecordingBuilder *builder);

#endif
