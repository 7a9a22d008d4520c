/* Taking a blob and declaring its groups, and the calls that load one or switch its profile. */
#include "registry/loading.h"
#include "blob/reader.h"

bool cvc_allocate_counted(cvc_transaction *transaction, cvc_carver *memory)
{
    if (memory->used > SIZE_MAX / 2)
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    memory->start = (char *)cvc_allocate_in(transaction, (size_t)memory->used);
    memory->used = 0;
    return memory->start != NULL;
}

static cvc_loaded_blob *carve_loaded(cvc_carver *memory, cvc_loaded_blob *draft)
{
    const cvc_blob *blob = &draft->blob;
    uint64_t name_count = cvb_count(blob, CVB_NAMES);
    cvc_loaded_blob *loaded = (cvc_loaded_blob *)cvc_carve(memory, sizeof *loaded);
    draft->variables = (cvc_variable **)cvc_carve(memory, name_count * sizeof(cvc_variable *));
    draft->in_use = (bool *)cvc_carve(memory, name_count * sizeof(bool));
    draft->unlisted = (bool *)cvc_carve(memory, name_count * sizeof(bool));
    draft->states = (cvc_loaded_state *)cvc_carve(memory, cvb_count(blob, CVB_STATES) * sizeof(cvc_loaded_state));
    draft->state_patches = (uint32_t *)cvc_carve(memory, (uint64_t)cvb_count(blob, CVB_PATCHES) * sizeof(uint32_t));
    return loaded;
}

static cvc_loaded_blob *new_loaded(cvc_transaction *transaction, const cvc_blob *game, cvc_overlays overlays)
{
    cvc_loaded_blob draft;
    memset(&draft, 0, sizeof draft);
    draft.blob = draft.game = *game;
    if (overlays.count > 0) {
        draft.overlays = overlays;
        if (!overlays.merge(transaction, &draft))
            return NULL;
    }
    if (cvb_count(&draft.blob, CVB_GROUPS) > UINT16_MAX - FIRST_GROUP)
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    cvc_carver memory = {NULL, 0};
    carve_loaded(&memory, &draft);
    if (!cvc_allocate_counted(transaction, &memory))
        return NULL;
    cvc_loaded_blob *loaded = carve_loaded(&memory, &draft);
    *loaded = draft;
    return loaded;
}

static void unload(cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    cvc_drop_blob_values(transaction);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&registry->loaded->blob); group++) {
        cvc_variable *variable = cvc_group_variable(registry, group);
        if (registry->keeper)
            registry->keeper->release_group(transaction, variable);
        if (cvc_save_traits(transaction, variable))
            variable->group = NO_GROUP;
    }
    cvc_retire(transaction, registry->loaded->overlays.items);
    cvc_retire(transaction, registry->loaded);
}

static bool declare_group(cvc_transaction *transaction, uint32_t group)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    uint32_t name = cvc_group_name(blob, group);
    uint8_t type = group == RESOLUTION_GROUP ? CVC_TYPE_FLOAT : CVC_TYPE_INT;
    cvc_variable *variable = cvc_intern_blob_name(transaction, name);
    if (!variable || !cvc_save_traits(transaction, variable))
        return false;
    if (variable->type != CVC_TYPE_UNKNOWN && variable->type != type)
        return cvc_fail(transaction, CVC_ERR_CLASH);
    if (variable->type == CVC_TYPE_UNKNOWN)
        memset(&variable->as, 0, sizeof variable->as);
    variable->type = type;
    variable->group = (uint16_t)group;
    return (variable->traits & TRAIT_DECLARED) ||
           cvc_respell(transaction, variable, cvc_slice_of(cvb_name(blob, name)));
}

/* A group that is gone leaves no variable behind, unless the host has declared it or may hold a number for it. */
static void forget_former_groups(const cvc_registry *registry, const cvc_loaded_blob *previous)
{
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&previous->blob); group++) {
        cvc_variable *variable = previous->variables[cvc_group_name(&previous->blob, group)];
        bool is_in_use = variable->group != NO_GROUP || (variable->traits & TRAIT_DECLARED) ||
                         variable->slot_count > 0 || registry->checkpoint;
        if (!is_in_use) {
            variable->type = CVC_TYPE_UNKNOWN;
            variable->as.text.initial = NULL;
            variable->as.text.current = "";
        }
    }
}

static bool was_active(const cvc_loaded_blob *previous, const char *name)
{
    uint32_t state;
    return previous && cvc_blob_find_state(&previous->blob, name, &state) == CVC_OK &&
           previous->states[state].is_active;
}

/* The states that are active in `previous`, which may be NULL, stay so. */
static void take_states(cvc_loaded_blob *loaded, const cvc_loaded_blob *previous)
{
    const cvc_blob *blob = &loaded->blob;
    for (uint32_t state = 0; state < cvb_count(blob, CVB_STATES); state++) {
        loaded->states[state].is_active = was_active(previous, cvb_text(blob, CVB_STATES, state, 0));
        for (uint32_t patch = 0; patch < cvb_count(blob, CVB_PATCHES); patch++)
            if (cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_STATE) == state + 1)
                loaded->state_patches[loaded->state_patch_count++] = patch;
    }
}

bool cvc_take_blob(cvc_transaction *transaction, const cvc_blob *game, cvc_overlays overlays)
{
    cvc_registry *registry = transaction->registry;
    const cvc_loaded_blob *previous = registry->loaded;
    cvc_loaded_blob *loaded = new_loaded(transaction, game, overlays);
    if (!loaded)
        return false;
    if (previous)
        unload(transaction);
    if (!cvc_save_bytes(transaction, &registry->loaded, sizeof registry->loaded))
        return false;
    registry->loaded = loaded;
    if (!cvc_reserve_names(registry, cvb_count(&loaded->blob, CVB_NAMES)))
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&loaded->blob); group++)
        if (!declare_group(transaction, group))
            return false;
    if (registry->keeper)
        registry->keeper->adopt_choices(transaction);
    if (previous)
        forget_former_groups(registry, previous);
    take_states(loaded, previous);
    return true;
}

/* ---- Warning of a variable whose type is not the one in the blob's schema, whichever of the two came first ----
 * The schema's rows are in no order, and only a registry with a log pays for indexing them. */

/* A hash table with open addressing, at most half full. Its buckets follow the struct. */
typedef struct cvc_schema_index {
    size_t mask;
    uint32_t *buckets; /* 0 if free, else a row plus one. */
} cvc_schema_index;

static const char *name_in_row(const cvc_blob *blob, uint32_t row)
{
    return cvb_text(blob, CVB_SCHEMA, row, CVB_SCHEMA_NAME);
}

/* The bucket that has the name, or the free one where it would go. */
static uint32_t *bucket_for(const cvc_registry *registry, cvc_slice name)
{
    const cvc_schema_index *index = registry->schema_index;
    size_t at = cvc_text_hash(name) & index->mask;
    while (index->buckets[at] && !cvc_text_equals(name, name_in_row(&registry->loaded->game, index->buckets[at] - 1)))
        at = (at + 1) & index->mask;
    return &index->buckets[at];
}

static void compare_with_row(cvc_transaction *transaction, cvc_variable *variable, uint32_t row)
{
    cvc_type declared = cvb_schema_type(&transaction->registry->loaded->game, row);
    if (declared != CVC_TYPE_UNKNOWN && declared != variable->type)
        cvc_note_contradiction(transaction, variable, declared);
}

void cvc_compare_with_schema(cvc_transaction *transaction, cvc_variable *variable)
{
    uint32_t row_plus_one = *bucket_for(transaction->registry, cvc_name_of(variable));
    if (row_plus_one)
        compare_with_row(transaction, variable, row_plus_one - 1);
}

static cvc_schema_index *new_index(cvc_transaction *transaction, size_t row_count)
{
    size_t bucket_count = 2;
    while (bucket_count / 2 < row_count)
        bucket_count *= 2;
    cvc_schema_index *index =
        (cvc_schema_index *)cvc_allocate_in(transaction, sizeof *index + bucket_count * sizeof(uint32_t));
    if (index) {
        index->mask = bucket_count - 1;
        index->buckets = (uint32_t *)(void *)(index + 1);
    }
    return index;
}

/* For a blob that has just been taken: replaces the registry's index, and compares the variables registered so far. */
static bool index_schema(cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    const cvc_blob *blob = &registry->loaded->game;
    uint32_t row_count = registry->log ? cvb_count(blob, CVB_SCHEMA) : 0;
    if (!cvc_retire(transaction, registry->schema_index) ||
        !cvc_save_bytes(transaction, &registry->schema_index, sizeof(void *)))
        return false;
    registry->schema_index = row_count > 0 ? new_index(transaction, row_count) : NULL;
    for (uint32_t row = 0; row < row_count && transaction->status == CVC_OK; row++) {
        cvc_slice name = cvc_slice_of(name_in_row(blob, row));
        *bucket_for(registry, name) = row + 1;
        cvc_variable *variable = cvc_lookup(registry, name);
        if (variable && (variable->traits & TRAIT_REGISTERED))
            compare_with_row(transaction, variable, row);
    }
    return transaction->status == CVC_OK;
}

/* ---- Loading blobs and switching profiles. Each is a fresh boot under the host's values. ---- */

/* The overlays stay. */
static bool take_game(cvc_transaction *transaction, const cvc_blob *game)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    cvc_overlays none = {NULL, 0, NULL};
    if (!loaded || loaded->overlays.count == 0)
        return cvc_take_blob(transaction, game, none);
    /* The blob that cvc_get_profile hands out has the overlays in it already, in memory that is about to go. */
    bool is_own_copy = game->tables[CVB_TEXT].rows == loaded->blob.tables[CVB_TEXT].rows;
    return cvc_take_blob(transaction, is_own_copy ? &loaded->game : game, loaded->overlays);
}

cvc_status cvc_commit_boot(cvc_transaction *transaction, const cvc_blob *blob, cvc_selection selection)
{
    if (!blob || (take_game(transaction, blob) && index_schema(transaction)))
        cvc_reboot(transaction, selection);
    return cvc_commit(transaction, CVC_OK);
}

static cvc_status boot(cvc_registry *registry, const cvc_blob *blob, cvc_selection selection)
{
    cvc_transaction transaction = cvc_begin(registry, 0);
    return cvc_commit_boot(&transaction, blob, selection);
}

static bool select_profile(const cvc_blob *blob, const char *name, cvc_bucket bucket, cvc_selection *selection)
{
    memset(selection, 0, sizeof *selection);
    selection->given = cvb_meta(blob, CVB_META_DEFAULT_PROFILE);
    bool found = !name || cvc_blob_find_profile(blob, name, &selection->given) == CVC_OK;
    selection->bucket = bucket;
    return found && (unsigned)bucket < CVC_BUCKET_COUNT;
}

cvc_status cvc_load_blob(cvc_registry *registry, const cvc_blob *blob, const char *profile, cvc_bucket bucket)
{
    cvc_selection selection;
    return select_profile(blob, profile, bucket, &selection) ? boot(registry, blob, selection) : CVC_ERR_NOT_FOUND;
}

cvc_status cvc_swap_blob(cvc_registry *registry, const cvc_blob *blob)
{
    cvc_active_profile now;
    if (cvc_get_profile(registry, &now) != CVC_OK)
        return CVC_ERR_NO_BLOB;
    cvc_selection selection = registry->selection;
    const char *given = cvb_text(now.blob, CVB_PROFILES, selection.given, CVB_PROFILE_NAME);
    if (cvc_blob_find_profile(blob, given, &selection.given) != CVC_OK ||
        (selection.overridden && cvc_blob_find_profile(blob, now.name, &selection.active) != CVC_OK))
        return CVC_ERR_NOT_FOUND;
    return boot(registry, blob, selection);
}

cvc_status cvc_apply_profile(cvc_registry *registry, const char *profile, cvc_bucket bucket)
{
    cvc_selection selection;
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    if (!select_profile(&registry->loaded->blob, profile, bucket, &selection))
        return CVC_ERR_NOT_FOUND;
    selection.is_named = profile != NULL;
    return boot(registry, NULL, selection);
}

cvc_status cvc_override_profile(cvc_registry *registry, const char *profile)
{
    cvc_selection selection = registry->selection;
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    if (cvc_blob_find_profile(&registry->loaded->blob, profile, &selection.active) != CVC_OK)
        return CVC_ERR_NOT_FOUND;
    selection.overridden = true;
    return boot(registry, NULL, selection);
}

cvc_status cvc_restore_profile(cvc_registry *registry)
{
    cvc_selection selection = registry->selection;
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    if (!selection.overridden)
        return CVC_UNCHANGED;
    selection.overridden = false;
    return boot(registry, NULL, selection);
}

cvc_status cvc_get_profile(const cvc_registry *registry, cvc_active_profile *out)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    memset(out, 0, sizeof *out);
    out->blob = &registry->loaded->blob;
    out->name = cvb_text(out->blob, CVB_PROFILES, registry->selection.active, CVB_PROFILE_NAME);
    out->own_name = cvb_text(out->blob, CVB_PROFILES, registry->selection.own, CVB_PROFILE_NAME);
    out->bucket = registry->selection.bucket;
    return CVC_OK;
}
