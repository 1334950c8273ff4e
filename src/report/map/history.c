#include "report/map/history.h"

#include "base/sort.h"
#include "report/map/packed.h"

enum {
    MOST_CHANGES = 300000,
    WORTH_SHEDDING = 8 /* a channel that has one change in this many */
};

History history_new(Arena *arena, Stops *stops, Index rows, int32_t channels) {
    const size_t keys = (size_t)rows * (size_t)channels;
    return (History){.stops = stops,
                     .rows = rows,
                     .channels = channels,
                     .first = ARENA_NEW(arena, int32_t, keys),
                     .latest = ARENA_NEW(arena, int32_t, keys),
                     .thin_at = 2 * MOST_CHANGES,
                     .spare_channel = NONE};
}

static int by_key(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const HistoryChange *)left)->key, ((const HistoryChange *)right)->key);
}

/* Moves each change to its stop, where a later one replaces it or cancels it. */
static void merge_at_stops(History *history) {
    HistoryChange *changes = history->changes.items;
    size_t kept = 0;
    for (size_t i = 0; i < history->changes.count; i++) {
        HistoryChange change = changes[i];
        change.frame = (int32_t)stops_next(history->stops, change.frame);
        if (kept > 0 && changes[kept - 1].key == change.key &&
            changes[kept - 1].frame == change.frame) {
            kept--;
        }
        const bool follows = kept > 0 && changes[kept - 1].key == change.key;
        if (change.value != (follows ? changes[kept - 1].value : history->first[change.key])) {
            changes[kept++] = change;
        }
    }
    history->changes.count = kept;
}

static bool is_spare(const History *history, int32_t key) {
    return key % history->channels == history->spare_channel;
}

/* Its values are all 0 from then on. */
static void shed_spare_channel(History *history) {
    HistoryChange *changes = history->changes.items;
    size_t spare = 0;
    for (size_t i = 0; i < history->changes.count; i++) {
        spare += is_spare(history, changes[i].key);
    }
    if (spare * WORTH_SHEDDING < history->changes.count) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < history->changes.count; i++) {
        changes[kept] = changes[i];
        kept += !is_spare(history, changes[i].key);
    }
    history->changes.count = kept;
    for (Index row = 0; row < history->rows; row++) {
        history->first[row * history->channels + history->spare_channel] = 0;
    }
    history->has_shed = true;
}

static void thin(History *history) {
    Stops *stops = history->stops;
    sort_stable(history->changes.items, history->changes.count, sizeof(HistoryChange), by_key,
                NULL);
    merge_at_stops(history);
    if (history->changes.count > MOST_CHANGES && !history->has_shed) {
        shed_spare_channel(history);
    }
    while (history->changes.count > MOST_CHANGES && stops->stride < stops->frames) {
        stops->stride *= 2;
        merge_at_stops(history);
    }
    history->thin_at = 2 * history->changes.count + MOST_CHANGES;
}

bool history_set(History *history, Index row, int32_t channel, int64_t frame, int32_t value) {
    const int32_t key = row * history->channels + channel;
    if (history->latest[key] == value) {
        return false;
    }
    history->latest[key] = value;
    if (history->has_shed && channel == history->spare_channel) {
        return false;
    }
    if (frame == 0) {
        history->first[key] = value;
    } else {
        ARRAY_PUSH(&history->changes, (HistoryChange){key, (int32_t)frame, value});
    }
    if (history->changes.count > history->thin_at) {
        thin(history);
    }
    return true;
}

static void write_changes(const History *history, JsonWriter *json) {
    static const char *const COLUMNS[] = {"keys", "frames", "values"};
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        Packed packed = packed_open(json, COLUMNS[column]);
        for (size_t i = 0; i < history->changes.count; i++) {
            const HistoryChange *change = &history->changes.items[i];
            const int32_t cells[] = {change->key, change->frame, change->value};
            packed_add(&packed, cells[column]);
        }
        packed_close(&packed);
    }
}

void history_finish(History *history, JsonWriter *json) {
    thin(history);
    json_open_object(json, "history");
    json_write_integer(json, "rows", history->rows);
    json_write_integer(json, "channels", history->channels);
    json_write_bool(json, "has_shed", history->has_shed);
    Packed first = packed_open(json, "first");
    for (Index channel = 0; channel < history->channels; channel++) {
        for (Index row = 0; row < history->rows; row++) {
            packed_add(&first, history->first[row * history->channels + channel]);
        }
    }
    packed_close(&first);
    write_changes(history, json);
    json_close(json);
    ARRAY_FREE(&history->changes);
}
