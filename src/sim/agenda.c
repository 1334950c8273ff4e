/* An entity that is looked at early leaves its old entry behind; `wakes_at` tells which counts. */
#include "sim/agenda.h"

#include <assert.h>

enum {
    PREFETCH_AHEAD = 8
};

Agenda *agenda_new(Arena *arena, const Forecast *forecast, Index watch_count, bool portable) {
    Agenda *agenda = ARENA_NEW(arena, Agenda, 1);
    agenda->forecast = forecast;
    agenda->searches = *horizon_searches(portable);
    agenda->watches = ARENA_NEW(arena, Watch, (size_t)watch_count);
    return agenda;
}

void agenda_free(Agenda *agenda) {
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        ARRAY_FREE(&agenda->by_frame[i]);
    }
    for (int i = 0; i < WINDOW_LEVELS; i++) {
        ARRAY_FREE(&agenda->by_window[i]);
    }
    ARRAY_FREE(&agenda->taken);
}

static void file_from(Agenda *agenda, Index entity, FrameIndex from) {
    Watch *watch = &agenda->watches[entity];
    const Horizon horizon = agenda->searches.find(agenda->forecast, watch, from);
    const bool look = horizon.level == NONE;
    assert(horizon.frame >= from && horizon.level < WINDOW_LEVELS);
    /* A look and a renewal may fall on one frame, so a renewal is noted as its complement. */
    const FrameIndex wakes_at = look ? horizon.frame : ~horizon.frame;
    watch->level = look ? 0 : (uint8_t)horizon.level;
    if (wakes_at != watch->wakes_at && horizon.frame < agenda->forecast->timeline->frame_count) {
        Indexes *list = look ? &agenda->by_frame[horizon.frame % BLOCK_FRAMES]
                             : &agenda->by_window[horizon.level];
        ARRAY_PUSH(list, entity);
    }
    watch->wakes_at = wakes_at;
}

void agenda_file(Agenda *agenda, Index entity, FrameIndex now) {
    Watch *watch = &agenda->watches[entity];
    assert(watch->since == now && watch->deadline > now);
    const bool idle = watch->deadline == NEVER && (watch->outside | watch->inside) == 0;
    if (idle || now + 1 == agenda->forecast->timeline->frame_count) {
        watch->wakes_at = NEVER;
    } else {
        file_from(agenda, entity, now + 1);
    }
}

/* Tests again the watches of every window that ends here. */
static void renew_windows(Agenda *agenda, FrameIndex now) {
    Indexes *waiting = &agenda->taken;
    waiting->count = 0;
    for (int level = 0; level < WINDOW_LEVELS && now % window_frames(level) == 0; level++) {
        Indexes *ended = &agenda->by_window[level];
        for (size_t i = 0; i < ended->count; i++) {
            ARRAY_PUSH(waiting, ended->items[i]);
        }
        ended->count = 0;
    }
    for (size_t i = 0; i < waiting->count; i++) {
        if (i + PREFETCH_AHEAD < waiting->count) {
            const Watch *soon = &agenda->watches[waiting->items[i + PREFETCH_AHEAD]];
            __builtin_prefetch(soon);
            __builtin_prefetch(&soon->rings[GAUGE_ZOOMED]);
        }
        if (agenda->watches[waiting->items[i]].wakes_at == ~now) {
            file_from(agenda, waiting->items[i], now);
        }
    }
}

const Indexes *agenda_take(Agenda *agenda, FrameIndex now) {
    if (now % BLOCK_FRAMES == 0) {
        renew_windows(agenda, now);
    }
    Indexes *filed = &agenda->by_frame[now % BLOCK_FRAMES];
    Indexes *due = &agenda->taken;
    due->count = 0;
    for (size_t i = 0; i < filed->count; i++) {
        if (agenda->watches[filed->items[i]].wakes_at == now) {
            ARRAY_PUSH(due, filed->items[i]);
        }
    }
    filed->count = 0;
    return due;
}
