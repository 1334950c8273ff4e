/* The commands that ask where objects and markers are, on the ground. */
#include "read/arma/script_run.h"

/* The file has heights above the sea, and scripts mostly ask for those above the ground. */
static SqfValue position_value(const SqfCall *call, Vec3 position) {
    const SqfValue axes[] = {sqf_number(position.x), sqf_number(position.y), sqf_unknown(call->at)};
    return sqf_new_array(call->evaluator, axes, COUNT_OF(axes));
}

static bool find_position(const SqfCall *call, SqfValue value, Vec3 *position) {
    const ScriptRun *run = call->host;
    const ScenarioObject *object = things_object(run, value);
    const Made *made = things_made(run, value);
    const bool may_have_moved =
        made != NULL ? !cue_goes_with(made->cue, cue_of(call))
                     : object != NULL && object->kind != KIND_PROP && call_is_late(call);
    return things_position(run, value, position) && !may_have_moved;
}

static SqfValue position_of(const SqfCall *call) {
    Vec3 position;
    sqf_note_changeable(call);
    return find_position(call, call->right, &position) ? position_value(call, position)
                                                       : sqf_unknown(NULL);
}

/* origin getPos [distance, heading] */
static SqfValue position_beside(const SqfCall *call) {
    const SqfValue length = sqf_item(call->right, 0);
    const SqfValue heading = sqf_item(call->right, 1);
    Vec3 origin;
    sqf_note_changeable(call);
    if (length.kind != SQF_NUMBER || heading.kind != SQF_NUMBER ||
        !find_position(call, call->left, &origin)) {
        return sqf_unknown(NULL);
    }
    return position_value(
        call, vec_add(origin, vec_scale(heading_direction(heading.number), length.number)));
}

static SqfValue add_vectors(const SqfCall *call) {
    Vec3 first;
    Vec3 second;
    return things_position(call->host, call->left, &first) &&
                   things_position(call->host, call->right, &second)
               ? position_value(call, vec_add(first, second))
               : sqf_unknown(NULL);
}

static SqfValue marker_position(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Index marker = name_map_find(&run->markers, call->right.text);
    return marker != NONE && !run->scenario->markers.items[marker].is_adrift
               ? position_value(call, run->scenario->markers.items[marker].position)
               : sqf_unknown(NULL);
}

static SqfValue move_marker(const SqfCall *call) {
    ScriptRun *run = call->host;
    const Index marker =
        call->left.kind == SQF_STRING ? name_map_find(&run->markers, call->left.text) : NONE;
    if (marker != NONE) {
        run->scenario->markers.items[marker].is_adrift = true;
    }
    return sqf_nil();
}

static SqfValue distance(const SqfCall *call) {
    Vec3 from;
    Vec3 to;
    sqf_note_changeable(call);
    return find_position(call, call->left, &from) && find_position(call, call->right, &to)
               ? sqf_number(vec_distance(METRIC_GROUND, from, to))
               : sqf_unknown(NULL);
}

void places_add_rows(ScriptRun *run) {
    enum {
        SOMEWHERE = SQF_OBJECT | SQF_ARRAY
    };
    static const SqfRow ROWS[] = {{"position", 0, SQF_OBJECT, position_of, 0},
                                  {"getPos", 0, SQF_OBJECT, position_of, 0},
                                  {"getPosATL", 0, SQF_OBJECT, position_of, 0},
                                  {"getPosASL", 0, SQF_OBJECT, position_of, 0},
                                  {"getPosWorld", 0, SQF_OBJECT, position_of, 0},
                                  {"getPos", SOMEWHERE, SQF_ARRAY, position_beside, 0},
                                  {"vectorAdd", SQF_ARRAY, SQF_ARRAY, add_vectors, 0},
                                  {"getMarkerPos", 0, SQF_STRING, marker_position, 0},
                                  {"markerPos", 0, SQF_STRING, marker_position, 0},
                                  {"setMarkerPos", SQF_ANY, SQF_ANY, move_marker, 0},
                                  {"setMarkerPosLocal", SQF_ANY, SQF_ANY, move_marker, 0},
                                  {"distance", SOMEWHERE, SOMEWHERE, distance, 0},
                                  {"distance2D", SOMEWHERE, SOMEWHERE, distance, 0}};
    evaluator_add_rows(run->evaluator, ROWS, COUNT_OF(ROWS));
}
