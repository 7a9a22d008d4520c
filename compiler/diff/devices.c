/* Puts one list of devices to the rules of both sides. */
#include "diff/devices.h"

#include "query/devices/matching.h"
#include "query/devices/shares.h"

#include <assert.h>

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

static bool match_side(const diff_job *job, const diff_side *side, matches *found)
{
    const query_source *from = source_of_blob(job->run, &(setup){.launch = job->asked.setup.launch}, side->blob);
    return choose_profiles(from, &(question){.facts = job->asked.facts}, job->asked.devices, found);
}

static place place_of_choice(const platform_pair *pair, diff_side *side, const device *item)
{
    cvc_rule_info info;
    if (item->match.chosen_by != CVC_CHOSEN_BY_RULE || cvc_blob_rule(side->blob, item->match.rule, &info) != CVC_OK)
        return NOWHERE;
    return place_of_origin(pair, side, info.file, info.line);
}

static bool has_moved(const comparison *result, const device *before, const device *after)
{
    const name_list *only = &result->only_profiles;
    bool is_wanted =
        only->count == 0 || has_name(only, before->match.profile_name) || has_name(only, after->match.profile_name);
    return is_wanted && !same_name(before->match.profile_name, after->match.profile_name);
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

static void note_move(const platform_pair *pair, const device *before, const device *after, double share)
{
    bool fell_to_default = after->match.chosen_by != CVC_CHOSEN_BY_RULE;
    change *changed = note_change(pair, (change){.kind = CHANGE_DEVICE,
                                                 .subject = after->label,
                                                 .before = before->match.profile_name,
                                                 .after = after->match.profile_name,
                                                 .lines_are_old = fell_to_default});
    changed->share = share;
    note_line(pair, changed,
              fell_to_default ? place_of_choice(pair, pair->before, before)
                              : place_of_choice(pair, pair->after, after));
    pair->comparison->devices.moved_count++;
    pair->comparison->devices.moved_share += share;
}

void compare_devices(diff_job *job)
{
    const char *name = platform_of_devices(job);
    if (!name)
        return;
    const platform_pair pair = {.comparison = job->result,
                                .scratch = job->memory,
                                .before = side_of_platform(&job->sources[0], name),
                                .after = side_of_platform(&job->sources[1], name)};
    assert(pair.before && pair.after);
    matches before;
    matches after;
    if (!match_side(job, pair.before, &before) || !match_side(job, pair.after, &after))
        return;
    if (before.fleet.devices.count != after.fleet.devices.count) {
        report(job->diags, CODE_BAD_INPUT, option_place(job->memory, job->asked.devices),
               "the two sides' rules read other columns, and so find other rows in this list");
        return;
    }
    job->result->devices.count = after.fleet.devices.count;
    job->result->devices.is_weighted = after.fleet.is_weighted;
    make_labels_distinct(job->memory, &after.fleet);
    double total = total_weight(&after.fleet);
    for (size_t i = 0; i < after.fleet.devices.count; i++) {
        const device *item = &after.fleet.devices.items[i];
        if (has_moved(job->result, &before.fleet.devices.items[i], item))
            note_move(&pair, &before.fleet.devices.items[i], item, total > 0 ? item->weight / total : 0);
    }
}
