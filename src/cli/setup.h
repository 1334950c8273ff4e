/* How one mission is to be opened: the command line, laid over what the configuration says of it.
 */
#ifndef LODLINT_CLI_SETUP_H
#define LODLINT_CLI_SETUP_H

#include "cli/config.h"
#include "cli/option_table.h"
#include "model/mission.h"
#include "model/recording.h"
#include "read/read.h"
#include "read/recording/recording.h"

typedef struct {
    Options options;
    CommandBit command;
    Config *config; /* or NULL */
    const char *full_path;
    TextList assumptions; /* a sentence for each overlay and setting that the configuration adds */
} Setup;

Setup setup_new(Arena *arena, Config *config, const Options *typed, CommandBit command,
                const char *path);
void setup_release(Setup *setup);

/* The configuration may be NULL. */
FailOn fail_on_level(const Options *options, const Config *config);
/* A blocking finding fails at every level. */
bool finding_fails(const Finding *finding, FailOn level);

/* The name of the first that is standard input or a pipe, or NULL. */
const char *setup_find_stream(const TextList *paths);
/* For files that are read more than once: fails the job if one is such a stream. */
void setup_refuse_streams(Job *job, const TextList *paths);

ReadOptions setup_read_options(const Setup *setup);
/* As read_document. It also gives the job its thresholds and its encoding. */
const Node *setup_read_document(const Setup *setup, Job *job, const char *path,
                                const ReadOptions *reading);
RecordingOptions setup_recording_options(const Setup *setup);
/* NULL when the recording cannot be read or does not fit the mission. A NULL path is the
 * job's own recording. */
const Recording *setup_read_recording(const Setup *setup, Job *job, const Mission *mission,
                                      const char *path);
/* NONE, and a failure, when the recording from `path` lacks the player that --camera names. */
Index setup_find_camera(const Setup *setup, Job *job, const Recording *recording, const char *path);

#endif
