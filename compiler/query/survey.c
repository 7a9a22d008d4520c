/* Tours the profiles of each platform, and records what the cvars that fit a pattern hold there. */
#include "query/survey.h"

#include "base/caps.h"
#include "query/back_end.h"
#include "query/devices/matching.h"
#include "query/overlays.h"
#include "query/query.h"

typedef struct surveyor {
    const query_source *from;
    const survey_request *request;
    arena *memory;
    survey *found;
    matches devices;
    cohort_list cohorts;
    map cvars_by_name, values_by_key;
    buffer key;
    name_list all_cvars, all_profiles; /* For suggestions. */
} surveyor;

typedef VECTOR(surveyed_cvar *) cvar_list;
typedef VECTOR(surveyed_profile *) profile_list;

/* ---- Values ---- */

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

static const held_value *intern_value(surveyor *job, surveyed_cvar *target, const held_value *held)
{
    const held_value *latest = target->sightings.count > 0 ? LAST(target->sightings).held : NULL;
    if (latest && same_result(latest, held) && same_supplier(latest, held))
        return latest;
    job->key.count = 0;
    buffer_add_format(&job->key, "%s\n%d %d %u %s\n%s\n%s", target->name, held->value != NULL, (int)held->set_by,
                      (unsigned)held->at.line, path_of(held), held->limit ? held->limit : "",
                      held->value ? held->value : "");
    map_slot *slot = map_insert_copy(job->memory, &job->values_by_key, buffer_slice(&job->key));
    if (!slot->pointer) {
        held_value *made = slot->pointer = NEW(job->memory, held_value);
        *made = *held;
        made->name = target->name;
    }
    return slot->pointer;
}

/* `earlier` are the buckets of this profile that were visited before. */
static void record_cvar(surveyor *job, surveyed_cvar *target, const held_value *held, sighting seen, unsigned earlier)
{
    size_t first = target->sightings.count;
    while (first > 0 && target->sightings.items[first - 1].profile == seen.profile)
        first--;
    bool is_first = first == target->sightings.count;
    if (is_first && !held->value)
        return;
    if (is_first && earlier)
        PUSH(job->memory, target->sightings,
             (sighting){seen.profile, intern_value(job, target, &(held_value){0}), earlier});
    for (size_t i = first; i < target->sightings.count; i++) {
        sighting *other = &target->sightings.items[i];
        if (same_result(other->held, held) && (i == first || same_supplier(other->held, held))) {
            other->buckets |= seen.buckets;
            return;
        }
    }
    seen.held = intern_value(job, target, held);
    PUSH(job->memory, target->sightings, seen);
}

/* The cvars of one platform. Only those that the profile at hand may set are gone through for it. */
typedef struct watched_cvars {
    cvar_watch *watch;
    cvar_list surveyed; /* In the watch's order. */
    bool *is_listed;
    VECTOR(size_t) listed;
} watched_cvars;

static void list_changed(arena *memory, watched_cvars *cvars)
{
    EACH(watched_cvar *const, target, cvars->watch->changed) {
        size_t index = (size_t)(*target - cvars->watch->items);
        if (!cvars->is_listed[index])
            PUSH(memory, cvars->listed, index);
        cvars->is_listed[index] = true;
    }
}

static void unlist_unset(watched_cvars *cvars)
{
    size_t kept = 0;
    EACH(const size_t, index, cvars->listed) {
        cvars->is_listed[*index] = cvars->watch->items[*index].held.value != NULL;
        if (cvars->is_listed[*index])
            cvars->listed.items[kept++] = *index;
    }
    cvars->listed.count = kept;
}

static bool survey_profile(surveyor *job, watched_cvars *cvars, const surveyed_profile *visited)
{
    const device_view *view = cvars->watch->view;
    view->source->back_end->report_profile_doubts(view, visited->name);
    unlist_unset(cvars);
    unsigned done = 0;
    for (unsigned turn = 0; turn <= CVC_BUCKET_COUNT; turn++) {
        cvc_bucket bucket = turn == 0 ? CVC_BUCKET_DEFAULT : (cvc_bucket)(turn - 1);
        if (done >> bucket & 1)
            continue;
        unsigned alike = visit_device(cvars->watch, visited->name, bucket);
        if (alike == 0)
            return false;
        list_changed(job->memory, cvars);
        EACH(const size_t, index, cvars->listed)
            record_cvar(job, cvars->surveyed.items[*index], &cvars->watch->items[*index].held,
                        (sighting){visited, NULL, alike}, done);
        done |= alike;
    }
    return true;
}

/* ---- Platforms ---- */

static cvar_list cvars_that_fit(surveyor *job, const device_view *view)
{
    cvar_list cvars = {0};
    map seen = {0};
    name_list names = view->source->back_end->known_names(view);
    EACH(const char *const, name, names) {
        PUSH(job->memory, job->all_cvars, *name);
        if (!name_fits(job->request->pattern, *name) || !map_add(job->memory, &seen, *name))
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

static bool survey_profiles(surveyor *job, device_view *view, const profile_list *profiles)
{
    if (!prepare_for_watch(view))
        return false;
    watched_cvars cvars = {.surveyed = cvars_that_fit(job, view)};
    name_list names = {0};
    EACH(surveyed_cvar *const, target, cvars.surveyed)
        PUSH(job->memory, names, (*target)->name);
    cvars.watch = start_watch(job->memory, view, &names);
    cvars.is_listed = NEW_ARRAY(job->memory, bool, names.count);
    for (size_t i = 0; names.count > 0 && i < profiles->count; i++)
        if (!survey_profile(job, &cvars, profiles->items[i]))
            return false;
    return true;
}

/* Also fills `by_name`. */
static profile_list wanted_profiles(surveyor *job, const device_view *view, map *by_name)
{
    const name_list *wanted = &job->request->profiles;
    listed_profiles all = view->source->back_end->profiles(view);
    profile_list profiles = {0};
    EACH(const listed_profile, item, all) {
        PUSH(job->memory, job->all_profiles, item->name);
        if (wanted->count > 0 && !has_name(wanted, item->name))
            continue;
        PUSH(job->memory, profiles, NEW(job->memory, surveyed_profile));
        *LAST(profiles) = (surveyed_profile){.name = item->name, .platform = view->label.platform};
        map_put(job->memory, by_name, item->name, LAST(profiles));
    }
    EACH(const listed_profile, item, all) {
        surveyed_profile *child = map_get(by_name, item->name);
        if (child) {
            child->parent = map_get(by_name, item->parent);
            child->platform_size = profiles.count;
        }
    }
    return profiles;
}

static void share_out_devices(surveyor *job, const cohort *alike, const map *profiles_by_name)
{
    EACH(const device *const, item, alike->devices) {
        surveyed_profile *owner = map_get(profiles_by_name, (*item)->match.profile_name);
        if (owner) {
            device_count one = count_of_device(&job->devices.fleet, *item);
            add_devices(&owner->devices[(*item)->match.bucket], one);
            add_devices(&job->found->surveyed_devices, one);
        }
    }
}

/* Devices that an overlay aims at get a twin of their profile, with that overlay's entries. */
static bool survey_cohort(surveyor *job, device_view *view, const cohort *aimed_at, const map *profiles_by_name)
{
    profile_list twins = {0};
    map twins_by_name = {0};
    EACH(const device *const, item, aimed_at->devices) {
        const surveyed_profile *own = map_get(profiles_by_name, (*item)->match.profile_name);
        if (!own || map_get(&twins_by_name, own->name))
            continue;
        PUSH(job->memory, twins, NEW(job->memory, surveyed_profile));
        *LAST(twins) = (surveyed_profile){.name = own->name, .platform = own->platform, .twin_of = own};
        map_put(job->memory, &twins_by_name, own->name, LAST(twins));
    }
    share_out_devices(job, aimed_at, &twins_by_name);
    return twins.count == 0 || (lay_overlays(view, &aimed_at->facts) && survey_profiles(job, view, &twins));
}

static bool survey_platform(surveyor *job, platform *target)
{
    device_view *view = view_platform(job->from, target, &(question){0});
    if (!view || (job->from->overlays.count > 0 && !bake_view(view)))
        return false;
    const device_view without_overlays = *view;
    const cohort *not_aimed_at = job->cohorts.items[0];
    if (job->from->overlays.count > 0 && !lay_overlays(view, &not_aimed_at->facts))
        return false;
    map by_name = {0};
    profile_list profiles = wanted_profiles(job, view, &by_name);
    if (profiles.count == 0)
        return true;
    job->found->platform_count++;
    job->found->profile_count += profiles.count;
    share_out_devices(job, not_aimed_at, &by_name);
    bool is_sound = survey_profiles(job, view, &profiles);
    for (size_t i = 1; is_sound && i < job->cohorts.count; i++) {
        *view = without_overlays;
        is_sound = survey_cohort(job, view, job->cohorts.items[i], &by_name);
    }
    return is_sound;
}

/* A list of devices, or an overlay, is of one platform, so only that is surveyed. Empty after reporting why. */
static platform_list wanted_platforms(surveyor *job)
{
    const survey_request *request = job->request;
    question asked = request->asked;
    if (asked.platforms.count == 0)
        asked.platforms = platform_of_overlays(job->memory, &job->from->overlays);
    if (!request->list_path) {
        if (request->device_facts.count == 0)
            note_need_of_facts(&job->from->run->diags, &job->from->overlays, "give a list of devices with --devices");
        return source_platforms(job->from, &asked.platforms);
    }
    asked.other_facts = facts_of_overlays(job->memory, &job->from->overlays);
    if (!choose_profiles(job->from, &asked, request->list_path, &job->devices))
        return (platform_list){0};
    job->found->list_size = job->devices.fleet.devices.count;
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
    surveyor job = {.from = from,
                    .request = request,
                    .memory = &from->run->arena,
                    .found = found,
                    .values_by_key.exact = true,
                    .key.memory = &from->run->arena};
    platform_list platforms = wanted_platforms(&job);
    job.cohorts = cohorts_of(job.memory, &from->overlays, &job.devices.fleet);
    if (!request->list_path)
        job.cohorts.items[0]->facts = request->device_facts;
    EACH(platform *const, target, platforms)
        if (!survey_platform(&job, *target))
            return false;
    SORT(found->cvars, compare_cvars);
    return platforms.count > 0 && from->run->diags.fatal_count == 0 && found_what_was_named(&job);
}

/* ---- Families. They go by parents and lines alone, so a blob answers as its tree does. ---- */

/* Without padding, as it is a key. */
typedef struct family_key {
    uintptr_t owner, value, buckets;
} family_key;

typedef struct counter {
    arena *memory;
    cvar_tally tally;
    map sightings;       /* By profile. */
    map platform_counts; /* By platform: how many of its profiles have the same sighting. */
    map families;        /* By ancestor, or by platform. */
    map values_by_text, counted_profiles;
} counter;

device_count devices_in_buckets(const surveyed_profile *owner, unsigned buckets)
{
    device_count sum = {0};
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        if (has_bucket(buckets, bucket))
            add_devices(&sum, owner->devices[bucket]);
    return sum;
}

static family_key key_of(const void *owner, const sighting *seen)
{
    return (family_key){(uintptr_t)owner, (uintptr_t)seen->held, seen->buckets};
}

static map_slot *slot_of(counter *job, map *table, const void *owner, const sighting *seen)
{
    family_key key = key_of(owner, seen);
    return map_insert_copy(job->memory, table, BYTES_OF(key));
}

/* A blob's parents are only informative, so a chain of them may go round. */
static const surveyed_profile *topmost_alike(const counter *job, const sighting *seen)
{
    const surveyed_profile *top = seen->profile;
    for (size_t depth = 0; top->parent && depth < MAX_INHERITANCE; depth++) {
        family_key key = key_of(top->parent, seen);
        if (!map_find(&job->sightings, BYTES_OF(key)))
            break;
        top = top->parent;
    }
    return top;
}

static value_tally *tally_of_value(counter *job, const char *text)
{
    value_tally *found = MAP_OBJECT(job->memory, &job->values_by_text, cvc_slice_of(text), value_tally);
    if (!found->value) {
        found->value = text;
        PUSH(job->memory, job->tally.values, found);
    }
    return found;
}

static profile_family *family_of(counter *job, value_tally *value, const sighting *seen)
{
    const char *platform_name = seen->profile->platform;
    size_t platform_size = seen->profile->platform_size;
    bool is_whole =
        platform_size > 1 && slot_of(job, &job->platform_counts, platform_name, seen)->number == platform_size;
    const surveyed_profile *ancestor = topmost_alike(job, seen);
    map_slot *slot = slot_of(job, &job->families, is_whole ? (const void *)platform_name : ancestor, seen);
    if (!slot->pointer) {
        profile_family *made = slot->pointer = NEW(job->memory, profile_family);
        *made = (profile_family){.held = seen->held,
                                 .platform = platform_name,
                                 .ancestor = ancestor->name,
                                 .buckets = seen->buckets,
                                 .is_whole_platform = is_whole,
                                 .is_aimed_at = seen->profile->twin_of != NULL};
        PUSH(job->memory, value->families, made);
    }
    return slot->pointer;
}

static void count_sighting(counter *job, const sighting *seen)
{
    sighting own = *seen;
    if (seen->profile->twin_of)
        own.profile = seen->profile->twin_of;
    family_key own_key = key_of(own.profile, seen);
    bool is_like_others = seen->profile->twin_of && map_find(&job->sightings, BYTES_OF(own_key));

    value_tally *value = tally_of_value(job, seen->held->value);
    profile_family *kin = family_of(job, value, is_like_others ? &own : seen);
    device_count devices = devices_in_buckets(seen->profile, seen->buckets);
    const void *const key[] = {value, own.profile};
    value->profile_count += map_add_copy(job->memory, &job->counted_profiles, BYTES_OF(key));
    add_devices(&value->devices, devices);
    add_devices(&kin->devices, devices);
    job->tally.unset_devices.count -= devices.count;
    job->tally.unset_devices.share -= devices.share;
    if (!is_like_others)
        PUSH(job->memory, kin->profiles, seen->profile->name);
}

static int compare_values(const void *one, const void *other)
{
    const value_tally *left = *(value_tally *const *)one;
    const value_tally *right = *(value_tally *const *)other;
    int by_devices = compare_device_counts(left->devices, right->devices);
    if (by_devices != 0)
        return by_devices;
    if (left->profile_count != right->profile_count)
        return left->profile_count < right->profile_count ? 1 : -1;
    return strcmp(left->value, right->value);
}

cvar_tally tally_cvar(arena *memory, const survey *found, const surveyed_cvar *target)
{
    const double rounding_error = 1e-12;
    const map exact = {.exact = true};
    counter job = {memory, {.unset_count = found->profile_count, .unset_devices = found->surveyed_devices},
                   exact,  exact,
                   exact,  exact,
                   exact};
    const surveyed_profile *latest = NULL;
    EACH(const sighting, seen, target->sightings) {
        if (seen->profile->twin_of)
            continue;
        slot_of(&job, &job.sightings, seen->profile, seen);
        slot_of(&job, &job.platform_counts, seen->profile->platform, seen)->number++;
        job.tally.unset_count -= seen->profile != latest;
        job.tally.unset_count += !seen->held->value;
        latest = seen->profile;
    }
    EACH(const sighting, seen, target->sightings)
        if (seen->held->value)
            count_sighting(&job, seen);
    if (job.tally.unset_devices.share < rounding_error)
        job.tally.unset_devices.share = 0;
    SORT(job.tally.values, compare_values);
    return job.tally;
}
