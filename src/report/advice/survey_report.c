/* The text gives the main figures and the worst spots; the other formats give every position. */
#include "report/advice/survey_report.h"

#include "base/text.h"
#include "model/subject.h"
#include "model/words.h"
#include "report/advice/figures.h"
#include "report/props.h"
#include "report/prose.h"

enum {
    SUBJECTS_IN_TEXT = 4,
    SUBJECTS_IN_JSON = 100
};

static const char *const COLUMNS[] = {"x",     "y",     "active", "thinks", "cost_us",  "z",
                                      "place", "clock", "day",    "ai",     "ai_active"};

/* The time of day and the day of a reading, as columns have them. */
typedef struct {
    ClockDigits digits;
    bool timed;
    const char *day;
} When;

static When when_of(const Survey *survey, double reading) {
    if (isnan(reading)) {
        return (When){0};
    }
    return (When){clock_digits(reading), true,
                  clock_day_name(&survey->mission->settings.clock, reading)};
}

/* " at sat 12:00", or "" where the time does not matter. */
static const char *when_text(Arena *arena, const Survey *survey, const Spot *spot) {
    if (!survey->cycle.timed) {
        return "";
    }
    return arena_format(arena, " at %s",
                        clock_reading_text(arena, &survey->mission->settings.clock,
                                           cycle_reading(&survey->cycle, spot->moment)));
}

static void write_rows(Table *table, const Survey *survey) {
    for (size_t i = 0; i < survey->layout.count && !output_stopped(table->out); i++) {
        const Vec3 position = survey->layout.positions[i];
        table_real(table, position.x);
        table_real(table, position.y);
        table_real(table, survey->loads[i].of[MEASURE_ACTIVE]);
        table_real(table, survey->loads[i].of[MEASURE_THINKS]);
        table_real(table, survey->loads[i].of[MEASURE_COST_US]);
        table_real(table, position.z);
        table_text(table, ORIGIN_NAMES[survey->layout.origins[i]]);
        const When when = when_of(survey, survey_reading(survey, i));
        table_text(table, when.timed ? when.digits.text : NULL);
        table_text(table, when.day);
        table_real(table, survey->loads[i].of[MEASURE_AI]);
        table_real(table, survey->loads[i].of[MEASURE_AI_ACTIVE]);
        table_end_row(table);
    }
    table_close(table);
}

void survey_write_rows(Output *out, Format format, const Survey *survey) {
    Table table = table_open(out, format, COLUMNS, COUNT_OF(COLUMNS));
    write_rows(&table, survey);
}

static void write_awake_json(JsonWriter *json, const Mission *mission, const Awake *awake) {
    json_open_line_object(json, "kinds");
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        json_write_integer(json, KIND_NAMES[kind], awake->by_kind[kind]);
    }
    json_close(json);
    json_write_integer(json, "awake_count", (int64_t)awake->subject_count);
    json_open_list(json, "awake");
    for (size_t i = 0; i < awake->subject_count && i < SUBJECTS_IN_JSON; i++) {
        const AwakeSubject *item = &awake->subjects[i];
        json_open_line_object(json, NULL);
        json_write_text(json, "id", subject_id(mission, item->subject));
        json_write_text(json, "type",
                        subject_is_group(mission, item->subject) ? "group" : "entity");
        json_write_bool(json, "woken", item->woken);
        figures_write_load(json, "load", item->load);
        json_close(json);
    }
    json_close(json);
}

static void write_spot_json(JsonWriter *json, const char *key, const Survey *survey,
                            const Spot *spot) {
    const Mission *mission = survey->mission;
    const When when = when_of(survey, cycle_reading(&survey->cycle, spot->moment));
    json_open_object(json, key);
    json_open_line_list(json, "places");
    for (size_t i = 0; i < spot->position_count; i++) {
        json_write_point(json, NULL, spot->positions[i]);
    }
    json_close(json);
    figures_write_load(json, "load", spot->load);
    json_write_text(json, "near",
                    spot->nearest_ai != NONE ? mission->entities[spot->nearest_ai].id : NULL);
    write_awake_json(json, mission, &spot->awake);
    json_write_text(json, "clock", when.timed ? when.digits.text : NULL);
    json_write_text(json, "day", when.day);
    json_close(json);
}

static void write_summary_json(JsonWriter *json, const Survey *survey) {
    json_open_object(json, "summary");
    json_write_integer(json, "places", (int64_t)survey->layout.count);
    json_write_real(json, "step", survey->layout.grid.step);
    json_write_integer(json, "players", survey->players);
    figures_write_headcount(json, "headcount", survey->headcount);
    figures_write_load(json, "mean", survey->summary.mean);
    figures_write_load(json, "max", survey->summary.max);
    figures_write_load(json, "far", survey->steady->floor);
    figures_write_load(json, "unoptimized", survey->unoptimized);
    if (survey->has_start) {
        figures_write_load(json, "start", survey->at_start);
    } else {
        json_write_null(json, "start");
    }
    json_open_list(json, "spots");
    for (size_t i = 0; i < survey->spot_count; i++) {
        write_spot_json(json, NULL, survey, &survey->spots[i]);
    }
    json_close(json);
    if (survey->players > 1) {
        write_spot_json(json, "party", survey, &survey->party);
    } else {
        json_write_null(json, "party");
    }
    json_close(json);
}

void survey_write_json(JsonWriter *json, const Survey *survey) {
    Table table = table_open_json(json, "rows", COLUMNS, COUNT_OF(COLUMNS));
    write_rows(&table, survey);
    write_summary_json(json, survey);
    props_write_json(json, survey->mission);
    json_write_texts(json, "assumptions", survey->assumptions, survey->assumption_count);
}

static void write_load_row(Table *table, Arena *arena, const char *label, SteadyLoad load) {
    table_text(table, label);
    table_figure(table, words_amount(arena, load.of[MEASURE_AI_ACTIVE]));
    table_figure(table, words_amount(arena, load.of[MEASURE_ACTIVE]));
    table_figure(table, words_amount(arena, load.of[MEASURE_THINKS]));
    table_figure(table, words_amount(arena, load.of[MEASURE_COST_US]));
    table_end_row(table);
}

static void write_overview(Output *out, Arena *arena, const Survey *survey) {
    static const char *const HEADINGS[] = {"one frame", "ai_active", "active", "thinks", "cost_us"};
    Table table = table_open(out, FORMAT_TEXT, HEADINGS, COUNT_OF(HEADINGS));
    table_indent(&table, 2);
    write_load_row(&table, arena, "player far from everything", survey->steady->floor);
    if (survey->has_start) {
        write_load_row(&table, arena, "player at the start", survey->at_start);
    }
    if (survey->players == 1) {
        write_load_row(&table, arena, "player at the average place", survey->summary.mean);
    }
    write_load_row(&table, arena, "player at the worst place",
                   survey->spot_count > 0 ? survey->spots[0].load : survey->steady->floor);
    if (survey->players > 1) {
        write_load_row(&table, arena,
                       arena_format(arena, "%d players who split up", survey->players),
                       survey->party.load);
    }
    write_load_row(&table, arena, "every optimisation off", survey->unoptimized);
    table_close(&table);
}

static const char *describe_kinds(Arena *arena, const Awake *awake) {
    static const char *const NOUNS[KIND_COUNT] = {"character", "crewed vehicle", "empty vehicle",
                                                  "prop"};
    Buffer text = {0};
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        if (awake->by_kind[kind] > 0) {
            buffer_format(&text, "%s%s %s%s", text.length > 0 ? ", " : "",
                          words_amount(arena, (double)awake->by_kind[kind]), NOUNS[kind],
                          text_plural((size_t)awake->by_kind[kind]));
        }
    }
    return text.length > 0 ? buffer_finish(&text, arena) : "nothing";
}

/* The largest of those that the players woke, or of the others. */
static void write_subjects(Output *out, Arena *arena, const Mission *mission, const Awake *awake,
                           bool woken) {
    size_t count = 0;
    double rest = 0;
    for (size_t i = 0; i < awake->subject_count; i++) {
        const AwakeSubject *item = &awake->subjects[i];
        if (item->woken == woken && count++ < SUBJECTS_IN_TEXT) {
            prose_line(out, "     %8s us  %s", words_amount(arena, item->load.of[MEASURE_COST_US]),
                       subject_label(arena, mission, item->subject));
        } else if (item->woken == woken) {
            rest += item->load.of[MEASURE_COST_US];
        }
    }
    if (count > SUBJECTS_IN_TEXT) {
        prose_line(out, "     %8s us  %s more", words_amount(arena, rest),
                   words_amount(arena, (double)(count - SUBJECTS_IN_TEXT)));
    }
}

static bool wakes_anything(const Awake *awake) {
    for (size_t i = 0; i < awake->subject_count; i++) {
        if (awake->subjects[i].woken) {
            return true;
        }
    }
    return false;
}

static void write_awake_text(Output *out, Arena *arena, const Mission *mission, const Spot *spot) {
    const bool wakes = wakes_anything(&spot->awake);
    prose_paragraph(out, "     ", "Awake: %s. %s", describe_kinds(arena, &spot->awake),
                    wakes ? "Woken here:" : "The largest parts:");
    write_subjects(out, arena, mission, &spot->awake, wakes);
}

static void write_spots(Output *out, Arena *arena, const Survey *survey) {
    const Mission *mission = survey->mission;
    output_char(out, '\n');
    if (survey->spot_count == 0) {
        prose_line(
            out,
            "No place costs more than any other: nothing here depends on where the player is.");
        return;
    }
    prose_heading(out, "Worst spots");
    for (size_t i = 0; i < survey->spot_count; i++) {
        const Spot *spot = &survey->spots[i];
        prose_line(out, "  %zu. %s us at %s%s%s%s", i + 1,
                   words_amount(arena, spot->load.of[MEASURE_COST_US]),
                   words_town_position(arena, mission, spot->positions[0]),
                   when_text(arena, survey, spot), spot->nearest_ai != NONE ? ", nearest to " : "",
                   spot->nearest_ai != NONE
                       ? entity_label(arena, &mission->entities[spot->nearest_ai])
                       : "");
        write_awake_text(out, arena, mission, spot);
    }
}

static void write_floor(Output *out, Arena *arena, const Survey *survey) {
    steady_at(survey->steady, NULL, 0);
    const Awake awake = awake_list(arena, survey->steady, MEASURE_COST_US);
    if (awake.subject_count > 0) {
        output_char(out, '\n');
        prose_heading(out, "Awake wherever the players are");
        prose_paragraph(out, "     ", "%s. The largest parts:", describe_kinds(arena, &awake));
        write_subjects(out, arena, survey->mission, &awake, false);
    }
}

static void write_party(Output *out, Arena *arena, const Survey *survey) {
    const Spot *party = &survey->party;
    Buffer positions = {0};
    for (size_t i = 0; i < party->position_count; i++) {
        buffer_format(&positions, "%s%s", i > 0 ? "; " : "",
                      words_position(arena, &survey->mission->settings, party->positions[i]));
    }
    output_char(out, '\n');
    prose_heading(out, "A bad case for %d players who split up", survey->players);
    prose_paragraph(
        out, "     ", "%s us with players at %s%s.%s",
        words_amount(arena, party->load.of[MEASURE_COST_US]), buffer_finish(&positions, arena),
        when_text(arena, survey, party),
        party->position_count < (size_t)survey->players ? " Further players add nothing." : "");
    write_awake_text(out, arena, survey->mission, party);
}

void survey_write_text(Output *out, const Survey *survey, const char *path) {
    Arena arena = {0};
    prose_heading(out, "%s: the steady load at %s places, on a grid of %s", path,
                  words_amount(&arena, (double)survey->layout.count),
                  words_distance(&arena, &survey->mission->settings, survey->layout.grid.step));
    output_char(out, '\n');
    prose_line(out, "  AI: %s at the start, %s awake at the worst place, %s at most.",
               words_amount(&arena, (double)survey->headcount.at_start),
               words_amount(&arena, survey->summary.max.of[MEASURE_AI_ACTIVE]),
               words_amount(&arena, (double)survey->headcount.most));
    output_char(out, '\n');
    write_overview(out, &arena, survey);
    write_spots(out, &arena, survey);
    if (survey->players > 1) {
        write_party(out, &arena, survey);
    }
    write_floor(out, &arena, survey);
    props_write_text(out, survey->mission);
    prose_assumptions(out, survey->assumptions, survey->assumption_count);
    arena_release(&arena);
}
