/* Scalability groups and their levels. */
#ifndef CVARC_MODEL_GROUPS_H
#define CVARC_MODEL_GROUPS_H

#include "model/settings.h"

typedef struct thresholds {
    uint32_t score;
    VECTOR(float) steps;
} thresholds;

typedef struct group {
    const char *name;
    size_t index;
    bool is_resolution; /* Its cvar holds a percentage, which goes to one other cvar. It has no levels. */
    cvar *cvar;
    cvar *count_cvar;    /* sg.<Group>.NumLevels; NULL where levels are counted. */
    int32_t level_count; /* Until `count_cvar` is set. */
    bool has_cine, releases_members;
    const setting_list *numbered[CVB_MAX_LEVELS]; /* NULL where there is no section. */
    const setting_list *top;
    VECTOR(cvar *) members; /* Listed by any level. */
    thresholds thresholds;
    place at;
} group;

/* The level that `level` selects in a group of `level_count`, or NULL if it has no section. */
const setting_list *level_list(const group *the_group, int32_t level, int32_t level_count);

#endif
