/* Each reason's limit, and the keys that it comes from. */
#include "report/why/grounds.h"

#include "base/number.h"
#include "model/knob.h"
#include "model/subject.h"

#include <assert.h>
#include <string.h>

static const char *const SENTENCES[REASON_COUNT] = {
    "",
#define REASON(name, ruler, sentence) sentence,
#include "sim/reasons.def"
#undef REASON
};

typedef struct {
    Arena *arena;
    const Mission *mission;
    const Settings *settings;
    Decision decision;
    Grounds grounds;
} Brief;

static const char *number(const Brief *brief, double value) {
    return isfinite(value) ? arena_text(brief->arena, number_text(value).text) : "null";
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static Citation *cite(Brief *brief, const char *key, const char *value, const Node *node) {
    assert(brief->grounds.citation_count < MOST_CITATIONS);
    Citation *citation = &brief->grounds.citations[brief->grounds.citation_count++];
    *citation = (Citation){key, value, node != NULL ? node_place(node) : NO_PLACE, NULL};
    return citation;
}

static void cite_setting(Brief *brief, const char *key, const char *value) {
    cite(brief, key, value, node_follow(brief->mission->document, key))->editor =
        editor_where(brief->settings->game, key);
}

/* Where a subject lacks the key, the subject itself is the place to add it. */
static void cite_own(Brief *brief, Index subject, const char *key, const char *value) {
    const char *owner = subject_is_group(brief->mission, subject) ? "group" : "entity";
    Citation *citation = cite(brief, key, value, NULL);
    citation->place = node_place_of(subject_node(brief->mission, subject), key);
    citation->editor =
        editor_where(brief->settings->game, arena_format(brief->arena, "%s.%s", owner, key));
}

static const Entity *source_entity(const Brief *brief) {
    return subject_entity(brief->mission, brief->decision.source);
}

static const Policy *policy_of_band(const Brief *brief, int32_t band) {
    return &brief->mission->policies[band / LIMIT_BANDS];
}

static void cite_policy(Brief *brief, const char *key, double value) {
    const Policy *policy = policy_of_band(brief, brief->decision.value);
    cite(brief, arena_format(brief->arena, "%s.%s", policy->id, key), number(brief, value),
         node_find(policy->node, key));
}

static void cite_band(Brief *brief, int32_t band, const char *key, const char *value) {
    const Band *item = band_of_number(brief->mission, band);
    const char *path =
        arena_format(brief->arena, "%s.%s.%s", policy_of_band(brief, band)->id, item->id, key);
    cite(brief, path, value, NULL)->place = node_place_of(item->node, key);
}

static void cite_band_state(Brief *brief) {
    const int32_t band = brief->decision.detail;
    cite_band(brief, band, "state", BAND_STATE_NAMES[band_of_number(brief->mission, band)->state]);
}

/* Returns whether one of the events does. */
static bool cite_creation(Brief *brief, const Event *events, Index count, const Trigger *trigger) {
    const Index entity = subject_entity_index(brief->mission, brief->decision.source);
    for (const Event *event = events; count > 0; event++, count--) {
        if (event->type == EVENT_CREATE &&
            event_names(event, entity, source_entity(brief)->group)) {
            const char *when =
                trigger != NULL ? arena_format(brief->arena, "when trigger %s fires",
                                               trigger_label(brief->arena, trigger))
                                : arena_format(brief->arena, "at %s s", number(brief, event->time));
            cite(brief, "create", when, NULL)->place = event->place;
            return true;
        }
    }
    return false;
}

static void ground_awaited(Brief *brief) {
    const Mission *mission = brief->mission;
    bool found = cite_creation(brief, mission->events, mission->event_count, NULL);
    for (Index i = 0; i < mission->trigger_count && !found; i++) {
        const Trigger *trigger = &mission->triggers[i];
        found = cite_creation(brief, trigger->events, trigger->event_count, trigger);
    }
}

static void ground_drawn_out(Brief *brief) {
    const Entity *entity = source_entity(brief);
    const Index subjects[] = {brief->decision.source, entity->group};
    for (size_t i = 0; i < COUNT_OF(subjects) && subjects[i] != NONE; i++) {
        double chance = 1;
        if (node_read_number(node_find(subject_node(brief->mission, subjects[i]), "chance"),
                             &chance)) {
            cite_own(brief, subjects[i], "chance", number(brief, chance));
        }
    }
    cite_setting(brief, "seed", number(brief, brief->settings->seed));
}

/* An event may have changed the key since; it is then the occasion of the last change. */
static void cite_if_unchanged(Brief *brief, const char *key, bool written) {
    if (!written) {
        cite_own(brief, brief->decision.source, key, "false");
    }
}

static void ground_unflagged(Brief *brief) {
    const Index subject = brief->decision.source;
    if (subject != NONE) {
        cite_if_unchanged(brief, "dynamic",
                          subject_is_group(brief->mission, subject)
                              ? brief->mission->groups[subject].dynamic
                              : source_entity(brief)->dynamic);
    }
}

static void ground_reach(Brief *brief) {
    const Activation *activation = &brief->settings->activation;
    const Kind kind = (Kind)(brief->decision.detail / 2);
    const bool moving = brief->decision.detail % 2 == 1;
    const double reach = brief->grounds.limit = activation_reach(brief->settings, kind, moving);
    cite_setting(brief, knob_distance_key(kind), number(brief, activation->distances[kind]));
    if (moving) {
        cite_setting(brief, knob_key(KNOB_MOVING_MULTIPLIER),
                     number(brief, activation->moving_multiplier));
    }
    if (activation->limit_to_view && reach == brief->settings->view.distance) {
        cite_setting(brief, knob_key(KNOB_VIEW_DISTANCE), number(brief, reach));
    }
    if (activation->shape == SHAPE_SQUARE) {
        cite_setting(brief, "activation.shape", "square");
    }
}

/* `keeps`: the holder claims the band already. */
static void ground_band_limit(Brief *brief, int32_t number_of_band, bool keeps) {
    const Band *band = band_of_number(brief->mission, number_of_band);
    const Policy *policy = policy_of_band(brief, number_of_band);
    const bool by_leave = keeps && band->leave != band->within;
    brief->grounds.limit = by_leave ? band->leave : band->within;
    cite_band(brief, number_of_band, by_leave ? "leave" : "within",
              number(brief, brief->grounds.limit));
    if (band->within_in_view >= 0) {
        cite_band(brief, number_of_band, "within_in_view", number(brief, band->within_in_view));
    }
    if (policy->poll > 0) {
        cite_policy(brief, "poll", policy->poll);
        brief->grounds.sentence =
            arena_format(brief->arena, "%s That is as of the last poll.", brief->grounds.sentence);
    }
}

static void ground_band(Brief *brief) {
    const int32_t band = brief->decision.value;
    const int32_t other = brief->decision.detail;
    const Policy *policy = policy_of_band(brief, band);
    switch (brief->decision.reason) {
    case REASON_BAND_HOLDS:
        ground_band_limit(brief, band, true);
        break;
    case REASON_BAND_FULL:
        ground_band_limit(brief, other, true);
        cite_band(brief, other, "cap", number(brief, band_of_number(brief->mission, other)->cap));
        break;
    case REASON_BAND_ENTERING:
        ground_band_limit(brief, other, false);
        cite_policy(brief, "enter_delay", policy->enter_delay);
        break;
    case REASON_BAND_LEAVING:
        ground_band_limit(brief, band, true);
        cite_policy(brief, "leave_delay", policy->leave_delay);
        break;
    default:
        if (policy->band_count > 1) {
            ground_band_limit(brief, band - 1, false);
        }
    }
}

static void cite_think(Brief *brief, const char *key, const char *value) {
    const Index subject = brief->decision.source;
    if (subject != NONE && node_follow(subject_node(brief->mission, subject), key) != NULL) {
        cite_own(brief, subject, key, value);
    } else {
        cite_setting(brief, key, value);
    }
}

static void ground_thinking(Brief *brief) {
    const Reason reason = brief->decision.reason;
    const Think *think =
        brief->decision.source != NONE ? &source_entity(brief)->think : &brief->settings->think;
    if (reason == REASON_THINKS_IN_VIEW) {
        cite_think(brief, "think.full_rate_in_view", "true");
        return;
    }
    if (reason_ruler(reason) != RULER_NONE) {
        const int32_t step = brief->decision.detail;
        brief->grounds.limit = think_band_end(think, reason == REASON_THINKS_FAR ? step - 1 : step);
    }
    if (reason != REASON_NOT_INTERLEAVED) {
        cite_think(brief, knob_key(KNOB_THINK_MIN), number(brief, think->min_distance));
        cite_think(brief, knob_key(KNOB_THINK_MAX), number(brief, think->max_distance));
    }
    if (reason != REASON_RANGE_INVERTED) {
        cite_think(brief, knob_key(KNOB_MAX_FRAMES), number(brief, think->max_frames));
    }
}

static void ground_mode(Brief *brief) {
    const ScheduleLod *lod = &brief->settings->schedule_lod;
    const bool sticks = brief->decision.reason == REASON_MODE_STICKS;
    brief->grounds.limit = sticks ? lod->full_distance : lod->simplified_distance;
    cite_setting(brief, knob_key(sticks ? KNOB_FULL_DISTANCE : KNOB_SIMPLIFIED_DISTANCE),
                 number(brief, brief->grounds.limit));
    if (sticks) {
        cite_setting(brief, knob_key(KNOB_HYSTERESIS), "true");
    }
}

static void ground_command(Brief *brief) {
    const ScheduleLod *lod = &brief->settings->schedule_lod;
    const Reason reason = brief->decision.reason;
    if (reason == REASON_RESTS) {
        cite_setting(brief, "schedule_lod.suppress_animation", truth(lod->suppress_animation));
    } else if (reason == REASON_JUMPS || reason == REASON_STRANDED) {
        cite_setting(brief, knob_key(KNOB_TELEPORT), truth(lod->teleport));
    }
    if (!lod->issue_commands) {
        cite_setting(brief, "schedule_lod.issue_commands", "false");
    }
}

/* The level with this many nearer ones, should they be out of order. */
static void cite_level(Brief *brief, Index nearer) {
    const Entity *entity = source_entity(brief);
    const Level *levels = entity->detail.levels;
    const Node *node = node_first(node_find(entity->node, "levels"));
    for (Index i = 0; i < entity->detail.level_count; i++) {
        Index rank = 0;
        for (Index other = 0; other < entity->detail.level_count; other++) {
            rank += levels[other].distance < levels[i].distance ||
                    (other < i && levels[other].distance == levels[i].distance);
        }
        if (rank == nearer) {
            brief->grounds.limit = levels[i].distance;
            cite(brief, arena_format(brief->arena, "levels[%d].distance", i),
                 number(brief, levels[i].distance), node_find(node, "distance"));
            return;
        }
        node = node != NULL ? node->next : NULL;
    }
}

static void ground_level(Brief *brief) {
    const Detail *detail = &source_entity(brief)->detail;
    const int32_t level = brief->decision.value;
    if (level != LEVEL_HIDDEN) {
        cite_level(brief, brief->decision.reason == REASON_LEVEL_IS_LAST ? level - 1 : level);
    }
    if (isfinite(detail->hide_distance) && !(brief->grounds.limit <= detail->hide_distance)) {
        brief->grounds.limit = detail->hide_distance;
        cite_own(brief, brief->decision.source, "hide_distance",
                 number(brief, detail->hide_distance));
    }
}

/* The limit is that of the next part to load, or of the full mesh once it has. */
static void ground_load(Brief *brief) {
    const Settings *settings = brief->settings;
    const Detail *detail = &source_entity(brief)->detail;
    const bool of_full_mesh = brief->decision.value != MESH_UNLOADED && detail->level_count > 0;
    brief->grounds.limit =
        six_pixel_distance(settings, detail->size, 1) * settings->streaming.detail;
    brief->grounds.ceiling = sight_distance(settings);
    cite_own(brief, brief->decision.source, "size", number(brief, detail->size));
    cite_setting(brief, knob_key(KNOB_DETAIL), number(brief, settings->streaming.detail));
    if (of_full_mesh && detail->levels[0].distance < brief->grounds.ceiling) {
        const Node *first = node_first(node_find(source_entity(brief)->node, "levels"));
        brief->grounds.ceiling = detail->levels[0].distance;
        cite(brief, "levels[0].distance", number(brief, brief->grounds.ceiling),
             node_find(first, "distance"));
    } else if (brief->grounds.limit > brief->grounds.ceiling) {
        cite_setting(brief,
                     settings->view.fog < settings->view.distance ? "view.fog" : "view.distance",
                     number(brief, brief->grounds.ceiling));
    }
    if (brief->decision.reason == REASON_QUEUED) {
        cite_setting(brief, knob_key(KNOB_LOAD_RATE), number(brief, settings->streaming.load_rate));
    }
}

/* Only while it still has the owner that was written. */
static void ground_owner(Brief *brief, const char *const *machines) {
    const Index subject = brief->decision.source;
    if (subject == NONE) {
        return;
    }
    const char *written = subject_is_group(brief->mission, subject)
                              ? brief->mission->groups[subject].owner
                              : source_entity(brief)->owner;
    if (written != NULL && strcmp(written, machines[brief->decision.value]) == 0) {
        cite_own(brief, subject, "owner", written);
    }
}

static void ground_block(Brief *brief) {
    const Schedule *schedule = &brief->mission->schedules[brief->decision.source];
    cite(brief, "schedule", schedule->id, schedule->blocks[brief->decision.value].node);
}

static void ground_not_simulated(Brief *brief) {
    if (brief->decision.source != NONE) {
        cite_if_unchanged(brief, "simulated", source_entity(brief)->simulated);
    }
}

static void ground_unplayed(Brief *brief) {
    cite_own(brief, brief->decision.source, "playable", "true");
}

static void ground_activation_off(Brief *brief) {
    cite_setting(brief, "activation.enabled", "false");
}

static void ground_band_interval(Brief *brief) {
    const int32_t band = brief->decision.detail;
    cite_band(brief, band, "every", number(brief, band_of_number(brief->mission, band)->every));
}

static void (*const GROUNDERS[REASON_COUNT])(Brief *brief) = {
    [REASON_UNPLAYED] = ground_unplayed,
    [REASON_DRAWN_OUT] = ground_drawn_out,
    [REASON_AWAITED] = ground_awaited,
    [REASON_BAND_REMOVES] = cite_band_state,
    [REASON_BAND_FREEZES] = cite_band_state,
    [REASON_NOT_SIMULATED] = ground_not_simulated,
    [REASON_ACTIVATION_OFF] = ground_activation_off,
    [REASON_UNFLAGGED] = ground_unflagged,
    [REASON_GROUP_UNFLAGGED] = ground_unflagged,
    [REASON_IN_REACH] = ground_reach,
    [REASON_OUT_OF_REACH] = ground_reach,
    [REASON_GROUP_IN_REACH] = ground_reach,
    [REASON_GROUP_OUT_OF_REACH] = ground_reach,
    [REASON_BAND_HOLDS] = ground_band,
    [REASON_BAND_IS_LAST] = ground_band,
    [REASON_BAND_FULL] = ground_band,
    [REASON_BAND_ENTERING] = ground_band,
    [REASON_BAND_LEAVING] = ground_band,
    [REASON_THINKS_BY_BAND] = ground_band_interval,
    [REASON_NOT_INTERLEAVED] = ground_thinking,
    [REASON_RANGE_INVERTED] = ground_thinking,
    [REASON_THINKS_IN_VIEW] = ground_thinking,
    [REASON_THINKS_NEAR] = ground_thinking,
    [REASON_THINKS_BETWEEN] = ground_thinking,
    [REASON_THINKS_FAR] = ground_thinking,
    [REASON_BLOCK_HOLDS] = ground_block,
    [REASON_BLOCK_RUNS_ON] = ground_block,
    [REASON_MODE_BY_BAND] = cite_band_state,
    [REASON_MODE_NEAR] = ground_mode,
    [REASON_MODE_FAR] = ground_mode,
    [REASON_MODE_STICKS] = ground_mode,
    [REASON_UNDER_WAY] = ground_command,
    [REASON_RESTS] = ground_command,
    [REASON_JUMPS] = ground_command,
    [REASON_STRANDED] = ground_command,
    [REASON_LEVEL_WITHIN] = ground_level,
    [REASON_LEVEL_IS_LAST] = ground_level,
    [REASON_LEVEL_HIDDEN] = ground_level,
    [REASON_LOADED] = ground_load,
    [REASON_NOT_NEEDED] = ground_load,
    [REASON_QUEUED] = ground_load};

Grounds grounds_bare(Reason reason) {
    return (Grounds){.sentence = SENTENCES[reason], .limit = NAN, .ceiling = INFINITY};
}

Grounds grounds_of(const Wording *wording, Decision decision) {
    Brief brief = {wording->arena, wording->mission, &wording->mission->settings, decision,
                   grounds_bare(decision.reason)};
    if (GROUNDERS[decision.reason] != NULL) {
        GROUNDERS[decision.reason](&brief);
    } else if (decision.reason >= REASON_OWNED_BY_PLAYER) {
        ground_owner(&brief, wording->machines);
    }
    return brief.grounds;
}
