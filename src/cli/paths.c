#include "cli/paths.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

const char *path_full(Arena *arena, const char *path) {
    const char *missing = NULL;
    for (;;) {
        const char *real = file_real_path(arena, path);
        const char *folder = path_folder(arena, path);
        if (real != NULL || text_equal(folder, path)) {
            real = real != NULL ? real : path;
            return missing != NULL ? path_join(arena, real, missing) : real;
        }
        missing = missing != NULL ? path_join(arena, path_name(path), missing) : path_name(path);
        path = folder;
    }
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    Buffer way = {0};
    const char *rest = path_under(folder, path);
    while (rest == NULL) {
        const char *parent = path_folder(arena, folder);
        if (text_equal(parent, folder)) {
            buffer_free(&way);
            return path; /* on another drive */
        }
        folder = parent;
        buffer_add_text(&way, "../");
        rest = path_under(folder, path);
    }
    buffer_add_text(&way, rest[0] == '\0' && way.length == 0 ? "." : rest);
    return buffer_finish(&way, arena);
}
