/* A repository is full of other tools' YAML and JSON, so only a misspelt key is a finding by
 * itself. Weaker signs are named when there was nothing else to check. */
#include "cli/near_miss.h"

#include "base/buffer.h"
#include "base/source_read.h"
#include "base/text.h"
#include "cli/detach.h"
#include "read/native/skim.h"

#include <string.h>

enum {
    MOST_BYTES = 16 * 1024 * 1024,
    MOST_KEY_TRIES = 8,
    MOST_NAMED = 5
};

static const char *const VERSION_KEY[] = {"lodlint"};
static const char *const MISSION_KEYS[] = {"entities",  "activation", "think",    "schedule_lod",
                                           "schedules", "locations",  "streaming"};

static bool is_version_one(const char *value) {
    value += strspn(value, " \t\"'");
    return value[0] == '1' && strchr("\"' \t\n,}", value[1]) != NULL;
}

/* The key that ends at the colon, as an offset and a length. */
static size_t key_before(const char *text, const char *colon, size_t *length) {
    const char *end = colon;
    while (end > text && strchr(" \"'", end[-1]) != NULL) {
        end--;
    }
    const char *start = end;
    while (start > text && (text_is_name_character(start[-1]) || start[-1] == '-')) {
        start--;
    }
    *length = (size_t)(end - start);
    return (size_t)(start - text);
}

/* Neither "lodlint_baseline" nor another linter's name, such as "golint". */
static bool is_misspelt(const char *key, size_t length) {
    return length >= strlen(VERSION_KEY[0]) - 1 && length <= strlen(VERSION_KEY[0]) + 1 &&
           text_lower(key[0]) == 'l' && !text_equal(key, VERSION_KEY[0]) &&
           text_nearest(key, VERSION_KEY, 1) != NULL;
}

static bool report_misspelt_key(Job *job, const Source *source) {
    const char *text = source->bytes;
    size_t tries = 0;
    for (const char *colon = strchr(text, ':'); colon != NULL && tries < MOST_KEY_TRIES;
         colon = strchr(colon + 1, ':')) {
        size_t length = 0;
        const size_t offset = is_version_one(colon + 1) ? key_before(text, colon, &length) : 0;
        const char *key = length > 0 ? arena_span(&job->arena, text + offset, length) : NULL;
        if (key == NULL || !is_misspelt(key, length)) {
            continue;
        }
        if (skim_key(text, key) != NULL) {
            (void)findings_add(&job->findings, RULE_NEARLY_A_MISSION, place_at(source, offset),
                               "\"%s\" is nearly \"lodlint\", and without that key the file was "
                               "not checked",
                               key);
            return true;
        }
        tries++;
    }
    return false;
}

static const char *find_mission_key(const char *text) {
    for (size_t i = 0; i < COUNT_OF(MISSION_KEYS); i++) {
        if (skim_key(text, MISSION_KEYS[i]) != NULL) {
            return MISSION_KEYS[i];
        }
    }
    return NULL;
}

void near_miss_examine(Inspection *inspection) {
    const char *path = inspection->candidate.path;
    Job job = job_new_beside(inspection->run);
    const Source *source = source_read_text(&job, path, MOST_BYTES);
    const char *sign = NULL;
    if (source != NULL && report_misspelt_key(&job, source)) {
        findings_detach(&job.findings, &inspection->findings);
        sign = "misspells the \"lodlint\" key";
    } else if (source != NULL && skim_key(source->bytes, VERSION_KEY[0]) == NULL) {
        const char *key = find_mission_key(source->bytes);
        sign =
            key != NULL ? arena_format(&job.arena, "has \"%s\" but no \"lodlint\" key", key) : NULL;
    }
    if (sign != NULL) {
        inspection->near_miss = arena_format(&inspection->findings.arena, "%s %s", path, sign);
    }
    job_release(&job);
}

static void name_one(Buffer *message, size_t *count, const char *near_miss) {
    if (near_miss != NULL && (*count)++ < MOST_NAMED) {
        buffer_format(message, "%s %s", *count == 1 ? ":" : ";", near_miss);
    }
}

void near_miss_report(Findings *findings, const char *folder, const MissionSearch *search,
                      const Inspections *inspections) {
    for (size_t i = 0; i < inspections->count; i++) {
        if (inspections->items[i].is_mission) {
            return;
        }
    }
    Buffer named = {0};
    size_t count = 0;
    for (size_t i = 0; i < inspections->count; i++) {
        name_one(&named, &count, inspections->items[i].near_miss);
    }
    for (size_t i = 0; i < search->near_misses.count; i++) {
        name_one(&named, &count, search->near_misses.items[i]);
    }
    if (count > MOST_NAMED) {
        buffer_format(&named, "; and %zu more", count - MOST_NAMED);
    }
    Source *source = source_from_text(&findings->arena, folder, "");
    source->binary = true;
    (void)findings_add(findings, RULE_NO_MISSIONS, place_of_file(source),
                       "no mission was found, so nothing was checked%s", buffer_text(&named));
    buffer_free(&named);
}
