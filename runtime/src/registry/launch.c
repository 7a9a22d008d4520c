/* Starting on a device: from its facts, and with the launch switches. */
#include "registry/levels.h"
#include "registry/loading.h"
#include "registry/resolve.h"

/* Replaces the registry's facts about the device with a copy of these. Overlays that are merged later see them. */
static bool keep_facts(cvc_transaction *transaction, const cvc_fact *facts, size_t count)
{
    cvc_facts *device = &transaction->registry->device;
    cvc_carver memory = {NULL, 0};
    cvc_carve_facts(&memory, (cvc_fact *)cvc_carve(&memory, (uint64_t)count * sizeof *facts), facts, count);
    if (count > 0 && !cvc_allocate_counted(transaction, &memory))
        return false;
    if (!cvc_retire(transaction, device->items) || !cvc_save_bytes(transaction, device, sizeof *device))
        return false;
    device->items = (cvc_fact *)cvc_carve(&memory, (uint64_t)count * sizeof *facts);
    device->count = count;
    cvc_carve_facts(&memory, device->items, facts, count);
    return true;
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
    bool is_named = match.chosen_by == CVC_CHOSEN_BY_FACT || match.chosen_by == CVC_CHOSEN_BY_COMMAND_LINE;
    cvc_selection selection = {match.profile, is_named, 0, 0, false, match.bucket};
    cvc_transaction transaction = cvc_begin(registry, 0);
    keep_facts(&transaction, facts, fact_count);
    return cvc_commit_boot(&transaction, &blob, selection);
}

/* ---- Launch switches ---- */

static bool keeps_words(const cvc_blob *blob, cvc_slice name)
{
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvb_behaves(blob, CVB_STRINGS_KEEP_WORDS) && cvc_blob_schema(blob, i, &entry) == CVC_OK; i++)
        if (cvc_text_equals(name, entry.name))
            return entry.type == CVC_TYPE_STRING;
    return false;
}

static void apply_item(cvc_transaction *transaction, cvc_slice item, cvc_set_by set_by)
{
    cvc_slice value = item;
    cvc_slice name;
    cvc_variable *variable = cvc_text_cut(&value, '=', &name) ? cvc_config_target(transaction, name) : NULL;
    if (!variable) {
        cvc_note_skipped(transaction, item);
        return;
    }
    const char *word = cvc_value_of_word(value);
    int32_t level;
    bool names_level = cvc_find_level(transaction->registry, variable, value, &level);
    if (word && !names_level && !keeps_words(&transaction->registry->loaded->blob, name))
        value = cvc_slice_of(word);
    cvc_assign(transaction, variable,
               cvc_text_content(transaction, variable, value, cvc_make_key(set_by, SOURCE_HOST), SLOT_CONFIG));
}

/* Returns whether the switch is there. */
static bool apply_switch(cvc_transaction *transaction, cvc_slice command_line, const char *name, cvc_set_by set_by)
{
    bool repeats = cvb_behaves(&transaction->registry->loaded->blob, CVB_LAUNCH_REPEATS);
    bool found = false;
    for (cvc_slice items; (repeats || !found) && cvc_text_next_switch(&command_line, name, &items); found = true) {
        for (cvc_slice item; items.length > 0;) {
            cvc_text_cut(&items, ',', &item);
            if (item.length > 0)
                apply_item(transaction, item, set_by);
        }
    }
    return found;
}

static void apply_selection(cvc_transaction *transaction, cvc_slice command_line)
{
    cvc_selection selection = transaction->registry->selection;
    cvc_slice name;
    bool has_profile = cvc_text_launch_profile(command_line, &name);
    bool has_bucket = cvc_text_launch_bucket(command_line, &selection.bucket);
    if (has_profile) {
        if (!cvc_format_find_profile(&transaction->registry->loaded->blob, name.start, name.length, &selection.given))
            cvc_fail(transaction, CVC_ERR_NOT_FOUND);
        selection.is_named = true;
        selection.overridden = false;
    }
    if (has_profile || has_bucket)
        cvc_reboot(transaction, selection);
}

cvc_status cvc_apply_launch(cvc_registry *registry, const char *command_line)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    const cvc_blob *blob = &registry->loaded->blob;
    cvc_slice line = cvc_slice_of(command_line);
    cvc_transaction transaction = cvc_begin(registry, 0);
    apply_selection(&transaction, line);
    if (cvb_behaves(blob, CVB_LAUNCH_DPCVARS)) {
        if (!apply_switch(&transaction, line, "dpcvars=", CVC_BY_DEVICE_PROFILE) ||
            cvb_behaves(blob, CVB_LAUNCH_REPEATS))
            apply_switch(&transaction, line, "dpcvar=", CVC_BY_DEVICE_PROFILE);
    }
    if (cvb_behaves(blob, CVB_LAUNCH_FORCEDPCVARS))
        apply_switch(&transaction, line, "forcedpcvars=", CVC_BY_COMMANDLINE);
    return cvc_commit(&transaction, CVC_OK);
}
