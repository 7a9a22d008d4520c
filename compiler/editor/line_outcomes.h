/* What becomes of some lines of one file, on every device that reads them: where each wins, and what it loses to.
 * This allocates only from the arena that it is given. */
#ifndef CVARC_EDITOR_LINE_OUTCOMES_H
#define CVARC_EDITOR_LINE_OUTCOMES_H

#include "boot/trace.h"
#include "editor/tree_view.h"

/* Narrows the devices that count. Any may be NULL. */
typedef struct device_choice {
    const char *platform, *profile, *bucket;
} device_choice;

/* Profiles of one platform on which the lines fare alike. With no profiles, it is the whole platform. */
typedef struct alike_profiles {
    const char *platform;
    name_list profiles;
} alike_profiles;

typedef struct device_set {
    const alike_profiles *alike;
    unsigned buckets; /* A bit for each. */
} device_set;

typedef enum line_verdict {
    LINE_WINS,
    LINE_LOSES,
    LINE_WAITS /* It is in a level that the boot does not select. */
} line_verdict;

typedef struct line_outcome {
    line_verdict verdict;
    place winner;              /* The line that it loses to. May have no file. */
    const char *winning_value; /* May be NULL. */
    const char *reason;        /* Why it loses. */
    bool is_repeat;            /* It only repeats the winner. */
    VECTOR(device_set) where;
} line_outcome;

typedef struct line_outcomes {
    VECTOR(line_outcome) items;
    const char *state;        /* If the line is in one, these are its outcomes while that state alone is active. */
    const char *doubt;        /* What is not emulated, and could change them. May be NULL. */
    const char *misread_name; /* If a space or a stray character is part of its name. It then has no outcomes. */
    bool is_limit;
    bool may_hold; /* It wins somewhere, or is in force where no boot tells. */
} line_outcomes;

/* Whether the tree has such a device. */
bool has_device(const tree_view *view, const device_choice *choice);

/* The first platform that has a use for a section of a file, or NULL. */
const char *first_platform_using(arena *memory, const tree_view *view, const source *file, const char *section);

/* Merges the sections that follow_lines would otherwise merge, in the project's arena, when it first needs them. */
void prepare_to_follow(const tree_view *view);

/* One for each line from `first` to `last`. */
line_outcomes *follow_lines(arena *memory, const tree_view *view, const device_choice *choice, const source *file,
                            uint32_t first, uint32_t last);

static inline bool is_overridden(const line_outcomes *line)
{
    return line->items.count > 0 && !line->may_hold;
}

#endif
