/* Tells JSON from YAML, and a mission from the other files of those formats. */
#include "read/native/native.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "read/native/json_check.h"
#include "read/native/json_scan.h"
#include "read/native/skim.h"
#include "read/refusal.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char VERSION_KEY[] = "lodlint";
static const char *const OUTPUT_KEYS[] = {"report", "findings"};

static void *allocate_or_exit(size_t size) {
    return memory_resize(NULL, size, 1);
}

/* Jansson goes on after a failed allocation, with a string cut short, or crashes. */
__attribute__((constructor)) static void give_jansson_our_allocator(void) {
    json_set_alloc_funcs(allocate_or_exit, free);
}

static bool is_valid_json(const Source *source) {
    Job scratch = job_new();
    const bool valid = json_check(&scratch, source);
    job_release(&scratch);
    return valid;
}

/* Text that opens with a bracket may be either, and then the name decides whose errors to show. */
static bool is_json(const Source *source) {
    const char *start = json_scan_space(source->bytes);
    const char *name = path_name(source->path);
    const bool named_json = text_find_caseless(name, ".json") != NULL;
    if (*start != '{' && *start != '[') {
        return text_starts_with(start, "//") || text_starts_with(start, "/*");
    }
    if (text_find_caseless(name, ".yaml") != NULL || text_find_caseless(name, ".yml") != NULL) {
        return is_valid_json(source);
    }
    const char second = *json_scan_space(start + 1);
    return named_json || second == '"' || second == '/';
}

/* Counting comes before parsing, so that the refusal is quick and small. What it misses is refused
 * once it is parsed. */
static bool check_entity_count(Job *job, const Source *source) {
    const char *list = source->length > LIMIT_ENTITIES ? skim_key(source->bytes, "entities") : NULL;
    const char *excess = list != NULL ? skim_item(list, LIMIT_ENTITIES) : NULL;
    if (excess != NULL) {
        refuse_entity_count(job, place_at(source, (size_t)(excess - source->bytes)));
    }
    return excess == NULL;
}

/* A value and its separator take at least two bytes. */
static bool check_value_count(Job *job, const Source *source) {
    const char *excess =
        source->length / 2 >= LIMIT_VALUES ? skim_value(source->bytes, LIMIT_VALUES) : NULL;
    if (excess != NULL) {
        refuse_value_count(job, place_at(source, (size_t)(excess - source->bytes)));
    }
    return excess == NULL;
}

Node *native_read(Job *job, Source *source) {
    if (!check_value_count(job, source) || !check_entity_count(job, source)) {
        return NULL;
    }
    source->syntax = is_json(source) ? SYNTAX_JSON : SYNTAX_YAML;
    return source->syntax == SYNTAX_JSON ? native_read_json(job, source)
                                         : native_read_yaml(job, source, 0);
}

bool native_looks_like_mission(const char *text) {
    const char *version = strstr(text, VERSION_KEY) != NULL ? skim_key(text, VERSION_KEY) : NULL;
    /* A CI file may have a job of that name, whose value is a mapping. */
    if (version == NULL || strchr("\n#{[", *version) != NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(OUTPUT_KEYS); i++) {
        if (strstr(text, OUTPUT_KEYS[i]) != NULL && skim_key(text, OUTPUT_KEYS[i]) != NULL) {
            return false;
        }
    }
    return true;
}
