/* A line on standard error that shows that a command is still at work, once it has taken a second.
 * Only the main thread calls these. */
#ifndef LODLINT_REPORT_PROGRESS_H
#define LODLINT_REPORT_PROGRESS_H

/* Standard error must be a terminal. `command` is in static storage. */
void progress_start(const char *command);
/* Takes the line off the screen for good. It does nothing if none was started. */
void progress_stop(void);

#endif
