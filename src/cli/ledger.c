/* Findings are compared by full path, since one contract can be reached by many spellings. */
#include "cli/ledger.h"

#include "base/file.h"
#include "base/sort.h"
#include "base/text.h"
#include "cli/paths.h"
#include "cli/repeats.h"

#include <string.h>

/* What is a mistake in a file whatever other files add to it. */
static const RuleId RULES_OF_ONE_FILE[] = {
    RULE_SYNTAX,      RULE_LIMIT,        RULE_NEGATIVE_DISTANCE,
    RULE_UNKNOWN_KEY, RULE_DUPLICATE_ID, RULE_INTERLEAVE_TOO_HIGH};

static bool holds_alone(const Finding *finding, void *context) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(RULES_OF_ONE_FILE); i++) {
        if (finding->rule == RULES_OF_ONE_FILE[i]) {
            return true;
        }
    }
    return false;
}

void ledger_add_missions(Ledger *ledger, Inspections *inspections) {
    for (size_t i = 0; i < inspections->count; i++) {
        Inspection *inspection = &inspections->items[i];
        /* A file that does not load has nothing but that to report, and may be in a cycle. */
        if (inspection->is_layer && inspection->loaded) {
            findings_filter(&inspection->findings, holds_alone, NULL);
            inspection->stopped = false;
        }
        config_apply(inspection->setup.config, inspection->setup.full_path, &inspection->findings);
        ledger_add(ledger, &inspection->findings, inspection,
                   fail_on_level(&inspection->setup.options, inspection->setup.config));
    }
}

void ledger_add(Ledger *ledger, const Findings *findings, Inspection *owner, FailOn level) {
    const Source *source = NULL;
    const char *full_path = NULL;
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (finding->place.source != source) {
            source = finding->place.source;
            full_path = source != NULL ? file_real_path(&ledger->arena, source->path) : NULL;
        }
        const Position position = place_position(finding->place);
        ARRAY_PUSH(&ledger->entries,
                   (LedgerEntry){finding, full_path, position.line, position.column, owner,
                                 finding_fails(finding, level)});
    }
}

const char *const *ledger_ids_of(const Finding *finding, size_t *count) {
    const bool grouped = finding->members.count > 0;
    *count = grouped ? finding->members.count : 1;
    return grouped ? finding->members.items : &finding->entity;
}

static const char *member_of(const LedgerEntry *entry) {
    const Source *source = entry->finding->place.source;
    return source != NULL ? source->member : NULL;
}

static int by_place(const void *left, const void *right, const void *context) {
    (void)context;
    const LedgerEntry *a = left;
    const LedgerEntry *b = right;
    int order = text_compare(a->full_path, b->full_path);
    order = order != 0 ? order : text_compare(member_of(a), member_of(b));
    order = order != 0 ? order : SORT_COMPARE(a->line, b->line);
    return order != 0 ? order : SORT_COMPARE(a->column, b->column);
}

void ledger_settle(Ledger *ledger) {
    LedgerEntry *entries = ledger->entries.items;
    const size_t count = ledger->entries.count;
    sort_stable(entries, count, sizeof *entries, by_place, NULL);
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && by_place(&entries[first], &entries[end], NULL) == 0) {
            end++;
        }
        if (end == first + 1) {
            entries[kept++] = entries[first];
        } else {
            kept = repeats_merge(entries, kept, first, end);
        }
    }
    ledger->entries.count = kept;
}

void ledger_make_paths_relative(Ledger *ledger) {
    const char *here = path_full(&ledger->arena, ".");
    const Source *original = NULL;
    Source *renamed = NULL;
    for (size_t i = 0; i < ledger->entries.count; i++) {
        const LedgerEntry *entry = &ledger->entries.items[i];
        if (entry->full_path == NULL) {
            continue;
        }
        if (renamed == NULL || entry->finding->place.source != original) {
            original = entry->finding->place.source;
            renamed = arena_copy(&ledger->arena, original, 1, sizeof *original);
            renamed->path = path_relative(&ledger->arena, here, entry->full_path);
        }
        entry->finding->place.source = renamed;
    }
}

void ledger_release(Ledger *ledger) {
    ARRAY_FREE(&ledger->entries);
    arena_release(&ledger->arena);
}
