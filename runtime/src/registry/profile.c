/* Loading blobs and switching profiles. Each is a fresh boot under the host's values. */
#include "registry/loaded_blob.h"
#include "registry/loading.h"
#include "registry/reboot.h"
#include "registry/schema_index.h"

/* ---- Blobs ---- */

/* The overlays stay. */
static bool take_game(cvc_transaction *transaction, const cvc_blob *game)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    if (!loaded)
        return cvc_take_blob(transaction, game, NULL, 0);
    /* The blob that cvc_get_profile hands out has the overlays in it already, in memory that is about to go. */
    bool is_own_copy = game->tables[CVB_TEXT].rows == loaded->blob.tables[CVB_TEXT].rows;
    return cvc_take_blob(transaction, is_own_copy && loaded->overlay_count > 0 ? &loaded->game : game, loaded->overlays,
                         loaded->overlay_count);
}

/* `blob` is NULL to keep the one that is loaded. */
static cvc_status commit_boot(cvc_transaction *transaction, const cvc_blob *blob, cvc_selection selection)
{
    if (!blob || (take_game(transaction, blob) && cvc_index_schema(transaction)))
        cvc_reboot(transaction, selection);
    return cvc_commit(transaction, CVC_OK);
}

static cvc_status boot(cvc_registry *registry, const cvc_blob *blob, cvc_selection selection)
{
    cvc_transaction transaction = cvc_begin(registry, 0);
    return commit_boot(&transaction, blob, selection);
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

cvc_status cvc_boot(cvc_registry *registry, const void *bytes, size_t size, const cvc_fact *facts, size_t fact_count)
{
    cvc_blob blob;
    cvc_status status = cvc_blob_open(&blob, bytes, size);
    if (status != CVC_OK)
        return status;
    size_t scratch_size = cvc_blob_scratch_size(&blob) + 1; /* An allocator may refuse 0 bytes. */
    void *scratch = cvc_allocate(registry, scratch_size);
    if (!scratch)
        return CVC_ERR_NO_MEMORY;
    cvc_match match;
    status = cvc_blob_match(&blob, facts, fact_count, scratch, scratch_size, &match);
    cvc_release(registry, scratch);
    if (status != CVC_OK)
        return status;
    cvc_selection selection = {match.profile, match.profile, false, match.bucket};
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_keep_facts(&transaction, facts, fact_count);
    return commit_boot(&transaction, &blob, selection);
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
