/* LOD and interleave keys that the engine passes over without a word. Where a class's definition is
 * not at hand it may supply what seems to be missing, so nothing is said. */
#include "read/darkmod/rules.h"

#include "base/text.h"
#include "read/darkmod/detail.h"

static Finding *report(TdmCauses *causes, const TdmSpawn *spawn, const TdmPair *pair,
                       const char *reason, const char *help) {
    if (pair->from_game) {
        return NULL;
    }
    const TdmCause cause = {RULE_LOD_KEY_IGNORED, help, pair->key, tdm_pair_key_place(pair),
                            spawn->id};
    return tdm_causes_add(causes, cause, "%.*s does nothing on %s: %s", TDM_SPAN(pair->key),
                          spawn->id, reason);
}

static void check_stray_keys(TdmCauses *causes, const TdmSpawn *spawn) {
    for (size_t i = 0; i < spawn->own_count; i++) {
        const TdmPair *pair = &spawn->own[i];
        if (pair->id != TDM_KEY_STRAY || tdm_pair_is_cleared(pair)) {
            continue;
        }
        const char *meant = tdm_key_meant(pair->key);
        if (meant == NULL) {
            report(causes, spawn, pair, "the engine reads only stages 1 to 5",
                   "Number the stages from 1 to 5, and use hide_distance for the last step.");
            continue;
        }
        Buffer help = {0};
        buffer_format(&help, "Did you mean %s?", meant);
        report(causes, spawn, pair, "the engine has no such key", buffer_text(&help));
        buffer_free(&help);
    }
}

/* The first key of a stage that has no distance. A class's key is not at fault where the entity
 * turns the stage off. */
static TdmKey orphan_key(const TdmSpawn *spawn, uint32_t stage) {
    const TdmKey distance = TDM_KEY_STAGE_DISTANCE + stage;
    if (tdm_args_number(&spawn->args, distance, 0) > 0) {
        return TDM_KEY_OTHER;
    }
    for (TdmKey key = TDM_KEY_STAGE_MODEL + stage; key < TDM_KEY_PORTAL_PERIOD; key += TDM_STAGES) {
        const TdmPair *pair = spawn->args.of[key];
        if (pair != NULL && !pair->from_game && !tdm_pair_is_cleared(pair) &&
            (spawn->args.of[distance] == NULL || spawn->owned[key])) {
            return key;
        }
    }
    return TDM_KEY_OTHER;
}

/* Whether its stages with no distance only say that they cast shadows, which asks for nothing. */
static bool are_orphans_harmless(const TdmSpawn *spawn) {
    bool harmless = true;
    for (uint32_t stage = 0; stage < TDM_STAGES; stage++) {
        const TdmKey key = orphan_key(spawn, stage);
        harmless &= key == TDM_KEY_OTHER || (key == TDM_KEY_STAGE_NOSHADOWS + stage &&
                                             !tdm_args_flag(&spawn->args, key, false) &&
                                             spawn->args.of[TDM_KEY_STAGE_OFFSET + stage] == NULL);
    }
    return harmless;
}

/* A cause is a note for as long as it is harmless on all of its entities. */
static void weigh(Finding *finding, const TdmSpawn *spawn) {
    if (finding != NULL && !are_orphans_harmless(spawn)) {
        finding->severity = rule_get(finding->rule)->severity;
    } else if (finding != NULL && finding->count == 1) {
        finding->severity = SEVERITY_NOTE;
    }
}

/* True after a finding. */
static bool check_stages(TdmCauses *causes, const TdmSpawn *spawn) {
    for (uint32_t stage = 0; stage < TDM_STAGES; stage++) {
        const TdmKey key = orphan_key(spawn, stage);
        if (key != TDM_KEY_OTHER) {
            Buffer reason = {0};
            buffer_format(&reason, "its stage has no %s above 0",
                          tdm_key_name(TDM_KEY_STAGE_DISTANCE + stage));
            weigh(report(causes, spawn, spawn->args.of[key], buffer_text(&reason),
                         "Give the stage its distance, or remove the stage's keys."),
                  spawn);
            buffer_free(&reason);
            return true;
        }
    }
    return false;
}

static const TdmPair *own_distance(const TdmSpawn *spawn) {
    for (uint32_t i = 0; i <= TDM_STAGES; i++) {
        const TdmKey key = i < TDM_STAGES ? TDM_KEY_STAGE_DISTANCE + i : TDM_KEY_HIDE_DISTANCE;
        if (spawn->owned[key] && tdm_args_number(&spawn->args, key, 0) > 0) {
            return spawn->args.of[key];
        }
    }
    return NULL;
}

/* A distance that is there but not positive was turned off on purpose, and the bias keys need
 * the period too. */
static void check_lone_period(TdmCauses *causes, const TdmSpawn *spawn) {
    const TdmPair *period = tdm_spawn_own(spawn, TDM_KEY_CHECK_PERIOD);
    if (period == NULL || tdm_args_number(&spawn->args, TDM_KEY_CHECK_PERIOD, 0) <= 0) {
        return;
    }
    for (TdmKey key = TDM_KEY_HIDE_DISTANCE; key < TDM_KEY_STAGE_MODEL; key++) {
        if (spawn->args.of[key] != NULL) {
            return;
        }
    }
    const bool is_portal = text_equal_caseless(spawn->entity_class->name, "func_portal");
    report(causes, spawn, period, "there is no lod_1_distance or hide_distance to check",
           is_portal ? "A func_portal's period is spelt distcheck_period."
                     : "Add a distance, or remove the period.");
}

static void check_ranges(TdmCauses *causes, const TdmSpawn *spawn) {
    for (TdmKey key = TDM_KEY_FADE_OUT; key <= TDM_KEY_FADE_IN; key++) {
        if (spawn->owned[key] && tdm_args_number(&spawn->args, key, 0) < 0) {
            report(causes, spawn, spawn->args.of[key], "it is below 0",
                   "Give a range of 0 or more.");
        }
    }
    if (tdm_spawn_owns_any(spawn, TDM_KEY_MIN_BIAS, TDM_KEY_STAGE_DISTANCE) &&
        tdm_args_number(&spawn->args, TDM_KEY_MIN_BIAS, -INFINITY) >
            tdm_args_number(&spawn->args, TDM_KEY_MAX_BIAS, INFINITY)) {
        report(causes, spawn, spawn->args.of[TDM_KEY_MIN_BIAS],
               "it is above max_lod_bias, so the engine replaces it",
               "Make min_lod_bias the smaller of the two.");
    }
}

static void report_replaced_model(TdmCauses *causes, const TdmSpawn *spawn) {
    const TdmPair *model = spawn->args.of[TDM_KEY_MODEL];
    const TdmCause cause = {RULE_LOD_KEY_IGNORED,
                            "Set model_lod_1 and the other stages' models as well, or set no_lod "
                            "to 1 if no LOD is wanted.",
                            {0},
                            tdm_pair_key_place(model),
                            spawn->id};
    tdm_causes_add(causes, cause,
                   "%s replaces the model of %s but none of its LOD models, so the engine drops "
                   "all of its LOD",
                   spawn->id, spawn->entity_class->name);
}

static void check_effect(TdmCauses *causes, const TdmSpawn *spawn) {
    const TdmDetail detail = tdm_detail_of(spawn);
    const TdmPair *distance = own_distance(spawn);
    if (detail == TDM_DETAIL_MODEL_REPLACED) {
        report_replaced_model(causes, spawn);
    } else if (detail == TDM_DETAIL_NEVER_CHECKED && distance != NULL) {
        report(causes, spawn, distance, "with a dist_check_period of 0 or less it is never checked",
               "Set dist_check_period to 0.5, or leave it out.");
    } else if (detail == TDM_DETAIL_TURNED_OFF && distance != NULL) {
        report(causes, spawn, distance, "no_lod is set",
               "Set no_lod to 0, or remove the distance.");
    } else if (detail != TDM_DETAIL_TURNED_OFF && spawn->entity_class->complete &&
               !check_stages(causes, spawn)) {
        check_lone_period(causes, spawn);
    }
}

static void check_misplaced_keys(TdmCauses *causes, const TdmSpawn *spawn) {
    const TdmPair *period = tdm_spawn_own(spawn, TDM_KEY_PORTAL_PERIOD);
    if (period != NULL && text_equal_caseless(spawn->entity_class->name, "func_static")) {
        report(causes, spawn, period, "only a func_portal reads it",
               "Did you mean dist_check_period?");
    }
    for (TdmKey key = TDM_KEY_THINK_FRAMES; key <= TDM_KEY_THINK_MAX; key++) {
        if (spawn->owned[key] && spawn->role != TDM_ROLE_AI) {
            report(causes, spawn, spawn->args.of[key], "only an AI reads the interleave keys",
                   "Set it on each AI, or in the entityDef that they inherit.");
            return;
        }
    }
}

void tdm_check_ignored_keys(TdmCauses *causes, const TdmSpawn *spawn) {
    check_stray_keys(causes, spawn);
    check_ranges(causes, spawn);
    /* A class may leave it to its heirs or its entities to complete it. */
    if (spawn->number == NONE) {
        return;
    }
    check_effect(causes, spawn);
    if (spawn->entity_class->complete) {
        check_misplaced_keys(causes, spawn);
    }
}
