/* Goes through a map's entities twice: first for the path nodes, which later entities and earlier
 * ones both name, and then to count, convert and judge each. */
#include "read/darkmod/translate.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/darkmod/census.h"
#include "read/darkmod/entity_node.h"
#include "read/darkmod/props.h"
#include "read/darkmod/rules.h"

typedef struct {
    TdmDraft *draft;
    TdmClasses *classes;
    const ReadOptions *options;
    TdmMap map;
    TdmSpawn spawn;
    TdmPaths paths;
    TdmPatrols patrols;
    TdmCauses causes;
    TdmCensus census;
    TdmProps props;
    NameMap removed_classes;
    uint32_t wanted;       /* the bits of the difficulties asked for */
    uint8_t *difficulties; /* for each entity, those of them at which it is spawned */
    uint32_t started;      /* those of them that have a player start */
} Translator;

/* The world's removeEntities keys each name a class that is not spawned. */
static void note_removed_classes(Translator *translator) {
    const TdmSpawn *world = &translator->spawn;
    for (size_t i = 0; i < world->own_count; i++) {
        const TdmPair *pair = &world->own[i];
        if (tdm_span_starts_with(pair->key, "removeEntities") && pair->value.length > 0) {
            name_map_add(&translator->removed_classes,
                         tdm_classes_name(translator->classes, pair->value)->name, 0);
        }
    }
}

static void survey_entity(Translator *translator) {
    const TdmSpawn *spawn = &translator->spawn;
    if (spawn->number == 0) {
        note_removed_classes(translator);
    }
    const bool removed =
        name_map_find(&translator->removed_classes, spawn->entity_class->name) != NONE;
    const uint32_t difficulties = removed ? 0 : spawn->difficulties & translator->wanted;
    translator->difficulties[spawn->number] = (uint8_t)difficulties;
    if (tdm_role_is_path(spawn->role)) {
        tdm_paths_add(&translator->paths, spawn, difficulties != 0);
    } else if (spawn->role == TDM_ROLE_START) {
        translator->started |= difficulties;
    }
}

static bool may_go_dormant(const TdmSpawn *spawn) {
    return spawn->role == TDM_ROLE_AI &&
           !tdm_args_flag(&spawn->args, TDM_KEY_NEVER_DORMANT, !spawn->entity_class->complete);
}

static void count_entity(Translator *translator) {
    const TdmSpawn *spawn = &translator->spawn;
    int64_t *count = translator->census.of;
    const bool is_ai = spawn->role == TDM_ROLE_AI;
    const bool defined = spawn->args.of[TDM_KEY_SPAWNCLASS] != NULL;
    count[TDM_COUNT_ENTITIES]++;
    count[TDM_COUNT_AI] += is_ai;
    count[TDM_COUNT_AI_BY_DEFINITION] += is_ai && defined;
    count[TDM_COUNT_AI_BY_NAME] += is_ai && !defined;
    count[TDM_COUNT_AI_WITH_PATROL] += is_ai && tdm_patrol_exists(&translator->paths, spawn);
    count[TDM_COUNT_CORNERS] += spawn->role == TDM_ROLE_CORNER;
    count[TDM_COUNT_STARTS] += spawn->role == TDM_ROLE_START;
    count[TDM_COUNT_WITH_INTERLEAVE_KEYS] +=
        tdm_spawn_owns_any(spawn, TDM_KEY_THINK_FRAMES, TDM_KEY_NO_LOD);
    count[TDM_COUNT_WITH_LOD_KEYS] +=
        tdm_spawn_owns_any(spawn, TDM_KEY_NO_LOD, TDM_KEY_PORTAL_PERIOD);
    count[TDM_COUNT_MAY_GO_DORMANT] += may_go_dormant(spawn);
    for (size_t i = 0; i < spawn->targets.count; i++) {
        count[TDM_COUNT_DANGLING_TARGETS] +=
            tdm_target_dangles(&translator->map, spawn->targets.items[i]);
    }
}

/* A mission's own AI class, such as manor:ai_ghost, when its .def is not at hand. */
static bool looks_like_ai(const TdmSpawn *spawn) {
    const char *name = spawn->entity_class->name;
    return spawn->role == TDM_ROLE_OTHER && !spawn->entity_class->complete &&
           spawn->args.of[TDM_KEY_SPAWNCLASS] == NULL &&
           text_find_caseless(name, "ai_head") == NULL &&
           (text_find_caseless(name, ":ai_") != NULL ||
            tdm_spawn_owns_any(spawn, TDM_KEY_THINK_FRAMES, TDM_KEY_NO_LOD));
}

static void count_converted(Translator *translator, const Node *entity) {
    const TdmSpawn *spawn = &translator->spawn;
    const Areas *areas = translator->draft->areas;
    int64_t *count = translator->census.of;
    const bool is_ai = spawn->role == TDM_ROLE_AI;
    count[TDM_COUNT_GUESSED_AI] += is_ai && spawn->args.of[TDM_KEY_SPAWNCLASS] == NULL;
    count[TDM_COUNT_BY_DIFFICULTY] += translator->difficulties[spawn->number] != translator->wanted;
    count[TDM_COUNT_BY_CHANCE] += tdm_args_number(&spawn->args, TDM_KEY_RANDOM_REMOVE, 1) < 1;
    count[TDM_COUNT_ROUTES] += node_find(entity, "route") != NULL;
    count[TDM_COUNT_DORMANT] += may_go_dormant(spawn);
    count[TDM_COUNT_IN_SOLID] +=
        is_ai && areas_locate(areas, tdm_args_origin(&spawn->args)) == NONE;
    count[TDM_COUNT_FLAT_DISTANCE] += tdm_args_flag(&spawn->args, TDM_KEY_CHECK_XY, false);
}

/* Entities that are never spawned together may share a name, but ids must differ. */
static const char *lasting_id(Translator *translator) {
    const TdmSpawn *spawn = &translator->spawn;
    Arena *arena = &translator->draft->job->arena;
    const Index first =
        tdm_map_find(&translator->map, tdm_map_name(&translator->map, spawn->number));
    return first == NONE || first == spawn->number
               ? arena_text(arena, spawn->id)
               : arena_format(arena, "%s#%d", spawn->id, (int)spawn->number);
}

/* NULL for one that is left out: a node takes more memory than the entity's text. */
static const Node *convert_entity(Translator *translator) {
    if (translator->options->findings_only &&
        tdm_entity_is_sound_prop(&translator->spawn, &translator->draft->job->thresholds)) {
        return NULL;
    }
    return node_append(node_find(translator->draft->document, "entities"),
                       tdm_entity_node(&translator->patrols, &translator->spawn,
                                       lasting_id(translator), translator->options->seed));
}

static void translate_entity(Translator *translator) {
    const TdmSpawn *spawn = &translator->spawn;
    count_entity(translator);
    if (translator->difficulties[spawn->number] != 0) {
        translator->census.of[TDM_COUNT_DOUBTFUL_AI] += looks_like_ai(spawn);
        if (!translator->options->findings_only) {
            tdm_props_add(&translator->props, &translator->map, spawn);
        }
        if (tdm_entity_is_modelled(spawn)) {
            count_converted(translator, convert_entity(translator));
        }
    }
    if (translator->options->lint_source) {
        tdm_check_values(&translator->causes, spawn);
        tdm_check_ignored_keys(&translator->causes, spawn);
        tdm_check_targets(&translator->causes, &translator->map, &translator->paths, spawn);
    }
}

static void each_entity(Translator *translator, void (*visit)(Translator *)) {
    for (size_t i = 0; i < translator->map.entities.count; i++) {
        tdm_spawn_read(&translator->spawn, &translator->map, translator->classes, (Index)i);
        visit(translator);
    }
}

static void check_start(Translator *translator) {
    const uint32_t lacking = translator->wanted & ~translator->started;
    if (lacking == 0) {
        return;
    }
    Findings *findings = translator->causes.findings;
    const Place place = place_of_file(translator->map.source);
    if (translator->census.of[TDM_COUNT_STARTS] == 0) {
        findings_add(findings, RULE_NO_PLAYER_START, place,
                     "the map has no info_player_start, so the engine cannot start it");
    } else {
        findings_add(findings, RULE_NO_PLAYER_START, place,
                     "no info_player_start is spawned at difficulty %d, so the engine stops there",
                     __builtin_ctz(lacking));
    }
}

static void translate_entities(Translator *translator, const TdmTexts *texts) {
    translator->difficulties = memory_alloc(translator->map.entities.count, sizeof(uint8_t));
    each_entity(translator, survey_entity);
    tdm_check_duplicates(&translator->causes, &translator->map, translator->difficulties);
    each_entity(translator, translate_entity);
    translator->census.of[TDM_COUNT_DRAWN_ROUTES] = translator->patrols.drawn_count;
    tdm_census_write(&translator->census, translator->draft);
    tdm_props_finish(&translator->props, translator->draft);
    if (translator->options->lint_source) {
        for (size_t i = 0; i < texts->scripts.count; i++) {
            tdm_use_paths_in_script(&translator->paths, texts->scripts.items[i]);
        }
        tdm_check_unused_paths(&translator->causes, &translator->paths);
        check_start(translator);
    }
}

void tdm_translate_map(TdmDraft *draft, TdmClasses *classes, const TdmTexts *texts,
                       const ReadOptions *options) {
    const bool one_difficulty = options->difficulty >= 0 && options->difficulty < TDM_DIFFICULTIES;
    Translator translator = {
        .draft = draft,
        .classes = classes,
        .options = options,
        .patrols = {.job = draft->job, .paths = &translator.paths},
        .causes = {.findings = &draft->job->findings},
        .removed_classes = {.caseless = true},
        .wanted = one_difficulty ? 1U << (uint32_t)options->difficulty : TDM_EVERY_DIFFICULTY,
    };
    if (tdm_map_parse(draft->job, texts->map, &translator.map)) {
        translate_entities(&translator, texts);
    }
    free(translator.difficulties);
    name_map_free(&translator.removed_classes);
    tdm_causes_free(&translator.causes);
    tdm_patrols_free(&translator.patrols);
    tdm_paths_free(&translator.paths);
    tdm_spawn_free(&translator.spawn);
    tdm_map_free(&translator.map);
}

void tdm_check_classes(TdmClasses *classes, const Source *only) {
    TdmCauses causes = {.findings = &classes->job->findings};
    TdmSpawn spawn = {0};
    for (size_t i = 0; i < classes->list.count; i++) {
        TdmClass *entity_class = classes->list.items[i];
        const Source *source = entity_class->place.source;
        if (source != NULL && !entity_class->from_game && (only == NULL || source == only)) {
            tdm_classes_resolve(classes, entity_class);
            tdm_spawn_view_class(&spawn, entity_class);
            tdm_check_values(&causes, &spawn);
            tdm_check_ignored_keys(&causes, &spawn);
        }
    }
    tdm_spawn_free(&spawn);
    tdm_causes_free(&causes);
}
