/* Parsed SQF. Operands come before their command, so that a script can stop anywhere to wait. */
#ifndef LODLINT_READ_SQF_CODE_H
#define LODLINT_READ_SQF_CODE_H

#include "base/name_map.h"
#include "base/source.h"
#include "model/script_commands.h"

typedef enum {
    OP_NUMBER,
    OP_STRING,
    OP_CODE,
    OP_ARRAY, /* of the last `count` values */
    OP_VARIABLE,
    OP_NULAR,
    OP_UNARY,
    OP_BINARY,
    OP_ASSIGN,
    OP_ASSIGN_PRIVATE,
    OP_DISCARD /* between two statements */
} SqfOp;

typedef struct SqfCode SqfCode;
typedef struct SqfRule SqfRule;
typedef struct SqfGlobal SqfGlobal;

/* A variable or a command, whatever its letter case. */
typedef struct {
    const char *name;
    Index number;
    uint32_t marks; /* a command's ScriptMarks; 0 for a variable */
    const ScriptCommand *command;
    bool is_local;
    uint32_t assignments; /* how many places in the mission assign it */
    /* The evaluator's. */
    SqfRule *rules;
    SqfGlobal *global;
    SqfCode *stand_in; /* is read in place of the function of this name, or NULL */
    bool is_replaced;  /* that has happened */
    bool is_watched;   /* the host hears of it in code that is not evaluated */
    bool is_heeded;    /* the host hears of it whenever it runs */
    bool is_swept;
    bool set_on_unknown; /* some object or namespace that is not known got such a variable */
} SqfSymbol;

typedef struct {
    const Source *source; /* NULL in lodlint's own library */
    union {
        double number;
        const char *text;
        SqfCode *code;
        size_t count;
        SqfSymbol *symbol;
        uint64_t bits; /* to copy any of them */
    };
    uint32_t offset;
    SqfOp op;
} SqfInstruction;

struct SqfCode {
    const SqfInstruction *items;
    size_t count;
    size_t
        doubtful_steps; /* spent in it, and in what it calls, on branches that may not be taken */
    bool is_swept;
};

static inline Place sqf_place(const SqfInstruction *instruction) {
    return instruction != NULL ? place_at(instruction->source, instruction->offset) : NO_PLACE;
}

#endif
