/* Why a script, or a part of it, was not read. */
#ifndef LODLINT_READ_SQF_PROBLEM_H
#define LODLINT_READ_SQF_PROBLEM_H

#include "base/source.h"

typedef struct {
    const char *message; /* NULL when there is no problem */
    Place place;
    bool is_limit; /* it is ours, and the game may well read the script */
} SqfProblem;

#endif
