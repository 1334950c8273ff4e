/* The commands that ask which machine runs them. The server is taken to be a dedicated one. */
#include "read/arma/script_run.h"

typedef enum {
    ASKS_SERVER,
    ASKS_DEDICATED,
    ASKS_INTERFACE,
    ASKS_MULTIPLAYER,
    ASKS_JOINED_LATE,
    ASKS_EDITOR
} Question;

enum {
    BRIEFING_READ = 10,
    MISSION_DISPLAY = 46
};

static SqfValue answer(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const bool is_multiplayer = run->machine_count > 1;
    switch ((Question)call->variant) {
    case ASKS_SERVER:
        return sqf_bool(call->machine == MACHINE_SERVER);
    case ASKS_DEDICATED:
        return sqf_bool(call->machine == MACHINE_SERVER && is_multiplayer);
    case ASKS_INTERFACE:
        return sqf_bool(call->machine == run->player_machine);
    case ASKS_MULTIPLAYER:
        return sqf_bool(is_multiplayer);
    case ASKS_JOINED_LATE:
        return call->machine == MACHINE_SERVER ? sqf_bool(false) : sqf_unknown(NULL);
    default:
        return sqf_bool(false);
    }
}

static SqfValue player(const SqfCall *call) {
    const ScriptRun *run = call->host;
    if (call->machine == run->player_machine) {
        return things_value(run, run->only_slot != NONE && run->machine_count == 1 ? run->only_slot
                                                                                   : run->player);
    }
    return call->machine == MACHINE_SERVER ? sqf_handle(SQF_OBJECT, NONE) : sqf_unknown(NULL);
}

static SqfValue is_local(const SqfCall *call) {
    const Machine owner = things_owner(call->host, call->right);
    if (call->right.index == NONE) {
        return sqf_bool(false);
    }
    if (call->right.index != ((const ScriptRun *)call->host)->player) {
        sqf_note_changeable(call);
    }
    return owner != MACHINE_COUNT ? sqf_bool(owner == call->machine) : sqf_unknown(NULL);
}

/* Only the server is told. */
static SqfValue owner_id(const SqfCall *call) {
    const Machine owner = things_owner(call->host, call->right);
    return owner != MACHINE_COUNT && call->machine == MACHINE_SERVER
               ? sqf_number(SERVER_OWNER_ID + owner)
               : sqf_unknown(NULL);
}

static SqfValue own_id(const SqfCall *call) {
    return sqf_number(SERVER_OWNER_ID + call->machine);
}

static SqfValue client_state(const SqfCall *call) {
    const ScriptRun *run = call->host;
    if (run->machine_count == 1) {
        return sqf_unknown(NULL);
    }
    return call->variant != 0 ? sqf_number(BRIEFING_READ) : sqf_string("BRIEFING READ");
}

/* Scripts wait for the mission's display. It stands here as an object that nothing else is. */
static SqfValue find_display(const SqfCall *call) {
    const ScriptRun *run = call->host;
    if (call->machine != run->player_machine) {
        return sqf_handle(SQF_OBJECT, NONE);
    }
    return call->right.number == MISSION_DISPLAY ? things_make(call, THING_MADE, NONE)
                                                 : sqf_unknown(NULL);
}

void machines_add_rows(ScriptRun *run) {
    static const SqfRow ROWS[] = {{"isServer", 0, 0, answer, ASKS_SERVER},
                                  {"isDedicated", 0, 0, answer, ASKS_DEDICATED},
                                  {"hasInterface", 0, 0, answer, ASKS_INTERFACE},
                                  {"isMultiplayer", 0, 0, answer, ASKS_MULTIPLAYER},
                                  {"didJIP", 0, 0, answer, ASKS_JOINED_LATE},
                                  {"player", 0, 0, player, 0},
                                  {"local", 0, SQF_THING, is_local, 0},
                                  {"owner", 0, SQF_OBJECT, owner_id, 0},
                                  {"groupOwner", 0, SQF_GROUP, owner_id, 0},
                                  {"clientOwner", 0, 0, own_id, 0},
                                  {"getClientState", 0, 0, client_state, 0},
                                  {"getClientStateNumber", 0, 0, client_state, 1},
                                  {"findDisplay", 0, SQF_NUMBER, find_display, 0},
                                  {"is3DEN", 0, 0, answer, ASKS_EDITOR}};
    evaluator_add_rows(run->evaluator, ROWS, COUNT_OF(ROWS));
}
