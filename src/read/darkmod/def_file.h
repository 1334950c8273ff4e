/* A .def file: a series of `[type] name { ... }`, of which the entityDefs are read. */
#ifndef LODLINT_READ_DARKMOD_DEF_FILE_H
#define LODLINT_READ_DARKMOD_DEF_FILE_H

#include "read/darkmod/classes.h"

/* Adds the decoded file's classes; of two with one name the first stays. The engine carries on
 * past a malformed definition, so that is a warning, and only in a mission's own files. */
void tdm_def_parse(TdmClasses *classes, const Source *source, bool from_game);

#endif
