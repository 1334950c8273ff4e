/* Each finding first becomes an Annotation, which has what every service needs. */
#include "report/check_report.h"

#include "base/name_map.h"
#include "base/sort.h"
#include "base/text.h"
#include "report/escape.h"
#include "report/excerpt.h"
#include "report/json_writer.h"

#include <inttypes.h>

enum {
    SARIF_MOST_RESULTS = 25000 /* GitHub refuses a run that has more */
};

typedef struct {
    const Finding *finding;
    const char *rule;
    const char *path; /* of a file in the repository, so an archive stands for its members */
    bool has_line;    /* if not, the line and column are 1 */
    uint32_t line;
    uint32_t column;
    uint32_t end_column; /* one past the last */
    const char *message;
    const char *fingerprint; /* unique, and the same after lines have moved */
} Annotation;

typedef struct {
    Annotation *items;
    size_t count;        /* of findings, */
    size_t unread_count; /* which these follow */
    Arena arena;
} Annotations;

static Annotation annotate(Arena *arena, const Finding *finding) {
    const Source *source = finding->place.source;
    Annotation annotation = {.finding = finding,
                             .rule = rule_get(finding->rule)->name,
                             .path = source->path,
                             .line = 1,
                             .column = 1,
                             .end_column = 2,
                             .message = finding->message};
    const SourceLine where = place_line(finding->place);
    if (source->member != NULL) {
        annotation.message =
            arena_format(arena, "%s: %s", place_text(arena, finding->place), finding->message);
    } else if (where.line > 0) {
        annotation.has_line = true;
        annotation.line = where.line;
        annotation.column = where.column;
        annotation.end_column = where.column + (uint32_t)excerpt_token_width(&where);
    }
    return annotation;
}

static const char *hash_identity(Arena *arena, const Annotation *annotation) {
    const char *entity = annotation->finding->entity;
    const char *identity = arena_format(arena, "%s\n%s\n%s", annotation->rule, annotation->path,
                                        entity != NULL ? entity : "");
    const uint32_t first = text_hash(TEXT_HASH_START, identity, strlen(identity));
    return arena_format(arena, "%08" PRIx32 "%08" PRIx32, first,
                        text_hash(first, identity, strlen(identity)));
}

/* What was not worked out is no finding, but most services have only one kind of remark. */
static Annotation annotate_unread(Arena *arena, const UnreadLine *unread) {
    static const Finding NOTE = {.rule = RULE_SCRIPT_UNREADABLE, .severity = SEVERITY_NOTE};
    const bool has_line = unread->line > 0 && unread->member == NULL;
    return (Annotation){
        .finding = &NOTE,
        .rule = "coverage",
        .path = unread->path,
        .has_line = has_line,
        .line = has_line ? unread->line : 1,
        .column = 1,
        .end_column = 2,
        .message = unread->member != NULL
                       ? arena_format(arena, "%s: %s", coverage_locate(arena, unread), unread->what)
                       : unread->what};
}

static Annotations annotate_all(const CheckReport *report) {
    const Findings *findings = &report->findings;
    Annotations all = {.count = findings->list.count};
    for (size_t i = 0; i < report->missions.count; i++) {
        all.unread_count += report->missions.items[i].coverage->unread.count;
    }
    all.items = ARENA_NEW(&all.arena, Annotation, all.count + all.unread_count);
    for (size_t i = 0; i < all.count; i++) {
        all.items[i] = annotate(&all.arena, findings->list.items[i]);
    }
    for (size_t i = 0, next = all.count; i < report->missions.count; i++) {
        const Coverage *coverage = report->missions.items[i].coverage;
        for (size_t line = 0; line < coverage->unread.count; line++) {
            all.items[next++] = annotate_unread(&all.arena, &coverage->unread.items[line]);
        }
    }
    size_t *repeats = ARENA_NEW(&all.arena, size_t, all.count + all.unread_count);
    NameMap firsts = {0};
    for (size_t i = 0; i < all.count + all.unread_count; i++) {
        const char *hash = hash_identity(&all.arena, &all.items[i]);
        const Index first = name_map_add(&firsts, hash, (Index)i);
        const size_t occurrence = ++repeats[first != NONE ? (size_t)first : i];
        all.items[i].fingerprint = arena_format(&all.arena, "%s:%zu", hash, occurrence);
    }
    name_map_free(&firsts);
    return all;
}

static int by_severity(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Annotation *)right)->finding->severity,
                        ((const Annotation *)left)->finding->severity);
}

/* Services show or take only so many. */
static void put_worst_first(Annotations *all) {
    sort_stable(all->items, all->count, sizeof *all->items, by_severity, NULL);
}

static const char *with_help(Arena *arena, const Annotation *annotation) {
    const char *help = annotation->finding->help;
    return help != NULL ? arena_format(arena, "%s\n%s", annotation->message, help)
                        : annotation->message;
}

/* In a SARIF message "{0}" is a placeholder and "[words](address)" is a link, which no name in a
 * mission may make. */
static void write_sarif_text(JsonWriter *json, const char *key, const char *text) {
    Buffer plain = {0};
    for (; *text != '\0'; text++) {
        buffer_add_char(&plain, *text);
        if (*text == '{' || *text == '}') {
            buffer_add_char(&plain, *text);
        }
        buffer_add_text(&plain, text[0] == ']' && text[1] == '(' ? " " : "");
    }
    json_open_line_object(json, key);
    json_write_text(json, "text", buffer_text(&plain));
    json_close(json);
    buffer_free(&plain);
}

static void write_sarif_rule(JsonWriter *json, const Rule *rule) {
    json_open_object(json, NULL);
    json_write_text(json, "id", rule->name);
    write_sarif_text(json, "shortDescription", rule->summary);
    write_sarif_text(json, "fullDescription", rule->why != NULL ? rule->why : rule->summary);
    write_sarif_text(json, "help", rule->fix != NULL ? rule->fix : rule->summary);
    json_open_line_object(json, "defaultConfiguration");
    json_write_text(json, "level", severity_name(rule->severity));
    json_close(json);
    json_close(json);
}

static void write_sarif_tool(JsonWriter *json) {
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_write_text(json, "name", "lodlint");
    json_write_text(json, "version", PACKAGE_VERSION);
    json_write_text(json, "semanticVersion", PACKAGE_VERSION);
    json_open_list(json, "rules");
    for (int id = 0; id < RULE_COUNT; id++) {
        write_sarif_rule(json, rule_get((RuleId)id));
    }
    json_close(json);
    json_close(json);
    json_close(json);
}

static void write_sarif_location(JsonWriter *json, Arena *arena, const Annotation *annotation) {
    json_open_line_object(json, NULL);
    json_open_object(json, "physicalLocation");
    json_open_object(json, "artifactLocation");
    json_write_text(json, "uri", escape_to_arena(arena, ESCAPE_URI_PATH, annotation->path));
    json_close(json);
    json_open_object(json, "region");
    json_write_integer(json, "startLine", annotation->line);
    json_write_integer(json, "startColumn", annotation->column);
    json_write_integer(json, "endLine", annotation->line);
    json_write_integer(json, "endColumn", annotation->end_column);
    json_close(json);
    json_close(json);
    json_close(json);
}

static void write_sarif_result(JsonWriter *json, Arena *arena, const Annotation *annotation) {
    json_open_object(json, NULL);
    json_write_text(json, "ruleId", annotation->rule);
    json_write_integer(json, "ruleIndex", annotation->finding->rule);
    json_write_text(json, "level", severity_name(annotation->finding->severity));
    write_sarif_text(json, "message", with_help(arena, annotation));
    json_open_list(json, "locations");
    write_sarif_location(json, arena, annotation);
    json_close(json);
    json_open_line_object(json, "partialFingerprints");
    /* GitHub's upload works out "primaryLocationLineHash" itself, and warns of any other. */
    json_write_text(json, "lodlintFinding/v1", annotation->fingerprint);
    json_close(json);
    json_close(json);
}

static void write_sarif_notification(JsonWriter *json, Arena *arena, const Annotation *annotation) {
    json_open_object(json, NULL);
    json_write_text(json, "level", "note");
    write_sarif_text(json, "message", annotation->message);
    json_open_list(json, "locations");
    write_sarif_location(json, arena, annotation);
    json_close(json);
    json_close(json);
}

static void write_sarif_invocation(JsonWriter *json, Annotations *all, bool complete,
                                   size_t left_out) {
    json_open_list(json, "invocations");
    json_open_object(json, NULL);
    json_write_bool(json, "executionSuccessful", complete);
    if (left_out + all->unread_count > 0) {
        json_open_list(json, "toolExecutionNotifications");
        if (left_out > 0) {
            json_open_object(json, NULL);
            write_sarif_text(
                json, "message",
                arena_format(&all->arena, "The %zu mildest findings are left out.", left_out));
            json_close(json);
        }
        for (size_t i = 0; i < all->unread_count; i++) {
            write_sarif_notification(json, &all->arena, &all->items[all->count + i]);
        }
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

void ci_write_sarif(Output *out, const CheckReport *report) {
    Annotations all = annotate_all(report);
    const size_t left_out = all.count > SARIF_MOST_RESULTS ? all.count - SARIF_MOST_RESULTS : 0;
    if (left_out > 0) {
        put_worst_first(&all);
    }
    JsonWriter json = json_writer(out);
    json_open_object(&json, NULL);
    json_write_text(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_write_text(&json, "version", "2.1.0");
    json_open_list(&json, "runs");
    json_open_object(&json, NULL);
    write_sarif_tool(&json);
    write_sarif_invocation(&json, &all, report->complete, left_out);
    json_write_text(&json, "columnKind", "unicodeCodePoints");
    json_open_list(&json, "results");
    for (size_t i = 0; i < all.count - left_out; i++) {
        write_sarif_result(&json, &all.arena, &all.items[i]);
    }
    while (json.depth > 0) {
        json_close(&json);
    }
    arena_release(&all.arena);
}

void ci_write_github(Output *out, const CheckReport *report) {
    static const char *const COMMANDS[] = {
        [SEVERITY_NOTE] = "notice", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    Annotations all = annotate_all(report);
    put_worst_first(&all);
    for (size_t i = 0; i < all.count + all.unread_count; i++) {
        const Annotation *annotation = &all.items[i];
        output_format(out, "::%s file=", COMMANDS[annotation->finding->severity]);
        escape_text(out, ESCAPE_WORKFLOW_PROPERTY, annotation->path);
        if (annotation->has_line) {
            output_format(out, ",line=%" PRIu32 ",col=%" PRIu32 ",endColumn=%" PRIu32,
                          annotation->line, annotation->column, annotation->end_column - 1);
        }
        output_format(out, ",title=%s::", annotation->rule);
        escape_text(out, ESCAPE_WORKFLOW_MESSAGE, with_help(&all.arena, annotation));
        output_char(out, '\n');
    }
    arena_release(&all.arena);
}

static void write_gitlab_issue(JsonWriter *json, const Annotation *annotation) {
    static const char *const SEVERITIES[] = {
        [SEVERITY_NOTE] = "info", [SEVERITY_WARNING] = "minor", [SEVERITY_ERROR] = "major"};
    const Finding *finding = annotation->finding;
    json_open_line_object(json, NULL);
    json_write_text(json, "description", annotation->message);
    json_write_text(json, "check_name", annotation->rule);
    json_write_text(json, "fingerprint", annotation->fingerprint);
    json_write_text(json, "severity",
                    rule_get(finding->rule)->blocking ? "critical" : SEVERITIES[finding->severity]);
    json_open_object(json, "location");
    json_write_text(json, "path", annotation->path);
    json_open_object(json, "lines");
    json_write_integer(json, "begin", annotation->line);
    json_close(json);
    json_close(json);
    json_close(json);
}

void ci_write_gitlab(Output *out, const CheckReport *report) {
    Annotations all = annotate_all(report);
    JsonWriter json = json_writer(out);
    json_open_list(&json, NULL);
    for (size_t i = 0; i < all.count + all.unread_count; i++) {
        write_gitlab_issue(&json, &all.items[i]);
    }
    json_close(&json);
    arena_release(&all.arena);
}

static const char *xml(Arena *arena, const char *text) {
    return escape_to_arena(arena, ESCAPE_XML, text);
}

/* The name ends with the fingerprint's count, since services merge cases that share a name. */
static void write_junit_failure(Output *out, const Annotation *annotation) {
    Arena arena = {0};
    const Finding *finding = annotation->finding;
    const char *path = xml(&arena, annotation->path);
    const char *severity = severity_name(finding->severity);
    output_format(out,
                  "    <testcase classname=\"%s\" name=\"%s%s%s (%s)\" file=\"%s\" line=\"%" PRIu32
                  "\">\n",
                  path, annotation->rule, finding->entity != NULL ? " " : "",
                  xml(&arena, finding->entity != NULL ? finding->entity : ""),
                  strchr(annotation->fingerprint, ':') + 1, path, annotation->line);
    output_format(out, "      <failure type=\"%s\" message=\"%s\">%s: %s: %s</failure>\n", severity,
                  xml(&arena, annotation->message), xml(&arena, place_text(&arena, finding->place)),
                  severity, xml(&arena, with_help(&arena, annotation)));
    output_text(out, "    </testcase>\n");
    arena_release(&arena);
}

static void write_junit_suite(Output *out, Arena *arena, const char *path,
                              const Annotation *failures, size_t count) {
    output_format(out, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                  xml(arena, path), count > 0 ? count : 1, count);
    for (size_t i = 0; i < count; i++) {
        write_junit_failure(out, &failures[i]);
    }
    if (count == 0) {
        output_format(out, "    <testcase classname=\"%s\" name=\"lodlint\"/>\n", xml(arena, path));
    }
    output_text(out, "  </testsuite>\n");
}

/* A suite with no cases: what was not worked out neither passes nor fails. */
static void write_junit_coverage(Output *out, Annotations *all) {
    if (all->unread_count == 0) {
        return;
    }
    output_text(out, "  <testsuite name=\"coverage\" tests=\"0\" failures=\"0\" errors=\"0\">\n    "
                     "<system-out>");
    for (size_t i = all->count; i < all->count + all->unread_count; i++) {
        output_format(out, "%s:%" PRIu32 ": %s\n", xml(&all->arena, all->items[i].path),
                      all->items[i].line, xml(&all->arena, all->items[i].message));
    }
    output_text(out, "</system-out>\n  </testsuite>\n");
}

void ci_write_junit(Output *out, const CheckReport *report) {
    Annotations all = annotate_all(report);
    size_t clean = 0;
    for (size_t i = 0; i < report->missions.count; i++) {
        clean += report->missions.items[i].clean ? 1 : 0;
    }
    output_format(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<testsuites name=\"lodlint\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                  all.count + clean, all.count);
    for (size_t first = 0, end = 1; first < all.count; first = end++) {
        while (end < all.count && text_equal(all.items[end].path, all.items[first].path)) {
            end++;
        }
        write_junit_suite(out, &all.arena, all.items[first].path, all.items + first, end - first);
    }
    for (size_t i = 0; i < report->missions.count; i++) {
        if (report->missions.items[i].clean) {
            write_junit_suite(out, &all.arena, report->missions.items[i].path, NULL, 0);
        }
    }
    write_junit_coverage(out, &all);
    output_text(out, "</testsuites>\n");
    arena_release(&all.arena);
}
