/* Other values for a policy, as a cure or `tune` proposes them, and how they differ from its own.
 */
#ifndef LODLINT_MODEL_POLICY_EDIT_H
#define LODLINT_MODEL_POLICY_EDIT_H

#include "model/policy.h"

/* A copy that may be changed. It lives in the arena. */
typedef struct {
    Policy policy;
    Band *bands;
} PolicyDraft;

typedef struct {
    const Band *band; /* the original's, or NULL for a key of the policy itself */
    const char *key;  /* dotted for a viewer: "viewers.plane" */
    const char *value;
    const char *old_value;
} PolicyChange;

typedef struct {
    const PolicyChange *items;
    size_t count;
} PolicyChanges;

PolicyDraft *policy_draft(Arena *arena, const Policy *policy);
/* Moves the band's edge out to `within`, keeping its gap to `leave`, and the farther bands as far
 * as they must go. */
void policy_draft_widen(PolicyDraft *draft, Index band, double within);
void policy_draft_scale_mount(Arena *arena, PolicyDraft *draft, const char *mount, double scale);

/* A `leave` that only follows its `within` is no change. */
PolicyChanges policy_changes(Arena *arena, const Policy *original, const Policy *changed);
Node *policy_value_node(Arena *arena, const char *value);
/* An item for an overlay's `policies` that makes the changes. */
Node *policy_overlay_item(Arena *arena, const Policy *original, const Policy *changed);
Place policy_change_place(const Policy *original, const PolicyChange *change);

#endif
