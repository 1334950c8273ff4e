#include "report/map/verdicts.h"

#include "report/map/lexicon.h"
#include "report/map/packed.h"

#include <stdio.h>

enum {
    MOST_FOR_A_TOPIC = 20000,
    MOST_PHRASE_BYTES = 300,
    KEY_BYTES = 160
};

static const double LIMIT_QUANTUM = 0.001;

static const char *const REASON_NAMES[REASON_COUNT] = {
    "NONE",
#define REASON(name, ruler, sentence) #name,
#include "sim/reasons.def"
#undef REASON
};

Verdicts verdicts_new(Arena *arena) {
    Verdicts verdicts = {.arena = arena};
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        ARRAY_PUSH(&verdicts.list, (Verdict){.topic = topic,
                                             .decision = {REASON_NONE, NONE, NONE, NONE},
                                             .is_bare = true});
    }
    return verdicts;
}

/* NONE when it is new, and there is no room for it. */
static int32_t find_or_add(Verdicts *verdicts, const Verdict *verdict) {
    const Decision *decision = &verdict->decision;
    const Occasion *occasion = &verdict->occasion;
    char key[KEY_BYTES];
    (void)snprintf(key, sizeof key, "%x %x %x %x %x %x %x %x %p", (unsigned)verdict->topic,
                   (unsigned)decision->reason, (unsigned)decision->value,
                   (unsigned)decision->detail, (unsigned)decision->source,
                   2U * verdict->is_bare + occasion->is_known, (unsigned)occasion->cause.kind,
                   (unsigned)occasion->cause.index, (const void *)occasion->event);
    int32_t number = name_map_find(&verdicts->numbers, key);
    if (number == NONE &&
        (verdict->is_bare || verdicts->counts[verdict->topic] < MOST_FOR_A_TOPIC)) {
        number = (int32_t)verdicts->list.count;
        (void)name_map_add(&verdicts->numbers, arena_text(verdicts->arena, key), number);
        ARRAY_PUSH(&verdicts->list, *verdict);
        verdicts->counts[verdict->topic]++;
    }
    return number;
}

int32_t verdicts_follow(Verdicts *verdicts, int32_t former, Sim *sim, const Frame *frame,
                        Index entity, Topic topic) {
    const Decision decision = sim_decision(sim, entity, topic);
    const Verdict before = verdicts->list.items[former];
    if (decision.reason == REASON_NONE) {
        return (int32_t)topic;
    }
    if (decisions_equal(decision, before.decision)) {
        return former;
    }
    const Occasion occasion = decisions_agree(topic, decision, before.decision)
                                  ? before.occasion
                                  : occasion_of(sim, frame, entity, topic);
    const int32_t number = find_or_add(verdicts, &(Verdict){topic, decision, occasion, false});
    const Verdict bare = {
        .topic = topic, .decision = {decision.reason, decision.value, NONE, NONE}, .is_bare = true};
    return number != NONE ? number : find_or_add(verdicts, &bare);
}

/* As web/data.d.ts lists them. */
typedef enum {
    COLUMN_TOPIC,
    COLUMN_VALUE,
    COLUMN_PHRASE,
    COLUMN_REASON,
    COLUMN_SENTENCE,
    COLUMN_RULER,
    COLUMN_LIMIT,
    COLUMN_CEILING,
    COLUMN_OCCASION,
    COLUMN_CITED, /* how many citations it has; the rest have an item for each of those */
    COLUMN_KEY,
    COLUMN_SETTING,
    COLUMN_FILE,
    COLUMN_LINE,
    COLUMN_EDITOR,
    COLUMN_COUNT
} Column;

typedef struct {
    ARRAY(double) columns[COLUMN_COUNT];
    Lexicon lexicon;
} VerdictTable;

static void put(VerdictTable *table, Column column, double value) {
    ARRAY_PUSH(&table->columns[column], value);
}

static void put_text(VerdictTable *table, Column column, const char *text) {
    put(table, column, lexicon_number(&table->lexicon, text));
}

static void put_distance(VerdictTable *table, Column column, double distance) {
    put(table, column, isfinite(distance) ? distance / LIMIT_QUANTUM : NONE);
}

static void put_citation(VerdictTable *table, Arena *arena, const Citation *citation) {
    put_text(table, COLUMN_KEY, citation->key);
    put_text(table, COLUMN_SETTING, citation->value);
    put_text(table, COLUMN_FILE, place_path(arena, citation->place));
    put(table, COLUMN_LINE, citation->place.source != NULL ? place_line(citation->place).line : 0);
    put_text(table, COLUMN_EDITOR, citation->editor);
}

static void put_verdict(VerdictTable *table, const Wording *wording, const Verdict *verdict) {
    const Decision decision = verdict->decision;
    const Grounds grounds =
        verdict->is_bare ? grounds_bare(decision.reason) : grounds_of(wording, decision);
    put(table, COLUMN_TOPIC, verdict->topic);
    put(table, COLUMN_VALUE, decision.value);
    put_text(table, COLUMN_PHRASE, decision_phrase(wording, verdict->topic, decision));
    put_text(table, COLUMN_REASON, REASON_NAMES[decision.reason]);
    put_text(table, COLUMN_SENTENCE, grounds.sentence);
    put(table, COLUMN_RULER, reason_ruler(decision.reason));
    put_distance(table, COLUMN_LIMIT, grounds.limit);
    put_distance(table, COLUMN_CEILING, grounds.ceiling);
    put_text(table, COLUMN_OCCASION, occasion_phrase(wording, verdict->occasion));
    put(table, COLUMN_CITED, (double)grounds.citation_count);
    for (size_t i = 0; i < grounds.citation_count; i++) {
        put_citation(table, wording->arena, &grounds.citations[i]);
    }
}

void verdicts_finish(Verdicts *verdicts, Wording wording, JsonWriter *json) {
    static const char *const NAMES[COLUMN_COUNT] = {
        "topic",    "value", "phrase", "reason",  "sentence", "ruler", "limit", "ceiling",
        "occasion", "cited", "key",    "setting", "file",     "line",  "editor"};
    VerdictTable table = {0};
    bool any_bare = false;
    for (size_t i = 0; i < verdicts->list.count; i++) {
        Arena scratch = {0};
        wording.arena = &scratch;
        put_verdict(&table, &wording, &verdicts->list.items[i]);
        any_bare |= i >= TOPIC_COUNT && verdicts->list.items[i].is_bare;
        arena_release(&scratch);
    }
    json_open_object(json, "verdicts");
    json_write_exact(json, "quantum", LIMIT_QUANTUM);
    json_write_bool(json, "any_bare", any_bare);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        Packed packed = packed_open(json, NAMES[column]);
        for (size_t i = 0; i < table.columns[column].count; i++) {
            packed_add_real(&packed, table.columns[column].items[i], 1);
        }
        packed_close(&packed);
        ARRAY_FREE(&table.columns[column]);
    }
    lexicon_finish(&table.lexicon, json, MOST_PHRASE_BYTES);
    json_close(json);
    ARRAY_FREE(&verdicts->list);
    name_map_free(&verdicts->numbers);
}
