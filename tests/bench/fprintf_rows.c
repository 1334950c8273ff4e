/* The baseline for writing: a million rows shaped like the `states` report, through fprintf. */
#include <stdio.h>

int main(void) {
    for (int row = 0; row < 1000000; row++) {
        const int frame = row / 1000;
        const double x = row % 1000 * 1.7;
        (void)fprintf(stdout, "%d,%.3f,%s,%.3f,%.3f,%.3f,%.3f,%d,%d,%d,%d,%.3f,,,,,,%s,\n", frame,
                      frame / 60.0, "c123", x, 2000 - x, 0.0, x + frame / 7.0, row & 1, 1, row & 1,
                      10, 50.0, "server");
    }
    return 0;
}
