/* The modules that create, remove or freeze AI. */
#ifndef LODLINT_READ_ARMA_MODULES_H
#define LODLINT_READ_ARMA_MODULES_H

#include "model/spawner.h"
#include "read/arma/scenario.h"

/* Applies those that have a row, and lists as unread the others that look as if they did. */
void modules_apply(Scenario *scenario, Spawners configured);

#endif
