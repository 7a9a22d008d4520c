/* Applying patches: the one way in which limits, states and the entries of overlays reach a variable. */
#include "registry/patches.h"

#include "blob/lineage.h"
#include "registry/active_limits.h"
#include "registry/levels.h"
#include "registry/store.h"
#include "rules/limit_rule.h"

static cvc_span limit_span(const cvc_blob *blob, uint32_t patch, cvc_limit_kind kind)
{
    uint32_t first = cvb_field(blob, CVB_PATCHES, patch, cvb_limit_column(kind));
    cvc_span span = {first, first + cvb_field(blob, CVB_PATCHES, patch, cvb_limit_column(kind) + 1),
                     CVC_BY_CONSTRUCTOR};
    return span;
}

bool cvc_next_patch_span(cvc_patch_cursor *cursor, cvc_span *span)
{
    const cvc_blob *blob = cursor->blob;
    uint32_t value_spans = cvb_field(blob, CVB_PATCHES, cursor->patch, CVB_PATCH_VALUE_REFS);
    uint32_t at = cursor->next_span++;
    if (at < value_spans)
        *span = cvc_span_at(blob, cvb_field(blob, CVB_PATCHES, cursor->patch, CVB_PATCH_VALUES) + at);
    else if (at - value_spans <= CVC_LIMIT_MAX)
        *span = limit_span(blob, cursor->patch, (cvc_limit_kind)(at - value_spans));
    else
        return false;
    return true;
}

/* ---- Applying ---- */

void cvc_put_span(cvc_transaction *transaction, cvc_span span, cvc_slot_key key, uint32_t patch)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    if (!cvc_spend(transaction, span.end - span.first + 1))
        return;
    for (uint32_t entry = span.first; entry < span.end; entry++) {
        cvc_variable *variable = cvc_intern_blob_name(transaction, cvc_entry_name(blob, entry));
        cvc_content content = cvc_patch_content(entry, patch, key);
        if (!variable || !cvc_put(transaction, variable, content))
            return;
        if (variable->type == CVC_TYPE_COMMAND)
            cvc_note_refusal(transaction, variable, content);
    }
}

/* A profile's limit replaces the one before it, and a state's only a looser one. */
static void put_limit(cvc_transaction *transaction, cvc_limit_holder holder, cvc_limit_kind kind, cvc_held_limit limit)
{
    const cvc_registry *registry = transaction->registry;
    cvc_variable *variable = cvc_intern_blob_name(transaction, cvc_entry_name(&registry->loaded->blob, limit.entry));
    cvc_extras *extras = variable ? cvc_need_extras(registry, variable) : NULL;
    if (!extras) {
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
        return;
    }
    cvc_held_limit *held = &extras->limits[holder][kind];
    bool replaces = holder == LIMITS_OF_PROFILE || held->patch == NO_PATCH ||
                    cvc_breaks_limit(cvc_amount_of_limit(registry, held, kind, CVC_TYPE_UNKNOWN), kind,
                                     cvc_amount_of_limit(registry, &limit, kind, CVC_TYPE_UNKNOWN));
    if (replaces && cvc_save_bytes(transaction, held, sizeof *held) && cvc_touch(transaction, variable))
        *held = limit;
}

static void apply_patch(cvc_transaction *transaction, uint32_t patch, cvc_limit_holder holder)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    uint32_t first_ref = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_VALUES);
    uint32_t ref_count = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_VALUE_REFS);
    for (uint32_t i = 0; i < ref_count && transaction->status == CVC_OK; i++) {
        cvc_span span = cvc_span_at(blob, first_ref + i);
        cvc_slot_key key = holder == LIMITS_OF_STATES ? cvc_state_key() : cvc_make_key(span.set_by, SOURCE_BLOB);
        cvc_put_span(transaction, span, key, patch + 1);
    }
    for (unsigned kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++) {
        cvc_span span = limit_span(blob, patch, (cvc_limit_kind)kind);
        for (uint32_t entry = span.first; entry < span.end && cvc_spend(transaction, 1); entry++) {
            cvc_held_limit limit = {entry, patch + 1};
            put_limit(transaction, holder, (cvc_limit_kind)kind, limit);
        }
    }
}

void cvc_apply_profile_patches(cvc_transaction *transaction, cvc_selection selection)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    if (cvb_count(blob, CVB_PATCHES) == 0)
        return;
    cvc_lineage lineage;
    cvc_find_lineage(blob, selection.active, &lineage);
    for (uint32_t patch = 0; patch < cvb_count(blob, CVB_PATCHES); patch++) {
        bool has_state = cvb_field(blob, CVB_PATCHES, patch, CVB_PATCH_STATE) > 0;
        if (!has_state && cvc_patch_reaches(blob, patch, &lineage, selection.bucket))
            apply_patch(transaction, patch, LIMITS_OF_PROFILE);
    }
}

void cvc_apply_state_patches(cvc_transaction *transaction)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    for (uint32_t i = 0; i < loaded->state_patch_count; i++)
        if (cvc_state_of_patch(loaded, loaded->state_patches[i])->is_active)
            apply_patch(transaction, loaded->state_patches[i], LIMITS_OF_STATES);
}

/* ---- Dropping ---- */

void cvc_drop_limits(cvc_transaction *transaction, cvc_variable *variable, cvc_limit_holder holder)
{
    for (unsigned kind = CVC_LIMIT_MIN; variable->extras && kind <= CVC_LIMIT_MAX; kind++) {
        cvc_held_limit *held = &variable->extras->limits[holder][kind];
        if (held->patch != NO_PATCH && cvc_save_bytes(transaction, held, sizeof *held) &&
            cvc_touch(transaction, variable))
            held->patch = NO_PATCH;
    }
}

static void drop_state_patch(cvc_transaction *transaction, uint32_t patch)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    cvc_patch_cursor cursor = {&loaded->blob, patch, 0};
    for (cvc_span span; cvc_next_patch_span(&cursor, &span);) {
        for (uint32_t entry = span.first; entry < span.end; entry++) {
            /* Applying the patch has found each of its variables. */
            cvc_variable *variable = loaded->variables[cvc_entry_name(&loaded->blob, entry)];
            if (cvc_slot_at(variable, cvc_state_key()))
                cvc_put(transaction, variable, cvc_no_content(cvc_state_key()));
            cvc_drop_limits(transaction, variable, LIMITS_OF_STATES);
        }
    }
}

void cvc_drop_state_patches(cvc_transaction *transaction)
{
    const cvc_loaded_blob *loaded = transaction->registry->loaded;
    for (uint32_t i = 0; i < loaded->state_patch_count; i++)
        if (cvc_state_of_patch(loaded, loaded->state_patches[i])->is_active)
            drop_state_patch(transaction, loaded->state_patches[i]);
}
