/* The commands that load code and start it as a script, here or on another machine. */
#include "read/sqf/state.h"

#include <math.h>
#include <string.h>

enum {
    MOST_LATE_RUNS = 64, /* in a line of scripts that start one another */
    NAME = SQF_STRING | SQF_UNKNOWN
};

/* A script that starts itself again is a loop, and after the start one round stands for all. */
static bool repeats(const SqfCall *call, const SqfCode *code, Machine machine) {
    const SqfScript *script = call->script;
    for (size_t i = 0; call->doubt != NULL && script != NULL; i++, script = script->parent) {
        if (i == MOST_LATE_RUNS || (script->code == code && script->machine == machine)) {
            return true;
        }
    }
    return false;
}

static SqfValue start_on(const SqfCall *call, Machine machine, SqfCode *code, const Doubt *doubt) {
    if (code == NULL || repeats(call, code, machine)) {
        sweep_code_later(call->evaluator, code);
        return sqf_give_up(call);
    }
    SqfScript *script = script_new(call->evaluator, machine, call->start, code, doubt);
    script_bind(script, call->evaluator->this_symbol, call->left);
    /* So that a line of scripts that start one another meets the limit of one. */
    script->steps = call->script->code == code ? call->script->steps : 0;
    return sqf_handle(SQF_SCRIPT, script->number);
}

static SqfValue spawn(const SqfCall *call) {
    const Doubt *doubt = call->right.kind == SQF_CODE ? call->doubt
                                                      : doubt_new(call->evaluator, call->doubt,
                                                                  DOUBT_BRANCH, call->right.origin);
    return start_on(call, call->machine, call->right.code, doubt);
}

static SqfValue note_opaque(const SqfCall *call) {
    if (call->evaluator->opaque_call == NULL) {
        call->evaluator->opaque_call = call->at;
    }
    return sqf_give_up(call);
}

/* Unknown for a file that is not the mission's. */
static SqfValue load_file(const SqfCall *call) {
    const SqfValue name = call->right.kind == SQF_ARRAY ? sqf_item(call->right, 0) : call->right;
    const SqfFiles *files = &call->evaluator->host.preprocessor->files;
    if (name.kind != SQF_STRING) {
        return note_opaque(call);
    }
    const Index file = files->find(files->context, NONE, name.text, strlen(name.text));
    return file != NONE ? sqf_handle(SQF_FILE_TEXT, file) : sqf_unknown(call->at);
}

static SqfValue file_exists(const SqfCall *call) {
    return load_file(call).kind == SQF_FILE_TEXT ? sqf_bool(true) : sqf_unknown(NULL);
}

static SqfValue compile_value(const SqfCall *call, SqfValue text) {
    Evaluator *evaluator = call->evaluator;
    SqfCode *code = NULL;
    if (text.kind == SQF_FILE_TEXT) {
        code = evaluator_reach_file(evaluator, text.index);
    } else if (text.kind == SQF_STRING && sqf_charge(evaluator, strlen(text.text))) {
        code = parser_parse_at(&evaluator->parser, text.text, sqf_place(call->at)).code;
    }
    return code != NULL ? sqf_code(code) : sqf_unknown(call->at);
}

static SqfValue compile(const SqfCall *call) {
    return call->right.kind == SQF_CODE ? call->right : compile_value(call, call->right);
}

static SqfValue compile_file(const SqfCall *call) {
    return compile_value(call, load_file(call));
}

static SqfValue run_file(const SqfCall *call) {
    return start_on(call, call->machine, compile_file(call).code, call->doubt);
}

/* Whether a target of remoteExec takes in the machine. */
static Truth targets(const SqfCall *call, SqfValue target, Machine machine) {
    const SqfHost *host = &call->evaluator->host;
    if (target.kind == SQF_NIL || host->machine_count == 1 ||
        (target.kind == SQF_NUMBER && target.number == 0)) {
        return TRUTH_YES;
    }
    if (target.kind == SQF_NUMBER) {
        const bool is_named = fabs(target.number) == SERVER_OWNER_ID + machine;
        return is_named == (target.number > 0) ? TRUTH_YES : TRUTH_NO;
    }
    const Machine owner =
        target.kind == SQF_OBJECT ? host->owner_of(host->context, target) : MACHINE_COUNT;
    if (owner == MACHINE_COUNT) {
        return TRUTH_UNKNOWN;
    }
    return owner == machine ? TRUTH_YES : TRUTH_NO;
}

/* Code that gives the command the items of `_this`, or `_this` itself. */
static SqfCode *apply_command(const SqfCall *call, const SqfSymbol *command) {
    Evaluator *evaluator = call->evaluator;
    const size_t count = call->left.kind == SQF_ARRAY ? call->left.array->count : 1;
    const char *form = "%s (_this param [0])";
    if ((command->marks & SCRIPT_BINARY) != 0 &&
        (count >= 2 || (command->marks & SCRIPT_UNARY) == 0)) {
        form = "(_this param [0]) %s (_this param [1])";
    } else if ((command->marks & SCRIPT_UNARY) == 0) {
        form = "%s";
    }
    const char *gap = strchr(form, '%');
    const char *text = arena_format(&evaluator->arena, "%.*s%s%s", (int)(gap - form), form,
                                    command->name, gap + 2);
    return compile_value(call, sqf_string(text)).code;
}

static SqfValue run_remotely(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    const SqfValue name = sqf_item(call->right, 0);
    if (name.kind != SQF_STRING) {
        return note_opaque(call);
    }
    SqfSymbol *symbol = symbols_add_text(&evaluator->parser.symbols, name.text);
    const SqfValue function = symbol->command != NULL ? sqf_code(apply_command(call, symbol))
                                                      : variable_read(evaluator, symbol);
    if ((function.kind & (SQF_CODE | SQF_UNKNOWN)) == 0 || function.code == NULL) {
        sweep_symbol_later(evaluator, symbol);
        return sqf_give_up(call);
    }
    for (Machine machine = 0; machine < evaluator->host.machine_count; machine++) {
        const SqfValue target = sqf_item(call->right, 1);
        const Truth runs = targets(call, target, machine);
        if (runs == TRUTH_YES && function.kind == SQF_CODE) {
            (void)start_on(call, machine, function.code, call->doubt);
        } else if (runs != TRUTH_NO) {
            (void)start_on(call, machine, function.code,
                           doubt_new(evaluator, call->doubt, DOUBT_BRANCH, call->at));
        }
    }
    return sqf_unknown(NULL);
}

void add_launch_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {
        {"spawn", SQF_ANY, SQF_CODE | SQF_UNKNOWN, spawn, 0},
        {"execVM", 0, NAME, run_file, 0},
        {"execVM", SQF_ANY, NAME, run_file, 0},
        {"remoteExec", 0, SQF_ARRAY, run_remotely, 0},
        {"remoteExec", SQF_ANY, SQF_ARRAY, run_remotely, 0},
        {"remoteExecCall", 0, SQF_ARRAY, run_remotely, 0},
        {"remoteExecCall", SQF_ANY, SQF_ARRAY, run_remotely, 0},
        {"preprocessFile", 0, NAME, load_file, 0},
        {"preprocessFileLineNumbers", 0, NAME, load_file, 0},
        {"loadFile", 0, NAME, load_file, 0},
        {"fileExists", 0, SQF_STRING, file_exists, 0},
        {"compile", 0, SQF_STRING | SQF_FILE_TEXT, compile, 0},
        {"compileFinal", 0, SQF_STRING | SQF_FILE_TEXT | SQF_CODE, compile, 0},
        {"compileScript", 0, SQF_ARRAY, compile_file, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
