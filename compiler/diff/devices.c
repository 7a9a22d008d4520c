/* Puts one list of devices to the rules of both sides. */
#include "diff/pair.h"
#include "diff/sources.h"

#include "query/devices/matching.h"

static diff_side *side_of_platform(const diff_source *from, const char *name)
{
    EACH(diff_side *const, side, from->sides)
        if (same_name((*side)->info.platform, name))
            return *side;
    return NULL;
}

/* The platforms of both sides that could move a device: those with rules, or else all. */
static name_list candidate_platforms(const diff_job *job)
{
    name_list all = {0};
    name_list with_rules = {0};
    EACH(diff_side *const, before, job->sources[0].sides) {
        const char *name = (*before)->info.platform;
        const diff_side *after = side_of_platform(&job->sources[1], name);
        if (after)
            PUSH(job->memory, all, name);
        if (after && (*before)->info.rule_count + after->info.rule_count > 0)
            PUSH(job->memory, with_rules, name);
    }
    return with_rules.count > 0 ? with_rules : all;
}

/* NULL after reporting why. */
static const char *platform_of_devices(const diff_job *job)
{
    name_list candidates = candidate_platforms(job);
    if (candidates.count == 1)
        return candidates.items[0];
    const char *implied = platform_of_list(job->run, job->asked.devices);
    if (implied && has_name(&candidates, implied))
        return implied;
    with_cure(job->diags, report(job->diags, CODE_USAGE, NOWHERE, "--devices needs one platform that both sides have"),
              "pass --platform NAME");
    return NULL;
}

static bool match_side(const diff_job *job, const diff_side *side, fleet *matched)
{
    const query_source *from = source_of_blob(job->run, &(setup){.launch = job->asked.setup.launch}, side->blob);
    question asked = {.facts = job->asked.facts};
    if (job->result->running)
        asked.other_facts = facts_of_overlays(job->memory, &job->result->running->overlays[AFTER]);
    matches found;
    if (!choose_profiles(from, &asked, job->asked.devices, &found))
        return false;
    *matched = found.fleet;
    return true;
}

/* Rows that share a label, as a phone's variants do, are told apart by their lines. */
static void make_labels_distinct(arena *memory, fleet *all)
{
    map counts = {.exact = true};
    EACH(const device, item, all->devices)
        map_insert(memory, &counts, cvc_slice_of(item->label))->number++;
    EACH(device, item, all->devices)
        if (map_find(&counts, cvc_slice_of(item->label))->number > 1)
            item->label = arena_format(memory, "%s (line %u)", item->label, (unsigned)item->at.line);
}

/* Gives the devices of each cohort the profile, if any, that one side's overlays move them to. */
static bool follow_moves(const diff_job *job, compared_fleet *list, int side)
{
    const cvc_blob *game = side_of_platform(&job->sources[side], list->platform)->blob;
    query_source *alone = source_of_blob(job->run, &(setup){0}, game);
    alone->overlays = job->result->running->overlays[side];
    fleet *moved = side == BEFORE ? &list->before : &list->after;
    for (size_t i = 0; alone->overlays.count > 0 && i < list->cohorts.count; i++) {
        const cohort *alike = list->cohorts.items[i];
        const query_source *merged = with_overlays_merged(alone, &alike->facts);
        uint32_t profile_row;
        if (!merged)
            return false;
        if (!cvc_format_moved_profile(merged->blob, &profile_row))
            continue;
        EACH(const device *const, item, alike->devices) {
            cvc_match *match = &moved->devices.items[*item - list->after.devices.items].match;
            if (match->chosen_by != CVC_CHOSEN_BY_RULE && match->chosen_by != CVC_CHOSEN_BY_DEFAULT)
                continue;
            match->chosen_by = CVC_CHOSEN_BY_OVERLAY;
            match->profile = profile_row;
            match->profile_name = cvb_text(game, CVB_PROFILES, profile_row, CVB_PROFILE_NAME);
        }
    }
    return true;
}

compared_fleet *match_both_sides(const diff_job *job)
{
    compared_fleet *made = NEW(job->memory, compared_fleet);
    made->platform = platform_of_devices(job);
    if (!made->platform || !match_side(job, side_of_platform(&job->sources[BEFORE], made->platform), &made->before) ||
        !match_side(job, side_of_platform(&job->sources[AFTER], made->platform), &made->after))
        return NULL;
    if (made->before.devices.count != made->after.devices.count) {
        report(job->diags, CODE_BAD_INPUT, option_place(job->memory, job->asked.devices),
               "the two sides' rules read other columns, and so find other rows in this list");
        return NULL;
    }
    const running_options *running = job->result->running;
    make_labels_distinct(job->memory, &made->after);
    made->cohorts = cohorts_of(job->memory, running ? &running->overlays[AFTER] : &(overlay_files){0}, &made->after);
    if (running && !(follow_moves(job, made, BEFORE) && follow_moves(job, made, AFTER)))
        return NULL;
    return made;
}

static change *note_device(const platform_pair *pair, change wanted, const device *item, device_count *tally)
{
    device_count one = count_of_device(&pair->comparison->devices->after, item);
    wanted.subject = item->label;
    wanted.share = one.share;
    add_devices(tally, one);
    return note_change(pair, wanted);
}

static place place_of_choice(const platform_pair *pair, int side, const device *item)
{
    cvc_rule_info info;
    if (item->match.chosen_by != CVC_CHOSEN_BY_RULE ||
        cvc_blob_rule(pair->sides[side]->blob, item->match.rule, &info) != CVC_OK)
        return NOWHERE;
    return place_of_origin(pair, side, info.file, info.line);
}

static bool is_wanted(const comparison *result, const cvc_match *before, const cvc_match *after)
{
    const name_list *only = &result->only_profiles;
    return only->count == 0 || has_name(only, before->profile_name) || has_name(only, after->profile_name);
}

static void note_other_profile(const platform_pair *pair, const device *const sides[SIDES])
{
    int blamed = sides[AFTER]->match.chosen_by == CVC_CHOSEN_BY_RULE ? AFTER : BEFORE;
    change wanted = {.kind = CHANGE_DEVICE,
                     .before = sides[BEFORE]->match.profile_name,
                     .after = sides[AFTER]->match.profile_name,
                     .lines_are_old = blamed == BEFORE};
    change *changed = note_device(pair, wanted, sides[AFTER], &pair->comparison->devices->moved);
    note_line(pair, changed, place_of_choice(pair, blamed, sides[blamed]));
    note_old_line(changed, place_of_choice(pair, BEFORE, sides[BEFORE]));
}

void compare_devices(const platform_pair *pair)
{
    const comparison *result = pair->comparison;
    compared_fleet *list = result->devices;
    for (size_t i = 0; i < list->after.devices.count; i++) {
        const device *sides[SIDES] = {&list->before.devices.items[i], &list->after.devices.items[i]};
        const cvc_match *before = &sides[BEFORE]->match;
        const cvc_match *after = &sides[AFTER]->match;
        if (!is_wanted(result, before, after))
            continue;
        if (!same_name(before->profile_name, after->profile_name))
            note_other_profile(pair, sides);
        bool is_in_bucket = has_bucket(result->buckets, before->bucket) || has_bucket(result->buckets, after->bucket);
        if (before->bucket != after->bucket && is_in_bucket)
            note_device(pair,
                        (change){.kind = CHANGE_BUCKET,
                                 .before = cvc_bucket_name(before->bucket),
                                 .after = cvc_bucket_name(after->bucket)},
                        sides[AFTER], &list->rebucketed);
    }
}

void note_reached_devices(const platform_pair *pair, const cohort *aimed_at)
{
    unsigned *changed_buckets = NEW_ARRAY(pair->scratch, unsigned, pair->sides[AFTER]->info.profile_count);
    EACH(const profile_pair, profiles, pair->profiles)
        changed_buckets[profiles->rows[AFTER]] = profiles->changed_buckets;
    EACH(const device *const, item, aimed_at->devices) {
        const cvc_match *match = &(*item)->match;
        if (has_bucket(changed_buckets[match->profile], match->bucket))
            note_device(pair,
                        (change){.kind = CHANGE_DEVICE, .before = match->profile_name, .after = match->profile_name},
                        *item, &pair->comparison->devices->reached);
    }
}
