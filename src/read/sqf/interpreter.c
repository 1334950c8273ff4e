/* Runs one script's instructions. Its scopes are data, not C calls, so it can stop and go on. */
#include "read/sqf/state.h"

#include <assert.h>

enum {
    WHERE_IT_WORKS = SCRIPT_NEEDS_OWNER | SCRIPT_SERVER_ONLY | SCRIPT_GLOBAL_EFFECT |
                     SCRIPT_LOCAL_EFFECT | SCRIPT_NEEDS_SCREEN
};

Doubt *doubt_new(Evaluator *evaluator, const Doubt *outer, DoubtKind kind,
                 const SqfInstruction *cause) {
    Doubt *doubt = ARENA_NEW(&evaluator->arena, Doubt, 1);
    const bool is_placed = cause != NULL && cause->source != NULL;
    *doubt =
        (Doubt){.outer = outer,
                .cause = is_placed || evaluator->script == NULL ? cause : evaluator->script->at,
                .kind = kind,
                .depth = outer != NULL ? outer->depth + 1 : 0,
                .is_late = kind != DOUBT_BRANCH || (outer != NULL && outer->is_late)};
    doubt->branch = kind == DOUBT_BRANCH ? doubt : doubt_branch(outer);
    (void)sqf_charge(evaluator, sizeof *doubt / SQF_STEP_BYTES);
    return doubt;
}

bool doubt_holds_under(const Doubt *doubt, const Doubt *current) {
    for (size_t i = 0;
         doubt != NULL && current != NULL && current->depth > doubt->depth && i < SQF_LIMIT_DEPTH;
         i++) {
        current = current->outer;
    }
    return doubt == NULL || doubt == current;
}

bool script_is_late(const Evaluator *evaluator) {
    const Doubt *doubt = doubt_current(evaluator);
    return doubt != NULL && doubt->is_late;
}

void script_doubt_rest(Evaluator *evaluator, size_t first, DoubtKind kind,
                       const SqfInstruction *cause) {
    SqfScript *script = evaluator->script;
    const Doubt *before = NULL;
    const Doubt *after = NULL;
    for (size_t i = first; i < script->scopes.count; i++) {
        Scope *scope = &script->scopes.items[i];
        if (after == NULL || scope->doubt != before) {
            before = scope->doubt;
            after = doubt_new(evaluator, before, kind, cause);
        }
        scope->doubt = after;
    }
}

bool sqf_charge(Evaluator *evaluator, size_t steps) {
    evaluator->steps += steps;
    SqfScript *script = evaluator->script;
    if (script != NULL) {
        script->steps += steps;
    }
    return evaluator->steps <= SQF_LIMIT_MISSION_STEPS &&
           (script == NULL || script->steps <= SQF_LIMIT_SCRIPT_STEPS);
}

void sqf_note_changeable(const SqfCall *call) {
    call->script->changeable_reads++;
}

Scope *scope_enter(Evaluator *evaluator, SqfCode *code, Sequel sequel) {
    SqfScript *script = evaluator->script;
    const Scope *outer = scope_current(evaluator);
    const Scope scope = {.code = code,
                         .first_value = script->values.count,
                         .first_local = script->locals.count,
                         .doubt = outer->doubt,
                         .entry_doubt = outer->doubt,
                         .at = script->at,
                         .sequel = sequel,
                         .namespace = outer->namespace,
                         .operand = sqf_nil(),
                         .outcome = sqf_nil()};
    ARRAY_PUSH(&script->scopes, scope);
    evaluator->took_control = true;
    return scope_current(evaluator);
}

void scope_restart(Evaluator *evaluator, Scope *scope, SqfCode *code) {
    evaluator->script->values.count = scope->first_value;
    evaluator->script->locals.count = scope->first_local;
    scope->code = code;
    scope->next = 0;
    scope->name = NULL;
}

void scope_unwind(Evaluator *evaluator, size_t count, SqfValue result) {
    SqfScript *script = evaluator->script;
    const Scope *scope = &script->scopes.items[count];
    if (scope->doubtful_since != 0) {
        scope->code->doubtful_steps += script->steps - scope->doubtful_since;
    }
    if (scope->doubt != scope->entry_doubt && result.kind != SQF_UNKNOWN) {
        sqf_sweep_later(evaluator, result);
        result = sqf_unknown(scope->doubt->cause);
    }
    script->values.count = scope->first_value;
    script->locals.count = scope->first_local;
    script->scopes.count = count;
    ARRAY_PUSH(&script->values, result);
    evaluator->took_control = true;
}

void scope_leave(Evaluator *evaluator, SqfValue result) {
    scope_unwind(evaluator, evaluator->script->scopes.count - 1, result);
}

SqfValue sqf_give_up(const SqfCall *call) {
    if (call->evaluator->host.on_given_up != NULL) {
        call->evaluator->host.on_given_up(call);
    }
    sqf_sweep_later(call->evaluator, call->left);
    sqf_sweep_later(call->evaluator, call->right);
    sqf_note_changeable(call);
    if (call->left.kind == SQF_UNKNOWN) {
        return sqf_unknown(call->left.origin);
    }
    return sqf_unknown(call->right.kind == SQF_UNKNOWN ? call->right.origin : call->at);
}

/* Values are made where they will stay: copying one that was just written stalls the processor. */
static inline SqfValue *push(SqfScript *script) {
    ARRAY_RESERVE(&script->values, script->values.count + 1);
    return &script->values.items[script->values.count++];
}

static inline void pop_into(SqfScript *script, SqfValue *value) {
    assert(script->values.count > 0);
    const SqfValue *top = &script->values.items[--script->values.count];
    const bool is_spoilt = (top->kind & (SQF_ARRAY | SQF_MAP)) != 0 && top->array->spoiler != NULL;
    value->kind = is_spoilt ? SQF_UNKNOWN : top->kind;
    value->index = is_spoilt ? 0 : top->index;
    value->origin = is_spoilt ? top->array->spoiler : top->origin;
    value->bits = is_spoilt ? 0 : top->bits;
}

static inline SqfValue pop(SqfScript *script) {
    SqfValue value;
    pop_into(script, &value);
    return value;
}

static inline void push_from(SqfScript *script, const SqfValue *value,
                             const SqfInstruction *origin) {
    SqfValue *top = push(script);
    top->kind = value->kind;
    top->index = value->index;
    top->origin = value->origin != NULL ? value->origin : origin;
    top->bits = value->bits;
}

static bool fits(uint32_t kinds, bool has_operand, SqfValue operand) {
    return has_operand ? (kinds & operand.kind) != 0 : kinds == 0;
}

static void run_command(Evaluator *evaluator, SqfScript *script,
                        const SqfInstruction *instruction) {
    const bool has_right = instruction->op != OP_NULAR;
    const bool has_left = instruction->op == OP_BINARY;
    if (instruction->source != NULL) {
        script->at = instruction;
    }
    SqfCall call = {.evaluator = evaluator,
                    .host = evaluator->host.context,
                    .script = script,
                    .command = instruction->symbol,
                    .at = script->at,
                    .left.kind = SQF_NIL,
                    .right.kind = SQF_NIL,
                    .machine = script->machine,
                    .start = script->start,
                    .doubt = scope_current(evaluator)->doubt};
    if (has_right) {
        pop_into(script, &call.right);
    }
    if (has_left) {
        pop_into(script, &call.left);
    }
    if ((call.command->marks & WHERE_IT_WORKS) != 0) {
        evaluator->host.on_marked(&call);
    }
    if (call.command->is_heeded) {
        evaluator->host.on_heeded(&call);
    }
    const SqfRule *rule = call.command->rules;
    while (rule != NULL && !(fits(rule->row->left, has_left, call.left) &&
                             fits(rule->row->right, has_right, call.right))) {
        rule = rule->next;
    }
    evaluator->took_control = false;
    call.variant = rule != NULL ? rule->row->variant : 0;
    const SqfValue result = rule != NULL ? rule->row->run(&call) : sqf_give_up(&call);
    if (!evaluator->took_control) {
        script->changeable_reads += result.kind == SQF_UNKNOWN;
        push_from(script, &result, call.at);
    }
}

static void run_instruction(Evaluator *evaluator, SqfScript *script, const SqfInstruction *at) {
    SqfValue value = sqf_nil();
    switch (at->op) {
    case OP_NUMBER:
        value = sqf_number(at->number);
        break;
    case OP_STRING:
        value = sqf_string(at->text);
        break;
    case OP_CODE:
        value = sqf_code(at->code);
        break;
    case OP_ARRAY:
        script->values.count -= at->count;
        value = sqf_new_array(evaluator,
                              at->count > 0 ? &script->values.items[script->values.count] : NULL,
                              at->count);
        break;
    case OP_VARIABLE:
        value = variable_read(evaluator, at->symbol);
        break;
    case OP_ASSIGN:
        variable_assign(evaluator, at->symbol, pop(script));
        break;
    case OP_ASSIGN_PRIVATE:
        variable_declare(evaluator, at->symbol, pop(script));
        break;
    case OP_DISCARD:
        script->values.count = scope_current(evaluator)->first_value;
        return;
    default:
        run_command(evaluator, script, at);
        return;
    }
    push_from(script, &value, at->source != NULL ? at : script->at);
}

/* What the script might still have done is left to the sweep. */
static void abandon(Evaluator *evaluator, SqfScript *script, const char *why) {
    for (size_t i = 0; i < script->scopes.count; i++) {
        sweep_code_later(evaluator, script->scopes.items[i].code);
        sweep_code_later(evaluator, script->scopes.items[i].body);
    }
    for (size_t i = 0; i < script->locals.count; i++) {
        sqf_sweep_later(evaluator, script->locals.items[i].variable.value);
    }
    const Scope *first = &script->scopes.items[0];
    const SqfInstruction *at = script->at;
    if (at == NULL && first->code->count > 0) {
        at = first->code->items;
    }
    if (!script_is_late(evaluator) && at != NULL && at->source != NULL) {
        evaluator->host.on_problem(evaluator->host.context, (SqfProblem){why, sqf_place(at), true});
    }
    script->state = SCRIPT_STUCK;
}

void script_run(Evaluator *evaluator, SqfScript *script) {
    evaluator->script = script;
    script->state = SCRIPT_RUNNING;
    while (script->state == SCRIPT_RUNNING && script->scopes.count > 0) {
        Scope *scope = scope_current(evaluator);
        if (!sqf_charge(evaluator, 1)) {
            abandon(evaluator, script, "it runs for more steps than the limit");
        } else if (script->scopes.count > SQF_LIMIT_DEPTH) {
            abandon(evaluator, script, "its calls are nested deeper than the limit");
        } else if (scope->next < scope->code->count) {
            run_instruction(evaluator, script, &scope->code->items[scope->next++]);
        } else {
            const SqfValue result =
                script->values.count > scope->first_value ? pop(script) : sqf_nil();
            if (scope->sequel != NULL) {
                scope->sequel(evaluator, scope, result);
            } else {
                scope_leave(evaluator, result);
            }
        }
    }
    if (script->state == SCRIPT_RUNNING) {
        script->state = SCRIPT_DONE;
        evaluator->changes++;
    }
    if (script->state >= SCRIPT_DONE) {
        script_release(script);
    }
    evaluator->script = NULL;
}
