/* The output formats, their names and the file extensions that choose them. */
#ifndef LODLINT_REPORT_FORMAT_H
#define LODLINT_REPORT_FORMAT_H

typedef enum {
    FORMAT_TEXT,
    FORMAT_YAML,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_SQF,
    FORMAT_HTML,
    FORMAT_TRACE,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
    FORMAT_JUNIT,
    FORMAT_GCC,
    FORMAT_PATCH,
    FORMAT_COUNT
} Format;

extern const char *const FORMAT_NAMES[FORMAT_COUNT];

/* FORMAT_COUNT when the path's extension stands for none. */
Format format_of_path(const char *path);

#endif
