/* A policy: any engine's distance bands, and the formulas that decide which of them hold. */
#ifndef LODLINT_MODEL_POLICY_H
#define LODLINT_MODEL_POLICY_H

#include <math.h>

#include "base/index.h"
#include "model/document.h"
#include "model/settings.h"

typedef enum {
    BAND_ACTIVE,
    BAND_SIMPLIFIED,
    BAND_FROZEN,
    BAND_ABSENT,
    BAND_STATE_COUNT
} BandState;

typedef enum {
    OVERFLOW_DEMOTE,
    OVERFLOW_REFUSE
} Overflow;

typedef enum {
    FAR_PLANE_ROUND,
    FAR_PLANE_FLAT
} FarPlane;

/* What must touch the view. */
typedef enum {
    BODY_POINT,
    BODY_BOX, /* along the axes */
    BODY_SPHERE
} Body;

/* The last band has infinite distances and no cap. */
typedef struct {
    const char *id;
    const Node *node;
    double within;
    double leave;
    double within_in_view; /* below 0 when it has none */
    double cap;            /* INFINITY when it has none */
    double every;          /* NAN: as `think` says */
    double cost;           /* NAN: the entity's own */
    BandState state;
} Band;

typedef struct {
    const char *mount;
    double scale;
} MountScale;

typedef struct {
    const char *id;
    const Node *node;
    const Band *bands; /* near to far; at least one, and at most LIMIT_BANDS */
    const MountScale *viewers;
    Index band_count;
    Index viewer_count;
    double poll;
    double enter_delay;
    double leave_delay;
    double cell; /* 0 without a grid */
    Vec3 cell_origin;
    double default_size; /* of a body whose entity has none, and of an anchor's */
    FarPlane far_plane;
    Body body;
    Overflow overflow;
    Shape shape;
    bool scale_by_zoom;
    bool late; /* a decision after frame 0 takes effect on the next frame */
} Policy;

/* A bit for each band. */
typedef uint32_t BandSet;

/* The bands that hold for a holder who claims a farther one, and for one who does not. */
typedef struct {
    BandSet entered;
    BandSet kept;
} HeldBands;

extern const char *const BAND_STATE_NAMES[BAND_STATE_COUNT];
extern const char *const OVERFLOW_NAMES[OVERFLOW_REFUSE + 1];

static inline bool band_runs(const Band *band) {
    return band->state < BAND_FROZEN;
}

static inline Index policy_last_band(const Policy *policy) {
    return policy->band_count - 1;
}

/* The band may be NULL. */
static inline bool band_sets_interval(const Band *band) {
    return band != NULL && !isnan(band->every);
}

/* The frames from one think to the next, in such a band. */
int32_t band_interval(const Band *band, double frame_rate);

/* The centre of the position's cell, or without a grid the position. */
Vec3 policy_snap(const Policy *policy, Vec3 position);
/* The most that policy_snap moves a position. */
double policy_snap_error(const Policy *policy);
/* Between two snapped positions. */
double policy_distance(const Policy *policy, Metric metric, Vec3 a, Vec3 b);
/* `mount` may be NULL. */
double policy_mount_scale(const Policy *policy, const char *mount);
/* The furthest at which a viewer of scale 1 makes any band but the last hold; -1 if none can. */
double policy_reach(const Policy *policy);
/* The same by `within_in_view` alone. */
double policy_view_reach(const Policy *policy);

/* Adds the bands that one viewer makes hold for one point. The last is never listed. */
void policy_add_held(const Policy *policy, double distance, double scale, bool in_view,
                     HeldBands *held);
/* Adds those that it makes hold by their `within_in_view`; see policy_view_depth. */
void policy_add_seen(const Policy *policy, double depth, double scale, HeldBands *held);
Index policy_wanted_band(const Policy *policy, HeldBands held, Index claim);
/* The first band from `claim` outward that has room for the members, or that is `reserved`. */
Index policy_fitting_band(const Policy *policy, const int64_t *used, Index members, Index claim,
                          Index reserved);
/* The farthest band before this one in which members run, or NONE. */
Index policy_running_band_before(const Policy *policy, Index band);
bool policy_ever_stops(const Policy *policy);
/* Whether every band in which members run has an `every`, so that `think` is never asked. */
bool policy_replaces_think(const Policy *policy);
/* The farthest band that has a cap, or NONE. */
Index policy_last_capped_band(const Policy *policy);

#endif
