#include "read/recording/yaw.h"

UpAxis yaw_own_axes(YawZero zero) {
    if (zero == YAW_GODOT) {
        return UP_Y_RIGHT_HANDED;
    }
    return zero == YAW_UNITY ? UP_Y : UP_UNSTATED;
}

double yaw_heading(YawZero zero, UpAxis up, double yaw) {
    if (zero == YAW_EAST || zero == YAW_UNREAL) {
        return 90 - yaw;
    }
    const double heading = zero == YAW_GODOT ? 0 - yaw : yaw;
    const bool mirrored = up_is_y(up) && up_is_y(yaw_own_axes(zero)) && up != yaw_own_axes(zero);
    return mirrored ? 180 - heading : heading;
}
