#include "read/ocap/samples.h"

#include "base/input_limits.h"
#include "read/refusal.h"

#include <string.h>

static const char DAMAGE_HELP[] = "Export or download the recording again.";

void ocap_draft_start(OcapDraft *draft, Place place) {
    *draft = (OcapDraft){
        .entity = {.place = place, .id = NONE, .name = NONE, .class_name = NONE, .killed_at = -1},
        .side = NONE,
        .group = NONE,
        .samples = draft->samples,
        .crew = draft->crew,
        .fixes = draft->fixes};
    draft->samples.count = draft->crew.count = draft->fixes.count = 0;
}

static bool has_same_crew(const OcapDraft *draft, const OcapSample *a, const OcapSample *b) {
    return a->crew_count == b->crew_count &&
           (a->crew_count == 0 ||
            memcmp(&draft->crew.items[a->first_crew], &draft->crew.items[b->first_crew],
                   a->crew_count * sizeof(Index)) == 0);
}

static bool repeats(const OcapSample *a, const OcapSample *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && a->heading == b->heading && a->from < 0 &&
           b->from < 0 && a->name == b->name && a->group == b->group && a->side == b->side &&
           a->played == b->played && a->blank == b->blank && a->located == b->located &&
           a->alive == b->alive && a->mounted == b->mounted;
}

void ocap_draft_add(OcapDraft *draft, const OcapSample *sample) {
    OcapSample added = *sample;
    const size_t count = draft->samples.count;
    if (count > 0 && has_same_crew(draft, &draft->samples.items[count - 1], sample)) {
        OcapSample *last = &draft->samples.items[count - 1];
        draft->crew.count -= sample->crew_count;
        added.first_crew = last->first_crew;
        if (repeats(last, sample)) {
            last->count++;
            return;
        }
    }
    ARRAY_PUSH(&draft->samples, added);
}

static bool is_played(const OcapDraft *draft, const OcapSample *sample) {
    const bool stated = sample->played != PLAYED_UNSTATED;
    return !sample->blank && (stated ? sample->played == PLAYED_YES : draft->is_player);
}

/* Makes fixes of runs of frames. One that is there but not located is where it was last or will
 * first be seen, or on the way between. */
typedef struct {
    Fixes *fixes;
    bool is_there;
    bool is_located; /* since it came */
    bool was_ever_there;
    int64_t since;
    int64_t until;
} Plotter;

static void plot(Plotter *plotter, const OcapSample *sample, bool is_there, int64_t from,
                 int64_t to) {
    if (!is_there) {
        if (plotter->is_located) {
            fixes_jump(plotter->fixes, (double)from, NOWHERE);
        }
        plotter->is_there = plotter->is_located = false;
        return;
    }
    plotter->since = plotter->is_there ? plotter->since : from;
    plotter->until = to;
    plotter->is_there = plotter->was_ever_there = true;
    if (sample->located) {
        fixes_add(plotter->fixes, (double)(plotter->is_located ? from : plotter->since),
                  sample->position);
        fixes_add(plotter->fixes, (double)to, sample->position);
        plotter->is_located = true;
    }
}

static void finish_plot(const Plotter *plotter) {
    Fixes *fixes = plotter->fixes;
    if (plotter->is_located) {
        fixes_add(fixes, (double)plotter->until, fixes->items[fixes->count - 1].position);
    }
}

static void add_rides(const OcapDraft *draft, Ocap *ocap, const OcapSample *sample, int64_t from,
                      int64_t to) {
    const Index vehicle = (Index)ocap->entities.count;
    for (uint32_t i = 0; i < sample->crew_count; i++) {
        const Index rider_id = draft->crew.items[sample->first_crew + i];
        Index *last = &ocap->texts.items[rider_id].last_ride;
        OcapRide *rides = ocap->rides.items;
        if (*last != NONE && rides[*last].vehicle == vehicle && rides[*last].to + 1 >= from) {
            rides[*last].to = to;
        } else {
            *last = (Index)ocap->rides.count;
            ARRAY_PUSH(&ocap->rides, (OcapRide){rider_id, vehicle, from, to});
        }
    }
}

/* A sample covers the frames that it names, or else those that follow the last. */
static void take_vehicle(OcapDraft *draft, Ocap *ocap) {
    Plotter plotter = {.fixes = &draft->fixes};
    int64_t next = draft->entity.first_frame;
    for (size_t i = 0; i < draft->samples.count; i++) {
        const OcapSample *sample = &draft->samples.items[i];
        const int64_t start = sample->from >= 0 ? sample->from : next;
        const int64_t from = i > 0 && start < next ? next : start;
        const int64_t to = start + sample->count - 1;
        if (to >= from && !sample->blank) {
            plot(&plotter, sample, sample->alive, from, to);
            add_rides(draft, ocap, sample, from, to);
        }
        next = to >= from ? to + 1 : next;
    }
    finish_plot(&plotter);
}

static void take_ai(OcapDraft *draft, Arena *arena, Ocap *ocap) {
    Plotter plotter = {.fixes = &draft->fixes};
    ARRAY(OcapPosting) postings = {0};
    OcapPosting posting = {0, draft->side, draft->group};
    int64_t frame = draft->entity.first_frame;
    for (size_t i = 0; i < draft->samples.count; frame += draft->samples.items[i++].count) {
        const OcapSample *sample = &draft->samples.items[i];
        if (sample->blank) {
            continue;
        }
        plot(&plotter, sample, sample->alive && !is_played(draft, sample), frame,
             frame + sample->count - 1);
        /* The dead and the unconscious leave their group for none. */
        const bool moved = sample->alive && sample->group != NONE && sample->side != NONE &&
                           (sample->group != posting.group || sample->side != posting.side);
        if (moved) {
            posting = (OcapPosting){frame, sample->side, sample->group};
        }
        if (moved || postings.count == 0) {
            ARRAY_PUSH(&postings, posting);
        }
    }
    finish_plot(&plotter);
    ocap->never_located += plotter.was_ever_there && draft->fixes.count == 0;
    draft->entity.postings = arena_copy(arena, postings.items, postings.count, sizeof posting);
    draft->entity.posting_count = postings.count;
    ARRAY_FREE(&postings);
}

/* Early versions keep the name only on the entity. */
static void take_frames(OcapDraft *draft, Arena *arena, size_t count) {
    OcapEntity *entity = &draft->entity;
    entity->frames = ARENA_NEW(arena, OcapFrame, count);
    for (size_t i = 0; i < draft->samples.count; i++) {
        const OcapSample *sample = &draft->samples.items[i];
        const Index name = sample->name != NONE ? sample->name : entity->name;
        const OcapFrame frame = {.position = sample->position,
                                 .heading = sample->heading,
                                 .player = is_played(draft, sample) ? name : NONE,
                                 .vehicle = NONE,
                                 .located = sample->located,
                                 .alive = sample->alive,
                                 .mounted = sample->mounted};
        for (int32_t repeat = 0; repeat < sample->count; repeat++) {
            entity->frames[entity->frame_count++] = frame;
        }
    }
}

static bool take_unit(OcapDraft *draft, Job *job, Ocap *ocap, bool with_ai) {
    size_t count = 0;
    bool played = false;
    for (size_t i = 0; i < draft->samples.count; i++) {
        /* Only a vehicle's sample covers a range of frames. */
        OcapSample *sample = &draft->samples.items[i];
        sample->count = sample->from >= 0 ? 1 : sample->count;
        count += (size_t)sample->count;
        played = played || is_played(draft, sample);
    }
    if (draft->bad_sample.source != NULL) {
        refuse_input(job, RULE_BAD_VALUE, draft->bad_sample,
                     "this OCAP sample does not start with a position", DAMAGE_HELP);
        return false;
    }
    if (draft->bad_start.source != NULL && (played || with_ai)) {
        refuse_input(job, RULE_BAD_VALUE, draft->bad_start,
                     "startFrameNum is not the number of a frame", DAMAGE_HELP);
        return false;
    }
    const int64_t last = draft->entity.first_frame + (int64_t)count - 1;
    ocap->last_frame = last > ocap->last_frame ? last : ocap->last_frame;
    if (played) {
        take_frames(draft, &job->arena, count);
    }
    if (with_ai) {
        take_ai(draft, &job->arena, ocap);
    }
    return true;
}

bool ocap_draft_finish(OcapDraft *draft, Job *job, Ocap *ocap, bool with_ai) {
    OcapEntity *entity = &draft->entity;
    if (draft->samples.count == 0 || draft->type == OCAP_TYPE_OTHER) {
        return true;
    }
    entity->is_vehicle =
        draft->type == OCAP_TYPE_VEHICLE ||
        (draft->type == OCAP_TYPE_UNSTATED &&
         (draft->lists_crew || (entity->class_name != NONE && draft->side == NONE)));
    if (!entity->is_vehicle && !take_unit(draft, job, ocap, with_ai)) {
        return false;
    }
    if (entity->is_vehicle && (with_ai || draft->crew.count > 0)) {
        take_vehicle(draft, ocap);
    } else if (entity->frames == NULL && draft->fixes.count == 0) {
        return true;
    }
    if (ocap->entities.count == LIMIT_ENTITIES) {
        refuse_entity_count(job, entity->place);
        return false;
    }
    entity->fixes = arena_copy(&job->arena, draft->fixes.items, draft->fixes.count, sizeof(Fix));
    entity->fix_count = draft->fixes.count;
    if (entity->id != NONE && ocap->texts.items[entity->id].entity == NONE) {
        ocap->texts.items[entity->id].entity = (Index)ocap->entities.count;
    }
    ARRAY_PUSH(&ocap->entities, *entity);
    return true;
}

void ocap_draft_free(OcapDraft *draft) {
    ARRAY_FREE(&draft->samples);
    ARRAY_FREE(&draft->crew);
    ARRAY_FREE(&draft->fixes);
}
