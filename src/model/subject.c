#include "model/subject.h"

const char *subject_id(const Mission *mission, Index subject) {
    return subject_is_group(mission, subject) ? mission->groups[subject].id
                                              : subject_entity(mission, subject)->id;
}

const Node *subject_node(const Mission *mission, Index subject) {
    return subject_is_group(mission, subject) ? mission->groups[subject].node
                                              : subject_entity(mission, subject)->node;
}

const char *subject_label(Arena *arena, const Mission *mission, Index subject) {
    if (subject_is_group(mission, subject)) {
        return arena_format(arena, "group %s",
                            group_label(arena, mission, &mission->groups[subject]));
    }
    return entity_label(arena, subject_entity(mission, subject));
}

const char *subject_flag_key(const Mission *mission, Index subject) {
    return subject_is_group(mission, subject) ? "group.dynamic" : "entity.dynamic";
}

Index subject_policy(const Mission *mission, Index subject) {
    return subject_is_group(mission, subject) ? mission->groups[subject].policy
                                              : subject_entity(mission, subject)->policy;
}

const Vec3 *subject_anchor(const Mission *mission, Index subject) {
    return subject_is_group(mission, subject) ? mission->groups[subject].anchor
                                              : subject_entity(mission, subject)->anchor;
}
