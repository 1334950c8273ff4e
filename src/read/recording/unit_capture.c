/* Reads the output of Arma's BIS_fnc_unitCapture and BIS_fnc_unitCaptureSimple, alone or pasted
 * into a script. A frame is [seconds, position, forward, up, velocity] or [seconds, position,
 * heading]. */
#include "base/number.h"
#include "base/text.h"
#include "read/native/json_scan.h"
#include "read/recording/readers.h"

#include <string.h>

/* Each of these steps over what it reads, and turns NULL or anything else into NULL. */
static const char *take(const char *at, char mark) {
    return at != NULL && *json_scan_space(at) == mark ? json_scan_space(at) + 1 : NULL;
}

static const char *take_number(const char *at, double *value) {
    at = at != NULL ? json_scan_space(at) : NULL;
    return json_scan_number(at, value) ? json_scan_token_end(at) : NULL;
}

static const char *take_vector(const char *at, Vec3 *vector) {
    at = take_number(take(at, '['), &vector->x);
    at = take_number(take(at, ','), &vector->y);
    return take(take_number(take(at, ','), &vector->z), ']');
}

static const char *take_frame(const char *at, Sample *sample) {
    at = take_number(take(at, '['), &sample->time);
    at = take(take_vector(take(at, ','), &sample->position), ',');
    if (take(at, '[') == NULL) {
        return take(take_number(at, &sample->heading), ']');
    }
    Vec3 vector = {0};
    at = take_vector(at, &vector);
    sample->heading = heading_of(vector.x, vector.y);
    while (take(at, ',') != NULL) {
        at = take_vector(take(at, ','), &vector);
    }
    return take(at, ']');
}

static bool starts_capture(const char *at) {
    double number = 0;
    Vec3 vector;
    return take_vector(take(take_number(take(take(at, '['), '['), &number), ','), &vector) != NULL;
}

/* The next capture outside comments, or NULL. */
static const char *find_capture(const char *at) {
    for (at += strcspn(at, "[/"); *at != '\0'; at += strcspn(at, "[/")) {
        if (text_starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (text_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end != NULL ? end + 2 : "";
        } else if (starts_capture(at)) {
            return at;
        } else {
            at++;
        }
    }
    return NULL;
}

bool unit_capture_recognizes(const Source *source) {
    return find_capture(source->bytes) != NULL;
}

static const char *refuse_frame(RecordingBuilder *builder, size_t offset) {
    builder_refuse(builder, RULE_SYNTAX, offset, "Paste the whole capture again.",
                   "the unit capture is cut short or damaged at this frame");
    return NULL;
}

/* Returns the end of the capture, or NULL once the recording is refused. */
static const char *read_capture(RecordingBuilder *builder, const char *capture,
                                const char *player) {
    double last_time = NAN;
    for (const char *at = take(capture, '[');;) {
        const size_t offset = (size_t)(json_scan_space(at) - builder->source->bytes);
        Sample sample = sample_at(0, (Vec3){0});
        at = take_frame(at, &sample);
        if (at == NULL) {
            return refuse_frame(builder, offset);
        }
        /* Times have six digits, so two frames late in a long capture can share one. */
        if (sample.time != last_time && !builder_add(builder, player, sample, offset)) {
            return NULL;
        }
        last_time = sample.time;
        if (take(at, ',') == NULL) {
            return take(at, ']') != NULL ? take(at, ']') : refuse_frame(builder, offset);
        }
        at = take(at, ',');
    }
}

void unit_capture_read(RecordingBuilder *builder) {
    size_t count = 0;
    for (const char *at = find_capture(builder->source->bytes); at != NULL;) {
        count++;
        at = read_capture(
            builder, at, count > 1 ? arena_format(&builder->job->arena, "player%zu", count) : NULL);
        at = at != NULL ? find_capture(at) : NULL;
    }
    if (count > 1) {
        builder_assume(builder, "The script's %zu captures are %zu players who start together.",
                       count, count);
    }
}
