/* The tables behind format.h. */
#include "report/format.h"

#include "base/attributes.h"
#include "base/text.h"

const char *const FORMAT_NAMES[FORMAT_COUNT] = {
    [FORMAT_TEXT] = "text",   [FORMAT_YAML] = "yaml",     [FORMAT_JSON] = "json",
    [FORMAT_JSONL] = "jsonl", [FORMAT_CSV] = "csv",       [FORMAT_MARKDOWN] = "markdown",
    [FORMAT_SQF] = "sqf",     [FORMAT_HTML] = "html",     [FORMAT_TRACE] = "trace",
    [FORMAT_SARIF] = "sarif", [FORMAT_GITHUB] = "github", [FORMAT_GITLAB] = "gitlab",
    [FORMAT_JUNIT] = "junit", [FORMAT_GCC] = "gcc",       [FORMAT_PATCH] = "patch"};

typedef struct {
    const char *extension;
    Format format;
} Extension;

/* The first match wins. */
static const Extension EXTENSIONS[] = {
    {".sarif.json", FORMAT_SARIF}, {".trace.json", FORMAT_TRACE}, {".txt", FORMAT_TEXT},
    {".yaml", FORMAT_YAML},        {".yml", FORMAT_YAML},         {".json", FORMAT_JSON},
    {".jsonl", FORMAT_JSONL},      {".ndjson", FORMAT_JSONL},     {".csv", FORMAT_CSV},
    {".md", FORMAT_MARKDOWN},      {".sqf", FORMAT_SQF},          {".html", FORMAT_HTML},
    {".htm", FORMAT_HTML},         {".trace", FORMAT_TRACE},      {".sarif", FORMAT_SARIF},
    {".xml", FORMAT_JUNIT},        {".patch", FORMAT_PATCH},      {".diff", FORMAT_PATCH}};

Format format_of_path(const char *path) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (text_ends_with_caseless(path, EXTENSIONS[i].extension)) {
            return EXTENSIONS[i].format;
        }
    }
    return FORMAT_COUNT;
}
