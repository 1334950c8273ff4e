/* Where more findings share a key than the baseline allows, there is no telling which are the old
 * ones, so all of them are shown. */
#include "cli/baseline.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/sort.h"
#include "base/source_load.h"
#include "base/text.h"
#include "cli/paths.h"
#include "read/native/native.h"
#include "report/json_writer.h"

#include <errno.h>

enum {
    BASELINE_VERSION = 1
};

static const char VERSION_KEY[] = "lodlint_baseline";

typedef struct {
    const char *file;
    const char *rule;
    const char *entity; /* or NULL */
    int64_t found;
    int64_t accepted;
} Tally;

typedef struct {
    const char *folder; /* the baseline's, as a full path */
    ARRAY(Tally) tallies;
    NameMap indexes;
    Arena arena;
} Baseline;

static Baseline baseline_new(Job *job, const char *path) {
    return (Baseline){.folder = path_full(&job->arena, path_folder(&job->arena, path))};
}

static void baseline_release(Baseline *baseline) {
    ARRAY_FREE(&baseline->tallies);
    name_map_free(&baseline->indexes);
    arena_release(&baseline->arena);
}

/* The pointer lasts until the next call. Keys are made valid text first, as the file holds them. */
static Tally *tally_of(Baseline *baseline, const char *file, const char *rule, const char *entity) {
    file = source_decode_span(&baseline->arena, file, strlen(file));
    const char *key = arena_format(&baseline->arena, "%zu %s%s %s%s", strlen(file), file, rule,
                                   entity != NULL ? "=" : "", entity != NULL ? entity : "");
    const Index known = name_map_add(&baseline->indexes, key, (Index)baseline->tallies.count);
    if (known != NONE) {
        return &baseline->tallies.items[known];
    }
    ARRAY_PUSH(&baseline->tallies, (Tally){.file = file, .rule = rule, .entity = entity});
    return &baseline->tallies.items[baseline->tallies.count - 1];
}

static const char *file_of(Baseline *baseline, const LedgerEntry *entry) {
    Source source = *entry->finding->place.source;
    if (entry->full_path != NULL) {
        source.path = path_relative(&baseline->arena, baseline->folder, entry->full_path);
    }
    return place_path(&baseline->arena, place_of_file(&source));
}

/* Adds `step` to the tally of each of the finding's keys. True when none is over its allowance. */
static bool count_entry(Baseline *baseline, const LedgerEntry *entry, int64_t step) {
    const Finding *finding = entry->finding;
    size_t count = 0;
    const char *const *entities = ledger_ids_of(finding, &count);
    const char *file = file_of(baseline, entry);
    bool accepted = true;
    for (size_t i = 0; i < count; i++) {
        Tally *tally = tally_of(baseline, file, rule_get(finding->rule)->name, entities[i]);
        tally->found += step;
        accepted &= tally->found <= tally->accepted;
    }
    return accepted;
}

/* A configuration's own mistakes are never accepted. */
static bool may_be_accepted(const LedgerEntry *entry) {
    return entry->owner != NULL;
}

static void count_ledger(Baseline *baseline, const Ledger *ledger) {
    for (size_t i = 0; i < ledger->entries.count; i++) {
        if (may_be_accepted(&ledger->entries.items[i])) {
            (void)count_entry(baseline, &ledger->entries.items[i], 1);
        }
    }
}

static int by_key(const void *left, const void *right, const void *context) {
    (void)context;
    const Tally *a = left;
    const Tally *b = right;
    int order = strcmp(a->file, b->file);
    order = order != 0 ? order : strcmp(a->rule, b->rule);
    return order != 0 ? order : text_compare(a->entity, b->entity);
}

static void write_tallies(Output *out, Baseline *baseline) {
    sort_stable(baseline->tallies.items, baseline->tallies.count, sizeof(Tally), by_key, NULL);
    JsonWriter json = json_writer(out);
    json_open_object(&json, NULL);
    json_write_integer(&json, VERSION_KEY, BASELINE_VERSION);
    json_open_list(&json, "accepted");
    for (size_t i = 0; i < baseline->tallies.count; i++) {
        const Tally *tally = &baseline->tallies.items[i];
        json_open_line_object(&json, NULL);
        json_write_text(&json, "file", tally->file);
        json_write_text(&json, "rule", tally->rule);
        json_write_text(&json, "entity", tally->entity);
        json_write_integer(&json, "count", tally->found);
        json_close(&json);
    }
    json_close(&json);
    json_close(&json);
}

void baseline_write(Job *job, const char *path, const Ledger *ledger) {
    Output *out = output_open(path);
    int error = errno;
    if (out != NULL) {
        Baseline baseline = baseline_new(job, path);
        count_ledger(&baseline, ledger);
        write_tallies(out, &baseline);
        baseline_release(&baseline);
        error = output_close(out);
    }
    if (error != 0) {
        job_fail(job, "cannot write %s: %s", path, strerror(error));
    }
}

static const char *text_under(const Node *map, const char *key) {
    const Node *node = node_find(map, key);
    return node != NULL && node->kind == NODE_TEXT ? node->text : NULL;
}

static bool read_entry(Baseline *baseline, const Node *entry) {
    const char *file = text_under(entry, "file");
    const char *rule = text_under(entry, "rule");
    const Node *entity = node_find(entry, "entity");
    const Node *count = node_find(entry, "count");
    if (file == NULL || rule == NULL ||
        (entity != NULL && entity->kind != NODE_TEXT && entity->kind != NODE_NULL) ||
        count == NULL || count->kind != NODE_NUMBER ||
        !(count->number >= 1 && count->number <= INT32_MAX)) {
        return false;
    }
    tally_of(baseline, file, rule, text_under(entry, "entity"))->accepted += (int64_t)count->number;
    return true;
}

/* Returns what is wrong with the file, or NULL. The tallies point into `reading`. */
static const char *read_file(Baseline *baseline, Job *reading, const char *path) {
    Arena *arena = &reading->arena;
    Source *source = source_load_text(reading, path, LIMIT_FILE_BYTES);
    const Node *root = source != NULL ? native_read(reading, source) : NULL;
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
    NODE_EACH (entry, accepted) {
        if (!read_entry(baseline, entry)) {
            return arena_format(arena, "%s: an entry needs a file, a rule and a count",
                                place_text(arena, node_place(entry)));
        }
    }
    return NULL;
}

/* Without a baseline, everything that can be accepted is. */
static BaselineEffect hide_accepted(Baseline *baseline, Ledger *ledger) {
    BaselineEffect effect = {0};
    size_t kept = 0;
    for (size_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry entry = ledger->entries.items[i];
        if (may_be_accepted(&entry) && (baseline == NULL || count_entry(baseline, &entry, 0))) {
            effect.hidden++;
            effect.blocking += finding_blocks(entry.finding) ? 1 : 0;
        } else {
            ledger->entries.items[kept++] = entry;
        }
    }
    ledger->entries.count = kept;
    return effect;
}

/* A root that holds the baseline's folder holds its files too, as a rule. */
static size_t count_mended(Baseline *baseline, const TextList *roots) {
    bool searched_all = false;
    for (size_t i = 0; i < roots->count; i++) {
        searched_all |= path_under(roots->items[i], baseline->folder) != NULL;
    }
    size_t mended = 0;
    for (size_t i = 0; searched_all && i < baseline->tallies.count; i++) {
        const Tally *tally = &baseline->tallies.items[i];
        mended += tally->found < tally->accepted && !text_starts_with(tally->file, "../") ? 1 : 0;
    }
    return mended;
}

/* A rule that a new blocking finding kept from running finds nothing, though nothing was mended. */
static bool every_rule_ran(const Ledger *ledger) {
    for (size_t i = 0; i < ledger->entries.count; i++) {
        if (finding_blocks(ledger->entries.items[i].finding)) {
            return false;
        }
    }
    return true;
}

BaselineEffect baseline_apply(Job *job, const char *path, Ledger *ledger, const TextList *roots) {
    Baseline baseline = baseline_new(job, path);
    Job reading = job_new_beside(job);
    BaselineEffect effect = {0};
    const char *mistake = read_file(&baseline, &reading, path);
    if (mistake != NULL) {
        job_fail(job, "%s; --write-baseline FILE makes a baseline", mistake);
    } else {
        count_ledger(&baseline, ledger);
        effect = hide_accepted(&baseline, ledger);
        effect.mended = every_rule_ran(ledger) ? count_mended(&baseline, roots) : 0;
    }
    baseline_release(&baseline);
    job_release(&reading);
    return effect;
}

BaselineEffect baseline_accept_all(Ledger *ledger) {
    return hide_accepted(NULL, ledger);
}
