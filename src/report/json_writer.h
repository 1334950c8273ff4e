/* Writes JSON as it goes. Every `key` is NULL inside a list and for the outermost value, after
 * which comes a line end. The result is valid UTF-8 whatever the input. */
#ifndef LODLINT_REPORT_JSON_WRITER_H
#define LODLINT_REPORT_JSON_WRITER_H

#include "base/geometry.h"
#include "report/output.h"

enum {
    JSON_WRITER_DEPTH = 96
};

typedef struct {
    Output *out;
    bool in_script; /* set it when the JSON sits in an HTML script element */
    size_t depth;
    size_t line_depth; /* what is this deep or deeper stays on one line; 0 for nothing */
    bool has_items;
    char closers[JSON_WRITER_DEPTH];
} JsonWriter;

JsonWriter json_writer(Output *out);

void json_open_object(JsonWriter *json, const char *key);
void json_open_list(JsonWriter *json, const char *key);
/* The same, but all on one line: rows, points and JSON Lines. */
void json_open_line_object(JsonWriter *json, const char *key);
void json_open_line_list(JsonWriter *json, const char *key);
void json_close(JsonWriter *json);
/* Opens a report: {"lodlint": 1, "report": NAME. A NULL name is left out. */
void json_open_report(JsonWriter *json, const char *name);

void json_write_null(JsonWriter *json, const char *key);
void json_write_bool(JsonWriter *json, const char *key, bool value);
void json_write_integer(JsonWriter *json, const char *key, int64_t value);
/* value / 1000, exactly: nanoseconds as microseconds. */
void json_write_thousandths(JsonWriter *json, const char *key, int64_t value);
/* At most three decimals. What is not finite is null. */
void json_write_real(JsonWriter *json, const char *key, double value);
/* Every digit that it takes to read the same double back. */
void json_write_exact(JsonWriter *json, const char *key, double value);
/* [x, y, z], as reals. */
void json_write_point(JsonWriter *json, const char *key, Vec3 point);
/* NULL is null. */
void json_write_text(JsonWriter *json, const char *key, const char *text);
void json_write_texts(JsonWriter *json, const char *key, const char *const *texts, size_t count);
/* Writes what goes before a value; the caller then writes the value to `json->out`. */
void json_begin_value(JsonWriter *json, const char *key);

#endif
