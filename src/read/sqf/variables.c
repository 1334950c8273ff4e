/* Local and global variables, those of objects and namespaces, and the commands on them. */
#include "base/number.h"
#include "base/text.h"
#include "read/sqf/state.h"

#include <string.h>

enum {
    LOCALS_PER_STEP = 16
};

static Local *find_local(Evaluator *evaluator, const SqfSymbol *symbol, size_t first) {
    SqfScript *script = evaluator->script;
    size_t i = script->locals.count;
    while (i > first && script->locals.items[i - 1].symbol != symbol) {
        i--;
    }
    (void)sqf_charge(evaluator, (script->locals.count - i) / LOCALS_PER_STEP);
    return i > first ? &script->locals.items[i - 1] : NULL;
}

static SqfValue blur(SqfValue value, const SqfInstruction *cause) {
    SqfValue unknown = sqf_unknown(value.kind == SQF_UNKNOWN ? value.origin : cause);
    unknown.code = (value.kind & (SQF_CODE | SQF_UNKNOWN)) != 0 ? value.code : NULL;
    return unknown;
}

static SqfValue value_of(const Evaluator *evaluator, const Variable *variable) {
    return doubt_holds_under(variable->doubt, doubt_current(evaluator))
               ? sqf_current(variable->value)
               : blur(variable->value, variable->doubt->cause);
}

static void store(Evaluator *evaluator, Variable *variable, SqfValue value) {
    const Doubt *doubt = doubt_current(evaluator);
    const SqfValue old = variable->value;
    if (doubt != NULL && doubt_holds_under(variable->doubt, doubt) &&
        (value.kind & (SQF_BOOL | SQF_NUMBER | SQF_STRING)) != 0 &&
        values_equal(evaluator, old, value, true) == TRUTH_YES) {
        return;
    }
    if (doubt != NULL && (old.kind & (SQF_CODE | SQF_UNKNOWN)) != 0 &&
        ((value.kind & (SQF_CODE | SQF_UNKNOWN)) == 0 || old.code != value.code)) {
        sweep_code_later(evaluator, old.code);
    }
    *variable = (Variable){value, doubt};
}

static SqfGlobal *new_global(Evaluator *evaluator) {
    SqfGlobal *global = ARENA_NEW(&evaluator->arena, SqfGlobal, 1);
    (void)sqf_charge(evaluator, sizeof *global / SQF_STEP_BYTES);
    global->file = NONE;
    return global;
}

/* NULL when it has none and `adds` is false. */
static SqfGlobal *find_global(Evaluator *evaluator, SqfValue holder, SqfSymbol *symbol, bool adds) {
    if (holder.kind == SQF_NAMESPACE && holder.index == MISSION_NAMESPACE) {
        if (symbol->global == NULL && adds) {
            symbol->global = new_global(evaluator);
        }
        return symbol->global;
    }
    char key[3 * NUMBER_TEXT_SIZE];
    size_t length = number_write_integer(key, holder.index);
    key[length++] = ' ';
    length += number_write_integer(key + length, holder.kind);
    key[length++] = ' ';
    length += number_write_integer(key + length, symbol->number);
    const Index number = name_map_find_span(&evaluator->held_numbers, key, length);
    if (number != NONE || !adds) {
        return number != NONE ? evaluator->held.items[number] : NULL;
    }
    SqfGlobal *global = new_global(evaluator);
    (void)name_map_add(&evaluator->held_numbers, arena_span(&evaluator->arena, key, length),
                       (Index)evaluator->held.count);
    ARRAY_PUSH(&evaluator->held, global);
    return global;
}

static bool is_a_mods_name(const char *name) {
    static const char *const TAGS[] = {"bis_", "cba_",  "ace_",   "acex_", "acre_",
                                       "tf_",  "tfar_", "alive_", "lambs_"};
    for (size_t i = 0; i < COUNT_OF(TAGS); i++) {
        if (text_starts_with_caseless(name, TAGS[i])) {
            return true;
        }
    }
    return false;
}

/* A variable that no script has set yet. If none ever does, the game or a mod may: but one that is
 * asked for with a default is most likely the mission's own option. */
static bool is_surely_unset(const Evaluator *evaluator, SqfValue holder, const SqfSymbol *symbol,
                            bool has_default) {
    const bool is_bare = holder.kind == SQF_NAMESPACE
                             ? holder.index == MISSION_NAMESPACE
                             : evaluator->host.starts_bare(evaluator->host.context, holder);
    if (!is_bare || is_a_mods_name(symbol->name)) {
        return false;
    }
    return symbol->assignments > 0 ? !script_is_late(evaluator)
                                   : has_default && !evaluator->assigned_unknown_name;
}

static SqfValue read_global(Evaluator *evaluator, SqfValue holder, SqfSymbol *symbol,
                            bool has_default) {
    const SqfGlobal *global = find_global(evaluator, holder, symbol, false);
    const Variable *variable = global != NULL ? &global->on[evaluator->script->machine] : NULL;
    evaluator->script->changeable_reads++;
    if (symbol->stand_in != NULL && holder.kind == SQF_NAMESPACE) {
        symbol->is_replaced = true;
        return sqf_code(symbol->stand_in);
    }
    if (global != NULL && global->file != NONE) {
        SqfCode *code = evaluator_reach_file(evaluator, global->file);
        return code != NULL ? sqf_code(code) : sqf_unknown(NULL);
    }
    if (symbol->set_on_unknown && holder.kind != SQF_NAMESPACE) {
        return sqf_unknown(NULL);
    }
    if (variable == NULL || variable->value.kind == 0) {
        return is_surely_unset(evaluator, holder, symbol, has_default) ? sqf_nil()
                                                                       : sqf_unknown(NULL);
    }
    const SqfValue value = value_of(evaluator, variable);
    /* After the start, any of the other places that assign it may have run. */
    const bool is_stale = script_is_late(evaluator) && symbol->assignments > 1 &&
                          !global->is_final &&
                          (variable->doubt == NULL || !variable->doubt->is_late);
    return is_stale ? blur(value, NULL) : value;
}

static void write_global(Evaluator *evaluator, SqfValue holder, SqfSymbol *symbol, SqfValue value,
                         Machine machine) {
    SqfGlobal *global = find_global(evaluator, holder, symbol, true);
    if (!global->is_final) {
        store(evaluator, &global->on[machine], value);
        evaluator->changes++;
    }
}

static SqfValue current_namespace(const Evaluator *evaluator) {
    return sqf_handle(SQF_NAMESPACE, scope_current(evaluator)->namespace);
}

SqfValue variable_read(Evaluator *evaluator, SqfSymbol *symbol) {
    if (!symbol->is_local) {
        return read_global(evaluator, current_namespace(evaluator), symbol, false);
    }
    const Local *local = find_local(evaluator, symbol, 0);
    if (local != NULL) {
        return value_of(evaluator, &local->variable);
    }
    /* The game has names of its own, such as _thisScript and _fnc_scriptName. */
    return symbol->assignments > 0 ? sqf_nil() : sqf_unknown(NULL);
}

void variable_declare(Evaluator *evaluator, const SqfSymbol *symbol, SqfValue value) {
    Local *local = find_local(evaluator, symbol, scope_current(evaluator)->first_local);
    const Local declared = {symbol, {value, doubt_current(evaluator)}};
    if (local != NULL) {
        *local = declared;
    } else {
        ARRAY_PUSH(&evaluator->script->locals, declared);
    }
}

void variable_assign(Evaluator *evaluator, SqfSymbol *symbol, SqfValue value) {
    if (!symbol->is_local) {
        write_global(evaluator, current_namespace(evaluator), symbol, value,
                     evaluator->script->machine);
        return;
    }
    Local *local = find_local(evaluator, symbol, 0);
    if (local != NULL) {
        store(evaluator, &local->variable, value);
    } else {
        variable_declare(evaluator, symbol, value);
    }
}

void variables_forget(Evaluator *evaluator, const SqfCode *code, const SqfInstruction *cause) {
    for (size_t i = 0; code != NULL && i < code->count && sqf_charge(evaluator, 1); i++) {
        const SqfInstruction *at = &code->items[i];
        if (at->op == OP_CODE) {
            variables_forget(evaluator, at->code, cause);
        } else if (at->op == OP_ASSIGN &&
                   (!at->symbol->is_local || find_local(evaluator, at->symbol, 0) != NULL)) {
            variable_assign(evaluator, at->symbol,
                            blur(variable_read(evaluator, at->symbol), cause));
        }
    }
}

static SqfGlobal *define(Evaluator *evaluator, const char *name) {
    return find_global(evaluator, sqf_handle(SQF_NAMESPACE, MISSION_NAMESPACE),
                       symbols_add_text(&evaluator->parser.symbols, name), true);
}

void evaluator_define(Evaluator *evaluator, const char *name, SqfValue value, bool is_final) {
    SqfGlobal *global = define(evaluator, name);
    global->is_final = is_final;
    for (Machine machine = 0; machine < MACHINE_COUNT; machine++) {
        global->on[machine] = (Variable){value, NULL};
    }
}

void evaluator_define_file(Evaluator *evaluator, const char *name, Index file) {
    SqfGlobal *global = define(evaluator, name);
    global->is_final = true;
    global->file = file;
}

static SqfSymbol *symbol_named(const SqfCall *call, SqfValue name) {
    const size_t length = name.kind == SQF_STRING ? strlen(name.text) : 0;
    return length > 0 && sqf_charge(call->evaluator, 1 + length / SQF_STEP_BYTES)
               ? symbols_add(&call->evaluator->parser.symbols, name.text, length)
               : NULL;
}

static SqfValue get_variable(const SqfCall *call) {
    const bool has_default = call->right.kind == SQF_ARRAY;
    SqfSymbol *symbol = symbol_named(call, has_default ? sqf_item(call->right, 0) : call->right);
    if (symbol == NULL) {
        return sqf_give_up(call);
    }
    const SqfValue value = call->left.index != NONE
                               ? read_global(call->evaluator, call->left, symbol, has_default)
                               : sqf_nil();
    if (has_default && value.kind == SQF_UNKNOWN) {
        sqf_sweep_later(call->evaluator, call->right);
    }
    return has_default && value.kind == SQF_NIL ? sqf_item(call->right, 1) : value;
}

static SqfValue set_variable(const SqfCall *call) {
    Evaluator *evaluator = call->evaluator;
    SqfSymbol *symbol = symbol_named(call, sqf_item(call->right, 0));
    const SqfValue value = sqf_item(call->right, 1);
    const SqfValue public = sqf_item(call->right, 2);
    if (symbol == NULL || call->left.kind == SQF_UNKNOWN) {
        evaluator->assigned_unknown_name |= symbol == NULL && call->left.kind == SQF_NAMESPACE &&
                                            call->left.index == MISSION_NAMESPACE;
        if (symbol != NULL) {
            symbol->set_on_unknown = true;
        }
        return sqf_give_up(call);
    }
    const bool is_private = public.kind == SQF_NIL || sqf_truth(public) == TRUTH_NO;
    for (Machine machine = 0; call->left.index != NONE && machine < MACHINE_COUNT; machine++) {
        if (machine == call->machine || sqf_truth(public) == TRUTH_YES) {
            write_global(evaluator, call->left, symbol, value, machine);
        } else if (!is_private) {
            write_global(evaluator, call->left, symbol, blur(value, call->at), machine);
        }
    }
    return sqf_nil();
}

/* The variant is the last machine that it reaches. */
static SqfValue publish(const SqfCall *call) {
    const SqfValue mission = sqf_handle(SQF_NAMESPACE, MISSION_NAMESPACE);
    SqfSymbol *symbol = symbol_named(call, call->right);
    if (symbol == NULL) {
        return sqf_nil();
    }
    SqfValue value = read_global(call->evaluator, mission, symbol, false);
    value = call->left.kind == SQF_NIL ? value : blur(value, call->at);
    for (Machine machine = 0; machine <= (Machine)call->variant; machine++) {
        if (machine != call->machine) {
            write_global(call->evaluator, mission, symbol, value, machine);
        }
    }
    return sqf_nil();
}

static SqfValue nil_test(SqfValue value) {
    return value.kind == SQF_UNKNOWN ? sqf_unknown(value.origin) : sqf_bool(value.kind == SQF_NIL);
}

static SqfValue is_nil_by_name(const SqfCall *call) {
    SqfSymbol *symbol = symbol_named(call, call->right);
    if (symbol == NULL || call->left.index == NONE) {
        return sqf_give_up(call);
    }
    const SqfValue value = call->left.kind == SQF_NIL
                               ? variable_read(call->evaluator, symbol)
                               : read_global(call->evaluator, call->left, symbol, false);
    /* The name of an empty slot, or of a unit that is absent by chance, is not defined. */
    const bool may_be_absent =
        value.kind == SQF_OBJECT && value.index != NONE && !symbol->is_local &&
        symbol->assignments == 0 &&
        call->evaluator->host.is_same(call->host, value, sqf_handle(SQF_OBJECT, NONE)) ==
            TRUTH_UNKNOWN;
    return may_be_absent ? sqf_unknown(NULL) : nil_test(value);
}

static void after_nil_test(Evaluator *evaluator, Scope *scope, SqfValue result) {
    (void)scope;
    scope_leave(evaluator, nil_test(result));
}

static SqfValue is_nil_result(const SqfCall *call) {
    (void)scope_enter(call->evaluator, call->right.code, after_nil_test);
    return sqf_nil();
}

static SqfValue declare_private(const SqfCall *call) {
    const bool is_list = call->right.kind == SQF_ARRAY;
    for (size_t i = 0; i < (is_list ? call->right.array->count : 1); i++) {
        const SqfSymbol *symbol =
            symbol_named(call, is_list ? sqf_item(call->right, i) : call->right);
        if (symbol != NULL && find_local(call->evaluator, symbol,
                                         scope_current(call->evaluator)->first_local) == NULL) {
            variable_declare(call->evaluator, symbol, sqf_nil());
        }
    }
    return sqf_nil();
}

/* `sizes` is one number or a list of them. With none, any size will do. */
static bool has_allowed_size(Evaluator *evaluator, SqfValue list, SqfValue sizes) {
    const size_t count = sizes.kind == SQF_ARRAY ? sizes.array->count : sizes.kind == SQF_NUMBER;
    for (size_t i = 0; i < count && sqf_charge(evaluator, 1); i++) {
        const SqfValue size = sizes.kind == SQF_ARRAY ? sqf_item(sizes, i) : sizes;
        if (size.kind != SQF_NUMBER || size.number == (double)list.array->count) {
            return true;
        }
    }
    return count == 0;
}

/* `form` is [name or index, default, examples of the types that it takes, an array's sizes]. */
static SqfValue take_argument(const SqfCall *call, size_t index, SqfValue form) {
    Evaluator *evaluator = call->evaluator;
    const SqfValue given =
        call->variant != 0 ? variable_read(evaluator, evaluator->this_symbol) : call->left;
    SqfValue value = index == 0 ? given : sqf_nil();
    if ((given.kind & (SQF_ARRAY | SQF_UNKNOWN)) != 0) {
        value = sqf_item(given, index);
    }
    if (form.kind != SQF_ARRAY) {
        return value;
    }
    if (value.kind == SQF_UNKNOWN) {
        sqf_sweep_later(evaluator, sqf_item(form, 1));
        return value;
    }
    const SqfValue types = sqf_item(form, 2);
    const size_t type_count = types.kind == SQF_ARRAY ? types.array->count : 0;
    uint32_t kinds = type_count == 0 ? SQF_ANY : 0;
    for (size_t i = 0; i < type_count && sqf_charge(evaluator, 1); i++) {
        kinds |= sqf_item(types, i).kind == SQF_UNKNOWN ? SQF_ANY : sqf_item(types, i).kind;
    }
    const bool fits =
        value.kind != SQF_ARRAY || has_allowed_size(evaluator, value, sqf_item(form, 3));
    return value.kind != SQF_NIL && (value.kind & kinds) != 0 && fits ? value : sqf_item(form, 1);
}

static SqfValue params(const SqfCall *call) {
    for (size_t i = 0; i < call->right.array->count && sqf_charge(call->evaluator, 1); i++) {
        const SqfValue form = sqf_item(call->right, i);
        const SqfSymbol *symbol =
            symbol_named(call, form.kind == SQF_ARRAY ? sqf_item(form, 0) : form);
        if (symbol != NULL) {
            variable_declare(call->evaluator, symbol, take_argument(call, i, form));
        }
    }
    return sqf_unknown(NULL);
}

static SqfValue param(const SqfCall *call) {
    const SqfValue index = sqf_item(call->right, 0);
    return index.kind == SQF_NUMBER && index.number >= 0 && index.number < INT32_MAX
               ? take_argument(call, (size_t)index.number, call->right)
               : sqf_give_up(call);
}

static SqfValue name_namespace(const SqfCall *call) {
    return call->variant == NONE ? current_namespace(call->evaluator)
                                 : sqf_handle(SQF_NAMESPACE, call->variant);
}

static SqfValue with(const SqfCall *call) {
    return sqf_handle(SQF_WITH, call->right.index);
}

static SqfValue do_with(const SqfCall *call) {
    scope_enter(call->evaluator, call->right.code, NULL)->namespace = call->left.index;
    return sqf_nil();
}

void add_variable_rows(Evaluator *evaluator) {
    enum {
        HOLDER = SQF_NAMESPACE | SQF_THING
    };
    static const SqfRow ROWS[] = {
        {"getVariable", HOLDER, SQF_STRING | SQF_ARRAY, get_variable, 0},
        {"setVariable", HOLDER | SQF_UNKNOWN, SQF_ARRAY | SQF_UNKNOWN, set_variable, 0},
        {"publicVariable", 0, SQF_STRING, publish, MACHINE_HEADLESS},
        {"publicVariableServer", 0, SQF_STRING, publish, MACHINE_SERVER},
        {"publicVariableClient", SQF_NUMBER | SQF_UNKNOWN, SQF_STRING, publish, MACHINE_HEADLESS},
        {"isNil", 0, SQF_STRING, is_nil_by_name, 0},
        {"isNil", HOLDER, SQF_STRING, is_nil_by_name, 0},
        {"isNil", 0, SQF_CODE, is_nil_result, 0},
        {"private", 0, SQF_STRING | SQF_ARRAY, declare_private, 0},
        {"params", 0, SQF_ARRAY, params, 1},
        {"params", SQF_ANY, SQF_ARRAY, params, 0},
        {"param", 0, SQF_ARRAY, param, 1},
        {"param", SQF_ANY, SQF_ARRAY, param, 0},
        {"currentNamespace", 0, 0, name_namespace, NONE},
        {"missionNamespace", 0, 0, name_namespace, MISSION_NAMESPACE},
        {"uiNamespace", 0, 0, name_namespace, 1},
        {"profileNamespace", 0, 0, name_namespace, 2},
        {"parsingNamespace", 0, 0, name_namespace, 3},
        {"localNamespace", 0, 0, name_namespace, 4},
        {"serverNamespace", 0, 0, name_namespace, 5},
        {"missionProfileNamespace", 0, 0, name_namespace, 6},
        {"with", 0, SQF_NAMESPACE, with, 0},
        {"do", SQF_WITH, SQF_CODE, do_with, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
