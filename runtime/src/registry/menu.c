/* An options menu: the state of each group and of the overall preset, and choosing their levels. */
#include "registry/choices.h"
#include "registry/levels.h"
#include "registry/resolve.h"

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
    return !cvc_scalars_equal(member, hosts, levels);
}

static bool choice_wins(const cvc_variable *variable)
{
    const cvc_slot *choice = cvc_choice_of(variable);
    return choice && choice == cvc_winner(variable);
}

typedef bool (*member_test)(const cvc_registry *registry, const cvc_variable *member);

/* Whether any member that the group's present level lists passes the test. */
static bool has_member(const cvc_registry *registry, uint32_t group, member_test passes)
{
    cvc_span span = cvc_current_span(registry, group);
    for (uint32_t entry = span.first; entry < span.end; entry++) {
        const cvc_variable *member = cvc_lookup_blob_name(registry, cvc_entry_name(&registry->loaded->blob, entry));
        if (member && passes(registry, member))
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

/* The level that the player gets for choosing `level`. */
static int32_t allowed_level(const cvc_registry *registry, uint32_t group, int32_t level)
{
    int32_t top = cvc_level_count(registry, group) - 1;
    cvc_scalar chosen = cvc_scalar_of_int(cvc_value_clamp(level, 0, top), CVC_TYPE_INT);
    cvc_scalar limited = cvc_limit_scalar(registry, cvc_group_variable(registry, group), chosen, CVC_BY_GAME_SETTING);
    return cvc_value_clamp(limited.whole, 0, top);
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
    out->is_custom = has_member(registry, group, host_has_moved);
    out->min_level = allowed_level(registry, group, 0);
    out->max_level = allowed_level(registry, group, out->level_count - 1);
    if (lock) {
        out->is_locked = true;
        out->locked_by = cvc_winning_tag(lock);
        out->locked_var = &lock->handle;
    }
    return CVC_OK;
}

/* ---- All groups as one option ---- */

static bool counts_in_preset(const cvc_registry *registry, uint32_t group, const cvc_preset_state *preset)
{
    return preset->is_locked || !locking_variable(registry, group);
}

/* A resolution that the player has not chosen goes with every preset. */
static bool resolution_fits(const cvc_registry *registry, int32_t level)
{
    const cvc_blob *blob = &registry->loaded->blob;
    const cvc_variable *resolution = cvc_group_variable(registry, RESOLUTION_GROUP);
    if (!cvb_behaves(blob, CVB_USES_RESOLUTION) || !choice_wins(resolution))
        return true;
    cvc_scalar chosen = cvc_raw_scalar(registry, resolution, cvc_choice_of(resolution), CVC_TYPE_FLOAT);
    return cvc_scalars_equal(resolution, chosen, cvc_scalar_of_float(cvc_format_percentage(blob, level)));
}

static bool groups_fit(const cvc_registry *registry, int32_t level, const cvc_preset_state *preset)
{
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(&registry->loaded->blob); group++)
        if (cvc_current_level(registry, group) != allowed_level(registry, group, level) &&
            counts_in_preset(registry, group, preset))
            return false;
    return true;
}

/* Only what choosing a preset would undo makes it custom. */
static bool player_has_moved(const cvc_registry *registry, const cvc_variable *member)
{
    return choice_wins(member) && host_has_moved(registry, member);
}

static int32_t current_preset(const cvc_registry *registry, const cvc_preset_state *preset)
{
    const cvc_blob *blob = &registry->loaded->blob;
    const cvc_variable *target = cvc_lookup_blob_name(registry, cvb_meta(blob, CVB_META_RESOLUTION_TARGET));
    if (cvb_behaves(blob, CVB_USES_RESOLUTION) && target && player_has_moved(registry, target))
        return CVC_PRESET_CUSTOM;
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(blob); group++)
        if (has_member(registry, group, player_has_moved))
            return CVC_PRESET_CUSTOM;
    for (int32_t level = preset->min_level; level <= preset->max_level; level++)
        if (groups_fit(registry, level, preset) && resolution_fits(registry, level))
            return level;
    return CVC_PRESET_CUSTOM;
}

cvc_status cvc_get_preset(const cvc_registry *registry, cvc_preset_state *out)
{
    if (cvc_group_count(registry) == 0)
        return registry->loaded ? CVC_ERR_NOT_FOUND : CVC_ERR_NO_BLOB;
    memset(out, 0, sizeof *out);
    out->is_locked = true;
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(&registry->loaded->blob) && out->is_locked; group++)
        out->is_locked = locking_variable(registry, group) != NULL;

    out->min_level = INT32_MAX;
    cvc_group_state group;
    for (uint32_t i = 0; cvc_get_group(registry, i, &group) == CVC_OK; i++) {
        if (group.level_count > out->level_count)
            out->level_count = group.level_count;
        if (!counts_in_preset(registry, FIRST_GROUP + i, out))
            continue;
        if (group.min_level < out->min_level)
            out->min_level = group.min_level;
        if (group.max_level > out->max_level)
            out->max_level = group.max_level;
    }
    out->level = current_preset(registry, out);
    return CVC_OK;
}

/* ---- Choosing ---- */

/* What becomes of the player's choices for the members of a group whose level is chosen. */
typedef enum single_options { KEEP_SINGLES, DROP_SINGLES } single_options;

static void drop_choice_by_name(cvc_transaction *transaction, uint32_t name, cvc_reach *reach)
{
    cvc_drop_choice(transaction, cvc_lookup_blob_name(transaction->registry, name), reach);
}

/* A member is what any of the group's levels lists. */
static cvc_reach drop_singles(cvc_transaction *transaction, uint32_t group)
{
    const cvc_blob *blob = &transaction->registry->loaded->blob;
    cvc_reach reach = REACH_NOTHING;
    if (group == RESOLUTION_GROUP) {
        drop_choice_by_name(transaction, cvb_meta(blob, CVB_META_RESOLUTION_TARGET), &reach);
        return reach;
    }
    uint32_t first_ref = cvc_group_field(blob, group, CVB_GROUP_LEVELS);
    for (uint32_t i = 0; i < cvc_group_field(blob, group, CVB_GROUP_LEVEL_REFS); i++) {
        cvc_span span = cvc_span_at(blob, first_ref + i);
        if (!cvc_spend(transaction, span.end - span.first))
            break;
        for (uint32_t entry = span.first; entry < span.end; entry++)
            drop_choice_by_name(transaction, cvc_entry_name(blob, entry), &reach);
    }
    return reach;
}

/* Returns whether the choice wins. A level is clamped to the group's. */
static bool choose(cvc_transaction *transaction, uint32_t group, cvc_number number, cvc_slot_key key)
{
    cvc_variable *variable = cvc_group_variable(transaction->registry, group);
    cvc_scalar scalar = cvc_scalar_of_number(number, variable->type);
    if (group != RESOLUTION_GROUP)
        scalar.whole = cvc_value_clamp(scalar.whole, 0, cvc_level_count(transaction->registry, group) - 1);
    cvc_expect_choices(transaction->registry);
    return cvc_assign(transaction, variable, cvc_scalar_content(scalar, key, 0));
}

static uint32_t find_group(const cvc_registry *registry, const char *name)
{
    cvc_group_info info;
    for (uint32_t i = 0; registry->loaded && cvc_blob_group(&registry->loaded->blob, i, &info) == CVC_OK; i++)
        if (cvc_text_equals(cvc_slice_of(name), info.name) || cvc_text_equals(cvc_slice_of(name), info.cvar))
            return FIRST_GROUP + i;
    return NO_GROUP;
}

static cvc_status choose_one(cvc_registry *registry, const char *name, int32_t level, single_options singles)
{
    uint32_t group = find_group(registry, name);
    if (group == NO_GROUP)
        return CVC_ERR_NOT_FOUND;
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_reach dropped = singles == DROP_SINGLES ? drop_singles(&transaction, group) : REACH_NOTHING;
    bool wins = choose(&transaction, group, cvc_value_of_int(level), cvc_choice_key());
    cvc_status if_it_wins = cvc_current_level(registry, group) == level ? CVC_OK : CVC_CLAMPED;
    cvc_settle_levels(&transaction, dropped);
    return cvc_commit(&transaction, wins ? if_it_wins : CVC_OUTRANKED);
}

cvc_status cvc_set_level(cvc_registry *registry, const char *group, int32_t level)
{
    return choose_one(registry, group, level, KEEP_SINGLES);
}

cvc_status cvc_choose_level(cvc_registry *registry, const char *group, int32_t level)
{
    return choose_one(registry, group, level, DROP_SINGLES);
}

cvc_status cvc_reset_group(cvc_registry *registry, const char *group)
{
    uint32_t found = find_group(registry, group);
    if (found == NO_GROUP)
        return CVC_ERR_NOT_FOUND;
    cvc_transaction transaction = cvc_begin(registry, 0);
    cvc_reach reach = drop_singles(&transaction, found);
    cvc_drop_choice(&transaction, cvc_group_variable(registry, found), &reach);
    return cvc_commit_choices(&transaction, reach);
}

/* `scores` is the CPU's and the GPU's, or NULL to give every group `level`. */
static cvc_status choose_all(cvc_registry *registry, int32_t level, const float *scores, single_options singles,
                             cvc_slot_key key)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    const cvc_blob *blob = &registry->loaded->blob;
    bool uses_resolution = cvb_behaves(blob, CVB_USES_RESOLUTION);
    cvc_transaction transaction = cvc_begin(registry, 0);
    /* A detected level is meant to lose to a choice, so that is not logged. */
    transaction.booting = key != cvc_choice_key();
    /* All before any level is chosen, because a member may be another group. */
    for (uint32_t group = RESOLUTION_GROUP; singles == DROP_SINGLES && group < cvc_groups_end(blob); group++)
        if (group != RESOLUTION_GROUP || uses_resolution)
            drop_singles(&transaction, group);

    bool all_win = true;
    if (uses_resolution) {
        float percentage =
            scores ? cvc_blob_detect_resolution(blob, scores[0], scores[1]) : cvc_format_percentage(blob, level);
        all_win = choose(&transaction, RESOLUTION_GROUP, cvc_value_of_float(percentage), key);
    }
    for (uint32_t group = FIRST_GROUP; group < cvc_groups_end(blob); group++) {
        if (scores)
            cvc_blob_detect_level(blob, group - FIRST_GROUP, scores[0], scores[1], &level);
        all_win &= choose(&transaction, group, cvc_value_of_int(level), key);
    }
    return cvc_commit(&transaction, all_win ? CVC_OK : CVC_OUTRANKED);
}

cvc_status cvc_set_all_levels(cvc_registry *registry, int32_t level)
{
    return choose_all(registry, level, NULL, KEEP_SINGLES, cvc_choice_key());
}

cvc_status cvc_choose_preset(cvc_registry *registry, int32_t level)
{
    return choose_all(registry, level, NULL, DROP_SINGLES, cvc_choice_key());
}

cvc_status cvc_auto_detect(cvc_registry *registry, float cpu_score, float gpu_score)
{
    const float scores[] = {cpu_score, gpu_score};
    return choose_all(registry, 0, scores, KEEP_SINGLES, cvc_choice_key());
}

cvc_status cvc_detect_defaults(cvc_registry *registry, float cpu_score, float gpu_score)
{
    const float scores[] = {cpu_score, gpu_score};
    return choose_all(registry, 0, scores, KEEP_SINGLES, cvc_make_key(CVC_BY_SCALABILITY, SOURCE_HOST));
}
