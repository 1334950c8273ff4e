/* Positions in lists, which is how the parts of a mission refer to one another. */
#ifndef LODLINT_BASE_INDEX_H
#define LODLINT_BASE_INDEX_H

#include "base/array.h"

#include <stdint.h>

typedef int32_t Index;
enum {
    NONE = -1
};

typedef ARRAY(Index) Indexes;

#endif
