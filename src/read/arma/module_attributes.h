/* What Eden stores of a module's settings. */
#ifndef LODLINT_READ_ARMA_MODULE_ATTRIBUTES_H
#define LODLINT_READ_ARMA_MODULE_ATTRIBUTES_H

#include "read/arma/config.h"

/* The value of the attribute whose name has this ending, in any letter case; or NULL. Of several,
 * it is the one with the shortest name. */
const Entry *module_attribute(const Config *config, const Entry *module, const char *ending);
/* `name` is such an ending, and may go on with "#2" for an item of a list. NAN if there is none. */
double module_number(const Config *config, const Entry *module, const char *name);
/* Changes with any attribute's value, but not with their order. */
uint32_t module_digest(const Config *config, const Entry *module);

#endif
