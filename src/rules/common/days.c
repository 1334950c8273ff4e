#include "rules/common/days.h"

#include "base/buffer.h"

void days_add(DaySet *days, const Schedule *schedule, double time) {
    days->has[clock_day_of(fmod(time, schedule->period))] = true;
}

const char *days_text(Arena *arena, const Clock *clock, const Schedule *schedule,
                      const DaySet *days) {
    const Index all = clock_day_of(schedule->period);
    Index left = 0;
    for (Index day = 0; day < all; day++) {
        left += days->has[day];
    }
    if (left == all) {
        return "";
    }
    Buffer text = {0};
    for (Index day = 0; day < all; day++) {
        if (days->has[day]) {
            const char *joint = --left == 0 ? " and " : ", ";
            buffer_format(&text, "%s%s", text.length == 0 ? " on " : joint, clock->days[day]);
        }
    }
    return buffer_finish(&text, arena);
}

const char *days_time_text(Arena *arena, const Clock *clock, const Schedule *schedule,
                           double time) {
    return schedule->period > SECONDS_PER_DAY ? clock_reading_text(arena, clock, time)
                                              : clock_text(arena, clock_time_of_day(time));
}
