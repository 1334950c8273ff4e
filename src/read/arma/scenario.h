/* A mission as the game's editor holds it: what both editors' files are read into, what scripts
 * then change, and what the native document is written from. */
#ifndef LODLINT_READ_ARMA_SCENE_H
#define LODLINT_READ_ARMA_SCENE_H

#include "model/mission.h"
#include "read/arma/config.h"

/* A setting and where it was made. It has no source while it is at the game's default. */
typedef struct {
    double value;
    Place place;
} Stated;

/* What objects and groups have in common. */
typedef struct {
    const char *id;
    Place place;
    EditorLabel editor;
    const char *side;
    Stated dynamic;
    bool dynamic_in_editor;
    uint32_t traits;
} ScenarioItem;

typedef struct {
    ScenarioItem item;
    Vec3 position;
    Place position_place;
    Kind kind;
    Index group;
    Index rides;
    Seat seat;
    bool playable;
    bool crewed; /* so it is known to be a vehicle */
    Stated cannot_wake;
    Stated disabled; /* its simulation is off, unless a flag turns it on again */
    Stated inert;    /* it is not simulated, whatever the flags */
} ScenarioObject;

typedef enum {
    PACE_UNCHANGED,
    PACE_LIMITED,
    PACE_NORMAL,
    PACE_FULL,
    PACE_COUNT
} Pace;

typedef struct {
    Place place;
    Vec3 position;
    double wait;
    Pace pace;
    bool cycles;
    bool never_completes;
    bool waits_for_trigger;
} Waypoint;

typedef struct {
    ScenarioItem item;
    Index leader;
    Pace pace;
    size_t first_waypoint;
    size_t waypoint_count;
} ScenarioGroup;

/* Script code in one of the editor's fields. */
typedef struct {
    const Entry *code;
    bool is_init;      /* otherwise a trigger or a waypoint runs it, later if at all */
    Index object;      /* what `this` is, or NONE */
    Index group;       /* likewise */
    const char *owner; /* with neither: words for what has the field */
} ScriptField;

/* What the mission holds besides entities. */
typedef enum {
    TALLY_WAYPOINTS,
    TALLY_LOGICS,
    TALLY_PLAYABLE_LOGICS,
    TALLY_LOGIC_GROUPS,
    TALLY_LAYERS,
    TALLY_TRIGGERS,
    TALLY_MARKERS,
    TALLY_COUNT
} Tally;

/* What is wrong in the file, but does not stop the game. */
typedef enum {
    FLAW_POSITION,  /* the item is left out */
    FLAW_DATA_TYPE, /* likewise */
    FLAW_HEIGHT,
    FLAW_COUNT
} Flaw;

typedef enum {
    SETTING_CHARACTER_DISTANCE,
    SETTING_VEHICLE_DISTANCE,
    SETTING_EMPTY_VEHICLE_DISTANCE,
    SETTING_PROP_DISTANCE,
    SETTING_MOVING_MULTIPLIER,
    SETTING_ENABLED,
    SETTING_LIMIT_TO_VIEW,
    SETTING_VIEW_DISTANCE,
    SETTING_OBJECT_VIEW_DISTANCE,
    SETTING_COUNT
} ScenarioSetting;

typedef struct {
    Job *job;
    const Source *file;
    const Config *config;
    const Entry *mission; /* class Mission; NULL in an empty scenario */
    const char *name;
    Game game;
    double version;
    bool eden;
    bool joinable; /* false for OFP, where nobody joins late, and what is plainly for one */
    Stated settings[SETTING_COUNT];
    ARRAY(ScenarioObject) objects;
    ARRAY(ScenarioGroup) groups;
    ARRAY(Waypoint) waypoints;
    ARRAY(ScriptField) fields;
    ARRAY(const char *) machines;
    ARRAY(Assumption) assumptions;
    NameMap ids; /* of items and machines, to keep them apart */
    size_t tallies[TALLY_COUNT];
    size_t uncertain_presence;
    double expected_presence; /* how many of those are there, on average */
    size_t conditional_presence;
    Places flaws[FLAW_COUNT];
    size_t miscounted_lists;
    size_t spawning_modules;
    bool has_templates;          /* AI is synchronised with one of those */
    const char *caching_module;  /* the class of one, or NULL */
    const char *spawning_script; /* the file and line of a call that creates AI, or NULL */
} Scenario;

static inline bool stated_on(Stated stated) {
    return stated.value != 0;
}

/* Each editor's reader fills a scenario whose job, config and mission are set. */
void scenario_read_eden(Scenario *scenario);
void scenario_read_classic(Scenario *scenario);
Node *scenario_document(Scenario *scenario);
void scenario_release(Scenario *scenario);

bool scenario_is_on_a_map(Vec3 position);

/* For the two readers. */
void scenario_note_flaw(Scenario *scenario, Flaw flaw, const Entry *entry);
Stated scenario_stated(const Scenario *scenario, const Entry *parent, const char *name);
/* A list of classes Item0, Item1..., or NULL. */
const Entry *scenario_list(Scenario *scenario, const Entry *parent, const char *name);
/* An item with an id of its own: `id` if that is free, else one made from `noun`. */
ScenarioItem scenario_new_item(Scenario *scenario, const Entry *entry, const char *id,
                               const char *noun);
/* An object at the `position` in `holder`. False if it is to be left out. */
bool scenario_new_object(Scenario *scenario, const Entry *entry, const Entry *holder,
                         ScenarioObject *object);
Index scenario_add_object(Scenario *scenario, const ScenarioObject *object);
/* Adds a waypoint to the last group. NULL if it is left out; else valid until the next. */
Waypoint *scenario_add_waypoint(Scenario *scenario, const Entry *entry);
void scenario_add_logic(Scenario *scenario, const Entry *entry, const char *class_name,
                        const char *name);
void scenario_add_init(Scenario *scenario, const Entry *holder, Index object, Index group);
void scenario_add_statement(Scenario *scenario, const Entry *holder, const char *name,
                            const char *owner);
void scenario_note_presence(Scenario *scenario, const Entry *holder);
const char *scenario_side(const Scenario *scenario, const Entry *entry);
Pace scenario_pace(const Scenario *scenario, const Entry *entry);

#endif
