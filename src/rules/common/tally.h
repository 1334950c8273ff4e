/* Gathers the occasions of one cause, so that they make one finding. A zeroed Tally is ready. */
#ifndef LODLINT_RULES_COMMON_TALLY_H
#define LODLINT_RULES_COMMON_TALLY_H

#include "model/subject.h"
#include "rules/common/verdict.h"

typedef struct {
    Index subject; /* whom it befell, as model/subject.h numbers them */
    Cause by;      /* who saw it or caused it */
    double distance;
} Occasion;

typedef struct {
    int64_t count;
    int64_t frames; /* that had an occasion */
    int64_t last_frame;
    double nearest;
    double farthest;
    Occasion first;
    int64_t first_frame;
    double first_time;
    Vec3 first_position;
    uint8_t *members; /* a bit for each subject */
    Index member_count;
} Tally;

/* The first occasion is placed where the entity `witness` is. */
void tally_add(Judge *judge, Tally *tally, const Frame *frame, Index witness, Occasion occasion);
bool tally_has(const Tally *tally, Index subject);
/* The members that are entities. */
EntityList tally_entities(Judge *judge, const Tally *tally);

/* The first member, and how many more there are. */
const char *tally_who(Judge *judge, const Tally *tally);
/* "at 12.5 s (frame 750) near (120, -45)". */
const char *tally_when(Judge *judge, const Tally *tally);
/* The player of its first occasion. */
const char *tally_player(Judge *judge, const Tally *tally);
const char *tally_duration(Judge *judge, const Tally *tally);
/* "40 m", or "40 m to 290 m". */
const char *tally_range(Judge *judge, const Tally *tally);
/* Gives the finding the tally's count, members, time and position. */
Verdict *tally_raise(Judge *judge, const Tally *tally, Finding *finding, Index cause);

/* A player could see it happen to an entity. */
static inline Occasion occasion_seen(const Judge *judge, Index entity, Index track,
                                     double distance) {
    return (Occasion){subject_of_entity(judge->mission, entity), {CAUSE_PLAYER, track}, distance};
}

#endif
