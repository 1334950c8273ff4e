/* The blocking findings with which a reader gives up on its input. */
#ifndef LODLINT_READ_REFUSAL_H
#define LODLINT_READ_REFUSAL_H

#include "base/job.h"

/* A NULL `help` leaves the rule's own. */
void refuse_input(Job *job, RuleId rule, Place place, const char *message, const char *help);
void refuse_syntax(Job *job, Place place, const char *message, const char *help);
void refuse_nesting(Job *job, Place place);
void refuse_value_count(Job *job, Place place);
void refuse_entity_count(Job *job, Place place);

#endif
