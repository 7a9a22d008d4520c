/* Device rules that can never choose what they name. */
#include "check/checks.h"
#include "check/rules/rule_cover.h"
#include "model/facts.h"
#include "project/sections.h"

typedef VECTOR(place) place_list;

/* "a.ini:3, 7 and 8", naming a file again only where it changes. */
static const char *lines_text(arena *memory, const place_list *places)
{
    enum { MOST_LISTED = 60 };
    name_list names = {0};
    EACH(const place, at, *places) {
        bool is_same_file = at > places->items && at[-1].file == at->file;
        PUSH(memory, names, is_same_file ? arena_format(memory, "%u", (unsigned)at->line) : place_text(memory, *at));
    }
    return join_names(memory, &names, MOST_LISTED);
}

/* A rule of its own file is passed by moving it. One of an earlier file has to be removed, and added again. */
typedef struct reordering {
    name_list other_takers; /* Their profiles. */
    uint32_t first_own_line;
    place_list removed, added_again, replaced;
    place engines_twin; /* The engine's own rule for the same devices and profile, if it has one. */
} reordering;

static reordering plan_reordering(arena *memory, const rule *hidden, const obstacles *found)
{
    reordering plan = {0};
    EACH(const obstacle, item, *found) {
        place at = item->rule->at;
        bool is_own = at.file == hidden->at.file;
        /* A narrower rule that the author put first is meant to be first. */
        if (is_own &&
            (!item->is_rival || item->is_hidden || (item->is_narrower && !item->is_hider && !plan.first_own_line)))
            continue;
        if (item->is_rival && !item->is_hider)
            add_name_once(memory, &plan.other_takers, item->rule->profile_name);
        if (item->is_rival && !is_in_project(at) && same_name(item->rule->profile_name, hidden->profile_name))
            plan.engines_twin = at;
        if (is_own && !plan.first_own_line)
            plan.first_own_line = at.line;
        if (is_own && item->is_narrower)
            PUSH(memory, plan.replaced, at);
        if (!is_own)
            PUSH(memory, plan.removed, at);
        if (!is_own && !item->is_narrower && !item->is_hidden)
            PUSH(memory, plan.added_again, at);
    }
    return plan;
}

static const char *cure_for_hidden(arena *memory, const rule *hidden, const obstacles *found)
{
    reordering plan = plan_reordering(memory, hidden, found);
    if (!plan.first_own_line && plan.removed.count == 0)
        return "put this rule before every rule that can take its devices; one of an earlier file has to be removed "
               "with a '-' line, and added again below";
    buffer cure = {.memory = memory};
    if (plan.engines_twin.file)
        buffer_add_format(&cure,
                          "\nif this is an older copy of the engine's rule at %s, only delete this line; otherwise:",
                          place_text(memory, plan.engines_twin));
    if (plan.other_takers.count > 0)
        buffer_add_format(&cure, "\nother rules take some of its devices too: those for %s",
                          join_names(memory, &plan.other_takers, 8));
    if (plan.first_own_line)
        buffer_add_format(&cure, "\nmove this rule above line %u", (unsigned)plan.first_own_line);
    if (plan.replaced.count > 0)
        buffer_add_format(&cure, "\nit then leaves no device to %s; delete that, or keep it above this rule",
                          lines_text(memory, &plan.replaced));
    if (plan.removed.count > 0)
        buffer_add_format(&cure, "\nabove this rule, copy %s, with '-' as the operator",
                          lines_text(memory, &plan.removed));
    if (plan.added_again.count > 0)
        buffer_add_format(&cure, "\nbelow it, copy %s unchanged, so that other devices keep their profiles",
                          lines_text(memory, &plan.added_again));
    return buffer_text(&cure) + strlen("\n");
}

static void report_hidden_rule(checker *check, const rule *hidden, const rule_refs *hiders, const obstacles *in_way)
{
    name_list profiles = {0};
    name_list places = {0};
    EACH(const rule *const, hider, *hiders) {
        add_name_once(check->memory, &profiles, (*hider)->profile_name);
        PUSH(check->memory, places, place_text(check->memory, (*hider)->at));
    }
    finding *found = report(check->diags, CODE_HIDDEN_RULE, hidden->at,
                            "this rule can never win: the earlier rule%s for %s, at %s, %s every device that it fits",
                            plural(hiders->count), join_names(check->memory, &profiles, 3),
                            join_names(check->memory, &places, 3), hiders->count == 1 ? "takes" : "together take");
    with_cited(found, hiders->items[0]->at, "wins");
    with_cure(check->diags, found, "%s", cure_for_hidden(check->memory, hidden, in_way));
    if (profiles.count == 1 && same_name(hidden->profile_name, profiles.items[0]))
        found->severity = SEVERITY_NOTE;
}

static void find_hidden_rules(checker *check)
{
    const model *config_model = check->model;
    bool has_checked_rule = false;
    EACH(const rule, item, config_model->rules)
        has_checked_rule |= is_checked(check->diags, item->at);
    if (!has_checked_rule)
        return;
    rule_prover *prover = start_rule_prover(config_model);
    for (size_t i = 0; i < config_model->rules.count; i++) {
        const rule *item = &config_model->rules.items[i];
        rule_refs hiders = find_hiders(prover, i);
        if (hiders.count == 0 || !is_checked(check->diags, item->at))
            continue;
        obstacles in_way = find_obstacles(prover, i, &hiders);
        report_hidden_rule(check, item, &hiders, &in_way);
    }
}

static void check_rule(checker *check, const rule *item, const name_list *facts)
{
    const model *config_model = check->model;
    if (!find_profile(config_model, item->profile_name)->section) {
        finding *found = report(
            check->diags, CODE_RULE_WITHOUT_PROFILE, item->at,
            "there is no profile '%s', so the devices that this rule fits boot without one%s", item->profile_name,
            did_you_mean(check->memory, nearest_section(config_model, item->profile_name, PROFILE_SUFFIX)));
        with_cure(check->diags, found, "add [%s" PROFILE_SUFFIX "], or name another profile", item->profile_name);
        with_meant_section(config_model, found, item->profile_name, PROFILE_SUFFIX);
    }
    EACH(const condition, part, item->conditions) {
        if (!part->fact || has_name(facts, part->fact))
            continue;
        const char *nearest = guess_name(part->fact, facts->items, facts->count, AMONG_USUAL).name;
        if (nearest)
            report(check->diags, CODE_UNKNOWN_FACT, item->at, "no device has a fact '%s'%s", part->fact,
                   did_you_mean(check->memory, nearest));
    }
}

static finding *note_unselected(checker *check, const name_list *profiles)
{
    const char *platform_name = check->model->platform->name;
    return report_about(check->diags, CODE_UNSELECTED_PROFILES, find_profile(check->model, profiles->items[0])->at,
                        platform_name, "on %s, no rule selects %s; only the game's code or -dp= can", platform_name,
                        join_names(check->memory, profiles, 3));
}

/* The editor, a server and a client each start from a profile named after their build, such as WindowsEditor. */
static bool is_chosen_by_build(const model *config_model, const profile *candidate)
{
    static const char *const suffixes[] = {"", "Editor", "NoEditor", "Server", "Client"};
    const char *platform_name = config_model->platform->name;
    for (size_t i = 0; has_prefix(candidate->name, platform_name) && i < COUNT_OF(suffixes); i++)
        if (same_name(candidate->name + strlen(platform_name), suffixes[i]))
            return !config_model->dialect->prefers_default_suffix && !config_model->is_android;
    return false;
}

/* Not so the editor's copy of an older engine's profile. And an engine without mappings picks iOS profiles in its code.
 */
static bool needs_rule(const checker *check, const profile *candidate)
{
    const model *built = check->model;
    bool is_picked_in_code = built->dialect->needs_engine && has_name(&built->platform->chain, "IOS") &&
                             built->rules.count == 0 && has_engine_part(candidate->section);
    bool is_copy = hand_at(&check->run->copies, candidate->at) == LIKELY_COPIED;
    return !is_picked_in_code && !is_copy && !is_chosen_by_build(built, candidate);
}

static void check_rules(checker *check)
{
    const model *config_model = check->model;
    name_list facts = known_facts(check->memory, NULL);
    EACH(const rule, item, config_model->rules)
        if (!item->problem && is_checked(check->diags, item->at))
            check_rule(check, item, &facts);
    find_hidden_rules(check);

    name_list unselected = {0};
    name_list without_rule = unselected_profiles(config_model);
    EACH(const char *const, name, without_rule)
        if (needs_rule(check, find_profile(config_model, *name)))
            PUSH(check->memory, unselected, *name);
    if (unselected.count > 0)
        note_unselected(check, &unselected)->profiles = unselected;
    begin_parts(check->diags);
    for (size_t i = 1; i < unselected.count; i++)
        note_unselected(check, &(name_list){&unselected.items[i], 1, 1});
    end_parts(check->diags);
}

const check_row RULES_CHECK = {.per_platform = check_rules};
