/* Setting the evaluator up, and the mission's files as it sees them. */
#include "base/memory.h"
#include "read/sqf/state.h"

Evaluator *evaluator_new(SqfHost host) {
    Evaluator *evaluator = memory_alloc(1, sizeof *evaluator);
    SqfSymbols *symbols = &evaluator->parser.symbols;
    evaluator->host = host;
    symbols->arena = &evaluator->arena;
    evaluator->files = ARENA_NEW(&evaluator->arena, SqfFile, host.preprocessor->files.count);
    evaluator->this_symbol = symbols_add_text(symbols, "_this");
    evaluator->item_symbol = symbols_add_text(symbols, "_x");
    evaluator->index_symbol = symbols_add_text(symbols, "_forEachIndex");
    add_branch_rows(evaluator);
    add_loop_rows(evaluator);
    add_variable_rows(evaluator);
    add_scheduler_rows(evaluator);
    add_launch_rows(evaluator);
    add_value_rows(evaluator);
    add_map_rows(evaluator);
    add_number_rows(evaluator);
    add_string_rows(evaluator);
    add_array_rows(evaluator);
    add_library(evaluator);
    return evaluator;
}

void evaluator_free(Evaluator *evaluator) {
    for (size_t i = 0; i < evaluator->scripts.count; i++) {
        script_release(evaluator->scripts.items[i]);
    }
    ARRAY_FREE(&evaluator->scripts);
    ARRAY_FREE(&evaluator->queue);
    ARRAY_FREE(&evaluator->symbols_to_sweep);
    ARRAY_FREE(&evaluator->held);
    ARRAY_FREE(&evaluator->to_sweep);
    name_map_free(&evaluator->held_numbers);
    placed_text_free(&evaluator->text);
    parser_release(&evaluator->parser);
    arena_release(&evaluator->arena);
    free(evaluator);
}

static void add_rule(Evaluator *evaluator, SqfSymbol *symbol, const SqfRow *row) {
    SqfRule **link = &symbol->rules;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = ARENA_NEW(&evaluator->arena, SqfRule, 1);
    (*link)->row = row;
}

void evaluator_add_rows(Evaluator *evaluator, const SqfRow *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_rule(evaluator, symbols_add_text(&evaluator->parser.symbols, rows[i].name), &rows[i]);
    }
}

/* The function's body applies its own name, as a command, to `_this`. */
void evaluator_define_function(Evaluator *evaluator, const SqfRow *row) {
    SqfSymbol *symbol = symbols_add_text(&evaluator->parser.symbols, row->name);
    const SqfInstruction body[] = {{.op = OP_VARIABLE, .symbol = evaluator->this_symbol},
                                   {.op = OP_UNARY, .symbol = symbol}};
    SqfCode *code = ARENA_NEW(&evaluator->arena, SqfCode, 1);
    code->items = arena_copy(&evaluator->arena, body, COUNT_OF(body), sizeof *body);
    code->count = COUNT_OF(body);
    add_rule(evaluator, symbol, row);
    evaluator_define(evaluator, row->name, sqf_code(code), true);
}

SqfParser *evaluator_parser(Evaluator *evaluator) {
    return &evaluator->parser;
}

SqfFile *evaluator_file(Evaluator *evaluator, Index file) {
    SqfFile *state = &evaluator->files[file];
    Preprocessor *preprocessor = evaluator->host.preprocessor;
    if (state->is_parsed) {
        return state;
    }
    state->is_parsed = true;
    const Source *source = preprocessor->files.read(preprocessor->files.context, file);
    if (source != NULL) {
        state->parsed.problem = preprocessor_run(preprocessor, source, file, &evaluator->text);
        state->has_gap = preprocessor->has_gap;
    }
    if (source != NULL && state->parsed.problem.message == NULL) {
        state->parsed = parser_parse(&evaluator->parser, &evaluator->text, state->has_gap);
    }
    return state;
}

SqfCode *evaluator_reach_file(Evaluator *evaluator, Index file) {
    SqfFile *state = evaluator_file(evaluator, file);
    state->is_reached = true;
    return state->stand_in != NULL ? state->stand_in : state->parsed.code;
}

const SqfInstruction *evaluator_opaque_call(const Evaluator *evaluator) {
    return evaluator->opaque_call;
}

const SqfInstruction *evaluator_mark(Evaluator *evaluator, Place place) {
    SqfInstruction *mark = ARENA_NEW(&evaluator->arena, SqfInstruction, 1);
    *mark = (SqfInstruction){.source = place.source, .offset = place.offset, .op = OP_DISCARD};
    return mark;
}

const SqfRow *evaluator_first_row(const SqfSymbol *symbol) {
    return symbol->rules != NULL ? symbol->rules->row : NULL;
}
