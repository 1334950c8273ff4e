/* Counts again from scratch what the simulator keeps by difference. Tests call it on every frame.
 */
#include "base/memory.h"
#include "model/subject.h"
#include "sim/holders.h"
#include "sim/rival_grid.h"
#include "sim/systems.h"

#define REQUIRE(condition)                                                                         \
    if (!(condition)) {                                                                            \
        return #condition;                                                                         \
    }

static bool roles_equal(const Role *a, const Role *b) {
    return a->present == b->present &&
           (!a->present ||
            (a->cost_ns == b->cost_ns && a->motion == b->motion && a->carrier == b->carrier &&
             a->kind == b->kind && a->side == b->side && a->subject == b->subject &&
             a->holder == b->holder && a->band == b->band && a->disabled == b->disabled &&
             a->owner == b->owner && a->simulated == b->simulated &&
             a->can_freeze == b->can_freeze && a->riding == b->riding &&
             a->has_route == b->has_route && (a->carries || !b->carries)));
}

static const char *validate_lists(const World *world) {
    int64_t unlisted = 0;
    for (Index i = 0; i < world->mission->entity_count; i++) {
        const EntityFacts *facts = &world->entities[i];
        unlisted += (facts->group != NONE && facts->life != LIFE_LEFT_OUT) + (facts->rides != NONE);
        REQUIRE(facts->driver == NONE || world->entities[facts->driver].rides == i);
        EACH_RIDER (rider, world, i) {
            REQUIRE(world->entities[rider].rides == i && facts->rides == NONE);
            unlisted--;
        }
    }
    for (Index i = 0; i < world->mission->group_count; i++) {
        REQUIRE(world->groups[i].leader == NONE ||
                world->entities[world->groups[i].leader].group == i);
        EACH_MEMBER (member, world, i) {
            REQUIRE(world->entities[member].group == i);
            unlisted--;
        }
    }
    REQUIRE(unlisted == 0);
    return NULL;
}

static const char *validate_entities(const Sim *sim, Index *in_reach) {
    size_t suspects = 0;
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        const SimEntity *state = &sim->entities[i];
        Role role = world_role(sim->world, i);
        if (role.holder != NONE) {
            role =
                role_in_band(role, band_of_number(sim->mission, holders_band_number(sim, &role)));
        }
        REQUIRE(roles_equal(&state->role, &role));
        REQUIRE(state->active == (role.present && role.simulated &&
                                  (!role.can_freeze || sim->subjects[role.subject].awake)));
        in_reach[role.subject] += state->in_reach;
        if (state->suspect) {
            REQUIRE(suspects < sim->suspects.count && sim->suspects.items[suspects].entity == i);
            suspects++;
        }
    }
    REQUIRE(suspects == sim->suspects.count);
    for (Index i = 0; i < subject_total(sim->mission); i++) {
        REQUIRE(sim->subjects[i].in_reach == in_reach[i]);
        REQUIRE(sim->subjects[i].awake == (in_reach[i] > 0));
    }
    return NULL;
}

static const char *validate_totals(const Sim *sim) {
    Frame sum = {0};
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        const SimEntity *state = &sim->entities[i];
        const bool charged = rhythm_beats_on(state->entry.rhythm, sim->now);
        sum.active += state->active;
        sum.frozen += role_is_listed(&state->role) && !state->active;
        sum.ai += role_is_ai_character(&state->role);
        sum.thinks += charged && is_thinker(state);
        sum.cost_ns += charged ? state->entry.cost_ns : 0;
        sum.full += state->mode == MODE_FULL;
        sum.simplified += state->mode == MODE_SIMPLIFIED;
        sum.loaded += state->detailed && residency_mesh(sim, i) > MESH_UNLOADED;
    }
    const Frame *frame = &sim->frame;
    REQUIRE(frame->active == sum.active && frame->frozen == sum.frozen);
    REQUIRE(frame->thinks == sum.thinks && frame->ai == sum.ai);
    REQUIRE(frame->cost_ns == sum.cost_ns + ledger_overhead_ns(&sim->settings->costs, frame));
    REQUIRE(frame->full == sum.full && frame->simplified == sum.simplified);
    REQUIRE(frame->loaded == sum.loaded);
    return NULL;
}

static const char *validate_rivals(const Sim *sim) {
    const Rivals *rivals = sim->rivals;
    int64_t unfiled = 0;
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        REQUIRE(rivals->filings[i].cell.side == rival_cell(rivals, &sim->entities[i]).side);
        unfiled += rivals->filings[i].cell.side != NONE;
    }
    for (const Bucket *bucket = rivals->buckets; bucket <= &rivals->buckets[rivals->bucket_mask];
         bucket++) {
        Index count = 0;
        for (Index i = bucket->first; i != NONE; i = rivals->filings[i].link.next, count++) {
            REQUIRE(rival_bucket(rivals, rivals->filings[i].cell) == bucket);
        }
        REQUIRE(bucket->count == count);
        unfiled -= count;
    }
    REQUIRE(unfiled == 0);
    return NULL;
}

static const char *validate_holders(const Sim *sim) {
    const Holders *holders = sim->holders;
    int64_t unlisted = 0;
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        unlisted += sim->entities[i].role.holder != NONE;
    }
    for (Index i = 0; i < subject_total(sim->mission); i++) {
        if (holders->of_subject[i] == NONE) {
            continue;
        }
        const Holder *holder = &holders->list[holders->of_subject[i]];
        Index count = 0;
        EACH_HELD (member, holders, holder) {
            REQUIRE(sim->entities[member].role.holder == i);
            REQUIRE((holders->members[member].point.held.kept & ~holder->held.kept) == 0);
            count++;
        }
        REQUIRE(holder->member_count == count && holder->band >= holder->claim);
        unlisted -= count;
    }
    REQUIRE(unlisted == 0);
    return NULL;
}

const char *sim_validate(const Sim *sim) {
    Index *in_reach = memory_alloc((size_t)subject_total(sim->mission), sizeof *in_reach);
    const char *const faults[] = {validate_lists(sim->world), validate_entities(sim, in_reach),
                                  validate_totals(sim),
                                  sim->rivals != NULL ? validate_rivals(sim) : NULL,
                                  sim->holders != NULL ? validate_holders(sim) : NULL};
    free(in_reach);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (faults[i] != NULL) {
            return faults[i];
        }
    }
    return NULL;
}
