/* Where more findings share a key than the baseline allows, there is no telling which are the old
 * ones, so all of them are shown. */
#include "cli/baseline.h"

#include "base/number.h"
#include "base/source_load.h"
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
} Tally;

typedef struct {
    const char *folder; /* the baseline's, as a full path */
    ARRAY(Tally) list;
    NameMap indexes;
    Arena arena;
} Tallies;

static const char *folder_of(Job *job, const char *path) {
    return path_full(&job->arena, path_folder(&job->arena, path));
}

static void tallies_release(Tallies *tallies) {
    for (size_t i = 0; i < tallies->list.count; i++) {
        ARRAY_FREE(&tallies->list.items[i].figures);
    }
    ARRAY_FREE(&tallies->list);
    name_map_free(&tallies->indexes);
    arena_release(&tallies->arena);
}

/* The pointer lasts until the next call. */
static Tally *tally_of(Tallies *tallies, Accepted key) {
    Arena *arena = &tallies->arena;
    const char *subject = "";
    if (key.measure != NULL) {
        subject = arena_format(arena, "%s %d %s", key.measure, key.replayed, key.mission);
    } else if (key.entity != NULL) {
        subject = arena_format(arena, "=%s", key.entity);
    }
    const char *name =
        arena_format(arena, "%zu %s%s %s", strlen(key.file), key.file, key.rule, subject);
    const Index known = name_map_add(&tallies->indexes, name, (Index)tallies->list.count);
    if (known == NONE) {
        ARRAY_PUSH(&tallies->list, (Tally){.key = key});
    }
    return &tallies->list.items[known != NONE ? (size_t)known : tallies->list.count - 1];
}

/* Made valid text, as the file holds it. `full_path` is NULL for a place that is no file. */
static const char *stored_path(Tallies *tallies, Source source, const char *full_path) {
    if (full_path != NULL) {
        source.path = path_relative(&tallies->arena, tallies->folder, full_path);
    }
    const char *path = place_path(&tallies->arena, place_of_file(&source));
    return source_decode_span(&tallies->arena, path, strlen(path));
}

static Accepted key_of(Tallies *tallies, const LedgerEntry *entry) {
    return (Accepted){.file = stored_path(tallies, *entry->finding->place.source, entry->full_path),
                      .rule = rule_get(entry->finding->rule)->name,
                      .count = 1};
}

static Accepted figure_of(Tallies *tallies, const LedgerEntry *entry) {
    Accepted figure = key_of(tallies, entry);
    figure.measure = entry->finding->measure;
    figure.mission = stored_path(tallies, (Source){0}, entry->owner->main_file);
    figure.replayed = entry->finding->has_time;
    figure.figure = entry->finding->figure;
    return figure;
}

/* Adds `step` to the tally of each of the finding's keys. True when none is over its allowance. */
static bool count_entry(Tallies *tallies, const LedgerEntry *entry, int64_t step) {
    size_t count = 0;
    const char *const *entities = ledger_ids_of(entry->finding, &count);
    Accepted key = key_of(tallies, entry);
    bool accepted = true;
    for (size_t i = 0; i < count; i++) {
        key.entity = entities[i];
        Tally *tally = tally_of(tallies, key);
        tally->found += step;
        accepted &= tally->found <= tally->accepted;
    }
    return accepted;
}

/* Takes the least figure that covers the finding's, so that the others are left for worse ones. */
static bool take_figure(Tallies *tallies, const LedgerEntry *entry) {
    Finding *finding = entry->finding;
    Tally *tally = tally_of(tallies, figure_of(tallies, entry));
    tally->found++;
    Accepted *least = NULL;
    double exceeded = -1;
    for (size_t i = 0; i < tally->figures.count; i++) {
        Accepted *stored = &tally->figures.items[i];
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
static bool may_be_accepted(const LedgerEntry *entry) {
    return entry->owner != NULL;
}

void baseline_write(Job *job, const char *path, const Ledger *ledger) {
    Tallies tallies = {.folder = folder_of(job, path)};
    AcceptedList list = {0};
    for (size_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry *entry = &ledger->entries.items[i];
        if (may_be_accepted(entry) && entry->finding->measure != NULL) {
            ARRAY_PUSH(&list, figure_of(&tallies, entry));
        } else if (may_be_accepted(entry)) {
            (void)count_entry(&tallies, entry, 1);
        }
    }
    for (size_t i = 0; i < tallies.list.count; i++) {
        tallies.list.items[i].key.count = tallies.list.items[i].found;
        ARRAY_PUSH(&list, tallies.list.items[i].key);
    }
    baseline_file_write(job, path, &list);
    ARRAY_FREE(&list);
    tallies_release(&tallies);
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
static bool is_accepted(Tallies *tallies, const LedgerEntry *entry) {
    return count_entry(tallies, entry, 0) ||
           (entry->finding->measure != NULL && take_figure(tallies, entry));
}

/* Without tallies, everything that can be accepted is. */
static BaselineEffect hide_accepted(Tallies *tallies, Ledger *ledger) {
    BaselineEffect effect = {0};
    size_t kept = 0;
    for (size_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry entry = ledger->entries.items[i];
        if (may_be_accepted(&entry) && (tallies == NULL || is_accepted(tallies, &entry))) {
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
static size_t count_mended(const Tallies *tallies, const TextList *roots) {
    bool searched_all = false;
    for (size_t i = 0; i < roots->count; i++) {
        searched_all |= path_under(roots->items[i], tallies->folder) != NULL;
    }
    size_t mended = 0;
    for (size_t i = 0; searched_all && i < tallies->list.count; i++) {
        const Tally *tally = &tallies->list.items[i];
        mended += tally->found < tally->accepted && !text_starts_with(tally->key.file, "../");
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

BaselineEffect baseline_apply(const Baseline *baseline, Ledger *ledger, const TextList *roots) {
    if (baseline->count == 0) {
        return (BaselineEffect){0};
    }
    Tallies tallies = {.folder = baseline->folder};
    for (size_t i = 0; i < baseline->count; i++) {
        const Accepted entry = baseline->entries[i];
        Tally *tally = tally_of(&tallies, entry);
        tally->accepted += entry.count;
        if (entry.measure != NULL) {
            ARRAY_PUSH(&tally->figures, entry);
        }
    }
    for (size_t i = 0; i < ledger->entries.count; i++) {
        if (may_be_accepted(&ledger->entries.items[i])) {
            (void)count_entry(&tallies, &ledger->entries.items[i], 1);
        }
    }
    BaselineEffect effect = hide_accepted(&tallies, ledger);
    effect.mended = every_rule_ran(ledger) ? count_mended(&tallies, roots) : 0;
    tallies_release(&tallies);
    return effect;
}

BaselineEffect baseline_accept_all(Ledger *ledger) {
    return hide_accepted(NULL, ledger);
}
