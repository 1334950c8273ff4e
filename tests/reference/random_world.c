#include "random_world.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/random.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    Random random;
    Buffer text;
    bool lattice;
    double span; /* of the world, in hundreds */
    double duration;
    int entities;
    int events;
    int vehicles; /* the first entities */
    int groups;
    int locations;
    int days;
    bool *located; /* by entity */
    int players;
    int policies;
    int triggers;
    int copies; /* that counts have made so far */
    const char *names[12];
    int recorded_percent;
    Indexes recorded; /* the entities that are */
} Maker;

static int below(Maker *maker, int limit) {
    return (int)(random_next(&maker->random) % (uint64_t)limit);
}

static bool chance(Maker *maker, int percent) {
    return below(maker, 100) < percent;
}

static double pick(Maker *maker, const double *values, size_t count) {
    return values[below(maker, (int)count)];
}

#define PICK(maker, ...)                                                                           \
    pick((maker), (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))
#define WORD(maker, ...)                                                                           \
    ((const char *[]){__VA_ARGS__})[below((maker), COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* Each call draws at most once, so the order in which arguments are evaluated cannot matter. */
#define SAY(maker, ...) buffer_format(&(maker)->text, __VA_ARGS__)

static void say_number(Maker *maker, const char *key, double value) {
    SAY(maker, "%s: %s, ", key, isinf(value) ? "null" : number_text(value).text);
}

static void say_flag(Maker *maker, const char *key, int percent) {
    SAY(maker, "%s: %s, ", key, chance(maker, percent) ? "true" : "false");
}

static double coordinate(Maker *maker) {
    return maker->lattice ? 50 * below(maker, (int)maker->span * 2)
                          : round(random_fraction(&maker->random) * maker->span * 1e5) / 1000;
}

static Vec3 point(Maker *maker) {
    Vec3 at = {0};
    at.x = coordinate(maker);
    at.y = maker->lattice && chance(maker, 60) ? 0 : coordinate(maker);
    at.z = chance(maker, 15) ? coordinate(maker) / 5 : 0;
    return at;
}

static void say_point(Maker *maker, const char *key) {
    const Vec3 at = point(maker);
    SAY(maker, "%s: [%s, %s, %s], ", key, number_text(at.x).text, number_text(at.y).text,
        number_text(at.z).text);
}

static void say_think(Maker *maker) {
    SAY(maker, "think: {");
    say_number(maker, "min_distance", PICK(maker, 0, 50, 100, 300));
    say_number(maker, "max_distance", PICK(maker, 100, 300, 600, 600, 1100));
    say_number(maker, "max_frames", PICK(maker, 1, 2, 5, 10, 10, 30, 64, 65, 200));
    say_flag(maker, "full_rate_in_view", 85);
    say_number(maker, "frame_seconds", PICK(maker, 0, 0, 0, 0.016, 0.25));
    SAY(maker, "}, ");
}

static void say_view_and_activation(Maker *maker) {
    SAY(maker, "view: {test: %s, ", WORD(maker, "cone", "cone", "cone", "cone", "none", "areas"));
    say_number(maker, "distance", PICK(maker, 300, 700, 1600, INFINITY));
    say_number(maker, "fog", PICK(maker, 250, 500, INFINITY, INFINITY));
    say_number(maker, "zoom", PICK(maker, 0.5, 1, 1, 3));
    say_number(maker, "width", PICK(maker, 600, 1200, 1920));
    SAY(maker, "},\nareas: {lift: 32, nodes: [[1, 0, 0, -300, 1, 2], [0.6, 0.8, 0, -700, -1, -2], "
               "[0, 0, 1, -90, 0, -3]], visible: [[0, 1], [0, 1, 2], [1, 2]]},\n");
    SAY(maker, "activation: {shape: %s, distances: {", WORD(maker, "round", "round", "square"));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        say_number(maker, KIND_NAMES[kind], PICK(maker, 0, 50, 100, 150, 250, 250, 500));
    }
    SAY(maker, "}, ");
    say_number(maker, "moving_multiplier", PICK(maker, 0.5, 1, 2, 2));
    say_flag(maker, "enabled", 92);
    say_flag(maker, "limit_to_view", 70);
    say_flag(maker, "frozen_units_wake", 60);
    say_flag(maker, "assume_flagged", 10);
    SAY(maker, "},\n");
}

static void say_days(Maker *maker, int percent) {
    const int surely = below(maker, maker->days);
    SAY(maker, "days: [");
    for (int day = 0; day < maker->days; day++) {
        if (day == surely || chance(maker, percent)) {
            SAY(maker, "d%d, ", day);
        }
    }
    SAY(maker, "], ");
}

static void say_settings(Maker *maker, double frame_rate) {
    SAY(maker, "{lodlint: 1, machines: [hc], seed: %d, ", below(maker, 1000));
    SAY(maker, "metric: %s, ", WORD(maker, "space", "ground"));
    SAY(maker, "enemies: %s, ",
        WORD(maker, "[]", "[[west, east]]", "[[west, east], [east, rebel]]", "[[rebel, rebel]]"));
    SAY(maker, "host: %s, ", chance(maker, 20) ? maker->names[0] : "null");
    say_number(maker, "frame_rate", frame_rate);
    SAY(maker, "costs: {frame: 7, change: 0.25, teleport: 3, path: 11}, ");
    SAY(maker,
        "archetypes: [{id: slow, cost: 3, think: {max_frames: 7, full_rate_in_view: false}}], ");
    say_view_and_activation(maker);
    say_think(maker);
    SAY(maker, "\nschedule_lod: {full_distance: 100, ");
    say_number(maker, "simplified_distance", PICK(maker, 100, 200, 450));
    say_flag(maker, "hysteresis", 50);
    say_flag(maker, "teleport", 80);
    say_flag(maker, "suppress_animation", 70);
    say_flag(maker, "issue_commands", 85);
    SAY(maker, "},\nclock: {start: \"%02d:00\", ", below(maker, 24));
    say_number(maker, "scale", PICK(maker, 1, 120, 900, 3600, 20000));
    if (maker->days > 0) {
        say_days(maker, 100);
        SAY(maker, "day: d%d", below(maker, maker->days));
    }
    SAY(maker, "},\nstreaming: {");
    say_flag(maker, "enabled", 90);
    say_number(maker, "detail", PICK(maker, 0.5, 1, 1, 2));
    say_number(maker, "look_ahead", PICK(maker, 0, 0.5, 5));
    say_number(maker, "memory_budget", PICK(maker, 0, 1500, 4000, INFINITY));
    say_number(maker, "load_rate", PICK(maker, 100, 1500, INFINITY, INFINITY));
    SAY(maker, "},\n");
}

static void say_link(Maker *maker, int from, int to, int one_way_percent) {
    SAY(maker, "{from: l%d, to: l%d, ", from, to);
    say_number(maker, "length", PICK(maker, 0, 2, 50, 50, 900, INFINITY, INFINITY, INFINITY));
    say_flag(maker, "one_way", one_way_percent);
    SAY(maker, "}, ");
}

static void say_town(Maker *maker) {
    SAY(maker, "locations: [");
    for (int i = 0; i < maker->locations; i++) {
        SAY(maker, "{id: l%d, ", i);
        say_point(maker, "position");
        SAY(maker, "}, ");
    }
    SAY(maker, "],\nlinks: [");
    for (int i = chance(maker, 75) ? 1 : maker->locations; i < maker->locations; i++) {
        SAY(maker, "[l%d, l%d], ", i, below(maker, i));
        say_link(maker, i, i - 1, 20);
        say_link(maker, i, below(maker, maker->locations), 70);
    }
    SAY(maker, "],\nschedules: [");
    for (int i = 0; i < 2; i++) {
        SAY(maker, "{id: s%d, blocks: [", i);
        for (int hour = i; hour < 24; hour += 5) {
            SAY(maker, "{from: \"%02d:00\", to: \"%02d:30\", priority: %d, ", hour,
                (hour + 3 + below(maker, 4)) % 24, hour);
            if (maker->days > 0 && chance(maker, 60)) {
                say_days(maker, 30);
            }
            SAY(maker, "location: l%d}, ", below(maker, maker->locations));
        }
        SAY(maker, "]}, ");
    }
    SAY(maker, "],\n");
}

static void say_band(Maker *maker, int index, double within) {
    SAY(maker, "{id: b%d, state: %s, ", index,
        WORD(maker, "active", "active", "simplified", "frozen", "absent"));
    say_number(maker, "every", PICK(maker, 0, 0.5, 3, INFINITY, INFINITY, INFINITY));
    say_number(maker, "cost", PICK(maker, 0, 20.5, INFINITY, INFINITY));
    if (isfinite(within)) {
        say_number(maker, "within", within);
        say_number(maker, "leave", within + PICK(maker, 0, 50, 250, INFINITY));
        say_number(maker, "within_in_view",
                   within + PICK(maker, 100, 400, INFINITY, INFINITY, INFINITY));
        say_number(maker, "cap", PICK(maker, 0, 1, 3, 6, 20, INFINITY, INFINITY, INFINITY));
    }
    SAY(maker, "}, ");
}

static void say_policy(Maker *maker, int index) {
    SAY(maker, "  {id: y%d, overflow: %s, ", index, WORD(maker, "demote", "refuse"));
    say_number(maker, "poll", PICK(maker, 0, 0, 0, 0.1, 1, 2.5));
    say_number(maker, "enter_delay", PICK(maker, 0, 0, 0.5, 2));
    say_number(maker, "leave_delay", PICK(maker, 0, 0, 1, 5));
    if (chance(maker, 50)) {
        SAY(maker, "shape: %s, cell_origin: [-25, 10, 0], ", WORD(maker, "round", "square"));
        SAY(maker, "viewers: {%s}, ", WORD(maker, "", "plane: 0", "plane: 0.5, car: 2"));
        say_number(maker, "cell", PICK(maker, 4, 50, INFINITY, INFINITY));
        say_flag(maker, "scale_by_zoom", 35);
    }
    if (chance(maker, 40)) {
        SAY(maker, "far_plane: %s, ", WORD(maker, "round", "flat"));
        SAY(maker, "body: %s, ", WORD(maker, "point", "box", "sphere"));
        say_number(maker, "default_size", PICK(maker, 0, 2, 90));
    }
    say_flag(maker, "late", 25);
    SAY(maker, "bands: [");
    const int bands = below(maker, 4);
    double within = -50;
    for (int i = 0; i < bands; i++) {
        within += PICK(maker, 50, 150, 300, 300);
        say_band(maker, i, within);
    }
    say_band(maker, bands, INFINITY);
    SAY(maker, "]},\n");
}

static void say_route(Maker *maker) {
    const int points = 1 + below(maker, 4);
    SAY(maker, "route: {loop_to: %d, ", below(maker, points));
    say_number(maker, "speed", PICK(maker, 1.4, 5, 25, 100));
    say_flag(maker, "loop", 60);
    SAY(maker, "points: [");
    for (int i = 0; i < points; i++) {
        SAY(maker, "{");
        say_point(maker, "position");
        say_number(maker, "wait", PICK(maker, 0, 0, 0.05, 2, 9));
        SAY(maker, "%s}, ", chance(maker, 20) ? "speed: 50" : "");
    }
    SAY(maker, "]}, ");
}

static const char *machine(Maker *maker) {
    return chance(maker, 50) ? maker->names[below(maker, maker->players)]
                             : WORD(maker, "hc", "server");
}

static void say_side_and_flag(Maker *maker) {
    SAY(maker, "side: %s, ", WORD(maker, "west", "east", "rebel", "null"));
    SAY(maker, "owner: %s, ", chance(maker, 25) ? machine(maker) : "server");
    say_flag(maker, "dynamic", 75);
    say_number(maker, "chance", PICK(maker, 0.5, 1, 1, 1, 1, 1, 1, 1, 1, 1));
    if (maker->policies > 0 && chance(maker, 45)) {
        SAY(maker, "policy: y%d, ", below(maker, maker->policies));
        if (chance(maker, 20)) {
            say_point(maker, "anchor");
        }
    }
    if (chance(maker, 35)) {
        say_route(maker);
    }
}

static void say_detail(Maker *maker) {
    say_number(maker, "size", PICK(maker, 0, 0.5, 1, 2, 6));
    say_number(maker, "memory", PICK(maker, 0, 300, 300, 1000));
    SAY(maker, "asset: %s, ", WORD(maker, "a", "b", "null", "null", "null"));
    say_number(maker, "hide_distance", PICK(maker, 200, 400, INFINITY, INFINITY));
    SAY(maker, "levels: [%s], ",
        WORD(maker, "", "", "{distance: 50, memory: 100}",
             "{distance: 100, memory: 70}, {distance: 250, memory: 30}"));
}

static bool is_played(Maker *maker, int entity) {
    const char *id = arena_format(maker->arena, "e%d", entity);
    for (int i = 0; i < maker->players; i++) {
        if (text_equal(maker->names[i], id)) {
            return true;
        }
    }
    return false;
}

static void say_entity(Maker *maker, int index, bool *driven) {
    const bool vehicle = index < maker->vehicles;
    int count = 0;
    SAY(maker, "  {id: e%d, kind: %s, ", index,
        vehicle ? WORD(maker, "vehicle", "empty_vehicle")
                : WORD(maker, "character", "character", "character", "prop"));
    say_point(maker, "position");
    say_side_and_flag(maker);
    if (chance(maker, 55)) {
        SAY(maker, "group: g%d, ", below(maker, maker->groups));
    }
    maker->located[index] = chance(maker, 30);
    if (maker->located[index]) {
        SAY(maker, "schedule: %s, ", WORD(maker, "s0", "s0", "s1", "s1", "null"));
        SAY(maker, "location: l%d, ", below(maker, maker->locations));
        say_number(maker, "speed", PICK(maker, 1.4, 10, 50, 400));
    }
    if (!vehicle && chance(maker, 20)) {
        const int ridden = below(maker, maker->vehicles);
        const bool drives = !driven[ridden] && chance(maker, 60);
        driven[ridden] = driven[ridden] || drives;
        SAY(maker, "rides: e%d, seat: %s, ", ridden, drives ? "driver" : "cargo");
    } else if (!vehicle && chance(maker, 10)) {
        count = 1 + below(maker, 4);
        SAY(maker, "count: %d, spread: 120, ", count);
    }
    if (chance(maker, 15)) {
        SAY(maker, "archetype: slow, ");
    }
    if (chance(maker, 15)) {
        say_think(maker);
    }
    if (chance(maker, 40)) {
        say_detail(maker);
    }
    if (count == 0 && chance(maker, maker->recorded_percent) && !is_played(maker, index)) {
        SAY(maker, "recorded: true, ");
        ARRAY_PUSH(&maker->recorded, index + maker->copies);
    } else {
        say_flag(maker, "playable", 5);
    }
    maker->copies += count > 0 ? count - 1 : 0;
    say_flag(maker, "can_wake", 85);
    say_flag(maker, "simulated", 93);
    SAY(maker, "%s},\n", chance(maker, 10) ? "cost: 12.3456" : "");
}

static void say_town_event(Maker *maker) {
    const int entity = below(maker, maker->entities);

    if (maker->located[entity]) {
        SAY(maker, "type: set_schedule, entity: e%d, schedule: s%d", entity, below(maker, 2));
    } else {
        SAY(maker, "type: set_clock, clock: \"%02d:00\", ", below(maker, 24));
        if (maker->days > 0 && chance(maker, 50)) {
            SAY(maker, "day: d%d", below(maker, maker->days));
        }
    }
    SAY(maker, "},\n");
}

static void say_event(Maker *maker, bool timed) {
    SAY(maker, "  {");
    if (timed) {
        SAY(maker, "time: %d, ", below(maker, (int)maker->duration + 1));
    }
    const EventType type = (EventType)below(maker, EVENT_TYPE_COUNT);
    if (type == EVENT_SET_SCHEDULE || type == EVENT_SET_CLOCK) {
        say_town_event(maker);
        return;
    }
    const bool of_group = type >= EVENT_CREATE && type <= EVENT_SET_DYNAMIC && chance(maker, 50);
    SAY(maker, "type: %s, ", EVENT_NAMES[type]);
    const int entity = below(maker, maker->entities);
    if (type != EVENT_DISCONNECT && !of_group) {
        SAY(maker, "entity: e%d, ", entity);
    }
    if (type == EVENT_JOIN || of_group) {
        SAY(maker, "group: g%d, ", below(maker, maker->groups));
    }
    if (type == EVENT_GET_IN) {
        const int vehicle = below(maker, maker->vehicles);
        SAY(maker, "vehicle: e%d, ", vehicle != entity ? vehicle : (vehicle + 1) % maker->vehicles);
        SAY(maker, "seat: %s, ", WORD(maker, "driver", "cargo"));
    }
    if (type == EVENT_CREATE || type == EVENT_SET_OWNER || type >= EVENT_DISCONNECT) {
        SAY(maker, "machine: %s, ", machine(maker));
    }
    if (type == EVENT_SET_DYNAMIC) {
        say_flag(maker, "value", 50);
    }
    SAY(maker, "%s},\n", type == EVENT_COMMAND ? "name: setDir" : "");
}

static void say_trigger(Maker *maker, int index) {
    SAY(maker, "  {id: t%d, ", index);
    say_number(maker, "delay", PICK(maker, 0, 0, 0.25, 3));
    say_flag(maker, "fired", 10);
    if (chance(maker, 90)) {
        SAY(maker, "area: {shape: %s, ", WORD(maker, "ellipse", "rectangle"));
        say_point(maker, "center");
        SAY(maker, "size: [%s], ", WORD(maker, "100, 100", "0, 300", "50, 400", "350, 200"));
        say_number(maker, "angle", PICK(maker, 0, 0, 90, 33));
        SAY(maker, "}, ");
    }
    SAY(maker, "events: [\n");
    for (int i = below(maker, 4); i > 0; i--) {
        say_event(maker, false);
    }
    SAY(maker, "]},\n");
}

static void say_cast(Maker *maker) {
    SAY(maker, "groups: [\n");
    for (int i = 0; i < maker->groups; i++) {
        SAY(maker, "  {id: g%d, ", i);
        say_side_and_flag(maker);
        SAY(maker, "},\n");
    }
    SAY(maker, "],\nentities: [\n");
    bool *driven = ARENA_NEW(maker->arena, bool, (size_t)maker->vehicles);
    for (int i = 0; i < maker->entities; i++) {
        say_entity(maker, i, driven);
    }
    SAY(maker, "],\nevents: [\n");
    for (int i = 0; i < maker->events; i++) {
        say_event(maker, true);
    }
    SAY(maker, "],\npolicies: [\n");
    for (int i = 0; i < maker->policies; i++) {
        say_policy(maker, i);
    }
    SAY(maker, "],\ntriggers: [\n");
    for (int i = 0; i < maker->triggers; i++) {
        say_trigger(maker, i);
    }
    SAY(maker, "]}\n");
}

static Sample next_sample(Maker *maker, Sample sample, double pace) {
    /* A slow track also has several samples within a few frames. */
    const double longest = maker->duration / (pace < 0.1 ? PICK(maker, 8, 200, 200, 200) : 8);
    sample.time += maker->lattice ? PICK(maker, 1, 2, 5, 20)
                                  : 0.01 + random_fraction(&maker->random) * longest;
    sample.cut = chance(maker, 6);
    sample.present = chance(maker, 94);
    if (chance(maker, 80)) {
        sample.position =
            vec_between(sample.position, point(maker), sample.cut || maker->lattice ? 1 : pace);
    }
    if (!isnan(sample.heading) && chance(maker, 70)) {
        sample.heading = maker->lattice
                             ? 45 * below(maker, 8)
                             : sample.heading + 200 * random_fraction(&maker->random) - 100;
    }
    if (chance(maker, 3)) {
        sample.heading = isnan(sample.heading) ? 90 : NAN;
    }
    if (!isnan(sample.zoom) && chance(maker, 40)) {
        sample.zoom = PICK(maker, 0.5, 1, 1, 4);
    }
    if (chance(maker, 15)) {
        sample.mount = WORD(maker, NULL, "foot", "plane", "car");
    }
    return sample;
}

static Track make_track(Maker *maker, int index) {
    const double pace = PICK(maker, 0.02, 0.2, 1);
    const double end = index > 0 && chance(maker, 30) ? maker->duration / 2 : maker->duration;
    Sample sample = {.position = point(maker), .present = true};
    sample.time = index > 0 && chance(maker, 30) ? floor(maker->duration / 4) : 0;
    sample.heading = chance(maker, 80) ? 0 : NAN;
    sample.zoom = chance(maker, 40) ? 1 : NAN;
    ARRAY(Sample) samples = {0};
    ARRAY_PUSH(&samples, sample);
    while (sample.time < end) {
        sample = next_sample(maker, sample, pace);
        ARRAY_PUSH(&samples, sample);
    }
    return (Track){
        maker->names[index], {0}, arena_adopt(maker->arena, samples.items), samples.count};
}

/* Some turn many times within a look, and some within a frame. */
static RecordedTrack make_recorded_track(Maker *maker, Index entity) {
    const double pace = PICK(maker, 0, 0.002, 0.02, 0.2, 1);
    const double tempo = PICK(maker, 0.02, 0.2, 1);
    const double end = chance(maker, 30) ? maker->duration / 2 : maker->duration;
    Sample sample = {.position = point(maker), .heading = NAN, .zoom = NAN, .present = true};
    sample.time = chance(maker, 30) ? floor(maker->duration / 4) : 0;
    Fixes fixes = {0};
    for (fixes_add_sample(&fixes, &sample); sample.time < end; fixes_add_sample(&fixes, &sample)) {
        const double time = sample.time;
        sample = next_sample(maker, sample, pace);
        sample.time = time + (sample.time - time) * tempo;
    }
    Settings settings = settings_default();
    return recorded_track(&settings, entity, arena_adopt(maker->arena, fixes.items), fixes.count);
}

static void add_recorded_tracks(Maker *maker, Recording *recording) {
    RecordedTrack *tracks = ARENA_NEW(maker->arena, RecordedTrack, maker->recorded.count);
    recording->recorded = tracks;
    for (size_t i = 0; i < maker->recorded.count; i++) {
        if (chance(maker, 95)) {
            tracks[recording->recorded_count++] =
                make_recorded_track(maker, maker->recorded.items[i]);
        }
    }
    ARRAY_FREE(&maker->recorded);
}

RandomWorld random_world(Arena *arena, uint64_t seed) {
    Maker maker = {.arena = arena, .random = {seed}};
    const double frame_rate = PICK(&maker, 1, 4, 10, 30, 60);
    /* Crowds of enemies, and large groups that many events change, take paths of their own. */
    const bool crowded = chance(&maker, 10);
    maker.duration = ceil((crowded ? 100 : PICK(&maker, 100, 300, 300, 700, 2200)) / frame_rate);
    maker.lattice = chance(&maker, 50);
    maker.span = PICK(&maker, 3, 8, 8, 20, 60);
    maker.entities = crowded ? 250 : (int)PICK(&maker, 12, 12, 25, 50);
    maker.vehicles = crowded ? 4 : 1 + maker.entities / 6;
    maker.groups = crowded ? (int)PICK(&maker, 3, 100) : 1 + maker.entities / 5;
    maker.events = (int)(crowded ? PICK(&maker, 0, 600) : PICK(&maker, 0, 3, 10, 40, 150));
    maker.locations = 2 + below(&maker, 6);
    maker.days = (int)PICK(&maker, 0, 1, 2, 3, 7);
    maker.located = ARENA_NEW(arena, bool, (size_t)maker.entities);
    maker.players = (int)PICK(&maker, 1, 1, 2, 3, 4, 10);
    maker.policies = (int)PICK(&maker, 0, 1, 1, 3);
    maker.triggers = (int)PICK(&maker, 0, 0, 2, 8);
    Track *tracks = ARENA_NEW(arena, Track, (size_t)maker.players);
    const int first_played = below(&maker, maker.entities);
    for (int i = 0; i < maker.players; i++) {
        maker.names[i] = chance(&maker, 50)
                             ? arena_format(arena, "e%d", (first_played + i) % maker.entities)
                             : arena_format(arena, "p%d", i);
        tracks[i] = make_track(&maker, i);
    }
    maker.recorded_percent = (int)PICK(&maker, 0, 0, 20, 90);
    say_settings(&maker, frame_rate);
    say_town(&maker);
    say_cast(&maker);
    Recording recording = {.tracks = tracks, .track_count = maker.players};
    add_recorded_tracks(&maker, &recording);
    return (RandomWorld){buffer_finish(&maker.text, arena), recording,
                         below(&maker, maker.players)};
}
