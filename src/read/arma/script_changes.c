/* The commands that change the mission's objects and groups. AI belongs to the server at the start,
 * so only what runs there is applied. What a trigger does becomes its event, and what is in doubt
 * is listed as unread. */
#include "base/text.h"
#include "read/arma/script_run.h"
#include "read/arma/triggers.h"

typedef enum {
    CHANGE_FLAG,
    CHANGE_WAKING,
    CHANGE_SIMULATION,
    CHANGE_HIDING,
    CHANGE_CAPTIVITY,
    CHANGE_DELETION,
    CHANGE_POSITION
} Change;

/* What --with would set. */
static const char *const KEYS[] = {"dynamic", "can_wake",  "simulated", "traits",
                                   "side",    "simulated", "position"};

static bool has_value(const ScenarioObject *object, Change change, bool on) {
    switch (change) {
    case CHANGE_FLAG:
        return stated_on(object->item.dynamic) == on;
    case CHANGE_WAKING:
        return stated_on(object->cannot_wake) != on;
    case CHANGE_SIMULATION:
        return (stated_on(object->disabled) || stated_on(object->stowed)) != on;
    case CHANGE_HIDING:
        return ((object->item.traits & TRAIT_HIDDEN) != 0) == on;
    case CHANGE_CAPTIVITY:
        return stated_on(object->captive) == on;
    default:
        return stated_on(object->deleted);
    }
}

static void apply(Scenario *scenario, ScenarioObject *object, Change change, Stated value) {
    const Stated opposite = {!stated_on(value), value.place};
    if (change == CHANGE_FLAG) {
        object->item.dynamic = value;
    } else if (change == CHANGE_WAKING) {
        object->cannot_wake = opposite;
    } else if (change == CHANGE_SIMULATION) {
        object->disabled = opposite;
        object->stowed = stated_on(value) ? opposite : object->stowed;
    } else if (change == CHANGE_CAPTIVITY) {
        object->captive = value;
    } else if (change == CHANGE_DELETION) {
        object->deleted = value;
    } else if (stated_on(value)) {
        object->item.traits |= TRAIT_HIDDEN;
    } else {
        object->item.traits &= ~(uint32_t)TRAIT_HIDDEN;
        if (object->group != NONE) {
            scenario->groups.items[object->group].item.traits &= ~(uint32_t)TRAIT_HIDDEN;
        }
    }
}

static void list_for(const SqfCall *call, SqfValue target, double value, SqfValue lost) {
    const ScriptRun *run = call->host;
    const Thing *thing = things_find(run, target);
    Unread *unread = unread_add_call(call, KEYS[call->variant], value, lost);
    unread->covers_all |= thing == NULL;
    if (thing != NULL && sqf_charge(call->evaluator, thing->members.count)) {
        unread_add_id(unread, things_id(run, target.index));
        for (size_t i = 0; i < thing->members.count; i++) {
            unread_add_id(unread, things_id(run, thing->members.items[i]));
        }
    }
}

/* A flag can matter on anything. The other changes are common in all sorts of scripts, on what they
 * made themselves, so they are listed only where they may well touch the placed AI. */
static void list_unknown_target(const SqfCall *call, SqfValue target, double value) {
    const bool matters =
        call->variant <= CHANGE_WAKING || (!call_is_late(call) && call->variant != CHANGE_POSITION);
    if (target.kind == SQF_UNKNOWN && target.index != UNKNOWN_BUT_UNPLACED && matters) {
        list_for(call, target, value, target);
    }
}

static bool is_ai(const ScenarioObject *object) {
    return kind_is_ai(object->kind) && !object->playable;
}

/* False for a change that no event makes. What is only hidden or shown runs as before. */
static bool add_event(const SqfCall *call, SqfValue target, bool on) {
    ScriptRun *run = call->host;
    const Change change = (Change)call->variant;
    ScenarioEvent event = {.type = on ? EVENT_ENABLE : EVENT_DISABLE,
                           .target = things_part(run, target.index),
                           .value = on,
                           .place = sqf_place(call->at)};
    if (change == CHANGE_FLAG || change == CHANGE_DELETION) {
        event.type = change == CHANGE_FLAG ? EVENT_SET_DYNAMIC : EVENT_DIE;
    } else if (change != CHANGE_SIMULATION) {
        return change == CHANGE_HIDING;
    }
    (void)sqf_charge(call->evaluator, 2 * sizeof event / SQF_STEP_BYTES);
    triggers_add_event(run->scenario, cue_trigger(run, cue_of(call), call->at), event);
    return true;
}

static void change_group(const SqfCall *call, SqfValue target, double number, SqfValue value) {
    const ScriptRun *run = call->host;
    MadeGroup *made = things_made_group(run, target);
    Stated *flag = made != NULL
                       ? &made->group.item.dynamic
                       : &run->scenario->groups.items[things_find(run, target)->index].item.dynamic;
    const Cue cue = cue_of(call);
    if (!isnan(number) && (made != NULL ? cue_goes_with(made->cue, cue) : call->doubt == NULL)) {
        *flag = (Stated){number, sqf_place(call->at)};
    } else if (!isnan(number) && cue_is_triggered(cue)) {
        (void)add_event(call, target, number != 0);
    } else if (number != stated_on(*flag) && call->machine == MACHINE_SERVER) {
        list_for(call, target, number, value);
    }
}

static void change_object(const SqfCall *call, SqfValue target, double number, SqfValue value) {
    const ScriptRun *run = call->host;
    const Change change = (Change)call->variant;
    Made *made = things_made(run, target);
    ScenarioObject *object = made != NULL ? &made->object : things_object(run, target);
    const Cue cue = cue_of(call);
    if (object == NULL || (object->playable && change >= CHANGE_CAPTIVITY)) {
        return;
    }
    if (!isnan(number) && (made != NULL ? cue_goes_with(made->cue, cue) : call->doubt == NULL)) {
        apply(run->scenario, object, change, (Stated){number, sqf_place(call->at)});
        return;
    }
    const bool takes_events =
        object->item.id != NULL && !object->playable && !stated_on(object->inert);
    if (!isnan(number) && cue_is_triggered(cue) && takes_events &&
        add_event(call, target, number != 0)) {
        return;
    }
    if (made == NULL && (isnan(number) || !has_value(object, change, number != 0)) &&
        (change <= CHANGE_WAKING || is_ai(object))) {
        list_for(call, target, number, value);
    }
}

/* Whether the command runs where it counts: on the server, or where its target was made. */
static bool has_effect(const SqfCall *call, SqfValue target) {
    const Thing *thing = things_find(call->host, target);
    return call->machine == MACHINE_SERVER ||
           (thing != NULL && thing->kind >= THING_MADE && thing->owner == call->machine);
}

static SqfValue change(const SqfCall *call) {
    const bool is_unary = call->left.kind == SQF_NIL;
    const SqfValue target = is_unary ? call->right : call->left;
    SqfValue value = is_unary ? sqf_bool(true) : call->right;
    value = value.kind == SQF_NUMBER ? sqf_bool(value.number != 0) : value;
    const double number = value.kind == SQF_BOOL ? (double)(value.index == TRUTH_YES) : NAN;
    const Thing *thing = things_find(call->host, target);
    if (!has_effect(call, target)) {
        return sqf_nil();
    }
    list_unknown_target(call, target, number);
    if (thing != NULL && (thing->kind == THING_GROUP || thing->kind == THING_MADE_GROUP) &&
        call->variant == CHANGE_FLAG) {
        change_group(call, target, number, value);
    } else {
        change_object(call, target, number, value);
    }
    return sqf_nil();
}

static SqfValue delete_each(const SqfCall *call) {
    SqfCall one = *call;
    for (size_t i = 0; i < call->right.array->count && sqf_charge(call->evaluator, 1); i++) {
        one.right = sqf_item(call->right, i);
        (void)change(&one);
    }
    return sqf_nil();
}

/* Scripts often make a unit anywhere, and then put it in its place. */
static void move_made(const SqfCall *call, Made *made) {
    const Cue cue = cue_of(call);
    Vec3 position;
    const bool is_known = things_position(call->host, call->right, &position);
    if (is_known && cue_goes_with(made->cue, cue)) {
        made->object.position = position;
        made->has_place = true;
    } else if (cue.moment.is_held == made->cue.moment.is_held && cue.trigger == made->cue.trigger) {
        made->has_place = false;
    } else {
        things_find(call->host, call->left)->is_adrift = true;
    }
}

static SqfValue move(const SqfCall *call) {
    const ScriptRun *run = call->host;
    ScenarioObject *object = things_object(run, call->left);
    Thing *thing = things_find(run, call->left);
    Vec3 position;
    if (thing == NULL || !has_effect(call, call->left)) {
        return sqf_nil();
    }
    if (things_made(run, call->left) != NULL) {
        move_made(call, things_made(run, call->left));
        return sqf_nil();
    }
    const bool is_known = things_position(run, call->right, &position);
    if (object != NULL && is_known && position.x == object->position.x &&
        position.y == object->position.y) {
        return sqf_nil();
    }
    thing->is_adrift = object == NULL || object->rides != NONE || !is_known || call->doubt != NULL;
    if (object != NULL && !thing->is_adrift) {
        object->position = (Vec3){position.x, position.y, object->position.z};
        object->position_place = sqf_place(call->at);
    } else if (object != NULL && kind_is_ai(object->kind) && !call_is_late(call)) {
        list_for(call, call->left, NAN, sqf_unknown(call->right.origin));
    }
    return sqf_nil();
}

static SqfValue transfer(const SqfCall *call) {
    const ScriptRun *run = call->host;
    Thing *thing = things_find(run, call->left);
    if (thing != NULL && call->machine == MACHINE_SERVER && thing->owner != MACHINE_COUNT) {
        thing->owner = MACHINE_COUNT;
        for (Machine machine = 0;
             call->doubt == NULL && call->right.kind == SQF_NUMBER && machine < run->machine_count;
             machine++) {
            thing->owner = call->right.number == SERVER_OWNER_ID + machine ? machine : thing->owner;
        }
    }
    return sqf_unknown(NULL);
}

/* The game runs any of the strings in the operand as code, later. */
static SqfValue hand_over_text(const SqfCall *call) {
    for (size_t i = (size_t)call->variant; i < call->right.array->count; i++) {
        sqf_sweep_text_later(call->evaluator, sqf_item(call->right, i));
    }
    return sqf_give_up(call);
}

static SqfValue run_other_language(const SqfCall *call) {
    ScriptRun *run = call->host;
    if (call->right.text[0] != '\\') {
        (void)unread_add(
            run, sqf_place(call->at), NULL,
            arena_format(&run->arena, "%s runs a script that is not SQF", call->command->name));
    }
    return sqf_give_up(call);
}

enum {
    TARGET = SQF_THING | SQF_UNKNOWN,
    FARTHEST_ASSIGNMENT = 2000 /* in instructions */
};

static const SqfRow FLAGGERS[] = {
    {"enableDynamicSimulation", TARGET, SQF_ANY, change, CHANGE_FLAG},
    {"triggerDynamicSimulation", TARGET, SQF_ANY, change, CHANGE_WAKING}};

void changes_add_rows(ScriptRun *run) {
    static const SqfRow ROWS[] = {
        {"enableSimulation", TARGET, SQF_ANY, change, CHANGE_SIMULATION},
        {"enableSimulationGlobal", TARGET, SQF_ANY, change, CHANGE_SIMULATION},
        {"hideObject", TARGET, SQF_ANY, change, CHANGE_HIDING},
        {"hideObject", 0, TARGET, change, CHANGE_HIDING},
        {"hideObjectGlobal", TARGET, SQF_ANY, change, CHANGE_HIDING},
        {"hideObjectGlobal", 0, TARGET, change, CHANGE_HIDING},
        {"setCaptive", TARGET, SQF_ANY, change, CHANGE_CAPTIVITY},
        {"deleteVehicle", 0, TARGET, change, CHANGE_DELETION},
        {"deleteVehicle", 0, SQF_ARRAY, delete_each, CHANGE_DELETION},
        {"setPos", SQF_OBJECT, SQF_ANY, move, CHANGE_POSITION},
        {"setPosATL", SQF_OBJECT, SQF_ANY, move, CHANGE_POSITION},
        {"setPosASL", SQF_OBJECT, SQF_ANY, move, CHANGE_POSITION},
        {"setPosWorld", SQF_OBJECT, SQF_ANY, move, CHANGE_POSITION},
        {"setGroupOwner", SQF_GROUP, SQF_ANY, transfer, 0},
        {"setOwner", SQF_OBJECT, SQF_ANY, transfer, 0},
        {"setTriggerStatements", SQF_ANY, SQF_ARRAY, hand_over_text, 0},
        {"setWaypointStatements", SQF_ANY, SQF_ARRAY, hand_over_text, 0},
        {"addAction", SQF_ANY, SQF_ARRAY, hand_over_text, 1},
        {"addEventHandler", SQF_ANY, SQF_ARRAY, hand_over_text, 1},
        {"addMPEventHandler", SQF_ANY, SQF_ARRAY, hand_over_text, 1},
        {"addMissionEventHandler", 0, SQF_ARRAY, hand_over_text, 1},
        {"exec", SQF_ANY, SQF_STRING, run_other_language, 0},
        {"execFSM", SQF_ANY, SQF_STRING, run_other_language, 0},
        {"execFSM", 0, SQF_STRING, run_other_language, 0}};
    evaluator_add_rows(run->evaluator, ROWS, COUNT_OF(ROWS));
    run_add_watched(run, FLAGGERS, COUNT_OF(FLAGGERS));
}

/* Whether the command's left operand is a variable that its own block has just made something in.
 */
static bool acts_on_what_it_made(const SqfCode *code, size_t index) {
    const SqfInstruction *at = &code->items[index];
    if (at->op != OP_BINARY || at[-1].op != OP_NULAR || at[-2].op != OP_VARIABLE) {
        return false;
    }
    for (size_t i = index; i > 0 && index - i < FARTHEST_ASSIGNMENT; i--) {
        const SqfInstruction *before = &code->items[i];
        if ((before->op == OP_ASSIGN || before->op == OP_ASSIGN_PRIVATE) &&
            before->symbol == at[-2].symbol) {
            return spawns_is_maker(before - 1);
        }
    }
    return false;
}

void changes_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code,
                        size_t index) {
    const SqfInstruction *at = &code->items[index];
    const SqfRow *row = evaluator_first_row(symbol);
    if (row != NULL && row->run == change && !acts_on_what_it_made(code, index)) {
        const bool is_literal = at->op == OP_BINARY && at[-1].op == OP_NULAR;
        double value = is_literal && text_equal_caseless(at[-1].symbol->name, "true") ? 1 : NAN;
        value = is_literal && text_equal_caseless(at[-1].symbol->name, "false") ? 0 : value;
        unread_add_swept(run, row->name, at, KEYS[row->variant], value)->covers_all = true;
    }
}
