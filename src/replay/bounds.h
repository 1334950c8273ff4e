/* Limits that hold on every frame of a replay, from which a cure can be worked out. */
#ifndef LODLINT_REPLAY_BOUNDS_H
#define LODLINT_REPLAY_BOUNDS_H

#include "model/recording.h"

/* The strongest zoom in use. */
double bound_zoom(const Settings *settings, const Recording *recording);
/* The farthest that any player could see something of this size. */
double bound_seen_within(const Settings *settings, const Recording *recording, double size);
/* The most that a player and an unplayed entity can close in on each other in one frame. */
double bound_closing_step(const Mission *mission, const Recording *recording);

/* The bytes of its levels together: its coarse part. */
double bound_coarse_bytes(const Detail *detail);
/* The most that could ever be resident. */
double bound_streamed_bytes(const Mission *mission);

#endif
