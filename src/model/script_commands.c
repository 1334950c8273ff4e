/* The marks are facts from the Arma 3 community wiki (acemod/arma3-wiki at 054684c3). Where one
 * holds for only some forms of a command, such as createUnit's need for a local group, it is left
 * out. */
#include "model/script_commands.h"

#include "base/attributes.h"
#include "base/text.h"

enum {
    OWNER = SCRIPT_NEEDS_OWNER,
    SERVER = SCRIPT_SERVER_ONLY,
    GLOBAL = SCRIPT_GLOBAL_EFFECT,
    LOCAL = SCRIPT_LOCAL_EFFECT,
    PRIVATE = LOCAL | SCRIPT_MEANT_LOCAL,
    SCREEN = PRIVATE | SCRIPT_NEEDS_SCREEN,
    LOST = SCRIPT_LOST_ON_TRANSFER,
    OFP = SCRIPT_IN_OFP
};

static const ScriptCommand ARMA3[] = {
    {"addAction", SCREEN, NULL, NULL},
    {"addEventHandler", PRIVATE | OFP, NULL, NULL},
    {"addWaypoint", GLOBAL, NULL, NULL},
    {"addWeapon", OWNER | GLOBAL | OFP, NULL, NULL},
    {"addWeaponCargo", LOCAL | OFP, "addWeaponCargoGlobal", NULL},
    {"addWeaponCargoGlobal", GLOBAL, NULL, NULL},
    {"allowDamage", OWNER | GLOBAL | LOST, NULL, NULL},
    {"attachTo", GLOBAL, NULL, NULL},
    {"createGroup", GLOBAL, NULL, NULL},
    {"createMarker", GLOBAL, NULL, NULL},
    {"createMarkerLocal", PRIVATE, NULL, NULL},
    {"createUnit", GLOBAL | OFP, NULL, NULL},
    {"createVehicle", GLOBAL | OFP, NULL, NULL},
    {"createVehicleLocal", PRIVATE, NULL, NULL},
    {"deleteGroup", OWNER | GLOBAL, NULL, NULL},
    {"deleteVehicle", GLOBAL | OFP, NULL, NULL},
    {"disableAI", OWNER | GLOBAL | LOST | OFP, NULL, NULL},
    {"doMove", OWNER | GLOBAL | OFP, NULL, NULL},
    {"doStop", GLOBAL | OFP, NULL, NULL},
    {"enableAI", OWNER | GLOBAL, NULL, "disableAI"},
    {"enableDynamicSimulation", SERVER | PRIVATE, NULL, NULL},
    {"enableDynamicSimulationSystem", SERVER | GLOBAL, NULL, NULL},
    {"enableSimulation", LOCAL, "enableSimulationGlobal", NULL},
    {"enableSimulationGlobal", SERVER | GLOBAL, NULL, NULL},
    {"engineOn", OWNER | GLOBAL | OFP, NULL, NULL},
    {"groupOwner", SERVER, NULL, NULL},
    {"hideObject", LOCAL, "hideObjectGlobal", NULL},
    {"hideObjectGlobal", SERVER | GLOBAL, NULL, NULL},
    {"hint", SCREEN | OFP, NULL, NULL},
    {"join", GLOBAL | OFP, NULL, NULL},
    {"joinSilent", GLOBAL, NULL, NULL},
    {"lock", OWNER | GLOBAL | OFP, NULL, NULL},
    {"move", OWNER | GLOBAL | OFP, NULL, NULL},
    {"moveInCargo", OWNER | GLOBAL | OFP, NULL, NULL},
    {"moveInDriver", OWNER | GLOBAL | OFP, NULL, NULL},
    {"moveInGunner", OWNER | GLOBAL | OFP, NULL, NULL},
    {"moveOut", GLOBAL, NULL, NULL},
    {"owner", SERVER, NULL, NULL},
    {"playMove", OWNER | GLOBAL | OFP, NULL, NULL},
    {"publicVariable", GLOBAL | OFP, NULL, NULL},
    {"removeAllWeapons", OWNER | GLOBAL | OFP, NULL, NULL},
    {"reveal", PRIVATE | OFP, NULL, NULL},
    {"say3D", SCREEN, NULL, NULL},
    {"selectLeader", OWNER | GLOBAL, NULL, NULL},
    {"selectPlayer", OWNER | GLOBAL, NULL, NULL},
    {"setBehaviour", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setCaptive", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setCombatMode", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setDamage", GLOBAL | OFP, NULL, NULL},
    {"setDate", LOCAL, NULL, NULL},
    {"setDir", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setFog", SERVER | GLOBAL | OFP, NULL, NULL},
    {"setFormation", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setFuel", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setGroupOwner", SERVER, NULL, NULL},
    {"setHitPointDamage", OWNER | GLOBAL, NULL, NULL},
    {"setObjectTexture", LOCAL | OFP, "setObjectTextureGlobal", NULL},
    {"setObjectTextureGlobal", GLOBAL, NULL, NULL},
    {"setObjectViewDistance", PRIVATE, NULL, NULL},
    {"setOvercast", LOCAL | OFP, NULL, NULL},
    {"setOwner", SERVER, NULL, NULL},
    {"setPos", GLOBAL | OFP, NULL, NULL},
    {"setPosASL", GLOBAL | OFP, NULL, NULL},
    {"setPosATL", GLOBAL, NULL, NULL},
    {"setRain", SERVER | GLOBAL | OFP, NULL, NULL},
    {"setSkill", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setSpeedMode", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setTimeMultiplier", SERVER | GLOBAL, NULL, NULL},
    {"setUnitLoadout", GLOBAL, NULL, NULL},
    {"setUnitPos", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setVariable", PRIVATE, NULL, NULL},
    {"setVelocity", OWNER | GLOBAL | OFP, NULL, NULL},
    {"setViewDistance", PRIVATE | OFP, NULL, NULL},
    {"setWaypointBehaviour", SERVER | GLOBAL, NULL, NULL},
    {"setWaypointSpeed", SERVER | GLOBAL, NULL, NULL},
    {"sideChat", SCREEN | OFP, NULL, NULL},
    {"skipTime", SERVER | OFP, NULL, NULL},
    {"switchMove", OWNER | GLOBAL | OFP, NULL, NULL},
};

/* Before Arma 3, each machine kept its own weather. */
static const ScriptCommand BEFORE_ARMA3[] = {
    {"setFog", LOCAL | OFP, NULL, NULL},
    {"setRain", LOCAL | OFP, NULL, NULL},
};

static const ScriptCommand *find_in(const ScriptCommand *commands, size_t count, const char *name,
                                    size_t length) {
    for (size_t i = 0; i < count; i++) {
        if (text_span_is_caseless(name, length, commands[i].name)) {
            return &commands[i];
        }
    }
    return NULL;
}

const ScriptCommand *script_command_find(Game game, const char *name, size_t length) {
    const ScriptDialect dialect = game_traits(game)->dialect;
    if (dialect == DIALECT_NONE) {
        return NULL;
    }
    const ScriptCommand *command = NULL;
    if (dialect != DIALECT_ARMA3) {
        command = find_in(BEFORE_ARMA3, COUNT_OF(BEFORE_ARMA3), name, length);
    }
    if (command == NULL) {
        command = find_in(ARMA3, COUNT_OF(ARMA3), name, length);
    }
    const bool exists = command != NULL && (dialect != DIALECT_OFP || (command->marks & OFP) != 0);
    return exists ? command : NULL;
}
