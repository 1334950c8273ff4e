/* Findings are compared by full path, since one contract can be reached by many spellings. */
#include "cli/run_findings.h"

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

void run_findings_add_missions(RunFindings *gathered, Inspections *inspections) {
    for (size_t i = 0; i < inspections->count; i++) {
        Inspection *inspection = &inspections->items[i];
        /* A file that does not load has nothing but that to report, and may be in a cycle. */
        if (inspection->is_layer && inspection->loaded) {
            findings_filter(&inspection->findings, holds_alone, NULL);
            inspection->stopped = false;
        }
        config_apply(inspection->setup.config, inspection->setup.full_path, &inspection->findings);
        run_findings_add(gathered, &inspection->findings, inspection,
                         fail_on_level(&inspection->setup.options, inspection->setup.config));
    }
}

void run_findings_add(RunFindings *gathered, const Findings *findings, Inspection *owner,
                      FailOn level) {
    const Source *source = NULL;
    const char *full_path = NULL;
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (finding->place.source != source) {
            source = finding->place.source;
            full_path = source != NULL ? file_real_path(&gathered->arena, source->path) : NULL;
        }
        const Position position = place_position(finding->place);
        ARRAY_PUSH(&gathered->entries,
                   (RunFinding){finding, full_path, position.line, position.column, owner,
                                finding_fails(finding, level)});
    }
}

const char *const *finding_ids(const Finding *finding, size_t *count) {
    const bool grouped = finding->members.count > 0;
    *count = grouped ? finding->members.count : 1;
    return grouped ? finding->members.items : &finding->entity;
}

static const char *member_of(const RunFinding *entry) {
    const Source *source = entry->finding->place.source;
    return source != NULL ? source->member : NULL;
}

static int by_place(const void *left, const void *right, const void *context) {
    (void)context;
    const RunFinding *a = left;
    const RunFinding *b = right;
    int order = text_compare(a->full_path, b->full_path);
    order = order != 0 ? order : text_compare(member_of(a), member_of(b));
    order = order != 0 ? order : SORT_COMPARE(a->line, b->line);
    return order != 0 ? order : SORT_COMPARE(a->column, b->column);
}

void run_findings_settle(RunFindings *gathered) {
    RunFinding *entries = gathered->entries.items;
    const size_t count = gathered->entries.count;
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
    gathered->entries.count = kept;
}

void run_findings_make_paths_relative(RunFindings *gathered) {
    const char *here = path_full(&gathered->arena, ".");
    const Source *original = NULL;
    Source *renamed = NULL;
    for (size_t i = 0; i < gathered->entries.count; i++) {
        const RunFinding *entry = &gathered->entries.items[i];
        if (entry->full_path == NULL) {
            continue;
        }
        if (renamed == NULL || entry->finding->place.source != original) {
            original = entry->finding->place.source;
            renamed = arena_copy(&gathered->arena, original, 1, sizeof *original);
            renamed->path = path_relative(&gathered->arena, here, entry->full_path);
        }
        entry->finding->place.source = renamed;
    }
}

void run_findings_release(RunFindings *gathered) {
    ARRAY_FREE(&gathered->entries);
    arena_release(&gathered->arena);
}
