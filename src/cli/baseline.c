/* Where more findings share a key than the baseline allows, there is no telling which are the old
 * ones, so all of them are shown. */
#include "cli/baseline.h"

#include "base/number.h"
#include "base/source_read.h"
#include "base/text.h"
#include "cli/paths.h"

#include <string.h>

/* A figure is stored with three decimals. */
static const double FIGURE_TOLERANCE = 0.00051;

typedef struct {
    Accepted key;
    int64_t found;
    int64_t accepted;
    ARRAY(Accepted) figures; /* one for each recording; its count is what is left to take */
} Allowance;

typedef struct {
    const char *folder; /* the baseline's, as a full path */
    ARRAY(Allowance) list;
    NameMap indexes;
    Arena arena;
} Allowances;

static const char *folder_of(Job *job, const char *path) {
    return path_full(&job->arena, path_folder(&job->arena, path));
}

static void allowances_release(Allowances *allowances) {
    for (size_t i = 0; i < allowances->list.count; i++) {
        ARRAY_FREE(&allowances->list.items[i].figures);
    }
    ARRAY_FREE(&allowances->list);
    name_map_free(&allowances->indexes);
    arena_release(&allowances->arena);
}

/* The pointer lasts until the next call. */
static Allowance *allowance_of(Allowances *allowances, Accepted key) {
    Arena *arena = &allowances->arena;
    const char *about = "";
    if (key.measure != NULL) {
        about = arena_format(arena, "%s %d %s", key.measure, key.replayed, key.mission);
    } else if (key.entity != NULL) {
        about = arena_format(arena, "=%s", key.entity);
    }
    const char *name =
        arena_format(arena, "%zu %s%s %s", strlen(key.file), key.file, key.rule, about);
    const Index known = name_map_add(&allowances->indexes, name, (Index)allowances->list.count);
    if (known == NONE) {
        ARRAY_PUSH(&allowances->list, (Allowance){.key = key});
    }
    return &allowances->list.items[known != NONE ? (size_t)known : allowances->list.count - 1];
}

/* Made valid text, as the file holds it. `full_path` is NULL for a place that is no file. */
static const char *stored_path(Allowances *allowances, Source source, const char *full_path) {
    if (full_path != NULL) {
        source.path = path_relative(&allowances->arena, allowances->folder, full_path);
    }
    const char *path = place_path(&allowances->arena, place_of_file(&source));
    return source_decode_span(&allowances->arena, path, strlen(path));
}

static Accepted key_of(Allowances *allowances, const RunFinding *entry) {
    return (Accepted){.file =
                          stored_path(allowances, *entry->finding->place.source, entry->full_path),
                      .rule = rule_get(entry->finding->rule)->name,
                      .count = 1};
}

static Accepted figure_of(Allowances *allowances, const RunFinding *entry) {
    Accepted figure = key_of(allowances, entry);
    figure.measure = entry->finding->measure;
    figure.mission = stored_path(allowances, (Source){0}, entry->owner->main_file);
    figure.replayed = entry->finding->has_time;
    figure.figure = entry->finding->figure;
    return figure;
}

/* Adds `step` to what was found under each of the finding's keys. True when each is allowed. */
static bool count_entry(Allowances *allowances, const RunFinding *entry, int64_t step) {
    size_t count = 0;
    const char *const *entities = finding_ids(entry->finding, &count);
    Accepted key = key_of(allowances, entry);
    bool accepted = true;
    for (size_t i = 0; i < count; i++) {
        key.entity = entities[i];
        Allowance *allowance = allowance_of(allowances, key);
        allowance->found += step;
        accepted &= allowance->found <= allowance->accepted;
    }
    return accepted;
}

/* Takes the least figure that covers the finding's, so that the others are left for worse ones. */
static bool take_figure(Allowances *allowances, const RunFinding *entry) {
    Finding *finding = entry->finding;
    Allowance *allowance = allowance_of(allowances, figure_of(allowances, entry));
    allowance->found++;
    Accepted *least = NULL;
    double exceeded = -1;
    for (size_t i = 0; i < allowance->figures.count; i++) {
        Accepted *stored = &allowance->figures.items[i];
        if (finding->figure > stored->figure + FIGURE_TOLERANCE) {
            exceeded = fmax(exceeded, stored->figure);
        } else if (stored->count > 0 && (least == NULL || stored->figure < least->figure)) {
            least = stored;
        }
    }
    if (least != NULL) {
        least->count--;
    } else if (exceeded >= 0) {
        finding->message =
            arena_format(&entry->owner->findings.arena, "%s; the baseline accepts %s",
                         finding->message, number_grouped(exceeded, 3).text);
    }
    return least != NULL;
}

/* A configuration's own mistakes are never accepted, and nor is a run that checked nothing. */
static bool may_be_accepted(const RunFinding *entry) {
    return entry->owner != NULL;
}

void baseline_write(Job *job, const char *path, const RunFindings *gathered) {
    Allowances allowances = {.folder = folder_of(job, path)};
    AcceptedList list = {0};
    for (size_t i = 0; i < gathered->entries.count; i++) {
        const RunFinding *entry = &gathered->entries.items[i];
        if (may_be_accepted(entry) && entry->finding->measure != NULL) {
            ARRAY_PUSH(&list, figure_of(&allowances, entry));
        } else if (may_be_accepted(entry)) {
            (void)count_entry(&allowances, entry, 1);
        }
    }
    for (size_t i = 0; i < allowances.list.count; i++) {
        allowances.list.items[i].key.count = allowances.list.items[i].found;
        ARRAY_PUSH(&list, allowances.list.items[i].key);
    }
    baseline_file_write(job, path, &list);
    ARRAY_FREE(&list);
    allowances_release(&allowances);
}

Baseline baseline_read(Job *job, const char *path) {
    if (path == NULL) {
        return (Baseline){0};
    }
    AcceptedList list = {0};
    const bool is_whole = baseline_file_read(job, path, &list);
    return (Baseline){folder_of(job, path), arena_adopt(&job->arena, list.items),
                      is_whole ? list.count : 0};
}

/* An entry without a figure accepts a broken budget by its count, as it does any finding. */
static bool is_accepted(Allowances *allowances, const RunFinding *entry) {
    return count_entry(allowances, entry, 0) ||
           (entry->finding->measure != NULL && take_figure(allowances, entry));
}

/* Without allowances, everything that can be accepted is. */
static BaselineEffect hide_accepted(Allowances *allowances, RunFindings *gathered) {
    BaselineEffect effect = {0};
    size_t kept = 0;
    for (size_t i = 0; i < gathered->entries.count; i++) {
        const RunFinding entry = gathered->entries.items[i];
        if (may_be_accepted(&entry) && (allowances == NULL || is_accepted(allowances, &entry))) {
            effect.hidden++;
            effect.blocking += finding_blocks(entry.finding) ? 1 : 0;
        } else {
            gathered->entries.items[kept++] = entry;
        }
    }
    gathered->entries.count = kept;
    return effect;
}

/* A root that holds the baseline's folder holds its files too, as a rule. */
static size_t count_mended(const Allowances *allowances, const TextList *roots) {
    bool searched_all = false;
    for (size_t i = 0; i < roots->count; i++) {
        searched_all |= path_under(roots->items[i], allowances->folder) != NULL;
    }
    size_t mended = 0;
    for (size_t i = 0; searched_all && i < allowances->list.count; i++) {
        const Allowance *allowance = &allowances->list.items[i];
        mended +=
            allowance->found < allowance->accepted && !text_starts_with(allowance->key.file, "../");
    }
    return mended;
}

/* A rule that a new blocking finding kept from running finds nothing, though nothing was mended. */
static bool every_rule_ran(const RunFindings *gathered) {
    for (size_t i = 0; i < gathered->entries.count; i++) {
        if (finding_blocks(gathered->entries.items[i].finding)) {
            return false;
        }
    }
    return true;
}

BaselineEffect baseline_apply(const Baseline *baseline, RunFindings *gathered,
                              const TextList *roots) {
    if (baseline->count == 0) {
        return (BaselineEffect){0};
    }
    Allowances allowances = {.folder = baseline->folder};
    for (size_t i = 0; i < baseline->count; i++) {
        const Accepted entry = baseline->entries[i];
        Allowance *allowance = allowance_of(&allowances, entry);
        allowance->accepted += entry.count;
        if (entry.measure != NULL) {
            ARRAY_PUSH(&allowance->figures, entry);
        }
    }
    for (size_t i = 0; i < gathered->entries.count; i++) {
        if (may_be_accepted(&gathered->entries.items[i])) {
            (void)count_entry(&allowances, &gathered->entries.items[i], 1);
        }
    }
    BaselineEffect effect = hide_accepted(&allowances, gathered);
    effect.mended = every_rule_ran(gathered) ? count_mended(&allowances, roots) : 0;
    allowances_release(&allowances);
    return effect;
}

BaselineEffect baseline_accept_all(RunFindings *gathered) {
    return hide_accepted(NULL, gathered);
}
