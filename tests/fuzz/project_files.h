/* The targets for the files that a project keeps beside its missions. */
#ifndef LODLINT_TESTS_FUZZ_PROJECT_FILES_H
#define LODLINT_TESTS_FUZZ_PROJECT_FILES_H

#include "exercise.h"

/* Each applies the raw file to the findings of the mission that `document` holds. */
void exercise_config(Exercise *exercise, Source *file, const Node *document);
void exercise_baseline(Exercise *exercise, Source *file, const Node *document);

#endif
