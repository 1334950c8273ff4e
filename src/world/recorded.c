/* The entities that are present only while their recorded tracks are. */
#include "world/facts.h"

/* A made-up recording has no such tracks, so there they stand at their positions. */
void recorded_attach(World *world, const Recording *recording) {
    world->recorded = recording->recorded;
    for (Index i = 0; i < world->mission->entity_count; i++) {
        const Entity *entity = &world->mission->entities[i];
        world->entities[i].off_track =
            entity->recorded && world->entities[i].player == NONE &&
            (!recording->made_up || (entity->traits & TRAIT_ONLY_RECORDED) != 0);
    }
    for (Index i = 0; i < recording->recorded_count; i++) {
        world->entities[recording->recorded[i].entity].track = i;
    }
}

void world_set_on_track(World *world, Index entity, bool on_track) {
    EntityFacts *facts = &world->entities[entity];
    if (facts->off_track != on_track) {
        return;
    }
    const Cause cause = {CAUSE_EVENT, on_track ? EVENT_CREATE : EVENT_DIE};
    role_touch(world, entity, cause);
    locality_rider_leaves(world, entity);
    facts->off_track = !on_track;
}
