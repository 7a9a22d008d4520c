/* Pairs the profiles of two platforms, and runs each kind of comparison on them. */
#include "diff/pair.h"

#include "query/query.h"
#include "query/textures.h"

/* ---- Profiles ---- */

static void note_lone_profile(const platform_pair *pair, int side, const cvc_profile_info *info)
{
    const model *built = pair->sides[side]->model;
    const profile *written = built ? find_profile(built, info->name) : NULL;
    const char *detail = *info->parent ? arena_format(pair->comparison->memory, "child of %s", info->parent) : "";
    note_lone(pair, side, (change){.kind = CHANGE_PROFILE, .subject = info->name}, detail,
              written ? written->at : NOWHERE);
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
    for (uint32_t i = 0; cvc_blob_profile(pair->sides[BEFORE]->blob, i, &info) == CVC_OK; i++) {
        if (!is_wanted(result, info.name))
            continue;
        if (cvc_blob_find_profile(pair->sides[AFTER]->blob, result->against ? result->against : info.name, &other) ==
            CVC_OK)
            PUSH(pair->scratch, pair->profiles, (profile_pair){.rows = {i, other}});
        else
            note_lone_profile(pair, BEFORE, &info);
    }
    for (uint32_t i = 0; !result->against && cvc_blob_profile(pair->sides[AFTER]->blob, i, &info) == CVC_OK; i++)
        if (is_wanted(result, info.name) &&
            cvc_blob_find_profile(pair->sides[BEFORE]->blob, info.name, &other) != CVC_OK)
            note_lone_profile(pair, AFTER, &info);
}

/* ---- Overlays and states ---- */

/* The side as a device with these facts has it. NULL after reporting why. */
static diff_side *running_side(const comparison *result, const diff_side *baked, int side, const fact_list *facts)
{
    query_source *alone = source_of_blob(result->run, &(setup){0}, baked->blob);
    alone->overlays = result->running->overlays[side];
    query_source *merged = alone->overlays.count > 0 ? with_overlays_merged(alone, facts) : alone;
    if (!merged)
        return NULL;
    uint32_t row;
    EACH(const char *const, name, result->running->states)
        if (cvc_blob_find_state(merged->blob, *name, &row) == CVC_OK)
            PUSH(result->memory, merged->setup.states, *name);
    diff_side *made = new_side(result->memory, merged->blob, baked->model);
    made->running = merged;
    return made;
}

static bool start_running(platform_pair *pair, diff_side *const baked[SIDES], const fact_list *facts)
{
    for (int side = 0; side < SIDES; side++)
        if ((pair->sides[side] = running_side(pair->comparison, baked[side], side, facts)) == NULL)
            return false;
    return true;
}

/* A state that only one side has is one of the differences. */
static void require_states(const platform_pair *pair)
{
    name_list known = {0};
    const char *state_name;
    for (int side = 0; side < SIDES; side++)
        for (uint32_t row = 0; cvc_blob_state(pair->sides[side]->blob, row, &state_name) == CVC_OK; row++)
            add_name_once(pair->scratch, &known, state_name);
    EACH(const char *const, name, pair->comparison->running->states)
        if (!has_name(&known, *name))
            report_unknown_state(&pair->comparison->run->diags, *name, &known, pair->sides[AFTER]->info.platform);
}

/* Compares the profiles of some devices again, with the entries that the overlays aim at them. */
static void compare_cohort(const platform_pair *general, diff_side *const baked[SIDES], const cohort *aimed_at)
{
    arena scratch = {0};
    platform_pair pair = {.comparison = general->comparison, .scratch = &scratch, .general = general};
    bool *has_device = NEW_ARRAY(&scratch, bool, baked[AFTER]->info.profile_count);
    EACH(const device *const, item, aimed_at->devices)
        has_device[(*item)->match.profile] = true;
    EACH(const profile_pair, profiles, general->profiles)
        if (has_device[profiles->rows[AFTER]])
            PUSH(&scratch, pair.profiles, (profile_pair){.rows = {profiles->rows[BEFORE], profiles->rows[AFTER]}});
    if (start_running(&pair, baked, &aimed_at->facts)) {
        find_suspects(&pair);
        compare_boots(&pair);
        note_reached_devices(&pair, aimed_at);
    }
    arena_free(&scratch);
}

/* ---- The whole platform ---- */

static void list_names(const platform_pair *pair)
{
    comparison *result = pair->comparison;
    EACH(compared_cvar *const, target, pair->cvars)
        PUSH(result->memory, result->all_names, (*target)->name);
    for (int side = 0; side < SIDES; side++) {
        const cvc_blob *blob = pair->sides[side]->blob;
        cvc_group_info info;
        for (uint32_t row = 0; cvc_blob_group(blob, row, &info) == CVC_OK; row++)
            PUSH(result->memory, result->all_names, info.name);
        device_textures all = textures_of_blob(pair->scratch, blob, 0, CVC_BUCKET_DEFAULT, -1);
        EACH(const device_texture, item, all) {
            PUSH(result->memory, result->all_names, item->name);
            for (cvb_texture_field field = 0; field < all.field_count; field++)
                PUSH(result->memory, result->all_names,
                     arena_format(result->memory, "%s.%s", item->name, cvc_texture_field_name(field)));
        }
    }
}

void compare_platform(comparison *result, diff_side *before, diff_side *after)
{
    arena scratch = {0};
    diff_side *const baked[SIDES] = {before, after};
    platform_pair pair = {.comparison = result, .scratch = &scratch, .sides = {before, after}};
    const compared_fleet *devices = result->devices;
    bool has_devices = devices && same_name(devices->platform, after->info.platform);
    if (result->running) {
        if (!start_running(&pair, baked, has_devices ? &devices->cohorts.items[0]->facts : &result->running->facts))
            return;
        require_states(&pair);
    }
    pair_profiles(&pair);
    result->platform_count++;
    result->profile_count += pair.profiles.count;
    find_suspects(&pair);
    compare_boots(&pair);
    compare_defaults(&pair);
    if (result->only_profiles.count == 0) {
        compare_tables(&pair);
        compare_rules(&pair);
    }
    if (has_devices)
        compare_devices(&pair);
    for (size_t i = 1; has_devices && i < devices->cohorts.count; i++)
        compare_cohort(&pair, baked, devices->cohorts.items[i]);
    if (result->only)
        list_names(&pair);
    arena_free(&scratch);
}
