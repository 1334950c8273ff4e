#include "rules/common/streak.h"

#include "base/number.h"
#include "model/words.h"

double streak_age(const Judge *judge, const Streak *streak, const Frame *frame) {
    return streak->last_frame == 0
               ? INFINITY
               : (double)(frame->index - streak->last_frame) / judge->mission->settings.frame_rate;
}

int32_t streak_extend(const Judge *judge, Streak *streak, const Frame *frame, int32_t from,
                      int32_t to) {
    const double enough = larger(2, ceil(judge_threshold(judge, THRESHOLD_FLICKER_CHANGES)));
    const bool soon =
        streak_age(judge, streak, frame) <= judge_threshold(judge, THRESHOLD_FLICKER_SECONDS);
    *streak =
        (Streak){(int32_t)frame->index, soon && to == streak->from ? streak->changes + 1 : 1, from};
    if (streak->changes < enough) {
        return 0;
    }
    return streak->changes == enough ? streak->changes : 1;
}

void streak_tally(Judge *judge, Tally *tally, int32_t changes, const Frame *frame, Index witness,
                  Occasion occasion) {
    if (changes > 0) {
        tally_add(judge, tally, frame, witness, occasion);
        tally->count += changes - 1;
    }
}

Verdict *streak_raise(Judge *judge, const Tally *tally, const char *what, Place place,
                      Index cause) {
    const char *waker =
        cause_label(&judge->arena, judge->mission, judge->recording, tally->first.by);
    Finding *finding = findings_add(
        judge->findings, RULE_FLICKER, place, "%s %s %s, at most %s s apart; first %s%s%s",
        tally_who(judge, tally), what, words_times(&judge->arena, tally->count),
        number_text(judge_threshold(judge, THRESHOLD_FLICKER_SECONDS)).text,
        tally_when(judge, tally), waker != NULL ? ", because of " : "", waker != NULL ? waker : "");
    return tally_raise(judge, tally, finding, cause);
}
