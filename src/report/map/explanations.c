#include "report/map/explanations.h"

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

Explanations explanations_new(Arena *arena) {
    Explanations explanations = {.arena = arena};
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        ARRAY_PUSH(&explanations.list, (Explanation){.topic = topic,
                                                     .decision = {REASON_NONE, NONE, NONE, NONE},
                                                     .is_bare = true});
    }
    return explanations;
}

/* NONE when it is new, and there is no room for it. */
static int32_t find_or_add(Explanations *explanations, const Explanation *explanation) {
    const Decision *decision = &explanation->decision;
    const Occasion *occasion = &explanation->occasion;
    char key[KEY_BYTES];
    (void)snprintf(key, sizeof key, "%x %x %x %x %x %x %x %x %p", (unsigned)explanation->topic,
                   (unsigned)decision->reason, (unsigned)decision->value,
                   (unsigned)decision->detail, (unsigned)decision->source,
                   2U * explanation->is_bare + occasion->is_known, (unsigned)occasion->cause.kind,
                   (unsigned)occasion->cause.index, (const void *)occasion->event);
    int32_t number = name_map_find(&explanations->numbers, key);
    if (number == NONE &&
        (explanation->is_bare || explanations->counts[explanation->topic] < MOST_FOR_A_TOPIC)) {
        number = (int32_t)explanations->list.count;
        (void)name_map_add(&explanations->numbers, arena_text(explanations->arena, key), number);
        ARRAY_PUSH(&explanations->list, *explanation);
        explanations->counts[explanation->topic]++;
    }
    return number;
}

int32_t explanations_follow(Explanations *explanations, int32_t former, Sim *sim,
                            const Frame *frame, Index entity, Topic topic) {
    const Decision decision = sim_decision(sim, entity, topic);
    const Explanation before = explanations->list.items[former];
    if (decision.reason == REASON_NONE) {
        return (int32_t)topic;
    }
    if (decisions_equal(decision, before.decision)) {
        return former;
    }
    const Occasion occasion = decisions_agree(topic, decision, before.decision)
                                  ? before.occasion
                                  : occasion_of(sim, frame, entity, topic);
    const int32_t number =
        find_or_add(explanations, &(Explanation){topic, decision, occasion, false});
    const Explanation bare = {
        .topic = topic, .decision = {decision.reason, decision.value, NONE, NONE}, .is_bare = true};
    return number != NONE ? number : find_or_add(explanations, &bare);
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
} ExplanationTable;

static void put(ExplanationTable *table, Column column, double value) {
    ARRAY_PUSH(&table->columns[column], value);
}

static void put_text(ExplanationTable *table, Column column, const char *text) {
    put(table, column, lexicon_number(&table->lexicon, text));
}

static void put_distance(ExplanationTable *table, Column column, double distance) {
    put(table, column, isfinite(distance) ? distance / LIMIT_QUANTUM : NONE);
}

static void put_citation(ExplanationTable *table, Arena *arena, const Citation *citation) {
    put_text(table, COLUMN_KEY, citation->key);
    put_text(table, COLUMN_SETTING, citation->value);
    put_text(table, COLUMN_FILE, place_path(arena, citation->place));
    put(table, COLUMN_LINE, citation->place.source != NULL ? place_line(citation->place).line : 0);
    put_text(table, COLUMN_EDITOR, citation->editor);
}

static void put_explanation(ExplanationTable *table, const Wording *wording,
                            const Explanation *explanation) {
    const Decision decision = explanation->decision;
    const Grounds grounds =
        explanation->is_bare ? grounds_bare(decision.reason) : grounds_of(wording, decision);
    put(table, COLUMN_TOPIC, explanation->topic);
    put(table, COLUMN_VALUE, decision.value);
    put_text(table, COLUMN_PHRASE, decision_phrase(wording, explanation->topic, decision));
    put_text(table, COLUMN_REASON, REASON_NAMES[decision.reason]);
    put_text(table, COLUMN_SENTENCE, grounds.sentence);
    put(table, COLUMN_RULER, reason_ruler(decision.reason));
    put_distance(table, COLUMN_LIMIT, grounds.limit);
    put_distance(table, COLUMN_CEILING, grounds.ceiling);
    put_text(table, COLUMN_OCCASION, occasion_phrase(wording, explanation->occasion));
    put(table, COLUMN_CITED, (double)grounds.citation_count);
    for (size_t i = 0; i < grounds.citation_count; i++) {
        put_citation(table, wording->arena, &grounds.citations[i]);
    }
}

void explanations_finish(Explanations *explanations, Wording wording, JsonWriter *json) {
    static const char *const NAMES[COLUMN_COUNT] = {
        "topic",    "value", "phrase", "reason",  "sentence", "ruler", "limit", "ceiling",
        "occasion", "cited", "key",    "setting", "file",     "line",  "editor"};
    ExplanationTable table = {0};
    bool any_bare = false;
    for (size_t i = 0; i < explanations->list.count; i++) {
        Arena scratch = {0};
        wording.arena = &scratch;
        put_explanation(&table, &wording, &explanations->list.items[i]);
        any_bare |= i >= TOPIC_COUNT && explanations->list.items[i].is_bare;
        arena_release(&scratch);
    }
    json_open_object(json, "explanations");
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
    ARRAY_FREE(&explanations->list);
    name_map_free(&explanations->numbers);
}
