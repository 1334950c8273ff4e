/* A look at YAML or JSON text, far quicker than parsing it. The text need not be
 * valid, and an unusual layout gives NULL. */
#ifndef LODLINT_READ_NATIVE_SKIM_H
#define LODLINT_READ_NATIVE_SKIM_H

#include <stddef.h>

/* What follows a top-level key's colon and the spaces after it. */
const char *skim_key(const char *text, const char *key);
/* The item at `index` of the list that skim_key found, if it plainly has so many. */
const char *skim_item(const char *value, size_t index);
/* Where the value at `index` plainly starts, counting the items of every list and mapping. */
const char *skim_value(const char *text, size_t index);

#endif
