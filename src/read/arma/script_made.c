/* Moves the AI that scripts made into the scenario. Each is counted once, though the evaluator runs
 * a script on several machines, and takes both sides of a branch that it cannot decide. */
#include "base/sort.h"
#include "read/arma/script_run.h"
#include "read/arma/triggers.h"

static bool is_counted(const Made *made) {
    return made->object.kind == KIND_CHARACTER && !stated_on(made->object.deleted);
}

static void drop(Made *made) {
    made->object.deleted = (Stated){1, made->object.item.place};
}

/* One unit under one of the alternatives that lead to it. */
typedef struct {
    uint32_t choice;
    uint32_t alternative;
    Index made;
} Bet;

typedef ARRAY(Bet) Bets;

static int by_alternative(const void *left, const void *right, const void *context) {
    (void)context;
    const Bet *a = left;
    const Bet *b = right;
    /* The later choice is the inner one, and is settled first. */
    return a->choice != b->choice ? SORT_COMPARE(b->choice, a->choice)
                                  : SORT_COMPARE(a->alternative, b->alternative);
}

static void keep_largest(ScriptRun *run, const Bet *bets, size_t count) {
    uint32_t best = 0;
    size_t most = 0;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const Made *made = &run->made.items[bets[i].made];
        size = i > 0 && bets[i].alternative == bets[i - 1].alternative ? size : 0;
        size += is_counted(made) ? made->object.count : 0;
        best = size > most ? bets[i].alternative : best;
        most = size > most ? size : most;
    }
    for (size_t i = 0; i < count; i++) {
        if (bets[i].alternative != best) {
            drop(&run->made.items[bets[i].made]);
        }
    }
}

static void choose_alternatives(ScriptRun *run) {
    enum {
        MOST_BRANCHES = 32
    };
    Bets bets = {0};
    for (size_t i = 0; i < run->made.count; i++) {
        const Made *made = &run->made.items[i];
        const Doubt *branch = is_counted(made) ? doubt_branch(made->cue.doubt) : NULL;
        for (size_t depth = 0; branch != NULL && depth < MOST_BRANCHES; depth++) {
            if (branch->choice != 0) {
                ARRAY_PUSH(&bets, (Bet){branch->choice, branch->alternative, (Index)i});
            }
            branch = doubt_branch(branch->outer);
        }
    }
    sort_stable(bets.items, bets.count, sizeof(Bet), by_alternative, NULL);
    for (size_t first = 0, end = 0; first < bets.count; first = end) {
        while (end < bets.count && bets.items[end].choice == bets.items[first].choice) {
            end++;
        }
        keep_largest(run, &bets.items[first], end - first);
    }
    ARRAY_FREE(&bets);
}

typedef struct {
    size_t on[MACHINE_COUNT];
} Tallies;

/* Where one call makes as many on another machine as on the server, or else on the headless client,
 * it is the same AI. */
static void drop_repeats(ScriptRun *run) {
    NameMap numbers = {0};
    Tallies *tallies = ARENA_NEW(&run->arena, Tallies, run->made.count);
    Index *calls = ARENA_NEW(&run->arena, Index, run->made.count);
    for (size_t i = 0; i < run->made.count; i++) {
        const Made *made = &run->made.items[i];
        if (is_counted(made)) {
            const char *key =
                arena_format(&run->arena, "%p %p", (const void *)made->at, made->start.entry);
            const Index known = name_map_add(&numbers, key, (Index)i);
            calls[i] = known != NONE ? known : (Index)i;
            tallies[calls[i]].on[made->machine]++;
        }
    }
    for (size_t i = 0; i < run->made.count; i++) {
        Made *made = &run->made.items[i];
        const size_t *on = tallies[calls[i]].on;
        const bool repeats_server =
            made->machine != MACHINE_SERVER && on[made->machine] == on[MACHINE_SERVER];
        if (is_counted(made) && (repeats_server || (made->machine == MACHINE_PLAYER &&
                                                    on[MACHINE_PLAYER] == on[MACHINE_HEADLESS]))) {
            run->scenario->spawns_on_each_client |= made->machine == MACHINE_PLAYER &&
                                                    doubt_branch(made->cue.doubt) == NULL &&
                                                    !made->is_from_row;
            drop(made);
        }
    }
    name_map_free(&numbers);
}

/* The middle of the placed AI, else of the slots. */
static Vec3 find_middle(const Scenario *scenario) {
    Vec3 sums[2] = {{0}};
    double counts[2] = {0};
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (object->kind == KIND_CHARACTER && object->rides == NONE) {
            sums[object->playable] = vec_add(sums[object->playable], object->position);
            counts[object->playable]++;
        }
    }
    const size_t chosen = counts[0] == 0;
    const Vec3 middle = vec_scale(sums[chosen], 1 / larger(counts[chosen], 1));
    return (Vec3){round(middle.x), round(middle.y), 0};
}

static const char *find_gap(const Made *made) {
    const ScriptEntry *entry = made->start.entry;
    if (doubt_branch(made->cue.doubt) != NULL) {
        return "that is counted once: whether and how often it runs is not known";
    }
    if (made->machine == MACHINE_PLAYER || entry->is_for_each_player) {
        return "for each player, and is counted for one";
    }
    return made->is_guessed_crew ? "whose number is guessed from the vehicle's class" : NULL;
}

static void list_gaps(ScriptRun *run, const Made *made) {
    const char *gap = made->is_from_row ? NULL : find_gap(made);
    if (gap != NULL) {
        (void)stand_ins_propose(run, made->at, &made->start,
                                arena_format(&run->arena, "%s creates AI %s", made->command, gap));
    }
    if (made->has_place) {
        return;
    }
    Unread *unread = unread_add(
        run, made->object.item.place, "position",
        arena_format(
            &run->arena, "%s creates AI at a place that is not known; it is put %s", made->command,
            made->cue.trigger != NONE ? "at the trigger" : "in the middle of the mission"));
    unread_add_id(unread, made->object.item.id);
    unread_add_id(unread, things_id(run, made->group));
}

/* [0, 0] is where scripts make what they will put elsewhere. */
static void settle_place(const ScriptRun *run, Made *made, Vec3 middle) {
    const Made *vehicle =
        made->vehicle != NONE ? things_made(run, things_value(run, made->vehicle)) : NULL;
    if (vehicle != NULL) {
        made->has_place = vehicle->has_place;
        made->object.position = vehicle->object.position;
    }
    made->has_place &= made->object.position.x != 0 || made->object.position.y != 0;
    if (!made->has_place || made->is_from_row) {
        made->object.item.traits |= TRAIT_POSITION_GUESSED;
    }
    if (!made->has_place) {
        made->object.position = made->cue.trigger != NONE
                                    ? run->scenario->triggers.items[made->cue.trigger].area.center
                                    : middle;
    }
}

/* A vehicle is kept if it has a crew, and is in the group of its first rider. */
static void settle_links(ScriptRun *run, Made *made) {
    Made *vehicle =
        made->vehicle != NONE ? things_made(run, things_value(run, made->vehicle)) : NULL;
    made->object.group = things_part(run, made->group).index;
    made->object.rides = made->vehicle != NONE ? things_part(run, made->vehicle).index : NONE;
    if (vehicle != NULL && !vehicle->object.crewed) {
        vehicle->object.crewed = true;
        vehicle->object.kind = KIND_VEHICLE;
        vehicle->object.group = made->object.group;
    }
}

/* A made group whose members all come with one trigger is created whole. */
static void add_creations(ScriptRun *run) {
    Scenario *scenario = run->scenario;
    Index *shared = ARENA_NEW(&run->arena, Index, scenario->groups.count);
    size_t *sizes = ARENA_NEW(&run->arena, size_t, scenario->groups.count);
    for (size_t i = 0; i < run->made.count; i++) {
        Made *made = &run->made.items[i];
        if (!stated_on(made->object.deleted)) {
            const Index group = made->object.group;
            made->trigger =
                made->trigger != NONE ? made->trigger : cue_trigger(run, made->cue, made->at);
            shared[group] =
                sizes[group]++ == 0 || shared[group] == made->trigger ? made->trigger : NONE;
        }
    }
    for (size_t i = 0; i < run->made.count; i++) {
        const Made *made = &run->made.items[i];
        if (stated_on(made->object.deleted) || made->trigger == NONE) {
            continue;
        }
        const Index group = made->object.group;
        const bool is_whole = shared[group] != NONE &&
                              (scenario->groups.items[group].item.traits & TRAIT_SPAWNED) != 0;
        triggers_add_event(
            scenario, made->trigger,
            (ScenarioEvent){.type = EVENT_CREATE,
                            .target = is_whole ? (Part){PART_GROUP, group}
                                               : (Part){PART_OBJECT, run->first_group + (Index)i},
                            .place = made->object.item.place});
    }
}

void made_hand_over(ScriptRun *run) {
    Scenario *scenario = run->scenario;
    const Vec3 middle = find_middle(scenario);
    choose_alternatives(run);
    drop_repeats(run);
    for (size_t i = 0; i < run->made.count; i++) {
        if (is_counted(&run->made.items[i])) {
            settle_links(run, &run->made.items[i]);
        }
    }
    for (size_t i = 0; i < run->made_groups.count; i++) {
        ARRAY_PUSH(&scenario->groups, run->made_groups.items[i].group);
    }
    for (size_t i = 0; i < run->made.count; i++) {
        Made *made = &run->made.items[i];
        const char **class_name = &made->object.item.editor.class_name;
        if (made->object.group == NONE) {
            drop(made);
        }
        /* The evaluator's texts end with it. */
        *class_name = *class_name != NULL && !stated_on(made->object.deleted)
                          ? arena_text(&scenario->job->arena, *class_name)
                          : NULL;
        settle_place(run, made, middle);
        if (is_counted(made)) {
            list_gaps(run, made);
        }
        (void)scenario_add_object(scenario, &made->object);
    }
    add_creations(run);
}
