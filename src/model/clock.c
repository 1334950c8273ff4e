#include "model/clock.h"

#include "base/text.h"

#include <string.h>

double clock_at(const Clock *clock, double elapsed) {
    return fmod(clock_reading(clock->day, clock->start) + elapsed * clock->scale,
                clock_cycle(clock));
}

Clock clock_started_at(const Clock *clock, double reading) {
    Clock started = *clock;
    started.day = clock_day_of(reading);
    started.start = clock_time_of_day(reading);
    return started;
}

const char *clock_day_name(const Clock *clock, double reading) {
    return clock->day_count > 0 ? clock->days[clock_day_of(reading) % clock->day_count] : NULL;
}

Index clock_find_day(const Clock *clock, const char *name) {
    Index found = NONE;
    for (Index day = 0; day < clock->day_count; day++) {
        if (text_equal(clock->days[day], name)) {
            return day;
        }
        found = found == NONE && text_equal_caseless(clock->days[day], name) ? day : found;
    }
    return found;
}

/* The value of ":MM" or ":SS", or -1. */
static int32_t scan_sixtieths(const char **text) {
    const char *at = *text;
    if (at[0] != ':' || at[1] < '0' || at[1] > '5' || !text_is_digit(at[2])) {
        return -1;
    }
    *text += 3;
    return (at[1] - '0') * 10 + (at[2] - '0');
}

double clock_parse_time(const char *text) {
    if (!text_is_digit(*text)) {
        return -1;
    }
    int32_t hours = *text++ - '0';
    if (text_is_digit(*text)) {
        hours = hours * 10 + (*text++ - '0');
    }
    const int32_t minutes = scan_sixtieths(&text);
    const int32_t seconds = *text == '\0' ? 0 : scan_sixtieths(&text);
    const double time = hours * 3600 + minutes * 60 + seconds;
    return minutes < 0 || seconds < 0 || *text != '\0' || time > SECONDS_PER_DAY ? -1 : time;
}

double clock_parse_reading(const Clock *clock, const char *text) {
    const char *space = strrchr(text, ' ');
    const double time = clock_parse_time(space != NULL ? space + 1 : text);
    Index day = clock->day + (time < clock->start);
    if (space != NULL) {
        Arena scratch = {0};
        day = clock_find_day(clock, arena_span(&scratch, text, (size_t)(space - text)));
        arena_release(&scratch);
    }
    return time < 0 || day == NONE ? -1 : fmod(clock_reading(day, time), clock_cycle(clock));
}

const char *clock_text(Arena *arena, double seconds) {
    const double time = clock_time_of_day(seconds);
    const int whole = (int)(time == 0 && seconds > 0 ? SECONDS_PER_DAY : time);
    if (whole % 60 != 0) {
        return arena_format(arena, "%02d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
    }
    return arena_format(arena, "%02d:%02d", whole / 3600, whole / 60 % 60);
}

const char *clock_reading_text(Arena *arena, const Clock *clock, double reading) {
    const char *time = clock_text(arena, clock_time_of_day(reading));
    const char *day = clock_day_name(clock, reading);
    return day != NULL ? arena_format(arena, "%s %s", day, time) : time;
}

ClockDigits clock_digits(double reading) {
    /* A frame's time is seldom exact, and must not show the second before. */
    const int32_t seconds =
        (int32_t)smaller(clock_time_of_day(reading) + 1e-6, SECONDS_PER_DAY - 1);
    const int32_t parts[] = {seconds / 3600, seconds / 60 % 60, seconds % 60};
    ClockDigits spelled = {"00:00:00"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        spelled.text[3 * i] = (char)('0' + parts[i] / 10);
        spelled.text[3 * i + 1] = (char)('0' + parts[i] % 10);
    }
    return spelled;
}
