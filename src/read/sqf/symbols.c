#include "read/sqf/symbols.h"

#include "base/text.h"

#include <string.h>

static uint32_t operator_marks(const char *name) {
    if (text_is_name_character(name[0]) || name[0] == '\0') {
        return 0;
    }
    if (text_equal(name, "!")) {
        return SCRIPT_UNARY;
    }
    return name[0] == '+' || name[0] == '-' ? SCRIPT_UNARY | SCRIPT_BINARY : SCRIPT_BINARY;
}

/* The game makes these global, but sets them only while one of the editor's fields runs. */
static bool belongs_to_a_field(const char *name) {
    return text_equal_caseless(name, "this") || text_equal_caseless(name, "thisTrigger") ||
           text_equal_caseless(name, "thisList");
}

SqfSymbol *symbols_add(SqfSymbols *symbols, const char *name, size_t length) {
    symbols->numbers.caseless = true;
    const Index number = name_map_find_span(&symbols->numbers, name, length);
    if (number != NONE) {
        return symbols->list.items[number];
    }
    SqfSymbol *symbol = ARENA_NEW(symbols->arena, SqfSymbol, 1);
    symbol->name = arena_span(symbols->arena, name, length);
    symbol->number = (Index)symbols->list.count;
    symbol->is_local = symbol->name[0] == '_' || belongs_to_a_field(symbol->name);
    symbol->command = symbol->is_local ? NULL : script_command_find(GAME_ARMA3, name, length);
    symbol->marks = symbol->command != NULL ? symbol->command->marks : operator_marks(symbol->name);
    (void)name_map_add(&symbols->numbers, symbol->name, symbol->number);
    ARRAY_PUSH(&symbols->list, symbol);
    return symbol;
}

SqfSymbol *symbols_add_text(SqfSymbols *symbols, const char *name) {
    return symbols_add(symbols, name, strlen(name));
}

SqfSymbol *symbols_find(const SqfSymbols *symbols, const char *name) {
    const Index number = name_map_find(&symbols->numbers, name);
    return number != NONE ? symbols->list.items[number] : NULL;
}

void symbols_release(SqfSymbols *symbols) {
    name_map_free(&symbols->numbers);
    ARRAY_FREE(&symbols->list);
}
