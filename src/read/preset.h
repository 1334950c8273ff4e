/* Presets: the files of presets/, which are built into the program and lie under a mission. */
#ifndef LODLINT_READ_PRESET_H
#define LODLINT_READ_PRESET_H

#include "base/job.h"
#include "model/document.h"

/* Made by presets/embed. The names end with NULL. */
extern const char *const PRESET_NAMES[];
extern const unsigned char *const PRESET_TEXTS[];

/* Lays the document over the presets that it names, and drops that key. NULL after a finding. */
Node *preset_expand(Job *job, Node *document);

#endif
