#include "report/map/replay_page.h"

#include "report/map/page.h"
#include "report/map/recorder.h"

enum {
    /* A little over an hour at 60 frames a second. */
    MOST_STOPS = 250000
};

static Stops plan_stops(Arena *arena, const ReplaySummary *summary, const Findings *findings) {
    Stops stops = {.frames = summary->frames,
                   .stride = (summary->frames + MOST_STOPS - 1) / MOST_STOPS};
    stops_pin(&stops, summary->cost_ns.peak_frame);
    for (const Finding *const *listed = page_findings(arena, findings); *listed != NULL; listed++) {
        if ((*listed)->has_time) {
            stops_pin(&stops, (*listed)->frame);
        }
    }
    return stops;
}

static void write_players(JsonWriter *json, const Recording *recording) {
    json_open_line_list(json, "players");
    for (Index i = 0; i < recording->track_count; i++) {
        drawn_write_name(json, recording->tracks[i].name);
    }
    json_close(json);
}

static void write_totals(JsonWriter *json, const Replayed *replayed) {
    const ReplaySummary *summary = replayed->summary;
    json_write_integer(json, "frames", summary->frames);
    json_write_exact(json, "frame_rate", replayed->mission->settings.frame_rate);
    json_write_exact(json, "start_time", summary->start_time);
    json_write_integer(json, "entity_count", summary->entity_count);
    json_write_integer(json, "peak_ai_active", summary->ai_active.max);
    json_write_bool(json, "has_recorded", replayed->recording->recorded_count > 0);
    json_write_real(json, "mean_cost_us", summary->cost_ns.mean / 1000);
    json_write_thousandths(json, "peak_cost_us", summary->cost_ns.max);
    json_write_integer(json, "peak_frame", summary->cost_ns.peak_frame);
    json_write_real(json, "unoptimized_cost_us", summary->unoptimized_ns / 1000);
}

void replay_page_write(Output *out, const Replayed *replayed, ReplayOptions options,
                       const Findings *findings, const char *path) {
    Arena arena = {0};
    const ReplaySummary *summary = replayed->summary;
    DrawnSet drawn = drawn_new(&arena, replayed->mission);
    Stops stops = plan_stops(&arena, summary, findings);
    Recorder *recorder = recorder_new(&arena, &drawn, replayed->recording, &stops);
    const ReplayListener listener = recorder_listener(recorder);
    options.listeners = &listener;
    options.listener_count = 1;
    (void)replay_run(&arena, replayed->mission, replayed->recording, &options);

    JsonWriter json = page_open(out);
    json_open_object(&json, "replay");
    write_totals(&json, replayed);
    write_players(&json, replayed->recording);
    json_write_integer(&json, "camera", options.sim.camera);
    recorder_finish(recorder, &json);
    json_close(&json);
    page_close(&json, &drawn,
               &(PageNotes){path, findings, summary->assumptions, summary->assumption_count,
                            headcount_of(replayed->mission)});
    ARRAY_FREE(&stops.pinned);
    arena_release(&arena);
}
