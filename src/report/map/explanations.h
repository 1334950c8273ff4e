/* The decisions that a page's cards give, in the words of `why`. An explanation is a decision with
 * what last changed its value. Each is written once, and the history holds its number. */
#ifndef LODLINT_REPORT_MAP_EXPLANATIONS_H
#define LODLINT_REPORT_MAP_EXPLANATIONS_H

#include "base/name_map.h"
#include "report/json_writer.h"
#include "report/why/grounds.h"

typedef struct {
    Topic topic;
    Decision decision;
    Occasion occasion;
    bool is_bare; /* past the limit for its topic, so it has a value and a reason alone */
} Explanation;

typedef struct {
    Arena *arena;
    NameMap numbers;
    ARRAY(Explanation) list; /* first, for each topic, the one for when it does not apply */
    Index counts[TOPIC_COUNT];
} Explanations;

Explanations explanations_new(Arena *arena);
/* The number of the entity's explanation on this frame, given that of the last. */
int32_t explanations_follow(Explanations *explanations, int32_t former, Sim *sim,
                            const Frame *frame, Index entity, Topic topic);
/* Writes the object "explanations", and frees. The wording's arena is not used. */
void explanations_finish(Explanations *explanations, Wording wording, JsonWriter *json);

#endif
