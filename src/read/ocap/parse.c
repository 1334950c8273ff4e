/* Picks what an OCAP recording says out of its JSON, value by value. Numbers may be quoted, keys
 * come in any order, and what is not known is passed over. */
#include "base/input_limits.h"
#include "base/number.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/native/json_stream.h"
#include "read/ocap/samples.h"

#include <string.h>

enum {
    LAST_FRAME = 1000000000
};

static const double FARTHEST = 1e12;

/* The list or object that a value is in. */
typedef enum {
    IN_NOTHING,
    IN_ROOT,
    IN_ENTITIES,
    IN_ENTITY,
    IN_SAMPLES,
    IN_SAMPLE,
    IN_POINT,
    IN_CREW,
    IN_RANGE,
    IN_EVENTS,
    IN_EVENT,
    IN_TIMES,
    IN_TIME,
    IN_OTHER
} Context;

typedef enum {
    KEY_CAPTURE_DELAY,
    KEY_CLASS,
    KEY_END_FRAME,
    KEY_ENTITIES,
    KEY_EVENTS,
    KEY_FRAME_NUM,
    KEY_GROUP,
    KEY_ID,
    KEY_IS_PLAYER,
    KEY_MISSION_NAME,
    KEY_NAME,
    KEY_POSITIONS,
    KEY_SIDE,
    KEY_START_FRAME_NUM,
    KEY_TIME,
    KEY_TIMES,
    KEY_TYPE,
    KEY_WORLD_NAME,
    KEY_OTHER
} Key;

static const char *const KEY_NAMES[KEY_OTHER] = {
    "captureDelay", "class",    "endFrame",    "entities", "events",    "frameNum", "group",
    "id",           "isPlayer", "missionName", "name",     "positions", "side",     "startFrameNum",
    "time",         "times",    "type",        "worldName"};

/* The items of a unit's sample, and of a vehicle's. */
enum {
    AT_POSITION,
    AT_HEADING,
    AT_LIFE,
    AT_IN_VEHICLE,
    AT_NAME,
    AT_IS_PLAYER,
    AT_ROLE,
    AT_GROUP,
    AT_SIDE,
    AT_CREW = AT_IN_VEHICLE,
    AT_RANGE = AT_NAME
};

/* The items of an event. */
enum {
    AT_FRAME,
    AT_KIND,
    AT_WHO
};

typedef struct {
    Context context;
    uint32_t item; /* in a list the index of the value at hand; in an object its Key */
} Container;

typedef struct {
    Job *job;
    Ocap *ocap;
    bool with_ai;
    JsonStream json;
    Container containers[LIMIT_NESTING + 1];
    Container *container;
    NameMap text_indexes; /* by their bytes in the file */
    Arena spellings;
    OcapDraft draft;
    OcapSample sample;
    double numbers[3]; /* of a point or a range; NAN where there is none */
    OcapEvent event;
    bool event_is_wanted;
    OcapTime time;
} Parser;

static bool is_word(const JsonScalar *value, const char *word) {
    return value->length == strlen(word) && memcmp(value->text, word, value->length) == 0;
}

/* NAN for what is none. */
static double number_of(const JsonScalar *value) {
    if (value->kind == JSON_SCALAR_BOOL) {
        return value->text[0] == 't';
    }
    const char *text = value->text;
    size_t length = value->length;
    for (; length > 0 && *text == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    double number = 0;
    return number_parse(text, length, &number) ? number : NAN;
}

static bool is_set(const JsonScalar *value) {
    return fabs(number_of(value)) > 0 || is_word(value, "true");
}

/* -1 for what is no frame's number. */
static int64_t frame_of(double number) {
    return number >= 0 && number <= LAST_FRAME ? (int64_t)number : -1;
}

static Index add_text(Parser *parser, const JsonScalar *value) {
    const size_t length = strnlen(value->text, value->length);
    Index index = name_map_find_span(&parser->text_indexes, value->text, length);
    if (index == NONE) {
        const OcapText text = {source_decode_stored(parser->job, value->text, length), NONE, NONE,
                               NONE};
        index = (Index)parser->ocap->texts.count;
        name_map_add(&parser->text_indexes, arena_span(&parser->spellings, value->text, length),
                     index);
        ARRAY_PUSH(&parser->ocap->texts, text);
    }
    return index;
}

/* NONE for no text. A sample nearly always repeats the one before, whose text is `likely`. */
static Index text_of(Parser *parser, const JsonScalar *value, Index likely) {
    if (value->kind != JSON_SCALAR_TEXT || value->length == 0) {
        return NONE;
    }
    return likely != NONE && is_word(value, ocap_text(parser->ocap, likely))
               ? likely
               : add_text(parser, value);
}

static void take_header(Parser *parser, Key key, const JsonScalar *value) {
    Ocap *ocap = parser->ocap;
    if (key == KEY_CAPTURE_DELAY) {
        ocap->delay = number_of(value);
        ocap->delay_place = json_stream_place(&parser->json);
    } else if (key == KEY_END_FRAME) {
        ocap->end_frame = frame_of(number_of(value));
        ocap->end_place = json_stream_place(&parser->json);
    } else if (key == KEY_WORLD_NAME || key == KEY_MISSION_NAME) {
        const Index text = text_of(parser, value, NONE);
        *(key == KEY_WORLD_NAME ? &ocap->terrain : &ocap->name) = ocap_text(ocap, text);
    }
}

static OcapType type_of(const JsonScalar *value) {
    if (text_span_is_caseless(value->text, value->length, "unit")) {
        return OCAP_TYPE_UNIT;
    }
    if (text_span_is_caseless(value->text, value->length, "vehicle")) {
        return OCAP_TYPE_VEHICLE;
    }
    return value->length == 0 ? OCAP_TYPE_UNSTATED : OCAP_TYPE_OTHER;
}

static void take_entity_key(Parser *parser, Key key, const JsonScalar *value) {
    OcapDraft *draft = &parser->draft;
    OcapEntity *entity = &draft->entity;
    switch (key) {
    case KEY_ID:
        entity->id = add_text(parser, value);
        break;
    case KEY_TYPE:
        draft->type = type_of(value);
        break;
    case KEY_NAME:
        entity->name = add_text(parser, value);
        break;
    case KEY_CLASS:
        entity->class_name = text_of(parser, value, NONE);
        break;
    case KEY_SIDE:
        draft->side = text_of(parser, value, NONE);
        break;
    case KEY_GROUP:
        draft->group = text_of(parser, value, NONE);
        break;
    case KEY_IS_PLAYER:
        draft->is_player = is_set(value);
        break;
    case KEY_START_FRAME_NUM:
        entity->first_frame = frame_of(number_of(value));
        if (entity->first_frame < 0) {
            entity->first_frame = 0;
            draft->bad_start = json_stream_place(&parser->json);
        }
        break;
    default:
        break;
    }
}

static void start_sample(Parser *parser) {
    parser->sample = (OcapSample){.heading = NAN,
                                  .from = -1,
                                  .count = 1,
                                  .name = NONE,
                                  .group = NONE,
                                  .side = NONE,
                                  .first_crew = (uint32_t)parser->draft.crew.count,
                                  .blank = true,
                                  .alive = true};
}

static void note_bad_sample(Parser *parser) {
    if (parser->draft.bad_sample.source == NULL) {
        parser->draft.bad_sample = json_stream_place(&parser->json);
    }
}

static void take_sample_item(Parser *parser, uint32_t item, const JsonScalar *value) {
    OcapSample *sample = &parser->sample;
    const OcapDraft *draft = &parser->draft;
    const OcapSample *last =
        draft->samples.count > 0 ? &draft->samples.items[draft->samples.count - 1] : sample;
    switch (item) {
    case AT_POSITION:
        note_bad_sample(parser);
        break;
    case AT_HEADING:
        sample->heading = number_of(value);
        break;
    case AT_LIFE:
        sample->alive = is_set(value);
        break;
    case AT_IN_VEHICLE:
        sample->mounted = is_set(value);
        break;
    case AT_NAME:
        sample->name = text_of(parser, value, last->name);
        break;
    case AT_IS_PLAYER:
        sample->played = is_set(value) ? PLAYED_YES : PLAYED_NO;
        break;
    case AT_GROUP:
        sample->group = text_of(parser, value, last->group);
        break;
    case AT_SIDE:
        sample->side = text_of(parser, value, last->side);
        break;
    default:
        break;
    }
}

static void take_event_item(Parser *parser, uint32_t item, const JsonScalar *value) {
    OcapEvent *event = &parser->event;
    if (item == AT_FRAME) {
        *event = (OcapEvent){.frame = frame_of(number_of(value)), .kind = OCAP_KILLED};
        parser->event_is_wanted = event->frame >= 0;
    } else if (item == AT_KIND && is_word(value, "connected")) {
        event->kind = OCAP_CONNECTED;
    } else if (item == AT_KIND && is_word(value, "disconnected")) {
        event->kind = OCAP_DISCONNECTED;
    } else if (item == AT_KIND && !is_word(value, "killed")) {
        parser->event_is_wanted = false;
    } else if (item == AT_WHO && parser->event_is_wanted) {
        event->who = add_text(parser, value);
        event->place = json_stream_place(&parser->json);
        ARRAY_PUSH(&parser->ocap->events, *event);
    }
}

static bool on_scalar(void *context, const JsonScalar *value) {
    Parser *parser = context;
    const uint32_t item = parser->container->item++;
    switch (parser->container->context) {
    case IN_POINT:
    case IN_RANGE:
        if (item < COUNT_OF(parser->numbers)) {
            parser->numbers[item] = number_of(value);
        }
        break;
    case IN_SAMPLE:
        take_sample_item(parser, item, value);
        break;
    case IN_CREW: {
        const Index rider_id = add_text(parser, value);
        ARRAY_PUSH(&parser->draft.crew, rider_id);
        parser->sample.crew_count++;
        break;
    }
    case IN_SAMPLES:
        if (value->kind != JSON_SCALAR_NULL) {
            note_bad_sample(parser);
        }
        start_sample(parser);
        ocap_draft_add(&parser->draft, &parser->sample);
        break;
    case IN_ENTITY:
        take_entity_key(parser, (Key)item, value);
        break;
    case IN_EVENT:
        take_event_item(parser, item, value);
        break;
    case IN_TIME:
        if (item == KEY_FRAME_NUM || item == KEY_TIME) {
            *(item == KEY_TIME ? &parser->time.time : &parser->time.frame) = number_of(value);
        }
        break;
    case IN_ROOT:
        take_header(parser, (Key)item, value);
        break;
    default:
        break;
    }
    return true;
}

static bool on_key(void *context, const JsonScalar *name) {
    Parser *parser = context;
    Key key = parser->container->context == IN_OTHER ? KEY_OTHER : 0;
    while (key < KEY_OTHER && !is_word(name, KEY_NAMES[key])) {
        key++;
    }
    parser->container->item = key;
    return true;
}

enum {
    ANY_ITEM = UINT8_MAX
};

/* What a list or an object is, by where it stands. The commonest come first. */
static const struct {
    Context outer;
    uint32_t item;
    bool is_map;
    Context inner;
} SHAPE[] = {
    {IN_SAMPLES, ANY_ITEM, false, IN_SAMPLE},      {IN_SAMPLE, AT_POSITION, false, IN_POINT},
    {IN_SAMPLE, AT_CREW, false, IN_CREW},          {IN_SAMPLE, AT_RANGE, false, IN_RANGE},
    {IN_ENTITY, KEY_POSITIONS, false, IN_SAMPLES}, {IN_ENTITIES, ANY_ITEM, true, IN_ENTITY},
    {IN_EVENTS, ANY_ITEM, false, IN_EVENT},        {IN_TIMES, ANY_ITEM, true, IN_TIME},
    {IN_ROOT, KEY_ENTITIES, false, IN_ENTITIES},   {IN_ROOT, KEY_EVENTS, false, IN_EVENTS},
    {IN_ROOT, KEY_TIMES, false, IN_TIMES},         {IN_NOTHING, ANY_ITEM, true, IN_ROOT}};

static Context context_within(const Container *outer, bool is_map) {
    for (size_t i = 0; i < COUNT_OF(SHAPE); i++) {
        if (SHAPE[i].outer == outer->context && SHAPE[i].is_map == is_map &&
            (SHAPE[i].item == ANY_ITEM || SHAPE[i].item == outer->item)) {
            return SHAPE[i].inner;
        }
    }
    return IN_OTHER;
}

static bool on_open(void *context, bool is_map) {
    Parser *parser = context;
    Container *outer = parser->container;
    const Context inner = context_within(outer, is_map);
    const bool starts_sample =
        outer->context == IN_SAMPLES || (outer->context == IN_SAMPLE && outer->item == AT_POSITION);
    outer->item++;
    *++parser->container = (Container){inner, 0};
    if (inner == IN_SAMPLE) {
        start_sample(parser);
    } else if (inner == IN_POINT || inner == IN_RANGE) {
        parser->numbers[0] = parser->numbers[1] = NAN;
        parser->numbers[2] = 0;
    } else if (inner == IN_CREW) {
        parser->draft.lists_crew = true;
    } else if (inner == IN_ENTITY) {
        ocap_draft_start(&parser->draft, json_stream_place(&parser->json));
    } else if (inner == IN_EVENT) {
        parser->event_is_wanted = false;
    } else if (inner == IN_TIME) {
        parser->time = (OcapTime){NAN, NAN};
    } else if (starts_sample) {
        note_bad_sample(parser);
    }
    return true;
}

/* The game reports [0, 0] for a unit that is not in the world yet, or no longer. */
static void end_point(Parser *parser) {
    const Vec3 point = {parser->numbers[0], parser->numbers[1], parser->numbers[2]};
    if (fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST && fabs(point.z) <= FARTHEST) {
        parser->sample.position = point;
        parser->sample.located = point.x != 0 || point.y != 0;
        parser->sample.blank = false;
    } else {
        note_bad_sample(parser);
    }
}

static void end_range(Parser *parser) {
    const int64_t from = frame_of(parser->numbers[0]);
    const int64_t to = frame_of(parser->numbers[1]);
    if (from >= 0 && parser->draft.lists_crew) {
        parser->sample.from = (int32_t)from;
        parser->sample.count = to >= from ? (int32_t)(to - from + 1) : 1;
    }
}

static bool on_close(void *context) {
    Parser *parser = context;
    const Context closed = parser->container->context;
    parser->container--;
    if (closed == IN_POINT) {
        end_point(parser);
    } else if (closed == IN_SAMPLE) {
        parser->ocap->sample_count++;
        ocap_draft_add(&parser->draft, &parser->sample);
    } else if (closed == IN_RANGE) {
        end_range(parser);
    } else if (closed == IN_TIME && isfinite(parser->time.frame + parser->time.time)) {
        ARRAY_PUSH(&parser->ocap->times, parser->time);
    } else if (closed == IN_ENTITY) {
        /* A player needs a name, if only an empty one. */
        if (parser->draft.entity.name == NONE) {
            parser->draft.entity.name = add_text(parser, &(JsonScalar){JSON_SCALAR_TEXT, "", 0});
        }
        return ocap_draft_finish(&parser->draft, parser->job, parser->ocap, parser->with_ai);
    }
    return true;
}

bool ocap_parse(Job *job, Ocap *ocap, Stream *stream, bool with_ai) {
    static const JsonListener LISTENER = {on_scalar, on_key, on_open, on_close};
    Parser parser = {.job = job, .ocap = ocap, .with_ai = with_ai};
    parser.container = parser.containers;
    const bool parsed = json_stream_parse(&parser.json, job, stream, &LISTENER, &parser);
    ocap_draft_free(&parser.draft);
    name_map_free(&parser.text_indexes);
    arena_release(&parser.spellings);
    return parsed;
}
