/* Lays one document, or one setting, over another document. */
#ifndef LODLINT_READ_OVERLAY_H
#define LODLINT_READ_OVERLAY_H

#include "base/job.h"
#include "model/document.h"

/* Mappings merge by key and lists of items with an `id` by id; the top-level lists of links,
 * machines, events and assumptions append; other values replace. Both are maps, and `over` is
 * used up. */
void overlay_merge(Node *base, Node *over);
/* The same for each item of a list, in turn. */
void overlay_merge_each(Node *base, const Node *layers);

/* Whether it is a list that an overlay replaces as a whole, although its items have ids. */
bool overlay_replaces_list(const Node *list);

/* Removes the lists that append, so that a file laid down twice adds their items once. */
void overlay_drop_appended(Node *document);
/* Marks the trigger with this id as fired; for "all", each that has no area. Returns NULL, or if
 * there is no such trigger a sentence that says so. */
const char *overlay_fire(Arena *arena, Node *document, const char *id);

/* Applies one KEY=VALUE. False after a usage failure or a finding. */
bool overlay_setting(Job *job, Node *document, const char *assignment);

#endif
