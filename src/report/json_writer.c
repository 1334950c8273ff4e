/* The commas, line ends and indentation between JSON values. */
#include "report/json_writer.h"

#include "base/number.h"
#include "report/escape.h"

#include <assert.h>
#include <math.h>

enum {
    REPORT_VERSION = 1
};

JsonWriter json_writer(Output *out) {
    return (JsonWriter){.out = out};
}

static void write_string(JsonWriter *json, const char *text) {
    output_char(json->out, '"');
    escape_text(json->out, json->in_script ? ESCAPE_SCRIPT_JSON : ESCAPE_JSON, text);
    output_char(json->out, '"');
}

static void start_line(JsonWriter *json) {
    output_char(json->out, '\n');
    output_repeat(json->out, ' ', 2 * json->depth);
}

void json_begin_value(JsonWriter *json, const char *key) {
    if (json->depth == 0) {
        return;
    }
    if (json->has_items) {
        output_text(json->out, json->line_depth > 0 ? ", " : ",");
    }
    if (json->line_depth == 0) {
        start_line(json);
    }
    json->has_items = true;
    if (key != NULL) {
        write_string(json, key);
        output_text(json->out, ": ");
    }
}

static void open_container(JsonWriter *json, const char *key, const char *brackets, bool one_line) {
    assert(json->depth < JSON_WRITER_DEPTH);
    json_begin_value(json, key);
    output_char(json->out, brackets[0]);
    json->closers[json->depth++] = brackets[1];
    json->has_items = false;
    if (one_line && json->line_depth == 0) {
        json->line_depth = json->depth;
    }
}

void json_open_object(JsonWriter *json, const char *key) {
    open_container(json, key, "{}", false);
}

void json_open_list(JsonWriter *json, const char *key) {
    open_container(json, key, "[]", false);
}

void json_open_line_object(JsonWriter *json, const char *key) {
    open_container(json, key, "{}", true);
}

void json_open_line_list(JsonWriter *json, const char *key) {
    open_container(json, key, "[]", true);
}

void json_close(JsonWriter *json) {
    assert(json->depth > 0);
    json->depth--;
    if (json->line_depth == 0 && json->has_items) {
        start_line(json);
    }
    if (json->line_depth > json->depth) {
        json->line_depth = 0;
    }
    output_char(json->out, json->closers[json->depth]);
    json->has_items = true;
    if (json->depth == 0) {
        output_char(json->out, '\n');
    }
}

void json_open_report(JsonWriter *json, const char *name) {
    json_open_object(json, NULL);
    json_write_integer(json, "lodlint", REPORT_VERSION);
    if (name != NULL) {
        json_write_text(json, "report", name);
    }
}

static void write_word(JsonWriter *json, const char *key, const char *word) {
    json_begin_value(json, key);
    output_text(json->out, word);
}

void json_write_null(JsonWriter *json, const char *key) {
    write_word(json, key, "null");
}

void json_write_bool(JsonWriter *json, const char *key, bool value) {
    write_word(json, key, value ? "true" : "false");
}

void json_write_integer(JsonWriter *json, const char *key, int64_t value) {
    char text[NUMBER_TEXT_SIZE];
    number_write_integer(text, value);
    write_word(json, key, text);
}

void json_write_thousandths(JsonWriter *json, const char *key, int64_t value) {
    char text[NUMBER_TEXT_SIZE];
    number_write_thousandths(text, value);
    write_word(json, key, text);
}

void json_write_real(JsonWriter *json, const char *key, double value) {
    char text[NUMBER_TEXT_SIZE];
    number_write_fixed(text, value);
    write_word(json, key, isfinite(value) ? text : "null");
}

void json_write_exact(JsonWriter *json, const char *key, double value) {
    char text[NUMBER_TEXT_SIZE];
    number_write_exact(text, value);
    write_word(json, key, isfinite(value) ? text : "null");
}

void json_write_point(JsonWriter *json, const char *key, Vec3 point) {
    json_open_line_list(json, key);
    json_write_real(json, NULL, point.x);
    json_write_real(json, NULL, point.y);
    json_write_real(json, NULL, point.z);
    json_close(json);
}

void json_write_text(JsonWriter *json, const char *key, const char *text) {
    if (text == NULL) {
        json_write_null(json, key);
        return;
    }
    json_begin_value(json, key);
    write_string(json, text);
}

void json_write_texts(JsonWriter *json, const char *key, const char *const *texts, size_t count) {
    json_open_list(json, key);
    for (size_t i = 0; i < count; i++) {
        json_write_text(json, NULL, texts[i]);
    }
    json_close(json);
}
