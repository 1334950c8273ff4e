/* The writers that every report shares, and path patterns. */
#include "harness.h"

#include "base/pattern.h"
#include "cli/paths.h"
#include "report/escape.h"
#include "report/prose.h"
#include "report/table.h"

static const char *const COLUMNS[] = {"id", "x", "on", "way"};

static void write_rows(Table table) {
    const char *const way[] = {"a", "b"};
    const TableCell long_name = table_prepare_text(&table, "a name, longer than a cell can hold");
    const TableCell number = table_prepare_real(&table, -1.23456);
    table_cell(&table, &long_name);
    table_cell(&table, &number);
    table_bool(&table, true);
    table_texts(&table, way, COUNT_OF(way));
    table_end_row(&table);
    table_text(&table, "=1|2");
    table_real(&table, INFINITY);
    table_bool(&table, false);
    table_empty(&table);
    table_end_row(&table);
    table_close(&table);
}

static void assert_written(Output *out, Buffer *buffer, const char *expected) {
    ck_assert_int_eq(output_close(out), 0);
    ck_assert_str_eq(buffer_text(buffer), expected);
    buffer_free(buffer);
}

static void assert_table(Format format, const char *expected) {
    Buffer buffer = {0};
    Output *out = output_open_buffer(&buffer);
    write_rows(table_open(out, format, COLUMNS, COUNT_OF(COLUMNS)));
    assert_written(out, &buffer, expected);
}

TEST(one_table_in_each_format) {
    assert_table(FORMAT_CSV, "id,x,on,way\n"
                             "\"a name, longer than a cell can hold\",-1.235,1,a;b\n"
                             "'=1|2,,0,\n");
    assert_table(FORMAT_JSONL, "{\"id\": \"a name, longer than a cell can hold\", \"x\": -1.235, "
                               "\"on\": true, \"way\": [\"a\", \"b\"]}\n"
                               "{\"id\": \"=1|2\", \"x\": null, \"on\": false, \"way\": null}\n");
    assert_table(FORMAT_TEXT, "id                                        x  on   way\n"
                              "a name, longer than a cell can hold  -1.235  yes  a;b\n"
                              "=1|2                                      -  no   -\n");
    assert_table(FORMAT_MARKDOWN,
                 "| id                                  |      x | on  | way |\n"
                 "| ----------------------------------- | -----: | --- | --- |\n"
                 "| a name, longer than a cell can hold | -1.235 | yes | a;b |\n"
                 "| =1\\|2                               |      - | no  | -   |\n");
}

TEST(csv_rows_survive_every_buffer_boundary) {
    Buffer buffer = {0};
    Buffer expected = {0};
    Output *out = output_open_buffer(&buffer);
    Table table = table_open(out, FORMAT_CSV, COLUMNS, COUNT_OF(COLUMNS));
    buffer_add_text(&expected, "id,x,on,way\n");
    for (int row = 0; row < 20000; row++) {
        table_integer(&table, row);
        table_thousandths(&table, -1500);
        table_bool(&table, true);
        table_text(&table, "last");
        table_end_row(&table);
        buffer_format(&expected, "%d,-1.5,1,last\n", row);
    }
    table_close(&table);
    assert_written(out, &buffer, buffer_text(&expected));
    buffer_free(&expected);
}

TEST(json_nests_and_writes_null_for_what_is_not_finite) {
    Buffer buffer = {0};
    Output *out = output_open_buffer(&buffer);
    JsonWriter json = json_writer(out);
    json_open_object(&json, NULL);
    json_write_texts(&json, "none", NULL, 0);
    json_open_line_list(&json, "point");
    json_write_real(&json, NULL, NAN);
    json_write_exact(&json, NULL, 0.1);
    json_close(&json);
    json_write_text(&json, "name", "caf\xE9\x01");
    json_close(&json);
    assert_written(out, &buffer,
                   "{\n  \"none\": [],\n  \"point\": [null, 0.1],\n"
                   "  \"name\": \"caf\xEF\xBF\xBD\\u0001\"\n}\n");
}

TEST(each_destination_has_its_escapes) {
    static const struct {
        Escape escape;
        const char *text;
        const char *expected;
    } CASES[] = {{ESCAPE_TERMINAL, " ::a::b\033", " \\x3a:a::b\\x1b"},
                 {ESCAPE_SCRIPT_JSON, "</script>", "\\u003c/script\\u003e"},
                 {ESCAPE_XML, "<'&\">\x01", "&lt;&#39;&amp;&quot;&gt;\\x01"},
                 {ESCAPE_MARKDOWN, "# [a](b) <i>*", "\\# \\[a\\](b) &lt;i&gt;\\*"},
                 {ESCAPE_WORKFLOW_MESSAGE, "5%,\r\n", "5%25,%0D%0A"},
                 {ESCAPE_WORKFLOW_PROPERTY, "a:b,c", "a%3Ab%2Cc"},
                 {ESCAPE_URI_PATH, "a b/\xC3\xA9#.sqm", "a%20b/%C3%A9%23.sqm"}};
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        ck_assert_str_eq(escape_to_arena(&arena, CASES[i].escape, CASES[i].text),
                         CASES[i].expected);
    }
    arena_release(&arena);
}

TEST(a_paragraph_wraps_under_its_lead) {
    Buffer buffer = {0};
    Output *out = output_open_buffer(&buffer);
    prose_paragraph(out, "- ", "%096d a b", 0);
    output_flush(out);
    ck_assert_str_eq(buffer_text(&buffer) + 98, " a\n  b\n");
    (void)output_close(out);
    buffer_free(&buffer);
}

TEST(patterns_match_as_in_gitignore) {
    ck_assert(pattern_matches_path("*.sqm", "a/b/mission.sqm"));
    ck_assert(pattern_matches_path("old/", "a/old/mission.sqm"));
    ck_assert(pattern_matches_path("./a/**/m?p", "a/b/c/m\xC3\xA9p"));
    ck_assert(pattern_matches_path("a/**/x", "a/x"));
    ck_assert(!pattern_matches_path("/old", "a/old"));
    ck_assert(!pattern_matches_path("a/*.sqm", "a/b/mission.sqm"));
    ck_assert(!pattern_matches_path("old", "older/mission.sqm"));
    ck_assert(
        !pattern_matches_name("*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"));
}

TEST(relative_paths_climb_as_far_as_they_must) {
    Arena arena = {0};
    ck_assert_str_eq(path_relative(&arena, "/a/b", "/a/b/c"), "c");
    ck_assert_str_eq(path_relative(&arena, "/a/b", "/a/bc/d"), "../bc/d");
    ck_assert_str_eq(path_relative(&arena, "/a/b", "/e"), "../../e");
    ck_assert_str_eq(path_relative(&arena, "/", "/e"), "e");
    arena_release(&arena);
}
