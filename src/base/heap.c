#include "base/heap.h"

static bool precedes(HeapItem a, HeapItem b) {
    return a.key < b.key || (a.key == b.key && a.index < b.index);
}

void heap_push(Heap *heap, double key, Index index) {
    const HeapItem item = {key, index};
    size_t at = heap->count;
    ARRAY_PUSH(heap, item);
    for (; at > 0 && precedes(item, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = item;
}

HeapItem heap_pop(Heap *heap) {
    HeapItem *items = heap->items;
    const HeapItem top = items[0];
    const HeapItem last = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && precedes(items[child + 1], items[child]);
        if (!precedes(items[child], last)) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return top;
}
