/* Warns of names that differ only in letter case or accents. */
#include "base/buffer.h"
#include "base/text.h"
#include "read/recording/readers.h"

#include <string.h>

static const char DIFFERENCE[] = "the names differ in letter case or in their accents";

/* The name in lower case, with "?" for each accented Latin letter, whether that is stored as one
 * character or, as macOS does, as a letter and an accent. */
static const char *folded_name(Arena *arena, const char *name) {
    Buffer text = {0};
    for (const char *end = name + strlen(name); name < end;) {
        uint32_t code = '?';
        const size_t length = text_decode_utf8(name, (size_t)(end - name), &code);
        if (code >= 0x300 && code < 0x370 && text.length > 0) {
            text.bytes[text.length - 1] = '?';
        } else if (code >= 0xC0 && code < 0x250) {
            buffer_add_char(&text, '?');
        } else if (length == 1) {
            buffer_add_char(&text, text_lower(*name));
        } else {
            buffer_add(&text, name, length);
        }
        name += length > 0 ? length : 1;
    }
    return buffer_finish(&text, arena);
}

/* Two who are sampled at one time are two people, however alike their names. */
static bool share_a_time(const Track *first, const Track *second) {
    for (size_t i = 0, j = 0; i < first->sample_count && j < second->sample_count;) {
        const double lead = first->samples[i].time - second->samples[j].time;
        if (lead == 0) {
            return true;
        }
        ++*(lead < 0 ? &i : &j);
    }
    return false;
}

void player_names_check(Job *job, const Mission *mission, const Recording *recording) {
    Arena scratch = {0};
    NameMap tracks = {0};
    NameMap free_slots = {0};
    NameMap spellings = {0};
    bool *playing = ARENA_NEW(&scratch, bool, (size_t)recording->track_count);
    for (Index i = 0; i < recording->track_count; i++) {
        name_map_add(&tracks, recording->tracks[i].name, i);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index track = name_map_find(&tracks, mission->entities[i].id);
        if (track != NONE) {
            playing[track] = true;
        } else if (mission->entities[i].playable) {
            name_map_add(&free_slots, folded_name(&scratch, mission->entities[i].id), i);
        }
    }
    for (Index i = 0; i < recording->track_count; i++) {
        const Track *track = &recording->tracks[i];
        const char *spelling = folded_name(&scratch, track->name);
        const Index slot = name_map_find(&free_slots, spelling);
        const Index twin = name_map_add(&spellings, spelling, i);
        if (!playing[i] && slot != NONE) {
            findings_add(&job->findings, RULE_PLAYER_MISNAMED, track->place,
                         "the player '%s' does not play '%s': %s", track->name,
                         mission->entities[slot].id, DIFFERENCE);
        } else if (twin != NONE && !(playing[i] && playing[twin]) &&
                   !share_a_time(track, &recording->tracks[twin])) {
            Finding *finding = findings_add(&job->findings, RULE_PLAYER_MISNAMED, track->place,
                                            "'%s' and '%s' are replayed as two players: %s",
                                            recording->tracks[twin].name, track->name, DIFFERENCE);
            findings_set_help(&job->findings, finding, "If they are one, spell the name one way.");
        }
    }
    name_map_free(&tracks);
    name_map_free(&free_slots);
    name_map_free(&spellings);
    arena_release(&scratch);
}
