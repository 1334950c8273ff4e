/* The commands that make objects and groups, and that put units into groups and vehicles. */
#include "base/text.h"
#include "read/arma/class_names.h"
#include "read/arma/script_run.h"
#include "read/arma/spawners.h"

enum {
    FARTHEST_LOOK_BACK = 64, /* in instructions */
    MOST_UNITS_OF_A_CALL = 1000
};

static const char *next_id(ScriptRun *run, const char *noun) {
    return scenario_new_item(
               run->scenario, NULL,
               arena_format(&run->scenario->job->arena, "%s-%zu", noun, ++run->spawned_ids), noun)
        .id;
}

static SqfValue add_group(const SqfCall *call, SqfValue side) {
    ScriptRun *run = call->host;
    const bool has_side = side.kind == SQF_SIDE;
    const char *id =
        arena_format(&run->scenario->job->arena, "spawned-group-%zu", run->made_groups.count + 1);
    const MadeGroup made = {.group = spawners_new_group(run->scenario, id, sqf_place(call->at),
                                                        has_side ? (Side)side.index : SIDE_COUNT),
                            .cue = cue_of(call),
                            .is_logic = has_side && side.index == SIDE_COUNT};
    (void)sqf_charge(call->evaluator, 2 * sizeof made / SQF_STEP_BYTES);
    ARRAY_PUSH(&run->made_groups, made);
    return things_make(call, THING_MADE_GROUP, (Index)run->made_groups.count - 1);
}

/* The group that `value` is; else a new one, of that side if it is one. */
static SqfValue ensure_group(const SqfCall *call, SqfValue value) {
    const Thing *thing = things_find(call->host, value);
    return thing != NULL && (thing->kind == THING_GROUP || thing->kind == THING_MADE_GROUP)
               ? value
               : add_group(call, value);
}

static SqfValue add_object(const SqfCall *call, SqfValue class_name, SqfValue where, Kind kind) {
    ScriptRun *run = call->host;
    Made made = {.group = NONE,
                 .vehicle = NONE,
                 .cue = cue_of(call),
                 .trigger = NONE,
                 .at = call->at,
                 .command = call->command->name,
                 .start = call->start,
                 .machine = call->machine};
    Vec3 position = {0};
    made.has_place = things_position(run, where, &position);
    made.object = spawners_new_unit(sqf_place(call->at), position);
    made.object.kind = kind;
    if (class_name.kind == SQF_STRING && class_name.text[0] != '\0') {
        made.object.item.editor.class_name = class_name.text;
    }
    (void)sqf_charge(call->evaluator, 2 * sizeof made / SQF_STEP_BYTES);
    ARRAY_PUSH(&run->made, made);
    return things_make(call, THING_MADE, (Index)run->made.count - 1);
}

static void enlist(const SqfCall *call, SqfValue unit, SqfValue group) {
    const ScriptRun *run = call->host;
    Made *made = things_made(run, unit);
    MadeGroup *joined = things_made_group(run, group);
    made->group = group.index;
    if (joined != NULL) {
        joined->is_incomplete |= !cue_goes_with(joined->cue, cue_of(call));
        ARRAY_PUSH(&things_find(run, group)->members, unit.index);
    }
}

static void list_uncounted(const SqfCall *call, SqfValue group, const char *why) {
    ScriptRun *run = call->host;
    MadeGroup *made = things_made_group(run, group);
    if (made != NULL) {
        made->is_incomplete = true;
    }
    (void)stand_ins_propose(run, call->at, &call->start,
                            arena_format(&run->arena, "%s creates AI that is not counted: %s",
                                         call->command->name, why));
}

/* Unknown past the limit. */
static SqfValue add_unit(const SqfCall *call, SqfValue class_name, SqfValue where, SqfValue group,
                         double count) {
    ScriptRun *run = call->host;
    if (!spawners_make_room(run->scenario, count)) {
        list_uncounted(call, group, "there is more than the limit");
        return sqf_unknown(call->at);
    }
    const SqfValue unit = add_object(call, class_name, where, KIND_CHARACTER);
    ScenarioObject *object = &things_made(run, unit)->object;
    object->item.id = next_id(run, "spawned");
    object->count = (uint32_t)count;
    enlist(call, unit, group);
    return unit;
}

SqfValue spawns_add_units(const SqfCall *call, SqfValue group, SqfValue position, double count) {
    return add_unit(call, sqf_nil(), position, ensure_group(call, group), count);
}

/* False unless the vehicle is known, and is there whenever the unit is. */
static bool board(const SqfCall *call, SqfValue unit, SqfValue vehicle, Seat seat) {
    ScriptRun *run = call->host;
    Made *rider = things_made(run, unit);
    Made *made = things_made(run, vehicle);
    const ScenarioObject *object = made != NULL ? &made->object : things_object(run, vehicle);
    if (rider == NULL || rider->object.kind != KIND_CHARACTER || rider->vehicle != NONE ||
        object == NULL || object->kind == KIND_CHARACTER ||
        (made != NULL && made->cue.doubt != NULL && !cue_goes_with(rider->cue, made->cue) &&
         !cue_goes_with(made->cue, rider->cue))) {
        return false;
    }
    Thing *thing = things_find(run, vehicle);
    const bool is_first = thing->members.count == 0 && object->kind != KIND_VEHICLE;
    rider->vehicle = vehicle.index;
    rider->object.seat =
        seat == SEAT_DRIVER && (!is_first || rider->object.count > 1) ? SEAT_GUNNER : seat;
    rider->has_place = things_position(run, vehicle, &rider->object.position);
    ARRAY_PUSH(&thing->members, unit.index);
    if (made != NULL && made->object.item.id == NULL) {
        made->object.item.id = next_id(run, "spawned");
    }
    return true;
}

/* Those who are in it already, and not as cargo. */
static uint32_t count_crew(const SqfCall *call, SqfValue vehicle) {
    const ScriptRun *run = call->host;
    const Thing *thing = things_find(run, vehicle);
    uint32_t count = 0;
    for (size_t i = 0; thing != NULL && i < thing->members.count && sqf_charge(call->evaluator, 1);
         i++) {
        const SqfValue member = things_value(run, thing->members.items[i]);
        const Made *made = things_made(run, member);
        const ScenarioObject *rider = made != NULL ? &made->object : things_object(run, member);
        count += rider != NULL && rider->seat != SEAT_CARGO && !stated_on(rider->deleted) &&
                 (made == NULL || cue_goes_with(made->cue, cue_of(call)));
    }
    return count;
}

/* Only the game's own files say how many a vehicle takes. The seats that are taken stay so. */
static SqfValue add_crew(const SqfCall *call, SqfValue vehicle, SqfValue group) {
    const ScriptRun *run = call->host;
    const Made *made = things_made(run, vehicle);
    const ScenarioObject *object = made != NULL ? &made->object : things_object(run, vehicle);
    const char *class_name = object != NULL ? object->item.editor.class_name : NULL;
    const uint32_t count = class_name != NULL ? class_crew(class_name) : 1;
    const SqfValue crew = sqf_new_array(call->evaluator, NULL, 0);
    for (uint32_t i = count_crew(call, vehicle); i < count; i++) {
        const SqfValue unit = add_unit(call, sqf_nil(), vehicle, group, 1);
        (void)board(call, unit, vehicle, i == 0 ? SEAT_DRIVER : SEAT_GUNNER);
        if (unit.kind == SQF_OBJECT) {
            things_made(run, unit)->is_guessed_crew = true;
        }
        sqf_append(call->evaluator, crew, unit);
    }
    return crew;
}

static SqfValue create_group(const SqfCall *call) {
    return add_group(call, call->right.kind == SQF_ARRAY ? sqf_item(call->right, 0) : call->right);
}

static SqfValue create_vehicle(const SqfCall *call) {
    return call->left.kind != SQF_NIL
               ? add_object(call, call->left, call->right, KIND_EMPTY_VEHICLE)
               : add_object(call, sqf_item(call->right, 0), sqf_item(call->right, 1),
                            KIND_EMPTY_VEHICLE);
}

static SqfValue create_other(const SqfCall *call) {
    return things_make(call, THING_MADE, NONE);
}

/* group createUnit [class, position], or the older class createUnit [position, group, init]. */
static SqfValue create_unit(const SqfCall *call) {
    const bool is_older =
        call->left.kind == SQF_STRING ||
        (call->left.kind == SQF_UNKNOWN && sqf_item(call->right, 1).kind == SQF_GROUP);
    const SqfValue class_name = is_older ? call->left : sqf_item(call->right, 0);
    const SqfValue group = is_older ? sqf_item(call->right, 1) : call->left;
    const MadeGroup *made = things_made_group(call->host, group);
    if (is_older) {
        sqf_sweep_text_later(call->evaluator, sqf_item(call->right, 2));
    }
    if ((made != NULL && made->is_logic) ||
        (class_name.kind == SQF_STRING && class_is_no_person(class_name.text))) {
        return create_other(call);
    }
    return add_unit(call, class_name, sqf_item(call->right, is_older ? 0 : 1),
                    ensure_group(call, group), 1);
}

/* An agent is in no group, and is most often an animal or a civilian. */
static SqfValue create_agent(const SqfCall *call) {
    const SqfValue class_name = sqf_item(call->right, 0);
    if (class_name.kind == SQF_STRING && class_is_no_person(class_name.text)) {
        return create_other(call);
    }
    return add_unit(call, class_name, sqf_item(call->right, 1),
                    add_group(call, sqf_handle(SQF_SIDE, SIDE_CIVILIAN)), 1);
}

static SqfValue create_crew(const SqfCall *call) {
    const SqfValue group = ensure_group(call, call->left);
    (void)add_crew(call, call->right, group);
    return group;
}

/* [position, side, how many, or their classes, or a group of the game's config] */
static SqfValue spawn_group(const SqfCall *call) {
    const SqfValue where = sqf_item(call->right, 0);
    const SqfValue group = add_group(call, sqf_item(call->right, 1));
    const SqfValue units = sqf_item(call->right, 2);
    unguarded_init_take(call);
    if (units.kind == SQF_NUMBER && units.number > MOST_UNITS_OF_A_CALL) {
        (void)add_unit(call, sqf_nil(), where, group, floor(units.number));
        return group;
    }
    if ((units.kind & (SQF_NUMBER | SQF_ARRAY)) == 0) {
        list_uncounted(call, group, "how many is not known");
        return group;
    }
    const size_t count =
        units.kind == SQF_ARRAY ? units.array->count : (size_t)larger(units.number, 0);
    for (size_t i = 0; i < count && sqf_charge(call->evaluator, 1); i++) {
        const SqfValue class_name = sqf_item(units, i);
        if (class_name.kind == SQF_STRING && class_is_crewed_vehicle(class_name.text)) {
            (void)add_crew(call, add_object(call, class_name, where, KIND_EMPTY_VEHICLE), group);
        } else {
            (void)add_unit(call, class_name, where, group, 1);
        }
    }
    return group;
}

/* [position, heading, class, side or group] gives [vehicle, crew, group]. */
static SqfValue spawn_vehicle(const SqfCall *call) {
    const SqfValue group = ensure_group(call, sqf_item(call->right, 3));
    const SqfValue vehicle =
        add_object(call, sqf_item(call->right, 2), sqf_item(call->right, 0), KIND_EMPTY_VEHICLE);
    const SqfValue parts[] = {vehicle, add_crew(call, vehicle, group), group};
    unguarded_init_take(call);
    return sqf_new_array(call->evaluator, parts, COUNT_OF(parts));
}

static SqfValue spawn_crew(const SqfCall *call) {
    return add_crew(call, sqf_item(call->right, 0), ensure_group(call, sqf_item(call->right, 1)));
}

static SqfValue move_in(const SqfCall *call) {
    Made *made = things_made(call->host, call->left);
    const SqfValue vehicle = call->right.kind == SQF_ARRAY ? sqf_item(call->right, 0) : call->right;
    if (made != NULL && made->vehicle == NONE && cue_goes_with(made->cue, cue_of(call)) &&
        !board(call, call->left, vehicle, (Seat)call->variant)) {
        made->has_place = false;
    }
    return sqf_unknown(NULL);
}

static SqfValue join(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Thing *group = things_find(run, call->right);
    for (size_t i = 0; i < call->left.array->count && sqf_charge(call->evaluator, 1); i++) {
        const SqfValue unit = sqf_item(call->left, i);
        const Made *made = things_made(run, unit);
        if (made != NULL && made->group != NONE && made->group != call->right.index &&
            group != NULL && group->kind != THING_PLAYER &&
            cue_goes_with(made->cue, cue_of(call))) {
            MadeGroup *left = things_made_group(run, things_value(run, made->group));
            if (left != NULL) {
                left->is_incomplete = true;
            }
            enlist(call, unit, call->right);
        } else if (things_made_group(run, call->right) != NULL) {
            things_made_group(run, call->right)->is_incomplete = true;
        }
    }
    return sqf_nil();
}

static const SqfRow MAKERS[] = {{"createGroup", 0, SQF_ANY, create_group, 0},
                                {"createVehicle", 0, SQF_ANY, create_vehicle, 0},
                                {"createVehicle", SQF_ANY, SQF_ANY, create_vehicle, 0},
                                {"createVehicleLocal", 0, SQF_ANY, create_other, 0},
                                {"createVehicleLocal", SQF_ANY, SQF_ANY, create_other, 0},
                                {"createSimpleObject", 0, SQF_ANY, create_other, 0},

                                {"createMine", 0, SQF_ANY, create_other, 0},
                                {"createTrigger", 0, SQF_ANY, create_other, 0}};
static const SqfRow COMMANDS[] = {{"createUnit", SQF_ANY, SQF_ANY, create_unit, 0},
                                  {"createAgent", 0, SQF_ANY, create_agent, 0},
                                  {"createVehicleCrew", 0, SQF_ANY, create_crew, 0},
                                  {"createVehicleCrew", SQF_ANY, SQF_ANY, create_crew, 0}};
static const SqfRow FUNCTIONS[] = {{"BIS_fnc_spawnGroup", 0, SQF_ANY, spawn_group, 0},
                                   {"BIS_fnc_spawnVehicle", 0, SQF_ANY, spawn_vehicle, 0},
                                   {"BIS_fnc_spawnCrew", 0, SQF_ANY, spawn_crew, 0}};

void spawns_add_rows(ScriptRun *run) {
    static const SqfRow MOVERS[] = {{"moveInDriver", SQF_OBJECT, SQF_ANY, move_in, SEAT_DRIVER},
                                    {"moveInAny", SQF_OBJECT, SQF_ANY, move_in, SEAT_DRIVER},
                                    {"moveInGunner", SQF_OBJECT, SQF_ANY, move_in, SEAT_GUNNER},
                                    {"moveInCommander", SQF_OBJECT, SQF_ANY, move_in, SEAT_GUNNER},
                                    {"moveInTurret", SQF_OBJECT, SQF_ANY, move_in, SEAT_GUNNER},
                                    {"moveInCargo", SQF_OBJECT, SQF_ANY, move_in, SEAT_CARGO},
                                    {"join", SQF_ARRAY, SQF_GROUP, join, 0},
                                    {"joinSilent", SQF_ARRAY, SQF_GROUP, join, 0}};
    evaluator_add_rows(run->evaluator, MAKERS, COUNT_OF(MAKERS));
    evaluator_add_rows(run->evaluator, MOVERS, COUNT_OF(MOVERS));
    run_add_watched(run, COMMANDS, COUNT_OF(COMMANDS));
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        evaluator_define_function(run->evaluator, &FUNCTIONS[i]);
        run_symbol(run, FUNCTIONS[i].name)->is_watched = true;
    }
}

static bool is_among(const SqfRow *row, const SqfRow *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (row == &rows[i]) {
            return true;
        }
    }
    return false;
}

static bool makes_ai(const SqfRow *row) {
    return is_among(row, COMMANDS, COUNT_OF(COMMANDS)) ||
           is_among(row, FUNCTIONS, COUNT_OF(FUNCTIONS));
}

bool spawns_is_maker(const SqfInstruction *at) {
    if (at->op != OP_UNARY && at->op != OP_BINARY) {
        return false;
    }
    const bool calls = text_equal_caseless(at->symbol->name, "call") && at[-1].op == OP_VARIABLE;
    const SqfRow *row = evaluator_first_row(calls ? at[-1].symbol : at->symbol);
    return makes_ai(row) || is_among(row, MAKERS, COUNT_OF(MAKERS));
}

static bool statement_names_no_person(const SqfCode *code, size_t index) {
    for (size_t i = index;
         i-- > 0 && code->items[i].op != OP_DISCARD && index - i < FARTHEST_LOOK_BACK;) {
        const SqfInstruction *at = &code->items[i];
        if ((at->op == OP_NULAR && text_equal_caseless(at->symbol->name, "sideLogic")) ||
            (at->op == OP_STRING && class_is_no_person(at->text))) {
            return true;
        }
    }
    return false;
}

void spawns_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code, size_t index) {
    const SqfInstruction *at = &code->items[index];
    const SqfRow *row = evaluator_first_row(symbol);
    if (run->spawners_are_weighed || !makes_ai(row) || statement_names_no_person(code, index)) {
        return;
    }
    /* A function is listed at its `call`, as when it is evaluated. */
    const bool is_called = at->op == OP_VARIABLE && index + 1 < code->count;
    (void)stand_ins_propose(
        run, is_called ? at + 1 : at, NULL,
        arena_format(&run->arena,
                     "%s creates AI that is not counted: it is in code that was not followed",
                     row->name));
}
