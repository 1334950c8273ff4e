/* The preprocessor's first pass, made once for a file however often it is included: comments and
 * line continuations become spaces, and the file is split into directives and the text between. */
#ifndef LODLINT_READ_SQF_DIRECTIVES_H
#define LODLINT_READ_SQF_DIRECTIVES_H

#include "base/index.h"
#include "base/source.h"

typedef enum {
    PIECE_TEXT,
    PIECE_DEFINE,
    PIECE_UNDEF,
    PIECE_INCLUDE,
    PIECE_IF,
    PIECE_IFDEF,
    PIECE_IFNDEF,
    PIECE_ELSE,
    PIECE_ENDIF,
    PIECE_IGNORED
} PieceKind;

/* Text without comments, at the same offsets as in its source. */
typedef struct {
    const Source *source;
    const char *bytes; /* of the whole file */
    uint32_t start;
    uint32_t end;
} Passage;

typedef struct Macro Macro;

typedef struct {
    PieceKind kind;
    Passage passage; /* for a directive, what follows its keyword, trimmed */
    Macro *macro;    /* what a #define says, once it has been met */
} Piece;

typedef struct {
    Piece *items;
    size_t count;
} Pieces;

Pieces directives_split(Arena *arena, const Source *source);

/* For code that is not preprocessed. It takes NULL. */
void directives_blank_comments(char *text);

static inline Place passage_place(const Passage *passage, size_t offset) {
    return place_at(passage->source, offset);
}

/* These return the offset after what they pass, and at most the passage's end. */
uint32_t passage_skip_spaces(const Passage *passage, uint32_t at);
uint32_t passage_skip_name(const Passage *passage, uint32_t at);

#endif
