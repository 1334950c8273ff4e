#include "report/map/recorder.h"

#include "base/text.h"
#include "report/map/chart.h"
#include "report/map/history.h"
#include "report/map/policies.h"
#include "report/map/trails.h"

enum {
    MOST_PLACE_SAMPLES = 4000000,
    MOST_ENTITY_CORNERS = 120000,
    MOST_PLAYER_CORNERS = 40000,
    MOST_MOUNTS = 64,
    /* Makes a zoom as finely kept as a heading in degrees. */
    ZOOM_SCALE = 100
};

static const double HEADING_QUANTUM = 0.1;

struct Recorder {
    DrawnSet *drawn;
    Index track_count;
    const Stops *stops;
    Chart *chart;
    History history;
    Trails positions; /* of the entities that move */
    Trails paths;     /* of the players */
    Trails looks;     /* their headings and zooms */
    double *turned;   /* each player's heading, not wrapped at 360 so that it can be interpolated */
    bool *moves;      /* for each row */
    ARRAY(Index) movers;
    TextList mounts; /* the first is NULL, which stands for those past the limit too */
    ARRAY(Firing) firings;
    int64_t sample_every;
    int64_t now;
    bool has_headings;
};

Recorder *recorder_new(Arena *arena, DrawnSet *drawn, const Recording *recording, Stops *stops) {
    const Index tracks = recording->track_count;
    Recorder *recorder = ARENA_NEW(arena, Recorder, 1);
    *recorder = (Recorder){.drawn = drawn,
                           .track_count = tracks,
                           .stops = stops,
                           .chart = chart_new(arena, stops),
                           .history = history_new(arena, stops, drawn->count + tracks),
                           .positions =
                               trails_new(arena, drawn->count, drawn->quantum, MOST_ENTITY_CORNERS),
                           .paths = trails_new(arena, tracks, drawn->quantum, MOST_PLAYER_CORNERS),
                           .looks = trails_new(arena, tracks, HEADING_QUANTUM, MOST_PLAYER_CORNERS),
                           .turned = ARENA_NEW(arena, double, (size_t)tracks),
                           .moves = ARENA_NEW(arena, bool, (size_t)drawn->count)};
    ARRAY_PUSH(&recorder->mounts, NULL);
    return recorder;
}

static void add_position(Recorder *recorder, Index entity, int64_t frame, Vec3 position) {
    const Index row = recorder->drawn->rows[entity];
    if (row != NONE && recorder->moves[row]) {
        trails_add(&recorder->positions, row, frame, position.x, position.y);
    }
}

static void follow(Recorder *recorder, Index entity) {
    const Index row = entity != NONE ? recorder->drawn->rows[entity] : NONE;
    if (row == NONE || recorder->moves[row]) {
        return;
    }
    recorder->moves[row] = true;
    ARRAY_PUSH(&recorder->movers, entity);
    if (recorder->now > 0) {
        add_position(recorder, entity, recorder->now - 1,
                     recorder->drawn->mission->entities[entity].position);
    }
}

static ShownState shown_state(const EntityState *state) {
    if (state->played) {
        return SHOWN_PLAYER;
    }
    return state->active ? SHOWN_AWAKE : SHOWN_FROZEN;
}

static void note_entity(Recorder *recorder, Sim *sim, Index entity) {
    const EntityState now = sim_entity(sim, entity);
    const EntityState *state = &now;
    const Index row = recorder->drawn->rows[entity];
    if (row == NONE) {
        return;
    }
    const int32_t band = sim_band(sim, entity) + 1;
    if (!state->present) {
        history_set(&recorder->history, row, CHANNEL_BAND, recorder->now, band);
        history_set(&recorder->history, row, CHANNEL_STATE, recorder->now, SHOWN_ABSENT);
        return;
    }
    const int32_t values[CHANNEL_COUNT] = {
        [CHANNEL_STATE] = (int32_t)shown_state(state),
        [CHANNEL_KIND] = (int32_t)state->kind,
        [CHANNEL_GROUP] = drawn_add_group(recorder->drawn, state->group),
        [CHANNEL_RIDES] = state->rides != NONE ? recorder->drawn->rows[state->rides] : NONE,
        [CHANNEL_MODE] = (int32_t)state->mode,
        [CHANNEL_LOAD] = (int32_t)state->mesh,
        [CHANNEL_LEVEL] = state->level,
        [CHANNEL_OWNER] = state->owner,
        [CHANNEL_BAND] = band};
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        history_set(&recorder->history, row, channel, recorder->now, values[channel]);
    }
    if (state->has_route || state->played || state->rides != NONE || state->mode != MODE_NONE ||
        recorder->drawn->mission->entities[entity].recorded ||
        recorder->drawn->mission->entities[entity].schedule != NONE) {
        follow(recorder, entity);
        follow(recorder, state->rides);
    }
    add_position(recorder, entity, recorder->now, state->position);
}

static int32_t mount_number(TextList *mounts, const char *mount) {
    for (size_t i = 0; i < mounts->count; i++) {
        if (text_equal(mounts->items[i], mount)) {
            return (int32_t)i;
        }
    }
    if (mounts->count == MOST_MOUNTS) {
        return 0;
    }
    ARRAY_PUSH(mounts, mount);
    return (int32_t)mounts->count - 1;
}

static void note_player(Recorder *recorder, Index track, const Pose *pose) {
    const bool has_heading = !isnan(pose->heading);
    const ShownState shown = has_heading ? SHOWN_PLAYER_WITH_HEADING : SHOWN_PLAYER;
    history_set(&recorder->history, recorder->drawn->count + track, CHANNEL_STATE, recorder->now,
                (int32_t)(pose->present ? shown : SHOWN_ABSENT));
    if (!pose->present) {
        return;
    }
    history_set(&recorder->history, recorder->drawn->count + track, CHANNEL_MOUNT, recorder->now,
                mount_number(&recorder->mounts, pose->mount));
    trails_add(&recorder->paths, track, recorder->now, pose->position.x, pose->position.y);
    if (has_heading) {
        recorder->turned[track] += heading_turn(recorder->turned[track], pose->heading);
        recorder->has_headings = true;
    }
    trails_add(&recorder->looks, track, recorder->now, recorder->turned[track],
               pose->zoom * ZOOM_SCALE);
}

static void sample_movers(Recorder *recorder, Sim *sim) {
    for (size_t i = 0; i < recorder->movers.count; i++) {
        const EntityState state = sim_entity(sim, recorder->movers.items[i]);
        if (state.present) {
            add_position(recorder, recorder->movers.items[i], recorder->now, state.position);
        }
    }
}

/* With a stride of the whole replay, only the pinned frames and the two ends are stops. */
static bool is_pinned(const Recorder *recorder) {
    Stops pinned = *recorder->stops;
    pinned.stride = pinned.frames;
    return stops_hold(&pinned, recorder->now);
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    Recorder *recorder = context;
    recorder->now = frame->index;
    chart_add(recorder->chart, frame);
    for (size_t i = 0; i < frame->firing_count; i++) {
        if (frame->firings[i].trigger < MOST_DRAWN_TRIGGERS) {
            ARRAY_PUSH(&recorder->firings, frame->firings[i]);
        }
    }
    /* Both ends of a jump are kept, so that it is not drawn as a slide. */
    for (size_t i = 0; i < frame->teleport_count; i++) {
        const Teleport *jump = &frame->teleports[i];
        add_position(recorder, jump->entity, recorder->now - 1, jump->from);
        add_position(recorder, jump->entity, recorder->now, sim_entity(sim, jump->entity).position);
    }
    for (size_t i = 0; i < frame->change_count; i++) {
        note_entity(recorder, sim, frame->changes[i].entity);
    }
    for (size_t i = 0; i < frame->new_role_count; i++) {
        note_entity(recorder, sim, frame->new_roles[i]);
    }
    for (Index i = 0; i < recorder->track_count; i++) {
        const Pose pose = sim_player(sim, i);
        note_player(recorder, i, &pose);
    }
    recorder->sample_every =
        1 + (int64_t)recorder->movers.count * recorder->stops->frames / MOST_PLACE_SAMPLES;
    if (recorder->now % recorder->sample_every == 0 || is_pinned(recorder)) {
        sample_movers(recorder, sim);
    }
    return true;
}

ReplayListener recorder_listener(Recorder *recorder) {
    return (ReplayListener){on_frame, recorder};
}

static void write_firings(const Recorder *recorder, JsonWriter *json) {
    json_open_list(json, "firings");
    for (size_t i = 0; i < recorder->firings.count; i++) {
        const Firing *firing = &recorder->firings.items[i];
        json_open_line_object(json, NULL);
        json_write_integer(json, "trigger", firing->trigger);
        json_write_integer(json, "frame", firing->frame);
        json_write_integer(json, "player", firing->player);
        json_close(json);
    }
    json_close(json);
}

void recorder_finish(Recorder *recorder, JsonWriter *json) {
    history_finish(&recorder->history, json);
    json_write_integer(json, "stride", recorder->stops->stride);
    json_write_integer(json, "sample_every", recorder->sample_every);
    json_write_bool(json, "has_headings", recorder->has_headings);
    json_write_integer(json, "zoom_scale", ZOOM_SCALE);
    trails_finish(&recorder->positions, json, "places");
    trails_finish(&recorder->paths, json, "paths");
    trails_finish(&recorder->looks, json, "looks");
    chart_write(recorder->chart, json);
    write_firings(recorder, json);
    policies_write_scales(recorder->drawn->mission, &recorder->mounts, json);
    ARRAY_FREE(&recorder->firings);
    ARRAY_FREE(&recorder->mounts);
    ARRAY_FREE(&recorder->movers);
}
