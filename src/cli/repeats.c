/* Two findings are one when they have the same place, rule and words. */
#include "cli/repeats.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

/* Leaves out of the message what differs between missions: a count, and how the path is spelled. */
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

size_t repeats_merge(RunFinding *entries, size_t kept, size_t first, size_t end) {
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
