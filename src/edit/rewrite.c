/* Decoding changes line ends and what is not ASCII, and leaves the rest. So the two texts are
 * walked side by side, and the result is decoded again to show that it is what was meant. */
#include "edit/rewrite.h"

#include "base/encoding.h"
#include "base/gzip.h"
#include "base/sort.h"
#include "base/source_read.h"
#include "base/text.h"

#include <string.h>

enum {
    FIRST_NON_ASCII = 0x80
};

typedef struct {
    const FileImage *image;
    const Source *text;
    size_t unit;     /* the bytes of an ASCII character */
    size_t low_byte; /* which of them holds it */
    size_t in_text;
    size_t in_image;
} Walk;

/* 0 at the end. */
static uint32_t unit_at(const Walk *walk, size_t at) {
    const unsigned char *bytes = (const unsigned char *)walk->image->bytes + at;
    if (at + walk->unit > walk->image->length) {
        return 0;
    }
    return walk->unit == 1 ? bytes[0]
                           : bytes[walk->low_byte] | (uint32_t)bytes[1 - walk->low_byte] << 8U;
}

/* In bytes; 0 where no line ends. */
static size_t line_end_length(const Walk *walk, size_t at) {
    size_t returns = 0;
    while (returns < 2 && unit_at(walk, at + returns * walk->unit) == '\r') {
        returns++;
    }
    if (unit_at(walk, at + returns * walk->unit) == '\n') {
        return (returns + 1) * walk->unit;
    }
    return returns > 0 ? walk->unit : 0;
}

static Walk walk_start(const FileImage *image, const Source *text) {
    Walk walk = {.image = image, .text = text};
    const char *encoding = encoding_detect(image->bytes, image->length, &walk.in_image);
    walk.unit = encoding != NULL && text_starts_with(encoding, "UTF-16") ? 2 : 1;
    walk.low_byte = text_equal(encoding, "UTF-16BE") ? 1 : 0;
    while (walk.unit == 1 && text_starts_with(image->bytes + walk.in_image, "\xEF\xBB\xBF")) {
        walk.in_image += 3;
    }
    return walk;
}

static bool is_ascii(char character) {
    return (unsigned char)character < FIRST_NON_ASCII;
}

/* In a double-byte code page, a character's second byte may look like ASCII. */
static void pass_foreign_run(Walk *walk) {
    while (!is_ascii(walk->text->bytes[walk->in_text])) {
        walk->in_text++;
    }
    const uint32_t next = (unsigned char)walk->text->bytes[walk->in_text];
    while (unit_at(walk, walk->in_image) != next && unit_at(walk, walk->in_image) != 0 &&
           line_end_length(walk, walk->in_image) == 0) {
        walk->in_image += walk->unit;
    }
}

static size_t walk_to(Walk *walk, size_t offset) {
    while (walk->in_text < offset) {
        const char character = walk->text->bytes[walk->in_text];
        if (!is_ascii(character)) {
            pass_foreign_run(walk);
            continue;
        }
        const size_t line_end = character == '\n' ? line_end_length(walk, walk->in_image) : 0;
        walk->in_text++;
        walk->in_image += line_end > 0 ? line_end : walk->unit;
    }
    return walk->in_image < walk->image->length ? walk->in_image : walk->image->length;
}

static void add_character(const Walk *walk, Buffer *out, char character) {
    char unit[2] = {0};
    unit[walk->low_byte] = character;
    buffer_add(out, unit, walk->unit);
}

/* A new line ends as the one that it is put in does, or at the file's end as the first. */
static void add_line_end(const Walk *walk, Buffer *out) {
    const size_t starts[] = {walk->in_image, walk->in_image % walk->unit};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (size_t at = starts[i]; at < walk->image->length; at += walk->unit) {
            if (line_end_length(walk, at) > 0) {
                buffer_add(out, walk->image->bytes + at, line_end_length(walk, at));
                return;
            }
        }
    }
    add_character(walk, out, '\n');
}

static void add_encoded(const Walk *walk, Buffer *out, const char *text) {
    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            add_line_end(walk, out);
        } else {
            add_character(walk, out, *text);
        }
    }
}

/* Afresh, since a reader may have touched its own copy. NULL if it is no longer text. */
static const Source *decode(Job *scratch, const FileImage *image) {
    Source *source =
        source_new(&scratch->arena, image->source->path,
                   arena_span(&scratch->arena, image->bytes, image->length), image->length);
    return source_decode(scratch, source) ? source : NULL;
}

/* False when the edits overlap, or the new bytes do not decode to the edited text. */
static bool splice(Editor *editor, Job *scratch, const Edit *edits, size_t count,
                   Rewrite *rewrite) {
    const FileImage *image = &rewrite->before;
    const Source *text = decode(scratch, image);
    Splice *splices = ARENA_NEW(editor->arena, Splice, count);
    Walk walk = walk_start(image, text);
    Buffer bytes = {0};
    Buffer meant = {0};
    size_t image_done = 0;
    size_t text_done = 0;
    size_t i = 0;
    for (; i < count && edits[i].start >= text_done && edits[i].end <= text->length; i++) {
        splices[i].old_start = walk_to(&walk, edits[i].start);
        buffer_add(&bytes, image->bytes + image_done, splices[i].old_start - image_done);
        buffer_add(&meant, text->bytes + text_done, edits[i].start - text_done);
        splices[i].new_start = bytes.length;
        add_encoded(&walk, &bytes, edits[i].text);
        buffer_add_text(&meant, edits[i].text);
        splices[i].new_end = bytes.length;
        splices[i].old_end = image_done = walk_to(&walk, edits[i].end);
        text_done = edits[i].end;
    }
    buffer_add(&bytes, image->bytes + image_done, image->length - image_done);
    buffer_add(&meant, text->bytes + text_done, text->length - text_done);
    rewrite->after = (FileImage){image->source, image->identity,
                                 arena_adopt(editor->arena, bytes.bytes), bytes.length};
    rewrite->splices = splices;
    rewrite->splice_count = count;
    const Source *result = decode(scratch, &rewrite->after);
    const bool is_meant = i == count && result != NULL && text_equal(result->bytes, meant.bytes);
    buffer_free(&meant);
    return is_meant;
}

static int by_offset(const void *left, const void *right, const void *context) {
    (void)context;
    const Edit *first = left;
    const Edit *second = right;
    return first->start != second->start ? SORT_COMPARE(first->start, second->start)
                                         : SORT_COMPARE(first->end, second->end);
}

static bool are_the_same(const Edit *left, const Edit *right) {
    return left->start == right->start && left->end == right->end &&
           text_equal(left->text, right->text);
}

/* A file that is included twice is two sources, and may get one edit through both. */
static size_t select_edits(const Editor *editor, const FileImage *image, Edit *selected) {
    size_t count = 0;
    const Source *last = NULL;
    bool is_of_image = false;
    for (size_t i = 0; i < editor->edits.count; i++) {
        const Edit *edit = &editor->edits.items[i];
        if (edit->source != last) {
            last = edit->source;
            is_of_image = file_identity_equal(
                file_images_of_source(editor->originals, last)->identity, image->identity);
        }
        selected[count] = *edit;
        count += is_of_image ? 1 : 0;
    }
    sort_stable(selected, count, sizeof *selected, by_offset, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_repeat = kept > 0 && are_the_same(&selected[kept - 1], &selected[i]) &&
                               (selected[i].end > selected[i].start ||
                                selected[i].source != selected[kept - 1].source);
        selected[kept] = selected[i];
        kept += is_repeat ? 0 : 1;
    }
    return kept;
}

static void rewrite_file(Editor *editor, const Edit *edits, size_t count, Rewrite *rewrite) {
    const FileImage *image = &rewrite->before;
    Job scratch = job_new_beside(editor->job);
    if (gzip_recognizes(image->bytes, image->length)) {
        job_fail(editor->job, "%s is packed with gzip; unpack it, and tune that",
                 image->source->path);
    } else if (!splice(editor, &scratch, edits, count, rewrite)) {
        job_fail(editor->job,
                 "%s cannot be edited so that all else in it stays; make the changes by hand, or "
                 "save it as UTF-8 and try again",
                 image->source->path);
    }
    job_release(&scratch);
}

Rewrites rewrite_files(Editor *editor) {
    const FileImages *originals = editor->originals;
    Rewrite *rewrites = ARENA_NEW(editor->arena, Rewrite, originals->list.count);
    Edit *edits = ARENA_NEW(editor->arena, Edit, editor->edits.count);
    size_t count = 0;
    for (size_t i = 0; i < originals->list.count && !job_stopped(editor->job); i++) {
        const FileImage *image = &originals->list.items[i];
        const size_t edit_count = select_edits(editor, image, edits);
        if (edit_count > 0 && file_images_find(originals, image->identity) == image) {
            rewrites[count].before = *image;
            rewrite_file(editor, edits, edit_count, &rewrites[count++]);
        }
    }
    return (Rewrites){rewrites, count};
}
