/* A replay's summary as text: the load, where the cost goes, and what no flag saves. */
#include "base/sort.h"
#include "model/game.h"
#include "model/subject.h"
#include "model/words.h"
#include "replay/contributors.h"
#include "report/props.h"
#include "report/prose.h"
#include "report/replay/summary.h"
#include "report/table.h"
#include "rules/common/eligibility.h"

enum {
    CONTRIBUTORS_SHOWN = 6,
    MACHINES_SHOWN = 8,
    PLAYERS_PLACED = 3,
    INDENT = 2
};

/* A smaller share of the cost is not remarked on. */
static const double WORTH_SAYING = 0.05;

typedef struct {
    Output *out;
    Arena arena;
    const Mission *mission;
    const Recording *recording;
    const ReplaySummary *summary;
} SummaryWriter;

static NumberText amount(double value) {
    return number_grouped(value, value < 100 ? 1 : 0);
}

/* Never 0% or 100% for what is only nearly so. */
static const char *share(SummaryWriter *writer, double part, double whole) {
    const double percent = whole > 0 ? 100 * part / whole : 0;
    if (percent > 0 && percent < 0.5) {
        return "<1%";
    }
    return percent >= 99.5 && percent < 100
               ? ">99%"
               : arena_format(&writer->arena, "%s%%", number_text(round(percent)).text);
}

static double time_of(const SummaryWriter *writer, int64_t frame) {
    return writer->summary->start_time + (double)frame / writer->mission->settings.frame_rate;
}

static const char *moment(SummaryWriter *writer, int64_t frame) {
    return words_moment(&writer->arena, time_of(writer, frame), frame);
}

static Table open_section(SummaryWriter *writer, const char *title, const char *const *columns,
                          size_t count) {
    output_char(writer->out, '\n');
    prose_heading(writer->out, "%s", title);
    Table table = table_open(writer->out, FORMAT_TEXT, columns, count);
    table_indent(&table, INDENT);
    return table;
}

static void write_title(SummaryWriter *writer) {
    Arena *arena = &writer->arena;
    const ReplaySummary *summary = writer->summary;
    if (writer->mission->name != NULL) {
        prose_heading(writer->out, "%s", writer->mission->name);
    }
    prose_line(writer->out, "%s and %s, for %s: %s at %s a second",
               words_count(arena, summary->entity_count, "entity", "entities"),
               words_count(arena, writer->recording->track_count, "player", "players"),
               words_duration(arena, summary->end_time - summary->start_time),
               words_count(arena, summary->frames, "frame", "frames"),
               number_text(writer->mission->settings.frame_rate).text);
}

static void put_statistic(SummaryWriter *writer, Table *table, const char *name,
                          const Statistic *statistic, double unit) {
    table_text(table, name);
    table_figure(table, amount(statistic->mean / unit).text);
    table_figure(table, amount((double)statistic->p95 / unit).text);
    table_figure(table, amount((double)statistic->max / unit).text);
    table_text(table, moment(writer, statistic->peak_frame));
    table_end_row(table);
}

static void put_memory(SummaryWriter *writer, Table *table) {
    const Statistic *bytes = &writer->summary->resident_bytes;
    const bool large = bytes->max >= 1024 * 1024;
    put_statistic(writer, table, large ? "resident memory, MiB" : "resident memory, KiB", bytes,
                  large ? 1024 * 1024 : 1024);
}

static void write_load(SummaryWriter *writer, const ReplaySummary *all_in_view) {
    static const char *const COLUMNS[] = {"", "mean", "p95", "peak", "peak at"};
    const ReplaySummary *summary = writer->summary;
    Table table = open_section(writer, "Load on a frame", COLUMNS, COUNT_OF(COLUMNS));
    if (summary->ai.max > 0) {
        put_statistic(writer, &table, "AI present", &summary->ai, 1);
        put_statistic(writer, &table, "AI awake", &summary->ai_active, 1);
    }
    put_statistic(writer, &table, "active entities", &summary->active, 1);
    put_statistic(writer, &table, "AI thinks", &summary->thinks, 1);
    put_statistic(
        writer, &table,
        arena_format(&writer->arena, "%s cost, us", costs_basis(&writer->mission->settings.costs)),
        &summary->cost_ns, 1000);
    if (summary->resident_bytes.max > 0) {
        put_memory(writer, &table);
    }
    if (all_in_view != NULL) {
        put_statistic(writer, &table, "thinks, if all were in view", &all_in_view->thinks, 1);
        put_statistic(writer, &table, "cost, if all were in view", &all_in_view->cost_ns, 1000);
    }
    table_close(&table);
}

static void write_peak_position(SummaryWriter *writer) {
    const double time = time_of(writer, writer->summary->cost_ns.peak_frame);
    Buffer text = {0};
    Index present = 0;
    for (Index i = 0; i < writer->recording->track_count; i++) {
        const Track *track = &writer->recording->tracks[i];
        const Pose pose = track_pose(track, track_seek(track, 0, time), time, 1);
        if (pose.present && present++ < PLAYERS_PLACED) {
            buffer_format(&text, "%s%s is at %s", present > 1 ? ", " : "",
                          words_player(&writer->arena, writer->recording, i),
                          words_point(&writer->arena, pose.position));
        }
    }
    if (present > PLAYERS_PLACED) {
        buffer_format(&text, ", with %s",
                      words_count(&writer->arena, present - PLAYERS_PLACED, "other", "others"));
    }
    prose_paragraph(writer->out, "  ", "When the cost peaks, %s.",
                    present > 0 ? buffer_text(&text) : "no player is present");
    buffer_free(&text);
}

static void write_savings(SummaryWriter *writer) {
    const ReplaySummary *summary = writer->summary;
    const double saved = summary->unoptimized_ns - summary->cost_ns.mean;
    if (saved <= 0) {
        prose_paragraph(
            writer->out, "  ",
            "The optimisations save nothing here: without them a frame would cost %s us.",
            amount(summary->unoptimized_ns / 1000).text);
        return;
    }
    prose_paragraph(
        writer->out, "  ", "The optimisations save %s: without them a frame would cost %s us.",
        share(writer, saved, summary->unoptimized_ns), amount(summary->unoptimized_ns / 1000).text);
}

static void write_changes(SummaryWriter *writer) {
    const ReplaySummary *summary = writer->summary;
    if (summary->wakes > 0) {
        prose_line(writer->out, "  An entity woke %s; --report events says who woke it.",
                   words_times(&writer->arena, summary->wakes));
    }
    if (summary->teleports > 0) {
        prose_line(writer->out, "  An NPC teleported %s.",
                   words_times(&writer->arena, summary->teleports));
    }
}

static double total_cost(const SummaryWriter *writer) {
    return writer->summary->cost_ns.mean * (double)writer->summary->frames;
}

static void write_kinds(SummaryWriter *writer) {
    static const char *const COLUMNS[] = {"kind", "count", "flagged", "awake", "of the cost"};
    static const char *const WITHOUT_FLAGS[] = {"kind", "count", "of the cost"};
    struct {
        double count, flagged, present, active, cost;
    } kinds[KIND_COUNT] = {{0}};
    for (Index i = 0; i < writer->mission->entity_count; i++) {
        const Entity *entity = &writer->mission->entities[i];
        const EntityTotals *totals = &writer->summary->entities[i];
        if (!writer->summary->left_out[i]) {
            kinds[entity->kind].count++;
            kinds[entity->kind].flagged += entity_is_flagged(writer->mission, entity);
            kinds[entity->kind].present += (double)totals->present_frames;
            kinds[entity->kind].active += (double)totals->active_frames;
            kinds[entity->kind].cost += (double)totals->cost_ns;
        }
    }
    const bool freezes = game_traits(writer->mission->settings.game)->freezes;
    Table table = open_section(writer, "Where the cost goes", freezes ? COLUMNS : WITHOUT_FLAGS,
                               freezes ? COUNT_OF(COLUMNS) : COUNT_OF(WITHOUT_FLAGS));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (kinds[kind].count > 0) {
            table_text(&table, KIND_NAMES[kind]);
            table_figure(&table, amount(kinds[kind].count).text);
            if (freezes) {
                table_figure(&table, amount(kinds[kind].flagged).text);
                table_figure(&table, share(writer, kinds[kind].active, kinds[kind].present));
            }
            table_figure(&table, share(writer, kinds[kind].cost, total_cost(writer)));
            table_end_row(&table);
        }
    }
    table_close(&table);
}

/* The least of its members' distances to a player. */
static double closest_of(const SummaryWriter *writer, const Contributor *contributor) {
    double closest = writer->summary->entities[contributor->first].closest;
    const Index group = writer->mission->entities[contributor->first].group;
    for (Index i = 0; group != NONE && i < writer->mission->groups[group].member_count; i++) {
        closest = smaller(
            closest, writer->summary->entities[writer->mission->groups[group].members[i]].closest);
    }
    return closest;
}

static void put_contributor(SummaryWriter *writer, Table *table, const Contributor *one) {
    const EntityTotals *first = &writer->summary->entities[one->first];
    const double closest = closest_of(writer, one);
    table_figure(table, share(writer, one->amount, total_cost(writer)));
    if (writer->mission->settings.activation.enabled) {
        table_text(table, one->flagged ? "yes" : "no");
        table_figure(table,
                     share(writer, (double)first->active_frames, (double)first->present_frames));
    } else {
        table_figure(table, share(writer, (double)first->thinks, (double)first->present_frames));
    }
    table_figure(table, isfinite(closest)
                            ? words_distance(&writer->arena, &writer->mission->settings, closest)
                            : "-");
    table_figure(table, amount(one->entity_count).text);
    table_text(table, subject_label(&writer->arena, writer->mission, one->subject));
    table_end_row(table);
}

/* How much of the cost no flag saves, and why. */
typedef struct {
    double sleepless;
    double unflagged; /* though it could be */
    double remote;    /* of that, what no player came within `reach` of */
    double reach;
} Waste;

static Waste find_waste(SummaryWriter *writer, const Contributors *ranked) {
    const Settings *settings = &writer->mission->settings;
    Waste waste = {0};
    Snapshot *snapshot = snapshot_new(&writer->arena, writer->mission, SNAPSHOT_AT_START);
    snapshot_find_enemies(snapshot);
    const Obstacle *obstacles = eligibility_judge(&writer->arena, snapshot);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        waste.reach = larger(waste.reach, larger(activation_reach(settings, (Kind)kind, true),
                                                 activation_reach(settings, (Kind)kind, false)));
    }
    for (size_t i = 0; i < ranked->count; i++) {
        const Contributor *one = &ranked->items[i];
        const EntityTotals *first = &writer->summary->entities[one->first];
        if (one->flagged) {
            waste.sleepless += first->active_frames == first->present_frames ? one->amount : 0;
        } else if (flags_take_effect(settings) &&
                   subject_could_be_flagged(snapshot, obstacles, one->subject)) {
            waste.unflagged += one->amount;
            waste.remote += closest_of(writer, one) > waste.reach ? one->amount : 0;
        }
    }
    return waste;
}

static void write_waste(SummaryWriter *writer, const Contributors *ranked) {
    const Settings *settings = &writer->mission->settings;
    const Waste waste = find_waste(writer, ranked);
    const double least = WORTH_SAYING * ranked->total;
    if (waste.sleepless >= least && writer->summary->frames > 1) {
        prose_paragraph(
            writer->out, "  ",
            "%s of the cost is flagged but never slept: a player or enemy AI was always in reach.",
            share(writer, waste.sleepless, ranked->total));
    }
    if (waste.remote >= least) {
        prose_paragraph(writer->out, "  ",
                        "%s of the cost is not flagged though it could be, and no player came "
                        "within %s of it. `lodlint tune` lists it.%s",
                        share(writer, waste.remote, ranked->total),
                        words_distance(&writer->arena, settings, waste.reach),
                        editor_hint(&writer->arena, settings->game, "group.dynamic"));
    } else if (waste.unflagged >= least && writer->summary->frames > 1) {
        prose_paragraph(writer->out, "  ",
                        "%s of the cost is not flagged though it could be; `lodlint tune` says "
                        "what that would save.",
                        share(writer, waste.unflagged, ranked->total));
    }
}

static void write_contributors(SummaryWriter *writer) {
    static const char *const COLUMNS[] = {"cost", "flagged", "awake", "closest", "entities", "who"};
    static const char *const WITHOUT_FLAGS[] = {"cost", "thinking", "closest", "entities", "who"};
    const bool has_flags = writer->mission->settings.activation.enabled;
    double *costs = ARENA_NEW(&writer->arena, double, (size_t)writer->mission->entity_count);
    for (Index i = 0; i < writer->mission->entity_count; i++) {
        costs[i] = (double)writer->summary->entities[i].cost_ns;
    }
    const Contributors ranked = contributors_rank(&writer->arena, writer->mission, costs);
    Table table = open_section(writer, "Largest contributors", has_flags ? COLUMNS : WITHOUT_FLAGS,
                               has_flags ? COUNT_OF(COLUMNS) : COUNT_OF(WITHOUT_FLAGS));
    for (size_t i = 0; i < ranked.count && i < CONTRIBUTORS_SHOWN; i++) {
        put_contributor(writer, &table, &ranked.items[i]);
    }
    table_close(&table);
    if (has_flags) {
        write_waste(writer, &ranked);
    }
}

static void put_machine(SummaryWriter *writer, Table *table, const MachineSummary *machine) {
    table_text(table, machine->name);
    table_figure(table, share(writer, machine->mean_cost_ns, writer->summary->cost_ns.mean));
    table_figure(table, amount(machine->mean_cost_ns / 1000).text);
    table_figure(table, amount((double)machine->max_cost_ns / 1000).text);
    table_text(table, machine->max_cost_ns > 0 ? moment(writer, machine->peak_frame) : NULL);
    table_end_row(table);
}

static int costliest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const MachineSummary *)right)->mean_cost_ns,
                        ((const MachineSummary *)left)->mean_cost_ns);
}

static bool server_pays_alone(const ReplaySummary *summary) {
    for (Index i = 1; i < summary->machine_count; i++) {
        if (summary->machines[i].max_cost_ns > 0) {
            return false;
        }
    }
    return true;
}

static void write_machines(SummaryWriter *writer) {
    static const char *const COLUMNS[] = {"machine", "share", "mean us", "peak us", "peak at"};
    const ReplaySummary *summary = writer->summary;
    if (server_pays_alone(summary)) {
        if (writer->mission->machine_count > 0) {
            prose_paragraph(writer->out, "  ",
                            "The server pays for all of it. If scripts hand AI to %s, say so with "
                            "`owner` or a `set_owner` event.",
                            writer->mission->machines[0]);
        }
        return;
    }
    const size_t count = (size_t)summary->machine_count;
    MachineSummary *machines =
        arena_copy(&writer->arena, summary->machines, count, sizeof *machines);
    sort_stable(machines, count, sizeof *machines, costliest_first, NULL);
    Table table = open_section(writer, "Which machine pays", COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < count && i < MACHINES_SHOWN; i++) {
        put_machine(writer, &table, &machines[i]);
    }
    table_close(&table);
    if (count > MACHINES_SHOWN) {
        prose_line(writer->out, "  and %s; --report machines lists all.",
                   words_count(&writer->arena, (int64_t)count - MACHINES_SHOWN, "other", "others"));
    }
    if (summary->transfers > 0) {
        prose_line(writer->out, "  An entity changed hands %s; --report events says when.",
                   words_times(&writer->arena, summary->transfers));
    }
}

void summary_write_text(Output *out, const Replayed *replayed) {
    SummaryWriter writer = {.out = out,
                            .mission = replayed->mission,
                            .recording = replayed->recording,
                            .summary = replayed->summary};
    write_title(&writer);
    write_load(&writer, replayed->all_in_view);
    write_peak_position(&writer);
    write_savings(&writer);
    write_changes(&writer);
    if (replayed->summary->cost_ns.max > 0) {
        write_kinds(&writer);
        write_contributors(&writer);
        write_machines(&writer);
    }
    props_write_text(out, replayed->mission);
    prose_assumptions(out, writer.summary->assumptions, writer.summary->assumption_count);
    arena_release(&writer.arena);
}
