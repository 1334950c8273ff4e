#include "report/map/recorder.h"

#include "base/text.h"
#include "report/map/chart.h"
#include "report/map/explanations.h"
#include "report/map/happenings.h"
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
    Arena *arena;
    DrawnSet *drawn;
    const Recording *recording;
    const char **machines;
    const Stops *stops;
    Chart *chart;
    History history;
    Explanations explanations;
    Happenings happenings;
    Indexes reconsidered;
    Trails positions; /* of the entities that move */
    Trails paths;     /* of the players */
    Trails looks;     /* their headings and zooms */
    double *turned;   /* each player's heading, not wrapped at 360 so that it can be interpolated */
    int64_t *player_due; /* the next frame on which each is noted */
    bool *moves;         /* for each row */
    ARRAY(Index) movers;
    TextList mounts; /* the first is NULL, which stands for those past the limit too */
    int64_t sample_every;
    int64_t now;
    bool has_headings;
};

Recorder *recorder_new(Arena *arena, DrawnSet *drawn, const Recording *recording, Stops *stops) {
    const Index tracks = recording->track_count;
    Recorder *recorder = ARENA_NEW(arena, Recorder, 1);
    *recorder = (Recorder){
        .arena = arena,
        .drawn = drawn,
        .recording = recording,
        .stops = stops,
        .chart = chart_new(arena, stops),
        .history = history_new(arena, stops, drawn->count + tracks, REPLAY_CHANNEL_COUNT),
        .explanations = explanations_new(arena),
        .happenings = {.arena = arena, .drawn = drawn},
        .positions = trails_new(arena, drawn->count, drawn->quantum, MOST_ENTITY_CORNERS),
        .paths = trails_new(arena, tracks, drawn->quantum, MOST_PLAYER_CORNERS),
        .looks = trails_new(arena, tracks, HEADING_QUANTUM, MOST_PLAYER_CORNERS),
        .turned = ARENA_NEW(arena, double, (size_t)tracks),
        .player_due = ARENA_NEW(arena, int64_t, (size_t)tracks),
        .moves = ARENA_NEW(arena, bool, (size_t)drawn->count)};
    /* Each pass of a player takes an AI through every interval, twice. */
    recorder->history.spare_channel = CHANNEL_EXPLANATIONS + TOPIC_THINKING;
    ARRAY_PUSH(&recorder->mounts, NULL);
    return recorder;
}

static Vec3 drawn_position(const Recorder *recorder, Vec3 position) {
    return (Vec3){position.x, position.y, drawn_height(recorder->drawn, position)};
}

static void add_position(Recorder *recorder, Index entity, int64_t frame, Vec3 position) {
    const Index row = recorder->drawn->rows[entity];
    if (row != NONE && recorder->moves[row]) {
        trails_add(&recorder->positions, row, frame, drawn_position(recorder, position));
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

static Index row_of(const Recorder *recorder, Index entity) {
    return entity != NONE ? recorder->drawn->rows[entity] : NONE;
}

/* Each returns whether anything changed. */
static bool note_explanations(Recorder *recorder, Sim *sim, const Frame *frame, Index entity) {
    const Index row = row_of(recorder, entity);
    bool changed = false;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const int32_t channel = CHANNEL_EXPLANATIONS + (int32_t)topic;
        const int32_t former = history_latest(&recorder->history, row, channel);
        changed |= history_set(
            &recorder->history, row, channel, recorder->now,
            explanations_follow(&recorder->explanations, former, sim, frame, entity, topic));
    }
    return changed;
}

static bool note_state(Recorder *recorder, Sim *sim, Index entity, const EntityState *state) {
    const int32_t values[CHANNEL_EXPLANATIONS] = {
        [CHANNEL_KIND] =
            (int32_t)(state->present ? state->kind
                                     : recorder->drawn->mission->entities[entity].kind),
        [CHANNEL_GROUP] = drawn_add_group(recorder->drawn, sim_world(sim)->entities[entity].group),
        [CHANNEL_RIDES] = state->present ? row_of(recorder, state->rides) : NONE,
        [CHANNEL_COST_NS] = history_cost((double)sim_update_cost_ns(sim, entity)),
        [CHANNEL_ENEMY] = 1 + row_of(recorder, sim_enemy_in_reach(sim, entity))};
    bool changed = false;
    for (int32_t channel = 0; channel < CHANNEL_EXPLANATIONS; channel++) {
        changed |= history_set(&recorder->history, row_of(recorder, entity), channel, recorder->now,
                               values[channel]);
    }
    return changed;
}

static void note_entity(Recorder *recorder, Sim *sim, const Frame *frame, Index entity) {
    if (row_of(recorder, entity) == NONE) {
        return;
    }
    const Entity *written = &recorder->drawn->mission->entities[entity];
    const EntityState state = sim_entity(sim, entity);
    const bool judged = note_explanations(recorder, sim, frame, entity);
    const bool changed = note_state(recorder, sim, entity, &state) || judged;
    if (state.present &&
        (state.has_route || state.played || state.rides != NONE || state.mode != MODE_NONE ||
         written->recorded || written->schedule != NONE)) {
        follow(recorder, entity);
        follow(recorder, state.rides);
    }
    if (changed && world_is_present(sim_world(sim), entity)) {
        add_position(recorder, entity, recorder->now, sim_position(sim, entity));
    }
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

static void note_player(Recorder *recorder, Index track, const Pose *pose, bool wakes) {
    const bool has_heading = !isnan(pose->heading);
    const ShownState shown = has_heading ? SHOWN_PLAYER_WITH_HEADING : SHOWN_PLAYER;
    history_set(&recorder->history, recorder->drawn->count + track, CHANNEL_STATE, recorder->now,
                (int32_t)(pose->present ? shown : SHOWN_ABSENT));
    if (!pose->present) {
        return;
    }
    history_set(&recorder->history, recorder->drawn->count + track, CHANNEL_MOUNT, recorder->now,
                mount_number(&recorder->mounts, pose->mount));
    history_set(&recorder->history, recorder->drawn->count + track, CHANNEL_QUIET, recorder->now,
                !wakes);
    trails_add(&recorder->paths, track, recorder->now, drawn_position(recorder, pose->position));
    if (has_heading) {
        recorder->turned[track] += heading_turn(recorder->turned[track], pose->heading);
        recorder->has_headings = true;
    }
    trails_add(&recorder->looks, track, recorder->now,
               (Vec3){recorder->turned[track], pose->zoom * ZOOM_SCALE, 0});
}

/* The two ends of a straight stretch tell all of it. A new role may change who wakes things. */
static void note_players(Recorder *recorder, Sim *sim, const Frame *frame) {
    const int64_t now = frame->new_role_count > 0 ? INT64_MAX : frame->index;
    for (Index i = 0; i < recorder->recording->track_count; i++) {
        if (recorder->player_due[i] <= now) {
            const Pose pose = sim_player(sim, i);
            note_player(recorder, i, &pose, sim_world(sim)->players[i].wakes);
            recorder->player_due[i] = sim_player_turns_at(sim, i) - 1;
        }
    }
}

static void sample_movers(Recorder *recorder, Sim *sim) {
    for (size_t i = 0; i < recorder->movers.count; i++) {
        const Index entity = recorder->movers.items[i];
        if (world_is_present(sim_world(sim), entity)) {
            add_position(recorder, entity, recorder->now, sim_position(sim, entity));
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
    happenings_note(&recorder->happenings, sim, frame);
    if (frame->index == 0) {
        const TextList *machines = &sim_world(sim)->machines;
        recorder->machines = arena_copy(recorder->arena, (const void *)machines->items,
                                        machines->count, sizeof(const char *));
    }
    /* Both ends of a jump are kept, so that it is not drawn as a slide. */
    for (size_t i = 0; i < frame->teleport_count; i++) {
        const Teleport *jump = &frame->teleports[i];
        add_position(recorder, jump->entity, recorder->now - 1, jump->from);
        add_position(recorder, jump->entity, recorder->now, sim_position(sim, jump->entity));
    }
    recorder->reconsidered.count = 0;
    sim_list_reconsidered(sim, &recorder->reconsidered);
    for (size_t i = 0; i < recorder->reconsidered.count; i++) {
        note_entity(recorder, sim, frame, recorder->reconsidered.items[i]);
    }
    note_players(recorder, sim, frame);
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
    happenings_finish(&recorder->happenings, json);
    explanations_finish(
        &recorder->explanations,
        (Wording){NULL, recorder->drawn->mission, recorder->recording, recorder->machines}, json);
    policies_write_scales(recorder->drawn->mission, &recorder->mounts, json);
    ARRAY_FREE(&recorder->reconsidered);
    ARRAY_FREE(&recorder->mounts);
    ARRAY_FREE(&recorder->movers);
}
