/* A run on a few files says nothing about entries that are meant for other files. */
#include "cli/unused.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/paths.h"

#include <string.h>

typedef struct {
    const Config *config;
    const Search *search;
    const Inspections *inspections;
    Findings *findings;
} Review;

static bool applies_to(const Review *review, const char *pattern, const Inspection *inspection) {
    if (!inspection->is_mission || inspection->setup.config != review->config) {
        return false;
    }
    if (pattern == NULL || config_matches(review->config, pattern, inspection->setup.full_path)) {
        return true;
    }
    for (size_t i = 0; i < inspection->layers.count; i++) {
        if (config_matches(review->config, pattern, inspection->layers.items[i])) {
            return true;
        }
    }
    return false;
}

/* Whether everything that the pattern could match was checked. NULL matches every file. */
static bool was_searched(const Review *review, const char *pattern) {
    Arena *arena = &review->findings->arena;
    const char *fixed = pattern != NULL ? pattern_fixed_folder(arena, pattern) : "";
    const char *scope = path_full(arena, path_join(arena, review->config->folder, fixed));
    const bool names_one_file = pattern != NULL && strpbrk(pattern, "*?/") == NULL;
    const char *file = names_one_file ? path_join(arena, review->config->folder, pattern) : scope;
    for (size_t i = 0; i < review->search->roots.count; i++) {
        const char *root = review->search->roots.items[i];
        if (path_under(root, scope) != NULL || text_equal(root, file)) {
            return true;
        }
    }
    return false;
}

static bool rules_were_cut_short(const Review *review, const char *pattern) {
    for (size_t i = 0; i < review->inspections->count; i++) {
        const Inspection *inspection = &review->inspections->items[i];
        if (inspection->stopped && applies_to(review, pattern, inspection)) {
            return true;
        }
    }
    return false;
}

static void report_ignore(const Review *review, const Ignore *ignore) {
    Buffer what = {0};
    buffer_format(&what, "no %s%sfinding",
                  ignore->rule != RULE_COUNT ? rule_get(ignore->rule)->name : "",
                  ignore->rule != RULE_COUNT ? " " : "");
    if (ignore->entity != NULL) {
        buffer_format(&what, " about \"%s\"", ignore->entity);
    }
    if (ignore->file != NULL) {
        buffer_format(&what, " in %s", ignore->file);
    }
    (void)findings_add(review->findings, RULE_UNUSED_IGNORE, ignore->place,
                       "this ignore matches nothing: there is %s", buffer_text(&what));
    buffer_free(&what);
}

static bool matches_a_mission(const Review *review, const char *pattern) {
    for (size_t i = 0; i < review->inspections->count; i++) {
        const Inspection *inspection = &review->inspections->items[i];
        if (inspection->is_mission && inspection->setup.config == review->config &&
            config_matches(review->config, pattern, inspection->setup.full_path)) {
            return true;
        }
    }
    return false;
}

void unused_report(Findings *findings, const Config *config, const Search *search,
                   const Inspections *inspections) {
    const Review review = {config, search, inspections, findings};
    for (size_t i = 0; i < config->ignores.count; i++) {
        const Ignore *ignore = &config->ignores.items[i];
        if (!ignore->used && was_searched(&review, ignore->file) &&
            !rules_were_cut_short(&review, ignore->file)) {
            report_ignore(&review, ignore);
        }
    }
    for (size_t i = 0; i < config->missions.count; i++) {
        const MissionEntry *entry = &config->missions.items[i];
        if (!matches_a_mission(&review, entry->pattern) && was_searched(&review, entry->pattern)) {
            (void)findings_add(findings, RULE_UNMATCHED_PATTERN, entry->place,
                               "\"%s\" matches no mission that this configuration governs",
                               entry->pattern);
        }
    }
}
