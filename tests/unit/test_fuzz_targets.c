/* Each fuzz target takes a sound input as far as the simulator, and survives all its prefixes. */
#include "../fuzz/targets.h"
#include "base/source_read.h"
#include "harness.h"

#include <string.h>

enum {
    MOST_BYTES = 1024 * 1024,
    CUTS = 24
};

static void assert_replays(const char *name, const char *bytes, size_t length) {
    const FuzzTarget *target = fuzz_target_find(name);
    ck_assert_msg(target != NULL && fuzz_target_run(target, bytes, length), "%s", name);
    for (size_t i = 0; i < CUTS; i++) {
        (void)fuzz_target_run(target, bytes, length * i / CUTS);
    }
}

TEST(fixtures_reach_the_simulator) {
    static const char *const FILES[][2] = {
        {"sqm", "fixtures/arma/Ridge_Road.Stratis/mission.sqm"},
        {"sqf", "fixtures/arma/Ridge_Road.Stratis/scripts/simulation.sqf"},
        {"map", "fixtures/darkmod/maps/counting_house.map"},
        {"def", "fixtures/darkmod/def/counting_house.def"},
        {"proc", "fixtures/darkmod/maps/counting_house.proc"},
        {"log", "fixtures/darkmod/walk.log"},
        {"csv", "fixtures/outpost/path.csv"},
        {"timing", "tests/engines/minetest-poll/timing.csv"},
        {"baseline", "tests/released/written/baseline.json"},
        {"apply", "fixtures/arma/Ridge_Road.Stratis/mission.sqm"},
        {"apply", "fixtures/darkmod/maps/counting_house.map"},
        {"apply", "fixtures/camps/mission.yaml"},
        {"apply", "fixtures/town/town.contract.json"},
        {"yaml", "fixtures/outpost/mission.yaml"},
        {"json", "fixtures/town/town.contract.json"}};
    Job job = job_new();
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const Source *source = source_read(&job, FILES[i][1], MOST_BYTES);
        ck_assert_ptr_nonnull(source);
        assert_replays(FILES[i][0], source->bytes, source->length);
    }
    job_release(&job);
}

TEST(a_pbo_with_wrong_checksums_is_repaired) {
    static const char PBO[] = "mission.sqm\0srpC\20\0\0\0\0\0\0\0\0\0\0\0\26\0\0\0"
                              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                              "\377class Mi\377ssion{};LZSS"
                              "\0twenty wrong letters";
    assert_replays("pbo", PBO, sizeof PBO - 1);
}

TEST(a_configuration_is_applied) {
    static const char CONFIG[] =
        "rules: {over-budget: note}\nignore: [{entity: 'guard*', reason: r}]\n"
        "missions: [{match: '*.json', set: [seed=1]}]\n";
    assert_replays("config", CONFIG, sizeof CONFIG - 1);
}

TEST(a_form_feed_starts_the_next_file) {
    static const char YAW[] = "{\"time\": 0, \"x\": 1, \"y\": 2, \"yaw\": 3}\f\0\1";
    ck_assert(!fuzz_target_run(fuzz_target_find("samples"), YAW, strcspn(YAW, "\f")));
    assert_replays("samples", YAW, sizeof YAW - 1);
}

TEST(a_table_reaches_the_simulator_as_the_kind_that_its_length_picks) {
    static const char NPCS[] = "id,x,y\nbert,1,2\n\n\n\n\n";
    assert_replays("table", NPCS, sizeof NPCS - 1);
    ck_assert(!fuzz_target_run(fuzz_target_find("table"), NPCS, sizeof NPCS - 3));
}
