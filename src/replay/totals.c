#include "replay/totals.h"

static void start(Totals *totals, Arena *arena, const Frame *frame) {
    totals->summary.start_time = frame->time;
    totals->machines = ARENA_NEW(arena, MachineSummary, (size_t)frame->machine_count);
    totals->summary.machines = totals->machines;
    totals->summary.machine_count = frame->machine_count;
    for (Index i = 0; i < frame->machine_count; i++) {
        totals->machines[i].name = arena_text(arena, frame->machines[i].name);
    }
}

static void add_machines(MachineSummary *machines, const Frame *frame) {
    for (Index i = 0; i < frame->machine_count; i++) {
        const MachineLoad *load = &frame->machines[i];
        machines[i].mean_active += (double)load->active;
        machines[i].mean_cost_ns += (double)load->cost_ns;
        if (load->cost_ns > machines[i].max_cost_ns) {
            machines[i].max_cost_ns = load->cost_ns;
            machines[i].peak_frame = frame->index;
        }
    }
}

void totals_add(Totals *totals, Arena *arena, const Frame *frame) {
    ReplaySummary *summary = &totals->summary;
    if (totals->machines == NULL) {
        start(totals, arena, frame);
    }
    summary->frames++;
    summary->end_time = frame->time;
    summary->mean_present += (double)(frame->active + frame->frozen);
    summary->unoptimized_ns += (double)frame->unoptimized_ns;
    summary->teleports += (int64_t)frame->teleport_count;
    summary->transfers += frame->transfers;
    distribution_add(&totals->ai, frame->ai);
    distribution_add(&totals->ai_active, frame->ai_active);
    distribution_add(&totals->active, frame->active);
    distribution_add(&totals->thinks, frame->thinks);
    distribution_add(&totals->cost_ns, frame->cost_ns);
    distribution_add(&totals->resident_bytes, frame->resident_bytes);
    add_machines(totals->machines, frame);
}

static void add_entities(ReplaySummary *summary, Arena *arena, const Mission *mission, Sim *sim) {
    EntityTotals *entities = ARENA_NEW(arena, EntityTotals, (size_t)mission->entity_count);
    bool *left_out = ARENA_NEW(arena, bool, (size_t)mission->entity_count);
    for (Index i = 0; i < mission->entity_count; i++) {

        entities[i] = sim_entity_totals(sim, i);
        left_out[i] = sim_world(sim)->entities[i].life == LIFE_LEFT_OUT;
        summary->entity_count += !left_out[i];
        summary->wakes += entities[i].wakes;
        summary->visible_changes += entities[i].visible_changes;
    }
    summary->entities = entities;
    summary->left_out = left_out;
}

ReplaySummary totals_finish(Totals *totals, Arena *arena, const Mission *mission, Sim *sim) {
    ReplaySummary summary = totals->summary;
    const double frames = (double)summary.frames;
    summary.ai = distribution_finish(&totals->ai);
    summary.ai_active = distribution_finish(&totals->ai_active);
    summary.active = distribution_finish(&totals->active);
    summary.thinks = distribution_finish(&totals->thinks);
    summary.cost_ns = distribution_finish(&totals->cost_ns);
    summary.resident_bytes = distribution_finish(&totals->resident_bytes);
    summary.mean_present /= frames;
    summary.unoptimized_ns /= frames;
    for (Index i = 0; i < summary.machine_count; i++) {
        totals->machines[i].mean_active /= frames;
        totals->machines[i].mean_cost_ns /= frames;
    }
    add_entities(&summary, arena, mission, sim);
    return summary;
}
