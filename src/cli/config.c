/* Finding the configuration that governs a path, and applying it to findings. */
#include "cli/config.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "cli/paths.h"

static const char *const CONFIG_NAMES[] = {".lodlint.yaml", ".lodlint.yml"};

Configs configs_new(Job *job, const Options *options) {
    return (Configs){.job = job, .options = options};
}

bool config_has_name(const char *path) {
    for (size_t i = 0; i < COUNT_OF(CONFIG_NAMES); i++) {
        if (text_equal_caseless(path_name(path), CONFIG_NAMES[i])) {
            return true;
        }
    }
    return false;
}

static Config *load(Configs *configs, const char *path) {
    Config *config = config_read(configs->job, path);
    ARRAY_PUSH(&configs->loaded, config);
    return config;
}

static Config *load_in_folder(Configs *configs, const char *folder) {
    Arena *arena = &configs->job->arena;
    for (size_t i = 0; i < COUNT_OF(CONFIG_NAMES); i++) {
        const char *path = path_join(arena, folder, CONFIG_NAMES[i]);
        const FileKind kind = file_kind(path);
        if (kind == FILE_ABSENT && !file_is_link(path)) {
            continue;
        }
        const char *shown = path_relative(arena, path_full(arena, "."), path);
        if (kind == FILE_PLAIN) {
            return load(configs, shown);
        }
        job_fail(configs->job, "cannot read the configuration %s: it is %s; --no-config uses none",
                 shown, kind == FILE_ABSENT ? "a link that leads to no file" : "not a plain file");
    }
    return NULL;
}

/* It recurses once for each part of a path that exists. */
static Config *nearest_to_folder(Configs *configs, const char *folder) {
    const Index known = name_map_find(&configs->folders, folder);
    if (known != NONE) {
        return configs->nearest.items[known];
    }
    Config *config = load_in_folder(configs, folder);
    const char *parent = path_folder(&configs->job->arena, folder);
    if (config == NULL && path_is_absolute(parent) && !text_equal(parent, folder)) {
        config = nearest_to_folder(configs, parent);
    }
    (void)name_map_add(&configs->folders, folder, (Index)configs->nearest.count);
    ARRAY_PUSH(&configs->nearest, config);
    return config;
}

Config *configs_nearest(Configs *configs, const char *path) {
    if (configs->options->no_config) {
        return NULL;
    }
    if (configs->options->config != NULL) {
        return configs->loaded.count > 0 ? configs->loaded.items[0]
                                         : load(configs, configs->options->config);
    }
    Arena *arena = &configs->job->arena;
    const char *folder = file_kind(path) == FILE_FOLDER ? path : path_folder(arena, path);
    const char *full = file_real_path(arena, folder);
    return full != NULL ? nearest_to_folder(configs, full) : NULL;
}

void configs_release(Configs *configs) {
    for (size_t i = 0; i < configs->loaded.count; i++) {
        Config *config = configs->loaded.items[i];
        for (size_t entry = 0; entry < config->missions.count; entry++) {
            ARRAY_FREE(&config->missions.items[entry].options);
        }
        ARRAY_FREE(&config->missions);
        ARRAY_FREE(&config->ignores);
        ARRAY_FREE(&config->excludes);
    }
    ARRAY_FREE(&configs->loaded);
    ARRAY_FREE(&configs->nearest);
    name_map_free(&configs->folders);
}

bool config_matches(const Config *config, const char *pattern, const char *full_path) {
    Arena arena = {0};
    const bool matches =
        pattern_matches_path(pattern, path_relative(&arena, config->folder, full_path));
    arena_release(&arena);
    return matches;
}

bool config_excludes(const Config *config, const char *full_path) {
    for (size_t i = 0; config != NULL && i < config->excludes.count; i++) {
        if (config_matches(config, config->excludes.items[i], full_path)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    Config *config;
    const char *mission_path;
    const Source *source; /* of the last finding, since most findings share theirs */
    const char *source_path;
    Arena arena;
} Sieve;

static bool covers_place(Sieve *sieve, const Ignore *ignore, Place place) {
    if (ignore->file == NULL || config_matches(sieve->config, ignore->file, sieve->mission_path)) {
        return true;
    }
    if (place.source != NULL && place.source != sieve->source) {
        sieve->source = place.source;
        sieve->source_path = path_full(&sieve->arena, place_path(&sieve->arena, place));
    }
    return place.source != NULL && config_matches(sieve->config, ignore->file, sieve->source_path);
}

/* Marks every ignore that covers it, so that none of them is called unused. */
static bool ignores_entity(Sieve *sieve, const Finding *finding, const char *entity) {
    bool ignored = false;
    for (size_t i = 0; i < sieve->config->ignores.count; i++) {
        Ignore *ignore = &sieve->config->ignores.items[i];
        if ((ignore->rule == RULE_COUNT || ignore->rule == finding->rule) &&
            (ignore->entity == NULL ||
             (entity != NULL && pattern_matches_name(ignore->entity, entity))) &&
            covers_place(sieve, ignore, finding->place)) {
            ignore->used = ignored = true;
        }
    }
    return ignored;
}

/* A grouped finding goes only when all of its members are ignored, or the item that holds them. */
static bool is_ignored(Sieve *sieve, const Finding *finding) {
    bool all_members = finding->members.count > 0;
    bool entity_is_member = false;
    for (size_t i = 0; i < finding->members.count; i++) {
        all_members &= ignores_entity(sieve, finding, finding->members.items[i]);
        entity_is_member |= text_equal(finding->members.items[i], finding->entity);
    }
    return all_members || (!entity_is_member && ignores_entity(sieve, finding, finding->entity));
}

static bool stays(const Finding *finding, void *context) {
    Sieve *sieve = context;
    return finding_blocks(finding) ||
           (!is_ignored(sieve, finding) && !sieve->config->grades[finding->rule].off);
}

void config_apply(Config *config, const char *full_path, Findings *findings) {
    if (config == NULL) {
        return;
    }
    Sieve sieve = {.config = config, .mission_path = full_path};
    findings_filter(findings, stays, &sieve);
    arena_release(&sieve.arena);
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (config->grades[finding->rule].regraded && !finding->is_unsure) {
            finding->severity = config->grades[finding->rule].severity;
        }
    }
}
