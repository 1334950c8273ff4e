/* A priority queue of indexes. A zeroed Heap is empty and ready; release it with ARRAY_FREE. */
#ifndef LODLINT_BASE_HEAP_H
#define LODLINT_BASE_HEAP_H

#include "base/array.h"
#include "base/name_map.h"

typedef struct {
    double key;
    Index index;
} HeapItem;

/* items[0] has the smallest key; of equal keys, the smallest index. */
typedef ARRAY(HeapItem) Heap;

void heap_push(Heap *heap, double key, Index index);
/* The heap must not be empty. */
HeapItem heap_pop(Heap *heap);

#endif
