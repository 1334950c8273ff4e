/* Usage: plain MISSION RECORDING [FRAMES]. Prints the `frames` report as the reference simulator
 * has it, for the benchmark. FRAMES stops it early. */
#include "base/number.h"
#include "model/bind/bind.h"
#include "plain.h"
#include "read/read.h"
#include "read/recording/recording.h"

#include <inttypes.h>
#include <stdio.h>

static void print_frames(const Mission *mission, const Recording *recording, int64_t most) {
    Plain *plain = plain_new(mission, recording, 0);
    puts("frame,time,active,frozen,thinks,cost_us,full,simplified,teleports,loaded,resident_bytes,"
         "transfers");
    for (const Frame *f = plain_step(plain); f != NULL && f->index < most; f = plain_step(plain)) {
        printf("%" PRId64 ",%s,%" PRId64 ",%" PRId64 ",%" PRId64 ",%s,%" PRId64 ",%" PRId64
               ",%" PRId64 ",%" PRId64 ",%" PRId64 ",%" PRId64 "\n",
               f->index, number_text(f->time).text, f->active, f->frozen, f->thinks,
               number_text((double)f->cost_ns / 1000).text, f->full, f->simplified,
               f->teleport_commands, f->loaded, f->resident_bytes, f->transfers);
    }
    plain_free(plain);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        (void)fputs("usage: plain MISSION RECORDING [FRAMES]\n", stderr);
        return 2;
    }
    Job job = job_new();
    const Node *document = read_document(&job, argv[1], &(ReadOptions){.difficulty = -1});
    const Mission *mission = document != NULL ? bind_mission(&job, document) : NULL;
    const Recording *recording =
        mission != NULL && !job_stopped(&job)
            ? recording_read(&job, argv[2], mission, &(RecordingOptions){0})
            : NULL;
    const bool fit = recording != NULL && recording_fits(&job, mission, recording);
    if (fit) {
        print_frames(mission, recording, argc > 3 ? strtoll(argv[3], NULL, 10) : INT64_MAX);
    } else {
        (void)fputs("plain: cannot replay these; `lodlint simulate` says why\n", stderr);
    }
    job_release(&job);
    return fit ? 0 : 1;
}
