/* What each command that lodlint understands does to the scenario. */
#include "read/arma/script_changes.h"

#include "base/number.h"
#include "base/text.h"
#include "model/script_commands.h"

enum {
    MOST_PLACES_LISTED = 20
};

typedef struct Command Command;
struct Command {
    const char *name;
    /* False if the call is not applied. */
    bool (*take)(Changes *changes, const Call *call, const Command *command);
    const char *key; /* what --with would set; NULL if calls that are not applied go unlisted */
    ScenarioSetting setting;
    void (*change_object)(ScenarioObject *object, Stated value);
};

/* Put after a finding's message: in a binarized mission its place says nothing. */
static const char *where_in_binary(const Call *call) {
    return call->script->source->binary
               ? arena_format(&call->scenario->job->arena, ", in %s", call_location(call))
               : "";
}

/* For a value that will not be in the document, where the binder would have judged it. */
static void lint_unused(const Changes *changes, Job *job, ScenarioSetting setting, Stated value,
                        const char *where) {
    if (changes->lint && value.value < 0) {
        const bool factor = setting == SETTING_MOVING_MULTIPLIER;
        Finding *finding = findings_add(
            &job->findings, factor ? RULE_BAD_VALUE : RULE_NEGATIVE_DISTANCE, value.place,
            "this script sets a Dynamic Simulation %s of %s, which is below 0%s",
            factor ? "multiplier" : "distance", number_text(value.value).text, where);
        finding->value_unused = true;
    }
}

static Fit fit_of(const Call *call, Machines right) {
    const ScriptCommand *facts =
        script_command_find(GAME_ARMA3, call->command->text, call->command->length);
    if ((call->flow.sure & right) != 0) {
        return FIT_RIGHT_MACHINE;
    }
    const bool server_only = facts != NULL && (facts->marks & SCRIPT_SERVER_ONLY) != 0;
    return call->flow.sure != 0 && !server_only ? FIT_OTHER_MACHINE : FIT_NONE;
}

static bool set(Changes *changes, const Call *call, ScenarioSetting setting, Stated value) {
    Scenario *scenario = call->scenario;
    const bool is_view = setting >= SETTING_VIEW_DISTANCE;
    const bool in_loop = call->flow.each.first != NULL;
    const Fit fit = in_loop ? FIT_NONE : fit_of(call, is_view ? ON_PLAYERS : ON_SERVER);
    if (fit == FIT_NONE || fit < changes->fits[setting]) {
        lint_unused(changes, scenario->job, setting, value, where_in_binary(call));
        return false;
    }
    if (changes->fits[setting] != FIT_NONE) {
        lint_unused(changes, scenario->job, setting, scenario->settings[setting], "");
    }
    changes->fits[setting] = fit;
    scenario->settings[setting] = value;
    return true;
}

static bool set_number(Changes *changes, const Call *call, ScenarioSetting setting) {
    const Phrase operand = sqf_right_operand(call->command);
    double value = 0;
    return phrase_number(operand, &value) &&
           set(changes, call, setting, (Stated){value, call_place(call, operand.first)});
}

/* The number of the choice that the left operand names, or NONE. */
static Index find_category(const Changes *changes, const Call *call, const char *const *choices,
                           size_t count) {
    const Token *name = phrase_single(sqf_left_operand(call->command));
    if (name == NULL || name->kind != TOKEN_STRING) {
        return NONE;
    }
    Buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        if (text_span_is_caseless(name->text, name->length, choices[i])) {
            buffer_free(&list);
            return (Index)i;
        }
        buffer_format(&list, "%s\"%s\"", i == 0 ? "" : i + 1 < count ? ", " : " or ", choices[i]);
    }
    if (changes->lint) {
        Findings *findings = &call->scenario->job->findings;
        Finding *finding =
            findings_add(findings, RULE_BAD_VALUE, call_place(call, name),
                         "\"%.*s\" is no category of %.*s%s", (int)name->length, name->text,
                         (int)call->command->length, call->command->text, where_in_binary(call));
        finding->value_unused = true;
        findings_set_help(findings, finding, "Write %s.", buffer_text(&list));
    }
    buffer_free(&list);
    return NONE;
}

static bool take_distance(Changes *changes, const Call *call, const Command *command) {
    static const char *const CATEGORIES[] = {"Group", "Vehicle", "EmptyVehicle", "Prop"};
    const Index category = find_category(changes, call, CATEGORIES, COUNT_OF(CATEGORIES));
    return category != NONE && set_number(changes, call, command->setting + (uint32_t)category);
}

static bool take_multiplier(Changes *changes, const Call *call, const Command *command) {
    static const char *const CATEGORIES[] = {"IsMoving"};
    return find_category(changes, call, CATEGORIES, COUNT_OF(CATEGORIES)) != NONE &&
           set_number(changes, call, command->setting);
}

static bool take_switch(Changes *changes, const Call *call, const Command *command) {
    const Phrase operand = sqf_right_operand(call->command);
    bool on = false;
    return phrase_boolean(operand, &on) &&
           set(changes, call, command->setting, (Stated){on, call_place(call, operand.first)});
}

/* Takes a number or [objects, shadows]. Zero or less gives players their own setting back. */
static bool take_view(Changes *changes, const Call *call, const Command *command) {
    Phrase operand = phrase_without_parentheses(sqf_right_operand(call->command));
    if (operand.first < operand.end && operand.first->kind == TOKEN_OPEN) {
        operand = sqf_right_operand(operand.first);
    }
    double value = 0;
    return phrase_number(operand, &value) &&
           set(changes, call, command->setting,
               value > 0 ? (Stated){value, call_place(call, operand.first)} : (Stated){0});
}

static void flag_object(ScenarioObject *object, Stated value) {
    object->item.dynamic = value;
}

static void let_object_wake(ScenarioObject *object, Stated value) {
    object->cannot_wake = (Stated){!stated_on(value), value.place};
}

static void simulate_object(ScenarioObject *object, Stated value) {
    object->disabled = (Stated){!stated_on(value), value.place};
}

static void hide_object(ScenarioObject *object, Stated value) {
    object->item.traits |= stated_on(value) ? TRAIT_HIDDEN : 0U;
}

/* AI belongs to the server at the start, so only what runs there counts. */
static bool take_flag(Changes *changes, const Call *call, const Command *command) {
    bool on = false;
    if (fit_of(call, ON_SERVER) != FIT_RIGHT_MACHINE ||
        !phrase_boolean(sqf_right_operand(call->command), &on) ||
        !targets_find(&changes->targets, call)) {
        return false;
    }
    const Stated value = {on, call_place(call, call->command)};
    bool applied = true;
    for (size_t i = 0; i < changes->targets.found.count; i++) {
        const Target target = changes->targets.found.items[i];
        if (target.object != NONE) {
            command->change_object(&call->scenario->objects.items[target.object], value);
        } else if (command->change_object == flag_object) {
            call->scenario->groups.items[target.group].item.dynamic = value;
        } else {
            applied = false;
        }
    }
    return applied;
}

static const Command COMMANDS[CHANGE_COMMAND_COUNT] = {
    {"setDynamicSimulationDistance", take_distance, "activation.distances",
     .setting = SETTING_CHARACTER_DISTANCE},
    {"setDynamicSimulationDistanceCoef", take_multiplier, "activation.moving_multiplier",
     .setting = SETTING_MOVING_MULTIPLIER},
    {"enableDynamicSimulationSystem", take_switch, "activation.enabled",
     .setting = SETTING_ENABLED},
    {"setViewDistance", take_view, "view.distance", .setting = SETTING_VIEW_DISTANCE},
    {"setObjectViewDistance", take_view, "view.distance", .setting = SETTING_OBJECT_VIEW_DISTANCE},
    {"enableDynamicSimulation", take_flag, "dynamic", .change_object = flag_object},
    {"triggerDynamicSimulation", take_flag, "can_wake", .change_object = let_object_wake},
    {"enableSimulation", take_flag, .change_object = simulate_object},
    {"enableSimulationGlobal", take_flag, .change_object = simulate_object},
    {"hideObject", take_flag, .change_object = hide_object},
    {"hideObjectGlobal", take_flag, .change_object = hide_object}};

void changes_take(Changes *changes, const Call *call) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        const Command *command = &COMMANDS[i];
        Unapplied *unapplied = &changes->unapplied[i];
        if (token_is(call->command, command->name) && !command->take(changes, call, command) &&
            command->key != NULL && ++unapplied->count <= MOST_PLACES_LISTED) {
            buffer_format(&unapplied->places, "%s%s", unapplied->count > 1 ? ", " : "",
                          call_location(call));
        }
    }
}

void changes_finish(Changes *changes, Scenario *scenario) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        Unapplied *unapplied = &changes->unapplied[i];
        if (unapplied->count > MOST_PLACES_LISTED) {
            buffer_format(&unapplied->places, " and %zu more",
                          unapplied->count - MOST_PLACES_LISTED);
        }
        if (unapplied->count > 0) {
            const bool flags = text_equal(COMMANDS[i].name, "enableDynamicSimulation");
            ARRAY_PUSH(&scenario->assumptions,
                       (Assumption){
                           flags ? ASSUMED_FLAGS_UNSET : ASSUMED_OTHER,
                           arena_format(
                               &scenario->job->arena,
                               "Not applied, as it depends on a condition, a variable or the "
                               "machine: %s at %s; --with can set %s.",
                               COMMANDS[i].name, buffer_text(&unapplied->places), COMMANDS[i].key),
                           NO_PLACE});
        }
        buffer_free(&unapplied->places);
    }
    targets_release(&changes->targets);
}
