/* Collects samples into a recording, and checks what every format has in common. */
#ifndef LODLINT_READ_RECORDING_BUILDER_H
#define LODLINT_READ_RECORDING_BUILDER_H

#include "read/recording/recording.h"

typedef struct {
    const char *name;
    Place place;
    ARRAY(Sample) samples;
    Index entity; /* the `recorded` one that it moves; NONE for a player */
} TrackDraft;

/* Set the first four fields and zero the rest. A format's reader is given one, and only adds. */
typedef struct {
    Job *job;
    const Source *source; /* decoded, or a stream's */
    const Mission *mission;
    const RecordingOptions *options;

    const char *terrain; /* that a recording of a whole game names, or ""; NULL for any other */
    bool refused;        /* a blocking finding was made, so the reader can stop */
    double epoch;        /* see Recording */
    NameMap names;
    ARRAY(TrackDraft) tracks;
    size_t player_count;
    NameMap recorded_ids; /* see builder_recorded_entity */
    bool knows_recorded_ids;
    ARRAY(RecordedTrack) recorded;
    ARRAY(Event) events;
    ARRAY(const char *) assumptions;
} RecordingBuilder;

/* A sample that is present, no cut, and has no heading or zoom. */
Sample sample_at(double time, Vec3 position);

/* Adds a sample, found at `offset`, to a player's track; NULL is the player named "player". The
 * name is copied. False once the recording is refused, as when the time does not rise. */
bool builder_add(RecordingBuilder *builder, const char *player, Sample sample, size_t offset);

/* The player's track so far, or NULL. It moves when a sample is added. */
const TrackDraft *builder_find(const RecordingBuilder *builder, const char *player);

/* The mission's `recorded` entity of this id, or NONE. */
Index builder_recorded_entity(RecordingBuilder *builder, const char *id);
/* Gives it a whole track at once. The fixes are not copied. */
void builder_add_recorded(RecordingBuilder *builder, Index entity, const Fix *fixes, size_t count);

/* A lasting copy of a sample's mount, or NULL for an empty one. `track` may be NULL. */
const char *builder_mount(RecordingBuilder *builder, const TrackDraft *track, const char *text,
                          size_t length);
/* Notes something that the reader had to guess. */
void builder_assume(RecordingBuilder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Refuses the recording with a blocking finding. `help` may be NULL. Returns false. */
bool builder_refuse(RecordingBuilder *builder, RuleId rule, size_t offset, const char *help,
                    const char *format, ...) PRINTF_LIKE(5, 6);

/* Releases the builder. NULL when the recording was refused or is empty. */
Recording *builder_finish(RecordingBuilder *builder);

#endif
