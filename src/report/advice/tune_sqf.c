/* A proposal as script lines for Arma 3. Text from the mission is written only when it is a plain
 * identifier, and then inside a string or a comment, so that no name can become code. */
#include "base/number.h"
#include "base/text.h"
#include "model/game.h"
#include "model/point_tree.h"
#include "model/subject.h"
#include "read/arma/setting_names.h"
#include "report/advice/tune_report.h"

#define REACH_METERS "2"
/* Twice that, since things settle as the mission starts. */
static const double CLEAR_METERS = 4;

static const char FIND_BY_PLACE[] =
    "\n// Eden's ids do not exist once the game runs, so a group without a variable name is "
    "looked\n"
    "// for by its leader's class and starting place. The RPT log tells of any that is not there.\n"
    "private _flagAt = {\n"
    "    params [\"_place\", \"_class\"];\n"
    "    private _found = false;\n"
    "    {\n"
    "        private _leader = leader _x;\n"
    "        if ((_class == \"\" || {typeOf _leader == _class}) &&\n"
    "            {(vehicle _leader) distance2D _place < " REACH_METERS "}) then {\n"
    "            _x enableDynamicSimulation true;\n"
    "            _found = true;\n"
    "        };\n"
    "    } forEach allGroups;\n"
    "    if (!_found) then {diag_log format [\"lodlint: no group at %1 to flag\", _place]};\n"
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

/* "" for any class. */
static const char *class_of(const Entity *entity) {
    return entity->editor != NULL && is_plain(entity->editor->class_name)
               ? entity->editor->class_name
               : "";
}

static bool is_always_there(const Entity *entity) {
    return node_find(entity->node, "chance") == NULL;
}

static const Entity *named_unit(const Mission *mission, const Group *group) {
    for (Index i = 0; i < group->member_count; i++) {
        const Entity *unit = &mission->entities[group->members[i]];
        if (unit->kind == KIND_CHARACTER && variable_of(unit->editor) != NULL &&
            is_always_there(unit)) {
            return unit;
        }
    }
    return NULL;
}

static bool is_named(const Mission *mission, Index subject) {
    return subject_is_group(mission, subject) &&
           (variable_of(mission->groups[subject].editor) != NULL ||
            named_unit(mission, &mission->groups[subject]) != NULL);
}

/* NULL for a group with no members, and for an entity in a group. */
static const Entity *leader_of(const Mission *mission, Index subject) {
    if (subject_is_group(mission, subject)) {
        const Group *group = &mission->groups[subject];
        return group->member_count > 0 ? group_figurehead(mission, group) : NULL;
    }
    const Entity *entity = subject_entity(mission, subject);
    return entity->group == NONE && kind_is_ai(entity->kind) ? entity : NULL;
}

/* The leaders of the groups that are to stay without a flag. */
static PointTree plant_bystanders(Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    const Proposal *proposal = &tuning->proposal;
    TreePoints points = {0};
    size_t next_flag = 0;
    for (Index i = 0; i < subject_total(mission); i++) {
        const Entity *leader = leader_of(mission, i);
        if (next_flag < proposal->flag_count && proposal->flags[next_flag] == i) {
            next_flag++;
        } else if (leader != NULL && !entity_is_flagged(mission, leader)) {
            ARRAY_PUSH(&points, (TreePoint){leader->position, CLEAR_METERS, i});
        }
    }
    return point_tree_build(arena, &points, NORM_GROUND);
}

typedef struct {
    const Mission *mission;
    const char *class_name;
    bool is_confused;
} Lookout;

static bool note_bystander(void *context, const TreePoint *point) {
    Lookout *lookout = context;
    lookout->is_confused |= lookout->class_name[0] == '\0' ||
                            text_equal_caseless(class_of(leader_of(lookout->mission, point->item)),
                                                lookout->class_name);
    return false;
}

const bool *tune_sqf_finds(Arena *arena, const Tuning *tuning) {
    const Mission *mission = tuning->mission;
    PointTree bystanders = plant_bystanders(arena, tuning);
    bool *found = ARENA_NEW(arena, bool, tuning->proposal.flag_count);
    for (size_t i = 0; i < tuning->proposal.flag_count; i++) {
        const Index subject = tuning->proposal.flags[i];
        const Entity *leader = leader_of(mission, subject);
        found[i] = is_named(mission, subject);
        if (!found[i] && leader != NULL && is_always_there(leader)) {
            Lookout lookout = {mission, class_of(leader), false};
            point_tree_search(&bystanders,
                              &(TreeSearch){leader->position, 0, 1, note_bystander, &lookout});
            found[i] = !lookout.is_confused;
        }
    }
    return found;
}

bool tune_sqf_sets(Knob knob) {
    const SettingNames *names = setting_names_find(knob_key(knob));
    return names != NULL && names->command != NULL;
}

static void write_flag(Output *out, const Mission *mission, Index subject, bool *has_finder) {
    const Group *group = is_named(mission, subject) ? &mission->groups[subject] : NULL;
    if (group != NULL && variable_of(group->editor) != NULL) {
        output_format(out, "(missionNamespace getVariable [\"%s\", grpNull])",
                      variable_of(group->editor));
    } else if (group != NULL) {
        output_format(out, "(group (missionNamespace getVariable [\"%s\", objNull]))",
                      variable_of(named_unit(mission, group)->editor));
    } else {
        const Entity *leader = leader_of(mission, subject);
        output_format(out, "%s[[%s, %s], \"%s\"] call _flagAt;", *has_finder ? "" : FIND_BY_PLACE,
                      number_text(leader->position.x).text, number_text(leader->position.y).text,
                      class_of(leader));
        *has_finder = true;
    }
    const char *id = subject_id(mission, subject);
    output_format(out, "%s%s%s\n", group != NULL ? " enableDynamicSimulation true;" : "",
                  is_plain(id) ? " // id " : "", is_plain(id) ? id : "");
}

/* One that a script of the mission sets may be set after this one has run. */
static void write_setting(Output *out, const Mission *mission, Knob knob,
                          const KnobChange *change) {
    const SettingNames *names = setting_names_find(knob_key(knob));
    const Source *origin = node_place(node_follow(mission->document, knob_key(knob))).source;
    const bool is_scripted = origin != NULL && origin->syntax == SYNTAX_OTHER &&
                             origin != node_place_of(mission->document, "entities").source;
    output_format(out, "%s\"%s\" %s %s%s; // was %s%s\n", is_scripted ? "[] spawn {sleep 10; " : "",
                  names->stored_name, names->command, number_text(change->to).text,
                  is_scripted ? "}" : "", number_text(change->from).text,
                  is_scripted ? ", by a script that has run by then" : "");
}

static void write_left_out(Output *out, const Tuning *tuning) {
    const Beyond *beyond = &tuning->beyond;
    static const char LEFT_OUT[] = "// Left out, and not counted above:";
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        if (beyond->knobs[knob]) {
            output_format(out, "%s %s, which %s.\n", LEFT_OUT, knob_key(knob),
                          tune_sqf_sets(knob) ? "something else sets last" : "no command sets");
        }
    }
    for (Index i = 0; beyond->subjects != NULL && i < subject_total(tuning->mission); i++) {
        const char *id = subject_id(tuning->mission, i);
        if (beyond->subjects[i]) {
            output_format(out, "%s the flag of %s%s, which a script is not sure to set.\n",
                          LEFT_OUT, is_plain(id) ? "id " : "a group", is_plain(id) ? id : "");
        }
    }
}

void tune_write_sqf(Output *out, const Tuning *tuning) {
    const Proposal *proposal = &tuning->proposal;
    Arena arena = {0};
    output_format(out,
                  "// Tuned at zoom %s, for initServer.sqf. It has not been run in the "
                  "game.\n// %s\n",
                  number_text(tuning->zoom).text, tune_verdict(&arena, tuning));
    write_left_out(out, tuning);
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        if (proposal->knobs[knob].reason != NULL && tune_sqf_sets(knob)) {
            write_setting(out, tuning->mission, knob, &proposal->knobs[knob]);
        }
    }
    const bool *found = tune_sqf_finds(&arena, tuning);
    bool has_finder = false;
    for (size_t i = 0; i < proposal->flag_count; i++) {
        if (found[i]) {
            write_flag(out, tuning->mission, proposal->flags[i], &has_finder);
        }
    }
    arena_release(&arena);
}
