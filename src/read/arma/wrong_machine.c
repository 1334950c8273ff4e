/* The rule `wrong-machine`, for scripts: a command that is sure to run where it does nothing, and
 * that may not run anywhere that would make up for it. */
#include "base/sort.h"
#include "base/text.h"
#include "read/arma/script_run.h"

#include <string.h>

typedef enum {
    FAULT_NONE,
    FAULT_NOT_SERVER,
    FAULT_NOT_OWNER,
    FAULT_NOT_SEEN,
    FAULT_LOST,
    FAULT_COUNT
} Fault;

static const char *const MACHINES[MACHINE_COUNT] = {"the server", "a player's machine",
                                                    "the headless client"};

/* Their use in an event handler is how a mission makes good a transfer. */
void wrong_machine_watch(ScriptRun *run) {
    static const char *const LOST[] = {"allowDamage", "allowDammage", "disableAI"};
    run->swept_commands.caseless = true;
    for (size_t i = 0; i < COUNT_OF(LOST); i++) {
        run_symbol(run, LOST[i])->is_watched = true;
    }
}

/* Other effects that stay on the server are its own business, or only a message that nobody sees.
 */
static bool is_for_players(const ScriptCommand *command) {
    return text_equal(command->name, "addAction") ||
           (command->global_form != NULL && !text_equal(command->name, "enableSimulation"));
}

static bool changes_for_all_from_server(const ScriptCommand *command) {
    return (command->marks & SCRIPT_SERVER_ONLY) != 0 &&
           ((command->marks & SCRIPT_GLOBAL_EFFECT) != 0 ||
            text_equal(command->name, "setGroupOwner"));
}

void wrong_machine_take(const SqfCall *call) {
    ScriptRun *run = call->host;
    const ScriptCommand *command = call->command->command;
    if (run->scenario->game != GAME_ARMA3) {
        command = script_command_find(run->scenario->game, command->name, strlen(command->name));
    }
    if (command == NULL || ((command->marks & SCRIPT_NEEDS_OWNER) == 0 &&
                            !changes_for_all_from_server(command) && !is_for_players(command))) {
        return;
    }
    const SqfValue target = call->left.kind != SQF_NIL ? call->left : call->right;
    const Doubt *doubt = call->doubt;
    /* Of a command on two objects, the table does not say whose owner it needs. */
    const bool is_on_two = call->left.kind != SQF_NIL && call->right.kind == SQF_OBJECT &&
                           things_owner(run, call->right) == call->machine &&
                           things_owner(run, target) != call->machine;
    if (is_on_two || ((target.kind & SQF_THING) != 0 && target.index == NONE)) {
        return;
    }
    (void)sqf_charge(call->evaluator, 2 * sizeof(CommandUse) / SQF_STEP_BYTES);
    ARRAY_PUSH(&run->uses,
               (CommandUse){.command = command,
                            .at = call->at,
                            .thing = (target.kind & SQF_THING) != 0 ? target.index : NONE,
                            .machine = call->machine,
                            .owner = things_owner(run, target),
                            .is_sure = doubt == NULL ||
                                       (doubt->kind == DOUBT_EVENT && doubt->outer == NULL),
                            .is_late = doubt != NULL && doubt->is_late});
}

static int by_command_and_thing(const void *left, const void *right, const void *context) {
    (void)context;
    const CommandUse *first = left;
    const CommandUse *second = right;
    const int order =
        first->command == second->command ? 0 : strcmp(first->command->name, second->command->name);
    return order != 0 ? order : SORT_COMPARE(first->thing, second->thing);
}

/* `ran` tells on which machines the command may have run for the same thing. */
static Fault find_fault(ScriptRun *run, const CommandUse *use, const bool *ran) {
    const ScriptCommand *command = use->command;
    const ThingKind kind = use->thing != NONE ? run->things.items[use->thing].kind : THING_MADE;
    const bool is_placed = kind == THING_OBJECT || kind == THING_GROUP;
    if (!use->is_sure) {
        return FAULT_NONE;
    }
    if (changes_for_all_from_server(command)) {
        /* Since Arma 3 2.06 the owner may use this one too. */
        const bool is_owners = text_equal(command->name, "enableSimulationGlobal") &&
                               (use->owner == use->machine || use->owner == MACHINE_COUNT);
        return use->machine == MACHINE_PLAYER && !ran[MACHINE_SERVER] && !is_owners
                   ? FAULT_NOT_SERVER
                   : FAULT_NONE;
    }
    if (is_for_players(command)) {
        return use->machine == MACHINE_SERVER && is_placed && !ran[MACHINE_PLAYER] ? FAULT_NOT_SEEN
                                                                                   : FAULT_NONE;
    }
    if (use->is_late || use->owner == MACHINE_COUNT || (!is_placed && kind != THING_PLAYER)) {
        return FAULT_NONE;
    }
    if (use->owner != use->machine) {
        /* A mod may have handed the unit to the headless client by then. */
        return ran[use->owner] || ran[MACHINE_HEADLESS] ? FAULT_NONE : FAULT_NOT_OWNER;
    }
    const Machine owner = things_owner(run, things_value(run, use->thing));
    const bool is_lost =
        (command->marks & SCRIPT_LOST_ON_TRANSFER) != 0 && owner != MACHINE_COUNT && !ran[owner];
    return is_lost && name_map_find(&run->swept_commands, command->name) == NONE ? FAULT_LOST
                                                                                 : FAULT_NONE;
}

static Finding *report(ScriptRun *run, const CommandUse *use, Fault fault) {
    Findings *findings = &run->scenario->job->findings;
    const char *name = use->command->name;
    const char *effect = "works only on the server";
    const char *help = arena_format(&run->arena, "Send it there: remoteExec [\"%s\", 2].", name);
    if (fault == FAULT_NOT_OWNER) {
        effect =
            arena_format(&run->arena, "works only on the owner, which is %s", MACHINES[use->owner]);
        help = arena_format(&run->arena,
                            "Send it to where the unit is local: remoteExec [\"%s\", unit].", name);
    } else if (fault == FAULT_NOT_SEEN) {
        effect = "takes effect only there, and on a dedicated server no player sees it";
        help = use->command->global_form != NULL
                   ? arena_format(&run->arena, "Use %s.", use->command->global_form)
                   : "Run it on each player's machine, as initPlayerLocal.sqf does.";
    } else if (fault == FAULT_LOST) {
        effect = arena_format(&run->arena, "is lost when a script hands the group to %s",
                              MACHINES[things_owner(run, things_value(run, use->thing))]);
        help =
            "Run it again on the new owner, after setGroupOwner or in a \"Local\" event handler.";
    }
    Finding *finding = findings_add(
        findings, RULE_WRONG_MACHINE, sqf_place(use->at), "%s%s%s runs on %s, but %s", name,
        use->thing != NONE ? " for " : "", use->thing != NONE ? things_label(run, use->thing) : "",
        MACHINES[use->machine], effect);
    findings_set_help(findings, finding, "%s", help);
    finding->count = 0;
    return finding;
}

/* One finding for each fault of one command. A use on something unknown may have been on anything,
 * and one that is not on a placed thing is made good by any other. */
static void judge_command(ScriptRun *run, const CommandUse *uses, size_t count) {
    Findings *findings = &run->scenario->job->findings;
    Finding *raised[FAULT_COUNT] = {0};
    bool ran_on_unknown[MACHINE_COUNT] = {false};
    bool ran_at_all[MACHINE_COUNT] = {false};
    for (size_t i = 0; i < count; i++) {
        const bool is_vague =
            uses[i].thing == NONE || run->things.items[uses[i].thing].kind == THING_PLAYER;
        ran_on_unknown[uses[i].machine] |= is_vague;
        ran_at_all[uses[i].machine] = true;
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        const Index thing = uses[first].thing;
        const char *id = thing != NONE ? things_id(run, thing) : NULL;
        bool ran[MACHINE_COUNT];
        memcpy(ran, id == NULL && thing != run->player ? ran_at_all : ran_on_unknown, sizeof ran);
        for (end = first; end < count && uses[end].thing == thing; end++) {
            ran[uses[end].machine] = true;
        }
        Fault fault = FAULT_NONE;
        for (size_t i = first; i < end && fault == FAULT_NONE; i++) {
            fault = find_fault(run, &uses[i], ran);
            if (fault != FAULT_NONE && raised[fault] == NULL) {
                raised[fault] = report(run, &uses[i], fault);
            }
        }
        if (fault != FAULT_NONE) {
            raised[fault]->count++;
            findings_state_count(findings, raised[fault]);
        }
        if (fault != FAULT_NONE && id != NULL) {
            findings_add_member(findings, raised[fault], id);
        }
    }
}

void wrong_machine_report(ScriptRun *run) {
    const CommandUse *uses = run->uses.items;
    sort_stable(run->uses.items, run->uses.count, sizeof *uses, by_command_and_thing, NULL);
    for (size_t first = 0, end = 0; first < run->uses.count; first = end) {
        while (end < run->uses.count && uses[end].command == uses[first].command) {
            end++;
        }
        judge_command(run, &uses[first], end - first);
    }
}
