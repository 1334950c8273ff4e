/* Turns the paths given to `check` into the list of what may be missions. */
#ifndef LODLINT_CLI_SEARCH_H
#define LODLINT_CLI_SEARCH_H

#include "cli/config.h"

typedef struct {
    const char *path;
    bool named; /* on the command line, so it must be a mission; otherwise it was found */
} Candidate;

typedef struct {
    ARRAY(Candidate) candidates; /* each file once, whatever the links and names that lead to it */
    TextList roots;              /* the full paths of what was named */
    TextList failures;           /* a sentence for each folder that could not be read */
    TextList near_misses;        /* likewise for what is named like a mission, and was left out */
} MissionSearch;

/* Its texts live in the arena of the configurations' job. */
MissionSearch search_paths(Configs *configs, const TextList *paths);
void search_release(MissionSearch *search);

#endif
