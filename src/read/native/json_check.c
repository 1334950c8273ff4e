/* Decides whether text is valid JSON. jansson judges it, but a piece at a time, because its tree
 * takes nine times the text: the punctuation between the pieces is checked here. */
#include "read/native/json_check.h"

#include "base/input_limits.h"
#include "base/text.h"
#include "read/native/json_scan.h"
#include "read/native/tree.h"
#include "read/refusal.h"

#include <jansson.h>
#include <string.h>

enum {
    PIECE_BYTES = 1024,
    LONGEST_PLAIN_NUMBER = 300,
    LONGEST_CHARACTER = 4,
    QUOTED_BYTES = 40
};

typedef struct {
    Job *job;
    const Source *source;
} Checker;

static Place place_of(const Checker *checker, const char *at) {
    return place_at(checker->source, (size_t)(at - checker->source->bytes));
}

static const char *refuse(const Checker *checker, const char *at, const char *message,
                          const char *help) {
    refuse_syntax(checker->job, place_of(checker, at), message, help);
    return NULL;
}

static const char *mark_before(const Checker *checker, const char *at) {
    while (at > checker->source->bytes && text_is_space(at[-1])) {
        at--;
    }
    return at > checker->source->bytes ? at - 1 : "";
}

static bool is_one_of(char character, const char *set) {
    return character != '\0' && strchr(set, character) != NULL;
}

static const char *quote_token(const Checker *checker, const char *token) {
    const size_t length = (size_t)(json_scan_token_end(token) - token);
    return arena_span(&checker->job->arena, token,
                      text_fitting_length(token, length, QUOTED_BYTES));
}

static const char *refuse_word(const Checker *checker, const char *token) {
    const char *word = quote_token(checker, token);
    const char *help =
        "JSON has numbers such as -1.5, true, false, null, and text in double quotes.";
    if (*token == '\'') {
        return refuse(checker, token, "JSON does not allow single quotes", "Use double quotes.");
    }
    if (*json_scan_space(json_scan_token_end(token)) == ':' && text_is_letter(*token)) {
        help = "Put every key in double quotes.";
    }
    return refuse(checker, token, arena_format(&checker->job->arena, "%s is not valid JSON", word),
                  help);
}

/* Explains why the token cannot stand where it does. */
static const char *refuse_token(const Checker *checker, const char *token) {
    const char *before = mark_before(checker, token);
    const char *comment = token;
    const char *end = json_scan_token_end(token);
    while (*token != '"' && comment < end && *comment != '/' && *comment != '#') {
        comment++;
    }
    if (*token == '\0') {
        return refuse(checker, *before != '\0' ? before + 1 : token,
                      "the JSON ends too early: the file is cut short, or a bracket is not closed",
                      "Close every [ and {, or copy the file again.");
    }
    if (comment < end && (*comment == '#' || (*comment == '/' && is_one_of(comment[1], "/*")))) {
        return refuse(checker, comment, "JSON does not allow a comment",
                      "Remove it. A mission can keep notes under a key that starts with x-, or be "
                      "written in YAML.");
    }
    if (*before == ',' && is_one_of(*token, "]}")) {
        return refuse(checker, before, "JSON does not allow a trailing comma",
                      "Remove the comma after the last item.");
    }
    if (!is_one_of(*token, "\"[]{},:") && (*before == '\0' || is_one_of(*before, "[{,:"))) {
        return refuse_word(checker, token);
    }
    const bool after_value = !is_one_of(*before, "[{,:") && !is_one_of(*token, "]},:");
    const char *message = arena_format(&checker->job->arena,
                                       after_value ? "a comma or a colon is missing before %s"
                                                   : "%s is out of place in this JSON",
                                       quote_token(checker, token));
    return refuse(checker, token, message,
                  "Separate items with one comma, write \"key\": value, and pair the brackets.");
}

static const char *refuse_string(const Checker *checker, const char *token,
                                 const json_error_t *error) {
    if (strstr(error->text, "escape") != NULL) {
        return refuse(checker, token, BACKSLASH_MESSAGE,
                      "Double each backslash (\"C:\\\\maps\"), or use forward slashes.");
    }
    if (strstr(error->text, "newline") != NULL ||
        json_error_code(error) == json_error_premature_end_of_input) {
        return refuse(checker, token, "this text has no closing quote on its line",
                      "Close the quotes, and write a line break as \\n.");
    }
    return refuse(checker, token, "this text holds a character that JSON does not allow there",
                  "Write a tab as \\t, and remove \\u0000 and halves of surrogate pairs.");
}

/* jansson reports how far it read, which is somewhere in the token at fault. */
static const char *refuse_piece(const Checker *checker, const char *piece,
                                const json_error_t *error) {
    const char *reached = piece + error->position;
    const char *token = piece;
    while (*token != '\0' && json_scan_token_end(token) < reached) {
        token = json_scan_space(json_scan_token_end(token));
    }
    if (json_error_code(error) == json_error_numeric_overflow) {
        findings_add(&checker->job->findings, RULE_BAD_VALUE, place_of(checker, token),
                     "%s is not a finite number", quote_token(checker, token));
        return NULL;
    }
    if (*token == '"') {
        json_error_t alone;
        json_t *string = json_loads(token, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &alone);
        if (string == NULL) {
            return refuse_string(checker, token, &alone);
        }
        json_decref(string);
    }
    const bool at_end = strstr(error->text, "near end of file") != NULL;
    return refuse_token(checker, at_end ? checker->source->bytes + checker->source->length : token);
}

static const char *check_value(const Checker *checker, const char *value);

static const char *check_key(const Checker *checker, const char *key) {
    const char *end = *key == '"' ? check_value(checker, key) : refuse_token(checker, key);
    if (end == NULL) {
        return NULL;
    }
    end = json_scan_space(end);
    return *end == ':' ? json_scan_space(end + 1) : refuse_token(checker, end);
}

static const char *check_items(const Checker *checker, const char *container) {
    const char close = *container == '[' ? ']' : '}';
    const char *at = json_scan_space(container + 1);
    while (*at != close) {
        at = close == '}' ? check_key(checker, at) : at;
        at = at != NULL ? check_value(checker, at) : NULL;
        if (at == NULL) {
            return NULL;
        }
        at = json_scan_space(at);
        if (*at != close) {
            const bool separated = *at == ',';
            at = json_scan_space(at + separated);
            if (!separated || *at == close) {
                return refuse_token(checker, at);
            }
        }
    }
    return at + 1;
}

static const char *digits_end(const char *at) {
    const char *end = at;
    while (text_is_digit(*end)) {
        end++;
    }
    return end > at && end - at < LONGEST_PLAIN_NUMBER ? end : NULL;
}

static const char *plain_scalar_end(const char *at) {
    if (*at == '"') {
        for (at++; *at != '"' && *at != '\\' && (unsigned char)*at >= ' ';) {
            at++;
        }
        return *at == '"' ? at + 1 : NULL;
    }
    at += *at == '-';
    at = *at == '0' ? at + 1 : digits_end(at);
    return at != NULL && *at == '.' ? digits_end(at + 1) : at;
}

/* The bulk of a game's recording is compact lists of short numbers and unescaped text, on which
 * jansson is slowest. Gives the end of such a list, or NULL for anything else, valid or not. */
static const char *plain_list_end(const char *at) {
    if (at[1] == ']') {
        return at + 2;
    }
    do {
        at = json_scan_space(at + 1);
        at = *at == '[' ? plain_list_end(at) : plain_scalar_end(at);
    } while (at != NULL && *at == ',');
    return at != NULL && *at == ']' ? at + 1 : NULL;
}

static const char *check_value(const Checker *checker, const char *value) {
    const char *plain_end = *value == '[' ? plain_list_end(value) : NULL;
    if (plain_end != NULL) {
        return plain_end;
    }
    const size_t left = checker->source->length - (size_t)(value - checker->source->bytes);
    const bool cut = (*value == '[' || *value == '{') && left > PIECE_BYTES;
    json_error_t error;
    json_t *tree =
        json_loadb(value, cut ? PIECE_BYTES : left,
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &error);
    if (tree != NULL) {
        json_decref(tree);
        return value + error.position;
    }
    return cut && error.position >= PIECE_BYTES - LONGEST_CHARACTER
               ? check_items(checker, value)
               : refuse_piece(checker, value, &error);
}

/* The first bracket that is nested too deeply in the value, or NULL. */
static const char *find_too_deep(const char *at) {
    size_t depth = 0;
    do {
        depth += *at == '[' || *at == '{';
        depth -= depth > 0 && (*at == ']' || *at == '}');
        if (depth > LIMIT_NESTING) {
            return at;
        }
        at = *at == '"' ? json_scan_token_end(at) : at + (*at != '\0');
    } while (depth > 0 && *at != '\0');
    return NULL;
}

const char *json_check_value(Job *job, const Source *source, const char *value) {
    const Checker checker = {job, source};
    const char *too_deep = find_too_deep(value);
    if (too_deep != NULL) {
        refuse_nesting(job, place_of(&checker, too_deep));
        return NULL;
    }
    return check_value(&checker, value);
}

bool json_check(Job *job, const Source *source) {
    const Checker checker = {job, source};
    const char *end = json_check_value(job, source, json_scan_space(source->bytes));
    if (end == NULL) {
        return false;
    }
    end = json_scan_space(end);
    if (is_one_of(*end, "[{\"")) {
        refuse(&checker, end, "a second JSON value follows the first", "Keep one value to a file.");
    } else if (*end != '\0') {
        refuse_token(&checker, end);
    }
    return *end == '\0';
}
