/* A trace's "processes" are our sections, and its "threads" their lanes. Each section has its own
 * limit, so that many props cannot crowd out the AI. */
#include "report/map/trace.h"

#include "base/memory.h"
#include "model/subject.h"
#include "report/findings_report.h"
#include "report/map/chart.h"

enum {
    MOST_COUNTER_SAMPLES = 10000,
    MOST_LANES = 2000,
    MOST_SECTION_EVENTS = 25000
};

typedef enum {
    SECTION_LOAD = 1,
    SECTION_FINDINGS,
    SECTION_TELEPORTS,
    SECTION_TRANSFERS,
    SECTION_AI,
    SECTION_OBJECTS,
    SECTION_BANDS,
    SECTION_TRIGGERS,
    SECTION_END
} Section;

static const char *const SECTION_NAMES[SECTION_END] = {
    NULL,       "Load (modelled)", "Findings", "Teleports", "Transfers",
    "Awake AI", "Awake objects",   "Bands",    "Triggers"};

typedef struct {
    const char *name;
    Figure figure;
    double unit;
} Counter;

static const Counter COUNTERS[] = {{"cost_us", FIGURE_COST_NS, 1000},
                                   {"active", FIGURE_ACTIVE, 1},
                                   {"frozen", FIGURE_FROZEN, 1},
                                   {"thinks", FIGURE_THINKS, 1},
                                   {"resident_bytes", FIGURE_RESIDENT_BYTES, 1}};

/* A group, or an entity that is in none. */
typedef struct {
    Index awake_members;
    Section section; /* 0 until it has a lane */
    bool open;       /* its span was begun */
} Lane;

/* The holder of a policy. */
typedef struct {
    const Band *band; /* or NULL while it has no members */
    Index members;
    bool named;
    bool open;
} BandLane;

struct Trace {
    Arena arena;
    JsonWriter json;
    const Mission *mission;
    const Recording *recording;

    Lane *lanes;          /* for each subject */
    Index *counted_in;    /* for each entity, the subject that counts it as awake, or NONE */
    BandLane *band_lanes; /* for each subject */
    Index *held_by;       /* for each entity, the holder that counts it, or NONE */
    int64_t now;
    int64_t stretch_frames;
    Stretch stretch;
    double written[COUNT_OF(COUNTERS)][2]; /* each counter's last mean and peak */
    int64_t events[SECTION_END];
    int64_t lane_counts[SECTION_END];
    int64_t left_out[SECTION_END];
};

/* Leaves the event's "args" open. With no subject it goes in the section's own lane. */
static void open_event(Trace *trace, const char *phase, const char *name, Section section,
                       Index subject, int64_t frame) {
    JsonWriter *json = &trace->json;
    json_open_line_object(json, NULL);
    json_write_text(json, "ph", phase);
    json_write_text(json, "name", name);
    json_write_integer(json, "pid", section);
    /* A subject may have a lane for its band too, and no two lanes may share a number. */
    const Index first =
        SECTION_END + (section == SECTION_BANDS ? subject_total(trace->mission) : 0);
    json_write_integer(json, "tid", subject == NONE ? (Index)section : first + subject);
    json_write_real(json, "ts", round((double)frame * 1e6 / trace->mission->settings.frame_rate));
    json_open_object(json, "args");
}

static void close_event(Trace *trace) {
    json_close(&trace->json);
    json_close(&trace->json);
}

static void write_name(Trace *trace, const char *what, Section section, Index subject,
                       const char *name) {
    open_event(trace, "M", what, section, subject, 0);
    json_write_text(&trace->json, "name", name);
    close_event(trace);
}

/* False once the section is full. */
static bool admit(Trace *trace, Section section, bool has_room) {
    if (has_room && trace->events[section] < MOST_SECTION_EVENTS) {
        trace->events[section]++;
        return true;
    }
    if (trace->left_out[section]++ == 0) {
        open_event(trace, "i", "size limit: some are left out from here on", section, NONE,
                   trace->now);
        close_event(trace);
    }
    return false;
}

Trace *trace_open(Output *out, const Mission *mission, const Recording *recording) {
    const int64_t frames = recording_frame_count(recording, mission->settings.frame_rate);
    Trace *trace = memory_alloc(1, sizeof *trace);
    *trace = (Trace){.json = json_writer(out),
                     .mission = mission,
                     .recording = recording,
                     .stretch_frames = (frames + MOST_COUNTER_SAMPLES - 1) / MOST_COUNTER_SAMPLES};

    trace->lanes = ARENA_NEW(&trace->arena, Lane, (size_t)subject_total(mission));
    trace->counted_in = ARENA_NEW(&trace->arena, Index, (size_t)mission->entity_count);
    trace->band_lanes = ARENA_NEW(&trace->arena, BandLane, (size_t)subject_total(mission));
    trace->held_by = ARENA_NEW(&trace->arena, Index, (size_t)mission->entity_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        trace->counted_in[i] = trace->held_by[i] = NONE;
    }
    json_open_object(&trace->json, NULL);
    json_open_list(&trace->json, "traceEvents");
    for (Section section = SECTION_LOAD; section < SECTION_END; section++) {
        write_name(trace, "process_name", section, NONE, SECTION_NAMES[section]);
    }
    return trace;
}

static void write_counters(Trace *trace) {
    const Stretch *stretch = &trace->stretch;
    const int64_t first = trace->now + 1 - stretch->frames;
    for (size_t i = 0; i < COUNT_OF(COUNTERS) && stretch->frames > 0; i++) {
        const Counter *counter = &COUNTERS[i];
        const double mean = stretch->sum[counter->figure] / (double)stretch->frames / counter->unit;
        const double peak = stretch->most[counter->figure] / counter->unit;
        if (first == 0 || mean != trace->written[i][0] || peak != trace->written[i][1]) {
            open_event(trace, "C", counter->name, SECTION_LOAD, NONE, first);
            json_write_real(&trace->json, "mean", mean);
            json_write_real(&trace->json, "peak", peak);
            close_event(trace);
            trace->written[i][0] = mean;
            trace->written[i][1] = peak;
        }
    }
    trace->stretch = (Stretch){0};
}

static void begin_span(Trace *trace, Index subject, Section wanted, const Cause *cause) {
    Lane *lane = &trace->lanes[subject];
    const bool is_new = lane->section == 0;
    lane->open = admit(trace, is_new ? wanted : lane->section,
                       !is_new || trace->lane_counts[wanted] < MOST_LANES);
    if (!lane->open) {
        return;
    }
    if (is_new) {
        lane->section = wanted;
        trace->lane_counts[wanted]++;
        write_name(trace, "thread_name", wanted, subject,
                   subject_label(&trace->arena, trace->mission, subject));
    }
    open_event(trace, "B", "awake", lane->section, subject, trace->now);
    json_write_text(&trace->json, "id", subject_id(trace->mission, subject));
    const char *waker =
        cause != NULL ? cause_label(&trace->arena, trace->mission, trace->recording, *cause) : NULL;
    if (waker != NULL) {
        json_write_text(&trace->json, "by", waker);
    }
    close_event(trace);
}

static void end_span(Trace *trace, Index subject, int64_t frame) {
    Lane *lane = &trace->lanes[subject];
    if (lane->open) {
        lane->open = false;
        open_event(trace, "E", "awake", lane->section, subject, frame);
        close_event(trace);
    }
}

/* Objects that can never freeze would only fill the trace with unbroken spans. */
static Index awake_subject(const Trace *trace, Index entity, const EntityState *state) {
    if (!state->present || !state->active || state->played) {
        return NONE;
    }
    if (state->group != NONE) {
        return state->group;
    }
    return kind_is_ai(state->kind) || state->can_freeze ? subject_of_entity(trace->mission, entity)
                                                        : NONE;
}

static void note_entity(Trace *trace, Sim *sim, Index entity, const Cause *cause) {
    const EntityState now = sim_entity(sim, entity);
    const EntityState *state = &now;
    const Index before = trace->counted_in[entity];
    const Index after = awake_subject(trace, entity, state);
    if (before == after) {
        return;
    }
    trace->counted_in[entity] = after;
    if (before != NONE && --trace->lanes[before].awake_members == 0) {
        end_span(trace, before, trace->now);
    }
    if (after != NONE && trace->lanes[after].awake_members++ == 0) {
        const bool is_ai = state->group != NONE || kind_is_ai(state->kind);
        begin_span(trace, after, is_ai ? SECTION_AI : SECTION_OBJECTS, cause);
    }
}

static void end_band(Trace *trace, Index holder, int64_t frame) {
    BandLane *lane = &trace->band_lanes[holder];
    if (lane->open) {
        open_event(trace, "E", lane->band->id, SECTION_BANDS, holder, frame);
        close_event(trace);
    }
    lane->open = false;
    lane->band = NULL;
}

static void begin_band(Trace *trace, Sim *sim, Index holder, const Band *band) {
    BandLane *lane = &trace->band_lanes[holder];
    lane->band = band;
    lane->open =
        admit(trace, SECTION_BANDS, lane->named || trace->lane_counts[SECTION_BANDS] < MOST_LANES);
    if (!lane->open) {
        return;
    }
    if (!lane->named) {
        lane->named = true;
        trace->lane_counts[SECTION_BANDS]++;
        write_name(trace, "thread_name", SECTION_BANDS, holder,
                   subject_label(&trace->arena, trace->mission, holder));
    }
    const Policy *policy = &trace->mission->policies[subject_policy(trace->mission, holder)];
    open_event(trace, "B", band->id, SECTION_BANDS, holder, trace->now);
    json_write_text(&trace->json, "id", subject_id(trace->mission, holder));
    json_write_text(&trace->json, "policy", policy->id);
    json_write_text(&trace->json, "state", BAND_STATE_NAMES[band->state]);
    json_write_text(&trace->json, "claim", policy->bands[sim_holder(sim, holder).claim].id);
    close_event(trace);
}

static void note_band(Trace *trace, Sim *sim, Index entity) {
    const int32_t number = sim_band(sim, entity);
    const Index before = trace->held_by[entity];
    const Index after = number != NONE ? world_role(sim_world(sim), entity).holder : NONE;
    trace->held_by[entity] = after;
    if (after != NONE) {
        trace->band_lanes[after].members++;
    }
    if (before != NONE && --trace->band_lanes[before].members == 0) {
        end_band(trace, before, trace->now);
    }
    if (after != NONE && trace->band_lanes[after].band != band_of_number(trace->mission, number)) {
        end_band(trace, after, trace->now);
        begin_band(trace, sim, after, band_of_number(trace->mission, number));
    }
}

static void write_firings(Trace *trace, const Frame *frame) {
    for (size_t i = 0; i < frame->firing_count; i++) {
        const Firing *firing = &frame->firings[i];
        const Trigger *trigger = &trace->mission->triggers[firing->trigger];
        if (admit(trace, SECTION_TRIGGERS, true)) {
            open_event(trace, "i", trigger->id, SECTION_TRIGGERS, NONE, trace->now);
            json_write_text(&trace->json, "by",
                            firing->player != NONE ? trace->recording->tracks[firing->player].name
                                                   : NULL);
            json_write_real(&trace->json, "delay", trigger->delay);
            close_event(trace);
        }
    }
}

static void write_teleports(Trace *trace, const Frame *frame) {
    for (size_t i = 0; i < frame->teleport_count; i++) {
        const Teleport *jump = &frame->teleports[i];
        if (admit(trace, SECTION_TELEPORTS, true)) {
            open_event(trace, "i", "teleport", SECTION_TELEPORTS, NONE, trace->now);
            json_write_text(&trace->json, "entity", trace->mission->entities[jump->entity].id);
            json_write_text(&trace->json, "to", trace->mission->locations[jump->target].id);
            json_write_bool(&trace->json, "visible",
                            jump->seen_leaving != NONE || jump->seen_arriving != NONE);
            close_event(trace);
        }
    }
}

static void write_transfers(Trace *trace, const Frame *frame) {
    for (size_t i = 0; i < frame->change_count; i++) {
        const Change *change = &frame->changes[i];
        if (change->system == SYSTEM_LOCALITY && admit(trace, SECTION_TRANSFERS, true)) {
            open_event(trace, "i", "transfer", SECTION_TRANSFERS, NONE, trace->now);
            json_write_text(&trace->json, "entity", trace->mission->entities[change->entity].id);
            json_write_text(&trace->json, "from", frame->machines[change->from].name);
            json_write_text(&trace->json, "to", frame->machines[change->to].name);
            close_event(trace);
        }
    }
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    Trace *trace = context;
    trace->now = frame->index;
    stretch_add(&trace->stretch, frame);
    if (trace->stretch.frames == trace->stretch_frames) {
        write_counters(trace);
    }
    for (size_t i = 0; i < frame->change_count; i++) {
        const Change *change = &frame->changes[i];
        note_entity(trace, sim, change->entity,
                    change->system == SYSTEM_ACTIVATION ? &change->cause : NULL);
        note_band(trace, sim, change->entity);
    }
    for (size_t i = 0; i < frame->new_role_count; i++) {
        note_entity(trace, sim, frame->new_roles[i], NULL);
        note_band(trace, sim, frame->new_roles[i]);
    }
    write_firings(trace, frame);
    write_teleports(trace, frame);
    write_transfers(trace, frame);
    return !output_stopped(trace->json.out);
}

ReplayListener trace_listener(Trace *trace) {
    return (ReplayListener){on_frame, trace};
}

static void write_findings(Trace *trace, const Findings *findings) {
    for (size_t i = 0; i < findings->list.count; i++) {
        const Finding *finding = findings->list.items[i];
        if (admit(trace, SECTION_FINDINGS, true)) {
            open_event(trace, "i", rule_get(finding->rule)->name, SECTION_FINDINGS, NONE,
                       finding->has_time ? finding->frame : 0);
            finding_write_json(&trace->json, "finding", finding);
            close_event(trace);
        }
    }
}

static void write_metadata(Trace *trace, const ReplaySummary *summary) {
    JsonWriter *json = &trace->json;
    json_open_object(json, "metadata");
    json_write_integer(json, "lodlint", 1);
    json_write_real(json, "start_time", summary->start_time);
    json_write_integer(json, "frames_per_counter_sample", trace->stretch_frames);
    json_open_line_object(json, "left_out");
    for (Section section = SECTION_LOAD; section < SECTION_END; section++) {
        if (trace->left_out[section] > 0) {
            json_write_integer(json, SECTION_NAMES[section], trace->left_out[section]);
        }
    }
    json_close(json);
    json_write_texts(json, "assumptions", summary->assumptions, summary->assumption_count);
    json_close(json);
}

void trace_close(Trace *trace, const ReplaySummary *summary, const Findings *findings) {
    write_counters(trace);
    for (Index i = 0; i < subject_total(trace->mission); i++) {
        end_span(trace, i, trace->now + 1);
        end_band(trace, i, trace->now + 1);
    }
    write_findings(trace, findings);
    json_close(&trace->json);
    write_metadata(trace, summary);
    json_close(&trace->json);
    arena_release(&trace->arena);
    free(trace);
}
