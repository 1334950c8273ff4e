/* What `why` prints. */
#ifndef LODLINT_REPORT_WHY_WHY_REPORT_H
#define LODLINT_REPORT_WHY_WHY_REPORT_H

#include "report/json_writer.h"
#include "report/why/grounds.h"

/* `title` names what was asked about. */
void why_write_text(Output *out, const Inquiry *inquiry, const char *title);
/* The moment's keys, and the list "entities". */
void why_write_json(JsonWriter *json, const Inquiry *inquiry);

static inline Wording why_wording(Arena *arena, const Inquiry *inquiry) {
    return (Wording){arena, inquiry->mission, inquiry->recording, inquiry->machines};
}

#endif
