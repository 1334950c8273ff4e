/* A subject is what one flag covers: a group, or an entity on its own. Subjects are numbered:
 * first the groups, then one for each entity. */
#ifndef LODLINT_MODEL_SUBJECT_H
#define LODLINT_MODEL_SUBJECT_H

#include "model/mission.h"

static inline Index subject_total(const Mission *mission) {
    return mission->group_count + mission->entity_count;
}

static inline Index subject_of_entity(const Mission *mission, Index entity) {
    return mission->group_count + entity;
}

/* The group that the entity starts in, else itself. */
static inline Index subject_at_start(const Mission *mission, Index entity) {
    const Index group = mission->entities[entity].group;
    return group != NONE ? group : subject_of_entity(mission, entity);
}

static inline bool subject_is_group(const Mission *mission, Index subject) {
    return subject < mission->group_count;
}

/* These two are for a subject that is no group. */
static inline Index subject_entity_index(const Mission *mission, Index subject) {
    return subject - mission->group_count;
}

static inline const Entity *subject_entity(const Mission *mission, Index subject) {
    return &mission->entities[subject_entity_index(mission, subject)];
}

/* These two are for any subject. As the holder of a policy, a group lacks the members that have
 * their own. */
Index subject_policy(const Mission *mission, Index subject);
const Vec3 *subject_anchor(const Mission *mission, Index subject);

/* The subject whose band the entity shares while it is in `group`; NONE if it has no policy. */
static inline Index subject_holder(const Mission *mission, Index entity, Index group) {
    if (mission->entities[entity].policy != NONE) {
        return subject_of_entity(mission, entity);
    }
    return group != NONE && mission->groups[group].policy != NONE ? group : NONE;
}

static inline Index subject_holder_at_start(const Mission *mission, Index entity) {
    return subject_holder(mission, entity, mission->entities[entity].group);
}

const char *subject_id(const Mission *mission, Index subject);
const Node *subject_node(const Mission *mission, Index subject);
/* "group patrol", or an entity's label. */
const char *subject_label(Arena *arena, const Mission *mission, Index subject);
/* Its flag, as editor_hint takes it. */
const char *subject_flag_key(const Mission *mission, Index subject);

#endif
