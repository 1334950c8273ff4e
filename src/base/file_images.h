/* The bytes of files, held in memory: as they were read, or as they are to be written. */
#ifndef LODLINT_BASE_FILE_IMAGES_H
#define LODLINT_BASE_FILE_IMAGES_H

#include "base/file.h"
#include "base/job.h"

typedef struct {
    const Source *source; /* that was read from the file */
    FileIdentity identity;
    const char *bytes; /* as on the disk, and followed by a NUL */
    size_t length;
} FileImage;

/* A zeroed one is empty and ready. A file that is read twice is listed twice. */
struct FileImages {
    ARRAY(FileImage) list;
    size_t overlay_count; /* the first so many were laid over the mission, and are not its own */
    Arena arena;
};

/* Copies the bytes. */
void file_images_add(FileImages *images, FileImage image);
/* Each gives NULL when there is none. */
const FileImage *file_images_find(const FileImages *images, FileIdentity identity);
const FileImage *file_images_of_source(const FileImages *images, const Source *source);
/* Whether the file still holds exactly these bytes. */
bool file_image_is_current(const FileImage *image);
void file_images_release(FileImages *images);

#endif
