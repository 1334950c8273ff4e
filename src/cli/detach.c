#include "cli/detach.h"

#include "base/outline.h"

static const char *copy_text(Arena *arena, const char *text) {
    return text != NULL ? arena_text(arena, text) : NULL;
}

static void copy_finding(Findings *to, const Finding *original, Place place) {
    Finding *copy = arena_copy(&to->arena, original, 1, sizeof *original);
    copy->place = place;
    copy->members.items = NULL;
    copy->members.count = copy->members.capacity = 0;
    for (size_t i = 0; i < original->members.count; i++) {
        findings_add_member(to, copy, original->members.items[i]);
    }
    copy->message = copy_text(&to->arena, original->message);
    copy->entity = copy_text(&to->arena, original->entity);
    copy->help = copy_text(&to->arena, original->help);
    copy->fix_key = copy_text(&to->arena, original->fix_key);
    copy->fix_entity = copy_text(&to->arena, original->fix_entity);
    ARRAY_PUSH(&to->list, copy);
}

void findings_detach(Findings *from, Findings *to) {
    findings_sort(from);
    Outline outline = {.arena = &to->arena};
    for (size_t i = 0; i < from->list.count; i++) {
        const Finding *finding = from->list.items[i];
        copy_finding(to, finding, outline_add(&outline, finding->place));
    }
    outline_finish(&outline);
}
