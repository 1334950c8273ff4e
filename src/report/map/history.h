/* What each entity or player on a page is, on every stop: its first values and their changes. With
 * too many changes it widens the stride of the stops, and stays exact on those that are left. */
#ifndef LODLINT_REPORT_MAP_HISTORY_H
#define LODLINT_REPORT_MAP_HISTORY_H

#include "base/name_map.h"
#include "report/json_writer.h"
#include "report/map/stops.h"

/* These two enums are repeated in web/history.js. */
typedef enum {
    CHANNEL_STATE,
    CHANNEL_KIND,
    CHANNEL_GROUP,
    CHANNEL_RIDES,
    CHANNEL_MODE,
    CHANNEL_LOAD,
    CHANNEL_LEVEL,
    CHANNEL_OWNER,
    CHANNEL_BAND, /* 1 more than band_number gives, or 0 */
    CHANNEL_COUNT,
    CHANNEL_MOUNT = CHANNEL_RIDES /* of a player */
} Channel;

typedef enum {
    SHOWN_ABSENT,
    SHOWN_FROZEN,
    SHOWN_AWAKE,
    SHOWN_PLAYER,
    SHOWN_PLAYER_WITH_HEADING
} ShownState;

typedef struct {
    int32_t key; /* row * CHANNEL_COUNT + channel */
    int32_t frame;
    int32_t value;
} HistoryChange;

typedef struct {
    Stops *stops;
    Index rows;
    int32_t *first; /* by key */
    int32_t *latest;
    ARRAY(HistoryChange) changes;
    size_t thin_at;
} History;

History history_new(Arena *arena, Stops *stops, Index rows);
/* Frames must not fall. */
void history_set(History *history, Index row, Channel channel, int64_t frame, int32_t value);
/* Writes the object "history" and frees. The stops are then final. */
void history_finish(History *history, JsonWriter *json);

#endif
