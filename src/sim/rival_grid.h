/* Where the AI that have enemies are filed: a hashed grid, by side. */
#ifndef LODLINT_SIM_RIVAL_GRID_H
#define LODLINT_SIM_RIVAL_GRID_H

#include "model/point_tree.h"
#include "sim/state.h"

/* In longest reaches. A reach, the lookout and the leash add up to a cell, so nine cells hold all
 * that can matter. */
#define RIVAL_CELL 2.0
#define RIVAL_LOOKOUT 0.75 /* how far past its reach an entity searches */
#define RIVAL_LEASH 0.25   /* how far it may stray from where it is filed */
/* For rounding, in a distance. */
#define RIVAL_SLACK 1e-6

typedef struct {
    int64_t x, y;
    Index side; /* NONE: not filed */
} Cell;

typedef struct {
    Cell cell;
    IndexLink link;
    double reach; /* that the answer is for */
    FrameIndex answer_until;
    FrameIndex tracked_at;
    bool answer;
} Filing;

/* A bucket's wakers of one side, as a tree. */
typedef struct {
    PointTree tree;
    Index side;
} Crowd;

typedef struct {
    Index first;
    Index count;
    FrameIndex alarm; /* when its entities last had to look again */
    double low[2];    /* round every position where they were filed, on the ground */
    double high[2];
    double top_speed;
    int64_t moment;     /* that the next two are for */
    int64_t scanned;    /* entities that hunts went through */
    const Crowd *crowd; /* or NULL */
} Bucket;

typedef struct {
    Index *sides;
    Index count;
} Enemies;

struct Rivals {
    double unit;
    double top_speed;
    Enemies *enemies; /* by side */
    Filing *filings;  /* by entity */
    Bucket *buckets;
    size_t bucket_mask;
    int64_t moment; /* rises whenever positions may have changed */
    Arena crowds;   /* of this moment */
};

Cell rival_cell(const Rivals *rivals, const SimEntity *state);
Bucket *rival_bucket(const Rivals *rivals, Cell cell);
/* The cells round one, for each enemy side; the middle one comes first. */
Cell rival_enemy_cell(const Rivals *rivals, Cell cell, Index number);
Index rival_enemy_cell_count(const Rivals *rivals, Cell cell);

#endif
