/* Loading blobs and switching profiles. Each is a fresh boot under the host's values. */
#include "loaded_blob.h"
#include "reboot.h"
#include "schema_index.h"
#include "store.h"

/* ---- Blobs ---- */

static void unload(cvc_transaction *transaction)
{
    cvc_registry *registry = transaction->registry;
    cvc_drop_blob_values(transaction);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&registry->loaded->blob); group++) {
        cvc_variable *variable = cvc_group_variable(registry, group);
        if (cvc_save_traits(transaction, variable))
            variable->group = NO_GROUP;
    }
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

static bool take_blob(cvc_transaction *transaction, const cvc_blob *blob)
{
    cvc_registry *registry = transaction->registry;
    uint64_t name_count = cvb_count(blob, CVB_NAMES);
    uint64_t size = sizeof(cvc_loaded_blob) + name_count * (sizeof(cvc_variable *) + sizeof(bool));
    if (cvb_count(blob, CVB_GROUPS) > UINT16_MAX - FIRST_GROUP || size > SIZE_MAX / 2)
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    cvc_loaded_blob *loaded = (cvc_loaded_blob *)cvc_allocate_in(transaction, (size_t)size);
    if (!loaded)
        return false;
    loaded->blob = *blob;
    loaded->variables = (cvc_variable **)(void *)(loaded + 1);
    loaded->unlisted = (bool *)(loaded->variables + name_count);

    if (registry->loaded)
        unload(transaction);
    if (!cvc_save_bytes(transaction, &registry->loaded, sizeof registry->loaded))
        return false;
    registry->loaded = loaded;
    if (!cvc_reserve_names(registry, (size_t)name_count))
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(blob); group++)
        if (!declare_group(transaction, group))
            return false;
    return cvc_index_schema(transaction);
}

/* `blob` is NULL to keep the one that is loaded. */
static cvc_status boot(cvc_registry *registry, const cvc_blob *blob, cvc_selection selection)
{
    cvc_transaction transaction = cvc_begin(registry, 0);
    if (!blob || take_blob(&transaction, blob))
        cvc_reboot(&transaction, selection);
    return cvc_commit(&transaction, CVC_OK);
}

static bool select_profile(const cvc_blob *blob, const char *name, cvc_bucket bucket, cvc_selection *selection)
{
    selection->own = cvb_meta(blob, CVB_META_DEFAULT_PROFILE);
    bool found = !name || cvc_blob_find_profile(blob, name, &selection->own) == CVC_OK;
    selection->active = selection->own;
    selection->overridden = false;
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
    if (cvc_blob_find_profile(blob, now.own_name, &selection.own) != CVC_OK ||
        cvc_blob_find_profile(blob, now.name, &selection.active) != CVC_OK)
        return CVC_ERR_NOT_FOUND;
    return boot(registry, blob, selection);
}

/* ---- Profiles ---- */

cvc_status cvc_apply_profile(cvc_registry *registry, const char *profile, cvc_bucket bucket)
{
    cvc_selection selection;
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    if (!select_profile(&registry->loaded->blob, profile, bucket, &selection))
        return CVC_ERR_NOT_FOUND;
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
    selection.active = selection.own;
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
