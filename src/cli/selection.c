#include "cli/selection.h"

#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "cli/choices.h"
#include "cli/option_table.h"

#include <string.h>

/* A name is tried against each in turn, until one gives an entity. */
typedef enum {
    MATCH_ID,
    MATCH_PATTERN,
    MATCH_GROUP,
    MATCH_COPIES, /* the id that was written with a `count` */
    MATCH_EDITOR_NAME,
    MATCH_COUNT
} Match;

static bool has_editor_name(const EditorLabel *editor, const char *name) {
    return editor != NULL && text_equal_caseless(editor->name, name);
}

static bool matches(const Mission *mission, const Entity *entity, const char *name, Match match) {
    const Group *group = entity->group != NONE ? &mission->groups[entity->group] : NULL;
    switch (match) {
    case MATCH_ID:
        return text_equal(entity->id, name);
    case MATCH_PATTERN:
        return pattern_matches_name(name, entity->id);
    case MATCH_GROUP:
        return group != NULL && pattern_matches_name(name, group->id);
    case MATCH_COPIES:
        return text_starts_with(entity->id, name) && entity->id[strlen(name)] == '#';
    default:
        return has_editor_name(entity->editor, name) ||
               (group != NULL && has_editor_name(group->editor, name));
    }
}

/* Returns whether it marked any. */
static bool mark_entities(const Mission *mission, const char *name, bool *chosen) {
    bool found = false;
    for (Match match = 0; match < MATCH_COUNT && !found; match++) {
        for (Index i = 0; i < mission->entity_count; i++) {
            if (matches(mission, &mission->entities[i], name, match)) {
                chosen[i] = found = true;
            }
        }
    }
    return found;
}

static void add_names(TextList *names, const char *id, const EditorLabel *editor) {
    ARRAY_PUSH(names, id);
    if (editor != NULL && editor->name != NULL) {
        ARRAY_PUSH(names, editor->name);
    }
}

static void refuse_name(Job *job, const Mission *mission, const char *name) {
    TextList names = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        add_names(&names, mission->entities[i].id, mission->entities[i].editor);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        add_names(&names, mission->groups[i].id, mission->groups[i].editor);
    }
    ARRAY_PUSH(&names, NULL);
    const char *hint = choice_suggest(&job->arena, names.items, name, "");
    job_fail(job, "the mission has no entity or group \"%s\"%s", name,
             hint[0] != '\0' ? hint : "; `simulate --report entities` lists the ids");
    ARRAY_FREE(&names);
}

static Indexes list_marked(Arena *arena, const Mission *mission, const bool *chosen) {
    Indexes list = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        if (chosen[i]) {
            ARRAY_PUSH(&list, i);
        }
    }
    (void)arena_adopt(arena, list.items);
    return list;
}

/* An entity's id wins, unless the name is written "group:ID". */
static Index find_group(const Mission *mission, const char *name) {
    static const char PREFIX[] = "group:";
    for (Index i = 0; i < mission->entity_count; i++) {
        if (text_equal(mission->entities[i].id, name)) {
            return NONE;
        }
    }
    const char *id = text_starts_with(name, PREFIX) ? name + strlen(PREFIX) : name;
    for (Index i = 0; i < mission->group_count; i++) {
        if (text_equal(mission->groups[i].id, id) || text_equal(mission->groups[i].id, name)) {
            return i;
        }
    }
    return NONE;
}

static void mark_members(Arena *arena, const Mission *mission, Index group, bool *chosen) {
    const EventList events = mission_all_events(arena, mission);
    for (Index i = 0; i < mission->groups[group].member_count; i++) {
        chosen[mission->groups[group].members[i]] = true;
    }
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        for (Index copy = 0;
             event->type == EVENT_JOIN && event->group == group && copy <= event->copies; copy++) {
            chosen[event->entity + copy] = true;
        }
    }
}

Selection select_subject(Job *job, const Mission *mission, const char *name) {
    bool *chosen = ARENA_NEW(&job->arena, bool, (size_t)mission->entity_count);
    Selection selection = {.group = find_group(mission, name), .title = name};
    if (selection.group != NONE) {
        mark_members(&job->arena, mission, selection.group, chosen);
        selection.title =
            arena_format(&job->arena, "group %s", mission->groups[selection.group].id);
    } else if (!mark_entities(mission, name, chosen)) {
        refuse_name(job, mission, name);
    }
    selection.entities = list_marked(&job->arena, mission, chosen);
    return selection;
}

/* "frames 0 to 900: 0 to 15 s, or 08:00 to 08:00:15". */
static const char *span_text(Almanac *almanac) {
    const Timeline *timeline = &almanac->timeline;
    const Clock *clock = &timeline->mission->settings.clock;
    const FrameIndex last = timeline->frame_count - 1;
    return arena_format(almanac->arena, "f0 to f%d, which is %s to %s seconds, or %s to %s", last,
                        number_text(timeline->start).text,
                        number_text(timeline_time(timeline, last)).text,
                        clock_reading_text(almanac->arena, clock, almanac_clock(almanac, 0)),
                        clock_reading_text(almanac->arena, clock, almanac_clock(almanac, last)));
}

static void refuse_moment(Job *job, Almanac *almanac, const char *option, const char *text) {
    job_fail(job, "--%s %s is outside the replay: it runs from %s", option, text,
             span_text(almanac));
}

/* The text has been parsed before. False, and a failure, for a day that the mission lacks. */
static bool read_moment(Job *job, const Clock *clock, const char *text, When *moment) {
    (void)when_parse(text, moment);
    if (moment->day_length == 0) {
        return true;
    }
    const char *day = arena_span(&job->arena, moment->day, moment->day_length);
    if (clock_find_day(clock, day) != NONE) {
        return true;
    }
    const char **days = ARENA_NEW(&job->arena, const char *, (size_t)clock->day_count + 1);
    for (Index i = 0; i < clock->day_count; i++) {
        days[i] = clock->days[i];
    }
    job_fail(job, "the mission has no day \"%s\": %s%s", day,
             clock->day_count > 0 ? "give " : "its clock names no days, so give the time alone",
             clock->day_count > 0 ? choice_list(&job->arena, days) : "");
    return false;
}

int64_t select_frame(Job *job, Almanac *almanac, const char *when) {
    When moment = {.kind = WHEN_FRAME};
    if (when == NULL && almanac->timeline.frame_count > 1) {
        job_fail(job, "why needs --when: the replay runs from %s", span_text(almanac));
    } else if (when != NULL &&
               !read_moment(job, &almanac->timeline.mission->settings.clock, when, &moment)) {
        return 0;
    }
    const int64_t frame = almanac_frame(almanac, moment, 0);
    if (frame < 0 || frame == almanac->timeline.frame_count) {
        refuse_moment(job, almanac, "when", when);
    }
    return frame;
}

/* Seconds end at the last frame that is not past them. A time of day is the first that follows
 * --from. */
static int64_t last_frame(Almanac *almanac, When moment, int64_t first) {
    if (moment.kind == WHEN_SECONDS) {
        return timeline_frame_after(&almanac->timeline, moment.value) - 1;
    }
    const int64_t following = almanac_frame(almanac, moment, first > 0 ? first - 1 : 0);
    const bool follows = following >= 0 && following < almanac->timeline.frame_count;
    return follows ? following : almanac_frame(almanac, moment, 0);
}

/* Either end may lie outside the replay, if some of the replay is between them. */
static void select_span(Job *job, Almanac *almanac, const Options *options, RowFilter *filter) {
    const Clock *clock = &almanac->timeline.mission->settings.clock;
    When moment;
    if (options->from != NULL && read_moment(job, clock, options->from, &moment)) {
        filter->first_frame = almanac_frame(almanac, moment, 0);
    }
    if (filter->first_frame == almanac->timeline.frame_count) {
        refuse_moment(job, almanac, "from", options->from);
    } else if (options->to != NULL && read_moment(job, clock, options->to, &moment)) {
        filter->last_frame = last_frame(almanac, moment, filter->first_frame);
    }
    if (filter->last_frame < 0) {
        refuse_moment(job, almanac, "to", options->to);
    } else if (filter->last_frame < filter->first_frame) {
        job_fail(job, "no frame lies from %s to %s: the replay runs from %s", options->from,
                 options->to, span_text(almanac));
    }
}

static bool mark_triggers(const Mission *mission, const char *pattern, bool *chosen) {
    bool found = false;
    for (Index i = 0; i < mission->trigger_count; i++) {
        if (pattern_matches_name(pattern, mission->triggers[i].id)) {
            chosen[i] = found = true;
        }
    }
    return found;
}

RowFilter select_rows(Job *job, const Mission *mission, const Recording *recording,
                      const Options *options) {
    RowFilter filter = {.last_frame = INT64_MAX};
    if (options->entities.count > 0) {
        bool *entities = ARENA_NEW(&job->arena, bool, (size_t)mission->entity_count);
        bool *triggers = ARENA_NEW(&job->arena, bool, (size_t)mission->trigger_count);
        for (size_t i = 0; i < options->entities.count; i++) {
            const char *name = options->entities.items[i];
            const bool is_trigger =
                options_report(options) == ROWS_EVENTS && mark_triggers(mission, name, triggers);
            if (!mark_entities(mission, name, entities) && !is_trigger) {
                refuse_name(job, mission, name);
            }
        }
        filter.entities = entities;
        filter.triggers = triggers;
    }
    if (options->from != NULL || options->to != NULL) {
        Almanac almanac = almanac_new(&job->arena, mission, recording);
        select_span(job, &almanac, options, &filter);
    }
    return filter;
}
