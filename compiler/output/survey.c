/* Prints a survey: for people, and as rows or JSON. */
#include "output/answers.h"
#include "output/terminal.h"
#include "query/devices/fleet.h"

/* ---- For people ---- */

enum { MOST_LINES = 8, MOST_FAMILIES = 4, MOST_PLATFORMS = 4, LONGEST_VALUE = 60 };

/* Families that read the same, on several platforms. */
typedef struct phrase {
    const char *profiles;
    name_list platforms;
} phrase;

/* The families that have a value from one line, in the same buckets. */
typedef struct supplier {
    const profile_family *first;
    VECTOR(phrase *) phrases;
    map phrases_by_text;
    size_t profile_count;
    device_count devices;
} supplier;

typedef VECTOR(supplier *) supplier_list;

typedef struct survey_printer {
    arena *memory;
    const survey *found;
    bool lists_all;
} survey_printer;

static const char *profiles_text(arena *memory, const profile_family *kin)
{
    if (kin->is_whole_platform)
        return "every profile";
    if (kin->is_aimed_at)
        return arena_format(memory, "%s, where an overlay's rule fits", kin->ancestor);
    size_t below = kin->profiles.count - 1;
    return below > 0 ? arena_format(memory, "%s and %zu below it", kin->ancestor, below) : kin->ancestor;
}

static void add_family(arena *memory, supplier *line, const profile_family *kin)
{
    const char *text = profiles_text(memory, kin);
    phrase *said = map_get(&line->phrases_by_text, text);
    if (!said) {
        said = NEW(memory, phrase);
        said->profiles = text;
        map_put(memory, &line->phrases_by_text, text, said);
        PUSH(memory, line->phrases, said);
    }
    add_name_once(memory, &said->platforms, kin->platform);
    line->profile_count += kin->profiles.count;
    add_devices(&line->devices, kin->devices);
}

static int compare_suppliers(const void *one, const void *other)
{
    const supplier *left = *(supplier *const *)one;
    const supplier *right = *(supplier *const *)other;
    int by_devices = compare_device_counts(left->devices, right->devices);
    if (by_devices != 0)
        return by_devices;
    if (left->profile_count != right->profile_count)
        return left->profile_count < right->profile_count ? 1 : -1;
    int order = compare_names(left->first->ancestor, right->first->ancestor);
    return order != 0 ? order : compare_names(left->first->platform, right->first->platform);
}

static supplier_list suppliers_of(arena *memory, const value_tally *value)
{
    supplier_list lines = {0};
    map by_key = {.exact = true};
    EACH(profile_family *const, kin, value->families) {
        const uintptr_t key[] = {(uintptr_t)(*kin)->held, (*kin)->buckets};
        map_slot *slot = map_insert_copy(memory, &by_key, BYTES_OF(key));
        if (!slot->pointer) {
            PUSH(memory, lines, NEW(memory, supplier));
            LAST(lines)->first = *kin;
            slot->pointer = LAST(lines);
        }
        add_family(memory, slot->pointer, *kin);
    }
    SORT(lines, compare_suppliers);
    return lines;
}

static const char *who_text(const survey_printer *out, const supplier *line)
{
    buffer text = {.memory = out->memory};
    size_t shown = out->lists_all || line->phrases.count <= MOST_FAMILIES ? line->phrases.count : MOST_FAMILIES - 1;
    for (size_t i = 0; i < shown; i++) {
        const phrase *said = line->phrases.items[i];
        buffer_add_format(&text, "%s%s", i > 0 ? "; " : "", said->profiles);
        if (said->platforms.count < out->found->platform_count)
            buffer_add_format(
                &text, " (%s)",
                join_names(out->memory, &said->platforms, out->lists_all ? said->platforms.count : MOST_PLATFORMS));
    }
    if (shown < line->phrases.count)
        buffer_add_format(&text, "; %zu profiles in all", line->profile_count);
    if (line->first->buckets != CVB_ALL_BUCKETS)
        buffer_add_format(&text, ", %s", buckets_text(out->memory, line->first->buckets));
    return buffer_text(&text);
}

static table_row row_of(const survey_printer *out, const supplier *line)
{
    const held_value *held = line->first->held;
    const char *line_text = held->at.file ? short_place_text(out->memory, held->at) : "";
    const char *limit = held->limit ? arena_format(out->memory, "(%s)", held->limit) : NULL;
    return (table_row){{cvc_set_by_name(held->set_by), line_text, who_text(out, line)}, {CYAN, DIM, PLAIN}, limit};
}

static void print_heading(const survey_printer *out, const char *value, size_t profile_count, device_count devices)
{
    buffer text = {.memory = out->memory};
    buffer_add_format(&text, "%s on %zu profile%s", value, profile_count, plural(profile_count));
    if (out->found->list_size > 0)
        buffer_add_format(
            &text, out->found->is_weighted ? ", %s of installs (%zu of %zu devices)" : ", %s of devices (%zu of %zu)",
            share_text(out->memory, devices.share), devices.count, out->found->list_size);
    print_wrapped(out->memory, 2, YELLOW, buffer_text(&text));
}

static void print_value(const survey_printer *out, const value_tally *value)
{
    const char *text = clipped(out->memory, value->value, out->lists_all ? strlen(value->value) : LONGEST_VALUE);
    print_heading(out, arena_format(out->memory, "= %s", *text ? text : "\"\""), value->profile_count, value->devices);
    supplier_list lines = suppliers_of(out->memory, value);
    size_t shown = out->lists_all || lines.count <= MOST_LINES ? lines.count : MOST_LINES - 1;
    table rows = {0};
    for (size_t i = 0; i < shown; i++)
        PUSH(out->memory, rows, row_of(out, lines.items[i]));
    print_fitted_table(out->memory, &rows, 4);
    if (shown < lines.count)
        printf("    ... and from %zu more lines, which --all lists\n", lines.count - shown);
}

static void print_cvar(const survey_printer *out, const surveyed_cvar *target)
{
    cvar_tally tally = tally_cvar(out->memory, out->found, target);
    print_line(out->memory, stdout, BOLD, "%s", target->name);
    EACH(value_tally *const, value, tally.values)
        print_value(out, *value);
    if (tally.unset_count > 0)
        print_heading(out, "not set", tally.unset_count, tally.unset_devices);
    putchar('\n');
}

static void print_summary(arena *memory, const survey *found, size_t set_count)
{
    buffer text = {.memory = memory};
    buffer_add_format(&text, "%zu cvar%s set", set_count, plural(set_count));
    if (set_count > 0 && set_count < found->cvars.count)
        buffer_add_format(&text, ", and %zu more that no profile sets", found->cvars.count - set_count);
    buffer_add_format(&text, "; looked at %zu profile%s on %zu platform%s", found->profile_count,
                      plural(found->profile_count), found->platform_count, plural(found->platform_count));
    if (found->list_size > 0)
        buffer_add_format(&text, ", and %zu device%s%s", found->list_size, plural(found->list_size),
                          found->is_weighted ? " weighted by install base" : "");
    print_wrapped(memory, 0, DIM, buffer_text(&text));
}

void print_survey(const survey *found, bool lists_all)
{
    arena scratch = {0};
    const survey_printer out = {&scratch, found, lists_all};
    size_t set_count = 0;
    EACH(surveyed_cvar *const, target, found->cvars)
        set_count += (*target)->sightings.count > 0;
    EACH(surveyed_cvar *const, target, found->cvars) {
        if ((*target)->sightings.count > 0 || set_count == 0 || lists_all)
            print_cvar(&out, *target);
        arena_free(&scratch);
    }
    print_summary(&scratch, found, set_count);
    arena_free(&scratch);
}

/* ---- For machines ---- */

enum { PLAIN_COLUMNS = 6, SHARE_SIZE = 16 };

typedef void row_printer(const char *const *cells, size_t count);

static void print_row(const survey *found, const sighting *seen, cvc_bucket bucket, unsigned stands_for,
                      row_printer *print)
{
    const held_value *held = seen->held;
    char share[SHARE_SIZE] = "";
    if (found->list_size > 0)
        snprintf(share, sizeof share, "%.6f", devices_in_buckets(seen->profile, stands_for).share);
    const char *cells[] = {held->name,
                           held->value ? held->value : "",
                           held->value ? cvc_set_by_name(held->set_by) : "",
                           seen->profile->platform,
                           seen->profile->name,
                           cvc_bucket_name(bucket),
                           share};
    print(cells, PLAIN_COLUMNS + (found->list_size > 0));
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
    print_csv_cells(header, PLAIN_COLUMNS + (found->list_size > 0));
    print_rows(found, print_csv_cells);
}

static void add_share(cJSON *object, const survey *found, const char *prefix, device_count devices)
{
    if (found->list_size == 0)
        return;
    char key[sizeof "unset_device_count"];
    snprintf(key, sizeof key, "%sshare", prefix);
    json_number(object, key, rounded_share(devices.share));
    snprintf(key, sizeof key, "%sdevice_count", prefix);
    json_count(object, key, devices.count);
}

static void add_json_family(arena *memory, cJSON *entry, const survey *found, const profile_family *kin)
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
    add_share(entry, found, "", kin->devices);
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
        add_share(value, found, "", (*item)->devices);
        cJSON *setters = json_array(value, "setters");
        EACH(profile_family *const, kin, (*item)->families)
            add_json_family(&scratch, json_object(setters, NULL), found, *kin);
    }
    json_count(entry, "unset_profile_count", tally.unset_count);
    add_share(entry, found, "unset_", tally.unset_devices);
    arena_free(&scratch);
}

void print_survey_as_json(arena *memory, const survey *found)
{
    cJSON *root = json_object(NULL, NULL);
    json_count(root, "platform_count", found->platform_count);
    json_count(root, "profile_count", found->profile_count);
    if (found->list_size > 0) {
        json_count(root, "device_count", found->list_size);
        json_bool(root, "weighted", found->is_weighted);
    }
    cJSON *cvars = json_array(root, "cvars");
    EACH(surveyed_cvar *const, target, found->cvars)
        add_cvar(json_object(cvars, NULL), found, *target);
    json_print(memory, root);
}
