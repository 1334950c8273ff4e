/* The comparison of two folders of missions, as text, Markdown or JSON. */
#ifndef LODLINT_REPORT_ADVICE_FOLDERS_REPORT_H
#define LODLINT_REPORT_ADVICE_FOLDERS_REPORT_H

#include "report/advice/compare_report.h"

typedef enum {
    PAIR_COMPARED,
    PAIR_ADDED,
    PAIR_REMOVED,
    PAIR_OLD_STOPPED, /* by a blocking finding or a missing file */
    PAIR_NEW_STOPPED,
    PAIR_STATUS_COUNT
} PairStatus;

typedef struct FoldersReport FoldersReport;

FoldersReport *folders_report_new(Format format, const char *old_folder, const char *new_folder);
/* Keeps the path and the verdict's texts, but nothing of the comparison, which is read only for
 * the versions that were measured. */
void folders_report_add(FoldersReport *report, const char *path, PairStatus status,
                        const Comparison *comparison, const CompareVerdict *verdict);
/* `of_search` judges the findings that belong to no mission. True when all passed. */
bool folders_report_write(FoldersReport *report, Output *out, const CompareVerdict *of_search,
                          const Findings *findings);
void folders_report_free(FoldersReport *report);

#endif
