/* Parses a .def file into classes, keeping only the pairs that lodlint reads. */
#include "read/darkmod/classes.h"

#include "base/buffer.h"
#include "base/input_limits.h"
#include "base/number.h"

typedef struct {
    TdmClasses *classes;
    TdmLexer lexer;
    bool from_game;
    ARRAY(TdmPair) pairs;
} DefParser;

/* A backslash between two strings joins them. */
static TdmSpan join_strings(DefParser *parser, TdmToken first) {
    if (first.kind != TDM_TOKEN_STRING || !tdm_span_is(tdm_lexer_peek(&parser->lexer).span, "\\")) {
        return first.span;
    }
    Buffer joined = {0};
    buffer_add(&joined, first.span.text, first.span.length);
    TdmLexer ahead = parser->lexer;
    while (tdm_span_is(tdm_lexer_next(&ahead).span, "\\")) {
        const TdmToken part = tdm_lexer_next(&ahead);
        if (part.kind != TDM_TOKEN_STRING) {
            break;
        }
        buffer_add(&joined, part.span.text, part.span.length);
        parser->lexer = ahead;
    }
    const uint32_t length = (uint32_t)joined.length;
    return (TdmSpan){buffer_finish(&joined, &parser->classes->arena), length, first.span.offset};
}

static void discard_body(DefParser *parser, TdmSpan name, TdmToken wrong, size_t brace) {
    if (!parser->from_game) {
        Findings *findings = &parser->classes->job->findings;
        findings_add(
            findings, RULE_BROKEN_DEFINITION, place_at(parser->lexer.source, wrong.span.offset),
            "expected a key and a value in quotes; the engine drops all of %.*s", TDM_SPAN(name));
    }
    parser->pairs.count = 0;
    parser->lexer.at = wrong.span.offset;
    tdm_lexer_skip_block(&parser->lexer, brace, LIMIT_NESTING);
}

static void read_body(DefParser *parser, TdmSpan name, size_t brace) {
    TdmLexer *lexer = &parser->lexer;
    parser->pairs.count = 0;
    for (TdmToken key = tdm_lexer_next(lexer); key.kind != TDM_TOKEN_CLOSE_BRACE;
         key = tdm_lexer_next(lexer)) {
        const TdmToken value = key.kind == TDM_TOKEN_STRING ? tdm_lexer_next(lexer) : key;
        if (value.kind == TDM_TOKEN_END || value.kind == TDM_TOKEN_BROKEN) {
            tdm_lexer_fail_unclosed(lexer, brace);
            return;
        }
        if (key.kind != TDM_TOKEN_STRING || !tdm_token_is_text(value)) {
            discard_body(parser, name, key, brace);
            return;
        }
        TdmPair pair = tdm_pair_new(&parser->classes->key_index, lexer->source, key.span,
                                    join_strings(parser, value));
        pair.from_game = parser->from_game;
        if (pair.id != TDM_KEY_OTHER) {
            ARRAY_PUSH(&parser->pairs, pair);
        }
    }
}

static void read_class(DefParser *parser, TdmSpan name, size_t brace) {
    read_body(parser, name, brace);
    TdmClass *entity_class = tdm_classes_name(parser->classes, name);
    if (entity_class->place.source == NULL) {
        entity_class->place = place_at(parser->lexer.source, name.offset);
        entity_class->from_game = parser->from_game;
        entity_class->own_count = parser->pairs.count;
        entity_class->own = arena_copy(&parser->classes->arena, parser->pairs.items,
                                       parser->pairs.count, sizeof(TdmPair));
    }
}

/* Reads up to the end of the next block. False at the end of the file. */
static bool read_declaration(DefParser *parser) {
    TdmSpan type = {0};
    TdmSpan name = {0};
    TdmToken token = tdm_lexer_next(&parser->lexer);
    for (; token.kind != TDM_TOKEN_OPEN_BRACE; token = tdm_lexer_next(&parser->lexer)) {
        if (token.kind == TDM_TOKEN_END || token.kind == TDM_TOKEN_BROKEN) {
            return false;
        }
        if (tdm_token_is_text(token)) {
            type = name;
            name = token.span;
        }
    }
    if (name.length > 0 && (type.length == 0 || tdm_span_is(type, "entityDef"))) {
        read_class(parser, name, token.span.offset);
    } else {
        tdm_lexer_skip_block(&parser->lexer, token.span.offset, LIMIT_NESTING);
    }
    return true;
}

void tdm_def_parse(TdmClasses *classes, const Source *source, bool from_game) {
    Findings *findings = &classes->job->findings;
    DefParser parser = {.classes = classes, .lexer = {.source = source}, .from_game = from_game};
    while (read_declaration(&parser)) {
        if (classes->list.count > LIMIT_ENTITIES) {
            findings_add(findings, RULE_LIMIT, place_at(source, parser.lexer.at),
                         "more than %s classes are defined",
                         number_grouped(LIMIT_ENTITIES, 0).text);
            break;
        }
    }
    if (parser.lexer.problem != NULL && !from_game) {
        findings_add(findings, RULE_BROKEN_DEFINITION,
                     place_at(source, parser.lexer.problem_offset),
                     "%s, so any class defined after it is lost", parser.lexer.problem);
    }
    ARRAY_FREE(&parser.pairs);
}
