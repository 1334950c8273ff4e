/* How much reading and evaluating a mission's scripts may take. What passes a limit is left unread,
 * and the other scripts go on. */
#ifndef LODLINT_READ_SQF_LIMITS_H
#define LODLINT_READ_SQF_LIMITS_H

enum {
    /* Bytes. What a macro yields counts at each level of macros that it passes through. */
    SQF_LIMIT_FILE_MACRO_TEXT = 16 * 1024 * 1024,
    SQF_LIMIT_FILE_TEXT = 64 * 1024 * 1024,
    SQF_LIMIT_MISSION_TEXT = 512 * 1024 * 1024,
    SQF_LIMIT_MISSION_TOKENS = 8000000,
    /* Of brackets and operands in a script, of macros, and of calls. */
    SQF_LIMIT_DEPTH = 256,
    /* A step is a value, a variable or a command, or so many bytes of memory. */
    SQF_STEP_BYTES = 16,
    SQF_LIMIT_SCRIPT_STEPS = 1000000,
    SQF_LIMIT_MISSION_STEPS = 20000000,
    /* Past this, further calls of one piece of code that may not be made are only swept. */
    SQF_DOUBTFUL_STEPS = 4000,
    /* What happens after so many seconds is not part of the mission's start. */
    SQF_START_SECONDS = 30
};

#endif
