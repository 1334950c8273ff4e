/* What is kept of an OCAP recording. It counts in captured frames, and holds each text once. */
#ifndef LODLINT_READ_OCAP_BATTLE_H
#define LODLINT_READ_OCAP_BATTLE_H

#include "model/recorded.h"
#include "read/ocap/ocap.h"

/* A unit that is ever played, on one frame. */
typedef struct {
    Vec3 position; /* its own, or its vehicle's */
    double heading;
    Index player;  /* the name; NONE while it is no player */
    Index vehicle; /* the entity that lists it as crew, or NONE */
    bool located;
    bool alive;
    bool mounted;
} OcapFrame;

/* From this frame on, a unit is in this group. */
typedef struct {
    int64_t frame;
    Index side;
    Index group;
} OcapPosting;

/* The indexes are those of texts, or NONE. */
typedef struct {
    Place place;
    bool is_vehicle;
    Index id;
    Index name;
    Index class_name;
    int64_t first_frame;
    int64_t killed_at; /* the frame of its first `killed` event, or -1 */
    OcapFrame *frames; /* NULL unless it is ever played */
    size_t frame_count;
    Fix *fixes; /* while it is a living AI or a whole vehicle; in seconds once all is read */
    size_t fix_count;
    const OcapPosting *postings;
    size_t posting_count;
} OcapEntity;

/* A run of frames on which a vehicle lists one unit as its crew. */
typedef struct {
    Index rider_id;
    Index vehicle;
    int64_t from;
    int64_t to;
} OcapRide;

typedef struct {
    Place place;
    int64_t frame;
    Index who; /* a player's name, or for a death the victim's id */
    enum {
        OCAP_KILLED,
        OCAP_CONNECTED,
        OCAP_DISCONNECTED
    } kind;
} OcapEvent;

/* An item of `times`: the mission's clock on a frame. */
typedef struct {
    double frame;
    double time;
} OcapTime;

typedef struct {
    const char *text;
    Index entity;    /* the first that has it as its id, or NONE */
    Index last_ride; /* of the unit that has it as its id, or NONE */
    Index last_left; /* the last `disconnected` event of the player of this name, or NONE */
} OcapText;

struct Ocap {
    const Source *source;
    const char *terrain; /* "" when it names none */
    const char *name;    /* or NULL */
    double delay;        /* seconds from one frame to the next */
    Place delay_place;
    int64_t end_frame; /* as stated, or -1 */
    Place end_place;
    int64_t last_frame;   /* that any unit has a sample for, or -1 */
    size_t never_located; /* AI that are alive only at [0, 0] */
    size_t sample_count;
    ARRAY(OcapText) texts;
    ARRAY(OcapEntity) entities;
    ARRAY(OcapRide) rides;
    ARRAY(OcapEvent) events;
    ARRAY(OcapTime) times;
    const char *pauses; /* an assumption about `times`, or NULL */
};

static inline const char *ocap_text(const Ocap *ocap, Index text) {
    return text != NONE ? ocap->texts.items[text].text : "";
}

static inline double ocap_time(const Ocap *ocap, int64_t frame) {
    return (double)frame * ocap->delay;
}

static inline RecordedTrack ocap_track(const OcapEntity *entity) {
    return (RecordedTrack){.entity = NONE, .fixes = entity->fixes, .fix_count = entity->fix_count};
}

/* Fills a zeroed Ocap, whose arrays the caller frees. False after a failure or a finding. */
bool ocap_parse(Job *job, Ocap *ocap, Stream *stream, bool with_ai);
/* Takes the players off the frames between a disconnect and their return. The events are sorted. */
void ocap_clear_absences(Ocap *ocap);
/* The id that it has in a mission, such as "unit-12". */
const char *ocap_entity_id(Arena *arena, const Ocap *ocap, Index entity);

#endif
