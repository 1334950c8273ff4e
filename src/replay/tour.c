/* The tour stops at the fullest clusters of AI, always going on to the nearest that is left, and
 * looks round at each. */
#include "replay/tour.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/positions.h"

enum {
    MOST_STOPS = 20,
    QUARTERS = 4
};

static const double MOST_SECONDS = 600;
static const double QUARTER_TURN_SECONDS = 1;
static const double RUNNING_METERS_PER_SECOND = 4;
static const double SMALLEST_CLUSTER_METERS = 8;
static const double LARGEST_CLUSTER_METERS = 400;
static const double CLUSTERS_ACROSS = 16;
/* Of a longer leg, only the last stretch is travelled: the rest would be empty country. */
static const double LONGEST_LEG_METERS = 3000;
static const double LAST_STRETCH_METERS = 2500;
/* With no start of its own, the tour begins this far outside the mission. */
static const double APPROACH_METERS = 1000;

typedef struct {
    Positions starts;
    Positions ai;
    Positions others;
} Sights;

typedef struct {
    double meter; /* in the mission's unit */
    bool indoors; /* walls are known and ways are not, so every leg is a jump */
    double zoom;
    double speed;
    ARRAY(Sample) samples;
} Traveller;

static void gather_sights(Sights *sights, const Mission *mission) {
    for (Index i = 0; mission != NULL && i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        Positions *list =
            kind_is_ai(entity->kind) && entity->simulated ? &sights->ai : &sights->others;
        list = entity->playable ? &sights->starts : list;
        ARRAY_PUSH(list, entity->position);
    }
}

static double cluster_size(const Positions *positions, double meter) {
    const double size = bounds_extent(positions_bounds(positions)) / CLUSTERS_ACROSS;
    return larger(SMALLEST_CLUSTER_METERS * meter, smaller(size, LARGEST_CLUSTER_METERS * meter));
}

/* Where most slots are: a lone slot far off is usually a spectator's. */
static Vec3 choose_start(const Positions *starts, const Positions *targets,
                         const Traveller *traveller) {
    if (starts->count > 0) {
        Clusters clusters = positions_cluster(starts, LARGEST_CLUSTER_METERS * traveller->meter);
        const Vec3 start = clusters.items[0].position;
        ARRAY_FREE(&clusters);
        return start;
    }
    if (targets->count == 0) {
        return (Vec3){0, 0, 0};
    }
    const Vec3 corner = positions_bounds(targets).low;
    const double approach = APPROACH_METERS * traveller->meter;
    return traveller->indoors ? targets->items[0]
                              : (Vec3){corner.x - approach, corner.y - approach, corner.z};
}

static Positions plan_stops(Vec3 start, const Positions *targets, double meter) {
    Clusters clusters = positions_cluster(targets, cluster_size(targets, meter));
    Positions stops = {0};
    Vec3 at = start;
    for (size_t left = clusters.count < MOST_STOPS ? clusters.count : MOST_STOPS; left > 0;
         left--) {
        size_t nearest = 0;
        for (size_t i = 1; i < left; i++) {
            if (vec_distance(METRIC_GROUND, at, clusters.items[i].position) <
                vec_distance(METRIC_GROUND, at, clusters.items[nearest].position)) {
                nearest = i;
            }
        }
        at = clusters.items[nearest].position;
        clusters.items[nearest] = clusters.items[left - 1];
        ARRAY_PUSH(&stops, at);
    }
    ARRAY_FREE(&clusters);
    return stops;
}

/* Where the travelled part of a leg begins. */
static Vec3 leg_start(const Traveller *traveller, Vec3 from, Vec3 to) {
    const double length = vec_distance(METRIC_GROUND, from, to);
    if (traveller->indoors) {
        return to;
    }
    return length > LONGEST_LEG_METERS * traveller->meter
               ? vec_between(to, from, LAST_STRETCH_METERS * traveller->meter / length)
               : from;
}

static double choose_speed(const Traveller *traveller, Vec3 start, const Positions *stops) {
    double length = 0;
    for (size_t i = 0; i < stops->count; i++) {
        const Vec3 from =
            leg_start(traveller, i > 0 ? stops->items[i - 1] : start, stops->items[i]);
        length += vec_distance(METRIC_GROUND, from, stops->items[i]);
    }
    const double turning = (double)(stops->count + 1) * (QUARTERS + 1) * QUARTER_TURN_SECONDS;
    return larger(RUNNING_METERS_PER_SECOND * traveller->meter, length / (MOST_SECONDS - turning));
}

static const Sample *last_sample(const Traveller *traveller) {
    return &traveller->samples.items[traveller->samples.count - 1];
}

static void go_on(Traveller *traveller, double seconds, Vec3 position, double heading, bool cut) {
    const double time = last_sample(traveller)->time + seconds;
    ARRAY_PUSH(&traveller->samples, (Sample){.time = time,
                                             .position = position,
                                             .heading = heading,
                                             .zoom = traveller->zoom,
                                             .cut = cut,
                                             .present = true});
}

static void look_round(Traveller *traveller) {
    for (int32_t i = 0; i < QUARTERS; i++) {
        const Sample last = *last_sample(traveller);
        go_on(traveller, QUARTER_TURN_SECONDS, last.position, fmod(last.heading + 90, 360), false);
    }
}

static void travel(Traveller *traveller, Vec3 to) {
    const Vec3 at = last_sample(traveller)->position;
    const Vec3 from = leg_start(traveller, at, to);
    const double heading = heading_of(to.x - at.x, to.y - at.y);
    go_on(traveller, QUARTER_TURN_SECONDS, from, heading, vec_distance(METRIC_SPACE, at, from) > 0);
    const double seconds = vec_distance(METRIC_GROUND, from, to) / traveller->speed;
    if (seconds > TIME_TOLERANCE) {
        go_on(traveller, seconds, to, heading, false);
    }
    look_round(traveller);
}

typedef struct {
    NameMap known;
    ARRAY(Track) tracks;
    const Sample *absence; /* two samples that span the tour */
} TourPlayers;

static void add_absent_player(TourPlayers *players, const char *name) {
    if (name != NULL && players->tracks.count < LIMIT_PLAYERS &&
        name_map_add(&players->known, name, 0) == NONE) {
        ARRAY_PUSH(&players->tracks,
                   (Track){.name = name, .samples = players->absence, .sample_count = 2});
    }
}

/* A replay needs every machine that the mission names to exist. */
static void add_named_players(TourPlayers *players, const Mission *mission) {
    name_map_add(&players->known, DEFAULT_PLAYER_NAME, 0);
    name_map_add(&players->known, SERVER_NAME, 0);
    for (Index i = 0; i < mission->machine_count; i++) {
        name_map_add(&players->known, mission->machines[i], 0);
    }
    add_absent_player(players, mission->host);
    for (Index i = 0; i < mission->group_count; i++) {
        add_absent_player(players, mission->groups[i].owner);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        add_absent_player(players, mission->entities[i].owner);
    }
    Arena scratch = {0};
    const EventList events = mission_all_events(&scratch, mission);
    for (size_t i = 0; i < events.count; i++) {
        add_absent_player(players, events.items[i]->machine);
    }
    arena_release(&scratch);
}

static const char *describe(Arena *arena, const Traveller *traveller, size_t stops,
                            bool has_start) {
    const char *how =
        traveller->indoors
            ? "jumps"
            : arena_format(arena, "goes in straight lines at %s m/s",
                           number_grouped(traveller->speed / traveller->meter, 0).text);
    return arena_format(arena,
                        "The path is a made-up tour, not a recording: one player %s from %s to %zu "
                        "place%s in the mission and looks round at each, in %s s.",
                        how, has_start ? "the start" : "its edge", stops, text_plural(stops),
                        number_grouped(last_sample(traveller)->time, 0).text);
}

static Recording *record(Arena *arena, const Mission *mission, const Mission *other,
                         const Traveller *traveller, const char *description) {
    Sample *absence = ARENA_NEW(arena, Sample, 2);
    absence[0] = absence[1] = (Sample){.heading = 0, .zoom = NAN};
    absence[1].time = last_sample(traveller)->time;
    TourPlayers players = {.absence = absence};
    ARRAY_PUSH(&players.tracks, (Track){.name = DEFAULT_PLAYER_NAME,
                                        .samples = arena_adopt(arena, traveller->samples.items),
                                        .sample_count = traveller->samples.count});
    add_named_players(&players, mission);
    if (other != NULL) {
        add_named_players(&players, other);
    }
    name_map_free(&players.known);
    Recording *recording = ARENA_NEW(arena, Recording, 1);
    *recording = (Recording){.tracks = arena_adopt(arena, players.tracks.items),
                             .track_count = (Index)players.tracks.count,
                             .assumptions = arena_copy(arena, &description, 1, sizeof description),
                             .assumption_count = 1,
                             .made_up = true};
    return recording;
}

Recording *tour_make(Arena *arena, const Mission *mission, const Mission *other, double zoom) {
    Sights sights = {0};
    gather_sights(&sights, mission);
    gather_sights(&sights, other);
    const Positions *targets = sights.ai.count > 0 ? &sights.ai : &sights.others;
    Traveller traveller = {.meter = 1 / mission->settings.meters_per_unit,
                           .indoors =
                               mission->settings.view.test == VIEW_AREAS && mission->areas != NULL,
                           .zoom = zoom};
    const Vec3 start = choose_start(&sights.starts, targets, &traveller);
    Positions stops = plan_stops(start, targets, traveller.meter);
    traveller.speed = choose_speed(&traveller, start, &stops);
    ARRAY_PUSH(&traveller.samples, (Sample){.position = start, .zoom = zoom, .present = true});
    look_round(&traveller);
    for (size_t i = 0; i < stops.count; i++) {
        travel(&traveller, stops.items[i]);
    }
    const char *description = describe(arena, &traveller, stops.count, sights.starts.count > 0);
    ARRAY_FREE(&stops);
    ARRAY_FREE(&sights.starts);
    ARRAY_FREE(&sights.ai);
    ARRAY_FREE(&sights.others);
    return record(arena, mission, other, &traveller, description);
}
