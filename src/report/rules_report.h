/* The rule table as text, as JSON and as the manual's Markdown page. */
#ifndef LODLINT_REPORT_RULES_REPORT_H
#define LODLINT_REPORT_RULES_REPORT_H

#include "base/rule.h"
#include "report/format.h"
#include "report/output.h"

/* One rule, or all of them for RULE_COUNT. */
void rules_write(Output *out, Format format, RuleId only);

#endif
