/* Parses a .map: entities in braces, which hold quoted pairs and primitives. A primitive is a brush
 * or a patch, and is skipped by its braces. */
#include "read/darkmod/map_file.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/sort.h"
#include "read/refusal.h"

enum {
    PRIMITIVE_DEPTH = 2
};

static bool skip_primitive(TdmLexer *lexer, size_t brace) {
    TdmLexer ahead = *lexer;
    TdmToken first = tdm_lexer_next(&ahead);
    while (first.kind == TDM_TOKEN_STRING) {
        first = tdm_lexer_next(&ahead);
    }
    const bool named =
        tdm_span_starts_with(first.span, "brush") || tdm_span_starts_with(first.span, "patch");
    const bool cut_short = first.kind == TDM_TOKEN_END || first.kind == TDM_TOKEN_BROKEN;
    if (!named && !cut_short && first.kind != TDM_TOKEN_OPEN_ROUND) {
        return tdm_lexer_fail(lexer, brace,
                              "expected a brush or a patch here; the entity above may lack its }");
    }
    return tdm_lexer_skip_block(lexer, brace, PRIMITIVE_DEPTH);
}

/* Quotes inside a value split it into more tokens, which the engine takes as further pairs. So
 * only the first pair of a line is held to the form. */
static bool read_value(TdmLexer *lexer, TdmToken key, TdmSpan *value) {
    TdmLexer ahead = *lexer;
    const TdmToken token = tdm_lexer_next(&ahead);
    if (key.starts_line && key.kind != TDM_TOKEN_STRING) {
        return tdm_lexer_fail(lexer, key.span.offset, "expected a key in quotes, a { or a }");
    }
    if (token.kind == TDM_TOKEN_BROKEN || (tdm_token_is_text(token) && !token.starts_line)) {
        *lexer = ahead;
        *value = tdm_span_trim_end(token.span);
        return token.kind != TDM_TOKEN_BROKEN;
    }
    *value = (TdmSpan){key.span.text, 0, key.span.offset};
    return !key.starts_line ||
           tdm_lexer_fail(lexer, key.span.offset, "this key has no value on its line");
}

/* False at the entity's end, and after a problem. */
static bool next_pair(TdmLexer *lexer, size_t brace, TdmSpan *key, TdmSpan *value) {
    TdmToken token = tdm_lexer_next(lexer);
    while (token.kind == TDM_TOKEN_OPEN_BRACE && skip_primitive(lexer, token.span.offset)) {
        token = tdm_lexer_next(lexer);
    }
    if (token.kind == TDM_TOKEN_END) {
        return tdm_lexer_fail_unclosed(lexer, brace);
    }
    if (token.kind == TDM_TOKEN_CLOSE_BRACE || lexer->problem != NULL) {
        return false;
    }
    *key = tdm_span_trim_end(token.span);
    return read_value(lexer, token, value);
}

static TdmMapEntity parse_entity(TdmLexer *lexer, uint32_t brace) {
    TdmMapEntity entity = {.brace = brace};
    TdmSpan key = {0};
    TdmSpan value = {0};
    while (next_pair(lexer, brace, &key, &value)) {
        entity.keys_end = (uint32_t)lexer->at;
        if (tdm_span_is(key, "name")) {
            entity.name_offset = (uint32_t)(value.text - lexer->source->bytes);
            entity.name_length = value.length;
        }
    }
    return entity;
}

static void skip_version(TdmLexer *lexer) {
    if (tdm_span_is(tdm_lexer_peek(lexer).span, "Version")) {
        tdm_lexer_next(lexer);
        const TdmSpan version = tdm_lexer_next(lexer).span;
        double number = 0;
        if (!number_parse(version.text, version.length, &number)) {
            tdm_lexer_fail(lexer, version.offset, "expected a number after Version");
        }
    }
}

/* Names that differ only in case sort together, so one index serves both kinds of search. */
static int compare_names(TdmSpan left, TdmSpan right, bool exact) {
    const int order = tdm_span_compare_caseless(left, right);
    return order != 0 || !exact ? order : tdm_span_compare(left, right);
}

static int order_by_name(const void *left, const void *right, const void *map) {
    return compare_names(tdm_map_name(map, *(const Index *)left),
                         tdm_map_name(map, *(const Index *)right), true);
}

static void index_names(TdmMap *map) {
    for (size_t i = 0; i < map->entities.count; i++) {
        if (map->entities.items[i].name_length > 0) {
            ARRAY_PUSH(&map->by_name, (Index)i);
        }
    }
    sort_stable(map->by_name.items, map->by_name.count, sizeof(Index), order_by_name, map);
}

bool tdm_map_parse(Job *job, const Source *source, TdmMap *map) {
    *map = (TdmMap){.source = source};
    TdmLexer lexer = {.source = source};
    skip_version(&lexer);
    TdmToken token = tdm_lexer_next(&lexer);
    for (; token.kind == TDM_TOKEN_OPEN_BRACE; token = tdm_lexer_next(&lexer)) {
        if (map->entities.count == LIMIT_ENTITIES) {
            findings_add(&job->findings, RULE_LIMIT, place_at(source, token.span.offset),
                         "the map has more than %s entities",
                         number_grouped(LIMIT_ENTITIES, 0).text);
            return false;
        }
        const TdmMapEntity entity = parse_entity(&lexer, token.span.offset);
        ARRAY_PUSH(&map->entities, entity);
    }
    if (map->entities.count == 0) {
        tdm_lexer_fail(&lexer, token.span.offset,
                       "this is no Dark Mod map: expected a Version line and then a {");
    } else if (token.kind != TDM_TOKEN_END) {
        tdm_lexer_fail(&lexer, token.span.offset, "expected a { to start the next entity");
    }
    if (lexer.problem != NULL) {
        refuse_syntax(job, place_at(source, lexer.problem_offset), lexer.problem,
                      "Mend the text here, or save the map again from the editor.");
        return false;
    }
    index_names(map);
    return true;
}

void tdm_map_free(TdmMap *map) {
    ARRAY_FREE(&map->entities);
    ARRAY_FREE(&map->by_name);
}

void tdm_map_read_pairs(const TdmMap *map, const NameMap *key_index, Index entity,
                        TdmPairs *pairs) {
    const TdmMapEntity *extent = &map->entities.items[entity];
    TdmLexer lexer = {.source = map->source, .at = extent->brace + 1};
    TdmSpan key = {0};
    TdmSpan value = {0};
    pairs->count = 0;
    while (lexer.at < extent->keys_end && next_pair(&lexer, extent->brace, &key, &value)) {
        ARRAY_PUSH(pairs, tdm_pair_new(key_index, map->source, key, value));
    }
}

TdmSpan tdm_map_name(const TdmMap *map, Index entity) {
    const TdmMapEntity *extent = &map->entities.items[entity];
    return (TdmSpan){map->source->bytes + extent->name_offset, extent->name_length,
                     extent->name_offset};
}

static Index search(const TdmMap *map, TdmSpan name, bool exact) {
    size_t low = 0;
    size_t high = map->by_name.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_names(tdm_map_name(map, map->by_name.items[middle]), name, exact) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == map->by_name.count) {
        return NONE;
    }
    const Index entity = map->by_name.items[low];
    return compare_names(tdm_map_name(map, entity), name, exact) == 0 ? entity : NONE;
}

Index tdm_map_find(const TdmMap *map, TdmSpan name) {
    return search(map, name, true);
}

Index tdm_map_find_caseless(const TdmMap *map, TdmSpan name) {
    return search(map, name, false);
}
