/* What the game's and CBA's functions do to the flow of a script, said in SQF. */
#include "read/sqf/state.h"

#include <assert.h>

static const char *const FUNCTIONS[][2] = {
    {"BIS_fnc_call", "if (_this isEqualType {}) then {[] call _this} else {"
                     "params ['_a', '_f']; if (isNil '_f') then {[] call _a} else {_a call _f}}"},
    {"BIS_fnc_spawn",
     "if (_this isEqualType {}) then {[] spawn _this} else {"
     "params ['_a', '_f']; if (isNil '_f') then {[] spawn _a} else {_a spawn _f}}"},
    {"BIS_fnc_execVM", "if (_this isEqualType '') then {[] execVM _this} else {params ['_a', '_f'];"
                       "if (isNil '_f') then {[] execVM _a} else {_a execVM _f}}"},
    {"BIS_fnc_param", "(_this select 0) param (_this select [1, 3])"},
    {"BIS_fnc_MP",
     "params ['_a', '_f', ['_to', true]];"
     "_a remoteExec [_f, switch _to do {case true: {0}; case false: {2}; default {_to}}]"},
    {"BIS_fnc_relPos", "(_this select 0) getPos [_this select 1, _this select 2]"},
    {"BIS_fnc_paramViewDistance", "(_this param [0]) remoteExec ['setViewDistance', 0]"},
    {"CBA_fnc_directCall", "params ['_f', ['_a', []]]; _a call _f"},
    {"CBA_fnc_execNextFrame", "params ['_f', ['_a', []]]; _a spawn _f"},
    {"CBA_fnc_waitAndExecute",
     "_this spawn {params ['_f', ['_a', []], ['_t', 0]]; sleep _t; _a call _f}"},
    {"CBA_fnc_waitUntilAndExecute",
     "_this spawn {params ['_c', '_f', ['_a', []]]; waitUntil {_a call _c}; _a call _f}"},
};

void add_library(Evaluator *evaluator) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        SqfCode *code = parser_parse_at(&evaluator->parser, FUNCTIONS[i][1], NO_PLACE).code;
        assert(code != NULL);
        evaluator_define(evaluator, FUNCTIONS[i][0], sqf_code(code), true);
    }
    evaluator_define(evaluator, "BIS_fnc_init", sqf_bool(true), true);
}
