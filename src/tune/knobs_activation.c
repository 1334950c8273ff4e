/* A frozen entity is not moving, so it wakes at the plain distance for its kind: that distance must
 * pass the furthest from which any flagged AI of the kind can be seen. */
#include "tune/knobs.h"

#include "model/words.h"

/* A patrol that wakes at the edge of its reach and walks away stays awake this long. */
static const double GRACE_SECONDS = 10;

/* What flagging one or more subjects asks of each kind's distance. */
typedef struct {
    double seen[AI_KINDS];    /* 0 where there is no AI of the kind */
    bool patrols;             /* one of the vehicles has a route */
    double one_way[AI_KINDS]; /* the longest such route */
    bool far_acting[AI_KINDS];
    double enemy[AI_KINDS]; /* how far off the enemies are who keep them awake */
    double top_speed[AI_KINDS];
} Needs;

/* A parked vehicle looks the same frozen, but its crew do not. */
static double seen_frozen_from(const Tuner *tuner, Index entity) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    const Role *role = &tuner->snapshot->entities[entity].role;
    /* With no range given, a gun that is newly frozen must be out of sight of those it could hit.
     */
    const bool may_fire =
        knobs_want_range(tuner) && !tuner->snapshot->subjects[role->subject].flagged;
    if (role_shows_freezing(role) || (may_fire && role->kind == KIND_VEHICLE)) {
        return snapshot_seen_distance(tuner->snapshot, entity, tuner->zoom);
    }
    const Entity crew = {.detail.size = NAN};
    return seen_distance(settings, apparent_size(settings, &crew, KIND_CHARACTER), tuner->zoom);
}

static double distance_to_enemy(const Snapshot *snapshot, const SnapshotSubject *subject,
                                const SnapshotEntity *one) {
    if (subject->enemy == NONE) {
        return 0;
    }
    return smaller(one->reach, activation_distance(&snapshot->mission->settings, one->position,
                                                   snapshot->entities[subject->enemy].position));
}

static void add_needs(const Tuner *tuner, Index index, Needs *needs) {
    const SnapshotSubject *subject = &tuner->snapshot->subjects[index];
    const Route *measured[AI_KINDS] = {NULL, NULL};
    for (Index i = 0; i < subject->member_count; i++) {
        const Index entity = subject->members[i];
        const SnapshotEntity *one = &tuner->snapshot->entities[entity];
        if (!role_is_ai(&one->role)) {
            continue;
        }
        const Kind kind = role_reach_kind(&one->role);
        needs->seen[kind] = larger(needs->seen[kind], seen_frozen_from(tuner, entity));
        needs->patrols |= kind == KIND_VEHICLE && role_shows_freezing(&one->role);
        needs->one_way[kind] = larger(needs->one_way[kind], one->one_way_length);
        needs->enemy[kind] =
            larger(needs->enemy[kind], distance_to_enemy(tuner->snapshot, subject, one));
        needs->far_acting[kind] |= (tuner->snapshot->mission->entities[entity].traits &
                                    (TRAITS_LONG_RANGE | TRAIT_AIRCRAFT)) != 0;
        if (one->route != measured[kind]) {
            needs->top_speed[kind] = larger(needs->top_speed[kind], route_top_speed(one->route));
            measured[kind] = one->route;
        }
    }
}

static Needs needs_of(const Tuner *tuner, Index subject) {
    Needs needs = {0};
    add_needs(tuner, subject, &needs);
    return needs;
}

static bool is_candidate(const Tuner *tuner, Index subject) {
    return subject_could_be_flagged(tuner->snapshot, tuner->obstacles, subject) &&
           !tuner->spared[subject];
}

static Needs needs_of_flagged(const Tuner *tuner) {
    Needs needs = {0};
    for (Index i = 0; i < tuner->snapshot->subject_count; i++) {
        if (tuner->snapshot->subjects[i].flagged) {
            add_needs(tuner, i, &needs);
        }
    }
    return needs;
}

static bool may_shorten(const Tuner *tuner) {
    return !tuner->not_lower[FAMILY_ACTIVATION] && !knobs_want_range(tuner);
}

typedef struct {
    double distance;
    const char *reason;
} Least;

static void raise_least(const Tuner *tuner, Least *least, double distance, const char *what,
                        double figure) {
    if (distance > least->distance) {
        const Settings *settings = &tuner->snapshot->mission->settings;
        *least = (Least){distance, arena_format(tuner->arena, "%s %s", what,
                                                words_distance(tuner->arena, settings, figure))};
    }
}

/* The distance that a kind must keep for reasons other than sight. */
static Least kept_distance(const Tuner *tuner, const Needs *flagged, Kind kind) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    const double current = settings->activation.distances[kind];
    Least least = {flagged->far_acting[kind] || !may_shorten(tuner) ? current : 0, NULL};
    if (flagged->one_way[kind] > 0) {
        const double reach =
            flagged->one_way[kind] / larger(1, settings->activation.moving_multiplier);
        raise_least(tuner, &least, smaller(current, knob_round_beyond(settings, reach)),
                    "flagged AI must stay within reach on a one-way route of",
                    flagged->one_way[kind]);
    }
    if (flagged->enemy[kind] > 0) {
        raise_least(tuner, &least,
                    smaller(current, knob_round_beyond(settings, flagged->enemy[kind])),
                    "flagged AI must go on fighting enemies at", flagged->enemy[kind]);
    }
    const double step = game_traits(settings->game)->distance_step;
    const double range = step > 0 ? ceil(tuner->range / step) * step : tuner->range;
    raise_least(tuner, &least, current >= tuner->range ? smaller(current, range) : range,
                "players fight out to", tuner->range);
    return least;
}

/* How far off the subjects to be flagged may be visible. */
static double allowed_sight(const Tuner *tuner, const Needs *flagged, Kind kind, bool widen) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    if (tuner->pinned[knob_of_distance(kind)]) {
        const double pinned = settings->activation.distances[kind];
        return pinned < tuner->range ? 0 : pinned - tuner->stride;
    }
    double least = INFINITY;
    double most = 0;
    for (Index i = 0; i < tuner->snapshot->subject_count; i++) {
        const double seen = is_candidate(tuner, i) ? needs_of(tuner, i).seen[kind] : 0;
        least = seen > 0 ? smaller(least, seen) : least;
        most = larger(most, seen);
    }
    const double given =
        larger(flagged->seen[kind], kept_distance(tuner, flagged, kind).distance - tuner->stride);
    if (tuner->not_widen) {
        return given;
    }
    if (widen) {
        return larger(given, most);
    }
    return flagged->seen[kind] > 0 ? given : larger(given, smaller(least, most));
}

/* Returns the needs of all that is flagged afterwards. */
static Needs choose_flags(const Tuner *tuner, const Needs *flagged, uint32_t choice,
                          Proposal *proposal) {
    const double allowed[AI_KINDS] = {
        allowed_sight(tuner, flagged, KIND_CHARACTER, (choice & 1U) != 0),
        allowed_sight(tuner, flagged, KIND_VEHICLE, (choice & 2U) != 0)};
    Needs all = *flagged;
    Indexes flags = {0};
    for (Index i = 0; i < tuner->snapshot->subject_count; i++) {
        if (!is_candidate(tuner, i)) {
            continue;
        }
        const Needs own = needs_of(tuner, i);
        if (own.seen[KIND_CHARACTER] <= larger(0, allowed[KIND_CHARACTER]) &&
            own.seen[KIND_VEHICLE] <= larger(0, allowed[KIND_VEHICLE])) {
            ARRAY_PUSH(&flags, i);
            add_needs(tuner, i, &all);
        }
    }
    proposal->flags = arena_adopt(tuner->arena, flags.items);
    proposal->flag_count = flags.count;
    return all;
}

static double choose_distance(const Tuner *tuner, const Needs *flagged, const Needs *all, Kind kind,
                              Proposal *proposal) {
    const double current = tuner->snapshot->mission->settings.activation.distances[kind];
    if (all->seen[kind] == 0 || tuner->pinned[knob_of_distance(kind)]) {
        return current;
    }
    const char *parked = all->seen[kind] > flagged->seen[kind] && knobs_want_range(tuner)
                             ? "crewed vehicles"
                             : "the crews of parked vehicles";
    const char *vehicles = all->patrols ? "vehicles with routes" : parked;
    Least least = kept_distance(tuner, flagged, kind);
    const double hidden = knobs_distance(tuner, knobs_clearance(tuner, all->seen[kind]), current);
    if (hidden > least.distance || least.reason == NULL) {
        least = (Least){larger(hidden, least.distance),
                        knobs_seen_reason(tuner, kind == KIND_CHARACTER ? "characters" : vehicles,
                                          all->seen[kind])};
    }
    const bool too_short =
        flagged->seen[kind] > 0 &&
        (current < tuner->range || current <= knobs_clearance(tuner, flagged->seen[kind]));
    knobs_turn(tuner, proposal, knob_of_distance(kind),
               (KnobChange){least.reason, current, least.distance, too_short});
    return least.distance;
}

static void choose_multiplier(const Tuner *tuner, const Needs *all, const double *distances,
                              Proposal *proposal) {
    const double current = tuner->snapshot->mission->settings.activation.moving_multiplier;
    double extra = 0;
    bool may_lower = may_shorten(tuner);
    for (Kind kind = KIND_CHARACTER; kind <= KIND_VEHICLE; kind++) {
        extra = larger(extra, distances[kind] > 0
                                  ? all->top_speed[kind] * GRACE_SECONDS / distances[kind]
                                  : 0);
        may_lower &=
            all->one_way[kind] == 0 && !(all->far_acting[kind] && all->top_speed[kind] > 0);
    }
    const double wanted = (10 + ceil(extra * 10)) / 10;
    if (extra > 0 && (current < 1 || (wanted < current && may_lower))) {
        knobs_turn(tuner, proposal, KNOB_MOVING_MULTIPLIER,
                   (KnobChange){current < 1
                                    ? "below 1, a patrol freezes in sight as soon as it moves"
                                    : "it only keeps awake what is awake already, and this much "
                                      "stops patrols from flickering",
                                current, wanted, current < 1});
    }
}

static void choose_limit(const Tuner *tuner, const Needs *flagged, const Needs *all,
                         const double *distances, Proposal *proposal) {
    const Settings *settings = &tuner->snapshot->mission->settings;
    const double seen = larger(all->seen[KIND_CHARACTER], all->seen[KIND_VEHICLE]);
    const double seen_before = larger(flagged->seen[KIND_CHARACTER], flagged->seen[KIND_VEHICLE]);
    if (!settings->activation.limit_to_view || seen == 0) {
        return;
    }
    /* Where the limit holds a longer distance in, lifting it would wake far more than is seen. */
    const double needed = knob_round_beyond(settings, knobs_clearance(tuner, seen));
    const bool holds_in =
        !may_shorten(tuner) && larger(distances[KIND_CHARACTER], distances[KIND_VEHICLE]) > needed;
    if (tuner->range > settings->view.distance) {
        knobs_turn(tuner, proposal, KNOB_LIMIT_TO_VIEW,
                   (KnobChange){"players fight beyond the view distance", 1, 0, seen_before > 0});
    } else if (!holds_in && knobs_clearance(tuner, seen) >= settings->view.distance) {
        knobs_turn(
            tuner, proposal, KNOB_LIMIT_TO_VIEW,
            (KnobChange){"AI can be seen as far as the view distance, so they must wake beyond it",
                         1, 0, knobs_clearance(tuner, seen_before) >= settings->view.distance});
    }
}

void knobs_choose_activation(const Tuner *tuner, uint32_t choice, Proposal *proposal) {
    if (!flags_take_effect(&tuner->snapshot->mission->settings)) {
        return;
    }
    const Needs flagged = needs_of_flagged(tuner);
    const Needs all = choose_flags(tuner, &flagged, choice, proposal);
    const double distances[AI_KINDS] = {
        choose_distance(tuner, &flagged, &all, KIND_CHARACTER, proposal),
        choose_distance(tuner, &flagged, &all, KIND_VEHICLE, proposal)};
    choose_multiplier(tuner, &all, distances, proposal);
    choose_limit(tuner, &flagged, &all, distances, proposal);
}
