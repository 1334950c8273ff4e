/* Tells the designer what had to be guessed about a scenario, and how to correct it. */
#ifndef LODLINT_READ_ARMA_GUESSES_H
#define LODLINT_READ_ARMA_GUESSES_H

#include "read/arma/scenario.h"

/* The document's `assumptions` list, given the rest of the document. */
Node *guesses_list(const Scenario *scenario, const Node *document);

#endif
