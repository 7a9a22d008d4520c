#include "diff/diff.h"

#include "check/triage.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/bake.h"
#include "emit/doubts.h"
#include "output/changes.h"

enum { CHANGES_PER_KIND = 100 };

/* A tree, a blob, or a folder of blobs. */
typedef struct diff_source {
    const char *given; /* NULL for the project around the current folder. */
    const char *path;
    bool is_one_blob;
    project *project;
    name_list platforms;
    map blobs; /* By platform. */
    VECTOR(const diff_side *) sides;
} diff_source;

static bool is_blob_folder(session *run, const char *path)
{
    return os_kind_of(path) == OS_FOLDER && find_by_extension(run, path, ".cvb") && !find_path(run, path, "Config") &&
           !find_path(run, path, "cvarc.yaml") && !find_by_extension(run, path, ".ini") &&
           !find_by_extension(run, path, ".uproject");
}

static void add_blob(invocation *call, diff_source *from, const char *path)
{
    const cvc_blob *blob = open_blob(call, path);
    if (!blob)
        return;
    diff_side *side = new_side(call->memory, blob, NULL);
    if (map_get(&from->blobs, side->info.platform))
        report(call->diags, CODE_USAGE, option_place(call->memory, path),
               "this folder has another blob for %s; name the one to compare", side->info.platform);
    map_put(call->memory, &from->blobs, side->info.platform, side);
    PUSH(call->memory, from->platforms, side->info.platform);
}

static void open_blobs(invocation *call, diff_source *from)
{
    from->is_one_blob = names_blob(call->run, from->path);
    if (from->is_one_blob)
        add_blob(call, from, from->path);
    if (from->is_one_blob || !is_blob_folder(call->run, from->path))
        return;
    /* --platform picks from a folder, so it does not contradict the other blobs there. */
    invocation any_platform = *call;
    any_platform.values[OPT_PLATFORM].count = 0;
    const name_list *names = list_folder(call->run, from->path);
    EACH(const char *const, name, *names)
        if (has_suffix(*name, ".cvb"))
            add_blob(&any_platform, from, path_join(call->memory, from->path, *name));
}

static const diff_side *first_blob(const diff_source *from)
{
    return from->blobs.count > 0 ? map_get(&from->blobs, from->platforms.items[0]) : NULL;
}

/* A tree is read as the build that the other side was baked for, unless --build says otherwise. */
static void open_tree_source(invocation *call, diff_source *from, const diff_source *other, const char *engine)
{
    setup options = setup_of(call, from->given);
    const diff_side *baked = first_blob(other);
    options.engine = engine ? engine : options.engine;
    options.build = !options.build && baked ? baked->info.build : options.build;
    from->project = open_project(call->run, &options);
    invocation any_platform = *call;
    any_platform.values[OPT_PLATFORM].count = 0;
    platform_list all = from->project ? chosen_platforms(&any_platform, from->project) : (platform_list){0};
    EACH(platform *, item, all)
        PUSH(call->memory, from->platforms, (*item)->name);
}

static void refuse_tree_options(invocation *call, const diff_source sources[2])
{
    static const option_id tree_only[] = {OPT_AGAINST_ENGINE, OPT_ENGINE, OPT_SCHEMA, OPT_LAYER,
                                          OPT_SAVED,          OPT_TARGET, OPT_LAUNCH};
    for (size_t i = 0; first_blob(&sources[1]) && i < (first_blob(&sources[0]) ? COUNT_OF(tree_only) : 1); i++)
        if (option_value(call, tree_only[i]))
            report(call->diags, CODE_USAGE, option_place(call->memory, sources[1].path),
                   "--%s cannot change a blob; give it to `cvarc bake`", OPTIONS[tree_only[i]].name);
}

static bool open_sources(invocation *call, diff_source sources[2])
{
    sources[0].given = operand(call, 0);
    sources[1].given = operand(call, 1) ? operand(call, 1) : sources[0].given;
    for (size_t i = 0; i < 2; i++)
        sources[i].path = sources[i].given ? sources[i].given : ".";
    open_blobs(call, &sources[0]);
    open_blobs(call, &sources[1]);
    refuse_tree_options(call, sources);
    if (call->diags->fatal_count > 0)
        return false;
    if (!first_blob(&sources[0]))
        open_tree_source(call, &sources[0], &sources[1], NULL);
    if (!operand(call, 1) && !option_value(call, OPT_AGAINST_ENGINE))
        sources[1] = sources[0];
    else if (!first_blob(&sources[1]))
        open_tree_source(call, &sources[1], &sources[0], option_value(call, OPT_AGAINST_ENGINE));
    return call->diags->fatal_count == 0;
}

static bool is_compared(const comparison *c, const char *profile_name)
{
    return c->only_profiles.count == 0 || has_name(&c->only_profiles, profile_name) ||
           (c->against && same_name(c->against, profile_name));
}

static diff_side *bake_side(const comparison *c, model *m)
{
    const cvc_blob *blob = m ? bake_in_memory(m) : NULL;
    if (!blob)
        return NULL;
    EACH(profile *, item, m->platform_profiles)
        if (is_compared(c, (*item)->name))
            warn_of_matching_rules(m, *item);
    return new_side(c->memory, blob, m);
}

/* NULL after reporting why. */
static diff_side *side_for(diagnostics *diags, const comparison *c, diff_source *from, const char *platform_name)
{
    project *p = from->project;
    diff_side *side =
        p ? bake_side(c, build_model(p, platform_named(p, platform_name))) : map_get(&from->blobs, platform_name);
    if (side)
        PUSH(c->memory, from->sides, side);
    cvc_profile_info known;
    for (uint32_t i = 0; side && !p && cvc_blob_profile(side->blob, i, &known) == CVC_OK; i++)
        if (is_compared(c, known.name))
            report_profile_doubts(diags, side->blob, i);
    return side;
}

static bool side_has_profile(const diff_side *side, const char *name)
{
    uint32_t index;
    return cvc_blob_find_profile(side->blob, name, &index) == CVC_OK;
}

/* False after reporting that no platform that was looked at has the profile. */
static bool require_profile(invocation *call, const diff_source *sources, size_t count, const char *name)
{
    name_list known = {0};
    map seen = {0};
    cvc_profile_info info;
    for (size_t i = 0; i < count; i++)
        EACH(const diff_side *const, side, sources[i].sides)
            for (uint32_t at = 0; cvc_blob_profile((*side)->blob, at, &info) == CVC_OK; at++)
                if (map_insert(call->memory, &seen, cvc_slice_of(info.name))->number++ == 0)
                    PUSH(call->memory, known, info.name);
    if (!has_name(&known, name))
        report_unknown(call->diags, NOWHERE, "profile", name, known.items, known.count);
    return has_name(&known, name);
}

static diff_side *blob_with_profile(invocation *call, diff_source *from, const char *name)
{
    const char *wanted = option_value(call, OPT_PLATFORM);
    name_list owners = {0};
    EACH(const char *, item, from->platforms) {
        diff_side *side = map_get(&from->blobs, *item);
        if (wanted && !same_name(wanted, *item))
            continue;
        PUSH(call->memory, from->sides, side);
        if (side_has_profile(side, name))
            PUSH(call->memory, owners, *item);
    }
    if (from->sides.count == 0)
        report_unknown(call->diags, NOWHERE, "platform", wanted, from->platforms.items, from->platforms.count);
    else if (owners.count > 1)
        with_cure(call->diags,
                  report(call->diags, CODE_USAGE, NOWHERE, "which platform? '%s' is on %s", name,
                         join_names(call->memory, &owners, owners.count)),
                  "pass --platform NAME");
    else if (require_profile(call, from, 1, name) && owners.count == 1)
        return map_get(&from->blobs, owners.items[0]);
    return NULL;
}

/* The platform that a profile belongs to. NULL after reporting why. */
static diff_side *side_with_profile(invocation *call, const comparison *c, diff_source *from, const char *name)
{
    if (!from->project)
        return blob_with_profile(call, from, name);
    question asked = {.platforms = call->values[OPT_PLATFORM]};
    const device_view *view =
        choose_one_platform(source_of_project(from->project), &asked, name, "pass --platform NAME");
    diff_side *side = bake_side(c, view ? view->model : NULL);
    if (side)
        PUSH(call->memory, from->sides, side);
    return side && require_profile(call, from, 1, name) ? side : NULL;
}

static const char *source_label(arena *memory, const diff_source *from)
{
    const project *p = from->project;
    const diff_side *baked = first_blob(from);
    if (!p)
        return baked ? arena_format(memory, "%s (%s, %s)", from->path, baked->info.build, baked->info.dialect) : "";
    return arena_format(memory, "%s (%s, %s%s%s)", from->path, BUILD_NAMES[p->build], p->dialect->name,
                        p->engine.root ? ", engine " : "", p->engine.root ? p->engine.root : "");
}

static void compare_two_profiles(invocation *call, comparison *c, diff_source sources[2])
{
    const char *names[2] = {c->only_profiles.items[0], c->against};
    diff_side *sides[2];
    for (size_t i = 0; i < 2; i++) {
        if ((sides[i] = side_with_profile(call, c, &sources[i], names[i])) == NULL)
            return;
        c->labels[i] = arena_format(c->memory, "%s on %s, in %s", names[i], sides[i]->info.platform, c->labels[i]);
    }
    compare_platform(c, sides[0], sides[1]);
}

/* A tree can be read for a platform that it does not list. `all` has those that either side does list. */
static void require_platform(invocation *call, diff_source sources[2], const name_list *all, const char *wanted)
{
    for (size_t i = 0; i < 2 && call->diags->fatal_count == 0; i++) {
        bool faces_blob = sources[i].project && sources[1 - i].is_one_blob;
        if (has_name(faces_blob ? &sources[i].platforms : all, wanted))
            continue;
        if (!sources[i].project)
            report_unknown(call->diags, NOWHERE, "platform", wanted, all->items, all->count);
        else if (choose_platform(sources[i].project, wanted))
            PUSH(call->memory, sources[i].platforms, wanted);
    }
}

/* Each --platform, or else that of a lone blob, or else all that either side has. */
static name_list platforms_to_compare(invocation *call, diff_source sources[2])
{
    name_list wanted = {0};
    EACH(const char *, name, call->values[OPT_PLATFORM])
        add_name_once(call->memory, &wanted, *name);
    name_list all = {0};
    for (size_t i = 0; i < 2; i++) {
        if (wanted.count == 0 && sources[i].is_one_blob)
            PUSH(call->memory, wanted, sources[i].platforms.items[0]);
        EACH(const char *, name, sources[i].platforms)
            add_name_once(call->memory, &all, *name);
    }
    SORT(all, compare_name_items);
    if (wanted.count == 0)
        return all;
    SORT(wanted, compare_name_items);
    EACH(const char *, name, wanted)
        require_platform(call, sources, &all, *name);
    return call->diags->fatal_count == 0 ? wanted : (name_list){0};
}

static void compare_one_platform(invocation *call, comparison *c, diff_source sources[2], const char *const names[2])
{
    diff_side *sides[2] = {NULL, NULL};
    bool is_wanted = c->only_profiles.count == 0;
    for (size_t i = 0; i < 2; i++) {
        if (!has_name(&sources[i].platforms, names[i]))
            continue;
        if ((sides[i] = side_for(call->diags, c, &sources[i], names[i])) == NULL)
            return;
        EACH(const char *, profile_name, c->only_profiles)
            is_wanted |= side_has_profile(sides[i], *profile_name);
    }
    if (is_wanted && sides[0] && sides[1])
        compare_platform(c, sides[0], sides[1]);
    else if (is_wanted)
        note_lone_platform(c, names[0], sides[1] != NULL);
}

static void compare_sources(invocation *call, comparison *c, diff_source sources[2])
{
    name_list platforms = platforms_to_compare(call, sources);
    EACH(const char *, name, platforms) {
        const char *names[2] = {*name, *name};
        for (size_t i = 0; i < 2 && sources[0].is_one_blob && sources[1].is_one_blob; i++)
            names[i] = sources[i].platforms.items[0];
        compare_one_platform(call, c, sources, names);
    }
    for (size_t i = 0; i < c->only_profiles.count && call->diags->fatal_count == 0; i++)
        require_profile(call, sources, 2, c->only_profiles.items[i]);
}

static bool read_request(invocation *call, comparison *c)
{
    cvc_bucket bucket = CVC_BUCKET_DEFAULT;
    c->only_profiles = call->values[OPT_PROFILE];
    c->against = option_value(call, OPT_AGAINST);
    if (c->against)
        keep_last_value(call, OPT_PLATFORM);
    if (option_value(call, OPT_BUCKET) && read_bucket(call->diags, option_value(call, OPT_BUCKET), NULL, &bucket))
        c->buckets = 1U << bucket;
    if (c->against && c->only_profiles.count != 1)
        report(call->diags, CODE_USAGE, NOWHERE, "--against needs one --profile to compare with");
    else if (!operand(call, 1) && !c->against && !option_value(call, OPT_AGAINST_ENGINE))
        with_cure(call->diags, report(call->diags, CODE_USAGE, NOWHERE, "there is nothing to compare with"),
                  "give a second SOURCE, or --profile A --against B, or --against-engine DIR");
    return call->diags->fatal_count == 0;
}

static void print_result(const invocation *call, const comparison *c)
{
    size_t most = option_value(call, OPT_ALL) ? SIZE_MAX : CHANGES_PER_KIND;
    if (call->format == FORMAT_JSON)
        print_changes_as_json(c);
    else if (call->format == FORMAT_MARKDOWN)
        print_changes_as_markdown(c, most);
    else
        print_changes(c, most);
}

static exit_code run_diff(invocation *call)
{
    comparison *c = new_comparison(call->memory);
    diff_source sources[2] = {0};
    if (!read_request(call, c) || !open_sources(call, sources))
        return EXIT_CANNOT_RUN;
    for (size_t i = 0; i < 2; i++)
        c->labels[i] = source_label(call->memory, &sources[i]);
    if (c->against)
        compare_two_profiles(call, c, sources);
    else
        compare_sources(call, c, sources);
    /* Exit code 1 means "different", so a fault in the input must not give it. */
    if (has_errors(call->run))
        return EXIT_CANNOT_RUN;
    sort_changes(c);
    print_result(call, c);
    return c->changes.count > 0 ? EXIT_FOUND_FAULT : EXIT_FINE;
}

const command DIFF_COMMAND = {
    .name = "diff",
    .operands = "[SOURCE [SOURCE]]",
    .summary = "list what differs between two trees, blobs, engines or profiles",
    .details = "Compares effective values on every platform, profile and bucket, and also levels and device rules. A "
               "SOURCE may be a tree, a blob or a folder of blobs. One is enough with --against or --against-engine. "
               "Exits with 0 if they are the same, 1 if they differ, and 2 for any error.",
    .example = "cvarc diff Before After --format markdown",
    .most_operands = 2,
    .options = {TAKES_TREE_OPTIONS, TAKES(PROFILE), TAKES(AGAINST), TAKES(AGAINST_ENGINE), TAKES(BUCKET), TAKES(ALL)},
    .formats = {PRINTS(JSON), PRINTS(MARKDOWN)},
    .run = run_diff,
    .repeating = {TAKES(PLATFORM), TAKES(PROFILE)},
};
