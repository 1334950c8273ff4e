#include "read/ocap/people.h"

#include "base/input_limits.h"
#include "base/sort.h"

/* `end` is the first of the unit's frames after the stint. */
static int64_t death_after(const OcapStint *stint, size_t end) {
    const OcapEntity *unit = stint->unit;
    const bool seen_dead = end < unit->frame_count && !unit->frames[end].alive;
    const bool killed = unit->killed_at >= stint_frame(stint, stint->to) &&
                        unit->killed_at <= stint_frame(stint, end);
    return seen_dead || killed ? stint_frame(stint, stint->to) + 1 : -1;
}

static void find_stints(OcapPeople *people, const OcapEntity *unit) {
    const OcapFrame *frames = unit->frames;
    for (size_t at = 0; at < unit->frame_count;) {
        if (frames[at].player == NONE || !frames[at].alive || !frames[at].located) {
            at++;
            continue;
        }
        OcapStint stint = {unit, frames[at].player, at, at, -1, NONE};
        for (; at < unit->frame_count && frames[at].player == stint.name && frames[at].alive;
             at++) {
            stint.to = frames[at].located ? at : stint.to;
        }
        stint.died_at = death_after(&stint, at);
        ARRAY_PUSH(&people->stints, stint);
    }
}

static int by_start(const void *left, const void *right, const void *context) {
    (void)context;
    const OcapStint *a = left;
    const OcapStint *b = right;
    return SORT_COMPARE(stint_frame(a, a->from), stint_frame(b, b->from));
}

/* Who of that name is free to start the stint, best the one who had its unit; or NULL. Two units
 * played at once under one name are two people. */
static OcapPerson *find_person(const OcapPeople *people, const OcapStint *stint) {
    OcapPerson *found = NULL;
    for (size_t i = 0; i < people->list.count; i++) {
        const OcapStint *last = &people->stints.items[people->list.items[i].last_stint];
        if (last->name == stint->name &&
            stint_frame(last, last->to) < stint_frame(stint, stint->from) &&
            (found == NULL || last->unit == stint->unit)) {
            found = &people->list.items[i];
        }
    }
    return found;
}

OcapPeople ocap_people_find(const Ocap *ocap) {
    OcapPeople people = {0};
    for (size_t i = 0; i < ocap->entities.count; i++) {
        find_stints(&people, &ocap->entities.items[i]);
    }
    sort_stable(people.stints.items, people.stints.count, sizeof(OcapStint), by_start, NULL);
    for (size_t i = 0; i < people.stints.count && people.list.count <= LIMIT_PLAYERS; i++) {
        OcapPerson *person = find_person(&people, &people.stints.items[i]);
        if (person != NULL) {
            people.stints.items[person->last_stint].next = (Index)i;
            person->last_stint = (Index)i;
        } else {
            ARRAY_PUSH(&people.list, (OcapPerson){(Index)i, (Index)i});
        }
    }
    return people;
}

void ocap_people_free(OcapPeople *people) {
    ARRAY_FREE(&people->stints);
    ARRAY_FREE(&people->list);
}
