/* The script files that come with a mission, in its folder or its PBO. Zeroed, there are none. */
#ifndef LODLINT_READ_ARMA_SCRIPT_FILES_H
#define LODLINT_READ_ARMA_SCRIPT_FILES_H

#include "base/name_map.h"
#include "read/arma/pbo.h"
#include "read/sqf/preprocessor.h"

typedef struct {
    const char *name;      /* from the mission's folder, with "/" between its parts */
    const PboFile *packed; /* in an archive; */
    const char *path;      /* or on disk */
    const Source *source;  /* once it is read */
    const char *problem;   /* or why it cannot be */
} ScriptFile;

typedef struct {
    Job *job;
    const char *folder;
    Pbo *pbo;
    ARRAY(ScriptFile) list; /* by name */
    NameMap by_name;
    bool incomplete; /* the folder holds too much to be searched to its end */
    bool corrupt;    /* a file of the archive is, and there is a finding */
    Preprocessor preprocessor;
} ScriptFiles;

ScriptFiles script_files_in_folder(Job *job, const char *folder);
/* `prefix` is the mission's folder in the archive: "", or a path that ends with "/". */
ScriptFiles script_files_in_pbo(Pbo *pbo, const char *prefix);
/* Whether the file is a mission.sqm, which has the scripts of its folder. */
bool script_files_belong_to(const char *path);
/* By the name that a script would use, in any letter case and with either slash; or NONE. */
Index script_files_find(const ScriptFiles *files, const char *name, size_t length);
/* Readies the preprocessor and the reading of files, which must not move afterwards. */
void script_files_open(Job *job, ScriptFiles *files);
/* The other files that are listed count only where something includes or runs them. */
bool script_file_is_code(const char *name);
/* Decoded text, or NULL with the file's `problem` set. That stops nothing: a mission runs with a
 * script that is not text, as long as it never calls it. */
const Source *script_files_read(ScriptFiles *files, Index index);
/* For messages: "folder/file.sqf:12", from the mission's folder. */
const char *script_files_locate(const ScriptFiles *files, Place place);
void script_files_release(ScriptFiles *files);

#endif
