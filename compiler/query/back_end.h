/* The little that differs between asking a tree and asking a blob. Private to query/: every rule that both share is in
 * the callers of this table. A call that can fail reports why. */
#ifndef CVARC_QUERY_BACK_END_H
#define CVARC_QUERY_BACK_END_H

#include "query/textures.h"
#include "query/watch.h"

typedef struct back_end {
    platform_list (*platforms)(const query_source *from, const name_list *names);

    /* Fills in the view's label, as far as the platform gives it. */
    bool (*open_platform)(device_view *view, platform *target, const question *asked);

    /* A blob with the platform's device rules, since only the runtime matches devices. NULL on failure. */
    const cvc_blob *(*rules)(const device_view *view);

    /* Each sets the label's profile. The platform's own gives way to one that the launch line names. */
    bool (*take_named_profile)(device_view *view, const char *name);
    bool (*take_own_profile)(device_view *view);

    /* What is not emulated, and could change a profile's values or the choice of profile. */
    void (*report_profile_doubts)(const device_view *view, const char *profile_name);
    void (*report_selection_doubts)(const device_view *view);
    void (*report_value_doubts)(const device_view *view, const char *cvar_name); /* NULL for any cvar. */

    bool (*start)(device_view *view);

    /* About a started device. Finding and explaining give false, and report nothing, if there is no answer. */
    value_list (*values)(const device_view *view);
    bool (*find_value)(const device_view *view, const char *name, held_value *found);
    bool (*explain)(const device_view *view, const char *name, explanation *found);
    name_list (*known_names)(const device_view *view);
    device_textures (*textures)(const device_view *view, int32_t quality_level);
    void (*find_texture_losers)(const device_view *view, texture_explanation *found); /* For its `texture`. */

    /* Enough of a start for `known_names` and a watch. */
    bool (*start_platform)(device_view *view);

    /* Fills in `by_number` and each cvar's handle. */
    void (*start_watch)(cvar_watch *watch);

    /* Boots the profile in the view's bucket, and fills in `touched`. Its result is that of visit_device. */
    unsigned (*visit)(cvar_watch *watch, const char *profile_name);

    /* Leaves alone what the cvar lacks. Gives whether it has a limit. */
    bool (*read_watched)(const device_view *view, const void *handle, held_value *held,
                         held_limit limits[LIMIT_KIND_COUNT]);

    /* What one level of a group lists, in order. */
    value_list (*level_values)(const device_view *view, const listed_group *listed, int32_t level);

    /* With or without a device. Groups come with their levels and members, in which a name may repeat. */
    listed_groups (*groups)(const device_view *view);
    listed_profiles (*profiles)(const device_view *view);
} back_end;

extern const back_end TREE_BACK_END, BLOB_BACK_END;

static inline void touch_watched(cvar_watch *watch, size_t number)
{
    if (watch->by_number[number])
        PUSH(watch->memory, watch->touched, watch->by_number[number]);
}

/* One platform, before a device is chosen. NULL after reporting why. */
device_view *view_platform(const query_source *from, platform *target, const question *asked);

/* Only the runtime applies overlays, so from here on a blob answers, even if the view was of a tree. */
bool bake_view(device_view *view);

/* Lays the source's overlays over a blob's view, as a device with these facts gets them. */
bool lay_overlays(device_view *view, const fact_list *facts);

/* A profile that a log names, which the tree need not have. */
void take_logged_profile(device_view *view, const char *name, place logged_at);

#endif
