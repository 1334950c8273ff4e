/* The totals of a frame. A look withdraws the entity's old entry and deposits its new one; thinking
 * is counted by period and phase, so a frame sums a few slots however many AI there are. */
#include "sim/systems.h"

#include <assert.h>

typedef struct {
    int64_t thinks;
    int64_t cost_ns;
} Slot;

/* One machine's rhythms: `period` slots for each period, laid end to end. */
typedef struct {
    uint64_t periods; /* bit p - 1 is set while some entry has period p */
    int64_t entries[LONGEST_PERIOD];
    Slot slots[LONGEST_PERIOD * (LONGEST_PERIOD + 1) / 2];
} Calendar;

struct Ledger {
    MachineLoad *machines;
    Calendar **calendars; /* by machine; NULL until it is charged */
    Index *charged;       /* the machines that have one */
    Index charged_count;
    Calendar *by_key; /* in which every update is a think; NULL unless they are counted */
};

void ledger_init(Sim *sim, bool count_updates) {
    const size_t most = sim->world->machines.count;
    sim->ledger = ARENA_NEW(&sim->arena, Ledger, 1);
    *sim->ledger =
        (Ledger){ARENA_NEW(&sim->arena, MachineLoad, most),
                 ARENA_NEW(&sim->arena, Calendar *, most), ARENA_NEW(&sim->arena, Index, most), 0,
                 count_updates ? ARENA_NEW(&sim->arena, Calendar, COST_UPDATE_KEYS) : NULL};
    for (size_t i = 0; i < most; i++) {
        sim->ledger->machines[i].name = sim->world->machines.items[i];
    }
    sim->frame.machines = sim->ledger->machines;
    sim->frame.machine_count = (Index)most;
    sim->frame.unoptimized_ns = cost_to_ns(sim->settings->costs.frame);
}

static Slot *slot_of(Calendar *calendar, uint32_t period, FrameIndex frame) {
    return &calendar->slots[period * (period - 1) / 2 + (uint32_t)frame % period];
}

static inline void calendar_enter(Calendar *calendar, const Entry *entry, int64_t thinks,
                                  int64_t sign) {
    const uint32_t period = (uint32_t)entry->rhythm.period;
    assert(period >= 1 && period <= LONGEST_PERIOD);
    const uint64_t bit = UINT64_C(1) << (period - 1);
    Slot *slot = slot_of(calendar, period, entry->rhythm.first);
    slot->thinks += sign * thinks;
    slot->cost_ns += sign * entry->cost_ns;
    calendar->entries[period - 1] += sign;
    assert(calendar->entries[period - 1] >= 0 && slot->thinks >= 0);
    calendar->periods =
        calendar->entries[period - 1] > 0 ? calendar->periods | bit : calendar->periods & ~bit;
}

static inline Slot calendar_sum(Calendar *calendar, FrameIndex frame) {
    Slot sum = {0};
    for (uint64_t periods = calendar->periods; periods != 0; periods &= periods - 1) {
        const Slot *slot = slot_of(calendar, (uint32_t)__builtin_ctzll(periods) + 1, frame);
        sum.thinks += slot->thinks;
        sum.cost_ns += slot->cost_ns;
    }
    return sum;
}

static void enter_rhythm(Sim *sim, const Entry *entry, int64_t sign) {
    Ledger *ledger = sim->ledger;
    if (ledger->calendars[entry->owner] == NULL) {
        ledger->calendars[entry->owner] = ARENA_NEW(&sim->arena, Calendar, 1);
        ledger->charged[ledger->charged_count++] = entry->owner;
    }
    calendar_enter(ledger->calendars[entry->owner], entry, entry->thinker, sign);
    if (entry->cost_key != NONE) {
        calendar_enter(&ledger->by_key[entry->cost_key], entry, 1, sign);
    }
}

static inline void enter(Sim *sim, const Entry *entry, int64_t sign) {
    Frame *frame = &sim->frame;
    frame->unoptimized_ns += sign * entry->full_cost_ns;
    if (!entry->present) {
        return;
    }
    frame->active += sign * entry->active;
    frame->frozen += sign * !entry->active;
    frame->ai += sign * entry->ai;
    frame->ai_active += sign * (entry->ai && entry->active);
    frame->full += sign * (entry->mode == MODE_FULL);
    frame->simplified += sign * (entry->mode == MODE_SIMPLIFIED);
    frame->teleport_commands += sign * entry->teleporting;
    frame->loaded += sign * (entry->mesh > MESH_UNLOADED);

    sim->ledger->machines[entry->owner].owned += sign;
    sim->ledger->machines[entry->owner].active += sign * entry->active;
    if (entry->rhythm.period > 0) {
        enter_rhythm(sim, entry, sign);
    }
}

EntityTotals ledger_entity_totals(const SimEntity *state, FrameIndex frame) {
    const Entry *entry = &state->entry;
    const int64_t frames = frame - entry->since;
    const int64_t beats = rhythm_beats(entry->rhythm, frame);
    EntityTotals totals = state->totals;
    totals.present_frames += frames * entry->present;
    totals.active_frames += frames * entry->active;
    totals.thinks += beats * entry->thinker;
    totals.cost_ns += beats * entry->cost_ns;
    return totals;
}

void ledger_post(Sim *sim, Index entity, Rhythm rhythm) {
    SimEntity *state = &sim->entities[entity];
    const Role *role = &state->role;
    const bool thinker = is_thinker(state);
    const Entry entry = {
        .cost_ns = role_cost_ns(role, sim->settings, state->mode),
        .full_cost_ns = role->present ? role->full_cost_ns : 0,
        .rhythm = rhythm,
        .since = sim->now,
        .owner = role->owner,
        .level = state->level,
        .band = holders_band_number(sim, role),
        .block = state->block,
        .heading_for = state->command == COMMAND_NAVIGATE ? state->target : NONE,
        .mesh = state->detailed ? residency_mesh(sim, entity) : MESH_NONE,
        .mode = state->mode,
        .cost_key = (int8_t)(sim->ledger->by_key != NULL
                                 ? role_cost_key(role, &sim->mission->entities[entity], state->mode)
                                 : NONE),
        .present = role_is_listed(role),
        .ai = role_is_ai_character(role),
        .active = state->active,
        .thinker = thinker,
        .teleporting = state->command == COMMAND_TELEPORT,
    };
    assert(role->present || !state->active);
    state->totals = ledger_entity_totals(state, sim->now);
    sim->frame.switches += sim->now > 0 && entry.active != state->entry.active;
    sim->frame.paths += entry.heading_for != NONE && entry.heading_for != state->entry.heading_for;
    changes_note(sim, entity, &state->entry, &entry);
    enter(sim, &state->entry, -1);
    enter(sim, &entry, 1);
    state->entry = entry;
}

int64_t frame_charges(const Frame *frame, CostKey key) {
    switch (key) {
    case COST_CHANGE:
        return frame->switches;
    case COST_TELEPORT:
        return frame->teleport_commands;
    case COST_PATH:
        return frame->paths;
    case COST_FRAME:
        return 1;
    default:
        return frame->updates[key];
    }
}

int64_t ledger_overhead_ns(const Costs *costs, const Frame *frame) {
    return cost_to_ns(costs->frame) + cost_to_ns(costs->change) * frame->switches +
           cost_to_ns(costs->teleport) * frame->teleport_commands +
           cost_to_ns(costs->path) * frame->paths;
}

void ledger_total(Sim *sim) {
    const Ledger *ledger = sim->ledger;
    sim->frame.thinks = sim->frame.cost_ns = ledger->machines[SERVER].cost_ns = 0;
    for (Index i = 0; i < ledger->charged_count; i++) {
        const Slot sum = calendar_sum(ledger->calendars[ledger->charged[i]], sim->now);
        ledger->machines[ledger->charged[i]].thinks = sum.thinks;
        ledger->machines[ledger->charged[i]].cost_ns = sum.cost_ns;
        sim->frame.thinks += sum.thinks;
        sim->frame.cost_ns += sum.cost_ns;
    }
    for (CostKey key = 0; ledger->by_key != NULL && key < COST_UPDATE_KEYS; key++) {
        sim->frame.updates[key] = calendar_sum(&ledger->by_key[key], sim->now).thinks;
    }
    const int64_t overhead = ledger_overhead_ns(&sim->settings->costs, &sim->frame);
    ledger->machines[SERVER].cost_ns += overhead;
    sim->frame.cost_ns += overhead;
}
