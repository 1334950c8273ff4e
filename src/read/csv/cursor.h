/* Steps through the cells of a CSV file as spreadsheets and scripts save it. Recordings and a
 * mission's tables are both read with it. */
#ifndef LODLINT_READ_CSV_CURSOR_H
#define LODLINT_READ_CSV_CURSOR_H

#include "base/source.h"
#include "read/csv/cell.h"

typedef struct {
    const char *at;
    char separator;
    bool row_ended;
    const char *open_quote; /* one that is never closed, or has text after its end */
} CsvCursor;

typedef struct {
    const char *line;
    char separator;
    int32_t score;
} CsvHeader;

typedef struct {
    const char *separators;
    /* How much a line with these names looks like the header; 0 for not at all. */
    int32_t (*score)(const char *const *names, size_t count, const void *context);
    const void *context;
    int32_t enough; /* the score at which the search may stop */
} CsvHeaderSearch;

extern const char CSV_OPEN_QUOTE[];
extern const char CSV_OPEN_QUOTE_HELP[];
/* These two are formats. */
#define CSV_EXTRA_CELL "this row has more cells than the %zu that the header names"
#define CSV_SHORT_ROW "this row ends before its '%s' cell"
extern const char CSV_EXTRA_CELL_HELP[];
extern const char CSV_SHORT_ROW_HELP[];

/* The best line near the top, and the character that separates its cells. */
CsvHeader csv_find_header(const Source *source, const CsvHeaderSearch *search);
/* At the header's first cell. */
CsvCursor csv_start(const CsvHeader *header);
/* Moves past comments, and past the header where files were joined. False at the end. */
bool csv_start_row(CsvCursor *cursor, const CsvHeader *header);
/* Quotes inside the cell are still doubled. */
Cell csv_next_cell(CsvCursor *cursor);
/* The cell's text, with a NUL at its end and its quotes single. */
char *csv_cell_text(Arena *arena, Cell cell);

#endif
