#include "check/checks.h"
#include "check/triage.h"
#include "emit/bake.h"
#include "project/sections.h"

void note_profile(arena *memory, name_list *profiles, const profile *chosen)
{
    if (profiles->count == 0 || LAST(*profiles) != chosen->name)
        PUSH(memory, *profiles, chosen->name);
}

const char *profiles_text(const checker *c, const name_list *profiles)
{
    if (profiles->count <= 3)
        return join_names(c->memory, profiles, 3);
    const char *platform_name = c->model->platform->name;
    if (profiles->count == c->boot_profiles.count)
        return arena_format(c->memory, "all %zu profiles of %s", profiles->count, platform_name);
    return arena_format(c->memory, "%zu profiles of %s (%s, ...)", profiles->count, platform_name, profiles->items[0]);
}

finding *soften_off_target(const checker *c, finding *found)
{
    if (!c->is_targeted && !is_in_project(found->other))
        found->severity = SEVERITY_NOTE;
    return found;
}

static bool is_named_by_project(project *p, const char *name)
{
    if (find_path(p->run, p->game.config, name) ||
        find_path(p->run, find_path(p->run, p->game.root, "Platforms"), name))
        return true;
    config *profiles = load_config(p, platform_named(p, ""), "DeviceProfiles");
    EACH(ini_section *, section, profiles->sections) {
        if (!has_prefix((*section)->name, name) || !has_suffix((*section)->name, PROFILE_SUFFIX) ||
            !is_in_project(section_place(*section)))
            continue;
        EACH(const ini_record *const, entry, config_merge(profiles, *section)->entries)
            if (is_in_project((*entry)->at) && is_cvars_key((*entry)->key))
                return true;
    }
    return false;
}

bool is_targeted(project *p, const platform *target)
{
    static const char *const usual[] = {"Windows", "Android", "IOS", "Mac", "Linux"};
    if (p->manifest.platforms.count > 0 || p->has_one_platform || !p->engine.config ||
        is_named_by_project(p, target->name))
        return true;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (is_named_by_project(p, usual[i]))
            return same_name(target->name, "Windows");
    return true;
}

/* A profile without a device type is on every platform, but is only a parent unless something selects it. */
static bool *find_devices(const model *m)
{
    bool *is_device = NEW_ARRAY(m->memory, bool, m->profiles.count);
    EACH(profile *const, item, m->profiles)
        is_device[(*item)->index] = (*item)->device_type || is_in_project((*item)->at);
    EACH(profile *const, item, m->profiles)
        if ((*item)->parent && !(*item)->parent->device_type)
            is_device[(*item)->parent->index] = false;
    const profile *global = find_profile(m, "GlobalDefaults");
    if (global)
        is_device[global->index] = false;
    EACH(const rule, item, m->rules)
        if (item->profile_name)
            is_device[find_profile(m, item->profile_name)->index] = true;

    /* A default without a section stands for the platform only if nothing else does. */
    bool has_any = false;
    EACH(profile *const, item, m->platform_profiles)
        has_any |= is_device[(*item)->index] && (*item)->section;
    is_device[m->default_profile->index] = m->default_profile->section || !has_any;
    return is_device;
}

static bool tally_boots(checker *c)
{
    const bool *is_device = find_devices(c->model);
    EACH(profile *const, item, c->model->platform_profiles) {
        cvc_bucket buckets[CVC_BUCKET_COUNT];
        bool counts = is_device[(*item)->index];
        for (size_t i = 0, count = distinct_buckets(*item, buckets); i < count; i++) {
            if (!trace_profile(c->trace, *item, buckets[i]))
                return false;
            if (counts)
                tally_boot(c);
            tally_policies(c, counts);
        }
    }
    trace_rewind(c->trace, c->trace->before_profile);
    return true;
}

static void note_unevaluated_rules(const checker *c)
{
    name_list names = {0};
    place at = NOWHERE;
    EACH(profile *const, item, c->model->platform_profiles) {
        if ((*item)->matching_rules) {
            at = is_in_project(at) ? at : (*item)->matching_rules->at;
            PUSH(c->memory, names, (*item)->name);
        }
    }
    if (names.count == 0 || launch_value(c->model->project, "DPFragments="))
        return;
    finding *found = report(c->diags, CODE_MATCHING_RULES, at,
                            "fragments that MatchingRules pick are not checked, on %s", profiles_text(c, &names));
    found->profiles = names;
    begin_parts(c->diags);
    EACH(profile *const, item, c->model->platform_profiles)
        if ((*item)->matching_rules)
            report(c->diags, CODE_MATCHING_RULES, (*item)->matching_rules->at,
                   "fragments that MatchingRules pick are not checked, on %s", (*item)->name);
    end_parts(c->diags);
}

/* Members, the policy's cvars, and any that a section shares with another list. Among profiles alone, or in one list
 * alone, a value that loses was meant to. */
static focus *focus_for_check(const model *m)
{
    focus *followed = new_focus(m);
    const setting_list **first_list = NEW_ARRAY(m->memory, const setting_list *, m->cvars.count);
    EACH(setting_list *const, list, m->lists) {
        EACH(const setting, item, **list) {
            const setting_list **first = &first_list[item->cvar->id];
            *first = *first ? *first : *list;
            bool is_contested = *first != *list && !(is_profile_list(*first) && is_profile_list(*list));
            followed->follows[item->cvar->id] |= is_contested || item->cvar->listing_groups > 0;
        }
    }
    EACH(const policy, demand, m->project->manifest.policies)
        if (find_cvar(m, demand->cvar))
            followed->follows[find_cvar(m, demand->cvar)->id] = true;
    return followed;
}

void check_model(model *m)
{
    read_all_fragments(m);
    note_used_profiles(m);
    checker c = {.model = m,
                 .memory = m->memory,
                 .diags = m->diags,
                 .trace = trace_start_focused(m, focus_for_check(m)),
                 .is_targeted = is_targeted(m->project, m->platform)};
    c.settings = NEW_ARRAY(c.memory, setting_tally, m->setting_count + 1);
    c.members = NEW_ARRAY(c.memory, member_tally, m->cvars.count);
    rules_compile(m);
    if (!tally_boots(&c))
        return;
    report_outranked(&c);
    report_policies(&c);
    check_levels(&c);
    check_merging(&c);
    check_rules(&c);
    check_values(&c);
    note_unevaluated_rules(&c);
}

void check_project(project *p)
{
    check_files(p);
    check_policy_names(p);
    check_waivers(p->run);
}
