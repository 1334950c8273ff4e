/* The lines for `spawners` that `check` proposes, once for all the missions. */
#include "base/name_map.h"
#include "base/sort.h"
#include "base/text.h"
#include "report/check_report.h"
#include "report/prose.h"

typedef struct {
    const char *text;
    size_t missions;
    size_t last_mission;
} Proposal;

typedef ARRAY(Proposal) Proposals;

static int commonest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Proposal *)right)->missions, ((const Proposal *)left)->missions);
}

static Proposals gather(const CheckReport *report) {
    Proposals proposals = {0};
    NameMap numbers = {.caseless = true};
    for (size_t i = 0; i < report->missions.count; i++) {
        const Coverage *coverage = report->missions.items[i].coverage;
        for (size_t j = 0; j < coverage->spawner_lines.count; j++) {
            const SpawnerLine line = coverage->spawner_lines.items[j];
            const Index known = name_map_add(&numbers, line.spawner, (Index)proposals.count);
            if (known == NONE) {
                ARRAY_PUSH(&proposals, (Proposal){line.text, 1, i});
            } else if (proposals.items != NULL) {
                proposals.items[known].missions += proposals.items[known].last_mission != i;
                proposals.items[known].last_mission = i;
            }
        }
    }
    name_map_free(&numbers);
    sort_stable(proposals.items, proposals.count, sizeof(Proposal), commonest_first, NULL);
    return proposals;
}

void spawner_lines_write_text(Output *out, const CheckReport *report) {
    Proposals proposals = gather(report);
    if (proposals.count > 0) {
        prose_heading(out,
                      "To count the AI of these spawners, complete their lines (0 is none) and add "
                      "them to .lodlint.yaml:");
        prose_line(out, "spawners:");
    }
    for (size_t i = 0; i < proposals.count; i++) {
        const Proposal *proposal = &proposals.items[i];
        prose_line(out, "  - %s  # %zu mission%s", proposal->text, proposal->missions,
                   text_plural(proposal->missions));
    }
    if (proposals.count > 0) {
        output_char(out, '\n');
    }
    ARRAY_FREE(&proposals);
}

void spawner_lines_write_json(JsonWriter *json, const CheckReport *report) {
    Proposals proposals = gather(report);
    if (proposals.count > 0) {
        json_open_list(json, "spawners_to_add");
        for (size_t i = 0; i < proposals.count; i++) {
            json_write_text(json, NULL, proposals.items[i].text);
        }
        json_close(json);
    }
    ARRAY_FREE(&proposals);
}
