/* A made-up recording for a mission that has none: one player goes from the start past the AI.
 * The path depends on where things are and on no other setting, so that two sets of settings can
 * be compared on it. */
#ifndef LODLINT_REPLAY_TOUR_H
#define LODLINT_REPLAY_TOUR_H

#include "model/recording.h"

/* The player is "player", has headings, and uses `zoom` unless that is NAN. Players whom the
 * mission names as machines are listed too, and are never present. The recording's assumptions say
 * that it is made up. With `other`, the tour passes the AI of both missions. */
Recording *tour_make(Arena *arena, const Mission *mission, const Mission *other, double zoom);

#endif
