/* What the evaluator's own files share. */
#ifndef LODLINT_READ_SQF_STATE_H
#define LODLINT_READ_SQF_STATE_H

#include "read/sqf/evaluator.h"
#include "read/sqf/limits.h"

#include <assert.h>

enum {
    MISSION_NAMESPACE = 0
};

struct SqfRule {
    const SqfRow *row;
    SqfRule *next;
};

/* A value that was assigned under a doubt is known only to code under the same one. */
typedef struct {
    SqfValue value;
    const Doubt *doubt;
} Variable;

struct SqfGlobal {
    Variable on[MACHINE_COUNT];
    Index file; /* whose code it is, or NONE */
    bool is_final;
};

typedef struct {
    const SqfSymbol *symbol;
    Variable variable;
} Local;

typedef struct Scope Scope;

/* Called when a scope's code has given its result. It either has the scope run more code, with
 * scope_restart, or leaves it with scope_leave. */
typedef void (*Sequel)(Evaluator *evaluator, Scope *scope, SqfValue result);

/* Code that is running, and the control structure that runs it. */
struct Scope {
    SqfCode *code;
    size_t next;
    size_t first_value;
    size_t first_local;
    const Doubt *doubt;
    const Doubt *entry_doubt;
    const SqfInstruction *at; /* the command that opened it */
    Sequel sequel;            /* or NULL */
    const char *name;
    Index namespace;
    size_t doubtful_since; /* the script's steps when its code came into doubt, or 0 */
    bool is_loop;
    bool catches;
    bool is_last_round; /* it stands for any number of rounds */
    /* The sequel's own. */
    int32_t variant;
    uint32_t choice; /* among whose alternatives it runs */
    size_t round;
    size_t earlier_waits;
    size_t earlier_reads; /* of what can change */
    SqfValue operand;
    SqfValue outcome;
    SqfCode *body;
};

typedef enum {
    SCRIPT_RUNNING,
    SCRIPT_ASLEEP,  /* until `wake_time` */
    SCRIPT_POLLING, /* until then, or until a variable changes */
    SCRIPT_LATE,    /* it goes on after the start */
    SCRIPT_DONE,
    SCRIPT_STUCK /* for ever, or past a limit */
} ScriptState;

struct SqfScript {
    Index number;
    Machine machine;
    SqfStart start;
    ScriptState state;
    double wake_time;
    size_t seen_changes;
    size_t steps;
    size_t waits;
    size_t changeable_reads;
    bool read_clock;
    SqfMoment moment;
    const SqfCode *code;
    const SqfScript *parent; /* that started it, or NULL */
    const SqfInstruction *waits_at;
    const SqfInstruction *at; /* the last command in the mission's own files */
    ARRAY(Scope) scopes;
    ARRAY(SqfValue) values;
    ARRAY(Local) locals;
};

struct Evaluator {
    SqfHost host;
    Arena arena;
    SqfParser parser;
    PlacedText text;
    SqfFile *files;
    ARRAY(SqfScript *) scripts;
    ARRAY(SqfScript *) queue; /* those that may yet run during the start */
    bool start_is_over;
    SqfScript *script; /* the one that runs, or NULL */
    double clock;
    size_t steps;
    size_t changes; /* of variables that other scripts can see */
    uint32_t choices;
    bool took_control; /* the command that ran gives its result later, or none */
    bool assigned_unknown_name;
    const SqfInstruction *opaque_call;
    NameMap held_numbers; /* the variables of objects and other namespaces, by a made-up key */
    ARRAY(SqfGlobal *) held;
    ARRAY(SqfCode *) to_sweep;
    ARRAY(SqfSymbol *) symbols_to_sweep;
    SqfCode no_code;
    SqfSymbol *this_symbol;
    SqfSymbol *item_symbol;
    SqfSymbol *index_symbol;
};

static inline Scope *scope_current(const Evaluator *evaluator) {
    const SqfScript *script = evaluator->script;
    assert(script != NULL && script->scopes.count > 0);
    return &script->scopes.items[script->scopes.count - 1];
}

static inline const Doubt *doubt_current(const Evaluator *evaluator) {
    const bool is_running = evaluator->script != NULL && evaluator->script->scopes.count > 0;
    return is_running ? scope_current(evaluator)->doubt : NULL;
}

/* interpreter.c. A Scope pointer lasts until the next one is entered. */
/* The command that is running gets its result from this scope. */
Scope *scope_enter(Evaluator *evaluator, SqfCode *code, Sequel sequel);
void scope_restart(Evaluator *evaluator, Scope *scope, SqfCode *code);
void scope_leave(Evaluator *evaluator, SqfValue result);
/* Leaves scopes until `count` are left; the last gives the result. */
void scope_unwind(Evaluator *evaluator, size_t count, SqfValue result);
Doubt *doubt_new(Evaluator *evaluator, const Doubt *outer, DoubtKind kind,
                 const SqfInstruction *cause);
bool doubt_holds_under(const Doubt *doubt, const Doubt *current);
bool script_is_late(const Evaluator *evaluator);
/* Puts the rest of the scopes from `first` on under a doubt. */
void script_doubt_rest(Evaluator *evaluator, size_t first, DoubtKind kind,
                       const SqfInstruction *cause);
/* Runs the script until it ends or waits. */
void script_run(Evaluator *evaluator, SqfScript *script);

/* scheduler.c */
SqfScript *script_new(Evaluator *evaluator, Machine machine, SqfStart start, SqfCode *code,
                      const Doubt *doubt);
void script_bind(SqfScript *script, const SqfSymbol *symbol, SqfValue value);
/* The script goes on after the start. */
void script_postpone(Evaluator *evaluator, const SqfInstruction *cause);
void script_release(SqfScript *script);

/* variables.c */
SqfValue variable_read(Evaluator *evaluator, SqfSymbol *symbol);
void variable_assign(Evaluator *evaluator, SqfSymbol *symbol, SqfValue value);
void variable_declare(Evaluator *evaluator, const SqfSymbol *symbol, SqfValue value);
/* Makes unknown what the code assigns, before a round that stands for many. */
void variables_forget(Evaluator *evaluator, const SqfCode *code, const SqfInstruction *cause);

/* values.c */
Truth values_equal(Evaluator *evaluator, SqfValue left, SqfValue right, bool exact_case);
/* As `str` gives it, or without quotes as `format` does. False if it is not known. */
bool value_write(Evaluator *evaluator, Buffer *out, SqfValue value, bool quoted);
SqfValue value_from_buffer(Evaluator *evaluator, Buffer *text);

/* arrays.c. These two take a command whose operand is an array or a map. */
/* Whether it may be changed as written; otherwise it has to be spoilt. */
bool array_may_change(const SqfCall *call);
SqfValue array_spoil(const SqfCall *call);
/* Reads [start, count] and fits it into `size` items. False if it is not known. */
bool range_read(SqfValue range, size_t size, size_t *start, size_t *count);

/* sweep.c */
void sweep_code_later(Evaluator *evaluator, SqfCode *code);
/* For the functions that the variable may hold by the end. */
void sweep_symbol_later(Evaluator *evaluator, SqfSymbol *symbol);
void sweep_all(Evaluator *evaluator);

/* Each file of commands adds its rows. */
void add_branch_rows(Evaluator *evaluator);
void add_loop_rows(Evaluator *evaluator);
void add_variable_rows(Evaluator *evaluator);
void add_scheduler_rows(Evaluator *evaluator);
void add_launch_rows(Evaluator *evaluator);
void add_number_rows(Evaluator *evaluator);
void add_string_rows(Evaluator *evaluator);
void add_value_rows(Evaluator *evaluator);
void add_map_rows(Evaluator *evaluator);
void add_array_rows(Evaluator *evaluator);
void add_library(Evaluator *evaluator);

#endif
