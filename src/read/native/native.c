/* Tells JSON from YAML, and a mission from the other files of those formats. */
#include "read/native/native.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "read/native/json_check.h"
#include "read/native/json_scan.h"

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

Node *native_read(Job *job, Source *source) {
    return is_json(source) ? native_read_json(job, source) : native_read_yaml(job, source, 0);
}

/* What follows "key:" when the text starts so, with the key in any quotes; or NULL. */
static const char *value_after(const char *at, const char *key) {
    const bool quoted = *at == '"' || *at == '\'';
    if (!text_starts_with(at + quoted, key)) {
        return NULL;
    }
    at += quoted + strlen(key);
    at += quoted && *at != '\0';
    at += strspn(at, " \t");
    return *at == ':' ? at + 1 + strspn(at + 1, " \t") : NULL;
}

/* Skips blank lines, comments, directives and document marks. */
static const char *first_content(const char *at) {
    for (at = json_scan_space(at); *at != '\0'; at = json_scan_space(at)) {
        if (text_starts_with(at, "---")) {
            at += 3;
        } else if (text_starts_with(at, "/*")) {
            const char *end = strstr(at, "*/");
            at = end != NULL ? end + 2 : "";
        } else if (strchr("#%/<", *at) != NULL) {
            at = text_next_line(at);
        } else {
            break;
        }
    }
    return at;
}

static const char *find_flow_key(const char *at, const char *key) {
    size_t depth = 0;
    do {
        const char *value = depth == 1 ? value_after(at, key) : NULL;
        if (value != NULL) {
            return json_scan_space(value);
        }
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = json_scan_space(json_scan_token_end(at));
    } while (depth > 0 && *at != '\0');
    return NULL;
}

static const char *find_top_key(const char *text, const char *key) {
    const char *start = first_content(text);
    if (*start == '{') {
        return find_flow_key(start, key);
    }
    size_t indent = 0;
    while (*start != '\0' && start - indent > text && *(start - indent - 1) == ' ') {
        indent++;
    }
    const char *value = value_after(start, key);
    for (const char *line = start; value == NULL && *line != '\0'; line = text_next_line(line)) {
        const size_t spaces = strspn(line, " ");
        value = spaces <= indent ? value_after(line + spaces, key) : NULL;
    }
    return value;
}

bool native_looks_like_mission(const char *text) {
    const char *version =
        strstr(text, VERSION_KEY) != NULL ? find_top_key(text, VERSION_KEY) : NULL;
    /* A CI file may have a job of that name, whose value is a mapping. */
    if (version == NULL || strchr("\n#{[", *version) != NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(OUTPUT_KEYS); i++) {
        if (strstr(text, OUTPUT_KEYS[i]) != NULL && find_top_key(text, OUTPUT_KEYS[i]) != NULL) {
            return false;
        }
    }
    return true;
}
