/* Rules about the keys of one entity, or of one class that a mission defines. */
#ifndef LODLINT_READ_DARKMOD_KEY_RULES_H
#define LODLINT_READ_DARKMOD_KEY_RULES_H

#include "read/darkmod/causes.h"
#include "read/darkmod/spawn.h"

/* `misread-number`, and the interleave rules for values that are not in the document. Call it
 * once the entity, or every entity of the class, has been converted. */
void tdm_check_values(TdmCauses *causes, const TdmSpawn *spawn);
/* `lod-key-ignored`. */
void tdm_check_ignored_keys(TdmCauses *causes, const TdmSpawn *spawn);

#endif
