// The preprocessor, on a file and one more that it can include.
#include "harness.h"

#include "read/sqf/preprocessor.h"

typedef struct {
    Arena arena;
    const Source *sources[2];
    Preprocessor preprocessor;
    PlacedText text;
    SqfProblem problem;
} Run;

static Index find(void *context, Index from, const char *name, size_t length) {
    (void)context;
    (void)from;
    return length == 1 ? name[0] - 'a' : NONE;
}

static const Source *read_source(void *context, Index file) {
    return ((Run *)context)->sources[file];
}

static void start(Run *run, const char *first, const char *second) {
    *run = (Run){0};
    run->sources[0] = source_from_text(&run->arena, "a", first);
    run->sources[1] = source_from_text(&run->arena, "b", second);
    preprocessor_init(&run->preprocessor, (SqfFiles){run, 2, find, read_source});
    run->problem = preprocessor_run(&run->preprocessor, run->sources[0], 0, &run->text);
}

static void finish(Run *run) {
    placed_text_free(&run->text);
    preprocessor_release(&run->preprocessor);
    arena_release(&run->arena);
}

TEST(expansions) {
    static const char *const CASES[][2] = {
        {"#define A 1\nA AB \"A\" // A\n/* A */ A", "1AB\"A\"1"},
        {"#define F(a,b) a##_##b\nF(x,y)", "x_y"},
        {"#define Q(a) #a\n#define P(a,b) a,b\nQ(P(1,2))", "\"1,2\""},
        {"#define F(a) <a>\nF((1,2)) F(\",\") F(1,2) F", "<(1,2)><\",\">F"},
        {"#define A 1 \\\n+ 2\nA", "1+2"},
        {"#define A A B\n#define B A\nA", "AA"},
        {"#define A\n#ifdef A\n1\n#ifndef A\n2\n#else\n3\n#endif\n#else\n4\n#endif", "13"},
        {"#define A 2\n#if A > 1\nx\n#endif\n#undef A\nA", "xA"},
        {"#include \"b\";\nB _a\n# 0", "b;7_a#0"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Run run;
        Buffer tight = {0};
        start(&run, CASES[i][0], "#define B 7\nb");
        for (const char *at = buffer_text(&run.text.buffer); *at != '\0'; at++) {
            buffer_add(&tight, at, *at != ' ' && *at != '\n');
        }
        ck_assert_ptr_null(run.problem.message);
        ck_assert_str_eq(buffer_text(&tight), CASES[i][1]);
        buffer_free(&tight);
        finish(&run);
    }
}

TEST(places_survive) {
    Run run;
    start(&run, "#include \"b\"\n/*\n*/ SET(argument)", "\n#define SET(a) body a");
    const char *text = buffer_text(&run.text.buffer);
    const Place body = placed_text_place(&run.text, (size_t)(strstr(text, "body") - text));
    const Place argument = placed_text_place(&run.text, (size_t)(strstr(text, "argument") - text));
    ck_assert(body.source == run.sources[1] && place_line(body).line == 2);
    ck_assert(argument.source == run.sources[0] && place_line(argument).line == 3);
    ck_assert_int_eq(place_line(argument).column, 8);
    finish(&run);
}

TEST(an_include_from_outside_is_a_gap) {
    Run run;
    start(&run, "x\n#include \"\\x\\mod.hpp\"\ny", "");
    ck_assert_ptr_null(run.problem.message);
    ck_assert_int_eq(run.preprocessor.gaps.count, 1);
    ck_assert_int_eq(place_line(run.preprocessor.gaps.items[0].place).line, 2);
    finish(&run);
}

TEST(explosions_meet_a_limit) {
    static const char *const CASES[] = {
        "#include \"a\"\n#include \"a\"",
        "#define D(a) a a a a a a a a\nD(D(D(D(D(D(D(D(D(D(D(x)))))))))))"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Run run;
        start(&run, CASES[i], "");
        ck_assert(run.problem.is_limit);
        finish(&run);
    }
}
