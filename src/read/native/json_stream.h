/* Hands the values of a stream of JSON to a listener, one at a time. yajl parses it. */
#ifndef LODLINT_READ_NATIVE_JSON_STREAM_H
#define LODLINT_READ_NATIVE_JSON_STREAM_H

#include "base/stream.h"

typedef enum {
    JSON_SCALAR_NULL,
    JSON_SCALAR_BOOL,
    JSON_SCALAR_NUMBER,
    JSON_SCALAR_TEXT
} JsonScalarKind;

/* A text's bytes, which may be in any encoding; or another value's spelling, with "" for null. */
typedef struct {
    JsonScalarKind kind;
    const char *text; /* not NUL-terminated */
    size_t length;
} JsonScalar;

/* Each returns false to stop, after a finding. Nesting stays within LIMIT_NESTING. */
typedef struct {
    bool (*scalar)(void *context, const JsonScalar *value);
    bool (*key)(void *context, const JsonScalar *name);
    bool (*enter)(void *context, bool is_map);
    bool (*leave)(void *context);
} JsonListener;

typedef struct {
    Job *job;
    Stream *stream;
    const JsonListener *listener;
    void *context;
    struct yajl_handle_t *parser;
    size_t depth;
    size_t token_length;
    size_t pending_bytes; /* given to the parser since its last token */
    bool ended;
} JsonStream;

/* The stream holds one list or object. False after a failure or a blocking finding. */
bool json_stream_parse(JsonStream *json, Job *job, Stream *stream, const JsonListener *listener,
                       void *context);
/* For the listener: where the value or bracket at hand is. */
Place json_stream_place(const JsonStream *json);

#endif
