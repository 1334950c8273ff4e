/* Finds the commands in init fields that do harm when repeated. Most global commands do not: they
 * set what is already so, or do nothing where the object is not local. */
#include "read/arma/init_effects.h"

#include "base/text.h"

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

/* `this setPos getPos this`, however it is spelled, leaves a thing where it is now. */
static bool starts_from_its_own_place(const Token *command) {
    const Token *end = command + 1;
    while (end->kind == TOKEN_WORD) {
        end++;
    }
    end = end->kind == TOKEN_OPEN ? token_skip(end) : end;
    for (const Token *at = command + 1; at < end; at++) {
        if (token_is(at, "this")) {
            return true;
        }
    }
    return false;
}

/* Setting again does no harm to what never changes, or to what it destroys. */
static bool resets_something(const Call *call, const char *name) {
    const Index index = call->script->field->object;
    if (index == NONE || !token_is(phrase_single(sqf_left_operand(call->command)), "this")) {
        return false;
    }
    const ScenarioObject *object = &call->scenario->objects.items[index];
    if (object->kind == KIND_PROP || stated_on(object->disabled) || stated_on(object->inert)) {
        return false;
    }
    if (text_starts_with(name, "setDam")) {
        double damage = 0;
        return phrase_number(sqf_right_operand(call->command), &damage) && damage < 1;
    }
    return !starts_from_its_own_place(call->command);
}

static void report(InitEffects *effects, const Call *call, const char *name, Harm harm) {
    const Scenario *scenario = call->scenario;
    const ScriptField *field = call->script->field;
    Findings *findings = &scenario->job->findings;
    if (effects->findings[harm] == NULL) {
        effects->findings[harm] = findings_add(
            findings, RULE_UNGUARDED_INIT, call_place(call, call->command),
            "%s in the init field of %s runs on every machine, also those that join later, and %s",
            name, call_owner(call), CONSEQUENCES[harm]);
    } else {
        effects->findings[harm]->count++;
    }
    effects->last_fields[harm] = field;
    findings_add_member(findings, effects->findings[harm],
                        field->object != NONE  ? scenario->objects.items[field->object].item.id
                        : field->group != NONE ? scenario->groups.items[field->group].item.id
                                               : field->owner);
}

void init_effects_take(InitEffects *effects, const Call *call) {
    const ScriptField *field = call->script->field;
    if (field == NULL || (call->flow.sure & ON_PLAYERS) == 0 || !call->scenario->joinable) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(HARMFUL); i++) {
        const Harm harm = HARMFUL[i].harm;
        if (token_is(call->command, HARMFUL[i].name) && effects->last_fields[harm] != field &&
            (harm != HARM_RESETS || resets_something(call, HARMFUL[i].name))) {
            report(effects, call, HARMFUL[i].name, harm);
        }
    }
}

void init_effects_finish(const InitEffects *effects, Findings *findings) {
    for (size_t harm = 0; harm < HARM_COUNT; harm++) {
        Finding *finding = effects->findings[harm];
        if (finding != NULL && finding->count > 1) {
            const size_t others = (size_t)finding->count - 1;
            finding->message =
                arena_format(&findings->arena, "%s (likewise in %zu more init field%s)",
                             finding->message, others, text_plural(others));
        }
    }
}
