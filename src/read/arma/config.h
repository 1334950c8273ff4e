/* The tree of classes, arrays and values that a mission.sqm holds, as text or binarized. Entries
 * point into the source's bytes; a value is converted only when it is asked for. */
#ifndef LODLINT_READ_ARMA_CONFIG_H
#define LODLINT_READ_ARMA_CONFIG_H

#include "base/job.h"
#include "read/sqf/preprocessor.h"

typedef enum {
    ENTRY_CLASS,
    ENTRY_ARRAY,
    ENTRY_NUMBER, /* from a binarized file */
    ENTRY_RAW,    /* bytes that stand for themselves: a bare value, or a binarized string */
    ENTRY_QUOTED  /* what lies between a string's first and last quote in a text file */
} EntryKind;

typedef struct Entry Entry;
struct Entry {
    Entry *next;
    union {
        Entry *first; /* of a class or an array */
        double number;
        struct {
            uint32_t start;
            uint32_t length;
        } text;
    };
    uint32_t offset; /* of its name; of the value, for an array's item */
    uint32_t name_length;
    uint32_t close; /* of a class in a text file, the offset of its closing brace */
    EntryKind kind;
};

typedef ARRAY(Place) Places;

typedef struct {
    Job *job;
    const Source *source;       /* whose bytes the entries point into */
    const PlacedText *expanded; /* where those bytes were written, if they were preprocessed */
    Entry root;
    Arena arena; /* holds the entries */
    size_t entry_count;
    bool forgiving; /* a slip costs only its own statement, and is no finding */
    Places skipped; /* those statements, and the ones that give no value */
} Config;

/* Each fills a config whose job and source are set. False after a finding. */
bool config_parse_text(Config *config);
bool config_parse_binary(Config *config);
/* Whether the text needs the preprocessor. */
bool config_has_directives(const Source *source);
/* Makes the preprocessor's output the config's source. `text` must outlive the config. */
SqfProblem config_preprocess(Config *config, Preprocessor *preprocessor, Index file,
                             PlacedText *text);
void config_release(Config *config);
bool config_starts_as_text(const Source *raw);
bool config_starts_as_binary(const Source *raw);

/* For the parsers. Links a new entry at `*tail` and moves the tail on. NULL after a finding. */
Entry *config_add_entry(Config *config, Entry ***tail, size_t offset, size_t name_length);
/* False after a finding. */
bool config_check_depth(Config *config, int depth, size_t offset);

/* These take NULL or an entry of another kind, and match names without regard to case. */
const Entry *config_find(const Config *config, const Entry *parent, const char *name);
const Entry *config_first(const Entry *parent);
/* `entry`, or the first one after it, that is a class. */
const Entry *config_class_from(const Entry *entry);
size_t config_count_classes(const Entry *parent);

#define CONFIG_EACH_CLASS(item, parent)                                                            \
    for (const Entry *(item) = config_class_from(config_first(parent)); (item) != NULL;            \
         (item) = config_class_from((item)->next))

Place config_place(const Config *config, const Entry *entry);
Place config_place_at(const Config *config, size_t offset);
const char *config_name(const Config *config, const Entry *entry);
/* False, in silence, for what is no number. */
bool config_try_number(const Config *config, const Entry *entry, double *value);
/* Whether the key is a number other than 0. */
bool config_is_on(const Config *config, const Entry *parent, const char *name);
/* `absent` for NULL, and after a `bad-value` finding for what is no number. What the game writes
 * for a number that is not finite gives NAN. */
double config_number(const Config *config, const Entry *entry, double absent);
double config_number_at(const Config *config, const Entry *parent, const char *name, double absent);
/* Valid UTF-8 in the job's arena. NULL for no entry or an empty text. */
const char *config_text(const Config *config, const Entry *entry);
const char *config_text_at(const Config *config, const Entry *parent, const char *name);
bool config_text_is(const Config *config, const Entry *entry, const char *word);
/* Adds a text entry to `out`, where each byte keeps its place. */
void config_copy_text(const Config *config, const Entry *entry, PlacedText *out);

static inline bool entry_is_text(const Entry *entry) {
    return entry != NULL && (entry->kind == ENTRY_RAW || entry->kind == ENTRY_QUOTED);
}

#endif
