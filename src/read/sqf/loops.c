/* Loops. One whose number of rounds is not known gets a last round that stands for them all: under
 * a doubt, and with everything that it assigns unknown. */
#include "base/text.h"
#include "read/sqf/state.h"

enum {
    /* A loop that has waited so often is taken to go on after the start. */
    MOST_WAITING_ROUNDS = 64,
    MOST_ENDLESS_ROUNDS = 2
};

typedef enum {
    EACH_RUN,
    EACH_RUN_BACKWARDS,
    EACH_COUNT,
    EACH_SELECT,
    EACH_APPLY,
    EACH_FIND
} Each;

/* The parts of `for "_i" from 1 to 9 step 2`, or of `for [{start}, {condition}, {step}]`. */
typedef enum {
    FOR_FORM,
    FOR_FROM,
    FOR_TO,
    FOR_STEP,
    FOR_PARTS
} ForPart;

/* What a `while` loop, or the `for` of that form, is running. */
typedef enum {
    IN_CONDITION,
    IN_BODY,
    IN_STEP
} WhilePart;

/* Its sequel is called at once. */
static Scope *enter_loop(const SqfCall *call, SqfCode *body, Sequel sequel) {
    Scope *scope = scope_enter(call->evaluator, &call->evaluator->no_code, sequel);
    scope->is_loop = true;
    scope->body = body;
    scope->earlier_waits = call->script->waits;
    return scope;
}

static void begin_last_round(Evaluator *evaluator, Scope *scope, const SqfInstruction *cause) {
    scope->is_last_round = true;
    scope->doubt = doubt_new(evaluator, scope->doubt, DOUBT_BRANCH, cause);
    variables_forget(evaluator, scope->body, cause);
}

static void gather(Evaluator *evaluator, Scope *scope, SqfValue result) {
    const Truth truth = sqf_truth(result);
    if (scope->variant <= EACH_RUN_BACKWARDS) {
        scope->outcome = result;
    } else if (scope->outcome.kind == SQF_UNKNOWN) {
        sqf_sweep_later(evaluator, result);
    } else if (scope->variant == EACH_APPLY) {
        sqf_append(evaluator, scope->outcome, result);
    } else if (truth == TRUTH_UNKNOWN && (result.kind != SQF_NIL || scope->variant != EACH_COUNT)) {
        sqf_sweep_later(evaluator, scope->operand);
        scope->outcome = sqf_unknown(result.origin);
    } else if (truth == TRUTH_YES && scope->variant == EACH_SELECT) {
        sqf_append(evaluator, scope->outcome, sqf_item(scope->operand, scope->round - 1));
    } else if (truth == TRUTH_YES) {
        scope->outcome.number += scope->variant == EACH_COUNT ? 1 : (double)scope->round;
    }
}

static void next_item(Evaluator *evaluator, Scope *scope, SqfValue result) {
    if (scope->round > 0) {
        gather(evaluator, scope, result);
    }
    const SqfValue list = sqf_current(scope->operand);
    const bool is_known = list.kind != SQF_UNKNOWN;
    const size_t width = list.kind == SQF_MAP ? 2 : 1;
    const size_t count = is_known ? list.array->count / width : 0;
    const bool is_found =
        scope->variant == EACH_FIND && scope->round > 0 && sqf_truth(result) == TRUTH_YES;
    if (scope->is_last_round || is_found || (is_known && scope->round >= count)) {
        scope_leave(evaluator, scope->outcome);
        return;
    }
    size_t index = scope->round++;
    index = scope->variant == EACH_RUN_BACKWARDS && is_known ? count - 1 - index : index;
    scope_restart(evaluator, scope, scope->body);
    if (!is_known) {
        begin_last_round(evaluator, scope, list.origin);
    }
    variable_declare(evaluator, evaluator->item_symbol,
                     is_known ? list.array->items[index * width] : sqf_item(list, 0));
    if (scope->variant <= EACH_RUN_BACKWARDS) {
        variable_declare(evaluator, evaluator->index_symbol,
                         is_known ? sqf_number((double)index) : sqf_unknown(list.origin));
    }
    if (list.kind == SQF_MAP) {
        variable_declare(evaluator, symbols_add_text(&evaluator->parser.symbols, "_y"),
                         list.array->items[index * width + 1]);
    }
}

static SqfValue run_each(const SqfCall *call) {
    const bool code_first = call->left.kind == SQF_CODE;
    Scope *scope = enter_loop(call, (code_first ? call->left : call->right).code, next_item);
    scope->variant = call->variant;
    scope->operand = code_first ? call->right : call->left;
    if (call->variant == EACH_SELECT || call->variant == EACH_APPLY) {
        scope->outcome = sqf_new_array(call->evaluator, NULL, 0);
    } else if (call->variant > EACH_RUN_BACKWARDS) {
        scope->outcome = sqf_number(call->variant == EACH_FIND ? -1 : 0);
    }
    return sqf_nil();
}

static SqfValue make_for(const SqfCall *call) {
    const SqfValue parts[FOR_PARTS] = {call->right, sqf_number(0), sqf_number(0), sqf_number(1)};
    SqfValue loop = sqf_new_array(call->evaluator, parts, FOR_PARTS);
    loop.kind = SQF_FOR;
    return loop;
}

static SqfValue set_for_part(const SqfCall *call) {
    call->left.array->items[call->variant] = call->right;
    return call->left;
}

static void next_number(Evaluator *evaluator, Scope *scope, SqfValue result) {
    const SqfValue *parts = scope->operand.array->items;
    const SqfValue *unknown = NULL;
    for (ForPart part = FOR_FROM; part < FOR_PARTS; part++) {
        unknown = parts[part].kind != SQF_NUMBER ? &parts[part] : unknown;
    }
    SqfSymbol *counter = symbols_add_text(&evaluator->parser.symbols, parts[FOR_FORM].text);
    SqfValue value = parts[FOR_FROM];
    if (scope->round++ > 0 && unknown == NULL) {
        value = variable_read(evaluator, counter);
        value = value.kind == SQF_NUMBER
                    ? sqf_number(
                          sqf_single(sqf_single(value.number) + sqf_single(parts[FOR_STEP].number)))
                    : value;
        unknown = value.kind != SQF_NUMBER ? &value : NULL;
    }
    const double beyond =
        unknown == NULL ? sqf_single(value.number) - sqf_single(parts[FOR_TO].number) : 0;
    const bool is_past = beyond != 0 && (beyond < 0) == (parts[FOR_STEP].number < 0);
    if (scope->is_last_round || is_past) {
        scope_leave(evaluator, result);
        return;
    }
    scope_restart(evaluator, scope, scope->body);
    /* Once it may have been left, a long count is most likely a search, or stands for "for ever".
     */
    const bool wanders = scope->round > MOST_WAITING_ROUNDS &&
                         (scope->doubt != scope->entry_doubt ||
                          evaluator->script->waits > scope->earlier_waits + MOST_WAITING_ROUNDS);
    if (unknown != NULL || wanders) {
        value = sqf_unknown(unknown != NULL ? unknown->origin : scope->at);
        begin_last_round(evaluator, scope, value.origin);
    }
    variable_declare(evaluator, counter, value);
}

static bool is_literally_true(const SqfCode *code) {
    return code->count == 1 && code->items[0].op == OP_NULAR &&
           text_equal_caseless(code->items[0].symbol->name, "true");
}

/* Unlike scope_restart, it keeps the variables that the start of a `for` made. */
static void run_part(Evaluator *evaluator, Scope *scope, WhilePart part, SqfCode *code) {
    const size_t locals = evaluator->script->locals.count;
    scope_restart(evaluator, scope, code);
    evaluator->script->locals.count = scope->outcome.kind == SQF_CODE ? locals : scope->first_local;
    scope->variant = (int32_t)part;
    scope->earlier_reads = evaluator->script->changeable_reads;
}

static void after_condition(Evaluator *evaluator, Scope *scope, SqfValue result) {
    if (sqf_truth(result) == TRUTH_NO) {
        scope_leave(evaluator, sqf_nil());
        return;
    }
    const size_t most =
        is_literally_true(scope->operand.code) ? MOST_ENDLESS_ROUNDS : MOST_WAITING_ROUNDS;
    const bool has_waited = evaluator->script->waits > scope->earlier_waits;
    /* What a `for` asks is its own counter, even if that is global. */
    const bool can_change = scope->outcome.kind != SQF_CODE &&
                            evaluator->script->changeable_reads > scope->earlier_reads;
    const bool goes_on =
        has_waited && (scope->round >= most || (script_is_late(evaluator) && can_change));
    if (goes_on) {
        script_postpone(evaluator, scope->at);
    }
    if (goes_on || result.kind != SQF_BOOL || scope->doubt != scope->entry_doubt) {
        const SqfInstruction *cause = result.kind != SQF_BOOL ? result.origin : scope->at;
        begin_last_round(evaluator, scope, cause);
        variables_forget(evaluator, scope->outcome.code, cause);
    }
    scope->round++;
    run_part(evaluator, scope, IN_BODY, scope->body);
}

/* The operand is the condition, and the outcome the step of a `for`. */
static void next_while_part(Evaluator *evaluator, Scope *scope, SqfValue result) {
    if (scope->variant == IN_CONDITION) {
        after_condition(evaluator, scope, result);
    } else if (scope->is_last_round) {
        if (evaluator->script->waits > scope->earlier_waits) {
            script_postpone(evaluator, scope->at);
        }
        scope_leave(evaluator, sqf_nil());
    } else if (scope->variant == IN_BODY && scope->outcome.kind == SQF_CODE) {
        run_part(evaluator, scope, IN_STEP, scope->outcome.code);
    } else {
        run_part(evaluator, scope, IN_CONDITION, scope->operand.code);
    }
}

static SqfValue make_while(const SqfCall *call) {
    return (SqfValue){.kind = SQF_WHILE, .code = call->right.code};
}

static SqfValue run_while(const SqfCall *call) {
    Scope *scope = enter_loop(call, call->right.code, next_while_part);
    scope->operand = sqf_code(call->left.code);
    scope->variant = IN_STEP;
    return sqf_nil();
}

static SqfValue run_for(const SqfCall *call) {
    const SqfValue form = call->left.array->items[FOR_FORM];
    if (form.kind == SQF_STRING) {
        enter_loop(call, call->right.code, next_number)->operand = call->left;
        return sqf_nil();
    }
    if ((sqf_item(form, 0).kind & sqf_item(form, 1).kind & sqf_item(form, 2).kind) != SQF_CODE) {
        return sqf_give_up(call);
    }
    Scope *scope = enter_loop(call, call->right.code, next_while_part);
    scope->code = sqf_item(form, 0).code;
    scope->operand = sqf_item(form, 1);
    scope->outcome = sqf_item(form, 2);
    scope->variant = IN_STEP;
    return sqf_nil();
}

void add_loop_rows(Evaluator *evaluator) {
    enum {
        LIST = SQF_ARRAY | SQF_UNKNOWN
    };
    static const SqfRow ROWS[] = {{"forEach", SQF_CODE, LIST | SQF_MAP, run_each, EACH_RUN},
                                  {"forEachReversed", SQF_CODE, LIST, run_each, EACH_RUN_BACKWARDS},
                                  {"count", SQF_CODE, LIST, run_each, EACH_COUNT},
                                  {"select", LIST, SQF_CODE, run_each, EACH_SELECT},
                                  {"apply", LIST | SQF_MAP, SQF_CODE, run_each, EACH_APPLY},
                                  {"findIf", LIST, SQF_CODE, run_each, EACH_FIND},
                                  {"for", 0, SQF_STRING | SQF_ARRAY, make_for, 0},
                                  {"from", SQF_FOR, SQF_ANY, set_for_part, FOR_FROM},
                                  {"to", SQF_FOR, SQF_ANY, set_for_part, FOR_TO},
                                  {"step", SQF_FOR, SQF_ANY, set_for_part, FOR_STEP},
                                  {"do", SQF_FOR, SQF_CODE, run_for, 0},
                                  {"while", 0, SQF_CODE, make_while, 0},
                                  {"do", SQF_WHILE, SQF_CODE, run_while, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
