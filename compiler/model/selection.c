/* Device rules, the default profile, and which profiles belong to a platform. */
#include "model/building.h"
#include "project/plugins/choice.h"
#include "project/sections.h"
#include "syntax/short_rule.h"
#include "syntax/struct_value.h"

#define GRAPHICS_FACT "GraphicsModule"

static const char *unknown_word(model *self, const char *what, const char *word, const char *const *choices,
                                size_t count)
{
    return arena_format(self->memory, "there is no %s '%s'%s", what, word,
                        did_you_mean(self->memory, nearest_name(word, choices, count)));
}

/* Gives the text of each field of a struct, or what is wrong with it. */
static const char *read_struct(model *self, const struct_value *parent, const char *const *names, size_t count,
                               const struct_value **fields)
{
    /* An empty element, as between two commas, is a struct with nothing set. */
    if (parent->text && *parent->text)
        return arena_format(self->memory, "expected '(' before '%s'", parent->text);
    for (const struct_value *field = parent->first_child; field; field = field->next) {
        size_t index = 0;
        while (index < count && !same_name(field->name, names[index]))
            index++;
        if (index == count)
            return unknown_word(self, "field", *field->name || !field->text ? field->name : field->text, names, count);
        fields[index] = field;
    }
    return NULL;
}

static const char *text_or(const struct_value *field, const char *fallback)
{
    return field && field->text ? field->text : fallback;
}

static const char *read_compare(model *self, const char *word, cvb_compare *out)
{
    const char *names[CVB_HASH + 1];
    for (int i = 0; i <= CVB_HASH; i++) {
        *out = (cvb_compare)i;
        if (has_prefix(word, "CMP_") && same_name(word + strlen("CMP_"), cvc_format_compare_name(*out)))
            return NULL;
    }
    for (int i = 0; i <= CVB_HASH; i++)
        names[i] = arena_format(self->memory, "CMP_%s", cvc_format_compare_name((cvb_compare)i));
    return unknown_word(self, "comparison", word, names, COUNT_OF(names));
}

static const char *read_condition(model *self, const struct_value *item, condition *out)
{
    enum { SOURCE, COMPARE, OPERAND, FIELDS };
    static const char *const names[FIELDS] = {"SourceType", "CompareType", "MatchString"};
    const struct_value *fields[FIELDS] = {0};
    const char *problem = read_struct(self, item, names, FIELDS, fields);
    problem = problem ? problem : read_compare(self, text_or(fields[COMPARE], "CMP_Equal"), &out->compare);
    const char *source_type = text_or(fields[SOURCE], "SRC_PreviousRegexMatch");
    if (problem || !has_prefix(source_type, "SRC_") || !source_type[strlen("SRC_")])
        return problem ? problem
                       : arena_format(self->memory, "the source '%s' is not of the form SRC_<Fact>", source_type);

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
        out->fact = arena_copy(self->memory, cvc_slice_at(out->operand, (size_t)(bar - out->operand)));
        out->operand = bar + 1;
    }
    return NULL;
}

static const char *read_rule(model *self, const char *text, rule *out)
{
    enum { PROFILE, MATCH, FIELDS };
    static const char *const names[FIELDS] = {"Profile", "Match"};
    const struct_value *fields[FIELDS] = {0};
    const char *problem;
    const struct_value *root = parse_struct_value(self->memory, text, &problem);
    if (!root || (problem = read_struct(self, root, names, FIELDS, fields)) != NULL)
        return problem;
    if (!*text_or(fields[PROFILE], ""))
        return "it names no profile";
    if (*text_or(fields[MATCH], ""))
        return "Match must be a list in parentheses";
    for (const struct_value *item = fields[MATCH] ? fields[MATCH]->first_child : NULL; item; item = item->next) {
        condition read = {0};
        if ((problem = read_condition(self, item, &read)) != NULL)
            return problem;
        PUSH(self->memory, out->conditions, read);
    }
    out->profile_name = fields[PROFILE]->text;
    return NULL;
}

static const char *read_short_rule(model *self, const char *text, rule *out)
{
    short_rule read = parse_short_rule(self->memory, text);
    if (!self->dialect->has_plain_rule_sections)
        return read.problem ? read_rule(self, text, out) : "Unreal has no short rules; write (Profile=...,Match=(...))";
    if (read.problem)
        return read.problem;
    EACH(const short_condition, item, read.conditions)
        PUSH(self->memory, out->conditions, (condition){item->fact, item->compare, item->operand, NULL});
    out->profile_name = read.profile;
    return NULL;
}

static void read_rule_section(model *self, const char *name)
{
    const ini_section *section = config_section(self->device_profiles, name);
    if (section)
        PUSH(self->memory, self->rule_sections, section);
    for (size_t i = 0; section && i < section->records.count; i++)
        if (same_name(section->records.items[i].key, "MatchProfile"))
            warn_of_missing_plus(self, section, &section->records.items[i]);
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const ini_record *record = section->entries.items[i];
        rule read = {.at = record->at};
        if (!same_name(record->key, "MatchProfile") || !*record->value)
            continue;
        read.problem = (is_short_rule(record->value) ? read_short_rule : read_rule)(self, record->value, &read);
        PUSH(self->memory, self->rules, read);
    }
}

static void add_simple_rule(model *self, const char *profile_name, place at, condition only)
{
    rule made = {.profile_name = profile_name, .at = at};
    PUSH(self->memory, made.conditions, only);
    PUSH(self->memory, self->rules, made);
}

static void read_ios_mappings(model *self, const char *name)
{
    const ini_section *section = config_section(self->device_profiles, name);
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const ini_record *record = section->entries.items[i];
        if (*record->value && !strchr(";#", *record->key))
            add_simple_rule(self, record->value, record->at, (condition){"DeviceModel", CVB_REGEX, record->key, NULL});
    }
}

/* NULL if Android's rules are run, or if the project names a selector of its own. */
static const char *why_selector_is_off(const model *self)
{
    if (!self->is_android || !self->dialect->needs_engine)
        return NULL;
    const ini_record *module =
        section_last(config_section(self->engine, "DeviceProfileManager"), "DeviceProfileSelectionModule");
    if (module && !has_prefix(module->value, ANDROID_SELECTOR))
        return NULL;
    const plugin_choice *selector = choose_plugins(self->project, &self->platform->chain)->android_selector;
    return is_merged_at_boot(selector) ? NULL : selector->reason;
}

static answer_doubt doubt_of_selector(const model *self)
{
    const char *reason = self->profile_is_forced ? NULL : why_selector_is_off(self);
    if (!reason)
        return (answer_doubt){0};
    const char *uproject = self->project->uproject;
    return (answer_doubt){.code = CODE_SELECTOR_OFF,
                          .at = uproject ? option_place(self->memory, uproject) : NOWHERE,
                          .message = arena_format(
                              self->memory,
                              "no device rule is run, so every phone gets the profile %s: the plugin " ANDROID_SELECTOR
                              " is off, since %s",
                              self->platform->name, reason)};
}

void warn_if_selector_is_off(const model *self)
{
    answer_doubt raised = doubt_of_selector(self);
    if (raised.message)
        with_cure(self->diags, report_doubt(self->diags, raised),
                  "turn it on in the .uproject; or, if the build target does, under `plugins:` in cvarc.yaml");
}

static const char *default_profile_name(model *self)
{
    if (why_selector_is_off(self))
        return self->platform->name;
    const platform_entry *entry = manifest_platform(&self->project->manifest, self->platform->name);
    if (entry && entry->default_profile) {
        if (!find_profile(self, entry->default_profile))
            as_fatal(self->diags,
                     report(self->diags, CODE_RULE_WITHOUT_PROFILE, entry->at,
                            "there is no profile '%s' to be the default%s", entry->default_profile,
                            did_you_mean(self->memory, nearest_section(self, entry->default_profile, PROFILE_SUFFIX))));
        return entry->default_profile;
    }
    const char *suffixed = arena_format(self->memory, "%s_Default", self->platform->name);
    if (self->dialect->prefers_default_suffix)
        return find_profile(self, suffixed) ? suffixed : self->platform->name;
    return engines_default_profile(self->project, self->platform->name);
}

/* By a switch, or else by the strongest dp.Override of the early sections. */
static const char *forced_profile_name(model *self, place *at)
{
    cvc_slice launched;
    *at = option_place(self->memory, "-dp=");
    if (cvc_text_launch_profile(self->project->launch, &launched))
        return arena_copy(self->memory, launched);
    const cvar *override = find_cvar(self, "dp.Override");
    const char *name = "";
    cvc_set_by strongest = CVC_BY_CONSTRUCTOR;
    for (size_t i = 0; override && i < self->early.count; i++) {
        const staged_list *staged = &self->early.items[i];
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
static void add_graphics_rules(model *self)
{
    const char *prefix =
        arena_format(self->memory, "%s_", engines_default_profile(self->project, self->platform->name));
    EACH(profile *, item, self->profiles) {
        const char *name = (*item)->name;
        if (has_prefix(name, prefix) && (has_suffix(name, "RHI") || has_suffix(name, "Drv")))
            add_simple_rule(self, name, (*item)->at,
                            (condition){GRAPHICS_FACT, CVB_EQUAL, name + strlen(prefix), NULL});
    }
}

void read_written_rules(model *self)
{
    const name_list *chain = &self->platform->chain;
    for (size_t i = chain->count; self->dialect->has_plain_rule_sections && i-- > 0;)
        read_rule_section(self, arena_format(self->memory, "%s" RULES_SUFFIX, chain->items[i]));
    if (self->is_android)
        read_rule_section(self, ANDROID_RULES);
}

void read_rules(model *self)
{
    const name_list *chain = &self->platform->chain;
    if (!why_selector_is_off(self))
        read_written_rules(self);
    if (has_name(chain, "IOS"))
        read_ios_mappings(self, IOS_MAPPINGS);
    if (has_name(chain, "IOS") && self->dialect->has_ios_fallback)
        read_ios_mappings(self, IOS_FALLBACK_MAPPINGS);
    if (same_name(self->platform->name, "Windows"))
        add_graphics_rules(self);

    place at;
    const char *forced = forced_profile_name(self, &at);
    self->profile_is_forced = forced != NULL;
    if (forced && !find_profile(self, forced))
        report(self->diags, CODE_RULE_WITHOUT_PROFILE, at, "there is no profile '%s', so the game boots without one%s",
               forced, did_you_mean(self->memory, nearest_section(self, forced, PROFILE_SUFFIX)));
    self->default_profile = add_profile(self, forced ? forced : default_profile_name(self));
}

static int compare_profiles(const void *one, const void *other)
{
    return compare_names((*(profile *const *)one)->name, (*(profile *const *)other)->name);
}

void choose_platform_profiles(model *self)
{
    self->default_profile->is_on_platform = true;
    EACH(const rule, item, self->rules)
        if (item->profile_name)
            add_profile(self, item->profile_name)->is_on_platform = true;
    EACH(profile *, item, self->profiles) {
        profile *candidate = *item;
        const char *type = candidate->device_type;
        candidate->is_on_platform |= !type || has_name(&self->platform->chain, type) ||
                                     has_name(&self->platform->chain, platform_of_device_type(type));
        if (!candidate->is_on_platform)
            continue;
        prepare_profile(self, candidate);
        PUSH(self->memory, self->platform_profiles, candidate);
    }
    SORT(self->platform_profiles, compare_profiles);
    read_matched_fragments(self);
}

const bool *find_reached_profiles(const model *self)
{
    bool *is_reached = NEW_ARRAY(self->memory, bool, self->profiles.count);
    for (size_t i = 0; i <= self->rules.count; i++) {
        const char *name = i < self->rules.count ? self->rules.items[i].profile_name : self->default_profile->name;
        for (const profile *at = name ? find_profile(self, name) : NULL; at && !is_reached[at->index]; at = at->parent)
            is_reached[at->index] = true;
    }
    return is_reached;
}

name_list unselected_profiles(const model *self)
{
    const bool *is_reached = find_reached_profiles(self);
    name_list names = {0};
    EACH(profile *const, item, self->platform_profiles)
        if (!is_reached[(*item)->index] && is_in_project((*item)->at) && (*item)->device_type)
            PUSH(self->memory, names, (*item)->name);
    return names;
}

/* A profile without a device type is on every platform, but is only a parent unless something selects it. */
const bool *find_devices(arena *memory, const model *self)
{
    bool *is_device = NEW_ARRAY(memory, bool, self->profiles.count);
    EACH(profile *const, item, self->profiles)
        is_device[(*item)->index] = (*item)->device_type || is_in_project((*item)->at);
    EACH(profile *const, item, self->profiles)
        if ((*item)->parent && !(*item)->parent->device_type)
            is_device[(*item)->parent->index] = false;
    const profile *global = find_profile(self, "GlobalDefaults");
    if (global)
        is_device[global->index] = false;
    EACH(const rule, item, self->rules)
        if (item->profile_name)
            is_device[find_profile(self, item->profile_name)->index] = true;

    /* A default without a section stands for the platform only if nothing else does. */
    bool has_any = false;
    EACH(profile *const, item, self->platform_profiles)
        has_any |= is_device[(*item)->index] && (*item)->section;
    is_device[self->default_profile->index] = self->default_profile->section || !has_any;
    return is_device;
}

answer_doubt doubt_of_profile(arena *memory, const model *self, const profile *chosen)
{
    if (!chosen->matching_rules || launch_value(self->project, "DPFragments="))
        return (answer_doubt){0};
    return (answer_doubt){
        .code = CODE_MATCHING_RULES,
        .at = chosen->matching_rules->at,
        .message = arena_format(
            memory,
            "'%s' picks fragments by MatchingRules, which cvarc does not evaluate; their cvars are missing here",
            chosen->name)};
}

answer_doubt doubt_of_selection(const model *self)
{
    enum { MANY_PROFILES = 10 };
    answer_doubt selector = doubt_of_selector(self);
    if (selector.message)
        return selector;
    if (self->config_rules_choice.message)
        return self->config_rules_choice;
    EACH(ini_section *const, item, self->device_profiles->sections) {
        const char *home;
        const char *name = (*item)->name;
        if (classify_section(name, &home) != SECTION_OTHER)
            continue;
        bool looks_like_rules = cvc_text_contains(cvc_slice_of(name), cvc_slice_of("Rule")) ||
                                cvc_text_contains(cvc_slice_of(name), cvc_slice_of("Selector")) ||
                                has_suffix(name, "Mappings");
        if (looks_like_rules && is_in_project(section_place(*item)))
            return (answer_doubt){
                .code = CODE_GAME_MAY_CHOOSE,
                .at = section_place(*item),
                .message = arena_format(
                    self->memory, "cvarc does not evaluate the rules in [%s], so the game's code may choose otherwise",
                    name)};
    }
    name_list unselected = unselected_profiles(self);
    if (unselected.count < MANY_PROFILES)
        return (answer_doubt){0};
    return (answer_doubt){
        .code = CODE_GAME_MAY_CHOOSE,
        .at = NOWHERE,
        .message = arena_format(
            self->memory,
            "no rule selects %zu of the project's profiles for %s, such as %s, so the game's code may choose otherwise",
            unselected.count, self->platform->name, unselected.items[0])};
}

void note_if_game_may_choose(const model *self)
{
    warn_if_selector_is_off(self);
    answer_doubt raised = doubt_of_selection(self);
    if (raised.message)
        report_doubt(self->diags, raised);
}
