/* Prints a document in the native format, so that reading it back gives the same values. */
#ifndef LODLINT_REPORT_DOCUMENT_PRINT_H
#define LODLINT_REPORT_DOCUMENT_PRINT_H

#include "model/document.h"
#include "report/output.h"

void document_print_yaml(Output *out, const Node *document);
void document_print_json(Output *out, const Node *document);

#endif
