/* hidden-too-near: a hide distance that looks like metres, where the unit is a smaller one. */
#include "base/number.h"
#include "rules/each_rule.h"

/* Those with a number that is misread, as "1,000" is for 1, have their finding already. */
static NameMap list_misread(const Findings *findings) {
    NameMap ids = {0};
    for (size_t i = 0; i < findings->list.count; i++) {
        const Finding *finding = findings->list.items[i];
        for (size_t j = 0; finding->rule == RULE_MISREAD_NUMBER && j < finding->members.count;
             j++) {
            (void)name_map_add(&ids, finding->members.items[j], 0);
        }
    }
    return ids;
}

void lint_hidden_too_near(Linter *linter) {
    const double unit = linter->settings->meters_per_unit;
    const double least = linter_threshold(linter, THRESHOLD_HIDDEN_TOO_NEAR_METERS) / unit;
    NameMap misread = list_misread(linter->findings);
    for (Index i = 0; i < linter->mission->entity_count && unit < 1; i++) {
        const Entity *entity = &linter->mission->entities[i];
        const double distance = entity->detail.hide_distance;
        if (distance <= 0 || distance >= least || !linter_trusts(linter, entity->node) ||
            name_map_find(&misread, entity->id) != NONE ||
            linter_repeats(linter, "too near", entity->id)) {
            continue;
        }
        Finding *finding = findings_add(
            linter->findings, RULE_HIDDEN_TOO_NEAR, node_place_of(entity->node, "hide_distance"),
            "%s is hidden beyond %s, which is only %s cm", entity_label(linter->arena, entity),
            linter_distance(linter, distance), number_text(round(distance * unit * 100)).text);
        findings_set_help(linter->findings, finding, "If %s m was meant, set hide_distance to %s.",
                          number_text(distance).text, number_text(round(distance / unit)).text);
        linter_point_to_editor(linter, finding, "entity.hide_distance");
        linter_remember(linter, "too near", finding, entity->id);
    }
    name_map_free(&misread);
}
