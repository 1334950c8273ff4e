/* Follows a file's includes and conditions, and hands the rest to the macros. */
#include "read/sqf/preprocessor.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"
#include "read/sqf/limits.h"

#include <string.h>

enum {
    LONGEST_SHOWN = 200
};

/* The conditions that are open in one file. */
typedef struct {
    size_t depth;
    size_t false_at; /* the depth of the outermost one that is false, or 0 */
} Conditions;

void preprocessor_init(Preprocessor *preprocessor, SqfFiles files) {
    *preprocessor = (Preprocessor){.files = files, .gap_messages.caseless = true};
    preprocessor->states = ARENA_NEW(&preprocessor->arena, PreprocessedFile, files.count);
    preprocessor->macros.arena = &preprocessor->arena;
}

static void note_gap(Preprocessor *preprocessor, const Passage *line, const char *directive,
                     const char *why) {
    const char *text = line->bytes + line->start;
    const size_t length = text_fitting_length(text, line->end - line->start, LONGEST_SHOWN);
    const char *message =
        arena_format(&preprocessor->arena, "%s %.*s %s", directive, (int)length, text, why);
    preprocessor->has_gap = true;
    preprocessor->macros.work += LONGEST_SHOWN;
    if (name_map_add(&preprocessor->gap_messages, message, 0) == NONE) {
        ARRAY_PUSH(&preprocessor->gaps,
                   (SqfProblem){.message = message, .place = passage_place(line, line->start)});
    }
}

/* The first file name in quotes or angle brackets. */
static Index find_named(const Preprocessor *preprocessor, Index from, const Passage *line) {
    const char *end = line->bytes + line->end;
    const char *open = line->bytes + line->start;
    while (open < end && strchr("\"'<", *open) == NULL) {
        open++;
    }
    const char *close =
        open < end ? memchr(open + 1, *open == '<' ? '>' : *open, (size_t)(end - open - 1)) : NULL;
    const SqfFiles *files = &preprocessor->files;
    return close != NULL ? files->find(files->context, from, open + 1, (size_t)(close - open - 1))
                         : NONE;
}

static const char *read_operand(const char *at, double *value, bool *is_games) {
    at += strspn(at, " \t(");
    *value = 0;
    *is_games = *is_games || text_starts_with(at, "__");
    at += number_scan(at, strlen(at), value);
    while (text_is_name_character(*at)) {
        at++;
    }
    return at + strspn(at, " \t)");
}

/* A number, or a comparison of two. A name that is no macro is 0. */
static bool compare(const char *text, bool *is_games) {
    double left = 0;
    double right = 0;
    const char *sign = read_operand(text, &left, is_games);
    const size_t length = strspn(sign, "<>=!");
    (void)read_operand(sign + length, &right, is_games);
    if (length == 0 || sign[0] == '!') {
        return left != right;
    }
    return (sign[0] == '<' && left < right) || (sign[0] == '>' && left > right) ||
           (sign[length - 1] == '=' && left == right);
}

static bool decide_if(Preprocessor *preprocessor, Index file, const Passage *line) {
    bool is_games = false;
    bool holds = false;
    if (text_starts_with(line->bytes + line->start, "__has_include")) {
        holds = find_named(preprocessor, file, line) != NONE;
        is_games = !holds;
    } else {
        PlacedText *out = preprocessor->macros.out;
        const size_t mark = out->buffer.length;
        macros_expand(&preprocessor->macros, line);
        holds = compare(buffer_text(&out->buffer) + mark, &is_games);
        placed_text_cut(out, mark);
    }
    if (is_games) {
        note_gap(preprocessor, line, "#if", "depends on the game or its mods");
    }
    return holds;
}

static bool decide(Preprocessor *preprocessor, Index file, const Piece *piece) {
    return piece->kind == PIECE_IF
               ? decide_if(preprocessor, file, &piece->passage)
               : macros_has(&preprocessor->macros, &piece->passage) == (piece->kind == PIECE_IFDEF);
}

/* False if the piece is no part of a condition. */
static bool follow_condition(Preprocessor *preprocessor, Index file, const Piece *piece,
                             Conditions *open) {
    if (piece->kind == PIECE_IF || piece->kind == PIECE_IFDEF || piece->kind == PIECE_IFNDEF) {
        open->depth++;
        if (open->false_at == 0 && !decide(preprocessor, file, piece)) {
            open->false_at = open->depth;
        }
    } else if (piece->kind == PIECE_ELSE) {
        if (open->false_at == 0 || open->false_at == open->depth) {
            open->false_at = open->depth - open->false_at;
        }
    } else if (piece->kind == PIECE_ENDIF) {
        open->false_at = open->false_at == open->depth ? 0 : open->false_at;
        open->depth -= open->depth > 0;
    } else {
        return false;
    }
    return true;
}

static void run_file(Preprocessor *preprocessor, const Source *source, Index file, int32_t depth);

static void include(Preprocessor *preprocessor, Index from, const Passage *line, int32_t depth) {
    const Index file = find_named(preprocessor, from, line);
    const Source *source =
        file != NONE ? preprocessor->files.read(preprocessor->files.context, file) : NULL;
    if (source == NULL) {
        note_gap(preprocessor, line, "#include",
                 file == NONE ? "is not in the mission" : "cannot be read");
    } else if (depth == LIMIT_INCLUDE_DEPTH) {
        preprocessor->macros.problem =
            (SqfProblem){"its includes are nested too deep, or lead back to themselves",
                         passage_place(line, line->start), true};
    } else {
        preprocessor->states[file].is_included = true;
        run_file(preprocessor, source, file, depth + 1);
    }
}

static Pieces pieces_of(Preprocessor *preprocessor, const Source *source, Index file) {
    PreprocessedFile unlisted = {0};
    PreprocessedFile *state = file != NONE ? &preprocessor->states[file] : &unlisted;
    if (!state->is_split) {
        state->pieces = directives_split(&preprocessor->arena, source);
        state->is_split = true;
    }
    return state->pieces;
}

static void run_file(Preprocessor *preprocessor, const Source *source, Index file, int32_t depth) {
    Macros *macros = &preprocessor->macros;
    const Pieces pieces = pieces_of(preprocessor, source, file);
    Conditions open = {0};
    for (size_t i = 0; i < pieces.count; i++) {
        Piece *piece = &pieces.items[i];
        const Passage *passage = &piece->passage;
        const size_t scanned = piece->kind > PIECE_DEFINE ? passage->end - passage->start : 0;
        if (!macros_charge(macros, scanned, passage_place(passage, passage->start))) {
            return;
        }
        if (follow_condition(preprocessor, file, piece, &open) || open.false_at != 0) {
            continue;
        }
        if (piece->kind == PIECE_TEXT) {
            macros_expand(macros, passage);
            placed_text_add(macros->out, "\n", 1, passage_place(passage, passage->end));
        } else if (piece->kind == PIECE_DEFINE) {
            macros_define(macros, piece);
        } else if (piece->kind == PIECE_UNDEF) {
            macros_undefine(macros, passage);
        } else if (piece->kind == PIECE_INCLUDE) {
            include(preprocessor, file, passage, depth);
            /* The game keeps what follows the name, and scripts count on a semicolon there. */
            if (passage->end > passage->start && passage->bytes[passage->end - 1] == ';') {
                placed_text_add(macros->out, ";", 1, passage_place(passage, passage->end - 1));
            }
        }
    }
}

SqfProblem preprocessor_run(Preprocessor *preprocessor, const Source *source, Index file,
                            PlacedText *out) {
    placed_text_cut(out, 0);
    macros_begin(&preprocessor->macros, out);
    preprocessor->has_gap = false;
    if (preprocessor->work > SQF_LIMIT_MISSION_TEXT || source->length > SQF_LIMIT_FILE_TEXT) {
        return (SqfProblem){"there is more text than the limit", place_of_file(source), true};
    }
    run_file(preprocessor, source, file, 0);
    preprocessor->work += preprocessor->macros.work + out->buffer.length;
    return preprocessor->macros.problem;
}

void preprocessor_release(Preprocessor *preprocessor) {
    macros_release(&preprocessor->macros);
    ARRAY_FREE(&preprocessor->gaps);
    name_map_free(&preprocessor->gap_messages);
    arena_release(&preprocessor->arena);
}
