/* The decisions that a page's cards give, in the words of `why`. A verdict is a decision with what
 * last changed its value. Each is written once, and the history holds its number. */
#ifndef LODLINT_REPORT_MAP_VERDICTS_H
#define LODLINT_REPORT_MAP_VERDICTS_H

#include "base/name_map.h"
#include "report/json_writer.h"
#include "report/why/grounds.h"

typedef struct {
    Topic topic;
    Decision decision;
    Occasion occasion;
    bool is_bare; /* past the limit for its topic, so it has a value and a reason alone */
} Verdict;

typedef struct {
    Arena *arena;
    NameMap numbers;
    ARRAY(Verdict) list; /* first, for each topic, the one for when it does not apply */
    Index counts[TOPIC_COUNT];
} Verdicts;

Verdicts verdicts_new(Arena *arena);
/* The number of the entity's verdict on this frame, given that of the last. */
int32_t verdicts_follow(Verdicts *verdicts, int32_t former, Sim *sim, const Frame *frame,
                        Index entity, Topic topic);
/* Writes the object "verdicts", and frees. The wording's arena is not used. */
void verdicts_finish(Verdicts *verdicts, Wording wording, JsonWriter *json);

#endif
