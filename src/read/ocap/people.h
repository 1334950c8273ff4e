/* The people who play in an OCAP recording. A person's life there is a series of stints: runs of
 * frames on which they play one unit that is alive. */
#ifndef LODLINT_READ_OCAP_PEOPLE_H
#define LODLINT_READ_OCAP_PEOPLE_H

#include "read/ocap/battle.h"

typedef struct {
    const OcapEntity *unit;
    Index name;
    size_t from; /* in the unit's frames; both ends have a position */
    size_t to;
    int64_t died_at; /* a frame, or -1 */
    Index next;      /* the person's next stint, or NONE */
} OcapStint;

typedef struct {
    Index first_stint;
    Index last_stint;
} OcapPerson;

typedef struct {
    ARRAY(OcapStint) stints; /* by their start */
    ARRAY(OcapPerson) list;  /* it stops at one too many, whom the builder then refuses */
} OcapPeople;

OcapPeople ocap_people_find(const Ocap *ocap);
void ocap_people_free(OcapPeople *people);

static inline int64_t stint_frame(const OcapStint *stint, size_t at) {
    return stint->unit->first_frame + (int64_t)at;
}

#endif
