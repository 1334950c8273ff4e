/* The document that a map becomes: its settings, its assumptions and its areas. */
#ifndef LODLINT_READ_DARKMOD_DRAFT_H
#define LODLINT_READ_DARKMOD_DRAFT_H

#include "base/job.h"
#include "model/areas.h"
#include "model/document.h"

#define TDM_METERS_PER_UNIT 0.0254

typedef struct {
    Job *job;
    Node *document;
    const Areas *areas; /* or NULL */
} TdmDraft;

/* A document with the game's settings and no entities. */
TdmDraft tdm_draft_new(Job *job, const Source *source, const char *name);
void tdm_draft_assume(TdmDraft *draft, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the areas of the decoded .proc; with NULL, says that there are none. False after a finding.
 */
bool tdm_draft_add_areas(TdmDraft *draft, const Source *proc_source);

#endif
