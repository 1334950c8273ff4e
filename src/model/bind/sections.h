/* The parts of a mission file, each bound by a file of its own. */
#ifndef LODLINT_MODEL_BIND_SECTIONS_H
#define LODLINT_MODEL_BIND_SECTIONS_H

#include "model/bind/names.h"
#include "model/bind/values.h"

/* The top level, with offsets in Mission. The rows that have a reader are the settings. */
extern const Field MISSION_FIELDS[];
extern const Field ENTITY_FIELDS[];
extern const Field ROUTE_FIELDS[];
extern const Field LOCATION_FIELDS[];
extern const Field LINK_FIELDS[];
extern const Field BLOCK_FIELDS[];
extern const Field REQUEST_FIELDS[];
extern const Field THINK_FIELDS[];
extern const Field SCHEDULE_LOD_FIELDS[];
extern const char *const SHAPE_NAMES[SHAPE_SQUARE + 1];

Reader bind_editor_label; /* const EditorLabel * */
Reader bind_route;        /* const Route * */
Reader bind_enemies;      /* the Mission itself */
Reader bind_day;          /* Index: one of the clock's days */
Reader bind_cycle;        /* the Clock itself: the names of its days */

/* Before any other key: the unit that the defaults are in, and the axes. */
void bind_units(Binder *binder);
/* After the settings. */
void bind_check_units(Binder *binder);
void bind_first_day(Binder *binder);
void bind_locations(Binder *binder);
void bind_links(Binder *binder);
void bind_schedules(Binder *binder);
void bind_policies(Binder *binder);
void bind_default_policies(Binder *binder, Entity *entities, Group *groups);
/* In place of names_declare, for the entities. */
void bind_entity_ids(Binder *binder);
/* Entities and their groups, after the settings and the locations. */
void bind_entities(Binder *binder);
/* Checks riders, leaders and totals, and gives each entity its start and each group its members. */
void bind_relations(Binder *binder, Entity *entities, Group *groups);
void bind_events(Binder *binder);
/* The events of a trigger, which have no time. Returns how many were sound. */
Index bind_untimed_events(Binder *binder, const Node *list, const Event **events);
void bind_triggers(Binder *binder);
void bind_areas(Binder *binder);

#endif
