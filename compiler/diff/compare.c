/* Decides which platform of one source is compared with which of the other, and bakes those of a tree. */
#include "diff/compare.h"

#include "base/findings/triage.h"
#include "diff/pair.h"
#include "diff/sources.h"
#include "emit/bake.h"
#include "emit/doubts.h"
#include "model/model.h"

static bool is_compared(const comparison *result, const char *profile_name)
{
    return result->only_profiles.count == 0 || has_name(&result->only_profiles, profile_name) ||
           (result->against && same_name(result->against, profile_name));
}

static diff_side *bake_side(const comparison *result, const model *built)
{
    const cvc_blob *blob = built ? bake_in_memory(built) : NULL;
    if (!blob)
        return NULL;
    EACH(profile *, item, built->platform_profiles)
        if (is_compared(result, (*item)->name))
            warn_of_matching_rules(built, *item);
    return new_side(result->memory, blob, built);
}

/* NULL after reporting why. */
static diff_side *side_for(diagnostics *diags, const comparison *result, diff_source *from, const char *platform_name)
{
    project *opened = from->project;
    diff_side *side = opened ? bake_side(result, build_model(opened, platform_named(opened, platform_name)))
                             : map_get(&from->blobs, platform_name);
    if (side)
        PUSH(result->memory, from->sides, side);
    cvc_profile_info known;
    for (uint32_t i = 0; side && !opened && cvc_blob_profile(side->blob, i, &known) == CVC_OK; i++)
        if (is_compared(result, known.name))
            report_profile_doubts(diags, side->blob, i);
    return side;
}

static bool side_has_profile(const diff_side *side, const char *name)
{
    uint32_t index;
    return cvc_blob_find_profile(side->blob, name, &index) == CVC_OK;
}

/* False after reporting that no platform that was looked at has the profile. */
static bool require_profile(diff_job *job, const diff_source *sources, size_t count, const char *name)
{
    name_list known = {0};
    map seen = {0};
    cvc_profile_info info;
    for (size_t i = 0; i < count; i++)
        EACH(diff_side *const, side, sources[i].sides)
            for (uint32_t at = 0; cvc_blob_profile((*side)->blob, at, &info) == CVC_OK; at++)
                if (map_add(job->memory, &seen, info.name))
                    PUSH(job->memory, known, info.name);
    if (!has_name(&known, name))
        report_unknown(job->diags, NOWHERE, "profile", name, known.items, known.count);
    return has_name(&known, name);
}

static diff_side *blob_with_profile(diff_job *job, diff_source *from, const char *name)
{
    const char *wanted = job->asked.platforms.count > 0 ? LAST(job->asked.platforms) : NULL;
    name_list owners = {0};
    EACH(const char *, item, from->platforms) {
        diff_side *side = map_get(&from->blobs, *item);
        if (wanted && !same_name(wanted, *item))
            continue;
        PUSH(job->memory, from->sides, side);
        if (side_has_profile(side, name))
            PUSH(job->memory, owners, *item);
    }
    if (from->sides.count == 0)
        report_unknown(job->diags, NOWHERE, "platform", wanted, from->platforms.items, from->platforms.count);
    else if (owners.count > 1)
        with_cure(job->diags,
                  report(job->diags, CODE_USAGE, NOWHERE, "which platform? '%s' is on %s", name,
                         join_names(job->memory, &owners, owners.count)),
                  "pass --platform NAME");
    else if (require_profile(job, from, 1, name) && owners.count == 1)
        return map_get(&from->blobs, owners.items[0]);
    return NULL;
}

/* The platform that a profile belongs to. NULL after reporting why. */
static diff_side *side_with_profile(diff_job *job, const comparison *result, diff_source *from, const char *name)
{
    if (!from->project)
        return blob_with_profile(job, from, name);
    question asked = {.platforms = job->asked.platforms};
    const device_view *view =
        choose_one_platform(source_of_project(from->project), &asked, name, "pass --platform NAME");
    diff_side *side = view ? bake_side(result, view->model) : NULL;
    if (side)
        PUSH(job->memory, from->sides, side);
    return side && require_profile(job, from, 1, name) ? side : NULL;
}

static void warn_of_uncompared_textures(diagnostics *diags, const diff_side *before, const diff_side *after)
{
    bool is_first_old = hides_textures(before) && has_textures(after->blob);
    if (!is_first_old && !(hides_textures(after) && has_textures(before->blob)))
        return;
    finding *found = report(diags, CODE_ASSUMED, NOWHERE,
                            "texture groups are not compared: the %s side was baked by a release that left them out",
                            is_first_old ? "first" : "second");
    with_cure(diags, found, "bake it again, or compare with the project that it came from");
}

static void compare_sides(diff_job *job, diff_side *const sides[2])
{
    warn_of_uncompared_textures(job->diags, sides[0], sides[1]);
    if (job->result->only_profiles.count == 0 && same_name(sides[0]->info.platform, sides[1]->info.platform))
        warn_of_saved_settings(job->diags, sides[0], sides[1]);
    compare_platform(job->result, sides[0], sides[1]);
}

static void compare_two_profiles(diff_job *job)
{
    comparison *result = job->result;
    diff_source *sources = job->sources;
    const char *names[2] = {result->only_profiles.items[0], result->against};
    diff_side *sides[2];
    for (size_t i = 0; i < 2; i++) {
        if ((sides[i] = side_with_profile(job, result, &sources[i], names[i])) == NULL)
            return;
        result->labels[i] =
            arena_format(result->memory, "%s on %s, in %s", names[i], sides[i]->info.platform, result->labels[i]);
    }
    compare_sides(job, sides);
}

/* A tree can be read for a platform that it does not list. `all` has those that either side does list. */
static void require_platform(diff_job *job, diff_source sources[2], const name_list *all, const char *wanted)
{
    for (size_t i = 0; i < 2 && job->diags->fatal_count == 0; i++) {
        bool faces_blob = sources[i].project && sources[1 - i].is_one_blob;
        if (has_name(faces_blob ? &sources[i].platforms : all, wanted))
            continue;
        if (!sources[i].project)
            report_unknown(job->diags, NOWHERE, "platform", wanted, all->items, all->count);
        else if (choose_platform(sources[i].project, wanted))
            PUSH(job->memory, sources[i].platforms, wanted);
    }
}

/* Each --platform, or else that of a lone blob or of an overlay, or else all that either side has. */
static name_list platforms_to_compare(diff_job *job, diff_source sources[2])
{
    name_list wanted = {0};
    EACH(const char *, name, job->asked.platforms)
        add_name_once(job->memory, &wanted, *name);
    name_list all = {0};
    for (size_t i = 0; i < 2; i++) {
        if (wanted.count == 0 && sources[i].is_one_blob)
            PUSH(job->memory, wanted, sources[i].platforms.items[0]);
        EACH(const char *, name, sources[i].platforms)
            add_name_once(job->memory, &all, *name);
    }
    SORT(all, compare_name_items);
    if (wanted.count == 0 && job->result->running)
        wanted = platform_of_overlays(job->memory, &job->result->running->overlays[AFTER]);
    if (wanted.count == 0)
        return all;
    SORT(wanted, compare_name_items);
    EACH(const char *, name, wanted)
        require_platform(job, sources, &all, *name);
    return job->diags->fatal_count == 0 ? wanted : (name_list){0};
}

/* One platform's sides. That of a source which lacks the platform is NULL. */
typedef struct paired_sides {
    const char *name;
    diff_side *sides[2];
} paired_sides;

/* False if it is not to be compared. */
static bool open_platform(diff_job *job, paired_sides *both)
{
    const comparison *result = job->result;
    diff_source *sources = job->sources;
    bool is_wanted = result->only_profiles.count == 0;
    for (size_t i = 0; i < 2; i++) {
        const char *name =
            sources[0].is_one_blob && sources[1].is_one_blob ? sources[i].platforms.items[0] : both->name;
        if (!has_name(&sources[i].platforms, name))
            continue;
        if ((both->sides[i] = side_for(job->diags, result, &sources[i], name)) == NULL)
            return false;
        EACH(const char *, profile_name, result->only_profiles)
            is_wanted |= side_has_profile(both->sides[i], *profile_name);
    }
    return is_wanted;
}

static void compare_platforms(diff_job *job)
{
    comparison *result = job->result;
    name_list platforms = platforms_to_compare(job, job->sources);
    VECTOR(paired_sides) wanted = {0};
    EACH(const char *, name, platforms) {
        paired_sides both = {.name = *name};
        if (open_platform(job, &both))
            PUSH(job->memory, wanted, both);
    }
    for (size_t i = 0; i < result->only_profiles.count && job->diags->fatal_count == 0; i++)
        require_profile(job, job->sources, 2, result->only_profiles.items[i]);
    if (job->asked.devices && !has_errors(job->run))
        result->devices = match_both_sides(job);
    EACH(const paired_sides, both, wanted) {
        if (both->sides[0] && both->sides[1])
            compare_sides(job, both->sides);
        else
            note_lone_platform(result, both->name, both->sides[1] != NULL);
    }
}

/* The device as one side has it. NULL after reporting why. */
static const device_view *device_on_side(diff_job *job, const diff_source *from)
{
    if (from->project)
        return choose_device(source_of_project(from->project), &job->device);
    const char *name = from->platforms.items[0];
    if (job->device.platforms.count > 0 && !from->is_one_blob) {
        name = LAST(job->device.platforms);
    } else if (from->platforms.count > 1) {
        with_cure(job->diags, report(job->diags, CODE_USAGE, NOWHERE, "which platform is this device of?"),
                  "pass --platform NAME");
        return NULL;
    }
    const diff_side *side = map_get(&from->blobs, name);
    if (!side)
        report_unknown(job->diags, NOWHERE, "platform", name, from->platforms.items, from->platforms.count);
    return side ? choose_device(source_of_blob(job->run, &(setup){0}, side->blob), &job->device) : NULL;
}

/* Turns the request into one for the device's profile and bucket, which the second side may choose otherwise. */
static bool narrow_to_device(diff_job *job)
{
    /* One list serves both sides, of which the first may be a blob or older than the list. */
    const project *lister = job->sources[AFTER].project ? job->sources[AFTER].project : job->sources[BEFORE].project;
    if (job->device.device && !job->device.device_list && lister)
        job->device.device_list = lister->manifest.devices;
    if (job->running)
        job->device.other_facts = facts_of_overlays(job->memory, &job->running->overlays[AFTER]);
    const device_view *views[SIDES];
    for (int side = AFTER; side >= BEFORE; side--) {
        if ((views[side] = device_on_side(job, &job->sources[side])) == NULL)
            return false;
        job->device.platforms = (name_list){0};
        PUSH(job->memory, job->device.platforms, views[side]->label.platform);
    }
    comparison *result = job->result;
    job->asked.platforms = job->device.platforms;
    job->asked.devices = NULL;
    result->only_profiles = (name_list){0};
    PUSH(job->memory, result->only_profiles, views[BEFORE]->label.profile);
    result->buckets = 1U << views[BEFORE]->bucket;
    if (views[BEFORE]->bucket != views[AFTER]->bucket)
        result->against_bucket = &views[AFTER]->bucket;
    if (!result->against &&
        (result->against_bucket || !same_name(views[BEFORE]->label.profile, views[AFTER]->label.profile)))
        result->against = views[AFTER]->label.profile;
    for (int side = 0; side < SIDES; side++)
        result->labels[side] =
            arena_format(job->memory, "%s, bucket %s", result->labels[side], views[side]->label.bucket);
    if (job->running)
        job->running->facts = views[AFTER]->facts;
    return true;
}

static bool read_request(diff_job *job)
{
    diff_request *asked = &job->asked;
    job->result->only_profiles = asked->profiles;
    job->result->only = asked->only;
    job->result->against = asked->against_profile;
    if (asked->against_profile)
        asked->platforms = last_value_only(job->diags, "platform", &asked->platforms);
    cvc_bucket bucket = CVC_BUCKET_DEFAULT;
    if (asked->bucket && read_bucket(job->diags, asked->bucket, NULL, &bucket))
        job->result->buckets = 1U << bucket;
    bool has_second_side = asked->second_source || asked->base || asked->against_profile ||
                           asked->against_overlays.count > 0 || changes_second_tree(asked);
    bool names_device = asked->device || asked->log;
    job->device = (question){.platforms = asked->platforms,
                             .profile = asked->profiles.count > 0 ? LAST(asked->profiles) : NULL,
                             .bucket = asked->bucket,
                             .facts = asked->facts,
                             .device = asked->device,
                             .device_list = asked->devices};
    if (asked->against_profile && asked->profiles.count != 1 && !names_device)
        report(job->diags, CODE_USAGE, NOWHERE, "--against needs one --profile to compare with");
    else if (asked->against_profile && asked->devices && !asked->device)
        report(job->diags, CODE_USAGE, NOWHERE, "--against compares two profiles, so it cannot go with --devices");
    else if (!has_second_side)
        with_cure(job->diags, report(job->diags, CODE_USAGE, NOWHERE, "there is nothing to compare with"),
                  "give a second SOURCE, or --base REF, or --profile A --against B, or one of --against-engine, "
                  "--against-layer, "
                  "--against-set, --against-hotfix and --against-overlay");
    return (names_device || facts_have_devices(job->diags, &asked->facts, asked->devices)) &&
           job->diags->fatal_count == 0;
}

/* A group stands for its cvar, its levels and its settings, and a texture group for its fields. */
static bool fits_pattern(arena *memory, const char *pattern, const change *changed)
{
    if (is_about_device(changed))
        return true;
    if (changed->kind == CHANGE_TEXTURE) {
        const char *group_name = arena_copy(
            memory, cvc_slice_at(changed->subject, (size_t)(strrchr(changed->subject, '.') - changed->subject)));
        return name_fits(pattern, changed->subject) || name_fits(pattern, group_name);
    }
    if (changed->cvar && name_fits(pattern, changed->cvar))
        return true;
    const char *group_name = changed->kind == CHANGE_GROUP ? changed->subject : changed->group;
    return group_name && changed->kind != CHANGE_STATE && group_fits(memory, pattern, group_name);
}

/* A pattern that matches nothing would pass for "no differences". */
static void keep_what_fits(diff_job *job)
{
    comparison *result = job->result;
    size_t kept = 0;
    EACH(change *const, changed, result->changes)
        if (fits_pattern(job->memory, result->only, *changed))
            result->changes.items[kept++] = *changed;
    result->changes.count = kept;
    if (!fits_any(result->only, &result->all_names))
        report(job->diags, CODE_UNKNOWN_NAME, NOWHERE, "nothing on either side matches '%s'%s", result->only,
               suggest_pattern(job->memory, result->only, &result->all_names));
}

static void compare_opened(diff_job *job)
{
    comparison *result = job->result;
    for (size_t i = 0; i < 2; i++)
        result->labels[i] = source_label(job->memory, &job->sources[i]);
    result->labels[1] = arena_format(job->memory, "%s%s", result->labels[1], preview_text(job->memory, &job->asked));
    if ((job->asked.device || job->asked.log) && !narrow_to_device(job))
        return;
    if (job->running && !job->asked.devices && job->running->facts.count == 0)
        note_need_of_facts(job->diags, &job->running->overlays[AFTER], "give a list of devices with --devices");
    if (result->against)
        compare_two_profiles(job);
    else
        compare_platforms(job);
}

const comparison *compare_sources(session *run, const diff_request *request)
{
    diff_job job = {.run = run,
                    .memory = &run->arena,
                    .diags = &run->diags,
                    .asked = *request,
                    .result = new_comparison(&run->arena)};
    job.result->run = run;
    if (take_running_options(&job) && read_request(&job) && open_sources(&job))
        compare_opened(&job);
    close_sources(&job);
    if (request->only && !has_errors(run))
        keep_what_fits(&job);
    if (has_errors(run))
        return NULL;
    sort_changes(job.result);
    return job.result;
}
