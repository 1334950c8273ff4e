/* Streamed parts that wait to be read or to be dropped. They are ranked on most frames and only the
 * first few are taken, so each keeps what its rank needs, and the rest are ruled out unsorted. */
#ifndef LODLINT_SIM_PART_LIST_H
#define LODLINT_SIM_PART_LIST_H

#include "base/heap.h"
#include "base/index.h"
#include "model/distances.h"

typedef struct {
    Vec3 position;
    double load_distance;
    Index number;
    bool moves; /* so its position must be brought up to date */
} ListedPart;

typedef ARRAY(ListedPart) PartList;

/* A part's remoteness is its distance from the nearer of the two places, in load distances. */
typedef struct {
    Vec3 camera;
    Vec3 ahead;
    Metric metric;
    /* 1 for the most remote first, and of equal ones the lowest number; -1 for the reverse. */
    Index sign;
} PartOrder;

/* Puts the numbers of the list's first `count` parts in `first`, from the last of them on. */
void part_list_rank(const PartList *list, const PartOrder *order, size_t count, Indexes *first);

#endif
