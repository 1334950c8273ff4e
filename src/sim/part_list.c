#include "sim/part_list.h"

/* Covers the rounding by which squares could rank two parts otherwise. */
static const double SQUARE_SLACK = 1e-9;

void part_list_rank(const PartList *list, const PartOrder *order, size_t count, Indexes *first) {
    const double sign = order->sign;
    Heap kept = {0}; /* the last of them on top */
    double cut = -INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        const ListedPart *part = &list->items[i];
        const double square =
            smaller(vec_distance_squared(order->metric, order->camera, part->position),
                    vec_distance_squared(order->metric, order->ahead, part->position));
        if (sign * square < cut * part->load_distance * part->load_distance) {
            continue;
        }
        const double remoteness = square > 0 ? sqrt(square) / part->load_distance : 0;
        heap_push(&kept, sign * remoteness, -order->sign * part->number);
        if (kept.count > count) {
            (void)heap_pop(&kept);
            const double last = kept.items[0].key;
            cut = isfinite(last) ? last * fabs(last) * (1 - sign * SQUARE_SLACK) : cut;
        }
    }
    first->count = 0;
    while (kept.count > 0) {
        ARRAY_PUSH(first, -order->sign * heap_pop(&kept).index);
    }
    ARRAY_FREE(&kept);
}
