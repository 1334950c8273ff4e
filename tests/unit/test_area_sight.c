// What the PVS gives when its work runs out, which no map of a testable size reaches.
#include "harness.h"

#include "read/darkmod/area_sight.h"

// Four areas in a row. The three doorways are staggered, so no line passes through them all.
static const char STAGGERED[] = "mapProcFile003 interAreaPortals { 4 3\n"
                                "4 0 1 ( 0 0 0 ) ( 0 8 0 ) ( 0 8 8 ) ( 0 0 8 )\n"
                                "4 1 2 ( 90 90 0 ) ( 90 98 0 ) ( 90 98 8 ) ( 90 90 8 )\n"
                                "4 2 3 ( 180 0 0 ) ( 180 8 0 ) ( 180 8 8 ) ( 180 0 8 )\n"
                                "} nodes { 1 ( 1 0 0 0 ) -2 -1 }";

TEST(less_work_never_hides_more) {
    Job job = job_new();
    TdmProc proc;
    ck_assert(tdm_proc_parse(&job, source_from_text(&job.arena, "a.proc", STAGGERED), &proc));
    const TdmSight exact = tdm_sight_compute(&job.arena, &proc, TDM_SIGHT_WORK);
    ck_assert_int_eq(exact.rough_count, 0);
    ck_assert_int_eq(exact.visible[0].count, 3);
    ck_assert_ptr_null(tdm_sight_compute(&job.arena, &proc, 1).visible);

    bool showed_more = false;
    for (int64_t work = 1; work < 4000; work++) {
        const TdmSight sight = tdm_sight_compute(&job.arena, &proc, work);
        for (Index area = 0; sight.visible != NULL && area < 4; area++) {
            const Index extra = sight.visible[area].count - exact.visible[area].count;
            ck_assert(extra == 0 || (extra > 0 && sight.rough_count > 0));
            showed_more = showed_more || extra > 0;
        }
    }
    ck_assert(showed_more);
    tdm_proc_free(&proc);
    job_release(&job);
}
