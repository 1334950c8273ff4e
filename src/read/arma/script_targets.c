/* The operands that can be known without running anything: `this`, an editor's variable name,
 * `group` or `vehicle` of those, and `_x` in a loop over a list of them or over a whole kind. */
#include "read/arma/script_targets.h"

enum {
    /* Loops over everything are given up after this many steps, to keep the time in bounds. */
    MOST_WORK = 20000000
};

static const Target UNKNOWN = {NONE, NONE};

static bool is_known(Target target) {
    return target.object != NONE || target.group != NONE;
}

static void index_names(Targets *targets, const Scenario *scenario) {
    targets->objects.caseless = targets->groups.caseless = true;
    for (size_t i = 0; i < scenario->objects.count; i++) {
        if (scenario->objects.items[i].item.editor.name != NULL) {
            (void)name_map_add(&targets->objects, scenario->objects.items[i].item.editor.name,
                               (Index)i);
        }
    }
    for (size_t i = 0; i < scenario->groups.count; i++) {
        if (scenario->groups.items[i].item.editor.name != NULL) {
            (void)name_map_add(&targets->groups, scenario->groups.items[i].item.editor.name,
                               (Index)i);
        }
    }
}

/* `unary` is `group`, `vehicle` or NULL. */
static Target convert(const Scenario *scenario, const Token *unary, Target target) {
    if (unary == NULL || target.object == NONE) {
        return unary == NULL || token_is(unary, "group") ? target : UNKNOWN;
    }
    const ScenarioObject *object = &scenario->objects.items[target.object];
    if (token_is(unary, "vehicle")) {
        return (Target){object->rides != NONE ? object->rides : target.object, NONE};
    }
    return token_is(unary, "group") ? (Target){NONE, object->group} : UNKNOWN;
}

/* The variable in `name` or `unary name`, or NULL. */
static const Token *split(Phrase phrase, const Token **unary) {
    phrase = phrase_without_parentheses(phrase);
    *unary = phrase.end - phrase.first > 1 ? phrase.first++ : NULL;
    const Token *name = phrase_single(phrase);
    return name != NULL && name->kind == TOKEN_WORD ? name : NULL;
}

static Target find_one(const Targets *targets, const Call *call, Phrase phrase) {
    const ScriptField *field = call->script->field;
    const Token *unary = NULL;
    const Token *name = split(phrase, &unary);
    if (name == NULL) {
        return UNKNOWN;
    }
    Target target = {name_map_find_span(&targets->objects, name->text, name->length), NONE};
    if (field != NULL && token_is(name, "this")) {
        target = (Target){field->object, field->group};
    } else if (target.object == NONE) {
        target.group = name_map_find_span(&targets->groups, name->text, name->length);
    }
    return convert(call->scenario, unary, target);
}

static bool find_listed(Targets *targets, const Call *call, Phrase items) {
    const Token *start = items.first;
    for (const Token *at = start; start < items.end; at = token_skip(at)) {
        if (at == items.end || at->kind == TOKEN_SEPARATOR) {
            const Target target = find_one(targets, call, (Phrase){start, at});
            if (!is_known(target)) {
                return false;
            }
            ARRAY_PUSH(&targets->found, target);
            start = at + 1;
        }
    }
    return true;
}

/* The people in `group`, or with NONE, all of them. */
static void find_units(Targets *targets, const Scenario *scenario, Index group) {
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (object->kind == KIND_CHARACTER && (group == NONE || object->group == group)) {
            ARRAY_PUSH(&targets->found, (Target){(Index)i, NONE});
        }
    }
}

static bool find_each(Targets *targets, const Call *call) {
    const Scenario *scenario = call->scenario;
    const Phrase list = phrase_without_parentheses(call->flow.each);
    targets->work +=
        scenario->objects.count + scenario->groups.count + (size_t)(list.end - list.first);
    if (list.first == list.end || targets->work > MOST_WORK) {
        return false;
    }
    if (token_is(list.first, "[") && token_skip(list.first) == list.end) {
        return find_listed(targets, call, phrase_inside(list.first));
    }
    if (token_is(phrase_single(list), "allGroups")) {
        for (size_t i = 0; i < scenario->groups.count; i++) {
            ARRAY_PUSH(&targets->found, (Target){NONE, (Index)i});
        }
        return true;
    }
    Index group = NONE;
    if (token_is(list.first, "units")) {
        const Target owner = find_one(targets, call, (Phrase){list.first + 1, list.end});
        group = owner.object != NONE ? scenario->objects.items[owner.object].group : owner.group;
    }
    const bool known = group != NONE || token_is(phrase_single(list), "allUnits");
    if (known) {
        find_units(targets, scenario, group);
    }
    return known;
}

bool targets_find(Targets *targets, const Call *call) {
    const Phrase operand = sqf_left_operand(call->command);
    const Token *unary = NULL;
    if (!targets->objects.caseless) {
        index_names(targets, call->scenario);
    }
    targets->found.count = 0;
    if (!token_is(split(operand, &unary), "_x")) {
        const Target target = find_one(targets, call, operand);
        ARRAY_PUSH(&targets->found, target);
        return is_known(target) && call->flow.each.first == NULL;
    }
    bool known = call->flow.each.first != NULL && find_each(targets, call);
    for (size_t i = 0; i < targets->found.count && known; i++) {
        targets->found.items[i] = convert(call->scenario, unary, targets->found.items[i]);
        known = is_known(targets->found.items[i]);
    }
    return known;
}

void targets_release(Targets *targets) {
    ARRAY_FREE(&targets->found);
    name_map_free(&targets->objects);
    name_map_free(&targets->groups);
}
