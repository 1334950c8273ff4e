/* Each question, answered for Windows and for POSIX. */
#include "cli/platform.h"

#include "base/text.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool platform_is_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

#ifdef _WIN32

#include <fcntl.h>
#include <windows.h>

/* Has the C runtime expand "*.sqm", which cmd.exe leaves to the program. */
int _dowildcard = -1;

void platform_prepare(void) {
    (void)_setmode(STDIN_FILENO, _O_BINARY);
    (void)_setmode(STDOUT_FILENO, _O_BINARY);
    (void)_setmode(STDERR_FILENO, _O_BINARY);
    (void)SetConsoleOutputCP(CP_UTF8);
}

bool platform_is_terminal(Stream stream) {
    HANDLE handle = GetStdHandle(stream == STREAM_OUTPUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

size_t platform_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

double platform_seconds(void) {
    return (double)GetTickCount64() / 1e3;
}

#else

#include <signal.h>
#include <time.h>

void platform_prepare(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

bool platform_is_terminal(Stream stream) {
    return isatty((int)stream) == 1 && !text_equal(getenv("TERM"), "dumb");
}

size_t platform_core_count(void) {
    const int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

double platform_seconds(void) {
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
