/* frozen-schedule, in a replay: an NPC stays frozen away from its block's location while a player
 * is near that location, or for the whole of the block. */
#include "model/subject.h"
#include "model/words.h"
#include "rules/each_rule.h"

/* A look at every NPC comes once a second, and less often in a town of more than this many. */
static const double NPCS_A_SECOND = 500;

typedef struct {
    Index entity;
    Index block_target;    /* at the last look, or NONE */
    bool away_since_start; /* of that block: it was frozen elsewhere at every look */
    bool missed;
} Npc;

typedef struct {
    Index entity;
    Index target;
    Index player; /* who was near, or NONE */
    double clock;
    double time;
    int64_t frame;
} Miss;

typedef struct {
    Npc *npcs;
    size_t count;
    int64_t stride;
    Miss first; /* of those that a player was near, if there is one */
    int64_t miss_count;
} Evidence;

static void *start(Judge *judge) {
    const Mission *mission = judge->mission;
    if (mission->schedule_count == 0 || !mission->settings.schedule_lod.issue_commands) {
        return NULL;
    }
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->npcs = ARENA_NEW(&judge->arena, Npc, (size_t)mission->entity_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        if (entity_may_follow_schedule(mission, &mission->entities[i])) {
            evidence->npcs[evidence->count++] = (Npc){.entity = i, .block_target = NONE};
        }
    }
    const double seconds = larger(1, (double)evidence->count / NPCS_A_SECOND);
    evidence->stride = (int64_t)ceil(seconds * mission->settings.frame_rate);
    return evidence;
}

static Index player_near(Judge *judge, Index location) {
    const Settings *settings = &judge->mission->settings;
    for (Index i = 0; i < judge->recording->track_count; i++) {
        const Pose pose = sim_player(judge->sim, i);
        if (pose.present && vec_distance(settings->metric, pose.position,
                                         judge->mission->locations[location].position) <
                                settings->schedule_lod.simplified_distance) {
            return i;
        }
    }
    return NONE;
}

static void note_miss(Evidence *evidence, Npc *npc, Miss miss) {
    if (evidence->miss_count == 0 || (miss.player != NONE && evidence->first.player == NONE)) {
        evidence->first = miss;
    }
    evidence->miss_count += !npc->missed;
    npc->missed = true;
}

/* One that a script has put to sleep is meant to stay where it is. */
static bool is_frozen_away(Judge *judge, Index entity, Index target) {
    const World *world = sim_world(judge->sim);
    if (sim_is_active(judge->sim, entity) || !world_is_present(world, entity) ||
        !world->entities[entity].simulated || world->entities[entity].rides != NONE) {
        return false;
    }
    return !schedule_arrived(judge->mission, sim_position(judge->sim, entity), target);
}

static void look(Judge *judge, Evidence *evidence, Npc *npc, const Frame *frame) {
    const Index schedule = sim_world(judge->sim)->entities[npc->entity].schedule;
    if (schedule == NONE || (sim_is_active(judge->sim, npc->entity) && npc->block_target == NONE)) {
        return;
    }
    const Index target = schedule_target_at(&judge->mission->schedules[schedule], frame->clock);
    const bool away = is_frozen_away(judge, npc->entity, target);
    Miss miss = {npc->entity, npc->block_target, NONE, frame->clock, frame->time, frame->index};
    if (target != npc->block_target) {
        if (npc->away_since_start) {
            note_miss(evidence, npc, miss);
        }
        npc->away_since_start = npc->block_target != NONE;
    }
    npc->away_since_start &= away;
    npc->block_target = sim_is_active(judge->sim, npc->entity) ? NONE : target;
    miss.target = target;
    miss.player = away ? player_near(judge, target) : NONE;
    if (miss.player != NONE) {
        note_miss(evidence, npc, miss);
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    if (frame->index % evidence->stride != 0 && frame->index + 1 < sim_frame_count(judge->sim)) {
        return;
    }
    for (size_t i = 0; i < evidence->count; i++) {
        look(judge, evidence, &evidence->npcs[i], frame);
    }
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    const Miss *miss = &evidence->first;
    if (evidence->miss_count == 0) {
        return;
    }
    Arena *arena = &judge->arena;
    const Mission *mission = judge->mission;
    const Entity *npc = &mission->entities[miss->entity];
    const Location *target = &mission->locations[miss->target];
    const char *clock = clock_reading_text(arena, &mission->settings.clock, floor(miss->clock));
    Finding *finding = findings_add(
        judge->findings, RULE_FROZEN_SCHEDULE,
        node_place_of(subject_node(mission, subject_at_start(mission, miss->entity)),
                      npc->policy != NONE ? "policy" : "dynamic"),
        "%s is frozen elsewhere and does not come to \"%s\" %s", entity_label(arena, npc),
        target->id,
        miss->player != NONE
            ? arena_format(arena, "at %s, when %s is near it", clock,
                           words_player(arena, judge->recording, miss->player))
            : arena_format(arena, "in the whole of the block that is over by %s", clock));
    findings_set_entity(judge->findings, finding, npc->id);
    for (size_t i = 0; i < evidence->count; i++) {
        if (evidence->npcs[i].missed) {
            findings_add_member(judge->findings, finding,
                                mission->entities[evidence->npcs[i].entity].id);
        }
    }
    finding->count = evidence->miss_count;
    findings_state_count(judge->findings, finding);
    finding->has_time = finding->has_position = true;
    finding->time = miss->time;
    finding->frame = miss->frame;
    finding->position = target->position;
    (void)judge_raise(judge, finding, 0);
}

const ReplayRule FROZEN_SCHEDULE_RULE = {start, see, finish};
