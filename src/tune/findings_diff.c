/* Findings of one rule are paired by their message, then by their entity, then by a member that
 * both name. */
#include "tune/findings_diff.h"

#include "base/name_map.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    const Findings *before;
    const Findings *after;
    Index *partners; /* for each of `after`, one of `before` or NONE */
    bool *taken;     /* for each of `before` */
} Pairing;

/* The findings of `before` that have one key and no partner yet, in order. */
typedef struct {
    NameMap keys;
    Index *heads; /* by the index that a key has */
    Index *next;
} Queues;

typedef const char *(*KeyOf)(const Finding *finding);

static const char *message_of(const Finding *finding) {
    return finding->message;
}

static const char *entity_of(const Finding *finding) {
    return finding->entity != NULL ? finding->entity : "";
}

static const char *with_rule(const Pairing *pairing, const Finding *finding, const char *key) {
    return arena_format(pairing->arena, "%s %s", rule_get(finding->rule)->name, key);
}

static void pair(Pairing *pairing, size_t after, Index before) {
    if (before != NONE && !pairing->taken[before]) {
        pairing->partners[after] = before;
        pairing->taken[before] = true;
    }
}

static Queues queue_up(const Pairing *pairing, KeyOf key_of) {
    const size_t count = pairing->before->list.count;
    Queues queues = {.heads = ARENA_NEW(pairing->arena, Index, count),
                     .next = ARENA_NEW(pairing->arena, Index, count)};
    for (Index i = (Index)count - 1; i >= 0; i--) {
        const Finding *finding = pairing->before->list.items[i];
        if (!pairing->taken[i]) {
            const Index queue =
                name_map_add(&queues.keys, with_rule(pairing, finding, key_of(finding)), i);
            queues.next[i] = queue != NONE ? queues.heads[queue] : NONE;
            queues.heads[queue != NONE ? queue : i] = i;
        }
    }
    return queues;
}

static void pair_by_key(Pairing *pairing, KeyOf key_of) {
    Queues queues = queue_up(pairing, key_of);
    for (size_t i = 0; i < pairing->after->list.count; i++) {
        const Finding *finding = pairing->after->list.items[i];
        const Index queue =
            name_map_find(&queues.keys, with_rule(pairing, finding, key_of(finding)));
        if (pairing->partners[i] == NONE && queue != NONE && queues.heads[queue] != NONE) {
            pair(pairing, i, queues.heads[queue]);
            queues.heads[queue] = queues.next[queues.heads[queue]];
        }
    }
    name_map_free(&queues.keys);
}

static void pair_by_member(Pairing *pairing) {
    NameMap known = {0};
    for (size_t i = 0; i < pairing->before->list.count; i++) {
        const Finding *finding = pairing->before->list.items[i];
        for (size_t j = 0; j < finding->members.count && !pairing->taken[i]; j++) {
            name_map_add(&known, with_rule(pairing, finding, finding->members.items[j]), (Index)i);
        }
    }
    for (size_t i = 0; i < pairing->after->list.count; i++) {
        const Finding *finding = pairing->after->list.items[i];
        for (size_t j = 0; j < finding->members.count && pairing->partners[i] == NONE; j++) {
            pair(pairing, i,
                 name_map_find(&known, with_rule(pairing, finding, finding->members.items[j])));
        }
    }
    name_map_free(&known);
}

static Pairing pair_up(Arena *arena, const Findings *before, const Findings *after) {
    Pairing pairing = {arena, before, after, ARENA_NEW(arena, Index, after->list.count),
                       ARENA_NEW(arena, bool, before->list.count)};
    for (size_t i = 0; i < after->list.count; i++) {
        pairing.partners[i] = NONE;
    }
    pair_by_key(&pairing, message_of);
    pair_by_key(&pairing, entity_of);
    pair_by_member(&pairing);
    return pairing;
}

FindingsDiff findings_diff(Arena *arena, const Findings *before, const Findings *after) {
    const Pairing pairing = pair_up(arena, before, after);
    FindingChange *changes =
        ARENA_NEW(arena, FindingChange, before->list.count + after->list.count);
    FindingsDiff diff = {.changes = changes};
    for (size_t i = 0; i < after->list.count; i++) {
        if (pairing.partners[i] == NONE) {
            changes[diff.count++] = (FindingChange){NULL, after->list.items[i]};
        }
    }
    for (size_t i = 0; i < after->list.count; i++) {
        const Finding *old =
            pairing.partners[i] != NONE ? before->list.items[pairing.partners[i]] : NULL;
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
