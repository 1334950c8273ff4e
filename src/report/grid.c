/* A column is as wide as its widest cell so far, so a late, wider cell shifts only later rows. */
#include "report/grid.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/prose.h"

enum {
    MEASURED_ROWS = 2000,
    COLUMN_GAP = 2,
    NARROWEST_MARKDOWN_COLUMN = 3
};

typedef struct {
    size_t width;
    bool has_words;
} GridColumn;

typedef struct {
    size_t start;
    size_t length;
} GridCell;

struct Grid {
    Output *out;
    bool markdown;
    bool has_header;
    size_t indent;
    GridColumn *columns;
    size_t column_count;
    Buffer text;
    ARRAY(GridCell) cells; /* of the rows held back, the header first */
};

Grid *grid_open(Output *out, bool markdown, const char *const *columns, size_t count) {
    Grid *grid = memory_alloc(1, sizeof *grid);
    *grid = (Grid){.out = out, .markdown = markdown, .column_count = count};
    grid->columns = memory_alloc(count, sizeof *grid->columns);
    for (size_t i = 0; i < count; i++) {
        grid->columns[i].width = markdown ? NARROWEST_MARKDOWN_COLUMN : 0;
        const char *name = columns[i][0] != '\0' ? columns[i] : " ";
        grid_put(grid, name, strlen(name), true);
    }
    return grid;
}

void grid_indent(Grid *grid, size_t spaces) {
    grid->indent = spaces;
}

void grid_put(Grid *grid, const char *bytes, size_t length, bool is_number) {
    GridColumn *column = &grid->columns[grid->cells.count % grid->column_count];
    if (length == 0) {
        bytes = "-";
        length = 1;
    } else if (!is_number && !grid->has_header) {
        column->has_words = true;
    }
    const size_t width = text_count_characters(bytes, length);
    if (width > column->width) {
        column->width = width;
    }
    ARRAY_PUSH(&grid->cells, (GridCell){grid->text.length, length});
    buffer_add(&grid->text, bytes, length);
}

static void write_row(const Grid *grid, const GridCell *cells) {
    size_t spaces = grid->indent;
    for (size_t i = 0; i < grid->column_count; i++) {
        const GridColumn *column = &grid->columns[i];
        const char *bytes = buffer_text(&grid->text) + cells[i].start;
        const size_t padding = column->width - text_count_characters(bytes, cells[i].length);
        output_repeat(grid->out, ' ', spaces);
        output_text(grid->out, grid->markdown ? "| " : "");
        output_repeat(grid->out, ' ', column->has_words ? 0 : padding);
        output_bytes(grid->out, bytes, cells[i].length);
        spaces = (column->has_words ? padding : 0) + (grid->markdown ? 1 : COLUMN_GAP);
    }
    if (grid->markdown) {
        output_repeat(grid->out, ' ', spaces);
        output_char(grid->out, '|');
    }
}

static void write_markdown_rule(const Grid *grid) {
    for (size_t i = 0; i < grid->column_count; i++) {
        output_text(grid->out, "| ");
        output_repeat(grid->out, '-', grid->columns[i].width - 1);
        output_text(grid->out, grid->columns[i].has_words ? "- " : ": ");
    }
    output_text(grid->out, "|\n");
}

static void write_header(Grid *grid) {
    prose_style(grid->out, STYLE_BOLD);
    write_row(grid, grid->cells.items);
    prose_style(grid->out, STYLE_PLAIN);
    output_char(grid->out, '\n');
    if (grid->markdown) {
        write_markdown_rule(grid);
    }
    grid->has_header = true;
}

static void write_held_rows(Grid *grid) {
    size_t at = 0;
    if (!grid->has_header) {
        write_header(grid);
        at = grid->column_count;
    }
    for (; at + grid->column_count <= grid->cells.count; at += grid->column_count) {
        write_row(grid, grid->cells.items + at);
        output_char(grid->out, '\n');
    }
    grid->cells.count = 0;
    buffer_clear(&grid->text);
}

void grid_end_row(Grid *grid) {
    if (grid->cells.count > MEASURED_ROWS * grid->column_count) {
        write_held_rows(grid);
    }
}

void grid_close(Grid *grid) {
    write_held_rows(grid);
    ARRAY_FREE(&grid->cells);
    buffer_free(&grid->text);
    free(grid->columns);
    free(grid);
}
