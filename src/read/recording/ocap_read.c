/* Reads the units, vehicles and events of an OCAP or OCAP2 recording, straight from the text. */
#include "read/native/json_check.h"
#include "read/native/json_scan.h"
#include "read/recording/ocap.h"
#include "read/recording/readers.h"

enum {
    LAST_FRAME = 1000000000
};

/* The places in a unit's sample, and in a vehicle's. */
enum {
    AT_POSITION,
    AT_HEADING,
    AT_LIFE,
    AT_IN_VEHICLE,
    AT_NAME,
    AT_IS_PLAYER,
    UNIT_ITEMS,
    AT_CREW = AT_IN_VEHICLE,
    AT_RANGE = AT_NAME
};

/* A rider who is farther than this from their vehicle has a position that was not kept up. */
static const double STALE_METERS = 25;

typedef struct {
    Ocap ocap;
    NameMap unit_indexes; /* by the id's spelling */
    NameMap name_indexes;
    Arena ids;
    Buffer text;
    size_t rider_steps; /* bounds the work that frame ranges can ask for */
} OcapReader;

typedef struct {
    const char *id, *type, *start, *name, *is_player, *positions;
} EntityKeys;

bool ocap_recognizes(const Source *source) {
    bool has_entities = false;
    bool has_header = false;
    const char *root = json_scan_space(source->bytes);
    JSON_EACH(key, *root == '{' ? root : NULL) {
        if (json_scan_is(key, "samples")) {
            return false;
        }
        has_entities = has_entities || json_scan_is(key, "entities");
        has_header = has_header || json_scan_is(key, "captureDelay") ||
                     json_scan_is(key, "endFrame") || json_scan_is(key, "worldName");
        if (has_entities && has_header) {
            return true;
        }
    }
    return false;
}

const char *ocap_terrain(Arena *arena, const Source *source) {
    if (!json_samples_recognizes(source) || !ocap_recognizes(source)) {
        return NULL;
    }
    const char *value = json_scan_find(json_scan_space(source->bytes), "worldName");
    Buffer text = {0};
    const char *name =
        arena_text(arena, value != NULL && *value == '"' ? json_scan_text(&text, value) : "");
    buffer_free(&text);
    return name;
}

static uint32_t offset_of(const OcapReader *reader, const char *at) {
    return (uint32_t)(at - reader->ocap.builder->source->bytes);
}

static bool parse_position(const char *list, Vec3 *position) {
    const char *parts[3];
    *position = (Vec3){0};
    return json_scan_items(list, parts, COUNT_OF(parts)) >= 2 &&
           json_scan_number(parts[0], &position->x) && json_scan_number(parts[1], &position->y) &&
           (parts[2] == NULL || json_scan_number(parts[2], &position->z));
}

Vec3 ocap_position(const Ocap *ocap, uint32_t offset) {
    Vec3 position;
    (void)parse_position(ocap->builder->source->bytes + offset, &position);
    return position;
}

/* The game reports [0, 0] for a unit that is not in the world yet, or no longer. */
static bool is_nowhere(Vec3 position) {
    return position.x == 0 && position.y == 0;
}

static bool is_set(const char *value) {
    double number = 0;
    return value != NULL && (*value == 't' || (json_scan_number(value, &number) && number != 0));
}

/* -1 for what is no frame's number. */
static int64_t frame_number(const char *value) {
    double number = 0;
    return json_scan_number(value, &number) && number >= 0 && number <= LAST_FRAME ? (int64_t)number
                                                                                   : -1;
}

static EntityKeys keys_of(const char *entity) {
    EntityKeys keys = {0};
    const struct {
        const char *key;
        const char **value;
    } wanted[] = {
        {"id", &keys.id},     {"type", &keys.type},          {"startFrameNum", &keys.start},
        {"name", &keys.name}, {"isPlayer", &keys.is_player}, {"positions", &keys.positions}};
    JSON_EACH(key, *entity == '{' ? entity : NULL) {
        for (size_t i = 0; i < COUNT_OF(wanted); i++) {
            if (json_scan_is(key, wanted[i].key)) {
                *wanted[i].value = json_scan_value_of(key);
            }
        }
    }
    return keys;
}

static Index add_name(OcapReader *reader, const char *value) {
    const char *text = value != NULL && *value == '"' ? json_scan_text(&reader->text, value) : "";
    Index index = name_map_find(&reader->name_indexes, text);
    if (index == NONE) {
        const OcapName name = {arena_text(&reader->ocap.builder->job->arena, text), -1, 0};
        index = (Index)reader->ocap.names.count;
        name_map_add(&reader->name_indexes, name.text, index);
        ARRAY_PUSH(&reader->ocap.names, name);
    }
    return index;
}

static bool refuse(OcapReader *reader, const char *at, const char *message) {
    return builder_refuse(reader->ocap.builder, RULE_BAD_VALUE, offset_of(reader, at),
                          "Export or download the recording again.", "%s", message);
}

/* Early versions keep the name and the player flag only on the entity. */
static bool read_frame(OcapReader *reader, const EntityKeys *keys, const char *sample,
                       OcapFrame *frame) {
    const char *items[UNIT_ITEMS];
    Vec3 position;
    *frame = (OcapFrame){.sample = offset_of(reader, sample), .name = NONE, .alive = true};
    if (json_scan_items(sample, items, UNIT_ITEMS) == 0 && (*sample == '[' || *sample == 'n')) {
        return true;
    }
    if (!parse_position(items[AT_POSITION], &position)) {
        return refuse(reader, sample, "this OCAP sample does not start with a position");
    }
    frame->position = is_nowhere(position) ? 0 : offset_of(reader, items[AT_POSITION]);
    frame->alive = items[AT_LIFE] == NULL || is_set(items[AT_LIFE]);
    frame->mounted = is_set(items[AT_IN_VEHICLE]);
    if (is_set(items[AT_IS_PLAYER] != NULL ? items[AT_IS_PLAYER] : keys->is_player)) {
        const bool named = items[AT_NAME] != NULL && !json_scan_is(items[AT_NAME], "");
        frame->name = add_name(reader, named ? items[AT_NAME] : keys->name);
    }
    return true;
}

static void read_unit(OcapReader *reader, const EntityKeys *keys) {
    OcapUnit unit = {.first_frame = keys->start != NULL ? frame_number(keys->start) : 0,
                     .killed_at = -1};
    bool played = false;
    JSON_EACH(sample, keys->positions) {
        OcapFrame frame;
        if (!read_frame(reader, keys, sample, &frame)) {
            break;
        }
        played = played || frame.name != NONE;
        ARRAY_PUSH(&unit.frames, frame);
    }
    if (played && unit.first_frame < 0) {
        played = refuse(reader, keys->start, "startFrameNum is not the number of a frame");
    }
    if (!played) {
        ARRAY_FREE(&unit.frames);
        return;
    }
    if (keys->id != NULL) {
        const char *id = arena_text(&reader->ids, json_scan_text(&reader->text, keys->id));
        name_map_add(&reader->unit_indexes, id, (Index)reader->ocap.units.count);
    }
    ARRAY_PUSH(&reader->ocap.units, unit);
}

static OcapUnit *find_unit(OcapReader *reader, const char *id) {
    const Index index =
        id != NULL ? name_map_find(&reader->unit_indexes, json_scan_text(&reader->text, id)) : NONE;
    return index != NONE ? &reader->ocap.units.items[index] : NULL;
}

/* Puts a rider whose own position is missing or stale where the vehicle is. */
static void carry(OcapReader *reader, OcapUnit *unit, uint32_t vehicle, int64_t from, int64_t to) {
    const Vec3 position = ocap_position(&reader->ocap, vehicle);
    const size_t most_steps = reader->ocap.builder->source->length;
    for (int64_t at = from > unit->first_frame ? from - unit->first_frame : 0;
         at <= to - unit->first_frame && at < (int64_t)unit->frames.count &&
         reader->rider_steps++ < most_steps;
         at++) {
        OcapFrame *frame = &unit->frames.items[at];
        if (frame->mounted &&
            (frame->position == 0 ||
             vec_distance(METRIC_GROUND, position, ocap_position(&reader->ocap, frame->position)) >
                 STALE_METERS)) {
            frame->position = vehicle;
        }
    }
}

/* A sample covers the range of frames that it names, or else the frame of its index. */
static void read_vehicle(OcapReader *reader, const EntityKeys *keys) {
    int64_t next = keys->start != NULL ? frame_number(keys->start) : 0;
    JSON_EACH(sample, next >= 0 ? keys->positions : NULL) {
        const char *items[AT_RANGE + 1];
        const char *range[2];
        Vec3 position;
        json_scan_items(sample, items, COUNT_OF(items));
        const bool ranged = json_scan_items(items[AT_RANGE], range, COUNT_OF(range)) == 2;
        const int64_t from = ranged ? frame_number(range[0]) : next;
        const int64_t to = ranged ? frame_number(range[1]) : next;
        next = to + 1;
        const bool placed = parse_position(items[AT_POSITION], &position) && !is_nowhere(position);
        JSON_EACH(rider, placed && from >= 0 ? items[AT_CREW] : NULL) {
            OcapUnit *unit = find_unit(reader, rider);
            if (unit != NULL) {
                carry(reader, unit, offset_of(reader, items[AT_POSITION]), from, to);
            }
        }
    }
}

static void read_entities(OcapReader *reader, const char *entities) {
    ARRAY(EntityKeys) vehicles = {0};
    JSON_EACH(entity, entities) {
        const EntityKeys keys = keys_of(entity);
        if (json_scan_is(keys.type, "vehicle")) {
            ARRAY_PUSH(&vehicles, keys);
        } else if (json_scan_is(keys.type, "unit") && !reader->ocap.builder->refused) {
            read_unit(reader, &keys);
        }
    }
    for (size_t i = 0; i < vehicles.count; i++) {
        read_vehicle(reader, &vehicles.items[i]);
    }
    ARRAY_FREE(&vehicles);
}

static void read_event(OcapReader *reader, const char *event) {
    const char *items[3];
    const int64_t frame = json_scan_items(event, items, COUNT_OF(items)) == COUNT_OF(items)
                              ? frame_number(items[0])
                              : -1;
    if (frame >= 0 && json_scan_is(items[1], "killed")) {
        OcapUnit *unit = find_unit(reader, items[2]);
        if (unit != NULL && (unit->killed_at < 0 || frame < unit->killed_at)) {
            unit->killed_at = frame;
        }
    } else if (frame >= 0 && json_scan_is(items[1], "disconnected")) {
        const Index index =
            name_map_find(&reader->name_indexes, json_scan_text(&reader->text, items[2]));
        OcapName *name = index != NONE ? &reader->ocap.names.items[index] : NULL;
        if (name != NULL && frame > name->left_at) {
            *name = (OcapName){name->text, frame, offset_of(reader, event)};
        }
    }
}

static bool read_delay(OcapReader *reader, const char *root) {
    RecordingBuilder *builder = reader->ocap.builder;
    const char *value = json_scan_find(root, "captureDelay");
    reader->ocap.delay = builder->options->time_step;
    if (reader->ocap.delay > 0 ||
        (json_scan_number(value, &reader->ocap.delay) && reader->ocap.delay > 0)) {
        return true;
    }
    return builder_refuse(builder, RULE_BAD_VALUE, offset_of(reader, value != NULL ? value : root),
                          "Give the seconds between its frames with --time-step.",
                          "the OCAP recording has no positive captureDelay");
}

void ocap_read(RecordingBuilder *builder) {
    OcapReader reader = {.ocap = {.builder = builder}};
    const char *root = json_scan_space(builder->source->bytes);
    builder->refused = !json_check(builder->job, builder->source);
    if (builder->refused || !read_delay(&reader, root)) {
        return;
    }
    read_entities(&reader, json_scan_find(root, "entities"));
    JSON_EACH(event, json_scan_find(root, "events")) {
        read_event(&reader, event);
    }
    if (!builder->refused) {
        ocap_add_tracks(&reader.ocap);
    }
    for (size_t i = 0; i < reader.ocap.units.count; i++) {
        ARRAY_FREE(&reader.ocap.units.items[i].frames);
    }
    ARRAY_FREE(&reader.ocap.units);
    ARRAY_FREE(&reader.ocap.names);
    name_map_free(&reader.unit_indexes);
    name_map_free(&reader.name_indexes);
    arena_release(&reader.ids);
    buffer_free(&reader.text);
}
