/* What an object's class name suggests. A mission does not say what its classes are, and the game
 * and mods that define them are not at hand, so all of this is a guess. */
#ifndef LODLINT_READ_ARMA_CLASS_NAMES_H
#define LODLINT_READ_ARMA_CLASS_NAMES_H

#include <stdbool.h>
#include <stdint.h>

/* Classes that are never vehicles, whatever else the mission says of them. */
bool class_is_scenery(const char *name);
/* For an object with nobody in it: a vehicle or a static weapon, rather than a prop. */
bool class_is_vehicle(const char *name);
/* For a group's member in the 2D editor: a crewed vehicle, rather than a person. */
bool class_is_crewed_vehicle(const char *name);
/* For a vehicle: aircraft, anti-air, artillery and radar, as Trait bits. */
uint32_t class_traits(const char *name);
/* For a vehicle: how many the game puts in it. */
uint32_t class_crew(const char *name);
/* For what createUnit or createAgent makes: a logic, a module or an animal. */
bool class_is_no_person(const char *name);
/* For a person: a sniper, or one with an anti-air missile. */
bool class_fights_far(const char *name);
bool class_is_pilot(const char *name);
/* For a person: the invisible crew of a drone. */
bool class_is_drone_crew(const char *name);
/* For a logic: a module that creates AI while the mission runs. */
bool class_spawns_ai(const char *name);
/* For a logic: a module with its own way of putting distant AI to sleep. */
bool class_caches_ai(const char *name);

#endif
