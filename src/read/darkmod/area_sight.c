/* Computes the PVS in three steps, each a set of openings for every opening:
 *
 *   possible  those that a flood reaches when it only asks which side of a plane things are on;
 *   passage   for an opening and one exit of the area behind it, the possible ones in their beam;
 *   visible   those at the end of some chain whose passages all hold them.
 *
 * The chains can be exponentially many, so all work is counted. */
#include "read/darkmod/area_sight.h"

#include "read/darkmod/opening.h"

#include <string.h>

typedef uint64_t Word;
enum {
    WORD_BITS = 64,
    /* Kept passages cost this much work for each word, which bounds their memory. */
    WORK_PER_KEPT_WORD = 64
};

typedef struct {
    Index opening;
    Index next_exit;
    Word *mask; /* what this chain can still show; made on first use */
} ChainLink;

typedef struct {
    Arena arena;
    TdmOpening *openings; /* by the area that they leave */
    Index opening_count;
    Index *first_exit; /* for each area, and one more */
    size_t words;      /* in a set */
    Word *possible;
    Word *visible;
    Word ***passages; /* for each opening and exit; made on first use */
    ChainLink *chain;
    int64_t work; /* left */
} Solver;

static bool has(const Word *set, Index member) {
    return ((set[(size_t)member / WORD_BITS] >> ((size_t)member % WORD_BITS)) & 1U) != 0;
}

static void put(Word *set, Index member) {
    set[(size_t)member / WORD_BITS] |= (Word)1 << ((size_t)member % WORD_BITS);
}

static Index lowest_member(size_t word, Word bits) {
    return (Index)(word * WORD_BITS) + __builtin_ctzll(bits);
}

static Word *row(const Solver *solver, Word *sets, Index opening) {
    return sets + (size_t)opening * solver->words;
}

static void lay_out(Solver *solver, const TdmProc *proc) {
    Arena *arena = &solver->arena;
    const size_t count = 2 * proc->portals.count;
    solver->opening_count = (Index)count;
    solver->words = count / WORD_BITS + 1;
    solver->openings = ARENA_NEW(arena, TdmOpening, count);
    solver->possible = ARENA_NEW(arena, Word, count * solver->words);
    solver->visible = ARENA_NEW(arena, Word, count * solver->words);
    solver->passages = ARENA_NEW(arena, Word **, count);
    solver->chain = ARENA_NEW(arena, ChainLink, count + 2);
    /* A counting sort: starts[area + 1] is the next free place until every opening has one. */
    Index *starts = ARENA_NEW(arena, Index, (size_t)proc->area_count + 2);
    for (size_t i = 0; i < proc->portals.count; i++) {
        starts[proc->portals.items[i].from + 2]++;
        starts[proc->portals.items[i].to + 2]++;
    }
    for (Index area = 0; area < proc->area_count; area++) {
        starts[area + 2] += starts[area + 1];
    }
    for (size_t i = 0; i < count; i++) {
        const TdmOpening opening = tdm_opening_new(&proc->portals.items[i / 2], i % 2 == 1);
        solver->openings[starts[opening.from + 1]++] = opening;
    }
    solver->first_exit = starts;
}

/* `reached` holds, for each area, one more than the last source whose flood came there. */
static void flood_possible(Solver *solver, Index source, Index *reached, Index *pending) {
    const TdmOpening *through = &solver->openings[source];
    Index pending_count = 0;
    pending[pending_count++] = through->to;
    reached[through->to] = source + 1;
    while (pending_count > 0) {
        const Index area = pending[--pending_count];
        for (Index i = solver->first_exit[area]; i < solver->first_exit[area + 1]; i++) {
            const TdmOpening *exit = &solver->openings[i];
            solver->work -= through->point_count + exit->point_count;
            if (i == source || !tdm_opening_may_lead_to(through, exit)) {
                continue;
            }
            put(row(solver, solver->possible, source), i);
            if (reached[exit->to] != source + 1) {
                reached[exit->to] = source + 1;
                pending[pending_count++] = exit->to;
            }
        }
    }
}

static Word *make_passage(Solver *solver, Index from, Index exit) {
    const TdmOpening *first = &solver->openings[from];
    const TdmOpening *second = &solver->openings[exit];
    TdmBeam beam;
    tdm_beam_through(&beam, first, second);
    solver->work -=
        2 * first->point_count * second->point_count * (first->point_count + second->point_count);
    solver->work -= (int64_t)solver->words * WORK_PER_KEPT_WORD;
    Word *passage = ARENA_NEW(&solver->arena, Word, solver->words);
    put(passage, exit);
    for (size_t word = 0; word < solver->words; word++) {
        Word both =
            row(solver, solver->possible, from)[word] & row(solver, solver->possible, exit)[word];
        for (; both != 0; both &= both - 1) {
            const Index member = lowest_member(word, both);
            const TdmOpening *beyond = &solver->openings[member];
            solver->work -= 1 + beam.count * beyond->point_count / 2;
            if (beyond->to != first->to && tdm_beam_touches(&beam, beyond)) {
                put(passage, member);
            }
        }
    }
    return passage;
}

static const Word *passage_of(Solver *solver, Index from, Index exit) {
    const Index *exits = &solver->first_exit[solver->openings[from].to];
    if (solver->passages[from] == NULL) {
        solver->passages[from] = ARENA_NEW(&solver->arena, Word *, (size_t)(exits[1] - exits[0]));
        solver->work -= (int64_t)(exits[1] - exits[0]) * WORK_PER_KEPT_WORD;
    }
    Word **passage = &solver->passages[from][exit - exits[0]];
    if (*passage == NULL) {
        *passage = make_passage(solver, from, exit);
    }
    return *passage;
}

static ChainLink *start_link(Solver *solver, Index depth, Index opening) {
    ChainLink *link = &solver->chain[depth];
    link->opening = opening;
    link->next_exit = solver->first_exit[solver->openings[opening].to];
    if (link->mask == NULL) {
        link->mask = ARENA_NEW(&solver->arena, Word, solver->words);
    }
    return link;
}

/* Adds `exit` to the chain. True when the longer chain could show something new. */
static bool extend(Solver *solver, Index source, Index depth, Index exit) {
    const ChainLink *link = &solver->chain[depth];
    const Word *passage = passage_of(solver, link->opening, exit);
    const Word *beyond = row(solver, exit < source ? solver->visible : solver->possible, exit);
    const Word *seen = row(solver, solver->visible, source);
    Word *mask = start_link(solver, depth + 1, exit)->mask;
    Word unseen = 0;
    for (size_t word = 0; word < solver->words; word++) {
        mask[word] = link->mask[word] & passage[word] & beyond[word];
        unseen |= mask[word] & ~seen[word];
    }
    solver->work -= 4 + (int64_t)solver->words;
    return unseen != 0;
}

/* No opening is possible from itself, so a chain never holds one twice. False when out of work. */
static bool follow_chains(Solver *solver, Index source) {
    memcpy(start_link(solver, 0, source)->mask, row(solver, solver->possible, source),
           solver->words * sizeof(Word));
    Index depth = 0;
    while (depth >= 0 && solver->work-- > 0) {
        ChainLink *link = &solver->chain[depth];
        const Index exit = link->next_exit++;
        if (exit == solver->first_exit[solver->openings[link->opening].to + 1]) {
            depth--;
        } else if (has(link->mask, exit) &&
                   has(row(solver, solver->possible, link->opening), exit)) {
            put(row(solver, solver->visible, source), exit);
            depth += extend(solver, source, depth, exit) ? 1 : 0;
        }
    }
    return depth < 0;
}

/* Marks the areas that `area` sees in `seen`. */
static void mark_areas(const Solver *solver, Index area, Word *seen) {
    put(seen, area);
    for (size_t word = 0; word < solver->words; word++) {
        Word bits = 0;
        for (Index i = solver->first_exit[area]; i < solver->first_exit[area + 1]; i++) {
            bits |= row(solver, solver->visible, i)[word];
            put(seen, solver->openings[i].to);
        }
        for (; bits != 0; bits &= bits - 1) {
            put(seen, solver->openings[lowest_member(word, bits)].to);
        }
    }
}

static const AreaSight *list_areas(Solver *solver, Arena *arena, Index area_count) {
    AreaSight *visible = ARENA_NEW(arena, AreaSight, (size_t)area_count);
    const size_t words = (size_t)area_count / WORD_BITS + 1;
    Word *seen = ARENA_NEW(&solver->arena, Word, words);
    Index *areas = ARENA_NEW(&solver->arena, Index, (size_t)area_count);
    int64_t pairs = 0;
    for (Index area = 0; area < area_count && pairs <= TDM_SIGHT_PAIRS; area++) {
        Index count = 0;
        mark_areas(solver, area, seen);
        for (size_t word = 0; word < words; word++) {
            for (; seen[word] != 0; seen[word] &= seen[word] - 1) {
                areas[count++] = lowest_member(word, seen[word]);
            }
        }
        visible[area] = (AreaSight){arena_copy(arena, areas, (size_t)count, sizeof(Index)), count};
        pairs += count;
    }
    return pairs <= TDM_SIGHT_PAIRS ? visible : NULL;
}

TdmSight tdm_sight_compute(Arena *arena, const TdmProc *proc, int64_t work) {
    TdmSight sight = {NULL, 0};
    if (proc->portals.count > TDM_SIGHT_PORTALS || proc->area_count > 2 * TDM_SIGHT_PORTALS) {
        return sight;
    }
    Solver solver = {.work = work};
    lay_out(&solver, proc);
    Index *reached = ARENA_NEW(&solver.arena, Index, (size_t)proc->area_count);
    Index *pending = ARENA_NEW(&solver.arena, Index, (size_t)proc->area_count);
    for (Index source = 0; source < solver.opening_count && solver.work >= 0; source++) {
        flood_possible(&solver, source, reached, pending);
    }
    if (solver.work >= 0) {
        for (Index source = 0; source < solver.opening_count; source++) {
            if (!follow_chains(&solver, source)) {
                memcpy(row(&solver, solver.visible, source), row(&solver, solver.possible, source),
                       solver.words * sizeof(Word));
                sight.rough_count++;
            }
        }
        sight.visible = list_areas(&solver, arena, proc->area_count);
    }
    arena_release(&solver.arena);
    return sight;
}
