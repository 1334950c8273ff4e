#include "base/file.h"

#include "base/array.h"
#include "base/sort.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#endif

static bool is_separator(char character) {
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

FileKind file_kind(const char *path) {
#ifdef _WIN32
    /* The C library's stat refuses "missions\", which is what the shell's completion types. */
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
        return FILE_ABSENT;
    }
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FILE_FOLDER : FILE_PLAIN;
#else
    struct stat status;
    if (stat(path, &status) != 0) {
        return FILE_ABSENT;
    }
    if (S_ISDIR(status.st_mode)) {
        return FILE_FOLDER;
    }
    return S_ISREG(status.st_mode) ? FILE_PLAIN : FILE_SPECIAL;
#endif
}

bool file_is_link(const char *path) {
#ifdef _WIN32
    /* Links and junctions stand for another name; OneDrive's folders are reparse points too. */
    WIN32_FIND_DATAA entry;
    HANDLE search = FindFirstFileA(path, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    (void)FindClose(search);
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
#else
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
#endif
}

#ifdef _WIN32

static FileIdentity identity_of_handle(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts)) {
        return (FileIdentity){0};
    }
    return (FileIdentity){true, facts.dwVolumeSerialNumber,
                          (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
}

FileIdentity file_identity(const char *path) {
    HANDLE handle = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                NULL, OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return (FileIdentity){0};
    }
    const FileIdentity identity = identity_of_handle(handle);
    (void)CloseHandle(handle);
    return identity;
}

FileIdentity file_identity_of_stream(FILE *file) {
    return identity_of_handle((HANDLE)_get_osfhandle(_fileno(file)));
}

#else

static FileIdentity identity_in(const struct stat *status) {
    return (FileIdentity){true, (uint64_t)status->st_dev, (uint64_t)status->st_ino};
}

FileIdentity file_identity(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? identity_in(&status) : (FileIdentity){0};
}

FileIdentity file_identity_of_stream(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? identity_in(&status) : (FileIdentity){0};
}

#endif

uint64_t file_bytes_left(FILE *file) {
    const int64_t start = ftello(file);
    if (start < 0 || fseeko(file, 0, SEEK_END) != 0) {
        return 0;
    }
    const int64_t end = ftello(file);
    return fseeko(file, (off_t)start, SEEK_SET) == 0 && end > start ? (uint64_t)(end - start) : 0;
}

bool file_identity_equal(FileIdentity left, FileIdentity right) {
    return left.known && right.known && left.device == right.device && left.number == right.number;
}

static int by_name(const void *left, const void *right, const void *context) {
    (void)context;
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool file_list(Arena *arena, const char *folder, FolderList *list) {
    *list = (FolderList){0};
    DIR *directory = opendir(folder);
    if (directory == NULL) {
        return false;
    }
    ARRAY(const char *) names = {0};
    for (const struct dirent *entry = readdir(directory); entry != NULL;
         entry = readdir(directory)) {
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, "..")) {
            ARRAY_PUSH(&names, arena_text(arena, entry->d_name));
        }
    }
    (void)closedir(directory);
    sort_stable(names.items, names.count, sizeof(const char *), by_name, NULL);
    *list = (FolderList){arena_adopt(arena, names.items), names.count};
    return true;
}

static const char *find_entry(Arena *arena, const char *folder, const char *name) {
    const char *exact = path_join(arena, folder, name);
    if (file_kind(exact) != FILE_ABSENT) {
        return exact;
    }
    Arena scratch = {0};
    FolderList list;
    const char *found = NULL;
    (void)file_list(&scratch, folder, &list);
    for (size_t i = 0; i < list.count && found == NULL; i++) {
        if (text_equal_caseless(list.names[i], name)) {
            found = path_join(arena, folder, list.names[i]);
        }
    }
    arena_release(&scratch);
    return found;
}

const char *file_find_caseless(Arena *arena, const char *folder, const char *relative) {
    while (folder != NULL && *relative != '\0') {
        const size_t length = strcspn(relative, "/\\");
        if (length > 0) {
            folder = find_entry(arena, folder, arena_span(arena, relative, length));
        }
        relative += length > 0 ? length : 1;
    }
    return folder != NULL && file_kind(folder) != FILE_SPECIAL ? folder : NULL;
}

const char *file_real_path(Arena *arena, const char *path) {
#ifdef _WIN32
    char *full = file_kind(path) != FILE_ABSENT ? _fullpath(NULL, path, 0) : NULL;
    for (char *at = full; at != NULL && *at != '\0'; at++) {
        *at = is_separator(*at) ? '/' : *at;
    }
    return arena_adopt(arena, full);
#else
    return arena_adopt(arena, realpath(path, NULL));
#endif
}

bool path_is_absolute(const char *path) {
#ifdef _WIN32
    if (text_is_letter(path[0]) && path[1] == ':') {
        return true;
    }
#endif
    return is_separator(path[0]);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (path_is_absolute(name) || folder[0] == '\0' || text_equal(folder, ".")) {
        return arena_text(arena, name);
    }
    return arena_format(arena, "%s%s%s", folder,
                        is_separator(folder[strlen(folder) - 1]) ? "" : "/", name);
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *path_folder(Arena *arena, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    if (length == 0) {
        return ".";
    }
    return arena_span(arena, path, length > 1 ? length - 1 : 1);
}

const char *path_under(const char *folder, const char *path) {
    size_t length = strlen(folder);
    if (length > 0 && folder[length - 1] == '/') {
        length--;
    }
    if (strncmp(folder, path, length) != 0) {
        return NULL;
    }
    if (path[length] == '\0') {
        return "";
    }
    return path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_with_slashes(Arena *arena, const char *path) {
    char *copy = arena_text(arena, path);
    for (char *at = strchr(copy, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    return copy;
}
