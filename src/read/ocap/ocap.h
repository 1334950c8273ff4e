/* An OCAP or OCAP2 recording of a game of Arma: as a recording of its players, and as a mission of
 * its AI. */
#ifndef LODLINT_READ_OCAP_OCAP_H
#define LODLINT_READ_OCAP_OCAP_H

#include "base/stream.h"
#include "read/recording/builder.h"

typedef struct Ocap Ocap;

/* Of a decoded source, and of the start of a file that goes on. */
bool ocap_recognizes(const Source *source);
bool ocap_recognizes_head(const char *head);

typedef struct {
    double time_step; /* replaces captureDelay, unless it is 0 */
    bool with_ai;     /* without, only what the players' tracks need is kept */
} OcapOptions;

/* Reads the stream, which is the source's or else NULL, and closes it. The result lasts as long as
 * the job. NULL after a failure or a blocking finding. */
const Ocap *ocap_read(Job *job, const Source *source, Stream *stream, OcapOptions options);

/* Adds the players' tracks, and those of the mission's `recorded` entities. */
void ocap_add_tracks(const Ocap *ocap, RecordingBuilder *builder);
Node *ocap_mission(Job *job, const Ocap *ocap);
const Source *ocap_source(const Ocap *ocap);

#endif
