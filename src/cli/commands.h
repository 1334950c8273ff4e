/* The commands. Each has a file of its own. */
#ifndef LODLINT_CLI_COMMANDS_H
#define LODLINT_CLI_COMMANDS_H

#include "cli/session.h"

void command_check(Session *session);
void command_simulate(Session *session);
void command_why(Session *session);
void command_decide(Session *session);
void command_convert(Session *session);
void command_survey(Session *session);
void command_tune(Session *session);
void command_compare(Session *session);
void command_calibrate(Session *session);
void command_explain(Session *session);

#endif
