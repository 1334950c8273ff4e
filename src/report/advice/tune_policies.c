#include "report/advice/tune_policies.h"

#include "model/policy_edit.h"
#include "report/prose.h"

void tune_write_policies(Output *out, Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    for (Index i = 0; tuning->proposal.policies != NULL && i < mission->policy_count; i++) {
        const PolicyProposal *proposed = &tuning->proposal.policies[i];
        if (proposed->policy == NULL) {
            continue;
        }
        prose_paragraph(out, "  - ", "Change policy \"%s\": %s.%s", mission->policies[i].id,
                        proposed->reason,
                        proposed->mends ? " This is a cure, whatever it costs." : "");
        const PolicyChanges changes =
            policy_changes(arena, &mission->policies[i], proposed->policy);
        for (size_t j = 0; j < changes.count; j++) {
            const PolicyChange *one = &changes.items[j];
            prose_line(out, "      %s%s from %s to %s", one->key,
                       one->band != NULL ? arena_format(arena, " of band \"%s\"", one->band->id)
                                         : "",
                       one->old_value, one->value);
        }
    }
}

static void write_value(JsonWriter *json, Arena *arena, const char *key, const char *text) {
    const Node *value = policy_value_node(arena, text);
    if (value->kind == NODE_NUMBER) {
        json_write_real(json, key, value->number);
    } else {
        json_write_text(json, key, value->kind == NODE_TEXT ? text : NULL);
    }
}

void tune_write_policies_json(JsonWriter *json, Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    json_open_list(json, "policies");
    for (Index i = 0; tuning->proposal.policies != NULL && i < mission->policy_count; i++) {
        const PolicyProposal *proposed = &tuning->proposal.policies[i];
        if (proposed->policy == NULL) {
            continue;
        }
        json_open_object(json, NULL);
        json_write_text(json, "id", mission->policies[i].id);
        json_write_bool(json, "mends", proposed->mends);
        json_write_text(json, "reason", proposed->reason);
        json_open_list(json, "changes");
        const PolicyChanges changes =
            policy_changes(arena, &mission->policies[i], proposed->policy);
        for (size_t j = 0; j < changes.count; j++) {
            const PolicyChange *one = &changes.items[j];
            json_open_line_object(json, NULL);
            json_write_text(json, "band", one->band != NULL ? one->band->id : NULL);
            json_write_text(json, "key", one->key);
            write_value(json, arena, "from", one->old_value);
            write_value(json, arena, "to", one->value);
            json_close(json);
        }
        json_close(json);
        json_close(json);
    }
    json_close(json);
}
