#include "report/map/film.h"

#include "report/map/affected.h"
#include "report/map/history.h"
#include "report/map/loads.h"
#include "report/map/trails.h"

enum {
    MOST_PLACE_SAMPLES = 4000000,
    MOST_ENTITY_CORNERS = 120000,
    MOST_PLAYER_CORNERS = 40000,
    /* Makes a zoom as finely kept as a heading in degrees. */
    ZOOM_SCALE = 100
};

static const double HEADING_QUANTUM = 0.1;

struct Film {
    Roster *roster;
    Index track_count;
    const Stops *stops;
    Affected *affected;
    Loads *loads;
    History history;
    Trails places;  /* of the entities that move */
    Trails paths;   /* of the players */
    Trails looks;   /* their headings and zooms */
    double *turned; /* each player's heading, not wrapped at 360 so that it can be interpolated */
    bool *moves;    /* for each row */
    ARRAY(Index) movers;
    int64_t sample_every;
    int64_t now;
};

Film *film_new(Arena *arena, Roster *roster, const Recording *recording, Stops *stops) {
    const Index tracks = recording->track_count;
    Film *film = ARENA_NEW(arena, Film, 1);
    *film = (Film){.roster = roster,
                   .track_count = tracks,
                   .stops = stops,
                   .affected = affected_new(arena, roster->mission, recording),
                   .loads = loads_new(arena, stops),
                   .history = history_new(arena, stops, roster->count + tracks),
                   .places = trails_new(arena, roster->count, roster->quantum, MOST_ENTITY_CORNERS),
                   .paths = trails_new(arena, tracks, roster->quantum, MOST_PLAYER_CORNERS),
                   .looks = trails_new(arena, tracks, HEADING_QUANTUM, MOST_PLAYER_CORNERS),
                   .turned = ARENA_NEW(arena, double, (size_t)tracks),
                   .moves = ARENA_NEW(arena, bool, (size_t)roster->count)};
    return film;
}

static void add_place(Film *film, Index entity, int64_t frame, Vec3 place) {
    const Index row = film->roster->rows[entity];
    if (row != NONE && film->moves[row]) {
        trails_add(&film->places, row, frame, place.x, place.y);
    }
}

static void follow(Film *film, Index entity) {
    const Index row = entity != NONE ? film->roster->rows[entity] : NONE;
    if (row == NONE || film->moves[row]) {
        return;
    }
    film->moves[row] = true;
    ARRAY_PUSH(&film->movers, entity);
    if (film->now > 0) {
        add_place(film, entity, film->now - 1, film->roster->mission->entities[entity].position);
    }
}

static ShownState shown_state(const EntityState *state) {
    if (state->played) {
        return SHOWN_PLAYER;
    }
    return state->active ? SHOWN_AWAKE : SHOWN_FROZEN;
}

static void note_entity(void *context, Index entity, const EntityState *state, const Cause *cause) {
    (void)cause;
    Film *film = context;
    const Index row = film->roster->rows[entity];
    if (row == NONE) {
        return;
    }
    if (!state->present) {
        history_set(&film->history, row, CHANNEL_STATE, film->now, SHOWN_ABSENT);
        return;
    }
    const int32_t values[CHANNEL_COUNT] = {
        [CHANNEL_STATE] = (int32_t)shown_state(state),
        [CHANNEL_KIND] = (int32_t)state->kind,
        [CHANNEL_GROUP] = roster_add_group(film->roster, state->group),
        [CHANNEL_RIDES] = state->rides != NONE ? film->roster->rows[state->rides] : NONE,
        [CHANNEL_MODE] = (int32_t)state->mode,
        [CHANNEL_LOAD] = (int32_t)state->load,
        [CHANNEL_LEVEL] = state->level,
        [CHANNEL_OWNER] = state->owner};
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        history_set(&film->history, row, channel, film->now, values[channel]);
    }
    if (state->has_route || state->played || state->rides != NONE ||
        film->roster->mission->entities[entity].schedule != NONE) {
        follow(film, entity);
        follow(film, state->rides);
    }
    add_place(film, entity, film->now, state->position);
}

static void note_player(Film *film, Index track, const Pose *pose) {
    const bool has_heading = !isnan(pose->heading);
    const ShownState shown = has_heading ? SHOWN_PLAYER_WITH_HEADING : SHOWN_PLAYER;
    history_set(&film->history, film->roster->count + track, CHANNEL_STATE, film->now,
                (int32_t)(pose->present ? shown : SHOWN_ABSENT));
    if (!pose->present) {
        return;
    }
    trails_add(&film->paths, track, film->now, pose->position.x, pose->position.y);
    if (has_heading) {
        film->turned[track] += heading_turn(film->turned[track], pose->heading);
        trails_add(&film->looks, track, film->now, film->turned[track], pose->zoom * ZOOM_SCALE);
    }
}

static void sample_movers(Film *film, Sim *sim) {
    for (size_t i = 0; i < film->movers.count; i++) {
        const EntityState state = sim_entity(sim, film->movers.items[i]);
        if (state.present) {
            add_place(film, film->movers.items[i], film->now, state.position);
        }
    }
}

/* With a stride of the whole replay, only the pinned frames and the two ends are stops. */
static bool is_pinned(const Film *film) {
    Stops pinned = *film->stops;
    pinned.stride = pinned.frames;
    return stops_hold(&pinned, film->now);
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    Film *film = context;
    film->now = frame->index;
    loads_add(film->loads, frame);
    /* Both ends of a jump are kept, so that it is not drawn as a slide. */
    for (size_t i = 0; i < frame->teleport_count; i++) {
        const Teleport *jump = &frame->teleports[i];
        add_place(film, jump->entity, film->now - 1, jump->from);
        add_place(film, jump->entity, film->now, sim_entity(sim, jump->entity).position);
    }
    affected_visit(film->affected, sim, frame, note_entity, film);
    for (Index i = 0; i < film->track_count; i++) {
        const Pose pose = sim_player(sim, i);
        note_player(film, i, &pose);
    }
    film->sample_every = 1 + (int64_t)film->movers.count * film->stops->frames / MOST_PLACE_SAMPLES;
    if (film->now % film->sample_every == 0 || is_pinned(film)) {
        sample_movers(film, sim);
    }
    return true;
}

ReplayListener film_listener(Film *film) {
    return (ReplayListener){on_frame, film};
}

void film_finish(Film *film, JsonWriter *json) {
    history_finish(&film->history, json);
    json_write_integer(json, "stride", film->stops->stride);
    json_write_integer(json, "sample_every", film->sample_every);
    json_write_integer(json, "zoom_scale", ZOOM_SCALE);
    trails_finish(&film->places, json, "places");
    trails_finish(&film->paths, json, "paths");
    trails_finish(&film->looks, json, "looks");
    loads_write(film->loads, json);
    ARRAY_FREE(&film->movers);
}
