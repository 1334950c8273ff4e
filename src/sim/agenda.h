/* Who is due for a look on which frame. An entity waits either for a frame of the current block, or
 * for the end of a window, when its watch is tested again without a look. */
#ifndef LODLINT_SIM_AGENDA_H
#define LODLINT_SIM_AGENDA_H

#include "base/index.h"
#include "sim/horizon.h"

typedef struct {
    const Forecast *forecast;
    Searches searches;
    Watch *watches; /* one for each entity, then one for each anchor of a holder */
    Indexes by_frame[BLOCK_FRAMES];
    Indexes by_window[WINDOW_LEVELS];
    Indexes taken;
} Agenda;

Agenda *agenda_new(Arena *arena, const Forecast *forecast, Index watch_count, bool portable);
void agenda_free(Agenda *agenda);
/* Files an entity whose watch was written on this frame, after agenda_take. */
void agenda_file(Agenda *agenda, Index entity, FrameIndex now);
/* Those due on this frame, valid until the next call. Call on every frame, after the forecast. */
const Indexes *agenda_take(Agenda *agenda, FrameIndex now);

#endif
