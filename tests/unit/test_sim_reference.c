/* The fast simulator against the plain one, on random missions: every total on every frame, and
 * every entity. LODLINT_SEEDS=N tries N times as many missions (raise CK_TIMEOUT_MULTIPLIER too).
 */
#include "../reference/plain.h"
#include "../reference/random_world.h"
#include "harness.h"
#include "model/bind/bind.h"
#include "read/native/native.h"
#include "replay/when.h"
#include "sim/decision.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MISSIONS_EACH = 100
};

typedef struct {
    uint64_t seed;
    int64_t frame;
    Index item;
    int64_t changes[SYSTEM_COUNT];
    int64_t overflows;
    int64_t exposures;
} Trial;

/* ck_assert reports every pass to the parent process, which is too slow for this many. */
static void agree(const Trial *trial, const char *what, double fast, double plain, double slack) {
    if (fast != plain && !(fabs(fast - plain) <= slack) && !(isnan(fast) && isnan(plain))) {
        ck_abort_msg("seed %" PRIu64 ", frame %" PRId64 ", item %d: %s is %.17g, not %.17g",
                     trial->seed, trial->frame, trial->item, what, fast, plain);
    }
}

#define SAME(field) agree(trial, #field, (double)fast->field, (double)plain->field, 0)

static void compare_state(const Trial *trial, const EntityState *fast, const EntityState *plain) {
    SAME(present);
    if (!plain->present) {
        return;
    }
    SAME(played);
    SAME(kind);
    SAME(group);
    SAME(rides);
    SAME(subject);
    SAME(can_freeze);
    SAME(holder);
    agree(trial, "band", fast->band == plain->band, true, 0);
    SAME(has_route);
    SAME(position.x);
    SAME(position.y);
    SAME(position.z);
    SAME(moving);
    SAME(distance);
    SAME(in_view);
    SAME(active);
    SAME(mode);
    SAME(command);
    SAME(target);
    SAME(interval);
    SAME(thinks);
    SAME(cost_ns);
    SAME(mesh);
    SAME(level);
    SAME(load_distance);
    SAME(owner);
}

static void compare_totals(const Trial *trial, const EntityTotals *fast,
                           const EntityTotals *plain) {
    SAME(present_frames);
    SAME(active_frames);
    SAME(thinks);
    SAME(cost_ns);
    SAME(wakes);
    SAME(visible_changes);
    agree(trial, "closest", fast->closest, plain->closest, 1e-9);
}

static void compare_frame(Trial *trial, const Frame *fast, const Frame *plain) {
    trial->item = NONE;
    SAME(index);
    SAME(time);
    SAME(clock);
    SAME(active);
    SAME(frozen);
    SAME(thinks);
    SAME(cost_ns);
    SAME(full);
    SAME(simplified);
    SAME(teleport_commands);
    SAME(loaded);
    SAME(resident_bytes);
    SAME(transfers);
    SAME(unoptimized_ns);
    SAME(ai);
    SAME(ai_active);
    SAME(switches);
    SAME(paths);
    SAME(firing_count);
    SAME(machine_count);
    SAME(teleport_count);
    SAME(exposure_count);
    for (Index i = 0; i < plain->machine_count; i++) {
        SAME(machines[i].owned);
        SAME(machines[i].active);
        SAME(machines[i].thinks);
        SAME(machines[i].cost_ns);
    }
    for (size_t i = 0; i < plain->teleport_count; i++) {
        SAME(teleports[i].entity);
        SAME(teleports[i].target);
        SAME(teleports[i].seen_leaving);
        SAME(teleports[i].seen_arriving);
    }
    for (size_t i = 0; i < plain->exposure_count; i++) {
        SAME(exposures[i].entity);
        SAME(exposures[i].kind);
        SAME(exposures[i].player);
        SAME(exposures[i].distance);
    }
    trial->changes[SYSTEM_TELEPORT] += (int64_t)plain->teleport_count;
    trial->changes[SYSTEM_TRIGGER] += (int64_t)plain->firing_count;
    for (size_t i = 0; i < fast->band_change_count; i++) {
        trial->overflows += fast->band_changes[i].to != fast->band_changes[i].claim;
    }
    trial->exposures += (int64_t)plain->exposure_count;
}

static int32_t number_of(const Mission *mission, const Band *band) {
    for (Index i = 0; band != NULL; i++) {
        const Policy *policy = &mission->policies[i];
        if (band >= policy->bands && band < policy->bands + policy->band_count) {
            return band_number(i, (Index)(band - policy->bands));
        }
    }
    return NONE;
}

static int32_t value_in(const EntityState *state, int32_t band, Index block, System system) {
    const int32_t values[SYSTEM_COUNT] = {state->active,        (int32_t)state->mode,
                                          (int32_t)state->mesh, state->level,
                                          state->owner,         band,
                                          state->present,       block};
    return values[system];
}

static bool is_listed(const PlainEntity *entity, const Change *change, int64_t frame) {
    const bool stayed = entity->before.present && entity->now.present;
    switch (change->system) {
    case SYSTEM_POLICY:
        return change->from != NONE && change->to != NONE;
    case SYSTEM_PRESENCE:
        return frame > 0;
    case SYSTEM_SCHEDULE:
        return stayed && change->from != MODE_NONE && change->to != MODE_NONE;
    default:
        return stayed && (change->system != SYSTEM_BLOCK || change->from != NONE);
    }
}

static void compare_changes(Trial *trial, const Frame *frame, const Plain *reference) {
    size_t count = 0;
    for (Index i = 0; i < reference->mission->entity_count; i++) {
        const PlainEntity *entity = &reference->entities[i];
        const int32_t band_before = number_of(reference->mission, entity->band_before);
        const int32_t band = number_of(reference->mission, entity->band);
        for (System system = 0; system < SYSTEM_TELEPORT; system++) {
            const Change *plain = &(Change){
                .entity = i,
                .system = system,
                .from = value_in(&entity->before, band_before, entity->block_before, system),
                .to = value_in(&entity->now, band, entity->block, system)};
            if (plain->from == plain->to || !is_listed(entity, plain, frame->index)) {
                continue;
            }
            if (count < frame->change_count) {
                const Change *fast = &frame->changes[count];
                SAME(entity);
                SAME(system);
                SAME(from);
                SAME(to);
                agree(trial, "waking for no cause",
                      system == SYSTEM_ACTIVATION && band == NONE && fast->to == 1 &&
                          fast->cause.kind == CAUSE_DISTANCE,
                      0, 0);
            }
            count++;
            trial->changes[system]++;
        }
    }
    agree(trial, "change_count", (double)frame->change_count, (double)count, 0);
}

static void compare_entities(Trial *trial, Sim *sim, const Plain *plain) {
    for (trial->item = 0; trial->item < plain->mission->entity_count; trial->item++) {
        const EntityState state = sim_entity(sim, trial->item);
        const EntityTotals totals = sim_entity_totals(sim, trial->item);
        compare_state(trial, &state, &plain->entities[trial->item].now);
        compare_totals(trial, &totals, &plain->entities[trial->item].totals);
    }
}

/* `why` and the map ask again only about those whom the simulator lists. */
static void check_reconsidered(Trial *trial, Sim *sim, Decision *known, Index entity_count) {
    Indexes listed = {0};
    sim_list_reconsidered(sim, &listed);
    for (size_t i = 0; i < listed.count; i++) {
        for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
            known[listed.items[i] * TOPIC_COUNT + (int)topic] =
                sim_decision(sim, listed.items[i], topic);
        }
    }
    ARRAY_FREE(&listed);
    for (trial->item = 0; trial->item < entity_count; trial->item++) {
        for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
            const Decision now = sim_decision(sim, trial->item, topic);
            const Decision *fast = &known[trial->item * TOPIC_COUNT + (int)topic];
            const Decision *plain = &now;
            SAME(reason);
            SAME(value);
            SAME(detail);
            SAME(source);
        }
    }
}

/* Asking about an entity brings its place up to date, so some trials ask rarely. */
static void try_seed(Trial *trial, bool portable) {
    Job job = job_new();
    const RandomWorld world = random_world(&job.arena, trial->seed);
    const Node *document =
        native_read_yaml(&job, source_from_text(&job.arena, "random.yaml", world.text), 0);
    const Mission *mission = document != NULL ? bind_mission(&job, document) : NULL;
    if (job_stopped(&job) || !recording_fits(&job, mission, &world.recording)) {
        ck_abort_msg("seed %" PRIu64 ": %s", trial->seed, job.findings.list.items[0]->message);
    }
    Sim *sim = sim_new(mission, &world.recording,
                       (SimOptions){.camera = world.camera,
                                    .track_closest = true,
                                    .portable = portable,
                                    .slow_interval = PLAIN_SLOW_INTERVAL});
    Plain *plain = plain_new(mission, &world.recording, world.camera);
    const Index entity_count = plain->mission->entity_count;
    Decision *known = ARENA_NEW(&job.arena, Decision, (size_t)entity_count * TOPIC_COUNT);
    Almanac almanac = almanac_new(&job.arena, mission, &world.recording);
    const int64_t stride = trial->seed % 3 == 0 ? 1 : 97;
    for (const Frame *frame = sim_step(sim); frame != NULL; frame = sim_step(sim)) {
        const Frame *expected = plain_step(plain);
        trial->frame = frame->index;
        const char *fault = sim_validate(sim);
        if (fault != NULL) {
            ck_abort_msg("seed %" PRIu64 ", frame %" PRId64 ": not so that %s", trial->seed,
                         frame->index, fault);
        }
        if (frame->index % stride == 0) {
            compare_entities(trial, sim, plain);
        }
        if (stride == 1) {
            check_reconsidered(trial, sim, known, entity_count);
            agree(trial, "the foreseen clock", almanac_clock(&almanac, frame->index), frame->clock,
                  0);
        }
        compare_frame(trial, frame, expected);
        compare_changes(trial, frame, plain);
    }
    ck_assert_ptr_null(plain_step(plain));
    compare_entities(trial, sim, plain);
    plain_free(plain);
    sim_free(sim);
    job_release(&job);
}

static void try_seeds(uint64_t first, bool portable) {
    const char *factor = getenv("LODLINT_SEEDS");
    const uint64_t count = MISSIONS_EACH * (factor != NULL ? strtoull(factor, NULL, 10) : 1);
    Trial trial = {0};
    for (trial.seed = first; trial.seed < first + count; trial.seed++) {
        try_seed(&trial, portable);
    }
    for (System system = 0; system < SYSTEM_COUNT; system++) {
        ck_assert_int_gt(trial.changes[system], MISSIONS_EACH / 2);
    }
    ck_assert_int_gt(trial.overflows, MISSIONS_EACH);
    ck_assert_int_gt(trial.exposures, MISSIONS_EACH);
}

TEST(agrees_with_the_reference) {
    try_seeds(1000000, false);
}

TEST(agrees_on_other_seeds) {
    try_seeds(2000000, false);
}

TEST(agrees_on_yet_other_seeds) {
    try_seeds(3000000, false);
}

TEST(agrees_without_avx2) {
    try_seeds(4000000, true);
}
