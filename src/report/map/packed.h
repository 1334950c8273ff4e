/* Writes a list of integers as one short JSON string, which web/packed.js reads. */
#ifndef LODLINT_REPORT_MAP_PACKED_H
#define LODLINT_REPORT_MAP_PACKED_H

#include "report/json_writer.h"

typedef struct {
    Output *out;
    int64_t last;
    int64_t difference;
    int64_t run; /* values not yet written, each `difference` above the one before */
} Packed;

Packed packed_open(JsonWriter *json, const char *key);
void packed_add(Packed *packed, int64_t value);
/* Adds the nearest whole number of quanta. */
void packed_add_real(Packed *packed, double value, double quantum);
void packed_close(Packed *packed);

#endif
