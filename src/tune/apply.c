#include "tune/apply.h"

#include "base/number.h"
#include "model/bind/bind.h"

static bool are_equal(SteadyLoad left, SteadyLoad right) {
    for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
        if (fabs(left.of[measure] - right.of[measure]) > LOAD_TOLERANCE) {
            return false;
        }
    }
    return true;
}

static void confirm(Job *job, const Node *document, Recordings recordings, const Trial *promised) {
    const Mission *mission = bind_mission(job, document);
    if (job_stopped(job)) {
        job_fail(job, "the edited mission would not load; make the changes by hand");
        return;
    }
    const Trial found = trial_replay(job, mission, recordings, NULL);
    if (!are_equal(found.mean, promised->mean) || !are_equal(found.peak, promised->peak) ||
        found.peak_resident_bytes != promised->peak_resident_bytes) {
        job_fail(
            job,
            "the edited mission would not give the promised figures (a frame would cost %s us, "
            "against %s); make the changes by hand",
            number_text(found.mean.of[MEASURE_COST_US]).text,
            number_text(promised->mean.of[MEASURE_COST_US]).text);
    }
}

Rewrites apply_plan(Job *job, const Tuning *tuning, const FileImages *originals,
                    Recordings recordings, Rereader rereader) {
    const Mission *mission = tuning->mission;
    if (proposal_is_empty(&tuning->proposal)) {
        return (Rewrites){0};
    }
    const EditedMission edited =
        edit_mission(job, originals, mission->document,
                     proposal_document(&job->arena, mission, &tuning->proposal), rereader);
    if (!job_stopped(job)) {
        confirm(job, edited.read_back, recordings, &tuning->after);
    }
    return edited.rewrites;
}
