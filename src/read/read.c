/* From a path to one document: reads a file's tables and lays it over its includes, then the
 * `--with` files and the `--set` values over that. */
#include "read/read.h"

#include "base/file_images.h"
#include "base/input_limits.h"
#include "base/name_map.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/formats.h"
#include "read/native/native.h"
#include "read/native/tree.h"
#include "read/overlay.h"
#include "read/preset.h"
#include "read/refusal.h"
#include "read/tables.h"

#include <string.h>

enum {
    FORMAT_VERSION = 1,
    /* What including a file again costs besides its values, so that empty files count too. */
    REPEAT_WEIGHT = 1000
};

static const char TABLES_HELP[] = "Write it as `tables: {entities: npcs.csv, blocks: week.csv}`.";

typedef struct {
    Job *job;
    ReadOptions options;
    const char *chain[LIMIT_INCLUDE_DEPTH + 1]; /* the real paths of the files being included */
    size_t depth;
    NameMap included;
    size_t repeated; /* the weight of the files that were included more than once */
} Layering;

static Node *refuse(Job *job, RuleId rule, Place place, const char *message, const char *help) {
    refuse_input(job, rule, place, message, help);
    return NULL;
}

static Node *require_map(Job *job, Node *root) {
    if (root == NULL || root->kind == NODE_MAP) {
        return root;
    }
    return refuse(job, RULE_BAD_VALUE, node_place(root),
                  root->kind == NODE_NULL
                      ? "the file is empty"
                      : "this is not a mission: its top level is not a mapping of keys to values",
                  "A mission starts with `lodlint: 1`. Give a recording to `simulate --path`, and "
                  "name a table under the mission's `tables`.");
}

/* A number, quoted or not; 0 for anything else. */
static double number_of(const Node *node) {
    double number = node != NULL && node->kind == NODE_NUMBER ? node->number : 0;
    if (node != NULL && node->kind == NODE_TEXT &&
        native_scalar_kind(node->text, strlen(node->text), &number) != NODE_NUMBER) {
        return 0;
    }
    return number;
}

/* The binder sees only the main file's version, so a layer's is checked and dropped here. */
static Node *check_version(Job *job, Node *layer) {
    const Node *version = node_find(layer, "lodlint");
    if (version == NULL) {
        return layer;
    }
    if (number_of(version) != FORMAT_VERSION) {
        return refuse(job, RULE_BAD_VALUE, node_place(version),
                      "unknown format version: this lodlint reads version 1",
                      "Write `lodlint: 1`, or update lodlint.");
    }
    node_remove(layer, "lodlint");
    return layer;
}

/* A path written on Windows may have backslashes, and letters in another case than on disk. */
static const char *locate(Job *job, const char *from, const Node *entry, const char *what) {
    const char *folder = path_folder(&job->arena, from);
    const char *path = path_join(&job->arena, folder, entry->text);
    if (file_kind(path) != FILE_ABSENT) {
        return path;
    }
    const char *found =
        path_is_absolute(entry->text) ? NULL : file_find_caseless(&job->arena, folder, entry->text);
    if (found == NULL) {
        const bool escaped = strpbrk(entry->text, "\a\b\f\n\r\t\v\x1B") != NULL;
        job_fail(job, "%s: cannot open the %s %s: there is no such file%s",
                 place_text(&job->arena, node_place(entry)), what, path,
                 escaped ? " (a backslash in double quotes starts an escape: use /)" : "");
    }
    return found;
}

static bool read_table(Job *job, const char *from, Node *document, const Node *entry) {
    const TableKind kind = tables_kind(job, entry);
    if (kind == TABLE_KIND_COUNT || entry->kind == NODE_NULL) {
        return true;
    }
    if (entry->kind != NODE_TEXT || entry->text[0] == '\0') {
        refuse(job, RULE_BAD_VALUE, node_place(entry), "a table must be given by its file's name",
               TABLES_HELP);
        return false;
    }
    const char *path = locate(job, from, entry, "table");
    const Source *source =
        path != NULL ? source_read_text(job, text_equal(path, "-") ? "./-" : path, LIMIT_FILE_BYTES)
                     : NULL;
    return source != NULL && tables_add(job, document, kind, source);
}

/* Puts the rows of its tables into the document, which may be NULL. */
static Node *read_tables(Job *job, const char *from, Node *document) {
    const Node *tables = node_find(document, "tables");
    if (tables == NULL) {
        return document;
    }
    node_remove(document, "tables");
    if (tables->kind != NODE_MAP && tables->kind != NODE_NULL) {
        return refuse(job, RULE_BAD_VALUE, node_place(tables),
                      "`tables` must say which list each file holds", TABLES_HELP);
    }
    bool good = true;
    NODE_EACH (entry, tables) {
        good =
            (text_starts_with(entry->key, "x-") || read_table(job, from, document, entry)) && good;
    }
    return good ? document : NULL;
}

/* An included or overlaid file, as it stands. */
static Node *read_layer(Layering *layering, const char *path) {
    Job *job = layering->job;
    Node *layer = formats_read(job, path, &layering->options);
    if (layer != NULL && layer->kind == NODE_NULL) {
        layer = node_new(&job->arena, NODE_MAP, node_place(layer));
    }
    return read_tables(job, path, check_version(job, require_map(job, layer)));
}

static bool may_enter(Layering *layering, const char *real, const Node *entry) {
    Job *job = layering->job;
    for (size_t i = 0; i < layering->depth; i++) {
        if (text_equal(layering->chain[i], real)) {
            refuse(job, RULE_BAD_VALUE, node_place(entry),
                   arena_format(&job->arena, "include cycle: %s leads back to itself", entry->text),
                   "Remove this include, and move what both files need to a third.");
            return false;
        }
    }
    if (layering->depth > LIMIT_INCLUDE_DEPTH) {
        findings_add(&job->findings, RULE_LIMIT, node_place(entry),
                     "includes are nested more than %d deep", LIMIT_INCLUDE_DEPTH);
        return false;
    }
    return true;
}

static Node *charge_repeat(Layering *layering, Node *layer, const Node *entry) {
    overlay_drop_appended(layer);
    (void)tree_weigh(layer, &layering->repeated);
    layering->repeated += REPEAT_WEIGHT + (layer->source != NULL ? layer->source->length / 8 : 0);
    if (layering->repeated > LIMIT_ALIAS_NODES) {
        return refuse(layering->job, RULE_LIMIT, node_place(entry),
                      "the same files are included too many times over", "Include each file once.");
    }
    return layer;
}

static Node *expand(Layering *layering, const char *path, Node *document);

static Node *read_include(Layering *layering, const char *from, const Node *entry) {
    Job *job = layering->job;
    if (entry->kind != NODE_TEXT || entry->text[0] == '\0') {
        return refuse(job, RULE_BAD_VALUE, node_place(entry), "`include` must list file names",
                      "Write it as `include: [folk.contract.json]`.");
    }
    const char *path = locate(job, from, entry, "included file");
    if (path == NULL) {
        return NULL;
    }
    path = text_equal(path, "-") ? "./-" : path;
    const char *real = file_real_path(&job->arena, path);
    real = real != NULL ? real : path;
    if (!may_enter(layering, real, entry)) {
        return NULL;
    }
    const bool repeated = name_map_add(&layering->included, real, 0) != NONE;
    if (!repeated && layering->options.on_include != NULL) {
        layering->options.on_include(real, layering->options.context);
    }
    Node *layer = read_layer(layering, path);
    return expand(layering, path,
                  layer != NULL && repeated ? charge_repeat(layering, layer, entry) : layer);
}

/* The files that `include` names, each over its own includes, as the items of a list. */
static Node *read_includes(Layering *layering, const char *from, const Node *include) {
    const bool several = include->kind == NODE_LIST;
    Node *layers = node_new(&layering->job->arena, NODE_LIST, NO_PLACE);
    for (const Node *entry = several ? include->first : include; entry != NULL;
         entry = several ? entry->next : NULL) {
        Node *layer = read_include(layering, from, entry);
        if (layer == NULL) {
            return NULL;
        }
        node_append(layers, layer);
    }
    return layers;
}

/* Lays the document, which may be NULL, over what it includes. */
static Node *expand(Layering *layering, const char *path, Node *document) {
    const Node *include = node_find(document, "include");
    if (document == NULL || include == NULL) {
        return document;
    }
    node_remove(document, "include");
    if (include->kind == NODE_NULL) {
        return document;
    }
    layering->chain[layering->depth++] = file_real_path(&layering->job->arena, path);
    Node *layers = read_includes(layering, path, include);
    layering->depth--;
    if (layers == NULL) {
        return NULL;
    }
    Node *base = node_new(&layering->job->arena, NODE_MAP, node_place(document));
    node_append(layers, document);
    overlay_merge_each(base, layers);
    return base;
}

/* The `--with` files, each over its includes, as the items of a list. */
static Node *read_overlays(Layering *layering) {
    Node *overlays = node_new(&layering->job->arena, NODE_LIST, NO_PLACE);
    for (size_t i = 0; i < layering->options.overlay_count; i++) {
        const char *path = layering->options.overlays[i];
        Node *layer = expand(layering, path, read_layer(layering, path));
        if (layer == NULL) {
            return NULL;
        }
        node_append(overlays, layer);
    }
    return overlays;
}

static bool apply_settings(const Layering *layering, Node *document) {
    for (size_t i = 0; i < layering->options.setting_count; i++) {
        if (!overlay_setting(layering->job, document, layering->options.settings[i])) {
            return false;
        }
    }
    return true;
}

/* A game's reader draws from the seed, so it must know beforehand what will be laid over it. */
static uint32_t final_seed(const Node *overlays, const Node *settings) {
    const Node *seed = NULL;
    NODE_EACH (overlay, overlays) {
        seed = node_find(overlay, "seed") != NULL ? node_find(overlay, "seed") : seed;
    }
    const double value =
        number_of(node_find(settings, "seed") != NULL ? node_find(settings, "seed") : seed);
    return value >= 0 && value <= UINT32_MAX ? (uint32_t)value : 0;
}

static Node *lay_over(const Layering *layering, Node *document, const Node *overlays) {
    overlay_merge_each(document, overlays);
    const Node *entities = node_find(document, "entities");
    if (entities != NULL && entities->count > LIMIT_ENTITIES) {
        refuse_entity_count(layering->job, node_key_place(entities));
        return NULL;
    }
    return apply_settings(layering, document) ? preset_expand(layering->job, document) : NULL;
}

Node *read_document(Job *job, const char *path, const ReadOptions *options) {
    Layering layering = {.job = job, .options = *options};
    layering.options.only_if_mission = false;
    Node *settings = node_new(&job->arena, NODE_MAP, NO_PLACE);
    const Node *overlays = apply_settings(&layering, settings) ? read_overlays(&layering) : NULL;
    Node *document = NULL;
    if (job->originals != NULL) {
        job->originals->overlay_count = job->originals->list.count;
    }
    if (overlays != NULL) {
        ReadOptions own = *options;
        own.seed = layering.options.seed = final_seed(overlays, settings);
        document = expand(&layering, path,
                          read_tables(job, path, require_map(job, formats_read(job, path, &own))));
    }
    name_map_free(&layering.included);
    return document != NULL ? lay_over(&layering, document, overlays) : NULL;
}
