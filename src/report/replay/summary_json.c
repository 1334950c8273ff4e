/* The "summary" object of a replay's JSON report. */
#include "report/replay/summary.h"

static void write_statistic(JsonWriter *json, const char *key, const Statistic *statistic,
                            double unit) {
    json_open_line_object(json, key);
    json_write_real(json, "mean", statistic->mean / unit);
    json_write_real(json, "p95", (double)statistic->p95 / unit);
    json_write_real(json, "max", (double)statistic->max / unit);
    json_write_integer(json, "peak_frame", statistic->peak_frame);
    json_write_real(json, "median", (double)statistic->median / unit);
    json_close(json);
}

static void write_machines(JsonWriter *json, const ReplaySummary *summary) {
    json_open_list(json, "machines");
    for (Index i = 0; i < summary->machine_count; i++) {
        const MachineSummary *machine = &summary->machines[i];
        json_open_line_object(json, NULL);
        json_write_text(json, "machine", machine->name);
        json_write_real(json, "mean_active", machine->mean_active);
        json_write_real(json, "mean_cost_us", machine->mean_cost_ns / 1000);
        json_write_thousandths(json, "max_cost_us", machine->max_cost_ns);
        json_write_integer(json, "peak_frame", machine->peak_frame);
        json_close(json);
    }
    json_close(json);
}

void summary_write_json(JsonWriter *json, const Replayed *replayed) {
    const ReplaySummary *summary = replayed->summary;
    json_open_object(json, "summary");
    json_write_integer(json, "frames", summary->frames);
    json_write_integer(json, "entities", summary->entity_count);
    write_statistic(json, "active", &summary->active, 1);
    write_statistic(json, "thinks", &summary->thinks, 1);
    write_statistic(json, "cost_us", &summary->cost_ns, 1000);
    json_write_real(json, "unoptimized_cost_us", summary->unoptimized_ns / 1000);
    write_statistic(json, "resident_bytes", &summary->resident_bytes, 1);
    json_write_integer(json, "wakes", summary->wakes);
    json_write_integer(json, "visible_changes", summary->visible_changes);
    json_write_integer(json, "teleports", summary->teleports);
    json_write_integer(json, "transfers", summary->transfers);
    write_machines(json, summary);
    write_statistic(json, "ai", &summary->ai, 1);
    write_statistic(json, "ai_active", &summary->ai_active, 1);
    if (replayed->all_in_view != NULL) {
        json_open_object(json, "all_in_view");
        write_statistic(json, "thinks", &replayed->all_in_view->thinks, 1);
        write_statistic(json, "cost_us", &replayed->all_in_view->cost_ns, 1000);
        json_close(json);
    }
    json_close(json);
}
