#include "read/arma/setting_names.h"

#include "base/text.h"

#define DISTANCE(kind, name)                                                                       \
    { "activation.distances." kind, "EnableRadiuses", name, "setDynamicSimulationDistance" }

const char SETTINGS_CLASS[] = "DynamicSimulation";

const SettingNames SETTING_NAMES[SETTING_COUNT] = {
    [SETTING_CHARACTER_DISTANCE] = DISTANCE("character", "Group"),
    [SETTING_VEHICLE_DISTANCE] = DISTANCE("vehicle", "Vehicle"),
    [SETTING_EMPTY_VEHICLE_DISTANCE] = DISTANCE("empty_vehicle", "EmptyVehicle"),
    [SETTING_PROP_DISTANCE] = DISTANCE("prop", "Prop"),
    [SETTING_MOVING_MULTIPLIER] = {"activation.moving_multiplier", "EnableRadiuseCoefs", "IsMoving",
                                   "setDynamicSimulationDistanceCoef"},
    [SETTING_ENABLED] = {"activation.enabled", NULL, "enable", NULL},
    [SETTING_LIMIT_TO_VIEW] = {"activation.limit_to_view", NULL, "saturateByObjectDistance", NULL},
    [SETTING_VIEW_DISTANCE] = {"view.distance", NULL, NULL, NULL},
    [SETTING_OBJECT_VIEW_DISTANCE] = {"view.distance", NULL, NULL, NULL}};

const SettingNames *setting_names_find(const char *key) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (text_equal(SETTING_NAMES[i].key, key)) {
            return &SETTING_NAMES[i];
        }
    }
    return NULL;
}

const Entry *setting_find_holder(const Config *config, const SettingNames *names) {
    const Entry *system = config_find(config, &config->root, SETTINGS_CLASS);
    return names->stored_class != NULL ? config_find(config, system, names->stored_class) : system;
}
