#include "report/map/page.h"

#include "model/distances.h"
#include "model/words.h"
#include "report/advice/figures.h"
#include "report/findings_report.h"
#include "report/map/assets.h"
#include "report/map/policies.h"

enum {
    MOST_FINDINGS = 200,
    MOST_MEMBERS = 200
};

/* The tags of web/page.html that are replaced, in the order in which it has them. */
static const char STYLE_TAG[] = "<link rel=\"stylesheet\" href=\"page.css\">";
static const char DATA_TAG[] = "<script id=\"data\" type=\"application/json\"></script>";
static const char SCRIPT_TAG[] = "<script type=\"module\" src=\"main.js\"></script>";

/* NULL stands for the start or the end of the markup. */
static void write_markup_between(Output *out, const char *first_tag, const char *second_tag) {
    const char *markup = (const char *)MAP_MARKUP;
    const char *from = first_tag != NULL ? strstr(markup, first_tag) + strlen(first_tag) : markup;
    const char *to = second_tag != NULL ? strstr(from, second_tag) : from + strlen(from);
    output_bytes(out, from, (size_t)(to - from));
}

JsonWriter page_open(Output *out) {
    write_markup_between(out, NULL, STYLE_TAG);
    output_text(out, "<style>\n");
    output_text(out, (const char *)MAP_STYLE);
    output_text(out, "</style>");
    write_markup_between(out, STYLE_TAG, DATA_TAG);
    output_text(out, "<script id=\"data\" type=\"application/json\">");
    JsonWriter json = json_writer(out);
    json.in_script = true;
    json_open_object(&json, NULL);
    return json;
}

const Finding *const *page_findings(Arena *arena, const Findings *findings) {
    const Finding **listed = ARENA_NEW(arena, const Finding *, MOST_FINDINGS + 1);
    size_t count = 0;
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        for (size_t i = 0; i < findings->list.count && count < MOST_FINDINGS; i++) {
            if (findings->list.items[i]->severity == (Severity)severity) {
                listed[count++] = findings->list.items[i];
            }
        }
    }
    return listed;
}

/* Why each rule that is listed matters. */
static void write_rules(JsonWriter *json, const Finding *const *listed) {
    bool written[RULE_COUNT] = {false};
    json_open_object(json, "rules");
    for (; *listed != NULL; listed++) {
        const Rule *rule = rule_get((*listed)->rule);
        if (!written[(*listed)->rule]) {
            json_write_text(json, rule->name, rule->why);
        }
        written[(*listed)->rule] = true;
    }
    json_close(json);
}

static void write_findings(JsonWriter *json, const Findings *findings) {
    Arena arena = {0};
    json_write_text(json, "tally", findings_tally(&arena, findings));
    json_write_integer(json, "finding_total", (int64_t)findings->list.count);
    write_rules(json, page_findings(&arena, findings));
    json_open_list(json, "findings");
    for (const Finding *const *listed = page_findings(&arena, findings); *listed != NULL;
         listed++) {
        Finding shown = **listed;
        shown.members.count =
            shown.members.count < MOST_MEMBERS ? shown.members.count : MOST_MEMBERS;
        finding_write_json(json, NULL, &shown);
    }
    json_close(json);
    arena_release(&arena);
}

static void write_settings(JsonWriter *json, const Settings *settings) {
    json_write_exact(json, "meters_per_unit", settings->meters_per_unit);
    json_write_bool(json, "height_counts", settings->metric == METRIC_SPACE);
    json_write_bool(json, "has_cone", settings->view.test == VIEW_CONE);
    json_write_bool(json, "wakes_in_squares", settings->activation.shape == SHAPE_SQUARE);
    json_write_text(json, "unit", settings_unit(settings));
    json_write_real(json, "sight", sight_distance(settings));
    json_open_line_object(json, "budget");
    json_write_real(json, "cost_us", settings->budget.cost_us);
    json_write_real(json, "active", settings->budget.active);
    json_write_real(json, "thinks", settings->budget.thinks);
    json_write_real(json, "ai", settings->budget.ai);
    json_write_real(json, "ai_active", settings->budget.ai_active);
    json_write_real(json, "resident_bytes", settings->streaming.memory_budget);
    json_close(json);
}

void page_close(JsonWriter *json, const DrawnSet *drawn, const PageNotes *notes) {
    const Mission *mission = drawn->mission;
    json_write_text(json, "title", mission->name != NULL ? mission->name : notes->path);
    Arena arena = {0};
    json_write_text(json, "cost_basis", words_cost_basis(&arena, &mission->settings.costs));
    arena_release(&arena);
    write_settings(json, &mission->settings);
    figures_write_headcount(json, "headcount", notes->headcount);
    drawn_write(drawn, json);
    ground_write(drawn, json);
    policies_write(mission, json);
    write_findings(json, notes->findings);
    json_write_texts(json, "assumptions", notes->assumptions, notes->assumption_count);
    json_close(json);
    output_text(json->out, "</script>");
    write_markup_between(json->out, DATA_TAG, SCRIPT_TAG);
    output_text(json->out, "<script type=\"module\">\n");
    output_text(json->out, (const char *)MAP_SCRIPT);
    output_text(json->out, "</script>");
    write_markup_between(json->out, SCRIPT_TAG, NULL);
}
