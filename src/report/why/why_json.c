#include "report/replay/event_rows.h"
#include "report/why/why_report.h"

static void write_moment(JsonWriter *json, const Mission *mission, int64_t frame, double time,
                         double clock) {
    json_write_integer(json, "frame", frame);
    json_write_real(json, "time", time);
    json_write_text(json, "clock", clock_digits(clock).text);
    json_write_text(json, "day", clock_day_name(&mission->settings.clock, clock));
}

static void write_place(JsonWriter *json, Arena *arena, Place place) {
    const uint32_t line = place.source != NULL ? place_line(place).line : 0;
    json_write_text(json, "file", place_path(arena, place));
    json_write_real(json, "line", line > 0 ? (double)line : (double)NAN);
}

/* An interval and a block are numbers, as in the other reports. */
static void write_value(JsonWriter *json, const char *key, const Wording *wording, Topic topic,
                        Decision decision) {
    if ((topic == TOPIC_THINKING || topic == TOPIC_BLOCK) && decision.value != NONE) {
        json_write_integer(json, key, decision.value);
    } else {
        json_write_text(json, key, decision_value(wording, topic, decision));
    }
}

static void write_turn(JsonWriter *json, const Wording *wording, Topic topic, const Turn *turn,
                       bool is_next) {
    const char *key = is_next ? "next_change" : "last_change";
    const Occasion *occasion = &turn->occasion;
    if (turn->frame == 0) {
        json_write_null(json, key);
        return;
    }
    json_open_line_object(json, key);
    write_moment(json, wording->mission, turn->frame, turn->time, turn->clock);
    write_value(json, is_next ? "to" : "from", wording, topic, turn->other);
    json_write_text(json, "by",
                    occasion->is_known
                        ? cause_name(wording->mission, wording->recording, occasion->cause)
                        : NULL);
    json_write_text(json, "trigger", occasion->trigger != NULL ? occasion->trigger->id : NULL);
    write_place(json, wording->arena, occasion->event != NULL ? occasion->event->place : NO_PLACE);
    json_close(json);
}

static void write_measurement(JsonWriter *json, const Wording *wording, const Answer *answer,
                              const Grounds *grounds) {
    const Measurement *measurement = &answer->measurement;
    const bool measured = measurement->from.kind != CAUSE_DISTANCE;
    json_write_text(json, "by",
                    measured ? cause_name(wording->mission, wording->recording, measurement->from)
                             : NULL);
    json_write_text(json, "member",
                    measured && measurement->member != NONE
                        ? wording->mission->entities[measurement->member].id
                        : NULL);
    json_write_real(json, "distance", measurement->distance);
    json_write_real(json, "limit", grounds_limit(grounds, measurement->scale));
    json_write_text(json, "ignored",
                    measurement->ignored != NONE
                        ? wording->recording->tracks[measurement->ignored].name
                        : NULL);
}

static void write_answer(JsonWriter *json, const Wording *wording, Topic topic,
                         const Answer *answer) {
    const Grounds grounds = grounds_of(wording, answer->limited_by);
    json_open_object(json, TOPIC_NAMES[topic]);
    write_value(json, "value", wording, topic, answer->decision);
    json_write_text(json, "text", decision_phrase(wording, topic, answer->decision));
    json_write_text(json, "reason", grounds.sentence);
    write_measurement(json, wording, answer, &grounds);
    json_open_list(json, "settings");
    for (size_t i = 0; i < grounds.citation_count; i++) {
        json_open_line_object(json, NULL);
        json_write_text(json, "key", grounds.citations[i].key);
        json_write_text(json, "value", grounds.citations[i].value);
        write_place(json, wording->arena, grounds.citations[i].place);
        json_write_text(json, "editor", grounds.citations[i].editor);
        json_close(json);
    }
    json_close(json);
    write_turn(json, wording, topic, &answer->last, false);
    write_turn(json, wording, topic, &answer->next, true);
    json_close(json);
}

static void write_dossier(JsonWriter *json, const Wording *wording, const Dossier *dossier) {
    const Mission *mission = wording->mission;
    const Entity *entity = &mission->entities[dossier->entity];
    const EntityState *state = &dossier->state;
    json_open_object(json, NULL);
    json_write_text(json, "entity", entity->id);
    json_write_text(json, "kind", KIND_NAMES[state->present ? state->kind : entity->kind]);
    json_write_text(json, "group",
                    dossier->group != NONE ? mission->groups[dossier->group].id : NULL);
    write_place(json, wording->arena, node_place(entity->node));
    if (state->present) {
        json_write_point(json, "position", state->position);
    } else {
        json_write_null(json, "position");
    }
    json_write_bool(json, "in_view", state->in_view);
    json_write_bool(json, "thinks", state->thinks);
    json_write_thousandths(json, "cost_us", state->cost_ns);
    json_write_text(json, "target",
                    state->present && state->target != NONE ? mission->locations[state->target].id
                                                            : NULL);
    json_open_object(json, "decisions");
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (dossier->answers[topic].decision.reason != REASON_NONE) {
            write_answer(json, wording, topic, &dossier->answers[topic]);
        }
    }
    json_close(json);
    json_close(json);
}

void why_write_json(JsonWriter *json, const Inquiry *inquiry) {
    write_moment(json, inquiry->mission, inquiry->frame, inquiry->time, inquiry->clock);
    json_open_list(json, "entities");
    for (size_t i = 0; i < inquiry->dossier_count; i++) {
        Arena arena = {0};
        const Wording wording = why_wording(&arena, inquiry);
        write_dossier(json, &wording, &inquiry->dossiers[i]);
        arena_release(&arena);
    }
    json_close(json);
}
