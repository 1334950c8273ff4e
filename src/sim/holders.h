/* The state of policies, shared by the files that decide bands. */
#ifndef LODLINT_SIM_HOLDERS_H
#define LODLINT_SIM_HOLDERS_H

#include "model/policy_view.h"
#include "sim/systems.h"

/* A member's position, or an anchor. */
typedef struct {
    Reading nearest; /* distance over scale, when it was last tested */
    HeldBands held;
    FrameIndex tested_at;
    double view_reach; /* the distance over scale past which being in view holds no band */
} Point;

typedef struct {
    Point point;
    IndexLink link;
    Index holder; /* in Holders.list, or NONE */
} Member;

/* What orders the holders that compete for a cap. */
typedef struct {
    Reading nearest; /* distance over scale */
    Index first;     /* member */
    FrameIndex frame;
    double odometer;
    double
        speed; /* the most that its points can move in a second; INFINITY when it is out of date */
} Rank;

typedef struct {
    Rank rank;
    Index subject;
    Index policy;
    Index anchor; /* in Holders.anchors, or NONE */
    Index first_member;
    Index member_count;
    Index band;     /* as last decided */
    Index in_force; /* the band that its members have: with `late`, a frame behind */
    Index claim;
    Index wanted;
    Index placed;            /* its band in the placing under way */
    Index listed_claim;      /* as of its last BandChange */
    FrameIndex wanted_since; /* NONE while it wants its claim */
    HeldBands held;          /* at least those of all its points */
    Cause cause;
    Cause cause_in_force;
    bool held_shrank;
    bool decided;
    bool unsure;     /* it is in that list of its policy */
    bool contending; /* likewise */
} Holder;

typedef struct {
    Point point;
    Vec3 position;
    Index holder;
} Anchor;

typedef struct {
    Vec3 position; /* snapped */
    double mount_scale;
    double scale; /* 0 for a player who is no viewer */
} Viewer;

typedef struct {
    const Policy *policy;
    FrustumReach view_reach; /* also of a plain view */
    Index last_capped;
    FrameIndex next_decision; /* this frame or a later one */
    Viewer *viewers;          /* one for each track; see viewers_of */
    FrameIndex viewed_at;
    FrameIndex rescaled_at; /* when some viewer's scale last changed */
    double odometer;        /* no viewer has moved further since frame 0, while the scales held */
    double least_scale;
    double top_mount_scale;
    bool plain; /* each distance over scale is the distance to a player */
    Indexes holders;
    Indexes unsure;     /* the holders whose claim may change at the next decision */
    Indexes contenders; /* those that claim a capped band or a nearer one, by rank */
    Indexes landing;    /* those whose new band takes effect on the next frame */
    bool unsettled;     /* their bands may change at the next decision */
} PolicyState;

struct Holders {
    PolicyState *policies;
    Holder *list;
    Index *of_subject;
    Member *members; /* by entity */
    Anchor *anchors;
    const char **mounts; /* by track, as of the previous frame */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare. */
#define EACH_HELD(member, holders, holder)                                                         \
    for (Index member = (holder)->first_member; (member) != NONE;                                  \
         (member) = (holders)->members[member].link.next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* holders.c: has it weighed again at its policy's next decision. */
void holder_unsettle(Holders *holders, Holder *holder);

/* band_watch.c */
/* Brings the policy's viewers up to this frame. */
const Viewer *viewers_of(const Sim *sim, PolicyState *state);
/* The holder's rank on this frame. */
Rank holder_rank(Sim *sim, const Holder *holder);

/* band_caps.c: gives each contender its `placed`. Returns whether to do so again at the next
 * decision though no claim changes. */
bool band_caps_place(Sim *sim, PolicyState *state);

#endif
