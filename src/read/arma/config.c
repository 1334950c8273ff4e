/* Looking up a config's entries and converting their values. */
#include "read/arma/config.h"

#include "base/input_limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/source_read.h"
#include "base/text.h"

#include <string.h>

enum {
    SHOWN_BYTES = 40
};

Entry *config_add_entry(Config *config, Entry ***tail, size_t offset, size_t name_length) {
    if (++config->entry_count > LIMIT_CONFIG_VALUES) {
        findings_add(&config->job->findings, RULE_LIMIT, config_place_at(config, offset),
                     "the file holds more than %s values",
                     number_grouped(LIMIT_CONFIG_VALUES, 0).text);
        return NULL;
    }
    Entry *entry = ARENA_NEW(&config->arena, Entry, 1);
    entry->offset = (uint32_t)offset;
    entry->name_length = (uint32_t)name_length;
    **tail = entry;
    *tail = &entry->next;
    return entry;
}

bool config_check_depth(Config *config, int depth, size_t offset) {
    if (depth > LIMIT_NESTING) {
        findings_add(&config->job->findings, RULE_LIMIT, config_place_at(config, offset),
                     "classes and arrays are nested more than %d deep", LIMIT_NESTING);
    }
    return depth <= LIMIT_NESTING;
}

const Entry *config_first(const Entry *parent) {
    return parent != NULL && (parent->kind == ENTRY_CLASS || parent->kind == ENTRY_ARRAY)
               ? parent->first
               : NULL;
}

const Entry *config_find(const Config *config, const Entry *parent, const char *name) {
    const size_t length = strlen(name);
    for (const Entry *entry = config_first(parent); entry != NULL; entry = entry->next) {
        if (entry->name_length == length &&
            text_span_is_caseless(config->source->bytes + entry->offset, length, name)) {
            return entry;
        }
    }
    return NULL;
}

const Entry *config_class_from(const Entry *entry) {
    while (entry != NULL && entry->kind != ENTRY_CLASS) {
        entry = entry->next;
    }
    return entry;
}

size_t config_count_classes(const Entry *parent) {
    size_t count = 0;
    CONFIG_EACH_CLASS(item, parent) {
        count++;
    }
    return count;
}

Place config_place_at(const Config *config, size_t offset) {
    return config->expanded != NULL ? placed_text_place(config->expanded, offset)
                                    : place_at(config->source, offset);
}

Place config_place(const Config *config, const Entry *entry) {
    return entry != NULL ? config_place_at(config, entry->offset) : NO_PLACE;
}

const char *config_name(const Config *config, const Entry *entry) {
    return source_decode_span(
        &config->job->arena,
        arena_span(&config->job->arena, config->source->bytes + entry->offset, entry->name_length),
        entry->name_length);
}

/* As the C libraries under the editors print them: 1.#INF, -1.#IND, -nan(ind). */
static bool spells_non_finite(const char *text) {
    text += text[0] == '-';
    return text_starts_with(text, "1.#") || text_starts_with_caseless(text, "nan") ||
           text_equal_caseless(text, "inf");
}

static void report_no_number(const Config *config, const Entry *entry, const char *text) {
    Arena *arena = &config->job->arena;
    const char *name = entry->name_length == 0 ? "an array's item" : config_name(config, entry);
    const char *found = text != NULL && strlen(text) <= SHOWN_BYTES
                            ? arena_format(arena, ", not \"%s\"", text)
                            : "";
    findings_add(&config->job->findings, RULE_BAD_VALUE, config_place(config, entry),
                 "%s must be a number%s", name, found);
}

bool config_try_number(const Config *config, const Entry *entry, double *value) {
    if (entry != NULL && entry->kind == ENTRY_NUMBER) {
        *value = entry->number;
        return true;
    }
    if (!entry_is_text(entry)) {
        return false;
    }
    const bool is_true = config_text_is(config, entry, "true");
    if (is_true || config_text_is(config, entry, "false")) {
        *value = is_true;
        return true;
    }
    return number_parse(config->source->bytes + entry->text.start, entry->text.length, value);
}

double config_number(const Config *config, const Entry *entry, double absent) {
    double value = absent;
    if (entry == NULL || config_try_number(config, entry, &value)) {
        return value;
    }
    const char *text = config_text(config, entry);
    if (text != NULL && spells_non_finite(text)) {
        return NAN;
    }
    report_no_number(config, entry, text);
    return absent;
}

double config_number_at(const Config *config, const Entry *parent, const char *name,
                        double absent) {
    return config_number(config, config_find(config, parent, name), absent);
}

/* Writes at most text.length bytes, and returns how many. `offsets`, unless NULL, gets where each
 * is in the source. */
static size_t unquote(const Config *config, const Entry *entry, char *out, uint32_t *offsets) {
    const char *bytes = config->source->bytes;
    const uint32_t end = entry->text.start + entry->text.length;
    size_t length = 0;
    for (uint32_t at = entry->text.start; at < end; at++, length++) {
        if (offsets != NULL) {
            offsets[length] = at;
        }
        out[length] = bytes[at];
        if (bytes[at] == '"' && entry->kind == ENTRY_QUOTED && bytes[++at] != '"') {
            /* The string closes here and opens again after a \n. */
            out[length] = '\n';
            at += (uint32_t)strcspn(bytes + at, "\"");
        }
    }
    return length;
}

const char *config_text(const Config *config, const Entry *entry) {
    Arena *arena = &config->job->arena;
    if (entry != NULL && entry->kind == ENTRY_NUMBER && isfinite(entry->number)) {
        return arena_text(arena, number_text(entry->number).text);
    }
    if (!entry_is_text(entry) || entry->text.length == 0) {
        return NULL;
    }
    char *text = ARENA_NEW(arena, char, (size_t)entry->text.length + 1);
    const size_t length = unquote(config, entry, text, NULL);
    return config->source->binary ? source_decode_stored(config->job, text, length) : text;
}

void config_copy_text(const Config *config, const Entry *entry, PlacedText *out) {
    char *text = memory_alloc((size_t)entry->text.length + 1, 1);
    uint32_t *offsets = memory_alloc((size_t)entry->text.length + 1, sizeof *offsets);
    const size_t length = unquote(config, entry, text, offsets);
    for (size_t i = 0; i < length; i++) {
        /* A binarized string may be in any encoding, and only its ASCII can be code. */
        const bool is_foreign = config->source->binary && (uint8_t)text[i] >= 0x80;
        placed_text_add(out, is_foreign ? "?" : &text[i], 1, config_place_at(config, offsets[i]));
    }
    free(offsets);
    free(text);
}

const char *config_text_at(const Config *config, const Entry *parent, const char *name) {
    return config_text(config, config_find(config, parent, name));
}

bool config_text_is(const Config *config, const Entry *entry, const char *word) {
    return entry_is_text(entry) && text_span_is_caseless(config->source->bytes + entry->text.start,
                                                         entry->text.length, word);
}

void config_release(Config *config) {
    arena_release(&config->arena);
    ARRAY_FREE(&config->skipped);
}

bool config_is_on(const Config *config, const Entry *parent, const char *name) {
    double value = 0;
    return config_try_number(config, config_find(config, parent, name), &value) && value != 0;
}
