#include "replay/bounds.h"

double bound_zoom(const Settings *settings, const Recording *recording) {
    double zoom = 0;
    for (Index i = 0; i < recording->track_count; i++) {
        const Track *track = &recording->tracks[i];
        for (size_t j = 0; j < track->sample_count; j++) {
            const double recorded = track->samples[j].zoom;
            zoom = larger(zoom, isnan(recorded) ? settings->view.zoom : recorded);
        }
    }
    return zoom;
}

double bound_seen_within(const Settings *settings, const Recording *recording, double size) {
    return seen_distance(settings, size, bound_zoom(settings, recording));
}

double bound_closing_step(const Mission *mission, const Recording *recording) {
    double player = 0;
    for (Index i = 0; i < recording->track_count; i++) {
        for (size_t j = 0; j < recording->tracks[i].sample_count; j++) {
            player =
                larger(player, track_speed(&recording->tracks[i], j, mission->settings.metric));
        }
    }
    double other = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        other = larger(other, entity->schedule != NONE
                                  ? entity->speed
                                  : route_top_speed(entity_route(mission, entity)));
    }
    for (Index i = 0; i < recording->recorded_count; i++) {
        other = larger(other, recording->recorded[i].top_speed);
    }
    return (player + other) / mission->settings.frame_rate;
}

double bound_coarse_bytes(const Detail *detail) {
    double bytes = 0;
    for (Index i = 0; i < detail->level_count; i++) {
        bytes += (double)detail->levels[i].memory;
    }
    return bytes;
}

double bound_streamed_bytes(const Mission *mission) {
    double bytes = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Detail *detail = &mission->entities[i].detail;
        bytes += isnan(detail->size) ? 0 : (double)detail->memory + bound_coarse_bytes(detail);
    }
    return bytes;
}
