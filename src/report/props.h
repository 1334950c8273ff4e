/* The summary of props that a reader left under `x-props`. Without one, the text is empty and the
 * JSON null. */
#ifndef LODLINT_REPORT_PROPS_H
#define LODLINT_REPORT_PROPS_H

#include "model/mission.h"
#include "report/json_writer.h"

void props_write_text(Output *out, const Mission *mission);
void props_write_json(JsonWriter *json, const Mission *mission);

#endif
