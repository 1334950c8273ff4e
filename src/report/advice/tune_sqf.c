/* A proposal as script lines for Arma 3. Text from the mission is written only when it is a plain
 * identifier, and then inside a string or a comment, so that no name can become code. */
#include "base/number.h"
#include "base/text.h"
#include "model/game.h"
#include "model/subject.h"
#include "report/advice/tune_report.h"

static const char *const COMMANDS[KNOB_COUNT] = {
    [KNOB_CHARACTER_DISTANCE] = "\"Group\" setDynamicSimulationDistance",
    [KNOB_VEHICLE_DISTANCE] = "\"Vehicle\" setDynamicSimulationDistance",
    [KNOB_MOVING_MULTIPLIER] = "\"IsMoving\" setDynamicSimulationDistanceCoef",
};

static const char FIND_BY_PLACE[] =
    "\n// Eden's ids do not exist once the game runs, so a group without a variable name is "
    "looked\n"
    "// for by where its leader starts. If there is not exactly one group there (a placement "
    "radius\n"
    "// can cause that), nothing is flagged and the RPT log says so. The tick in Eden is surer.\n"
    "private _flagAt = {\n"
    "    params [\"_place\"];\n"
    "    private _found = allGroups select {(vehicle leader _x) distance2D _place < 2};\n"
    "    if (count _found == 1) then {\n"
    "        (_found select 0) enableDynamicSimulation true;\n"
    "    } else {\n"
    "        diag_log format [\"lodlint: %1 groups at %2, so none was flagged\", count _found, "
    "_place];\n"
    "    };\n"
    "};\n";

static bool is_plain(const char *text) {
    for (const char *at = text; at != NULL && *at != '\0'; at++) {
        if (!text_is_name_character(*at)) {
            return false;
        }
    }
    return text != NULL && text[0] != '\0';
}

static const char *variable_of(const EditorLabel *editor) {
    return editor != NULL && is_plain(editor->name) && text_is_letter(editor->name[0])
               ? editor->name
               : NULL;
}

static void write_id(Output *out, const char *id) {
    output_format(out, "%s%s\n", is_plain(id) ? " // id " : "", is_plain(id) ? id : "");
}

/* A group's own variable, or that of one of its units. False when it has neither. */
static bool write_named_group(Output *out, const Mission *mission, const Group *group) {
    if (variable_of(group->editor) != NULL) {
        output_format(out, "(missionNamespace getVariable [\"%s\", grpNull])",
                      variable_of(group->editor));
        return true;
    }
    for (Index i = 0; i < group->member_count; i++) {
        const Entity *unit = &mission->entities[group->members[i]];
        if (unit->kind == KIND_CHARACTER && variable_of(unit->editor) != NULL) {
            output_format(out, "(group (missionNamespace getVariable [\"%s\", objNull]))",
                          variable_of(unit->editor));
            return true;
        }
    }
    return false;
}

static void write_flag(Output *out, const Mission *mission, Index subject, bool *has_finder) {
    const Group *group = subject_is_group(mission, subject) ? &mission->groups[subject] : NULL;
    if (group != NULL && write_named_group(out, mission, group)) {
        output_text(out, " enableDynamicSimulation true;");
        write_id(out, group->id);
        return;
    }
    const Entity *entity =
        group == NULL ? subject_entity(mission, subject) : group_figurehead(mission, group);
    if (!*has_finder) {
        output_text(out, FIND_BY_PLACE);
        *has_finder = true;
    }
    output_format(out, "[[%s, %s]] call _flagAt;", number_text(entity->position.x).text,
                  number_text(entity->position.y).text);
    write_id(out, subject_id(mission, subject));
}

static void write_setting(Output *out, Knob knob, const KnobChange *change) {
    const char *where = editor_where(GAME_ARMA3, knob_key(knob));
    if (COMMANDS[knob] != NULL) {
        output_format(out, "%s %s; // was %s\n", COMMANDS[knob], number_text(change->to).text,
                      number_text(change->from).text);
    } else if (where != NULL && knob_is_switch(knob)) {
        output_format(out, "// No command does this. In Eden, %s %s.\n",
                      change->to != 0 ? "tick" : "untick", where);
    } else {
        output_format(out, "// No command does this: %s should be %s.\n", knob_key(knob),
                      number_text(change->to).text);
    }
}

void tune_write_sqf(Output *out, const Tuning *tuning) {
    const Proposal *proposal = &tuning->proposal;
    Arena arena = {0};
    output_format(out,
                  "// Tuned at zoom %s, for initServer.sqf. It has not been run in the "
                  "game.\n// %s\n",
                  number_text(tuning->zoom).text, tune_verdict(&arena, tuning));
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].reason != NULL) {
            write_setting(out, knob, &proposal->knobs[knob]);
        }
    }
    bool has_finder = false;
    for (size_t i = 0; i < proposal->flag_count; i++) {
        write_flag(out, tuning->mission, proposal->flags[i], &has_finder);
    }
    arena_release(&arena);
}
