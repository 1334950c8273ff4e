/* Prints a document as YAML or JSON. A value that fits is kept on one line, so that an entity
 * takes a line or a few. */
#include "report/document_print.h"

#include "base/number.h"
#include "base/text.h"
#include "report/escape.h"

enum {
    LINE_WIDTH = 120,
    INDENT = 2,
    LONGEST_PLAIN_KEY = 1000 /* YAML looks 1,024 characters ahead for the colon */
};

typedef struct {
    Output *out;
    bool json;
    Buffer line; /* the one-line form of the value at hand */
} Printer;

/* Words that YAML 1.2 or the older 1.1 reads as something other than text. */
static bool is_reserved(const char *text) {
    static const char *const WORDS[] = {"true", "false", "null", "yes", "no", "on", "off"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_equal_caseless(text, WORDS[i])) {
            return true;
        }
    }
    return false;
}

static bool can_stand_bare(const char *text) {
    if (!text_is_letter(text[0]) && text[0] != '_') {
        return false;
    }
    const char *at = text;
    for (; *at != '\0'; at++) {
        if (!text_is_letter(*at) && !text_is_digit(*at) && strchr("_-./ ", *at) == NULL) {
            return false;
        }
    }
    return at[-1] != ' ' && !is_reserved(text);
}

/* YAML takes U+FEFF for a byte order mark. */
static bool needs_escape(uint32_t code) {
    return escape_is_control(code) || code == 0xFEFF || code == 0xFFFD;
}

/* These escapes mean the same in YAML and in JSON. */
static void add_quoted(Buffer *line, const char *text) {
    buffer_add_char(line, '"');
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        const size_t length = text_decode_utf8(text, (size_t)(end - text), &code);
        if (length == 0 || needs_escape(code) ||
            escape_opens_log_command(text, (size_t)(end - text))) {
            buffer_format(line, "\\u%04x", length == 0 ? 0xFFFDU : (unsigned)code);
        } else {
            buffer_add_text(line, code == '"' || code == '\\' ? "\\" : "");
            buffer_add(line, text, length);
        }
        text += length > 0 ? length : 1;
    }
    buffer_add_char(line, '"');
}

static void add_text(Printer *printer, const char *text) {
    if (!printer->json && can_stand_bare(text)) {
        buffer_add_text(&printer->line, text);
    } else {
        add_quoted(&printer->line, text);
    }
}

static bool is_json_number(const char *text) {
    text += *text == '-';
    const char *point = strchr(text, '.');
    return text_is_digit(text[0]) && (text[0] != '0' || !text_is_digit(text[1])) &&
           (point == NULL || text_is_digit(point[1]));
}

/* A number may be somebody's id, and then its spelling counts: 007 is not 7. A spelling that JSON
 * lacks is quoted there, which reads back as the same id and as the same number. */
static void add_number(Printer *printer, const Node *node, const char *key) {
    static const char *const NAMING_KEYS[] = {
        "id",       "name",     "group",    "leader",   "rides",      "side",   "owner",
        "host",     "entity",   "vehicle",  "links",    "asset",      "target", "machine",
        "machines", "location", "schedule", "activity", "activities", "enemies"};
    bool naming = false;
    for (size_t i = 0; i < COUNT_OF(NAMING_KEYS) && node->text != NULL; i++) {
        naming = naming || text_equal(key, NAMING_KEYS[i]);
    }
    double spelled = 0;
    const bool decimal = node->text != NULL &&
                         number_parse(node->text, strlen(node->text), &spelled) &&
                         spelled == node->number && isfinite(spelled);
    char exact[NUMBER_TEXT_SIZE];
    if (decimal && is_json_number(node->text)) {
        buffer_add_text(&printer->line, node->text);
    } else if (naming) {
        add_quoted(&printer->line, node->text);
    } else if (isfinite(node->number)) {
        buffer_add(&printer->line, exact, number_write_exact(exact, node->number));
    } else if (printer->json) {
        buffer_add_text(&printer->line, "null");
    } else if (isnan(node->number)) {
        buffer_add_text(&printer->line, ".nan");
    } else {
        buffer_add_text(&printer->line, node->number > 0 ? ".inf" : "-.inf");
    }
}

/* Adds the one-line form, giving up once the line is longer than `room`. `key` is the nearest one
 * at or above the node. */
static void add_value(Printer *printer, const Node *node, const char *key, size_t room) {
    Buffer *line = &printer->line;
    if (node->kind == NODE_TEXT) {
        add_text(printer, node->text);
    } else if (node->kind == NODE_NUMBER) {
        add_number(printer, node, key);
    } else if (node->kind == NODE_NULL) {
        buffer_add_text(line, "null");
    } else if (node->kind == NODE_BOOL) {
        buffer_add_text(line, node->number != 0 ? "true" : "false");
    } else {
        const bool map = node->kind == NODE_MAP;
        buffer_add_char(line, map ? '{' : '[');
        for (const Node *item = node->first; item != NULL && line->length <= room;
             item = item->next) {
            buffer_add_text(line, item == node->first ? "" : ", ");
            if (map) {
                add_text(printer, item->key);
                buffer_add_text(line, ": ");
            }
            add_value(printer, item, map ? item->key : key, room);
        }
        buffer_add_char(line, map ? '}' : ']');
    }
}

static void flush_line(Printer *printer) {
    output_bytes(printer->out, buffer_text(&printer->line), printer->line.length);
    buffer_clear(&printer->line);
}

static void start_line(Printer *printer, size_t indent) {
    output_char(printer->out, '\n');
    output_repeat(printer->out, ' ', indent);
}

/* Prints the value on the current line if it belongs there. */
static bool print_inline(Printer *printer, const Node *node, const char *key, size_t indent,
                         const char *gap) {
    const Node *first = node_first(node);
    if (indent == 0 && node->kind == NODE_LIST && first != NULL && first->kind == NODE_MAP) {
        return false;
    }
    const size_t room = indent < LINE_WIDTH ? LINE_WIDTH - indent : 0;
    buffer_add_text(&printer->line, gap);
    add_value(printer, node, key, room);
    if (first != NULL && printer->line.length > room) {
        buffer_clear(&printer->line);
        return false;
    }
    flush_line(printer);
    return true;
}

/* The format's version comes first, wherever a merge left it. */
static const Node *next_to_print(const Node *parent, const Node *item, bool root) {
    const Node *version = root ? node_find(parent, "lodlint") : NULL;
    if (item == NULL && version != NULL) {
        return version;
    }
    const Node *next = item == NULL || item == version ? parent->first : item->next;
    return next != NULL && next == version ? next->next : next;
}

/* A very long key takes the explicit form, `? key`. The one-line form never has room for one. */
static void add_block_key(Printer *printer, const Node *item, size_t indent) {
    add_text(printer, item->key);
    if (!printer->json && printer->line.length > LONGEST_PLAIN_KEY) {
        output_text(printer->out, "? ");
        flush_line(printer);
        start_line(printer, indent);
    }
    buffer_add_char(&printer->line, ':');
}

static void print_items(Printer *printer, const Node *parent, const char *key, size_t depth);

static void print_item(Printer *printer, const Node *item, bool keyed, const char *key,
                       size_t depth) {
    const size_t indent = depth * INDENT;
    if (keyed) {
        add_block_key(printer, item, indent);
    } else if (!printer->json) {
        buffer_add_char(&printer->line, '-');
    }
    const char *gap = printer->line.length > 0 ? " " : "";
    flush_line(printer);
    if (print_inline(printer, item, key, indent, gap)) {
        return;
    }
    if (printer->json || !keyed) {
        output_text(printer->out, gap);
    } else {
        start_line(printer, indent + INDENT);
    }
    print_items(printer, item, key, depth + 1);
}

/* An item to a line. In YAML the first goes on the current line. */
static void print_items(Printer *printer, const Node *parent, const char *key, size_t depth) {
    const bool map = parent->kind == NODE_MAP;
    const Node *first = next_to_print(parent, NULL, depth == 0);
    if (printer->json) {
        output_char(printer->out, map ? '{' : '[');
    }
    for (const Node *item = first; item != NULL && !output_stopped(printer->out);
         item = next_to_print(parent, item, depth == 0)) {
        output_text(printer->out, printer->json && item != first ? "," : "");
        if (printer->json || item != first) {
            start_line(printer, (depth + printer->json) * INDENT);
        }
        print_item(printer, item, map, map ? item->key : key, depth);
    }
    if (printer->json) {
        start_line(printer, depth * INDENT);
        output_char(printer->out, map ? '}' : ']');
    }
}

static void print_document(Printer printer, const Node *document) {
    print_items(&printer, document, NULL, 0);
    output_char(printer.out, '\n');
    buffer_free(&printer.line);
}

void document_print_yaml(Output *out, const Node *document) {
    print_document((Printer){.out = out}, document);
}

void document_print_json(Output *out, const Node *document) {
    print_document((Printer){.out = out, .json = true}, document);
}
