/* Pairs the profiles of two platforms, and runs each kind of comparison on them. */
#include "diff/limits.h"
#include "diff/own_lines.h"
#include "diff/running.h"

static void note_lone_profile(const platform_pair *pair, const diff_side *side, const cvc_profile_info *info)
{
    change wanted = {.kind = CHANGE_PROFILE, .subject = info->name, .lines_are_old = side == pair->before};
    *(wanted.lines_are_old ? &wanted.before : &wanted.after) =
        *info->parent ? arena_format(pair->comparison->memory, "child of %s", info->parent) : "";
    const profile *written = side->model ? find_profile(side->model, info->name) : NULL;
    note_line(pair, note_change(pair, wanted), written ? written->at : NOWHERE);
}

static bool is_wanted(const comparison *result, const char *profile_name)
{
    return result->only_profiles.count == 0 || has_name(&result->only_profiles, profile_name);
}

static void pair_profiles(platform_pair *pair)
{
    const comparison *result = pair->comparison;
    cvc_profile_info info;
    uint32_t other;
    for (uint32_t i = 0; cvc_blob_profile(pair->before->blob, i, &info) == CVC_OK; i++) {
        if (!is_wanted(result, info.name))
            continue;
        if (cvc_blob_find_profile(pair->after->blob, result->against ? result->against : info.name, &other) == CVC_OK)
            PUSH(pair->scratch, pair->profiles, (profile_pair){i, other});
        else
            note_lone_profile(pair, pair->before, &info);
    }
    for (uint32_t i = 0; !result->against && cvc_blob_profile(pair->after->blob, i, &info) == CVC_OK; i++)
        if (is_wanted(result, info.name) && cvc_blob_find_profile(pair->before->blob, info.name, &other) != CVC_OK)
            note_lone_profile(pair, pair->after, &info);
}

void compare_platform(comparison *result, diff_side *before, diff_side *after)
{
    if (result->running && !start_running(result->running, &before, &after))
        return;
    arena scratch = {0};
    platform_pair pair = {.comparison = result, .scratch = &scratch, .before = before, .after = after};
    pair_profiles(&pair);
    result->platform_count++;
    result->profile_count += pair.profiles.count;
    compare_values(&pair);
    compare_limits(&pair);
    compare_texture_fields(&pair);
    if (result->only_profiles.count == 0) {
        compare_states(&pair);
        compare_settings(&pair);
        compare_rules(&pair);
    }
    find_own_lines(&pair);
    arena_free(&scratch);
}
