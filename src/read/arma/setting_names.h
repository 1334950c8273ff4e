/* What a document, a mission.sqm and a script call each of a mission's settings. */
#ifndef LODLINT_READ_ARMA_SETTING_NAMES_H
#define LODLINT_READ_ARMA_SETTING_NAMES_H

#include "read/arma/scenario.h"

typedef struct {
    const char *key;
    const char *stored_class; /* inside class DynamicSimulation, or NULL for that itself */
    const char *stored_name;  /* NULL if no mission.sqm holds it */
    const char *command;      /* that takes `stored_name` as its category; or NULL */
} SettingNames;

extern const char SETTINGS_CLASS[];
extern const SettingNames SETTING_NAMES[SETTING_COUNT];

/* NULL for a key that is none of them. */
const SettingNames *setting_names_find(const char *key);
/* The class of a mission.sqm that the setting belongs in, or NULL. */
const Entry *setting_find_holder(const Config *config, const SettingNames *names);

#endif
