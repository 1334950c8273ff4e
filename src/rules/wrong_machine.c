/* wrong-machine: script commands that ran where they do nothing, or not all that was meant. They
 * are only noted as they run, since what a later run on another machine makes good is no fault. */
#include "base/sort.h"
#include "base/text.h"
#include "model/script_commands.h"
#include "model/words.h"
#include "rules/common/verdict.h"
#include "rules/each_rule.h"

#include <string.h>

typedef enum {
    FAULT_NONE,
    FAULT_NOT_SERVER,
    FAULT_NOT_OWNER,
    FAULT_NO_SCREEN,
    FAULT_STAYS_LOCAL,
    FAULT_LOST
} Fault;

typedef struct Run Run;
struct Run {
    const ScriptCommand *command;
    const Event *event;
    Index machine;
    Index other; /* the owner, or for FAULT_STAYS_LOCAL a machine that missed it */
    Fault fault;
    double time; /* when it ran; for FAULT_LOST, when the owner changed */
    int64_t frame;
    Vec3 position;
    Run *next_held;
};

typedef struct {
    Run *runs;
    size_t count;
    Run **held; /* for each entity, the runs whose effect a change of owner would lose */
    const char **machines;
    Index machine_count;
} Evidence;

static void *start(Judge *judge) {
    const size_t events = mission_all_events(&judge->arena, judge->mission).count +
                          (size_t)judge->recording->event_count;
    if (events == 0) {
        return NULL;
    }
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->runs = ARENA_NEW(&judge->arena, Run, events);
    evidence->held = ARENA_NEW(&judge->arena, Run *, (size_t)judge->mission->entity_count);
    return evidence;
}

static bool is_headless(const Judge *judge, Index machine) {
    return machine > 0 && machine <= judge->mission->machine_count;
}

static Fault fault_on_the_spot(const Judge *judge, uint32_t marks, const EventResult *result) {
    if ((marks & SCRIPT_SERVER_ONLY) != 0) {
        return result->machine != 0 ? FAULT_NOT_SERVER : FAULT_NONE;
    }
    if ((marks & SCRIPT_NEEDS_OWNER) != 0) {
        return result->owner != NONE && result->owner != result->machine ? FAULT_NOT_OWNER
                                                                         : FAULT_NONE;
    }
    const bool has_screen =
        result->machine == 0 ? judge->mission->host != NULL : !is_headless(judge, result->machine);
    if ((marks & SCRIPT_NEEDS_SCREEN) != 0 && !has_screen) {
        return FAULT_NO_SCREEN;
    }
    return (marks & (SCRIPT_LOCAL_EFFECT | SCRIPT_MEANT_LOCAL)) == SCRIPT_LOCAL_EFFECT
               ? FAULT_STAYS_LOCAL
               : FAULT_NONE;
}

/* A run on the owner replaces the one before, and makes good a loss that has only just happened. */
static void renew_held(const Judge *judge, Run **held, Run *run) {
    for (Run **link = held; *link != NULL;) {
        Run *old = *link;
        if (old->command != run->command && !text_equal(run->command->undoes, old->command->name)) {
            link = &old->next_held;
            continue;
        }
        if (run->time - old->time <= judge_threshold(judge, THRESHOLD_WRONG_MACHINE_SECONDS)) {
            old->fault = FAULT_NONE;
        }
        *link = old->next_held;
    }
    if ((run->command->marks & SCRIPT_LOST_ON_TRANSFER) != 0) {
        run->next_held = *held;
        *held = run;
    }
}

static void see_command(Judge *judge, Evidence *evidence, const Frame *frame,
                        const EventResult *result) {
    const Event *event = result->event;
    const ScriptCommand *command =
        script_command_find(judge->mission->settings.game, event->name, strlen(event->name));
    if (command == NULL) {
        return;
    }
    Run *run = &evidence->runs[evidence->count++];
    *run = (Run){.command = command,
                 .event = event,
                 .machine = result->machine,
                 .other = result->owner,
                 .fault = fault_on_the_spot(judge, command->marks, result),
                 .time = frame->time,
                 .frame = frame->index};
    if (event->entity != NONE) {
        run->position = sim_entity(judge->sim, event->entity).position;
        if (run->fault == FAULT_NONE) {
            renew_held(judge, &evidence->held[event->entity], run);
        }
    }
}

static void check_held(Judge *judge, Evidence *evidence, const Frame *frame, Index entity) {
    for (Run *run = evidence->held[entity]; run != NULL; run = run->next_held) {
        const EntityState state = sim_entity(judge->sim, entity);
        if (state.present && run->fault == FAULT_NONE && state.owner != run->machine) {
            run->fault = FAULT_LOST;
            run->other = state.owner;
            run->time = frame->time;
            run->frame = frame->index;
            run->position = state.position;
        }
    }
}

static void name_machines(Judge *judge, Evidence *evidence, const Frame *frame) {
    evidence->machine_count = frame->machine_count;
    evidence->machines = ARENA_NEW(&judge->arena, const char *, (size_t)frame->machine_count);
    for (Index i = 0; i < frame->machine_count; i++) {
        evidence->machines[i] = arena_text(&judge->arena, frame->machines[i].name);
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    const size_t earlier = evidence->count;
    if (frame->index == 0) {
        name_machines(judge, evidence, frame);
    }
    for (size_t i = 0; i < frame->event_count; i++) {
        const EventResult *result = &frame->events[i];
        if (result->event->type == EVENT_COMMAND && result->outcome == OUTCOME_APPLIED &&
            result->event->name != NULL) {
            see_command(judge, evidence, frame, result);
        }
    }
    /* An entity that is new on this frame has no change listed. */
    for (size_t i = earlier; i < evidence->count; i++) {
        if (evidence->runs[i].event->entity != NONE) {
            check_held(judge, evidence, frame, evidence->runs[i].event->entity);
        }
    }
    for (size_t i = 0; frame->transfers > 0 && i < frame->change_count; i++) {
        if (frame->changes[i].system == SYSTEM_LOCALITY) {
            check_held(judge, evidence, frame, frame->changes[i].entity);
        }
    }
}

static int by_command_and_entity(const void *left, const void *right, const void *context) {
    (void)context;
    const Run *a = left;
    const Run *b = right;
    const int order = strcmp(a->command->name, b->command->name);
    return order != 0 ? order : SORT_COMPARE(a->event->entity, b->event->entity);
}

static int by_fault_and_command(const void *left, const void *right, const void *context) {
    (void)context;
    const Run *a = left;
    const Run *b = right;
    return a->fault != b->fault ? SORT_COMPARE(a->fault, b->fault)
                                : strcmp(a->command->name, b->command->name);
}

static size_t count_alike(const Run *runs, size_t available, SortOrder order) {
    size_t count = 1;
    while (count < available && order(&runs[0], &runs[count], NULL) == 0) {
        count++;
    }
    return count;
}

/* Running a command everywhere is the usual way to reach the owner, the server or every screen. So
 * of runs with one command and entity, those at a time at which one worked are no fault. */
static void excuse_broadcasts(Run *runs, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool worked = false;
        for (end = first; end < count && runs[end].event->time == runs[first].event->time; end++) {
            worked = worked || runs[end].fault == FAULT_NONE || runs[end].fault == FAULT_LOST;
        }
        for (size_t i = first; worked && i < end; i++) {
            runs[i].fault = runs[i].fault == FAULT_LOST ? FAULT_LOST : FAULT_NONE;
        }
    }
}

/* A local effect is whole once the server and every player's machine have had it. */
static void excuse_local_effects(const Judge *judge, const Evidence *evidence, Run *runs,
                                 size_t count, bool *reached) {
    memset(reached, 0, (size_t)evidence->machine_count * sizeof *reached);
    for (size_t i = 0; i < count; i++) {
        reached[runs[i].machine] = true;
    }
    Index missed = evidence->machine_count - 1;
    while (missed >= 0 && (reached[missed] || is_headless(judge, missed))) {
        missed--;
    }
    for (size_t i = 0; i < count; i++) {
        runs[i].fault = missed >= 0 ? FAULT_STAYS_LOCAL : FAULT_NONE;
        runs[i].other = missed;
    }
}

typedef struct {
    const char *effect;
    const char *help;
} FaultWords;

static FaultWords describe(Arena *arena, const Evidence *evidence, const Run *run) {
    const char *other = run->other != NONE ? evidence->machines[run->other] : "";
    const char *global = run->command->global_form;
    switch (run->fault) {
    case FAULT_NOT_SERVER:
        return (FaultWords){"works only on the server", "Run it there: machine: server."};
    case FAULT_NOT_OWNER:
        return (FaultWords){
            arena_format(arena, "works only on the owner, which is %s", other),
            arena_format(arena, "Run it where the unit is local: machine: %s.", other)};
    case FAULT_NO_SCREEN:
        return (FaultWords){"acts on that machine's own screen, and it has none",
                            "Run it on each player's machine."};
    case FAULT_STAYS_LOCAL:
        return (FaultWords){
            arena_format(arena, "takes effect only there, and never reaches %s", other),
            global != NULL
                ? arena_format(
                      arena, "Run it on every machine or, in Arma 3, use %s on the server.", global)
                : "Run it on every machine."};
    default:
        return (FaultWords){
            arena_format(arena, "is lost when the owner changes to %s", other),
            arena_format(arena, "Run it again after the change, on the new owner: machine: %s.",
                         other)};
    }
}

static void raise_runs(Judge *judge, const Evidence *evidence, const Run *runs, size_t count) {
    Arena *arena = &judge->arena;
    const Run *first = runs;
    for (size_t i = 0; i < count; i++) {
        first = runs[i].frame < first->frame ? &runs[i] : first;
    }
    const Index entity = first->event->entity;
    const FaultWords words = describe(arena, evidence, first);
    Finding *finding = findings_add(
        judge->findings, RULE_WRONG_MACHINE, first->event->place,
        "%s%s%s ran on %s, but %s: at %s%s", first->command->name, entity != NONE ? " for " : "",
        entity != NONE ? entity_label(arena, &judge->mission->entities[entity]) : "",
        evidence->machines[first->machine], words.effect,
        words_moment(arena, first->time, first->frame),
        count > 1 ? arena_format(arena, ", and %s",
                                 words_count(arena, (int64_t)count - 1, "more time", "more times"))
                  : "");
    findings_set_help(judge->findings, finding, "%s", words.help);
    findings_set_entity(judge->findings, finding,
                        entity != NONE ? judge->mission->entities[entity].id : NULL);
    for (size_t i = 0; i < count; i++) {
        const Index member = runs[i].event->entity;
        if (member != NONE && (i == 0 || member != runs[i - 1].event->entity)) {
            findings_add_member(judge->findings, finding, judge->mission->entities[member].id);
        }
    }
    finding->count = (int64_t)count;
    finding->has_time = true;
    finding->time = first->time;
    finding->frame = first->frame;
    finding->has_position = entity != NONE;
    finding->position = first->position;
}

static void finish(Judge *judge, void *state) {
    Evidence *evidence = state;
    bool *reached = ARENA_NEW(&judge->arena, bool, (size_t)evidence->machine_count);
    sort_stable(evidence->runs, evidence->count, sizeof(Run), by_command_and_entity, NULL);
    for (size_t i = 0, alike = 0; i < evidence->count; i += alike) {
        alike = count_alike(&evidence->runs[i], evidence->count - i, by_command_and_entity);
        if (evidence->runs[i].fault == FAULT_STAYS_LOCAL) {
            excuse_local_effects(judge, evidence, &evidence->runs[i], alike, reached);
        } else {
            excuse_broadcasts(&evidence->runs[i], alike);
        }
    }
    sort_stable(evidence->runs, evidence->count, sizeof(Run), by_fault_and_command, NULL);
    for (size_t i = 0, alike = 0; i < evidence->count; i += alike) {
        alike = count_alike(&evidence->runs[i], evidence->count - i, by_fault_and_command);
        if (evidence->runs[i].fault != FAULT_NONE) {
            raise_runs(judge, evidence, &evidence->runs[i], alike);
        }
    }
}

const ReplayRule WRONG_MACHINE_RULE = {start, see, finish};
