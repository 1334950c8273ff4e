/* Findings are compared by full path, since one contract can be reached by many spellings. */
#include "cli/run_findings.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/sort.h"
#include "base/text.h"
#include "cli/paths.h"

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
        const SourceLine where = place_line(finding->place);
        ARRAY_PUSH(&gathered->entries, (RunFinding){finding, full_path, where.line, where.column,
                                                    owner, finding_fails(finding, level)});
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

/* Two findings are one when they have the same place, rule and words. This leaves out of the
 * message what differs between missions: a count, and how the path is spelled. */
static const char *identity_of(Arena *arena, const RunFinding *entry) {
    const Finding *finding = entry->finding;
    Buffer identity = {0};
    /* Without lines, only the offset tells two places apart. */
    buffer_format(&identity, "%d %u ", (int)finding->rule,
                  entry->line == 0 ? (unsigned)finding->place.offset : 0U);
    const char *path = finding->place.source != NULL ? finding->place.source->path : "";
    const char *end = finding->message + finding_uncounted_length(finding);
    for (const char *at = finding->message; at < end;) {
        if (path[0] != '\0' && text_starts_with(at, path)) {
            at += strlen(path);
        } else {
            buffer_add_char(&identity, *at++);
        }
    }
    return buffer_finish(&identity, arena);
}

static bool comes_from_layer(const RunFinding *entry) {
    return entry->owner != NULL && entry->owner->is_layer;
}

/* The findings of one place, as they are merged. */
typedef struct {
    NameMap identities; /* to the index of the entry that is kept */
    NameMap members;    /* that index and an id, for each id that a kept finding covers */
    Arena arena;
} Merger;

static bool is_new_member(Merger *merger, Index kept, const char *id) {
    const char *key = arena_format(&merger->arena, "%d %s", (int)kept, id);
    return name_map_add(&merger->members, key, 0) == NONE;
}

/* Notes the ids that `finding` covers, and adds those that are new to `into`, if there is one. */
static void merge_members(Merger *merger, Index kept, const Finding *finding, Finding *into) {
    size_t count = 0;
    const char *const *ids = finding_ids(finding, &count);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == NULL || !is_new_member(merger, kept, ids[i]) || into == NULL) {
            continue;
        }
        if (into->members.count == 0 && into->entity != NULL) {
            ARRAY_PUSH(&into->members, into->entity);
        }
        ARRAY_PUSH(&into->members, ids[i]);
        if (into->count < (int64_t)into->members.count) {
            into->count = (int64_t)into->members.count;
        }
    }
}

/* Missions that share a file may grade its findings differently. The stricter one holds. */
static void merge_grades(RunFinding *kept, const RunFinding *repeat) {
    kept->fails |= repeat->fails;
    if (repeat->finding->severity > kept->finding->severity) {
        kept->finding->severity = repeat->finding->severity;
    }
}

static void restate_count(const RunFinding *kept, const Finding *repeat) {
    if (kept->owner != NULL && (kept->finding->count_offset > 0 || repeat->count_offset > 0)) {
        findings_state_count(&kept->owner->findings, kept->finding);
    }
}

/* Moves the entries from `first` to `end`, which share a place, down to `kept`, merging repeats.
 * What a whole mission says of the place stands for what a part of it says alone. Returns the new
 * `kept`. */
static size_t merge_repeats(RunFinding *entries, size_t kept, size_t first, size_t end) {
    bool said_by_mission[RULE_COUNT] = {false};
    for (size_t i = first; i < end; i++) {
        said_by_mission[entries[i].finding->rule] |= !comes_from_layer(&entries[i]);
    }
    Merger merger = {0};
    for (size_t i = first; i < end; i++) {
        const RunFinding entry = entries[i];
        if (comes_from_layer(&entry) && said_by_mission[entry.finding->rule]) {
            continue;
        }
        const char *identity = identity_of(&merger.arena, &entry);
        const Index twin = name_map_add(&merger.identities, identity, (Index)kept);
        if (twin == NONE) {
            merge_members(&merger, (Index)kept, entry.finding, NULL);
            entries[kept++] = entry;
        } else {
            merge_members(&merger, twin, entry.finding, entries[twin].finding);
            merge_grades(&entries[twin], &entry);
            restate_count(&entries[twin], entry.finding);
        }
    }
    name_map_free(&merger.identities);
    name_map_free(&merger.members);
    arena_release(&merger.arena);
    return kept;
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
            kept = merge_repeats(entries, kept, first, end);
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
