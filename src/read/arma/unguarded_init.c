/* The rule `unguarded-init`: init fields and init.sqf run on every machine, and again on each that
 * joins. Most global commands do no harm by that: they set what is already so, or do nothing where
 * the object is not local. */
#include "base/text.h"
#include "read/arma/script_run.h"

static const struct {
    const char *name;
    Harm harm;
} HARMFUL[] = {{"createVehicle", HARM_CREATES},
               {"createUnit", HARM_CREATES},
               {"createAgent", HARM_CREATES},
               {"createMine", HARM_CREATES},
               {"addWaypoint", HARM_CREATES},
               {"BIS_fnc_spawnGroup", HARM_CREATES},
               {"BIS_fnc_spawnVehicle", HARM_CREATES},
               {"addWeaponCargoGlobal", HARM_CARGO},
               {"addWeaponWithAttachmentsCargoGlobal", HARM_CARGO},
               {"addMagazineCargoGlobal", HARM_CARGO},
               {"addMagazineAmmoCargo", HARM_CARGO},
               {"addItemCargoGlobal", HARM_CARGO},
               {"addBackpackCargoGlobal", HARM_CARGO},
               {"clearWeaponCargoGlobal", HARM_CARGO},
               {"clearMagazineCargoGlobal", HARM_CARGO},
               {"clearItemCargoGlobal", HARM_CARGO},
               {"clearBackpackCargoGlobal", HARM_CARGO},
               {"setDamage", HARM_RESETS},
               {"setDammage", HARM_RESETS},
               {"setPos", HARM_RESETS},
               {"setPosASL", HARM_RESETS},
               {"setPosATL", HARM_RESETS},
               {"setPosWorld", HARM_RESETS},
               {"setUnitLoadout", HARM_RESETS}};

static const char *const CONSEQUENCES[HARM_COUNT] = {
    [HARM_CREATES] = "each of them creates another copy for everyone",
    [HARM_CARGO] = "each of them changes the cargo again for everyone",
    [HARM_RESETS] = "each of them undoes what has happened to it since the start"};

static bool may_be_repeated(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const ScriptEntry *entry = call->start.entry;
    return entry->runs_everywhere && call->doubt == NULL &&
           call->start.machine != MACHINE_HEADLESS && call->at != NULL && run->scenario->joinable &&
           run->options->lint_source;
}

/* A class that starts with # is a light or a source of particles, which stays on its machine. */
static bool creates_for_everyone(const SqfCall *call) {
    const SqfValue class_name = call->left.kind == SQF_NIL ? sqf_item(call->right, 0) : call->left;
    const Thing *group = things_find(call->host, call->left);
    if (text_equal_caseless(call->command->name, "addWaypoint")) {
        return group != NULL && group->kind <= THING_GROUP;
    }
    return class_name.kind != SQF_STRING || class_name.text[0] != '#';
}

/* Setting again does no harm to what never changes, to what it destroys, or where the value is
 * taken from the object as it is by then. */
static bool resets_something(const SqfCall *call, const ScenarioObject *object) {
    if (object->kind == KIND_PROP || stated_on(object->disabled) || stated_on(object->inert)) {
        return false;
    }
    if (text_starts_with_caseless(call->command->name, "setDam")) {
        return call->right.kind == SQF_NUMBER && call->right.number < 1;
    }
    if (!text_starts_with_caseless(call->command->name, "setPos")) {
        return call->right.kind != SQF_UNKNOWN;
    }
    Vec3 position;
    const SqfInstruction *origin = sqf_item(call->right, 0).origin;
    return things_position(call->host, call->right, &position) &&
           ((origin != NULL && origin->op == OP_NUMBER) || position.x != object->placed_at.x ||
            position.y != object->placed_at.y);
}

static bool does_harm(const SqfCall *call, Harm harm) {
    const ScenarioObject *object =
        things_object(call->host, call->left.kind != SQF_NIL ? call->left : call->right);
    if (harm == HARM_CREATES) {
        return creates_for_everyone(call);
    }
    return object != NULL && (harm == HARM_CARGO || resets_something(call, object));
}

void unguarded_init_take(const SqfCall *call) {
    ScriptRun *run = call->host;
    for (size_t i = 0; i < COUNT_OF(HARMFUL) && may_be_repeated(call); i++) {
        if (text_equal_caseless(call->command->name, HARMFUL[i].name) &&
            does_harm(call, HARMFUL[i].harm)) {
            (void)sqf_charge(call->evaluator, 2 * sizeof(Repeat) / SQF_STEP_BYTES);
            ARRAY_PUSH(&run->repeats,
                       (Repeat){HARMFUL[i].harm, HARMFUL[i].name, call->at, call->start});
        }
    }
}

static Finding *report(const ScriptRun *run, const Repeat *repeat) {
    const ScriptEntry *entry = repeat->start.entry;
    Job *job = run->scenario->job;
    const char *origin =
        entry->field != NULL
            ? arena_format(&job->arena, "the init field of %s",
                           things_label(run, things_of_part(run, entry->field->owner)))
            : entry->file;
    const bool is_elsewhere =
        entry->field != NULL ? repeat->at->source != run->scenario->file
                             : !text_starts_with_caseless(
                                   script_files_locate(run->files, sqf_place(repeat->at)), origin);
    return findings_add(&job->findings, RULE_UNGUARDED_INIT, sqf_place(repeat->at),
                        "%s%s %s%s runs on every machine, also those that join later, and %s",
                        repeat->name, is_elsewhere ? ", called from" : " in", origin,
                        is_elsewhere ? "," : "", CONSEQUENCES[repeat->harm]);
}

/* Baselines hold these, and a logic has always stood there by its name or class. */
static const char *member_name(const ScriptRun *run, Part owner) {
    const EditorLabel *label =
        owner.kind == PART_LOGIC ? &run->scenario->logics.items[owner.index].editor : NULL;
    if (label != NULL && (label->name != NULL || label->class_name != NULL)) {
        return label->name != NULL ? label->name : label->class_name;
    }
    return things_id(run, things_of_part(run, owner));
}

/* Whether the key is new to the set. */
static bool add_key(ScriptRun *run, NameMap *set, const void *pointer, Harm harm) {
    return name_map_add(set, arena_format(&run->arena, "%p %d", pointer, (int)harm), 0) == NONE;
}

/* One finding for each harm in the init fields, and one for each in init.sqf. There, what only the
 * players run is taken to be meant for each of them. */
void unguarded_init_report(ScriptRun *run) {
    Findings *findings = &run->scenario->job->findings;
    Finding *raised[2][HARM_COUNT] = {0};
    NameMap on_server = {0};
    NameMap entries = {0};
    for (size_t i = 0; i < run->repeats.count; i++) {
        if (run->repeats.items[i].start.machine == MACHINE_SERVER) {
            (void)add_key(run, &on_server, run->repeats.items[i].at, 0);
        }
    }
    for (size_t i = 0; i < run->repeats.count; i++) {
        const Repeat *repeat = &run->repeats.items[i];
        const ScriptField *field = ((const ScriptEntry *)repeat->start.entry)->field;
        Finding **finding = &raised[field != NULL][repeat->harm];
        if (repeat->start.machine != MACHINE_PLAYER ||
            (field == NULL &&
             name_map_find(&on_server,
                           arena_format(&run->arena, "%p 0", (const void *)repeat->at)) == NONE) ||
            !add_key(run, &entries, repeat->start.entry, repeat->harm)) {
            continue;
        }
        if (*finding == NULL) {
            *finding = report(run, repeat);
        } else {
            (*finding)->count++;
        }
        if (field != NULL) {
            findings_add_member(findings, *finding, member_name(run, field->owner));
        }
    }
    for (Harm harm = 0; harm < HARM_COUNT; harm++) {
        Finding *finding = raised[1][harm];
        if (finding != NULL && finding->count > 1) {
            const size_t others = (size_t)finding->count - 1;
            finding->message =
                arena_format(&findings->arena, "%s (likewise in %zu more init field%s)",
                             finding->message, others, text_plural(others));
        }
    }
    name_map_free(&on_server);
    name_map_free(&entries);
}
