/* Each decision is a value and a few lines under it. What all the entities share is said once. */
#include "base/number.h"
#include "base/text.h"
#include "model/words.h"
#include "report/prose.h"
#include "report/why/why_report.h"

enum {
    MOST_IN_TEXT = 20
};

static const char INDENT[] = "              ";

static const char *moment_text(const Wording *wording, int64_t frame, double time, double clock) {
    Arena *arena = wording->arena;
    const char *day = clock_day_name(&wording->mission->settings.clock, clock);
    return arena_format(arena, "%s%s%s (%s s, frame %s)", day != NULL ? day : "",
                        day != NULL ? " " : "", clock_digits(clock).text, number_text(time).text,
                        number_text((double)frame).text);
}

/* Finer than a finding's, since it may lie just past its limit. */
static const char *distance_text(const Wording *wording, double distance) {
    return arena_format(wording->arena, "%s %s", number_grouped(distance, 2).text,
                        settings_unit(&wording->mission->settings));
}

static void add_distance(Buffer *text, const Wording *wording, const Measurement *measurement,
                         Ruler ruler, bool names_member) {
    static const char *const ROLES[] = {[RULER_NEAREST] = "Nearest",
                                        [RULER_WAKER] = "Nearest waker",
                                        [RULER_VIEWER] = "Nearest viewer",
                                        [RULER_CAMERA] = "Camera",
                                        [RULER_ZOOMED_CAMERA] = "Camera"};
    const Entity *entities = wording->mission->entities;
    const Cause from = measurement->from;
    buffer_format(text, "\n%s: ", ROLES[ruler]);
    if (from.kind == CAUSE_DISTANCE) {
        buffer_add_text(text, "nobody");
        return;
    }
    buffer_format(text, "%s%s, %s", from.kind == CAUSE_ENTITY ? "the enemy " : "",
                  from.kind == CAUSE_ENTITY
                      ? entities[from.index].id
                      : words_player(wording->arena, wording->recording, from.index),
                  distance_text(wording, measurement->distance));
    buffer_format(text, " %s%s", names_member ? "from " : "away",
                  names_member ? entities[measurement->member].id : "");
}

static void add_measurement(Buffer *text, const Wording *wording, const Answer *answer,
                            const Grounds *grounds) {
    const Reason reason = answer->decision.reason;
    const Measurement *measurement = &answer->measurement;
    const double limit = grounds_limit(grounds, measurement->scale);
    if (reason_ruler(reason) == RULER_NONE) {
        return;
    }
    add_distance(text, wording, measurement, reason_ruler(reason),
                 reason == REASON_GROUP_IN_REACH || reason == REASON_GROUP_OUT_OF_REACH);
    if (isfinite(limit)) {
        buffer_format(text, "; the limit is %s", distance_text(wording, limit));
    }
    if (measurement->scale != 1) {
        buffer_format(text, " at their scale of %s", number_text(measurement->scale).text);
    }
    buffer_add_char(text, '.');
    if (measurement->ignored != NONE) {
        buffer_format(text, "\nNearer, but wakes nothing here: %s.",
                      words_player(wording->arena, wording->recording, measurement->ignored));
    }
}

static void add_citation(Buffer *text, Arena *arena, const Citation *citation) {
    buffer_format(text, "\n%s: %s (%s)", citation->key, citation->value,
                  citation->place.source != NULL ? place_text(arena, citation->place) : "default");
    if (citation->editor != NULL) {
        buffer_format(text, "; in the editor, %s", citation->editor);
    }
}

static void add_turn(Buffer *text, const Wording *wording, Topic topic, const Turn *turn,
                     bool is_next) {
    const char *by = occasion_phrase(wording, turn->occasion);
    buffer_format(text, "\n%s ", is_next ? "Until" : "Since");
    if (turn->frame == 0) {
        buffer_add_text(text, is_next ? "the end." : "the start.");
        return;
    }
    buffer_format(text, "%s%s%s; %s %s.",
                  moment_text(wording, turn->frame, turn->time, turn->clock),
                  by != NULL ? ", " : "", by != NULL ? by : "", is_next ? "then" : "before that,",
                  decision_phrase(wording, topic, turn->other));
}

/* Its value, then its other lines. NULL when it is not worth a word. */
static const char *answer_text(const Wording *wording, Topic topic, const Answer *answer) {
    const bool lasts = answer->last.frame == 0 && answer->next.frame == 0;
    const Reason reason = answer->decision.reason;
    if (reason == REASON_NONE || (reason == REASON_HERE && lasts)) {
        return NULL;
    }
    const char *phrase = decision_phrase(wording, topic, answer->decision);
    if (reason == REASON_ASLEEP) {
        return phrase;
    }
    const Grounds grounds = grounds_of(wording, answer->limited_by);
    Buffer text = {0};
    buffer_format(&text, "%s\n%s", phrase, grounds.sentence);
    add_measurement(&text, wording, answer, &grounds);
    for (size_t i = 0; i < grounds.citation_count; i++) {
        add_citation(&text, wording->arena, &grounds.citations[i]);
    }
    if (lasts) {
        buffer_add_text(&text, "\nFor the whole replay.");
    } else {
        add_turn(&text, wording, topic, &answer->last, false);
        add_turn(&text, wording, topic, &answer->next, true);
    }
    return buffer_finish(&text, wording->arena);
}

static void write_answer(Output *out, Arena *arena, Topic topic, const char *text) {
    const size_t length = strcspn(text, "\n");
    prose_heading(out, "  %-11s %s", TOPIC_NAMES[topic], arena_span(arena, text, length));
    if (text[length] != '\0') {
        prose_paragraph(out, INDENT, "%s", text + length + 1);
    }
}

static void write_identity(Output *out, const Wording *wording, const Dossier *dossier) {
    Arena *arena = wording->arena;
    const Mission *mission = wording->mission;
    const Entity *entity = &mission->entities[dossier->entity];
    const EntityState *state = &dossier->state;
    Buffer text = {0};
    buffer_format(&text, "%s: %s", entity_label(arena, entity),
                  KIND_NAMES[state->present ? state->kind : entity->kind]);
    if (dossier->group != NONE) {
        buffer_format(&text, " in group %s", mission->groups[dossier->group].id);
    }
    if (state->present) {
        buffer_format(&text, ", now at %s%s", words_point(arena, state->position),
                      state->in_view ? " and in view" : "");
    }
    if (node_place(entity->node).source != NULL) {
        buffer_format(&text, " (%s)", place_text(arena, node_place(entity->node)));
    }
    output_char(out, '\n');
    prose_line(out, "%s", buffer_finish(&text, arena));
}

/* The text that all of several entities have, or NULL. */
static const char *shared_text(const Inquiry *inquiry, const Wording *wording, Topic topic) {
    const char *shared = inquiry->dossier_count > 1
                             ? answer_text(wording, topic, &inquiry->dossiers[0].answers[topic])
                             : NULL;
    for (size_t i = 1; i < inquiry->dossier_count && shared != NULL; i++) {
        if (!text_equal(shared,
                        answer_text(wording, topic, &inquiry->dossiers[i].answers[topic]))) {
            shared = NULL;
        }
    }
    return shared;
}

void why_write_text(Output *out, const Inquiry *inquiry, const char *title) {
    Arena arena = {0};
    const Wording wording = why_wording(&arena, inquiry);
    const size_t count = inquiry->dossier_count;
    bool is_shared[TOPIC_COUNT];
    prose_heading(out, "Decisions about %s at %s", title,
                  moment_text(&wording, inquiry->frame, inquiry->time, inquiry->clock));
    if (count == 0) {
        prose_line(out, "It has no members.");
    }
    bool has_shared = false;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const char *text = shared_text(inquiry, &wording, topic);
        is_shared[topic] = text != NULL;
        if (text != NULL && !has_shared) {
            output_format(out, "\nAll %zu:\n", count);
            has_shared = true;
        }
        if (text != NULL) {
            write_answer(out, &arena, topic, text);
        }
    }
    for (size_t i = 0; i < count && i < MOST_IN_TEXT; i++) {
        write_identity(out, &wording, &inquiry->dossiers[i]);
        for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
            const char *text = answer_text(&wording, topic, &inquiry->dossiers[i].answers[topic]);
            if (text != NULL && !is_shared[topic]) {
                write_answer(out, &arena, topic, text);
            }
        }
    }
    if (count > MOST_IN_TEXT) {
        output_char(out, '\n');
        prose_line(out, "And %zu more, which --format json gives.", count - MOST_IN_TEXT);
    }
    arena_release(&arena);
}
