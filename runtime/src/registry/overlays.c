/* Adding and removing overlays. Each change merges all of them anew and boots afresh, so none can leave a trace. */
#include "registry/loading.h"

static void carve_overlays(cvc_carver *memory, const cvc_overlay *overlays, size_t count)
{
    cvc_overlay *copies = (cvc_overlay *)cvc_carve(memory, (uint64_t)count * sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        cvc_overlay copy = overlays[i];
        cvc_fact *facts = (cvc_fact *)cvc_carve(memory, (uint64_t)copy.fact_count * sizeof *facts);
        cvc_carve_facts(memory, facts, copy.facts, copy.fact_count);
        copy.facts = facts;
        copy.name = cvc_carve_text(memory, copy.name);
        copy.bytes = cvc_carve_copy(memory, copy.bytes, copy.size);
        if (copies)
            copies[i] = copy;
    }
}

/* The overlays as they are merged: each has the facts of boot, and then its own, which beat those. */
static const cvc_overlay *with_facts_of_boot(cvc_transaction *transaction, const cvc_overlay *overlays, size_t count)
{
    const cvc_facts *device = &transaction->registry->device;
    size_t fact_count = 0;
    for (size_t i = 0; i < count; i++)
        fact_count += device->count + overlays[i].fact_count;
    cvc_overlay *aimed =
        (cvc_overlay *)cvc_allocate_in(transaction, count * sizeof *aimed + fact_count * sizeof(cvc_fact));
    if (!aimed || !cvc_retire(transaction, aimed))
        return NULL;
    cvc_fact *next = (cvc_fact *)(void *)(aimed + count);
    for (size_t i = 0; i < count; i++) {
        aimed[i] = overlays[i];
        aimed[i].facts = next;
        aimed[i].fact_count += device->count;
        for (size_t fact = 0; fact < device->count; fact++)
            *next++ = device->items[fact];
        for (size_t fact = 0; fact < overlays[i].fact_count; fact++)
            *next++ = overlays[i].facts[fact];
    }
    return aimed;
}

static bool merge_overlays(cvc_transaction *transaction, cvc_loaded_blob *draft)
{
    const cvc_overlay *given = draft->overlays.items;
    size_t count = draft->overlays.count;
    size_t needed = 0;
    cvc_status status = cvc_blob_merge(&draft->blob, &draft->game, given, count, NULL, 0, &needed);
    if (status != CVC_ERR_TOO_SMALL)
        return cvc_fail(transaction, status);
    cvc_carver memory = {NULL, 0};
    carve_overlays(&memory, given, count);
    cvc_carve(&memory, needed);
    if (!cvc_allocate_counted(transaction, &memory))
        return false;
    carve_overlays(&memory, given, count);
    draft->overlays.items = (cvc_overlay *)(void *)memory.start;
    const cvc_overlay *aimed = with_facts_of_boot(transaction, draft->overlays.items, count);
    if (!aimed)
        return false;
    status = cvc_blob_merge(&draft->blob, &draft->game, aimed, count, cvc_carve(&memory, needed), needed, &needed);
    return status == CVC_OK || cvc_fail(transaction, status);
}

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
        (cvc_overlay *)cvc_allocate_in(&transaction, (loaded->overlays.count + 1) * sizeof *overlays);
    if (!overlays || !cvc_retire(&transaction, overlays))
        return cvc_commit(&transaction, CVC_OK);
    cvc_overlays kept = {overlays, 0, merge_overlays};
    for (size_t i = 0; i < loaded->overlays.count; i++)
        if (!has_name(&loaded->overlays.items[i], name))
            kept.items[kept.count++] = loaded->overlays.items[i];
    if (added)
        kept.items[kept.count++] = *added;
    if (cvc_take_blob(&transaction, &loaded->game, kept))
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
    for (size_t i = 0; registry->loaded && i < registry->loaded->overlays.count; i++)
        if (has_name(&registry->loaded->overlays.items[i], name))
            return replace_overlay(registry, name, NULL);
    return CVC_ERR_NOT_FOUND;
}

cvc_status cvc_get_overlay(const cvc_registry *registry, uint32_t index, cvc_overlay *out)
{
    if (!registry->loaded || index >= registry->loaded->overlays.count)
        return CVC_ERR_NOT_FOUND;
    *out = registry->loaded->overlays.items[index];
    return CVC_OK;
}
