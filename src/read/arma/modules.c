#include "read/arma/modules.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "read/arma/class_names.h"
#include "read/arma/module_attributes.h"
#include "read/arma/spawners.h"
#include "read/arma/triggers.h"

/* ALiVE's defaults. */
static const double ALIVE_RADIUS = 1500;
static const double ALIVE_GROUPS = 144;
static const double LARGEST_SETTING = 1e6;

typedef struct {
    Scenario *scenario;
    const Config *config;
    Arena scratch;
    NameMap listed; /* to a number among the unread */
    /* Of the module at hand. */
    const ScenarioLogic *logic;
    Place place;
    Indexes groups; /* that it is synchronised with */
    Index trigger;  /* likewise, or NONE */
} Modules;

/* Modules come by the hundred, so each class is listed once for each reason. */
static Unread *list(Modules *modules, const char *deed) {
    Scenario *scenario = modules->scenario;
    const char *what = arena_format(&scenario->job->arena, "the module %s %s",
                                    modules->logic->editor.class_name, deed);
    Index number = name_map_add(&modules->listed, what, (Index)scenario->unread.count);
    if (number == NONE) {
        number = (Index)scenario->unread.count;
        ARRAY_PUSH(&scenario->unread,
                   (Unread){.what = what, .place = modules->place, .setting = SETTING_COUNT});
    }
    return &scenario->unread.items[number];
}

static Unread *list_unweighed(Modules *modules, const char *deed) {
    Unread *unread = list(modules, deed);
    unread->spawner = modules->logic->editor.class_name;
    unread->digest += module_digest(modules->config, modules->logic->entry);
    return unread;
}

static const char *first_attribute(const Modules *modules, const char *const *names) {
    while (*names != NULL && isnan(module_number(modules->config, modules->logic->entry, *names))) {
        names++;
    }
    return *names;
}

static const char *const UNIT_COUNTS[] = {"MaxUnitsCount", "unitCount", "unitsCount",
                                          "dataStatsArr#2", NULL};

static const char *propose_row(const Modules *modules) {
    static const char *const GROUP_COUNTS[] = {"groupCount", "groupsCount", NULL};
    static const char *const DISTANCES[] = {"activationNearestPlayerDistance", "activationDistance",
                                            "TriggerRadius", "spawnDistance", NULL};
    Arena *arena = &modules->scenario->job->arena;
    const char *count = first_attribute(modules, UNIT_COUNTS);
    const char *groups = first_attribute(modules, GROUP_COUNTS);
    if (count != NULL && groups != NULL) {
        count = arena_format(arena, "[%s, %s]", count, groups);
    }
    return spawners_propose(arena, SPAWNER_MODULE, modules->logic->editor.class_name, count,
                            first_attribute(modules, DISTANCES));
}

static void list_without_row(Modules *modules) {
    Scenario *scenario = modules->scenario;
    Unread *unread = list_unweighed(modules, "may create AI, which is not counted");
    unread->row = unread->row != NULL ? unread->row : propose_row(modules);
    for (size_t i = 0; i < modules->groups.count; i++) {
        scenario->has_templates |= !scenario->groups.items[modules->groups.items[i]].has_slot;
    }
}

/* An attribute that the module lacks is taken as 1. NAN if it has none of those that are named. */
static double multiply(Modules *modules, const SpawnerAmount *amount) {
    double product = 1;
    size_t found = 0;
    const char *missing = NULL;
    for (size_t i = 0; i < amount->count; i++) {
        const SpawnerFactor *factor = &amount->factors[i];
        const double value =
            factor->attribute != NULL
                ? module_number(modules->config, modules->logic->entry, factor->attribute)
                : factor->number;
        missing = isfinite(value) ? missing : factor->attribute;
        found += factor->attribute != NULL && isfinite(value);
        product *= isfinite(value) ? larger(value, 0) : 1;
    }
    if (missing != NULL && found > 0) {
        (void)list(modules,
                   arena_format(&modules->scratch,
                                "has no number under a name that ends in %s; 1 is taken", missing));
    } else if (missing != NULL) {
        (void)list_unweighed(
            modules,
            arena_format(&modules->scratch, "has no number under a name that ends in %s", missing));
        return NAN;
    }
    return product;
}

/* Eden stores it as [across, height, along]. */
static Index trigger_of_own_area(const Modules *modules) {
    const Config *config = modules->config;
    const Entry *across = config_first(config_find(config, modules->logic->entry, "areaSize"));
    const Entry *along = across != NULL && across->next != NULL ? across->next->next : NULL;
    double size[2] = {0, 0};
    (void)config_try_number(config, across, &size[0]);
    (void)config_try_number(config, along, &size[1]);
    return triggers_ensure_round(modules->scenario, modules->logic->id, modules->place,
                                 modules->logic->position, fmax(size[0], size[1]));
}

/* NONE for the start. */
static Index find_trigger(Modules *modules, const Spawner *row, bool needs_one) {
    if (row->distance.count == 0 && modules->trigger != NONE) {
        return modules->trigger;
    }
    if (row->way == SPAWNER_IN_ITS_AREA) {
        return trigger_of_own_area(modules);
    }
    if (row->distance.count == 0 && !needs_one) {
        return NONE;
    }
    const double radius = row->distance.count > 0 ? multiply(modules, &row->distance) : 0;
    return triggers_ensure_round(modules->scenario, modules->logic->id, modules->place,
                                 modules->logic->position, isnan(radius) ? 0 : radius);
}

static void add_ai(Modules *modules, const Spawner *row, uint32_t count) {
    Scenario *scenario = modules->scenario;
    Arena *arena = &scenario->job->arena;
    const ScenarioLogic *logic = modules->logic;
    const Side side = row->way == SPAWNER_IN_ITS_AREA
                          ? SIDE_CIVILIAN
                          : scenario_side_named(
                                scenario, module_attribute(modules->config, logic->entry, "_side"));
    ScenarioObject unit = spawners_new_unit(modules->place, logic->position);
    unit.group = (Index)scenario->groups.count;
    unit.count = count;
    unit.item.editor = logic->editor;
    unit.item.id =
        scenario_new_item(scenario, NULL, arena_format(arena, "%s-ai", logic->id), "spawned").id;
    const ScenarioGroup group = spawners_new_group(
        scenario, arena_format(arena, "%s-group", logic->id), modules->place, side);
    ARRAY_PUSH(&scenario->groups, group);
    (void)scenario_add_object(scenario, &unit);
    const Index trigger = find_trigger(modules, row, false);
    if (trigger != NONE) {
        spawners_hold_back(scenario, unit.group, trigger, modules->place);
    }
}

static void apply_row(Modules *modules, const Spawner *row) {
    Scenario *scenario = modules->scenario;
    for (size_t i = 0; row->takes_templates && i < modules->groups.count; i++) {
        if (spawners_claim_template(scenario, modules->groups.items[i])) {
            spawners_hold_back(scenario, modules->groups.items[i],
                               row->count.count > 0 ? NONE : find_trigger(modules, row, true),
                               modules->place);
        }
    }
    const double count = row->count.count > 0 ? round(multiply(modules, &row->count)) : 0;
    if (count >= 1 && spawners_make_room(scenario, count)) {
        add_ai(modules, row, (uint32_t)count);
    } else if (count >= 1) {
        (void)list_unweighed(modules, "creates more AI than the limit, which are not counted");
    }
}

static double alive_setting(const Modules *modules, const char *name, double absent) {
    const double value = module_number(modules->config, modules->logic->entry, name);
    return value >= 0 && value <= LARGEST_SETTING ? value : absent;
}

/* It takes the groups that are synchronised with it, or in its other mode all but those. Its limit
 * is on groups and a band's on entities, so the groups' mean size converts it. */
static void virtualise(Modules *modules) {
    Scenario *scenario = modules->scenario;
    const bool takes_others = config_text_is(
        modules->config, module_attribute(modules->config, modules->logic->entry, "syncronised"),
        "IGNORE");
    bool *is_synchronised = ARENA_NEW(&modules->scratch, bool, scenario->groups.count);
    for (size_t i = 0; i < modules->groups.count; i++) {
        is_synchronised[modules->groups.items[i]] = true;
    }
    double groups = 0;
    double members = 0;
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        ScenarioGroup *group =
            object->group != NONE ? &scenario->groups.items[object->group] : NULL;
        if (group != NULL && !group->has_slot && (group->item.traits & TRAIT_SPAWNED) == 0 &&
            is_synchronised[object->group] != takes_others) {
            groups += group->policy == NULL;
            members++;
            group->policy = "alive";
        }
    }
    const double limit = alive_setting(modules, "activeLimiter", ALIVE_GROUPS);
    const double radius = larger(alive_setting(modules, "spawnRadius", ALIVE_RADIUS), 1);
    scenario->virtualiser =
        (Virtualiser){"alive",
                      modules->place,
                      radius,
                      alive_setting(modules, "spawnTypeHeliRadius", ALIVE_RADIUS),
                      alive_setting(modules, "spawnTypeJetRadius", 0),
                      groups > limit ? ceil(limit * members / groups) : NAN};
    (void)list_unweighed(
        modules, arena_format(&modules->scratch,
                              "keeps up to %s groups near players; those that ALiVE's other "
                              "modules make are not counted",
                              number_text(limit).text));
}

static void apply_module(Modules *modules, Spawners configured) {
    const char *class_name = modules->logic->editor.class_name;
    const Spawner *row = spawners_find(&modules->scratch, configured, SPAWNER_MODULE, class_name);
    if (row != NULL && row->way == SPAWNER_VIRTUALISES) {
        if (modules->scenario->virtualiser.id == NULL) {
            virtualise(modules);
        }
    } else if (row != NULL) {
        apply_row(modules, row);
    } else if (class_caches_ai(class_name)) {
        modules->scenario->caching_module = class_name;
        (void)list(modules, "may freeze AI in its own way");
    } else if (class_spawns_ai(class_name) || first_attribute(modules, UNIT_COUNTS) != NULL) {
        list_without_row(modules);
    }
}

typedef ARRAY(Part) Parts;

static Parts *list_partners(const Scenario *scenario) {
    Parts *partners = memory_alloc(scenario->logics.count, sizeof *partners);
    for (size_t i = 0; i < scenario->synchronisations.count; i++) {
        const Synchronisation link = scenario->synchronisations.items[i];
        if (link.first.kind == PART_LOGIC) {
            ARRAY_PUSH(&partners[link.first.index], link.second);
        }
        if (link.second.kind == PART_LOGIC) {
            ARRAY_PUSH(&partners[link.second.index], link.first);
        }
    }
    return partners;
}

static void take_partners(Modules *modules, const Parts *partners) {
    const Scenario *scenario = modules->scenario;
    modules->groups.count = 0;
    modules->trigger = NONE;
    for (size_t i = 0; i < partners->count; i++) {
        const Part part = partners->items[i];
        if (part.kind == PART_OBJECT && scenario->objects.items[part.index].group != NONE) {
            ARRAY_PUSH(&modules->groups, scenario->objects.items[part.index].group);
        } else if (part.kind == PART_LOGIC && modules->trigger == NONE) {
            modules->trigger = scenario->logics.items[part.index].trigger;
        }
    }
}

void modules_apply(Scenario *scenario, Spawners configured) {
    Modules modules = {.scenario = scenario, .config = scenario->config};
    Parts *partners = list_partners(scenario);
    for (size_t i = 0; i < scenario->logics.count; i++) {
        modules.logic = &scenario->logics.items[i];
        if (modules.logic->editor.class_name != NULL) {
            modules.place = config_place(modules.config, modules.logic->entry);
            take_partners(&modules, &partners[i]);
            apply_module(&modules, configured);
        }
        ARRAY_FREE(&partners[i]);
    }
    free(partners);
    ARRAY_FREE(&modules.groups);
    name_map_free(&modules.listed);
    arena_release(&modules.scratch);
}
