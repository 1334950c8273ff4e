/* The binder: checks a document's keys, types, ranges and references, and builds the mission. */
#ifndef LODLINT_MODEL_BIND_BIND_H
#define LODLINT_MODEL_BIND_BIND_H

#include "base/job.h"
#include "model/request.h"

/* Reports every mistake that it finds and always returns a mission, so that the other rules can
 * run too. After a blocking finding the mission is fit only for `lint_mission`: a bad value has
 * its default there, and a bad reference is NONE. */
Mission *bind_mission(Job *job, const Node *document);

typedef struct {
    const Request *items;
    Index count;
} Requests;

/* bind_mission leaves the requests unread, so that a mistake in one cannot stop a replay. */
Requests bind_requests(Job *job, const Mission *mission);

/* Whether `path` ("think.max_frames") names one setting. If not, `nearest` gets the likeliest
 * one, or NULL. */
bool bind_is_setting(Arena *arena, const char *path, const char **nearest);

#endif
