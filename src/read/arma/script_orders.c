/* The duties that running code gives to placed groups: orders, transfers, and calls of functions
 * whose code is not at hand. They count on every machine, and however doubtful. */
#include "base/text.h"
#include "read/arma/duties.h"
#include "read/arma/script_run.h"

typedef enum {
    ORDER_GO,
    ORDER_FIRE,
    ORDER_OTHER,
    ORDER_LATE_ONLY, /* at the start it only sets the scene */
    ORDER_TRANSFER,
    ORDER_READ_FLAG,
    ORDER_SET_FLAG
} Order;

/* Each acts on its left operand, or on its only one. */
static const struct {
    const char *name;
    Order order;
} ORDERS[] = {{"addWaypoint", ORDER_GO},
              {"move", ORDER_GO},
              {"doMove", ORDER_GO},
              {"commandMove", ORDER_GO},
              {"moveTo", ORDER_GO},
              {"setDriveOnPath", ORDER_GO},
              {"copyWaypoints", ORDER_GO},
              {"setCurrentWaypoint", ORDER_GO},
              {"setWaypointPosition", ORDER_GO},
              {"setWPPos", ORDER_GO},
              {"doArtilleryFire", ORDER_FIRE},
              {"commandArtilleryFire", ORDER_FIRE},
              {"doFire", ORDER_OTHER},
              {"commandFire", ORDER_OTHER},
              {"fire", ORDER_OTHER},
              {"fireAtTarget", ORDER_OTHER},
              {"forceWeaponFire", ORDER_OTHER},
              {"doSuppressiveFire", ORDER_OTHER},
              {"commandSuppressiveFire", ORDER_OTHER},
              {"doTarget", ORDER_OTHER},
              {"doFollow", ORDER_OTHER},
              {"commandFollow", ORDER_OTHER},
              {"land", ORDER_OTHER},
              {"landAt", ORDER_OTHER},
              {"orderGetIn", ORDER_OTHER},
              {"doGetOut", ORDER_OTHER},
              {"leaveVehicle", ORDER_OTHER},
              {"addVehicle", ORDER_OTHER},
              {"join", ORDER_OTHER},
              {"joinSilent", ORDER_OTHER},
              {"joinAs", ORDER_OTHER},
              {"joinAsSilent", ORDER_OTHER},
              {"moveInDriver", ORDER_OTHER},
              {"moveInGunner", ORDER_OTHER},
              {"moveInCommander", ORDER_OTHER},
              {"moveInCargo", ORDER_OTHER},
              {"moveInTurret", ORDER_OTHER},
              {"moveInAny", ORDER_OTHER},
              {"attachTo", ORDER_OTHER},
              {"lockWP", ORDER_OTHER},
              {"deleteWaypoint", ORDER_OTHER},
              {"setVelocity", ORDER_OTHER},
              {"hcSetGroup", ORDER_OTHER},
              {"enableSimulation", ORDER_LATE_ONLY},
              {"enableSimulationGlobal", ORDER_LATE_ONLY},
              {"enableAI", ORDER_LATE_ONLY},
              {"setPos", ORDER_LATE_ONLY},
              {"setPosATL", ORDER_LATE_ONLY},
              {"setPosASL", ORDER_LATE_ONLY},
              {"setGroupOwner", ORDER_TRANSFER},
              {"dynamicSimulationEnabled", ORDER_READ_FLAG},
              {"enableDynamicSimulation", ORDER_SET_FLAG}};

typedef struct {
    ScriptRun *run;
    const SqfInstruction *at;
    const char *name; /* of the command or function */
    const char *deed;
    uint32_t traits;
    bool is_weighty; /* enough to hold for every group, if it is not known which one gets it */
} Duty;

void orders_watch(ScriptRun *run) {
    run->orders.caseless = true;
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        (void)name_map_add(&run->orders, ORDERS[i].name, (Index)i);
        run_symbol(run, ORDERS[i].name)->is_heeded = true;
    }
    run_symbol(run, "allGroups")->is_watched = true;
}

static void give_to_group(const Duty *duty, Index group) {
    const ScriptRun *run = duty->run;
    if (duties_lacks(run->scenario, group, duty->traits)) {
        const Place place = sqf_place(duty->at);
        const bool is_in_file = place.source != NULL && place.source != run->scenario->file;
        duties_add(run->scenario, group, duty->traits, "%s in %s %s", duty->name,
                   is_in_file ? script_files_locate(run->files, place) : "a field of the editor",
                   duty->deed);
    }
}

static void give_to_all(Duty duty) {
    duty.deed = "may be used on any group";
    duty.traits &= ~(uint32_t)(TRAIT_ROAMS | TRAIT_ON_CALL);
    if ((duty.traits & ~duty.run->given_to_all) == 0) {
        return;
    }
    duty.run->given_to_all |= duty.traits;
    for (Index i = 0; i < (Index)duty.run->scenario->groups.count; i++) {
        give_to_group(&duty, i);
    }
}

/* A value that was lost at one of these may be any of the placed AI. */
static bool comes_from_all(SqfValue value) {
    const SqfInstruction *origin = value.origin;
    return value.kind == SQF_UNKNOWN && value.index != UNKNOWN_BUT_UNPLACED && origin != NULL &&
           origin->op == OP_NULAR &&
           duties_name_holds(origin->symbol->name, WORDS("allGroups", "allUnits"));
}

static void give(const Duty *duty, const SqfCall *call, SqfValue value, size_t depth) {
    const Thing *thing = things_find(duty->run, value);
    const ScenarioObject *object = things_object(duty->run, value);
    if (object != NULL) {
        give_to_group(duty, object->playable ? NONE : object->group);
    } else if (thing != NULL && thing->kind == THING_GROUP) {
        give_to_group(duty, thing->index);
    } else if (duty->is_weighty && comes_from_all(value)) {
        give_to_all(*duty);
    } else if (value.kind == SQF_ARRAY && depth > 0 &&
               sqf_charge(call->evaluator, value.array->count / SQF_STEP_BYTES)) {
        for (size_t i = 0; i < value.array->count; i++) {
            give(duty, call, value.array->items[i], depth - 1);
        }
    }
}

/* An order that plainly follows some event. Those of a patrol script come late too, but only on
 * branches that may never be taken. */
static bool is_called_for(const SqfCall *call) {
    bool is_plain = call->doubt != NULL;
    for (const Doubt *doubt = call->doubt; doubt != NULL && is_plain; doubt = doubt->outer) {
        is_plain = doubt->kind != DOUBT_BRANCH;
    }
    return is_plain;
}

static uint32_t traits_of_order(const SqfCall *call, Order order) {
    const bool is_late = call->doubt != NULL && call->doubt->is_late;
    switch (order) {
    case ORDER_GO:
        return TRAIT_SCRIPTED | (is_called_for(call) ? TRAIT_ON_CALL : TRAIT_ROAMS);
    case ORDER_FIRE:
        return TRAIT_SCRIPTED | (is_called_for(call) ? TRAIT_ON_CALL : 0U);
    case ORDER_LATE_ONLY:
        return is_late ? TRAIT_SCRIPTED : 0;
    case ORDER_TRANSFER:
    case ORDER_READ_FLAG:
        return TRAIT_TRANSFERRED;
    case ORDER_SET_FLAG:
        return sqf_truth(call->right) != TRUTH_YES ? TRAIT_KEPT_AWAKE : 0;
    default:
        return TRAIT_SCRIPTED;
    }
}

void orders_take(const SqfCall *call) {
    ScriptRun *run = call->host;
    const Order order = ORDERS[name_map_find(&run->orders, call->command->name)].order;
    const Duty duty = {run,
                       call->at,
                       call->command->name,
                       "is used on it",
                       traits_of_order(call, order),
                       order == ORDER_GO || order == ORDER_TRANSFER || order == ORDER_READ_FLAG};
    if (duty.traits != 0) {
        give(&duty, call, call->left.kind != SQF_NIL ? call->left : call->right, 1);
    }
}

/* Stock and mod functions that only dress, name or list what they are given. */
static bool is_harmless_function(const char *name) {
    return duties_name_holds(name, WORDS("gear", "loadout", "inventory", "arsenal", "identity",
                                         "insignia", "texture", "initVehicle", "curator", "radio",
                                         "skill", "_log", "error", "select", "randomPos", "dirTo",
                                         "relPos", "objectType", "objectSide", "Variable",
                                         "EventHandler", "taskCreate", "taskSet", "setTask",
                                         "holdAction", "addWeapon", "inTrigger"));
}

static const char *function_called(const SqfCall *call) {
    const bool is_remote = text_starts_with_caseless(call->command->name, "remoteExec");
    const SqfValue function = is_remote ? sqf_item(call->right, 0) : call->right;
    if (function.kind == SQF_STRING) {
        return function.text;
    }
    const bool is_named =
        call->at != NULL && call->at->op == OP_BINARY && call->at[-1].op == OP_VARIABLE;
    return is_named ? call->at[-1].symbol->name : "code that was not followed";
}

/* Most calls are given only texts and numbers, and then their names need no search. */
static bool may_hold_ai(const SqfCall *call, SqfValue value, size_t depth) {
    const bool is_searched = value.kind == SQF_ARRAY && depth > 0 &&
                             sqf_charge(call->evaluator, value.array->count / SQF_STEP_BYTES);
    for (size_t i = 0; is_searched && i < value.array->count; i++) {
        if (may_hold_ai(call, value.array->items[i], depth - 1)) {
            return true;
        }
    }
    return (value.kind & SQF_THING) != 0 || comes_from_all(value);
}

void orders_take_given_up(const SqfCall *call) {
    if ((call->left.kind & (SQF_THING | SQF_ARRAY)) == 0 ||
        !duties_name_is(call->command->name, WORDS("call", "spawn", "execVM", "exec", "execFSM",
                                                   "remoteExec", "remoteExecCall")) ||
        !may_hold_ai(call, call->left, 3)) {
        return;
    }
    const char *name = function_called(call);
    if (is_harmless_function(name)) {
        return;
    }
    /* A name is too little to warn by, so it never puts a group on call. */
    const uint32_t suggested = duties_suggested_by(name) & ~(uint32_t)TRAIT_ON_CALL;
    const Duty duty = {call->host,    call->at, name, "is given it", TRAIT_SCRIPTED | suggested,
                       suggested != 0};
    /* A patrol's or an attack's further arguments are only its centre or its prey. */
    const bool has_one_subject = suggested != 0 && call->left.kind == SQF_ARRAY;
    give(&duty, call, has_one_subject ? sqf_item(call->left, 0) : call->left, 2);
}

/* The parser's limit on nesting bounds the recursion. */
static const SqfInstruction *find_order(const ScriptRun *run, const SqfCode *code, Order order) {
    const SqfInstruction *found = NULL;
    for (size_t i = 0; i < code->count && found == NULL && sqf_charge(run->evaluator, 1); i++) {
        const SqfInstruction *at = &code->items[i];
        if (at->op == OP_CODE) {
            found = find_order(run, at->code, order);
        } else if (at->op == OP_BINARY && at->symbol->is_heeded) {
            found =
                ORDERS[name_map_find(&run->orders, at->symbol->name)].order == order ? at : NULL;
        }
    }
    return found;
}

/* Code that is not evaluated has no operands to go by, so it counts if it lists all groups. */
void orders_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code) {
    if (!text_equal_caseless(symbol->name, "allGroups")) {
        return;
    }
    const SqfInstruction *move = find_order(run, code, ORDER_GO);
    const SqfInstruction *transfer = find_order(run, code, ORDER_TRANSFER);
    if (move != NULL) {
        give_to_all((Duty){run, move, move->symbol->name, NULL, TRAIT_SCRIPTED, true});
    }
    if (transfer != NULL) {
        give_to_all((Duty){run, transfer, transfer->symbol->name, NULL, TRAIT_TRANSFERRED, true});
    }
}
