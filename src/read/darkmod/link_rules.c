/* Duplicate names, targets that lead nowhere, and path nodes that nothing leads to. */
#include "read/darkmod/rules.h"

#include "base/text.h"
#include "read/darkmod/patrol.h"

static void report_duplicate(TdmCauses *causes, const TdmMap *map, Index first, Index again) {
    const TdmSpan name = tdm_map_name(map, again);
    const SourceLine earlier = place_line(place_at(map->source, tdm_map_name(map, first).offset));
    Finding *finding =
        findings_add(causes->findings, RULE_DUPLICATE_ID, place_at(map->source, name.offset - 1),
                     "the entity on line %u is also named %.*s, and the engine stops at the second",
                     (unsigned)earlier.line, TDM_SPAN(name));
    findings_set_entity(causes->findings, finding,
                        arena_span(&causes->arena, name.text, name.length));
    findings_set_help(causes->findings, finding, "Give each entity a name of its own.");
}

void tdm_check_duplicates(TdmCauses *causes, const TdmMap *map, const uint8_t *difficulties) {
    const Index *sorted = map->by_name.items;
    size_t first = 0;
    uint32_t taken = 0;
    bool reported = false;
    for (size_t i = 0; i < map->by_name.count; i++) {
        if (tdm_span_compare(tdm_map_name(map, sorted[first]), tdm_map_name(map, sorted[i])) != 0) {
            first = i;
            taken = 0;
            reported = false;
        }
        if ((taken & difficulties[sorted[i]]) != 0 && reported) {
            causes->findings->list.items[causes->findings->list.count - 1]->count++;
        } else if ((taken & difficulties[sorted[i]]) != 0) {
            report_duplicate(causes, map, sorted[first], sorted[i]);
            reported = true;
        }
        taken |= difficulties[sorted[i]];
    }
}

/* The engine tries every key that starts with "target", but those such as target_offset are not
 * meant as links. */
static bool is_plain_link(TdmSpan key) {
    for (size_t i = sizeof "target" - 1; i < key.length; i++) {
        if (!text_is_digit(key.text[i]) && key.text[i] != '_') {
            return false;
        }
    }
    return true;
}

bool tdm_target_dangles(const TdmMap *map, const TdmPair *target) {
    const bool named_by_engine =
        tdm_span_is(target->value, "player1") || tdm_span_is(target->value, "world");
    return !target->from_game && is_plain_link(target->key) && !named_by_engine &&
           tdm_map_find(map, target->value) == NONE;
}

static void report_dangling(TdmCauses *causes, const TdmMap *map, const TdmSpawn *spawn,
                            const TdmPair *target, bool ends_patrol) {
    Buffer help = {0};
    const Index alike = tdm_map_find_caseless(map, target->value);
    if (alike != NONE) {
        buffer_format(&help, "Letter case matters in names: write %.*s.",
                      TDM_SPAN(tdm_map_name(map, alike)));
    }
    const TdmCause cause = {ends_patrol ? RULE_BROKEN_PATROL : RULE_MISSING_TARGET, help.bytes,
                            target->value, tdm_pair_place(target), spawn->id};
    tdm_causes_add(causes, cause, "%s targets %.*s, but no entity has that name%s", spawn->id,
                   TDM_SPAN(target->value), ends_patrol ? ", so the patrol ends here" : "");
    buffer_free(&help);
}

/* Triggers, conversations and responses hand out paths through keys of many names. */
static void use_named_paths(TdmPaths *paths, const TdmSpawn *spawn) {
    for (size_t i = 0; i < spawn->own_count; i++) {
        if (spawn->own[i].id != TDM_KEY_CLASSNAME) {
            tdm_paths_use(paths, spawn->own[i].value);
        }
    }
    for (size_t i = 0; i < spawn->targets.count; i++) {
        tdm_paths_use(paths, spawn->targets.items[i]->value);
    }
}

void tdm_check_targets(TdmCauses *causes, const TdmMap *map, TdmPaths *paths,
                       const TdmSpawn *spawn) {
    const bool is_path = tdm_role_is_path(spawn->role);
    if (!is_path && paths->nodes.count > 0) {
        use_named_paths(paths, spawn);
    }
    const bool leads_nowhere =
        (is_path || spawn->role == TDM_ROLE_AI) && !tdm_patrol_exists(paths, spawn);
    for (size_t i = 0; i < spawn->targets.count && spawn->difficulties != 0; i++) {
        const TdmPair *target = spawn->targets.items[i];
        if (tdm_span_compare(target->value, tdm_map_name(map, spawn->number)) == 0) {
            const TdmCause cause = {RULE_SELF_TARGET, NULL, target->value, tdm_pair_place(target),
                                    spawn->id};
            tdm_causes_add(causes, cause, "%s targets itself, which stops the map from loading",
                           spawn->id);
        } else if (tdm_target_dangles(map, target)) {
            report_dangling(causes, map, spawn, target, leads_nowhere);
        }
    }
}

void tdm_use_paths_in_script(TdmPaths *paths, const Source *script) {
    size_t start = 0;
    for (size_t at = 0; at <= script->length; at++) {
        if (!text_is_name_character(script->bytes[at])) {
            if (at > start) {
                tdm_paths_use(paths, (TdmSpan){script->bytes + start, (uint32_t)(at - start), 0});
            }
            start = at + 1;
        }
    }
}

void tdm_check_unused_paths(TdmCauses *causes, const TdmPaths *paths) {
    for (size_t i = 0; i < paths->nodes.count; i++) {
        const TdmPathNode *node = &paths->nodes.items[i];
        if (!node->used) {
            const TdmCause cause = {RULE_UNUSED_PATH_NODE, NULL, {0}, node->place, node->id};
            tdm_causes_add(causes, cause, "no AI, other entity or script leads to the path node %s",
                           node->id);
        }
    }
}
