/* Which of a mission's maps to read, and what the mission is called. */
#ifndef LODLINT_READ_DARKMOD_MAP_CHOICE_H
#define LODLINT_READ_DARKMOD_MAP_CHOICE_H

#include "read/darkmod/files.h"
#include "read/read.h"

typedef struct {
    const TdmFile *map; /* NULL after a failure or a finding, or when it is passed over */
    /* The maps that a player may also meet and the caller was not handed, as a list for a message;
     * or NULL. */
    const char *others;
    Place others_place;
} TdmChoice;

/* By `--map`, else tdm_mapsequence.txt, else startingmap.txt, else the first by name. */
TdmChoice tdm_choose_map(TdmFiles *files, const char *mission_path, const ReadOptions *options);
/* The map's name, after the title in darkmod.txt if there is one. */
const char *tdm_mission_name(TdmFiles *files, const char *map_path);
/* The path without its extension. */
const char *tdm_path_stem(Arena *arena, const char *path);

#endif
