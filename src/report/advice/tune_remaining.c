#include "report/advice/tune_remaining.h"

#include "model/subject.h"
#include "model/words.h"
#include "report/advice/figures.h"
#include "report/props.h"
#include "report/prose.h"

enum {
    NAMED_FOR_A_REASON = 5
};

static const struct {
    const char *name;
    const char *words;
} REMAINDERS[REMAINDER_COUNT] = {
    [OBSTACLE_PLAYER] = {"player", "AI that share a group or a vehicle with a player"},
    [OBSTACLE_DISABLED] = {"disabled",
                           "AI with hidden or disabled members, which a flag would switch on"},
    [OBSTACLE_EVENTS] = {"events", "AI that scripts or events create, switch or regroup"},
    [OBSTACLE_POLICY] = {"policy", "AI under a policy, whose bands decide what they cost"},
    [OBSTACLE_AIRCRAFT] = {"aircraft", "aircraft and their crews, which would hang in the air"},
    [OBSTACLE_LONG_RANGE] = {"long_range",
                             "anti-air, radar, artillery and others that act from far away"},
    [OBSTACLE_TRIGGER] = {"trigger", "AI whose route waits for a trigger, and must then go on"},
    [OBSTACLE_KEPT_AWAKE] = {"kept_awake", "AI whose flag the mission takes off on purpose"},
    [OBSTACLE_ON_CALL] = {"on_call", "AI on call, which must answer orders from far away"},
    [OBSTACLE_HUNTS] = {"hunts", "reserves and hunters, which go to fights far from them"},
    [OBSTACLE_SCRIPTED] = {"scripted",
                           "AI that a script, a module or a special waypoint may give orders"},
    [OBSTACLE_AWAITED] = {"awaited", "AI that a trigger, a script or another group waits for"},
    [OBSTACLE_TRANSFERRED] = {"transferred",
                              "AI that a script moves to another machine, or treats by their flag"},
    [OBSTACLE_APPROACH] = {"approach",
                           "AI with a long way to their loop, which they might never reach"},
    [OBSTACLE_WIDE_LOOP] = {"wide_loop",
                            "patrols so wide that players on them would not wake them"},
    [OBSTACLE_ONE_WAY] = {"one_way", "AI on one-way routes, which might never arrive if frozen"},
    [OBSTACLE_SCHEDULE] = {"schedule", "NPCs with schedules, which freezing would stop"},
    [OBSTACLE_ENEMY] = {"enemy", "AI with an enemy near, whom they may be meant to fight"},
    [REMAINDER_SEEN] = {"seen", "AI that a player in the replay would see freeze or wake"},
    [REMAINDER_WIDENS] = {"widens", "AI seen from so far that flagging them costs others more"},
    [REMAINDER_BEYOND] = {"script", "AI that a script is not sure to find; --apply flags them"},
    [REMAINDER_ALWAYS_NEAR] =
        {"always_near", "AI that players are near from the start, so that a flag saves little"},
    [REMAINDER_NO_FLAGS] = {"no_activation", "AI, which nothing freezes in this mission"},
    [REMAINDER_HELD] = {"held", "flagged AI that enemies keep awake"},
    [REMAINDER_NEAR] = {"near", "flagged AI, while a player is near"},
    [REMAINDER_OBJECTS] = {"objects", "empty vehicles and props, which tune leaves alone"},
};

static const char *remainder_words(const Settings *settings, RemainderKind kind) {
    const GameTraits *game = game_traits(settings->game);
    if (kind == REMAINDER_NO_FLAGS && game->interleaves && !game->freezes) {
        return "AI, which think on every frame while they are near or in view";
    }
    return REMAINDERS[kind].words;
}

static void write_sight_hint(Output *out, const Tuning *tuning) {
    const Settings *settings = &tuning->mission->settings;
    if (game_traits(settings->game)->map_has_visibility && settings->view.test == VIEW_NONE &&
        tuning->remainder_count > 0) {
        prose_paragraph(out, "  ",
                        "With the map's .proc beside it, tune also shortens each AI's think "
                        "distances to where it can be seen from.");
    }
}

static void write_remainders(Output *out, Arena *arena, const Tuning *tuning) {
    static const char *const HEADINGS[] = {"cost_us", "share", "entities", "what"};
    output_char(out, '\n');
    prose_heading(out, "What still costs time");
    Table table = table_open(out, FORMAT_TEXT, HEADINGS, COUNT_OF(HEADINGS));
    table_indent(&table, 2);
    for (size_t i = 0; i < tuning->remainder_count; i++) {
        const Remainder *remainder = &tuning->remainders[i];
        table_figure(&table, words_amount(arena, remainder->cost_us));
        table_figure(&table, arena_format(arena, "%s%%",
                                          number_grouped(100 * remainder->cost_us /
                                                             tuning->after.mean.of[MEASURE_COST_US],
                                                         0)
                                              .text));
        table_figure(&table, words_amount(arena, (double)remainder->entities));
        table_text(&table, remainder_words(&tuning->mission->settings, remainder->kind));
        table_end_row(&table);
    }
    table_close(&table);
}

static void write_activation_hint(Output *out, Arena *arena, const Tuning *tuning) {
    Settings enabled = tuning->mission->settings;
    enabled.activation.enabled = true;
    for (size_t i = 0; i < tuning->remainder_count && flags_take_effect(&enabled); i++) {
        if (tuning->remainders[i].kind == REMAINDER_NO_FLAGS) {
            prose_paragraph(
                out, "  ",
                "Activation is off. `--set activation.enabled=true` shows what it could save.%s",
                editor_hint(arena, enabled.game, "activation.enabled"));
        }
    }
}

static void write_range_hint(Output *out, Arena *arena, const Tuning *tuning) {
    output_char(out, '\n');
    prose_heading(out, "What a range would save");
    prose_paragraph(out, "  ",
                    "Frozen AI do not shoot or react, so no activation distance was lowered. "
                    "--range says how far players fight, and lets the distances fall to that.%s",
                    tuning->range_saving_count == 0 ? " Here no usual range would save anything."
                                                    : "");
    for (size_t i = 0; i < tuning->range_saving_count; i++) {
        const RangeSaving *saving = &tuning->range_savings[i];
        prose_line(out, "  - With --range %s, a frame costs %s us (%s from now).",
                   number_text(saving->range).text, words_amount(arena, saving->cost_us),
                   figures_change(arena, tuning->before.mean.of[MEASURE_COST_US], saving->cost_us));
    }
}

static void write_reason(Output *out, Arena *arena, const Mission *mission, const Unflagged *items,
                         size_t count) {
    prose_paragraph(out, "  - ", "%s:", REMAINDERS[items[0].reason].words);
    for (size_t i = 0; i < count && i < NAMED_FOR_A_REASON; i++) {
        prose_line(out, "      %s%s%s", subject_label(arena, mission, items[i].subject),
                   items[i].evidence != NULL ? ": " : "",
                   items[i].evidence != NULL ? items[i].evidence : "");
    }
    if (count > NAMED_FOR_A_REASON) {
        prose_line(out, "      and %zu more, which --format json lists",
                   count - NAMED_FOR_A_REASON);
    }
}

static void write_unflagged(Output *out, Arena *arena, const Tuning *tuning) {
    const Unflagged *items = tuning->unflagged;
    output_char(out, '\n');
    prose_heading(out, "Not flagged, and why");
    for (size_t first = 0, end = 0; first < tuning->unflagged_count; first = end) {
        while (end < tuning->unflagged_count && items[end].reason == items[first].reason) {
            end++;
        }
        write_reason(out, arena, tuning->mission, items + first, end - first);
    }
}

void tune_write_remaining(Output *out, Arena *arena, const Tuning *tuning) {
    if (tuning->remainder_count > 0) {
        write_remainders(out, arena, tuning);
        write_activation_hint(out, arena, tuning);
    }
    if (tuning->unflagged_count > 0) {
        write_unflagged(out, arena, tuning);
    }
    if (tuning->wants_range) {
        write_range_hint(out, arena, tuning);
    }
    write_sight_hint(out, tuning);
    props_write_text(out, tuning->mission);
}

static void write_ranges_json(JsonWriter *json, const Tuning *tuning) {
    json_write_real(json, "range", tuning->range);
    json_open_list(json, "range_savings");
    for (size_t i = 0; i < tuning->range_saving_count; i++) {
        json_open_line_object(json, NULL);
        json_write_real(json, "range", tuning->range_savings[i].range);
        json_write_real(json, "cost_us", tuning->range_savings[i].cost_us);
        json_close(json);
    }
    json_close(json);
}

static void write_unflagged_json(JsonWriter *json, Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    json_open_list(json, "not_flagged");
    for (size_t i = 0; i < tuning->unflagged_count; i++) {
        const Unflagged *one = &tuning->unflagged[i];
        json_open_line_object(json, NULL);
        json_write_text(json, "id", subject_id(mission, one->subject));
        json_write_text(json, "type", subject_is_group(mission, one->subject) ? "group" : "entity");
        json_write_text(json, "label", subject_label(arena, mission, one->subject));
        json_write_text(json, "reason", REMAINDERS[one->reason].name);
        json_write_text(json, "evidence", one->evidence);
        json_close(json);
    }
    json_close(json);
}

void tune_write_remaining_json(JsonWriter *json, Arena *arena, const Tuning *tuning) {
    json_open_list(json, "remaining");
    for (size_t i = 0; i < tuning->remainder_count; i++) {
        json_open_line_object(json, NULL);
        json_write_text(json, "reason", REMAINDERS[tuning->remainders[i].kind].name);
        json_write_integer(json, "entities", tuning->remainders[i].entities);
        json_write_real(json, "cost_us", tuning->remainders[i].cost_us);
        json_close(json);
    }
    json_close(json);
    write_unflagged_json(json, arena, tuning);
    write_ranges_json(json, tuning);
    props_write_json(json, tuning->mission);
}
