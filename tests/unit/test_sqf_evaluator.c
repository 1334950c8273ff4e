// The evaluator, with a host that only listens. `hint x` says x: "?" if it is not known, after "~"
// under a doubt and after "@" when late. A swept hint says "#", and a limit "!". `u` is a mod's.
#include "harness.h"

#include "read/sqf/state.h"

static SqfValue say(const SqfCall *call) {
    Buffer *out = call->host;
    Buffer value = {0};
    const char *doubt = call->doubt != NULL && call->doubt->is_late ? "@" : "~";
    const bool known = value_write(call->evaluator, &value, call->right, false);
    buffer_format(out, "%s%s%s", out->length > 0 ? " " : "", call->doubt != NULL ? doubt : "",
                  known ? buffer_text(&value) : "?");
    buffer_free(&value);
    return sqf_nil();
}

static void on_marked(const SqfCall *call) {
    (void)call;
}

static void on_swept(void *context, const SqfSymbol *symbol, const SqfCode *code, size_t index) {
    ck_assert_ptr_eq(code->items[index].symbol, symbol);
    buffer_add_char(context, '#');
}

static void on_problem(void *context, SqfProblem problem) {
    ck_assert(problem.is_limit);
    buffer_add_char(context, '!');
}

static void check(const char *const (*cases)[2], size_t count) {
    static const SqfRow HINT = {"hint", 0, SQF_ANY, say, 0};
    for (size_t i = 0; i < count; i++) {
        Arena arena = {0};
        Buffer out = {0};
        Preprocessor preprocessor;
        preprocessor_init(&preprocessor, (SqfFiles){0});
        Evaluator *evaluator = evaluator_new((SqfHost){.context = &out,
                                                       .preprocessor = &preprocessor,
                                                       .machine_count = 1,
                                                       .on_marked = on_marked,
                                                       .on_swept = on_swept,
                                                       .on_problem = on_problem});
        evaluator_add_rows(evaluator, &HINT, 1);
        symbols_add_text(&evaluator->parser.symbols, "hint")->is_watched = true;
        SqfCode *code = parser_parse_at(&evaluator->parser, cases[i][0],
                                        place_of_file(source_from_text(&arena, "a", "")))
                            .code;
        evaluator_start(evaluator, (SqfStart){0}, code, NULL, 0, NULL);
        evaluator_run(evaluator);
        ck_assert_msg(strcmp(buffer_text(&out), cases[i][1]) == 0, "%s gave %s", cases[i][0],
                      buffer_text(&out));
        evaluator_free(evaluator);
        preprocessor_release(&preprocessor);
        buffer_free(&out);
        arena_release(&arena);
    }
}

TEST(values) {
    static const char *const CASES[][2] = {
        {"hint (2 + 3 * 2 ^ 2 - 7 mod 4); hint (1 / 0); hint (u + 1)", "11 ? ?"},
        {"hint format ['%2-%1', 1.5, ['a']]; hint ('a,b' splitString ',' joinString '+')",
         "[\"a\"]-1.5 a+b"},
        {"hint ['a' == 'A', 'a' isEqualTo 'A', 2 in [1, 2], [1, 2, 3] - [2]]",
         "[true,false,true,[1,3]]"},
        {"_a = [1]; _b = _a; _c = +_a; _b pushBack 2; _b set [0, 5]; hint [_a, _c]", "[[5,2],[1]]"},
        {"_m = createHashMapFromArray [['a', 1]]; _m set ['b', 2]; hint (_m get 'b'); hint (_m "
         "getOrDefault ['c', 3])",
         "2 3"},
        {"hint (u && false); hint (u || {true}); hint (u && true); hint (false && {hint 1})",
         "false true ? false"},
        {"hint [ceil (50 * 1.1), floor (100 * 0.29), 0.1 + 0.2 == 0.3]", "[55,29,true]"},
        {"_n = 0; for '_i' from 0 to 1 step 0.1 do {_n = _n + 1}; hint _n", "10"},
        {"_m = createHashMap; _m set [1, 2, true]; _m set [1, 3, true]; hint (_m get 1)", "2"},
        {"hint format ['%1%%', 5]", "5%"},
        {"[[1], [1, 2]] params [['_a', 0, [], 2], ['_b', 0, [], [2, 3]]]; hint [_a, _b]",
         "[0,[1,2]]"},
        {"call compile format ['v%1 = 4', 1]; hint v1", "4"}};
    check(CASES, COUNT_OF(CASES));
}

TEST(variables) {
    static const char *const CASES[][2] = {
        {"_a = 1; call {_a = 2; private _a = 3; _b = 1}; hint _a; hint isNil '_b'", "2 true"},
        {"[1, 'x'] call {params ['_a', ['_b', 2, [0]], ['_c', 3]]; hint [_a, _b, _c]}", "[1,2,3]"},
        {"missionNamespace setVariable ['A', 1]; with uiNamespace do {a = 2}; hint a; hint "
         "(uiNamespace getVariable 'a')",
         "1 2"},
        {"hint isNil 'mine'; hint isNil 'u'; mine = 1", "true ?"},
        {"hint (missionNamespace getVariable ['x', 5]); hint (profileNamespace getVariable ['x', "
         "5])",
         "5 ?"}};
    check(CASES, COUNT_OF(CASES));
}

TEST(control) {
    static const char *const CASES[][2] = {
        {"{if (_x == 2) then {continue}; if (_x > 3) exitWith {}; hint _x} forEach [1, 2, 3, 4, 5]",
         "1 3"},
        {"for '_i' from 4 to 1 step -2 do {hint _i}; for [{_j = 0}, {_j < 2}, {_j = _j + 1}] do "
         "{hint _j}",
         "4 2 0 1"},
        {"_i = 0; while {true} do {_i = _i + 1; if (_i == 3) then {break}}; hint _i", "3"},
        {"hint [[1, 2] apply {_x * 2}, [1, 2] select {_x > 1}, {_x > 0} count [1, 2], [5, 6] "
         "findIf {_x == 6}]",
         "[[2,4],[2],2,1]"},
        {"hint (switch 2 do {default {0}; case 1; case 2: {12}; case 2: {2}}); hint (switch 9 do "
         "{default {0}})",
         "12 0"},
        {"hint call {scopeName 'a'; call {7 breakOut 'a'}; 8}", "7"},
        {"try {call {throw 3}; hint 1} catch {hint _exception}", "3"}};
    check(CASES, COUNT_OF(CASES));
}

TEST(doubt) {
    static const char *const CASES[][2] = {
        {"_a = 1; _b = 1; if (u) then {_a = 2; hint _a} else {hint _b}; hint _a; hint _b",
         "~2 ~1 ? 1"},
        {"call {if (u) exitWith {hint 1}; hint 2}; hint 3", "~1 ~2 3"},
        {"if (u) then {if (true) exitWith {}} else {hint 1}", "~1"},
        {"_i = 0; while {u} do {if (_i > 3) then {hint _i}; _i = _i + 1}; hint _i", "~? ?"},
        {"_a = []; {_a pushBack 1} forEach u; hint count _a", "?"},
        {"switch u do {case 1: {hint 1}; default {hint 2}}", "~1 ~2"},
        {"call {scopeName 'a'; if (u) then {breakOut 'a'}; hint 1}; hint 2", "~1 2"},
        {"if (u) then {f = {hint 1}}; call f", "~1"},
        {"f = {hint 1}; g = {hint 2}; [{call f}] call u", "#"}};
    check(CASES, COUNT_OF(CASES));
}

TEST(scheduling) {
    static const char *const CASES[][2] = {
        {"0 spawn {sleep 2; hint 1}; 0 spawn {hint 2}; hint 3; sleep 1; hint 4", "3 2 4 1"},
        {"_s = 0 spawn {sleep 3; go = 1}; waitUntil {!isNil 'go'}; hint scriptDone _s", "true"},
        {"waitUntil {time > 2}; hint 1; sleep 60; hint 2", "1 @2"},
        {"0 spawn {waitUntil {u}; hint 1}; sleep 9; hint 2; waitUntil {false}; hint 3", "2 @1"},
        {"_s = 0 spawn {sleep 1; hint 1}; terminate _s; 2 remoteExec ['hint']", "2"},
        {"f = {sleep 20; hint 1; 0 spawn f}; 0 spawn f", "1 @1#"}};
    check(CASES, COUNT_OF(CASES));
}

TEST(limits_end_one_script) {
    static const char *const CASES[][2] = {
        {"0 spawn {hint 1}; while {true} do {}", "! 1#"},
        {"f = {call f}; 0 spawn f; sleep 1; hint 1", "! 1"},
        {"0 spawn {_s = 'a'; while {true} do {_s = _s + _s}}; sleep 1; hint 1", "! 1"},
        {"0 spawn {_a = [1]; while {true} do {_a append _a}}; sleep 1; hint 1", "! 1"},
        {"f = {0 spawn f}; 0 spawn f; sleep 1; hint 1", "!! 1"},
        {"0 spawn {_a = []; _a pushBack _a; _a pushBack _a; +_a; 1}; sleep 1; hint 1", "! 1"}};
    check(CASES, COUNT_OF(CASES));
}
