/* The `spawners` of a configuration. */
#include "cli/config_reader.h"

#include "base/number.h"
#include "base/pattern.h"

static const double LARGEST_FACTOR = 1e6;

static void read_factor(ConfigReader *reader, const Node *node, const char *key, Spawner *spawner,
                        SpawnerAmount *amount) {
    SpawnerFactor factor = {0};
    const bool is_module = spawner->kind == SPAWNER_MODULE;
    const bool is_number = node_read_number(node, &factor.number);
    if (is_number && !(factor.number >= 0 && factor.number <= LARGEST_FACTOR)) {
        (void)reader_reject(reader, node_place(node), "%s must be from 0 to %s", key,
                            number_grouped(LARGEST_FACTOR, 0).text);
    } else if (!is_number && (!is_module || node->kind != NODE_TEXT || node->text[0] == '\0')) {
        (void)reader_reject(reader, node_place(node), "%s must be a number%s", key,
                            is_module ? ", or the end of an attribute's name"
                                      : "; only a module has attributes");
    } else if (amount->count == SPAWNER_MOST_FACTORS) {
        (void)reader_reject(reader, node_place(node), "%s may have at most %d factors", key,
                            SPAWNER_MOST_FACTORS);
    } else {
        factor.attribute = is_number ? NULL : node->text;
        amount->factors[amount->count++] = factor;
    }
}

static void read_amount(ConfigReader *reader, const Node *node, Spawner *spawner,
                        SpawnerAmount *amount) {
    for (const Node *item = node != NULL ? config_first_item(node) : NULL; item != NULL;
         item = config_next_item(node, item)) {
        read_factor(reader, item, node->key, spawner, amount);
    }
}

static void read_name(ConfigReader *reader, const Node *map, Spawner *spawner) {
    size_t names = 0;
    for (SpawnerKind kind = 0; kind < SPAWNER_KIND_COUNT; kind++) {
        const Node *name = node_find(map, SPAWNER_KIND_NAMES[kind]);
        const char *pattern = name != NULL ? reader_path(reader, name, name->key) : NULL;
        names += name != NULL;
        if (pattern != NULL) {
            spawner->kind = kind;
            spawner->pattern = pattern_lower_case(reader->arena, pattern);
        }
    }
    if (names != 1) {
        (void)reader_reject(
            reader, node_place(map),
            "a spawner needs exactly one of \"module\", \"script\" and \"function\"");
    }
}

static bool read_spawner(ConfigReader *reader, const Node *map, Spawner *spawner) {
    static const char *const KEYS[] = {"module",   "script",   "function", "count",
                                       "distance", "template", NULL};
    const size_t mistakes = reader->job->findings.list.count;
    *spawner = (Spawner){0};
    NODE_EACH (item, map) {
        (void)reader_key(reader, item, KEYS, "spawners key");
    }
    read_name(reader, map, spawner);
    read_amount(reader, node_find(map, "count"), spawner, &spawner->count);
    read_amount(reader, node_find(map, "distance"), spawner, &spawner->distance);
    const Node *takes_templates = node_find(map, "template");
    if (takes_templates != NULL && takes_templates->kind != NODE_BOOL) {
        (void)reader_reject(reader, node_place(takes_templates), "template must be true or false");
    } else if (takes_templates != NULL) {
        spawner->takes_templates = takes_templates->number != 0;
    }
    if (reader->job->findings.list.count > mistakes) {
        return false;
    }
    return spawner->count.count > 0 || spawner->takes_templates ||
           reader_reject(reader, node_place(map),
                         "a spawner needs a \"count\", which may be 0, or \"template: true\"");
}

void config_read_spawners(ConfigReader *reader, const Node *node) {
    Spawner *items = ARENA_NEW(reader->arena, Spawner, node->kind == NODE_LIST ? node->count : 1);
    size_t count = 0;
    for (const Node *item = config_first_item(node); item != NULL;
         item = config_next_item(node, item)) {
        count += reader_is_map(reader, item, "an entry of spawners") &&
                 read_spawner(reader, item, &items[count]);
    }
    reader->config->spawners = (Spawners){items, count};
}
