/* What an options menu asks and sets. */
#include "levels.h"
#include "option_lock.h"
#include "resolve.h"

uint32_t cvc_group_count(const cvc_registry *registry)
{
    return registry->loaded ? cvb_count(&registry->loaded->blob, CVB_GROUPS) : 0;
}

/* Compares with the member's value from its level, which is the last entry for it and may be another group's. */
static bool host_has_moved(const cvc_registry *registry, const cvc_variable *member)
{
    const cvc_slot *winner = cvc_winner(member);
    const cvc_slot *level = cvc_slot_at(member, cvc_level_key());
    if (!winner || !cvc_slot_is_hosts(winner) || !level || !cvc_accepts(member, level))
        return false;
    if (!cvc_is_number(member))
        return strcmp(cvc_raw_string(registry, member, winner), cvc_raw_string(registry, member, level)) != 0;
    cvc_scalar hosts = cvc_resolve_scalar(registry, member, winner);
    cvc_scalar levels = cvc_resolve_scalar(registry, member, level);
    return cvc_scalar_is_less(member, hosts, levels) || cvc_scalar_is_less(member, levels, hosts);
}

static bool is_custom(const cvc_registry *registry, uint32_t group)
{
    cvc_span span = cvc_current_span(registry, group);
    for (uint32_t entry = span.first; entry < span.end; entry++) {
        const cvc_variable *member = cvc_lookup_blob_name(registry, cvc_entry_name(&registry->loaded->blob, entry));
        if (member && host_has_moved(registry, member))
            return true;
    }
    return false;
}

/* A value of the host's also beats the levels at their own tag. */
static bool is_pinned(const cvc_variable *member)
{
    const cvc_slot *winner = member ? cvc_winner(member) : NULL;
    if (!winner)
        return false;
    return cvc_pins_member(cvc_slot_tag(winner)) || winner->key == cvc_make_key(CVC_BY_SCALABILITY, SOURCE_HOST);
}

/* The variable that shows why the option is locked: the group's own or its first member. NULL if it is not locked. */
static cvc_variable *locking_variable(const cvc_registry *registry, uint32_t group)
{
    const cvc_blob *blob = &registry->loaded->blob;
    uint32_t first_ref = cvc_group_field(blob, group, CVB_GROUP_LEVELS);
    cvc_variable *first_member = NULL;
    size_t seen = 0;
    size_t pinned = 0;
    /* One member that is free settles it, so the count stops there. */
    for (uint32_t i = 0; i < cvc_group_field(blob, group, CVB_GROUP_LEVEL_REFS) && pinned == seen; i++) {
        cvc_span span = cvc_span_at(blob, first_ref + i);
        for (uint32_t entry = span.first; entry < span.end && pinned == seen; entry++) {
            cvc_variable *member = cvc_lookup_blob_name(registry, cvc_entry_name(blob, entry));
            if (seen++ == 0)
                first_member = member;
            pinned += is_pinned(member);
        }
    }
    cvc_variable *own = cvc_group_variable(registry, group);
    cvc_lock lock = cvc_option_lock(cvc_winning_tag(own), seen, pinned);
    if (lock == CVC_LOCK_NONE)
        return NULL;
    return lock == CVC_LOCK_LEVEL ? own : first_member;
}

cvc_status cvc_get_group(const cvc_registry *registry, uint32_t index, cvc_group_state *out)
{
    cvc_group_info info;
    if (!registry->loaded || cvc_blob_group(&registry->loaded->blob, index, &info) != CVC_OK)
        return CVC_ERR_NOT_FOUND;
    uint32_t group = FIRST_GROUP + index;
    cvc_variable *variable = cvc_group_variable(registry, group);
    cvc_variable *lock = locking_variable(registry, group);
    memset(out, 0, sizeof *out);
    out->name = info.name;
    out->var = &variable->handle;
    out->level = cvc_current_level(registry, group);
    out->level_count = cvc_level_count(registry, group);
    out->default_level = info.default_level;
    /* Only groups that end in Cine can be given another count, and their default is the level below it. */
    if (out->level_count != info.level_count)
        out->default_level = cvc_value_clamp(out->level_count - 2, 0, CVB_MAX_LEVELS);
    out->is_custom = is_custom(registry, group);
    if (lock) {
        out->is_locked = true;
        out->locked_by = cvc_winning_tag(lock);
        out->locked_var = &lock->handle;
    }
    return CVC_OK;
}

/* Returns whether the choice wins. A level is clamped to the group's. */
static bool choose(cvc_transaction *transaction, uint32_t group, cvc_number number)
{
    cvc_variable *variable = cvc_group_variable(transaction->registry, group);
    cvc_scalar scalar = cvc_scalar_of_number(number, variable->type);
    if (group != RESOLUTION_GROUP)
        scalar.whole = cvc_value_clamp(scalar.whole, 0, cvc_level_count(transaction->registry, group) - 1);
    return cvc_assign(transaction, variable, cvc_scalar_content(scalar, cvc_choice_key(), 0));
}

static uint32_t find_group(const cvc_registry *registry, const char *name)
{
    cvc_group_info info;
    for (uint32_t i = 0; registry->loaded && cvc_blob_group(&registry->loaded->blob, i, &info) == CVC_OK; i++)
        if (cvc_text_equals(cvc_slice_of(name), info.name) || cvc_text_equals(cvc_slice_of(name), info.cvar))
            return FIRST_GROUP + i;
    return NO_GROUP;
}

cvc_status cvc_set_level(cvc_registry *registry, const char *group, int32_t level)
{
    uint32_t found = find_group(registry, group);
    if (found == NO_GROUP)
        return CVC_ERR_NOT_FOUND;
    cvc_status if_it_wins = level >= 0 && level < cvc_level_count(registry, found) ? CVC_OK : CVC_CLAMPED;
    cvc_transaction transaction = cvc_begin(registry, 0);
    return cvc_commit(&transaction, choose(&transaction, found, cvc_value_of_int(level)) ? if_it_wins : CVC_OUTRANKED);
}

/* `scores` is the CPU's and the GPU's, or NULL to give every group `level`. */
static cvc_status choose_all(cvc_registry *registry, int32_t level, const float *scores)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    const cvc_blob *blob = &registry->loaded->blob;
    cvc_transaction transaction = cvc_begin(registry, 0);
    bool all_win = true;
    if (cvb_behaves(blob, CVB_USES_RESOLUTION)) {
        float percentage =
            scores ? cvc_blob_detect_resolution(blob, scores[0], scores[1]) : cvc_format_percentage(blob, level);
        all_win = choose(&transaction, RESOLUTION_GROUP, cvc_value_of_float(percentage));
    }
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(blob); group++) {
        if (scores)
            cvc_blob_detect_level(blob, group - FIRST_GROUP, scores[0], scores[1], &level);
        all_win &= choose(&transaction, group, cvc_value_of_int(level));
    }
    return cvc_commit(&transaction, all_win ? CVC_OK : CVC_OUTRANKED);
}

cvc_status cvc_set_all_levels(cvc_registry *registry, int32_t level)
{
    return choose_all(registry, level, NULL);
}

cvc_status cvc_auto_detect(cvc_registry *registry, float cpu_score, float gpu_score)
{
    const float scores[] = {cpu_score, gpu_score};
    return choose_all(registry, 0, scores);
}
