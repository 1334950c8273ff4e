/* A position or a rotation in one cell, as engines print them. */
#ifndef LODLINT_READ_CSV_VECTOR_H
#define LODLINT_READ_CSV_VECTOR_H

#include "read/csv/cell.h"

typedef struct {
    double parts[3]; /* x, y and z; or pitch, yaw and roll */
    size_t count;    /* 2 or 3 */
    bool named;      /* each part came with its name */
} CellVector;

/* "(1, 0, 2.5)", "Vector3(1, 0, 2)", "[1; 2]", "1 0 2,5", "X=1 Y=0 Z=2" or
 * "(Pitch=0,Yaw=90,Roll=0)". No part has thousands separated. */
bool cell_vector(Cell cell, CellVector *vector);

#endif
