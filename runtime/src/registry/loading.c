/* Taking a blob: copying its overlays, merging them in, and declaring its groups. */
#include "registry/loading.h"

#include "registry/reboot.h"
#include "registry/states.h"
#include "registry/store.h"

/* ---- Overlays ---- */

/* Hands out the pieces of one allocation. While `start` is NULL it only counts them, and hands out NULL. */
typedef struct carver {
    char *start;
    uint64_t used;
} carver;

static void *carve(carver *memory, uint64_t size)
{
    void *piece = memory->start ? memory->start + memory->used : NULL;
    memory->used += (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    return piece;
}

static const void *carve_copy(carver *memory, const void *bytes, size_t size)
{
    void *piece = carve(memory, size);
    return piece ? memcpy(piece, bytes, size) : NULL;
}

static const char *carve_text(carver *memory, const char *text)
{
    return text ? (const char *)carve_copy(memory, text, strlen(text) + 1) : NULL;
}

/* Allocates as much as has been counted, and starts over. */
static bool allocate_counted(cvc_transaction *transaction, carver *memory)
{
    if (memory->used > SIZE_MAX / 2)
        return cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    memory->start = (char *)cvc_allocate_in(transaction, (size_t)memory->used);
    memory->used = 0;
    return memory->start != NULL;
}

/* `copies` is NULL while the carver counts. */
static void carve_facts(carver *memory, cvc_fact *copies, const cvc_fact *facts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cvc_fact fact;
        fact.name = carve_text(memory, facts[i].name);
        fact.text = carve_text(memory, facts[i].text);
        if (copies)
            copies[i] = fact;
    }
}

bool cvc_keep_facts(cvc_transaction *transaction, const cvc_fact *facts, size_t count)
{
    cvc_facts *device = &transaction->registry->device;
    carver memory = {NULL, 0};
    carve_facts(&memory, (cvc_fact *)carve(&memory, (uint64_t)count * sizeof *facts), facts, count);
    if (count > 0 && !allocate_counted(transaction, &memory))
        return false;
    if (!cvc_retire(transaction, device->items) || !cvc_save_bytes(transaction, device, sizeof *device))
        return false;
    device->items = (cvc_fact *)carve(&memory, (uint64_t)count * sizeof *facts);
    device->count = count;
    carve_facts(&memory, device->items, facts, count);
    return true;
}

static void carve_overlays(carver *memory, const cvc_overlay *overlays, size_t count)
{
    cvc_overlay *copies = (cvc_overlay *)carve(memory, (uint64_t)count * sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        cvc_overlay copy = overlays[i];
        cvc_fact *facts = (cvc_fact *)carve(memory, (uint64_t)copy.fact_count * sizeof *facts);
        carve_facts(memory, facts, copy.facts, copy.fact_count);
        copy.facts = facts;
        copy.name = carve_text(memory, copy.name);
        copy.bytes = carve_copy(memory, copy.bytes, copy.size);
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

/* Fills in the overlays and the blob of *loaded. */
static bool merge_overlays(cvc_transaction *transaction, cvc_loaded_blob *loaded, const cvc_overlay *overlays,
                           size_t count)
{
    size_t needed = 0;
    cvc_status status = cvc_blob_merge(&loaded->blob, &loaded->game, overlays, count, NULL, 0, &needed);
    if (status != CVC_ERR_TOO_SMALL)
        return cvc_fail(transaction, status);
    carver memory = {NULL, 0};
    carve_overlays(&memory, overlays, count);
    carve(&memory, needed);
    if (!allocate_counted(transaction, &memory))
        return false;
    carve_overlays(&memory, overlays, count);
    loaded->overlays = (cvc_overlay *)(void *)memory.start;
    loaded->overlay_count = count;
    const cvc_overlay *aimed = with_facts_of_boot(transaction, loaded->overlays, count);
    if (!aimed)
        return false;
    status = cvc_blob_merge(&loaded->blob, &loaded->game, aimed, count, carve(&memory, needed), needed, &needed);
    return status == CVC_OK || cvc_fail(transaction, status);
}

/* ---- The blob ---- */

static cvc_loaded_blob *carve_loaded(carver *memory, cvc_loaded_blob *draft)
{
    const cvc_blob *blob = &draft->blob;
    uint64_t name_count = cvb_count(blob, CVB_NAMES);
    cvc_loaded_blob *loaded = (cvc_loaded_blob *)carve(memory, sizeof *loaded);
    draft->variables = (cvc_variable **)carve(memory, name_count * sizeof(cvc_variable *));
    draft->unlisted = (bool *)carve(memory, name_count * sizeof(bool));
    draft->states = (cvc_loaded_state *)carve(memory, cvb_count(blob, CVB_STATES) * sizeof(cvc_loaded_state));
    draft->state_patches = (uint32_t *)carve(memory, (uint64_t)cvb_count(blob, CVB_PATCHES) * sizeof(uint32_t));
    return loaded;
}

static cvc_loaded_blob *new_loaded(cvc_transaction *transaction, const cvc_blob *game, const cvc_overlay *overlays,
                                   size_t count)
{
    cvc_loaded_blob draft;
    memset(&draft, 0, sizeof draft);
    draft.blob = draft.game = *game;
    if (count > 0 && !merge_overlays(transaction, &draft, overlays, count))
        return NULL;
    if (cvb_count(&draft.blob, CVB_GROUPS) > UINT16_MAX - FIRST_GROUP)
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    carver memory = {NULL, 0};
    carve_loaded(&memory, &draft);
    if (!allocate_counted(transaction, &memory))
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
        if (cvc_save_traits(transaction, variable))
            variable->group = NO_GROUP;
    }
    cvc_retire(transaction, registry->loaded->overlays);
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
    if (variable->type == CVC_TYPE_UNKNOWN) {
        cvc_note_unreadable_choice(transaction, variable);
        memset(&variable->as, 0, sizeof variable->as);
    }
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

bool cvc_take_blob(cvc_transaction *transaction, const cvc_blob *game, const cvc_overlay *overlays, size_t count)
{
    cvc_registry *registry = transaction->registry;
    const cvc_loaded_blob *previous = registry->loaded;
    cvc_loaded_blob *loaded = new_loaded(transaction, game, overlays, count);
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
    if (previous)
        forget_former_groups(registry, previous);
    return cvc_prepare_states(transaction, previous);
}
