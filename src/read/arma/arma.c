/* Finds the mission.sqm and the scripts in what the user gave, and takes them through the reader:
 * bytes, config, scenario, scripts, document. */
#include "read/arma/arma.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/gzip.h"
#include "base/input_limits.h"
#include "base/overwrite.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/arma/modules.h"
#include "read/arma/scripts.h"
#include "read/arma/triggers.h"
#include "read/refusal.h"

#include <string.h>

static const char MISSION_FILE[] = "mission.sqm";

enum {
    LAST_CLASSIC_VERSION = 12
};

bool arma_is_candidate(const char *path) {
    return text_ends_with_caseless(path, ".sqm") || text_ends_with_caseless(path, ".pbo");
}

static bool is_named_archive(const char *path) {
    return text_ends_with_caseless(path, ".pbo") || text_ends_with_caseless(path, ".ebo");
}

static bool starts_as_config(const Source *raw) {
    return config_starts_as_binary(raw) || config_starts_as_text(raw);
}

bool arma_recognizes(const Source *raw) {
    if (starts_as_config(raw) || pbo_recognizes(raw)) {
        return true;
    }
    const bool may_be_native =
        strstr(raw->bytes, "lodlint:") != NULL || strstr(raw->bytes, "\"lodlint\"") != NULL;
    return (arma_is_candidate(raw->path) || is_named_archive(raw->path)) && !may_be_native;
}

static const char *find_mission_file(Arena *arena, const char *folder) {
    const char *path = gzip_find_file(arena, folder, MISSION_FILE);
    return path != NULL && file_kind(path) == FILE_PLAIN ? path : NULL;
}

bool arma_is_mission_folder(const char *path) {
    Arena scratch = {0};
    const bool found = find_mission_file(&scratch, path) != NULL;
    arena_release(&scratch);
    return found;
}

/* A title that starts with @ or $ is a key into a table of translations. */
static const char *find_title(const Scenario *scenario) {
    const Config *config = scenario->config;
    const char *const titles[] = {
        config_text_at(config, config_find(config, scenario->mission, "Intel"), "briefingName"),
        config_text_at(config, config_find(config, &config->root, "ScenarioData"), "onLoadName")};
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (titles[i] != NULL && titles[i][0] != '@' && titles[i][0] != '$') {
            return titles[i];
        }
    }
    return NULL;
}

static const char *name_from_path(Arena *arena, const char *path) {
    const char *name = gzip_plain_name(arena, path_name(path));
    if (script_files_belong_to(path)) {
        const char *folder = file_real_path(arena, path_folder(arena, path));
        name = folder != NULL ? path_name(folder) : name;
    }
    const size_t extension = arma_is_candidate(name) ? strlen(".sqm") : 0;
    return source_decode_span(arena, arena_span(arena, name, strlen(name) - extension),
                              strlen(name) - extension);
}

const char *arma_terrain(Arena *arena, const Source *source) {
    const char *path = source->member != NULL ? source->member : source->path;
    if (!script_files_belong_to(path)) {
        return NULL;
    }
    const bool in_inner_folder = source->member != NULL && path_name(path) != path;
    const char *suffix = strrchr(in_inner_folder ? path_name(path_folder(arena, path))
                                                 : name_from_path(arena, source->path),
                                 '.');
    return suffix != NULL && text_is_letter(suffix[1]) ? suffix + 1 : NULL;
}

static bool is_from_eden(const Scenario *scenario) {
    const Config *config = scenario->config;
    if (config_find(config, scenario->mission, "Entities") != NULL) {
        return true;
    }
    return scenario->version > LAST_CLASSIC_VERSION &&
           config_find(config, scenario->mission, "Groups") == NULL &&
           config_find(config, scenario->mission, "Vehicles") == NULL;
}

/* Finds the object past the limit, before memory is spent on the others. */
static const Entry *find_excess(const Scenario *scenario, const Entry *parent, size_t *count) {
    const Config *config = scenario->config;
    CONFIG_EACH_CLASS(entry, parent) {
        const bool is_object =
            scenario->eden
                ? config_text_is(config, config_find(config, entry, "dataType"), "Object")
                : config_find(config, entry, "vehicle") != NULL;
        if (is_object && ++*count > LIMIT_ENTITIES) {
            return entry;
        }
        const Entry *excess = is_object ? NULL : find_excess(scenario, entry, count);
        if (excess != NULL) {
            return excess;
        }
    }
    return NULL;
}

static bool read_scenario(Scenario *scenario) {
    const Config *config = scenario->config;
    Job *job = scenario->job;
    const double version = config_number_at(config, &config->root, "version", 0);
    scenario->version = isfinite(version) ? version : 0;
    scenario->eden = is_from_eden(scenario);
    size_t count = 0;
    const Entry *excess = config->entry_count > LIMIT_ENTITIES
                              ? find_excess(scenario, scenario->mission, &count)
                              : NULL;
    if (excess != NULL) {
        refuse_entity_count(job, config_place(config, excess));
        return false;
    }
    scenario->name = find_title(scenario);
    if (scenario->name == NULL) {
        scenario->name = name_from_path(&job->arena, scenario->file->path);
    }
    scenario_read_friendship(scenario);
    (scenario->eden ? scenario_read_eden : scenario_read_classic)(scenario);
    triggers_find_areas(scenario);
    return !job_stopped(job);
}

/* Eden writes no class Mission until something is placed, but always these. */
static bool is_empty_scenario(const Config *config) {
    return config_find(config, &config->root, "version") != NULL &&
           config_find(config, &config->root, "EditorData") != NULL;
}

static Node *read_config(const Config *config, const Source *file, ScriptFiles *scripts,
                         const ReadOptions *options) {
    Job *job = config->job;
    Scenario scenario = {.job = job,
                         .file = file,
                         .config = config,
                         .mission = config_find(config, &config->root, "Mission")};
    if (scenario.mission != NULL ? scenario.mission->kind != ENTRY_CLASS
                                 : !is_empty_scenario(config)) {
        refuse_syntax(
            job, place_of_file(file), "the file has no class Mission",
            "Give lodlint a mission.sqm as the game's editor saves it; this one may be cut "
            "short, or be another kind of config.");
        return NULL;
    }
    Node *document = NULL;
    if (read_scenario(&scenario) && scripts_apply(&scenario, scripts, options)) {
        modules_apply(&scenario, options->spawners);
        document = scenario_document(&scenario);
    }
    scenario_release(&scenario);
    return document;
}

static bool parse_text(Config *config, ScriptFiles *scripts, PlacedText *expanded) {
    const SqfProblem problem =
        config_has_directives(config->source)
            ? config_preprocess(config, &scripts->preprocessor, NONE, expanded)
            : (SqfProblem){0};
    if (problem.message != NULL) {
        refuse_input(config->job, problem.is_limit ? RULE_LIMIT : RULE_SYNTAX, problem.place,
                     problem.message, NULL);
    }
    return problem.message == NULL && config_parse_text(config);
}

/* Releases the scripts. */
static Node *read_mission(Job *job, Source *raw, ScriptFiles scripts, const ReadOptions *options) {
    Config config = {.job = job, .source = raw};
    PlacedText expanded = {0};
    script_files_open(job, &scripts);
    raw->binary = config_starts_as_binary(raw);
    const bool parsed = raw->binary
                            ? config_parse_binary(&config)
                            : source_decode(job, raw) && parse_text(&config, &scripts, &expanded);
    Node *document = parsed ? read_config(&config, raw, &scripts, options) : NULL;
    config_release(&config);
    placed_text_free(&expanded);
    script_files_release(&scripts);
    return document;
}

static void refuse_choice(Job *job, const Pbo *pbo, const Buffer *folders) {
    if (folders->length == 0) {
        refuse_syntax(job, place_of_file(pbo->source), "the PBO holds no mission.sqm",
                      "Give lodlint a mission's PBO; this one may be an addon.");
    } else {
        job_fail(job, "%s: choose one of its missions with --map:%s", pbo->source->path,
                 buffer_text(folders));
    }
}

/* A mission's PBO has its mission.sqm at the top; a campaign's or an addon's, in folders. */
static const PboFile *choose_mission(Job *job, const Pbo *pbo, const ReadOptions *options) {
    const PboFile *chosen = NULL;
    size_t matches = 0;
    Buffer folders = {0};
    for (size_t i = 0; i < pbo->file_count; i++) {
        const PboFile *file = &pbo->files[i];
        if (text_equal_caseless(file->name, MISSION_FILE)) {
            buffer_free(&folders);
            return file;
        }
        if (text_ends_with_caseless(file->name, "/mission.sqm")) {
            const char *folder = path_name(path_folder(&job->arena, file->name));
            buffer_format(&folders, " %s", folder);
            if (options->map == NULL || text_equal_caseless(folder, options->map)) {
                chosen = file;
                matches++;
            }
        }
    }
    if (matches != 1 && !options->only_if_mission) {
        refuse_choice(job, pbo, &folders);
    }
    buffer_free(&folders);
    return matches == 1 ? chosen : NULL;
}

static Node *read_archive(Job *job, Source *raw, const ReadOptions *options) {
    Pbo pbo;
    raw->binary = true;
    if (!pbo_open(job, raw, &pbo) || !pbo_verify(job, &pbo)) {
        return NULL;
    }
    const PboFile *file = choose_mission(job, &pbo, options);
    Source *mission = file != NULL ? pbo_extract(job, &pbo, file) : NULL;
    if (mission == NULL) {
        return NULL;
    }
    const char *prefix =
        arena_span(&job->arena, file->name, strlen(file->name) - strlen(MISSION_FILE));
    return read_mission(job, mission, script_files_in_pbo(&pbo, prefix), options);
}

Node *arma_read_file(Job *job, Source *raw, const ReadOptions *options) {
    if (!starts_as_config(raw) && (pbo_recognizes(raw) || is_named_archive(raw->path))) {
        return read_archive(job, raw, options);
    }
    const bool in_its_folder = script_files_belong_to(raw->path);
    if (in_its_folder) {
        overwrite_keep_folder(job, path_folder(&job->arena, raw->path));
    }
    return read_mission(job, raw,
                        in_its_folder
                            ? script_files_in_folder(job, path_folder(&job->arena, raw->path))
                            : (ScriptFiles){0},
                        options);
}

Node *arma_read_folder(Job *job, const char *path, const ReadOptions *options) {
    const char *file = find_mission_file(&job->arena, path);
    if (file == NULL) {
        if (!options->only_if_mission) {
            job_fail(job, "%s holds no mission.sqm", path);
        }
        return NULL;
    }
    Source *raw = source_read(job, file, LIMIT_FILE_BYTES);
    return raw != NULL ? arma_read_file(job, raw, options) : NULL;
}
