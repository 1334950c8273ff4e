/* A mission as the rules and the simulator see it, whatever file it came from. References are
 * indexes into its lists, or NONE. Each item keeps its document node, so that a rule can point at
 * any of its keys. A mission lives in its job's arena and is never changed once bound; to try
 * other settings, copy the struct and the lists that are to differ. */
#ifndef LODLINT_MODEL_MISSION_H
#define LODLINT_MODEL_MISSION_H

#include "model/areas.h"
#include "model/assumption.h"
#include "model/document.h"
#include "model/policy.h"
#include "model/route.h"
#include "model/settings.h"
#include "model/zone.h"

typedef enum {
    SEAT_CARGO,
    SEAT_DRIVER,
    SEAT_GUNNER
} Seat;

/* `traits`: facts for the rules; few bear on a replay. Bit i is named TRAIT_NAMES[i]. */
typedef enum {
    TRAIT_AIRCRAFT = 1 << 0,
    TRAIT_ANTI_AIR = 1 << 1,
    TRAIT_ARTILLERY = 1 << 2,
    TRAIT_RADAR = 1 << 3,
    TRAIT_SIMPLE_OBJECT = 1 << 4,      /* drawn but never simulated, whatever its flag */
    TRAIT_HIDDEN = 1 << 5,             /* hidden until a trigger shows it */
    TRAIT_DISABLED_IN_EDITOR = 1 << 6, /* simulation is unticked there */
    TRAIT_WAITS_FOR_TRIGGER = 1 << 7,  /* a group whose route goes on after a trigger */
    TRAIT_PLAYER_START = 1 << 8,       /* a playable entity that only marks where players start */
    TRAIT_ONLY_RECORDED = 1 << 9, /* a recorded entity that is absent among made-up players too */
    TRAIT_FIGHTS_FAR = 1 << 10,   /* as a sniper does, or anyone against aircraft */
    TRAIT_HUNTS = 1 << 11,        /* it goes to fights that are far from it */
    TRAIT_ON_CALL = 1 << 12,      /* it gets orders during play */
    TRAIT_AWAITED = 1 << 13,      /* a trigger, a script or another group waits for it */
    TRAIT_SCRIPTED = 1 << 14,     /* a script or a module has it in hand */
    TRAIT_ROAMS = 1 << 15,        /* it moves, by a way that is not known */
    TRAIT_KEPT_AWAKE = 1 << 16,   /* its author took the flag off */
    TRAIT_TRANSFERRED = 1 << 17,  /* a script moves it between machines, or goes by its flag */
    TRAIT_SPAWNED = 1 << 18,      /* by a script or a module, so the editor does not have it */
    TRAIT_POSITION_GUESSED = 1 << 19, /* so nobody is said to see it appear */
    TRAIT_CONTESTED = 1 << 20         /* enemy AI are sent to where it is */
} Trait;
enum {
    TRAIT_COUNT = 21,
    /* Enemies this near may be meant to fight, whatever the activation distance. */
    FIGHTING_METERS = 800
};

/* `editor`: how a designer finds the item in the game's editor. Each may be NULL. */
typedef struct {
    const char *name;
    const char *class_name; /* the key is `class` */
    const char *layer;
    const char *callsign;
} EditorLabel;

typedef struct {
    double distance;
    int64_t memory;
} Level;

/* An entity's streaming and detail keys. */
typedef struct {
    double size; /* NAN when it has none */
    int64_t memory;
    const Level *levels;
    Index level_count;
    Index asset;          /* below Mission.asset_count, or NONE */
    double hide_distance; /* INFINITY when it has none */
} Detail;

typedef struct {
    const char *id;
    const Node *node;
    Vec3 position; /* its start: from `rides`, else `location`, else `position` */
    Kind kind;
    Index side; /* its own; see entity_side */
    Index group;
    Index rides;
    Seat seat;
    Index location;
    Index schedule;
    Index policy;       /* its own */
    const Vec3 *anchor; /* or NULL */
    uint32_t traits;
    double speed;       /* along its schedule */
    double cost;        /* NAN: by kind */
    const Route *route; /* or NULL */
    const char *owner;  /* a machine's name; NULL is the server */
    Think think;        /* the mission's, with the entity's own keys laid over it */
    Detail detail;
    const EditorLabel *editor; /* or NULL */
    bool dynamic;
    bool playable;
    bool recorded;
    bool can_wake;
    bool simulated;
    bool drawn_out;    /* its `chance`, or its group's, left it out */
    bool may_be_drawn; /* with another seed */
} Entity;

typedef struct {
    const char *id;
    const Node *node;
    Index side;
    Index leader; /* as written, or NONE; it is one of the members */
    Index policy;
    const Vec3 *anchor; /* or NULL */
    double chance;
    bool dynamic;
    uint32_t traits;
    const char *owner;
    const Route *route;
    const EditorLabel *editor;
    const Index *members; /* at the start, in file order */
    Index member_count;
} Group;

typedef struct {
    const char *id;
    const Node *node;
    Vec3 position;
    double capacity; /* the most NPCs at once; INFINITY when it has none */
    bool any_activity;
    const char *const *activities;
    Index activity_count;
} Location;

typedef struct {
    Index from;
    Index to;
    double length; /* NAN: the distance between its ends */
    bool one_way;
    const Node *node;
} Link;

typedef struct {
    const Node *node;
    double from; /* seconds after midnight, below 86,400 */
    double to;   /* up to 86,400; at or below `from` when the block crosses midnight */
    Index location;
    const char *activity; /* or NULL */
    double priority;
    const Index *days; /* on which it starts, each once */
    Index day_count;   /* 0 for every day */
    bool days_refused;
} Block;

/* Seconds into a schedule's period. */
typedef struct {
    double from;
    double to;
    Index block; /* NONE for a gap */
} DaySpan;

typedef struct {
    const char *id;
    const Node *node;
    const Block *blocks;
    double period; /* the clock's cycle, or one day if no block names days */
    /* The winning block at each time of the period. Neighbours differ, and only the last may end
     * past the period. */
    const DaySpan *spans;
    Index block_count;
    Index span_count;
} Schedule;

typedef enum {
    EVENT_DIE,
    EVENT_JOIN,
    EVENT_GET_IN,
    EVENT_GET_OUT,
    EVENT_CREATE,
    EVENT_SET_OWNER,
    EVENT_ENABLE,
    EVENT_DISABLE,
    EVENT_SET_DYNAMIC,
    EVENT_DISCONNECT,
    EVENT_COMMAND,
    EVENT_SET_SCHEDULE,
    EVENT_SET_CLOCK,
    EVENT_TYPE_COUNT
} EventType;

typedef struct {
    Place place;
    double time;
    EventType type;
    Index entity;
    Index copies; /* how many entities after that one it names too, through their `count` */

    Index group;
    Index vehicle;
    Index schedule;
    Index day;    /* of `set_clock`, or NONE */
    double clock; /* likewise: seconds after midnight */
    Seat seat;
    bool value;
    const char *machine; /* NULL is the server */
    const char *name;    /* of the script command */
} Event;

typedef struct {
    const char *id;
    const Node *node;
    const Zone *area;    /* NULL for a condition that is not known */
    const Event *events; /* their times mean nothing */
    Index event_count;
    double delay;
    bool fired;                /* on frame 0, wherever the players are */
    const EditorLabel *editor; /* or NULL */
} Trigger;

typedef struct {
    Index first;
    Index second;
} SidePair;

typedef struct {
    const Node *document;
    const char *name; /* or NULL */
    Settings settings;
    const char *host;   /* the player whose machine is the server, or NULL */
    const Areas *areas; /* or NULL: the world is one area */

    const Entity *entities;
    const Group *groups;
    const Location *locations;
    const Link *links;
    const Schedule *schedules;
    const Event *events;
    const Trigger *triggers;
    const Policy *policies;
    const char *const *machines; /* headless clients */
    const char *const *sides;
    const SidePair *enemies;
    const Assumption *assumptions;
    Index entity_count;
    Index group_count;
    Index location_count;
    Index link_count;
    Index schedule_count;
    Index event_count;
    Index trigger_count;
    Index policy_count;
    Index machine_count;
    Index side_count;
    Index enemy_count;
    Index assumption_count;
    Index asset_count;
} Mission;

/* The words of the file format, indexed by the enums. */
extern const char *const KIND_NAMES[KIND_COUNT];
extern const char *const SEAT_NAMES[SEAT_GUNNER + 1];
extern const char *const EVENT_NAMES[EVENT_TYPE_COUNT];
extern const char *const TRAIT_NAMES[TRAIT_COUNT];
extern const char SERVER_NAME[];
/* Of an item's mapping from a trait's name to what a reader found it by. */
extern const char TRAIT_EVIDENCE_KEY[];

static inline bool kind_is_ai(Kind kind) {
    return kind == KIND_CHARACTER || kind == KIND_VEHICLE;
}

/* At the start: its group's flag, or its own when it is in none. */
static inline bool entity_is_flagged(const Mission *mission, const Entity *entity) {
    return entity->group != NONE ? mission->groups[entity->group].dynamic : entity->dynamic;
}

/* Whether it is absent unless a player is in it. */
static inline bool entity_needs_player(const Mission *mission, const Entity *entity) {
    const bool is_filled = mission->settings.empty_slots == EMPTY_SLOTS_AI &&
                           (entity->traits & TRAIT_PLAYER_START) == 0;
    return entity->drawn_out || (entity->playable && !is_filled);
}

/* Whether it has a schedule, or an event could give it one. */
static inline bool entity_may_follow_schedule(const Mission *mission, const Entity *entity) {
    return entity->location != NONE && mission->schedule_count > 0;
}

/* Its own route, else its group's, else NULL. */
static inline const Route *entity_route(const Mission *mission, const Entity *entity) {
    return entity->route == NULL && entity->group != NONE ? mission->groups[entity->group].route
                                                          : entity->route;
}

/* Whether the event applies to the entity, which is in `group` (or NONE). */
static inline bool event_names(const Event *event, Index entity, Index group) {
    if (event->entity != NONE) {
        return entity >= event->entity && entity <= event->entity + event->copies;
    }
    return group != NONE && event->group == group;
}

/* Who stands for it in a label: the leader that it names, else its first member of any kind. */
static inline const Entity *group_figurehead(const Mission *mission, const Group *group) {
    return &mission->entities[group->leader != NONE ? group->leader : group->members[0]];
}

/* Of the lowest of these traits, which must not be none. */
const char *trait_name(uint32_t traits);
/* Its own side, else that of `group` (its group now, or NONE). */
Index entity_side(const Mission *mission, const Entity *entity, Index group);
/* Modelled nanoseconds for one full update while it counts as `kind`. */
int64_t entity_cost_ns(const Mission *mission, const Entity *entity, Kind kind);
int64_t cost_to_ns(double microseconds);

/* The timed events and then each trigger's, for a caller to whom their times do not matter. */
typedef struct {
    const Event *const *items;
    size_t count;
} EventList;

EventList mission_all_events(Arena *arena, const Mission *mission);
const char *trigger_label(Arena *arena, const Trigger *trigger);
/* The texts of its assumptions, as many as it has. */
const char *const *mission_assumption_texts(Arena *arena, const Mission *mission);

/* For messages: the id alone, or what the editor shows, then its layer, map position and id. A
 * group's label goes after the word "group". */
const char *entity_label(Arena *arena, const Entity *entity);
const char *group_label(Arena *arena, const Mission *mission, const Group *group);

#endif
