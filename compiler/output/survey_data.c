/* A survey as TSV, CSV and JSON. */
#include "output/survey.h"

#include "output/terminal.h"
#include "query/buckets.h"
#include "query/devices/shares.h"
#include "query/families.h"

enum { PLAIN_COLUMNS = 6, SHARE_SIZE = 16 };

typedef void row_printer(const char *const *cells, size_t count);

static void print_row(const survey *found, const sighting *seen, cvc_bucket bucket, unsigned stands_for,
                      row_printer *print)
{
    const held_value *held = seen->held;
    char share[SHARE_SIZE] = "";
    if (found->device_count > 0)
        snprintf(share, sizeof share, "%.6f", share_of_buckets(seen->profile, stands_for));
    const char *cells[] = {held->name,
                           held->value ? held->value : "",
                           held->value ? cvc_set_by_name(held->set_by) : "",
                           seen->profile->platform,
                           seen->profile->name,
                           cvc_bucket_name(bucket),
                           share};
    print(cells, PLAIN_COLUMNS + (found->device_count > 0));
}

/* Default's row stands for every bucket that is like it. */
static void print_sighting(const survey *found, const sighting *seen, row_printer *print)
{
    bool has_default = seen->buckets >> CVC_BUCKET_DEFAULT & 1;
    if (has_default && seen->held->value)
        print_row(found, seen, CVC_BUCKET_DEFAULT, seen->buckets, print);
    for (unsigned bucket = 0; !has_default && bucket < CVC_BUCKET_COUNT; bucket++)
        if (seen->buckets >> bucket & 1)
            print_row(found, seen, (cvc_bucket)bucket, 1U << bucket, print);
}

static void print_rows(const survey *found, row_printer *print)
{
    EACH(surveyed_cvar *const, target, found->cvars)
        EACH(const sighting, seen, (*target)->sightings)
            print_sighting(found, seen, print);
}

static void print_tsv_cells(const char *const *cells, size_t count)
{
    print_tsv_row(stdout, cells, count);
}

void print_survey_as_tsv(const survey *found)
{
    print_rows(found, print_tsv_cells);
}

void print_survey_as_csv(const survey *found)
{
    static const char *const header[] = {"Name", "Value", "SetBy", "Platform", "Profile", "Bucket", "Share"};
    print_csv_cells(header, PLAIN_COLUMNS + (found->device_count > 0));
    print_rows(found, print_csv_cells);
}

static void add_share(cJSON *object, const survey *found, const char *key, double share)
{
    if (found->device_count > 0)
        json_number(object, key, rounded_share(share));
}

static void add_family(arena *memory, cJSON *entry, const survey *found, const family *kin)
{
    json_text(entry, "set_by", cvc_set_by_name(kin->held->set_by));
    json_place(entry, kin->held->at);
    if (kin->held->limit)
        json_text(entry, "limited_by", kin->held->limit);
    json_text(entry, "platform", kin->platform);
    json_text(entry, "ancestor", kin->is_whole_platform ? NULL : kin->ancestor);
    if (kin->is_aimed_at)
        json_bool(entry, "aimed", true);
    json_names(entry, "profiles", &kin->profiles);
    name_list buckets = bucket_names(memory, kin->buckets);
    json_names(entry, "buckets", &buckets);
    add_share(entry, found, "share", kin->share);
}

static void add_cvar(cJSON *entry, const survey *found, const surveyed_cvar *target)
{
    arena scratch = {0};
    cvar_tally tally = tally_cvar(&scratch, found, target);
    json_text(entry, "name", target->name);
    cJSON *values = json_array(entry, "values");
    EACH(value_tally *const, item, tally.values) {
        cJSON *value = json_object(values, NULL);
        json_text(value, "value", (*item)->value);
        json_count(value, "profile_count", (*item)->profile_count);
        add_share(value, found, "share", (*item)->share);
        cJSON *setters = json_array(value, "setters");
        EACH(family *const, kin, (*item)->families)
            add_family(&scratch, json_object(setters, NULL), found, *kin);
    }
    json_count(entry, "unset_profile_count", tally.unset_count);
    add_share(entry, found, "unset_share", tally.unset_share);
    arena_free(&scratch);
}

void print_survey_as_json(arena *memory, const survey *found)
{
    cJSON *root = json_object(NULL, NULL);
    json_count(root, "platform_count", found->platform_count);
    json_count(root, "profile_count", found->profile_count);
    if (found->device_count > 0) {
        json_count(root, "device_count", found->device_count);
        json_bool(root, "weighted", found->is_weighted);
    }
    cJSON *cvars = json_array(root, "cvars");
    EACH(surveyed_cvar *const, target, found->cvars)
        add_cvar(json_object(cvars, NULL), found, *target);
    json_print(memory, root);
}
