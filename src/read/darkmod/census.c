/* Writes the counts under `x-darkmod`, and the assumptions that they call for. */
#include "read/darkmod/census.h"

#include "base/number.h"
#include "read/darkmod/patrol.h"

static const char *const KEY_NAMES[] = {
    [TDM_COUNT_ENTITIES] = "entities",
    [TDM_COUNT_AI] = "ai",
    [TDM_COUNT_AI_BY_DEFINITION] = "ai_by_def",
    [TDM_COUNT_AI_BY_NAME] = "ai_by_name",
    [TDM_COUNT_AI_WITH_PATROL] = "ai_with_patrol",
    [TDM_COUNT_CORNERS] = "path_corners",
    [TDM_COUNT_STARTS] = "player_starts",
    [TDM_COUNT_WITH_INTERLEAVE_KEYS] = "with_interleave_keys",
    [TDM_COUNT_WITH_LOD_KEYS] = "with_lod_keys",
    [TDM_COUNT_MAY_GO_DORMANT] = "may_go_dormant",
    [TDM_COUNT_DANGLING_TARGETS] = "dangling_targets",
};

/* Each is said when its count is above zero, with the count between the two parts. */
typedef struct {
    TdmCount count;
    const char *before;
    const char *after;
} Assumption;

static const Assumption ASSUMPTIONS[] = {
    {TDM_COUNT_GUESSED_AI, "AI whose class is not fully defined here (",
     ") are told by a name that starts atdm:ai_, heads aside, and take the stock interleave "
     "values 10, 1000 and 3000. --game-dir adds the game's definitions."},
    {TDM_COUNT_DOUBTFUL_AI, "Entities that look like AI but whose class has no definition here (",
     ") are left out. Read the map in its mission's folder, or with --game-dir."},
    {TDM_COUNT_BY_DIFFICULTY, "Entities that only some difficulties spawn (",
     ") are all present. --difficulty picks one."},
    {TDM_COUNT_BY_CHANCE, "Entities that random_remove may take away (", ") are all present."},
    {TDM_COUNT_DRAWN_ROUTES, "Patrols that branch or wait at random (",
     ") follow one draw from the seed, which in time repeats."},
    {TDM_COUNT_DORMANT, "AI with neverDormant 0 (",
     ") keep thinking here, though the engine may let them go dormant."},
    {TDM_COUNT_IN_SOLID, "AI that start in no area of the .proc (",
     ") are never in view there. The .proc may be older than the map."},
    {TDM_COUNT_FLAT_DISTANCE, "Entities with dist_check_xy (",
     ") change level by their distance in space, though the engine ignores height for them."},
};

void tdm_census_write(const TdmCensus *census, TdmDraft *draft) {
    Arena *arena = &draft->job->arena;
    Node *counts = node_add(draft->document, "x-darkmod", node_new(arena, NODE_MAP, NO_PLACE));
    for (size_t i = 0; i < COUNT_OF(KEY_NAMES); i++) {
        node_add(counts, KEY_NAMES[i], node_new_number(arena, (double)census->of[i], NO_PLACE));
    }
    for (size_t i = 0; i < COUNT_OF(ASSUMPTIONS); i++) {
        const int64_t count = census->of[ASSUMPTIONS[i].count];
        if (count > 0) {
            tdm_draft_assume(draft, "%s%s%s", ASSUMPTIONS[i].before,
                             number_grouped((double)count, 0).text, ASSUMPTIONS[i].after);
        }
    }
    if (census->of[TDM_COUNT_ROUTES] > 0) {
        tdm_draft_assume(draft,
                         "AI patrol in straight lines at %d units a second, or %d running, and are "
                         "never alerted.",
                         TDM_WALK_SPEED, TDM_RUN_SPEED);
    }
}
