/* The limits come from the geometry of sight, so there are only a few proposals to choose between.
 * The chosen one is replayed; whatever a player would newly notice there is ruled out, and the
 * choice is made again. That is one pass. A change may clear the way for another, so passes follow
 * one another until one finds nothing. */
#include "tune/search.h"

#include "base/text.h"
#include "base/workers.h"
#include "replay/bounds.h"

#include <string.h>

enum {
    /* After this many replays, all that could still be noticed is ruled out at once. */
    MOST_ROUNDS = 4,
    MOST_PASSES = 12
};

typedef struct {
    Job *job;
    const TuneOptions *options;
    Standing *start;
    Tuner tuner;
    Proposal proposal;
    Standing result;
} Pass;

static void measure_players(Recordings recordings, Tuner *tuner) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    for (size_t i = 0; i < recordings.count; i++) {
        const Recording *recording = recordings.items[i];
        tuner->zoom = larger(tuner->zoom, bound_zoom(settings, recording));
        for (const Track *track = recording->tracks;
             track < recording->tracks + recording->track_count; track++) {
            for (size_t j = 0; j < track->sample_count; j++) {
                const Sample *sample = &track->samples[j];
                if (sample->present) {
                    const double speed = track_speed(track, j, settings->metric);
                    tuner->stride = larger(tuner->stride, speed / settings->frame_rate);
                }
            }
        }
    }
}

static bool is_pinned(const TuneOptions *options, Knob knob) {
    for (size_t i = 0; i < options->setting_count; i++) {
        if (text_span_is_caseless(options->settings[i], strcspn(options->settings[i], " ="),
                                  knob_key(knob))) {
            return true;
        }
    }
    return options->beyond.knobs[knob];
}

static Tuner prepare_tuner(Arena *arena, const Mission *mission, const TuneOptions *options) {
    Snapshot *snapshot = snapshot_new(arena, mission, SNAPSHOT_AT_START);
    if (mission->settings.activation.enabled) {
        snapshot_find_enemies(snapshot);
    }
    const double zoom = mission->settings.view.zoom;
    Tuner tuner = {.arena = arena,
                   .snapshot = snapshot,
                   .obstacles = eligibility_judge(arena, snapshot),
                   .zoom = isnan(options->zoom) ? zoom : larger(zoom, options->zoom),
                   .range = isnan(options->range) ? 0 : options->range,
                   .toured = options->toured,
                   .beyond = options->beyond.subjects,
                   .spared = ARENA_NEW(arena, bool, (size_t)snapshot->subject_count),
                   .always_near = ARENA_NEW(arena, bool, (size_t)snapshot->subject_count),
                   .policies = ARENA_NEW(arena, PolicyLeeway, (size_t)mission->policy_count)};
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        tuner.pinned[knob] = is_pinned(options, knob);
    }
    for (Index i = 0; options->beyond.subjects != NULL && i < snapshot->subject_count; i++) {
        tuner.spared[i] = options->beyond.subjects[i];
    }
    for (Index i = 0; i < mission->policy_count; i++) {
        /* One that a game's reader made stands for a mod, whose settings are not these. */
        const Source *source = mission->policies[i].node->source;
        if (options->beyond.policies || source == NULL || source->syntax == SYNTAX_OTHER) {
            tuner.policies[i].caution = CAUTION_LEAVE;
        }
    }
    measure_players(options->recordings, &tuner);
    return tuner;
}

static bool flags_the_same(const Proposal *left, const Proposal *right) {
    return left->flag_count == right->flag_count &&
           (left->flag_count == 0 ||
            memcmp(left->flags, right->flags, left->flag_count * sizeof(Index)) == 0);
}

typedef struct {
    const Pass *pass;
    Proposal proposals[FLAG_CHOICES];
    double costs[FLAG_CHOICES];
} Choice;

static void score(void *context, size_t index) {
    Choice *choice = context;
    const TuneOptions *options = choice->pass->options;
    const Standing *start = choice->pass->start;
    Job job = job_new();
    const Mission *mission = proposal_apply(&job, start->mission, &choice->proposals[index]);
    Trial trial;
    if (options->toured) {
        const Cycle cycle =
            cycle_through(&job.arena, steady_new(&job.arena, mission), start->ground.moments);
        trial = trial_survey(&job.arena, &cycle, &start->ground.layout);
    } else {
        trial = trial_replay(&job, mission, options->recordings, NULL);
    }
    choice->costs[index] = trial.mean.of[MEASURE_COST_US];
    job_release(&job);
}

static void lay_ground(Job *job, Standing *standing) {
    const Cycle cycle = cycle_new(&job->arena, steady_new(&job->arena, standing->mission));
    standing->ground = (Ground){layout_make(job, &cycle, 1, NAN), cycle.moments};
}

static Proposal choose(const Pass *pass) {
    const Tuner *tuner = &pass->tuner;
    Choice choice = {.pass = pass};
    Proposal common = {0};
    knobs_choose_policies(tuner, &common);
    if (game_traits(pass->start->mission->settings.game)->map_has_visibility) {
        knobs_choose_thinkers(tuner, &common);
    }
    size_t count = 0;
    for (uint32_t flagging = 0; flagging < FLAG_CHOICES; flagging++) {
        Proposal *proposal = &choice.proposals[count];
        *proposal = common;
        knobs_choose_activation(tuner, flagging, proposal);
        proposal_drop_split_items(tuner->arena, pass->start->mission, proposal);
        bool is_new = true;
        for (size_t i = 0; i < count; i++) {
            is_new &= !flags_the_same(&choice.proposals[i], proposal);
        }
        knobs_choose_rates(tuner, proposal);
        count += is_new ? 1 : 0;
    }
    if (count > 1 && pass->options->toured && pass->start->ground.layout.count == 0) {
        lay_ground(pass->job, pass->start);
    }
    workers_each(count > 1 ? count : 0, score, &choice);
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        best = choice.costs[i] < choice.costs[best] - LOAD_TOLERANCE ? i : best;
    }
    return choice.proposals[best];
}

static void try_choice(Pass *pass) {
    pass->proposal = choose(pass);
    if (!proposal_is_empty(&pass->proposal)) {
        const Mission *tuned = proposal_apply(pass->job, pass->start->mission, &pass->proposal);
        pass->result =
            (Standing){.mission = tuned,
                       .sightings = notice_replay(pass->job, tuned, pass->options->recordings)};
    }
}

static void replay_start(Job *job, Pass *pass) {
    pass->start->sightings = notice_replay(job, pass->start->mission, pass->options->recordings);
}

/* Only the first uses the pass's own job. */
static void open_pass(Job *own, void *pass, size_t index) {
    if (index == 0) {
        try_choice(pass);
    } else {
        replay_start(own, pass);
    }
}

/* The first choice need not wait for the replay of the mission as it is, unless that tells what to
 * do about policies. */
static void try_first_choice(Pass *pass) {
    const Standing *start = pass->start;
    if (start->sightings.rules == NULL && start->mission->policy_count == 0) {
        workers_each_job(pass->job, 2, open_pass, pass);
        return;
    }
    if (start->sightings.rules == NULL) {
        replay_start(pass->job, pass);
    }
    notice_policies(pass->job, &pass->tuner, &start->sightings, pass->options->recordings);
    try_choice(pass);
}

static void rule_out_everything(Tuner *tuner) {
    for (Index i = 0; i < tuner->snapshot->subject_count; i++) {
        tuner->spared[i] = true;
    }
    for (size_t family = 0; family < FAMILY_COUNT; family++) {
        tuner->not_lower[family] = true;
    }
    for (Index i = 0; i < tuner->snapshot->mission->policy_count; i++) {
        tuner->policies[i].caution = CAUTION_LEAVE;
    }
}

static bool is_cheaper(const Trial *after, const Trial *before) {
    return after->mean.of[MEASURE_COST_US] < before->mean.of[MEASURE_COST_US] - LOAD_TOLERANCE ||
           after->peak_resident_bytes < before->peak_resident_bytes;
}

/* The survey may gain far from the action, by a distance that costs more in the midst of it. */
static bool is_dearer(const Pass *pass) {
    return !proposal_mends(&pass->proposal) && pass->proposal.flag_count > 0 &&
           pass->result.sightings.trial.mean.of[MEASURE_COST_US] >
               pass->start->sightings.trial.mean.of[MEASURE_COST_US] + LOAD_TOLERANCE;
}

/* Whether that is new. */
static bool stop_widening(Pass *pass) {
    const bool stops = !pass->tuner.not_widen && is_dearer(pass);
    pass->tuner.not_widen |= stops;
    return stops;
}

static bool is_worth_making(const Pass *pass) {
    if (proposal_mends(&pass->proposal) ||
        is_cheaper(&pass->result.sightings.trial, &pass->start->sightings.trial)) {
        return true;
    }
    if (!pass->options->toured) {
        return false;
    }
    Job job = job_new();
    Trial surveys[2];
    trial_survey_both(&job, (const Mission *[]){pass->start->mission, pass->result.mission},
                      surveys);
    job_release(&job);
    return is_cheaper(&surveys[1], &surveys[0]);
}

static bool is_always_near(const Pass *pass, const SnapshotSubject *subject) {
    static const double LEAST_SHARE_SAVED = 0.1;
    const Snapshot *snapshot = pass->tuner.snapshot;
    const Settings *tuned = &pass->result.mission->settings;
    double before = 0;
    double after = 0;
    for (Index i = 0; i < subject->member_count; i++) {
        before += pass->start->sightings.trial.entity_costs[subject->members[i]];
        after += pass->result.sightings.trial.entity_costs[subject->members[i]];
    }
    const SnapshotEntity *first = &snapshot->entities[subject->members[0]];
    const double reach = activation_reach(tuned, role_reach_kind(&first->role), false);
    bool is_near = false;
    for (size_t i = 0;
         i < snapshot->start_count && !is_near && after > before * (1 - LEAST_SHARE_SAVED); i++) {
        is_near = activation_distance(tuned, snapshot->starts[i], first->position) <= reach;
    }
    return is_near;
}

/* A flag that saves next to nothing is not worth its risk. Whether there was one. */
static bool spare_always_near(Pass *pass) {
    bool found = false;
    for (size_t i = 0; i < pass->proposal.flag_count; i++) {
        const Index subject = pass->proposal.flags[i];
        if (is_always_near(pass, &pass->tuner.snapshot->subjects[subject])) {
            pass->tuner.spared[subject] = pass->tuner.always_near[subject] = found = true;
        }
    }
    return found;
}

/* False when it finds nothing. */
static bool run_pass(Pass *pass) {
    pass->tuner = prepare_tuner(&pass->job->arena, pass->start->mission, pass->options);
    try_first_choice(pass);
    for (int32_t round = 1; !proposal_is_empty(&pass->proposal); round++) {
        const bool is_noticed = notice_restrain(&pass->tuner, &pass->proposal,
                                                &pass->start->sightings, &pass->result.sightings);
        if (!spare_always_near(pass) && !is_noticed && !stop_widening(pass)) {
            return is_worth_making(pass);
        }
        if (round == MOST_ROUNDS) {
            rule_out_everything(&pass->tuner);
        }
        try_choice(pass);
    }
    return false;
}

Found search_run(Job *job, const TuneOptions *options, Standing *start) {
    Found found = {0};
    Standing *standing = start;
    for (int32_t count = 0;; count++) {
        Pass pass = {.job = job, .options = options, .start = standing};
        if (!run_pass(&pass) || count == MOST_PASSES) {
            found.tuned = *standing;
            found.tuner = pass.tuner;
            return found;
        }
        proposal_add(&job->arena, start->mission, &found.proposal, &pass.proposal);
        standing = arena_copy(&job->arena, &pass.result, 1, sizeof pass.result);
    }
}
