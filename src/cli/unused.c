/* A run on a few files says nothing about entries that are meant for other files. */
#include "cli/inspection.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "cli/paths.h"

#include <string.h>

typedef struct {
    const Config *config;
    const MissionSearch *search;
    const Inspections *inspections;
    Findings *findings;
} ConfigUse;

static bool applies_to(const ConfigUse *use, const char *pattern, const Inspection *inspection) {
    if (!inspection->is_mission || inspection->setup.config != use->config) {
        return false;
    }
    if (pattern == NULL || config_matches(use->config, pattern, inspection->setup.full_path)) {
        return true;
    }
    for (size_t i = 0; i < inspection->layers.count; i++) {
        if (config_matches(use->config, pattern, inspection->layers.items[i])) {
            return true;
        }
    }
    return false;
}

/* Whether everything that the pattern could match was checked. NULL matches every file. */
static bool was_searched(const ConfigUse *use, const char *pattern) {
    Arena *arena = &use->findings->arena;
    const char *fixed = pattern != NULL ? pattern_fixed_folder(arena, pattern) : "";
    const char *scope = path_full(arena, path_join(arena, use->config->folder, fixed));
    const bool names_one_file = pattern != NULL && strpbrk(pattern, "*?/") == NULL;
    const char *file = names_one_file ? path_join(arena, use->config->folder, pattern) : scope;
    for (size_t i = 0; i < use->search->roots.count; i++) {
        const char *root = use->search->roots.items[i];
        if (path_under(root, scope) != NULL || text_equal(root, file)) {
            return true;
        }
    }
    return false;
}

static bool rules_were_cut_short(const ConfigUse *use, const char *pattern) {
    for (size_t i = 0; i < use->inspections->count; i++) {
        const Inspection *inspection = &use->inspections->items[i];
        if (inspection->stopped && applies_to(use, pattern, inspection)) {
            return true;
        }
    }
    return false;
}

static void report_ignore(const ConfigUse *use, const Ignore *ignore) {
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
    (void)findings_add(use->findings, RULE_UNUSED_IGNORE, ignore->place,
                       "this ignore matches nothing: there is %s", buffer_text(&what));
    buffer_free(&what);
}

static bool matches_a_mission(const ConfigUse *use, const char *pattern) {
    for (size_t i = 0; i < use->inspections->count; i++) {
        const Inspection *inspection = &use->inspections->items[i];
        if (inspection->is_mission && inspection->setup.config == use->config &&
            config_matches(use->config, pattern, inspection->setup.full_path)) {
            return true;
        }
    }
    return false;
}

void unused_report(Findings *findings, const Config *config, const MissionSearch *search,
                   const Inspections *inspections) {
    const ConfigUse use = {config, search, inspections, findings};
    for (size_t i = 0; i < config->ignores.count; i++) {
        const Ignore *ignore = &config->ignores.items[i];
        if (!ignore->used && was_searched(&use, ignore->file) &&
            !rules_were_cut_short(&use, ignore->file)) {
            report_ignore(&use, ignore);
        }
    }
    for (size_t i = 0; i < config->missions.count; i++) {
        const MissionEntry *entry = &config->missions.items[i];
        if (!matches_a_mission(&use, entry->pattern) && was_searched(&use, entry->pattern)) {
            (void)findings_add(findings, RULE_UNMATCHED_PATTERN, entry->place,
                               "\"%s\" matches no mission that this configuration governs",
                               entry->pattern);
        }
    }
}
