/* Creating and destroying a registry. */
#include "registry/choices.h"
#include "registry/publish.h"

#include <stdlib.h>

static void *allocate_with_malloc(void *user, size_t size)
{
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *memory)
{
    (void)user;
    free(memory);
}

cvc_status cvc_create(const cvc_desc *desc, cvc_registry **out)
{
    cvc_allocator allocator = {allocate_with_malloc, release_with_free, NULL};
    *out = NULL;
    if (desc && (desc->allocator.allocate || desc->allocator.release))
        allocator = desc->allocator;
    if (!allocator.allocate || !allocator.release)
        return CVC_ERR_INVALID;

    cvc_registry *registry = (cvc_registry *)allocator.allocate(allocator.user, sizeof *registry);
    if (!registry)
        return CVC_ERR_NO_MEMORY;
    memset(registry, 0, sizeof *registry);
    registry->allocator = allocator;
    registry->log = desc ? desc->log : NULL;
    registry->log_user = desc ? desc->log_user : NULL;
    registry->cheats_enabled = !desc || !desc->disable_cheats;
    registry->sinks_pending = true;
    registry->undo = registry->inline_undo;
    registry->undo_capacity = INLINE_UNDO;
    if (!cvc_reserve_names(registry, 0)) {
        cvc_release(registry, registry);
        return CVC_ERR_NO_MEMORY;
    }
    *out = registry;
    return CVC_OK;
}

static void remove_mirrors(cvc_mirror *const *first)
{
    while (*first)
        cvc_remove_mirror(*first);
}

static void release_variable(const cvc_registry *registry, cvc_variable *variable)
{
    for (size_t i = 0; i < variable->slot_count; i++)
        cvc_release(registry, cvc_slot_text(&cvc_slots_of(variable)[i]));
    cvc_release(registry, cvc_spilled_slots(variable));
    if (variable->type == CVC_TYPE_STRING)
        cvc_release(registry, variable->as.text.initial);
    if (variable->extras) {
        remove_mirrors(&variable->extras->mirrors);
        cvc_release(registry, variable->extras->listeners.items);
        cvc_release_versions(registry, variable->extras->bindings.newest);
        cvc_release_versions(registry, variable->extras->texts.newest);
        cvc_release(registry, variable->extras);
    }
    cvc_release(registry, variable->help);
    if (!(variable->marks & MARK_IN_BLOCK))
        cvc_release(registry, variable);
}

static void release_blocks(cvc_registry *registry)
{
    while (registry->newest_block) {
        cvc_block *block = registry->newest_block;
        registry->newest_block = block->older;
        cvc_release(registry, block);
    }
}

void cvc_destroy(cvc_registry *registry)
{
    if (!registry)
        return;
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (registry->buckets[i])
            release_variable(registry, registry->buckets[i]);
    release_blocks(registry);
    remove_mirrors(&registry->mirrors);
    while (registry->checkpoint)
        cvc_drop_checkpoint(registry);
    if (registry->undo != registry->inline_undo)
        cvc_release(registry, registry->undo);
    cvc_release(registry, registry->buckets);
    cvc_release(registry, registry->sinks.items);
    cvc_release(registry, registry->schema_index);
    cvc_release(registry, registry->device.items);
    cvc_release(registry, registry->loaded ? registry->loaded->overlays.items : NULL);
    cvc_release(registry, registry->loaded);
    cvc_release(registry, registry);
}

void cvc_enable_cheats(cvc_registry *registry, bool enabled)
{
    registry->cheats_enabled = enabled;
}

void cvc_write_log(cvc_registry *registry, cvc_log_level level, const char *subject, const char *message)
{
    cvc_log(registry, level, "%s: %s", subject, message);
}
