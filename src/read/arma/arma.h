/* The reader for Arma and OFP: a mission.sqm (text or binarized), a PBO or a mission folder becomes
 * a native document.
 *
 * Each arma_read function gives NULL after a failure or a blocking finding, and also, in silence,
 * for what is no mission when `only_if_mission` is set. */
#ifndef LODLINT_READ_ARMA_ARMA_H
#define LODLINT_READ_ARMA_ARMA_H

#include "read/read.h"

/* Whether the name ends in .sqm or .pbo. */
bool arma_is_candidate(const char *path);
/* Whether arma_read_file should have these raw bytes: they start like a mission.sqm or a PBO, or
 * they are named .sqm, .pbo or .ebo and hold no native mission. */
bool arma_recognizes(const Source *raw);
bool arma_is_mission_folder(const char *path);

/* Takes raw bytes, which it decodes. A file named mission.sqm gets the scripts of its folder;
 * for any other name nothing is read from disk. */
Node *arma_read_file(Job *job, Source *raw, const ReadOptions *options);
Node *arma_read_folder(Job *job, const char *path, const ReadOptions *options);

/* For the source of a mission.sqm, the suffix of its folder or PBO, which the game saves as
 * NAME.TERRAIN. NULL when there is none, and for any other source. */
const char *arma_terrain(Arena *arena, const Source *source);

#endif
