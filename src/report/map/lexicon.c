#include "report/map/lexicon.h"

#include "base/text.h"

Index lexicon_number(Lexicon *lexicon, const char *text) {
    Index number = text != NULL ? name_map_find(&lexicon->numbers, text) : NONE;
    if (text != NULL && number == NONE) {
        number = (Index)lexicon->texts.count;
        ARRAY_PUSH(&lexicon->texts, arena_text(&lexicon->arena, text));
        (void)name_map_add(&lexicon->numbers, lexicon->texts.items[number], number);
    }
    return number;
}

void json_write_cut(JsonWriter *json, const char *key, const char *text, size_t most_bytes) {
    if (strlen(text) <= most_bytes) {
        json_write_text(json, key, text);
        return;
    }
    Arena arena = {0};
    const size_t length = text_fitting_length(text, strlen(text), most_bytes);
    json_write_text(json, key, arena_format(&arena, "%.*s...", (int)length, text));
    arena_release(&arena);
}

void lexicon_finish(Lexicon *lexicon, JsonWriter *json, size_t most_bytes) {
    json_open_line_list(json, "words");
    for (size_t i = 0; i < lexicon->texts.count; i++) {
        json_write_cut(json, NULL, lexicon->texts.items[i], most_bytes);
    }
    json_close(json);
    ARRAY_FREE(&lexicon->texts);
    name_map_free(&lexicon->numbers);
    arena_release(&lexicon->arena);
}
