/* Whether a recording and a mission can be replayed together. */
#include "model/recording.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"

typedef struct {
    Job *job;
    NameMap machines; /* those that exist, and the unknown ones already reported */
    ARRAY(const char *) known;
} Fit;

static void add_machine(Fit *fit, const char *name) {
    if (name_map_add(&fit->machines, name, 0) == NONE) {
        ARRAY_PUSH(&fit->known, name);
    }
}

static void check_frame_count(Job *job, const Mission *mission, const Recording *recording,
                              Place place) {
    const int64_t frames = recording_frame_count(recording, mission->settings.frame_rate);
    if (frames > LIMIT_FRAMES) {
        Finding *finding = findings_add(
            &job->findings, RULE_LIMIT, place,
            "%s seconds at %s frames a second are more than the %s frames that a replay may have",
            number_grouped(recording_end(recording) - recording_start(recording), 3).text,
            number_text(mission->settings.frame_rate).text, number_grouped(LIMIT_FRAMES, 0).text);
        findings_set_help(
            &job->findings, finding,
            "Check that the times are in seconds, replay a shorter part, or lower frame_rate.");
    }
}

static void add_players(Fit *fit, const Recording *recording, Place fallback) {
    Findings *findings = &fit->job->findings;
    for (Index i = 0; i < recording->track_count; i++) {
        const Track *track = &recording->tracks[i];
        if (name_map_find(&fit->machines, track->name) != NONE) {
            Finding *finding = findings_add(findings, RULE_BAD_VALUE,
                                            track->place.source != NULL ? track->place : fallback,
                                            "player \"%s\" has the name of a machine", track->name);
            findings_set_help(findings, finding,
                              "Rename the player: each has a machine of their own name, beside the "
                              "server and those under `machines`.");
        }
        add_machine(fit, track->name);
    }
}

static void require_machine(Fit *fit, const char *name, Place place) {
    if (name == NULL || name_map_add(&fit->machines, name, 0) != NONE) {
        return;
    }
    Findings *findings = &fit->job->findings;
    Finding *finding = findings_add(
        findings, RULE_UNKNOWN_REFERENCE, place,
        "machine \"%s\" is not the server, one of `machines` or a player of the recording", name);
    const bool few = fit->known.count <= LIMIT_PLAYERS &&
                     fit->machines.count - fit->known.count <= LIMIT_PLAYERS;
    const char *nearest = few ? text_nearest(name, fit->known.items, fit->known.count) : NULL;
    if (nearest != NULL) {
        findings_set_help(findings, finding, "Did you mean \"%s\"?", nearest);
    } else {
        findings_set_help(findings, finding,
                          "List it under `machines`, or name a player of this recording.");
    }
}

static void require_machines(Fit *fit, const Mission *mission) {
    require_machine(fit, mission->host, node_place_of(mission->document, "host"));
    for (Index i = 0; i < mission->group_count; i++) {
        if (mission->groups[i].owner != NULL) {
            require_machine(fit, mission->groups[i].owner,
                            node_place_of(mission->groups[i].node, "owner"));
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].owner != NULL) {
            require_machine(fit, mission->entities[i].owner,
                            node_place_of(mission->entities[i].node, "owner"));
        }
    }
    const EventList events = mission_all_events(&fit->job->arena, mission);
    for (size_t i = 0; i < events.count; i++) {
        require_machine(fit, events.items[i]->machine, events.items[i]->place);
    }
}

bool recording_fits(Job *job, const Mission *mission, const Recording *recording) {
    const size_t earlier = job->findings.list.count;
    const Place place =
        recording->place.source != NULL ? recording->place : node_place(mission->document);
    Fit fit = {.job = job};
    check_frame_count(job, mission, recording, place);
    add_machine(&fit, SERVER_NAME);
    for (Index i = 0; i < mission->machine_count; i++) {
        add_machine(&fit, mission->machines[i]);
    }
    add_players(&fit, recording, place);
    if (!recording->made_up) {
        require_machines(&fit, mission);
    }
    name_map_free(&fit.machines);
    ARRAY_FREE(&fit.known);
    return job->findings.list.count == earlier;
}
