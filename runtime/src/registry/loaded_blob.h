/* The blob that a registry uses: its spans, its groups, and the variables that its names stand for.
 * A `group` counts as in cvc_variable. */
#ifndef CVC_LOADED_BLOB_H
#define CVC_LOADED_BLOB_H

#include "registry/name_table.h"
#include "rules/format.h"

typedef struct cvc_loaded_state {
    bool is_active;
    bool needs_reboot; /* To be entered or left. See states.c. */
} cvc_loaded_state;

/* The arrays follow the struct in its allocation, but for `overlays`. */
typedef struct cvc_loaded_blob {
    cvc_blob blob; /* The game's, with the overlays merged in. */
    cvc_blob game;
    cvc_overlay *overlays; /* Heads an allocation that holds all that they point at, and the merged tables. */
    size_t overlay_count;
    cvc_loaded_state *states;
    uint32_t *state_patches; /* The rows of the patches that have a state, in the order of their states. */
    uint32_t state_patch_count;
    cvc_variable **variables; /* For each of the blob's names; NULL until it is needed. */
    bool *unlisted;           /* For each name; all false except while a level is applied. */
} cvc_loaded_blob;

/* Entries that go in under one tag. */
typedef struct cvc_span {
    uint32_t first, end;
    cvc_set_by set_by;
} cvc_span;

static inline uint32_t cvc_groups_end(const cvc_blob *blob)
{
    return FIRST_GROUP + cvb_count(blob, CVB_GROUPS);
}

static inline uint32_t cvc_group_field(const cvc_blob *blob, uint32_t group, size_t column)
{
    return cvb_field(blob, CVB_GROUPS, group - FIRST_GROUP, column);
}

static inline uint32_t cvc_entry_name(const cvc_blob *blob, uint32_t entry)
{
    return cvb_field(blob, CVB_ENTRIES, entry, CVB_ENTRY_NAME);
}

static inline cvc_span cvc_span_at(const cvc_blob *blob, uint32_t ref)
{
    uint32_t row = cvb_field(blob, CVB_SPAN_REFS, ref, 0);
    uint32_t first = cvb_field(blob, CVB_SPANS, row, CVB_FIRST);
    cvc_span span = {first, first + cvb_field(blob, CVB_SPANS, row, CVB_LENGTH),
                     (cvc_set_by)cvb_field(blob, CVB_SPANS, row, CVB_SPAN_SET_BY)};
    return span;
}

/* `patch` is the row of one that has a state. */
static inline const cvc_loaded_state *cvc_state_of_patch(const cvc_loaded_blob *loaded, uint32_t patch)
{
    return &loaded->states[cvb_field(&loaded->blob, CVB_PATCHES, patch, CVB_PATCH_STATE) - 1];
}

static inline cvc_variable *cvc_lookup_blob_name(const cvc_registry *registry, uint32_t name)
{
    const cvc_loaded_blob *loaded = registry->loaded;
    cvc_variable *known = loaded->variables[name];
    return known ? known : cvc_lookup(registry, cvc_slice_of(cvb_name(&loaded->blob, name)));
}

static inline uint32_t cvc_group_name(const cvc_blob *blob, uint32_t group)
{
    return group == RESOLUTION_GROUP ? cvb_meta(blob, CVB_META_RESOLUTION_NAME)
                                     : cvc_group_field(blob, group, CVB_GROUP_NAME);
}

static inline cvc_variable *cvc_group_variable(const cvc_registry *registry, uint32_t group)
{
    return registry->loaded->variables[cvc_group_name(&registry->loaded->blob, group)];
}

#endif
