/* What happens between two renames, which no run of the program can be made to show. */
#include "base/text.h"
#include "cli/rewrites.h"
#include "harness.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FILE_COUNT = 3
};

static int renames;
static int failing_rename;
static int interrupted_rename;

/* Takes the place of the C library's. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int rename(const char *from, const char *to) {
    if (++renames == interrupted_rename) {
        (void)raise(SIGTERM);
    }
    errno = EIO;
    return renames == failing_rename ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

typedef struct {
    Job job;
    char folder[sizeof "/tmp/lodlint-XXXXXX"];
    Rewrite files[FILE_COUNT];
} Scene;

static void set_scene(Scene *scene) {
    *scene = (Scene){.job = job_new(), .folder = "/tmp/lodlint-XXXXXX"};
    ck_assert_ptr_nonnull(mkdtemp(scene->folder));
    for (int i = 0; i < FILE_COUNT; i++) {
        Arena *arena = &scene->job.arena;
        const Source *source =
            source_from_text(arena, arena_format(arena, "%s/%d", scene->folder, i), "");
        scene->files[i] = (Rewrite){.before = {source, {0}, "old", 3},
                                    .after = {source, {0}, "new text", i == 2 ? 8 : 3}};
        Output *out = output_open(source->path);
        output_text(out, "old");
        ck_assert_int_eq(output_close(out), 0);
    }
    renames = 0;
}

/* Also that no other file is left in the folder. */
static void expect_all(Scene *scene, bool are_new) {
    for (int i = 0; i < FILE_COUNT; i++) {
        const Rewrite *file = &scene->files[i];
        ck_assert(file_image_is_current(are_new ? &file->after : &file->before));
        ck_assert_int_eq(unlink(file->before.source->path), 0);
    }
    ck_assert_int_eq(rmdir(scene->folder), 0);
    job_release(&scene->job);
}

TEST(a_failed_rename_puts_the_others_back) {
    for (int failing = 1; failing <= FILE_COUNT; failing++) {
        Scene scene;
        set_scene(&scene);
        failing_rename = failing;
        rewrites_commit(&scene.job, (Rewrites){scene.files, FILE_COUNT});
        failing_rename = 0;
        ck_assert(text_ends_with_caseless(scene.job.failure, "nothing was changed"));
        expect_all(&scene, false);
    }
}

TEST(a_full_disk_changes_no_file) {
    Scene scene;
    set_scene(&scene);
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    rewrites_commit(&scene.job, (Rewrites){scene.files, FILE_COUNT});
    (void)setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(text_ends_with_caseless(scene.job.failure, "nothing was changed"));
    expect_all(&scene, false);
}

TEST(a_signal_waits_until_all_files_are_in_place) {
    Scene scene;
    set_scene(&scene);
    const pid_t child = fork();
    if (child == 0) {
        interrupted_rename = 2;
        rewrites_commit(&scene.job, (Rewrites){scene.files, FILE_COUNT});
        _exit(0);
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    expect_all(&scene, true);
}
