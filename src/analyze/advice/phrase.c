/* Every text lives in the caller's arena. */
#include "analyze/advice/phrase.h"

#include "base/buffer.h"
#include "base/number.h"

static const double EDEN_STEP_METERS = 50;

const char *phrase_amount(Arena *arena, double value) {
    const int decimals = (fabs(value) < 100 ? 1 : 0) + (fabs(value) < 1 ? 1 : 0);
    return arena_text(arena, number_grouped(value, decimals).text);
}

const char *phrase_place(Arena *arena, const Settings *settings, Vec3 place) {
    const char *ground =
        arena_format(arena, "%s,%s", number_text(place.x).text, number_text(place.y).text);
    const bool height_matters =
        settings->metric == METRIC_SPACE || settings->view.test == VIEW_AREAS;
    return height_matters && place.z != 0
               ? arena_format(arena, "%s,%s", ground, number_text(place.z).text)
               : ground;
}

const char *phrase_tally(Arena *arena, const Mission *mission, const Index *subjects,
                         size_t count) {
    size_t groups = 0;
    for (size_t i = 0; i < count; i++) {
        groups += subject_is_group(mission, subjects[i]) ? 1 : 0;
    }
    const size_t single = count - groups;
    const char *first = words_count(arena, (int64_t)groups, "group", "groups");
    const char *second = words_count(arena, (int64_t)single, "entity", "entities");
    if (groups > 0 && single > 0) {
        return arena_format(arena, "%s and %s", first, second);
    }
    return single > 0 ? second : first;
}

const char *phrase_subjects(Arena *arena, const Mission *mission, const Indexes *subjects,
                            size_t most) {
    Buffer text = {0};
    for (size_t i = 0; i < subjects->count && i < most; i++) {
        buffer_format(&text, "%s%s", i > 0 ? "; " : "",
                      subject_label(arena, mission, subjects->items[i]));
    }
    if (subjects->count > most) {
        buffer_format(&text, "; and %s more",
                      phrase_amount(arena, (double)(subjects->count - most)));
    }
    return buffer_finish(&text, arena);
}

double phrase_round_beyond(const Settings *settings, double distance) {
    double step = distance < 100 ? 1 : 10;
    step = settings->game == GAME_ARMA3 ? EDEN_STEP_METERS : step;
    return (floor(distance / step) + 1) * step;
}
