/* One entry to a line, in a fixed order, so that a baseline's changes are easy to review. */
#include "cli/baseline.h"

#include "base/input_limits.h"
#include "base/sort.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/native/native.h"
#include "report/json_writer.h"

#include <errno.h>

enum {
    BASELINE_VERSION = 1
};

static const char VERSION_KEY[] = "lodlint_baseline";

static int by_key(const void *left, const void *right, const void *context) {
    (void)context;
    const Accepted *a = left;
    const Accepted *b = right;
    int order = strcmp(a->file, b->file);
    order = order != 0 ? order : strcmp(a->rule, b->rule);
    order = order != 0 ? order : text_compare(a->entity, b->entity);
    order = order != 0 ? order : text_compare(a->mission, b->mission);
    return order != 0 ? order : text_compare(a->measure, b->measure);
}

static void write_entry(JsonWriter *json, const Accepted *entry) {
    json_open_line_object(json, NULL);
    json_write_text(json, "file", entry->file);
    json_write_text(json, "rule", entry->rule);
    json_write_text(json, "entity", entry->entity);
    json_write_integer(json, "count", entry->count);
    if (entry->measure != NULL) {
        json_write_text(json, "mission", entry->mission);
        json_write_text(json, "measure", entry->measure);
        json_write_bool(json, "replayed", entry->replayed);
        json_write_real(json, "figure", entry->figure);
    }
    json_close(json);
}

void baseline_file_write(Job *job, const char *path, AcceptedList *list) {
    sort_stable(list->items, list->count, sizeof(Accepted), by_key, NULL);
    Output *out = output_open(path);
    int error = errno;
    if (out != NULL) {
        JsonWriter json = json_writer(out);
        json_open_object(&json, NULL);
        json_write_integer(&json, VERSION_KEY, BASELINE_VERSION);
        json_open_list(&json, "accepted");
        for (size_t i = 0; i < list->count; i++) {
            write_entry(&json, &list->items[i]);
        }
        json_close(&json);
        json_close(&json);
        error = output_close(out);
    }
    if (error != 0) {
        job_fail(job, "cannot write %s: %s", path, strerror(error));
    }
}

static const char *text_under(Arena *arena, const Node *map, const char *key) {
    const Node *node = node_find(map, key);
    return node != NULL && node->kind == NODE_TEXT ? arena_text(arena, node->text) : NULL;
}

static bool is_absent_or(const Node *node, NodeKind kind) {
    return node == NULL || node->kind == NODE_NULL || node->kind == kind;
}

/* Returns what is wrong with the entry, or NULL. */
static const char *read_entry(Arena *arena, const Node *node, Accepted *entry) {
    *entry = (Accepted){.file = text_under(arena, node, "file"),
                        .rule = text_under(arena, node, "rule"),
                        .entity = text_under(arena, node, "entity"),
                        .measure = text_under(arena, node, "measure"),
                        .mission = text_under(arena, node, "mission")};
    const Node *count = node_find(node, "count");
    if (entry->file == NULL || entry->rule == NULL ||
        !is_absent_or(node_find(node, "entity"), NODE_TEXT) || count == NULL ||
        count->kind != NODE_NUMBER || !(count->number >= 1 && count->number <= INT32_MAX)) {
        return "an entry needs a file, a rule and a count";
    }
    const Node *figure = node_find(node, "figure");
    const Node *replayed = node_find(node, "replayed");
    if (!is_absent_or(figure, NODE_NUMBER) || !is_absent_or(replayed, NODE_BOOL) ||
        ((figure != NULL || entry->measure != NULL) &&
         (entry->measure == NULL || entry->mission == NULL))) {
        return "a figure is a number, and goes with a mission and a measure";
    }
    entry->count = (int64_t)count->number;
    entry->replayed = replayed != NULL && replayed->kind == NODE_BOOL && replayed->number != 0;
    entry->figure = figure != NULL && figure->kind == NODE_NUMBER ? figure->number : INFINITY;
    return NULL;
}

/* Returns what is wrong with the file, or NULL. */
static const char *read_file(Arena *arena, Job *reading, const char *path, Source *raw,
                             AcceptedList *list) {
    const Node *root =
        raw != NULL && source_decode(reading, raw) ? native_read(reading, raw) : NULL;
    if (root == NULL && reading->findings.list.count > 0) {
        const Finding *finding = reading->findings.list.items[0];
        return arena_format(arena, "%s: %s", place_text(arena, finding->place), finding->message);
    }
    const Node *version = node_find(root, VERSION_KEY);
    const Node *accepted = node_find(root, "accepted");
    if (version != NULL && (version->kind != NODE_NUMBER || version->number != BASELINE_VERSION)) {
        return arena_format(arena, "%s: this lodlint reads baselines of version %d only", path,
                            BASELINE_VERSION);
    }
    if (version == NULL || accepted == NULL || accepted->kind != NODE_LIST) {
        return root == NULL ? reading->failure : arena_format(arena, "%s is not a baseline", path);
    }
    NODE_EACH (node, accepted) {
        Accepted entry;
        const char *mistake = read_entry(arena, node, &entry);
        if (mistake != NULL) {
            return arena_format(arena, "%s: %s", place_text(arena, node_place(node)), mistake);
        }
        ARRAY_PUSH(list, entry);
    }
    return NULL;
}

/* Releases `reading`. */
static bool finish_reading(Job *job, Job *reading, const char *mistake) {
    if (mistake != NULL) {
        job_fail(job, "%s; \"lodlint check --write-baseline FILE\" makes a baseline", mistake);
    }
    job_release(reading);
    return mistake == NULL;
}

bool baseline_file_read(Job *job, const char *path, AcceptedList *list) {
    Job reading = job_new_beside(job);
    Source *raw = source_read(&reading, path, LIMIT_FILE_BYTES);
    return finish_reading(job, &reading, read_file(&job->arena, &reading, path, raw, list));
}

bool baseline_file_read_source(Job *job, Source *raw, AcceptedList *list) {
    Job reading = job_new_beside(job);
    return finish_reading(job, &reading, read_file(&job->arena, &reading, raw->path, raw, list));
}
