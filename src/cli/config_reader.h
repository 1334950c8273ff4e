/* What the files that read a configuration share. */
#ifndef LODLINT_CLI_CONFIG_READER_H
#define LODLINT_CLI_CONFIG_READER_H

#include "cli/config.h"
#include "model/document.h"

typedef struct {
    Job *job;
    Arena *arena;
    Config *config;
} ConfigReader;

/* Raises `bad-config`, and gives false. */
bool reader_reject(ConfigReader *reader, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
/* -1 after a finding, or for a key that is the user's own. */
int32_t reader_key(ConfigReader *reader, const Node *item, const char *const *keys,
                   const char *what);
bool reader_is_map(ConfigReader *reader, const Node *node, const char *what);
/* These two give NULL after a finding. */
const char *reader_text(ConfigReader *reader, const Node *node, const char *what);
const char *reader_path(ConfigReader *reader, const Node *node, const char *what);

/* Where a list is expected, one item may stand alone and null is none. */
const Node *config_first_item(const Node *node);
const Node *config_next_item(const Node *node, const Node *item);

void config_read_spawners(ConfigReader *reader, const Node *node);

#endif
