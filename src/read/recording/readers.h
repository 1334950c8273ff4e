/* The recording formats. Each reader adds what it finds in the builder's source. */
#ifndef LODLINT_READ_RECORDING_READERS_H
#define LODLINT_READ_RECORDING_READERS_H

#include "read/recording/builder.h"

bool ocap_recognizes(const Source *source);
void ocap_read(RecordingBuilder *builder);
/* For a source that was read. "" when it names no terrain; NULL when it is no OCAP recording. */
const char *ocap_terrain(Arena *arena, const Source *source);

/* A list of samples, {"samples": [...]}, or JSON Lines. */
bool json_samples_recognizes(const Source *source);
void json_samples_read(RecordingBuilder *builder);

bool unit_capture_recognizes(const Source *source);
void unit_capture_read(RecordingBuilder *builder);

bool csv_has_header(const Source *source, const RecordingOptions *options);
void csv_read(RecordingBuilder *builder);

#endif
