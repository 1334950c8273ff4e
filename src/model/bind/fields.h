/* Key tables. A Field names one key, the function that reads its value, and the offset in a struct
 * where the value goes. A table ends with a zeroed row and has at most 64 others. */
#ifndef LODLINT_MODEL_BIND_FIELDS_H
#define LODLINT_MODEL_BIND_FIELDS_H

#include "model/bind/binder.h"

typedef struct {
    double least;
    double most;
    const char *wanted; /* for messages: "a number above 0" */
    bool whole;
    bool distance; /* below zero is `negative-distance` */
} Range;

typedef enum {
    NULL_REFUSED,
    NULL_ABSENT,   /* as if the key were not there, so that an overlay can take it away */
    NULL_UNLIMITED /* INFINITY, in a double */
} NullMeaning;

typedef struct Field Field;

/* Stores the value at `out`; or reports it, leaves `out` usable and returns false. */
typedef bool Reader(Binder *binder, const Field *field, const Node *node, void *out);

struct Field {
    const char *name;
    Reader *read; /* NULL for a key that is read in a step of its own */
    size_t offset;
    const Range *range;
    const Field *fields;        /* of a section, or of a list's items */
    const char *const *choices; /* indexed by the enum; NULL entries cannot be chosen */
    size_t choice_count;
    ListId list; /* that a reference is looked up in */
    NullMeaning null;
    bool required;
    bool is_list;
};

/* A key that is named as the struct's member is. */
#define KEY(Type, member, reader)                                                                  \
    .name = #member, .read = (reader), .offset = offsetof(Type, member)
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses */
#define KEY_IN(Type, part, member, reader)                                                         \
    .name = #member, .read = (reader), .offset = offsetof(Type, part.member)
/* NOLINTEND(bugprone-macro-parentheses) */
#define REFERENCE(Type, member, to) KEY(Type, member, bind_reference), .list = (to)
#define CHOICES(names) .choices = (names), .choice_count = COUNT_OF(names)

#define COMMA_IS_AMBIGUOUS "a comma could mark thousands or decimals, so write 1000 or 1.5"

/* Reads each key of `map` into `object`. False if a value was refused or is missing. */
bool fields_read(Binder *binder, const Field *fields, const Node *map, void *object);
/* The value of a key that is there and is not null, or NULL. */
const Node *fields_given(const Node *map, const char *key);

/* Reports a value that is not a list, or is an empty one where `wanted` says what it must hold. */
bool fields_expect_list(Binder *binder, const Node *node, const char *wanted);
/* Reports a list or a mapping with more items than the limit. */
bool fields_within_limit(Binder *binder, const Node *list, uint32_t limit);
/* The mission's top-level list, or NULL when it is absent or was refused. */
const Node *fields_top_list(Binder *binder, const char *key);

/* A nested mapping, read with the field's own table. */
Reader bind_section;

#endif
