/* Reads a configuration file. A mistake in it is a `bad-config` finding, and that entry is left
 * out. */
#include "cli/config_reader.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/number.h"
#include "base/overwrite.h"
#include "base/source_read.h"
#include "base/text.h"
#include "cli/choices.h"
#include "cli/option_table.h"
#include "cli/paths.h"
#include "model/bind/bind.h"
#include "read/native/native.h"

#include <string.h>

/* The first three are the values of Severity. */
static const char *const GRADE_NAMES[] = {"note", "warning", "error", "off", NULL};

bool reader_reject(ConfigReader *reader, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(reader->arena, format, arguments);
    va_end(arguments);
    (void)findings_add(&reader->job->findings, RULE_BAD_CONFIG, place, "%s", message);
    return false;
}

int32_t reader_key(ConfigReader *reader, const Node *item, const char *const *keys,
                   const char *what) {
    const int32_t index = choice_find(keys, item->key);
    if (index < 0 && !text_starts_with(item->key, "x-")) {
        (void)reader_reject(reader, node_key_place(item), "there is no %s \"%s\"%s", what,
                            item->key, choice_suggest(reader->arena, keys, item->key, ""));
    }
    return index;
}

bool reader_is_map(ConfigReader *reader, const Node *node, const char *what) {
    return node->kind == NODE_MAP ||
           reader_reject(reader, node_place(node), "%s must be a mapping of keys to values", what);
}

const char *reader_text(ConfigReader *reader, const Node *node, const char *what) {
    if (node->kind == NODE_NUMBER) {
        return node->text != NULL ? node->text
                                  : arena_text(reader->arena, number_text(node->number).text);
    }
    if (node->kind == NODE_TEXT && node->text[0] != '\0') {
        return node->text;
    }
    if (node->kind == NODE_BOOL) {
        return node->number != 0 ? "true" : "false";
    }
    (void)reader_reject(reader, node_place(node), "%s must be one value, and not an empty one",
                        what);
    return NULL;
}

static int32_t read_choice(ConfigReader *reader, const Node *node, const char *const *choices) {
    const char *word = reader_text(reader, node, node->key);
    const int32_t index = word != NULL ? choice_find(choices, word) : -1;
    if (word != NULL && index < 0) {
        (void)reader_reject(reader, node_place(node), "%s must be %s, not \"%s\"%s", node->key,
                            choice_list(reader->arena, choices), word,
                            choice_suggest(reader->arena, choices, word, ""));
    }
    return index;
}

/* Windows users write paths with backslashes, and the file must mean the same everywhere. */
const char *reader_path(ConfigReader *reader, const Node *node, const char *what) {
    const char *text = reader_text(reader, node, what);
    return text != NULL ? path_with_slashes(reader->arena, text) : NULL;
}

const Node *config_first_item(const Node *node) {
    if (node->kind == NODE_NULL) {
        return NULL;
    }
    return node->kind == NODE_LIST ? node_first(node) : node;
}

const Node *config_next_item(const Node *node, const Node *item) {
    return item == node ? NULL : item->next;
}

static void read_version(ConfigReader *reader, const Node *node) {
    double version = 0;
    if (!node_read_number(node, &version) || version != 1) {
        (void)reader_reject(reader, node_place(node),
                            "this lodlint reads version 1 of the configuration");
    }
}

static void read_fail_on(ConfigReader *reader, const Node *node) {
    reader->config->fail_on = read_choice(reader, node, FAIL_ON_NAMES);
}

static void read_excludes(ConfigReader *reader, const Node *node) {
    for (const Node *item = config_first_item(node); item != NULL;
         item = config_next_item(node, item)) {
        const char *pattern = reader_path(reader, item, "a pattern in exclude");
        if (pattern != NULL) {
            ARRAY_PUSH(&reader->config->excludes, pattern);
        }
    }
}

static bool may_silence(ConfigReader *reader, RuleId rule, Place place) {
    return !rule_get(rule)->blocking ||
           reader_reject(
               reader, place,
               "%s is a blocking rule, so it cannot be changed or ignored; mend the file or "
               "list it under exclude",
               rule_get(rule)->name);
}

static void read_grade(ConfigReader *reader, RuleId rule, const Node *node) {
    const int32_t grade = read_choice(reader, node, GRADE_NAMES);
    if (grade >= 0 && may_silence(reader, rule, node_place(node))) {
        const bool off = grade > SEVERITY_ERROR;
        reader->config->grades[rule] = (Grade){
            .off = off, .regraded = !off, .severity = off ? SEVERITY_NOTE : (Severity)grade};
    }
}

static void read_rule_keys(ConfigReader *reader, RuleId rule, const Node *map) {
    const char *keys[THRESHOLD_COUNT + 2] = {"severity"};
    int thresholds[THRESHOLD_COUNT + 1] = {0};
    size_t count = 1;
    for (int id = 0; id < THRESHOLD_COUNT; id++) {
        if (threshold_get((ThresholdId)id)->rule == rule) {
            thresholds[count] = id;
            keys[count++] = threshold_get((ThresholdId)id)->name;
        }
    }
    const char *what = arena_format(reader->arena, "%s setting", rule_get(rule)->name);
    NODE_EACH (item, map) {
        const int32_t key = reader_key(reader, item, keys, what);
        double number = 0;
        if (key == 0) {
            read_grade(reader, rule, item);
        } else if (key > 0 && node_read_number(item, &number) && number >= 0 &&
                   number <= INT32_MAX) {
            reader->config->thresholds.values[thresholds[key]] = number;
        } else if (key > 0) {
            (void)reader_reject(reader, node_place(item), "%s must be a number from 0 to %d",
                                item->key, INT32_MAX);
        }
    }
}

static void read_rules(ConfigReader *reader, const Node *node) {
    if (node->kind == NODE_NULL || !reader_is_map(reader, node, "rules")) {
        return;
    }
    const char *const *names = choice_rule_names(reader->arena);
    NODE_EACH (item, node) {
        const int32_t rule = reader_key(reader, item, names, "rule");
        if (rule >= 0 && item->kind == NODE_MAP) {
            read_rule_keys(reader, (RuleId)rule, item);
        } else if (rule >= 0) {
            read_grade(reader, (RuleId)rule, item);
        }
    }
}

static RuleId read_ignored_rule(ConfigReader *reader, const Node *node) {
    const char *name = reader_text(reader, node, "rule");
    const RuleId rule = name != NULL ? rule_find(name) : RULE_COUNT;
    if (rule != RULE_COUNT) {
        (void)may_silence(reader, rule, node_place(node));
    } else if (name != NULL) {
        (void)reader_reject(
            reader, node_place(node), "there is no rule \"%s\"%s", name,
            choice_suggest(reader->arena, choice_rule_names(reader->arena), name, ""));
    }
    return rule;
}

static void read_ignore(ConfigReader *reader, const Node *map) {
    static const char *const KEYS[] = {"rule", "file", "entity", "reason", NULL};
    const size_t mistakes = reader->job->findings.list.count;
    NODE_EACH (item, map) {
        (void)reader_key(reader, item, KEYS, "ignore key");
    }
    const Node *rule = node_find(map, "rule");
    const Node *file = node_find(map, "file");
    const Node *entity = node_find(map, "entity");
    const Node *reason = node_find(map, "reason");
    const Ignore ignore = {.place = node_place(map),
                           .rule = rule != NULL ? read_ignored_rule(reader, rule) : RULE_COUNT,
                           .file = file != NULL ? reader_path(reader, file, "file") : NULL,
                           .entity = entity != NULL ? reader_text(reader, entity, "entity") : NULL};
    if (reason != NULL) {
        (void)reader_text(reader, reason, "reason");
    }
    if (reader->job->findings.list.count > mistakes) {
        return;
    }
    if (reason == NULL) {
        (void)reader_reject(reader, ignore.place,
                            "this ignore gives no reason, so it is not applied");
    } else if (rule == NULL && file == NULL && entity == NULL) {
        (void)reader_reject(reader, ignore.place, "this ignore names no rule, file or entity");
    } else {
        ARRAY_PUSH(&reader->config->ignores, ignore);
    }
}

static void read_ignores(ConfigReader *reader, const Node *node) {
    for (const Node *item = config_first_item(node); item != NULL;
         item = config_next_item(node, item)) {
        if (reader_is_map(reader, item, "an ignore")) {
            read_ignore(reader, item);
        }
    }
}

static const char *read_existing_path(ConfigReader *reader, const Node *node, const char *what) {
    const char *name = reader_path(reader, node, what);
    if (name == NULL) {
        return NULL;
    }
    const char *path =
        path_join(reader->arena, path_folder(reader->arena, reader->config->path), name);
    if (file_kind(path) == FILE_ABSENT) {
        (void)reader_reject(reader, node_place(node), "%s names %s, which does not exist", what,
                            path);
        return NULL;
    }
    overwrite_keep(reader->job, path, KEEP_CONFIGURED);
    return path;
}

static bool names_setting(ConfigReader *reader, const Node *node, const char *assignment) {
    const size_t length = strcspn(assignment, "=");
    const char *key = arena_span(reader->arena, assignment, length);
    const char *nearest = NULL;
    if (assignment[length] == '\0') {
        return reader_reject(reader, node_place(node), "set takes KEY=VALUE, not \"%s\"",
                             assignment);
    }
    return bind_is_setting(reader->arena, key, &nearest) ||
           reader_reject(reader, node_place(node), "there is no setting \"%s\"%s", key,
                         nearest != NULL
                             ? arena_format(reader->arena, "; did you mean \"%s\"?", nearest)
                             : "");
}

static void read_option(ConfigReader *reader, MissionEntry *entry, const OptionSpec *spec,
                        const Node *node) {
    const char *value = spec->is_path ? read_existing_path(reader, node, spec->config_key)
                                      : reader_text(reader, node, spec->config_key);
    if (value == NULL || (text_equal(spec->name, "set") && !names_setting(reader, node, value))) {
        return;
    }
    Options trial = options_new();
    const char *wanted = option_apply(reader->arena, &trial, spec, value);
    options_release(&trial);
    if (wanted != NULL) {
        (void)reader_reject(reader, node_place(node), "%s must be %s, not \"%s\"", spec->config_key,
                            wanted, value);
    } else {
        ARRAY_PUSH(&entry->options, (GivenOption){spec, value});
    }
}

static void read_entry_options(ConfigReader *reader, MissionEntry *entry, const Node *map) {
    const char **keys = ARENA_NEW(reader->arena, const char *, OPTION_COUNT + 2);
    const OptionSpec **specs = ARENA_NEW(reader->arena, const OptionSpec *, OPTION_COUNT + 1);
    size_t count = 0;
    keys[count++] = "match";
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (OPTION_TABLE[i].config_key != NULL) {
            specs[count] = &OPTION_TABLE[i];
            keys[count++] = OPTION_TABLE[i].config_key;
        }
    }
    NODE_EACH (item, map) {
        const int32_t key = reader_key(reader, item, keys, "missions key");
        if (key > 0 && specs[key]->kind != OPTION_LIST) {
            read_option(reader, entry, specs[key], item);
        } else if (key > 0) {
            for (const Node *value = config_first_item(item); value != NULL;
                 value = config_next_item(item, value)) {
                read_option(reader, entry, specs[key], value);
            }
        }
    }
}

static void read_mission_entry(ConfigReader *reader, const Node *map) {
    const Node *match = node_find(map, "match");
    MissionEntry entry = {.place = node_place(match != NULL ? match : map)};
    read_entry_options(reader, &entry, map);
    if (match == NULL) {
        (void)reader_reject(reader, entry.place,
                            "this entry needs \"match\": the missions it is for");
    } else {
        entry.pattern = reader_path(reader, match, "match");
    }
    if (entry.pattern != NULL) {
        ARRAY_PUSH(&reader->config->missions, entry);
    } else {
        ARRAY_FREE(&entry.options);
    }
}

static void read_missions(ConfigReader *reader, const Node *node) {
    for (const Node *item = config_first_item(node); item != NULL;
         item = config_next_item(node, item)) {
        if (reader_is_map(reader, item, "an entry of missions")) {
            read_mission_entry(reader, item);
        }
    }
}

static void read_sections(ConfigReader *reader, const Node *root) {
    static const char *const KEYS[] = {"lodlint", "fail_on",  "rules",    "exclude",
                                       "ignore",  "missions", "spawners", NULL};
    static void (*const READERS[])(ConfigReader *, const Node *) = {
        read_version, read_fail_on,  read_rules,          read_excludes,
        read_ignores, read_missions, config_read_spawners};
    NODE_EACH (item, root) {
        const int32_t key = reader_key(reader, item, KEYS, "configuration key");
        if (key >= 0) {
            READERS[key](reader, item);
        }
    }
}

Config *config_read_source(Job *job, const char *path, Source *raw) {
    Arena *arena = &job->arena;
    Config *config = ARENA_NEW(arena, Config, 1);
    *config = (Config){.path = path,
                       .folder = path_full(arena, path_folder(arena, path)),
                       .fail_on = -1,
                       .thresholds = thresholds_default()};
    const Node *root = raw != NULL && source_decode(job, raw) ? native_read(job, raw) : NULL;
    ConfigReader reader = {job, arena, config};
    if (root != NULL && root->kind != NODE_NULL &&
        reader_is_map(&reader, root, "the configuration")) {
        read_sections(&reader, root);
    }
    return config;
}

Config *config_read(Job *job, const char *path) {
    return config_read_source(job, path, source_read(job, path, LIMIT_FILE_BYTES));
}
