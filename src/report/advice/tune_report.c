/* The text says what to change, what that saves, what players notice and what is left. */
#include "report/advice/tune_report.h"

#include "model/game.h"
#include "model/subject.h"
#include "model/words.h"
#include "report/advice/figures.h"
#include "report/advice/tune_policies.h"
#include "report/advice/tune_remaining.h"
#include "report/document_print.h"
#include "report/prose.h"

enum {
    FLAGS_IN_TEXT = 200
};

const char *tune_verdict(Arena *arena, const Tuning *tuning) {
    const double before = tuning->before.mean.of[MEASURE_COST_US];
    const double after = tuning->after.mean.of[MEASURE_COST_US];
    const char *basis = costs_basis(&tuning->mission->settings.costs);
    const char *path = tuning->toured ? "a made-up tour" : "the recorded paths";
    if (proposal_is_empty(&tuning->proposal)) {
        return arena_format(
            arena,
            "Nothing can be gained: a frame of %s has a mean %s cost of %s us, "
            "and no setting makes that less without harm%s.",
            path, basis, words_amount(arena, before),
            tuning->range_saving_count > 0 ? ", unless --range says how far players fight" : "");
    }
    return arena_format(arena, "The mean %s cost of a frame of %s goes from %s to %s us (%s)%s.",
                        basis, path, words_amount(arena, before), words_amount(arena, after),
                        figures_change(arena, before, after),
                        after > before + LOAD_TOLERANCE && proposal_mends(&tuning->proposal)
                            ? ": that is the price of the settings that are too short or unsafe now"
                            : "");
}

static void write_knobs(Output *out, Arena *arena, const Tuning *tuning) {
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        const KnobChange *change = &tuning->proposal.knobs[knob];
        if (change->reason != NULL) {
            prose_paragraph(out, "  - ", "Change %s from %s to %s: %s.%s%s", knob_key(knob),
                            knob_value_text(arena, knob, change->from),
                            knob_value_text(arena, knob, change->to), change->reason,
                            change->mends ? " This is a cure, not a saving." : "",
                            editor_hint(arena, tuning->mission->settings.game, knob_key(knob)));
        }
    }
}

static void write_labels(Output *out, Arena *arena, const Mission *mission, const Index *items,
                         size_t count, Index offset) {
    for (size_t i = 0; i < count && i < FLAGS_IN_TEXT; i++) {
        prose_line(out, "      %s", subject_label(arena, mission, offset + items[i]));
    }
    if (count > FLAGS_IN_TEXT) {
        prose_line(out, "      and %zu more, which the overlay lists", count - FLAGS_IN_TEXT);
    }
}

static void write_thinkers(Output *out, Arena *arena, const Tuning *tuning) {
    static const char *const HEADINGS[] = {"min", "max", "seen from", "AI"};
    const Mission *mission = tuning->mission;
    prose_paragraph(out, "  - ",
                    "Shorten these AI's think distances, to where each can be seen from. The first "
                    "column is %s, and the second %s.",
                    editor_where(mission->settings.game, knob_key(KNOB_THINK_MIN)),
                    editor_where(mission->settings.game, knob_key(KNOB_THINK_MAX)));
    Table table = table_open(out, FORMAT_TEXT, HEADINGS, COUNT_OF(HEADINGS));
    table_indent(&table, 6);
    for (size_t i = 0; i < tuning->proposal.thinker_count; i++) {
        const ThinkerChange *change = &tuning->proposal.thinkers[i];
        table_figure(&table, arena_text(arena, number_text(change->min_distance).text));
        table_figure(&table, arena_text(arena, number_text(change->max_distance).text));
        table_figure(&table, words_distance(arena, &mission->settings, change->seen));
        table_text(&table, entity_label(arena, &mission->entities[change->entity]));
        table_end_row(&table);
    }
    table_close(&table);
}

static void write_changes(Output *out, Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    const Proposal *proposal = &tuning->proposal;
    output_char(out, '\n');
    prose_heading(out, "Changes");
    write_knobs(out, arena, tuning);
    tune_write_policies(out, arena, tuning);
    if (proposal->slow_thinker_count > 0) {
        prose_paragraph(
            out, "  - ",
            "Lower these entities' own think.max_frames to %d, the most that is safe.%s",
            (int)safe_think_frames(mission->settings.game),
            editor_hint(arena, mission->settings.game, knob_key(KNOB_MAX_FRAMES)));
        write_labels(out, arena, mission, proposal->slow_thinkers, proposal->slow_thinker_count,
                     mission->group_count);
    }
    if (proposal->thinker_count > 0) {
        write_thinkers(out, arena, tuning);
    }
    if (proposal->flag_count > 0) {
        const char *hint = editor_hint(arena, mission->settings.game,
                                       subject_flag_key(mission, proposal->flags[0]));
        prose_paragraph(out, "  - ", "Flag %s%s",
                        words_tally(arena, mission, proposal->flags, proposal->flag_count),
                        hint[0] != '\0' ? arena_format(arena, ".%s", hint)
                                        : " with `dynamic: true`.");
        write_labels(out, arena, mission, proposal->flags, proposal->flag_count, 0);
    }
}

static void write_figures(Output *out, Arena *arena, const Tuning *tuning) {
    const char *const headings[] = {tuning->toured ? "on the tour" : "in the replay", "before",
                                    "after", "change"};
    const Trial *before = &tuning->before;
    const Trial *after = &tuning->after;
    output_char(out, '\n');
    Table table = table_open(out, FORMAT_TEXT, headings, COUNT_OF(headings));
    table_indent(&table, 2);
    figures_compare_trials(&table, arena, before, after);
    if (tuning->toured) {
        figures_compare_row(&table, arena, "cost_us at the survey's worst place",
                            tuning->survey_before.peak.of[MEASURE_COST_US],
                            tuning->survey_after.peak.of[MEASURE_COST_US]);
    }
    for (const Noticed *noticed = tuning->noticed; noticed < tuning->noticed + NOTICED_RULES;
         noticed++) {
        if (noticed->before + noticed->after > 0 ||
            (noticed->rule == RULE_FROZEN_IN_VIEW &&
             game_traits(tuning->mission->settings.game)->freezes)) {
            table_text(&table,
                       arena_format(arena, "entities with %s", rule_get(noticed->rule)->name));
            table_figure(&table, words_amount(arena, (double)noticed->before));
            table_figure(&table, words_amount(arena, (double)noticed->after));
            table_figure(
                &table, arena_format(arena, "%s new", words_amount(arena, (double)noticed->added)));
            table_end_row(&table);
        }
    }
    table_close(&table);
    if (tuning->toured && tuning->survey_after.peak_clock != NULL) {
        prose_line(out, "  Over the whole cycle, the worst place is then %s.",
                   figures_peak_place(arena, tuning->mission, &tuning->survey_after));
    }
}

static void write_checked(Output *out, const FindingsDiff *checked) {
    bool headed = false;
    for (const FindingChange *change = checked->changes; change < checked->changes + checked->count;
         change++) {
        if (change->before != NULL && change->after != NULL) {
            continue;
        }
        if (!headed) {
            output_char(out, '\n');
            prose_heading(out, "What `lodlint check` will say otherwise");
            headed = true;
        }
        if (change->after != NULL) {
            prose_paragraph(out, "  - ", "New %s: %s", rule_get(change->after->rule)->name,
                            change->after->message);
        } else if (change->before != NULL) {
            prose_line(out, "  - No longer %s.", rule_get(change->before->rule)->name);
        }
    }
}

static void write_next_steps(Output *out, const Tuning *tuning, const char *outcome) {
    const Proposal *proposal = &tuning->proposal;
    const bool freezes_more =
        proposal->flag_count > 0 ||
        proposal->knobs[KNOB_CHARACTER_DISTANCE].to <
            proposal->knobs[KNOB_CHARACTER_DISTANCE].from ||
        proposal->knobs[KNOB_VEHICLE_DISTANCE].to < proposal->knobs[KNOB_VEHICLE_DISTANCE].from;
    output_char(out, '\n');
    if (freezes_more) {
        prose_paragraph(
            out, "",
            "The distances suit a zoom of %s. If players have stronger scopes or binoculars, give "
            "--zoom.%s",
            number_text(tuning->zoom).text,
            isnan(tuning->range) ? " If they fight from further off than AI wake, give --range."
                                 : "");
    }
    if (outcome != NULL) {
        prose_paragraph(out, "", "%s", outcome);
        return;
    }
    prose_paragraph(
        out, "",
        "The mission is unchanged. --apply makes these changes in its files, and `--format patch` "
        "shows them. `-o tuned.yaml` writes them as an overlay for --with%s.",
        game_traits(tuning->mission->settings.game)->takes_sqf ? ", and `-o tuned.sqf` as a script"
                                                               : "");
}

void tune_write_text(Output *out, const Tuning *tuning, const char *path, const char *outcome) {
    Arena arena = {0};
    prose_heading(out, "%s", path);
    prose_paragraph(out, "", "%s", tune_verdict(&arena, tuning));
    const bool changes = !proposal_is_empty(&tuning->proposal);
    if (changes) {
        write_figures(out, &arena, tuning);
        write_changes(out, &arena, tuning);
    }
    tune_write_remaining(out, &arena, tuning);
    write_checked(out, &tuning->checked);
    prose_assumptions(out, tuning->before.assumptions, tuning->before.assumption_count);
    if (changes) {
        write_next_steps(out, tuning, outcome);
    }
    arena_release(&arena);
}

void tune_write_overlay(Output *out, const Tuning *tuning) {
    Arena arena = {0};
    prose_line(out, "# An overlay for --with, tuned at zoom %s.", number_text(tuning->zoom).text);
    prose_line(out, "# %s", tune_verdict(&arena, tuning));
    document_print_yaml(out, proposal_overlay(&arena, tuning->mission, &tuning->proposal));
    arena_release(&arena);
}

static void write_knob_json(JsonWriter *json, const Tuning *tuning, Knob knob) {
    const KnobChange *change = &tuning->proposal.knobs[knob];
    json_open_line_object(json, NULL);
    json_write_text(json, "key", knob_key(knob));
    if (knob_is_switch(knob)) {
        json_write_bool(json, "from", change->from != 0);
        json_write_bool(json, "to", change->to != 0);
    } else {
        json_write_real(json, "from", change->from);
        json_write_real(json, "to", change->to);
    }
    json_write_bool(json, "mends", change->mends);
    json_write_text(json, "reason", change->reason);
    json_write_text(json, "editor", editor_where(tuning->mission->settings.game, knob_key(knob)));
    json_close(json);
}

static void write_thinkers_json(JsonWriter *json, const Tuning *tuning) {
    json_open_list(json, "think_distances");
    for (size_t i = 0; i < tuning->proposal.thinker_count; i++) {
        const ThinkerChange *change = &tuning->proposal.thinkers[i];
        json_open_line_object(json, NULL);
        json_write_text(json, "id", tuning->mission->entities[change->entity].id);
        json_write_real(json, "min_distance", change->min_distance);
        json_write_real(json, "max_distance", change->max_distance);
        json_write_real(json, "seen_from", change->seen);
        json_close(json);
    }
    json_close(json);
}

static void write_proposal_json(JsonWriter *json, Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    const Proposal *proposal = &tuning->proposal;
    json_open_list(json, "settings");
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].reason != NULL) {
            write_knob_json(json, tuning, knob);
        }
    }
    json_close(json);
    json_open_list(json, "flags");
    for (size_t i = 0; i < proposal->flag_count; i++) {
        json_open_line_object(json, NULL);
        json_write_text(json, "id", subject_id(mission, proposal->flags[i]));
        json_write_text(json, "type",
                        subject_is_group(mission, proposal->flags[i]) ? "group" : "entity");
        json_write_text(json, "label", subject_label(arena, mission, proposal->flags[i]));
        json_close(json);
    }
    json_close(json);
    write_thinkers_json(json, tuning);
    json_open_line_list(json, "own_max_frames_lowered");
    for (size_t i = 0; i < proposal->slow_thinker_count; i++) {
        json_write_text(json, NULL, mission->entities[proposal->slow_thinkers[i]].id);
    }
    json_close(json);
}

static void write_outcome_json(JsonWriter *json, const Tuning *tuning) {
    json_open_list(json, "noticed");
    for (const Noticed *noticed = tuning->noticed; noticed < tuning->noticed + NOTICED_RULES;
         noticed++) {
        json_open_line_object(json, NULL);
        json_write_text(json, "rule", rule_get(noticed->rule)->name);
        json_write_integer(json, "before", noticed->before);
        json_write_integer(json, "after", noticed->after);
        json_write_integer(json, "new", noticed->added);
        json_close(json);
    }
    json_close(json);
}

void tune_write_json(JsonWriter *json, const Tuning *tuning) {
    Arena arena = {0};
    json_write_text(json, "verdict", tune_verdict(&arena, tuning));
    json_write_text(json, "basis", tuning->toured ? "tour" : "recording");
    json_write_real(json, "zoom", tuning->zoom);
    figures_write_trial(json, "before", &tuning->before);
    figures_write_trial(json, "after", &tuning->after);
    figures_write_trial(json, "survey_before", tuning->toured ? &tuning->survey_before : NULL);
    figures_write_trial(json, "survey_after", tuning->toured ? &tuning->survey_after : NULL);
    write_proposal_json(json, &arena, tuning);
    tune_write_policies_json(json, &arena, tuning);
    write_outcome_json(json, tuning);
    tune_write_remaining_json(json, &arena, tuning);
    figures_write_finding_changes(json, &tuning->checked);
    json_write_texts(json, "assumptions", tuning->before.assumptions,
                     tuning->before.assumption_count);
    arena_release(&arena);
}
