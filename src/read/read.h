/* From a path to one document: tells the format by content, calls its reader, and lays the
 * includes, the `--with` files and the `--set` values over the result. */
#ifndef LODLINT_READ_READ_H
#define LODLINT_READ_READ_H

#include "base/job.h"
#include "model/document.h"
#include "model/spawner.h"

typedef struct {
    const char *const *overlays; /* --with, in order */
    size_t overlay_count;
    const char *const *settings; /* --set, each KEY=VALUE */
    size_t setting_count;
    const char *const *parameters; /* --param, each NAME=NUMBER */
    size_t parameter_count;
    Spawners spawners;    /* from the configuration */
    const char *game_dir; /* --game-dir, or NULL */
    const char *map;      /* --map: which map of a campaign or an archive, or NULL */
    int32_t difficulty;   /* --difficulty, 0 to 2, or -1 for everything at once */
    double time_step;     /* --time-step, for a recording that is read as a mission; or 0 */
    uint32_t seed;    /* the mission's final seed, for a reader that draws; callers leave it 0 */
    bool lint_source; /* also report what only the game's own files show; `check` sets it */
    bool
        findings_only; /* nothing is replayed or laid over it: what no rule needs may be left out */
    bool only_if_mission; /* found by searching a folder: pass over what is no mission, silently */
    const char *server_script; /* SQF to evaluate as if initServer.sqf ended with it; or NULL */
    /* Called, if set, with the real path of each file that is included. */
    void (*on_include)(const char *real_path, void *context);
    /* Called, if set, with the name of each further map that a player of the mission may meet,
     * for the caller to load with `map`. Without it, `lint_source` reports them as not checked. */
    void (*on_further_map)(const char *name, void *context);
    void *context;
} ReadOptions;

/* NULL after a failure or a blocking finding, or when the file was passed over. The result has no
 * `include` or `tables` key left. */
Node *read_document(Job *job, const char *path, const ReadOptions *options);

/* Whether a search should hand this file to read_document, judging by its name. */
bool read_is_candidate(const char *path);
/* Whether the folder is itself one game's mission, so that its files are not missions apart. */
bool read_is_mission_folder(const char *path);

#endif
