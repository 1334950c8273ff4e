/* Tells an OCAP recording, has it parsed, and settles what needs the whole file: its times, who was
 * away, and where riders were. */
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/native/json_check.h"
#include "read/native/json_scan.h"
#include "read/ocap/battle.h"
#include "read/refusal.h"

#include <string.h>

/* A rider who is farther than this from their vehicle has a position that was not kept up. */
static const double STALE_METERS = 25;
/* The server's clock may run ahead of the frames by this much between two items of `times`. */
static const double DRIFT_SECONDS = 5;
static const double DRIFT_SHARE = 0.1;

static bool is_header_key(const char *key) {
    return json_scan_is(key, "captureDelay") || json_scan_is(key, "endFrame") ||
           json_scan_is(key, "worldName");
}

static bool is_foreign_key(const char *key) {
    return json_scan_is(key, "samples") || json_scan_is(key, "lodlint");
}

bool ocap_recognizes(const Source *source) {
    /* Most other JSON is spared the walk through its keys. */
    if (strstr(source->bytes, "\"entities\"") == NULL) {
        return false;
    }
    bool has_entities = false;
    bool has_header = false;
    const char *root = json_scan_space(source->bytes);
    JSON_EACH(key, *root == '{' ? root : NULL) {
        if (is_foreign_key(key)) {
            return false;
        }
        has_entities = has_entities || json_scan_is(key, "entities");
        has_header = has_header || is_header_key(key);
        if (has_entities && has_header) {
            return true;
        }
    }
    return false;
}

/* Any one list may fill the head, so one key that only OCAP has is enough. */
bool ocap_recognizes_head(const char *head) {
    const char *root = json_scan_space(head);
    bool has_mark = false;
    JSON_EACH(key, *root == '{' && *json_scan_value_end(root) == '\0' ? root : NULL) {
        if (is_foreign_key(key)) {
            return false;
        }
        has_mark = has_mark || is_header_key(key) || json_scan_is(key, "Markers") ||
                   json_scan_is(key, "EditorMarkers") || json_scan_is(key, "addonVersion") ||
                   (json_scan_is(key, "entities") && (strstr(key, "\"startFrameNum\"") != NULL ||
                                                      strstr(key, "\"positions\"") != NULL));
    }
    return has_mark;
}

static OcapEntity *entity_with_id(const Ocap *ocap, Index id) {
    const Index entity = ocap->texts.items[id].entity;
    return entity != NONE ? &ocap->entities.items[entity] : NULL;
}

/* Puts a rider whose own position is missing or stale where the vehicle is. `steps` bounds the
 * work that rides which overlap can ask for. */
static void carry(const Ocap *ocap, const OcapRide *ride, size_t *steps) {
    OcapEntity *unit = entity_with_id(ocap, ride->rider_id);
    const RecordedTrack vehicle = ocap_track(&ocap->entities.items[ride->vehicle]);
    if (unit == NULL || vehicle.fix_count == 0) {
        return;
    }
    size_t passed = 0;
    for (int64_t at = ride->from > unit->first_frame ? ride->from - unit->first_frame : 0;
         at <= ride->to - unit->first_frame && at<(int64_t)unit->frame_count && * steps> 0;
         at++, --*steps) {
        OcapFrame *frame = &unit->frames[at];
        const double now = (double)(unit->first_frame + at);
        Vec3 position;
        passed = recorded_seek(&vehicle, passed, now);
        frame->vehicle = ride->vehicle;
        if (frame->mounted && recorded_position(&vehicle, passed, now, &position) &&
            (!frame->located ||
             vec_distance(METRIC_GROUND, position, frame->position) > STALE_METERS)) {
            frame->position = position;
            frame->located = true;
        }
    }
}

static int by_frame(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const OcapEvent *)left)->frame, ((const OcapEvent *)right)->frame);
}

static void note_events(Ocap *ocap) {
    sort_stable(ocap->events.items, ocap->events.count, sizeof(OcapEvent), by_frame, NULL);
    for (size_t i = 0; i < ocap->events.count; i++) {
        const OcapEvent *event = &ocap->events.items[i];
        OcapEntity *victim = event->kind == OCAP_KILLED ? entity_with_id(ocap, event->who) : NULL;
        if (victim != NULL && victim->killed_at < 0) {
            victim->killed_at = event->frame;
        } else if (event->kind == OCAP_DISCONNECTED) {
            ocap->texts.items[event->who].last_left = (Index)i;
        }
    }
}

/* The recorder can be stopped and started, and a slow server captures late. The frames go on
 * without a gap, and only `times` tells. */
static const char *describe_pauses(Arena *arena, const Ocap *ocap) {
    const OcapTime *longest = NULL;
    double most = 0;
    double total = 0;
    size_t count = 0;
    for (size_t i = 1; i < ocap->times.count; i++) {
        const OcapTime *before = &ocap->times.items[i - 1];
        const double captured = (before[1].frame - before->frame) * ocap->delay;
        const double missed = before[1].time - before->time - captured;
        if (captured >= 0 && missed > larger(DRIFT_SECONDS + ocap->delay, DRIFT_SHARE * captured)) {
            count++;
            total += missed;
            longest = missed > most ? before : longest;
            most = larger(most, missed);
        }
    }
    if (longest == NULL) {
        return NULL;
    }
    return arena_format(arena,
                        "OCAP: `times` shows %zu pause%s in the recording, of %s s in all; the "
                        "longest is between frames %s and %s. The replay leaves paused time out.",
                        count, text_plural(count), number_grouped(total, 0).text,
                        number_grouped(longest->frame, 0).text,
                        number_grouped(longest[1].frame, 0).text);
}

static bool settle_times(Job *job, Ocap *ocap, double time_step) {
    const double longest_delay = 1e6;
    ocap->delay = time_step > 0 ? time_step : ocap->delay;
    if (!(ocap->delay > 0 && (time_step > 0 || ocap->delay <= longest_delay))) {
        refuse_input(job, RULE_BAD_VALUE, ocap->delay_place,
                     "the OCAP recording has no positive captureDelay",
                     "Give the seconds between its frames with --time-step.");
        return false;
    }
    for (size_t i = 0; i < ocap->entities.count; i++) {
        const OcapEntity *entity = &ocap->entities.items[i];
        for (size_t j = 0; j < entity->fix_count; j++) {
            entity->fixes[j].time *= ocap->delay;
        }
    }
    ocap->pauses = describe_pauses(&job->arena, ocap);
    return true;
}

static bool settle(Job *job, Ocap *ocap, double time_step) {
    size_t steps = 4 * ocap->sample_count;
    for (size_t i = 0; i < ocap->rides.count; i++) {
        carry(ocap, &ocap->rides.items[i], &steps);
    }
    note_events(ocap);
    ocap_clear_absences(ocap);
    return settle_times(job, ocap, time_step);
}

const Ocap *ocap_read(Job *job, const Source *source, Stream *stream, OcapOptions options) {
    /* Where the text is at hand, a fault in it is explained as in any other JSON file. */
    if (stream == NULL && !json_check(job, source)) {
        return NULL;
    }
    stream = stream != NULL ? stream : stream_of_source(job, source);
    Ocap *ocap = ARENA_NEW(&job->arena, Ocap, 1);
    *ocap = (Ocap){.source = source,
                   .terrain = "",
                   .delay_place = place_of_file(source),
                   .end_frame = -1,
                   .last_frame = -1};
    const bool parsed = ocap_parse(job, ocap, stream, options.with_ai);
    stream_close(stream);
    void *const lists[] = {ocap->texts.items, ocap->entities.items, ocap->rides.items,
                           ocap->events.items, ocap->times.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        (void)arena_adopt(&job->arena, lists[i]);
    }
    return parsed && settle(job, ocap, options.time_step) ? ocap : NULL;
}

const Source *ocap_source(const Ocap *ocap) {
    return ocap->source;
}

const char *ocap_entity_id(Arena *arena, const Ocap *ocap, Index entity) {
    const OcapEntity *item = &ocap->entities.items[entity];
    const char *kind = item->is_vehicle ? "vehicle" : "unit";
    if (item->id != NONE && ocap->texts.items[item->id].entity == entity) {
        return arena_format(arena, "%s-%s", kind, ocap_text(ocap, item->id));
    }
    return arena_format(arena, "%s at %d", kind, (int)entity);
}
