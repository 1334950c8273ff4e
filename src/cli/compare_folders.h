/* `lodlint compare` for two folders of missions, paired by their paths within the folders. */
#ifndef LODLINT_CLI_COMPARE_FOLDERS_H
#define LODLINT_CLI_COMPARE_FOLDERS_H

#include "cli/baseline.h"
#include "cli/session.h"

/* False, with nothing done, when the folders are each one mission after all. */
bool compare_folders(Session *session, const char *old_folder, const char *new_folder,
                     const Baseline *baseline);

#endif
