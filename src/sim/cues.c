/* The frames on which something is done to the world from outside: a player or a recorded entity
 * comes or goes, a trigger fires, or an event applies. */
#include "base/sort.h"
#include "sim/systems.h"

/* In the order in which they apply within a frame. */
typedef enum {
    CUE_PRESENCE,
    CUE_DEPARTURE,
    CUE_RECORDED,
    CUE_EVENT,
    CUE_IMPLIED_DISCONNECT,
    CUE_FIRING,
    CUE_TRIGGERED
} CueKind;

typedef struct {
    FrameIndex frame;
    CueKind kind;
    Index index; /* of a track, or a trigger */
    const Event *event;
} Cue;

struct Cues {
    ARRAY(Cue) list;
    const Firing *firings;
    size_t next;
};

static void cue_track(Sim *sim, Index index) {
    const Timeline *timeline = &sim->timeline;
    const Track *track = &timeline->recording->tracks[index];
    Cues *cues = sim->cues;
    for (size_t i = 0; i < track->sample_count; i++) {
        if (i == 0 || track->samples[i].present != track->samples[i - 1].present) {
            ARRAY_PUSH(&cues->list, (Cue){timeline_frame_at(timeline, track->samples[i].time),
                                          CUE_PRESENCE, index, NULL});
        }
    }
    const FrameIndex end =
        timeline_frame_after(timeline, track->samples[track->sample_count - 1].time);
    ARRAY_PUSH(&cues->list,
               (Cue){end,
                     sim->world->players[index].machine == SERVER ? CUE_PRESENCE : CUE_DEPARTURE,
                     index, NULL});
    ARRAY_PUSH(&cues->list, (Cue){end, CUE_IMPLIED_DISCONNECT, index, NULL});
}

static void cue_recorded(Sim *sim, Index index) {
    const RecordedTrack *track = &sim->timeline.recording->recorded[index];
    const Fix *fixes = track->fixes;
    for (size_t i = 0; i < track->fix_count; i++) {
        if (i == 0 || fix_is_somewhere(&fixes[i]) != fix_is_somewhere(&fixes[i - 1])) {
            ARRAY_PUSH(&sim->cues->list, (Cue){timeline_frame_at(&sim->timeline, fixes[i].time),
                                               CUE_RECORDED, index, NULL});
        }
    }
    const FrameIndex end = timeline_frame_after(&sim->timeline, fixes[track->fix_count - 1].time);
    ARRAY_PUSH(&sim->cues->list, (Cue){end, CUE_RECORDED, index, NULL});
}

static void update_recorded(Sim *sim, Index index, FrameIndex frame) {
    const RecordedTrack *track = &sim->timeline.recording->recorded[index];
    const Vec3 position = playback_position(track, 0, &sim->timeline, frame);
    world_set_on_track(sim->world, track->entity, !isnan(position.x));
}

static void cue_events(Sim *sim, const Event *events, Index count) {
    for (Index i = 0; i < count; i++) {
        const Event *event = &events[i];
        ARRAY_PUSH(&sim->cues->list,
                   (Cue){timeline_frame_at(&sim->timeline, event->time), CUE_EVENT, NONE, event});
    }
}

static int by_frame(const void *left, const void *right, const void *context) {
    (void)context;
    const Cue *a = left;
    const Cue *b = right;
    return a->frame != b->frame ? SORT_COMPARE(a->frame, b->frame) : SORT_COMPARE(a->kind, b->kind);
}

void cues_init(Sim *sim) {
    const Recording *recording = sim->timeline.recording;
    Cues *cues = sim->cues = ARENA_NEW(&sim->arena, Cues, 1);
    for (Index i = 0; i < sim->player_count; i++) {
        cue_track(sim, i);
    }
    for (Index i = 0; i < recording->recorded_count; i++) {
        cue_recorded(sim, i);
    }
    cue_events(sim, sim->mission->events, sim->mission->event_count);
    cue_events(sim, recording->events, recording->event_count);
    cues->firings = triggers_find_firings(&sim->arena, &sim->timeline);
    for (Index i = 0; i < sim->mission->trigger_count; i++) {
        ARRAY_PUSH(&cues->list, (Cue){cues->firings[i].frame, CUE_FIRING, i, NULL});
        ARRAY_PUSH(&cues->list, (Cue){cues->firings[i].events_frame, CUE_TRIGGERED, i, NULL});
    }
    sort_stable(cues->list.items, cues->list.count, sizeof(Cue), by_frame, NULL);
    (void)arena_adopt(&sim->arena, cues->list.items);
}

typedef ARRAY(ClockRun) ClockRuns;

static void foresee_setting(const Sim *sim, ClockRuns *runs, const Event *event, FrameIndex frame) {
    if (event->type != EVENT_SET_CLOCK || frame == sim->timeline.frame_count) {
        return;
    }
    const ClockRun last = runs->items[runs->count - 1];
    const double elapsed =
        timeline_time(&sim->timeline, frame) - timeline_time(&sim->timeline, last.from);
    runs->count -= last.from == frame;
    ARRAY_PUSH(runs, (ClockRun){frame, clock_after_setting(&last.clock, elapsed, event)});
}

const ClockRun *sim_clock_runs(const Sim *sim, Arena *arena, size_t *count) {
    ClockRuns runs = {0};
    ARRAY_PUSH(&runs, (ClockRun){0, sim->settings->clock});
    for (size_t i = 0; i < sim->cues->list.count; i++) {
        const Cue *cue = &sim->cues->list.items[i];
        if (cue->kind == CUE_EVENT) {
            foresee_setting(sim, &runs, cue->event, cue->frame);
        } else if (cue->kind == CUE_TRIGGERED) {
            const Trigger *trigger = &sim->mission->triggers[cue->index];
            for (Index j = 0; j < trigger->event_count; j++) {
                foresee_setting(sim, &runs, &trigger->events[j], cue->frame);
            }
        }
    }
    *count = runs.count;
    return arena_adopt(arena, runs.items);
}

static void update_presence(Sim *sim, Index track, FrameIndex frame, Cause cause) {
    const Timeline *timeline = &sim->timeline;

    /* A disconnect on this frame takes its turn among the events. */
    const bool present =
        frame <= timeline->leaves_at[track] &&
        track_pose(&timeline->recording->tracks[track], timeline_sample(timeline, track, frame),
                   timeline_time(timeline, frame), 1)
            .present;
    if (present != sim->world->players[track].present) {
        world_set_presence(sim->world, track, present, cause);
    }
}

static void apply_trigger(Sim *sim, Index index) {
    const Trigger *trigger = &sim->mission->triggers[index];
    for (Index i = 0; i < trigger->event_count; i++) {
        EventResult result = world_apply(sim->world, &trigger->events[i]);
        result.trigger = trigger;
        ARRAY_PUSH(&sim->results, result);
    }
}

bool cues_apply(Sim *sim, FrameIndex frame) {
    const Player *camera = &sim->world->players[sim->camera];
    const bool was_present = camera->present;
    Cues *cues = sim->cues;
    for (; cues->next < cues->list.count && cues->list.items[cues->next].frame == frame;
         cues->next++) {
        const Cue *cue = &cues->list.items[cues->next];
        switch (cue->kind) {
        case CUE_PRESENCE:
            update_presence(sim, cue->index, frame, (Cause){CAUSE_PLAYER, cue->index});
            break;
        case CUE_DEPARTURE:
            update_presence(sim, cue->index, frame, (Cause){CAUSE_EVENT, EVENT_DISCONNECT});
            break;
        case CUE_RECORDED:
            update_recorded(sim, cue->index, frame);
            break;
        case CUE_EVENT:
            ARRAY_PUSH(&sim->results, world_apply(sim->world, cue->event));
            break;
        case CUE_IMPLIED_DISCONNECT:
            world_disconnect(sim->world, sim->world->players[cue->index].machine);
            break;
        case CUE_FIRING:
            ARRAY_PUSH(&sim->firings, cues->firings[cue->index]);
            break;
        case CUE_TRIGGERED:
            apply_trigger(sim, cue->index);
            break;
        }
    }
    return camera->present && !was_present;
}
