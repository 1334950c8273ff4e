/* Scripts take turns, in the order in which they were started, and each runs until it waits. This
 * has the commands that hold them too. */
#include "read/sqf/state.h"

#include <math.h>

enum {
    STEPS_OF_A_SCRIPT = 64,
    MOST_POLLS = 80
};

static const double FRAME_SECONDS = 0.02;
static const double LONGEST_SLEEP_SECONDS = 1e6;
static const double CLOCK_POLL_SECONDS = 0.5;

SqfScript *script_new(Evaluator *evaluator, Machine machine, SqfStart start, SqfCode *code,
                      const Doubt *doubt) {
    SqfScript *script = ARENA_NEW(&evaluator->arena, SqfScript, 1);
    const SqfScript *parent = evaluator->script;
    *script = (SqfScript){.number = (Index)evaluator->scripts.count,
                          .machine = machine,
                          .start = start,
                          .state = doubt != NULL && doubt->is_late ? SCRIPT_LATE : SCRIPT_ASLEEP,
                          .wake_time = evaluator->clock,
                          .code = code,
                          .parent = parent,
                          .moment = parent != NULL ? parent->moment : (SqfMoment){0},
                          .at = parent != NULL ? parent->at : NULL};
    ARRAY_PUSH(&script->scopes,
               (Scope){.code = code, .doubt = doubt, .entry_doubt = doubt, .at = script->at});
    ARRAY_PUSH(&evaluator->scripts, script);
    ARRAY_PUSH(&evaluator->queue, script);
    (void)sqf_charge(evaluator, STEPS_OF_A_SCRIPT);
    return script;
}

void script_bind(SqfScript *script, const SqfSymbol *symbol, SqfValue value) {
    ARRAY_PUSH(&script->locals, (Local){symbol, {value, NULL}});
}

void script_release(SqfScript *script) {
    ARRAY_FREE(&script->scopes);
    ARRAY_FREE(&script->values);
    ARRAY_FREE(&script->locals);
}

static void note_vague_wait(SqfScript *script, const SqfInstruction *at, bool may_never_end) {
    script->moment.vague_at = at;
    script->moment.is_vague = true;
    script->moment.is_held |= may_never_end;
}

SqfMoment *sqf_moment(const SqfCall *call) {
    return &call->script->moment;
}

void evaluator_start(Evaluator *evaluator, SqfStart start, SqfCode *code,
                     const SqfBinding *bindings, size_t count, const SqfInstruction *event) {
    if (code == NULL) {
        return;
    }
    const Doubt *doubt = event != NULL ? doubt_new(evaluator, NULL, DOUBT_EVENT, event) : NULL;
    SqfScript *script = script_new(evaluator, start.machine, start, code, doubt);
    if (event != NULL) {
        note_vague_wait(script, event, true);
    }
    for (size_t i = 0; i < count; i++) {
        script_bind(script, symbols_add_text(&evaluator->parser.symbols, bindings[i].name),
                    bindings[i].value);
    }
}

static void make_late(Evaluator *evaluator, const SqfInstruction *cause) {
    const Doubt *root = evaluator->script->scopes.items[0].doubt;
    if (root == NULL || !root->is_late || root->kind == DOUBT_EVENT) {
        script_doubt_rest(evaluator, 0, DOUBT_WAIT, cause);
    }
}

static void postpone(Evaluator *evaluator, const SqfInstruction *cause, bool may_never_end) {
    note_vague_wait(evaluator->script, cause, may_never_end);
    make_late(evaluator, cause);
    if (!evaluator->start_is_over) {
        evaluator->script->state = SCRIPT_LATE;
    }
}

void script_postpone(Evaluator *evaluator, const SqfInstruction *cause) {
    postpone(evaluator, cause, true);
}

static bool is_due(const Evaluator *evaluator, const SqfScript *script) {
    return script->state <= SCRIPT_POLLING && script->wake_time <= evaluator->clock;
}

/* Runs what is due, and returns when the next script is. */
static double run_round(Evaluator *evaluator) {
    size_t kept = 0;
    for (size_t i = 0; i < evaluator->queue.count; i++) {
        SqfScript *script = evaluator->queue.items[i];
        if (is_due(evaluator, script)) {
            script_run(evaluator, script);
        }
        if (script->state <= SCRIPT_POLLING) {
            evaluator->queue.items[kept++] = script;
        }
    }
    evaluator->queue.count = kept;
    evaluator->steps += kept / SQF_STEP_BYTES;
    double next = INFINITY;
    for (size_t i = 0; i < kept; i++) {
        SqfScript *script = evaluator->queue.items[i];
        if (script->state == SCRIPT_POLLING && script->seen_changes != evaluator->changes) {
            script->wake_time = fmin(script->wake_time, evaluator->clock + FRAME_SECONDS);
        }
        next = fmin(next, script->wake_time);
    }
    return next;
}

void evaluator_run(Evaluator *evaluator) {
    while (evaluator->clock <= SQF_START_SECONDS) {
        evaluator->clock = run_round(evaluator);
    }
    evaluator->start_is_over = true;
    for (size_t i = 0; i < evaluator->scripts.count; i++) {
        SqfScript *script = evaluator->scripts.items[i];
        if (script->state < SCRIPT_DONE) {
            evaluator->script = script;
            if (script->state == SCRIPT_POLLING) {
                note_vague_wait(script, script->waits_at, true);
            }
            if (script->state != SCRIPT_LATE) {
                make_late(evaluator, script->waits_at);
            }
            script_run(evaluator, script);
        }
    }
    sweep_all(evaluator);
}

static SqfValue sleep_for(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    SqfScript *script = call->script;
    script->waits++;
    script->waits_at = call->at;
    if (call->right.kind != SQF_NUMBER) {
        postpone(evaluator, call->at, false);
        return sqf_nil();
    }
    script->moment.seconds += fmin(fmax(call->right.number, 0), LONGEST_SLEEP_SECONDS);
    if (!evaluator->start_is_over) {
        script->state = SCRIPT_ASLEEP;
        script->wake_time = evaluator->clock + fmax(call->right.number, FRAME_SECONDS);
    }
    return sqf_nil();
}

/* A condition that is false, and rests on nothing that can change, holds the script for ever. */
static void after_poll(Evaluator *evaluator, Scope *scope, SqfValue result) {
    SqfScript *script = evaluator->script;
    const Truth truth = scope->doubt == scope->entry_doubt ? sqf_truth(result) : TRUTH_UNKNOWN;
    const bool can_change = script->changeable_reads > scope->earlier_reads;
    const SqfInstruction *at = scope->at;
    if (truth == TRUTH_NO && !can_change && scope->doubt == script->scopes.items[0].doubt) {
        script->state = SCRIPT_STUCK;
    } else if (truth == TRUTH_NO && !evaluator->start_is_over && ++scope->round < MOST_POLLS) {
        scope->earlier_reads = script->changeable_reads;
        scope_restart(evaluator, scope, scope->code);
        script->state = SCRIPT_POLLING;
        script->seen_changes = evaluator->changes;
        script->waits++;
        script->waits_at = at;
        script->wake_time = INFINITY;
        if (script->read_clock) {
            script->wake_time =
                evaluator->clock + (scope->round == 1 ? FRAME_SECONDS : CLOCK_POLL_SECONDS);
        }
        script->read_clock = false;
    } else {
        scope_leave(evaluator, sqf_nil());
        if (truth != TRUTH_YES) {
            script->waits++;
            script_postpone(evaluator, at);
        }
    }
}

static SqfValue wait_until(const SqfCall *call) {
    if (call->right.kind != SQF_CODE) {
        script_postpone(call->evaluator, call->at);
        return sqf_give_up(call);
    }
    call->script->read_clock = false;
    scope_enter(call->evaluator, call->right.code, after_poll)->earlier_reads =
        call->script->changeable_reads;
    return sqf_nil();
}

static SqfValue read_clock(const SqfCall *call) {
    sqf_note_changeable(call);
    call->script->read_clock = true;
    return call->evaluator->start_is_over ? sqf_unknown(NULL) : sqf_number(call->evaluator->clock);
}

static SqfValue is_done(const SqfCall *call) {
    sqf_note_changeable(call);
    if (call->right.index == NONE) {
        return sqf_bool(true);
    }
    const ScriptState state = call->evaluator->scripts.items[call->right.index]->state;
    return call->evaluator->start_is_over ? sqf_unknown(NULL) : sqf_bool(state == SCRIPT_DONE);
}

static SqfValue terminate(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    SqfScript *script =
        call->right.index != NONE ? evaluator->scripts.items[call->right.index] : NULL;
    if (script == NULL || script->state >= SCRIPT_DONE || evaluator->start_is_over) {
        return sqf_nil();
    }
    if (call->doubt == NULL) {
        script->state = SCRIPT_DONE;
        evaluator->changes++;
    } else {
        evaluator->script = script;
        script_doubt_rest(evaluator, 0, DOUBT_BRANCH, call->at);
        evaluator->script = call->script;
    }
    return sqf_nil();
}

static SqfValue no_script(const SqfCall *call) {
    (void)call;
    return sqf_handle(SQF_SCRIPT, NONE);
}

void add_scheduler_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {
        {"sleep", 0, SQF_ANY, sleep_for, 0},       {"uiSleep", 0, SQF_ANY, sleep_for, 0},
        {"waitUntil", 0, SQF_ANY, wait_until, 0},  {"time", 0, 0, read_clock, 0},
        {"scriptDone", 0, SQF_SCRIPT, is_done, 0}, {"isNull", 0, SQF_SCRIPT, is_done, 0},
        {"scriptNull", 0, 0, no_script, 0},        {"terminate", 0, SQF_SCRIPT, terminate, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
