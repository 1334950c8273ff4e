// The program's entry point.
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        return puts("lodlint " PACKAGE_VERSION) < 0 ? 2 : 0;
    }
    (void)fputs("usage: lodlint --version\n", stderr);
    return 2;
}
