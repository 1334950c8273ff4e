#include "rules/common/tally.h"

#include "base/number.h"
#include "base/text.h"
#include "model/subject.h"
#include "model/words.h"

static void begin(Judge *judge, Tally *tally, const Frame *frame, Index witness,
                  Occasion occasion) {
    *tally = (Tally){.last_frame = -1,
                     .nearest = occasion.distance,
                     .farthest = occasion.distance,
                     .first = occasion,
                     .first_frame = frame->index,
                     .first_time = frame->time,
                     .first_position = sim_position(judge->sim, witness)};
    tally->members =
        ARENA_NEW(&judge->arena, uint8_t, (size_t)subject_total(judge->mission) / 8 + 1);
}

bool tally_has(const Tally *tally, Index subject) {
    return tally->members != NULL && (tally->members[subject / 8] & (1U << (subject % 8))) != 0;
}

void tally_add(Judge *judge, Tally *tally, const Frame *frame, Index witness, Occasion occasion) {
    if (tally->members == NULL) {
        begin(judge, tally, frame, witness, occasion);
    }
    tally->count++;
    tally->frames += tally->last_frame != frame->index;
    tally->last_frame = frame->index;
    tally->nearest = smaller(tally->nearest, occasion.distance);
    tally->farthest = larger(tally->farthest, occasion.distance);
    uint8_t *byte = &tally->members[occasion.subject / 8];
    const uint8_t bit = (uint8_t)(1U << (occasion.subject % 8));
    tally->member_count += (*byte & bit) == 0;
    *byte |= bit;
}

EntityList tally_entities(Judge *judge, const Tally *tally) {
    Index *entities = ARENA_NEW(&judge->arena, Index, (size_t)tally->member_count);
    size_t count = 0;
    for (Index i = 0; i < judge->mission->entity_count; i++) {
        if (tally_has(tally, subject_of_entity(judge->mission, i))) {
            entities[count++] = i;
        }
    }
    return (EntityList){entities, count};
}

const char *tally_who(Judge *judge, const Tally *tally) {
    const char *first = subject_label(&judge->arena, judge->mission, tally->first.subject);
    if (tally->member_count == 1) {
        return first;
    }
    return arena_format(&judge->arena, "%s and %s more", first,
                        number_grouped(tally->member_count - 1, 0).text);
}

const char *tally_when(Judge *judge, const Tally *tally) {
    Arena *arena = &judge->arena;
    return arena_format(arena, "at %s near %s",
                        words_moment(arena, tally->first_time, tally->first_frame),
                        words_point(arena, tally->first_position));
}

const char *tally_duration(Judge *judge, const Tally *tally) {
    return words_duration(&judge->arena,
                          (double)tally->frames / judge->mission->settings.frame_rate);
}

const char *tally_range(Judge *judge, const Tally *tally) {
    const char *nearest = words_distance(&judge->arena, &judge->mission->settings, tally->nearest);
    const char *farthest =
        words_distance(&judge->arena, &judge->mission->settings, tally->farthest);
    return text_equal(nearest, farthest)
               ? nearest
               : arena_format(&judge->arena, "%s to %s", nearest, farthest);
}

Verdict *tally_raise(Judge *judge, const Tally *tally, Finding *finding, Index cause) {
    const Mission *mission = judge->mission;
    findings_set_entity(judge->findings, finding, subject_id(mission, tally->first.subject));
    for (Index i = 0; i < subject_total(mission); i++) {
        if (tally_has(tally, i)) {
            findings_add_member(judge->findings, finding, subject_id(mission, i));
        }
    }
    finding->count = tally->count;
    finding->has_time = true;
    finding->time = tally->first_time;
    finding->frame = tally->first_frame;
    finding->has_position = true;
    finding->position = tally->first_position;
    return judge_raise(judge, finding, cause);
}

const char *tally_player(Judge *judge, const Tally *tally) {
    return words_player(&judge->arena, judge->recording, tally->first.by.index);
}
