/* What the party wakes is read once, so a reading looks only round the last player. That does not
 * hold where they fire a further trigger, nor with policies, whose caps all players share. */
#include "steady/party.h"

#include "steady/reading.h"

static bool is_posted_for(const Party *party, Vec3 place) {
    if (party->posted == NULL) {
        return false;
    }
    const Indexes fired = steady_triggers(party->steady, &place, 1);
    for (size_t i = 0; i < fired.count; i++) {
        if (!party->fired[fired.items[i]]) {
            return false;
        }
    }
    return true;
}

static void post_all(Party *party) {
    const Mission *mission = party->steady->snapshot->mission;
    Indexes fired = steady_triggers(party->steady, party->places.items, party->places.count);
    arena_release(&party->arena);
    fired.items = arena_copy(&party->arena, fired.items, fired.count, sizeof(Index));
    party->fired = ARENA_NEW(&party->arena, bool, (size_t)mission->trigger_count);
    for (size_t i = 0; i < fired.count; i++) {
        party->fired[fired.items[i]] = true;
    }
    party->posted = reading_prepare(&party->arena, mission, fired);
    reading_post(&party->arena, party->posted, party->places.items, party->places.count);
}

void party_add(Party *party, Vec3 place) {
    ARRAY_PUSH(&party->places, place);
    if (is_posted_for(party, place)) {
        reading_post(&party->arena, party->posted, &place, 1);
    } else {
        party->posted = NULL;
    }
}

SteadyLoad party_load_with(Party *party, Vec3 place) {
    if (party->posted == NULL && party->places.count > 0 &&
        party->steady->snapshot->mission->policy_count == 0) {
        post_all(party);
    }
    if (is_posted_for(party, place)) {
        party->posted->work = 0;
        const SteadyLoad load = reading_at(party->posted, &place, 1);
        party->steady->work += party->posted->work;
        return load;
    }
    ARRAY_PUSH(&party->places, place);
    return steady_at(party->steady, party->places.items, party->places.count--);
}

void party_release(Party *party) {
    ARRAY_FREE(&party->places);
    arena_release(&party->arena);
}
