#include "edit/edit.h"

#include "read/arma/arma.h"
#include "read/darkmod/darkmod.h"

typedef enum {
    HOST_NATIVE,
    HOST_SQM,
    HOST_MAP
} Host;

static Host host_of(const Source *file) {
    if (file == NULL || file->syntax != SYNTAX_OTHER || file->bytes == NULL) {
        return HOST_NATIVE;
    }
    if (arma_recognizes(file)) {
        return HOST_SQM;
    }
    return darkmod_recognizes(file) ? HOST_MAP : HOST_NATIVE;
}

static void refuse_unless_text(Job *job, const FileImages *originals, const Source *file) {
    if (job->has_own_recording) {
        job_fail(job, "a recording has no settings to edit; tune the mission that was played");
    } else if (file != NULL && file->member != NULL) {
        job_fail(job,
                 "%s is packed; tune the folder that it was packed from, and then pack that again",
                 file->path);
    } else if (file != NULL && file->binary) {
        job_fail(job,
                 "%s is binarized; in Eden, untick Attributes > General > Binarize the Scenario "
                 "File, save, and tune it again",
                 file->path);
    }
    for (size_t i = 0; i < originals->list.count; i++) {
        const FileImage *image = &originals->list.items[i];
        if (!image->identity.known || file_kind(image->source->path) != FILE_PLAIN) {
            job_fail(job, "%s is no plain file, so it cannot be read back; save it to one",
                     image->source->path);
        }
    }
}

static void refuse_unreadable(Job *job) {
    const char *why = job->failure;
    job->failure = NULL;
    for (size_t i = 0; why == NULL && i < job->findings.list.count; i++) {
        const Finding *finding = job->findings.list.items[i];
        why = finding_blocks(finding) ? finding->message : NULL;
    }
    job_fail(job, "the edited mission would not load (%s); make the changes by hand",
             why != NULL ? why : "it is no mission");
}

static const Node *read_back(Job *job, Rewrites rewrites, Rereader rereader) {
    FileImages stand_ins = {0};
    for (size_t i = 0; i < rewrites.count; i++) {
        ARRAY_PUSH(&stand_ins.list, rewrites.items[i].after);
    }
    job->stand_ins = &stand_ins;
    const Node *document = rereader.read(job, rereader.context);
    job->stand_ins = NULL;
    file_images_release(&stand_ins);
    if (document == NULL || job_stopped(job)) {
        refuse_unreadable(job);
        return NULL;
    }
    return document;
}

static void refuse_departure(Job *job, const Node *wanted, const Node *found) {
    const Differences departures = differences_find(&job->arena, found, wanted);
    if (departures.count > 0) {
        job_fail(job,
                 "%s: once edited, the mission would not have the %s that tune reckons with, as "
                 "something else sets it or shares it; make the changes by hand",
                 place_text(&job->arena, difference_place(&departures.items[0])),
                 difference_label(&job->arena, &departures.items[0]));
    }
}

EditedMission edit_mission(Job *job, const FileImages *originals, const Node *before, Node *after,
                           Rereader rereader) {
    /* A game's reader places this list in the file that holds the entities. */
    const Source *file = node_place(node_find(before, "entities")).source;
    refuse_unless_text(job, originals, file);
    if (job_stopped(job)) {
        return (EditedMission){0};
    }
    const Host host = host_of(file);
    if (host == HOST_MAP) {
        map_edit_spread_settings(&job->arena, before, after);
    }
    const Differences changes = differences_find(&job->arena, before, after);
    Editor editor = {.job = job, .arena = &job->arena, .originals = originals};
    if (host == HOST_NATIVE) {
        native_edit(&editor, changes);
    } else if (!editor_owns(&editor, file)) {
        job_fail(job, "%s is only laid over the mission; tune it on its own", file->path);
    } else {
        (host == HOST_SQM ? sqm_edit : map_edit)(&editor, file, changes);
    }
    EditedMission edited = {rewrite_files(&editor), NULL};
    ARRAY_FREE(&editor.edits);
    edited.read_back = job_stopped(job) ? NULL : read_back(job, edited.rewrites, rereader);
    if (edited.read_back != NULL) {
        refuse_departure(job, after, edited.read_back);
    }
    return edited;
}
