/* One evaluation of a mission's scripts: what the files that tell the evaluator about the mission
 * share. */
#ifndef LODLINT_READ_ARMA_SCRIPT_RUN_H
#define LODLINT_READ_ARMA_SCRIPT_RUN_H

#include "model/spawner.h"
#include "read/arma/scenario.h"
#include "read/arma/script_files.h"
#include "read/read.h"
#include "read/sqf/evaluator.h"
#include "read/sqf/limits.h"

/* The `index` of an unknown value that is, or lists, nothing of the AI that the editor placed. */
enum {
    UNKNOWN_BUT_UNPLACED = 1
};

typedef enum {
    THING_OBJECT,
    THING_GROUP,
    THING_LOGIC,
    THING_PLAYER, /* the one at a player's machine, in whichever slot; or that one's group */
    THING_MADE,   /* by a script: an object, with a Made unless its index is NONE */
    THING_MADE_GROUP
} ThingKind;

/* What an SQF_OBJECT or SQF_GROUP stands for. */
typedef struct {
    ThingKind kind;
    Index index;     /* in the scenario's list of that kind */
    Machine owner;   /* MACHINE_COUNT if it is not known */
    bool is_adrift;  /* a script has put it somewhere that is not known */
    Indexes members; /* the things in a group or a vehicle */
    Indexes synchronised;
} Thing;

/* Where the game starts a script. */
typedef struct {
    const ScriptField *field; /* or NULL */
    const char *file;         /* or NULL */
    bool runs_everywhere;     /* and again on each machine that joins later */
    bool is_for_each_player;
} ScriptEntry;

/* On what occasion a command runs. */
typedef struct {
    Index trigger; /* of the editor, whose activation led to it; or NONE */
    const Doubt *doubt;
    SqfMoment moment; /* since the start, or since that trigger's condition came true */
} Cue;

/* An object that a script made. Its `group` and `rides` are set once the scripts have run. */
typedef struct {
    ScenarioObject object; /* with no id until it is AI or carries some */
    Index group;           /* a thing, or NONE */
    Index vehicle;         /* likewise */
    Cue cue;
    Index trigger; /* that creates it whatever its cue, or NONE */
    const SqfInstruction *at;
    const char *command;
    bool is_from_row;
    SqfStart start;
    Machine machine;
    bool has_place;
    bool is_guessed_crew;
} Made;

typedef struct {
    ScenarioGroup group;
    Cue cue;
    bool is_logic;
    bool is_incomplete; /* it may have other members than its thing */
} MadeGroup;

/* Runs in place of a script or a function that creates AI. */
typedef struct {
    const Spawner *row; /* NULL for a function that only looks like one, and is not the mission's */
    const char *name;
    Place place;
    SqfCode *code;
    bool has_run;
} StandIn;

/* A command that ran, and whose effect depends on the machine. */
typedef struct {
    const ScriptCommand *command;
    const SqfInstruction *at;
    Index thing; /* that it acts on, or NONE */
    Machine machine;
    Machine owner; /* the thing's, at the time */
    bool is_sure;  /* to run, at the start or whenever its event comes */
    bool is_late;
} CommandUse;

typedef enum {
    HARM_CREATES,
    HARM_CARGO,
    HARM_RESETS,
    HARM_COUNT
} Harm;

/* A command that does harm if it is repeated, in code that every machine starts. */
typedef struct {
    Harm harm;
    const char *name;
    const SqfInstruction *at;
    SqfStart start;
} Repeat;

typedef enum {
    STAGE_PRE_INIT,
    STAGE_POST_INIT,
    STAGE_COUNT
} Stage;

typedef struct {
    Config config;
    PlacedText text;
    bool has_gap;        /* so what is absent from it may yet be there in the game */
    SqfValue parameters; /* the values of class Params, in its order */
    NameMap parameter_numbers;
} Description;

typedef struct {
    Scenario *scenario;
    ScriptFiles *files;
    const ReadOptions *options;
    Evaluator *evaluator;
    Arena arena;
    Machine machine_count;
    Machine player_machine;
    Description description;
    ARRAY(Thing) things;
    Index first_group; /* among the things, which start with the objects */
    Index first_logic;
    Index player;    /* followed by the player's group */
    Index only_slot; /* or NONE */
    NameMap markers;
    bool view_is_players[SETTING_COUNT]; /* set on a player's machine, so the server's is ignored */
    ARRAY(CommandUse) uses;
    ARRAY(Repeat) repeats;
    NameMap swept_commands;
    Indexes staged_files[STAGE_COUNT]; /* of the functions that each Stage calls */
    ARRAY(SqfCode *) fields;           /* all that was parsed from a config */
    NameMap linted;
    NameMap unread_numbers;
    ARRAY(Made) made;
    ARRAY(MadeGroup) made_groups;
    ARRAY(StandIn) stand_ins;
    SqfCode *trigger_waiter;
    SqfCode *trigger_probe;
    size_t spawned_ids;
    bool spawners_are_weighed; /* what is swept now has a row */
    NameMap orders;
    uint32_t given_to_all; /* the duties that every group has */
} ScriptRun;

/* script_things.c */
void things_list(ScriptRun *run);
void things_release(ScriptRun *run);
SqfValue things_value(const ScriptRun *run, Index thing);
Index things_of_part(const ScriptRun *run, Part part);
/* NULL for a null one, and for any other kind of value. It lasts until a thing is made. */
Thing *things_find(const ScriptRun *run, SqfValue value);
/* NULL unless it is one that the editor placed. */
ScenarioObject *things_object(const ScriptRun *run, SqfValue value);
/* `index` is in the list of its kind. */
SqfValue things_make(const SqfCall *call, ThingKind kind, Index index);
/* NULL for any other kind of value. They last until the next is made. */
Made *things_made(const ScriptRun *run, SqfValue value);
MadeGroup *things_made_group(const ScriptRun *run, SqfValue value);
/* Where an object or a group is in the scenario, or will be once the scripts have run. */
Part things_part(const ScriptRun *run, Index thing);
bool things_position(const ScriptRun *run, SqfValue value, Vec3 *position);
/* The words that name it in a message, and its id or NULL. */
const char *things_label(const ScriptRun *run, Index thing);
const char *things_id(const ScriptRun *run, Index thing);
Machine things_owner(void *context, SqfValue value);
Truth things_are_same(void *context, SqfValue first, SqfValue second);
bool things_start_bare(void *context, SqfValue value);

/* script_queries.c, script_places.c and script_machines.c: the commands that only ask. */
void queries_add_rows(ScriptRun *run);
void places_add_rows(ScriptRun *run);
void machines_add_rows(ScriptRun *run);

/* script_settings.c */
void settings_add_rows(ScriptRun *run);
/* False for any other command. */
bool settings_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code,
                         size_t index);
/* Reports the faulty literals in the code, whether or not it runs. */
void settings_lint(ScriptRun *run, const SqfCode *code);

/* script_changes.c: the commands that change objects and groups. */
void changes_add_rows(ScriptRun *run);
void changes_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code, size_t index);

/* script_triggers.c */
/* Of the scripts that ask what a trigger would do for a player on foot in its area. */
extern const ScriptEntry PRESENCE_PROBE;
void cues_add_rows(ScriptRun *run);
/* Starts a trigger's code, to run when its condition is true. */
void cues_start_trigger(ScriptRun *run, Machine machine, const ScriptEntry *entry, SqfCode *code,
                        SqfCode *condition);
Cue cue_of(const SqfCall *call);
/* Whether what happens on the later cue surely follows the earlier one, and at once. */
bool cue_goes_with(Cue earlier, Cue later);
/* Whether an editor's trigger is sure to bring it about. */
bool cue_is_triggered(Cue cue);
/* The trigger that stands for it, added if need be; NONE for the start. */
Index cue_trigger(ScriptRun *run, Cue cue, const SqfInstruction *at);

/* script_presence.c */
void presence_add_rows(ScriptRun *run);
void presence_start(ScriptRun *run);
/* Code that runs `_init` if the object `this` is there. */
SqfCode *presence_guard(ScriptRun *run);

/* script_spawns.c: the commands that make objects and groups. */
void spawns_add_rows(ScriptRun *run);
/* Adds characters that are one thing, in a new group unless `group` is one. */
SqfValue spawns_add_units(const SqfCall *call, SqfValue group, SqfValue position, double count);
void spawns_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code, size_t index);
/* Whether the instruction is a command, or the call of a function, that gives what it made. */
bool spawns_is_maker(const SqfInstruction *at);

/* script_made.c. Moves the AI that was made into the scenario. */
void made_hand_over(ScriptRun *run);

/* script_spawners.c */
/* Gives a stand-in to each script and function that has a row. */
void stand_ins_define(ScriptRun *run);
void stand_ins_finish(ScriptRun *run);
/* Lists a call that makes AI as unread, with the row that would weigh it. `start` may be NULL. */
Unread *stand_ins_propose(ScriptRun *run, const SqfInstruction *at, const SqfStart *start,
                          const char *what);

/* script_orders.c and script_names.c: what code asks of the placed groups. */
void orders_watch(ScriptRun *run);
void orders_take(const SqfCall *call);
void orders_take_given_up(const SqfCall *call);
void orders_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code);
void names_take_init(ScriptRun *run, Part owner, const SqfCode *code);
void names_find_uses(ScriptRun *run);

/* script_unread.c */
/* `key` is what --with or --set would set, or NULL. `what` is copied. */
Unread *unread_add(ScriptRun *run, Place place, const char *key, const char *what);
void unread_add_id(Unread *unread, const char *id);
/* Lists a command that was not applied, with the reason: its doubt, else `lost`, an operand that is
 * not known. One place is listed once for each key; the pointer lasts until the next is. */
Unread *unread_add_call(const SqfCall *call, const char *key, double value, SqfValue lost);
Unread *unread_add_swept(ScriptRun *run, const char *name, const SqfInstruction *at,
                         const char *key, double value);
void unread_add_field(ScriptRun *run, SqfProblem problem);
void unread_add_problem(void *context, SqfProblem problem);
/* Lists the files that could not be read, parsed or included. */
void unread_add_files(ScriptRun *run);

/* description.c */
void description_read(ScriptRun *run);
/* The class of that name at the top of description.ext, or NULL. */
const Entry *description_class(const ScriptRun *run, const char *name);
void description_release(Description *description);

/* scripts.c. The code in a text of a config, or NULL. */
SqfCode *scripts_parse_entry(ScriptRun *run, const Config *config, const Entry *entry);
/* For lodlint's own code, which has no place. */
SqfCode *scripts_parse_own(ScriptRun *run, const char *text);

/* script_functions.c */

void functions_define(ScriptRun *run);
void functions_start(ScriptRun *run, Machine machine, Stage stage);

/* wrong_machine.c and unguarded_init.c */
void wrong_machine_watch(ScriptRun *run);
void wrong_machine_take(const SqfCall *call);
void wrong_machine_report(ScriptRun *run);
void unguarded_init_take(const SqfCall *call);
void unguarded_init_report(ScriptRun *run);

static inline bool call_is_late(const SqfCall *call) {
    return call->doubt != NULL && call->doubt->is_late;
}

static inline SqfSymbol *run_symbol(const ScriptRun *run, const char *name) {
    return symbols_add_text(&evaluator_parser(run->evaluator)->symbols, name);
}

static inline void run_add_watched(const ScriptRun *run, const SqfRow *rows, size_t count) {
    evaluator_add_rows(run->evaluator, rows, count);
    for (size_t i = 0; i < count; i++) {
        run_symbol(run, rows[i].name)->is_watched = true;
    }
}

#endif
