/* The game's preprocessor, for scripts, description.ext and mission.sqm alike. */
#ifndef LODLINT_READ_SQF_PREPROCESSOR_H
#define LODLINT_READ_SQF_PREPROCESSOR_H

#include "read/sqf/macros.h"

/* The files of one mission, by index. Nothing else is ever opened. */
typedef struct {
    void *context;
    size_t count;
    /* The file that a name means, from the folder of the file `from` or, if that is NONE, from the
     * mission's; or NONE. */
    Index (*find)(void *context, Index from, const char *name, size_t length);
    /* Its decoded text, or NULL. */
    const Source *(*read)(void *context, Index file);
} SqfFiles;

typedef struct {
    Pieces pieces;
    bool is_split;
    bool is_included; /* by some other file */
} PreprocessedFile;

typedef struct {
    SqfFiles files;
    Arena arena;
    PreprocessedFile *states; /* for each file */
    Macros macros;
    ARRAY(SqfProblem) gaps; /* the includes that were not opened and conditions not decided */
    NameMap gap_messages;
    bool has_gap; /* in the last file, so it may use macros that are not known */
    size_t work;
} Preprocessor;

/* The preprocessor must not move afterwards. */
void preprocessor_init(Preprocessor *preprocessor, SqfFiles files);
/* Replaces the text in `out`. `file` is the source's index, or NONE for one beside the mission's.
 */
SqfProblem preprocessor_run(Preprocessor *preprocessor, const Source *source, Index file,
                            PlacedText *out);
void preprocessor_release(Preprocessor *preprocessor);

#endif
