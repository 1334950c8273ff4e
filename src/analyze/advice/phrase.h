/* Figures and lists as the advice spells them for a designer. */
#ifndef LODLINT_ANALYZE_ADVICE_PHRASE_H
#define LODLINT_ANALYZE_ADVICE_PHRASE_H

#include "analyze/advice/scene.h"

/* With thousands separated, and with decimals only while it is small: "12,500", "6.9". */
const char *phrase_amount(Arena *arena, double value);
/* As `simulate --at` takes it. */
const char *phrase_place(Arena *arena, const Settings *settings, Vec3 place);
/* "3 groups", "1 group and 2 entities". */
const char *phrase_tally(Arena *arena, const Mission *mission, const Index *subjects, size_t count);
/* The first few labels: "group a; group b; and 3 more". */
const char *phrase_subjects(Arena *arena, const Mission *mission, const Indexes *subjects,
                            size_t most);
/* The next round distance above this one: in Eden's steps of 50 m for Arma. */
double phrase_round_beyond(const Settings *settings, double distance);

#endif
