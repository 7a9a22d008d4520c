/* Applying the level of a group, or the resolution, which behaves as a group with one member.
 * A member may itself be a group, so cvc_assign and cvc_apply_group call each other. */
#include "registry/levels.h"

#include "registry/resolve.h"

/* A baked blob comes nowhere near these. A crafted one may have levels that apply each other without end. */
enum { MAX_LEVEL_DEPTH = 64, BASE_WORK = 1 << 18, WORK_PER_ENTRY = 64 };

bool cvc_spend(cvc_transaction *transaction, uint32_t entries)
{
    uint64_t allowed =
        BASE_WORK + (uint64_t)WORK_PER_ENTRY * cvb_count(&transaction->registry->loaded->blob, CVB_ENTRIES);
    transaction->work += entries;
    return transaction->work <= allowed ? transaction->status == CVC_OK : cvc_fail(transaction, CVC_ERR_LOOP);
}

/* Returns the resolution's target and what to give it, or NULL if the resolution lists nothing. */
static cvc_variable *resolution_entry(cvc_transaction *transaction, cvc_content *content)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    float percentage = cvc_group_value(transaction->registry, RESOLUTION_GROUP).real;
    float min = cvb_float(blob, CVB_META, 0, CVB_META_RESOLUTION_MIN);
    float max = cvb_float(blob, CVB_META, 0, CVB_META_RESOLUTION_MAX);
    percentage = percentage > max ? max : percentage;
    percentage = percentage < min ? min : percentage;
    if (percentage == 0 && cvb_behaves(blob, CVB_ZERO_IS_NO_RESOLUTION))
        return NULL;

    char buffer[CVC_NUMBER_TEXT_SIZE];
    cvc_variable *target = cvc_intern_blob_name(transaction, cvb_meta(blob, CVB_META_RESOLUTION_TARGET));
    if (target)
        *content = cvc_text_content(transaction, target, cvc_slice_of(cvc_value_format_float(percentage, buffer)),
                                    cvc_level_key(), SLOT_CONFIG);
    return target;
}

/* ---- Members that their group's level does not list ---- */

/* Each takes its value from another group that lists it, or else loses the one that it has. */
typedef struct unlisted_set {
    cvc_transaction *transaction;
    const cvc_blob *blob;
    bool *marks; /* By name. */
    uint32_t count;
} unlisted_set;

/* Returns whether that was a change. */
static bool mark_name(unlisted_set *members, uint32_t name, bool is_unlisted)
{
    if (members->marks[name] == is_unlisted)
        return false;
    members->marks[name] = is_unlisted;
    members->count = is_unlisted ? members->count + 1 : members->count - 1;
    return true;
}

static void mark_span(unlisted_set *members, cvc_span span, bool is_unlisted)
{
    for (uint32_t entry = span.first; entry < span.end; entry++)
        mark_name(members, cvc_entry_name(members->blob, entry), is_unlisted);
}

/* Backwards, so that the last entry for a name is the one that counts. */
static void fill_from_span(unlisted_set *members, cvc_span span)
{
    for (uint32_t entry = span.end; entry-- > span.first;) {
        uint32_t name = cvc_entry_name(members->blob, entry);
        cvc_variable *variable =
            mark_name(members, name, false) ? cvc_intern_blob_name(members->transaction, name) : NULL;
        if (variable)
            cvc_put(members->transaction, variable, cvc_entry_content(entry, CVC_BY_SCALABILITY));
    }
}

static void clear_if_unlisted(unlisted_set *members, uint32_t name)
{
    cvc_variable *variable =
        mark_name(members, name, false) ? members->transaction->registry->loaded->variables[name] : NULL;
    if (variable && cvc_slot_at(variable, cvc_level_key()))
        cvc_put(members->transaction, variable, cvc_no_content(cvc_level_key()));
}

/* Gives each unlisted member the value of the last group that lists it. */
static void fill_from_other_groups(unlisted_set *members)
{
    const cvc_registry *registry = members->transaction->registry;
    for (uint32_t group = cvc_groups_end(members->blob); members->count > 0 && group-- > FIRST_GROUP;) {
        cvc_span span = cvc_current_span(registry, group);
        if (members->transaction->level_depth == 1 || cvc_spend(members->transaction, span.end - span.first + 1))
            fill_from_span(members, span);
    }
    uint32_t name = cvb_meta(members->blob, CVB_META_RESOLUTION_TARGET);
    cvc_content content = cvc_no_content(cvc_level_key());
    cvc_variable *target = members->marks[name] ? resolution_entry(members->transaction, &content) : NULL;
    if (target) {
        mark_name(members, name, false);
        cvc_put(members->transaction, target, content);
    }
}

static unlisted_set start_unlisted(cvc_transaction *transaction)
{
    unlisted_set members = {transaction, &transaction->registry->loaded->blob, transaction->registry->loaded->unlisted,
                            0};
    return members;
}

static void update_unlisted_members(cvc_transaction *transaction, uint32_t group, cvc_span listed)
{
    unlisted_set members = start_unlisted(transaction);
    uint32_t first = cvc_group_field(members.blob, group, CVB_GROUP_LEVELS);
    uint32_t end = first + cvc_group_field(members.blob, group, CVB_GROUP_LEVEL_REFS);
    for (uint32_t ref = first; ref < end; ref++) {
        cvc_span span = cvc_span_at(members.blob, ref);
        if (cvc_spend(transaction, span.end - span.first + 1))
            mark_span(&members, span, true);
    }
    mark_span(&members, listed, false);
    fill_from_other_groups(&members);
    for (uint32_t ref = first; ref < end && members.count > 0; ref++) {
        cvc_span span = cvc_span_at(members.blob, ref);
        for (uint32_t entry = span.first; entry < span.end; entry++)
            clear_if_unlisted(&members, cvc_entry_name(members.blob, entry));
    }
    assert(members.count == 0);
}

/* ---- Applying ---- */

static void apply_resolution(cvc_transaction *transaction)
{
    cvc_content content = cvc_no_content(cvc_level_key());
    cvc_variable *target = resolution_entry(transaction, &content);
    unlisted_set members = start_unlisted(transaction);
    if (target) {
        cvc_assign(transaction, target, content);
    } else if (!cvb_behaves(members.blob, CVB_STICKY_LEVELS)) {
        uint32_t name = cvb_meta(members.blob, CVB_META_RESOLUTION_TARGET);
        mark_name(&members, name, true);
        fill_from_other_groups(&members);
        clear_if_unlisted(&members, name);
    }
}

static void apply_level(cvc_transaction *transaction, uint32_t group)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    cvc_span span = cvc_current_span(transaction->registry, group);
    cvc_spend(transaction, span.end - span.first);
    for (uint32_t entry = span.first; entry < span.end && transaction->status == CVC_OK; entry++) {
        cvc_variable *member = cvc_intern_blob_name(transaction, cvc_entry_name(blob, entry));
        if (member)
            cvc_assign(transaction, member, cvc_entry_content(entry, CVC_BY_SCALABILITY));
    }
    if (transaction->status == CVC_OK && !cvb_behaves(blob, CVB_STICKY_LEVELS))
        update_unlisted_members(transaction, group, span);
}

void cvc_apply_group(cvc_transaction *transaction, uint32_t group)
{
    assert(group != NO_GROUP && group < cvc_groups_end(&transaction->registry->loaded->blob));
    if (transaction->level_depth == MAX_LEVEL_DEPTH)
        cvc_fail(transaction, CVC_ERR_LOOP);
    if (transaction->status != CVC_OK)
        return;
    transaction->level_depth++;
    if (group == RESOLUTION_GROUP)
        apply_resolution(transaction);
    else
        apply_level(transaction, group);
    transaction->level_depth--;
}

bool cvc_assign(cvc_transaction *transaction, cvc_variable *variable, cvc_content content)
{
    bool wins = cvc_store(transaction, variable, content);
    if (wins && variable->group != NO_GROUP)
        cvc_apply_group(transaction, variable->group);
    return wins;
}
