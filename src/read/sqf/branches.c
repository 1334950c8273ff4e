/* The commands that choose what runs: call, if, switch, and, or, and the ways out of a scope. */
#include "base/text.h"
#include "read/sqf/state.h"

enum {
    CALLABLE = SQF_CODE | SQF_UNKNOWN,
    /* Of one piece of code inside itself, under doubt: more rounds would tell nothing new. */
    MOST_DOUBTFUL_RECURSIONS = 2
};

typedef enum {
    CALL_PLAIN,
    CALL_WITH_ARGUMENT,
    CALL_CHOSEN /* by an `if` */
} CallForm;

static Scope *enter_in_doubt(Evaluator *evaluator, SqfCode *code, Sequel sequel,
                             const SqfInstruction *cause) {
    Scope *scope = scope_enter(evaluator, code, sequel);
    scope->doubt = doubt_new(evaluator, scope->doubt, DOUBT_BRANCH, cause);
    return scope;
}

static bool recurs_in_doubt(const SqfCall *call, const SqfCode *code) {
    size_t count = 0;
    for (size_t i = 0; call->doubt != NULL && i < call->script->scopes.count; i++) {
        const Scope *scope = &call->script->scopes.items[i];
        count += scope->code == code && scope->entry_doubt != call->doubt;
    }
    return count >= MOST_DOUBTFUL_RECURSIONS;
}

static SqfValue call_code(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    SqfCode *code = call->right.code;
    const bool is_doubtful = call->variant != CALL_CHOSEN &&
                             (call->right.kind != SQF_CODE ||
                              (call->doubt != NULL && call->doubt->kind == DOUBT_BRANCH));
    if (code == NULL || (is_doubtful && code->doubtful_steps > SQF_DOUBTFUL_STEPS) ||
        (call->variant != CALL_CHOSEN && recurs_in_doubt(call, code))) {
        return sqf_give_up(call);
    }
    Scope *scope = call->right.kind == SQF_CODE
                       ? scope_enter(evaluator, code, NULL)
                       : enter_in_doubt(evaluator, code, NULL, call->right.origin);
    scope->doubtful_since = is_doubtful ? call->script->steps : 0;
    if (call->variant == CALL_WITH_ARGUMENT) {
        variable_declare(evaluator, evaluator->this_symbol, call->left);
    }
    return sqf_nil();
}

static const Doubt *new_alternative(Evaluator *evaluator, const Doubt *outer,
                                    const SqfInstruction *cause, uint32_t choice, size_t number) {
    Doubt *doubt = doubt_new(evaluator, outer, DOUBT_BRANCH, cause);
    doubt->choice = choice;
    doubt->alternative = (uint32_t)number;
    return doubt;
}

/* Runs each piece of code in the operand under a doubt of its own. `outcome` has the cause. */
static void run_next_alternative(Evaluator *evaluator, Scope *scope, SqfValue result) {
    sqf_sweep_later(evaluator, result);
    if (scope->round == scope->operand.array->count) {
        scope_leave(evaluator, sqf_unknown(scope->outcome.origin));
        return;
    }
    const SqfValue next = sqf_item(scope->operand, scope->round++);
    if ((next.kind & CALLABLE) != 0 && next.code != NULL) {
        /* A wait in one alternative has made the scope around them late. */
        scope->choice = scope->choice != 0 ? scope->choice : ++evaluator->choices;
        scope->doubt = new_alternative(evaluator, scope[-1].doubt, scope->outcome.origin,
                                       scope->choice, scope->round);
        scope_restart(evaluator, scope, next.code);
    }
}

static void become_alternatives(Scope *scope, SqfValue list, const SqfInstruction *cause) {
    scope->sequel = run_next_alternative;
    scope->next = scope->code->count;
    scope->round = 0;
    scope->operand = list;
    scope->outcome = sqf_unknown(cause);
}

static SqfValue make_if(const SqfCall *call) {
    return (SqfValue){
        .kind = SQF_IF, .index = (Index)sqf_truth(call->right), .origin = call->right.origin};
}

static SqfValue pair_else(const SqfCall *call) {
    return sqf_new_array(call->evaluator, (SqfValue[]){call->left, call->right}, 2);
}

static SqfValue run_then(const SqfCall *call) {
    const bool has_else = call->right.kind == SQF_ARRAY;
    if (call->left.index == TRUTH_UNKNOWN) {
        const SqfValue list =
            has_else ? call->right : sqf_new_array(call->evaluator, &call->right, 1);
        become_alternatives(scope_enter(call->evaluator, &call->evaluator->no_code, NULL), list,
                            call->left.origin);
        return sqf_nil();
    }
    SqfCall chosen = *call;
    chosen.variant = CALL_CHOSEN;
    if (has_else) {
        chosen.right = sqf_item(call->right, call->left.index == TRUTH_NO);
    } else if (call->left.index == TRUTH_NO) {
        return sqf_nil();
    }
    return (chosen.right.kind & CALLABLE) != 0 ? call_code(&chosen) : sqf_nil();
}

/* Leaves the scope `target` and those inside it. Where the way out itself is in doubt, the script
 * goes on as though it were not taken, with the rest of that scope in doubt. False then. */
static bool is_sure_way_out(Evaluator *evaluator, size_t target) {
    const Doubt *doubt = doubt_current(evaluator);
    const Doubt *around = evaluator->script->scopes.items[target].doubt;
    if (doubt == around || doubt == NULL) {
        return true;
    }
    script_doubt_rest(evaluator, target, DOUBT_BRANCH, doubt->cause);
    return false;
}

/* A loop ends altogether. Any other scope still hands the result to its sequel. */
static void end_scope(Evaluator *evaluator, size_t target, SqfValue result) {
    SqfScript *script = evaluator->script;
    Scope *scope = &script->scopes.items[target];
    scope->next = scope->code->count;
    if (scope->is_loop || target + 1 < script->scopes.count) {
        scope_unwind(evaluator, scope->is_loop ? target : target + 1, result);
    } else {
        ARRAY_PUSH(&script->values, result);
        evaluator->took_control = true;
    }
}

static SqfValue leave_to(const SqfCall *call, size_t target, SqfValue result) {
    if (is_sure_way_out(call->evaluator, target)) {
        end_scope(call->evaluator, target, result);
    } else {
        sqf_sweep_later(call->evaluator, result);
    }
    return sqf_nil();
}

static void after_exit(Evaluator *evaluator, Scope *scope, SqfValue result) {
    const size_t outer = evaluator->script->scopes.count - 2;
    if (scope->variant == TRUTH_YES) {
        if (scope->doubt != scope[-1].doubt) {
            sqf_sweep_later(evaluator, result);
            result = sqf_unknown(scope->doubt->cause);
        }
        end_scope(evaluator, outer, result);
        return;
    }
    const SqfInstruction *cause = scope->outcome.origin;
    const uint32_t choice = scope->choice;
    scope_leave(evaluator, result);
    Scope *rest = scope_current(evaluator);
    rest->doubt = new_alternative(evaluator, rest->doubt, cause, choice, 1);
    if (rest->is_loop || rest->doubtful_since != 0) {
        return;
    }
    rest->doubtful_since = evaluator->script->steps;
    if (rest->code->doubtful_steps > SQF_DOUBTFUL_STEPS) {
        sweep_code_later(evaluator, rest->code);
        rest->next = rest->code->count;
    }
}

static SqfValue exit_with(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    SqfCode *code = call->right.code != NULL ? call->right.code : &evaluator->no_code;
    if (call->left.index != TRUTH_NO) {
        Scope *scope = scope_enter(evaluator, code, after_exit);
        if (call->left.index != TRUTH_YES || call->right.kind != SQF_CODE) {
            scope->choice = ++evaluator->choices;
            scope->doubt =
                new_alternative(evaluator, scope->doubt, call->left.origin, scope->choice, 0);
        }
        scope->variant = call->left.index;
        scope->outcome = sqf_unknown(call->left.origin);
    }
    return sqf_nil();
}

static SqfValue name_scope(const SqfCall *call) {
    scope_current(call->evaluator)->name = call->right.text;
    return sqf_nil();
}

/* The variant is 1 for breakTo, which stays in the named scope. */
static SqfValue break_out(const SqfCall *call) {
    const SqfScript *script = call->script;
    for (size_t i = script->scopes.count; i-- > 0;) {
        if (text_equal(script->scopes.items[i].name, call->right.text)) {
            const size_t target = i + (size_t)call->variant;
            return target < script->scopes.count ? leave_to(call, target, call->left) : sqf_nil();
        }
    }
    return sqf_nil();
}

/* The variant is 1 for `continue`, which only ends the round. */
static SqfValue break_loop(const SqfCall *call) {
    SqfScript *script = call->script;
    size_t count = script->scopes.count;
    while (count > 0 && !script->scopes.items[count - 1].is_loop) {
        count--;
    }
    if (count == 0 || call->variant == 0) {
        return count > 0 ? leave_to(call, count - 1, call->right) : sqf_nil();
    }
    Scope *loop = &script->scopes.items[count - 1];
    if (is_sure_way_out(call->evaluator, count - 1)) {
        loop->next = loop->code->count;
        if (count < script->scopes.count) {
            scope_unwind(call->evaluator, count, call->right);
        }
    }
    return call->right;
}

static SqfValue make_try(const SqfCall *call) {
    return (SqfValue){.kind = SQF_TRY, .code = call->right.code};
}

static SqfValue run_try(const SqfCall *call) {
    Scope *scope = scope_enter(call->evaluator, call->left.code, NULL);
    scope->catches = true;
    scope->body = call->right.code;
    return sqf_nil();
}

static SqfValue throw_value(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    SqfScript *script = call->script;
    if (call->left.kind == SQF_IF && call->left.index == TRUTH_NO) {
        return sqf_nil();
    }
    size_t target = script->scopes.count - 1;
    while (target > 0 && !script->scopes.items[target].catches) {
        target--;
    }
    Scope *scope = &script->scopes.items[target];
    SqfCode *handler = scope->catches ? scope->body : &evaluator->no_code;
    const bool may_pass = call->left.kind == SQF_IF && call->left.index == TRUTH_UNKNOWN;
    if (may_pass) {
        script_doubt_rest(evaluator, target, DOUBT_BRANCH, call->left.origin);
    }
    if (may_pass || !is_sure_way_out(evaluator, target)) {
        sweep_code_later(evaluator, handler);
        return sqf_nil();
    }
    script->scopes.count = target + 1;
    scope->catches = false;
    scope_restart(evaluator, scope, handler);
    variable_declare(evaluator, symbols_add_text(&evaluator->parser.symbols, "_exception"),
                     call->right);
    evaluator->took_control = true;
    return sqf_nil();
}

/* A switch's scope collects in `outcome` the code that may be chosen, and keeps the default in
 * `body`. Its variant tells whether the cases since the last colon match, and its round whether
 * any code is surely chosen. */
static void after_cases(Evaluator *evaluator, Scope *scope, SqfValue result) {
    (void)result;
    const SqfValue chosen = scope->outcome;
    if (scope->round == 0 && scope->body != NULL) {
        sqf_append(evaluator, chosen, sqf_code(scope->body));
    }
    const bool has_choice = scope->round > 0 || scope->body != NULL;
    if (chosen.array->count == 0) {
        scope_leave(evaluator, sqf_bool(true));
    } else if (chosen.array->count == 1 && has_choice && sqf_item(chosen, 0).kind == SQF_CODE) {
        scope->sequel = NULL;
        scope->code = sqf_item(chosen, 0).code;
        scope->next = 0;
    } else {
        become_alternatives(scope, chosen, chosen.origin != NULL ? chosen.origin : scope->at);
    }
}

static SqfValue make_switch(const SqfCall *call) {
    SqfValue operand = sqf_new_array(call->evaluator, &call->right, 1);
    operand.kind = SQF_SWITCH;
    return operand;
}

static SqfValue run_switch(const SqfCall *call) {
    Scope *scope = scope_enter(call->evaluator, call->right.code, after_cases);
    scope->operand = call->left.array->items[0];
    scope->outcome = sqf_new_array(call->evaluator, NULL, 0);
    return sqf_nil();
}

static Scope *find_switch(const SqfCall *call) {
    for (size_t i = call->script->scopes.count; i-- > 0;) {
        if (call->script->scopes.items[i].sequel == after_cases) {
            return &call->script->scopes.items[i];
        }
    }
    return NULL;
}

static SqfValue test_case(const SqfCall *call) {
    Scope *scope = find_switch(call);
    if (scope == NULL) {
        return sqf_give_up(call);
    }
    Truth matches = values_equal(call->evaluator, scope->operand, call->right, true);
    if (matches == TRUTH_YES && call->doubt != scope->doubt) {
        matches = TRUTH_UNKNOWN;
    }
    if (matches == TRUTH_UNKNOWN && scope->outcome.origin == NULL) {
        scope->outcome.origin =
            (scope->operand.kind == SQF_UNKNOWN ? scope->operand : call->right).origin;
    }
    if (matches != TRUTH_NO && scope->variant != TRUTH_YES) {
        scope->variant = (int32_t)matches;
    }
    return sqf_handle(SQF_CASE, 0);
}

static SqfValue choose_case(const SqfCall *call) {
    Scope *scope = find_switch(call);
    if (scope == NULL) {
        return sqf_give_up(call);
    }
    if (scope->variant != TRUTH_NO && scope->round == 0) {
        sqf_append(call->evaluator, scope->outcome, call->right);
        scope->round = scope->variant == TRUTH_YES;
    }
    scope->variant = TRUTH_NO;
    if (scope->round > 0 && scope == scope_current(call->evaluator)) {
        scope->next = scope->code->count;
    }
    return sqf_nil();
}

static SqfValue choose_default(const SqfCall *call) {
    Scope *scope = find_switch(call);
    if (scope != NULL) {
        scope->body = call->right.code;
    }
    return sqf_nil();
}

/* `decisive` settles the matter from either side: false for `and`, true for `or`. */
static SqfValue combine(SqfValue left, SqfValue right, Truth decisive) {
    if (sqf_truth(left) == decisive || sqf_truth(right) == decisive) {
        return sqf_from_truth(decisive);
    }
    if (left.kind != SQF_BOOL) {
        return sqf_unknown(left.origin);
    }
    return right.kind == SQF_BOOL ? right : sqf_unknown(right.origin);
}

static void after_right_side(Evaluator *evaluator, Scope *scope, SqfValue result) {
    /* The result holds whether or not the code ran. */
    if (scope->doubt == scope->operand.pointer) {
        scope->doubt = scope->entry_doubt;
    }
    scope_leave(evaluator, combine(scope->outcome, result, (Truth)scope->variant));
}

static SqfValue run_logic(const SqfCall *call) {
    const Truth left = sqf_truth(call->left);
    if (call->right.kind != SQF_CODE || left == (Truth)call->variant) {
        return combine(call->left, call->right, (Truth)call->variant);
    }
    Scope *scope =
        left == TRUTH_UNKNOWN
            ? enter_in_doubt(call->evaluator, call->right.code, after_right_side, call->left.origin)
            : scope_enter(call->evaluator, call->right.code, after_right_side);
    scope->operand = (SqfValue){.kind = SQF_NIL, .pointer = scope->doubt};
    scope->outcome = call->left;
    scope->variant = call->variant;
    return sqf_nil();
}

static SqfValue negate(const SqfCall *call) {
    return sqf_bool(call->right.index == TRUTH_NO);
}

static SqfValue constant(const SqfCall *call) {
    return call->variant == NONE ? sqf_nil() : sqf_bool(call->variant != 0);
}

void add_branch_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {{"call", 0, CALLABLE, call_code, CALL_PLAIN},
                                  {"call", SQF_ANY, CALLABLE, call_code, CALL_WITH_ARGUMENT},
                                  {"if", 0, SQF_ANY, make_if, 0},
                                  {"else", CALLABLE, CALLABLE, pair_else, 0},
                                  {"then", SQF_IF, CALLABLE | SQF_ARRAY, run_then, 0},
                                  {"exitWith", SQF_IF, CALLABLE, exit_with, 0},
                                  {"scopeName", 0, SQF_STRING, name_scope, 0},
                                  {"breakOut", 0, SQF_STRING, break_out, 0},
                                  {"breakOut", SQF_ANY, SQF_STRING, break_out, 0},
                                  {"breakTo", 0, SQF_STRING, break_out, 1},
                                  {"break", 0, 0, break_loop, 0},
                                  {"breakWith", 0, SQF_ANY, break_loop, 0},
                                  {"continue", 0, 0, break_loop, 1},
                                  {"continueWith", 0, SQF_ANY, break_loop, 1},
                                  {"try", 0, SQF_CODE, make_try, 0},
                                  {"catch", SQF_TRY, SQF_CODE, run_try, 0},
                                  {"throw", 0, SQF_ANY, throw_value, 0},
                                  {"throw", SQF_IF, SQF_ANY, throw_value, 0},
                                  {"switch", 0, SQF_ANY, make_switch, 0},
                                  {"do", SQF_SWITCH, SQF_CODE, run_switch, 0},
                                  {"case", 0, SQF_ANY, test_case, 0},
                                  {":", SQF_CASE, CALLABLE, choose_case, 0},
                                  {"default", 0, SQF_CODE, choose_default, 0},
                                  {"&&", SQF_TRUTH, SQF_TRUTH | SQF_CODE, run_logic, TRUTH_NO},
                                  {"and", SQF_TRUTH, SQF_TRUTH | SQF_CODE, run_logic, TRUTH_NO},
                                  {"||", SQF_TRUTH, SQF_TRUTH | SQF_CODE, run_logic, TRUTH_YES},
                                  {"or", SQF_TRUTH, SQF_TRUTH | SQF_CODE, run_logic, TRUTH_YES},
                                  {"!", 0, SQF_BOOL, negate, 0},
                                  {"not", 0, SQF_BOOL, negate, 0},
                                  {"true", 0, 0, constant, 1},
                                  {"false", 0, 0, constant, 0},
                                  {"nil", 0, 0, constant, NONE}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
