#include "model/script_commands.h"

#include "base/attributes.h"
#include "base/text.h"
#include "model/game.h"

#include <stdlib.h>

enum {
    NULAR = SCRIPT_NULAR,
    UNARY = SCRIPT_UNARY,
    BINARY = SCRIPT_BINARY,
    OWNER = SCRIPT_NEEDS_OWNER,
    SERVER = SCRIPT_SERVER_ONLY,
    GLOBAL = SCRIPT_GLOBAL_EFFECT,
    LOCAL = SCRIPT_LOCAL_EFFECT,
    PRIVATE = LOCAL | SCRIPT_MEANT_LOCAL,
    SCREEN = PRIVATE | SCRIPT_NEEDS_SCREEN,
    LOST = SCRIPT_LOST_ON_TRANSFER,
    OFP = SCRIPT_IN_OFP
};

#define COMMAND(name, marks) {name, marks, NULL, NULL},

static const ScriptCommand ARMA3[] = {
#include "model/script_commands.def"
};

/* Before Arma 3, each machine kept its own weather. */
static const ScriptCommand BEFORE_ARMA3[] = {
    {"setFog", BINARY | LOCAL | OFP, NULL, NULL},
    {"setRain", BINARY | LOCAL | OFP, NULL, NULL},
};

typedef struct {
    const char *name;
    size_t length;
} Key;

static int compare(const void *wanted, const void *row) {
    const Key *key = wanted;
    const char *name = ((const ScriptCommand *)row)->name;
    size_t at = 0;
    while (at < key->length && name[at] != '\0' &&
           text_lower(key->name[at]) == text_lower(name[at])) {
        at++;
    }
    return at < key->length ? (unsigned char)text_lower(key->name[at]) - text_lower(name[at])
                            : -name[at];
}

const ScriptCommand *script_command_find(Game game, const char *name, size_t length) {
    const ScriptDialect dialect = game_traits(game)->dialect;
    if (dialect == DIALECT_NONE) {
        return NULL;
    }
    const Key key = {name, length};
    const ScriptCommand *command = NULL;
    if (dialect != DIALECT_ARMA3) {
        command = bsearch(&key, BEFORE_ARMA3, COUNT_OF(BEFORE_ARMA3), sizeof *command, compare);
    }
    if (command == NULL) {
        command = bsearch(&key, ARMA3, COUNT_OF(ARMA3), sizeof *command, compare);
    }
    const bool exists = command != NULL && (dialect != DIALECT_OFP || (command->marks & OFP) != 0);
    return exists ? command : NULL;
}
