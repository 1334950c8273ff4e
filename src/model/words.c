#include "model/words.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "model/subject.h"

const char SEEING_IS_A_BOUND[] =
    "Terrain and buildings are not known, so what a player could see is an upper bound.";

const char *words_cost_basis(Arena *arena, const Costs *costs) {
    return costs->calibrated != NULL
               ? arena_format(arena, "Costs are calibrated from %s", costs->calibrated)
               : "Costs are modelled, not measured";
}

const char *words_count(Arena *arena, int64_t count, const char *one, const char *many) {
    return arena_format(arena, "%s %s", number_grouped((double)count, 0).text,
                        count == 1 ? one : many);
}

const char *words_times(Arena *arena, int64_t count) {
    return count == 1 ? "once" : words_count(arena, count, "time", "times");
}

const char *words_distance(Arena *arena, const Settings *settings, double distance) {
    return arena_format(arena, "%s %s", number_grouped(distance, distance < 10 ? 1 : 0).text,
                        settings_unit(settings));
}

const char *words_duration(Arena *arena, double seconds) {
    if (seconds < 100) {
        return arena_format(arena, "%s s", number_grouped(seconds, seconds < 1 ? 3 : 1).text);
    }
    const bool has_hours = round(seconds) >= 3600;
    const double small = round(has_hours ? seconds / 60 : seconds);
    const double large = floor(small / 60);
    const char *first =
        arena_format(arena, "%s %s", number_grouped(large, 0).text, has_hours ? "h" : "min");
    if (small == large * 60) {
        return first;
    }
    return arena_format(arena, "%s %s %s", first, number_text(small - large * 60).text,
                        has_hours ? "min" : "s");
}

const char *words_moment(Arena *arena, double time, int64_t frame) {
    return arena_format(arena, "%s s (frame %s)", number_grouped(time, 1).text,
                        number_grouped((double)frame, 0).text);
}

const char *words_point(Arena *arena, Vec3 point) {
    return arena_format(arena, "(%s, %s)", number_text(round(point.x)).text,
                        number_text(round(point.y)).text);
}

const char *words_bytes(Arena *arena, double bytes) {
    static const char *const UNITS[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(UNITS); unit++) {
        bytes /= 1024;
    }
    return arena_format(arena, "%s %s", number_grouped(bytes, unit > 0 ? 2 : 0).text, UNITS[unit]);
}

const char *words_player(Arena *arena, const Recording *recording, Index track) {
    const char *name = recording->tracks[track].name;
    if (text_starts_with_caseless(name, "player")) {
        return text_equal(name, "player") ? "the player" : name;
    }
    return arena_format(arena, "player %s", name);
}

const char *words_amount(Arena *arena, double value) {
    const int decimals = (fabs(value) < 100 ? 1 : 0) + (fabs(value) < 1 ? 1 : 0);
    return arena_text(arena, number_grouped(value, decimals).text);
}

const char *words_position(Arena *arena, const Settings *settings, Vec3 position) {
    const bool height_matters =
        settings->metric == METRIC_SPACE || settings->view.test == VIEW_AREAS;
    if (!height_matters || position.z == 0) {
        return arena_format(arena, "%s,%s", number_text(position.x).text,
                            number_text(position.y).text);
    }
    const Vec3 written = axes_write(settings->up, position);
    return arena_format(arena, "%s,%s,%s", number_text(written.x).text, number_text(written.y).text,
                        number_text(written.z).text);
}

const char *words_town_position(Arena *arena, const Mission *mission, Vec3 position) {
    const Settings *settings = &mission->settings;
    const Location *nearest = NULL;
    double least = settings->schedule_lod.simplified_distance;
    for (Index i = 0; mission->schedule_count > 0 && i < mission->location_count; i++) {
        const double distance =
            vec_distance(settings->metric, position, mission->locations[i].position);
        if (distance < least) {
            nearest = &mission->locations[i];
            least = distance;
        }
    }
    const char *numbers = words_position(arena, settings, position);
    if (nearest == NULL) {
        return numbers;
    }
    return arena_format(arena, "%s (%s%s)", numbers, least >= 1 ? "near " : "", nearest->id);
}

const char *words_tally(Arena *arena, const Mission *mission, const Index *subjects, size_t count) {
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

const char *words_subjects(Arena *arena, const Mission *mission, const Indexes *subjects,
                           size_t most) {
    Buffer text = {0};
    for (size_t i = 0; i < subjects->count && i < most; i++) {
        buffer_format(&text, "%s%s", i > 0 ? "; " : "",
                      subject_label(arena, mission, subjects->items[i]));
    }
    if (subjects->count > most) {
        buffer_format(&text, "; and %s more",
                      words_amount(arena, (double)(subjects->count - most)));
    }
    return buffer_finish(&text, arena);
}

size_t words_uncertainties(Arena *arena, const Mission *mission, const char **texts) {
    size_t count = 0;
    Index drawn_out = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        drawn_out += mission->entities[i].drawn_out;
    }
    if (drawn_out > 0) {
        texts[count++] = arena_format(arena,
                                      "%s left out by `chance`; another `seed` draws again, and "
                                      "--set chances=all keeps everything.",
                                      words_count(arena, drawn_out, "entity is", "entities are"));
    }
    Index unfired = 0;
    const Trigger *first = NULL;
    for (Index i = 0; i < mission->trigger_count; i++) {
        if (mission->triggers[i].area == NULL && !mission->triggers[i].fired && unfired++ == 0) {
            first = &mission->triggers[i];
        }
    }
    if (first != NULL) {
        texts[count++] = arena_format(
            arena,
            "%s no area, and so no known condition; --fire %s or --fire all fires %s at the start.",
            words_count(arena, unfired, "trigger has", "triggers have"), first->id,
            unfired == 1 ? "it" : "them");
    }
    return count;
}
