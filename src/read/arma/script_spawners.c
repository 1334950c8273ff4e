/* Scripts and functions that create AI as a whole. One that has a row of `spawners` is not run: a
 * stand-in adds what the row says. For one that has none and cannot be counted, a row is proposed.
 */
#include "base/text.h"
#include "read/arma/script_run.h"
#include "read/arma/spawners.h"
#include "read/arma/triggers.h"

#include <string.h>

enum {
    DEEPEST_ARGUMENT = 3
};

static double product_of(const SpawnerAmount *amount) {
    double product = amount->count > 0;
    for (size_t i = 0; i < amount->count; i++) {
        product *= amount->factors[i].number;
    }
    return product;
}

static uint32_t hash_text(uint32_t hash, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = !text_is_space(text[i]) ? text_hash_byte(hash, text[i]) : hash;
    }
    return hash;
}

/* The arguments of a call are in the field or the file that started it. */
static uint32_t hash_field(const ScriptRun *run, const SqfStart *start) {
    const ScriptField *field = start != NULL ? ((const ScriptEntry *)start->entry)->field : NULL;
    return field != NULL && entry_is_text(field->code)
               ? hash_text(TEXT_HASH_START,
                           run->scenario->config->source->bytes + field->code->text.start,
                           field->code->text.length)
               : 1;
}

static Index find_file(const ScriptRun *run, const SqfInstruction *at) {
    for (size_t i = 0; at != NULL && i < run->files->list.count; i++) {
        if (run->files->list.items[i].source == at->source) {
            return (Index)i;
        }
    }
    return NONE;
}

static bool holds(const SqfCode *code, const SqfInstruction *at) {
    for (size_t i = 0; i < code->count; i++) {
        if (&code->items[i] == at ||
            (code->items[i].op == OP_CODE && holds(code->items[i].code, at))) {
            return true;
        }
    }
    return false;
}

static const SqfSymbol *function_defined_at(const SqfCode *code, size_t index) {
    const SqfInstruction *at = &code->items[index];
    return at->op == OP_CODE && index + 1 < code->count && at[1].op == OP_ASSIGN &&
                   !at[1].symbol->is_local
               ? at[1].symbol
               : NULL;
}

static bool uses_outside_functions(const SqfCode *code, const SqfSymbol *symbol) {
    for (size_t i = 0; i < code->count; i++) {
        const SqfInstruction *at = &code->items[i];
        if ((at->op == OP_VARIABLE && at->symbol == symbol) ||
            (at->op == OP_CODE && function_defined_at(code, i) == NULL &&
             uses_outside_functions(at->code, symbol))) {
            return true;
        }
    }
    return false;
}

/* The function around the call, if the file only defines it for others. */
static const char *find_function(const SqfCode *code, const SqfInstruction *at) {
    for (size_t i = 0; code != NULL && i < code->count; i++) {
        const SqfSymbol *symbol = function_defined_at(code, i);
        if (symbol != NULL && holds(code->items[i].code, at)) {
            return uses_outside_functions(code, symbol) ? NULL : symbol->name;
        }
    }
    return NULL;
}

/* A row would also stand for all else that the game's own entry points do. */
static bool is_entry_point(const char *name) {
    return text_starts_with_caseless(name, "init") && strchr(name, '/') == NULL;
}

static void describe_spawner(ScriptRun *run, const SqfInstruction *at, Unread *unread) {
    Arena *arena = &run->scenario->job->arena;
    const Index index = find_file(run, at);
    unread->spawner = "mission.sqm";
    if (index == NONE) {
        return;
    }
    const ScriptFile *file = &run->files->list.items[index];
    const char *function =
        script_file_is_code(file->name)
            ? find_function(evaluator_file(run->evaluator, index)->parsed.code, at)
            : NULL;
    unread->spawner = arena_text(arena, function != NULL ? function : file->name);
    unread->digest = hash_text(TEXT_HASH_START, file->source->bytes, file->source->length);
    if (function != NULL || !is_entry_point(file->name)) {
        unread->row = spawners_propose(arena, function != NULL ? SPAWNER_FUNCTION : SPAWNER_SCRIPT,
                                       unread->spawner, NULL, NULL);
    }
}

Unread *stand_ins_propose(ScriptRun *run, const SqfInstruction *at, const SqfStart *start,
                          const char *what) {
    Unread *unread = unread_add(
        run, at != NULL ? sqf_place(at) : place_of_file(run->scenario->file), NULL, what);
    if (unread->spawner == NULL) {
        describe_spawner(run, at, unread);
    }
    unread->digest += hash_field(run, start);
    return unread;
}

static void list_stand_in(ScriptRun *run, const StandIn *stand_in, Place place, uint32_t digest,
                          const char *why) {
    Arena *arena = &run->scenario->job->arena;
    Unread *unread = unread_add(run, place, stand_in->name,
                                arena_format(&run->arena, "%s %s", stand_in->name, why));
    /* The name only keeps it apart from the others at that place. */
    unread->key = NULL;
    unread->spawner = stand_in->name;
    unread->digest += digest;
    if (stand_in->row == NULL && unread->row == NULL) {
        unread->row = spawners_propose(arena, SPAWNER_FUNCTION, stand_in->name, NULL, NULL);
    }
}

static uint32_t hash_value(SqfValue value, size_t depth) {
    uint32_t hash = value.kind == SQF_NUMBER ? (uint32_t)fmod(fabs(value.number), UINT32_MAX) : 1;
    for (size_t i = 0;
         value.kind == SQF_ARRAY && depth > 0 && i < value.array->count && i < SQF_LIMIT_DEPTH / 8;
         i++) {
        hash = text_hash_byte(hash, ',') + hash_value(sqf_item(value, i), depth - 1);
    }
    return hash;
}

static void take_template(const SqfCall *call, const StandIn *stand_in, Index group,
                          Vec3 position) {
    ScriptRun *run = call->host;
    Scenario *scenario = run->scenario;
    const Spawner *row = stand_in->row;
    const Place place = sqf_place(call->at);
    const Cue cue = cue_of(call);
    if (!spawners_claim_template(scenario, group)) {
        return;
    }
    Index trigger = cue.doubt != NULL ? cue.trigger : NONE;
    if (row->distance.count > 0 || trigger == NONE) {
        trigger = triggers_ensure_round(scenario,
                                        arena_format(&scenario->job->arena, "template-%s",
                                                     scenario->groups.items[group].item.id),
                                        place, position, product_of(&row->distance));
    }
    spawners_hold_back(scenario, group, row->count.count > 0 ? NONE : trigger, place);
}

static void take_templates(const SqfCall *call, const StandIn *stand_in, SqfValue value,
                           size_t depth) {
    const ScriptRun *run = call->host;
    const Thing *thing = things_find(run, value);
    if (thing != NULL && thing->kind == THING_GROUP && thing->members.count > 0) {
        value = things_value(run, thing->members.items[0]);
    }
    const ScenarioObject *object = things_object(run, value);
    if (object != NULL) {
        take_template(
            call, stand_in, object->group,
            (object->rides != NONE ? &run->scenario->objects.items[object->rides] : object)
                ->position);
    }
    for (size_t i = 0; value.kind == SQF_ARRAY && depth > 0 && i < value.array->count &&
                       sqf_charge(call->evaluator, 1);
         i++) {
        take_templates(call, stand_in, sqf_item(value, i), depth - 1);
    }
}

/* Its trigger; else the first argument that has a position; else whose field it is in. */
static SqfValue find_place(const SqfCall *call, SqfValue arguments) {
    const ScriptRun *run = call->host;
    const ScriptField *field = ((const ScriptEntry *)call->start.entry)->field;
    const SqfValue owner =
        field != NULL ? things_value(run, things_of_part(run, field->owner)) : sqf_nil();
    Vec3 position;
    if (field != NULL && field->kind == FIELD_ACTIVATION) {
        return owner;
    }
    if (arguments.kind != SQF_ARRAY) {
        return things_position(run, arguments, &position) ? arguments : owner;
    }
    for (size_t i = 0; i < arguments.array->count && sqf_charge(call->evaluator, 1); i++) {
        const SqfValue item = sqf_item(arguments, i);
        const Index marker =
            item.kind == SQF_STRING ? name_map_find(&run->markers, item.text) : NONE;
        if (marker != NONE) {
            position = run->scenario->markers.items[marker].position;
            return sqf_new_array(call->evaluator,
                                 (SqfValue[]){sqf_number(position.x), sqf_number(position.y)}, 2);
        }
        if (things_position(run, item, &position)) {
            return item;
        }
    }
    return owner;
}

static void add_units(const SqfCall *call, const StandIn *stand_in, SqfValue arguments,
                      double count) {
    ScriptRun *run = call->host;
    Made *made =
        things_made(run, spawns_add_units(call, sqf_nil(), find_place(call, arguments), count));
    if (made == NULL) {
        return;
    }
    made->is_from_row = true;
    made->command = stand_in->name;
    if (stand_in->row->distance.count > 0 && made->has_place) {
        made->trigger =
            triggers_ensure_round(run->scenario, made->object.item.id, sqf_place(call->at),
                                  made->object.position, product_of(&stand_in->row->distance));
    }
}

/* [the stand-in's number, its arguments] */
static SqfValue run_stand_in(const SqfCall *call) {
    ScriptRun *run = call->host;
    const SqfValue number = sqf_item(call->right, 0);
    const SqfValue arguments = sqf_item(call->right, 1);
    if (number.kind != SQF_NUMBER || number.number < 0 ||
        number.number >= (double)run->stand_ins.count) {
        return sqf_give_up(call);
    }
    StandIn *stand_in = &run->stand_ins.items[(size_t)number.number];
    stand_in->has_run = true;
    if (stand_in->row == NULL) {
        (void)sqf_charge(call->evaluator, SQF_LIMIT_DEPTH);
        list_stand_in(run, stand_in, call->at != NULL ? sqf_place(call->at) : stand_in->place,
                      hash_value(arguments, 2), "may create AI, which is not counted");
        return sqf_give_up(call);
    }
    if (stand_in->row->takes_templates) {
        take_templates(call, stand_in, arguments, DEEPEST_ARGUMENT);
    }
    const double count = round(product_of(&stand_in->row->count));
    if (count >= 1) {
        add_units(call, stand_in, arguments, count);
    }
    SqfValue result = sqf_give_up(call);
    result.index = UNKNOWN_BUT_UNPLACED;
    return result;
}

static SqfCode *add_stand_in(ScriptRun *run, const Spawner *row, const char *name, Place place) {
    SqfCode *code =
        scripts_parse_own(run, arena_format(&run->arena, "[%zu, _this] call lodlint_fnc_standIn",
                                            run->stand_ins.count));
    ARRAY_PUSH(&run->stand_ins,
               (StandIn){row, arena_text(&run->scenario->job->arena, name), place, code, false});
    return code;
}

static bool is_a_mods_spawner(const SqfSymbol *symbol) {
    const bool is_foreign = symbol->assignments == 0 && symbol->global == NULL;
    const char *tail = is_foreign ? text_find_caseless(symbol->name, "_fnc_") : NULL;
    return tail != NULL && text_find_caseless(tail, "spawn") != NULL &&
           text_find_caseless(tail, "respawn") == NULL &&
           text_find_caseless(tail, "despawn") == NULL;
}

static void replace_functions(ScriptRun *run) {
    const Spawners rows = run->options->spawners;
    bool has_rows = false;
    for (size_t i = 0; i < rows.count; i++) {
        has_rows |= rows.items[i].kind == SPAWNER_FUNCTION;
        /* remoteExec names a function only by a text. */
        if (rows.items[i].kind == SPAWNER_FUNCTION &&
            strpbrk(rows.items[i].pattern, "*?") == NULL) {
            (void)run_symbol(run, rows.items[i].pattern);
        }
    }
    const SqfSymbols *symbols = &evaluator_parser(run->evaluator)->symbols;
    for (size_t i = 0, count = symbols->list.count; i < count; i++) {
        SqfSymbol *symbol = symbols->list.items[i];
        if (symbol->is_local || symbol->command != NULL ||
            text_starts_with(symbol->name, "lodlint_") ||
            !(has_rows || is_a_mods_spawner(symbol))) {
            continue;
        }
        const Spawner *row = spawners_find(&run->arena, rows, SPAWNER_FUNCTION, symbol->name);
        if (row != NULL || is_a_mods_spawner(symbol)) {
            symbol->stand_in =
                add_stand_in(run, row, symbol->name, place_of_file(run->scenario->file));
        }
    }
}

void stand_ins_define(ScriptRun *run) {
    static const SqfRow RUNNER = {"lodlint_fnc_standIn", 0, SQF_ANY, run_stand_in, 0};
    evaluator_define_function(run->evaluator, &RUNNER);
    replace_functions(run);
    for (size_t i = 0; run->options->spawners.count > 0 && i < run->files->list.count; i++) {
        const ScriptFile *file = &run->files->list.items[i];
        const Spawner *row =
            script_file_is_code(file->name) && file->source != NULL
                ? spawners_find(&run->arena, run->options->spawners, SPAWNER_SCRIPT, file->name)
                : NULL;
        if (row != NULL) {
            evaluator_file(run->evaluator, (Index)i)->stand_in =
                add_stand_in(run, row, file->name, place_of_file(file->source));
        }
    }
}

void stand_ins_finish(ScriptRun *run) {
    for (size_t i = 0; i < run->stand_ins.count; i++) {
        const StandIn *stand_in = &run->stand_ins.items[i];
        const Spawner *row = stand_in->row;
        const bool matters =
            row == NULL ? !stand_in->has_run : row->takes_templates || product_of(&row->count) >= 1;
        if (stand_in->code != NULL && stand_in->code->is_swept && matters) {
            list_stand_in(run, stand_in, stand_in->place, 1,
                          "may be run by code that was not followed; that AI is not counted");
        }
    }
    run->spawners_are_weighed = true;
    evaluator_sweep_replaced(run->evaluator);
}
