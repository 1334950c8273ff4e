/* What the editors of each format share. They work on decoded text, where nodes have their places.
 */
#ifndef LODLINT_EDIT_EDITOR_H
#define LODLINT_EDIT_EDITOR_H

#include "base/file_images.h"
#include "edit/difference.h"

/* The bytes from `start` to `end` become `text`, which is ASCII with LF line ends. */
typedef struct {
    const Source *source;
    size_t start;
    size_t end;
    const char *text;
} Edit;

typedef struct {
    Job *job; /* fails when a change cannot be made */
    Arena *arena;
    const FileImages *originals;
    ARRAY(Edit) edits;
} Editor;

void editor_replace(Editor *editor, const Source *source, size_t start, size_t end,
                    const char *text);
/* Those at one offset keep their order. */
void editor_insert(Editor *editor, const Source *source, size_t offset, const char *text);
/* `why` follows the change's label: "is worked out here". */
void editor_refuse(Editor *editor, const Difference *change, const char *why);
/* Refuses a change to what an overlay or --set gives. */
bool editor_refuse_if_overlaid(Editor *editor, const Difference *change);
/* False for NULL, and for what an overlay or --set brought. */
bool editor_owns(const Editor *editor, const Source *source);

/* A number as it reads back exactly, with a switch as 1 or 0. */
const char *editor_number(Arena *arena, const Node *value);
size_t editor_line_start(const Source *source, size_t offset);
size_t editor_line_end(const Source *source, size_t offset);
/* The spaces and tabs that start the offset's line. */
const char *editor_indent(Arena *arena, const Source *source, size_t offset);
/* Whether only those stand before the offset. */
bool editor_starts_line(const Source *source, size_t offset);

/* The editors. `file` is the mission.sqm or the .map. */
void native_edit(Editor *editor, Differences changes);
void sqm_edit(Editor *editor, const Source *file, Differences changes);
void map_edit(Editor *editor, const Source *file, Differences changes);
/* A map has no settings, so this moves each `think` setting that differs onto the AI. */
void map_edit_spread_settings(Arena *arena, const Node *before, Node *after);

#endif
