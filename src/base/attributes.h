/* Compiler annotations and the small macros that every layer uses. */
#ifndef LODLINT_BASE_ATTRIBUTES_H
#define LODLINT_BASE_ATTRIBUTES_H

#ifdef __MINGW32__
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
