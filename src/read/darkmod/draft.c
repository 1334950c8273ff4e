/* Writes the parts of the document that do not come from entities. */
#include "read/darkmod/draft.h"

#include "base/number.h"
#include "read/darkmod/area_sight.h"

static const double METERS_PER_UNIT = TDM_METERS_PER_UNIT;
/* The engine waits this long for each frame of an interval, whatever the frame rate. */
static const double TIC_SECONDS = 0.016;
/* An origin lies on the floor, which is solid, so a point this far above it is looked up. */
static const double LIFT = 32;

static Node *section(TdmDraft *draft, const char *key) {
    return node_ensure(&draft->job->arena, draft->document, key, NODE_MAP, NO_PLACE);
}

TdmDraft tdm_draft_new(Job *job, const Source *source, const char *name) {
    Arena *arena = &job->arena;
    TdmDraft draft = {job, node_new(arena, NODE_MAP, place_of_file(source)), NULL};
    node_add(draft.document, "lodlint", node_new_number(arena, 1, NO_PLACE));
    node_add(draft.document, "name", node_new_text(arena, name, NO_PLACE));
    node_add(draft.document, "game", node_new_text(arena, "darkmod", NO_PLACE));
    node_add(draft.document, "assumptions", node_new(arena, NODE_LIST, NO_PLACE));
    node_add(draft.document, "meters_per_unit", node_new_number(arena, METERS_PER_UNIT, NO_PLACE));
    node_add(section(&draft, "view"), "distance", node_new(arena, NODE_NULL, NO_PLACE));
    node_add(section(&draft, "view"), "test", node_new_text(arena, "none", NO_PLACE));
    node_add(section(&draft, "activation"), "enabled", node_new_bool(arena, false, NO_PLACE));
    node_add(section(&draft, "streaming"), "enabled", node_new_bool(arena, false, NO_PLACE));
    node_add(section(&draft, "think"), "frame_seconds",
             node_new_number(arena, TIC_SECONDS, NO_PLACE));
    /* The props here are models with LOD keys, which do not think. */
    node_add(section(&draft, "costs"), "prop", node_new_number(arena, 0, NO_PLACE));
    node_add(draft.document, "entities", node_new(arena, NODE_LIST, place_of_file(source)));
    return draft;
}

void tdm_draft_assume(TdmDraft *draft, const char *format, ...) {
    Arena *arena = &draft->job->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    node_append(node_find(draft->document, "assumptions"), node_new_text(arena, text, NO_PLACE));
}

static Node *tree_node(Arena *arena, const AreaNode *node, Place place) {
    Node *row = node_new_point(arena, node->normal, place);
    node_append(row, node_new_number(arena, node->offset, place));
    node_append(row, node_new_number(arena, node->front, place));
    node_append(row, node_new_number(arena, node->back, place));
    return row;
}

static void write_areas(TdmDraft *draft, const Areas *areas, Place place) {
    Arena *arena = &draft->job->arena;
    Node *map = node_add(draft->document, "areas", node_new(arena, NODE_MAP, place));
    node_add(map, "lift", node_new_number(arena, areas->lift, place));
    Node *nodes = node_add(map, "nodes", node_new(arena, NODE_LIST, place));
    for (Index i = 0; i < areas->node_count; i++) {
        node_append(nodes, tree_node(arena, &areas->nodes[i], place));
    }
    Node *visible = node_add(map, "visible", node_new(arena, NODE_LIST, place));
    for (Index area = 0; area < areas->area_count; area++) {
        Node *row = node_append(visible, node_new(arena, NODE_LIST, place));
        for (Index i = 0; i < areas->visible[area].count; i++) {
            node_append(row, node_new_number(arena, areas->visible[area].areas[i], place));
        }
    }
    node_set(section(draft, "view"), "test", node_new_text(arena, "areas", NO_PLACE));
    draft->areas = areas;
}

/* With no portal the engine lets every area see every other, which is to have just one. */
static void merge_areas(TdmProc *proc) {
    proc->area_count = 1;
    for (size_t i = 0; i < proc->nodes.count; i++) {
        AreaNode *node = &proc->nodes.items[i];
        node->front = node->front < 0 ? -1 : node->front;
        node->back = node->back < 0 ? -1 : node->back;
    }
}

static void add_sight(TdmDraft *draft, const TdmProc *proc, Place place) {
    Arena *arena = &draft->job->arena;
    TdmSight sight = {0};
    if (!areas_are_too_deep(proc->nodes.items, (Index)proc->nodes.count)) {
        sight = tdm_sight_compute(arena, proc, TDM_SIGHT_WORK);
    }
    if (sight.visible == NULL) {
        tdm_draft_assume(
            draft,
            "The .proc, with %s areas, %s portals and %s nodes, is too large to work out which "
            "areas see which. No AI counts as in view, so thinks are a lower bound.",
            number_grouped(proc->area_count, 0).text,
            number_grouped((double)proc->portals.count, 0).text,
            number_grouped((double)proc->nodes.count, 0).text);
        return;
    }
    Areas *areas = ARENA_NEW(arena, Areas, 1);
    *areas =
        (Areas){LIFT, arena_copy(arena, proc->nodes.items, proc->nodes.count, sizeof(AreaNode)),
                (Index)proc->nodes.count, sight.visible, proc->area_count};
    write_areas(draft, areas, place);
    tdm_draft_assume(draft, "Every portal in the .proc counts as open, so the AI in view are an "
                            "upper bound: a closed door hides more.");
    if (sight.rough_count > 0) {
        tdm_draft_assume(draft,
                         "The bound on work was reached, so %s of %s directions through portals "
                         "show all that lies beyond their plane. More AI count as in view than "
                         "would be.",
                         number_grouped(sight.rough_count, 0).text,
                         number_grouped(2 * (double)proc->portals.count, 0).text);
    }
}

bool tdm_draft_add_areas(TdmDraft *draft, const Source *proc_source) {
    if (proc_source == NULL) {
        tdm_draft_assume(draft, "No .proc is beside the map, so no AI counts as in view and thinks "
                                "are a lower bound. Compile the map with dmap to get one.");
        return true;
    }
    TdmProc proc;
    const bool parsed = tdm_proc_parse(draft->job, proc_source, &proc);
    if (parsed) {
        if (proc.portals.count == 0) {
            merge_areas(&proc);
        }
        add_sight(draft, &proc, place_of_file(proc_source));
    }
    tdm_proc_free(&proc);
    return parsed;
}
