/* An output is known by its first lines. They are matched as patterns, with each run of spaces and
 * commas read as one space, so that one pattern serves a table as text and as CSV. */
#include "cli/earlier_output.h"

#include "base/overwrite.h"
#include "base/pattern.h"
#include "base/text.h"
#include "cli/paths.h"

#include <inttypes.h>

enum {
    MOST_BYTES = 16 * 1024 * 1024, /* of a sealed file */
    HEAD_BYTES = 64 * 1024
};

#define SEAL_START "may replace this file until it is edited. Checksum: "

/* A new report needs a line here; tests/integration/test_overwrite.py tries every format. */
static const char *const REPORTS[] = {
    "{\n\"lodlint\": 1\n\"report\": *",
    "{\n\"lodlint\": 1\n\"findings\": *",
    "{\n\"lodlint_baseline\": *",
    /* check */
    "*: error: * [*]",
    "*: warning: * [*]",
    "*: note: * [*]",
    "Assumed:\n- *",
    "Checked * mission*: *",
    "No missions were found.*",
    "rule severity message file *",
    "{\"rule\": * \"severity\": *",
    "::* file=* title=*::*",
    "[]",
    "[\n{\"description\": * \"check_name\": *",
    "<?xml *\n<testsuites name=\"lodlint\" *",
    "{\n\"$schema\": *\n\"version\": *\n\"runs\": [\n{\n\"tool\": {\n*\n\"name\": \"lodlint\"",
    /* simulate */
    "*\n* player* for *: * frame* at * a second",
    "frames entities active_mean *",
    "frame time active frozen *",
    "frame time entity x y z distance in_view *",
    "frame time entity system from *",
    "frame time machine owned *",
    "entity kind group active_frames *",
    "{\"frames\": * \"active_mean\": *",
    "{\"frame\": * \"thinks\": * \"cost_us\": *",
    "{\"frame\": * \"system\": * \"visible\": *",
    "{\"entity\": * \"active_frames\": *",
    "<!DOCTYPE html>\n*\n*\n*\n*\n*\n<title>lodlint</title>",
    "{\n\"traceEvents\": [\n*\"Load (modelled)\"*",
    "Decisions about * at *frame *",
    /* decide, survey, tune, compare and calibrate */
    "request mode command target *",
    "{\"request\": * \"issues\": *",
    "The contract has no \"requests\" to decide.",
    "*: the steady load at *",
    "x y active thinks cost_us *",
    "{\"x\": * \"thinks\": * \"cost_us\": *",
    "*\nThe mean * cost of *",
    "*\nNothing can be gained: *",
    "--- *\n+++ *\n@@ * @@ lodlint tune",
    "From * to *\n* load over *",
    "### From * to *\n\n* load over *",
    "Costs * calibrated from *",
    "From * to *\n* mission* compared *",
    "### From * to *\n\n* mission* compared *",
};

/* Every line that `tune` could put in a script before scripts were sealed. */
static const char *const UNSEALED_SCRIPT_LINES[] = {
    "",
    "// From lodlint tune at zoom * for initServer.sqf. It has not been run in the game.",
    "// The mean modelled cost of *.",
    "// Nothing can be gained: *.",
    "// No command does this*.",
    "\"*\" setDynamicSimulationDistance* *; // was *",
    "(*missionNamespace getVariable [\"*\" *Null])* enableDynamicSimulation true;",
    "(*missionNamespace getVariable [\"*\" *Null])* enableDynamicSimulation true; // id *",
    "[[* *]] call _flagAt;",
    "[[* *]] call _flagAt; // id *",
    "// Eden's ids do not exist once *",
    "// for by where its leader starts. *",
    "// can cause that) nothing is flagged *",
    "private _flagAt = {",
    "params [\"_place\"];",
    "private _found = allGroups select {(vehicle leader _x) distance2D _place < 2};",
    "if (count _found == 1) then {",
    "(_found select 0) enableDynamicSimulation true;",
    "} else {",
    "diag_log format [\"lodlint: *",
    "};"};

/* Without the carriage returns that a checkout on Windows adds. NULL when it cannot be read. */
static const char *read_start(Arena *arena, const char *path, size_t most) {
    const Job unguarded = job_new();
    FILE *file = overwrite_open_input(&unguarded, path);
    if (file == NULL) {
        return NULL;
    }
    Buffer text = {0};
    for (int byte = getc(file); byte != EOF && text.length < most; byte = getc(file)) {
        if (byte != '\r') {
            buffer_add_char(&text, (char)(byte != '\0' ? byte : '?'));
        }
    }
    (void)fclose(file);
    return buffer_finish(&text, arena);
}

/* The line that starts at `text`, as patterns see it: without colours, and its words one apart. */
static const char *plain_line(Arena *arena, const char *text) {
    Buffer line = {0};
    bool after_gap = false;
    for (; *text != '\0' && *text != '\n'; text++) {
        if (text_starts_with(text, "\x1B[") && text[2 + strspn(text + 2, "0123456789;")] == 'm') {
            text = strchr(text, 'm');
        } else if (*text == ' ' || *text == ',') {
            after_gap = line.length > 0;
        } else {
            buffer_add_text(&line, after_gap ? " " : "");
            buffer_add_char(&line, *text);
            after_gap = false;
        }
    }
    return buffer_finish(&line, arena);
}

static bool starts_like(Arena *arena, const char *text, const char *pattern) {
    do {
        if (!pattern_matches_name(plain_line(arena, pattern), plain_line(arena, text))) {
            return false;
        }
        text = text_next_line(text);
        pattern = text_next_line(pattern);
    } while (*pattern != '\0');
    return true;
}

static bool starts_like_any(Arena *arena, const char *text, const char *const *patterns,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (starts_like(arena, text, patterns[i])) {
            return true;
        }
    }
    return false;
}

static bool is_unsealed_script(Arena *arena, const char *text) {
    while (*text != '\0' &&
           starts_like_any(arena, text, UNSEALED_SCRIPT_LINES, COUNT_OF(UNSEALED_SCRIPT_LINES))) {
        text = text_next_line(text);
    }
    return *text == '\0';
}

static const char *seal_of(Arena *arena, const char *comment_mark, const char *command,
                           const char *text) {
    return arena_format(arena, "%s lodlint %s " SEAL_START "%08" PRIx32 "\n", comment_mark, command,
                        text_hash(TEXT_HASH_START, text, strlen(text)));
}

static bool is_sealed(Arena *arena, const char *text, const char *comment_mark,
                      const char *command) {
    return text_starts_with(text, seal_of(arena, comment_mark, command, text_next_line(text)));
}

static Written kind_of_proposal(Arena *arena, const char *text) {
    if (text == NULL) {
        return WRITTEN_BY_OTHERS;
    }
    if (is_sealed(arena, text, "//", "tune") || is_unsealed_script(arena, text)) {
        return WRITTEN_SCRIPT;
    }
    if (is_sealed(arena, text, "#", "tune") ||
        text_starts_with(text, "# An overlay for --with, from lodlint tune")) {
        return WRITTEN_OVERLAY;
    }
    return is_sealed(arena, text, "#", "calibrate") ? WRITTEN_COSTS : WRITTEN_THEN_EDITED;
}

static Written kind_of(Arena *arena, const char *path) {
    static const char *const PROPOSALS[] = {"* lodlint * " SEAL_START "*",
                                            "// From lodlint tune at *",
                                            "# An overlay for --with from lodlint tune at *"};
    static const char *const CONVERSIONS[] = {
        "lodlint: 1\nname: *\nassumptions:", "lodlint: 1\nname: *\ngame: *",
        "{\n\"lodlint\": 1\n\"name\": *\n\"assumptions\": [",
        "{\n\"lodlint\": 1\n\"name\": *\n\"game\": *"};
    const char *head = read_start(arena, path, HEAD_BYTES);
    if (head == NULL || head[0] == '\0') {
        return head == NULL ? WRITTEN_BY_OTHERS : WRITTEN_NOTHING;
    }
    if (starts_like_any(arena, head, PROPOSALS, COUNT_OF(PROPOSALS))) {
        return kind_of_proposal(arena, read_start(arena, path, MOST_BYTES));
    }
    if (starts_like_any(arena, head, REPORTS, COUNT_OF(REPORTS))) {
        return WRITTEN_REPORT;
    }
    return starts_like_any(arena, head, CONVERSIONS, COUNT_OF(CONVERSIONS)) ? WRITTEN_CONVERSION
                                                                            : WRITTEN_BY_OTHERS;
}

Written earlier_output_kind(const char *path) {
    Arena arena = {0};
    const Written kind = kind_of(&arena, path);
    arena_release(&arena);
    return kind;
}

static void write_sealed(Output *out, const char *comment_mark, const char *command,
                         const char *text) {
    Arena arena = {0};
    output_text(out, seal_of(&arena, comment_mark, command, text));
    output_text(out, text);
    arena_release(&arena);
}

void earlier_output_write_sealed(Output *out, const char *comment_mark, const char *text) {
    write_sealed(out, comment_mark, "tune", text);
}

void earlier_output_write_costs(Output *out, const char *text) {
    write_sealed(out, "#", "calibrate", text);
}
