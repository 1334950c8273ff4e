/* The duties of AI that code can get hold of later: by a variable name, or because an init field
 * stores it. Names are sought in the plain text, since modules and strings hold code too, which the
 * evaluator never sees. */
#include "base/text.h"
#include "read/arma/duties.h"
#include "read/arma/script_run.h"

#include <string.h>

typedef struct {
    const char *name;
    Index group;
} Named;

typedef struct {
    ScriptRun *run;
    ARRAY(Named) list;
    NameMap numbers;
    bool initials[UINT8_MAX + 1];
} Names;

typedef struct {
    const char *start;
    const char *end;
    const Source *file; /* NULL for a text of the editor */
} Text;

static void add_name(Names *names, const char *name, Index group) {
    if (name != NULL && duties_lacks(names->run->scenario, group, TRAIT_SCRIPTED)) {
        (void)name_map_add(&names->numbers, name, (Index)names->list.count);
        ARRAY_PUSH(&names->list, (Named){name, group});
        names->initials[(uint8_t)text_lower(name[0])] = true;
    }
}

static bool is_word_of(const char *word, size_t length, const char *const *words) {
    while (*words != NULL && !text_span_is_caseless(word, length, *words)) {
        words++;
    }
    return *words != NULL;
}

static const char *word_end(const char *word, const char *limit) {
    while (word < limit && text_is_name_character(*word)) {
        word++;
    }
    return word;
}

/* To ask whether it lives, or to set its skill, needs nothing of it. */
static bool is_harmless_use(Text text, const char *word, const char *end) {
    const char *before = word;
    while (before > text.start && text_is_space(before[-1])) {
        before--;
    }
    const char *command = before;
    while (command > text.start && text_is_name_character(command[-1])) {
        command--;
    }
    while (end < text.end && (text_is_space(*end) || *end == ')')) {
        end++;
    }
    return is_word_of(command, (size_t)(before - command),
                      WORDS("alive", "isNull", "damage", "canMove", "canFire")) ||
           is_word_of(end, (size_t)(word_end(end, text.end) - end),
                      WORDS("setSkill", "setName", "setFace", "setIdentity", "setUnitPos",
                            "allowDamage", "setGroupId", "setGroupIdGlobal",
                            "enableDynamicSimulation"));
}

static void note_use(const Names *names, const Named *named, Text text, const char *word) {
    Scenario *scenario = names->run->scenario;
    if (duties_lacks(scenario, named->group, TRAIT_SCRIPTED)) {
        duties_add(scenario, named->group, TRAIT_SCRIPTED, "%s uses the name %s",
                   text.file != NULL
                       ? script_files_locate(names->run->files,
                                             place_at(text.file, (size_t)(word - text.start)))
                       : "a field of the editor",
                   named->name);
    }
}

/* `format ["squad_%1", _n]` makes every name that starts so. */
static void take_prefix(const Names *names, Text text, const char *word, size_t length) {
    const char *prefix = arena_span(&names->run->arena, word, length);
    for (size_t i = 0; i < names->list.count && sqf_charge(names->run->evaluator, 1); i++) {
        if (text_starts_with_caseless(names->list.items[i].name, prefix)) {
            note_use(names, &names->list.items[i], text, word);
        }
    }
}

static void search(const Names *names, Text text) {
    for (const char *word = text.start; word < text.end; word++) {
        const char *end = word_end(word, text.end);
        if (end > word && names->initials[(uint8_t)text_lower(*word)]) {
            const Index found = name_map_find_span(&names->numbers, word, (size_t)(end - word));
            if (found != NONE && !is_harmless_use(text, word, end)) {
                note_use(names, &names->list.items[found], text, word);
            } else if (end < text.end && *end == '%') {
                take_prefix(names, text, word, (size_t)(end - word));
            }
        }
        word = end < text.end ? end : text.end - 1;
    }
}

/* The config's own limit on nesting bounds the recursion. */
static void search_config(const Names *names, const Entry *parent) {
    const Config *config = names->run->scenario->config;
    const char *bytes = config->source->bytes;
    for (const Entry *entry = config_first(parent); entry != NULL; entry = entry->next) {
        if (entry->kind == ENTRY_CLASS) {
            search_config(names, entry);
        } else if (entry_is_text(entry) && entry->name_length >= strlen("init") &&
                   is_word_of(bytes + entry->offset, entry->name_length,
                              WORDS("init", "value", "condition", "onActivation", "onDeactivation",
                                    "expCond", "expActiv", "expDesactiv"))) {
            const char *start = bytes + entry->text.start;
            search(names, (Text){start, start + entry->text.length, NULL});
        }
    }
}

void names_find_uses(ScriptRun *run) {
    const Scenario *scenario = run->scenario;
    Names names = {.run = run, .numbers.caseless = true};
    bool *has_slot = ARENA_NEW(&run->arena, bool, scenario->groups.count);
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (object->playable && object->group != NONE) {
            has_slot[object->group] = true;
        }
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (object->group != NONE && !has_slot[object->group]) {
            add_name(&names, object->item.editor.name, object->group);
        }
    }
    for (Index i = 0; i < (Index)scenario->groups.count; i++) {
        add_name(&names, has_slot[i] ? NULL : scenario->groups.items[i].item.editor.name, i);
    }
    for (size_t i = 0; names.list.count > 0 && i < run->files->list.count; i++) {
        const Source *file = run->files->list.items[i].source;
        if (file != NULL && file != scenario->file && !file->binary) {
            search(&names, (Text){file->bytes, file->bytes + strlen(file->bytes), file});
        }
    }
    if (names.list.count > 0) {
        search_config(&names, scenario->mission);
    }
    ARRAY_FREE(&names.list);
    name_map_free(&names.numbers);
}

/* `_nul = [] execVM ...` and its like only keep the editor from refusing a result. */
static bool stores_something(const SqfCode *code, size_t index) {
    const SqfInstruction *at = &code->items[index];
    if (at->op == OP_BINARY) {
        return duties_name_is(at->symbol->name, WORDS("pushBack", "pushBackUnique", "append"));
    }
    return at->op == OP_ASSIGN && !at->symbol->is_local && index > 0 &&
           (at[-1].op == OP_VARIABLE || at[-1].op == OP_ARRAY ||
            ((at[-1].op == OP_UNARY || at[-1].op == OP_BINARY) &&
             duties_name_is(at[-1].symbol->name,
                            WORDS("group", "vehicle", "units", "leader", "+"))));
}

/* The parser's limit on nesting bounds the recursion. */
void names_take_init(ScriptRun *run, Part owner, const SqfCode *code) {
    Index group = owner.kind == PART_GROUP ? owner.index : NONE;
    if (owner.kind == PART_OBJECT) {
        group = run->scenario->objects.items[owner.index].group;
    }
    for (size_t i = 0; group != NONE && code != NULL && i < code->count; i++) {
        if (code->items[i].op == OP_CODE) {
            names_take_init(run, owner, code->items[i].code);
        } else if (stores_something(code, i)) {
            duties_add(run->scenario, group, TRAIT_SCRIPTED,
                       "its init field stores it for other code");
        }
    }
}
