/* From an engine's yaw to a heading. */
#ifndef LODLINT_READ_RECORDING_YAW_H
#define LODLINT_READ_RECORDING_YAW_H

#include "read/recording/recording.h"

/* The axes of the engine that the convention is named after; else UP_UNSTATED. */
UpAxis yaw_own_axes(YawZero zero);
/* `up` is how the positions are read, which may mirror the engine's world. In degrees. */
double yaw_heading(YawZero zero, UpAxis up, double yaw);

#endif
