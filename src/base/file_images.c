#include "base/file_images.h"

#include "base/overwrite.h"

#include <string.h>

enum {
    BLOCK_BYTES = 64 * 1024
};

void file_images_add(FileImages *images, FileImage image) {
    image.bytes = arena_span(&images->arena, image.bytes, image.length);
    ARRAY_PUSH(&images->list, image);
}

const FileImage *file_images_find(const FileImages *images, FileIdentity identity) {
    for (size_t i = 0; images != NULL && i < images->list.count; i++) {
        if (file_identity_equal(images->list.items[i].identity, identity)) {
            return &images->list.items[i];
        }
    }
    return NULL;
}

const FileImage *file_images_of_source(const FileImages *images, const Source *source) {
    for (size_t i = 0; i < images->list.count; i++) {
        if (images->list.items[i].source == source) {
            return &images->list.items[i];
        }
    }
    return NULL;
}

bool file_image_is_current(const FileImage *image) {
    const char *path = image->source->path;
    const Job unguarded = job_new();
    FILE *file = file_kind(path) == FILE_PLAIN ? overwrite_open_input(&unguarded, path) : NULL;
    if (file == NULL) {
        return false;
    }
    char block[BLOCK_BYTES];
    size_t at = 0;
    size_t length = fread(block, 1, sizeof block, file);
    while (length > 0 && length <= image->length - at &&
           memcmp(block, image->bytes + at, length) == 0) {
        at += length;
        length = fread(block, 1, sizeof block, file);
    }
    (void)fclose(file);
    return length == 0 && at == image->length;
}

void file_images_release(FileImages *images) {
    ARRAY_FREE(&images->list);
    arena_release(&images->arena);
}
