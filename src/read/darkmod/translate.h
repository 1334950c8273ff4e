/* From a mission's decoded texts to its document. Nothing here touches a file. */
#ifndef LODLINT_READ_DARKMOD_TRANSLATE_H
#define LODLINT_READ_DARKMOD_TRANSLATE_H

#include "read/darkmod/classes.h"
#include "read/darkmod/draft.h"
#include "read/read.h"

typedef struct {
    const Source *map;
    ARRAY(const Source *) scripts; /* they may give an AI a path */
} TdmTexts;

/* Adds the map's entities to the draft, and with `lint_source` judges them. */
void tdm_translate_map(TdmDraft *draft, TdmClasses *classes, const TdmTexts *texts,
                       const ReadOptions *options);
/* Judges the classes that `only` defines; with NULL, all of the mission's. Call it last. */
void tdm_check_classes(TdmClasses *classes, const Source *only);

#endif
