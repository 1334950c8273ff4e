/* Runs the code of the editor's triggers, and tells on what occasion a command runs. */
#include "base/number.h"
#include "read/arma/script_run.h"
#include "read/arma/triggers.h"

/* A trigger is looked at twice a second. */
static const char WAITER[] = "sleep 0.5; waitUntil _triggerCondition;"
                             "thisTrigger call lodlint_fnc_fire; sleep _triggerDelay;"
                             "call _triggerCode";
/* A condition is one of presence if it is true with a player inside, and false with nobody. */
static const char PROBE[] =
    "private _inside = call _triggerCondition; this = false; thisList = [];"
    "[thisTrigger, _inside, call _triggerCondition] call lodlint_fnc_probed";

const ScriptEntry PRESENCE_PROBE = {0};

static ScenarioTrigger *trigger_of(const ScriptRun *run, SqfValue value) {
    const Thing *thing = things_find(run, value);
    const Index index = thing != NULL && thing->kind == THING_LOGIC
                            ? run->scenario->logics.items[thing->index].trigger
                            : NONE;
    return index != NONE ? &run->scenario->triggers.items[index] : NULL;
}

static SqfValue fire(const SqfCall *call) {
    ScenarioTrigger *trigger = trigger_of(call->host, call->right);
    if (trigger != NULL) {
        trigger->is_fired |= call->doubt == NULL && call->machine == MACHINE_SERVER;
        *sqf_moment(call) = (SqfMoment){0};
    }
    return sqf_nil();
}

static SqfValue take_probe(const SqfCall *call) {
    ScenarioTrigger *trigger = trigger_of(call->host, sqf_item(call->right, 0));
    if (trigger != NULL) {
        trigger->has_area |= sqf_truth(sqf_item(call->right, 1)) == TRUTH_YES &&
                             sqf_truth(sqf_item(call->right, 2)) == TRUTH_NO;
    }
    return sqf_nil();
}

void cues_add_rows(ScriptRun *run) {
    static const SqfRow FUNCTIONS[] = {{"lodlint_fnc_fire", 0, SQF_ANY, fire, 0},
                                       {"lodlint_fnc_probed", 0, SQF_ANY, take_probe, 0}};
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        evaluator_define_function(run->evaluator, &FUNCTIONS[i]);
    }
    run->trigger_waiter = scripts_parse_own(run, WAITER);
    run->trigger_probe = scripts_parse_own(run, PROBE);
}

static void start_probe(ScriptRun *run, Machine machine, SqfValue trigger, SqfCode *condition,
                        const SqfInstruction *mark) {
    const SqfValue player = things_value(run, run->player);
    const SqfBinding bindings[] = {{"thisTrigger", trigger},
                                   {"this", sqf_bool(true)},
                                   {"thisList", sqf_new_array(run->evaluator, &player, 1)},
                                   {"_triggerCondition", sqf_code(condition)}};
    evaluator_start(run->evaluator, (SqfStart){&PRESENCE_PROBE, machine}, run->trigger_probe,
                    bindings, COUNT_OF(bindings), mark);
}

void cues_start_trigger(ScriptRun *run, Machine machine, const ScriptEntry *entry, SqfCode *code,
                        SqfCode *condition) {
    const ScriptField *field = entry->field;
    const SqfValue self = things_value(run, things_of_part(run, field->owner));
    const ScenarioTrigger *trigger = trigger_of(run, self);
    if (machine != MACHINE_SERVER && trigger->is_server_only) {
        return;
    }
    const SqfInstruction *mark = evaluator_mark(
        run->evaluator,
        field->code != NULL ? config_place(run->scenario->config, field->code) : trigger->place);
    if (condition != NULL && machine != MACHINE_HEADLESS && trigger_senses_players(trigger)) {
        start_probe(run, machine, self, condition, mark);
    }
    const SqfBinding bindings[] = {
        {"thisTrigger", self},
        {"this", sqf_unknown(mark)},
        {"thisList", sqf_unknown(mark)},
        {"_triggerCondition", condition != NULL ? sqf_code(condition) : sqf_nil()},
        {"_triggerDelay", sqf_number(trigger->delay)},
        {"_triggerCode", code != NULL ? sqf_code(code) : sqf_nil()}};
    if (code != NULL || (machine == MACHINE_SERVER && condition != NULL)) {
        evaluator_start(run->evaluator, (SqfStart){entry, machine},
                        field->kind == FIELD_ACTIVATION ? run->trigger_waiter : code, bindings,
                        COUNT_OF(bindings), condition != NULL ? NULL : mark);
    }
}

Cue cue_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const ScriptField *field = ((const ScriptEntry *)call->start.entry)->field;
    const bool is_activation = field != NULL && field->kind == FIELD_ACTIVATION;
    return (Cue){is_activation ? run->scenario->logics.items[field->owner.index].trigger : NONE,
                 call->doubt, *sqf_moment(call)};
}

bool cue_goes_with(Cue earlier, Cue later) {
    if (earlier.doubt == NULL || later.doubt == NULL) {
        return earlier.doubt == later.doubt;
    }
    /* What follows a branch goes with what was made in it, since that exists only if it ran. */
    const Doubt *branch = doubt_branch(earlier.doubt);
    for (size_t i = 0; branch != NULL && branch != doubt_branch(later.doubt) && i < SQF_LIMIT_DEPTH;
         i++) {
        branch = doubt_branch(branch->outer);
    }
    return branch == doubt_branch(later.doubt) && earlier.trigger == later.trigger &&
           earlier.moment.is_held == later.moment.is_held &&
           (!later.moment.is_held || earlier.moment.vague_at == later.moment.vague_at) &&
           fabs(later.moment.seconds - earlier.moment.seconds) <= SQF_START_SECONDS;
}

bool cue_is_triggered(Cue cue) {
    return cue.trigger != NONE && !cue.moment.is_held && doubt_branch(cue.doubt) == NULL;
}

/* What comes long after a trigger has one of its own, with the same area. */
static Index follow_trigger(Scenario *scenario, Index first, double seconds) {
    Arena *arena = &scenario->job->arena;
    const ScenarioTrigger *own = &scenario->triggers.items[first];
    if (seconds <= own->delay + SQF_START_SECONDS) {
        return first;
    }
    const char *id = arena_format(
        arena, "%s+%ss", own->id != NULL ? own->id : arena_format(arena, "trigger-%d", (int)first),
        number_text(round(seconds - own->delay)).text);
    return triggers_ensure(scenario, (ScenarioTrigger){.id = id,
                                                       .name = own->name,
                                                       .place = own->place,
                                                       .delay = seconds,
                                                       .follows = true,
                                                       .first = first});
}

Index cue_trigger(ScriptRun *run, Cue cue, const SqfInstruction *at) {
    Scenario *scenario = run->scenario;
    const bool may_not_run = doubt_branch(cue.doubt) != NULL;
    if (cue.doubt == NULL) {
        return NONE;
    }
    if (cue.trigger != NONE && !cue.moment.is_held &&
        !(may_not_run && scenario->triggers.items[cue.trigger].is_fired)) {
        return follow_trigger(scenario, cue.trigger, cue.moment.seconds);
    }
    const SqfInstruction *wait = cue.moment.vague_at;
    ScenarioTrigger trigger = {.place = sqf_place(wait != NULL && !may_not_run ? wait : at)};
    trigger.place = trigger.place.source != NULL ? trigger.place : place_of_file(scenario->file);
    if (cue.moment.is_vague || may_not_run) {
        trigger.id = script_files_locate(run->files, trigger.place);
    } else {
        trigger.is_timed = true;
        trigger.delay = larger(cue.moment.seconds, SQF_START_SECONDS);
        trigger.id = arena_format(&scenario->job->arena, "%ss", number_text(trigger.delay).text);
    }
    return triggers_ensure(scenario, trigger);
}
