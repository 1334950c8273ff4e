/* The functions that a mission declares in CfgFunctions of its description.ext. */
#ifndef LODLINT_READ_ARMA_SCRIPT_FUNCTIONS_H
#define LODLINT_READ_ARMA_SCRIPT_FUNCTIONS_H

#include "read/arma/script_files.h"

/* When the game itself calls a function, on every machine. */
typedef enum {
    STAGE_PRE_INIT,
    STAGE_POST_INIT,
    STAGE_COUNT
} Stage;

typedef struct {
    NameMap files;                    /* a script file's index, by a name such as TAG_fnc_start */
    ARRAY(Index) called[STAGE_COUNT]; /* script files, in the order declared */
} Functions;

/* Macros are not expanded, so a function that one declares stays unknown. */
Functions functions_read(Job *job, ScriptFiles *files);
void functions_release(Functions *functions);

#endif
