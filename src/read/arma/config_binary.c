/* The parser for a binarized mission.sqm: the raP format in Arma's layout. */
#include "read/arma/config.h"

#include "read/arma/cursor.h"
#include "read/refusal.h"

enum {
    HEADER_BYTES = 16
};

typedef enum {
    RAP_CLASS,
    RAP_SCALAR,
    RAP_ARRAY,
    RAP_DECLARATION,
    RAP_DELETION,
    RAP_APPENDED_ARRAY
} RapEntry;

typedef enum {
    RAP_STRING,
    RAP_FLOAT,
    RAP_INT32,
    RAP_NESTED_ARRAY,
    RAP_EXPRESSION,
    RAP_INT64 = 6
} RapValue;

typedef struct {
    Config *config;
    Cursor cursor;
    size_t bytes_read; /* passes the file's length only if classes share their bodies */
} Parser;

static bool fail(const Parser *parser, size_t offset, const char *problem) {
    Findings *findings = &parser->config->job->findings;
    Finding *finding = findings_add(
        findings, RULE_SYNTAX, place_at(parser->config->source, offset),
        "the binarized mission is cut short or corrupt at offset %zu: %s", offset, problem);
    findings_set_help(findings, finding, "Copy the file again, or save it again from the editor.");
    return false;
}

static bool still_inside(const Parser *parser) {
    return !parser->cursor.ran_out ||
           fail(parser, parser->cursor.at, "the file ends inside an entry");
}

static uint64_t read_count(Cursor *cursor) {
    uint64_t count = 0;
    uint8_t byte = 0x80;
    for (unsigned shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
        byte = cursor_byte(cursor);
        count |= (uint64_t)(byte & 0x7FU) << shift;
    }
    return count;
}

/* The decimal with the fewest digits that gives this float: 0.1 and not 0.10000000149. */
static double shortest_decimal(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    double scale = 1;
    for (int decimals = 0; decimals <= 22 && isfinite(value); decimals++) {
        const double rounded = floor((double)value * scale + 0.5) / scale;
        if ((float)rounded == value) {
            return rounded;
        }
        scale *= 10;
    }
    return (double)value;
}

static bool parse_array(Parser *parser, Entry *array, int depth);

static bool parse_value(Parser *parser, uint8_t type, Entry *entry, int depth) {
    Cursor *cursor = &parser->cursor;
    entry->kind = ENTRY_NUMBER;
    switch (type) {
    case RAP_STRING:
    case RAP_EXPRESSION:
        entry->kind = ENTRY_RAW;
        entry->text.start = (uint32_t)cursor->at;
        entry->text.length = (uint32_t)cursor_skip_text(cursor);
        break;
    case RAP_FLOAT:
        entry->number = shortest_decimal(cursor_u32(cursor));
        break;
    case RAP_INT32:
        entry->number = (int32_t)cursor_u32(cursor);
        break;
    case RAP_INT64:
        entry->number = (double)(int64_t)cursor_integer(cursor, 8);
        break;
    case RAP_NESTED_ARRAY:
        return parse_array(parser, entry, depth + 1);
    default:
        return fail(parser, entry->offset, "a value is of no known type");
    }
    return still_inside(parser);
}

static bool parse_array(Parser *parser, Entry *array, int depth) {
    Cursor *cursor = &parser->cursor;
    if (!config_check_depth(parser->config, depth, cursor->at)) {
        return false;
    }
    array->kind = ENTRY_ARRAY;
    Entry **tail = &array->first;
    for (uint64_t count = read_count(cursor); count > 0; count--) {
        Entry *item = config_add_entry(parser->config, &tail, cursor->at, 0);
        if (item == NULL || !parse_value(parser, cursor_byte(cursor), item, depth)) {
            return false;
        }
    }
    return still_inside(parser);
}

static bool parse_body(Parser *parser, Entry *parent, int depth);

static bool parse_class(Parser *parser, Entry *entry, int depth) {
    Cursor *cursor = &parser->cursor;
    const size_t link = cursor->at;
    const size_t body = cursor_u32(cursor);
    const size_t resume = cursor->at;
    if (!still_inside(parser)) {
        return false;
    }
    if (body < resume || body >= cursor->source->length) {
        return fail(parser, link,
                    body < resume ? "a class points backwards"
                                  : "a class lies past the end of the file");
    }
    cursor->at = body;
    if (!parse_body(parser, entry, depth + 1)) {
        return false;
    }
    parser->bytes_read += cursor->at - body;
    cursor->at = resume;
    return parser->bytes_read <= cursor->source->length || fail(parser, link, "classes overlap");
}

static bool parse_entry(Parser *parser, Entry ***tail, int depth) {
    Cursor *cursor = &parser->cursor;
    const size_t start = cursor->at;
    const uint8_t kind = cursor_byte(cursor);
    if (kind > RAP_APPENDED_ARRAY) {
        return fail(parser, start, "an entry is of no known kind");
    }
    const uint8_t type = kind == RAP_SCALAR ? cursor_byte(cursor) : RAP_NESTED_ARRAY;
    if (kind == RAP_APPENDED_ARRAY) {
        (void)cursor_u32(cursor);
    }
    const size_t name = cursor->at;
    const size_t name_length = cursor_skip_text(cursor);
    if (kind == RAP_DECLARATION || kind == RAP_DELETION || cursor->ran_out) {
        return still_inside(parser);
    }
    Entry *entry = config_add_entry(parser->config, tail, name, name_length);
    return entry != NULL && (kind == RAP_CLASS ? parse_class(parser, entry, depth)
                                               : parse_value(parser, type, entry, depth));
}

static bool parse_body(Parser *parser, Entry *parent, int depth) {
    Cursor *cursor = &parser->cursor;
    if (!config_check_depth(parser->config, depth, cursor->at)) {
        return false;
    }
    (void)cursor_skip_text(cursor); /* the name of the class that it inherits from */
    Entry **tail = &parent->first;
    for (uint64_t count = read_count(cursor); count > 0; count--) {
        if (!parse_entry(parser, &tail, depth)) {
            return false;
        }
    }
    return still_inside(parser);
}

static bool refuse_old_layout(Config *config) {
    refuse_syntax(config->job, place_of_file(config->source),
                  "this mission is binarized in the layout of Operation "
                  "Flashpoint (OFP), which lodlint does not read",
                  "Open the mission in the game's editor and save it as a user mission, "
                  "which writes mission.sqm as text.");
    return false;
}

bool config_parse_binary(Config *config) {
    Parser parser = {config, {.source = config->source}, 0};
    (void)cursor_u32(&parser.cursor);
    const uint32_t layout = cursor_u32(&parser.cursor);
    if (layout >= 2 && layout <= 4) {
        return refuse_old_layout(config);
    }
    (void)cursor_u32(&parser.cursor);
    const size_t enum_table = cursor_u32(&parser.cursor);
    if (layout != 0 || parser.cursor.at != HEADER_BYTES) {
        return fail(&parser, layout != 0 ? 4 : parser.cursor.at, "the header is not Arma's");
    }
    return parse_body(&parser, &config->root, 0) &&
           (enum_table <= config->source->length - 4 ||
            fail(&parser, config->source->length, "the file ends before its last table"));
}

bool config_starts_as_binary(const Source *raw) {
    return raw->length >= 4 && memcmp(raw->bytes, "\0raP", 4) == 0;
}
