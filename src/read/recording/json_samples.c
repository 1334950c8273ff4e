/* Reads samples from JSON or JSON Lines, straight from the text. */
#include "base/text.h"
#include "read/native/json_check.h"
#include "read/native/json_scan.h"
#include "read/recording/readers.h"
#include "read/recording/rows.h"

#include <string.h>

typedef struct {
    Rows rows;
    NameMap column_indexes;
    Buffer text;
    Arena unescaped; /* the current sample's strings that held escapes */
} SampleReader;

static const char SHAPE_HELP[] = "Write each sample as {\"time\": 0, \"x\": 10, \"y\": 20}.";

bool json_samples_recognizes(const Source *source) {
    const char *start = json_scan_space(source->bytes);
    if (*start == '[') {
        return strchr("{]/", *json_scan_space(start + 1)) != NULL ||
               (*json_scan_space(start + 1) == '[' && !unit_capture_recognizes(source));
    }
    return *start == '{';
}

static size_t offset_of(const SampleReader *reader, const char *at) {
    return (size_t)(at - reader->rows.builder->source->bytes);
}

static const Column *column_of(SampleReader *reader, const char *name) {
    const Index known = name_map_find(&reader->column_indexes, name);
    if (known != NONE) {
        return reader->rows.columns.items[known];
    }
    const Column *column = rows_add_column(&reader->rows, name);
    name_map_add(&reader->column_indexes, column->name, (Index)reader->rows.columns.count - 1);
    return column;
}

static void offer(SampleReader *reader, const Column *column, const char *value) {
    Cell cell = {
        value, text_starts_with(value, "null") ? 0 : (size_t)(json_scan_value_end(value) - value)};
    if (*value == '"' && memchr(value, '\\', cell.length) != NULL) {
        cell.text = arena_text(&reader->unescaped, json_scan_text(&reader->text, value));
        cell.length = reader->text.length;
    } else if (*value == '"') {
        cell = (Cell){value + 1, cell.length - 2};
    }
    rows_offer(&reader->rows, (Slot){.column = column,
                                     .cell = column->field == FIELD_PLAYER ? cell : cell_trim(cell),
                                     .offset = offset_of(reader, value),
                                     .bare_json = *value != '"'});
}

static bool holds_position(const char *name, const char *value) {
    return (*value == '[' || *value == '{') &&
           (text_equal_caseless(name, "position") || text_equal_caseless(name, "pos") ||
            text_equal_caseless(name, "location"));
}

/* [x, y, z] or {"x": ...}, whose parts are the columns position.x and so on. */
static void offer_position(SampleReader *reader, const char *position) {
    static const char *const PARTS[] = {"position.x", "position.y", "position.z"};
    size_t count = 0;
    JSON_EACH(item, position) {
        const bool keyed = *position == '{';
        const char *key = keyed ? json_scan_text(&reader->text, item) : "";
        const size_t axis = keyed ? (size_t)(text_lower(key[0]) - 'x') : count++;
        if (axis < COUNT_OF(PARTS) && strlen(key) <= 1) {
            offer(reader, column_of(reader, PARTS[axis]), keyed ? json_scan_value_of(item) : item);
        }
    }
}

static bool read_sample(SampleReader *reader, const char *sample) {
    if (*sample != '{') {
        return builder_refuse(reader->rows.builder, RULE_BAD_VALUE, offset_of(reader, sample),
                              SHAPE_HELP, "a sample must be an object with named fields");
    }
    JSON_EACH(key, sample) {
        const char *value = json_scan_value_of(key);
        const char *name = json_scan_text(&reader->text, key);
        if (holds_position(name, value)) {
            offer_position(reader, value);
        } else {
            offer(reader, column_of(reader, name), value);
        }
    }
    const bool added = rows_commit(&reader->rows, offset_of(reader, sample));
    arena_release(&reader->unescaped);
    return added;
}

/* The value of the object's `samples`, or NULL. Sets `again` when the key is repeated. */
static const char *find_samples(const char *object, const char **again) {
    const char *samples = NULL;
    JSON_EACH(key, object) {
        if (json_scan_is(key, "samples") && *json_scan_value_of(key) == '[') {
            *again = samples != NULL ? key : NULL;
            samples = json_scan_value_of(key);
        }
    }
    return samples;
}

static void read_list(SampleReader *reader, const char *list) {
    JSON_EACH(sample, list) {
        if (!read_sample(reader, sample)) {
            return;
        }
    }
}

static void read_lines(SampleReader *reader, const char *at) {
    RecordingBuilder *builder = reader->rows.builder;
    while (*at != '\0') {
        const char *end = json_check_value(builder->job, builder->source, at);
        builder->refused = end == NULL;
        if (end == NULL || !read_sample(reader, at)) {
            return;
        }
        at = json_scan_space(end);
    }
}

void json_samples_read(RecordingBuilder *builder) {
    SampleReader reader = {.rows = {.builder = builder, .decimal = builder->options->decimal}};
    const char *root = json_scan_space(builder->source->bytes);
    const char *again = NULL;
    const char *list = *root == '[' ? root : find_samples(root, &again);
    if (list == NULL) {
        read_lines(&reader, root);
    } else if (!json_check(builder->job, builder->source)) {
        builder->refused = true;
    } else if (again != NULL) {
        builder_refuse(builder, RULE_SYNTAX, offset_of(&reader, again), "Join the two lists.",
                       "duplicate key 'samples'");
    } else {
        read_list(&reader, list);
    }
    rows_finish(&reader.rows);
    name_map_free(&reader.column_indexes);
    buffer_free(&reader.text);
}
