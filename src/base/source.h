/* The content of an input, and places in it. Lines and columns are worked out only when asked. */
#ifndef LODLINT_BASE_SOURCE_H
#define LODLINT_BASE_SOURCE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct SourceIndex SourceIndex;

typedef enum {
    SYNTAX_OTHER,
    SYNTAX_YAML,
    SYNTAX_JSON
} SourceSyntax;

typedef struct {
    const char *path;   /* as shown to the user; for an archive's member, the archive's path */
    const char *member; /* the name inside that archive, or NULL */
    char *bytes; /* followed by a NUL; once decoded, UTF-8 with LF line ends. NULL for a stream. */
    size_t length;
    bool binary;         /* it has no lines: places in it are shown without line and column */
    SourceSyntax syntax; /* as the native reader took it */
    void **block; /* the arena slot that owns `bytes`, where they may be reallocated; or NULL */
    SourceIndex *index;
} Source;

typedef struct {
    const Source *source;
    uint32_t offset; /* in bytes, or PLACE_WHOLE_FILE */
} Place;

#define PLACE_WHOLE_FILE UINT32_MAX
/* Of a value that no file holds. */
#define NO_PLACE ((Place){0})

typedef struct {
    uint32_t line;    /* from 1; 0 when there is none */
    uint32_t column;  /* from 1, in characters */
    const char *text; /* the whole line, not NUL-terminated */
    size_t length;
    size_t offset; /* of the place within `text`, in bytes */
} SourceLine;

/* Finds characters by their number, each from the last. A zeroed one counts from the start. */
typedef struct {
    size_t character;
    size_t byte;
} CharacterCursor;

/* The offset of that character in the decoded text. */
size_t character_cursor_seek(CharacterCursor *cursor, const Source *source, size_t character);

/* `bytes` must outlive the arena's use and be followed by a NUL. The path is copied. */
Source *source_new(Arena *arena, const char *path, char *bytes, size_t length);
/* A source holding a copy of the text. */
Source *source_from_text(Arena *arena, const char *path, const char *text);

/* For a source without bytes: notes where an offset is, which must not be before the last noted. */
Place source_keep_spot(Source *source, size_t offset, uint32_t line, uint32_t column);

static inline Place place_at(const Source *source, size_t offset) {
    return (Place){source, (uint32_t)offset};
}

static inline Place place_of_file(const Source *source) {
    return (Place){source, PLACE_WHOLE_FILE};
}

/* A whole text file is placed at 1:1. The source must not change after the first call. */
SourceLine place_line(Place place);
/* "path", or "archive/member". NULL for nowhere. */
const char *place_path(Arena *arena, Place place);
/* "path:line", or the path alone where there are no lines. */
const char *place_text(Arena *arena, Place place);

#endif
