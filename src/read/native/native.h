/* The native format's reader: YAML or JSON text becomes a document. Every source given here is
 * decoded, and every reader gives NULL after a blocking finding. */
#ifndef LODLINT_READ_NATIVE_NATIVE_H
#define LODLINT_READ_NATIVE_NATIVE_H

#include "base/job.h"
#include "model/document.h"

/* Tells JSON from YAML by content. The root may be of any kind; an empty file gives a null. */
Node *native_read(Job *job, Source *source);

Node *native_read_json(Job *job, const Source *source);
/* Reads from byte `start` on. */
Node *native_read_yaml(Job *job, Source *source, size_t start);

/* Whether the text plainly has a top-level `lodlint` key and is none of lodlint's own outputs. It
 * need not parse. */
bool native_looks_like_mission(const char *text);

/* The value of an unquoted YAML scalar, by the 1.2 core schema. */
NodeKind native_scalar_kind(const char *text, size_t length, double *number);

#endif
