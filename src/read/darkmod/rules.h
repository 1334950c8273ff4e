/* The rules that need the game's own files: about the keys of an entity or a class, about names,
 * and about the targets and patrols that are made of them. */
#ifndef LODLINT_READ_DARKMOD_RULES_H
#define LODLINT_READ_DARKMOD_RULES_H

#include "read/darkmod/causes.h"
#include "read/darkmod/paths.h"

/* `misread-number`, and the interleave rules for values that are not in the document. Call it
 * once the entity, or every entity of the class, has been converted. */
void tdm_check_values(TdmCauses *causes, const TdmSpawn *spawn);
/* `lod-key-ignored`. */
void tdm_check_ignored_keys(TdmCauses *causes, const TdmSpawn *spawn);

/* `difficulties` holds, for each entity, the bits of those at which it is spawned. */
void tdm_check_duplicates(TdmCauses *causes, const TdmMap *map, const uint8_t *difficulties);

/* Whether the target is a plain link that names no entity. */
bool tdm_target_dangles(const TdmMap *map, const TdmPair *target);
/* `missing-target`, `broken-patrol` and `self-target`. Also marks the path nodes that it names. */
void tdm_check_targets(TdmCauses *causes, const TdmMap *map, TdmPaths *paths,
                       const TdmSpawn *spawn);
/* Marks the path nodes that a script names. */
void tdm_use_paths_in_script(TdmPaths *paths, const Source *script);
/* `unused-path-node`, once every entity and script has been seen. */
void tdm_check_unused_paths(TdmCauses *causes, const TdmPaths *paths);

#endif
