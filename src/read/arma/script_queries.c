/* The commands that ask about the mission's objects, groups and layers. They know what the
 * editor placed, and what scripts have surely made on the same machine. After the start, whatever
 * moves or dies is unknown. */
#include "base/text.h"
#include "read/arma/script_run.h"

typedef enum {
    LIST_GROUPS,
    LIST_UNITS,
    LIST_VEHICLES
} Listing;

static SqfValue side_value(Side side) {
    static const char *const NAMES[SIDE_COUNT + 1] = {"WEST", "EAST", "GUER", "CIV", "LOGIC"};
    return (SqfValue){.kind = SQF_SIDE, .index = (Index)side, .text = NAMES[side]};
}

static SqfValue name_side(const SqfCall *call) {
    return side_value((Side)call->variant);
}

static SqfValue null_thing(const SqfCall *call) {
    return sqf_handle((SqfKind)call->variant, NONE);
}

static bool is_present(const ScriptRun *run, Index thing) {
    const ScenarioObject *object = things_object(run, things_value(run, thing));
    return object == NULL || !stated_on(object->deleted);
}

static SqfValue list_things(const SqfCall *call, const Indexes *things) {
    const SqfValue list = sqf_new_array(call->evaluator, NULL, 0);
    for (size_t i = 0; i < things->count && sqf_charge(call->evaluator, 1); i++) {
        if (is_present(call->host, things->items[i])) {
            sqf_append(call->evaluator, list, things_value(call->host, things->items[i]));
        }
    }
    return list;
}

static SqfValue group_of_value(const ScriptRun *run, SqfValue value) {
    const ScenarioObject *object = things_object(run, value);
    if (value.kind == SQF_GROUP || value.index == NONE) {
        return sqf_handle(SQF_GROUP, value.index);
    }
    if (object != NULL) {
        return sqf_handle(SQF_GROUP,
                          object->group != NONE ? run->first_group + object->group : NONE);
    }
    const Made *made = things_made(run, value);
    if (made != NULL) {
        const Indexes *crew = &things_find(run, value)->members;
        const Made *member =
            crew->count > 0 ? things_made(run, things_value(run, crew->items[0])) : made;
        return member->group != NONE ? things_value(run, member->group) : sqf_unknown(NULL);
    }
    return value.index == run->player ? things_value(run, run->player + 1) : sqf_unknown(NULL);
}

static SqfValue group_of(const SqfCall *call) {
    return group_of_value(call->host, call->right);
}

static Side side_of_group(const ScriptRun *run, Index group) {
    return group != NONE ? run->scenario->groups.items[group].side : SIDE_COUNT;
}

static Side side_of_players(const ScriptRun *run) {
    Side side = SIDE_COUNT;
    for (size_t i = 0, slots = 0; i < run->scenario->objects.count; i++) {
        const ScenarioObject *object = &run->scenario->objects.items[i];
        if (object->playable && slots++ > 0 && side != side_of_group(run, object->group)) {
            return SIDE_COUNT;
        }
        side = object->playable ? side_of_group(run, object->group) : side;
    }
    return side;
}

static SqfValue side_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const ScenarioObject *object = things_object(run, call->right);
    const Thing *group = things_find(run, group_of_value(run, call->right));
    Side side = SIDE_COUNT;
    if (object != NULL && stated_on(object->captive)) {
        side = SIDE_CIVILIAN;
    } else if (group != NULL && group->kind == THING_GROUP) {
        side = side_of_group(run, group->index);
    } else if (group != NULL && group->kind == THING_MADE_GROUP) {
        side = run->made_groups.items[group->index].group.side;
    } else if (group != NULL && group->kind == THING_PLAYER &&
               sqf_charge(call->evaluator, run->scenario->objects.count / SQF_STEP_BYTES)) {
        side = side_of_players(run);
    }
    return side != SIDE_COUNT ? side_value(side) : sqf_unknown(NULL);
}

static bool is_listed(const SqfCall *call, Index thing) {
    const ScriptRun *run = call->host;
    const ScenarioObject *object = things_object(run, things_value(run, thing));
    const Index group = object != NULL ? object->group : thing - run->first_group;
    if (call->right.kind == SQF_SIDE && (Index)side_of_group(run, group) != call->right.index) {
        return false;
    }
    if (object == NULL) {
        return run->things.items[thing].members.count > 0;
    }
    const bool is_unit =
        object->kind == KIND_CHARACTER || (object->kind == KIND_VEHICLE && !run->scenario->eden);
    return !stated_on(object->deleted) &&
           (call->variant == LIST_UNITS
                ? is_unit
                : object->kind == KIND_VEHICLE || object->kind == KIND_EMPTY_VEHICLE);
}

static bool is_listed_as_made(const SqfCall *call, SqfValue value) {
    const ScriptRun *run = call->host;
    const Made *made = things_made(run, value);
    const MadeGroup *group = things_made_group(run, value);
    const Thing *thing = things_find(run, value);
    if ((made == NULL && group == NULL) || thing->owner != call->machine ||
        !cue_goes_with(made != NULL ? made->cue : group->cue, cue_of(call))) {
        return false;
    }
    if (call->right.kind == SQF_SIDE) {
        SqfCall asking = *call;
        asking.right = value;
        const SqfValue side = side_of(&asking);
        if (side.kind != SQF_SIDE || side.index != call->right.index) {
            return false;
        }
    }
    if (made == NULL || call->variant == LIST_GROUPS) {
        return made == NULL && call->variant == LIST_GROUPS;
    }
    return !stated_on(made->object.deleted) &&
           (made->object.kind == KIND_CHARACTER) == (call->variant == LIST_UNITS);
}

static SqfValue list_all(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const bool of_groups = call->variant == LIST_GROUPS;
    const SqfValue list = sqf_new_array(call->evaluator, NULL, 0);
    sqf_note_changeable(call);
    if (call_is_late(call)) {
        return sqf_unknown(NULL);
    }
    for (Index i = of_groups ? run->first_group : 0;
         i < (of_groups ? run->first_logic : run->first_group) && sqf_charge(call->evaluator, 1);
         i++) {
        if (is_listed(call, i)) {
            sqf_append(call->evaluator, list, things_value(run, i));
        }
    }
    for (Index i = run->player; (size_t)i < run->things.count && sqf_charge(call->evaluator, 1);
         i++) {
        if (is_listed_as_made(call, things_value(run, i))) {
            sqf_append(call->evaluator, list, things_value(run, i));
        }
    }
    return list;
}

/* Unknown, but none of the AI that the editor placed: a change to it needs no listing. */
static SqfValue unknown_unplaced(const SqfCall *call) {
    SqfValue value = sqf_unknown(call->at);
    value.index = UNKNOWN_BUT_UNPLACED;
    return value;
}

static bool has_known_members(const SqfCall *call, SqfValue group) {
    const MadeGroup *made = things_made_group(call->host, group);
    return made != NULL ? !made->is_incomplete && cue_goes_with(made->cue, cue_of(call))
                        : things_find(call->host, group)->kind == THING_GROUP;
}

static SqfValue units_of(const SqfCall *call) {
    const SqfValue value = group_of_value(call->host, call->right);
    const Thing *group = things_find(call->host, value);
    sqf_note_changeable(call);
    if (value.kind == SQF_GROUP && group == NULL) {
        return sqf_new_array(call->evaluator, NULL, 0);
    }
    if (group != NULL && !has_known_members(call, value)) {
        return unknown_unplaced(call);
    }
    return group != NULL ? list_things(call, &group->members) : sqf_unknown(NULL);
}

static SqfValue crew_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const ScenarioObject *object = things_object(run, call->right);
    sqf_note_changeable(call);
    if (object == NULL) {
        const Thing *made = things_find(run, call->right);
        return made != NULL && made->members.count > 0 ? list_things(call, &made->members)
                                                       : unknown_unplaced(call);
    }
    if (object->kind == KIND_CHARACTER || (object->kind == KIND_VEHICLE && !object->crewed)) {
        return sqf_new_array(call->evaluator, &call->right, 1);
    }
    return call_is_late(call) && !object->crewed
               ? sqf_unknown(NULL)
               : list_things(call, &things_find(run, call->right)->members);
}

static SqfValue driver_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const ScenarioObject *object = things_object(run, call->right);
    const Thing *thing = things_find(run, call->right);
    if (object == NULL && thing != NULL && thing->members.count > 0) {
        return things_value(run, thing->members.items[0]);
    }
    if (object == NULL || !object->crewed) {
        return object != NULL && object->group != NONE ? call->right : unknown_unplaced(call);
    }
    const Indexes *crew = &things_find(run, call->right)->members;
    for (size_t i = 0; i < crew->count; i++) {
        const ScenarioObject *rider = things_object(run, things_value(run, crew->items[i]));
        if (rider != NULL && rider->seat == (Seat)call->variant) {
            return things_value(run, crew->items[i]);
        }
    }
    return sqf_unknown(NULL);
}

static SqfValue leader_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Thing *group = things_find(run, group_of_value(run, call->right));
    if (group != NULL && group->kind == THING_MADE_GROUP && group->members.count > 0) {
        return things_value(run, group->members.items[0]);
    }
    if (group == NULL || group->kind != THING_GROUP || group->members.count == 0) {
        return group != NULL ? unknown_unplaced(call) : sqf_unknown(NULL);
    }
    const Index leader = run->scenario->groups.items[group->index].leader;
    return things_value(run, leader != NONE ? leader : group->members.items[0]);
}

/* The variant is 1 for objectParent, which gives null for one on foot. */
static SqfValue vehicle_of(const SqfCall *call) {
    const ScenarioObject *object = things_object(call->host, call->right);
    sqf_note_changeable(call);
    if (call->start.entry == &PRESENCE_PROBE && call->variant == 0) {
        return call->right;
    }
    if (object == NULL) {
        return call->right.index == NONE ? call->right : unknown_unplaced(call);
    }
    if (call_is_late(call) && (object->playable || call->variant != 0)) {
        return sqf_unknown(NULL);
    }
    if (object->rides != NONE) {
        return things_value(call->host, object->rides);
    }
    return call->variant != 0 ? sqf_handle(SQF_OBJECT, NONE) : call->right;
}

static SqfValue synchronised_with(const SqfCall *call) {
    const Thing *thing = things_find(call->host, call->right);
    return thing != NULL && thing->kind <= THING_LOGIC ? list_things(call, &thing->synchronised)
                                                       : sqf_unknown(NULL);
}

/* The variant is 1 for `alive`. */
static SqfValue is_null(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Truth null = things_are_same(call->host, call->right, sqf_handle(call->right.kind, NONE));
    if (call->right.index != NONE && (call->variant != 0 || call->right.index != run->player)) {
        sqf_note_changeable(call);
        if (call_is_late(call) && null == TRUTH_NO) {
            return sqf_unknown(NULL);
        }
    }
    return null == TRUTH_UNKNOWN ? sqf_unknown(NULL)
                                 : sqf_bool((null == TRUTH_YES) != (call->variant != 0));
}

static SqfValue is_player(const SqfCall *call) {
    const ScriptRun *run = call->host;
    if (call->right.index == NONE ||
        (run->machine_count == 1 && call->right.index == run->only_slot)) {
        return sqf_bool(call->right.index != NONE);
    }
    const Truth same = things_are_same(call->host, call->right, things_value(run, run->player));
    return things_owner(call->host, call->right) == MACHINE_HEADLESS ? sqf_unknown(NULL)
                                                                     : sqf_from_truth(same);
}

static SqfValue is_flagged(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Thing *thing = things_find(run, call->right);
    sqf_note_changeable(call);
    if (thing == NULL || thing->kind > THING_GROUP || call_is_late(call)) {
        return sqf_unknown(NULL);
    }
    return sqf_bool(stated_on(thing->kind == THING_GROUP
                                  ? run->scenario->groups.items[thing->index].item.dynamic
                                  : run->scenario->objects.items[thing->index].item.dynamic));
}

/* The variant is 1 for its variable name. */
static SqfValue class_of(const SqfCall *call) {
    const ScenarioObject *object = things_object(call->host, call->right);
    if (object == NULL) {
        return sqf_unknown(NULL);
    }
    const char *text =
        call->variant != 0 ? object->item.editor.name : object->item.editor.class_name;
    return sqf_string(text != NULL ? text : "");
}

static SqfValue is_kind_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const ScenarioObject *object = things_object(run, call->left);
    if (object != NULL && text_equal_caseless(object->item.editor.class_name, call->right.text)) {
        return sqf_bool(true);
    }
    const bool asks_man = text_equal_caseless(call->right.text, "Man") ||
                          text_equal_caseless(call->right.text, "CAManBase");
    if (call->left.index == run->player && call->start.entry == &PRESENCE_PROBE) {
        return sqf_bool(asks_man || text_equal_caseless(call->right.text, "Land") ||
                        text_equal_caseless(call->right.text, "AllVehicles"));
    }
    return object != NULL && asks_man && run->scenario->eden
               ? sqf_bool(object->kind == KIND_CHARACTER)
               : sqf_unknown(NULL);
}

/* [objects, markers, groups], with those of the layers inside it. */
static SqfValue layer_contents(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Scenario *scenario = run->scenario;
    Evaluator *evaluator = call->evaluator;
    const Layer *layer = NULL;
    for (size_t i = 0; layer == NULL && i < scenario->layers.count && sqf_charge(evaluator, 1);
         i++) {
        layer = text_equal_caseless(scenario->layers.items[i].name, call->right.text)
                    ? &scenario->layers.items[i]
                    : NULL;
    }
    if (layer == NULL) {
        return sqf_unknown(NULL);
    }
    const SqfValue lists[] = {sqf_new_array(evaluator, NULL, 0), sqf_new_array(evaluator, NULL, 0),
                              sqf_new_array(evaluator, NULL, 0)};
    for (PartKind kind = 0; kind < PART_KIND_COUNT; kind++) {
        for (Index i = layer->first[kind]; i < layer->end[kind] && sqf_charge(evaluator, 1); i++) {
            if (kind == PART_MARKER) {
                sqf_append(evaluator, lists[1], sqf_string(scenario->markers.items[i].name));
            } else if (is_present(run, things_of_part(run, (Part){kind, i}))) {
                sqf_append(evaluator, lists[kind == PART_GROUP ? 2 : 0],
                           things_value(run, things_of_part(run, (Part){kind, i})));
            }
        }
    }
    return sqf_new_array(evaluator, lists, COUNT_OF(lists));
}

/* What belongs to the unplaced is unplaced too. */
static SqfValue pass_unknown(const SqfCall *call) {
    return call->right;
}

void queries_add_rows(ScriptRun *run) {
    static const SqfRow ROWS[] = {{"west", 0, 0, name_side, SIDE_WEST},
                                  {"blufor", 0, 0, name_side, SIDE_WEST},
                                  {"east", 0, 0, name_side, SIDE_EAST},
                                  {"opfor", 0, 0, name_side, SIDE_EAST},
                                  {"independent", 0, 0, name_side, SIDE_INDEPENDENT},
                                  {"resistance", 0, 0, name_side, SIDE_INDEPENDENT},
                                  {"civilian", 0, 0, name_side, SIDE_CIVILIAN},
                                  {"sideLogic", 0, 0, name_side, SIDE_COUNT},
                                  {"objNull", 0, 0, null_thing, SQF_OBJECT},
                                  {"grpNull", 0, 0, null_thing, SQF_GROUP},
                                  {"allGroups", 0, 0, list_all, LIST_GROUPS},
                                  {"groups", 0, SQF_SIDE, list_all, LIST_GROUPS},
                                  {"allUnits", 0, 0, list_all, LIST_UNITS},
                                  {"units", 0, SQF_SIDE, list_all, LIST_UNITS},
                                  {"vehicles", 0, 0, list_all, LIST_VEHICLES},
                                  {"units", 0, SQF_THING, units_of, 0},
                                  {"group", 0, SQF_OBJECT, group_of, 0},
                                  {"leader", 0, SQF_THING, leader_of, 0},
                                  {"side", 0, SQF_THING, side_of, 0},
                                  {"crew", 0, SQF_OBJECT, crew_of, 0},
                                  {"driver", 0, SQF_OBJECT, driver_of, SEAT_DRIVER},
                                  {"effectiveCommander", 0, SQF_OBJECT, driver_of, SEAT_DRIVER},
                                  {"vehicle", 0, SQF_OBJECT, vehicle_of, 0},
                                  {"objectParent", 0, SQF_OBJECT, vehicle_of, 1},
                                  {"synchronizedObjects", 0, SQF_OBJECT, synchronised_with, 0},
                                  {"isNull", 0, SQF_THING, is_null, 0},
                                  {"alive", 0, SQF_OBJECT, is_null, 1},
                                  {"isPlayer", 0, SQF_OBJECT, is_player, 0},
                                  {"dynamicSimulationEnabled", 0, SQF_THING, is_flagged, 0},
                                  {"typeOf", 0, SQF_OBJECT, class_of, 0},
                                  {"vehicleVarName", 0, SQF_OBJECT, class_of, 1},
                                  {"isKindOf", SQF_OBJECT, SQF_STRING, is_kind_of, 0},
                                  {"getMissionLayerEntities", 0, SQF_STRING, layer_contents, 0},
                                  {"group", 0, SQF_UNKNOWN, pass_unknown, 0},
                                  {"units", 0, SQF_UNKNOWN, pass_unknown, 0},
                                  {"leader", 0, SQF_UNKNOWN, pass_unknown, 0},
                                  {"vehicle", 0, SQF_UNKNOWN, pass_unknown, 0},
                                  {"crew", 0, SQF_UNKNOWN, pass_unknown, 0},
                                  {"nearestTerrainObjects", 0, SQF_ANY, unknown_unplaced, 0},
                                  {"allDead", 0, 0, unknown_unplaced, 0},
                                  {"allDeadMen", 0, 0, unknown_unplaced, 0},
                                  {"allPlayers", 0, 0, unknown_unplaced, 0},
                                  {"playableUnits", 0, 0, unknown_unplaced, 0},
                                  {"switchableUnits", 0, 0, unknown_unplaced, 0}};
    evaluator_add_rows(run->evaluator, ROWS, COUNT_OF(ROWS));
}
