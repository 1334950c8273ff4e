/* The reference simulator's levels, loading and eviction. */
#include "base/sort.h"
#include "plain.h"

enum {
    FULL,
    COARSE
};

typedef struct {
    double remoteness;
    Index entity;
    int part;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static bool streams(const Plain *plain, Index entity) {
    return plain->settings->streaming.enabled &&
           !isnan(plain->mission->entities[entity].detail.size);
}

static int64_t own_bytes(const Detail *detail, int part) {
    int64_t coarse = 0;
    for (Index i = 0; i < detail->level_count; i++) {
        coarse += detail->levels[i].memory;
    }
    return part == FULL ? detail->memory : coarse;
}

static void size_assets(Plain *plain) {
    const Mission *mission = plain->mission;
    for (int part = FULL; part <= COARSE; part++) {
        int64_t *bytes = plain->asset_bytes[part] =
            ARENA_NEW(&plain->arena, int64_t, (size_t)mission->asset_count);
        plain->asset_holders[part] = ARENA_NEW(&plain->arena, Index, (size_t)mission->asset_count);
        for (Index i = 0; i < mission->entity_count; i++) {
            const Detail *detail = &mission->entities[i].detail;
            if (detail->asset != NONE && streams(plain, i) &&
                own_bytes(detail, part) > bytes[detail->asset]) {
                bytes[detail->asset] = own_bytes(detail, part);
            }
        }
    }
}

/* What loading the part, while it is not resident, would add. */
static int64_t added_bytes(const Plain *plain, Index entity, int part) {
    const Detail *detail = &plain->mission->entities[entity].detail;
    if (detail->asset == NONE) {
        return own_bytes(detail, part);
    }
    return plain->asset_holders[part][detail->asset] > 0 ? 0
                                                         : plain->asset_bytes[part][detail->asset];
}

static void set_resident(Plain *plain, Index entity, int part, bool resident) {
    const Index asset = plain->mission->entities[entity].detail.asset;
    if (plain->entities[entity].resident[part] == resident) {
        return;
    }
    plain->entities[entity].resident[part] = resident;
    plain->frame.resident_bytes += resident ? added_bytes(plain, entity, part) : 0;
    if (asset != NONE) {
        plain->asset_holders[part][asset] += resident ? 1 : -1;
    }
    plain->frame.resident_bytes -= resident ? 0 : added_bytes(plain, entity, part);
}

static int by_urgency(const void *left, const void *right, const void *context) {
    (void)context;
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->remoteness != b->remoteness) {
        return SORT_COMPARE(a->remoteness, b->remoteness);
    }
    return a->part != b->part ? b->part - a->part : a->entity - b->entity;
}

static void look(Plain *plain, Index index, Vec3 ahead, Candidates *wanted, Candidates *spare) {
    const Pose *camera = &plain->players[plain->camera].pose;
    const Detail *detail = &plain->mission->entities[index].detail;
    PlainEntity *entity = &plain->entities[index];
    const double distance =
        vec_distance(plain->settings->metric, camera->position, entity->position);
    if (entity->level != LEVEL_NONE) {
        entity->level = 0;
        for (Index i = 0; i < detail->level_count; i++) {
            entity->level += detail->levels[i].distance < distance;
        }
        entity->level = distance > detail->hide_distance ? LEVEL_HIDDEN : entity->level;
    }
    if (!streams(plain, index)) {
        return;
    }
    const double nearer =
        smaller(distance, vec_distance(plain->settings->metric, ahead, entity->position));
    entity->now.load_distance = load_distance(plain->settings, detail->size, camera->zoom);
    for (int part = FULL; part <= (detail->level_count > 0 ? COARSE : FULL); part++) {
        const bool capped = part == FULL && detail->level_count > 0;
        const double reach = capped ? smaller(entity->now.load_distance, detail->levels[0].distance)
                                    : entity->now.load_distance;
        if (entity->resident[part] ? nearer > STREAMING_MARGIN * reach : nearer <= reach) {
            Candidates *list = entity->resident[part] ? spare : wanted;
            ARRAY_PUSH(list, (Candidate){nearer > 0 ? nearer / reach : 0, index, part});
        }
    }
}

static void load(Plain *plain, Candidates *wanted) {
    const double rate =
        plain->camera_started ? plain->settings->streaming.load_rate : (double)INFINITY;
    bool blocked = false;
    plain->credit += rate / plain->settings->frame_rate;
    sort_stable(wanted->items, wanted->count, sizeof(Candidate), by_urgency, NULL);
    for (size_t i = 0; i < wanted->count; i++) {
        const double bytes =
            (double)added_bytes(plain, wanted->items[i].entity, wanted->items[i].part);
        blocked = blocked || bytes > plain->credit;
        if (!blocked || bytes == 0) {
            plain->credit -= bytes;
            set_resident(plain, wanted->items[i].entity, wanted->items[i].part, true);
        }
    }
    plain->credit = blocked ? plain->credit : 0;
    plain->camera_started = true;
}

static bool over_budget(const Plain *plain) {
    return (double)plain->frame.resident_bytes > plain->settings->streaming.memory_budget;
}

static void evict(Plain *plain, Candidates *spare) {
    if (over_budget(plain)) {
        sort_stable(spare->items, spare->count, sizeof(Candidate), by_urgency, NULL);
    }
    for (size_t i = spare->count; i > 0 && over_budget(plain); i--) {
        set_resident(plain, spare->items[i - 1].entity, spare->items[i - 1].part, false);
    }
}

static Mesh load_of(const Plain *plain, Index entity) {
    const bool *resident = plain->entities[entity].resident;
    if (!streams(plain, entity)) {
        return MESH_NONE;
    }
    if (resident[FULL]) {
        return MESH_FULL;
    }
    return resident[COARSE] ? MESH_COARSE : MESH_UNLOADED;
}

void plain_stream(Plain *plain) {
    const PlainPlayer *camera = &plain->players[plain->camera];
    const Vec3 velocity = track_velocity(&plain->recording->tracks[plain->camera], camera->sample);
    const Vec3 ahead =
        vec_add(camera->pose.position, vec_scale(velocity, plain->settings->streaming.look_ahead));
    Candidates wanted = {0};
    Candidates spare = {0};
    if (plain->frame.index == 0) {
        size_assets(plain);
    }
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        if (!plain->entities[i].now.present) {
            set_resident(plain, i, FULL, false);
            set_resident(plain, i, COARSE, false);
        } else if (camera->pose.present) {
            look(plain, i, ahead, &wanted, &spare);
        }
    }
    if (camera->pose.present) {
        load(plain, &wanted);
        evict(plain, &spare);
    }
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        plain->entities[i].now.mesh = load_of(plain, i);
        plain->entities[i].now.level = plain->entities[i].level;
    }
    ARRAY_FREE(&wanted);
    ARRAY_FREE(&spare);
}
