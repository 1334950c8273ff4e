/* What an OCAP recording says about its players, between reading it and making tracks of it. */
#ifndef LODLINT_READ_RECORDING_OCAP_H
#define LODLINT_READ_RECORDING_OCAP_H

#include "read/recording/builder.h"

/* One unit on one captured frame. Numbers stay in the text until a track needs them. */
typedef struct {
    uint32_t sample;   /* the offset of the unit's sample */
    uint32_t position; /* of its position, or of its vehicle's; 0 when there is none */
    Index name;        /* the player's, in Ocap.names; NONE while it is no player */
    bool alive;
    bool mounted;
} OcapFrame;

typedef struct {
    int64_t first_frame;
    int64_t killed_at; /* the frame of its first `killed` event, or -1 */
    ARRAY(OcapFrame) frames;
} OcapUnit;

typedef struct {
    const char *text;
    int64_t left_at; /* the frame of its last `disconnected` event, or -1 */
    uint32_t left_offset;
} OcapName;

typedef struct {
    RecordingBuilder *builder;
    double delay;          /* seconds from one captured frame to the next */
    ARRAY(OcapUnit) units; /* those that are ever played */
    ARRAY(OcapName) names;
} Ocap;

/* The position that OcapFrame.position points at. */
Vec3 ocap_position(const Ocap *ocap, uint32_t offset);
void ocap_add_tracks(const Ocap *ocap);

#endif
