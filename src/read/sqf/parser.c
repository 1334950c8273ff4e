#include "read/sqf/parser.h"

#include "base/text.h"
#include "read/sqf/lexer.h"
#include "read/sqf/limits.h"

#include <string.h>

/* Loosest first. All go from left to right. */
typedef enum {
    BINDS_NOT,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_COMMAND,
    BINDS_ELSE,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_POWER,
    BINDS_SELECTION
} Precedence;

typedef struct {
    SqfParser *parser;
    const char *bytes;
    const PlacedText *text; /* or NULL, and everything is at `place` */
    Place place;
    size_t run; /* of the text, that holds the current token */
    bool unknown_macros;
    Lexeme token;
    int32_t depth;
    SqfProblem problem;
} Parse;

static Place token_place(Parse *parse) {
    if (parse->text == NULL || parse->text->runs.count == 0) {
        return parse->place;
    }
    const TextRun *runs = parse->text->runs.items;
    const size_t offset = (size_t)(parse->token.start - parse->bytes);
    while (parse->run + 1 < parse->text->runs.count && runs[parse->run + 1].start <= offset) {
        parse->run++;
    }
    const TextRun *run = &runs[parse->run];
    const size_t at = run->offset + (offset - run->start);
    return place_at(run->source, at < run->source->length ? at : run->source->length);
}

/* After a problem every token is the end, so the parse unwinds by itself. */
static void fail_at(Parse *parse, Place place, const char *message, bool is_limit) {
    if (parse->problem.message == NULL) {
        parse->problem = (SqfProblem){message, place, is_limit};
    }
    parse->token.kind = LEXEME_END;
}

static void fail(Parse *parse, const char *message) {
    fail_at(parse, token_place(parse), message, false);
}

static void advance(Parse *parse) {
    if (parse->problem.message != NULL) {
        return;
    }
    parse->token = lexer_next(&parse->parser->symbols, parse->token.end, parse->unknown_macros);
    if (parse->token.kind == LEXEME_BAD) {
        fail(parse, parse->token.text);
    } else if (++parse->parser->token_count > SQF_LIMIT_MISSION_TOKENS) {
        fail_at(parse, token_place(parse), "the mission's scripts hold more than the limit", true);
    }
}

static bool at_mark(const Parse *parse, char mark) {
    return parse->token.kind == LEXEME_MARK && *parse->token.start == mark;
}

static bool take_mark(Parse *parse, char mark) {
    const bool found = at_mark(parse, mark);
    if (found) {
        advance(parse);
    }
    return found;
}

static void emit(Parse *parse, Place place, SqfInstruction instruction) {
    SqfParser *parser = parse->parser;
    ARRAY_RESERVE(&parser->pending, parser->pending.count + 1);
    SqfInstruction *added = &parser->pending.items[parser->pending.count++];
    added->source = place.source;
    added->offset = place.offset;
    added->op = instruction.op;
    added->bits = instruction.bits;
}

static Precedence precedence_of_word(const char *name) {
    static const struct {
        const char *name;
        Precedence precedence;
    } WORDS[] = {{"or", BINDS_OR},   {"and", BINDS_AND},     {"else", BINDS_ELSE},
                 {"min", BINDS_SUM}, {"mod", BINDS_PRODUCT}, {"atan2", BINDS_PRODUCT},
                 {"max", BINDS_SUM}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (name[0] == WORDS[i].name[0] && text_equal(name, WORDS[i].name)) {
            return WORDS[i].precedence;
        }
    }
    return BINDS_COMMAND;
}

static Precedence precedence_of(const Lexeme *token) {
    if (token->kind != LEXEME_SYMBOL || (token->symbol->marks & SCRIPT_BINARY) == 0) {
        return BINDS_NOT;
    }
    if (token->symbol->command != NULL) {
        return precedence_of_word(token->symbol->command->name);
    }
    switch (token->symbol->name[0]) {
    case '|':
        return BINDS_OR;
    case '&':
        return BINDS_AND;
    case ':':
        return BINDS_COMMAND;
    case '+':
    case '-':
        return BINDS_SUM;
    case '*':
    case '/':
    case '%':
        return BINDS_PRODUCT;
    case '^':
        return BINDS_POWER;
    case '#':
        return BINDS_SELECTION;
    default:
        return BINDS_COMPARISON;
    }
}

static void close_bracket(Parse *parse, Place open, char mark, const char *expected) {
    if (parse->token.kind == LEXEME_END) {
        fail_at(parse, open, "this bracket is never closed", false);
    } else if (!take_mark(parse, mark)) {
        fail(parse, expected);
    }
}

static void parse_expression(Parse *parse, Precedence loosest);
static void parse_operand(Parse *parse);
static SqfCode *parse_block(Parse *parse);

static void parse_bracket(Parse *parse, Place open) {
    if (take_mark(parse, '(')) {
        parse_expression(parse, BINDS_OR);
        close_bracket(parse, open, ')', "expected ')'");
    } else if (take_mark(parse, '{')) {
        SqfCode *code = parse_block(parse);
        close_bracket(parse, open, '}', "expected ';' or '}' before this");
        emit(parse, open, (SqfInstruction){.op = OP_CODE, .code = code});
    } else if (take_mark(parse, '[')) {
        size_t count = 0;
        for (bool more = !at_mark(parse, ']'); more; more = take_mark(parse, ',')) {
            parse_expression(parse, BINDS_OR);
            count++;
        }
        close_bracket(parse, open, ']', "expected ',' or ']' before this");
        emit(parse, open, (SqfInstruction){.op = OP_ARRAY, .count = count});
    } else {
        fail(parse, "expected a value");
    }
}

static bool starts_operand(const Lexeme *token) {
    if (token->kind == LEXEME_SYMBOL) {
        return token->symbol->marks == 0 ||
               (token->symbol->marks & (SCRIPT_NULAR | SCRIPT_UNARY)) != 0;
    }
    return token->kind == LEXEME_MARK ? strchr("([{", *token->start) != NULL
                                      : token->kind != LEXEME_END;
}

/* A command with no operand where it needs one is taken for a variable: missions older than the
 * command use its name so. */
static void parse_symbol(Parse *parse, Place place) {
    SqfSymbol *symbol = parse->token.symbol;
    const bool is_word = text_is_name_character(symbol->name[0]);
    const bool is_nular = (symbol->marks & SCRIPT_NULAR) != 0;
    advance(parse);
    const bool is_negation = symbol->name[0] == '-';
    if (is_negation && parse->token.kind == LEXEME_NUMBER) {
        emit(parse, place, (SqfInstruction){.op = OP_NUMBER, .number = -parse->token.number});
        advance(parse);
    } else if ((symbol->marks & SCRIPT_UNARY) != 0 && starts_operand(&parse->token) &&
               !(is_nular && precedence_of(&parse->token) != BINDS_NOT)) {
        parse_operand(parse);
        emit(parse, place, (SqfInstruction){.op = OP_UNARY, .symbol = symbol});
    } else if (is_word) {
        emit(parse, place,
             (SqfInstruction){.op = is_nular ? OP_NULAR : OP_VARIABLE, .symbol = symbol});
    } else {
        fail_at(parse, place, "this operator lacks a value", false);
    }
}

static void parse_operand(Parse *parse) {
    const Place place = token_place(parse);
    if (++parse->depth > SQF_LIMIT_DEPTH) {
        fail_at(parse, place, "it is nested deeper than the limit", true);
    } else if (parse->token.kind == LEXEME_SYMBOL) {
        parse_symbol(parse, place);
    } else if (parse->token.kind == LEXEME_NUMBER) {
        emit(parse, place, (SqfInstruction){.op = OP_NUMBER, .number = parse->token.number});
        advance(parse);
    } else if (parse->token.kind == LEXEME_STRING) {
        emit(parse, place, (SqfInstruction){.op = OP_STRING, .text = parse->token.text});
        advance(parse);
    } else {
        parse_bracket(parse, place);
    }
    parse->depth--;
}

/* `x setVariable ["name", ...]` is one more place that assigns the name. */
static void count_named_assignment(Parse *parse, const SqfSymbol *command, size_t operand) {
    const SqfInstruction *first = &parse->parser->pending.items[operand];
    if (parse->problem.message == NULL && first->op == OP_STRING && command->command != NULL &&
        text_equal(command->command->name, "setVariable")) {
        symbols_add_text(&parse->parser->symbols, first->text)->assignments++;
    }
}

static void parse_expression(Parse *parse, Precedence loosest) {
    parse_operand(parse);
    for (Precedence found = precedence_of(&parse->token); found >= loosest;
         found = precedence_of(&parse->token)) {
        SqfSymbol *symbol = parse->token.symbol;
        const Place place = token_place(parse);
        const size_t operand = parse->parser->pending.count;
        advance(parse);
        parse_expression(parse, found + 1);
        emit(parse, place, (SqfInstruction){.op = OP_BINARY, .symbol = symbol});
        count_named_assignment(parse, symbol, operand);
    }
}

static bool is_followed_by_assignment(const Lexeme *token) {
    const char *at = token->end;
    while (text_is_space(*at)) {
        at++;
    }
    return at[0] == '=' && at[1] != '=' && token->kind != LEXEME_END;
}

static bool declares_private(const Parse *parse) {
    const Lexeme *token = &parse->token;
    if (token->kind != LEXEME_SYMBOL || token->symbol->command == NULL ||
        (!text_equal(token->symbol->command->name, "private") &&
         !text_equal(token->symbol->command->name, "local"))) {
        return false;
    }
    const Lexeme name = lexer_next(&parse->parser->symbols, token->end, parse->unknown_macros);
    return name.kind == LEXEME_SYMBOL && is_followed_by_assignment(&name);
}

static void parse_statement(Parse *parse) {
    const bool is_private = declares_private(parse);
    if (is_private) {
        advance(parse);
    }
    const Lexeme target = parse->token;
    const Place place = token_place(parse);
    /* `0 = execVM ...` is how the old editors let a field drop a result. */
    const bool assigns = (target.kind == LEXEME_SYMBOL || target.kind == LEXEME_NUMBER) &&
                         text_is_name_character(*target.start) &&
                         is_followed_by_assignment(&target);
    if (assigns) {
        advance(parse);
        advance(parse);
    }
    parse_expression(parse, BINDS_OR);
    if (assigns && target.kind == LEXEME_SYMBOL) {
        target.symbol->assignments++;
        emit(parse, place,
             (SqfInstruction){.op = is_private ? OP_ASSIGN_PRIVATE : OP_ASSIGN,
                              .symbol = target.symbol});
    }
}

static bool take_separators(Parse *parse) {
    bool found = false;
    while (take_mark(parse, ';') || take_mark(parse, ',')) {
        found = true;
    }
    return found;
}

static SqfCode *parse_block(Parse *parse) {
    SqfParser *parser = parse->parser;
    const size_t first = parser->pending.count;
    (void)take_separators(parse);
    for (bool more = true; more && parse->token.kind != LEXEME_END && !at_mark(parse, '}');
         more = take_separators(parse)) {
        if (parser->pending.count > first) {
            emit(parse, token_place(parse), (SqfInstruction){.op = OP_DISCARD});
        }
        parse_statement(parse);
    }
    SqfCode *code = ARENA_NEW(parser->symbols.arena, SqfCode, 1);
    code->count = parser->pending.count - first;
    if (code->count > 0) {
        code->items = arena_copy(parser->symbols.arena, &parser->pending.items[first], code->count,
                                 sizeof(SqfInstruction));
    }
    parser->pending.count = first;
    return code;
}

static SqfParsed parse_all(Parse *parse) {
    parse->token.end = parse->bytes;
    advance(parse);
    SqfCode *code = parse_block(parse);
    if (parse->token.kind != LEXEME_END) {
        fail(parse, at_mark(parse, '}') ? "this '}' closes nothing" : "expected ';' before this");
    }
    return (SqfParsed){parse->problem.message == NULL ? code : NULL, parse->problem};
}

SqfParsed parser_parse(SqfParser *parser, const PlacedText *text, bool unknown_macros) {
    return parse_all(&(Parse){.parser = parser,
                              .bytes = buffer_text(&text->buffer),
                              .text = text,
                              .unknown_macros = unknown_macros});
}

SqfParsed parser_parse_at(SqfParser *parser, const char *text, Place place) {
    return parse_all(&(Parse){.parser = parser, .bytes = text, .place = place});
}

void parser_release(SqfParser *parser) {
    symbols_release(&parser->symbols);
    ARRAY_FREE(&parser->pending);
}
