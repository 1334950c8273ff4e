/* Follows the links between Eden's entities: crews to vehicles, triggers to waypoints, and
 * Show/Hide modules to what they hide. A link to something that is not there is passed over. */
#include "read/arma/eden.h"

#include "base/memory.h"
#include "read/arma/duties.h"
#include "read/arma/triggers.h"

enum {
    ROLE_DRIVER = 1,
    ROLE_TURRET = 2
};

typedef struct {
    bool has_driver;
    bool has_ai;
    Index group; /* the driver's, else the first rider's */
} Crew;

typedef struct {
    Linked *first;
    Linked *second;
} Ends;

static Linked *find_linked(const Eden *eden, const Entry *link, const char *key) {
    const char *id = config_text_at(eden->scenario->config, link, key);
    const Index index = id != NULL ? name_map_find(&eden->linked_by_id, id) : NONE;
    return index != NONE ? &eden->linked.items[index] : NULL;
}

/* True when the link joins these two kinds, in either order. */
static bool link_joins(const Eden *eden, const Entry *link, LinkedKind first, LinkedKind second,
                       Ends *ends) {
    *ends = (Ends){find_linked(eden, link, "item0"), find_linked(eden, link, "item1")};
    if (ends->first == NULL || ends->second == NULL) {
        return false;
    }
    if (ends->first->kind != first) {
        *ends = (Ends){ends->second, ends->first};
    }
    return ends->first->kind == first && ends->second->kind == second;
}

static void seat_rider(const Eden *eden, const Entry *link, Crew *crews) {
    const Config *config = eden->scenario->config;
    ScenarioObject *objects = eden->scenario->objects.items;
    Ends ends;
    if (!link_joins(eden, link, LINKED_OBJECT, LINKED_OBJECT, &ends)) {
        return;
    }
    ScenarioObject *rider = &objects[ends.first->index];
    ScenarioObject *vehicle = &objects[ends.second->index];
    Crew *crew = &crews[ends.second->index];
    if (rider->kind != KIND_CHARACTER || rider->rides != NONE || vehicle->kind == KIND_CHARACTER) {
        return;
    }
    const double role =
        config_number_at(config, config_find(config, link, "CustomData"), "role", 0);
    const bool drives = role == ROLE_DRIVER && !crew->has_driver;
    rider->rides = ends.second->index;
    rider->seat = role == ROLE_TURRET ? SEAT_GUNNER : SEAT_CARGO;
    if (drives) {
        rider->seat = SEAT_DRIVER;
    }
    if (drives || !vehicle->crewed) {
        crew->group = rider->group;
    }
    crew->has_driver = crew->has_driver || drives;
    crew->has_ai = crew->has_ai || !rider->playable;
    vehicle->crewed = true;
    vehicle->kind = crew->has_ai ? KIND_VEHICLE : KIND_EMPTY_VEHICLE;
    vehicle->group = crew->has_ai ? crew->group : NONE;
}

void eden_link_crews(Eden *eden) {
    Crew *crews = memory_alloc(eden->scenario->objects.count, sizeof *crews);
    for (size_t i = 0; i < eden->crew_lists.count; i++) {
        CONFIG_EACH_CLASS(link, eden->crew_lists.items[i]) {
            seat_rider(eden, link, crews);
        }
    }
    free(crews);
}

static void hide(ScenarioObject *object, Stated cause) {
    if (stated_on(cause)) {
        object->stowed = cause;
        object->item.traits |= TRAIT_HIDDEN;
    }
}

/* A module that no trigger holds back acts at the start. */
static void apply_hiders(const Eden *eden, const Entry *links) {
    Scenario *scenario = eden->scenario;
    Stated *hidden_groups = memory_alloc(scenario->groups.count, sizeof *hidden_groups);
    CONFIG_EACH_CLASS(link, links) {
        Ends ends;
        if (link_joins(eden, link, LINKED_SWITCH, LINKED_OBJECT, &ends) &&
            !ends.first->has_trigger && !ends.first->shows) {
            ScenarioObject *object = &scenario->objects.items[ends.second->index];
            const Stated cause = {1, ends.first->place};
            hide(object, cause);
            if (ends.first->takes_groups && object->group != NONE) {
                hidden_groups[object->group] = cause;
                scenario->groups.items[object->group].item.traits |= TRAIT_HIDDEN;
            }
        }
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        ScenarioObject *object = &scenario->objects.items[i];
        if (object->group != NONE) {
            hide(object, hidden_groups[object->group]);
        }
        if (object->rides != NONE) {
            const ScenarioObject *vehicle = &scenario->objects.items[object->rides];
            hide(object,
                 (vehicle->item.traits & TRAIT_HIDDEN) != 0 ? vehicle->stowed : (Stated){0});
        }
    }
    free(hidden_groups);
}

/* For each object, the first that rides it; and for each rider, the next in its vehicle. */
static Index *link_riders(const Scenario *scenario) {
    Index *next = memory_alloc(scenario->objects.count, sizeof *next);
    for (size_t i = 0; i < scenario->objects.count; i++) {
        next[i] = NONE;
    }
    for (Index i = (Index)scenario->objects.count; i-- > 0;) {
        const Index vehicle = scenario->objects.items[i].rides;
        if (vehicle != NONE) {
            next[i] = next[vehicle];
            next[vehicle] = i;
        }
    }
    return next;
}

static void switch_later(Scenario *scenario, const Linked *module, Index index,
                         const Index *riders) {
    const ScenarioObject *object = &scenario->objects.items[index];
    ScenarioEvent event = {.type = module->shows ? EVENT_ENABLE : EVENT_DISABLE,
                           .target = {PART_GROUP, object->group},
                           .place = module->place};
    const bool takes_group = module->takes_groups && object->group != NONE;
    if (takes_group) {
        triggers_add_event(scenario, module->trigger, event);
    }
    for (Index i = index; i != NONE; i = object->rides == NONE ? riders[i] : NONE) {
        const ScenarioObject *one = &scenario->objects.items[i];
        event.target = (Part){PART_OBJECT, i};
        if (!one->playable && !stated_on(one->inert) &&
            !(takes_group && one->group == object->group)) {
            triggers_add_event(scenario, module->trigger, event);
        }
    }
}

static void add_switch_events(const Eden *eden, const Entry *links) {
    Index *riders = link_riders(eden->scenario);
    CONFIG_EACH_CLASS(link, links) {
        Ends ends;
        if (link_joins(eden, link, LINKED_SWITCH, LINKED_OBJECT, &ends) &&
            ends.first->has_trigger) {
            switch_later(eden->scenario, ends.first, ends.second->index, riders);
        }
    }
    free(riders);
}

static Part part_of(const Linked *linked) {
    return (Part){linked->kind == LINKED_OBJECT ? PART_OBJECT : PART_LOGIC, linked->index};
}

static const Entry *link_type(const Config *config, const Entry *link) {
    return config_find(config, config_find(config, link, "CustomData"), "type");
}

static void add_synchronisation(const Eden *eden, const Entry *link) {
    const Config *config = eden->scenario->config;
    const Entry *type = link_type(config, link);
    const Ends ends = {find_linked(eden, link, "item0"), find_linked(eden, link, "item1")};
    if (ends.first != NULL && ends.second != NULL && ends.first->kind != LINKED_WAYPOINT &&
        ends.second->kind != LINKED_WAYPOINT &&
        (type == NULL || config_text_is(config, type, "Sync"))) {
        ARRAY_PUSH(&eden->scenario->synchronisations,
                   (Synchronisation){part_of(ends.first), part_of(ends.second)});
    }
}

static void add_duties(const Eden *eden, const Linked *own, const Linked *other) {
    Scenario *scenario = eden->scenario;
    if (own == NULL || other == NULL) {
        return;
    }
    if (own->kind == LINKED_WAYPOINT && other->kind == LINKED_WAYPOINT) {
        duties_take_meeting(scenario, &scenario->waypoints.items[own->index]);
    } else if (own->kind == LINKED_OBJECT && other->kind >= LINKED_LOGIC) {
        duties_take_link(scenario, scenario->objects.items[own->index].group,
                         &scenario->logics.items[other->index]);
    }
}

void eden_link_connections(Eden *eden) {
    const Config *config = eden->scenario->config;
    const Entry *links =
        config_find(config, config_find(config, eden->scenario->mission, "Connections"), "Links");
    CONFIG_EACH_CLASS(link, links) {
        Ends ends;
        add_synchronisation(eden, link);
        add_duties(eden, find_linked(eden, link, "item0"), find_linked(eden, link, "item1"));
        add_duties(eden, find_linked(eden, link, "item1"), find_linked(eden, link, "item0"));
        if (link_joins(eden, link, LINKED_WAYPOINT, LINKED_TRIGGER, &ends)) {
            eden->scenario->waypoints.items[ends.first->index].waits_for_trigger = true;
        } else if (link_joins(eden, link, LINKED_SWITCH, LINKED_TRIGGER, &ends)) {
            ends.first->has_trigger = true;
            ends.first->trigger = eden->scenario->logics.items[ends.second->index].trigger;
        } else if (link_joins(eden, link, LINKED_TRIGGER, LINKED_OBJECT, &ends) &&
                   config_text_is(config, link_type(config, link), "TriggerOwner")) {
            triggers_tie(eden->scenario, part_of(ends.first), part_of(ends.second));
        }
    }
    add_switch_events(eden, links);
    apply_hiders(eden, links);
}
