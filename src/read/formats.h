/* Reads one file or folder with the reader that its content calls for. */
#ifndef LODLINT_READ_FORMATS_H
#define LODLINT_READ_FORMATS_H

#include "read/read.h"

/* The document as it stands in that file, whose root may be of any kind. NULL after a failure or
 * a blocking finding, or when the file was passed over. */
Node *formats_read(Job *job, const char *path, const ReadOptions *options);

/* The same for raw bytes that are already in memory. */
Node *formats_read_source(Job *job, Source *raw, const ReadOptions *options);

#endif
