/* The wording of the assumptions: each guess once, with the way to override it. */
#include "read/arma/guesses.h"

#include "base/number.h"
#include "base/text.h"
#include "read/arma/waypoints.h"

typedef struct {
    const Scene *scene;
    Arena *arena;
    Node *list;
} Writer;

static void assume(const Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);

static void assume(const Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(writer->arena, format, arguments);
    va_end(arguments);
    node_append(writer->list, node_new_text(writer->arena, text, NO_PLACE));
}

static void assume_kind(const Writer *writer, AssumptionKind kind, const char *text) {
    node_append(writer->list,
                assumption_to_node(writer->arena, (Assumption){kind, text, NO_PLACE}));
}

static void assume_file(const Writer *writer) {
    const Scene *scene = writer->scene;
    const double version = scene->version;
    if (scene->eden ? version < 51 || version > 54 : version != 11 && version != 12) {
        assume(writer, "The file's version (%s) is not one that lodlint knows; it is read as %s.",
               version > 0 ? number_text(version).text : "none",
               scene->eden ? "Eden's 51 to 54" : "the 2D editor's 11 and 12");
    }
    if (scene->config->has_directives) {
        assume(writer, "The #include and #if lines in the mission file are not acted on.");
    }
    if (scene->miscounted_lists > 0) {
        assume(writer, "In %zu list%s `items` is not the number of items; all of them are read.",
               scene->miscounted_lists, text_plural(scene->miscounted_lists));
    }
    if (scene->unknown_items > 0) {
        assume(writer, "Left out for a dataType that lodlint does not know: %zu item%s.",
               scene->unknown_items, text_plural(scene->unknown_items));
    }
    if (scene->misplaced > 0) {
        assume(writer, "Left out for a position that is not on any map: %zu item%s.",
               scene->misplaced, text_plural(scene->misplaced));
    }
}

static void assume_settings(const Writer *writer, const Node *document) {
    const Node *view = node_follow(document, "view.distance");
    const Node *enabled = node_follow(document, "activation.enabled");
    if (view->source == NULL) {
        assume(writer,
               "The view distance is each player's own setting; it is taken as %s m unless --with "
               "or --set gives view.distance.",
               number_grouped(view->number, 0).text);
    }
    if (enabled != NULL && enabled->source == NULL) {
        assume(writer, "The 2D editor has no Dynamic Simulation; to try it, --with can set "
                       "activation.enabled and a group's dynamic.");
    }
}

static void assume_kinds(const Writer *writer) {
    const Scene *scene = writer->scene;
    size_t counts[KIND_COUNT] = {0};
    for (size_t i = 0; i < scene->objects.count; i++) {
        counts[scene->objects.items[i].kind] += !scene->objects.items[i].crewed;
    }
    const size_t empty = counts[KIND_EMPTY_VEHICLE];
    const size_t props = counts[KIND_PROP];
    if (!scene->eden && scene->objects.count > 0) {
        assume(writer,
               "Kinds are guessed from class names: %zu crewed vehicle%s, each without its crew, "
               "%zu empty vehicle%s and %zu prop%s; --with can set an entity's kind.",
               counts[KIND_VEHICLE], text_plural(counts[KIND_VEHICLE]), empty, text_plural(empty),
               props, text_plural(props));
    } else if (empty + props > 0) {
        assume(writer,
               "Objects without a crew are guessed to be %zu empty vehicle%s and %zu prop%s; "
               "--with can set an entity's kind.",
               empty, text_plural(empty), props, text_plural(props));
    }
}

static void assume_speeds(const Writer *writer, const Node *document) {
    NODE_EACH (group, node_find(document, "groups")) {
        if (node_find(group, "route") != NULL) {
            assume(writer, "%s", waypoints_assumption(writer->arena));
            return;
        }
    }
}

static void assume_presence(const Writer *writer) {
    const Scene *scene = writer->scene;
    if (scene->uncertain_presence > 0) {
        assume(writer,
               "Counted as present: %zu object%s with a probability of presence (%s expected); "
               "--with can set an entity's simulated to false.",
               scene->uncertain_presence, text_plural(scene->uncertain_presence),
               number_grouped(scene->expected_presence, 1).text);
    }
    if (scene->conditional_presence > 0) {
        assume(writer,
               "Counted as present: %zu object%s with a condition of presence; --with can set an "
               "entity's simulated to false.",
               scene->conditional_presence, text_plural(scene->conditional_presence));
    }
}

static void assume_spawning(const Writer *writer) {
    const Scene *scene = writer->scene;
    const size_t modules = scene->spawning_modules;
    if (modules > 0 || scene->spawning_script != NULL) {
        assume(writer,
               "AI created by script is not counted (%s); --with can add groups and entities.",
               modules > 0 ? arena_format(writer->arena, "%zu spawning module%s", modules,
                                          text_plural(modules))
                           : arena_format(writer->arena, "as at %s", scene->spawning_script));
    }
    if (scene->has_templates) {
        assume_kind(
            writer, ASSUMED_TEMPLATES_PRESENT,
            "AI that is synchronised with a spawning module is counted, though it may be a "
            "template that the module deletes; --with can set an entity's simulated to false.");
    }
}

static void assume_caching(const Writer *writer) {
    if (writer->scene->caching_module != NULL) {
        assume_kind(
            writer, ASSUMED_NO_CACHING,
            arena_format(
                writer->arena,
                "The module %s may freeze distant AI in its own way, which is not modelled; --with "
                "can set a group's dynamic.",
                writer->scene->caching_module));
    }
}

Node *guesses_list(const Scene *scene, const Node *document) {
    Arena *arena = &scene->job->arena;
    const Writer writer = {scene, arena, node_new(arena, NODE_LIST, NO_PLACE)};
    assume_file(&writer);
    assume_settings(&writer, document);
    assume_kinds(&writer);
    assume_speeds(&writer, document);
    assume_presence(&writer);
    assume_spawning(&writer);
    assume_caching(&writer);
    for (size_t i = 0; i < scene->assumptions.count; i++) {
        node_append(writer.list, assumption_to_node(arena, scene->assumptions.items[i]));
    }
    return writer.list;
}
