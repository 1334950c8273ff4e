/* The partial evaluator, as its host sees it. The host adds the commands that know the mission,
 * starts scripts on its machines and lets the clock run. Nothing outside the evaluator is touched.
 *
 * A branch on an unknown value runs under a Doubt. A script that waits past the start goes on
 * afterwards, under a late one. Code that is handed to the game is not run but swept: searched for
 * the commands that the host watches. */
#ifndef LODLINT_READ_SQF_EVALUATOR_H
#define LODLINT_READ_SQF_EVALUATOR_H

#include "read/sqf/parser.h"
#include "read/sqf/preprocessor.h"
#include "read/sqf/value.h"

/* In single player there is only the server, which has a player. */
typedef enum {
    MACHINE_SERVER,
    MACHINE_PLAYER,
    MACHINE_HEADLESS,
    MACHINE_COUNT
} Machine;

/* The game's numbers for them, as `owner` gives. */
enum {
    SERVER_OWNER_ID = 2
};

typedef struct Evaluator Evaluator;
typedef struct SqfScript SqfScript;

/* Where a script, or the one that started it, came from. */
typedef struct {
    const void *entry; /* the host's own record */
    Machine machine;
} SqfStart;

/* How long a script, with those that started it, has waited. */
typedef struct {
    double seconds;                 /* in the sleeps whose length is known */
    const SqfInstruction *vague_at; /* the last wait of unknown length, if it has a place */
    bool is_vague;                  /* there was one, */
    bool is_held;                   /* and it may never end */
} SqfMoment;

/* One run of a command. An operand that it lacks is nil. */
typedef struct {
    Evaluator *evaluator;
    void *host;
    SqfScript *script;
    const SqfSymbol *command;
    const SqfInstruction *at; /* in the mission's own files */
    SqfValue left;
    SqfValue right;
    int32_t variant; /* from its row */
    Machine machine;
    SqfStart start;
    const Doubt *doubt;
} SqfCall;

/* A form of a command. It is used when each operand is of one of its kinds; 0 is no operand. A
 * command with no fitting row gives an unknown value. */
typedef struct {
    const char *name;
    uint32_t left;
    uint32_t right;
    SqfValue (*run)(const SqfCall *call);
    int32_t variant;
} SqfRow;

typedef struct {
    void *context;
    Preprocessor *preprocessor;
    Machine machine_count;
    /* Before each command that has a mark on where it works. */
    void (*on_marked)(const SqfCall *call);
    /* For each watched command or name in swept code. It is `code->items[index]`. */
    void (*on_swept)(void *context, const SqfSymbol *symbol, const SqfCode *code, size_t index);
    /* A script passed a limit, or ran code that does not parse. */
    void (*on_problem)(void *context, SqfProblem problem);
    /* The machine that owns an object or a group, or MACHINE_COUNT if that is not known. */
    Machine (*owner_of)(void *context, SqfValue thing);
    /* Whether two objects or groups are the same. */
    Truth (*is_same)(void *context, SqfValue first, SqfValue second);
    /* Whether only the mission's scripts can have given it variables. */
    bool (*starts_bare)(void *context, SqfValue thing);
    /* Before each heeded command that runs, and for each that cannot be worked out (or NULL). */
    void (*on_heeded)(const SqfCall *call);
    void (*on_given_up)(const SqfCall *call);
} SqfHost;

typedef struct {
    SqfParsed parsed;
    SqfCode *stand_in; /* runs in its place, or NULL */
    bool is_parsed;
    bool has_gap;    /* it may use macros that are not known */
    bool is_entry;   /* the game starts it, so a text that names it is only a label */
    bool is_reached; /* something runs it, or may */
} SqfFile;

Evaluator *evaluator_new(SqfHost host);
void evaluator_free(Evaluator *evaluator);
void evaluator_add_rows(Evaluator *evaluator, const SqfRow *rows, size_t count);
/* NULL for a name that has none. */
const SqfRow *evaluator_first_row(const SqfSymbol *symbol);
SqfParser *evaluator_parser(Evaluator *evaluator);
/* Preprocessed and parsed, once. */
SqfFile *evaluator_file(Evaluator *evaluator, Index file);
/* Its code, for running it. NULL if it cannot be read or parsed. */
SqfCode *evaluator_reach_file(Evaluator *evaluator, Index file);
/* Gives a global variable its value on every machine. A final one cannot be assigned. */
void evaluator_define(Evaluator *evaluator, const char *name, SqfValue value, bool is_final);
/* Makes a function of a unary row, whose operand is `_this`. */
void evaluator_define_function(Evaluator *evaluator, const SqfRow *row);
/* Makes a final function that is the code of one of the mission's files. */
void evaluator_define_file(Evaluator *evaluator, const char *name, Index file);

typedef struct {
    const char *name;
    SqfValue value;
} SqfBinding;

/* Queues a script. With `event`, it runs after the start, under a doubt with that cause. */
void evaluator_start(Evaluator *evaluator, SqfStart start, SqfCode *code,
                     const SqfBinding *bindings, size_t count, const SqfInstruction *event);
/* Runs the start, then what is late, then sweeps. */
void evaluator_run(Evaluator *evaluator);
/* Afterwards: sweeps the files and functions in whose place a stand-in was reached. */
void evaluator_sweep_replaced(Evaluator *evaluator);
/* The first place where code was run whose text is not known, or NULL. */
const SqfInstruction *evaluator_opaque_call(const Evaluator *evaluator);
/* An instruction that only stands for a place: the origin of a value that the host makes. */
const SqfInstruction *evaluator_mark(Evaluator *evaluator, Place place);

/* For commands. */
SqfValue sqf_new_array(Evaluator *evaluator, const SqfValue *items, size_t count);
void sqf_append(Evaluator *evaluator, SqfValue list, SqfValue item);
SqfMoment *sqf_moment(const SqfCall *call);
/* Counts work against the limits. False once they are passed. */
bool sqf_charge(Evaluator *evaluator, size_t steps);
/* The result rests on something that can change, so a wait for it may yet end. */
void sqf_note_changeable(const SqfCall *call);
/* Has any code in the value swept, with the scripts and functions that it names. */
void sqf_sweep_later(Evaluator *evaluator, SqfValue value);
/* Likewise for a string that the game will compile. */
void sqf_sweep_text_later(Evaluator *evaluator, SqfValue text);
/* The result of a command that could not be worked out; its operands are swept. */
SqfValue sqf_give_up(const SqfCall *call);

#endif
