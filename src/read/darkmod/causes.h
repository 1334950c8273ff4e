/* Gathers findings by their cause: a mistake copied to many entities is one finding, which
 * describes the first and counts them all. */
#ifndef LODLINT_READ_DARKMOD_CAUSES_H
#define LODLINT_READ_DARKMOD_CAUSES_H

#include "base/buffer.h"
#include "base/causes.h"
#include "base/findings.h"
#include "read/darkmod/keys.h"

/* Two are one cause when their rule, help, culprit and file are the same. */
typedef struct {
    RuleId rule;
    const char *help; /* or NULL for the rule's own */
    TdmSpan culprit;
    Place place;
    const char *member;
} TdmCause;

/* Set `findings` and zero the rest. */
typedef struct {
    Findings *findings;
    Arena arena;
    Buffer key;
    Causes known;
} TdmCauses;

/* Returns the cause's finding. */
Finding *tdm_causes_add(TdmCauses *causes, TdmCause cause, const char *format, ...)
    PRINTF_LIKE(3, 4);
void tdm_causes_free(TdmCauses *causes);

#endif
