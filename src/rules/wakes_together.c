/* wakes-together: one position wakes nearly all the flagged AI. */
#include "model/words.h"
#include "rules/each_rule.h"
#include "steady/peak.h"

static void report_wakes_together(const Linter *linter, Peak peak, double flagged) {
    Arena *arena = linter->arena;
    steady_at(linter->steady->untriggered, &peak.position, 1);
    Indexes woken = {0};
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &linter->snapshot->subjects[i];
        if (subject->flagged && !subject->has_slot && subject->ai_count > 0 &&
            waking_is_awake(&linter->steady->untriggered->waking, i)) {
            ARRAY_PUSH(&woken, i);
        }
    }
    const Activation *activation = &linter->settings->activation;
    Finding *finding = findings_add(
        linter->findings, RULE_WAKES_TOGETHER,
        node_place_of(linter->mission->document, knob_distance_key(KIND_CHARACTER)),
        "with one player at %s, %s of the %s flagged AI are awake at once, so the flags save "
        "little there",
        words_position(arena, linter->settings, peak.position),
        words_amount(arena, peak.load.of[MEASURE_FLAGGED_AI]), words_amount(arena, flagged));
    findings_set_help(
        linter->findings, finding,
        "Shorten the activation distances (now %s for characters and %s for crewed vehicles) "
        "as far as `lodlint tune%s` allows, or spread the AI out.%s `lodlint survey` shows what is "
        "awake where.",
        words_distance(arena, linter->settings, activation->distances[KIND_CHARACTER]),
        words_distance(arena, linter->settings, activation->distances[KIND_VEHICLE]),
        game_traits(linter->settings->game)->fights_unseen ? " --range DISTANCE" : "",
        editor_hint(arena, linter->settings->game, "activation.distances"));
    finding->has_position = true;
    finding->position = peak.position;
    linter_cover(linter, finding, &woken);
    finding->count = (int64_t)peak.load.of[MEASURE_FLAGGED_AI];
}

void lint_wakes_together(Linter *linter) {
    double flagged = 0;
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &linter->snapshot->subjects[i];
        flagged += subject->flagged && !subject->has_slot ? subject->ai_count : 0;
    }
    const double wanted =
        flagged * linter_threshold(linter, THRESHOLD_WAKES_TOGETHER_PERCENT) / 100 - LOAD_TOLERANCE;
    /* If enemies alone wake that many, the position is not the cause: `awake-from-start` names it.
     */
    if (flagged == 0 || flagged < linter_threshold(linter, THRESHOLD_WAKES_TOGETHER_MIN_AI) ||
        linter->steady->untriggered->floor.of[MEASURE_FLAGGED_AI] >= wanted) {
        return;
    }
    const Terrain terrain = terrain_new(linter->arena, &linter->steady->untriggered, 1);
    const Peak peak =
        peak_find(linter->steady->untriggered, &terrain, MEASURE_FLAGGED_AI, wanted, NULL);
    if (peak.load.of[MEASURE_FLAGGED_AI] >= wanted) {
        report_wakes_together(linter, peak, flagged);
    }
}
