#include "replay/when.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* As clock_digits allows, so that a moment is the first frame whose column shows it. */
static const double CLOCK_TOLERANCE = 1e-6;

const char WHEN_FORMS[] =
    "seconds, a time of day such as 14:02 or \"sat 14:02\", or a frame such as f900";

bool when_parse(const char *text, When *moment) {
    text += strspn(text, " ");
    const char *space = strrchr(text, ' ');
    size_t length = strlen(text);
    if (strchr(text, ':') != NULL) {
        for (length = space != NULL ? (size_t)(space - text) : 0;
             length > 0 && text[length - 1] == ' ';) {
            length--;
        }
        *moment = (When){WHEN_TIME_OF_DAY, clock_parse_time(space != NULL ? space + 1 : text), text,
                         length};
        return moment->value >= 0;
    }
    *moment = (When){text_lower(text[0]) == 'f' ? WHEN_FRAME : WHEN_SECONDS, 0, NULL, 0};
    if (moment->kind == WHEN_FRAME) {
        return strspn(text + 1, "0123456789") == length - 1 &&
               number_parse(text + 1, length - 1, &moment->value);
    }
    length -= text_ends_with_caseless(text, "s") ? 1 : 0;
    return number_parse(text, length, &moment->value) && isfinite(moment->value);
}

Almanac almanac_new(Arena *arena, const Mission *mission, const Recording *recording) {
    return (Almanac){.timeline = timeline_new(arena, mission, recording), .arena = arena};
}

static void foresee_clock(Almanac *almanac) {
    if (almanac->runs == NULL) {
        Sim *sim = sim_new(almanac->timeline.mission, almanac->timeline.recording, (SimOptions){0});
        almanac->runs = sim_clock_runs(sim, almanac->arena, &almanac->run_count);
        sim_free(sim);
    }
}

static double reading_in(const Almanac *almanac, const ClockRun *run, int64_t frame) {
    return clock_at(&run->clock, timeline_time(&almanac->timeline, (FrameIndex)frame) -
                                     timeline_time(&almanac->timeline, run->from));
}

double almanac_clock(Almanac *almanac, int64_t frame) {
    foresee_clock(almanac);
    size_t run = almanac->run_count - 1;
    while (almanac->runs[run].from > frame) {
        run--;
    }
    return reading_in(almanac, &almanac->runs[run], frame);
}

/* A reading that recurs with a period: a day, or the whole cycle. */
typedef struct {
    double reading;
    double period;
} Alarm;

/* The game seconds from a reading until the alarm; about 0 when it is now. */
static double seconds_until(Alarm alarm, double reading) {
    const double ahead = fmod(alarm.reading - reading + CLOCK_TOLERANCE, alarm.period);
    return (ahead < 0 ? ahead + alarm.period : ahead) - 2 * CLOCK_TOLERANCE;
}

/* A clock that is set forward passes the times between; one that is set back on the same day does
 * not. */
static bool jump_passes(Alarm alarm, const Clock *clock, double before, double after) {
    if (after < before && clock_day_of(after) == clock_day_of(before)) {
        return false;
    }
    return seconds_until(alarm, before) <=
           (after - before) + (after < before ? clock_cycle(clock) : 0);
}

static int64_t first_ringing(const Almanac *almanac, Alarm alarm, int64_t from) {
    const Timeline *timeline = &almanac->timeline;
    for (size_t i = 0; i < almanac->run_count; i++) {
        const ClockRun *run = &almanac->runs[i];
        const bool is_last = i + 1 == almanac->run_count;
        const int64_t end = is_last ? timeline->frame_count : run[1].from;
        const int64_t first = from > run->from ? from : run->from;
        if (first >= end) {
            continue;
        }
        const double seconds = seconds_until(alarm, reading_in(almanac, run, first));
        const double frames = seconds > 0 ? ceil(seconds / run->clock.scale * timeline->rate) : 0;
        if (frames < (double)(end - first)) {
            return first + (int64_t)frames;
        }
        if (!is_last && jump_passes(alarm, &run->clock, reading_in(almanac, run, end - 1),
                                    reading_in(almanac, run + 1, end))) {
            return end;
        }
    }
    return timeline->frame_count;
}

static int64_t frame_of_time_of_day(Almanac *almanac, When moment, int64_t from) {
    const Clock *clock = &almanac->timeline.mission->settings.clock;
    const double start = almanac_clock(almanac, 0);
    const bool names_day = moment.day_length > 0;
    const Index day =
        names_day ? clock_find_day(clock, arena_span(almanac->arena, moment.day, moment.day_length))
                  : clock_day_of(start);
    const Alarm alarm = {clock_reading(day, moment.value),
                         names_day ? clock_cycle(clock) : SECONDS_PER_DAY};
    const int64_t frame = first_ringing(almanac, alarm, from);
    if (frame < almanac->timeline.frame_count) {
        return frame;
    }
    /* It never comes, so it lies off the end of the replay that it is nearer to. */
    const double after_end = seconds_until(alarm, almanac_clock(almanac, frame - 1));
    return alarm.period - seconds_until(alarm, start) < after_end ? -1 : frame;
}

int64_t almanac_frame(Almanac *almanac, When moment, int64_t from) {
    const Timeline *timeline = &almanac->timeline;
    switch (moment.kind) {
    case WHEN_FRAME:
        return (int64_t)smaller(moment.value, timeline->frame_count);
    case WHEN_SECONDS:
        return moment.value < timeline->start - TIME_TOLERANCE
                   ? -1
                   : timeline_frame_at(timeline, moment.value);
    default:
        return frame_of_time_of_day(almanac, moment, from);
    }
}
