/* The player's choices: dropping them, bringing back earlier ones, and keeping their meaning under a new blob. */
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

/* ---- As text ---- */

const char *cvc_choice_text(const cvc_registry *registry, const cvc_variable *variable,
                            char buffer[CVC_NUMBER_TEXT_SIZE])
{
    const cvc_slot *choice = cvc_choice_of(variable);
    assert(choice);
    const char *name = NULL;
    if (variable->group >= FIRST_GROUP && !(choice->bits & SLOT_SUSPECT))
        name = cvc_level_name(registry, variable, cvc_raw_scalar(registry, variable, choice, CVC_TYPE_INT).whole);
    return name ? name : cvc_raw_text(registry, variable, choice, buffer);
}

bool cvc_allows_value(const cvc_registry *registry, const cvc_variable *variable, cvc_slice text)
{
    if (!registry->loaded)
        return true;
    const cvc_blob *blob = &registry->loaded->blob;
    cvb_details values = cvc_format_details(blob, cvc_name_of(variable).start, CVB_ALLOWED_VALUE);
    for (uint32_t i = 0; i < values.count; i++)
        if (cvc_value_matches(text, cvb_text(blob, CVB_DETAILS, values.first + i, CVB_DETAIL_TEXT)))
            return true;
    return values.count == 0;
}

cvc_content cvc_saved_content(cvc_transaction *transaction, const cvc_variable *variable, cvc_slice text, unsigned bits)
{
    int32_t level;
    bits = (bits & SLOT_PLAYERS_ONLY) | SLOT_CONFIG;
    if (!cvc_value_fits(text, CVC_TYPE_FLOAT) && !cvc_find_level(transaction->registry, variable, text, &level))
        bits |= SLOT_NO_NUMBER;
    if (!cvc_allows_value(transaction->registry, variable, text))
        bits |= SLOT_UNLISTED;
    return cvc_text_content(transaction, variable, text, cvc_choice_key(), bits);
}

/* ---- Keeping their meaning from one blob to the next ---- */

/* Before its group goes, a chosen level is turned into its name, since the next blob may number it differently. */
static void keep_level_by_name(cvc_transaction *transaction, cvc_variable *variable)
{
    char buffer[CVC_NUMBER_TEXT_SIZE];
    const cvc_slot *choice = cvc_choice_of(variable);
    if (!choice || !cvc_level_name(transaction->registry, variable, 0))
        return;
    cvc_slice name = cvc_slice_of(cvc_choice_text(transaction->registry, variable, buffer));
    unsigned bits = (choice->bits & SLOT_PLAYERS_ONLY) | SLOT_CONFIG | SLOT_NO_NUMBER;
    cvc_put(transaction, variable, cvc_text_content(transaction, variable, name, cvc_choice_key(), bits));
}

/* Reads the choice of `from` again, as if it had been saved for `into` and were loaded under the present blob. */
static void reread_choice(cvc_transaction *transaction, const cvc_variable *from, cvc_variable *into)
{
    char buffer[CVC_NUMBER_TEXT_SIZE];
    const cvc_slot *choice = cvc_choice_of(from);
    const char *written = cvc_slot_text(choice);
    cvc_slice text = cvc_slice_of(written ? written : cvc_raw_text(transaction->registry, from, choice, buffer));
    cvc_put(transaction, into, cvc_saved_content(transaction, into, text, choice->bits));
}

static void rename_choices(cvc_transaction *transaction)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    for (uint32_t row = 0; row < cvb_count(blob, CVB_DETAILS); row++) {
        if (cvb_field(blob, CVB_DETAILS, row, CVB_DETAIL_KIND) != CVB_RENAMED_TO)
            continue;
        cvc_slice old_name = cvc_slice_of(cvb_text(blob, CVB_DETAILS, row, CVB_DETAIL_SUBJECT));
        cvc_variable *former = cvc_lookup(transaction->registry, old_name);
        if (!former || !cvc_choice_of(former))
            continue;
        cvc_slice new_name = cvc_slice_of(cvb_text(blob, CVB_DETAILS, row, CVB_DETAIL_TEXT));
        cvc_variable *present = cvc_config_target(transaction, new_name);
        if (present && !cvc_choice_of(present))
            reread_choice(transaction, former, present);
        cvc_put(transaction, former, cvc_no_content(cvc_choice_key()));
    }
}

/* Gives saved choices the names, levels and values of a blob that has just been taken. */
static void adopt_choices(cvc_transaction *transaction)
{
    const cvc_registry *registry = transaction->registry;
    rename_choices(transaction);
    for (size_t i = 0; i < registry->bucket_count; i++) {
        cvc_variable *variable = registry->buckets[i];
        const cvc_slot *choice = variable ? cvc_choice_of(variable) : NULL;
        if (choice && (choice->bits & SLOT_CONFIG)) {
            reread_choice(transaction, variable, variable);
            cvc_note_unreadable_choice(transaction, variable);
        }
    }
}

void cvc_expect_choices(cvc_registry *registry)
{
    static const cvc_choice_keeper keeper = {keep_level_by_name, adopt_choices};
    registry->keeper = &keeper;
}
