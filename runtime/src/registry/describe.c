/* What the host can ask about variables: which there are, their traits, layers and limits, and whether a restart is
 * pending. Nothing that loads a blob needs it. */
#include "registry/publish.h"
#include "registry/resolve.h"

#include <stdlib.h>

cvc_var *cvc_next(const cvc_registry *registry, size_t *cursor)
{
    while (*cursor < registry->bucket_count) {
        cvc_variable *variable = registry->buckets[(*cursor)++];
        if (variable && !cvc_is_vacant(variable))
            return &variable->handle;
    }
    return NULL;
}

static int compare_names(const void *left, const void *right)
{
    return cvc_text_compare(cvc_name_of(*(cvc_variable *const *)left), cvc_name_of(*(cvc_variable *const *)right));
}

cvc_variable **cvc_collect(const cvc_registry *registry, cvc_filter keep, const void *context, size_t *count)
{
    cvc_variable **found = (cvc_variable **)cvc_allocate(registry, (registry->name_count + 1) * sizeof *found);
    *count = 0;
    if (!found)
        return NULL;
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (registry->buckets[i] && keep(registry->buckets[i], context))
            found[(*count)++] = registry->buckets[i];
    qsort(found, *count, sizeof *found, compare_names);
    return found;
}

void cvc_describe(const cvc_var *var, cvc_var_info *out)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    memset(out, 0, sizeof *out);
    out->name = cvc_name_of(variable).start;
    out->help = variable->help ? variable->help : "";
    out->type = (cvc_type)variable->type;
    out->flags = cvc_reported_flags(variable);
    out->set_by = variable->type == CVC_TYPE_COMMAND ? CVC_BY_CONSTRUCTOR : cvc_winning_tag(variable);
    out->is_locked = cvc_option_lock(out->set_by, 0, 0) != CVC_LOCK_NONE;
    out->has_range = cvc_is_ranged(variable);
    if (out->has_range) {
        out->min = cvc_scalar_amount(variable, variable->as.number.min);
        out->max = cvc_scalar_amount(variable, variable->as.number.max);
    }
}

/* Where one of the blob's entries comes from. `patch` is as a variable knows it. */
static void trace_entry(const cvc_registry *registry, uint32_t entry, uint32_t patch, cvc_entry *origin,
                        cvc_patch_info *terms)
{
    cvc_format_entry(&registry->loaded->blob, entry, origin);
    memset(terms, 0, sizeof *terms);
    if (patch != NO_PATCH)
        cvc_blob_patch(&registry->loaded->blob, patch - 1, terms);
}

cvc_status cvc_get_layer(const cvc_registry *registry, const cvc_var *var, uint32_t index, cvc_layer *out)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    if (index > variable->slot_count || variable->type == CVC_TYPE_COMMAND)
        return CVC_ERR_NOT_FOUND;
    const cvc_slot *slot = index > 0 ? &cvc_slots_of(variable)[index - 1] : NULL;
    memset(out, 0, sizeof *out);
    out->text = cvc_raw_text(registry, variable, slot, out->buffer);
    out->wins = slot == cvc_winner(variable);
    if (!slot)
        return CVC_OK;
    out->set_by = cvc_slot_tag(slot);
    out->source = cvc_slot_is_hosts(slot) ? CVC_FROM_HOST : CVC_FROM_BLOB;
    out->refused = !cvc_accepts(variable, slot);
    if (cvc_slot_form(slot) != SLOT_ENTRY)
        return CVC_OK;
    cvc_entry origin;
    cvc_patch_info terms;
    trace_entry(registry, cvc_slot_entry(slot), cvc_slot_patch(slot), &origin, &terms);
    out->file = origin.file;
    out->line = origin.line;
    out->state = terms.state;
    out->overlay = origin.overlay;
    return CVC_OK;
}

cvc_status cvc_get_limit(const cvc_registry *registry, const cvc_var *var, cvc_limit_kind kind, cvc_limit *out)
{
    const cvc_variable *variable = cvc_const_variable_of(var);
    const cvc_held_limit *limit = (unsigned)kind <= CVC_LIMIT_MAX ? cvc_tightest_limit(registry, variable, kind) : NULL;
    if (!limit)
        return CVC_ERR_NOT_FOUND;
    cvc_entry origin;
    cvc_patch_info terms;
    trace_entry(registry, limit->entry, limit->patch, &origin, &terms);
    memset(out, 0, sizeof *out);
    out->text = origin.text;
    out->value = cvc_amount_of_limit(registry, limit, kind, variable->type);
    out->decides = limit == cvc_deciding_limit(registry, variable, cvc_winner(variable));
    out->profile = terms.profile;
    out->state = terms.state;
    out->overlay = origin.overlay;
    out->file = origin.file;
    out->line = origin.line;
    return CVC_OK;
}

/* ---- The inline reads, for other languages. The parentheses keep each macro out. ---- */

int32_t(cvc_get_int)(const cvc_var *var)
{
    return cvc_get_int(var);
}

float(cvc_get_float)(const cvc_var *var)
{
    return cvc_get_float(var);
}

bool(cvc_get_bool)(const cvc_var *var)
{
    return cvc_get_bool(var);
}

int32_t(cvc_render_int)(const cvc_var *var)
{
    return cvc_render_int(var);
}

float(cvc_render_float)(const cvc_var *var)
{
    return cvc_render_float(var);
}

bool(cvc_render_bool)(const cvc_var *var)
{
    return cvc_render_bool(var);
}

/* ---- Restarts ---- */

static bool is_read_at_start(const cvc_variable *variable)
{
    return variable && (variable->traits & TRAIT_NEEDS_RESTART) && (variable->traits & TRAIT_REGISTERED);
}

static bool awaits_restart(const cvc_variable *variable)
{
    return is_read_at_start(variable) && variable->extras->started_with != cvc_digest_of_value(variable);
}

void cvc_mark_started(cvc_registry *registry)
{
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (is_read_at_start(registry->buckets[i]))
            registry->buckets[i]->extras->started_with = cvc_digest_of_value(registry->buckets[i]);
}

bool cvc_needs_restart(const cvc_registry *registry, const cvc_var *var)
{
    if (var)
        return awaits_restart(cvc_const_variable_of(var));
    for (size_t i = 0; i < registry->bucket_count; i++)
        if (awaits_restart(registry->buckets[i]))
            return true;
    return false;
}
