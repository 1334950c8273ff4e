/* The configuration's options are applied first, so that those typed win or come after them. */
#include "cli/setup.h"

#include "base/text.h"
#include "cli/paths.h"
#include "cli/platform.h"
#include "read/overlay.h"

/* An overlay that is laid twice would add its events twice. */
static bool is_repeat(Arena *arena, const Options *options, GivenOption option) {
    for (size_t i = 0; option.spec->is_path && i < options->given.count; i++) {
        const GivenOption other = options->given.items[i];
        if (other.spec == option.spec &&
            text_equal(path_full(arena, other.value), path_full(arena, option.value))) {
            return true;
        }
    }
    return false;
}

/* Only `check` replays the configuration's recordings; the others replay what they are told to. */
static bool takes(CommandBit command, const OptionSpec *spec) {
    return (spec->commands & command) != 0 &&
           (command == FOR_CHECK || !text_equal(spec->name, "path"));
}

static void apply_entry(Arena *arena, Setup *setup, const MissionEntry *entry, const Options *typed,
                        CommandBit command) {
    for (size_t i = 0; i < entry->options.count; i++) {
        const GivenOption option = entry->options.items[i];
        if (!takes(command, option.spec) || is_repeat(arena, typed, option) ||
            is_repeat(arena, &setup->options, option)) {
            continue;
        }
        (void)option_apply(arena, &setup->options, option.spec, option.value);
        if (text_equal(option.spec->name, "with") || text_equal(option.spec->name, "set")) {
            ARRAY_PUSH(&setup->assumptions,
                       arena_format(arena, "%s adds --%s %s; --no-config leaves it out.",
                                    path_name(setup->config->path), option.spec->name,
                                    option.spec->is_path ? path_name(option.value) : option.value));
        }
    }
}

Setup setup_new(Arena *arena, Config *config, const Options *typed, CommandBit command,
                const char *path) {
    Setup setup = {.options = options_new(),
                   .command = command,
                   .config = config,
                   .full_path = path_full(arena, path)};
    for (size_t i = 0; config != NULL && i < config->missions.count; i++) {
        const MissionEntry *entry = &config->missions.items[i];
        if (config_matches(config, entry->pattern, setup.full_path)) {
            apply_entry(arena, &setup, entry, typed, command);
        }
    }
    for (size_t i = 0; i < typed->given.count; i++) {
        (void)option_apply(arena, &setup.options, typed->given.items[i].spec,
                           typed->given.items[i].value);
    }
    /* `check` makes a set-up for each of its operands, and none of them needs the whole list. */
    for (size_t i = 0; i < typed->operands.count && command != FOR_CHECK; i++) {
        ARRAY_PUSH(&setup.options.operands, typed->operands.items[i]);
    }
    setup.options.format = typed->format;
    return setup;
}

void setup_release(Setup *setup) {
    options_release(&setup->options);
    ARRAY_FREE(&setup->assumptions);
}

FailOn fail_on_level(const Options *options, const Config *config) {
    if (options->fail_on >= 0) {
        return (FailOn)options->fail_on;
    }
    return config != NULL && config->fail_on >= 0 ? (FailOn)config->fail_on : FAIL_ON_ERROR;
}

bool finding_fails(const Finding *finding, FailOn level) {
    return finding_blocks(finding) || (int)finding->severity >= (int)level;
}

const char *setup_find_stream(const TextList *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        if (text_equal(paths->items[i], "-")) {
            return "standard input";
        }
        if (platform_is_pipe(paths->items[i])) {
            return paths->items[i];
        }
    }
    return NULL;
}

void setup_refuse_streams(Job *job, const TextList *paths) {
    const char *stream = setup_find_stream(paths);
    if (stream != NULL) {
        job_fail(job,
                 "%s can be read only once, so it can serve one mission only; save it to a file",
                 stream);
    }
}

ReadOptions setup_read_options(const Setup *setup) {
    const Options *options = &setup->options;
    return (ReadOptions){.overlays = options->overlays.items,
                         .overlay_count = options->overlays.count,
                         .settings = options->settings.items,
                         .setting_count = options->settings.count,
                         .parameters = options->parameters.items,
                         .parameter_count = options->parameters.count,
                         .spawners =
                             setup->config != NULL ? setup->config->spawners : (Spawners){0},
                         .game_dir = options->game_dir,
                         .map = options->map,
                         .time_step = isnan(options->time_step) ? 0 : options->time_step,
                         .difficulty = options->difficulty};
}

static void add_assumption(Arena *arena, Node *document, const char *text) {
    const Node *written = node_find(document, "assumptions");
    if (document->kind == NODE_MAP && (written == NULL || written->kind == NODE_LIST)) {
        (void)node_append(node_ensure(arena, document, "assumptions", NODE_LIST, NO_PLACE),
                          node_new_text(arena, text, NO_PLACE));
    }
}

const Node *setup_read_document(const Setup *setup, Job *job, const char *path,
                                const ReadOptions *reading) {
    if (setup->config != NULL) {
        job->thresholds = setup->config->thresholds;
    }
    job->encoding = setup->options.encoding;
    Node *document = read_document(job, path, reading);
    for (size_t i = 0; document != NULL && i < setup->assumptions.count; i++) {
        add_assumption(&job->arena, document, setup->assumptions.items[i]);
    }
    for (size_t i = 0; document != NULL && i < setup->options.fired.count; i++) {
        const char *missing = overlay_fire(&job->arena, document, setup->options.fired.items[i]);
        /* These two open several missions, and only some may have the trigger. */
        if (missing != NULL && (setup->command & (FOR_CHECK | FOR_COMPARE)) != 0) {
            findings_add(&job->findings, RULE_EVENT_IGNORED, node_place_of(document, "triggers"),
                         "%s", missing);
        } else if (missing != NULL) {
            job_fail(job, "%s", missing);
            return NULL;
        }
    }
    return document;
}

RecordingOptions setup_recording_options(const Setup *setup) {
    const Options *options = &setup->options;
    /* Each of these enums starts with "unstated", and goes on in the order of the choices. */
    return (RecordingOptions){.decimal = (DecimalMark)(options->decimal + 1),
                              .yaw_zero = (YawZero)(options->yaw_zero + 1),
                              .up = (UpAxis)(options->up + 1),
                              .time_unit = options->time_unit,
                              .time_step = isnan(options->time_step) ? 0 : options->time_step,
                              .eye_height =
                                  isnan(options->eye_height) ? NULL : &options->eye_height,
                              .columns = options->columns.items,
                              .column_count = options->columns.count};
}

const Recording *setup_read_recording(const Setup *setup, Job *job, const Mission *mission,
                                      const char *path) {
    const RecordingOptions stated = setup_recording_options(setup);
    const Recording *recording =
        path != NULL ? recording_read(job, path, mission, &stated) : recording_of_own(job, mission);
    return recording != NULL && recording_fits(job, mission, recording) ? recording : NULL;
}

Index setup_find_camera(const Setup *setup, Job *job, const Recording *recording,
                        const char *path) {
    const Index camera = recording_find_camera(recording, setup->options.camera);
    if (camera == NONE) {
        job_fail(job, "%s has no player \"%s\" to be the camera", path, setup->options.camera);
    }
    return camera;
}
