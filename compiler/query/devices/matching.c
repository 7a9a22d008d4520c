/* Puts devices to a platform's rules, and sums up the result. */
#include "query/devices/matching.h"

#include "query/back_end.h"
#include "query/devices/play_export.h"
#include "query/query.h"

place deciding_place(const rulebook *book, const device *item)
{
    return item->match.chosen_by == CVC_CHOSEN_BY_RULE ? place_of_rule(book, item->match.rule) : NOWHERE;
}

bool telling_rule(const rulebook *book, const device *item, rule_trial *trial)
{
    if (item->match.chosen_by != CVC_CHOSEN_BY_RULE)
        return item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT && nearest_rule(book, &item->facts, trial);
    *trial = try_rule(book, item->match.rule, &item->facts);
    return true;
}

static void count_profiles(matches *found)
{
    const rulebook *book = &found->book;
    profile_tally *tallies = NEW_ARRAY(book->memory, profile_tally, cvb_count(book->blob, CVB_PROFILES));
    double total = total_weight(&found->fleet);
    EACH(const device, item, found->fleet.devices) {
        profile_tally *tally = &tallies[item->match.profile];
        *tally =
            (profile_tally){item->match.profile_name, tally->device_count + 1, tally->share + item->weight / total};
        if (item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT) {
            PUSH(book->memory, found->defaulted, item->label);
            found->defaulted_share += item->weight / total;
        }
    }
    for (uint32_t i = 0; i < cvb_count(book->blob, CVB_PROFILES); i++)
        if (tallies[i].device_count > 0)
            PUSH(book->memory, found->profiles, tallies[i]);
}

static void find_idle_rules(matches *found)
{
    const rulebook *book = &found->book;
    idle_rule *rules = NEW_ARRAY(book->memory, idle_rule, book->count);
    bool *has_won = NEW_ARRAY(book->memory, bool, book->count);
    EACH(const device, item, found->fleet.devices) {
        if (item->match.chosen_by != CVC_CHOSEN_BY_RULE)
            continue;
        has_won[item->match.rule] = true;
        for (uint32_t i = item->match.rule; i < book->count; i++) {
            rules[i].trial = try_rule(book, i, &item->facts);
            rules[i].fits += rules[i].trial.held == rules[i].trial.condition_count;
        }
    }
    for (uint32_t i = 0; i < book->count; i++)
        if (rules[i].fits > 0 && !has_won[i])
            PUSH(book->memory, found->idle_rules, rules[i]);
}

static void report_unexpected(diagnostics *diags, matches *found)
{
    EACH(const device, item, found->fleet.devices) {
        if (!item->expected || same_name(item->expected, item->match.profile_name))
            continue;
        found->unexpected++;
        with_other(report(diags, CODE_UNEXPECTED_PROFILE, item->at, "%s gets %s, not %s", item->label,
                          item->match.profile_name, item->expected),
                   deciding_place(&found->book, item), "chosen by");
    }
}

static bool read_devices(const query_source *from, const question *asked, const char *list_path, matches *found)
{
    device only = {.label = "", .weight = 1};
    if (!read_facts(&from->run->diags, asked, from->setup.launch, found->book.blob, &only.facts))
        return false;
    if (list_path)
        return read_fleet(from->run, list_path, found->book.blob, &asked->other_facts, &only.facts, &found->fleet);
    PUSH(&from->run->arena, found->fleet.devices, only);
    return true;
}

static bool is_play_column(const void *user, const char *name)
{
    (void)user;
    return marks_play_export(name);
}

const char *platform_of_list(session *run, const char *list_path)
{
    source *file = read_source(run, list_path, DECODE_AS_MEANT, NULL);
    bool is_play_export = file && read_csv(&run->diags, file, is_play_column, NULL).count > 0;
    return is_play_export ? "Android" : NULL;
}

/* The question, with the list's platform if it leaves a choice of several. */
static question narrowed_question(const query_source *from, const question *asked, const char *list_path)
{
    question narrowed = *asked;
    if (!list_path || asked->platforms.count > 0 || source_platforms(from, &asked->platforms).count < 2)
        return narrowed;
    const char *implied = platform_of_list(from->run, list_path);
    if (implied)
        PUSH(&from->run->arena, narrowed.platforms, implied);
    return narrowed;
}

bool choose_profiles(const query_source *from, const question *asked, const char *list_path, matches *found)
{
    question narrowed = narrowed_question(from, asked, list_path);
    const device_view *view = choose_one_platform(from, &narrowed, NULL, "pass --platform NAME");
    const cvc_blob *rules = view ? from->back_end->rules(view) : NULL;
    if (!rules)
        return false;
    *found = (matches){.book = open_rulebook(view->memory, rules, view->model)};
    if (!read_devices(from, asked, list_path, found))
        return false;
    EACH(device, item, found->fleet.devices) {
        if (!match_facts(view->diags, &found->book, &item->facts, item->at, &item->match))
            return false;
        from->back_end->report_profile_doubts(view, item->match.profile_name);
    }
    from->back_end->report_selection_doubts(view);
    return true;
}

bool match_devices(const query_source *from, const question *asked, const char *list_path, matches *found)
{
    if (!choose_profiles(from, asked, list_path, found))
        return false;
    count_profiles(found);
    find_idle_rules(found);
    report_unexpected(&from->run->diags, found);
    return true;
}
