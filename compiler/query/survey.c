/* Tours the profiles of each platform, and records what the cvars that fit a pattern hold there. */
#include "query/survey.h"

#include "query/back_end.h"
#include "query/devices/matching.h"
#include "query/devices/shares.h"
#include "query/name_pattern.h"
#include "query/overlays.h"
#include "query/query.h"

typedef struct surveyor {
    const query_source *from;
    const survey_request *request;
    arena *memory;
    survey *found;
    matches devices;
    map cvars_by_name, values_by_key;
    name_list all_cvars, all_profiles; /* For suggestions. */
} surveyor;

typedef VECTOR(surveyed_cvar *) cvar_list;
typedef VECTOR(surveyed_profile) profile_list;

/* ---- Values ---- */

static const char *lasting(arena *memory, const char *text)
{
    return text ? arena_copy(memory, cvc_slice_of(text)) : NULL;
}

static bool same_text(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static bool same_result(const held_value *one, const held_value *other)
{
    return one->set_by == other->set_by && same_text(one->value, other->value);
}

static const char *path_of(const held_value *held)
{
    return held->at.file ? held->at.file->path : "";
}

static bool same_supplier(const held_value *one, const held_value *other)
{
    return one->at.line == other->at.line && same_text(path_of(one), path_of(other)) &&
           same_text(one->limit, other->limit);
}

/* `held` may lie in `scratch`. */
static const supplied_value *intern_value(surveyor *job, arena *scratch, surveyed_cvar *target, const held_value *held)
{
    const supplied_value *latest = target->sightings.count > 0 ? LAST(target->sightings).value : NULL;
    if (latest && same_result(&latest->held, held) && same_supplier(&latest->held, held))
        return latest;
    const char *key = arena_format(scratch, "%s\n%d %d %u %s\n%s\n%s", target->name, held->value != NULL,
                                   (int)held->set_by, (unsigned)held->at.line, path_of(held),
                                   held->limit ? held->limit : "", held->value ? held->value : "");
    map_slot *slot = map_insert_copy(job->memory, &job->values_by_key, cvc_slice_of(key));
    if (!slot->pointer) {
        place at = {held->at.file ? source_named(job->memory, lasting(job->memory, path_of(held))) : NULL,
                    held->at.line};
        supplied_value *made = slot->pointer = NEW(job->memory, supplied_value);
        made->held = (held_value){target->name, lasting(job->memory, held->value), held->set_by, at,
                                  lasting(job->memory, held->limit)};
        made->index = target->values.count;
        PUSH(job->memory, target->values, made);
    }
    return slot->pointer;
}

/* `earlier` are the buckets of this profile that were visited before. */
static void record_cvar(surveyor *job, const device_view *view, surveyed_cvar *target, sighting seen, unsigned earlier)
{
    held_value held = {0};
    bool is_set = view->source->back_end->find_value(view, target->name, &held);
    size_t first = target->sightings.count;
    while (first > 0 && target->sightings.items[first - 1].profile == seen.profile)
        first--;
    bool is_first = first == target->sightings.count;
    if (is_first && !is_set)
        return;
    if (is_first && earlier)
        PUSH(job->memory, target->sightings,
             (sighting){seen.profile, intern_value(job, view->memory, target, &(held_value){0}), earlier});
    for (size_t i = first; i < target->sightings.count; i++) {
        sighting *other = &target->sightings.items[i];
        if (same_result(&other->value->held, &held) && (i == first || same_supplier(&other->value->held, &held))) {
            other->buckets |= seen.buckets;
            return;
        }
    }
    seen.value = intern_value(job, view->memory, target, &held);
    PUSH(job->memory, target->sightings, seen);
}

static bool survey_profile(surveyor *job, device_view *view, const surveyed_profile *visited, const cvar_list *cvars)
{
    arena scratch = {0};
    unsigned done = 0;
    unsigned alike = 1;
    view->source->back_end->report_profile_doubts(view, visited->name);
    view->memory = &scratch;
    for (unsigned turn = 0; turn <= CVC_BUCKET_COUNT && alike != 0; turn++) {
        cvc_bucket bucket = turn == 0 ? CVC_BUCKET_DEFAULT : (cvc_bucket)(turn - 1);
        if (done >> bucket & 1)
            continue;
        alike = view->source->back_end->visit(view, visited->name, bucket);
        EACH(surveyed_cvar *const, target, *cvars)
            record_cvar(job, view, *target, (sighting){visited, NULL, alike}, done);
        done |= alike;
    }
    view->memory = job->memory;
    arena_free(&scratch);
    return alike != 0;
}

/* ---- Platforms ---- */

static cvar_list cvars_that_fit(surveyor *job, const device_view *view)
{
    cvar_list cvars = {0};
    map seen = {0};
    name_list names = view->source->back_end->known_names(view);
    EACH(const char *const, name, names) {
        PUSH(job->memory, job->all_cvars, *name);
        if (!name_fits(job->request->pattern, *name) ||
            map_insert(job->memory, &seen, cvc_slice_of(*name))->number++ > 0)
            continue;
        map_slot *slot = map_insert(job->memory, &job->cvars_by_name, cvc_slice_of(*name));
        if (!slot->pointer) {
            PUSH(job->memory, job->found->cvars, NEW(job->memory, surveyed_cvar));
            LAST(job->found->cvars)->name = *name;
            slot->pointer = LAST(job->found->cvars);
        }
        PUSH(job->memory, cvars, slot->pointer);
        view->source->back_end->report_value_doubts(view, *name);
    }
    return cvars;
}

static void share_out_devices(surveyor *job, const map *profiles_by_name)
{
    double total = total_weight(&job->devices.fleet);
    EACH(const device, item, job->devices.fleet.devices) {
        surveyed_profile *owner = map_get(profiles_by_name, item->match.profile_name);
        if (owner && total > 0) {
            owner->shares[item->match.bucket] += item->weight / total;
            job->found->surveyed_share += item->weight / total;
        }
    }
}

static profile_list wanted_profiles(surveyor *job, const device_view *view)
{
    const name_list *wanted = &job->request->profiles;
    listed_profiles all = view->source->back_end->profiles(view);
    profile_list profiles = {.items = NEW_ARRAY(job->memory, surveyed_profile, all.count)};
    map by_name = {0};
    EACH(const listed_profile, item, all) {
        PUSH(job->memory, job->all_profiles, item->name);
        if (wanted->count > 0 && !has_name(wanted, item->name))
            continue;
        profiles.items[profiles.count] = (surveyed_profile){.name = item->name, .platform = view->label.platform};
        map_put(job->memory, &by_name, item->name, &profiles.items[profiles.count++]);
    }
    EACH(const listed_profile, item, all) {
        surveyed_profile *child = map_get(&by_name, item->name);
        if (child) {
            child->parent = map_get(&by_name, item->parent);
            child->platform_size = profiles.count;
        }
    }
    share_out_devices(job, &by_name);
    return profiles;
}

static bool survey_platform(surveyor *job, platform *target)
{
    device_view *view = view_platform(job->from, target, &(question){0});
    if (!view || (job->from->overlays.count > 0 && !lay_overlays(view)))
        return false;
    profile_list profiles = wanted_profiles(job, view);
    if (profiles.count == 0)
        return true;
    if (!view->source->back_end->start_tour(view, job->request->pattern))
        return false;
    job->found->platform_count++;
    job->found->profile_count += profiles.count;
    cvar_list cvars = cvars_that_fit(job, view);
    for (size_t i = 0; cvars.count > 0 && i < profiles.count; i++)
        if (!survey_profile(job, view, &profiles.items[i], &cvars))
            return false;
    return true;
}

/* A list of devices, or an overlay, is of one platform, so only that is surveyed. Empty after reporting why. */
static platform_list wanted_platforms(surveyor *job)
{
    const survey_request *request = job->request;
    question asked = request->asked;
    if (asked.platforms.count == 0)
        asked.platforms = platform_of_overlays(job->memory, &job->from->overlays);
    if (!request->list_path)
        return source_platforms(job->from, &asked.platforms);
    if (!choose_profiles(job->from, &asked, request->list_path, &job->devices))
        return (platform_list){0};
    job->found->device_count = job->devices.fleet.devices.count;
    job->found->is_weighted = job->devices.fleet.is_weighted;
    name_list only = {0};
    PUSH(job->memory, only, cvb_text(job->devices.book.blob, CVB_META, 0, CVB_META_PLATFORM));
    return source_platforms(job->from, &only);
}

static int compare_cvars(const void *one, const void *other)
{
    return compare_names((*(surveyed_cvar *const *)one)->name, (*(surveyed_cvar *const *)other)->name);
}

static bool found_what_was_named(surveyor *job)
{
    diagnostics *diags = &job->from->run->diags;
    const char *pattern = job->request->pattern;
    EACH(const char *const, name, job->request->profiles) {
        if (!has_name(&job->all_profiles, *name)) {
            report_unknown(diags, NOWHERE, "profile", *name, job->all_profiles.items, job->all_profiles.count);
            return false;
        }
    }
    if (job->found->cvars.count == 0)
        report(diags, CODE_UNKNOWN_NAME, NOWHERE, "no cvar here matches '%s'%s", pattern,
               suggest_pattern(job->memory, pattern, &job->all_cvars));
    return job->found->cvars.count > 0;
}

bool survey_cvars(const query_source *from, const survey_request *request, survey *found)
{
    *found = (survey){0};
    surveyor job = {
        .from = from, .request = request, .memory = &from->run->arena, .found = found, .values_by_key.exact = true};
    platform_list platforms = wanted_platforms(&job);
    EACH(platform *const, target, platforms)
        if (!survey_platform(&job, *target))
            return false;
    SORT(found->cvars, compare_cvars);
    return platforms.count > 0 && from->run->diags.fatal_count == 0 && found_what_was_named(&job);
}
