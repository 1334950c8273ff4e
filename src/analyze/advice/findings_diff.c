/* Findings of one rule are paired by their message, and what is left by a thing that both name. */
#include "analyze/advice/findings_diff.h"

#include "base/name_map.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    const Findings *before;
    const Findings *after;
    Index *partners; /* for each of `after`, one of `before` or NONE */
    bool *taken;     /* for each of `before` */
} Pairing;

/* Its entity, then its members. */
static const char *member_key(const Finding *finding, size_t nth) {
    if (nth == 0) {
        return finding->entity != NULL ? finding->entity : "";
    }
    return finding->members.items[nth - 1];
}

static const char *with_rule(const Pairing *pairing, const Finding *finding, const char *key) {
    return arena_format(pairing->arena, "%s %s", rule_get(finding->rule)->name, key);
}

/* Findings with one key are told apart by a count of those before them. */
static const char *nth_with_key(const Pairing *pairing, NameMap *counters, int32_t *counts, Index slot, const char *key) {
    const Index first = name_map_add(counters, key, slot);
    return arena_format(pairing->arena, "%d %s", counts[first != NONE ? first : slot]++, key);
}

static const char **list_keys(const Pairing *pairing, const Findings *findings) {
    const char **keys = ARENA_NEW(pairing->arena, const char *, findings->list.count);
    int32_t *counts = ARENA_NEW(pairing->arena, int32_t, findings->list.count);
    NameMap counters = {0};
    for (size_t i = 0; i < findings->list.count; i++) {
        const Finding *finding = findings->list.items[i];
        keys[i] = nth_with_key(pairing, &counters, counts, (Index)i, with_rule(pairing, finding, finding->message));
    }
    name_map_free(&counters);
    return keys;
}

static void pair(Pairing *pairing, size_t after, Index before) {
    if (before != NONE && !pairing->taken[before] && pairing->partners[after] == NONE) {
        pairing->partners[after] = before;
        pairing->taken[before] = true;
    }
}

static void pair_by_message(Pairing *pairing) {
    const char **before = list_keys(pairing, pairing->before);
    const char **after = list_keys(pairing, pairing->after);
    NameMap known = {0};
    for (size_t i = 0; i < pairing->before->list.count; i++) {
        name_map_add(&known, before[i], (Index)i);
    }
    for (size_t i = 0; i < pairing->after->list.count; i++) {
        pairing->partners[i] = NONE;
        pair(pairing, i, name_map_find(&known, after[i]));
    }
    name_map_free(&known);
}

static void pair_by_member(Pairing *pairing) {
    NameMap known = {0};
    for (size_t i = 0; i < pairing->before->list.count; i++) {
        const Finding *finding = pairing->before->list.items[i];
        for (size_t j = 0; j <= finding->members.count && !pairing->taken[i]; j++) {
            name_map_add(&known, with_rule(pairing, finding, member_key(finding, j)), (Index)i);
        }
    }
    for (size_t i = 0; i < pairing->after->list.count; i++) {
        const Finding *finding = pairing->after->list.items[i];
        for (size_t j = 0; j <= finding->members.count && pairing->partners[i] == NONE; j++) {
            pair(pairing, i, name_map_find(&known, with_rule(pairing, finding, member_key(finding, j))));
        }
    }
    name_map_free(&known);
}

FindingsDiff findings_diff(Arena *arena, const Findings *before, const Findings *after) {
    Pairing pairing = {arena, before, after, ARENA_NEW(arena, Index, after->list.count),
                       ARENA_NEW(arena, bool, before->list.count)};
    pair_by_message(&pairing);
    pair_by_member(&pairing);
    FindingChange *changes = ARENA_NEW(arena, FindingChange, before->list.count + after->list.count);
    FindingsDiff diff = {.changes = changes};
    for (size_t i = 0; i < after->list.count; i++) {
        if (pairing.partners[i] == NONE) {
            changes[diff.count++] = (FindingChange){NULL, after->list.items[i]};
        }
    }
    for (size_t i = 0; i < after->list.count; i++) {
        const Finding *old = pairing.partners[i] != NONE ? before->list.items[pairing.partners[i]] : NULL;
        const Finding *now = after->list.items[i];
        if (old != NULL && old->count == now->count && text_equal(old->message, now->message)) {
            diff.unchanged++;
        } else if (old != NULL) {
            changes[diff.count++] = (FindingChange){old, now};
        }
    }
    for (size_t i = 0; i < before->list.count; i++) {
        if (!pairing.taken[i]) {
            changes[diff.count++] = (FindingChange){before->list.items[i], NULL};
        }
    }
    return diff;
}
