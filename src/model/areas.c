#include "model/areas.h"

#include <stddef.h>

static Index descend(const Areas *areas, Vec3 point) {
    Index child = 0;
    do {
        const AreaNode *node = &areas->nodes[child];
        const Vec3 normal = node->normal;
        const double side =
            normal.x * point.x + normal.y * point.y + normal.z * point.z + node->offset;
        child = side > 0 ? node->front : node->back;
    } while (child > 0);
    return child == 0 ? NONE : -1 - child;
}

Index areas_locate(const Areas *areas, Vec3 point) {
    if (areas == NULL || areas->node_count == 0) {
        return 0;
    }
    const Index lifted = descend(areas, (Vec3){point.x, point.y, point.z + areas->lift});
    return lifted != NONE ? lifted : descend(areas, point);
}

bool areas_see(const Areas *areas, Index from, Index to) {
    if (from == NONE || from == to) {
        return from != NONE;
    }
    if (areas == NULL || from >= areas->area_count) {
        return false;
    }
    const AreaSight sight = areas->visible[from];
    Index low = 0;
    for (Index high = sight.count; low < high;) {
        const Index middle = low + (high - low) / 2;
        if (sight.areas[middle] < to) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < sight.count && sight.areas[low] == to;
}
