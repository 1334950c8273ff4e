#include "read/csv/vector.h"

#include "base/attributes.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_VECTOR = 256,
    MOST_PARTS = 3
};

/* Without its brackets, and a type's name before them. */
static Cell unwrap(Cell cell) {
    static const char BRACKETS[] = "()[]{}<>";
    size_t open = 0;
    while (open < cell.length && text_is_name_character(cell.text[open])) {
        open++;
    }
    const char *pair = open + 1 < cell.length && (open == 0 || text_is_letter(cell.text[0]))
                           ? memchr(BRACKETS, cell.text[open], sizeof BRACKETS - 1)
                           : NULL;
    return pair != NULL && pair[1] == cell.text[cell.length - 1]
               ? cell_trim((Cell){cell.text + open + 1, cell.length - open - 2})
               : cell;
}

static const char *choose_separator(const char *text) {
    if (strchr(text, ';') != NULL) {
        return ";";
    }
    if (strstr(text, ", ") != NULL) {
        return ", ";
    }
    return strchr(text, ' ') != NULL ? " " : ",";
}

/* Steps over "X=" or "yaw:", and returns the part that it names; MOST_PARTS for another name. */
static size_t take_name(Cell *part) {
    static const char *const NAMES[] = {"x", "y", "z", "pitch", "yaw", "roll", "p", "y", "r"};
    const size_t length = strcspn(part->text, "=:");
    const Cell name = cell_trim((Cell){part->text, length});
    *part = cell_trim((Cell){part->text + length + 1, part->length - length - 1});
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_span_is_caseless(name.text, name.length, NAMES[i])) {
            return i % MOST_PARTS;
        }
    }
    return MOST_PARTS;
}

typedef struct {
    CellVector vector;
    bool seen[MOST_PARTS + 1];
    size_t commas; /* parts with a decimal comma */
} Parts;

static bool read_part(Parts *parts, char *text) {
    CellVector *vector = &parts->vector;
    const bool named = strpbrk(text, "=:") != NULL;
    Cell part = cell_trim((Cell){text, strlen(text)});
    const size_t axis = named ? take_name(&part) : vector->count;
    if (axis >= MOST_PARTS || parts->seen[axis] || (vector->count > 0 && named != vector->named)) {
        return false;
    }
    char *comma = strchr(text, ',');
    if (comma != NULL) {
        *comma = '.';
        parts->commas++;
    }
    parts->seen[axis] = true;
    vector->named = named;
    vector->count++;
    return number_parse(part.text, part.length, &vector->parts[axis]);
}

bool cell_vector(Cell cell, CellVector *vector) {
    char text[LONGEST_VECTOR];
    cell = unwrap(cell);
    if (cell.length >= sizeof text) {
        return false;
    }
    memcpy(text, cell.text, cell.length);
    text[cell.length] = '\0';
    const char *separator = choose_separator(text);
    Parts parts = {0};
    for (char *at = text; at != NULL;) {
        char *end = strstr(at, separator);
        if (end != NULL) {
            *end = '\0';
        }
        if ((*at != '\0' || *separator != ' ') && !read_part(&parts, at)) {
            return false;
        }
        at = end != NULL ? end + strlen(separator) : NULL;
    }
    *vector = parts.vector;
    /* "0,5, 2" may be two numbers or three. */
    const bool doubtful = *separator == ',' && parts.commas > 0 && parts.commas < vector->count &&
                          vector->count < MOST_PARTS;
    return parts.seen[0] && parts.seen[1] && !doubtful;
}
