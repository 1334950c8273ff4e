/* Answers a contract's requests with the replay's own schedule code, and verifies each `expect`. */
#ifndef LODLINT_RULES_REQUESTS_H
#define LODLINT_RULES_REQUESTS_H

#include "base/job.h"
#include "model/schedule.h"

/* One row of `decide`. A blocked row has only `request` and `issues`. */
typedef struct {
    const char *request;
    Mode mode;               /* MODE_NONE when blocked */
    Command command;         /* COMMAND_NONE when blocked */
    const char *target;      /* or NULL */
    const char *activity;    /* or NULL */
    Index block;             /* from 0, or NONE */
    const char *const *path; /* for `navigate`: location ids from the start to the target */
    Index path_count;
    const char *const *issues; /* rule names */
    Index issue_count;
    Vec3 position;    /* of the target */
    const char *from; /* the times of the block, or NULL */
    const char *to;
} Decision;

typedef struct {
    const Decision *rows; /* in file order */
    Index count;
} Decisions;

/* Call it after lint_mission. It adds the requests' findings to the job, and some of them block:
 * since those block only their own row, ask job_stopped before the call, not after it. Safe on a
 * mission with mistakes, where it leaves out the decisions that rest on them. */
Decisions decide_requests(Job *job, const Mission *mission);

#endif
