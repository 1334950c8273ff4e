/* What recording.c calls: the formats, each of which adds what it finds in the builder's source,
 * and the checks of the result. */
#ifndef LODLINT_READ_RECORDING_READERS_H
#define LODLINT_READ_RECORDING_READERS_H

#include "read/recording/builder.h"

/* A list of samples, {"samples": [...]}, or JSON Lines. */
bool json_samples_recognizes(const Source *source);
void json_samples_read(RecordingBuilder *builder);

bool unit_capture_recognizes(const Source *source);
void unit_capture_read(RecordingBuilder *builder);

/* The Dark Mod's console text. It is recognized when any line is a position. */
bool console_log_recognizes(const Source *decoded);
/* The offset of the position that is at time 0; 0 if there is none. */
size_t console_log_start(const Source *decoded);
void console_log_read(RecordingBuilder *builder);

bool csv_has_header(const Source *source, const RecordingOptions *options);
void csv_read(RecordingBuilder *builder);

/* These warn of a finished recording that seems to be of another place, or in other axes or units;
 * and of a player's name that is nearly another's, or nearly a free slot's. */
void off_map_check(const RecordingBuilder *builder, const Recording *recording);
void player_names_check(Job *job, const Mission *mission, const Recording *recording);

#endif
