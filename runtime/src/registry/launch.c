/* The game's launch switches. */
#include "registry/levels.h"
#include "registry/loaded_blob.h"
#include "registry/reboot.h"
#include "registry/store.h"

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
    if (word && !keeps_words(&transaction->registry->loaded->blob, name))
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
        if (!cvc_format_find_profile(&transaction->registry->loaded->blob, name.start, name.length, &selection.own))
            cvc_fail(transaction, CVC_ERR_NOT_FOUND);
        selection.active = selection.own;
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
