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

typedef enum {
    SIDE_WEST,
    SIDE_EAST,
    SIDE_INDEPENDENT,
    SIDE_CIVILIAN,
    SIDE_COUNT /* any other */
} Side;

typedef enum {
    PART_OBJECT,
    PART_GROUP,
    PART_LOGIC,
    PART_MARKER,
    PART_KIND_COUNT
} PartKind;

/* An item in one of the scenario's lists. */
typedef struct {
    PartKind kind;
    Index index;
} Part;

/* What objects and groups have in common. */
typedef struct {
    const char *id;
    Place place;
    EditorLabel editor;
    Stated dynamic;
    bool dynamic_in_editor;
    uint32_t traits;
    Node *because; /* for each trait that is a duty, its evidence; or NULL */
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
    bool may_be_absent;
    Stated chance;                   /* of its presence, if that is below 1 */
    const Entry *presence_condition; /* or NULL */
    uint32_t count;                  /* of the AI that it stands for, if that is above 1 */
    bool is_scattered;               /* the game picks its place, within a radius */
    Vec3 placed_at;                  /* before any script moved it */
    Stated cannot_wake;
    Stated captive;
    Stated deleted;
    Stated stowed;   /* by a Show/Hide module: not simulated until a script says so */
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
    Index group;
    bool cycles;
    bool never_completes;
    bool waits_for_trigger;
} Waypoint;

typedef struct {
    ScenarioItem item;
    Side side;
    Index leader;
    Pace pace;
    size_t first_waypoint;
    size_t waypoint_count;
    const char *policy; /* or NULL */
    bool has_slot;
    bool is_under_high_command;
    bool is_template;
    Stated deleted; /* with all its members */
} ScenarioGroup;

typedef enum {
    LOGIC_PLAIN, /* also a module or a trigger */
    LOGIC_SLOT,
    LOGIC_HEADLESS
} LogicKind;

/* What scripts can hold as an object, but is no entity. */
typedef struct {
    const char *id;
    EditorLabel editor;
    Vec3 position;
    LogicKind kind;
    const Entry *entry;
    Index trigger; /* that it is, or NONE */
} ScenarioLogic;

typedef struct {
    EventType type;
    Part target; /* an object or a group */
    bool value;
    Place place;
} ScenarioEvent;

/* Whose presence makes a trigger's `this` true. */
typedef enum {
    SENSE_NOTHING, /* that has to do with a player's */
    SENSE_ANYONE,
    SENSE_SIDE,
    SENSE_OWNER /* an object that is tied to it, or that one's group */
} Sense;

/* One of the editor's, or one that stands for a module's distance or a script's wait. */
typedef struct {
    const char *id;
    const char *name; /* or NULL */
    Place place;
    Zone area;
    bool has_area; /* a player in it fires it */
    bool is_fired; /* at the start */
    bool is_timed; /* only its events are written, at the time `delay` */
    double delay;
    ARRAY(ScenarioEvent) events;
    bool follows; /* another, whose area and firing it shares */
    Index first;
    /* The editor's. */
    Sense sense;
    Side side;
    Part owner;
    const Entry *condition; /* or NULL */
    bool is_server_only;
} ScenarioTrigger;

/* ALiVE's distances. */
typedef struct {
    const char *id; /* NULL if the mission has none */
    Place place;
    double radius;
    double helicopter_radius;
    double plane_radius;
    double cap; /* in entities */
} Virtualiser;

typedef struct {
    const char *name;
    Vec3 position;
    bool is_adrift; /* a script has moved it */
} Marker;

/* What a layer holds is together in each list. */
typedef struct {
    const char *name;
    Index first[PART_KIND_COUNT];
    Index end[PART_KIND_COUNT];
} Layer;

typedef struct {
    Part first;
    Part second;
} Synchronisation;

typedef enum {
    FIELD_INIT,
    FIELD_WAYPOINT,
    FIELD_ACTIVATION,
    FIELD_DEACTIVATION
} FieldKind;

/* Script code in one of the editor's fields. */
typedef struct {
    FieldKind kind;
    const Entry *code;
    Part owner; /* for a waypoint, its group */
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

/* Something that could not be worked out, and could change the result. */
typedef struct {
    const char *what;
    Place place;
    const char *where;       /* that place, from the mission's folder */
    const char *command;     /* that was not applied, or NULL */
    const char *key;         /* of the document or of an item, that it may change; or NULL */
    double value;            /* that it would give, or NAN */
    ScenarioSetting setting; /* or SETTING_COUNT */
    TextList ids;            /* of the items that it may change, */
    NameMap id_set;
    bool covers_all;   /* or any of them */
    bool is_late;      /* it may run after anything else, */
    bool is_overruled; /* or else a later call may have made it void */
    /* Of a spawner that could not be weighed, as in UnreadItem. */
    const char *spawner;
    const char *row;
    uint32_t digest;
} Unread;

typedef struct {
    Job *job;
    const Source *file;
    const Config *config;
    const Entry *mission; /* class Mission; NULL in an empty scenario */
    const char *name;
    Game game;
    double version;
    bool eden;
    bool is_multiplayer;                       /* false for what is plainly for one */
    bool joinable;                             /* and also for OFP, where nobody joins late */
    double friendship[SIDE_COUNT][SIDE_COUNT]; /* of one side for another, from 0 to 1 */
    Stated settings[SETTING_COUNT];
    ARRAY(ScenarioObject) objects;
    ARRAY(ScenarioGroup) groups;
    ARRAY(Waypoint) waypoints;
    ARRAY(ScenarioLogic) logics;
    ARRAY(ScenarioTrigger) triggers;
    NameMap added_triggers; /* by id: those that the editor does not have */
    NameMap event_numbers;
    Virtualiser virtualiser;
    ARRAY(Marker) markers;
    ARRAY(Layer) layers;
    ARRAY(Synchronisation) synchronisations;
    ARRAY(ScriptField) fields;
    ARRAY(Unread) unread;
    size_t unread_scripts;
    ARRAY(const char *) machines;
    ARRAY(Assumption) assumptions;
    NameMap ids; /* of items and machines, to keep them apart */
    size_t tallies[TALLY_COUNT];
    Places flaws[FLAW_COUNT];
    size_t miscounted_lists;
    size_t spawned_ai;
    bool has_templates;         /* AI is synchronised with a spawner that has no row */
    bool slots_have_no_ai;      /* the mission says so */
    bool spawns_on_each_client; /* what the server does too */
    const char *caching_module; /* the class of one, or NULL */
} Scenario;

static inline bool stated_on(Stated stated) {
    return stated.value != 0;
}

/* Each editor's reader fills a scenario whose job, config and mission are set. */
void scenario_read_eden(Scenario *scenario);
void scenario_read_classic(Scenario *scenario);
Node *scenario_document(Scenario *scenario);
void scenario_release(Scenario *scenario);

extern const char *const SIDE_NAMES[SIDE_COUNT + 1];

bool scenario_is_on_a_map(Vec3 position);
bool scenario_sides_fight(const Scenario *scenario, Side first, Side second);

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
/* `holder` has its `position`. */
Part scenario_add_logic(Scenario *scenario, const Entry *entry, const Entry *holder,
                        EditorLabel editor, bool is_slot);
/* Only for what scripts can hold: it is not tallied, and has no init field. */
Part scenario_list_logic(Scenario *scenario, const Entry *entry, const Entry *holder,
                         ScenarioLogic logic);
void scenario_add_marker(Scenario *scenario, const Entry *entry);
void scenario_add_init(Scenario *scenario, const Entry *holder, Part owner);
void scenario_read_presence(const Scenario *scenario, const Entry *holder, ScenarioObject *object);
void scenario_read_friendship(Scenario *scenario);
/* By the names that the editors give sides. */
Side scenario_side_named(const Scenario *scenario, const Entry *name);
Side scenario_side(const Scenario *scenario, const Entry *entry);
Pace scenario_pace(const Scenario *scenario, const Entry *entry);

#endif
