/* Each scalability group's members against its levels. */
#ifndef CVARC_QUERY_LEVELS_H
#define CVARC_QUERY_LEVELS_H

#include "query/answers.h"

typedef struct member_row {
    const char *name;
    held_value *by_level;  /* Its value is NULL at a level that does not list the member. */
    const held_value *pin; /* What beats the levels on the device. May be NULL. */
} member_row;

typedef struct level_grid {
    listed_group group;
    VECTOR(member_row) members; /* Sorted by name. */
} level_grid;

typedef VECTOR(level_grid) level_grids;

/* Both keep the members that fit `pattern`, and all those of a group whose name or cvar fits. It may be NULL.
 * The resolution has no levels, and is left out. */
level_grids levels_of_device(const device_view *view, const char *pattern);
level_grids levels_of_platforms(const query_source *from, const platform_list *platforms, const char *pattern);

#endif
