/* The Dark Mod's reader: a .map, a mission folder or a .pk4 becomes a native document.
 *
 * Each darkmod_read function gives NULL after a failure or a blocking finding, and also, in
 * silence, for what is no mission when `only_if_mission` is set. */
#ifndef LODLINT_READ_DARKMOD_DARKMOD_H
#define LODLINT_READ_DARKMOD_DARKMOD_H

#include "read/read.h"

/* Whether the name ends in .map or .pk4. Such a file may hold up to LIMIT_MAP_BYTES. */
bool darkmod_is_candidate(const char *path);
/* Whether darkmod_read_file should have these raw bytes: they start like a map, a .def, a .proc or
 * a zip archive, or they are named .map, .def or .pk4 and hold no native mission. */
bool darkmod_recognizes(const Source *raw);
bool darkmod_is_mission_folder(const char *path);

/* Takes raw bytes, which it decodes. */
Node *darkmod_read_file(Job *job, Source *raw, const ReadOptions *options);
/* For a .pk4 on disk. Unlike darkmod_read_file it never holds the whole archive in memory. */
Node *darkmod_read_archive(Job *job, const char *path, const ReadOptions *options);
Node *darkmod_read_folder(Job *job, const char *path, const ReadOptions *options);

#endif
