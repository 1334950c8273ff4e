/* Edits a text mission.sqm as Eden would write it: in its order of keys, with the file's own
 * indentation and spacing. */
#include "base/buffer.h"
#include "base/text.h"
#include "edit/script_edit.h"

#include <string.h>

/* Of two that share a class, Eden writes the one first that comes first here. */
static const char *const ORDER[] = {
    /* the file */
    "DynamicSimulation", "dlcs", "randomSeed", "ScenarioData", "Mission",
    /* the settings */
    "enable", "saturateByObjectDistance", "EnableRadiuses", "EnableRadiuseCoefs", "Prop",
    "EmptyVehicle", "Vehicle", "Group", "IsMoving",
    /* an item, and its attributes */
    "Attributes", "id", "dynamicSimulation", "reportRemoteTargets", "receiveRemoteTargets",
    "reportOwnPosition", "aiRadarUsage", "pylons"};

typedef struct {
    Editor *editor;
    Config config;
    ARRAY(const Entry *) classes; /* by rising offset */
    const char *equals;
    const char *step; /* of indentation */
} Sqm;

static size_t rank_of(const char *name) {
    size_t rank = 0;
    while (rank < COUNT_OF(ORDER) && !text_equal(ORDER[rank], name)) {
        rank++;
    }
    return rank;
}

/* With NULL for `indent`, all on one line; else each line ends with a line end. */
static void print_entry(const Sqm *sqm, Buffer *out, const Node *node, const char *indent) {
    Arena *arena = sqm->editor->arena;
    const char *start = indent != NULL ? indent : "";
    const char *end = indent != NULL ? "\n" : "";
    if (node->kind != NODE_MAP) {
        buffer_format(out, "%s%s%s%s;%s", start, node->key, sqm->equals, editor_number(arena, node),
                      end);
        return;
    }
    buffer_format(out, "%sclass %s%s%s{%s", start, node->key, end, start, end);
    for (size_t rank = 0; rank < COUNT_OF(ORDER); rank++) {
        const Node *item = node_find(node, ORDER[rank]);
        if (item != NULL) {
            print_entry(sqm, out, item,
                        indent != NULL ? arena_format(arena, "%s%s", indent, sqm->step) : NULL);
        }
    }
    buffer_format(out, "%s};%s", start, end);
}

static size_t skip_spaces_back(const Source *source, size_t at) {
    while (at > 0 && text_is_space(source->bytes[at - 1])) {
        at--;
    }
    return at;
}

static size_t statement_start(const Source *source, const Entry *entry) {
    const size_t keyword_end = skip_spaces_back(source, entry->offset);
    return entry->kind == ENTRY_CLASS && keyword_end >= strlen("class")
               ? keyword_end - strlen("class")
               : entry->offset;
}

static const Entry *find_later(const Sqm *sqm, const Entry *parent, const char *name) {
    const Entry *first = NULL;
    for (size_t rank = rank_of(name) + 1; rank < COUNT_OF(ORDER); rank++) {
        const Entry *entry = config_find(&sqm->config, parent, ORDER[rank]);
        first = entry != NULL && (first == NULL || entry->offset < first->offset) ? entry : first;
    }
    return first;
}

static void add_entry(const Sqm *sqm, const Entry *parent, const Node *node) {
    const Source *source = sqm->config.source;
    Arena *arena = sqm->editor->arena;
    const Entry *later = find_later(sqm, parent, node->key);
    const size_t last = skip_spaces_back(source, parent->close);
    /* Nothing may follow a statement that lacks its semicolon. */
    if (later == NULL && last > 0 && source->bytes[last - 1] != ';') {
        later = parent->first;
    }
    size_t at = later != NULL ? statement_start(source, later) : parent->close;
    const char *indent = NULL;
    if (editor_starts_line(source, at)) {
        indent = arena_format(arena, "%s%s", editor_indent(arena, source, at),
                              later != NULL ? "" : sqm->step);
        at = editor_line_start(source, at);
    }
    Buffer text = {0};
    print_entry(sqm, &text, node, indent);
    editor_insert(sqm->editor, source, at, buffer_finish(&text, arena));
}

/* `wanted` has a map for each class. */
static void merge(const Sqm *sqm, const Entry *parent, const Node *wanted) {
    for (size_t rank = 0; rank < COUNT_OF(ORDER); rank++) {
        const Node *node = node_find(wanted, ORDER[rank]);
        if (node == NULL) {
            continue;
        }
        const Entry *entry = config_find(&sqm->config, parent, node->key);
        if (entry == NULL) {
            add_entry(sqm, parent, node);
        } else if (entry_is_text(entry) && node->kind != NODE_MAP) {
            editor_replace(sqm->editor, sqm->config.source, entry->text.start,
                           entry->text.start + entry->text.length,
                           editor_number(sqm->editor->arena, node));
        } else if (entry->kind == ENTRY_CLASS) {
            merge(sqm, entry, node);
        }
    }
}

static void list_classes(Sqm *sqm, const Entry *parent) {
    CONFIG_EACH_CLASS(entry, parent) {
        ARRAY_PUSH(&sqm->classes, entry);
        list_classes(sqm, entry);
    }
}

static const Entry *class_at(const Sqm *sqm, Place place) {
    size_t low = 0;
    for (size_t high = sqm->classes.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(sqm->classes.items[middle]->offset <= place.offset ? &low : &high) = middle;
    }
    const Entry *entry = sqm->classes.count > 0 ? sqm->classes.items[low] : NULL;
    return entry != NULL && place.source == sqm->config.source && entry->offset == place.offset
               ? entry
               : NULL;
}

static void edit_flag(const Sqm *sqm, const Difference *change) {
    Editor *editor = sqm->editor;
    const Entry *item = class_at(sqm, node_place(difference_owner(change)->before));
    if (item == NULL) {
        editor_refuse(editor, change, "is not in the mission.sqm itself; change it by hand");
    } else if (config_find(&sqm->config, item, "dataType") == NULL) {
        editor_refuse(editor, change,
                      "has no place in a mission from the old editor; open and save it in Eden");
    } else {
        Node *wanted = node_new(editor->arena, NODE_MAP, NO_PLACE);
        node_set_path(editor->arena, wanted, "Attributes.dynamicSimulation",
                      node_clone(editor->arena, change->after));
        merge(sqm, item, wanted);
    }
}

static void edit_setting(const Sqm *sqm, const Difference *change, const SettingNames *setting,
                         Node *wanted) {
    const Config *config = &sqm->config;
    Arena *arena = sqm->editor->arena;
    const Entry *holder = setting_find_holder(config, setting);
    const Place stored = config_place(config, config_find(config, holder, setting->stored_name));
    const Place old = node_place(change->before);
    if (old.source != NULL && (old.source != stored.source || old.offset != stored.offset)) {
        script_edit(sqm->editor, config->source, change, setting);
        return;
    }
    wanted = node_ensure(arena, wanted, SETTINGS_CLASS, NODE_MAP, NO_PLACE);
    if (setting->stored_class != NULL) {
        wanted = node_ensure(arena, wanted, setting->stored_class, NODE_MAP, NO_PLACE);
    }
    node_add(wanted, setting->stored_name, node_clone(arena, change->after));
}

static void learn_style(Sqm *sqm) {
    const Config *config = &sqm->config;
    const Source *source = config->source;
    const Entry *version = config_find(config, &config->root, "version");
    const Entry *inner = config_first(config_find(config, &config->root, "Mission"));
    const char *step =
        inner != NULL ? editor_indent(sqm->editor->arena, source, inner->offset) : "";
    sqm->step = step[0] != '\0' ? step : "\t";
    sqm->equals = version != NULL && source->bytes[version->offset + version->name_length] == ' '
                      ? " = "
                      : "=";
}

static void edit_change(const Sqm *sqm, const Difference *change, Node *settings) {
    const char *path = difference_path(sqm->editor->arena, change);
    const bool is_setting = difference_owner(change) == NULL;
    const SettingNames *setting = is_setting ? setting_names_find(path) : NULL;
    const Source *old = node_place(change->before).source;
    if (editor_refuse_if_overlaid(sqm->editor, change)) {
        return;
    }
    if (old != NULL && old->syntax != SYNTAX_OTHER) {
        editor_refuse(
            sqm->editor, change,
            "is given here, where the game does not read it; tune the mission.sqm itself");
    } else if (setting != NULL && setting->stored_name != NULL) {
        edit_setting(sqm, change, setting, settings);
    } else if (!is_setting && text_equal(path, "dynamic")) {
        edit_flag(sqm, change);
    } else {
        editor_refuse(sqm->editor, change, "has no place in a mission.sqm; change it by hand");
    }
}

void sqm_edit(Editor *editor, const Source *file, Differences changes) {
    /* Macros are not expanded here, and may leave statements that do not parse. */
    Sqm sqm = {
        .editor = editor,
        .config = {.job = editor->job, .source = file, .forgiving = config_has_directives(file)}};
    Node *settings = node_new(editor->arena, NODE_MAP, NO_PLACE);
    if (config_parse_text(&sqm.config)) {
        sqm.config.root.close = (uint32_t)file->length;
        learn_style(&sqm);
        list_classes(&sqm, &sqm.config.root);
        for (size_t i = 0; i < changes.count && !job_stopped(editor->job); i++) {
            edit_change(&sqm, &changes.items[i], settings);
        }
        merge(&sqm, &sqm.config.root, settings);
    }
    ARRAY_FREE(&sqm.classes);
    config_release(&sqm.config);
}
