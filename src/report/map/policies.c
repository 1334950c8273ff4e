#include "report/map/policies.h"

#include "base/input_limits.h"
#include "report/map/drawn.h"

static void write_policy(const Policy *policy, JsonWriter *json) {
    json_open_line_object(json, NULL);
    drawn_write_named(json, "id", policy->id);
    json_write_bool(json, "square", policy->shape == SHAPE_SQUARE);
    json_write_bool(json, "zoomed", policy->scale_by_zoom);
    json_write_exact(json, "cell", policy->cell);
    json_write_point(json, "cell_origin", policy->cell_origin);
    json_open_list(json, "bands");
    for (Index i = 0; i < policy->band_count; i++) {
        json_open_object(json, NULL);
        drawn_write_named(json, "id", policy->bands[i].id);
        json_write_real(json, "within", policy->bands[i].within);
        json_write_real(json, "leave", policy->bands[i].leave);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

static void write_trigger(const Trigger *trigger, JsonWriter *json) {
    const Zone *area = trigger->area;
    const bool named = trigger->editor != NULL && trigger->editor->name != NULL;
    json_open_line_object(json, NULL);
    drawn_write_named(json, "name", named ? trigger->editor->name : trigger->id);
    json_write_real(json, "delay", trigger->delay);
    if (area != NULL) {
        json_open_object(json, "area");
        json_write_real(json, "x", area->center.x);
        json_write_real(json, "y", area->center.y);
        json_write_real(json, "across", area->size[0]);
        json_write_real(json, "along", area->size[1]);
        json_write_real(json, "angle", area->angle);
        json_write_bool(json, "rectangle", area->shape == ZONE_RECTANGLE);
        json_close(json);
    }
    json_close(json);
}

void policies_write(const Mission *mission, JsonWriter *json) {
    json_write_integer(json, "bands_per_policy", LIMIT_BANDS);
    json_open_list(json, "policies");
    for (Index i = 0; i < mission->policy_count; i++) {
        write_policy(&mission->policies[i], json);
    }
    json_close(json);
    json_write_integer(json, "trigger_total", mission->trigger_count);
    json_open_list(json, "triggers");
    for (Index i = 0; i < mission->trigger_count && i < MOST_DRAWN_TRIGGERS; i++) {
        write_trigger(&mission->triggers[i], json);
    }
    json_close(json);
}

void policies_write_scales(const Mission *mission, const TextList *mounts, JsonWriter *json) {
    json_open_line_list(json, "mount_scales");
    for (Index i = 0; i < mission->policy_count; i++) {
        json_open_list(json, NULL);
        for (size_t mount = 0; mount < mounts->count; mount++) {
            json_write_real(json, NULL,
                            policy_mount_scale(&mission->policies[i], mounts->items[mount]));
        }
        json_close(json);
    }
    json_close(json);
}
