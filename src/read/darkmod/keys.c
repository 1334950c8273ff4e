/* The table of spawn keys, and the engine's forgiving way of reading numbers. */
#include "read/darkmod/keys.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *name;
    TdmType type;
} KeyRow;

/* clang-format off */
#define STAGE_ROWS(first, before, after, type)                                                     \
    [first] = {before "1" after, type}, {before "2" after, type}, {before "3" after, type},        \
    {before "4" after, type}, {before "5" after, type}
/* clang-format on */

static const KeyRow KEYS[TDM_KEY_COUNT] = {
    [TDM_KEY_CLASSNAME] = {"classname", TDM_TEXT},
    [TDM_KEY_NAME] = {"name", TDM_TEXT},
    [TDM_KEY_SPAWNCLASS] = {"spawnclass", TDM_TEXT},
    [TDM_KEY_MODEL] = {"model", TDM_TEXT},
    [TDM_KEY_ORIGIN] = {"origin", TDM_VECTOR},
    [TDM_KEY_INLINE] = {"inline", TDM_FLAG},
    [TDM_KEY_RANDOM_REMOVE] = {"random_remove", TDM_REAL},
    [TDM_KEY_NOSPAWN] = {"diff_0_nospawn", TDM_FLAG},
    [TDM_KEY_NOSPAWN + 1] = {"diff_1_nospawn", TDM_FLAG},
    [TDM_KEY_NOSPAWN + 2] = {"diff_2_nospawn", TDM_FLAG},
    [TDM_KEY_THINK_FRAMES] = {"max_interleave_think_frames", TDM_WHOLE},
    [TDM_KEY_THINK_MIN] = {"min_interleave_think_dist", TDM_REAL},
    [TDM_KEY_THINK_MAX] = {"max_interleave_think_dist", TDM_REAL},
    [TDM_KEY_NO_LOD] = {"no_lod", TDM_FLAG},
    [TDM_KEY_CHECK_PERIOD] = {"dist_check_period", TDM_REAL},
    [TDM_KEY_CHECK_XY] = {"dist_check_xy", TDM_FLAG},
    [TDM_KEY_HIDE_DISTANCE] = {"hide_distance", TDM_REAL},
    [TDM_KEY_HIDE_PROBABILITY] = {"lod_hide_probability", TDM_REAL},
    [TDM_KEY_FADE_OUT] = {"lod_fadeout_range", TDM_REAL},
    [TDM_KEY_FADE_IN] = {"lod_fadein_range", TDM_REAL},
    [TDM_KEY_MIN_BIAS] = {"min_lod_bias", TDM_REAL},
    [TDM_KEY_MAX_BIAS] = {"max_lod_bias", TDM_REAL},
    STAGE_ROWS(TDM_KEY_STAGE_DISTANCE, "lod_", "_distance", TDM_REAL),
    STAGE_ROWS(TDM_KEY_STAGE_MODEL, "model_lod_", "", TDM_TEXT),
    STAGE_ROWS(TDM_KEY_STAGE_SKIN, "skin_lod_", "", TDM_TEXT),
    STAGE_ROWS(TDM_KEY_STAGE_NOSHADOWS, "noshadows_lod_", "", TDM_FLAG),
    STAGE_ROWS(TDM_KEY_STAGE_OFFSET, "offset_lod_", "", TDM_VECTOR),
    [TDM_KEY_PORTAL_PERIOD] = {"distcheck_period", TDM_REAL},
    [TDM_KEY_PORTAL_DISTANCE] = {"portal_dist", TDM_REAL},
    [TDM_KEY_NEVER_DORMANT] = {"neverDormant", TDM_FLAG},
    [TDM_KEY_PATROL] = {"patrol", TDM_FLAG},
    [TDM_KEY_ANIMAL_PATROL] = {"animal_patrol", TDM_FLAG},
    [TDM_KEY_RUN] = {"run", TDM_FLAG},
    [TDM_KEY_WAIT] = {"wait", TDM_REAL},
    [TDM_KEY_WAIT_MAX] = {"wait_max", TDM_REAL},
    [TDM_KEY_CHANCE] = {"chance", TDM_REAL},
    [TDM_KEY_ALERT_IDLE_ONLY] = {"alert_idle_only", TDM_FLAG},
};

enum {
    SKELETON_SIZE = 48
};

/* A key's letters alone, so that lod1_distance, lod_distance_1 and lod_6_distance look alike. */
typedef struct {
    char letters[SKELETON_SIZE];
    int32_t number; /* its digits, or 0 */
} Skeleton;

static Skeleton skeleton_of(const char *text, size_t length) {
    Skeleton skeleton = {{0}, 0};
    size_t count = 0;
    for (size_t i = 0; i < length && count + 1 < SKELETON_SIZE; i++) {
        if (text_is_letter(text[i])) {
            skeleton.letters[count++] = text_lower(text[i]);
        } else if (text_is_digit(text[i]) && skeleton.number < 100) {
            skeleton.number = skeleton.number * 10 + (text[i] - '0');
        }
    }
    return skeleton;
}

/* The LOD key with these letters: of the same stage if there is one, else of the first. */
static TdmKey key_alike(const Skeleton *stray) {
    TdmKey found = TDM_KEY_OTHER;
    for (TdmKey key = TDM_KEY_NO_LOD; key < TDM_KEY_PORTAL_PERIOD; key++) {
        if (KEYS[key].name[0] != stray->letters[0]) {
            continue;
        }
        const Skeleton known = skeleton_of(KEYS[key].name, strlen(KEYS[key].name));
        if (text_equal(known.letters, stray->letters) &&
            (found == TDM_KEY_OTHER || known.number == stray->number)) {
            found = key;
        }
    }
    return found;
}

static bool is_stray(TdmSpan key) {
    const Skeleton skeleton = skeleton_of(key.text, key.length);
    if (strstr(skeleton.letters, "interleave") != NULL) {
        /* editor_var and the like only describe a key, and "set KEY on PART" passes one on. */
        return memchr(key.text + 1, ' ', key.length - 1) == NULL &&
               !tdm_span_starts_with(key, "diff_");
    }
    return (strstr(skeleton.letters, "lod") != NULL || strstr(skeleton.letters, "dist") != NULL) &&
           key_alike(&skeleton) != TDM_KEY_OTHER;
}

const char *tdm_key_meant(TdmSpan stray) {
    const Skeleton skeleton = skeleton_of(stray.text, stray.length);
    if (strstr(skeleton.letters, "interleave") == NULL) {
        const TdmKey key = key_alike(&skeleton);
        const bool no_such_stage =
            key >= TDM_KEY_STAGE_DISTANCE && (skeleton.number < 1 || skeleton.number > TDM_STAGES);
        return key == TDM_KEY_OTHER || no_such_stage ? NULL : KEYS[key].name;
    }
    if (strstr(skeleton.letters, "dist") == NULL) {
        return KEYS[TDM_KEY_THINK_FRAMES].name;
    }
    const bool is_min = strstr(skeleton.letters, "min") != NULL;
    return KEYS[is_min ? TDM_KEY_THINK_MIN : TDM_KEY_THINK_MAX].name;
}

NameMap tdm_key_index(void) {
    NameMap index = {.caseless = true};
    for (Index key = 0; key < TDM_KEY_COUNT; key++) {
        name_map_add(&index, KEYS[key].name, key);
    }
    return index;
}

static TdmKey identify(const NameMap *index, TdmSpan key) {
    const Index known = name_map_find_span(index, key.text, key.length);
    if (known != NONE) {
        return (TdmKey)known;
    }
    if (tdm_span_starts_with(key, "target")) {
        return TDM_KEY_TARGET;
    }
    if (tdm_span_starts_with(key, "inherit")) {
        return TDM_KEY_INHERIT;
    }
    return is_stray(key) ? TDM_KEY_STRAY : TDM_KEY_OTHER;
}

TdmPair tdm_pair_new(const NameMap *index, const Source *source, TdmSpan key, TdmSpan value) {
    return (TdmPair){.source = source, .key = key, .value = value, .id = identify(index, key)};
}

Place tdm_pair_place(const TdmPair *pair) {
    return place_at(pair->source, pair->value.offset);
}

Place tdm_pair_key_place(const TdmPair *pair) {
    return place_at(pair->source, pair->key.offset);
}

bool tdm_pair_is_cleared(const TdmPair *pair) {
    return pair->value.length == 0 || tdm_span_is(pair->value, "-");
}

const char *tdm_key_name(TdmKey key) {
    return KEYS[key].name;
}

TdmType tdm_key_type(TdmKey key) {
    return KEYS[key].type;
}

/* The length of the sign and digits at the start. */
static size_t whole_length(const char *text, size_t available) {
    size_t length = available > 0 && (text[0] == '-' || text[0] == '+') ? 1 : 0;
    while (length < available && text_is_digit(text[length])) {
        length++;
    }
    return length;
}

double tdm_read_number(TdmSpan text, TdmType type, size_t *used) {
    size_t start = 0;
    while (start < text.length && text_is_space(text.text[start])) {
        start++;
    }
    const char *digits = text.text + start;
    const size_t rest = text.length - start;
    double value = 0;
    const size_t taken =
        number_scan(digits, type == TDM_REAL ? rest : whole_length(digits, rest), &value);
    *used = taken == 0 ? 0 : start + taken;
    return taken == 0 || value == 0 ? 0 : value;
}

int32_t tdm_read_vector(TdmSpan text, Vec3 *vector, size_t *used) {
    double parts[3] = {0};
    int32_t count = 0;
    *used = 0;
    for (; count < 3; count++) {
        size_t taken = 0;
        const TdmSpan rest = {text.text + *used, text.length - (uint32_t)*used, 0};
        parts[count] = tdm_read_number(rest, TDM_REAL, &taken);
        if (taken == 0) {
            break;
        }
        *used += taken;
    }
    *vector = (Vec3){parts[0], parts[1], parts[2]};
    return count;
}

double tdm_args_number(const TdmArgs *args, TdmKey key, double absent) {
    size_t used = 0;
    const TdmPair *pair = args->of[key];
    return pair == NULL ? absent : tdm_read_number(pair->value, KEYS[key].type, &used);
}

bool tdm_args_flag(const TdmArgs *args, TdmKey key, bool absent) {
    return tdm_args_number(args, key, absent ? 1 : 0) != 0;
}

TdmSpan tdm_args_text(const TdmArgs *args, TdmKey key) {
    return args->of[key] == NULL ? (TdmSpan){"", 0, 0} : args->of[key]->value;
}

Vec3 tdm_args_origin(const TdmArgs *args) {
    Vec3 origin;
    size_t used = 0;
    tdm_read_vector(tdm_args_text(args, TDM_KEY_ORIGIN), &origin, &used);
    return origin;
}
