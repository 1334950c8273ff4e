/* Puts libyaml's errors in a designer's words. */
#ifndef LODLINT_READ_NATIVE_YAML_ERROR_H
#define LODLINT_READ_NATIVE_YAML_ERROR_H

#include "base/job.h"

typedef struct {
    const char *problem; /* in libyaml's words */
    size_t offset;
    const char *context;   /* what it was reading, or NULL, */
    size_t context_offset; /* and where that began */
} YamlError;

void yaml_error_report(Job *job, const Source *source, const YamlError *error);
/* `offset` is at a key such as the one in {x:1}. */
void yaml_error_tight_colon(Job *job, const Source *source, size_t offset);

#endif
