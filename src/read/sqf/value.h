/* What a script computes with. A value is known, or unknown with the place where it was lost. */
#ifndef LODLINT_READ_SQF_VALUE_H
#define LODLINT_READ_SQF_VALUE_H

#include "read/sqf/code.h"

/* Bits, so that a rule can take several. */
typedef enum {
    SQF_NIL = 1 << 0,
    SQF_UNKNOWN = 1 << 1,
    SQF_BOOL = 1 << 2,
    SQF_NUMBER = 1 << 3,
    SQF_STRING = 1 << 4,
    SQF_ARRAY = 1 << 5,
    SQF_CODE = 1 << 6,
    SQF_MAP = 1 << 7,       /* an array of keys and values in turn */
    SQF_FILE_TEXT = 1 << 8, /* of the mission's file `index` */
    SQF_SCRIPT = 1 << 9,
    SQF_NAMESPACE = 1 << 10,
    /* The host gives these their meaning. A null object or group has the index NONE. */
    SQF_OBJECT = 1 << 11,
    SQF_GROUP = 1 << 12,
    SQF_SIDE = 1 << 13,
    SQF_CONFIG = 1 << 14,
    /* What passes between the words of a control structure. */
    SQF_IF = 1 << 15,
    SQF_WHILE = 1 << 16,
    SQF_FOR = 1 << 17,
    SQF_SWITCH = 1 << 18,
    SQF_CASE = 1 << 19,
    SQF_WITH = 1 << 20,
    SQF_TRY = 1 << 21,

    SQF_ANY = (1 << 22) - 1,
    SQF_KNOWN = SQF_ANY & ~(SQF_NIL | SQF_UNKNOWN | SQF_FILE_TEXT),
    SQF_TRUTH = SQF_BOOL | SQF_UNKNOWN | SQF_NIL,
    SQF_THING = SQF_OBJECT | SQF_GROUP
} SqfKind;

typedef enum {
    TRUTH_NO,
    TRUTH_YES,
    TRUTH_UNKNOWN
} Truth;

typedef enum {
    DOUBT_BRANCH, /* it rests on a value that is not known */
    DOUBT_WAIT,   /* it follows a wait that is not over at the start */
    DOUBT_EVENT   /* it runs when something happens in the game */
} DoubtKind;

/* Why code may not run. Code that is sure to has none. */
typedef struct Doubt Doubt;
struct Doubt {
    const Doubt *outer;
    const Doubt *branch; /* the innermost DOUBT_BRANCH of it and the outer ones, or NULL */
    const SqfInstruction *cause;
    /* Of the doubts with one `choice`, the code of only one `alternative` runs. 0 is none. */
    uint32_t choice;
    uint32_t alternative;
    DoubtKind kind;
    int32_t depth;
    bool is_late; /* it, or an outer one, puts the code after the start */
};

static inline const Doubt *doubt_branch(const Doubt *doubt) {
    return doubt != NULL ? doubt->branch : NULL;
}

typedef struct SqfArray SqfArray;

typedef struct {
    SqfKind kind;
    /* Of what is only a handle. A Truth for SQF_BOOL and SQF_IF. For SQF_UNKNOWN, 0 or a tag of the
     * host's, which the items of an unknown list inherit. */
    Index index;
    const SqfInstruction *origin; /* the literal, or the command that made it; or NULL */
    union {
        double number;
        const char *text; /* a side has its name here too */
        SqfArray *array;
        SqfCode *code; /* for SQF_UNKNOWN, what it may be, or NULL */
        const void *pointer;
        uint64_t bits; /* to copy any of them */
    };
} SqfValue;

struct SqfArray {
    SqfValue *items;
    size_t count;
    size_t capacity;
    const Doubt *doubt;            /* under which it was made */
    const SqfInstruction *spoiler; /* what changed it in a way that is not known, or NULL */
    bool is_swept;
};

static inline Truth truth_of(bool value) {
    return value ? TRUTH_YES : TRUTH_NO;
}

static inline SqfValue sqf_nil(void) {
    return (SqfValue){.kind = SQF_NIL};
}

static inline SqfValue sqf_unknown(const SqfInstruction *cause) {
    return (SqfValue){.kind = SQF_UNKNOWN, .origin = cause};
}

static inline SqfValue sqf_handle(SqfKind kind, Index index) {
    return (SqfValue){.kind = kind, .index = index};
}

static inline SqfValue sqf_bool(bool value) {
    return sqf_handle(SQF_BOOL, value ? TRUTH_YES : TRUTH_NO);
}

static inline SqfValue sqf_from_truth(Truth truth) {
    return truth == TRUTH_UNKNOWN ? sqf_unknown(NULL) : sqf_bool(truth == TRUTH_YES);
}

static inline SqfValue sqf_number(double value) {
    return value - value == 0 ? (SqfValue){.kind = SQF_NUMBER, .number = value} : sqf_unknown(NULL);
}

/* What the game holds of a number. One that is only passed on keeps the digits that were typed. */
static inline double sqf_single(double value) {
    return (double)(float)value;
}

static inline SqfValue sqf_string(const char *text) {
    return (SqfValue){.kind = SQF_STRING, .text = text};
}

static inline SqfValue sqf_code(SqfCode *code) {
    return (SqfValue){.kind = SQF_CODE, .code = code};
}

static inline Truth sqf_truth(SqfValue value) {
    return value.kind == SQF_BOOL ? (Truth)value.index : TRUTH_UNKNOWN;
}

/* The value as it is now: an array may have been spoilt since it was stored. */
static inline SqfValue sqf_current(SqfValue value) {
    return (value.kind & (SQF_ARRAY | SQF_MAP)) != 0 && value.array->spoiler != NULL
               ? sqf_unknown(value.array->spoiler)
               : value;
}

/* Nil past the end; unknown of what is no array. */
static inline SqfValue sqf_item(SqfValue list, size_t index) {
    if (list.kind != SQF_ARRAY) {
        SqfValue item = sqf_unknown(list.origin);
        item.index = list.kind == SQF_UNKNOWN ? list.index : 0;
        return item;
    }
    return index < list.array->count ? sqf_current(list.array->items[index]) : sqf_nil();
}

#endif
