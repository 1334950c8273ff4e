/* The objects and groups that scripts can hold: who they are, where, and which machine owns them.
 */
#include "read/arma/script_run.h"

static void add_things(ScriptRun *run, ThingKind kind, size_t count, Machine owner) {
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(&run->things, (Thing){.kind = kind, .index = (Index)i, .owner = owner});
    }
}

Index things_of_part(const ScriptRun *run, Part part) {
    const Index firsts[] = {
        [PART_OBJECT] = 0, [PART_GROUP] = run->first_group, [PART_LOGIC] = run->first_logic};
    return firsts[part.kind] + part.index;
}

SqfValue things_value(const ScriptRun *run, Index thing) {
    const ThingKind kind = run->things.items[thing].kind;
    const bool is_group =
        kind == THING_GROUP || kind == THING_MADE_GROUP || thing == run->player + 1;
    return sqf_handle(is_group ? SQF_GROUP : SQF_OBJECT, thing);
}

/* Whoever takes a slot may come to own its group and its vehicle. */
static void link_object(ScriptRun *run, Index index, size_t *slots) {
    const ScenarioObject *object = &run->scenario->objects.items[index];
    const Index holders[] = {
        object->group != NONE && !object->crewed ? run->first_group + object->group : NONE,
        object->rides};
    const bool is_anyones = object->playable && run->machine_count > 1;
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        if (holders[i] != NONE) {
            Thing *holder = &run->things.items[holders[i]];
            ARRAY_PUSH(&holder->members, index);
            holder->owner = is_anyones ? MACHINE_COUNT : holder->owner;
        }
    }
    if (object->playable) {
        run->only_slot = (*slots)++ == 0 ? index : NONE;
    }
}

static void define_name(const ScriptRun *run, const char *name, Index thing) {
    if (name != NULL) {
        evaluator_define(run->evaluator, name, things_value(run, thing), false);
    }
}

void things_list(ScriptRun *run) {
    const Scenario *scenario = run->scenario;
    run->first_group = (Index)scenario->objects.count;
    run->first_logic = run->first_group + (Index)scenario->groups.count;
    run->player = run->first_logic + (Index)scenario->logics.count;
    run->only_slot = NONE;
    add_things(run, THING_OBJECT, scenario->objects.count, MACHINE_SERVER);
    add_things(run, THING_GROUP, scenario->groups.count, MACHINE_SERVER);
    add_things(run, THING_LOGIC, scenario->logics.count, MACHINE_SERVER);
    add_things(run, THING_PLAYER, 1, run->player_machine);
    add_things(run, THING_PLAYER, 1, run->machine_count > 1 ? MACHINE_COUNT : MACHINE_SERVER);
    size_t slots = 0;
    for (Index i = 0; i < run->first_group; i++) {
        link_object(run, i, &slots);
        define_name(run, scenario->objects.items[i].item.editor.name, i);
    }
    for (size_t i = 0; i < scenario->groups.count; i++) {
        define_name(run, scenario->groups.items[i].item.editor.name, run->first_group + (Index)i);
    }
    for (size_t i = 0; i < scenario->logics.count; i++) {
        const ScenarioLogic *logic = &scenario->logics.items[i];
        Thing *thing = &run->things.items[run->first_logic + (Index)i];
        define_name(run, logic->editor.name, run->first_logic + (Index)i);
        if (logic->kind != LOGIC_PLAIN && run->machine_count > 1) {
            thing->owner = logic->kind == LOGIC_HEADLESS ? MACHINE_HEADLESS : MACHINE_COUNT;
        }
    }
    for (size_t i = 0; i < scenario->synchronisations.count; i++) {
        const Index first = things_of_part(run, scenario->synchronisations.items[i].first);
        const Index second = things_of_part(run, scenario->synchronisations.items[i].second);
        ARRAY_PUSH(&run->things.items[first].synchronised, second);
        ARRAY_PUSH(&run->things.items[second].synchronised, first);
    }
    run->markers.caseless = true;
    for (size_t i = 0; i < scenario->markers.count; i++) {
        (void)name_map_add(&run->markers, scenario->markers.items[i].name, (Index)i);
    }
}

void things_release(ScriptRun *run) {
    for (size_t i = 0; i < run->things.count; i++) {
        ARRAY_FREE(&run->things.items[i].members);
        ARRAY_FREE(&run->things.items[i].synchronised);
    }
    ARRAY_FREE(&run->things);
    ARRAY_FREE(&run->made);
    ARRAY_FREE(&run->made_groups);
    name_map_free(&run->markers);
}

Thing *things_find(const ScriptRun *run, SqfValue value) {
    return (value.kind & SQF_THING) != 0 && value.index != NONE ? &run->things.items[value.index]
                                                                : NULL;
}

ScenarioObject *things_object(const ScriptRun *run, SqfValue value) {
    const Thing *thing = things_find(run, value);
    return thing != NULL && thing->kind == THING_OBJECT
               ? &run->scenario->objects.items[thing->index]
               : NULL;
}

SqfValue things_make(const SqfCall *call, ThingKind kind, Index index) {
    ScriptRun *run = call->host;
    (void)sqf_charge(call->evaluator, 2 * sizeof(Thing) / SQF_STEP_BYTES);
    ARRAY_PUSH(&run->things, (Thing){.kind = kind, .index = index, .owner = call->machine});
    return things_value(run, (Index)run->things.count - 1);
}

Made *things_made(const ScriptRun *run, SqfValue value) {
    const Thing *thing = things_find(run, value);
    return thing != NULL && thing->kind == THING_MADE && thing->index != NONE
               ? &run->made.items[thing->index]
               : NULL;
}

MadeGroup *things_made_group(const ScriptRun *run, SqfValue value) {
    const Thing *thing = things_find(run, value);
    return thing != NULL && thing->kind == THING_MADE_GROUP ? &run->made_groups.items[thing->index]
                                                            : NULL;
}

Part things_part(const ScriptRun *run, Index thing) {
    const Thing *found = &run->things.items[thing];
    if (found->kind == THING_MADE || found->kind == THING_OBJECT) {
        return (Part){PART_OBJECT,
                      found->index + (found->kind == THING_MADE ? run->first_group : 0)};
    }
    const Index placed = run->first_logic - run->first_group;
    return (Part){PART_GROUP, found->index + (found->kind == THING_MADE_GROUP ? placed : 0)};
}

bool things_position(const ScriptRun *run, SqfValue value, Vec3 *position) {
    const Made *made = things_made(run, value);
    if (made != NULL) {
        *position = made->object.position;
        return made->has_place && !things_find(run, value)->is_adrift;
    }
    const ScenarioObject *object = things_object(run, value);
    if (object != NULL && object->rides != NONE) {
        value = things_value(run, object->rides);
        object = things_object(run, value);
    }
    const Thing *thing = things_find(run, value);
    if (thing != NULL && (object != NULL || thing->kind == THING_LOGIC)) {
        *position =
            object != NULL ? object->position : run->scenario->logics.items[thing->index].position;
        return !thing->is_adrift && (object == NULL || !object->is_scattered);
    }
    const SqfValue east = sqf_item(value, 0);
    const SqfValue north = sqf_item(value, 1);
    const bool is_known = east.kind == SQF_NUMBER && north.kind == SQF_NUMBER;
    *position = is_known ? (Vec3){east.number, north.number, 0} : (Vec3){0};
    return is_known && scenario_is_on_a_map(*position);
}

const char *things_id(const ScriptRun *run, Index thing) {
    const Index index = run->things.items[thing].index;
    switch (run->things.items[thing].kind) {
    case THING_OBJECT:
        return run->scenario->objects.items[index].item.id;
    case THING_GROUP:
        return run->scenario->groups.items[index].item.id;
    case THING_LOGIC:
        return run->scenario->logics.items[index].id;
    case THING_MADE:
        return index != NONE ? run->made.items[index].object.item.id : NULL;
    case THING_MADE_GROUP:
        return run->made_groups.items[index].group.item.id;
    default:
        return NULL;
    }
}

const char *things_label(const ScriptRun *run, Index thing) {
    const Scenario *scenario = run->scenario;
    Arena *arena = &scenario->job->arena;
    const Thing *found = &run->things.items[thing];
    Entity entity = {.id = things_id(run, thing)};
    if (found->kind > THING_LOGIC) {
        return found->kind == THING_PLAYER ? "the player" : "what a script made";
    }
    if (found->kind == THING_GROUP) {
        const char *name = scenario->groups.items[found->index].item.editor.name;
        return arena_format(arena, "group %s", name != NULL ? name : entity.id);
    }
    entity.editor = found->kind == THING_LOGIC ? &scenario->logics.items[found->index].editor
                                               : &scenario->objects.items[found->index].item.editor;
    (void)things_position(run, things_value(run, thing), &entity.position);
    return entity_label(arena, &entity);
}

Machine things_owner(void *context, SqfValue value) {
    const ScriptRun *run = context;
    const ScenarioObject *object = things_object(run, value);
    const Thing *thing = things_find(run, value);
    if (object != NULL && object->group != NONE && thing->owner != MACHINE_COUNT) {
        return run->things.items[run->first_group + object->group].owner;
    }
    return thing != NULL ? thing->owner : MACHINE_COUNT;
}

static bool may_be_the_players(const ScriptRun *run, SqfValue value) {
    const ScenarioObject *object = things_object(run, value);
    const Thing *thing = things_find(run, value);
    if (value.kind == SQF_GROUP) {
        return thing->owner == MACHINE_COUNT || run->machine_count == 1;
    }
    return object != NULL ? object->playable : thing->owner == MACHINE_COUNT;
}

/* A slot may be empty, and a unit absent by chance. */
static Truth is_null(const ScriptRun *run, SqfValue value) {
    const ScenarioObject *object = things_object(run, value);
    const Thing *thing = things_find(run, value);
    if (object != NULL && stated_on(object->deleted)) {
        return TRUTH_YES;
    }
    const bool may_be_absent =
        (object != NULL && object->may_be_absent) ||
        (thing->kind != THING_PLAYER && run->machine_count > 1 && value.kind == SQF_OBJECT &&
         (object != NULL ? object->playable
                         : thing->kind == THING_LOGIC &&
                               run->scenario->logics.items[thing->index].kind == LOGIC_SLOT));
    return may_be_absent ? TRUTH_UNKNOWN : TRUTH_NO;
}

Truth things_are_same(void *context, SqfValue first, SqfValue second) {
    const ScriptRun *run = context;
    if (first.index == NONE || second.index == NONE) {
        return first.index == second.index ? TRUTH_YES
                                           : is_null(run, first.index == NONE ? second : first);
    }
    if (first.index == second.index) {
        return TRUTH_YES;
    }
    const bool may_be =
        (things_find(run, first)->kind == THING_PLAYER && may_be_the_players(run, second)) ||
        (things_find(run, second)->kind == THING_PLAYER && may_be_the_players(run, first));
    return may_be ? TRUTH_UNKNOWN : TRUTH_NO;
}

/* A module's attributes are variables, and a player has those that its slot was given. */
bool things_start_bare(void *context, SqfValue value) {
    const Thing *thing = things_find(context, value);
    return thing != NULL && thing->kind != THING_LOGIC && thing->kind != THING_PLAYER;
}
