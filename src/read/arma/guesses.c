/* The wording of the assumptions: each guess once, with the way to override it. */
#include "read/arma/guesses.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text.h"
#include "read/arma/waypoints.h"

#include <inttypes.h>

enum {
    MOST_LINES_LISTED = 20
};

typedef struct {
    const Scenario *scenario;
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

static void assume_at(const Writer *writer, const char *what, const char *noun,
                      const Places *places) {
    Buffer lines = {0};
    for (size_t i = 0; i < places->count && i < MOST_LINES_LISTED; i++) {
        const Place place = places->items[i];
        if (!place.source->binary) {
            buffer_format(&lines, "%s%s:%" PRIu32, i == 0 ? ", at " : ", ",
                          path_name(place_path(writer->arena, place)), place_line(place).line);
        }
    }
    if (places->count > 0) {
        assume(writer, "%s: %zu %s%s%s%s.", what, places->count, noun, text_plural(places->count),
               buffer_text(&lines),
               lines.length > 0 && places->count > MOST_LINES_LISTED ? " and elsewhere" : "");
    }
    buffer_free(&lines);
}

static void assume_file(const Writer *writer) {
    const Scenario *scenario = writer->scenario;
    const double version = scenario->version;
    if (scenario->eden ? version < 51 || version > 54 : version != 11 && version != 12) {
        assume(writer, "The file's version (%s) is not one that lodlint knows; it is read as %s.",
               version > 0 ? number_text(version).text : "none",
               scenario->eden ? "Eden's 51 to 54" : "the 2D editor's 11 and 12");
    }
    if (scenario->mission == NULL) {
        assume(writer, "The file has no class Mission, so it is read as an empty scenario.");
    }
    if (scenario->miscounted_lists > 0) {
        assume(writer, "In %zu list%s `items` is not the number of items; all of them are read.",
               scenario->miscounted_lists, text_plural(scenario->miscounted_lists));
    }
    assume_at(writer, "Left out for a dataType that lodlint does not know", "item",
              &scenario->flaws[FLAW_DATA_TYPE]);
    assume_at(writer, "Left out for a position that is not on any map", "item",
              &scenario->flaws[FLAW_POSITION]);
    assume_at(writer, "Kept at height 0, for a height that is huge or no number", "item",
              &scenario->flaws[FLAW_HEIGHT]);
    assume_at(writer, "Left at the default, for want of a value", "key",
              &scenario->config->skipped);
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
    const Scenario *scenario = writer->scenario;
    size_t counts[KIND_COUNT] = {0};
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        counts[object->kind] += !object->crewed && (object->item.traits & TRAIT_SPAWNED) == 0;
    }
    const size_t empty = counts[KIND_EMPTY_VEHICLE];
    const size_t props = counts[KIND_PROP];
    if (!scenario->eden && scenario->objects.count > 0) {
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

static void assume_slots(const Writer *writer) {
    const Scenario *scenario = writer->scenario;
    size_t slots = 0;
    for (size_t i = 0; i < scenario->objects.count; i++) {
        slots += scenario->objects.items[i].playable;
    }
    if (slots > 1 && !scenario->slots_have_no_ai) {
        assume(writer,
               "Of the %zu playable slots, those that nobody plays are taken as switched off in "
               "the lobby, so they are no AI. The mission has no disabledAI = 1, so the game may "
               "fill them; --set empty_slots=ai does.",
               slots);
    }
}

static void assume_spawning(const Writer *writer) {
    const Scenario *scenario = writer->scenario;
    size_t unweighed = 0;
    for (size_t i = 0; i < scenario->unread.count; i++) {
        unweighed += scenario->unread.items[i].spawner != NULL;
    }
    if (unweighed > 0) {
        assume_kind(
            writer, ASSUMED_UNAPPLIED,
            arena_format(writer->arena,
                         "AI created by script is not counted in full (%zu call%s or kind%s "
                         "of module); `check` lists them, with lines for `spawners`.",
                         unweighed, text_plural(unweighed), text_plural(unweighed)));
    }
    if (scenario->spawns_on_each_client) {
        assume(writer, "AI that the server and every other machine each create is counted once; a "
                       "test of isServer makes that true in the game.");
    }
    if (scenario->has_templates) {
        assume(writer,
               "AI that is synchronised with a spawning module is counted, though it may be a "
               "template that the module deletes; a row of `spawners` can say `template: true`.");
    }
}

static void assume_caching(const Writer *writer) {
    if (writer->scenario->caching_module != NULL) {
        assume(writer,
               "The module %s may freeze distant AI in its own way, which is not modelled; --with "
               "can set a group's dynamic.",
               writer->scenario->caching_module);
    }
}

static bool is_listed_call(const Unread *unread, const char *command) {
    return !unread->is_overruled && unread->command != NULL && text_equal(unread->command, command);
}

/* For the reports that have no coverage. */
static void assume_unapplied(const Writer *writer, const char *command) {
    const Scenario *scenario = writer->scenario;
    Buffer places = {0};
    const Unread *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < scenario->unread.count; i++) {
        const Unread *unread = &scenario->unread.items[i];
        if (is_listed_call(unread, command) &&
            (last == NULL || !text_equal(last->where, unread->where))) {
            last = unread;
            if (++count <= MOST_LINES_LISTED) {
                buffer_format(&places, "%s%s", count > 1 ? ", " : "", unread->where);
            }
        }
    }
    if (count > MOST_LINES_LISTED) {
        buffer_format(&places, " and %zu more", count - MOST_LINES_LISTED);
    }
    if (last != NULL) {
        const bool is_distance = text_starts_with(last->key, "activation.distances");
        assume_kind(writer, ASSUMED_UNAPPLIED,
                    arena_format(writer->arena,
                                 "Not applied, as it depends on a condition, a variable or the "
                                 "machine: %s at %s; --with can set %s.",
                                 command, buffer_text(&places),
                                 is_distance ? "activation.distances" : last->key));
    }
    buffer_free(&places);
}

static void assume_scripts(const Writer *writer) {
    const Scenario *scenario = writer->scenario;
    NameMap commands = {0};
    for (size_t i = 0; i < scenario->unread.count; i++) {
        const char *command = scenario->unread.items[i].command;
        if (command != NULL && name_map_add(&commands, command, 0) == NONE) {
            assume_unapplied(writer, command);
        }
    }
    name_map_free(&commands);
    if (scenario->unread_scripts > 0) {
        assume_kind(writer, ASSUMED_UNAPPLIED,
                    arena_format(writer->arena,
                                 "%zu script%s could not be read to the end; `check` says which.",
                                 scenario->unread_scripts, text_plural(scenario->unread_scripts)));
    }
}

Node *guesses_list(const Scenario *scenario, const Node *document) {
    Arena *arena = &scenario->job->arena;
    const Writer writer = {scenario, arena, node_new(arena, NODE_LIST, NO_PLACE)};
    assume_file(&writer);
    assume_settings(&writer, document);
    assume_kinds(&writer);
    assume_speeds(&writer, document);
    assume_slots(&writer);
    assume_spawning(&writer);
    assume_caching(&writer);
    assume_scripts(&writer);
    for (size_t i = 0; i < scenario->assumptions.count; i++) {
        node_append(writer.list, assumption_to_node(arena, scenario->assumptions.items[i]));
    }
    return writer.list;
}
