/* Changes that follow one another within seconds, as `flicker` counts them. */
#ifndef LODLINT_RULES_COMMON_STREAK_H
#define LODLINT_RULES_COMMON_STREAK_H

#include "rules/common/tally.h"

typedef struct {
    int32_t last_frame; /* of its last change; 0 for none */
    int32_t changes;    /* in a row, each soon after the one before */
    int32_t from;       /* the value that the last one left */
} Streak;

double streak_age(const Judge *judge, const Streak *streak, const Frame *frame);
/* Only a change that undoes the last goes on with the streak. Returns how many changes to count:
 * none until the streak is long enough, and then its earlier ones too. */
int32_t streak_extend(const Judge *judge, Streak *streak, const Frame *frame, int32_t from,
                      int32_t to);
/* Adds one occasion that stands for that many changes, if they are any. */
void streak_tally(Judge *judge, Tally *tally, int32_t changes, const Frame *frame, Index witness,
                  Occasion occasion);
/* "WHO WHAT 7 times, at most 5 s apart; first ...". */
Verdict *streak_raise(Judge *judge, const Tally *tally, const char *what, Place place, Index cause);

#endif
