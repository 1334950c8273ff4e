/* The conditions under which the engine drops an entity's LOD. */
#include "read/darkmod/detail.h"

static bool has_distance(const TdmArgs *args) {
    bool found = tdm_args_number(args, TDM_KEY_HIDE_DISTANCE, 0) > 0;
    for (uint32_t stage = 0; stage < TDM_STAGES; stage++) {
        found = found || tdm_args_number(args, TDM_KEY_STAGE_DISTANCE + stage, 0) > 0;
    }
    return found;
}

static bool differs(const TdmArgs *own, const TdmArgs *inherited, TdmKey key) {
    return tdm_span_compare_caseless(tdm_args_text(own, key), tdm_args_text(inherited, key)) != 0;
}

static bool is_model_replaced(const TdmSpawn *spawn) {
    const TdmArgs inherited = tdm_class_args(spawn->entity_class);
    const bool class_has_lod = tdm_args_number(&inherited, TDM_KEY_CHECK_PERIOD, 0) != 0 ||
                               tdm_args_number(&inherited, TDM_KEY_HIDE_DISTANCE, 0) >= 0.1;
    bool replaced = class_has_lod && tdm_args_text(&inherited, TDM_KEY_MODEL).length > 0 &&
                    differs(&spawn->args, &inherited, TDM_KEY_MODEL);
    for (uint32_t stage = 0; stage < TDM_STAGES; stage++) {
        replaced = replaced && !differs(&spawn->args, &inherited, TDM_KEY_STAGE_MODEL + stage);
    }
    return replaced;
}

TdmDetail tdm_detail_of(const TdmSpawn *spawn) {
    if (tdm_args_flag(&spawn->args, TDM_KEY_NO_LOD, false)) {
        return TDM_DETAIL_TURNED_OFF;
    }
    if (!has_distance(&spawn->args)) {
        return TDM_DETAIL_NO_DISTANCE;
    }
    if (tdm_args_number(&spawn->args, TDM_KEY_CHECK_PERIOD, 0.5) < 0.001) {
        return TDM_DETAIL_NEVER_CHECKED;
    }
    return is_model_replaced(spawn) ? TDM_DETAIL_MODEL_REPLACED : TDM_DETAIL_IN_FORCE;
}
