/* Typed arrays that grow on the heap. A zeroed array is empty and ready. */
#ifndef LODLINT_BASE_ARRAY_H
#define LODLINT_BASE_ARRAY_H

#include <stddef.h>
#include <stdlib.h>

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* `array` is a pointer, and is evaluated more than once. The value must not read its count. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE((array), (array)->count + 1),                                                   \
     (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((wanted) > (array)->capacity                                                                  \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, (wanted),        \
                                              sizeof(__typeof__(*(array)->items))))                \
         : (void)0)

#define ARRAY_FREE(array)                                                                          \
    (free((void *)(array)->items), (array)->items = NULL,                                          \
     (void)((array)->count = (array)->capacity = 0))

typedef ARRAY(const char *) TextList;

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
    __attribute__((returns_nonnull));

#endif
