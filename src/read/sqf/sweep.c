/* Code that is not evaluated but may run, such as an event handler, is searched for what the host
 * watches, along with every function and script that it names. */
#include "base/text.h"
#include "read/sqf/state.h"

#include <string.h>

enum {
    LONGEST_NAME = 256
};

void sweep_code_later(Evaluator *evaluator, SqfCode *code) {
    if (code != NULL && !code->is_swept) {
        code->is_swept = true;
        ARRAY_PUSH(&evaluator->to_sweep, code);
    }
}

void sweep_symbol_later(Evaluator *evaluator, SqfSymbol *symbol) {
    if (symbol != NULL && !symbol->is_swept && !symbol->is_local) {
        symbol->is_swept = true;
        ARRAY_PUSH(&evaluator->symbols_to_sweep, symbol);
    }
}

static void sweep_file_named(Evaluator *evaluator, const char *name, size_t length) {
    const SqfFiles *files = &evaluator->host.preprocessor->files;
    const Index file =
        length > 4 && name[length - 4] == '.' && text_ends_with_caseless(name, ".sqf")
            ? files->find(files->context, NONE, name, length)
            : NONE;
    if (file != NONE && !evaluator->files[file].is_entry) {
        sweep_code_later(evaluator, evaluator_reach_file(evaluator, file));
    }
}

static size_t name_length(const char *text) {
    const size_t length = strnlen(text, LONGEST_NAME);
    return length < LONGEST_NAME ? length : 0;
}

static void sweep_value(Evaluator *evaluator, SqfValue value, size_t depth) {
    if ((value.kind & (SQF_CODE | SQF_UNKNOWN)) != 0) {
        sweep_code_later(evaluator, value.code);
    } else if (value.kind == SQF_FILE_TEXT) {
        sweep_code_later(evaluator, evaluator_reach_file(evaluator, value.index));
    } else if (value.kind == SQF_STRING) {
        sweep_file_named(evaluator, value.text, name_length(value.text));
    } else if ((value.kind & (SQF_ARRAY | SQF_MAP)) != 0 && !value.array->is_swept &&
               depth < SQF_LIMIT_DEPTH) {
        value.array->is_swept = true;
        (void)sqf_charge(evaluator, value.array->count / SQF_STEP_BYTES);
        for (size_t i = 0; i < value.array->count; i++) {
            sweep_value(evaluator, value.array->items[i], depth + 1);
        }
    }
}

void sqf_sweep_later(Evaluator *evaluator, SqfValue value) {
    sweep_value(evaluator, value, 0);
}

void sqf_sweep_text_later(Evaluator *evaluator, SqfValue text) {
    sqf_sweep_later(evaluator, text);
    if (text.kind == SQF_STRING && sqf_charge(evaluator, strlen(text.text))) {
        sweep_code_later(
            evaluator, parser_parse_at(&evaluator->parser, text.text, sqf_place(text.origin)).code);
    }
}

static void sweep_variable(Evaluator *evaluator, const SqfSymbol *symbol) {
    const SqfGlobal *global = symbol->global;
    if (global != NULL && global->file != NONE) {
        sweep_code_later(evaluator, evaluator_reach_file(evaluator, global->file));
    }
    for (Machine machine = 0; global != NULL && machine < MACHINE_COUNT; machine++) {
        sqf_sweep_later(evaluator, global->on[machine].value);
    }
}

static void sweep_symbol(Evaluator *evaluator, SqfSymbol *symbol) {
    if (symbol->stand_in != NULL) {
        symbol->is_replaced = true;
        sweep_code_later(evaluator, symbol->stand_in);
    } else {
        sweep_variable(evaluator, symbol);
    }
}

static bool may_run_code(const char *text) {
    static const char *const WORDS[] = {"call", "spawn", "execVM", "createUnit"};
    for (const char *space = strchr(text, ' '); space != NULL; space = strchr(space + 1, ' ')) {
        const char *word = space;
        while (word > text && text_is_name_character(word[-1])) {
            word--;
        }
        for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
            if (text_lower(*word) == WORDS[i][0] &&
                text_span_is_caseless(word, (size_t)(space - word), WORDS[i])) {
                return true;
            }
        }
    }
    return false;
}

static void sweep_code(Evaluator *evaluator, const SqfCode *code) {
    for (size_t i = 0; i < code->count; i++) {
        const SqfInstruction *at = &code->items[i];
        SqfSymbol *symbol = at->op >= OP_VARIABLE && at->op <= OP_BINARY ? at->symbol : NULL;
        const size_t length = at->op == OP_STRING ? name_length(at->text) : 0;
        if (at->op == OP_CODE) {
            sweep_code_later(evaluator, at->code);
        } else if (length > 0) {
            sweep_file_named(evaluator, at->text, length);
            symbol = symbols_find(&evaluator->parser.symbols, at->text);
        }
        if (at->op == OP_STRING && at->source != NULL && may_run_code(at->text)) {
            sqf_sweep_text_later(evaluator,
                                 (SqfValue){.kind = SQF_STRING, .origin = at, .text = at->text});
        }
        if (symbol != NULL && symbol->is_watched && at->source != NULL) {
            evaluator->host.on_swept(evaluator->host.context, symbol, code, i);
        }
        sweep_symbol_later(evaluator, symbol);
    }
}

void sweep_all(Evaluator *evaluator) {
    size_t codes = 0;
    size_t symbols = 0;
    while (codes < evaluator->to_sweep.count || symbols < evaluator->symbols_to_sweep.count) {
        if (codes < evaluator->to_sweep.count) {
            sweep_code(evaluator, evaluator->to_sweep.items[codes++]);
        } else {
            sweep_symbol(evaluator, evaluator->symbols_to_sweep.items[symbols++]);
        }
    }
    evaluator->to_sweep.count = evaluator->symbols_to_sweep.count = 0;
}

void evaluator_sweep_replaced(Evaluator *evaluator) {
    const SqfSymbols *symbols = &evaluator->parser.symbols;
    for (size_t i = 0; i < symbols->list.count; i++) {
        if (symbols->list.items[i]->is_replaced) {
            sweep_variable(evaluator, symbols->list.items[i]);
        }
    }
    for (size_t i = 0; i < evaluator->host.preprocessor->files.count; i++) {
        if (evaluator->files[i].stand_in != NULL && evaluator->files[i].is_reached) {
            sweep_code_later(evaluator, evaluator->files[i].parsed.code);
        }
    }
    sweep_all(evaluator);
}
