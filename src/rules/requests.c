/* Decides each request of a contract, and raises malformed-command and contract-mismatch. */
#include "rules/requests.h"

#include "base/buffer.h"
#include "base/text.h"
#include "model/bind/bind.h"
#include "model/day.h"
#include "rules/each_rule.h"

typedef struct {
    Linter linter;
    Network *network;
    bool *sound_schedules;
    bool sound_links;
    bool sound_settings;
    bool has_overlaps;
} Decider;

static void blame(Decider *decider, Request *request, Finding *finding) {
    request->broke[finding->rule] = true;
    if (*request->id != '\0') {
        findings_add_member(decider->linter.findings, finding, request->id);
    }
}

/* Why no settings could give what is expected, or NULL. */
static const char *find_malformation(const Expectation *expect) {
    if (expect->command == COMMAND_TELEPORT && expect->mode == MODE_FULL) {
        return "in full mode, where NPCs walk";
    }
    if (expect->command == COMMAND_NAVIGATE && expect->mode == MODE_SIMPLIFIED) {
        return "in simplified mode, where NPCs do not walk";
    }
    const Node *target = node_find(expect->node, "target");
    const bool travels = expect->command == COMMAND_TELEPORT || expect->command == COMMAND_NAVIGATE;
    return travels && (target == NULL || target->kind == NODE_NULL) ? "with no target" : NULL;
}

static void check_form(Decider *decider, Request *request) {
    const char *fault = find_malformation(&request->expect);
    if (fault != NULL) {
        blame(decider, request,
              findings_add(decider->linter.findings, RULE_MALFORMED_COMMAND,
                           node_place_of(request->expect.node, "command"),
                           "request \"%s\" expects %s %s", request->id,
                           COMMAND_NAMES[request->expect.command], fault));
    }
}

static void check_distances(Decider *decider, Request *request) {
    Finding *finding = lint_lod_range(&decider->linter, request->node, &request->schedule_lod);
    if (finding != NULL && finding_blocks(finding)) {
        blame(decider, request, finding);
    }
}

/* The target comes from the same search in both modes, so a teleport needs a way too. */
static void check_way(Decider *decider, Request *request, Index target) {
    const Location *locations = decider->linter.mission->locations;
    if (decider->sound_links && !network_connects(decider->network, request->location, target)) {
        blame(
            decider, request,
            findings_add(decider->linter.findings, RULE_UNREACHABLE_LOCATION,
                         node_place_of(request->node, "location"),
                         "the links give no way from \"%s\" to \"%s\", which request \"%s\" needs",
                         locations[request->location].id, locations[target].id, request->id));
    }
}

static void check_expectation(Decider *decider, Request *request, const Decision *decision) {
    const Expectation *expect = &request->expect;
    const Location *locations = decider->linter.mission->locations;
    const struct {
        const char *key;
        const char *expected;
        const char *decided;
    } parts[] = {
        {"mode", MODE_NAMES[expect->mode], MODE_NAMES[decision->mode]},
        {"command", COMMAND_NAMES[expect->command], COMMAND_NAMES[decision->command]},
        {"target", expect->target != NONE ? locations[expect->target].id : NULL, decision->target},
        {"activity", expect->activity, decision->activity},
    };
    Buffer text = {0};
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].expected != NULL && !text_equal(parts[i].expected, parts[i].decided)) {
            buffer_format(&text, "%s%s %s but gets %s", first != NULL ? ", and " : "", parts[i].key,
                          parts[i].expected, parts[i].decided != NULL ? parts[i].decided : "none");
            first = first != NULL ? first : parts[i].key;
        }
    }
    if (first != NULL) {
        blame(decider, request,
              findings_add(decider->linter.findings, RULE_CONTRACT_MISMATCH,
                           node_place_of(expect->node, first), "request \"%s\" expects %s",
                           request->id, buffer_text(&text)));
    }
    buffer_free(&text);
}

static void add_path(Decider *decider, Index from, Index to, Decision *decision) {
    const Way way = network_way(decider->network, from, to);
    const char **path = ARENA_NEW(decider->linter.arena, const char *, (size_t)way.count);
    for (Index i = 0; i < way.count; i++) {
        path[i] = decider->linter.mission->locations[way.stops[i]].id;
    }
    decision->path = path;
    decision->path_count = way.count;
}

static bool is_blocked(const Request *request) {
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        if (request->broke[rule] && rule_get((RuleId)rule)->blocking) {
            return true;
        }
    }
    return false;
}

static void answer(Decider *decider, Request *request, Decision *decision) {
    const Mission *mission = decider->linter.mission;
    if (request->schedule == NONE || request->location == NONE || request->broke[RULE_BAD_VALUE] ||
        request->broke[RULE_UNKNOWN_REFERENCE] || !decider->sound_schedules[request->schedule]) {
        return;
    }
    const Schedule *schedule = &mission->schedules[request->schedule];
    const double reading = clock_reading(request->day, request->time);
    if (decider->has_overlaps && day_rival_block(schedule, reading) != NONE) {
        request->broke[RULE_SCHEDULE_OVERLAP] = true;
        return;
    }
    const Index block = schedule_block_at(schedule, reading);
    const Index target = block != NONE ? schedule->blocks[block].location : NONE;
    if (target == NONE) {
        return;
    }
    check_way(decider, request, target);
    if (is_blocked(request) || !decider->sound_settings) {
        return;
    }
    const ScheduleLod *lod = &request->schedule_lod;
    const Vec3 position = mission->locations[request->location].position;
    decision->mode = schedule_mode(lod, request->player_distance, MODE_NONE);
    decision->command =
        schedule_command(lod, decision->mode, schedule_arrived(mission, position, target));
    decision->target = mission->locations[target].id;
    decision->activity = schedule->blocks[block].activity;
    decision->block = block;
    decision->position = mission->locations[target].position;
    decision->from = clock_text(decider->linter.arena, schedule->blocks[block].from);
    decision->to = clock_text(decider->linter.arena, schedule->blocks[block].to);
    if (decision->command == COMMAND_NAVIGATE) {
        add_path(decider, request->location, target, decision);
    }
    check_expectation(decider, request, decision);
}

static Decision decide(Decider *decider, Request request) {
    Decision decision = {.request = request.id, .block = NONE};
    check_form(decider, &request);
    check_distances(decider, &request);
    answer(decider, &request, &decision);
    const char *issues[RULE_COUNT];
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        if (request.broke[rule]) {
            issues[decision.issue_count++] = rule_get((RuleId)rule)->name;
        }
    }
    decision.issues = arena_copy(decider->linter.arena, (const void *)issues,
                                 (size_t)decision.issue_count, sizeof *issues);
    return decision;
}

static Decider decider_new(Job *job, const Mission *mission) {
    Decider decider = {.linter = linter_new(job, &job->arena, mission),
                       .network = network_new(mission)};
    const Linter *linter = &decider.linter;
    decider.sound_links = linter_trusts_links(linter);
    decider.sound_settings = linter_trusts_setting(linter, "schedule_lod") &&
                             linter_trusts_setting(linter, "unit") &&
                             linter_trusts_setting(linter, "locations");
    for (size_t i = 0; i < job->findings.list.count; i++) {
        decider.has_overlaps |= job->findings.list.items[i]->rule == RULE_SCHEDULE_OVERLAP;
    }
    decider.sound_schedules = ARENA_NEW(&job->arena, bool, (size_t)mission->schedule_count);
    for (Index i = 0; i < mission->schedule_count; i++) {
        decider.sound_schedules[i] = linter_trusts(linter, mission->schedules[i].node);
    }
    return decider;
}

Decisions decide_requests(Job *job, const Mission *mission) {
    if (node_find(mission->document, "requests") == NULL) {
        return (Decisions){0};
    }
    /* Made first: a YAML alias can give a request's mistake the place of a sound value. */
    Decider decider = decider_new(job, mission);
    const Requests requests = bind_requests(job, mission);
    Decision *rows = ARENA_NEW(&job->arena, Decision, (size_t)requests.count);
    for (Index i = 0; i < requests.count; i++) {
        rows[i] = decide(&decider, requests.items[i]);
    }
    network_free(decider.network);
    linter_release(&decider.linter);
    return (Decisions){rows, requests.count};
}
