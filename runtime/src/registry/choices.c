/* Dropping the player's choices, and bringing back earlier ones. */
#include "registry/choices.h"
#include "registry/loading.h"
#include "registry/resolve.h"

void cvc_drop_choice(cvc_transaction *transaction, cvc_variable *variable, cvc_reach *reach)
{
    if (variable && cvc_choice_of(variable) && cvc_put(transaction, variable, cvc_no_content(cvc_choice_key())))
        *reach = cvc_widen_reach(*reach, variable);
}

cvc_reach cvc_drop_all_choices(cvc_transaction *transaction)
{
    cvc_reach reach = REACH_NOTHING;
    for (size_t i = 0; i < transaction->registry->bucket_count; i++)
        cvc_drop_choice(transaction, transaction->registry->buckets[i], &reach);
    return reach;
}

/* Only a boot gives the device's own values back: a member may have kept one from the level that is gone. */
void cvc_settle_levels(cvc_transaction *transaction, cvc_reach reach)
{
    if (reach == REACH_LEVELS)
        cvc_reboot(transaction, transaction->registry->selection);
}

cvc_status cvc_commit_choices(cvc_transaction *transaction, cvc_reach reach)
{
    cvc_settle_levels(transaction, reach);
    return cvc_commit(transaction, reach == REACH_NOTHING ? CVC_UNCHANGED : CVC_OK);
}

cvc_status cvc_reset_settings(cvc_registry *registry)
{
    cvc_transaction transaction = cvc_begin(registry, 0);
    return cvc_commit_choices(&transaction, cvc_drop_all_choices(&transaction));
}

/* ---- Checkpoints ---- */

static const cvc_slot *choice_in_bucket(const cvc_registry *registry, size_t bucket)
{
    return registry->buckets[bucket] ? cvc_choice_of(registry->buckets[bucket]) : NULL;
}

static size_t size_of_text(const cvc_slot *slot)
{
    const char *text = cvc_slot_text(slot);
    return text ? strlen(text) + 1 : 0;
}

static void save_choices(const cvc_registry *registry, cvc_saved_choice *next, char *texts)
{
    for (size_t i = 0; i < registry->bucket_count; i++) {
        const cvc_slot *choice = choice_in_bucket(registry, i);
        if (!choice)
            continue;
        next->variable = registry->buckets[i];
        next->slot = *choice;
        size_t text_size = size_of_text(choice);
        if (text_size > 0) {
            memcpy(texts, cvc_slot_text(choice), text_size);
            cvc_fill_slot(&next->slot, cvc_pointer_content(texts, choice->key, choice->bits));
            texts += text_size;
        }
        next++;
    }
}

cvc_status cvc_begin_changes(cvc_registry *registry)
{
    cvc_status status = cvc_may_write(registry);
    if (status != CVC_OK)
        return status;
    size_t count = 0;
    size_t texts_size = 0;
    for (size_t i = 0; i < registry->bucket_count; i++) {
        const cvc_slot *choice = choice_in_bucket(registry, i);
        if (choice) {
            count++;
            texts_size += size_of_text(choice);
        }
    }
    cvc_checkpoint *checkpoint =
        (cvc_checkpoint *)cvc_allocate(registry, sizeof *checkpoint + count * sizeof(cvc_saved_choice) + texts_size);
    if (!checkpoint)
        return CVC_ERR_NO_MEMORY;
    checkpoint->outer = registry->checkpoint;
    checkpoint->choices = (cvc_saved_choice *)(void *)(checkpoint + 1);
    checkpoint->count = count;
    save_choices(registry, checkpoint->choices, (char *)(checkpoint->choices + count));
    registry->checkpoint = checkpoint;
    return CVC_OK;
}

/* By value: the same number may have been loaded as text and then chosen again in the menu. */
static bool is_same_choice(const cvc_registry *registry, const cvc_variable *variable, const cvc_slot *saved)
{
    const cvc_slot *choice = cvc_choice_of(variable);
    if (!choice || cvc_accepts(variable, choice) != cvc_accepts(variable, saved))
        return false;
    if (!cvc_is_number(variable))
        return strcmp(cvc_slot_text(choice), cvc_slot_text(saved)) == 0;
    return cvc_scalars_equal(variable, cvc_raw_scalar(registry, variable, choice, variable->type),
                             cvc_raw_scalar(registry, variable, saved, variable->type));
}

/* Of the differences from the latest checkpoint. A choice that is new shows in the counts. */
static cvc_reach reach_of_changes(const cvc_registry *registry)
{
    cvc_reach reach = REACH_NOTHING;
    size_t counts[REACH_LEVELS + 1] = {0};
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (choice_in_bucket(registry, i))
            counts[cvc_widen_reach(REACH_NOTHING, registry->buckets[i])]++;
    for (size_t i = 0; i < registry->checkpoint->count; i++) {
        const cvc_saved_choice *saved = &registry->checkpoint->choices[i];
        if (is_same_choice(registry, saved->variable, &saved->slot))
            counts[cvc_widen_reach(REACH_NOTHING, saved->variable)]--;
        else
            reach = cvc_widen_reach(reach, saved->variable);
    }
    if (counts[REACH_LEVELS] > 0)
        return REACH_LEVELS;
    return reach == REACH_NOTHING && counts[REACH_OPTIONS] > 0 ? REACH_OPTIONS : reach;
}

bool cvc_has_changes(const cvc_registry *registry)
{
    return registry->checkpoint && reach_of_changes(registry) != REACH_NOTHING;
}

cvc_status cvc_commit_changes(cvc_registry *registry)
{
    cvc_status status = registry->checkpoint ? cvc_may_write(registry) : CVC_ERR_INVALID;
    if (status != CVC_OK)
        return status;
    bool had_changes = cvc_has_changes(registry);
    cvc_drop_checkpoint(registry);
    return had_changes ? CVC_OK : CVC_UNCHANGED;
}

static void restore_choice(cvc_transaction *transaction, const cvc_saved_choice *saved)
{
    const char *text = cvc_slot_text(&saved->slot);
    cvc_content content = cvc_slot_content(&saved->slot);
    if (text) {
        /* As text even for a number, which is how it came before its variable was registered. */
        char *copy = transaction->status == CVC_OK ? cvc_copy_text(transaction->registry, cvc_slice_of(text)) : NULL;
        if (!copy) {
            cvc_fail(transaction, CVC_ERR_NO_MEMORY);
            return;
        }
        content = cvc_pointer_content(copy, content.key, content.bits);
    }
    cvc_put(transaction, saved->variable, content);
}

cvc_status cvc_roll_back_changes(cvc_registry *registry)
{
    cvc_checkpoint *checkpoint = registry->checkpoint;
    if (!checkpoint)
        return CVC_ERR_INVALID;
    cvc_reach reach = reach_of_changes(registry);
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_drop_all_choices(&transaction);
    for (size_t i = 0; i < checkpoint->count; i++)
        restore_choice(&transaction, &checkpoint->choices[i]);
    /* The checkpoint ends with the transaction, so it is gone when callbacks run and stays if memory runs out. */
    if (cvc_retire(&transaction, checkpoint) && cvc_save_bytes(&transaction, &registry->checkpoint, sizeof(void *)))
        registry->checkpoint = checkpoint->outer;
    return cvc_commit_choices(&transaction, reach);
}
