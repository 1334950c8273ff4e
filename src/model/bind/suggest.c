/* In turn: a slip of the hand, a choice whose words are all there in some form and order, a known
 * synonym of one of the words, and one name holding the other. */
#include "model/bind/suggest.h"

#include "base/attributes.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 8,
    SHORTEST_STEM = 5,
    MOST_SLIP_BYTES = 2 /* by which a slip changes a name's length */
};

static const struct {
    const char *ours;
    const char *theirs; /* between spaces */
} SYNONYMS[] = {
    {"schedule_lod", " config configuration settings lod "},
    {"schedule", " routine timetable "},
    {"schedules", " routines timetables "},
    {"blocks", " entries slots periods packages "},
    {"entities", " npcs actors characters agents units "},
    {"locations", " places waypoints nodes sites "},
    {"links", " edges connections paths roads doors "},
    {"requests", " cases tests queries "},
    {"from", " start begin begins starts source origin "},
    {"to", " end ends until stop finish destination dest target "},
    {"target", " destination dest goal location "},
    {"location", " place waypoint destination target where site home "},
    {"position", " pos coords coordinates translation point "},
    {"activity", " action task behavior behaviour "},
    {"command", " action order "},
    {"expect", " result outcome "},
    {"length", " cost distance weight "},
    {"one_way", " oneway directed directional unidirectional "},
    {"days", " weekday weekdays "},
    {"id", " name key "},
    {"simplified", " abstract background offline far distant "},
    {"full", " online near nearby detailed "},
    {"navigate", " walk move go goto path pathfind "},
    {"teleport", " snap warp jump "},
    {"hold", " idle wait stay none "},
    {"activity", " perform interact "},
};

typedef struct {
    struct {
        const char *text;
        size_t length;
    } items[MOST_WORDS];
    size_t count;
} Words;

static bool is_upper(char character) {
    return character != text_lower(character);
}

/* "NPCScheduleLOD" has three. */
static bool starts_word(const char *at) {
    return is_upper(*at) && (!is_upper(at[-1]) || (text_is_letter(at[1]) && !is_upper(at[1])));
}

static Words split(const char *text) {
    Words words = {0};
    for (const char *at = text; *at != '\0' && words.count < MOST_WORDS;) {
        size_t length = text_is_letter(*at);
        while (length > 0 && text_is_letter(at[length]) && !starts_word(at + length)) {
            length++;
        }
        words.items[words.count].text = at;
        words.items[words.count].length = length;
        words.count += length > 0;
        at += length > 0 ? length : 1;
    }
    return words;
}

/* "suppress" and "suppression" are one word, and so are "navigate" and "navigation". */
static bool is_same_word(const char *a, size_t a_length, const char *b, size_t b_length) {
    const size_t shorter = a_length < b_length ? a_length : b_length;
    size_t same = 0;
    while (same < shorter && text_lower(a[same]) == text_lower(b[same])) {
        same++;
    }
    return (same == a_length && same == b_length) || (same >= SHORTEST_STEM && same + 2 >= shorter);
}

static bool has_word(const Words *words, const char *word, size_t length) {
    for (size_t i = 0; i < words->count; i++) {
        if (is_same_word(words->items[i].text, words->items[i].length, word, length)) {
            return true;
        }
    }
    return false;
}

/* Of those whose words are all among the written ones, the first with the most. */
static const char *find_reworded(const Words *written, const char *const *choices, size_t count) {
    const char *best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const Words own = split(choices[i] != NULL ? choices[i] : "");
        size_t found = 0;
        while (found < own.count &&
               has_word(written, own.items[found].text, own.items[found].length)) {
            found++;
        }
        if (found == own.count && found > most) {
            best = choices[i];
            most = found;
        }
    }
    return best;
}

static bool has_any_word(const Words *written, const char *list) {
    for (const char *at = list + 1; *at != '\0'; at = strchr(at, ' ') + 1) {
        if (has_word(written, at, strcspn(at, " "))) {
            return true;
        }
    }
    return false;
}

static const char *find_synonym(const Words *written, const char *const *choices, size_t count) {
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++) {
        for (size_t j = 0; j < count; j++) {
            if (text_equal(choices[j], SYNONYMS[i].ours) &&
                has_any_word(written, SYNONYMS[i].theirs)) {
                return choices[j];
            }
        }
    }
    return NULL;
}

const char *suggest_word(const char *written, const char *const *choices, size_t count) {
    const char *nearest = text_nearest(written, choices, count);
    if (nearest != NULL && labs((long)strlen(nearest) - (long)strlen(written)) <= MOST_SLIP_BYTES) {
        return nearest;
    }
    const Words words = split(written);
    const char *found = find_reworded(&words, choices, count);
    found = found != NULL ? found : find_synonym(&words, choices, count);
    return found != NULL ? found : nearest;
}
