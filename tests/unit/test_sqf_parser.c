// The parser, by the order of the instructions that it gives.
#include "harness.h"

#include "base/text.h"
#include "read/sqf/parser.h"

static void write_code(Buffer *out, const SqfCode *code) {
    for (size_t i = 0; i < code->count; i++) {
        const SqfInstruction *at = &code->items[i];
        buffer_add_text(out, i > 0 ? " " : "");
        if (at->op == OP_NUMBER) {
            buffer_format(out, "%g", at->number);
        } else if (at->op == OP_STRING) {
            buffer_format(out, "<%s>", at->text);
        } else if (at->op == OP_CODE) {
            buffer_add_char(out, '{');
            write_code(out, at->code);
            buffer_add_char(out, '}');
        } else if (at->op == OP_ARRAY) {
            buffer_format(out, "[%zu]", at->count);
        } else if (at->op == OP_DISCARD) {
            buffer_add_char(out, ';');
        } else {
            buffer_format(out, "%s%s", at->symbol->name, at->op >= OP_ASSIGN ? "=" : "");
        }
    }
}

// The instructions, or the offset of the problem after an @.
static void check(const char *script, bool unknown_macros, const char *expected) {
    Arena arena = {0};
    SqfParser parser = {.symbols.arena = &arena};
    PlacedText text = {0};
    Buffer out = {0};
    placed_text_add(&text, script, strlen(script),
                    place_at(source_from_text(&arena, "a", script), 0));
    const SqfParsed parsed = parser_parse(&parser, &text, unknown_macros);
    if (parsed.code != NULL) {
        write_code(&out, parsed.code);
    } else {
        buffer_format(&out, "@%d", (int)parsed.problem.place.offset);
    }
    ck_assert_str_eq(buffer_text(&out), expected);
    buffer_free(&out);
    placed_text_free(&text);
    parser_release(&parser);
    arena_release(&arena);
}

TEST(precedence) {
    check("a || b && c == d select 1 + 2 * 3 ^ e # 0", false,
          "a b c d 1 2 3 e 0 # ^ * + select == && ||");
    check("1 - 2 - 3 max 4 mod 5", false, "1 2 - 3 - 4 5 mod max");
    check("if !a then {1} else {2}", false, "a ! if {1} {2} else then");
    check("count a # 0", false, "a count 0 #");
    check("case 1 + 1: {}", false, "1 case 1 + {} :");
    check("time - 1; getPos player select 0", false, "time 1 - ; player getPos 0 select");
}

TEST(literals_and_statements) {
    check("[0x1F, $ff, .5, 1e3, -2, 'it''s', \"a\"\"b\", []]", false,
          "31 255 0.5 1000 -2 <it's> <a\"b> [0] [8]");
    check(";private _a = 1, b = _a == 1;; private '_c'; 0 = 5;", false,
          "1 _a= ; _a 1 == b= ; <_c> private ; 5");
    check("GVAR(a) = 1; INFO(\")\")", true, "1 GVAR(a)= ; INFO(\")\")");
}

TEST(problems_have_their_place) {
    static const char *const CASES[][2] = {
        {"a b", "@2"},    {"[1,]", "@3"},    {"a = {b; (c)", "@4"}, {"a; }", "@3"},
        {"a = 'b", "@4"}, {"1 + * 2", "@4"}, {"GVAR(a)", "@4"},     {"a ? b", "@2"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        check(CASES[i][0], false, CASES[i][1]);
    }
    char deep[1000] = {0};
    memset(deep, '(', sizeof deep - 1);
    check(deep, false, "@256");
}

// The table is searched by halving, so a row out of order would be lost.
TEST(every_command_is_found) {
#define COMMAND(name, marks) {name, 0, NULL, NULL},
    enum {
        NULAR,
        UNARY,
        BINARY,
        OWNER,
        SERVER,
        GLOBAL,
        LOCAL,
        PRIVATE,
        SCREEN,
        LOST,
        OFP
    };
    static const ScriptCommand ALL[] = {
#include "model/script_commands.def"
    };
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        ck_assert(i == 0 || text_compare_caseless(ALL[i - 1].name, ALL[i].name) < 0);
        ck_assert_ptr_nonnull(script_command_find(GAME_ARMA3, ALL[i].name, strlen(ALL[i].name)));
    }
}
