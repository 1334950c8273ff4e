/* Parses SQF. It has no keywords: the table of commands says which names take operands. */
#ifndef LODLINT_READ_SQF_PARSER_H
#define LODLINT_READ_SQF_PARSER_H

#include "read/sqf/placed_text.h"
#include "read/sqf/problem.h"
#include "read/sqf/symbols.h"

/* For one mission. Zeroed but for `symbols.arena`, which gets the code, it is ready. */
typedef struct {
    SqfSymbols symbols;
    ARRAY(SqfInstruction) pending; /* of the blocks that are open */
    size_t token_count;
} SqfParser;

typedef struct {
    SqfCode *code; /* NULL with a problem */
    SqfProblem problem;
} SqfParsed;

/* `unknown_macros`: the text includes a file that was not read. */
SqfParsed parser_parse(SqfParser *parser, const PlacedText *text, bool unknown_macros);
/* For code that a script made, all of which is put at one place. */
SqfParsed parser_parse_at(SqfParser *parser, const char *text, Place place);
void parser_release(SqfParser *parser);

#endif
