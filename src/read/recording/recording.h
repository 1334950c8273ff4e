/* From a path to a recording: tells the format by content and calls its reader. */
#ifndef LODLINT_READ_RECORDING_RECORDING_H
#define LODLINT_READ_RECORDING_RECORDING_H

#include "model/mission.h"
#include "model/recording.h"
#include "read/csv/cell.h"

typedef enum {
    YAW_UNSTATED,
    YAW_NORTH,  /* zero is north, and it turns clockwise */
    YAW_EAST,   /* zero is east, and it turns anticlockwise */
    YAW_GODOT,  /* from -z towards -x */
    YAW_UNITY,  /* from +z towards +x */
    YAW_UNREAL, /* from +x towards +y */
    YAW_COUNT
} YawZero;

/* What settles an ambiguous file. Zero means "not stated" throughout. */
typedef struct {
    DecimalMark decimal;        /* --decimal point|comma */
    YawZero yaw_zero;           /* --yaw-zero */
    UpAxis up;                  /* --up */
    const char *time_unit;      /* --time-unit s|ms|us|ns|min, as typed */
    double time_step;           /* --time-step: seconds between samples that have no time */
    const double *eye_height;   /* --eye-height, for a console log; NULL when not stated */
    const char *const *columns; /* --column, each NAME=FIELD, as typed */
    size_t column_count;
} RecordingOptions;

/* "-" is standard input. NULL after a failure or a blocking finding. The caller still has to ask
 * recording_fits. */
Recording *recording_read(Job *job, const char *path, const Mission *mission,
                          const RecordingOptions *options);

/* Of the OCAP file that the job read as a mission. */
Recording *recording_of_own(Job *job, const Mission *mission);

/* As recording_read, for raw bytes that are already in memory. */
Recording *recording_read_source(Job *job, Source *source, const Mission *mission,
                                 const RecordingOptions *options);

#endif
