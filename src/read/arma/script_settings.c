/* The commands that change the mission's settings. Activation is the server's, and the view a
 * player's; the server's view counts only where the players are left their own. */
#include "base/number.h"
#include "base/text.h"
#include "read/arma/script_run.h"
#include "read/arma/setting_names.h"

static const double LEAST_VIEW_DISTANCE = 200;
static const double MOST_VIEW_DISTANCE = 40000;

/* The settings that a command's categories name. `first` is its row's variant. */
static ScenarioSetting end_of_categories(ScenarioSetting first) {
    return first == SETTING_CHARACTER_DISTANCE ? SETTING_MOVING_MULTIPLIER : first + 1;
}

static ScenarioSetting find_category(ScenarioSetting first, const char *name) {
    ScenarioSetting setting = first;
    while (setting < end_of_categories(first) &&
           !text_equal_caseless(name, SETTING_NAMES[setting].stored_name)) {
        setting++;
    }
    return setting < end_of_categories(first) ? setting : SETTING_COUNT;
}

/* As the game takes it; and what arithmetic gave, without the digits that mean nothing. */
static double value_in_force(ScenarioSetting setting, double number) {
    const double rounded = floor(number * 1000 + 0.5) / 1000;
    if (setting == SETTING_VIEW_DISTANCE) {
        return fmin(fmax(rounded, LEAST_VIEW_DISTANCE), MOST_VIEW_DISTANCE);
    }
    return number == sqf_single(number) ? rounded : number;
}

static void set(const SqfCall *call, ScenarioSetting setting, SqfValue value, SqfValue lost) {
    ScriptRun *run = call->host;
    Scenario *scenario = run->scenario;
    const bool is_view = setting >= SETTING_VIEW_DISTANCE;
    const bool is_right_machine = call->machine == (is_view ? run->player_machine : MACHINE_SERVER);
    if (!is_right_machine && (call->machine != MACHINE_SERVER || run->view_is_players[setting])) {
        return;
    }
    const bool is_known = (value.kind & (SQF_NUMBER | SQF_BOOL)) != 0;
    const double number = value.kind == SQF_NUMBER ? value.number : sqf_truth(value) == TRUTH_YES;
    if (call->doubt != NULL || !is_known || lost.kind == SQF_UNKNOWN) {
        unread_add_call(call, SETTING_NAMES[setting].key, is_known ? number : NAN,
                        is_known ? lost : value)
            ->setting = setting;
        return;
    }
    for (size_t i = 0; i < scenario->unread.count && sqf_charge(call->evaluator, 1); i++) {
        Unread *unread = &scenario->unread.items[i];
        unread->is_overruled |= unread->setting == setting && !unread->is_late;
    }
    run->view_is_players[setting] = is_view && is_right_machine;
    const Place place =
        sqf_place(value.origin != NULL && value.origin->source != NULL ? value.origin : call->at);
    /* A view distance of zero or less gives players their own setting back. */
    scenario->settings[setting] = (Stated){0};
    if (!is_view || number > 0) {
        scenario->settings[setting] = (Stated){value_in_force(setting, number), place};
    }
}

static SqfValue set_by_category(const SqfCall *call) {
    const ScenarioSetting first = (ScenarioSetting)call->variant;
    for (ScenarioSetting setting = first; setting < end_of_categories(first); setting++) {
        if (call->left.kind != SQF_STRING || find_category(first, call->left.text) == setting) {
            set(call, setting, call->right, call->left);
        }
    }
    return sqf_nil();
}

/* setObjectViewDistance also takes [objects, shadows]. */
static SqfValue set_plainly(const SqfCall *call) {
    set(call, (ScenarioSetting)call->variant,
        call->right.kind == SQF_ARRAY ? sqf_item(call->right, 0) : call->right, sqf_nil());
    return sqf_nil();
}

static SqfValue get(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Scenario *scenario = run->scenario;
    const ScenarioSetting setting =
        call->right.kind == SQF_STRING
            ? find_category((ScenarioSetting)call->variant, call->right.text)
            : (ScenarioSetting)call->variant;
    bool is_known = setting != SETTING_COUNT && call->machine == MACHINE_SERVER;
    for (size_t i = 0; is_known && i < scenario->unread.count && sqf_charge(call->evaluator, 1);
         i++) {
        is_known =
            scenario->unread.items[i].setting != setting || scenario->unread.items[i].is_overruled;
    }
    if (!is_known) {
        return sqf_unknown(NULL);
    }
    const Activation defaults = settings_default().activation;
    const double unstated[] = {defaults.distances[KIND_CHARACTER],
                               defaults.distances[KIND_VEHICLE],
                               defaults.distances[KIND_EMPTY_VEHICLE],
                               defaults.distances[KIND_PROP],
                               defaults.moving_multiplier,
                               defaults.enabled};
    const Stated stated = scenario->settings[setting];
    const double value = stated.place.source != NULL ? stated.value : unstated[setting];
    sqf_note_changeable(call);
    return setting == SETTING_ENABLED ? sqf_bool(value != 0) : sqf_number(value);
}

static SqfValue set_friend(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const SqfValue other = sqf_item(call->right, 0);
    const SqfValue value = sqf_item(call->right, 1);
    if (call->machine != MACHINE_SERVER) {
        return sqf_nil();
    }
    if (call->doubt == NULL && call->left.kind == SQF_SIDE && other.kind == SQF_SIDE &&
        value.kind == SQF_NUMBER) {
        run->scenario->friendship[call->left.index][other.index] = value.number;
    } else {
        (void)unread_add_call(call, "enemies", NAN, sqf_unknown(NULL));
    }
    return sqf_nil();
}

static const SqfRow SETTERS[] = {
    {"setDynamicSimulationDistance", SQF_STRING | SQF_UNKNOWN, SQF_ANY, set_by_category,
     SETTING_CHARACTER_DISTANCE},
    {"setDynamicSimulationDistanceCoef", SQF_STRING | SQF_UNKNOWN, SQF_ANY, set_by_category,
     SETTING_MOVING_MULTIPLIER},
    {"enableDynamicSimulationSystem", 0, SQF_ANY, set_plainly, SETTING_ENABLED},
    {"setViewDistance", 0, SQF_ANY, set_plainly, SETTING_VIEW_DISTANCE},
    {"setObjectViewDistance", 0, SQF_ANY, set_plainly, SETTING_OBJECT_VIEW_DISTANCE}};

void settings_add_rows(ScriptRun *run) {
    static const SqfRow OTHERS[] = {
        {"dynamicSimulationDistance", 0, SQF_STRING, get, SETTING_CHARACTER_DISTANCE},
        {"dynamicSimulationDistanceCoef", 0, SQF_STRING, get, SETTING_MOVING_MULTIPLIER},
        {"dynamicSimulationSystemEnabled", 0, 0, get, SETTING_ENABLED},
        {"setFriend", SQF_ANY, SQF_ANY, set_friend, 0}};
    evaluator_add_rows(run->evaluator, SETTERS, COUNT_OF(SETTERS));
    evaluator_add_rows(run->evaluator, OTHERS, COUNT_OF(OTHERS));
    for (size_t i = 0; i < COUNT_OF(SETTERS); i++) {
        run_symbol(run, SETTERS[i].name)->is_watched = true;
    }
}

static const SqfRow *find_setter(const SqfSymbol *symbol) {
    for (size_t i = 0; symbol->is_watched && i < COUNT_OF(SETTERS); i++) {
        if (text_equal_caseless(symbol->name, SETTERS[i].name)) {
            return &SETTERS[i];
        }
    }
    return NULL;
}

/* The literal category of the command at `index`, where its value is one word; or NULL. */
static const SqfInstruction *literal_category(const SqfCode *code, size_t index) {
    const SqfInstruction *at = &code->items[index];
    return at->op == OP_BINARY && at[-2].op == OP_STRING &&
                   (at[-1].op == OP_NUMBER || at[-1].op == OP_VARIABLE)
               ? &at[-2]
               : NULL;
}

bool settings_take_swept(ScriptRun *run, const SqfSymbol *symbol, const SqfCode *code,
                         size_t index) {
    const SqfRow *row = find_setter(symbol);
    const SqfInstruction *at = &code->items[index];
    if (row == NULL) {
        return false;
    }
    const ScenarioSetting first = (ScenarioSetting)row->variant;
    const SqfInstruction *category = literal_category(code, index);
    const double value = at->op != OP_STRING && at->op != OP_VARIABLE && at[-1].op == OP_NUMBER
                             ? at[-1].number
                             : NAN;
    for (ScenarioSetting setting = first; setting < end_of_categories(first); setting++) {
        if (category == NULL || row->left == 0 || find_category(first, category->text) == setting) {
            unread_add_swept(run, row->name, at, SETTING_NAMES[setting].key, value)->setting =
                setting;
        }
    }
    return true;
}

/* NULL if it is reported already, as happens to a file that is included in others. */
static Finding *report_once(ScriptRun *run, RuleId rule, const SqfInstruction *at,
                            const char *message) {
    Findings *findings = &run->scenario->job->findings;
    const char *key =
        arena_format(&run->arena, "%p %zu", (const void *)at->source, (size_t)at->offset);
    if (name_map_add(&run->linted, key, 0) != NONE) {
        return NULL;
    }
    Finding *finding = findings_add(findings, rule, sqf_place(at), "%s%s", message,
                                    at->source->binary ? ", in one of the editor's fields" : "");
    finding->value_unused = true;
    return finding;
}

static void lint_call(ScriptRun *run, const SqfRow *row, const SqfInstruction *category) {
    const SqfInstruction *value = category + 1;
    const bool is_factor = row->variant == SETTING_MOVING_MULTIPLIER;
    const ScenarioSetting setting = find_category((ScenarioSetting)row->variant, category->text);
    if (setting == SETTING_COUNT) {
        Finding *finding = report_once(
            run, RULE_BAD_VALUE, category,
            arena_format(&run->arena, "\"%s\" is no category of %s", category->text, row->name));
        if (finding != NULL) {
            findings_set_help(&run->scenario->job->findings, finding, "Write %s.",
                              is_factor ? "\"IsMoving\""
                                        : "\"Group\", \"Vehicle\", \"EmptyVehicle\" or \"Prop\"");
        }
        return;
    }
    /* The value that is applied is the binder's to judge. */
    const Place applied = run->scenario->settings[setting].place;
    if (value->op == OP_NUMBER && value->number < 0 &&
        (applied.source != value->source || applied.offset != value->offset)) {
        (void)report_once(
            run, is_factor ? RULE_BAD_VALUE : RULE_NEGATIVE_DISTANCE, value,
            arena_format(&run->arena,
                         "this script sets a Dynamic Simulation %s of %s, which is below 0",
                         is_factor ? "multiplier" : "distance", number_text(value->number).text));
    }
}

void settings_lint(ScriptRun *run, const SqfCode *code) {
    for (size_t i = 0; code != NULL && i < code->count; i++) {
        const SqfInstruction *at = &code->items[i];
        const SqfRow *row = at->op == OP_BINARY ? find_setter(at->symbol) : NULL;
        const SqfInstruction *category = row != NULL ? literal_category(code, i) : NULL;
        if (at->op == OP_CODE) {
            settings_lint(run, at->code);
        } else if (category != NULL) {
            lint_call(run, row, category);
        }
    }
}
