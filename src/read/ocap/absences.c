/* Newer recorders go on repeating a player's last sample while they are disconnected, so only the
 * events tell that they were away. */
#include "base/memory.h"
#include "read/ocap/battle.h"

/* From a disconnect to the same name's next event, or for ever. */
typedef struct {
    int64_t from;
    int64_t until;
    bool returns;
    Index next;     /* the name's following absence, or NONE */
    Index claimers; /* the units that bear the name when it begins */
} Absence;

typedef struct {
    ARRAY(Absence) list;
    Index *first; /* by name */
} Absences;

static Absences find_absences(const Ocap *ocap) {
    Absences absences = {.first = memory_alloc(ocap->texts.count, sizeof(Index))};
    Index *following = memory_alloc(ocap->texts.count, sizeof(Index));
    for (size_t i = 0; i < ocap->texts.count; i++) {
        absences.first[i] = following[i] = NONE;
    }
    for (size_t i = ocap->events.count; i-- > 0;) {
        const OcapEvent *event = &ocap->events.items[i];
        const Index name = event->who;
        if (event->kind == OCAP_DISCONNECTED) {
            Absence absence = {event->frame, INT64_MAX, false, absences.first[name], 0};
            if (following[name] != NONE) {
                absence.until = ocap->events.items[following[name]].frame;
                absence.returns = ocap->events.items[following[name]].kind == OCAP_CONNECTED;
            }
            absences.first[name] = (Index)absences.list.count;
            ARRAY_PUSH(&absences.list, absence);
        }
        following[name] = event->kind != OCAP_KILLED ? (Index)i : following[name];
    }
    free(following);
    return absences;
}

static bool is_repeat(const OcapFrame *a, const OcapFrame *b) {
    return vec_distance_squared(METRIC_SPACE, a->position, b->position) == 0;
}

/* A unit that moves on is believed, if its player never returns or has a namesake: the event was
 * then about another person, or about an older session that timed out. */
static void clear_absence(OcapEntity *unit, size_t from, const Absence *absence) {
    const Index name = unit->frames[from].player;
    size_t end = from;
    bool moves = false;
    for (; end < unit->frame_count && unit->first_frame + (int64_t)end < absence->until &&
           unit->frames[end].player == name;
         end++) {
        moves = moves || (end > from + 1 && !is_repeat(&unit->frames[end], &unit->frames[end - 1]));
    }
    /* One last sample on the frame of the event is the player's own. */
    if (end == from + 1 || (moves && (!absence->returns || absence->claimers > 1))) {
        return;
    }
    for (size_t at = from; at < end; at++) {
        unit->frames[at].player = NONE;
    }
}

/* Meets each absence that begins while the unit bears its name: to count the unit, or to clear. */
static void meet_absences(Absences *absences, OcapEntity *unit, bool clears) {
    Index name = NONE;
    Index next = NONE;
    for (size_t at = 0; at < unit->frame_count; at++) {
        const int64_t frame = unit->first_frame + (int64_t)at;
        if (unit->frames[at].player == NONE) {
            continue;
        }
        if (unit->frames[at].player != name) {
            name = unit->frames[at].player;
            next = absences->first[name];
        }
        for (; next != NONE && absences->list.items[next].from <= frame;
             next = absences->list.items[next].next) {
            Absence *absence = &absences->list.items[next];
            if (absence->from == frame && !clears) {
                absence->claimers += unit->frames[at].alive;
            } else if (absence->from == frame && unit->frames[at].player == name) {
                clear_absence(unit, at, absence);
            }
        }
    }
}

void ocap_clear_absences(Ocap *ocap) {
    Absences absences = find_absences(ocap);
    for (int32_t pass = 0; pass < 2 && absences.list.count > 0; pass++) {
        for (size_t i = 0; i < ocap->entities.count; i++) {
            meet_absences(&absences, &ocap->entities.items[i], pass == 1);
        }
    }
    ARRAY_FREE(&absences.list);
    free(absences.first);
}
