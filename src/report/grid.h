/* Lines up the cells of a text or Markdown table. It holds back the first rows to measure them. */
#ifndef LODLINT_REPORT_GRID_H
#define LODLINT_REPORT_GRID_H

#include "report/output.h"

typedef struct Grid Grid;

Grid *grid_open(Output *out, bool markdown, const char *const *columns, size_t count);
void grid_indent(Grid *grid, size_t spaces);
/* The next cell, already escaped; no bytes is the empty cell. Columns of numbers align right. */
void grid_put(Grid *grid, const char *bytes, size_t length, bool is_number);
void grid_end_row(Grid *grid);
void grid_close(Grid *grid);

#endif
