#include "read/native/json_stream.h"

#include "base/input_limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "read/refusal.h"

#include <string.h>
#include <yajl/yajl_parse.h>

static const char DAMAGE_HELP[] = "Copy, export or download the file again.";

Place json_stream_place(const JsonStream *json) {
    const size_t end = yajl_get_bytes_consumed(json->parser);
    return stream_place(json->stream, end > json->token_length ? end - json->token_length : 0);
}

static void note_token(JsonStream *json, size_t length) {
    json->token_length = length;
    json->pending_bytes = 0;
}

static int give_scalar(JsonStream *json, JsonScalarKind kind, const char *text, size_t length) {
    note_token(json, length + (kind == JSON_SCALAR_TEXT ? 2 : 0));
    return json->listener->scalar(json->context, &(JsonScalar){kind, text, length});
}

static int on_null(void *json) {
    return give_scalar(json, JSON_SCALAR_NULL, "", 0);
}

static int on_boolean(void *json, int value) {
    const char *spelling = value != 0 ? "true" : "false";
    return give_scalar(json, JSON_SCALAR_BOOL, spelling, strlen(spelling));
}

static int on_number(void *json, const char *text, size_t length) {
    return give_scalar(json, JSON_SCALAR_NUMBER, text, length);
}

static int on_string(void *json, const unsigned char *text, size_t length) {
    return give_scalar(json, JSON_SCALAR_TEXT, (const char *)text, length);
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    JsonStream *json = context;
    note_token(json, length + 2);
    return json->listener->key(json->context,
                               &(JsonScalar){JSON_SCALAR_TEXT, (const char *)text, length});
}

static int give_opening(JsonStream *json, bool is_map) {
    note_token(json, 1);
    if (++json->depth > LIMIT_NESTING) {
        refuse_nesting(json->job, json_stream_place(json));
        return false;
    }
    return json->listener->enter(json->context, is_map);
}

static int on_map(void *json) {
    return give_opening(json, true);
}

static int on_list(void *json) {
    return give_opening(json, false);
}

/* Stops the parser at the last bracket, since padding may follow. */
static int on_close(void *context) {
    JsonStream *json = context;
    note_token(json, 1);
    if (!json->listener->leave(json->context)) {
        return false;
    }
    json->ended = --json->depth == 0;
    return !json->ended;
}

static void *allocate(void *context, size_t size) {
    (void)context;
    return memory_resize(NULL, size, 1);
}

static void *reallocate(void *context, void *block, size_t size) {
    (void)context;
    return memory_resize(block, size, 1);
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static void refuse_fault(JsonStream *json) {
    unsigned char *error = yajl_get_error(json->parser, 0, NULL, 0);
    const char *colon = strchr((const char *)error, ':');
    const char *reason = colon != NULL ? colon + 2 : "";
    json->token_length = 1;
    refuse_syntax(json->job, json_stream_place(json),
                  arena_format(&json->job->arena, "this is not valid JSON: %.*s",
                               (int)strcspn(reason, ".\n"), reason),
                  DAMAGE_HELP);
    yajl_free_error(json->parser, error);
}

/* Old tools end a file with NULs or Ctrl-Z. */
static bool check_rest(JsonStream *json, StreamBlock block, size_t at) {
    for (; block.length > 0; block = stream_next(json->stream), at = 0) {
        for (; at < block.length; at++) {
            const char byte = block.bytes[at];
            if (!text_is_space(byte) && byte != '\0' && byte != '\x1A') {
                refuse_syntax(json->job, stream_place(json->stream, at),
                              "more text follows the end of the JSON", "Keep one value to a file.");
                return false;
            }
        }
    }
    return !stream_is_broken(json->stream);
}

static bool parse_blocks(JsonStream *json) {
    for (StreamBlock block = stream_next(json->stream); block.length > 0;
         block = stream_next(json->stream)) {
        /* yajl reads a token again from its start for each block that it goes on in. */
        if (json->pending_bytes > LIMIT_STREAM_TOKEN_BYTES) {
            findings_add(&json->job->findings, RULE_LIMIT, stream_place(json->stream, 0),
                         "a single value or run of spaces is longer than %d MiB",
                         LIMIT_STREAM_TOKEN_BYTES / (1024 * 1024));
            return false;
        }
        json->pending_bytes += block.length;
        const yajl_status status =
            yajl_parse(json->parser, (const unsigned char *)block.bytes, block.length);
        if (json->ended) {
            return check_rest(json, block, yajl_get_bytes_consumed(json->parser));
        }
        if (status == yajl_status_error) {
            refuse_fault(json);
        }
        if (status != yajl_status_ok) {
            return false;
        }
    }
    if (!stream_is_broken(json->stream)) {
        refuse_syntax(json->job, stream_place(json->stream, 0),
                      "the JSON ends too early: the file is cut short", DAMAGE_HELP);
    }
    return false;
}

bool json_stream_parse(JsonStream *json, Job *job, Stream *stream, const JsonListener *listener,
                       void *context) {
    static const yajl_callbacks CALLBACKS = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_map,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_close,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = on_close};
    yajl_alloc_funcs allocator = {allocate, reallocate, release, NULL};
    *json = (JsonStream){.job = job, .stream = stream, .listener = listener, .context = context};
    json->parser = yajl_alloc(&CALLBACKS, &allocator, json);
    (void)yajl_config(json->parser, yajl_dont_validate_strings, 1);
    const bool parsed = parse_blocks(json);
    yajl_free(json->parser);
    return parsed;
}
