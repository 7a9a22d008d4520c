/* Adding and removing overlays. Each change merges all of them anew and boots afresh, so none can leave a trace. */
#include "registry/loaded_blob.h"
#include "registry/loading.h"
#include "registry/reboot.h"

static bool has_name(const cvc_overlay *overlay, const char *name)
{
    return cvc_text_equals(cvc_slice_of(name), overlay->name);
}

/* Takes out the overlay of that name if there is one, and puts `added` last unless it is NULL. */
static cvc_status replace_overlay(cvc_registry *registry, const char *name, const cvc_overlay *added)
{
    const cvc_loaded_blob *loaded = registry->loaded;
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_overlay *overlays =
        (cvc_overlay *)cvc_allocate_in(&transaction, (loaded->overlay_count + 1) * sizeof *overlays);
    if (!overlays || !cvc_retire(&transaction, overlays))
        return cvc_commit(&transaction, CVC_OK);
    size_t count = 0;
    for (size_t i = 0; i < loaded->overlay_count; i++)
        if (!has_name(&loaded->overlays[i], name))
            overlays[count++] = loaded->overlays[i];
    if (added)
        overlays[count++] = *added;
    if (cvc_take_blob(&transaction, &loaded->game, overlays, count))
        cvc_reboot(&transaction, registry->selection);
    return cvc_commit(&transaction, CVC_OK);
}

cvc_status cvc_add_overlay(cvc_registry *registry, const cvc_overlay *overlay)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    return overlay->name ? replace_overlay(registry, overlay->name, overlay) : CVC_ERR_INVALID;
}

cvc_status cvc_remove_overlay(cvc_registry *registry, const char *name)
{
    for (size_t i = 0; registry->loaded && i < registry->loaded->overlay_count; i++)
        if (has_name(&registry->loaded->overlays[i], name))
            return replace_overlay(registry, name, NULL);
    return CVC_ERR_NOT_FOUND;
}

cvc_status cvc_get_overlay(const cvc_registry *registry, uint32_t index, cvc_overlay *out)
{
    if (!registry->loaded || index >= registry->loaded->overlay_count)
        return CVC_ERR_NOT_FOUND;
    *out = registry->loaded->overlays[index];
    return CVC_OK;
}
