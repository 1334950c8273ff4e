/* How a decision's value, and what changed it, are spelt. */
#include "report/why/grounds.h"

#include "base/number.h"
#include "model/words.h"
#include "report/replay/event_rows.h"

const char *const TOPIC_NAMES[TOPIC_COUNT] = {"presence", "activation", "band",    "thinking",
                                              "block",    "mode",       "command", "level",
                                              "load",     "owner"};

const char *decision_value(const Wording *wording, Topic topic, Decision decision) {
    const int32_t value = decision.value;
    if (value == NONE) {
        return NULL;
    }
    switch (topic) {
    case TOPIC_PRESENCE:
        return value != 0 ? "present" : "absent";
    case TOPIC_ACTIVATION:
        return value != 0 ? "active" : "frozen";
    case TOPIC_BAND:
        return band_of_number(wording->mission, value)->id;
    case TOPIC_MODE:
        return MODE_NAMES[value];
    case TOPIC_COMMAND:
        return COMMAND_NAMES[value];
    case TOPIC_LOAD:
        return MESH_NAMES[value];
    case TOPIC_OWNER:
        return wording->machines[value];
    default:
        return value == LEVEL_HIDDEN ? "hidden" : arena_format(wording->arena, "%d", value);
    }
}

static const char *block_phrase(const Wording *wording, const Block *block) {
    Arena *arena = wording->arena;
    return arena_format(
        arena, "%s%sat %s, %s to %s", block->activity != NULL ? block->activity : "",
        block->activity != NULL ? " " : "", wording->mission->locations[block->location].id,
        clock_text(arena, block->from), clock_text(arena, block->to));
}

static const char *no_value_phrase(Topic topic, Reason reason) {
    if (reason == REASON_ASLEEP) {
        return "none while frozen";
    }
    /* Only absence takes these away. */
    const bool is_absent = topic == TOPIC_ACTIVATION || topic >= TOPIC_LEVEL;
    return is_absent ? "absent" : "none";
}

const char *decision_phrase(const Wording *wording, Topic topic, Decision decision) {
    const Mission *mission = wording->mission;
    const char *value = decision_value(wording, topic, decision);
    if (value == NULL) {
        return no_value_phrase(topic, decision.reason);
    }
    if (topic == TOPIC_THINKING) {
        return decision.value == 1 ? "every frame"
                                   : arena_format(wording->arena, "every %s frames", value);
    }
    if (topic == TOPIC_BLOCK && decision.source != NONE) {
        return block_phrase(wording, &mission->schedules[decision.source].blocks[decision.value]);
    }
    if (topic == TOPIC_COMMAND && decision.detail != NONE) {
        const bool is_there = decision.reason == REASON_ARRIVED || decision.reason == REASON_RESTS;
        const char *way = decision.reason == REASON_STRANDED ? "away from" : "to";
        return arena_format(wording->arena, "%s %s %s", value, is_there ? "at" : way,
                            mission->locations[decision.detail].id);
    }
    return value;
}

static const char *event_phrase(const Wording *wording, Occasion occasion) {
    Arena *arena = wording->arena;
    const char *text = arena_format(arena, "by the event %s", EVENT_NAMES[occasion.cause.index]);
    if (occasion.trigger != NULL) {
        text =
            arena_format(arena, "%s of trigger %s", text, trigger_label(arena, occasion.trigger));
    }
    return occasion.event != NULL && occasion.event->place.source != NULL
               ? arena_format(arena, "%s (%s)", text, place_text(arena, occasion.event->place))
               : text;
}

const char *occasion_phrase(const Wording *wording, Occasion occasion) {
    const Index index = occasion.cause.index;
    if (!occasion.is_known) {
        return NULL;
    }
    switch (occasion.cause.kind) {
    case CAUSE_PLAYER:
        return arena_format(wording->arena, "by %s",
                            words_player(wording->arena, wording->recording, index));
    case CAUSE_ENTITY:
        return arena_format(wording->arena, "by the enemy %s",
                            wording->mission->entities[index].id);
    case CAUSE_EVENT:
        return event_phrase(wording, occasion);
    case CAUSE_MEMORY:
        return "for the memory budget";
    case CAUSE_CAP:
        return "by a cap";
    case CAUSE_CLOCK:
        return "by the clock";
    default:
        return NULL;
    }
}
