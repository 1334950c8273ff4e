/* Triples of figures that change with time, such as positions, kept as the corners of a line that
 * passes near every sample. With too many corners it settles for a coarser line. */
#ifndef LODLINT_REPORT_MAP_TRAILS_H
#define LODLINT_REPORT_MAP_TRAILS_H

#include "base/array.h"
#include "base/name_map.h"
#include "report/json_writer.h"

enum {
    TRAIL_AXES = 3
};

typedef struct {
    Index row;
    int32_t frame;
    double at[TRAIL_AXES];
} TrailPoint;

typedef struct TrailEnd TrailEnd;

typedef struct {
    Index rows;
    size_t most_corners; /* besides the two ends of each trail */
    size_t trail_count;
    double quantum;   /* what is written is rounded to this */
    double tolerance; /* for new samples */
    double error;     /* the furthest that the line is from a sample, along an axis */
    TrailEnd *ends;
    ARRAY(TrailPoint) corners;
} Trails;

Trails trails_new(Arena *arena, Index rows, double quantum, size_t most_corners);
/* A sample that is no later than the row's last is ignored. */
void trails_add(Trails *trails, Index row, int64_t frame, Vec3 figures);
/* Writes an object and frees. */
void trails_finish(Trails *trails, JsonWriter *json, const char *key);

#endif
