/* Collects path nodes, and follows their links. */
#include "read/darkmod/paths.h"

void tdm_paths_add(TdmPaths *paths, const TdmSpawn *spawn, bool spawned) {
    const TdmArgs *args = &spawn->args;
    const TdmPair *origin = args->of[TDM_KEY_ORIGIN];
    const TdmPathNode node = {
        .id = arena_text(&paths->arena, spawn->id),
        .place = spawn->place,
        .origin_place = origin != NULL ? tdm_pair_place(origin) : spawn->place,
        .origin = tdm_args_origin(args),
        .wait = tdm_args_number(args, TDM_KEY_WAIT, spawn->role == TDM_ROLE_LOOK ? 1 : 0),
        .wait_max = tdm_args_number(args, TDM_KEY_WAIT_MAX, 0),
        .chance = tdm_args_number(args, TDM_KEY_CHANCE, 0),
        .role = spawn->role,
        .run = tdm_args_flag(args, TDM_KEY_RUN, false),
        .open = spawned && !tdm_args_flag(args, TDM_KEY_ALERT_IDLE_ONLY, false),
        .first_link = paths->links.count,
        .link_count = spawn->targets.count,
    };
    if (name_map_add(&paths->by_name, node.id, (Index)paths->nodes.count) != NONE) {
        return;
    }
    ARRAY_PUSH(&paths->nodes, node);
    for (size_t i = 0; i < spawn->targets.count; i++) {
        ARRAY_PUSH(&paths->links, spawn->targets.items[i]->value);
    }
}

Index tdm_paths_find(const TdmPaths *paths, TdmSpan name) {
    return name_map_find_span(&paths->by_name, name.text, name.length);
}

void tdm_paths_use(TdmPaths *paths, TdmSpan name) {
    ARRAY(TdmSpan) pending = {0};
    while (true) {
        const Index found = tdm_paths_find(paths, name);
        if (found != NONE && !paths->nodes.items[found].used) {
            TdmPathNode *node = &paths->nodes.items[found];
            node->used = true;
            for (size_t i = 0; i < node->link_count; i++) {
                ARRAY_PUSH(&pending, paths->links.items[node->first_link + i]);
            }
        }
        if (pending.count == 0) {
            break;
        }
        name = pending.items[--pending.count];
    }
    ARRAY_FREE(&pending);
}

void tdm_paths_free(TdmPaths *paths) {
    ARRAY_FREE(&paths->nodes);
    ARRAY_FREE(&paths->links);
    name_map_free(&paths->by_name);
    arena_release(&paths->arena);
}
