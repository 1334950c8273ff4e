/* Three layouts of the same facts about each rule. */
#include "report/rules_report.h"

#include "base/text.h"
#include "report/escape.h"
#include "report/prose.h"
#include "report/table.h"

static const char BLOCKING_MEANS[] =
    "A blocking finding leaves the mission undefined: nothing is simulated or converted, the exit "
    "status is 1 whatever --fail-on says, and the configuration cannot turn it off.";

static const char *example_file(const Rule *rule) {
    return rule->example_file != NULL ? rule->example_file : "mission.yaml";
}

static const char *grade_of(Arena *arena, const Rule *rule) {
    return arena_format(arena, "%s%s", severity_name(rule->severity),
                        rule->blocking ? ", blocking" : "");
}

static void write_lines(Output *out, const char *indent, const char *text) {
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        output_text(out, length > 0 ? indent : "");
        output_bytes(out, text, length);
        output_char(out, '\n');
        text += length + (text[length] == '\n' ? 1 : 0);
    }
}

/* In Markdown, our own texts pass as they are but for what would be taken for markup. */
static const char *words(Arena *arena, Format format, const char *text) {
    return format == FORMAT_MARKDOWN ? escape_to_arena(arena, ESCAPE_MARKDOWN, text) : text;
}

static void write_section(Output *out, Arena *arena, Format format, const char *title,
                          const char *text) {
    if (text == NULL) {
        return;
    }
    output_char(out, '\n');
    if (format == FORMAT_MARKDOWN) {
        output_format(out, "**%s.** %s\n", title, words(arena, format, text));
    } else {
        prose_heading(out, "%s", title);
        prose_paragraph(out, "  ", "%s", text);
    }
}

static void write_example(Output *out, Format format, const char *title, const char *file,
                          const char *text) {
    if (text == NULL) {
        return;
    }
    if (format == FORMAT_MARKDOWN) {
        output_format(out, "\n%s (`%s`):\n\n", title, file);
    } else {
        output_char(out, '\n');
        prose_heading(out, "%s (%s)", title, file);
    }
    write_lines(out, "    ", text);
}

static void write_thresholds(Output *out, Arena *arena, Format format, RuleId id) {
    for (int i = 0; i < THRESHOLD_COUNT; i++) {
        const Threshold *threshold = threshold_get((ThresholdId)i);
        if (threshold->rule == id) {
            write_section(out, arena, format,
                          arena_format(arena, "Threshold %s, default %s",
                                       words(arena, format, threshold->name),
                                       number_text(threshold->value).text),
                          threshold->summary);
        }
    }
}

static void write_page(Output *out, Arena *arena, Format format, RuleId id) {
    const Rule *rule = rule_get(id);
    if (format == FORMAT_MARKDOWN) {
        output_format(out, "## %s\n\n%s (%s).\n", rule->name, words(arena, format, rule->summary),
                      grade_of(arena, rule));
    } else {
        prose_heading(out, "%s (%s)", rule->name, grade_of(arena, rule));
        prose_paragraph(out, "  ", "%s.", rule->summary);
    }
    write_section(out, arena, format, "Why it matters", rule->why);
    write_section(out, arena, format, "What to change", rule->fix);
    write_thresholds(out, arena, format, id);
    write_example(out, format, "Wrong", example_file(rule), rule->wrong);
    write_example(out, format, "Right", example_file(rule), rule->right);
    write_example(out, format, "Both replayed with", "path.csv", rule->example_path);
}

static void write_text_list(Output *out, Arena *arena) {
    static const char *const COLUMNS[] = {"rule", "severity", "when"};
    Table table = table_open(out, FORMAT_TEXT, COLUMNS, COUNT_OF(COLUMNS));
    for (int id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_get((RuleId)id);
        table_text(&table, rule->name);
        table_text(&table, grade_of(arena, rule));
        table_text(&table, rule->summary);
        table_end_row(&table);
    }
    table_close(&table);
    output_char(out, '\n');
    prose_paragraph(out, "", "%s \"lodlint explain RULE\" shows examples.", BLOCKING_MEANS);
}

static void write_manual(Output *out, Arena *arena) {
    output_format(out,
                  "# Rules\n\n<!-- Written by: lodlint explain -o docs/rules.md -->\n\n"
                  "%s\nSeverities and thresholds are set in the [configuration](ci.md).\n\n"
                  "| rule | severity | when |\n| --- | --- | --- |\n",
                  BLOCKING_MEANS);
    for (int id = 0; id < RULE_COUNT; id++) {
        const Rule *rule = rule_get((RuleId)id);
        output_format(out, "| [%s](#%s) | %s | %s |\n", rule->name, rule->name,
                      grade_of(arena, rule), words(arena, FORMAT_MARKDOWN, rule->summary));
    }
    for (int id = 0; id < RULE_COUNT; id++) {
        output_char(out, '\n');
        write_page(out, arena, FORMAT_MARKDOWN, (RuleId)id);
    }
}

static void write_json_thresholds(JsonWriter *json, RuleId id) {
    json_open_list(json, "thresholds");
    for (int i = 0; i < THRESHOLD_COUNT; i++) {
        const Threshold *threshold = threshold_get((ThresholdId)i);
        if (threshold->rule == id) {
            json_open_line_object(json, NULL);
            json_write_text(json, "name", threshold->name);
            json_write_exact(json, "default", threshold->value);
            json_write_text(json, "summary", threshold->summary);
            json_close(json);
        }
    }
    json_close(json);
}

static void write_json_rule(JsonWriter *json, RuleId id) {
    const Rule *rule = rule_get(id);
    json_open_object(json, NULL);
    json_write_text(json, "name", rule->name);
    json_write_text(json, "severity", severity_name(rule->severity));
    json_write_bool(json, "blocking", rule->blocking);
    json_write_text(json, "summary", rule->summary);
    json_write_text(json, "why", rule->why);
    json_write_text(json, "fix", rule->fix);
    write_json_thresholds(json, id);
    json_write_text(json, "example_file", example_file(rule));
    json_write_text(json, "wrong", rule->wrong);
    json_write_text(json, "right", rule->right);
    json_write_text(json, "example_recording", rule->example_path);
    json_close(json);
}

static void write_json(Output *out, RuleId only) {
    JsonWriter json = json_writer(out);
    json_open_report(&json, "rules");
    json_open_list(&json, "rules");
    for (int id = 0; id < RULE_COUNT; id++) {
        if (only == RULE_COUNT || only == (RuleId)id) {
            write_json_rule(&json, (RuleId)id);
        }
    }
    json_close(&json);
    json_close(&json);
}

void rules_write(Output *out, Format format, RuleId only) {
    Arena arena = {0};
    if (format == FORMAT_JSON) {
        write_json(out, only);
    } else if (only != RULE_COUNT) {
        write_page(out, &arena, format, only);
    } else if (format == FORMAT_MARKDOWN) {
        write_manual(out, &arena);
    } else {
        write_text_list(out, &arena);
    }
    arena_release(&arena);
}
