/* One loop walks the characters; each destination says which of them it spells differently. */
#include "report/escape.h"

#include "base/number.h"
#include "base/text.h"

#include <stdio.h>

enum {
    SPELLING_SIZE = 16,
    REPLACEMENT_CHARACTER = 0xFFFD
};

typedef struct {
    uint32_t code;
    const char *at; /* its bytes, and the rest of the text */
    size_t width;
    size_t available;
    bool leads; /* nothing comes before it that could not be a kind of space */
    char spelling[SPELLING_SIZE];
} Character;

/* NULL when the character stands for itself. */
typedef const char *(*Speller)(Character *character);

static bool is_one_of(const Character *character, const char *set) {
    return character->code > 0 && character->code < 0x80 &&
           strchr(set, (int)character->code) != NULL;
}

static bool begins(const Character *character, const char *text) {
    const size_t length = strlen(text);
    return character->available >= length && memcmp(character->at, text, length) == 0;
}

bool escape_is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

static const char *spell_code(Character *character, char letter, int digits) {
    (void)snprintf(character->spelling, SPELLING_SIZE, "\\%c%0*x", letter, digits,
                   (unsigned)character->code);
    return character->spelling;
}

static const char *spell_white_space(const Character *character) {
    switch (character->code) {
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        return NULL;
    }
}

static const char *spell_control(Character *character) {
    if (!escape_is_control(character->code)) {
        return NULL;
    }
    const char *spelling = spell_white_space(character);
    if (spelling != NULL) {
        return spelling;
    }
    return character->code < 0x80 ? spell_code(character, 'x', 2) : spell_code(character, 'u', 4);
}

static const char *spell_with_backslash(Character *character) {
    (void)snprintf(character->spelling, SPELLING_SIZE, "\\%c", (char)character->code);
    return character->spelling;
}

static const char *spell_percent(Character *character) {
    for (size_t i = 0; i < character->width; i++) {
        (void)snprintf(character->spelling + 3 * i, SPELLING_SIZE - 3 * i, "%%%02X",
                       (unsigned char)character->at[i]);
    }
    return character->spelling;
}

bool escape_opens_log_command(const char *at, size_t available) {
    const Character character = {.at = at, .available = available};
    return begins(&character, "##[") || begins(&character, "##vso[");
}

static bool opens_log_command(const Character *character) {
    return character->code == '#' && escape_opens_log_command(character->at, character->available);
}

/* GitHub also runs a line of a log that starts with "::". */
static bool opens_line_command(const Character *character) {
    return character->leads && begins(character, "::");
}

static const char *for_terminal(Character *character) {
    return opens_line_command(character) || opens_log_command(character)
               ? spell_code(character, 'x', 2)
               : spell_control(character);
}

static const char *for_json(Character *character) {
    if (character->code == '"' || character->code == '\\') {
        return spell_with_backslash(character);
    }
    if (!escape_is_control(character->code) && !opens_log_command(character)) {
        return NULL;
    }
    const char *spelling = spell_white_space(character);
    return spelling != NULL ? spelling : spell_code(character, 'u', 4);
}

static const char *for_script_json(Character *character) {
    return is_one_of(character, "<>&") ? spell_code(character, 'u', 4) : for_json(character);
}

static const char *for_xml(Character *character) {
    switch (character->code) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    case '\n':
        return "&#10;";
    default:
        return opens_log_command(character) ? "&#35;" : spell_control(character);
    }
}

static const char *for_markdown(Character *character) {
    if (is_one_of(character, "<>&")) {
        return for_xml(character);
    }
    if (character->code == '@') {
        return "@&#8203;"; /* or a name in a pull request would notify whoever has it */
    }
    if (is_one_of(character, "\\`*_[]|~$") || (character->leads && character->code == '#') ||
        opens_line_command(character) || begins(character, "://")) {
        return spell_with_backslash(character);
    }
    return spell_control(character);
}

static const char *for_workflow_message(Character *character) {
    if (opens_log_command(character)) {
        return spell_code(character, 'x', 2);
    }
    return is_one_of(character, "%\r\n") ? spell_percent(character) : spell_control(character);
}

static const char *for_workflow_property(Character *character) {
    return is_one_of(character, ":,") ? spell_percent(character) : for_workflow_message(character);
}

static const char *for_uri_path(Character *character) {
    const char first = character->at[0];
    const bool is_plain =
        text_is_letter(first) || text_is_digit(first) || is_one_of(character, "/-._~");
    return is_plain ? NULL : spell_percent(character);
}

static bool spreadsheet_would_run(const char *text, size_t length) {
    const char first = text[strspn(text, " ")];
    double number = 0;
    return first != '\0' && strchr("=+-@", first) != NULL && !number_parse(text, length, &number);
}

static const char *for_csv(Character *character) {
    if (character->code == '"') {
        return "\"\"";
    }
    /* Where the decimal mark is a comma, a spreadsheet starts a cell after each semicolon. */
    if (character->code == ';' &&
        spreadsheet_would_run(character->at + 1, strcspn(character->at + 1, ";"))) {
        return ";'";
    }
    return for_terminal(character);
}

static const Speller SPELLERS[] = {[ESCAPE_TERMINAL] = for_terminal,
                                   [ESCAPE_JSON] = for_json,
                                   [ESCAPE_SCRIPT_JSON] = for_script_json,
                                   [ESCAPE_XML] = for_xml,
                                   [ESCAPE_MARKDOWN] = for_markdown,
                                   [ESCAPE_WORKFLOW_MESSAGE] = for_workflow_message,
                                   [ESCAPE_WORKFLOW_PROPERTY] = for_workflow_property,
                                   [ESCAPE_URI_PATH] = for_uri_path};

static void write_character(Output *out, Speller speller, Character *character) {
    character->width = text_decode_utf8(character->at, character->available, &character->code);
    const bool is_valid = character->width > 0;
    if (!is_valid) {
        character->code = REPLACEMENT_CHARACTER;
        character->width = 1;
    }
    const char *spelling = speller(character);
    if (spelling != NULL) {
        output_text(out, spelling);
    } else if (is_valid) {
        output_bytes(out, character->at, character->width);
    } else {
        output_text(out, "\xEF\xBF\xBD");
    }
}

static void write_spelled(Output *out, Speller speller, const char *bytes, size_t length) {
    bool leads = true;
    for (size_t at = 0; at < length;) {
        const char first = bytes[at];
        if (text_is_letter(first) || text_is_digit(first)) {
            output_char(out, first);
            at++;
        } else {
            Character character = {.at = bytes + at, .available = length - at, .leads = leads};
            write_character(out, speller, &character);
            at += character.width;
        }
        leads = leads && (first == ' ' || (unsigned char)first >= 0x80);
    }
}

void escape_span(Output *out, Escape escape, const char *bytes, size_t length) {
    write_spelled(out, SPELLERS[escape], bytes, length);
}

void escape_text(Output *out, Escape escape, const char *text) {
    escape_span(out, escape, text, strlen(text));
}

const char *escape_to_arena(Arena *arena, Escape escape, const char *text) {
    Buffer buffer = {0};
    Output *out = output_open_buffer(&buffer);
    escape_text(out, escape, text);
    (void)output_close(out);
    return buffer_finish(&buffer, arena);
}

void escape_csv_cell(Output *out, const char *text) {
    const size_t length = strlen(text);
    const size_t quotes = strpbrk(text, ",\"") != NULL ? 1 : 0;
    output_repeat(out, '"', quotes);
    if (spreadsheet_would_run(text, length)) {
        output_char(out, '\'');
    }
    write_spelled(out, for_csv, text, length);
    output_repeat(out, '"', quotes);
}
