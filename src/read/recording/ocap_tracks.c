/* Makes a track for each person in an OCAP recording. A person's life there is a series of stints:
 * runs of frames on which they play one unit that is alive. */
#include "base/input_limits.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/native/json_scan.h"
#include "read/recording/ocap.h"
#include "read/recording/slots.h"

/* In metres a second. Someone on foot who is faster than this was moved by a script. */
static const double TELEPORT_SPEED = 100;

typedef struct {
    const OcapUnit *unit;
    Index name;
    size_t from; /* in the unit's frames; both ends have a position */
    size_t to;
    int64_t died_at; /* a frame, or -1 */
    Index next;      /* the person's next stint, or NONE */
} Stint;

typedef struct {
    Index first_stint;
    Index last_stint;
} Person;

typedef struct {
    const Ocap *ocap;
    ARRAY(Stint) stints;
    ARRAY(Person) people;
    ARRAY(Arrival) arrivals; /* one for each person */
    double end;              /* of the last stint of all */
    size_t teleports;
} Tracker;

static int64_t frame_of(const Stint *stint, size_t at) {
    return stint->unit->first_frame + (int64_t)at;
}

static double time_of(const Tracker *tracker, int64_t frame) {
    return (double)frame * tracker->ocap->delay;
}

/* `end` is the first of the unit's frames after the stint. */
static int64_t death_after(const Stint *stint, size_t end) {
    const OcapUnit *unit = stint->unit;
    const bool seen_dead = end < unit->frames.count && !unit->frames.items[end].alive;
    const bool killed =
        unit->killed_at >= frame_of(stint, stint->to) && unit->killed_at <= frame_of(stint, end);
    return seen_dead || killed ? frame_of(stint, stint->to) + 1 : -1;
}

static void find_stints(Tracker *tracker, const OcapUnit *unit) {
    const OcapFrame *frames = unit->frames.items;
    for (size_t at = 0; at < unit->frames.count;) {
        if (frames[at].name == NONE || !frames[at].alive || frames[at].position == 0) {
            at++;
            continue;
        }
        Stint stint = {unit, frames[at].name, at, at, -1, NONE};
        for (; at < unit->frames.count && frames[at].name == stint.name && frames[at].alive; at++) {
            stint.to = frames[at].position != 0 ? at : stint.to;
        }
        stint.died_at = death_after(&stint, at);
        tracker->end = larger(tracker->end, time_of(tracker, frame_of(&stint, stint.to)));
        ARRAY_PUSH(&tracker->stints, stint);
    }
}

static int by_start(const void *left, const void *right, const void *context) {
    (void)context;
    const Stint *a = left;
    const Stint *b = right;
    return SORT_COMPARE(frame_of(a, a->from), frame_of(b, b->from));
}

static Arrival arrival_of(const Tracker *tracker, const Stint *stint) {
    const OcapFrame *frames = stint->unit->frames.items;
    size_t first = 0;
    while (frames[first].position == 0) {
        first++;
    }
    return (Arrival){.name = tracker->ocap->names.items[stint->name].text,
                     .joins_at = time_of(tracker, frame_of(stint, stint->from)),
                     .starts = {ocap_position(tracker->ocap, frames[stint->from].position),
                                ocap_position(tracker->ocap, frames[first].position)}};
}

/* Who of that name is free to start the stint, best the one who had its unit; or NULL. Two units
 * played at once under one name are two people. */
static Person *find_person(const Tracker *tracker, const Stint *stint) {
    Person *found = NULL;
    for (size_t i = 0; i < tracker->people.count; i++) {
        const Stint *last = &tracker->stints.items[tracker->people.items[i].last_stint];
        if (last->name == stint->name && frame_of(last, last->to) < frame_of(stint, stint->from) &&
            (found == NULL || last->unit == stint->unit)) {
            found = &tracker->people.items[i];
        }
    }
    return found;
}

/* Stops at one too many, whom the builder then refuses. */
static void find_people(Tracker *tracker) {
    sort_stable(tracker->stints.items, tracker->stints.count, sizeof(Stint), by_start, NULL);
    for (size_t i = 0; i < tracker->stints.count && tracker->people.count <= LIMIT_PLAYERS; i++) {
        Person *person = find_person(tracker, &tracker->stints.items[i]);
        if (person != NULL) {
            tracker->stints.items[person->last_stint].next = (Index)i;
            person->last_stint = (Index)i;
        } else {
            ARRAY_PUSH(&tracker->people, (Person){(Index)i, (Index)i});
            ARRAY_PUSH(&tracker->arrivals, arrival_of(tracker, &tracker->stints.items[i]));
        }
    }
}

static Sample sample_of(const Tracker *tracker, const Stint *stint, size_t at) {
    const OcapFrame *frame = &stint->unit->frames.items[at];
    Sample sample = sample_at(time_of(tracker, frame_of(stint, at)),
                              ocap_position(tracker->ocap, frame->position));
    const char *items[2];
    json_scan_items(tracker->ocap->builder->source->bytes + frame->sample, items, COUNT_OF(items));
    if (!json_scan_number(items[1], &sample.heading)) {
        sample.heading = NAN;
    }
    return sample;
}

static void add_stint(Tracker *tracker, const Stint *stint, const char *player, bool returning) {
    const OcapFrame *frames = stint->unit->frames.items;
    Sample last = {0};
    bool was_mounted = false;
    for (size_t at = stint->from; at <= stint->to; at++) {
        if (frames[at].position == 0) {
            continue;
        }
        Sample sample = sample_of(tracker, stint, at);
        const bool teleported = at > stint->from && !was_mounted && !frames[at].mounted &&
                                vec_distance(METRIC_GROUND, last.position, sample.position) >
                                    TELEPORT_SPEED * (sample.time - last.time);
        tracker->teleports += teleported;
        sample.cut = teleported || (returning && at == stint->from);
        builder_add(tracker->ocap->builder, player, sample, frames[at].sample);
        last = sample;
        was_mounted = frames[at].mounted;
    }
}

static uint32_t end_offset(const Stint *stint) {
    return stint->unit->frames.items[stint->to].sample;
}

static void add_absence(const Tracker *tracker, const Stint *stint, const char *player,
                        double time) {
    Sample sample = sample_of(tracker, stint, stint->to);
    sample.time = time;
    sample.cut = true;
    sample.present = false;
    builder_add(tracker->ocap->builder, player, sample, end_offset(stint));
}

/* The next captured frame. After a death it is a moment later, because an entity has to be there
 * on the frame on which it dies. */
static double absent_from(const Tracker *tracker, const Stint *stint) {
    const double rate = tracker->ocap->builder->mission->settings.frame_rate;
    return time_of(tracker, frame_of(stint, stint->to) + 1) +
           (stint->died_at >= 0 ? smaller(1 / rate, tracker->ocap->delay / 2) : 0);
}

static void add_event(const Tracker *tracker, Event event, uint32_t offset) {
    RecordingBuilder *builder = tracker->ocap->builder;
    event.place = place_at(builder->source, offset);
    event.group = event.vehicle = NONE;
    ARRAY_PUSH(&builder->events, event);
}

/* A dead player's machine stays until they disconnect. Returns when the track ends. */
static double add_departure(const Tracker *tracker, const Stint *stint, const char *player) {
    const OcapName *name = &tracker->ocap->names.items[stint->name];
    const double last = time_of(tracker, frame_of(stint, stint->to));
    const double absent = absent_from(tracker, stint);
    const bool disconnects = name->left_at >= frame_of(stint, stint->to);
    if (absent > tracker->end || (!disconnects && stint->died_at < 0)) {
        return last;
    }
    const double left = disconnects
                            ? smaller(larger(time_of(tracker, name->left_at), absent), tracker->end)
                            : tracker->end;
    add_absence(tracker, stint, player, absent);
    if (left > absent) {
        add_absence(tracker, stint, player, left);
    }
    if (disconnects && time_of(tracker, name->left_at) <= tracker->end) {
        add_event(
            tracker,
            (Event){.time = left, .type = EVENT_DISCONNECT, .entity = NONE, .machine = player},
            name->left_offset);
    }
    return left;
}

/* Only the first death is the entity's. After a respawn the player goes on as a camera. */
static void add_person(Tracker *tracker, const Person *person, const Arrival *arrival) {
    const Stint *fatal = NULL;
    double ends_at = 0;
    for (Index i = person->first_stint; i != NONE; i = tracker->stints.items[i].next) {
        const Stint *stint = &tracker->stints.items[i];
        const Stint *next = stint->next != NONE ? &tracker->stints.items[stint->next] : NULL;
        add_stint(tracker, stint, arrival->name, i != person->first_stint);
        fatal = fatal == NULL && stint->died_at >= 0 ? stint : fatal;
        if (next == NULL) {
            ends_at = add_departure(tracker, stint, arrival->name);
        } else if (frame_of(next, next->from) > frame_of(stint, stint->to) + 1) {
            add_absence(tracker, stint, arrival->name, absent_from(tracker, stint));
        }
    }
    if (fatal != NULL && arrival->slot != NONE && time_of(tracker, fatal->died_at) <= ends_at) {
        add_event(tracker,
                  (Event){.time = time_of(tracker, fatal->died_at),
                          .type = EVENT_DIE,
                          .entity = arrival->slot},
                  end_offset(fatal));
    }
}

static void note_assumptions(const Tracker *tracker) {
    RecordingBuilder *builder = tracker->ocap->builder;
    size_t seated = 0;
    for (size_t i = 0; i < tracker->arrivals.count; i++) {
        seated += tracker->arrivals.items[i].slot != NONE;
    }
    builder_assume(builder,
                   "OCAP: %zu of %zu player%s started within %d m of a playable slot and took it; "
                   "any others are cameras. The AI follows the mission, not the recording.",
                   seated, tracker->arrivals.count, text_plural(tracker->arrivals.count),
                   SLOT_METERS);
    if (tracker->teleports > 0) {
        builder_assume(builder,
                       "OCAP: %zu step%s on foot faster than %g m/s counted as a teleport.",
                       tracker->teleports, text_plural(tracker->teleports), TELEPORT_SPEED);
    }
}

void ocap_add_tracks(const Ocap *ocap) {
    RecordingBuilder *builder = ocap->builder;
    Tracker tracker = {.ocap = ocap};
    for (size_t i = 0; i < ocap->units.count; i++) {
        find_stints(&tracker, &ocap->units.items[i]);
    }
    if (tracker.stints.count == 0) {
        builder_refuse(builder, RULE_BAD_VALUE, PLACE_WHOLE_FILE,
                       "Use a recording of a played game.",
                       "the OCAP recording is empty: no unit in it is a living player");
        return;
    }
    find_people(&tracker);
    slots_assign(&builder->job->arena, builder->mission, tracker.arrivals.items,
                 tracker.arrivals.count);
    for (size_t i = 0; i < tracker.people.count; i++) {
        add_person(&tracker, &tracker.people.items[i], &tracker.arrivals.items[i]);
    }
    note_assumptions(&tracker);
    ARRAY_FREE(&tracker.stints);
    ARRAY_FREE(&tracker.people);
    ARRAY_FREE(&tracker.arrivals);
}
