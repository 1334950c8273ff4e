/* The script files that come with a mission, in its folder or its PBO. Zeroed, there are none. */
#ifndef LODLINT_READ_ARMA_SCRIPT_FILES_H
#define LODLINT_READ_ARMA_SCRIPT_FILES_H

#include "base/name_map.h"
#include "read/arma/pbo.h"

typedef struct {
    const char *name;      /* from the mission's folder, with "/" between its parts */
    const PboFile *packed; /* in an archive; */
    const char *path;      /* or on disk */
} ScriptFile;

typedef struct {
    const char *folder;
    Pbo *pbo;
    ARRAY(ScriptFile) list; /* by name */
    NameMap by_name;
    bool incomplete; /* the folder holds too much to be searched to its end */
} ScriptFiles;

ScriptFiles script_files_in_folder(Job *job, const char *folder);
/* `prefix` is the mission's folder in the archive: "", or a path that ends with "/". */
ScriptFiles script_files_in_pbo(Pbo *pbo, const char *prefix);
/* Whether the file is a mission.sqm, which has the scripts of its folder. */
bool script_files_belong_to(const char *path);
/* By the name that a script would use, in any letter case and with either slash; or NONE. */
Index script_files_find(const ScriptFiles *files, const char *name, size_t length);
/* Likewise for an #include, which starts from the folder of the file `from`. */
Index script_files_find_included(const ScriptFiles *files, const char *from, const char *name,
                                 size_t length);
/* The other files that are listed count only where something includes them. */
bool script_file_is_code(const char *name);
/* Decoded text, or NULL. Only a corrupt archive is a finding: a mission runs with a script that
 * is not text, as long as it never calls it. */
const Source *script_files_read(Job *job, const ScriptFiles *files, Index index);
void script_files_release(ScriptFiles *files);

#endif
