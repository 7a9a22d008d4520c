/* The rules that hold for a tree and a blob alike: which platform and profile a question means, and what is made of a
 * back end's values. */
#include "query/query.h"

#include "base/near.h"
#include "project/sections.h"
#include "query/back_end.h"
#include "query/devices/asked_devices.h"
#include "query/overlays.h"

#include <assert.h>

/* ---- The platform of a profile: from the merged sections alone, since building every model would be slow ---- */

typedef enum claim {
    CLAIM_NONE,
    CLAIM_HOLDS, /* The platform's blob would hold the profile. */
    CLAIM_OWNS   /* The profile is of this very platform. */
} claim;

static const ini_section *profile_section(project *opened, config *profiles, const char *name)
{
    return config_section(profiles, arena_format(opened->memory, "%s" PROFILE_SUFFIX, name));
}

/* The platform of the nearest DeviceType among the profile and its ancestors, or NULL. */
static const char *declared_platform(project *opened, config *profiles, const ini_section *section)
{
    for (size_t depth = 0; section && depth < profiles->sections.count; depth++) {
        const ini_record *type = section_last(section, "DeviceType");
        const ini_record *base = section_last(section, "BaseProfileName");
        const char *name = type ? platform_of_device_type(type->value) : NULL;
        if (name)
            return name;
        section = base ? profile_section(opened, profiles, base->value) : NULL;
    }
    return NULL;
}

static bool is_default_of(const project *opened, const platform *candidate, const char *profile_name)
{
    const platform_entry *entry = manifest_platform(&opened->manifest, candidate->name);
    bool is_manifests = entry && entry->default_profile && same_name(profile_name, entry->default_profile);
    bool is_engines = !opened->dialect->prefers_default_suffix &&
                      same_name(profile_name, engines_default_profile(opened, candidate->name));
    return is_manifests || is_engines || same_name(profile_name, candidate->name);
}

static claim claim_on(project *opened, platform *candidate, const char *profile_name)
{
    config *profiles = load_config(opened, candidate, "DeviceProfiles");
    const ini_section *section = profile_section(opened, profiles, profile_name);
    const char *declared = declared_platform(opened, profiles, section);
    bool owns = declared ? same_name(declared, candidate->name) : is_default_of(opened, candidate, profile_name);
    if (owns)
        return CLAIM_OWNS;
    bool holds = declared ? has_name(&candidate->chain, declared) : section != NULL;
    return holds ? CLAIM_HOLDS : CLAIM_NONE;
}

static platform_list with_claim(project *opened, const platform_list *platforms, const char *profile_name, claim wanted)
{
    platform_list found = {0};
    EACH(platform *const, candidate, *platforms)
        if (claim_on(opened, *candidate, profile_name) == wanted)
            PUSH(opened->memory, found, *candidate);
    return found;
}

static void add_profile_names(project *opened, platform *candidate, map *seen, name_list *names)
{
    config *profiles = load_config(opened, candidate, "DeviceProfiles");
    EACH(ini_section *, section, profiles->sections) {
        const char *name = (*section)->name;
        if (has_suffix(name, PROFILE_SUFFIX) && map_add(opened->memory, seen, name))
            PUSH(opened->memory, *names,
                 arena_copy(opened->memory, cvc_slice_at(name, strlen(name) - strlen(PROFILE_SUFFIX))));
    }
}

/* Narrows the platforms to those with the best claim. False after reporting that no platform knows the profile. */
static bool keep_owners(project *opened, platform_list *platforms, const char *profile_name)
{
    platform_list owners = with_claim(opened, platforms, profile_name, CLAIM_OWNS);
    if (owners.count == 0)
        owners = with_claim(opened, platforms, profile_name, CLAIM_HOLDS);
    if (owners.count > 0) {
        *platforms = owners;
        return true;
    }
    name_list names = {0};
    map seen = {0};
    EACH(platform *, candidate, *platforms)
        add_profile_names(opened, *candidate, &seen, &names);
    bool is_known = has_name(&names, profile_name);
    if (!is_known)
        report_unknown(opened->diags, NOWHERE, "profile", profile_name, names.items, names.count);
    return is_known;
}

/* ---- Platforms ---- */

platform_list source_platforms(const query_source *from, const name_list *names)
{
    return from->back_end->platforms(from, names);
}

device_view *view_platform(const query_source *from, platform *target, const question *asked)
{
    device_view *view = NEW(&from->run->arena, device_view);
    *view = (device_view){
        .source = from, .memory = &from->run->arena, .diags = &from->run->diags, .bucket = CVC_BUCKET_DEFAULT};
    view->origins = NEW(view->memory, map);
    view->origins->exact = true;
    if (!from->back_end->open_platform(view, target, asked))
        return NULL;
    view->label.engine_root = from->project ? from->project->engine.root : NULL;
    return view;
}

device_view *choose_one_platform(const query_source *from, const question *asked, const char *profile_name,
                                 const char *cure)
{
    diagnostics *diags = &from->run->diags;
    name_list last = last_value_only(diags, "platform", &asked->platforms);
    platform_list platforms = source_platforms(from, &last);
    assert(platforms.count <= 1 || from->project);
    if (platforms.count > 1 && profile_name && !keep_owners(from->project, &platforms, profile_name))
        return NULL;
    if (platforms.count > 1)
        refuse_several_platforms(diags, &platforms, cure);
    if (platforms.count != 1 || diags->fatal_count > 0)
        return NULL;
    return view_platform(from, platforms.items[0], asked);
}

/* ---- Which profile a device gets ---- */

/* The profile that the launch line names, or NULL. */
static const char *launched_profile(const query_source *from)
{
    cvc_slice name;
    if (!from->setup.launch || !cvc_text_launch_profile(cvc_slice_of(from->setup.launch), &name))
        return NULL;
    return arena_copy(&from->run->arena, name);
}

/* Also gives the view the device's facts. False after reporting why. */
static bool match_asked_device(device_view *view, const question *asked, rulebook *book, device *matched)
{
    const query_source *from = view->source;
    const cvc_blob *rules = from->back_end->rules(view);
    if (!rules)
        return false;
    question widened = *asked;
    if (from->overlays.count > 0)
        widened.other_facts = facts_of_overlays(view->memory, &from->overlays);
    *book = open_rulebook(view->memory, rules, view->model);
    fleet only = {0};
    if (!read_devices(from, &widened, book, &only))
        return false;
    *matched = only.devices.items[0];
    view->facts = matched->facts;
    return match_facts(view->diags, book, &matched->facts, matched->at, &matched->match);
}

static bool take_matched_profile(device_view *view, const question *asked)
{
    rulebook book;
    device item;
    if (!match_asked_device(view, asked, &book, &item))
        return false;
    view->bucket = item.match.bucket;
    const char *chooser = asked->device ? arena_format(view->memory, "%s gets", item.label) : "these facts choose";
    report(view->diags, CODE_ASSUMED, NOWHERE, "%s profile %s%s", chooser, item.match.profile_name,
           item.match.chosen_by == CVC_CHOSEN_BY_DEFAULT ? ", the default, because no rule fits" : "");
    report_missing_fact(view->diags, &book, &item.facts, &item.match);
    view->source->back_end->report_selection_doubts(view);
    return view->source->back_end->take_named_profile(view, item.match.profile_name);
}

/* The log is believed, even where the rules have changed since. */
static bool take_profile_of_log(device_view *view, const question *asked)
{
    if (has_logged_rule_facts(asked)) {
        rulebook book;
        device item;
        if (!match_asked_device(view, asked, &book, &item))
            return false;
        note_other_choice(view->diags, asked, &item.match);
    }
    if (!view->model)
        return view->source->back_end->take_named_profile(view, asked->logged_profile);
    take_logged_profile(view, asked->logged_profile, asked->logged_at);
    return true;
}

static void note_own_profile(const device_view *view, const question *asked)
{
    const char *name = view->label.profile;
    if (asked->logged_at.file && !view->profile_is_forced)
        report_about(view->diags, CODE_ASSUMED, (place){asked->logged_at.file, 0}, "profile",
                     "this log names no profile, so this is %s, the platform's own", name);
    else if (!asked->logged_at.file && !launched_profile(view->source))
        report(view->diags, CODE_ASSUMED, NOWHERE, "no --profile was given, so this is %s, %s", name,
               view->profile_is_forced ? "which dp.Override names" : "the platform's own");
}

static bool take_profile(device_view *view, const question *asked)
{
    const back_end *answering = view->source->back_end;
    if (asked->facts.count > 0 || asked->device)
        return take_matched_profile(view, asked);
    if (asked->profile)
        return answering->take_named_profile(view, asked->profile);
    if (asked->logged_profile && !view->profile_is_forced)
        return take_profile_of_log(view, asked);
    if (has_logged_rule_facts(asked))
        return take_matched_profile(view, asked);
    if (!answering->take_own_profile(view))
        return false;
    note_own_profile(view, asked);
    return true;
}

/* The profile, if the question gives it away before any platform is read. */
static const char *expected_profile(const query_source *from, const question *asked)
{
    if (asked->profile)
        return asked->profile;
    return asked->logged_at.file ? asked->logged_profile : launched_profile(from);
}

bool bake_view(device_view *view)
{
    if (!view->model)
        return true;
    if (view->model->live) {
        report(view->diags, CODE_USAGE, NOWHERE, "--overlay lies over a blob, which holds no hotfix or game feature");
        return false;
    }
    query_source *baked = NEW(view->memory, query_source);
    *baked = *view->source;
    baked->blob = baked->back_end->rules(view);
    baked->back_end = &BLOB_BACK_END;
    baked->project = NULL;
    baked->setup.launch = NULL; /* It is baked in. */
    view->source = baked;
    view->model = NULL;
    view->profile = NULL;
    return baked->blob != NULL;
}

bool lay_overlays(device_view *view, const fact_list *facts)
{
    assert(view->source->blob);
    const query_source *merged = with_overlays_merged(view->source, facts);
    if (merged)
        view->source = merged;
    return merged != NULL;
}

/* The facts have chosen a profile of the game, and an overlay's rule may choose another. */
static bool follow_move(device_view *view)
{
    rulebook book = open_rulebook(view->memory, view->source->blob, NULL);
    cvc_match match;
    if (view->facts.count == 0 || !match_facts(view->diags, &book, &view->facts, NOWHERE, &match) ||
        same_name(match.profile_name, view->label.profile))
        return true;
    report(view->diags, CODE_ASSUMED, NOWHERE, "an overlay moves this device to profile %s", match.profile_name);
    return view->source->back_end->take_named_profile(view, match.profile_name);
}

device_view *choose_device(const query_source *from, const question *given)
{
    if (given->device_list && !given->device) {
        with_cure(&from->run->diags,
                  report(&from->run->diags, CODE_USAGE, NOWHERE, "this asks about one device, not a list"),
                  "name its row with --device NAME");
        return NULL;
    }
    question completed = *given;
    const question *asked = &completed;
    if (!find_list_and_platform(from, &completed))
        return NULL;
    const char *expected = expected_profile(from, asked);
    bool profile_would_do = !expected && asked->facts.count == 0 && !asked->device;
    const char *cure = profile_would_do ? "pass --platform NAME, or --profile NAME" : "pass --platform NAME";
    device_view *view = choose_one_platform(from, asked, expected, cure);
    if (!view || !take_profile(view, asked) ||
        !read_bucket(view->diags, asked->bucket, from->setup.launch, &view->bucket))
        return NULL;
    view->label.bucket = cvc_bucket_name(view->bucket);
    from->back_end->report_profile_doubts(view, view->label.profile);
    view->label.states = from->setup.states;
    view->label.overlays = from->setup.overlays;
    if (view->facts.count == 0)
        note_need_of_facts(view->diags, &from->overlays, "describe the device with --fact");
    bool is_ready =
        from->overlays.count == 0 || (bake_view(view) && lay_overlays(view, &view->facts) && follow_move(view));
    return is_ready ? view : NULL;
}

bool start_device(device_view *view)
{
    assert(view->label.profile);
    return view->source->back_end->start(view);
}

device_view *boot_device(const query_source *from, const question *asked)
{
    device_view *view = choose_device(from, asked);
    return view && start_device(view) ? view : NULL;
}

/* ---- Answers ---- */

value_list device_values(const device_view *view)
{
    view->source->back_end->report_value_doubts(view, NULL);
    value_list values = view->source->back_end->values(view);
    SORT(values, compare_name_items);
    return values;
}

bool group_fits(arena *memory, const char *pattern, const char *group_name)
{
    return name_fits(pattern, group_name) || name_fits(pattern, arena_format(memory, "sg.%s", group_name));
}

bool fits_any(const char *pattern, const name_list *names)
{
    EACH(const char *const, name, *names)
        if (name_fits(pattern, *name))
            return true;
    return false;
}

const char *suggest_pattern(arena *memory, const char *pattern, const name_list *names)
{
    const char *before = *pattern == '*' ? "" : "*";
    const char *after = has_suffix(pattern, "*") ? "" : "*";
    const char *wider[] = {arena_format(memory, "%s%s", pattern, after), arena_format(memory, "%s%s", before, pattern),
                           arena_format(memory, "%s%s%s", before, pattern, after)};
    for (size_t i = 0; i < COUNT_OF(wider); i++)
        if (fits_any(wider[i], names))
            return did_you_mean(memory, wider[i]);
    return did_you_mean(memory, nearest_name(pattern, names->items, names->count));
}

value_list values_that_fit(diagnostics *diags, const value_list *values, const char *pattern)
{
    value_list kept = {0};
    name_list names = {0};
    EACH(const held_value, item, *values) {
        PUSH(diags->memory, names, item->name);
        if (name_fits(pattern, item->name))
            PUSH(diags->memory, kept, *item);
    }
    if (kept.count == 0)
        report(diags, CODE_ASSUMED, NOWHERE, "no cvar that is set here matches '%s'%s", pattern,
               suggest_pattern(diags->memory, pattern, &names));
    return kept;
}

/* Those that `name` is the last part of, as ShadowQuality is of sg.ShadowQuality; failing that, any that hold it. */
static name_list longer_names(arena *memory, const char *name, const name_list *known)
{
    const char *last_part = arena_format(memory, ".%s", name);
    name_list endings = {0};
    name_list holders = {0};
    EACH(const char *const, other, *known) {
        if (has_suffix(*other, last_part))
            PUSH(memory, endings, *other);
        else if (cvc_text_contains(cvc_slice_of(*other), cvc_slice_of(name)))
            PUSH(memory, holders, *other);
    }
    name_list *chosen = endings.count > 0 ? &endings : &holders;
    SORT(*chosen, compare_name_items);
    return *chosen;
}

bool explain_cvar(const device_view *view, const char *name, explanation *found)
{
    *found = (explanation){0};
    view->source->back_end->report_value_doubts(view, name);
    if (view->source->back_end->explain(view, name, found))
        return true;
    name_list known = view->source->back_end->known_names(view);
    name_list longer = longer_names(view->memory, name, &known);
    const char *meant = longer.count == 1 ? longer.items[0] : nearest_name(name, known.items, known.count);
    finding *unknown = report(view->diags, CODE_UNKNOWN_NAME, NOWHERE, "nothing here names a cvar '%s'%s", name,
                              did_you_mean(view->memory, meant));
    if (longer.count > 1)
        with_cure(view->diags, unknown, "choose from %s", join_names(view->memory, &longer, 6));
    return false;
}
