/* A mission's files as the engine sees them: one tree, in which a loose file hides a packed one, a
 * later .pk4 an earlier one, and the mission's file the game's. Only the kinds that lodlint reads
 * are listed. Add the sources that win first. */
#ifndef LODLINT_READ_DARKMOD_FILES_H
#define LODLINT_READ_DARKMOD_FILES_H

#include "base/name_map.h"
#include "read/darkmod/archive.h"

typedef enum {
    TDM_FILE_MAP,
    TDM_FILE_PORTABLE_MAP, /* listed only to say that it is not read */
    TDM_FILE_PROC,
    TDM_FILE_DEF,
    TDM_FILE_SCRIPT,
    TDM_FILE_TEXT,
    TDM_FILE_OTHER
} TdmFileKind;

typedef struct {
    const char *name; /* within the mission, such as "maps/manor.map" */
    TdmFileKind kind;
    const char *path; /* of a loose file, or NULL */
    const TdmArchive *archive;
    size_t member;
    bool from_game;
} TdmFile;

typedef struct {
    Job *job;
    ARRAY(TdmFile) list;
    NameMap by_name;
    ARRAY(TdmArchive *) archives;
    size_t small_bytes; /* read so far from all but maps and .proc files, which share one limit */
} TdmFiles;

typedef enum {
    TDM_CONTENT_UNKNOWN,
    TDM_CONTENT_NATIVE, /* it has the key that every native mission has */
    TDM_CONTENT_MAP,
    TDM_CONTENT_DEF,
    TDM_CONTENT_PROC,
    TDM_CONTENT_PORTABLE_MAP, /* DarkRadiant's own XML */
    TDM_CONTENT_SIDE_FILE,    /* what the editor or the compiler leaves beside a map */
    TDM_CONTENT_ZIP
} TdmContent;

/* Tells the kinds of file apart by how their raw bytes start. */
TdmContent tdm_sniff(const Source *raw);

TdmFiles tdm_files_new(Job *job);
void tdm_files_free(TdmFiles *files);

/* Adds a folder's loose files and its .pk4 files; of the game's, only the definitions. False after
 * a failure or a finding. */
bool tdm_files_add_folder(TdmFiles *files, const char *folder, bool from_game);
/* Takes over the archive. */
void tdm_files_add_archive(TdmFiles *files, TdmArchive *archive, bool from_game);

/* Ignores case. NULL when there is none. The pointer lasts until more files are added. */
const TdmFile *tdm_files_find(const TdmFiles *files, const char *name);
/* Replaces `found` with the files of one kind: the mission's first, and then by name. */
typedef ARRAY(const TdmFile *) TdmFileList;
void tdm_files_select(const TdmFiles *files, TdmFileKind kind, TdmFileList *found);
/* The decoded text, or a script as it is; NULL after a failure or a finding. */
Source *tdm_files_read(TdmFiles *files, const TdmFile *file);

#endif
