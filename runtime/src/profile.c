/* Loading blobs and switching profiles. Each is a fresh boot under the host's values. */
#include "registry.h"

static void drop_blob_values(cvc_transaction *t)
{
    const cvc_loaded_blob *loaded = t->registry->loaded;
    for (uint32_t name = 0; name < cvb_count(&loaded->blob, CVB_NAMES); name++) {
        cvc_variable *v = loaded->variables[name];
        for (size_t i = v ? v->slot_count : 0; i-- > 0;) {
            const cvc_slot *slot = &cvc_slots_of(v)[i];
            if (!cvc_slot_is_hosts(slot))
                cvc_put(t, v, cvc_no_content(slot->rank));
        }
    }
}

/* Remembers the variables of a batch of entries. A vacant one is left to be interned, which respells it. */
static void find_variables(const cvc_registry *registry, uint32_t first, uint32_t end)
{
    const cvc_loaded_blob *loaded = registry->loaded;
    uint32_t indices[LOOKUP_BATCH];
    cvc_slice names[LOOKUP_BATCH];
    cvc_variable *found[LOOKUP_BATCH];
    size_t count = 0;
    for (uint32_t entry = first; entry < end && entry - first < LOOKUP_BATCH; entry++) {
        uint32_t name = cvc_entry_name(&loaded->blob, entry);
        if (!loaded->variables[name]) {
            indices[count] = name;
            names[count++] = cvc_slice_of(cvb_name(&loaded->blob, name));
        }
    }
    if (count > 0)
        cvc_lookup_batch(registry, names, count, found);
    for (size_t i = 0; i < count; i++)
        if (found[i] && !cvc_is_vacant(found[i]))
            loaded->variables[indices[i]] = found[i];
}

static void apply_span(cvc_transaction *t, cvc_span span)
{
    const cvc_loaded_blob *loaded = t->registry->loaded;
    if (!cvc_spend(t, span.end - span.first))
        return;
    for (uint32_t entry = span.first; entry < span.end; entry++) {
        if ((entry - span.first) % LOOKUP_BATCH == 0)
            find_variables(t->registry, entry, span.end);
        uint32_t name = cvc_entry_name(&loaded->blob, entry);
        cvc_variable *v = loaded->variables[name] ? loaded->variables[name] : cvc_intern_blob_name(t, name);
        cvc_content content = cvc_entry_content(entry, span.set_by);
        if (!v || !cvc_put(t, v, content))
            return;
        if (v->type == CVC_TYPE_COMMAND)
            cvc_note_refusal(t, v, content);
    }
}

static void apply_stack(cvc_transaction *t, cvc_selection selection)
{
    const cvc_blob *blob = &t->registry->loaded->blob;
    uint32_t stack = cvb_field(blob, CVB_PROFILES, selection.active, CVB_PROFILE_STACKS + (size_t)selection.bucket);
    uint32_t first = cvb_field(blob, CVB_STACKS, stack, CVB_FIRST);
    for (uint32_t i = 0; i < cvb_field(blob, CVB_STACKS, stack, CVB_LENGTH); i++)
        apply_span(t, cvc_span_at(blob, first + i));
}

static void apply_hosts_levels(cvc_transaction *t)
{
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&t->registry->loaded->blob); group++) {
        cvc_variable *v = cvc_group_variable(t->registry, group);
        const cvc_slot *winner = cvc_winner(v);
        /* Its number of levels may be new, and with it the value that it reads as. */
        cvc_touch(t, v);
        if (winner && cvc_slot_is_hosts(winner))
            cvc_apply_group(t, group);
    }
}

void cvc_reboot(cvc_transaction *t, cvc_selection selection)
{
    cvc_registry *registry = t->registry;
    if (!cvc_save_bytes(t, &registry->selection, sizeof registry->selection))
        return;
    registry->selection = selection;
    t->booting = true;
    cvc_reserve_undo(t, 2 * (size_t)cvb_count(&registry->loaded->blob, CVB_NAMES));
    drop_blob_values(t);
    apply_stack(t, selection);
    apply_hosts_levels(t);
    t->booting = false;
}

/* ---- Blobs ---- */

static void unload(cvc_transaction *t)
{
    cvc_registry *registry = t->registry;
    drop_blob_values(t);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(&registry->loaded->blob); group++) {
        cvc_variable *v = cvc_group_variable(registry, group);
        if (cvc_save_traits(t, v))
            v->group = NO_GROUP;
    }
    cvc_retire(t, registry->loaded);
}

static bool declare_group(cvc_transaction *t, uint32_t group)
{
    const cvc_blob *blob = &t->registry->loaded->blob;
    uint32_t name = cvc_group_name(blob, group);
    uint8_t type = group == RESOLUTION_GROUP ? CVC_TYPE_FLOAT : CVC_TYPE_INT;
    cvc_variable *v = cvc_intern_blob_name(t, name);
    if (!v || !cvc_save_traits(t, v))
        return false;
    if (v->type != CVC_TYPE_UNKNOWN && v->type != type)
        return cvc_fail(t, CVC_ERR_CLASH);
    if (v->type == CVC_TYPE_UNKNOWN)
        memset(&v->as, 0, sizeof v->as);
    v->type = type;
    v->group = (uint16_t)group;
    return (v->state & STATE_DECLARED) || cvc_respell(t, v, cvc_slice_of(cvb_name(blob, name)));
}

static bool take_blob(cvc_transaction *t, const cvc_blob *blob)
{
    cvc_registry *registry = t->registry;
    uint64_t name_count = cvb_count(blob, CVB_NAMES);
    uint64_t size = sizeof(cvc_loaded_blob) + name_count * (sizeof(cvc_variable *) + sizeof(bool));
    if (cvb_count(blob, CVB_GROUPS) > UINT16_MAX - FIRST_GROUP || size > SIZE_MAX / 2)
        return cvc_fail(t, CVC_ERR_NO_MEMORY);
    cvc_loaded_blob *loaded = (cvc_loaded_blob *)cvc_allocate_in(t, (size_t)size);
    if (!loaded)
        return false;
    loaded->blob = *blob;
    loaded->variables = (cvc_variable **)(void *)(loaded + 1);
    loaded->orphans = (bool *)(loaded->variables + name_count);

    if (registry->loaded)
        unload(t);
    if (!cvc_save_bytes(t, &registry->loaded, sizeof registry->loaded))
        return false;
    registry->loaded = loaded;
    if (!cvc_reserve_names(registry, (size_t)name_count))
        return cvc_fail(t, CVC_ERR_NO_MEMORY);
    for (uint32_t group = RESOLUTION_GROUP; group < cvc_groups_end(blob); group++)
        if (!declare_group(t, group))
            return false;
    return true;
}

/* `blob` is NULL to keep the one that is loaded. */
static cvc_status boot(cvc_registry *registry, const cvc_blob *blob, cvc_selection selection)
{
    cvc_transaction t = cvc_begin(registry, 0);
    if (!blob || take_blob(&t, blob))
        cvc_reboot(&t, selection);
    return cvc_commit(&t, CVC_OK);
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
