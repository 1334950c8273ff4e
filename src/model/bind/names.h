/* Ids and the references to them. Every list is declared before any is read, so that an item can
 * name one that comes later. */
#ifndef LODLINT_MODEL_BIND_NAMES_H
#define LODLINT_MODEL_BIND_NAMES_H

#include "model/bind/fields.h"

/* Gives each mapping in the top-level list its index, and reports missing and repeated ids. */
void names_declare(Binder *binder, ListId list);
/* The same, with another function to give each item its indexes. An id that is missing is "". */
typedef void Declarer(Binder *binder, ListId list, const char *id, const Node *item);
void names_declare_with(Binder *binder, ListId list, Declarer *declare);
Declarer names_add;
void names_reject_repeat(Binder *binder, ListId list, const char *id, const Node *item,
                         Index earlier);
/* NULL unless the id, which may be NULL, is that of an entity with a `count`. */
const EntitySpan *names_find_span(const Binder *binder, const char *id);
/* The same for a list that another binder has reported on already. */
void names_recall(Binder *binder, ListId list);
Index names_count(const Binder *binder, ListId list);
/* Whether an earlier item has its id, so that references pass it by. */
bool names_is_repeat(const Binder *binder, ListId list, Index index);
/* Makes the item the binder's key path, and returns that. */
KeyPath names_enter(Binder *binder, ListId list, Index index);
/* The index of a name that needs no definition, such as a side's. */
Index names_intern(Binder *binder, ListId list, const char *name);
/* Reports an item that needs a `location` and has none. */
void names_require_location(Binder *binder, const Node *item);

Reader bind_reference; /* Index: an item of the field's list; of a `count`, the first */
Reader bind_label;     /* Index: from names_intern */

#endif
