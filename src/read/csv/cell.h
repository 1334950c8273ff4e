/* Numbers, times and flags as spreadsheets and scripts write them. */
#ifndef LODLINT_READ_CSV_CELL_H
#define LODLINT_READ_CSV_CELL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    DECIMAL_UNSTATED,
    DECIMAL_POINT,
    DECIMAL_COMMA
} DecimalMark;

/* Text without its quotes and the spaces around it. It does not end with a NUL. */
typedef struct {
    const char *text;
    size_t length;
} Cell;

typedef enum {
    CELL_READ,
    CELL_INVALID,
    CELL_AMBIGUOUS
} CellStatus;

Cell cell_trim(Cell cell);
/* Empty, or a word for "no value" such as NA. */
bool cell_is_blank(Cell cell);

/* With no mark stated, 1,000 is ambiguous and 1.000 is one. */
CellStatus cell_number(Cell cell, DecimalMark mark, double *value);
/* The only decimal mark with which the cell is a number, if there is just one. */
DecimalMark cell_decimal_mark(Cell cell);
/* Whether the two marks give two numbers. */
bool cell_has_two_readings(Cell cell);

bool cell_flag(Cell cell, bool *value);

typedef struct {
    int64_t seconds; /* since 1970 when it has an ISO date */
    int64_t nanoseconds;
    Cell local_date; /* a date such as 01/02/2024, whose order is not known; or empty */
    bool dated;
    bool two_parts; /* such as 01:02, read here as minutes and seconds */
} ClockTime;

/* 00:01:02.5, with or without a date before it. */
bool cell_clock_time(Cell cell, ClockTime *time);

#endif
