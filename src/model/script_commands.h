/* The script commands: the operands that each takes, and where it works in a multiplayer game. */
#ifndef LODLINT_MODEL_SCRIPT_COMMANDS_H
#define LODLINT_MODEL_SCRIPT_COMMANDS_H

#include "model/settings.h"

#include <stddef.h>

/* A mark that is missing means "not known", never "safe". */
typedef enum {
    SCRIPT_NEEDS_OWNER = 1 << 0,      /* it works only on the machine that owns its argument */
    SCRIPT_SERVER_ONLY = 1 << 1,      /* it works only on the server */
    SCRIPT_GLOBAL_EFFECT = 1 << 2,    /* every machine sees what it does */
    SCRIPT_LOCAL_EFFECT = 1 << 3,     /* only the machine that runs it does */
    SCRIPT_MEANT_LOCAL = 1 << 4,      /* and one machine is its ordinary use */
    SCRIPT_NEEDS_SCREEN = 1 << 5,     /* it does nothing on a machine with no player */
    SCRIPT_LOST_ON_TRANSFER = 1 << 6, /* what it sets stays behind when the owner changes */
    SCRIPT_IN_OFP = 1 << 7,
    SCRIPT_NULAR = 1 << 8,  /* it has a form with no operand, */
    SCRIPT_UNARY = 1 << 9,  /* with one on its right, */
    SCRIPT_BINARY = 1 << 10 /* with one on each side */
} ScriptMark;

typedef struct {
    const char *name; /* in its usual letter case */
    uint32_t marks;
    const char *global_form; /* Arma 3's command for the same on every machine, or NULL */
    const char *undoes;      /* the command whose effect it takes back, or NULL */
} ScriptCommand;

/* Caseless. NULL for a command that we have no facts on in this game. Generic follows Arma 3. */
const ScriptCommand *script_command_find(Game game, const char *name, size_t length);

#endif
