/* cap-keeps-out, and cap-too-small, which needs no replay. A cap that turns away the farthest is
 * doing its job; it is a fault when it turns away what is near. */
#include "rules/each_rule.h"

#include "base/buffer.h"
#include "base/sort.h"
#include "model/words.h"
#include "rules/common/tally.h"

enum {
    USERS_NAMED = 3
};

static const double SECONDS_BETWEEN_LOOKS = 0.5;
/* One who has a place is "further" from this many times the distance on. */
static const double CLEARLY_FURTHER = 1.5;

/* For one policy. */
typedef struct {
    Tally tally;
    Index band;        /* whose cap it is */
    const char *users; /* of that cap, on the first occasion */
    int64_t shortfall; /* the most members that it kept out at one look */
    int64_t short_now;
    int64_t measured_at;          /* the look, from 1, that `furthest` is for */
    double furthest[LIMIT_BANDS]; /* of the holders in each capped band */
} Refusals;

typedef struct {
    Refusals *policies;
    Indexes holders;
    Indexes displaced; /* some may have got their claim since */
    bool *listed;      /* by subject */
    int64_t next_look;
} Evidence;

static void *start(Judge *judge) {
    const Mission *mission = judge->mission;
    Indexes holders = {0};
    for (Index i = 0; mission->policy_count > 0 && i < subject_total(mission); i++) {
        const Index policy = subject_policy(mission, i);
        if (policy != NONE && policy_last_capped_band(&mission->policies[policy]) != NONE) {
            ARRAY_PUSH(&holders, i);
        }
    }
    if (holders.count == 0) {
        return NULL;
    }
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    *evidence =
        (Evidence){.policies = ARENA_NEW(&judge->arena, Refusals, (size_t)mission->policy_count),
                   .holders = holders,
                   .displaced.items = ARENA_NEW(&judge->arena, Index, holders.count),
                   .listed = ARENA_NEW(&judge->arena, bool, (size_t)subject_total(mission))};
    (void)arena_adopt(&judge->arena, holders.items);
    return evidence;
}

typedef struct {
    Index subject;
    Index members;
    double distance;
} User;

typedef ARRAY(User) Users;

static Users list_users(Judge *judge, const Evidence *evidence, Index policy, Index band) {
    Users users = {0};
    for (size_t i = 0; i < evidence->holders.count; i++) {
        const Index subject = evidence->holders.items[i];
        if (subject_policy(judge->mission, subject) == policy &&
            sim_holder_bands(judge->sim, subject).band == band) {
            const HolderState holder = sim_holder(judge->sim, subject);
            if (holder.members > 0) {
                ARRAY_PUSH(&users, (User){subject, holder.members, holder.distance});
            }
        }
    }
    return users;
}

static double furthest_user(Judge *judge, const Evidence *evidence, const Frame *frame,
                            Index policy, Index band) {
    Refusals *refusals = &evidence->policies[policy];
    for (Index i = 0; refusals->measured_at != frame->index + 1 && i < LIMIT_BANDS; i++) {
        refusals->furthest[i] = NAN;
    }
    refusals->measured_at = frame->index + 1;
    if (isnan(refusals->furthest[band])) {
        Users users = list_users(judge, evidence, policy, band);
        refusals->furthest[band] = 0;
        for (size_t i = 0; i < users.count; i++) {
            refusals->furthest[band] = larger(refusals->furthest[band], users.items[i].distance);
        }
        ARRAY_FREE(&users);
    }
    return refusals->furthest[band];
}

static int largest_then_furthest(const void *left, const void *right, const void *context) {
    (void)context;
    const User *a = left;
    const User *b = right;
    return a->members != b->members ? SORT_COMPARE(b->members, a->members)
                                    : SORT_COMPARE(b->distance, a->distance);
}

static const char *name_users(Judge *judge, const Evidence *evidence, Index policy, Index band) {
    Arena *arena = &judge->arena;
    Users users = list_users(judge, evidence, policy, band);
    sort_stable(users.items, users.count, sizeof(User), largest_then_furthest, NULL);
    Buffer text = {0};
    for (size_t i = 0; i < users.count && i < USERS_NAMED; i++) {
        const User *user = &users.items[i];
        buffer_format(&text, "%s%s with %s, %s away", i > 0 ? "; " : "",
                      subject_label(arena, judge->mission, user->subject),
                      words_amount(arena, user->members),
                      isfinite(user->distance)
                          ? words_distance(arena, &judge->mission->settings, user->distance)
                          : "far");
    }
    if (users.count > USERS_NAMED) {
        buffer_format(&text, "; and %zu more", users.count - USERS_NAMED);
    }
    ARRAY_FREE(&users);
    return buffer_finish(&text, arena);
}

/* One that only runs in a cheaper band matters when it is near and a far one has its place. One
 * that is stopped matters for either reason, or when a player could see where it is. */
static bool matters(Judge *judge, const Evidence *evidence, const Frame *frame, Index index,
                    const HolderState *holder) {
    const Policy *policy = &judge->mission->policies[index];
    const Settings *settings = &judge->mission->settings;
    const Entity *first = &judge->mission->entities[holder->first];
    const Band *claim = &policy->bands[holder->claim];
    const bool stopped = band_runs(claim) && !band_runs(&policy->bands[holder->band]);
    const bool near =
        holder->distance <= claim->within * holder->scale *
                                judge_threshold(judge, THRESHOLD_CAP_KEEPS_OUT_NEAR_PERCENT) / 100;
    const bool in_sight =
        settings->view.test != VIEW_NONE && kind_is_ai(first->kind) &&
        holder->distance <= seen_distance(settings, apparent_size(settings, first, first->kind),
                                          settings->view.zoom);
    if (stopped && (near || in_sight)) {
        return true;
    }
    return (stopped || near) && furthest_user(judge, evidence, frame, index, holder->claim) >
                                    CLEARLY_FURTHER * holder->distance;
}

static void see_displaced(Judge *judge, const Evidence *evidence, const Frame *frame,
                          Index subject) {
    const Index index = subject_policy(judge->mission, subject);
    const HolderState holder = sim_holder(judge->sim, subject);
    if (holder.members == 0 || holder.viewer == NONE ||
        holder.members > judge->mission->policies[index].bands[holder.claim].cap ||
        !matters(judge, evidence, frame, index, &holder)) {
        return;
    }
    Refusals *refusals = &evidence->policies[index];
    if (refusals->tally.count == 0) {
        refusals->band = holder.claim;
        refusals->users = name_users(judge, evidence, index, holder.claim);
    }
    refusals->short_now =
        (refusals->tally.last_frame == frame->index ? refusals->short_now : 0) + holder.members;
    refusals->shortfall =
        refusals->short_now > refusals->shortfall ? refusals->short_now : refusals->shortfall;
    tally_add(judge, &refusals->tally, frame, holder.first,
              (Occasion){subject, {CAUSE_PLAYER, holder.viewer}, holder.distance});
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    Indexes *displaced = &evidence->displaced;
    for (size_t i = 0; i < frame->band_change_count; i++) {
        const BandChange *change = &frame->band_changes[i];
        if (change->to != change->claim && !evidence->listed[change->subject]) {
            evidence->listed[change->subject] = true;
            displaced->items[displaced->count++] = change->subject;
        }
    }
    if (frame->index < evidence->next_look) {
        return;
    }
    evidence->next_look =
        frame->index + (int64_t)(SECONDS_BETWEEN_LOOKS * judge->mission->settings.frame_rate);
    size_t kept = 0;
    for (size_t i = 0; i < displaced->count; i++) {
        const Index subject = displaced->items[i];
        const HolderBands bands = sim_holder_bands(judge->sim, subject);
        evidence->listed[subject] = bands.band != bands.claim;
        if (evidence->listed[subject]) {
            displaced->items[kept++] = subject;
            see_displaced(judge, evidence, frame, subject);
        }
    }
    displaced->count = kept;
}

static void prescribe(Judge *judge, Verdict *verdict, Index index, const Refusals *refusals) {
    static const double HIGHER[] = {1, 1.5, 3};
    const Policy *policy = &judge->mission->policies[index];
    if (policy->overflow == OVERFLOW_REFUSE) {
        PolicyDraft *draft = policy_draft(&judge->arena, policy);
        draft->policy.overflow = OVERFLOW_DEMOTE;
        verdict_offer_policy(verdict, index, draft);
    }
    for (size_t i = 0; i < COUNT_OF(HIGHER); i++) {
        PolicyDraft *draft = policy_draft(&judge->arena, policy);
        Band *band = &draft->bands[refusals->band];
        band->cap = ceil(knob_round_up((band->cap + (double)refusals->shortfall) * HIGHER[i]));
        verdict_offer_policy(verdict, index, draft);
    }
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (Index i = 0; i < judge->mission->policy_count; i++) {
        const Refusals *refusals = &evidence->policies[i];
        const Tally *tally = &refusals->tally;
        if (tally->count == 0) {
            continue;
        }
        const Band *band = &judge->mission->policies[i].bands[refusals->band];
        Finding *finding = findings_add(
            judge->findings, RULE_CAP_KEEPS_OUT, node_place_of(band->node, "cap"),
            "the cap of %s on band \"%s\" kept %s out, %s from a player; first %s%s%s",
            words_amount(&judge->arena, band->cap), band->id, tally_who(judge, tally),
            tally_range(judge, tally), tally_when(judge, tally),
            *refusals->users != '\0' ? ", when it was used up by " : "", refusals->users);
        prescribe(judge, tally_raise(judge, tally, finding, cause_in(FAMILY_POLICY, i)), i,
                  refusals);
        finding->count = tally->member_count;
    }
}

const ReplayRule CAP_KEEPS_OUT_RULE = {start, see, finish};

static void check_band(Linter *linter, Index policy, const Band *band, const Index *sizes) {
    const Mission *mission = linter->mission;
    Indexes groups = {0};
    Index largest = 0;
    for (Index i = 0; i < mission->group_count; i++) {
        if (mission->groups[i].policy == policy && sizes[i] > band->cap) {
            ARRAY_PUSH(&groups, i);
            largest = sizes[i] > largest ? sizes[i] : largest;
        }
    }
    if (groups.count > 0) {
        Finding *finding = findings_add(
            linter->findings, RULE_CAP_TOO_SMALL, node_place_of(band->node, "cap"),
            "band \"%s\" has a cap of %s, so a group of up to %s can never be in it: %s", band->id,
            words_amount(linter->arena, band->cap), words_amount(linter->arena, largest),
            words_subjects(linter->arena, mission, &groups, USERS_NAMED));
        findings_set_help(linter->findings, finding, "Raise the cap to %d, or split the groups.",
                          (int)largest);
        linter_cover(linter, finding, &groups);
    }
}

void lint_cap_too_small(Linter *linter) {
    const Mission *mission = linter->mission;
    Index *sizes = ARENA_NEW(linter->arena, Index, (size_t)mission->group_count);
    for (Index i = 0; i < mission->entity_count && mission->policy_count > 0; i++) {
        const Index holder = linter->snapshot->entities[i].role.holder;
        if (holder != NONE && subject_is_group(mission, holder)) {
            sizes[holder]++;
        }
    }
    for (Index i = 0; i < mission->policy_count; i++) {
        for (Index j = 0; j <= policy_last_capped_band(&mission->policies[i]); j++) {
            check_band(linter, i, &mission->policies[i].bands[j], sizes);
        }
    }
}
