/* The game's clock. A *reading* is the seconds since midnight of the first day of its cycle. */
#ifndef LODLINT_MODEL_CLOCK_H
#define LODLINT_MODEL_CLOCK_H

#include "base/arena.h"
#include "model/settings.h"

#define SECONDS_PER_DAY 86400.0

/* The seconds after which the days repeat. */
static inline double clock_cycle(const Clock *clock) {
    return (clock->day_count > 0 ? clock->day_count : 1) * SECONDS_PER_DAY;
}

static inline double clock_reading(Index day, double time_of_day) {
    return day * SECONDS_PER_DAY + time_of_day;
}

static inline Index clock_day_of(double reading) {
    return (Index)floor(reading / SECONDS_PER_DAY);
}

static inline double clock_time_of_day(double reading) {
    return fmod(reading, SECONDS_PER_DAY);
}

/* The reading `elapsed` seconds after its start. */
double clock_at(const Clock *clock, double elapsed);
/* The same clock, started at the reading. */
Clock clock_started_at(const Clock *clock, double reading);
/* NULL when days have no names. */
const char *clock_day_name(const Clock *clock, double reading);
/* Another letter case will do, if no day is spelt just so. NONE when there is no such day. */
Index clock_find_day(const Clock *clock, const char *name);

/* The seconds after midnight of "6:20" or "06:20:15", up to 24:00; or -1. */
double clock_parse_time(const char *text);
/* The first reading from the clock's start on that is "14:02" or "sat 14:02"; or -1. */
double clock_parse_reading(const Clock *clock, const char *text);
/* "06:20", or "06:20:15". The end of a day is "24:00". */
const char *clock_text(Arena *arena, double seconds);
/* "sat 06:20", or the time alone when days have no names. */
const char *clock_reading_text(Arena *arena, const Clock *clock, double reading);

typedef struct {
    char text[sizeof "00:00:00"];
} ClockDigits;

/* The time of day as a column has it, rounded down to a whole second. */
ClockDigits clock_digits(double reading);

#endif
