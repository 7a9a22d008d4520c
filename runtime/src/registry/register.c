/* Registering and unregistering variables. */
#include "registry/loading.h"
#include "registry/publish.h"
#include "registry/resolve.h"

#include <float.h>

#define REGISTERED_FLAGS                                                                                               \
    (CVC_FLAG_CHEAT | CVC_FLAG_READ_ONLY | CVC_FLAG_RENDER_THREAD_SAFE | CVC_FLAG_SCALABILITY |                        \
     CVC_FLAG_SCALABILITY_GROUP | CVC_FLAG_NEEDS_RESTART | CVC_FLAG_PLAYER)

enum { FAMILY_WORD_BITS = 32, FEWEST_IN_BLOCK = 8, MOST_IN_BLOCK = 64 };

/* Saturates, and takes what is not a number for 0. */
static double within(double value, double low, double high)
{
    if (value >= low)
        return value < high ? value : high;
    return value < low ? low : 0;
}

static cvc_scalar scalar_of_double(double value, cvc_type type)
{
    cvc_scalar scalar;
    if (type == CVC_TYPE_FLOAT)
        scalar.real = (float)within(value, -FLT_MAX, FLT_MAX);
    else
        scalar.whole = type == CVC_TYPE_BOOL ? value < 0 || value > 0 : (int32_t)within(value, INT32_MIN, INT32_MAX);
    return scalar;
}

static bool gives_range(const cvc_var_desc *desc)
{
    return desc->min != 0 || desc->max != 0;
}

static bool is_ranged(const cvc_var_desc *desc)
{
    return (desc->type == CVC_TYPE_INT || desc->type == CVC_TYPE_FLOAT) && gives_range(desc);
}

/* The bounds of an int are rounded inward. Returns whether any value lies between them. */
static bool read_range(const cvc_var_desc *desc, cvc_scalar *min, cvc_scalar *max)
{
    *min = scalar_of_double(desc->min, desc->type);
    *max = scalar_of_double(desc->max, desc->type);
    if (desc->type != CVC_TYPE_INT)
        return desc->min <= desc->max;
    min->whole += min->whole < desc->min && min->whole < INT32_MAX;
    max->whole -= max->whole > desc->max && max->whole > INT32_MIN;
    return desc->min <= desc->max && min->whole <= max->whole;
}

static bool is_valid_desc(const cvc_var_desc *desc)
{
    cvc_scalar min;
    cvc_scalar max;
    if (!desc->name || !desc->name[0] || desc->type < CVC_TYPE_BOOL || desc->type > CVC_TYPE_STRING)
        return false;
    if ((desc->flags & CVC_FLAG_SCALABILITY) && (desc->flags & (CVC_FLAG_CHEAT | CVC_FLAG_READ_ONLY)))
        return false;
    if (desc->type == CVC_TYPE_STRING && desc->storage && desc->storage_size == 0)
        return false;
    return !(desc->flags & ~REGISTERED_FLAGS) && (!gives_range(desc) || read_range(desc, &min, &max));
}

static cvc_scalar initial_number(const cvc_var_desc *desc)
{
    if (!desc->storage && desc->default_text)
        return cvc_scalar_of_text(cvc_slice_of(desc->default_text), desc->type);
    if (!desc->storage)
        return scalar_of_double(desc->default_number, desc->type);
    if (desc->type == CVC_TYPE_FLOAT)
        return scalar_of_double(*(const float *)desc->storage, desc->type);
    if (desc->type == CVC_TYPE_INT)
        return scalar_of_double(*(const int32_t *)desc->storage, desc->type);
    return scalar_of_double(*(const bool *)desc->storage, desc->type);
}

static cvc_slice initial_text(const cvc_var_desc *desc)
{
    const char *bound = (const char *)desc->storage;
    if (!bound)
        return cvc_slice_of(desc->default_text ? desc->default_text : "");
    const char *end = (const char *)memchr(bound, '\0', desc->storage_size);
    return cvc_slice_at(bound, end ? (size_t)(end - bound) : desc->storage_size);
}

static uint8_t traits_of(const cvc_var_desc *desc)
{
    unsigned traits = TRAIT_REGISTERED | TRAIT_DECLARED;
    if (is_ranged(desc))
        traits |= TRAIT_RANGED;
    if (desc->flags & CVC_FLAG_NEEDS_RESTART)
        traits |= TRAIT_NEEDS_RESTART;
    if (desc->flags & CVC_FLAG_PLAYER)
        traits |= TRAIT_PLAYER;
    return (uint8_t)traits;
}

static void take_traits(cvc_transaction *transaction, cvc_variable *variable, const cvc_var_desc *desc)
{
    bool keeps_default = (variable->traits & TRAIT_DECLARED) != 0;
    if (desc->type != CVC_TYPE_STRING) {
        if (!keeps_default)
            variable->as.number.initial = initial_number(desc);
        if (is_ranged(desc))
            read_range(desc, &variable->as.number.min, &variable->as.number.max);
    } else if (!keeps_default) {
        variable->as.text.initial = cvc_copy_in(transaction, initial_text(desc));
    }
    variable->type = (uint8_t)desc->type;
    variable->flags = (uint8_t)desc->flags;
    variable->traits = traits_of(desc);
    variable->marks |= MARK_ADOPTED;
    if (desc->help || variable->help)
        cvc_replace_help(transaction, variable, desc->help);
}

/* The new binding is only linked in. Publishing, which cannot fail, drops the one before it. */
static void stage_binding(cvc_transaction *transaction, cvc_extras *extras, const cvc_var_desc *desc)
{
    cvc_binding *binding = (cvc_binding *)cvc_allocate_in(transaction, sizeof *binding);
    if (!binding || !cvc_save_bytes(transaction, &extras->bindings.newest, sizeof extras->bindings.newest))
        return;
    binding->version.older = extras->bindings.newest;
    binding->storage = desc->storage;
    binding->size = desc->storage_size;
    binding->type = desc->type;
    extras->bindings.newest = &binding->version;
}

static void take_extras(cvc_transaction *transaction, cvc_variable *variable, const cvc_var_desc *desc)
{
    bool has_render_text = desc->type == CVC_TYPE_STRING && (desc->flags & CVC_FLAG_RENDER_THREAD_SAFE);
    bool needs_extras = desc->storage || desc->callback || has_render_text || (desc->flags & CVC_FLAG_NEEDS_RESTART);
    if (!variable->extras && !needs_extras)
        return;
    cvc_extras *extras = cvc_need_extras(transaction->registry, variable);
    if (!extras) {
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
        return;
    }
    transaction->registry->has_render_texts |= has_render_text;
    if (cvc_save_bytes(transaction, extras, offsetof(cvc_extras, listeners))) {
        extras->callback = desc->callback;
        extras->user = desc->user;
    }
    if (desc->storage || extras->bindings.newest)
        stage_binding(transaction, extras, desc);
}

static cvc_variable *declare(cvc_transaction *transaction, const cvc_var_desc *desc)
{
    if (!is_valid_desc(desc)) {
        cvc_fail(transaction, CVC_ERR_INVALID);
        return NULL;
    }
    cvc_slice name = cvc_slice_of(desc->name);
    cvc_variable *variable = cvc_intern_in(transaction, name);
    if (!variable)
        return NULL;
    if (variable->marks & MARK_ADOPTED)
        cvc_fail(transaction, CVC_ERR_INVALID);
    if (variable->type != CVC_TYPE_UNKNOWN && variable->type != desc->type)
        cvc_fail(transaction, CVC_ERR_CLASH);
    if (variable->traits & TRAIT_REGISTERED)
        cvc_note_repeat(transaction, variable);
    bool becomes_number = variable->type == CVC_TYPE_UNKNOWN && desc->type != CVC_TYPE_STRING;
    bool has_this_spelling = cvc_is_vacant(variable);
    if (!cvc_save_traits(transaction, variable) || !(has_this_spelling || cvc_respell(transaction, variable, name)))
        return NULL;
    take_traits(transaction, variable, desc);
    take_extras(transaction, variable, desc);
    if (becomes_number && transaction->registry->log)
        cvc_note_unreadable_choice(transaction, variable);
    if (transaction->registry->schema_index)
        cvc_compare_with_schema(transaction, variable);
    return transaction->status == CVC_OK ? variable : NULL;
}

/* Gives the next names of a table one allocation, unless the last block has room for the first of them. A block for
 * the whole table would be slower: its memory and the names would have left the cache before they are used. */
static void prepare_block(cvc_transaction *transaction, const cvc_var_desc *next, size_t count)
{
    if (count < FEWEST_IN_BLOCK || !next->name || cvc_block_has_room(transaction->registry, cvc_slice_of(next->name)))
        return;
    size_t size = 0;
    for (size_t i = 0; i < count && i < MOST_IN_BLOCK && next[i].name; i++)
        size += cvc_size_in_block(cvc_slice_of(next[i].name));
    if (!cvc_add_block(transaction->registry, size))
        cvc_fail(transaction, CVC_ERR_NO_MEMORY);
}

cvc_status cvc_register_table(cvc_registry *registry, const cvc_var_desc *table, size_t count)
{
    cvc_transaction transaction = cvc_begin(registry, 0);
    if (cvc_reserve_undo(&transaction, count) && !cvc_reserve_names(registry, count))
        cvc_fail(&transaction, CVC_ERR_NO_MEMORY);
    for (size_t i = 0; i < count && transaction.status == CVC_OK; i++) {
        prepare_block(&transaction, &table[i], count - i);
        declare(&transaction, &table[i]);
    }
    cvc_status status = cvc_commit(&transaction, CVC_OK);
    for (size_t i = 0; i < count && status == CVC_OK; i++)
        if (table[i].handle)
            *table[i].handle = cvc_find(registry, table[i].name);
    return status;
}

cvc_status cvc_register(cvc_registry *registry, const cvc_var_desc *desc, cvc_var **out)
{
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_variable *variable = declare(&transaction, desc);
    cvc_status status = cvc_commit(&transaction, CVC_OK);
    if (status == CVC_OK && desc->handle)
        *desc->handle = &variable->handle;
    if (status == CVC_OK && out)
        *out = &variable->handle;
    return status;
}

static double schema_bound(const char *text, double if_absent)
{
    return text ? cvc_exact_amount(cvc_value_parse(cvc_slice_of(text))) : if_absent;
}

static cvc_var_desc desc_of_entry(const cvc_schema_entry *entry)
{
    cvc_var_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.name = entry->name;
    desc.type = entry->type;
    desc.flags = entry->flags_known ? entry->flags & REGISTERED_FLAGS : CVC_FLAG_SCALABILITY;
    desc.default_text = entry->default_text;
    desc.help = *entry->help ? entry->help : NULL;
    if (entry->min || entry->max) {
        desc.min = schema_bound(entry->min, -DBL_MAX);
        desc.max = schema_bound(entry->max, DBL_MAX);
    }
    /* Two zeros would mean no range. These round to zero. */
    if (entry->min && !gives_range(&desc)) {
        desc.min = -DBL_MIN;
        desc.max = DBL_MIN;
    }
    return desc;
}

cvc_status cvc_register_schema(cvc_registry *registry)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_status notice = CVC_UNCHANGED;
    cvc_schema_entry entry;
    for (uint32_t row = 0; cvc_blob_schema(&registry->loaded->game, row, &entry) == CVC_OK; row++) {
        if (entry.type == CVC_TYPE_UNKNOWN || cvc_find(registry, entry.name))
            continue;
        cvc_var_desc desc = desc_of_entry(&entry);
        if (!declare(&transaction, &desc))
            break;
        notice = CVC_OK;
    }
    return cvc_commit(&transaction, notice);
}

static const char *member_name(cvc_transaction *transaction, const cvc_family_desc *family, size_t member)
{
    cvc_slice prefix = cvc_slice_of(family->prefix ? family->prefix : "");
    cvc_slice rest = cvc_slice_of(family->names[member] ? family->names[member] : "");
    char *name = rest.length > 0 ? (char *)cvc_allocate_in(transaction, prefix.length + rest.length + 1) : NULL;
    if (!name)
        return NULL;
    memcpy(name, prefix.start, prefix.length);
    memcpy(name + prefix.length, rest.start, rest.length);
    cvc_retire(transaction, name);
    return name;
}

static void declare_member(cvc_transaction *transaction, const cvc_family_desc *family, size_t member)
{
    int32_t unforced = FAMILY_UNFORCED;
    cvc_var_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.name = member_name(transaction, family, member);
    desc.type = CVC_TYPE_INT;
    desc.flags = family->flags | CVC_FLAG_CHEAT;
    desc.help = family->help;
    desc.storage = &unforced;
    cvc_variable *variable = declare(transaction, &desc);
    if (!variable)
        return;
    cvc_binding *binding = (cvc_binding *)(void *)variable->extras->bindings.newest;
    binding->storage = &family->force_off[member / FAMILY_WORD_BITS];
    binding->force_on = &family->force_on[member / FAMILY_WORD_BITS];
    binding->size = member % FAMILY_WORD_BITS;
    variable->traits |= TRAIT_FAMILY;
}

cvc_status cvc_register_family(cvc_registry *registry, const cvc_family_desc *family)
{
    if (family->count > 0 && (!family->names || !family->force_off || !family->force_on))
        return CVC_ERR_INVALID;
    cvc_transaction transaction = cvc_begin(registry, 0);
    for (size_t i = 0; i < family->count && transaction.status == CVC_OK; i++)
        declare_member(&transaction, family, i);
    return cvc_commit(&transaction, CVC_OK);
}

cvc_status cvc_unregister(cvc_registry *registry, cvc_var *var)
{
    cvc_variable *variable = cvc_variable_of(var);
    if (registry->hook_depth > 0)
        return CVC_ERR_BUSY;
    if (!(variable->traits & TRAIT_REGISTERED))
        return CVC_UNCHANGED;
    variable->traits = (uint8_t)(variable->traits & ~TRAIT_REGISTERED);
    if (variable->extras) {
        variable->extras->callback = NULL;
        variable->extras->listeners.count = 0;
        cvc_drop_binding(variable->extras->bindings.newest);
    }
    return CVC_OK;
}
