/* A text target's input is up to three files with a form feed between them. The first is for the
 * reader under test; the others are what it is used with, and may be left out. */
#include "targets.h"

#include "archives.h"
#include "base/source_read.h"
#include "base/text.h"
#include "editing.h"
#include "exercise.h"
#include "model/bind/bind.h"
#include "project_files.h"
#include "read/darkmod/classes.h"
#include "read/darkmod/translate.h"
#include "read/formats.h"
#include "read/native/skim.h"
#include "read/overlay.h"
#include "read/recording/recording.h"
#include "read/sqf/parser.h"
#include "read/sqf/preprocessor.h"
#include "read/tables.h"
#include "read/timing/timing.h"

#include <string.h>

/* Nothing can be under /dev/null, so a reader that looks for neighbouring files finds none. */
#define NO_FOLDER "/dev/null/"

enum {
    MOST_PARTS = 3
};

typedef struct {
    const char *name;     /* NULL after the last */
    const char *fallback; /* the content when the input leaves it out, or NULL for no file */
} Part;

struct FuzzTarget {
    const char *name;
    void (*run)(Exercise *exercise, Source *const *files);
    Part parts[MOST_PARTS];
};

static const ReadOptions LOAD = {.difficulty = -1, .lint_source = true};

static const char SQM[] =
    "version=54;class Mission{class Entities{items=2;"
    "class Item0{dataType=\"Group\";side=\"East\";id=0;class Attributes{name=\"squad\";};"
    "class Entities{items=1;class Item0{dataType=\"Object\";id=1;type=\"O_Soldier_F\";"
    "class PositionInfo{position[]={1,5,2};};class Attributes{name=\"guard\";};};};};"
    "class Item1{dataType=\"Object\";id=2;type=\"O_Truck_02_box_F\";"
    "class PositionInfo{position[]={900,5,2};};class Attributes{name=\"truck\";};};};};";

static const char MAP[] =
    "Version 2\n{\"classname\" \"worldspawn\"}"
    "{\"classname\" \"info_player_start\" \"name\" \"start\" \"origin\" \"128 256 8\"}"
    "{\"classname\" \"atdm:ai_guard\" \"name\" \"guard\" \"origin\" \"2000 1300 8\"}";

static const char SQUAD[] =
    "{\"lodlint\": 1, \"frame_rate\": 2, \"machines\": [\"hc1\"],"
    "\"groups\": [{\"id\": \"squad\"}], \"entities\": ["
    "{\"id\": \"lead\", \"group\": \"squad\", \"playable\": true, \"position\": [100, 100]},"
    "{\"id\": \"rifleman\", \"group\": \"squad\", \"position\": [110, 100]},"
    "{\"id\": \"sentry\", \"dynamic\": true, \"size\": 2, \"position\": [1300, 0]}]}";

static const char MANOR[] =
    "{\"lodlint\": 1, \"game\": \"darkmod\", \"meters_per_unit\": 0.0254, \"entities\": ["
    "{\"id\": \"player\", \"playable\": true, \"position\": [128, 256]},"
    "{\"id\": \"guard\", \"position\": [2000, 1300]}]}";

static const char VILLAGE[] =
    "{lodlint: 1, clock: {days: [mon, sat], scale: 3600}, links: [[home, inn]],"
    "locations: [{id: home, position: [0, 0]}, {id: inn, position: [30, 0]}],"
    "schedules: [{id: day, blocks: [{from: '08:00', to: '20:00', location: inn, priority: -1}]}],"
    "entities: [{id: anna, schedule: day, location: home}]}";

/* Its load varies along WALK, and it has findings for a configuration or a baseline to act on. */
static const char CAMP[] =
    "{\"lodlint\": 1, \"frame_rate\": 30, \"think\": {\"max_frames\": 40},"
    "\"budget\": {\"cost_us\": 60}, \"entities\": ["
    "{\"id\": \"guard\", \"dynamic\": true, \"count\": 9, \"spread\": 300, \"position\": [700, 0]},"
    "{\"id\": \"truck\", \"kind\": \"vehicle\", \"dynamic\": true, \"position\": [900, 0]},"
    "{\"id\": \"crate\", \"kind\": \"prop\", \"position\": [0, 0]}]}";
static const char WALK[] = "time,x,y\n0,0,0\n1,900,0\n2,0,0\n3,1500,0\n4,0,0\n";

static Node *read_mapping(Job *job, Source *raw) {
    Node *root = formats_read_source(job, raw, &LOAD);
    return root != NULL && root->kind == NODE_MAP ? root : NULL;
}

/* A mission, a recording and an overlay. */
static void run_mission(Exercise *exercise, Source *const *files) {
    Job *job = &exercise->job;
    Node *document = read_mapping(job, files[0]);
    Node *overlay = document != NULL && files[2] != NULL ? read_mapping(job, files[2]) : NULL;
    if (overlay != NULL) {
        overlay_merge(document, overlay);
    }
    const Mission *mission = exercise_mission(exercise, document);
    if (mission != NULL && files[1] != NULL) {
        exercise_recording(exercise, mission,
                           recording_read_source(job, files[1], mission, &(RecordingOptions){0}));
    } else if (mission != NULL) {
        exercise_tour(exercise, mission);
    }
}

/* Reading counts items only in files far larger than the fuzzer's. */
static void run_native(Exercise *exercise, Source *const *files) {
    (void)skim_value(files[0]->bytes, SIZE_MAX);
    const char *list = skim_key(files[0]->bytes, "entities");
    if (list != NULL) {
        (void)skim_item(list, exercise->choice % 4 + 1);
    }
    run_mission(exercise, files);
}

static void run_pbo(Exercise *exercise, Source *const *files) {
    archive_repair_checksums(files[0]);
    run_mission(exercise, files);
}

/* init.sqf, a script that it may call, and mission.sqm. */
static void run_scripts(Exercise *exercise, Source *const *files) {
    Source *pbo = archive_pack(&exercise->job.arena, NO_FOLDER "m.pbo", files, MOST_PARTS);
    run_mission(exercise, (Source *[MOST_PARTS]){pbo});
}

/* A script's index is 0, and that of the one file that it can include is 1. */
static Index find_any(void *context, Index from, const char *name, size_t length) {
    (void)context;
    (void)from;
    return length > 0 ? name[0] == 'b' : NONE;
}

static const Source *read_given(void *context, Index file) {
    return ((Source *const *)context)[file];
}

static void check_place(Place place) {
    if (place.source != NULL && place.offset != PLACE_WHOLE_FILE &&
        place.offset > place.source->length) {
        abort();
    }
}

/* Every byte of the result, and any problem, must have a place in the input. */
static void run_preprocessor(Exercise *exercise, Source *const *files) {
    if (!source_decode(&exercise->job, files[0]) || !source_decode(&exercise->job, files[1])) {
        return;
    }
    Preprocessor preprocessor;
    PlacedText text = {0};
    preprocessor_init(&preprocessor, (SqfFiles){(void *)files, 2, find_any, read_given});
    check_place(preprocessor_run(&preprocessor, files[0], 0, &text).place);
    for (size_t i = 0; i < text.runs.count; i++) {
        check_place(placed_text_place(&text, text.runs.items[i].start));
    }
    placed_text_free(&text);
    preprocessor_release(&preprocessor);
}

/* No instruction may take more values than there are, and a statement leaves one. */
static void check_balance(const SqfCode *code) {
    size_t values = 0;
    for (size_t i = 0; i < code->count; i++) {
        const SqfInstruction *at = &code->items[i];
        size_t taken = at->op >= OP_UNARY ? 1U + (at->op == OP_BINARY) : 0;
        taken = at->op == OP_ARRAY ? at->count : taken;
        if (taken > values || (at->op == OP_DISCARD && values != 1)) {
            abort();
        }
        values = values - taken + (at->op != OP_DISCARD);
        if (at->op == OP_CODE) {
            check_balance(at->code);
        }
    }
}

static void run_parser(Exercise *exercise, Source *const *files) {
    SqfParser parser = {.symbols.arena = &exercise->job.arena};
    const SqfParsed parsed = parser_parse_at(&parser, files[0]->bytes, place_of_file(files[0]));
    if ((parsed.code == NULL) == (parsed.problem.message == NULL)) {
        abort();
    }
    if (parsed.code != NULL) {
        check_balance(parsed.code);
    }
    parser_release(&parser);
}

static const Source *find_by_extension(Source *const *files, const char *extension) {
    for (size_t i = 0; i < MOST_PARTS; i++) {
        if (files[i] != NULL && text_ends_with_caseless(files[i]->path, extension)) {
            return files[i];
        }
    }
    return NULL;
}

static Node *translate_level(Job *job, Source *const *files) {
    const Source *def = find_by_extension(files, ".def");
    const Source *script = find_by_extension(files, ".script");
    TdmTexts texts = {.map = find_by_extension(files, ".map")};
    TdmClasses classes = tdm_classes_new(job);
    TdmDraft draft = tdm_draft_new(job, texts.map, "level");
    if (def != NULL) {
        tdm_def_parse(&classes, def, false);
    }
    if (script != NULL) {
        ARRAY_PUSH(&texts.scripts, script);
    }
    if (!job_stopped(job) && tdm_draft_add_areas(&draft, find_by_extension(files, ".proc"))) {
        tdm_translate_map(&draft, &classes, &texts, &LOAD);
        tdm_check_classes(&classes, NULL);
    }
    ARRAY_FREE(&texts.scripts);
    tdm_classes_free(&classes);
    return draft.document;
}

/* A Dark Mod map, and any of its definitions, compiled areas and script. */
static void run_level(Exercise *exercise, Source *const *files) {
    for (size_t i = 0; i < MOST_PARTS; i++) {
        if (files[i] != NULL && !source_decode(&exercise->job, files[i])) {
            return;
        }
    }
    const Mission *mission = exercise_mission(exercise, translate_level(&exercise->job, files));
    if (mission != NULL) {
        exercise_tour(exercise, mission);
    }
}

/* Each byte of the file chooses one option's value. */
static RecordingOptions choose_options(const Source *choices) {
    static const char *const UNITS[] = {NULL, "s", "ms", "us", "ns", "min"};
    static const char *const COLUMNS[] = {"px=x (cm)", "t=ignore", "who=player"};
    uint8_t choice[6] = {0};
    memcpy(choice, choices->bytes,
           choices->length < sizeof choice ? choices->length : sizeof choice);
    return (RecordingOptions){.decimal = (DecimalMark)(choice[0] % 3),
                              .yaw_zero = (YawZero)(choice[1] % YAW_COUNT),
                              .up = (UpAxis)(choice[2] % UP_COUNT),
                              .time_unit = UNITS[choice[3] % COUNT_OF(UNITS)],
                              .time_step = choice[4] % 3 * 0.75,
                              .columns = COLUMNS,
                              .column_count = choice[5] % (COUNT_OF(COLUMNS) + 1)};
}

/* A recording, its options and a mission. */
static void run_recording(Exercise *exercise, Source *const *files) {
    Job *job = &exercise->job;
    const Mission *mission = exercise_mission(exercise, read_mapping(job, files[2]));
    const RecordingOptions options = choose_options(files[1]);
    if (mission != NULL) {
        exercise_recording(exercise, mission,
                           recording_read_source(job, files[0], mission, &options));
    }
}

/* A table and a mission. The input's length picks the kind of table. */
static void run_table(Exercise *exercise, Source *const *files) {
    Job *job = &exercise->job;
    Node *document = read_mapping(job, files[1]);
    const TableKind kind = (TableKind)(exercise->choice % TABLE_KIND_COUNT);
    const bool read = document != NULL && source_decode(job, files[0]) &&
                      tables_add(job, document, kind, files[0]);
    const Mission *mission = exercise_mission(exercise, read ? document : NULL);
    if (mission != NULL) {
        exercise_tour(exercise, mission);
    }
}

/* A timing log and its options. */
static void run_timing(Exercise *exercise, Source *const *files) {
    static const char *const COLUMNS[] = {NULL, "CPUBusy", "ai=us", "fps"};
    static const char *const PROCESSES[] = {NULL, "game", "9"};
    Job *job = &exercise->job;
    const Source *choices = files[1];
    const size_t choice = choices->length > 0 ? (uint8_t)choices->bytes[choices->length - 1] : 0;
    const TimingOptions options = {choose_options(choices), COLUMNS[choice % COUNT_OF(COLUMNS)],
                                   PROCESSES[choice % COUNT_OF(PROCESSES)]};
    const Mission *mission =
        bind_mission(job, read_mapping(job, source_from_text(&job->arena, "m.json", CAMP)));
    const Recording *recording = recording_read_source(
        job, source_from_text(&job->arena, "path.csv", WALK), mission, &(RecordingOptions){0});
    exercise_calibration(exercise, mission, recording,
                         timing_read_source(job, files[0], mission, &options));
}

static void run_config(Exercise *exercise, Source *const *files) {
    exercise_config(exercise, files[0], read_mapping(&exercise->job, files[1]));
}

static void run_baseline(Exercise *exercise, Source *const *files) {
    exercise_baseline(exercise, files[0], read_mapping(&exercise->job, files[1]));
}

static const FuzzTarget TARGETS[] = {
    {"sqm", run_mission, {{"m.sqm", NULL}}},
    {"rap", run_mission, {{"m.sqm", NULL}}},
    {"pbo", run_pbo, {{"m.pbo", NULL}}},
    {"sqf", run_scripts, {{"init.sqf", NULL}, {"b.sqf", ""}, {"mission.sqm", SQM}}},
    {"macros", run_preprocessor, {{"init.sqf", NULL}, {"b.sqf", ""}}},
    {"syntax", run_parser, {{"init.sqf", NULL}}},
    {"ext", run_scripts, {{"description.ext", NULL}, {"init.sqf", ""}, {"mission.sqm", SQM}}},
    {"map", run_level, {{"m.map", NULL}, {"m.def", NULL}, {"m.script", NULL}}},
    {"def", run_level, {{"m.def", NULL}, {"m.map", MAP}}},
    {"proc", run_level, {{"m.proc", NULL}, {"m.map", MAP}}},
    {"pk4", run_mission, {{"m.pk4", NULL}}},
    {"csv", run_recording, {{"path.csv", NULL}, {"options", ""}, {"m.json", SQUAD}}},
    {"log", run_recording, {{"walk.log", NULL}, {"options", ""}, {"m.json", MANOR}}},
    {"samples", run_recording, {{"path.json", NULL}, {"options", ""}, {"m.json", SQUAD}}},
    {"table", run_table, {{"t.csv", NULL}, {"m.yaml", VILLAGE}}},
    {"timing", run_timing, {{"timing.csv", NULL}, {"options", ""}}},
    {"config", run_config, {{".lodlint.yaml", NULL}, {"m.json", CAMP}}},
    {"baseline", run_baseline, {{"baseline.json", NULL}, {"m.json", CAMP}}},
    {"apply", run_editing, {{"mission", NULL}, {"init.sqf", NULL}}},
    {"yaml", run_native, {{"m.yaml", NULL}, {"path.csv", NULL}, {"over.yaml", NULL}}},
    {"json", run_native, {{"m.json", NULL}, {"path.csv", NULL}, {"over.json", NULL}}},
};

const FuzzTarget *fuzz_target_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TARGETS); i++) {
        if (text_equal(TARGETS[i].name, name)) {
            return &TARGETS[i];
        }
    }
    return NULL;
}

static Source *make_file(Arena *arena, const char *name, const char *bytes, size_t length) {
    return source_new(arena, arena_format(arena, NO_FOLDER "%s", name),
                      arena_span(arena, bytes, length), length);
}

bool fuzz_target_run(const FuzzTarget *target, const char *bytes, size_t length) {
    Exercise exercise = {.job = job_new(), .choice = length};
    Arena *arena = &exercise.job.arena;
    Source *files[MOST_PARTS] = {0};
    size_t start = 0;
    for (size_t i = 0; i < MOST_PARTS && target->parts[i].name != NULL; i++) {
        const Part *part = &target->parts[i];
        if (start <= length) {
            const bool last = i + 1 == MOST_PARTS || target->parts[i + 1].name == NULL;
            const char *mark = last ? NULL : memchr(bytes + start, '\f', length - start);
            const size_t end = mark != NULL ? (size_t)(mark - bytes) : length;
            files[i] = make_file(arena, part->name, bytes + start, end - start);
            start = end + 1;
        } else if (part->fallback != NULL) {
            files[i] = make_file(arena, part->name, part->fallback, strlen(part->fallback));
        }
    }
    target->run(&exercise, files);
    exercise_finish(&exercise);
    return exercise.replayed;
}
