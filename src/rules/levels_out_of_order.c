/* levels-out-of-order: an entity's levels of detail do not rise. */
#include "base/number.h"
#include "rules/each_rule.h"

/* What is wrong with the level, or NULL. */
static const char *find_fault(Arena *arena, const Detail *detail, Index index) {
    const double distance = detail->levels[index].distance;
    if (index > 0 && distance <= detail->levels[index - 1].distance) {
        return arena_format(arena, "which is not beyond the level before it (%s)",
                            number_text(detail->levels[index - 1].distance).text);
    }
    if (distance > detail->hide_distance) {
        return arena_format(arena, "which is past hide_distance (%s), so it is never shown",
                            number_text(detail->hide_distance).text);
    }
    return NULL;
}

static void report(Linter *linter, const Entity *entity, Index index, Place place,
                   const char *fault) {
    const char *cause = linter_cause_at(linter, RULE_LEVELS_OUT_OF_ORDER, place);
    if (linter_repeats(linter, cause, entity->id)) {
        return;
    }
    Finding *finding = findings_add(linter->findings, RULE_LEVELS_OUT_OF_ORDER, place,
                                    "level %d of %s starts at %s, %s", (int)index + 1,
                                    entity_label(linter->arena, entity),
                                    number_text(entity->detail.levels[index].distance).text, fault);
    linter_point_to_editor(linter, finding, "entity.levels");
    linter_remember(linter, cause, finding, entity->id);
}

static void check_levels(Linter *linter, const Entity *entity) {
    const Node *levels = node_find(entity->node, "levels");
    Index index = 0;
    NODE_EACH (level, levels) {
        const char *fault = find_fault(linter->arena, &entity->detail, index);
        if (fault != NULL) {
            if (linter_trusts(linter, levels)) {
                report(linter, entity, index, node_place_of(level, "distance"), fault);
            }
            return;
        }
        index++;
    }
}

void lint_levels_out_of_order(Linter *linter) {
    for (Index i = 0; i < linter->mission->entity_count; i++) {
        if (linter->mission->entities[i].detail.level_count > 0) {
            check_levels(linter, &linter->mission->entities[i]);
        }
    }
}
