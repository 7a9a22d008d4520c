/* Device rules, the default profile, and which profiles belong to a platform. */
#include "model/building.h"
#include "project/sections.h"
#include "syntax/struct_value.h"

#define GRAPHICS_FACT "GraphicsModule"

static const char *unknown_word(model *m, const char *what, const char *word, const char *const *choices, size_t count)
{
    return arena_format(m->memory, "there is no %s '%s'%s", what, word,
                        did_you_mean(m->memory, nearest_name(word, choices, count)));
}

/* Gives the text of each field of a struct, or what is wrong with it. */
static const char *read_struct(model *m, const struct_value *parent, const char *const *names, size_t count,
                               const struct_value **fields)
{
    /* An empty element, as between two commas, is a struct with nothing set. */
    if (parent->text && *parent->text)
        return arena_format(m->memory, "expected '(' before '%s'", parent->text);
    for (const struct_value *field = parent->first_child; field; field = field->next) {
        size_t index = 0;
        while (index < count && !same_name(field->name, names[index]))
            index++;
        if (index == count)
            return unknown_word(m, "field", *field->name || !field->text ? field->name : field->text, names, count);
        fields[index] = field;
    }
    return NULL;
}

static const char *text_or(const struct_value *field, const char *fallback)
{
    return field && field->text ? field->text : fallback;
}

static const char *read_compare(model *m, const char *word, cvb_compare *out)
{
    const char *names[CVB_HASH + 1];
    for (int i = 0; i <= CVB_HASH; i++) {
        *out = (cvb_compare)i;
        if (has_prefix(word, "CMP_") && same_name(word + strlen("CMP_"), cvc_format_compare_name(*out)))
            return NULL;
    }
    for (int i = 0; i <= CVB_HASH; i++)
        names[i] = arena_format(m->memory, "CMP_%s", cvc_format_compare_name((cvb_compare)i));
    return unknown_word(m, "comparison", word, names, COUNT_OF(names));
}

static const char *read_condition(model *m, const struct_value *item, condition *out)
{
    enum { SOURCE, COMPARE, OPERAND, FIELDS };
    static const char *const names[FIELDS] = {"SourceType", "CompareType", "MatchString"};
    const struct_value *fields[FIELDS] = {0};
    const char *problem = read_struct(m, item, names, FIELDS, fields);
    problem = problem ? problem : read_compare(m, text_or(fields[COMPARE], "CMP_Equal"), &out->compare);
    const char *source_type = text_or(fields[SOURCE], "SRC_PreviousRegexMatch");
    if (problem || !has_prefix(source_type, "SRC_") || !source_type[strlen("SRC_")])
        return problem ? problem
                       : arena_format(m->memory, "the source '%s' is not of the form SRC_<Fact>", source_type);

    out->fact = source_type + strlen("SRC_");
    out->operand = text_or(fields[OPERAND], "");
    if (same_name(out->fact, "PreviousRegexMatch")) {
        out->fact = NULL;
    } else if (same_name(out->fact, "CommandLine") && out->compare <= CVB_NOT_EQUAL) {
        out->compare = out->compare == CVB_EQUAL ? CVB_HAS_SWITCH : CVB_LACKS_SWITCH;
    } else if (same_name(out->fact, "ConfigRuleVar")) {
        const char *bar = strchr(out->operand, '|');
        if (!bar)
            return "with SRC_ConfigRuleVar, MatchString must be a name, a bar and a value";
        out->fact = arena_copy(m->memory, cvc_slice_at(out->operand, (size_t)(bar - out->operand)));
        out->operand = bar + 1;
    }
    return NULL;
}

static const char *read_rule(model *m, const char *text, rule *out)
{
    enum { PROFILE, MATCH, FIELDS };
    static const char *const names[FIELDS] = {"Profile", "Match"};
    const struct_value *fields[FIELDS] = {0};
    const char *problem;
    const struct_value *root = parse_struct_value(m->memory, text, &problem);
    if (!root || (problem = read_struct(m, root, names, FIELDS, fields)) != NULL)
        return problem;
    if (!*text_or(fields[PROFILE], ""))
        return "it names no profile";
    if (*text_or(fields[MATCH], ""))
        return "Match must be a list in parentheses";
    for (const struct_value *item = fields[MATCH] ? fields[MATCH]->first_child : NULL; item; item = item->next) {
        condition read = {0};
        if ((problem = read_condition(m, item, &read)) != NULL)
            return problem;
        PUSH(m->memory, out->conditions, read);
    }
    out->profile_name = fields[PROFILE]->text;
    return NULL;
}

static void read_rule_section(model *m, const char *name)
{
    const ini_section *section = config_section(m->device_profiles, name);
    if (section)
        PUSH(m->memory, m->rule_sections, section);
    for (size_t i = 0; section && i < section->records.count; i++)
        if (same_name(section->records.items[i].key, "MatchProfile"))
            warn_of_missing_plus(m, &section->records.items[i]);
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const ini_record *record = section->entries.items[i];
        rule read = {.at = record->at};
        if (!same_name(record->key, "MatchProfile") || !*record->value)
            continue;
        read.problem = read_rule(m, record->value, &read);
        PUSH(m->memory, m->rules, read);
    }
}

static void add_simple_rule(model *m, const char *profile_name, place at, condition only)
{
    rule made = {.profile_name = profile_name, .at = at};
    PUSH(m->memory, made.conditions, only);
    PUSH(m->memory, m->rules, made);
}

static void read_ios_mappings(model *m, const char *name)
{
    const ini_section *section = config_section(m->device_profiles, name);
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const ini_record *record = section->entries.items[i];
        if (*record->value && !strchr(";#", *record->key))
            add_simple_rule(m, record->value, record->at, (condition){"DeviceModel", CVB_REGEX, record->key, NULL});
    }
}

static const char *default_profile_name(model *m)
{
    const platform_entry *entry = manifest_platform(&m->project->manifest, m->platform->name);
    if (entry && entry->default_profile) {
        if (!find_profile(m, entry->default_profile))
            as_fatal(m->diags,
                     report(m->diags, CODE_RULE_WITHOUT_PROFILE, entry->at,
                            "there is no profile '%s' to be the default%s", entry->default_profile,
                            did_you_mean(m->memory, nearest_section(m, entry->default_profile, PROFILE_SUFFIX))));
        return entry->default_profile;
    }
    const char *suffixed = arena_format(m->memory, "%s_Default", m->platform->name);
    if (m->dialect->prefers_default_suffix)
        return find_profile(m, suffixed) ? suffixed : m->platform->name;
    return engines_default_profile(m->project, m->platform->name);
}

/* By a switch, or else by the strongest dp.Override of the early sections. */
static const char *forced_profile_name(model *m, place *at)
{
    cvc_slice launched;
    *at = option_place(m->memory, "-dp=");
    if (cvc_text_launch_profile(m->project->launch, &launched))
        return arena_copy(m->memory, launched);
    const cvar *override = find_cvar(m, "dp.Override");
    const char *name = "";
    cvc_set_by strongest = CVC_BY_CONSTRUCTOR;
    for (size_t i = 0; override && i < m->early.count; i++) {
        const staged_list *staged = &m->early.items[i];
        EACH(const setting, item, *staged->list) {
            if (item->cvar == override && staged->set_by >= strongest) {
                strongest = staged->set_by;
                name = item->value->text;
                *at = item->at;
            }
        }
    }
    return *name ? name : NULL;
}

/* Windows prefers a profile named after its graphics module, such as Windows_D3D12RHI. */
static void add_graphics_rules(model *m)
{
    const char *prefix = arena_format(m->memory, "%s_", engines_default_profile(m->project, m->platform->name));
    EACH(profile *, item, m->profiles) {
        const char *name = (*item)->name;
        if (has_prefix(name, prefix) && (has_suffix(name, "RHI") || has_suffix(name, "Drv")))
            add_simple_rule(m, name, (*item)->at, (condition){GRAPHICS_FACT, CVB_EQUAL, name + strlen(prefix), NULL});
    }
}

void read_rules(model *m)
{
    const name_list *chain = &m->platform->chain;
    for (size_t i = chain->count; m->dialect->has_plain_rule_sections && i-- > 0;)
        read_rule_section(m, arena_format(m->memory, "%s" RULES_SUFFIX, chain->items[i]));
    if (m->is_android)
        read_rule_section(m, ANDROID_RULES);
    if (has_name(chain, "IOS"))
        read_ios_mappings(m, IOS_MAPPINGS);
    if (has_name(chain, "IOS") && m->dialect->has_ios_fallback)
        read_ios_mappings(m, IOS_FALLBACK_MAPPINGS);
    if (same_name(m->platform->name, "Windows"))
        add_graphics_rules(m);

    place at;
    const char *forced = forced_profile_name(m, &at);
    m->profile_is_forced = forced != NULL;
    if (forced && !find_profile(m, forced))
        report(m->diags, CODE_RULE_WITHOUT_PROFILE, at, "there is no profile '%s', so the game boots without one%s",
               forced, did_you_mean(m->memory, nearest_section(m, forced, PROFILE_SUFFIX)));
    m->default_profile = add_profile(m, forced ? forced : default_profile_name(m));
}

static int compare_profiles(const void *a, const void *b)
{
    return compare_names((*(profile *const *)a)->name, (*(profile *const *)b)->name);
}

void choose_platform_profiles(model *m)
{
    m->default_profile->is_on_platform = true;
    EACH(const rule, item, m->rules)
        if (item->profile_name)
            add_profile(m, item->profile_name)->is_on_platform = true;
    EACH(profile *, item, m->profiles) {
        profile *candidate = *item;
        const char *type = candidate->device_type;
        candidate->is_on_platform |= !type || has_name(&m->platform->chain, type) ||
                                     has_name(&m->platform->chain, platform_of_device_type(type));
        if (!candidate->is_on_platform)
            continue;
        prepare_profile(m, candidate);
        PUSH(m->memory, m->platform_profiles, candidate);
    }
    SORT(m->platform_profiles, compare_profiles);
    read_matched_fragments(m);
}

name_list unselected_profiles(const model *m)
{
    bool *is_reached = NEW_ARRAY(m->memory, bool, m->profiles.count);
    for (size_t i = 0; i <= m->rules.count; i++) {
        const char *name = i < m->rules.count ? m->rules.items[i].profile_name : m->default_profile->name;
        for (const profile *at = name ? find_profile(m, name) : NULL; at && !is_reached[at->index]; at = at->parent)
            is_reached[at->index] = true;
    }
    name_list names = {0};
    EACH(profile *const, item, m->platform_profiles)
        if (!is_reached[(*item)->index] && is_in_project((*item)->at) && (*item)->device_type)
            PUSH(m->memory, names, (*item)->name);
    return names;
}

answer_doubt doubt_of_profile(const model *m, const profile *chosen)
{
    if (!chosen->matching_rules || launch_value(m->project, "DPFragments="))
        return (answer_doubt){0};
    return (answer_doubt){
        CODE_MATCHING_RULES, chosen->matching_rules->at,
        arena_format(
            m->memory,
            "'%s' picks fragments by MatchingRules, which cvarc does not evaluate; their cvars are missing here",
            chosen->name)};
}

answer_doubt doubt_of_selection(const model *m)
{
    enum { MANY_PROFILES = 10 };
    EACH(ini_section *const, item, m->device_profiles->sections) {
        const char *home;
        const char *name = (*item)->name;
        bool looks_like_rules = cvc_text_contains(cvc_slice_of(name), cvc_slice_of("Rule")) ||
                                cvc_text_contains(cvc_slice_of(name), cvc_slice_of("Selector")) ||
                                has_suffix(name, "Mappings");
        if (looks_like_rules && classify_section(name, &home) == SECTION_OTHER && is_in_project(section_place(*item)))
            return (answer_doubt){
                CODE_GAME_MAY_CHOOSE, section_place(*item),
                arena_format(m->memory,
                             "cvarc does not evaluate the rules in [%s], so the game's code may choose otherwise",
                             name)};
    }
    name_list unselected = unselected_profiles(m);
    if (unselected.count < MANY_PROFILES)
        return (answer_doubt){0};
    return (answer_doubt){
        CODE_GAME_MAY_CHOOSE, NOWHERE,
        arena_format(
            m->memory,
            "no rule selects %zu of the project's profiles for %s, such as %s, so the game's code may choose otherwise",
            unselected.count, m->platform->name, unselected.items[0])};
}

void note_if_game_may_choose(const model *m)
{
    answer_doubt raised = doubt_of_selection(m);
    if (raised.message)
        report_doubt(m->diags, raised);
}
