/* The splices say what changed, so nothing is searched for. A line ends at a byte 10, as it does
 * for git, whatever the encoding. */
#include "report/advice/patch.h"

#include "base/array.h"

enum {
    CONTEXT_LINES = 3
};

/* Whole lines of the old bytes, and those that stand for them. */
typedef ARRAY(Splice) Blocks;

static size_t line_start(const FileImage *file, size_t at, size_t least) {
    while (at > least && file->bytes[at - 1] != '\n') {
        at--;
    }
    return at;
}

static size_t next_line(const FileImage *file, size_t at) {
    const char *end = memchr(file->bytes + at, '\n', file->length - at);
    return end != NULL ? (size_t)(end - file->bytes) + 1 : file->length;
}

static size_t count_lines(const FileImage *file, size_t start, size_t end) {
    size_t count = 0;
    for (; start < end; start = next_line(file, start)) {
        count++;
    }
    return count;
}

static bool are_equal(const Rewrite *rewrite, Splice runs) {
    return runs.old_end - runs.old_start == runs.new_end - runs.new_start &&
           memcmp(rewrite->before.bytes + runs.old_start, rewrite->after.bytes + runs.new_start,
                  runs.old_end - runs.old_start) == 0;
}

/* A line that only gets others before or after it has not changed. */
static Splice trim(const Rewrite *rewrite, Splice block) {
    const Splice first = {block.old_start, next_line(&rewrite->before, block.old_start),
                          block.new_start, next_line(&rewrite->after, block.new_start)};
    if (are_equal(rewrite, first)) {
        return (Splice){first.old_end, block.old_end, first.new_end, block.new_end};
    }
    if (block.old_start == block.old_end || block.new_start == block.new_end) {
        return block;
    }
    const Splice last = {
        line_start(&rewrite->before, block.old_end - 1, block.old_start), block.old_end,
        line_start(&rewrite->after, block.new_end - 1, block.new_start), block.new_end};
    return are_equal(rewrite, last)
               ? (Splice){block.old_start, last.old_start, block.new_start, last.new_start}
               : block;
}

static Blocks find_blocks(const Rewrite *rewrite) {
    Blocks blocks = {0};
    for (size_t i = 0; i < rewrite->splice_count;) {
        const Splice *splice = &rewrite->splices[i];
        const size_t start = line_start(&rewrite->before, splice->old_start, 0);
        Splice block = {start, 0, splice->new_start - (splice->old_start - start), 0};
        do {
            splice = &rewrite->splices[i++];
            if (splice->old_end >= block.old_end) {
                block.old_end = next_line(&rewrite->before, splice->old_end);
            }
        } while (i < rewrite->splice_count && (rewrite->splices[i].old_start < block.old_end ||
                                               block.old_end == rewrite->before.length));
        block.new_end = splice->new_end + (block.old_end - splice->old_end);
        ARRAY_PUSH(&blocks, trim(rewrite, block));
    }
    return blocks;
}

static void write_lines(Output *out, char mark, const FileImage *file, size_t start, size_t end) {
    for (size_t next = 0; start < end; start = next) {
        next = next_line(file, start);
        output_char(out, mark);
        output_bytes(out, file->bytes + start, next - start);
        if (file->bytes[next - 1] != '\n') {
            output_text(out, "\n\\ No newline at end of file\n");
        }
    }
}

/* How far each file has been counted. */
typedef struct {
    size_t old_offset;
    size_t old_lines;
    size_t new_offset;
    size_t new_lines;
} Counted;

static void write_hunk(Output *out, const Rewrite *rewrite, const Splice *first, const Splice *last,
                       Counted *counted) {
    const FileImage *old = &rewrite->before;
    size_t start = first->old_start;
    size_t end = last->old_end;
    for (size_t i = 0; i < CONTEXT_LINES; i++) {
        start = start > 0 ? line_start(old, start - 1, 0) : 0;
        end = next_line(old, end);
    }
    const size_t new_start = first->new_start - (first->old_start - start);
    *counted = (Counted){
        start, counted->old_lines + count_lines(old, counted->old_offset, start), new_start,
        counted->new_lines + count_lines(&rewrite->after, counted->new_offset, new_start)};
    output_format(out, "@@ -%zu,%zu +%zu,%zu @@ lodlint tune\n", counted->old_lines + 1,
                  count_lines(old, start, end), counted->new_lines + 1,
                  count_lines(&rewrite->after, new_start, last->new_end + (end - last->old_end)));
    for (const Splice *block = first; block <= last; block++) {
        write_lines(out, ' ', old, start, block->old_start);
        write_lines(out, '-', old, block->old_start, block->old_end);
        write_lines(out, '+', &rewrite->after, block->new_start, block->new_end);
        start = block->old_end;
    }
    write_lines(out, ' ', old, start, end);
}

static bool needs_escape(char character) {
    return (unsigned char)character < ' ' || character == '"' || character == '\\' ||
           character == '\x7F';
}

/* As git names a file: in quotes with octal escapes if need be, else with a tab after any space. */
static void write_name(Output *out, const char *mark, char side, const char *path) {
    bool is_quoted = false;
    for (const char *at = path; *at != '\0'; at++) {
        is_quoted |= needs_escape(*at);
    }
    output_format(out, "%s %s%c/", mark, is_quoted ? "\"" : "", side);
    for (const char *at = path; *at != '\0'; at++) {
        if (needs_escape(*at)) {
            output_format(out, "\\%03o", (unsigned)(unsigned char)*at);
        } else {
            output_char(out, *at);
        }
    }
    output_format(out, "%s%s\n", is_quoted ? "\"" : "", strchr(path, ' ') != NULL ? "\t" : "");
}

static bool shares_context(const FileImage *old, const Splice *block, const Splice *next) {
    size_t at = block->old_end;
    for (size_t i = 0; i < 2 * (size_t)CONTEXT_LINES; i++) {
        at = next_line(old, at);
    }
    return at >= next->old_start;
}

void patch_write(Output *out, const char *path, const Rewrite *rewrite) {
    Blocks blocks = find_blocks(rewrite);
    Counted counted = {0};
    write_name(out, "---", 'a', path);
    write_name(out, "+++", 'b', path);
    for (size_t first = 0, last = 0; last < blocks.count; last++) {
        if (last + 1 == blocks.count ||
            !shares_context(&rewrite->before, &blocks.items[last], &blocks.items[last + 1])) {
            write_hunk(out, rewrite, &blocks.items[first], &blocks.items[last], &counted);
            first = last + 1;
        }
    }
    ARRAY_FREE(&blocks);
}
