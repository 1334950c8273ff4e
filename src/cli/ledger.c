/* Findings are compared by full path, since one contract can be reached by many spellings. */
#include "cli/ledger.h"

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

static void mark_layers(Inspections *inspections) {
    NameMap by_path = {0};
    for (size_t i = 0; i < inspections->count; i++) {
        (void)name_map_add(&by_path, inspections->items[i].setup.full_path, (Index)i);
    }
    for (size_t i = 0; i < inspections->count; i++) {
        const Inspection *user = &inspections->items[i];
        for (size_t layer = 0; user->is_mission && layer < user->layers.count; layer++) {
            const Index used = name_map_find(&by_path, user->layers.items[layer]);
            if (used != NONE && (size_t)used != i && !inspections->items[used].stands_alone) {
                inspections->items[used].is_layer = true;
            }
        }
    }
    name_map_free(&by_path);
}

void ledger_add_missions(Ledger *ledger, Inspections *inspections) {
    mark_layers(inspections);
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

static int compare_texts(const char *left, const char *right) {
    return left == right ? 0 : strcmp(left != NULL ? left : "", right != NULL ? right : "");
}

static const char *member_of(const LedgerEntry *entry) {
    const Source *source = entry->finding->place.source;
    return source != NULL ? source->member : NULL;
}

static int by_place(const void *left, const void *right, const void *context) {
    (void)context;
    const LedgerEntry *a = left;
    const LedgerEntry *b = right;
    int order = compare_texts(a->full_path, b->full_path);
    order = order != 0 ? order : compare_texts(member_of(a), member_of(b));
    order = order != 0 ? order : SORT_COMPARE(a->line, b->line);
    return order != 0 ? order : SORT_COMPARE(a->column, b->column);
}

/* Leaves the file's own name out of the message, since that may be spelled in several ways. */
static const char *identity_of(Arena *arena, const LedgerEntry *entry) {
    const Finding *finding = entry->finding;
    Buffer identity = {0};
    /* Without lines, only the offset tells two places apart. */
    buffer_format(&identity, "%d %u %s\n", (int)finding->rule,
                  entry->line == 0 ? (unsigned)finding->place.offset : 0U,
                  finding->entity != NULL ? finding->entity : "");
    const char *path = finding->place.source != NULL ? finding->place.source->path : "";
    for (const char *at = finding->message; *at != '\0';) {
        if (path[0] != '\0' && text_starts_with(at, path)) {
            at += strlen(path);
        } else {
            buffer_add_char(&identity, *at++);
        }
    }
    return buffer_finish(&identity, arena);
}

static bool comes_from_layer(const LedgerEntry *entry) {
    return entry->owner != NULL && entry->owner->is_layer;
}

/* Moves the entries from `first` to `end`, which share a place, down to `kept`, but for repeats.
 * What a whole mission says of the place stands for what a part of it says alone. */
static size_t keep_distinct(Ledger *ledger, size_t kept, size_t first, size_t end) {
    LedgerEntry *entries = ledger->entries.items;
    bool said_by_mission[RULE_COUNT] = {false};
    for (size_t i = first; i < end; i++) {
        said_by_mission[entries[i].finding->rule] |= !comes_from_layer(&entries[i]);
    }
    Arena arena = {0};
    NameMap seen = {0};
    for (size_t i = first; i < end; i++) {
        if (comes_from_layer(&entries[i]) && said_by_mission[entries[i].finding->rule]) {
            continue;
        }
        const Index twin = name_map_add(&seen, identity_of(&arena, &entries[i]), (Index)kept);
        if (twin == NONE) {
            entries[kept++] = entries[i];
        } else if (entries[i].fails && !entries[twin].fails) {
            entries[twin] = entries[i];
        }
    }
    name_map_free(&seen);
    arena_release(&arena);
    return kept;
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
            kept = keep_distinct(ledger, kept, first, end);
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
