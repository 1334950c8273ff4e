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
    static const DWORD HANDLES[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    HANDLE handle = GetStdHandle(HANDLES[stream]);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) &&
           (stream == STREAM_INPUT ||
            SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}

size_t platform_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

#else

#include <signal.h>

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

#endif
