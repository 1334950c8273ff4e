#include "read/csv/cursor.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

enum {
    MOST_LINES_ABOVE_HEADER = 200,
    MOST_CELLS_SEARCHED = 30000 /* for the header, so that a file with none is refused quickly */
};

const char CSV_OPEN_QUOTE[] = "this quote is not closed at the end of its cell";
const char CSV_OPEN_QUOTE_HELP[] = "Close the quote, and double any quote inside it.";
const char CSV_EXTRA_CELL_HELP[] =
    "Name every column in the header. A number that holds a comma, such as 1,5 or 1,000, needs "
    "quotes, or semicolons between the cells.";
const char CSV_SHORT_ROW_HELP[] =
    "Complete the row or remove it. An empty cell still needs its separator.";

static const char *skip_padding(const char *at, char separator) {
    while (*at == ' ' || (*at == '\t' && separator != '\t')) {
        at++;
    }
    return at;
}

static const char *closing_quote(const char *at) {
    at = strchr(at, '"');
    while (at != NULL && at[1] == '"') {
        at = strchr(at + 2, '"');
    }
    return at;
}

static bool ends_cell(char character, char separator) {
    return character == separator || character == '\n' || character == '\0';
}

/* The end of a vector such as (1, 0, 2) that a script printed without quotes; else its start. */
static const char *skip_vector(const char *start) {
    const char *end = *start == '(' ? start + 1 + strspn(start + 1, "0123456789.,+-eE ") : start;
    return *end == ')' ? end : start;
}

Cell csv_next_cell(CsvCursor *cursor) {
    const char separator = cursor->separator;
    const char *start = skip_padding(cursor->at, separator);
    const char *close = *start == '"' ? closing_quote(start + 1) : NULL;
    const char *end = close != NULL ? close + 1 : skip_vector(start);
    while (!ends_cell(*end, separator)) {
        end++;
    }
    if (*start == '"' && (close == NULL || skip_padding(close + 1, separator) < end)) {
        cursor->open_quote = start;
    }
    cursor->row_ended = *end != separator;
    cursor->at = end + (*end != '\0');
    return cell_trim(close != NULL ? (Cell){start + 1, (size_t)(close - start - 1)}
                                   : (Cell){start, (size_t)(end - start)});
}

char *csv_cell_text(Arena *arena, Cell cell) {
    char *text = arena_alloc(arena, cell.length + 1, 1);
    for (size_t from = 0, to = 0; from < cell.length; from++) {
        text[to++] = cell.text[from];
        from += cell.text[from] == '"' && from + 1 < cell.length && cell.text[from + 1] == '"';
    }
    return text;
}

static int32_t score_header(const char *line, char separator, const CsvHeaderSearch *search,
                            size_t *searched) {
    Arena scratch = {0};
    TextList names = {0};
    CsvCursor cursor = {.at = line, .separator = separator};
    while (!cursor.row_ended && (*searched)++ < MOST_CELLS_SEARCHED) {
        ARRAY_PUSH(&names, csv_cell_text(&scratch, csv_next_cell(&cursor)));
    }
    const int32_t score = search->score(names.items, names.count, search->context);
    ARRAY_FREE(&names);
    arena_release(&scratch);
    return score;
}

/* Of equal lines the first wins, unless it is a comment that describes the columns. */
CsvHeader csv_find_header(const Source *source, const CsvHeaderSearch *search) {
    const char *line = source->bytes + (source->bytes[0] == '"');
    const bool stated = text_starts_with_caseless(line, "sep=") && line[strlen("sep=")] != '\0';
    const char only[] = {line[stated ? strlen("sep=") : 0], '\0'};
    const char *separators = stated && only[0] != '\n' ? only : search->separators;
    CsvHeader best = {source->bytes + strspn(source->bytes, " \n"), ',', 0};
    line = source->bytes;
    size_t searched = 0;
    for (size_t i = 0; i < MOST_LINES_ABOVE_HEADER && *line != '\0';
         i++, line = text_next_line(line)) {
        for (const char *separator = separators; *separator != '\0'; separator++) {
            const int32_t score = score_header(line, *separator, search, &searched);
            const bool weak = best.line != line && (*best.line == '#' || best.separator == ' ');
            if (score > best.score || (score == best.score && score > 0 && weak)) {
                best = (CsvHeader){line, *separator, score};
            }
        }
        if (best.score >= search->enough && *best.line != '#' && best.separator != ' ') {
            break;
        }
    }
    return best;
}

CsvCursor csv_start(const CsvHeader *header) {
    return (CsvCursor){.at = header->line + (*header->line == '#'), .separator = header->separator};
}

/* A cell may start with # too, as in "#1" or a spreadsheet's "#N/A". */
static bool is_comment(const char *line, char separator) {
    return line[0] == '#' &&
           (line[1] == ' ' || memchr(line, separator, strcspn(line, "\n")) == NULL);
}

static bool repeats_header(const char *line, const char *header) {
    for (; *line == *header && *line != '\0'; line++, header++) {
        if (*line == '\n') {
            return true;
        }
    }
    return *line == '\0' && *header == '\n';
}

bool csv_start_row(CsvCursor *cursor, const CsvHeader *header) {
    while (*cursor->at != '\0' && (is_comment(cursor->at, cursor->separator) ||
                                   repeats_header(cursor->at, header->line))) {
        cursor->at = text_next_line(cursor->at);
    }
    cursor->row_ended = false;
    return *cursor->at != '\0';
}
