/* Positions in lists, which is how the parts of a mission refer to one another. */
#ifndef LODLINT_BASE_INDEX_H
#define LODLINT_BASE_INDEX_H

#include "base/array.h"

#include <stdint.h>

typedef int32_t Index;
enum {
    NONE = -1
};

typedef ARRAY(Index) Indexes;

/* An item's part in a doubly linked list of items that lie in one array. */
typedef struct {
    Index previous;
    Index next;
} IndexLink;

/* Where the links are: the first item's, and the size of an item. */
typedef struct {
    IndexLink *first;
    size_t stride;
} IndexLinks;

#define INDEX_LINKS(items, member) ((IndexLinks){&(items)->member, sizeof *(items)})

static inline IndexLink *index_link(IndexLinks links, Index item) {
    return (IndexLink *)((char *)links.first + links.stride * (size_t)item);
}

static inline void index_list_push(IndexLinks links, Index *head, Index item) {
    *index_link(links, item) = (IndexLink){NONE, *head};
    if (*head != NONE) {
        index_link(links, *head)->previous = item;
    }
    *head = item;
}

static inline void index_list_remove(IndexLinks links, Index *head, Index item) {
    const IndexLink link = *index_link(links, item);
    *(link.previous != NONE ? &index_link(links, link.previous)->next : head) = link.next;
    if (link.next != NONE) {
        index_link(links, link.next)->previous = link.previous;
    }
}

#endif
