/* The editor's conditions of presence. The server asks them before any init field runs. */
#include "read/arma/script_run.h"

static const ScriptEntry CONDITION = {0};

static SqfValue take_answer(const SqfCall *call) {
    ScriptRun *run = call->host;
    ScenarioObject *object = things_object(run, sqf_item(call->right, 0));
    if (object == NULL || object->presence_condition == NULL) {
        return sqf_nil();
    }
    const Place place = config_place(run->scenario->config, object->presence_condition);
    const Truth truth = call->doubt == NULL ? sqf_truth(sqf_item(call->right, 1)) : TRUTH_UNKNOWN;
    if (truth == TRUTH_NO) {
        object->deleted = (Stated){1, place};
    }
    if (truth != TRUTH_UNKNOWN) {
        object->may_be_absent = object->chance.place.source != NULL;
    } else if (kind_is_ai(object->kind) && !object->playable) {
        unread_add_id(unread_add(run, place, "simulated",
                                 "this condition of presence is not known, and is taken as true"),
                      object->item.id);
    }
    return sqf_nil();
}

static SqfValue is_there(const SqfCall *call) {
    const ScenarioObject *object = things_object(call->host, call->right);
    return sqf_bool(object == NULL || !stated_on(object->deleted));
}

void presence_add_rows(ScriptRun *run) {
    static const SqfRow FUNCTIONS[] = {{"lodlint_fnc_presence", 0, SQF_ANY, take_answer, 0},
                                       {"lodlint_fnc_isThere", 0, SQF_ANY, is_there, 0}};
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        evaluator_define_function(run->evaluator, &FUNCTIONS[i]);
    }
}

void presence_start(ScriptRun *run) {
    SqfCode *asker = scripts_parse_own(run, "[_object, call _condition] call lodlint_fnc_presence");
    for (Index i = 0; i < run->first_group; i++) {
        const Entry *condition = run->scenario->objects.items[i].presence_condition;
        if (condition != NULL) {
            SqfCode *code = scripts_parse_entry(run, run->scenario->config, condition);
            const SqfBinding bindings[] = {
                {"_object", things_value(run, i)},
                {"_condition", code != NULL ? sqf_code(code) : sqf_nil()}};
            evaluator_start(run->evaluator, (SqfStart){&CONDITION, MACHINE_SERVER}, asker, bindings,
                            COUNT_OF(bindings), NULL);
        }
    }
}

SqfCode *presence_guard(ScriptRun *run) {
    return scripts_parse_own(run, "if (this call lodlint_fnc_isThere) then _init");
}
