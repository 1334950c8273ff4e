/* Makes a track for each person in an OCAP recording, and hands on those of its AI. */
#include "base/number.h"
#include "base/text.h"
#include "read/ocap/people.h"
#include "read/recording/slots.h"

/* Samples may stop this many frames, or this share, short of `endFrame`. */
static const double FRAMES_TO_SPARE = 10;
static const double SHARE_TO_SPARE = 0.05;
/* In metres a second. Someone on foot who is faster than this was moved by a script. */
static const double TELEPORT_SPEED = 100;

typedef struct {
    const Ocap *ocap;
    RecordingBuilder *builder;
    OcapPeople people;
    ARRAY(Arrival) arrivals; /* one for each person */
    double end;              /* of the last stint of all */
    size_t teleports;
} Tracker;

static Arrival arrival_of(const Tracker *tracker, const OcapStint *stint) {
    const OcapFrame *frames = stint->unit->frames;
    size_t first = 0;
    while (!frames[first].located) {
        first++;
    }
    return (Arrival){.name = ocap_text(tracker->ocap, stint->name),
                     .joins_at = ocap_time(tracker->ocap, stint_frame(stint, stint->from)),
                     .starts = {frames[stint->from].position, frames[first].position}};
}

/* The recorder's class of the vehicle, but for those that it abbreviates. */
static const char *mount_of(const Ocap *ocap, const OcapFrame *frame) {
    static const char *const NAMES[][2] = {
        {"", "vehicle"}, {"unknown", "vehicle"},      {"heli", "helicopter"},
        {"sea", "boat"}, {"static-weapon", "static"}, {"static-mortar", "static"}};
    if (!frame->mounted && frame->vehicle == NONE) {
        return NULL;
    }
    const char *class_name = frame->vehicle != NONE
                                 ? ocap_text(ocap, ocap->entities.items[frame->vehicle].class_name)
                                 : "";
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal_caseless(class_name, NAMES[i][0])) {
            return NAMES[i][1];
        }
    }
    return class_name;
}

static Sample sample_of(const Tracker *tracker, const OcapStint *stint, size_t at) {
    const OcapFrame *frame = &stint->unit->frames[at];
    Sample sample = sample_at(ocap_time(tracker->ocap, stint_frame(stint, at)), frame->position);
    sample.heading = frame->heading;
    sample.mount = mount_of(tracker->ocap, frame);
    return sample;
}

static void add_stint(Tracker *tracker, const OcapStint *stint, const char *player,
                      bool returning) {
    const OcapFrame *frames = stint->unit->frames;
    Sample last = {0};
    bool was_mounted = false;
    for (size_t at = stint->from; at <= stint->to; at++) {
        if (!frames[at].located) {
            continue;
        }
        Sample sample = sample_of(tracker, stint, at);
        const bool teleported = at > stint->from && !was_mounted && !frames[at].mounted &&
                                vec_distance(METRIC_GROUND, last.position, sample.position) >
                                    TELEPORT_SPEED * (sample.time - last.time);
        tracker->teleports += teleported;
        sample.cut = teleported || (returning && at == stint->from);
        builder_add(tracker->builder, player, sample, stint->unit->place.offset);
        last = sample;
        was_mounted = frames[at].mounted;
    }
}

static void add_absence(const Tracker *tracker, const OcapStint *stint, const char *player,
                        double time) {
    Sample sample = sample_of(tracker, stint, stint->to);
    sample.time = time;
    sample.cut = true;
    sample.present = false;
    builder_add(tracker->builder, player, sample, stint->unit->place.offset);
}

/* The next captured frame. After a death it is a moment later, because an entity has to be there
 * on the frame on which it dies. */
static double absent_from(const Tracker *tracker, const OcapStint *stint) {
    const double rate = tracker->builder->mission->settings.frame_rate;
    return ocap_time(tracker->ocap, stint_frame(stint, stint->to) + 1) +
           (stint->died_at >= 0 ? smaller(1 / rate, tracker->ocap->delay / 2) : 0);
}

static void add_event(const Tracker *tracker, Event event, Place place) {
    event.place = place;
    event.group = event.vehicle = NONE;
    ARRAY_PUSH(&tracker->builder->events, event);
}

/* The player's last `disconnected` event, if that is not before the frame; else NULL. */
static const OcapEvent *disconnect_from(const Ocap *ocap, Index name, int64_t frame) {
    const Index last = ocap->texts.items[name].last_left;
    return last != NONE && ocap->events.items[last].frame >= frame ? &ocap->events.items[last]
                                                                   : NULL;
}

/* A dead player's machine stays until they disconnect. Returns when the track ends. */
static double add_departure(const Tracker *tracker, const OcapStint *stint, const char *player) {
    const OcapEvent *leaving =
        disconnect_from(tracker->ocap, stint->name, stint_frame(stint, stint->to));
    const double last = ocap_time(tracker->ocap, stint_frame(stint, stint->to));
    const double absent = absent_from(tracker, stint);
    const bool disconnects = leaving != NULL;
    if (absent > tracker->end || (!disconnects && stint->died_at < 0)) {
        return last;
    }
    const double left =
        disconnects
            ? smaller(larger(ocap_time(tracker->ocap, leaving->frame), absent), tracker->end)
            : tracker->end;
    add_absence(tracker, stint, player, absent);
    if (left > absent) {
        add_absence(tracker, stint, player, left);
    }
    if (disconnects && ocap_time(tracker->ocap, leaving->frame) <= tracker->end) {
        add_event(
            tracker,
            (Event){.time = left, .type = EVENT_DISCONNECT, .entity = NONE, .machine = player},
            leaving->place);
    }
    return left;
}

/* Only the first death is the entity's. After a respawn the player goes on as a camera. */
static void add_person(Tracker *tracker, const OcapPerson *person, const Arrival *arrival) {
    const OcapStint *fatal = NULL;
    double ends_at = 0;
    for (Index i = person->first_stint; i != NONE; i = tracker->people.stints.items[i].next) {
        const OcapStint *stint = &tracker->people.stints.items[i];
        const OcapStint *next =
            stint->next != NONE ? &tracker->people.stints.items[stint->next] : NULL;
        add_stint(tracker, stint, arrival->name, i != person->first_stint);
        fatal = fatal == NULL && stint->died_at >= 0 ? stint : fatal;
        if (next == NULL) {
            ends_at = add_departure(tracker, stint, arrival->name);
        } else if (stint_frame(next, next->from) > stint_frame(stint, stint->to) + 1) {
            add_absence(tracker, stint, arrival->name, absent_from(tracker, stint));
        }
    }
    if (fatal != NULL && arrival->slot != NONE &&
        ocap_time(tracker->ocap, fatal->died_at) <= ends_at) {
        add_event(tracker,
                  (Event){.time = ocap_time(tracker->ocap, fatal->died_at),
                          .type = EVENT_DIE,
                          .entity = arrival->slot},
                  fatal->unit->place);
    }
}

static void note_assumptions(const Tracker *tracker) {
    RecordingBuilder *builder = tracker->builder;
    size_t seated = 0;
    for (size_t i = 0; i < tracker->arrivals.count; i++) {
        seated += tracker->arrivals.items[i].slot != NONE;
    }
    const bool replays_ai = builder->recorded.count > 0;
    if (!replays_ai || seated < tracker->arrivals.count) {
        builder_assume(builder,
                       "OCAP: %zu of %zu player%s started within %d m of a playable slot and took "
                       "it; any others are cameras.%s",
                       seated, tracker->arrivals.count, text_plural(tracker->arrivals.count),
                       SLOT_METERS,
                       replays_ai ? "" : " The AI follows the mission, not the recording.");
    }
    if (tracker->teleports > 0) {
        builder_assume(builder,
                       "OCAP: %zu step%s on foot faster than %g m/s counted as a teleport.",
                       tracker->teleports, text_plural(tracker->teleports), TELEPORT_SPEED);
    }
}

/* The last frame on which a player's unit has a sample, alive or not. -1 where a death or a
 * disconnect explains why there is none after it. */
static int64_t unexplained_end(const Tracker *tracker) {
    int64_t end = -1;
    bool explained = false;
    for (size_t i = 0; i < tracker->people.stints.count; i++) {
        const OcapStint *stint = &tracker->people.stints.items[i];
        const int64_t last = stint_frame(stint, stint->unit->frame_count - 1);
        const int64_t played_until = stint_frame(stint, stint->to);
        const bool left = stint->died_at >= 0 ||
                          disconnect_from(tracker->ocap, stint->name, played_until - 1) != NULL;
        if (last > end) {
            end = last;
            explained = left;
        } else if (last == end) {
            explained = explained && left;
        }
    }
    return explained ? -1 : end;
}

static void check_length(const Tracker *tracker) {
    const Ocap *ocap = tracker->ocap;
    const double stated = (double)ocap->end_frame;
    const double enough = stated - larger(FRAMES_TO_SPARE, SHARE_TO_SPARE * stated);
    const int64_t end =
        tracker->people.stints.count > 0 ? unexplained_end(tracker) : ocap->last_frame;
    if (end >= 0 && (double)end < enough) {
        findings_add(&tracker->builder->job->findings, RULE_RECORDING_ENDS_EARLY, ocap->end_place,
                     "the %ssamples stop at frame %s of %s",
                     end < ocap->last_frame ? "players' " : "", number_grouped((double)end, 0).text,
                     number_grouped(stated, 0).text);
    } else if (tracker->people.stints.count > 0 && tracker->end < enough * ocap->delay) {
        builder_assume(tracker->builder, "OCAP: nobody plays after frame %s of %s.",
                       number_grouped(tracker->end / ocap->delay, 0).text,
                       number_grouped(stated, 0).text);
    }
}

static void add_people(Tracker *tracker) {
    const OcapPeople *people = &tracker->people;
    for (size_t i = 0; i < people->stints.count; i++) {
        const OcapStint *stint = &people->stints.items[i];
        tracker->end =
            larger(tracker->end, ocap_time(tracker->ocap, stint_frame(stint, stint->to)));
    }
    for (size_t i = 0; i < people->list.count; i++) {
        const OcapStint *first = &people->stints.items[people->list.items[i].first_stint];
        ARRAY_PUSH(&tracker->arrivals, arrival_of(tracker, first));
    }
    slots_assign(&tracker->builder->job->arena, tracker->builder->mission, tracker->arrivals.items,
                 tracker->arrivals.count);
    for (size_t i = 0; i < tracker->arrivals.count; i++) {
        add_person(tracker, &people->list.items[i], &tracker->arrivals.items[i]);
    }
}

static void add_recorded(const Ocap *ocap, RecordingBuilder *builder) {
    Arena ids = {0};
    for (Index i = 0; i < (Index)ocap->entities.count; i++) {
        const OcapEntity *item = &ocap->entities.items[i];
        const Index entity = builder_recorded_entity(builder, ocap_entity_id(&ids, ocap, i));
        if (entity != NONE && item->fix_count > 0) {
            builder_add_recorded(builder, entity, item->fixes, item->fix_count);
        }
    }
    arena_release(&ids);
}

void ocap_add_tracks(const Ocap *ocap, RecordingBuilder *builder) {
    Tracker tracker = {.ocap = ocap, .builder = builder, .people = ocap_people_find(ocap)};
    builder->terrain = ocap->terrain;
    add_recorded(ocap, builder);
    if (tracker.people.stints.count == 0 && builder->recorded.count == 0) {
        builder_refuse(builder, RULE_BAD_VALUE, PLACE_WHOLE_FILE,
                       "Use a recording of a played game.",
                       "the OCAP recording is empty: no unit in it is a living player");
    } else {
        add_people(&tracker);
        note_assumptions(&tracker);
        check_length(&tracker);
    }
    if (ocap->pauses != NULL) {
        builder_assume(builder, "%s", ocap->pauses);
    }
    ocap_people_free(&tracker.people);
    ARRAY_FREE(&tracker.arrivals);
}
