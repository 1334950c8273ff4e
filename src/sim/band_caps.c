/* Who gets the room under a cap. Distances change on every frame, but the outcome holds while each
 * holder that was turned away stays behind those that were let in before it. So ranks are kept
 * with a bound on their error, and only those that could have changed places are taken again. */
#include "sim/holders.h"

#include "base/sort.h"

enum {
    FEW_CHANGES = 16
};

static const double DRIFT_SLACK = 1e-9;

typedef struct {
    Sim *sim;
    PolicyState *state;
    size_t changes; /* ranks taken since the last sort */
    int64_t used[LIMIT_BANDS];
    /* For each band: the farthest that one who got in could be, and one whose rank is not exact;
     * and the nearest that one could be who was turned away in doubt. */
    double last_in[LIMIT_BANDS];
    double last_inexact_in[LIMIT_BANDS];
    double first_out[LIMIT_BANDS];
} Placing;

static Holder *contender(const Placing *placing, size_t number) {
    return &placing->sim->holders->list[placing->state->contenders.items[number]];
}

static void take_rank(Placing *placing, Holder *holder) {
    holder->rank = holder_rank(placing->sim, holder);
    placing->changes++;
}

/* The most that the rank's distance can be out by. */
static inline double drift_of(const Placing *placing, const Rank *rank) {
    const PolicyState *state = placing->state;
    const double moved =
        state->odometer - rank->odometer +
        rank->speed * (placing->sim->now - rank->frame) / placing->sim->timeline.rate;
    if (moved == 0 || isinf(rank->nearest.value)) {
        return 0;
    }
    return (moved + DRIFT_SLACK * state->odometer) / state->least_scale +
           DRIFT_SLACK * (1 + rank->nearest.value);
}

/* No speed bounds a step from one cell to the next. */
static bool is_unbounded(const PolicyState *state, const Rank *rank) {
    return isinf(rank->speed) || rank->frame < state->rescaled_at ||
           (rank->speed > 0 && state->policy->cell > 0);
}

static int by_rank(const void *left, const void *right, const void *context) {
    const Holder *list = context;
    const Rank *a = &list[*(const Index *)left].rank;
    const Rank *b = &list[*(const Index *)right].rank;
    return a->nearest.value != b->nearest.value ? SORT_COMPARE(a->nearest.value, b->nearest.value)
                                                : SORT_COMPARE(a->first, b->first);
}

static void sort_contenders(Placing *placing) {
    const Holder *list = placing->sim->holders->list;
    Indexes *order = &placing->state->contenders;
    if (placing->changes > FEW_CHANGES) {
        sort_stable(order->items, order->count, sizeof(Index), by_rank, list);
    }
    for (size_t i = 1; placing->changes > 0 && i < order->count; i++) {
        const Index item = order->items[i];
        size_t at = i;
        for (; at > 0 && by_rank(&item, &order->items[at - 1], list) < 0; at--) {
            order->items[at] = order->items[at - 1];
        }
        order->items[at] = item;
    }
    placing->changes = 0;
}

static Index reserved_band(const Policy *policy, const Holder *holder) {
    return policy->overflow == OVERFLOW_REFUSE && holder->band >= holder->claim ? holder->band
                                                                                : NONE;
}

static void place_holder(Placing *placing, Holder *holder) {
    const Policy *policy = placing->state->policy;
    const Index reserved = reserved_band(policy, holder);
    if (reserved != NONE) {
        placing->used[reserved] -= holder->member_count;
    }
    const Index band = holder->placed =
        policy_fitting_band(policy, placing->used, holder->member_count, holder->claim, reserved);
    const double distance = holder->rank.nearest.value;
    const double drift = drift_of(placing, &holder->rank);
    placing->used[band] += holder->member_count;
    placing->last_in[band] = larger(placing->last_in[band], distance + drift);
    if (drift > 0) {
        placing->last_inexact_in[band] = larger(placing->last_inexact_in[band], distance + drift);
    }
    bool doubted = false;
    for (Index full = holder->claim; full < band; full++) {
        if (distance - drift <= (drift > 0 ? placing->last_in : placing->last_inexact_in)[full]) {
            placing->first_out[full] = smaller(placing->first_out[full], distance - drift);
            doubted = true;
        }
    }
    if (doubted && drift > 0) {
        take_rank(placing, holder);
    }
}

/* Leaves `changes` above 0 if the outcome is in doubt. */
static void place_in_turn(Placing *placing) {
    const Policy *policy = placing->state->policy;
    const size_t count = placing->state->contenders.count;
    for (Index i = 0; i < policy->band_count; i++) {
        placing->used[i] = 0;
        placing->last_in[i] = placing->last_inexact_in[i] = -INFINITY;
        placing->first_out[i] = INFINITY;
    }
    for (size_t i = 0; policy->overflow == OVERFLOW_REFUSE && i < count; i++) {
        const Holder *holder = contender(placing, i);
        placing->used[holder->band] +=
            reserved_band(policy, holder) != NONE ? holder->member_count : 0;
    }
    for (size_t i = 0; i < count; i++) {
        place_holder(placing, contender(placing, i));
    }
    for (size_t i = 0; i < count; i++) {
        Holder *holder = contender(placing, i);
        const double first_out = placing->first_out[holder->placed];
        const double drift = isfinite(first_out) ? drift_of(placing, &holder->rank) : 0;
        if (drift > 0 && holder->rank.nearest.value + drift >= first_out) {
            take_rank(placing, holder);
        }
    }
}

bool band_caps_place(Sim *sim, PolicyState *state) {
    Placing placing;
    placing.sim = sim;
    placing.state = state;
    placing.changes = 0;
    /* With reservations every turn matters, but only while bands are changing. */
    const bool refuses = state->policy->overflow == OVERFLOW_REFUSE;
    (void)viewers_of(sim, state);
    for (size_t i = 0; i < state->contenders.count; i++) {
        if (refuses || is_unbounded(state, &contender(&placing, i)->rank)) {
            take_rank(&placing, contender(&placing, i));
        }
    }
    do {
        sort_contenders(&placing);
        place_in_turn(&placing);
    } while (placing.changes > 0);
    for (size_t i = 0; i < state->contenders.count; i++) {
        const Holder *holder = contender(&placing, i);
        if (holder->placed != (refuses ? holder->band : holder->claim)) {
            return true;
        }
    }
    return false;
}
