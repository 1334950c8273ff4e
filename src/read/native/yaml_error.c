/* Puts libyaml's errors in a designer's words. */
#include "read/native/yaml_error.h"

#include "base/text.h"
#include "read/native/tree.h"
#include "read/refusal.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *problem; /* a part of libyaml's message */
    bool at_context;
    const char *message;
    const char *help;
} KNOWN[] = {
    {"escape", true, BACKSLASH_MESSAGE, "Use single quotes ('C:\\maps') or forward slashes."},
    {"hexdecimal", true, BACKSLASH_MESSAGE, "Use single quotes ('C:\\maps') or forward slashes."},
    {"unexpected end of stream", true, "this quote is never closed", "Add the closing quote."},
    {"could not find expected ':'", true, "this line has no colon after its key",
     "Write `key: value`, or start the line with # if it is a comment."},
    {"mapping values are not allowed", false, "a colon stands where no key can start",
     "Line this key up with its neighbours, or put the value in quotes if the colon is part of "
     "it."},
    {"control characters", false, "YAML does not allow this control character", "Delete it."},
    {"cannot start any token", false, "a YAML value cannot start with this character",
     "Put the value in quotes."}};

static const char KEY_CHARACTERS[] = "abcdefghijklmnopqrstuvwxyz_-";

void yaml_error_tight_colon(Job *job, const Source *source, size_t offset) {
    const char *after_colon = strchr(source->bytes + offset, ':') + 1;
    if (text_starts_with(after_colon, "\xC2\xA0")) {
        refuse_syntax(job, place_at(source, (size_t)(after_colon - source->bytes)),
                      "a no-break space follows the colon, and YAML does not take it for a space",
                      "Type an ordinary space in its place.");
        return;
    }
    refuse_syntax(job, place_at(source, offset),
                  "a space is missing after the colon: YAML reads {x:1} as one key named 'x:1'",
                  "Put a space after the colon, as in {x: 1}.");
}

static bool is_tight_key(const char *at) {
    const size_t length = strspn(at, KEY_CHARACTERS);
    return length > 0 && at[length] == ':' && at[length + 1] != '\0' &&
           !text_is_space(at[length + 1]);
}

/* The offset of a tab in the indentation of the line that holds `offset`, or SIZE_MAX. */
static size_t find_indenting_tab(const Source *source, size_t offset) {
    const char *line = place_line(place_at(source, offset)).text;
    const char *tab = line + strspn(line, " -");
    return *tab == '\t' ? (size_t)(tab - source->bytes) : SIZE_MAX;
}

static bool report_tight_key(Job *job, const Source *source, const YamlError *error) {
    const char *line = place_line(place_at(source, error->offset)).text;
    const char *previous =
        line > source->bytes ? place_line(place_at(source, (size_t)(line - source->bytes) - 1)).text
                             : line;
    const bool folded = strstr(error->problem, "mapping values") != NULL;
    const char *key =
        folded ? previous + strspn(previous, " -") : source->bytes + error->context_offset;
    if (is_tight_key(key)) {
        yaml_error_tight_colon(job, source, (size_t)(key - source->bytes));
    }
    return is_tight_key(key);
}

static void report_structure(Job *job, const Source *source, const YamlError *error) {
    const char *message = arena_format(&job->arena, "the YAML does not parse: %s", error->problem);
    const char *help = NULL;
    if (error->context != NULL) {
        const bool bracket = strstr(error->context, "flow") != NULL;
        message =
            arena_format(&job->arena, "%s (%s from line %" PRIu32 ")", message, error->context,
                         place_line(place_at(source, error->context_offset)).line);
        help = bracket ? "Close every [ and {, and put a comma between items."
                       : "Indent this line as far as the others of its list or mapping.";
    }
    refuse_syntax(job, place_at(source, error->offset), message, help);
}

void yaml_error_report(Job *job, const Source *source, const YamlError *error) {
    const size_t tab = find_indenting_tab(source, error->offset);
    if (tab != SIZE_MAX && tab + 1 >= error->offset) {
        refuse_syntax(job, place_at(source, tab), "YAML does not allow tab indentation",
                      "Indent with spaces.");
        return;
    }
    if (report_tight_key(job, source, error)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (strstr(error->problem, KNOWN[i].problem) != NULL) {
            const size_t offset = KNOWN[i].at_context ? error->context_offset : error->offset;
            refuse_syntax(job, place_at(source, offset), KNOWN[i].message, KNOWN[i].help);
            return;
        }
    }
    report_structure(job, source, error);
}
