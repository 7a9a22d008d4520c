/* Turning names and text into variables and slots, and noting the values that lose. */
#include "registry/store.h"

#include "registry/resolve.h"

cvc_variable *cvc_config_target(cvc_transaction *transaction, cvc_slice name)
{
    cvc_variable *variable = name.length > 0 ? cvc_intern_in(transaction, name) : NULL;
    return variable && variable->type != CVC_TYPE_COMMAND ? variable : NULL;
}

/* Names are never removed, so what is remembered here survives a rollback. */
cvc_variable *cvc_intern_blob_name(cvc_transaction *transaction, uint32_t name)
{
    cvc_loaded_blob *loaded = transaction->registry->loaded;
    if (!loaded->variables[name])
        loaded->variables[name] = cvc_intern_in(transaction, cvc_slice_of(cvb_name(&loaded->blob, name)));
    return loaded->variables[name];
}

cvc_content cvc_text_content(cvc_transaction *transaction, const cvc_variable *variable, cvc_slice text,
                             cvc_slot_key key, unsigned bits)
{
    if (cvc_is_number(variable) && !(bits & SLOT_NO_NUMBER))
        return cvc_scalar_content(cvc_scalar_of_text(text, variable->type), key, bits);
    char *copy = transaction->status == CVC_OK ? cvc_copy_text(transaction->registry, text) : NULL;
    if (copy)
        return cvc_pointer_content(copy, key, bits);
    cvc_fail(transaction, CVC_ERR_NO_MEMORY);
    return cvc_no_content(key);
}

bool cvc_store(cvc_transaction *transaction, cvc_variable *variable, cvc_content content)
{
    if (!cvc_put(transaction, variable, content))
        return false;
    const cvc_slot *winner = cvc_winner(variable);
    bool is_command = variable->type == CVC_TYPE_COMMAND;
    bool wins = winner && winner->key == content.key && !is_command;
    if (wins && !transaction->booting)
        variable->marks |= MARK_FORCED;
    if (is_command || (!wins && !transaction->booting && cvc_is_live(variable)))
        cvc_note_refusal(transaction, variable, content);
    return wins;
}

void cvc_note_unreadable_choice(cvc_transaction *transaction, cvc_variable *variable)
{
    const cvc_slot *choice = cvc_slot_at(variable, cvc_choice_key());
    if (choice && (choice->bits & SLOT_NO_NUMBER))
        cvc_note_refusal(transaction, variable, cvc_slot_content(choice));
}
