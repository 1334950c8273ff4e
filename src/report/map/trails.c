/* From a trail's last corner, each sample allows only a range of slopes. A sample outside what the
 * earlier ones allow makes the one before it a corner. */
#include "report/map/trails.h"

#include "base/geometry.h"
#include "base/sort.h"
#include "report/map/packed.h"

struct TrailEnd {
    bool begun;
    TrailPoint corner;
    TrailPoint last;
    double least_slope[TRAIL_AXES];
    double most_slope[TRAIL_AXES];
};

Trails trails_new(Arena *arena, Index rows, double quantum, size_t most_corners) {
    return (Trails){.rows = rows,
                    .most_corners = most_corners,
                    .quantum = quantum,
                    .tolerance = 2 * quantum,
                    .error = 2 * quantum,
                    .ends = ARENA_NEW(arena, TrailEnd, (size_t)rows)};
}

static void turn_corner(Trails *trails, TrailEnd *end, TrailPoint corner) {
    ARRAY_PUSH(&trails->corners, corner);
    *end = (TrailEnd){
        true, corner, corner, {-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
}

static bool leaves_line(const TrailEnd *end, const TrailPoint *point) {
    for (size_t axis = 0; axis < TRAIL_AXES; axis++) {
        const double slope =
            (point->at[axis] - end->corner.at[axis]) / (point->frame - end->corner.frame);
        if (slope < end->least_slope[axis] || slope > end->most_slope[axis]) {
            return true;
        }
    }
    return false;
}

static void extend(Trails *trails, TrailEnd *end, TrailPoint point) {
    if (!end->begun) {
        turn_corner(trails, end, point);
        return;
    }
    if (leaves_line(end, &point)) {
        turn_corner(trails, end, end->last);
    }
    const double frames = point.frame - end->corner.frame;
    for (size_t axis = 0; axis < TRAIL_AXES; axis++) {
        const double rise = point.at[axis] - end->corner.at[axis];
        end->least_slope[axis] =
            larger((rise - trails->tolerance) / frames, end->least_slope[axis]);
        end->most_slope[axis] = smaller((rise + trails->tolerance) / frames, end->most_slope[axis]);
    }
    end->last = point;
}

static void close_end(Trails *trails, TrailEnd *end) {
    if (end->begun && end->last.frame > end->corner.frame) {
        turn_corner(trails, end, end->last);
    }
}

static int by_row(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const TrailPoint *)left)->row, ((const TrailPoint *)right)->row);
}

static void sort_corners(Trails *trails) {
    sort_stable(trails->corners.items, trails->corners.count, sizeof(TrailPoint), by_row, NULL);
}

/* The corners become the samples of a coarser line, in place: it never has more than were read. */
static void coarsen(Trails *trails) {
    sort_corners(trails);
    const size_t count = trails->corners.count;
    trails->corners.count = 0;
    trails->tolerance *= 2;
    trails->error += trails->tolerance;
    TrailEnd end = {0};
    for (size_t i = 0; i < count; i++) {
        const TrailPoint point = trails->corners.items[i];
        if (end.begun && end.last.row != point.row) {
            close_end(trails, &end);
            end.begun = false;
        }
        extend(trails, &end, point);
    }
    close_end(trails, &end);
}

void trails_add(Trails *trails, Index row, int64_t frame, Vec3 figures) {
    TrailEnd *end = &trails->ends[row];
    if (end->begun && frame <= end->last.frame) {
        return;
    }
    trails->trail_count += end->begun ? 0 : 1;
    extend(trails, end, (TrailPoint){row, (int32_t)frame, {figures.x, figures.y, figures.z}});
    if (trails->corners.count > 2 * trails->trail_count + trails->most_corners) {
        do {
            coarsen(trails);
        } while (trails->corners.count > 2 * trails->trail_count + trails->most_corners * 3 / 4);
    }
}

void trails_finish(Trails *trails, JsonWriter *json, const char *key) {
    static const char *const COLUMNS[] = {"rows", "frames", "first", "second", "third"};
    const double quanta[] = {1, 1, trails->quantum, trails->quantum, trails->quantum};
    for (Index row = 0; row < trails->rows; row++) {
        close_end(trails, &trails->ends[row]);
    }
    sort_corners(trails);
    json_open_object(json, key);
    json_write_exact(json, "quantum", trails->quantum);
    /* Rounding adds half a quantum, and the map's two axes together less than half as much again.
     */
    json_write_exact(json, "error", 1.5 * (trails->error + trails->quantum / 2));
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        Packed packed = packed_open(json, COLUMNS[column]);
        for (size_t i = 0; i < trails->corners.count; i++) {
            const TrailPoint *point = &trails->corners.items[i];
            const double cells[] = {point->row, point->frame, point->at[0], point->at[1],
                                    point->at[2]};
            packed_add_real(&packed, cells[column], quanta[column]);
        }
        packed_close(&packed);
    }
    json_close(json);
    ARRAY_FREE(&trails->corners);
}
