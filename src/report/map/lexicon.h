/* Each distinct text of a page's table, which its packed lists refer to by number. A zeroed Lexicon
 * is empty and ready. */
#ifndef LODLINT_REPORT_MAP_LEXICON_H
#define LODLINT_REPORT_MAP_LEXICON_H

#include "base/array.h"
#include "base/name_map.h"
#include "report/json_writer.h"

typedef struct {
    NameMap numbers;
    TextList texts;
    Arena arena;
} Lexicon;

/* NONE for NULL. It keeps a copy. */
Index lexicon_number(Lexicon *lexicon, const char *text);
/* Writes the list "words", each cut to `most_bytes`, and frees. */
void lexicon_finish(Lexicon *lexicon, JsonWriter *json, size_t most_bytes);

/* A longer text ends in "...". */
void json_write_cut(JsonWriter *json, const char *key, const char *text, size_t most_bytes);

#endif
