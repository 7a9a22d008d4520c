#include "cli/inputs.h"

#include "base/caps.h"
#include "check/check.h"
#include "emit/bake.h"
#include "emit/doubts.h"
#include "model/facts.h"
#include "project/sections.h"

#define ONLY_PLATFORM "Default"

setup setup_of(const invocation *call, const char *path)
{
    return (setup){
        .source = path,
        .engine = option_value(call, OPT_ENGINE),
        .dialect = option_value(call, OPT_DIALECT),
        .build = option_value(call, OPT_BUILD),
        .target = option_value(call, OPT_TARGET),
        .launch = option_value(call, OPT_LAUNCH),
        .user_settings = option_value(call, OPT_USER_SETTINGS),
        .schemas = call->values[OPT_SCHEMA],
        .layers = call->values[OPT_LAYER],
        .saved = call->values[OPT_SAVED],
        .sets = call->values[OPT_SET],
    };
}

project *open_tree(invocation *call, const char *path)
{
    setup options = setup_of(call, path);
    return open_project(call->run, &options);
}

/* Each platform once, however often and by whichever name it is given. Empty if any is unknown. */
static platform_list named_platforms(project *p, const name_list *names)
{
    platform_list chosen = {0};
    map seen = {0};
    EACH(const char *const, name, *names) {
        platform *named = choose_platform(p, *name);
        if (!named)
            return (platform_list){0};
        if (map_insert(p->memory, &seen, cvc_slice_of(named->name))->number++ == 0)
            PUSH(p->memory, chosen, named);
    }
    return chosen;
}

platform_list chosen_platforms(invocation *call, project *p)
{
    if (option_value(call, OPT_PLATFORM))
        return named_platforms(p, &call->values[OPT_PLATFORM]);
    platform_list chosen = {0};
    name_list names = list_platforms(p);
    if (names.count == 0)
        PUSH(call->memory, names, ONLY_PLATFORM);
    EACH(const char *, item, names)
        PUSH(call->memory, chosen, platform_named(p, *item));
    return chosen;
}

platform_list targets_first(project *p, const platform_list *platforms)
{
    platform_list ordered = {0};
    platform_list others = {0};
    EACH(platform *const, item, *platforms) {
        platform_list *into = is_targeted(p, *item) ? &ordered : &others;
        PUSH(p->memory, *into, *item);
    }
    EACH(platform *const, item, others)
        PUSH(p->memory, ordered, *item);
    return ordered;
}

/* 2 if the profile is of this very platform, 1 if the platform's blob would hold it, and otherwise 0. */
static int claim_on(project *p, platform *candidate, const char *profile_name)
{
    config *profiles = load_config(p, candidate, "DeviceProfiles");
    const platform_entry *entry = manifest_platform(&p->manifest, candidate->name);
    const ini_section *section = config_section(profiles, arena_format(p->memory, "%s" PROFILE_SUFFIX, profile_name));
    const ini_section *own = section;
    for (size_t depth = 0; section && depth < profiles->sections.count; depth++) {
        const ini_record *type = section_last(section, "DeviceType");
        const ini_record *base = section_last(section, "BaseProfileName");
        const char *name = type ? platform_of_device_type(type->value) : NULL;
        if (name)
            return same_name(name, candidate->name) ? 2 : has_name(&candidate->chain, name);
        section = base ? config_section(profiles, arena_format(p->memory, "%s" PROFILE_SUFFIX, base->value)) : NULL;
    }
    bool is_default =
        same_name(profile_name, candidate->name) ||
        (!p->dialect->prefers_default_suffix && same_name(profile_name, engines_default_profile(p, candidate->name))) ||
        (entry && entry->default_profile && same_name(profile_name, entry->default_profile));
    return is_default ? 2 : own != NULL;
}

static void add_profile_names(project *p, platform *candidate, map *seen, name_list *names)
{
    config *profiles = load_config(p, candidate, "DeviceProfiles");
    EACH(ini_section *, section, profiles->sections) {
        const char *name = (*section)->name;
        if (has_suffix(name, PROFILE_SUFFIX) && map_insert(p->memory, seen, cvc_slice_of(name))->number++ == 0)
            PUSH(p->memory, *names, arena_copy(p->memory, cvc_slice_at(name, strlen(name) - strlen(PROFILE_SUFFIX))));
    }
}

/* Narrows the platforms to those with the best claim. False after reporting that no platform knows the profile. */
static bool keep_owners(project *p, platform_list *platforms, const char *profile_name)
{
    platform_list owners = {0};
    for (int wanted = 2; wanted > 0 && owners.count == 0; wanted--)
        EACH(platform *, candidate, *platforms)
            if (claim_on(p, *candidate, profile_name) == wanted)
                PUSH(p->memory, owners, *candidate);
    name_list names = {0};
    map seen = {0};
    for (size_t i = 0; owners.count == 0 && i < platforms->count; i++)
        add_profile_names(p, platforms->items[i], &seen, &names);
    if (owners.count > 0)
        *platforms = owners;
    else if (!has_name(&names, profile_name))
        report_unknown(p->diags, NOWHERE, "profile", profile_name, names.items, names.count);
    return owners.count > 0 || has_name(&names, profile_name);
}

void refuse_several_platforms(invocation *call, const platform_list *platforms, const char *cure)
{
    name_list names = {0};
    EACH(platform *const, candidate, *platforms)
        PUSH(call->memory, names, (*candidate)->name);
    with_cure(call->diags,
              report(call->diags, CODE_USAGE, NOWHERE, "which platform? There are %s",
                     join_names(call->memory, &names, names.count)),
              "%s", cure);
}

model *chosen_model(invocation *call, project *p, const char *profile_name)
{
    keep_last_value(call, OPT_PLATFORM);
    platform_list platforms = chosen_platforms(call, p);
    if (platforms.count == 0 || (platforms.count > 1 && profile_name && !keep_owners(p, &platforms, profile_name)))
        return NULL;
    if (platforms.count == 1)
        return call->diags->fatal_count > 0 ? NULL : build_model(p, platforms.items[0]);
    bool profile_would_do = !profile_name && !option_value(call, OPT_FACT) && command_takes(call->command, OPT_PROFILE);
    refuse_several_platforms(call, &platforms,
                             profile_would_do ? "pass --platform NAME, or --profile NAME" : "pass --platform NAME");
    return NULL;
}

profile *named_profile(model *m, const char *name)
{
    profile *found = find_profile(m, name);
    if (!found) {
        name_list names = {0};
        EACH(profile *, item, m->platform_profiles)
            PUSH(m->memory, names, (*item)->name);
        report_unknown(m->diags, NOWHERE, "profile", name, names.items, names.count);
        return NULL;
    }
    size_t failures = m->diags->fatal_count;
    if (!found->is_on_platform)
        report(m->diags, CODE_ASSUMED, NOWHERE, "'%s' is a profile for %s, but is applied here to the config of %s",
               found->name, found->device_type, m->platform->name);
    prepare_profile(m, found);
    return m->diags->fatal_count == failures ? found : NULL;
}

bool chosen_bucket(invocation *call, cvc_bucket *bucket)
{
    const char *name = option_value(call, OPT_BUCKET);
    const char *launch = option_value(call, OPT_LAUNCH);
    if (!name && launch)
        cvc_text_launch_bucket(cvc_slice_of(launch), bucket);
    if (!name || cvc_bucket_from_name(name, bucket) == CVC_OK)
        return true;
    name_list names = option_choices(call->memory, call->command, OPT_BUCKET);
    report_unknown(call->diags, NOWHERE, "bucket", name, names.items, names.count);
    return false;
}

/* A fact has one value, so a later one of the same name replaces it. */
static void add_fact(invocation *call, fact_list *facts, cvc_fact fact)
{
    EACH(cvc_fact, earlier, *facts) {
        if (!same_name(earlier->name, fact.name))
            continue;
        if (strcmp(earlier->text, fact.text) != 0)
            note_dropped_value(call, OPT_FACT, arena_format(call->memory, "%s=%s", earlier->name, earlier->text),
                               arena_format(call->memory, "%s=%s", fact.name, fact.text));
        *earlier = fact;
        return;
    }
    PUSH(call->memory, *facts, fact);
}

bool given_facts(invocation *call, const cvc_blob *blob, fact_list *facts)
{
    if (option_value(call, OPT_FACT) && option_value(call, OPT_PROFILE)) {
        report(call->diags, CODE_USAGE, NOWHERE, "--fact chooses the profile, so it cannot go with --profile");
        return false;
    }
    name_list known = known_facts(call->memory, blob);
    if (option_value(call, OPT_LAUNCH))
        PUSH(call->memory, *facts, (cvc_fact){"CommandLine", option_value(call, OPT_LAUNCH)});
    EACH(const char *, text, call->values[OPT_FACT]) {
        const char *equals = strchr(*text, '=');
        const char *name =
            plain_fact_name(call->memory, arena_copy(call->memory, cvc_slice_at(*text, (size_t)(equals - *text))));
        if (!has_name(&known, name) && nearest_name(name, known.items, known.count)) {
            report_unknown(call->diags, NOWHERE, "fact", name, known.items, known.count);
            return false;
        }
        if (!fact_fits(name, equals + 1)) {
            report(call->diags, CODE_USAGE, NOWHERE, "the fact %s takes a plain number, not '%s'", name, equals + 1);
            return false;
        }
        if (!has_name(&known, name))
            report(call->diags, CODE_IGNORED_OPTION, NOWHERE, "no rule reads a fact named '%s'", name);
        add_fact(call, facts, (cvc_fact){name, equals + 1});
    }
    return true;
}

bool match_device(invocation *call, const cvc_blob *blob, const fact_list *facts, place at, cvc_match *match)
{
    arena scratch = {0};
    size_t size = cvc_blob_scratch_size(blob);
    cvc_status status =
        cvc_blob_match(blob, facts->items, facts->count, arena_uninitialized(&scratch, size), size, match);
    arena_free(&scratch);
    if (status != CVC_OK)
        report(call->diags, CODE_UNKNOWN_NAME, at,
               "the command line or the fact Profile names a profile that this platform lacks");
    return status == CVC_OK;
}

void warn_of_matching_rules(const model *m, const profile *chosen)
{
    answer_doubt raised = doubt_of_profile(m, chosen);
    if (raised.message)
        with_cure(m->diags, report_doubt(m->diags, raised), "name the fragments with --launch -DPFragments=A,B");
}

void note_matched_profile(diagnostics *diags, const cvc_match *match)
{
    report(diags, CODE_ASSUMED, NOWHERE, "these facts choose profile %s%s", match->profile_name,
           match->chosen_by == CVC_CHOSEN_BY_DEFAULT ? ", the default, because no rule fits" : "");
}

static profile *profile_from_facts(invocation *call, model *m, cvc_bucket *bucket)
{
    const cvc_blob *blob = bake_in_memory(m);
    fact_list facts = {0};
    cvc_match match;
    if (!blob || !given_facts(call, blob, &facts) || !match_device(call, blob, &facts, NOWHERE, &match))
        return NULL;
    *bucket = match.bucket;
    note_matched_profile(m->diags, &match);
    note_if_game_may_choose(m);
    return find_profile(m, match.profile_name);
}

trace *chosen_boot(invocation *call, project *p)
{
    const char *name = option_value(call, OPT_PROFILE);
    cvc_slice launched;
    const char *hint =
        !name && cvc_text_launch_profile(p->launch, &launched) ? arena_copy(call->memory, launched) : name;
    model *m = chosen_model(call, p, hint);
    cvc_bucket bucket = CVC_BUCKET_DEFAULT;
    profile *chosen = NULL;
    if (m && option_value(call, OPT_FACT)) {
        chosen = profile_from_facts(call, m, &bucket);
    } else if (m && name) {
        chosen = named_profile(m, name);
    } else if (m) {
        chosen = m->default_profile;
        if (!hint)
            report(call->diags, CODE_ASSUMED, NOWHERE, "no --profile was given, so this is %s, %s", chosen->name,
                   m->profile_is_forced ? "which dp.Override names" : "the platform's own");
    }
    if (!chosen || !chosen_bucket(call, &bucket))
        return NULL;
    warn_of_matching_rules(m, chosen);
    trace *t = trace_start(m);
    return trace_profile(t, chosen, bucket) ? t : NULL;
}

bool is_blob(const char *path)
{
    if (!path || has_suffix(path, ".cvb"))
        return path != NULL && os_kind_of(path) != OS_FOLDER;
    arena scratch = {0};
    cvc_slice bytes;
    bool too_large;
    bool has_magic = os_kind_of(path) == OS_FILE && !os_read(&scratch, path, MAX_BLOB_SIZE, &bytes, &too_large) &&
                     cvc_text_starts_with(bytes, CVB_MAGIC);
    arena_free(&scratch);
    return has_magic;
}

static bool options_fit_blob(invocation *call, const cvc_blob *blob, place at)
{
    static const option_id tree_only[] = {OPT_ENGINE, OPT_SCHEMA, OPT_LAYER, OPT_SAVED, OPT_TARGET};
    keep_last_value(call, OPT_PLATFORM);
    cvc_blob_info info;
    cvc_blob_describe(blob, &info);
    const struct {
        option_id id;
        const char *baked;
    } fixed[] = {{OPT_PLATFORM, info.platform}, {OPT_BUILD, info.build}, {OPT_DIALECT, info.dialect}};
    size_t failures = call->diags->fatal_count;
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        const char *given = option_value(call, fixed[i].id);
        const char *meant = given && fixed[i].id == OPT_PLATFORM ? platform_of_device_type(given) : NULL;
        if (given && !same_name(given, fixed[i].baked) && !(meant && same_name(meant, fixed[i].baked)))
            report(call->diags, CODE_USAGE, at, "--%s %s contradicts this blob, which was baked for %s",
                   OPTIONS[fixed[i].id].name, given, fixed[i].baked);
    }
    /* With two sources, they are for the other one. */
    for (size_t i = 0; !command_takes(call->command, OPT_AGAINST) && i < COUNT_OF(tree_only); i++) {
        option_id id = tree_only[i];
        if (option_value(call, id))
            report(call->diags, CODE_USAGE, at, "--%s cannot change a blob; give it to `cvarc bake`", OPTIONS[id].name);
    }
    return call->diags->fatal_count == failures;
}

const cvc_blob *open_blob(invocation *call, const char *path)
{
    cvc_slice bytes;
    if (!read_bytes(call->run, path, &bytes))
        return NULL;
    place at = option_place(call->memory, path);
    cvc_blob *blob = NEW(call->memory, cvc_blob);
    cvc_status status = cvc_blob_open(blob, bytes.start, bytes.length);
    if (status != CVC_OK) {
        with_cure(call->diags, report(call->diags, CODE_BAD_BLOB, at, "%s", cvc_status_text(status)),
                  status == CVC_ERR_NEWER ? "use a later cvarc, or bake it again with this one" : "bake it again");
        return NULL;
    }
    if (!options_fit_blob(call, blob, at))
        return NULL;
    report_blob_doubts(call->diags, blob);
    return blob;
}

boot_label label_of_trace(const trace *t)
{
    const model *m = t->model;
    return (boot_label){m->platform->name, t->profile->name, cvc_bucket_name(t->bucket), BUILD_NAMES[m->project->build],
                        m->dialect->name};
}

const char *label_text(arena *memory, const boot_label *label)
{
    return arena_format(memory, "profile %s, bucket %s (%s, %s, %s)", label->profile, label->bucket, label->platform,
                        label->build, label->dialect);
}

cJSON *label_json(const boot_label *label)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "platform", label->platform);
    json_text(root, "profile", label->profile);
    json_text(root, "bucket", label->bucket);
    json_text(root, "build", label->build);
    json_text(root, "dialect", label->dialect);
    return root;
}
