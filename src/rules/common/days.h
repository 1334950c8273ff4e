/* The days on which something happens in a schedule, for a message. */
#ifndef LODLINT_RULES_COMMON_DAYS_H
#define LODLINT_RULES_COMMON_DAYS_H

#include "base/input_limits.h"
#include "model/schedule.h"

typedef struct {
    bool has[LIMIT_DAYS];
} DaySet;

/* Adds the day of a time in the schedule's period. */
void days_add(DaySet *days, const Schedule *schedule, double time);
/* " on sat and sun", or "" for every day of the schedule's period. */
const char *days_text(Arena *arena, const Clock *clock, const Schedule *schedule,
                      const DaySet *days);
/* "sat 06:20", or "06:20" in a schedule whose days are alike. */
const char *days_time_text(Arena *arena, const Clock *clock, const Schedule *schedule, double time);

#endif
