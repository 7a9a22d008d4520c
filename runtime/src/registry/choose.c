/* What an options menu does to groups: choosing their levels, and resetting them. */
#include "registry/choices.h"
#include "registry/levels.h"
#include "registry/resolve.h"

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
static bool choose(cvc_transaction *transaction, uint32_t group, cvc_number number)
{
    cvc_variable *variable = cvc_group_variable(transaction->registry, group);
    cvc_scalar scalar = cvc_scalar_of_number(number, variable->type);
    if (group != RESOLUTION_GROUP)
        scalar.whole = cvc_value_clamp(scalar.whole, 0, cvc_level_count(transaction->registry, group) - 1);
    return cvc_assign(transaction, variable, cvc_scalar_content(scalar, cvc_choice_key(), 0));
}

/* ---- One group ---- */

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
    bool wins = choose(&transaction, group, cvc_value_of_int(level));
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

/* ---- Every group ---- */

/* `scores` is the CPU's and the GPU's, or NULL to give every group `level`. */
static cvc_status choose_all(cvc_registry *registry, int32_t level, const float *scores, single_options singles)
{
    if (!registry->loaded)
        return CVC_ERR_NO_BLOB;
    const cvc_blob *blob = &registry->loaded->blob;
    bool uses_resolution = cvb_behaves(blob, CVB_USES_RESOLUTION);
    cvc_transaction transaction = cvc_begin(registry, 0);
    /* All before any level is chosen, because a member may be another group. */
    for (uint32_t group = RESOLUTION_GROUP; singles == DROP_SINGLES && group < cvc_groups_end(blob); group++)
        if (group != RESOLUTION_GROUP || uses_resolution)
            drop_singles(&transaction, group);

    bool all_win = true;
    if (uses_resolution) {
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
    return choose_all(registry, level, NULL, KEEP_SINGLES);
}

cvc_status cvc_choose_preset(cvc_registry *registry, int32_t level)
{
    return choose_all(registry, level, NULL, DROP_SINGLES);
}

cvc_status cvc_auto_detect(cvc_registry *registry, float cpu_score, float gpu_score)
{
    const float scores[] = {cpu_score, gpu_score};
    return choose_all(registry, 0, scores, KEEP_SINGLES);
}
