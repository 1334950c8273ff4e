/* The script commands that change settings and flags: applied where they are sure and literal,
 * and otherwise listed. */
#ifndef LODLINT_READ_ARMA_SCRIPT_CHANGES_H
#define LODLINT_READ_ARMA_SCRIPT_CHANGES_H

#include "base/buffer.h"
#include "read/arma/script_targets.h"

enum {
    CHANGE_COMMAND_COUNT = 11
};

/* How well the machines that ran a call suit its setting. A better fit is not overridden. */
typedef enum {
    FIT_NONE,
    FIT_OTHER_MACHINE,
    FIT_RIGHT_MACHINE
} Fit;

typedef struct {
    Buffer places;
    size_t count;
} Unapplied;

/* Zeroed but for `lint`, it is ready. */
typedef struct {
    bool lint;
    Targets targets;
    Fit fits[SETTING_COUNT];
    Unapplied unapplied[CHANGE_COMMAND_COUNT];
} Changes;

/* Does nothing for any other command. */
void changes_take(Changes *changes, const Call *call);
/* Adds what was not applied to the scenario's assumptions, and releases the rest. */
void changes_finish(Changes *changes, Scenario *scenario);

#endif
