/* Follows some cvars while one view becomes one device after another. A step costs at most what the two devices' boots
 * set, however many cvars are watched. */
#ifndef CVARC_QUERY_WATCH_H
#define CVARC_QUERY_WATCH_H

#include "query/answers.h"

/* Its texts last as long as the session, and within one watch equal texts have one address. */
typedef struct watched_cvar {
    held_value held;                     /* All zero while it is not set. */
    held_limit limits[LIMIT_KIND_COUNT]; /* All zero where there is none. */

    const char *name;
    const void *handle; /* The back end's. NULL if the source lacks the cvar. */
    uint64_t read_in;   /* The latest visit that has read it. */
} watched_cvar;

typedef VECTOR(watched_cvar *) watched_list;

typedef struct cvar_watch {
    device_view *view;
    watched_cvar *items; /* In the order of the names. */
    size_t count;
    watched_list changed; /* By the latest visit. */

    /* For the back ends. */
    arena *memory;
    watched_cvar **by_number; /* By the source's own numbers. NULL for a cvar that is not watched. */
    watched_list touched;     /* With those of the visit before, all that may have changed. A cvar may repeat. */
    uint32_t stack;           /* A blob's latest. */

    watched_list touched_before;
    uint64_t visit_count;
    map texts;
} cvar_watch;

/* The platform of a model that is built already, and that of a blob's source. Neither can fail. */
device_view *view_of_model(const model *built);
device_view *view_of_blob(const query_source *from);

/* `view` is of a platform, with no device chosen. False after reporting why. */
bool prepare_for_watch(device_view *view);

/* For such a view. No name may repeat. */
cvar_watch *start_watch(arena *memory, device_view *view, const name_list *names);

/* Becomes a device of the platform. Gives the buckets that are sure to have the same values, or 0 after reporting a
 * failure. */
unsigned visit_device(cvar_watch *watch, const char *profile_name, cvc_bucket bucket);

#endif
