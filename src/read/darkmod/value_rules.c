/* Values that the engine reads otherwise than they were meant, and interleave values that never
 * reach the document: those of unused classes, and of entities that are not converted. */
#include "read/darkmod/rules.h"

#include "base/number.h"
#include "model/settings.h"

enum {
    MOST_FRAMES = 30
};

static bool is_interleave_key(TdmKey key) {
    return key >= TDM_KEY_THINK_FRAMES && key <= TDM_KEY_THINK_MAX;
}

/* Other classes use names such as "wait" and "run" for ends of their own. */
static bool is_read_on(const TdmSpawn *spawn, TdmKey key) {
    if (key >= TDM_KEY_RUN) {
        return tdm_role_is_path(spawn->role);
    }
    return key < TDM_KEY_NEVER_DORMANT || spawn->role == TDM_ROLE_AI;
}

static TdmSpan after(TdmSpan text, size_t used) {
    return tdm_span_trim_end((TdmSpan){text.text + used, text.length - (uint32_t)used, 0});
}

static bool holds_only_zeros(TdmSpan text) {
    for (uint32_t i = 0; i < text.length; i++) {
        const char character = text.text[i];
        if (character != '0' && character != '.' && character != ',' && character != ' ') {
            return false;
        }
    }
    return true;
}

static bool is_vector_misread(TdmSpan text, Vec3 *read) {
    size_t used = 0;
    const int32_t count = tdm_read_vector(text, read, &used);
    return (count < 3 || after(text, used).length > 0) && !holds_only_zeros(text);
}

static bool is_number_misread(TdmSpan text, TdmType type, double *read) {
    size_t used = 0;
    *read = tdm_read_number(text, type, &used);
    if (type == TDM_FLAG && (tdm_span_is(text, "false") || tdm_span_is(text, "no"))) {
        return false;
    }
    const double meant = tdm_read_number(text, TDM_REAL, &used);
    const TdmSpan rest = after(text, used);
    return used == 0 || meant != *read || (rest.length > 0 && !tdm_span_is(rest, "f"));
}

static void check_number(TdmCauses *causes, const TdmSpawn *spawn, const TdmPair *pair) {
    static const char *const HELP[] = {
        [TDM_FLAG] = "Write 1 or 0.",
        [TDM_WHOLE] = "Write a whole number, in digits alone.",
        [TDM_REAL] = "Write digits alone, with a point for decimals and no unit or separator.",
        [TDM_VECTOR] = "Write three numbers with spaces between them.",
    };
    const TdmType type = tdm_key_type(pair->id);
    const TdmCause cause = {RULE_MISREAD_NUMBER, HELP[type], pair->value, tdm_pair_place(pair),
                            spawn->id};
    Vec3 vector;
    double number = 0;
    if (type == TDM_VECTOR && is_vector_misread(pair->value, &vector)) {
        tdm_causes_add(causes, cause, "%.*s is \"%.*s\" on %s, which the engine reads as %s %s %s",
                       TDM_SPAN(pair->key), TDM_SPAN(pair->value), spawn->id,
                       number_text(vector.x).text, number_text(vector.y).text,
                       number_text(vector.z).text);
    } else if (type != TDM_VECTOR && is_number_misread(pair->value, type, &number)) {
        tdm_causes_add(causes, cause, "%.*s is \"%.*s\" on %s, which the engine reads as %s",
                       TDM_SPAN(pair->key), TDM_SPAN(pair->value), spawn->id,
                       number_text(number).text);
    }
}

static void check_numbers(TdmCauses *causes, const TdmSpawn *spawn) {
    for (TdmKey key = 0; key < TDM_KEY_COUNT; key++) {
        const TdmPair *pair = tdm_spawn_own(spawn, key);
        /* A cleared value reads as 0, which is "off" as meant for all but the interleave keys. */
        if (pair != NULL && tdm_key_type(key) != TDM_TEXT && is_read_on(spawn, key) &&
            (is_interleave_key(key) || !tdm_pair_is_cleared(pair))) {
            check_number(causes, spawn, pair);
        }
    }
}

static const TdmPair *unjudged(const TdmSpawn *spawn, TdmKey key) {
    const TdmPair *pair = tdm_spawn_own(spawn, key);
    return pair != NULL && !pair->converted ? pair : NULL;
}

static TdmCause cause_at(RuleId rule, const char *help, const TdmSpawn *spawn,
                         const TdmPair *pair) {
    return (TdmCause){rule, help, pair->value, tdm_pair_place(pair), spawn->id};
}

static void check_frames(TdmCauses *causes, const TdmSpawn *spawn) {
    const TdmPair *pair = unjudged(spawn, TDM_KEY_THINK_FRAMES);
    const double frames = tdm_args_number(&spawn->args, TDM_KEY_THINK_FRAMES, 0);
    if (pair != NULL && frames > MOST_FRAMES) {
        tdm_causes_add(causes,
                       cause_at(RULE_INTERLEAVE_TOO_HIGH,
                                "Set max_interleave_think_frames to 30 or less.", spawn, pair),
                       "max_interleave_think_frames is %s on %s; above %d, pathfinding and physics "
                       "break",
                       number_text(frames).text, spawn->id, MOST_FRAMES);
    }
}

static void check_distances(TdmCauses *causes, const TdmSpawn *spawn) {
    const Think usual = settings_default().think;
    const double nearest = tdm_args_number(&spawn->args, TDM_KEY_THINK_MIN, usual.min_distance);
    const double farthest = tdm_args_number(&spawn->args, TDM_KEY_THINK_MAX, usual.max_distance);
    for (TdmKey key = TDM_KEY_THINK_MIN; key <= TDM_KEY_THINK_MAX; key++) {
        const TdmPair *pair = unjudged(spawn, key);
        if (pair != NULL && tdm_args_number(&spawn->args, key, 0) < 0) {
            tdm_causes_add(causes, cause_at(RULE_NEGATIVE_DISTANCE, NULL, spawn, pair),
                           "%s is %.*s on %s, but a distance cannot be below 0", tdm_key_name(key),
                           TDM_SPAN(pair->value), spawn->id);
        } else if (pair != NULL && nearest > farthest && farthest >= 0) {
            tdm_causes_add(causes,
                           cause_at(RULE_INTERLEAVE_RANGE,
                                    "Make min_interleave_think_dist the smaller of the two.", spawn,
                                    pair),
                           "min_interleave_think_dist (%s) is above max_interleave_think_dist (%s) "
                           "on %s, which turns interleaving off",
                           number_text(nearest).text, number_text(farthest).text, spawn->id);
            return;
        }
    }
}

void tdm_check_values(TdmCauses *causes, const TdmSpawn *spawn) {
    check_numbers(causes, spawn);
    if (tdm_spawn_owns_any(spawn, TDM_KEY_THINK_FRAMES, TDM_KEY_NO_LOD)) {
        check_frames(causes, spawn);
        check_distances(causes, spawn);
    }
}
