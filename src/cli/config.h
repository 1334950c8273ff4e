/* A .lodlint.yaml: how findings are graded, which are ignored, and how missions are opened. */
#ifndef LODLINT_CLI_CONFIG_H
#define LODLINT_CLI_CONFIG_H

#include "base/job.h"
#include "base/name_map.h"
#include "cli/options.h"
#include "model/spawner.h"

typedef struct {
    Place place;
    RuleId rule;        /* RULE_COUNT is any */
    const char *file;   /* a pattern, or NULL */
    const char *entity; /* a pattern, or NULL */
    bool used;
} Ignore;

/* An entry of `missions`: options for the missions that its pattern matches. */
typedef struct {
    Place place;
    const char *pattern;
    ARRAY(GivenOption) options;
} MissionEntry;

typedef struct {
    bool off;
    bool regraded;
    Severity severity;
} Grade;

typedef struct {
    const char *path;   /* as shown to the user */
    const char *folder; /* a full path: patterns are relative to it */
    int32_t fail_on;    /* a FailOn, or -1 */
    Grade grades[RULE_COUNT];
    Thresholds thresholds;
    Spawners spawners;
    TextList excludes;
    ARRAY(Ignore) ignores;
    ARRAY(MissionEntry) missions;
} Config;

/* The configuration files of one run, each read once. Their mistakes are the job's findings. */
typedef struct {
    Job *job;
    const Options *options;
    ARRAY(Config *) loaded;
    NameMap folders; /* to an index in `nearest` */
    ARRAY(Config *) nearest;
} Configs;

/* Whether the file is named as a configuration is. */
bool config_has_name(const char *path);

Configs configs_new(Job *job, const Options *options);
/* The one given by --config, or else the nearest at or above the file or folder; or NULL. */
Config *configs_nearest(Configs *configs, const char *path);
void configs_release(Configs *configs);

/* Keeps what is valid of the file. It lives in the job's arena. */
Config *config_read(Job *job, const char *path);
/* The same, for its bytes; NULL if they could not be read. */
Config *config_read_source(Job *job, const char *path, Source *raw);

/* Whether the pattern, which is one of the configuration's, matches the full path. */
bool config_matches(const Config *config, const char *pattern, const char *full_path);
/* These two take a NULL configuration. */
bool config_excludes(const Config *config, const char *full_path);
/* Regrades the findings of the mission at `full_path`, and drops those that are off or ignored. */
void config_apply(Config *config, const char *full_path, Findings *findings);

#endif
