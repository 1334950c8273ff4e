/* Numbers, times and flags as spreadsheets and scripts write them. */
#include "read/csv/cell.h"

#include "base/attributes.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    GROUP_DIGITS = 3,
    SECONDS_PER_DAY = 86400
};

static const char NO_BREAK_SPACE[] = "\xC2\xA0";

/* Steps over `prefix` if the cell starts with it, in any letter case. */
static bool take(Cell *cell, const char *prefix) {
    const size_t length = strlen(prefix);
    if (cell->length < length || !text_span_is_caseless(cell->text, length, prefix)) {
        return false;
    }
    *cell = (Cell){cell->text + length, cell->length - length};
    return true;
}

Cell cell_trim(Cell cell) {
    while (cell.length > 0 && (cell.text[0] <= ' ' || cell.text[0] == NO_BREAK_SPACE[0]) &&
           (take(&cell, " ") || take(&cell, "\t") || take(&cell, NO_BREAK_SPACE))) {
    }
    while (cell.length > 0) {
        if (text_is_space(cell.text[cell.length - 1])) {
            cell.length--;
        } else if (cell.length >= 2 &&
                   memcmp(cell.text + cell.length - 2, NO_BREAK_SPACE, 2) == 0) {
            cell.length -= 2;
        } else {
            break;
        }
    }
    return cell;
}

static bool is_any_of(Cell cell, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_span_is_caseless(cell.text, cell.length, words[i])) {
            return true;
        }
    }
    return false;
}

bool cell_is_blank(Cell cell) {
    static const char *const WORDS[] = {"na", "n/a", "#n/a", "nan", "null", "none", "-"};
    return cell.length == 0 ||
           (!text_is_digit(cell.text[0]) && is_any_of(cell, WORDS, COUNT_OF(WORDS)));
}

bool cell_flag(Cell cell, bool *value) {
    static const char *const TRUE_WORDS[] = {"1", "true", "yes", "y", "wahr", "vrai"};
    static const char *const FALSE_WORDS[] = {"0", "false", "no", "n", "falsch", "faux"};
    double number = -1;
    if (cell_number(cell, DECIMAL_UNSTATED, &number) == CELL_READ) {
        *value = number == 1;
        return number == 0 || number == 1;
    }
    *value = is_any_of(cell, TRUE_WORDS, COUNT_OF(TRUE_WORDS));
    return *value || is_any_of(cell, FALSE_WORDS, COUNT_OF(FALSE_WORDS));
}

static size_t count_digits(Cell cell) {
    size_t count = 0;
    while (count < cell.length && text_is_digit(cell.text[count])) {
        count++;
    }
    return count;
}

static bool take_group_mark(Cell *cell, DecimalMark mark) {
    return take(cell, mark == DECIMAL_COMMA ? "." : ",") || take(cell, " ") || take(cell, "'") ||
           take(cell, NO_BREAK_SPACE) || take(cell, "\xE2\x80\xAF") || take(cell, "\xE2\x80\x99");
}

static char *move_bytes(char *out, Cell *cell, size_t count) {
    memcpy(out, cell->text, count);
    *cell = (Cell){cell->text + count, cell->length - count};
    return out + count;
}

/* Respells the number with a point and without groups, which must be of three digits. */
static bool read_with_mark(Cell cell, DecimalMark mark, double *value) {
    char plain[LONGEST_NUMBER];
    char *out = plain;
    if (cell.length >= sizeof plain) {
        return false;
    }
    *out++ = take(&cell, "-") || take(&cell, "\xE2\x88\x92") ? '-' : '+';
    if (plain[0] == '+') {
        (void)take(&cell, "+");
    }
    const size_t leading = count_digits(cell);
    const bool may_group = leading >= 1 && leading <= GROUP_DIGITS && cell.text[0] != '0';
    out = move_bytes(out, &cell, leading);
    bool grouped = false;
    while (take_group_mark(&cell, mark)) {
        if (!may_group || count_digits(cell) != GROUP_DIGITS) {
            return false;
        }
        out = move_bytes(out, &cell, GROUP_DIGITS);
        grouped = true;
    }
    if (take(&cell, mark == DECIMAL_COMMA ? "," : ".")) {
        *out++ = '.';
    } else if (grouped && cell.length > 0) {
        return false;
    }
    out = move_bytes(out, &cell, cell.length);
    return number_parse(plain, (size_t)(out - plain), value);
}

DecimalMark cell_decimal_mark(Cell cell) {
    double value = 0;
    const bool point = read_with_mark(cell, DECIMAL_POINT, &value);
    if (point == read_with_mark(cell, DECIMAL_COMMA, &value)) {
        return DECIMAL_UNSTATED;
    }
    return point ? DECIMAL_POINT : DECIMAL_COMMA;
}

bool cell_has_two_readings(Cell cell) {
    double with_point = 0;
    double with_comma = 0;
    return read_with_mark(cell, DECIMAL_POINT, &with_point) &&
           read_with_mark(cell, DECIMAL_COMMA, &with_comma) && with_point != with_comma;
}

CellStatus cell_number(Cell cell, DecimalMark mark, double *value) {
    if (mark != DECIMAL_COMMA && number_parse(cell.text, cell.length, value)) {
        return CELL_READ;
    }
    if (mark == DECIMAL_UNSTATED) {
        if (cell_has_two_readings(cell)) {
            return CELL_AMBIGUOUS;
        }
        mark = cell_decimal_mark(cell);
    }
    return read_with_mark(cell, mark, value) ? CELL_READ : CELL_INVALID;
}

/* A whole number of `least` to `most` digits, or -1. */
static int64_t take_digits(Cell *cell, size_t least, size_t most) {
    const size_t available = count_digits(*cell);
    const size_t count = available < most ? available : most;
    int64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value * 10 + (cell->text[i] - '0');
    }
    *cell = (Cell){cell->text + count, cell->length - count};
    return count >= least ? value : -1;
}

static int64_t days_since_1970(int64_t year, int64_t month, int64_t day) {
    static const int64_t DAYS_BEFORE[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    const int64_t last = month > 2 ? year : year - 1; /* the last year whose February is over */
    const int64_t leap_days = last / 4 - last / 100 + last / 400 - 477;
    return (year - 1970) * 365 + leap_days + DAYS_BEFORE[month - 1] + day - 1;
}

static bool take_date_mark(Cell *cell) {
    return take(cell, "-") || take(cell, "/") || take(cell, ".");
}

/* Leaves the cell alone when it does not start with a date. */
static void take_date(Cell *cell, ClockTime *time) {
    Cell rest = *cell;
    const bool iso = count_digits(rest) == 4;
    const int64_t year = take_digits(&rest, 1, 4);
    const int64_t month = take_date_mark(&rest) ? take_digits(&rest, 1, 2) : -1;
    const int64_t day = take_date_mark(&rest) ? take_digits(&rest, 1, 4) : -1;
    const Cell date = {cell->text, cell->length - rest.length};
    if (year < 0 || month < 1 || day < 0 || (iso && (month > 12 || day < 1 || day > 31)) ||
        !(take(&rest, "t") || take(&rest, " ") || take(&rest, ", "))) {
        return;
    }
    time->dated = true;
    time->seconds = iso ? days_since_1970(year, month, day) * SECONDS_PER_DAY : 0;
    time->local_date = date;
    time->local_date.length = iso ? 0 : date.length;
    *cell = rest;
}

static int64_t take_nanoseconds(Cell *cell) {
    if (!take(cell, ".") && !take(cell, ",")) {
        return 0;
    }
    int64_t nanoseconds = 0;
    for (int64_t weight = 100000000; count_digits((Cell){cell->text, cell->length > 0}) > 0;
         weight /= 10) {
        nanoseconds += weight * take_digits(cell, 1, 1);
    }
    return nanoseconds;
}

/* AM, PM or a time zone, as the seconds to add. False when something else follows. */
static bool take_suffix(Cell *cell, int64_t hours, int64_t *seconds) {
    *cell = cell_trim(*cell);
    const bool morning = take(cell, "am");
    if (morning || take(cell, "pm")) {
        *seconds += (hours % 12 + (morning ? 0 : 12) - hours) * 3600;
        return hours <= 12 && cell->length == 0;
    }
    (void)(take(cell, "z") || take(cell, "utc") || take(cell, "gmt"));
    const bool ahead = take(cell, "+");
    if (ahead || take(cell, "-")) {
        const int64_t zone_hours = take_digits(cell, 2, 2);
        (void)take(cell, ":");
        *seconds += (ahead ? -60 : 60) * (zone_hours * 60 + take_digits(cell, 0, 2));
        return zone_hours >= 0 && cell->length == 0;
    }
    return cell->length == 0;
}

bool cell_clock_time(Cell cell, ClockTime *time) {
    *time = (ClockTime){0};
    take_date(&cell, time);
    const int64_t first = take_digits(&cell, 1, 4);
    const int64_t second = take(&cell, ":") ? take_digits(&cell, 2, 2) : -1;
    const bool three_parts = take(&cell, ":");
    const int64_t third = three_parts ? take_digits(&cell, 2, 2) : 0;
    if (first < 0 || second < 0 || second > 59 || third < 0 || third > 60) {
        return false;
    }
    const size_t left = cell.length;
    time->nanoseconds = take_nanoseconds(&cell);
    if (!three_parts && !time->dated && cell.length == 0) {
        time->two_parts = left == 0;
        time->seconds = first * 60 + second;
        return true;
    }
    time->seconds += first * 3600 + second * 60 + third;
    return take_suffix(&cell, first, &time->seconds);
}
