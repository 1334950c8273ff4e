/* A tuning takes too long and changes too little, so the proposal is made up. Editing needs real
 * files, which last as long as one input. */
#include "editing.h"

#include "base/text.h"
#include "edit/edit.h"
#include "model/bind/bind.h"
#include "model/policy_edit.h"
#include "model/subject.h"
#include "read/arma/config.h"
#include "read/darkmod/files.h"
#include "read/formats.h"
#include "report/advice/patch.h"
#include "tune/proposal.h"

#include <unistd.h>

enum {
    MOST_SUBJECTS = 200
};

static const char *save(Arena *arena, const char *folder, const char *name, const Source *content) {
    const char *path = path_join(arena, folder, name);
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(content->bytes, 1, content->length, file) != content->length ||
        fclose(file) != 0) {
        abort();
    }
    return path;
}

static const char *name_for(const Source *mission) {
    if (config_starts_as_text(mission)) {
        return "mission.sqm";
    }
    return tdm_sniff(mission) == TDM_CONTENT_MAP ? "m.map" : "m.yaml";
}

/* With no includes or tables, which could name any file. */
static const Node *read_alone(Job *job, void *path) {
    const Node *root = formats_read(job, path, &(ReadOptions){.difficulty = -1});
    return root != NULL && root->kind == NODE_MAP && !job_stopped(job) ? root : NULL;
}

static void propose_policies(Arena *arena, const Mission *mission, Proposal *proposal) {
    PolicyProposal *policies = ARENA_NEW(arena, PolicyProposal, (size_t)mission->policy_count);
    for (Index i = 0; i < mission->policy_count; i++) {
        PolicyDraft *draft = policy_draft(arena, &mission->policies[i]);
        draft->policy.poll = 1;
        draft->bands[0].every = 0.25;
        policies[i].policy = &draft->policy;
    }
    proposal->policies = policies;
}

static Proposal make_up(Arena *arena, const Mission *mission, size_t choice) {
    const GameTraits *game = game_traits(mission->settings.game);
    Proposal proposal = {0};
    Index *flags = ARENA_NEW(arena, Index, MOST_SUBJECTS);
    for (Index i = 0; game->freezes && i < subject_total(mission) && i < MOST_SUBJECTS; i++) {
        if ((subject_is_group(mission, i) || subject_entity(mission, i)->group == NONE) &&
            (choice + (size_t)i) % 4 > 0) {
            flags[proposal.flag_count++] = i;
        }
    }
    proposal.flags = flags;
    proposal_drop_split_items(arena, mission, &proposal);
    if (game->freezes) {
        proposal.knobs[KNOB_CHARACTER_DISTANCE] = (KnobChange){"", 0, 850, false};
        proposal.knobs[choice % 2 == 0 ? KNOB_LIMIT_TO_VIEW : KNOB_MOVING_MULTIPLIER] =
            (KnobChange){"", 0, choice % 2 == 0 ? 0 : 1.5, false};
    }
    if (game->interleaves) {
        proposal.knobs[KNOB_MAX_FRAMES] = (KnobChange){"", 0, 30, false};
        propose_policies(arena, mission, &proposal);
    }
    return proposal;
}

static size_t line_length(const char *at, const char *end) {
    const char *stop = memchr(at, '\n', (size_t)(end - at));
    return (size_t)((stop != NULL ? stop + 1 : end) - at);
}

typedef struct {
    const char *old;
    const char *old_end;
    size_t line; /* of `old`, from 1 */
    Buffer result;
} Patching;

static void copy_up_to(Patching *patching, size_t line) {
    for (; patching->line < line && patching->old < patching->old_end; patching->line++) {
        const size_t length = line_length(patching->old, patching->old_end);
        buffer_add(&patching->result, patching->old, length);
        patching->old += length;
    }
}

/* False when the old file does not have the line. */
static bool take_line(Patching *patching, char mark, const char *text, size_t length) {
    if (mark != '-') {
        buffer_add(&patching->result, text, length);
    }
    if (mark == '+') {
        return true;
    }
    const bool is_there = length <= (size_t)(patching->old_end - patching->old) &&
                          memcmp(patching->old, text, length) == 0;
    patching->old += is_there ? length : 0;
    patching->line++;
    return is_there;
}

static void check_patch(const Rewrite *rewrite) {
    Buffer patch = {0};
    Output *out = output_open_buffer(&patch);
    patch_write(out, "m", rewrite);
    (void)output_close(out);
    Patching patching = {
        rewrite->before.bytes, rewrite->before.bytes + rewrite->before.length, 1, {0}};
    const char *end = patch.bytes + patch.length;
    bool fits = true;
    for (const char *at = text_next_line(text_next_line(patch.bytes)); at < end;
         at += line_length(at, end)) {
        const size_t length = line_length(at, end);
        if (*at == '@') {
            copy_up_to(&patching, strtoul(at + strlen("@@ -"), NULL, 10));
        } else if (*at != '\\') {
            fits &= take_line(&patching, *at, at + 1, length - (at[length] == '\\' ? 2 : 1));
        }
    }
    copy_up_to(&patching, SIZE_MAX);
    exercise_require(
        fits && patching.result.length == rewrite->after.length &&
            memcmp(buffer_text(&patching.result), rewrite->after.bytes, rewrite->after.length) == 0,
        "the patch turns the old file into the new one", &patch);
    buffer_free(&patching.result);
    buffer_free(&patch);
}

static void edit(Exercise *exercise, const Mission *mission, const FileImages *originals,
                 char *path) {
    Job job = job_new();
    const Proposal proposal = make_up(&job.arena, mission, exercise->choice);
    const EditedMission edited = edit_mission(&job, originals, mission->document,
                                              proposal_document(&job.arena, mission, &proposal),
                                              (Rereader){read_alone, path});
    exercise->replayed = !job_stopped(&job) && edited.rewrites.count > 0;
    for (size_t i = 0; exercise->replayed && i < edited.rewrites.count; i++) {
        check_patch(&edited.rewrites.items[i]);
    }
    job_release(&job);
}

void run_editing(Exercise *exercise, Source *const *files) {
    Job *job = &exercise->job;
    char folder[] = "/tmp/lodlint-XXXXXX";
    if (mkdtemp(folder) == NULL) {
        abort();
    }
    char *path = arena_text(&job->arena, save(&job->arena, folder, name_for(files[0]), files[0]));
    const char *script = files[1] != NULL ? save(&job->arena, folder, "init.sqf", files[1]) : path;
    FileImages originals = {0};
    job->originals = &originals;
    const Node *document = read_alone(job, path);
    job->originals = NULL;
    const Mission *mission = document != NULL ? bind_mission(job, document) : NULL;
    if (mission != NULL && !job_stopped(job)) {
        edit(exercise, mission, &originals, path);
    }
    file_images_release(&originals);
    (void)unlink(script);
    (void)unlink(path);
    (void)rmdir(folder);
}
