/* What each entity or player on a page is, on every stop: its first values and their changes. With
 * too many changes it first sheds a channel that it can spare, and then widens the stride of the
 * stops. It stays exact on what is left. */
#ifndef LODLINT_REPORT_MAP_HISTORY_H
#define LODLINT_REPORT_MAP_HISTORY_H

#include "base/name_map.h"
#include "report/json_writer.h"
#include "report/map/stops.h"
#include "sim/decision.h"

/* These enums are repeated in web/history.js. */
enum {
    CHANNEL_STATE, /* in a replay only of a player: an entity's follows from its activation */
    CHANNEL_KIND,
    CHANNEL_GROUP,
    CHANNEL_RIDES,
    CHANNEL_COST_NS, /* in a replay, of one update; in a survey, of a frame */

    CHANNEL_ENEMY,        /* 1 more than the row of the one in reach, or 0 */
    CHANNEL_EXPLANATIONS, /* one for each Topic */
    REPLAY_CHANNEL_COUNT = CHANNEL_EXPLANATIONS + TOPIC_COUNT,

    CHANNEL_WAKING = CHANNEL_ENEMY,
    CHANNEL_EAST, /* quanta from its start */
    CHANNEL_NORTH,
    SURVEY_CHANNEL_COUNT,

    /* Of a player. */
    CHANNEL_QUIET = CHANNEL_KIND,
    CHANNEL_MOUNT = CHANNEL_RIDES
};

/* Why something is awake in a survey. */
typedef enum {
    WAKING_ALWAYS,
    WAKING_BY_ENEMIES,
    WAKING_BY_PLAYERS,
    WAKING_BY_TRIGGER
} ShownWaking;

typedef enum {
    SHOWN_ABSENT,
    SHOWN_FROZEN,
    SHOWN_AWAKE,
    SHOWN_PLAYER,
    SHOWN_PLAYER_WITH_HEADING
} ShownState;

typedef struct {
    int32_t key; /* row * channels + channel */
    int32_t frame;
    int32_t value;
} HistoryChange;

typedef struct {
    Stops *stops;
    Index rows;
    int32_t channels;
    int32_t *first; /* by key */
    int32_t *latest;
    ARRAY(HistoryChange) changes;
    size_t thin_at;
    int32_t spare_channel; /* or NONE */
    bool has_shed;
} History;

History history_new(Arena *arena, Stops *stops, Index rows, int32_t channels);
/* Frames must not fall. Returns whether the value is another than the latest. */
bool history_set(History *history, Index row, int32_t channel, int64_t frame, int32_t value);

static inline int32_t history_latest(const History *history, Index row, int32_t channel) {
    return history->latest[row * history->channels + channel];
}

/* As CHANNEL_COST_NS holds it. */
static inline int32_t history_cost(double nanoseconds) {
    return (int32_t)smaller(round(nanoseconds), INT32_MAX);
}

/* Writes the object "history" and frees. The stops are then final. */
void history_finish(History *history, JsonWriter *json);

#endif
