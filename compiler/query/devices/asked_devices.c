/* Finds the list that a question means, the platform that it is of, and the row that has a name. */
#include "query/devices/asked_devices.h"

#include "base/near.h"
#include "emit/bake.h"
#include "query/devices/play_export.h"

enum { MOST_CANDIDATES = 12 };

typedef VECTOR(device *) device_refs;

/* ---- A row by its name ---- */

/* May be NULL. */
static const char *cell_under(const fleet *list, const device *item, const char *column)
{
    for (size_t i = 0; i < list->columns.count && i < item->cells.count; i++)
        if (same_name(list->columns.items[i], column) && *item->cells.items[i])
            return item->cells.items[i];
    return NULL;
}

/* Tells apart rows with one label, as a phone's variants have. */
static const char *label_with_line(arena *memory, const device *item)
{
    return arena_format(memory, "%s (line %u)", item->label, (unsigned)item->at.line);
}

/* As people say it: "Google Pixel 8". */
static const char *label_with_maker(arena *memory, const fleet *list, const device *item)
{
    const char *maker = cell_under(list, item, "Brand");
    if (!maker)
        maker = given_text(&item->facts, "DeviceMake");
    return maker ? arena_format(memory, "%s %s", maker, item->label) : item->label;
}

typedef enum likeness { SAME_LABEL, SAME_OTHER_NAME, HOLDS_NAME, UNLIKE } likeness;

static likeness likeness_of(arena *memory, const fleet *list, const device *item, const char *name)
{
    if (same_name(item->label, name))
        return SAME_LABEL;
    const char *full_name = label_with_maker(memory, list, item);
    const char *others[] = {full_name, label_with_line(memory, item), given_text(&item->facts, "DeviceModel"),
                            cell_under(list, item, "Device")};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] && same_name(others[i], name))
            return SAME_OTHER_NAME;
    return name_that_holds(name, &full_name, 1) ? HOLDS_NAME : UNLIKE;
}

/* All that are most like the name, or for NULL every row. */
static device_refs rows_named(arena *memory, const fleet *list, const char *name)
{
    arena scratch = {0};
    device_refs found = {0};
    likeness best = HOLDS_NAME;
    EACH(device, item, list->devices) {
        likeness own = name ? likeness_of(&scratch, list, item, name) : SAME_LABEL;
        if (own < best) {
            best = own;
            found.count = 0;
        }
        if (own == best)
            PUSH(memory, found, item);
    }
    arena_free(&scratch);
    return found;
}

static void report_no_such_device(diagnostics *diags, const fleet *list, const char *name)
{
    name_list labels = {0};
    EACH(const device, item, list->devices)
        PUSH(diags->memory, labels, item->label);
    report_unknown(diags, (place){list->devices.items[0].at.file, 0}, "device", name, labels.items, labels.count);
}

static void report_candidates(diagnostics *diags, const device_refs *rows, const char *name)
{
    map label_counts = {0};
    EACH(device *const, item, *rows)
        map_insert(diags->memory, &label_counts, cvc_slice_of((*item)->label))->number++;
    buffer cure = {.memory = diags->memory};
    buffer_add_text(&cure, "give one of these names:");
    for (size_t i = 0; i < rows->count && i < MOST_CANDIDATES; i++) {
        const device *item = rows->items[i];
        bool is_shared = map_find(&label_counts, cvc_slice_of(item->label))->number > 1;
        const char *gpu = given_text(&item->facts, "GpuFamily");
        buffer_add_format(&cure, "\n'%s' gets %s, bucket %s%s%s",
                          is_shared ? label_with_line(diags->memory, item) : item->label, item->match.profile_name,
                          cvc_bucket_name(item->match.bucket), gpu && *gpu ? ", GPU " : "", gpu ? gpu : "");
    }
    if (rows->count > MOST_CANDIDATES)
        buffer_add_format(&cure, "\nand %zu more", rows->count - MOST_CANDIDATES);
    with_cure(diags,
              report(diags, CODE_UNKNOWN_NAME, (place){rows->items[0]->at.file, 0}, "'%s' could be any of %zu devices",
                     name, rows->count),
              "%s", buffer_text(&cure));
}

/* Variants of one model serve as one if they get the same. The facts that were typed beat the row's. */
static bool keep_named_row(diagnostics *diags, const rulebook *book, const char *name, const fact_list *typed,
                           fleet *list)
{
    device_refs rows = rows_named(diags->memory, list, name);
    if (rows.count == 0) {
        report_no_such_device(diags, list, name);
        return false;
    }
    const device *first = rows.items[0];
    bool is_clear = true;
    EACH(device *const, row, rows) {
        device *item = *row;
        EACH(const cvc_fact, fact, *typed)
            PUSH(diags->memory, item->facts, *fact);
        if (!match_facts(diags, book, &item->facts, item->at, &item->match))
            return false;
        is_clear &= same_name(item->label, first->label) && item->match.profile == first->match.profile &&
                    item->match.bucket == first->match.bucket;
    }
    if (!is_clear) {
        report_candidates(diags, &rows, name);
        return false;
    }
    list->devices.items = rows.items[0];
    list->devices.count = list->devices.capacity = 1;
    list->total_weight = list->devices.items[0].weight = 1;
    list->is_weighted = false;
    return true;
}

bool read_devices(const query_source *from, const question *asked, const rulebook *book, fleet *found)
{
    diagnostics *diags = &from->run->diags;
    device only = {.label = "", .weight = 1};
    if (!read_facts(diags, asked, from->setup.launch, book->blob, &only.facts))
        return false;
    if (!asked->device_list) {
        PUSH(diags->memory, found->devices, only);
        found->total_weight = only.weight;
        return true;
    }
    if (!read_fleet(from->run, asked->device_list, book->blob, &asked->other_facts, &only.facts, found))
        return false;
    if (asked->device)
        return keep_named_row(diags, book, asked->device, &only.facts, found);
    note_if_few_installs(diags, found);
    return true;
}

bool has_logged_rule_facts(const question *asked)
{
    return given_text(&asked->logged_facts, "GpuFamily") != NULL;
}

void note_other_choice(diagnostics *diags, const question *asked, const cvc_match *match)
{
    if (match->chosen_by != CVC_CHOSEN_BY_COMMAND_LINE && !same_name(match->profile_name, asked->logged_profile))
        report_about(diags, CODE_ASSUMED, asked->logged_at, "choice",
                     "this log's device got %s, but these rules give its facts %s", asked->logged_profile,
                     match->profile_name);
}

/* ---- The list, and its platform ---- */

const char *list_of_manifest(const query_source *from)
{
    diagnostics *diags = &from->run->diags;
    const manifest *settings = from->project ? &from->project->manifest : &(manifest){0};
    if (settings->unset_devices_variable)
        report_unset_variable(diags, settings->devices_at, settings->unset_devices_variable);
    else if (!settings->devices)
        with_cure(diags, report(diags, CODE_USAGE, NOWHERE, "there is no list of devices to look in"),
                  "give one with --devices FILE%s", from->project ? ", or as `devices:` in cvarc.yaml" : "");
    return settings->devices;
}

static bool is_play_column(const void *user, const char *name)
{
    (void)user;
    return marks_play_export(name);
}

const char *platform_of_list(session *run, const char *list_path)
{
    source *file = read_source(run, list_path, DECODE_AS_MEANT, NULL);
    bool is_play_export = file && read_csv(&run->diags, file, is_play_column, NULL).count > 0;
    return is_play_export ? "Android" : NULL;
}

/* Any platform will do for saying that the list lacks the name. */
#define NO_SUCH_DEVICE SIZE_MAX
#define OWN_PROFILE_FITS (SIZE_MAX - 1)
#define SOME_PROFILE_FITS (SIZE_MAX - 2) /* TVOS has the rules of IOS, and so takes an iPhone too. */

/* How much a platform's rules have to say about the devices: the most if one fits, or else how many facts they read. */
static size_t claim_of_rules(project *opened, platform *target, const question *asked)
{
    const model *built = build_model(opened, target);
    const cvc_blob *blob = built && built->rules.count > 0 ? bake_in_memory(built) : NULL;
    fleet list = {0};
    if (!blob || !read_fleet(opened->run, asked->device_list, blob, &asked->other_facts, &(fact_list){0}, &list))
        return 0;
    rulebook book = open_rulebook(opened->memory, blob, built);
    device_refs meant = rows_named(opened->memory, &list, asked->device);
    if (meant.count == 0)
        return NO_SUCH_DEVICE;
    size_t claim = 0;
    const char *name;
    for (uint32_t i = 0; cvc_blob_fact(blob, i, &name) == CVC_OK; i++)
        claim += given_text(&meant.items[0]->facts, name) != NULL;
    /* A rule that fits a device without facts says nothing about this one. */
    cvc_match of_no_facts;
    cvc_match match;
    match_facts(opened->diags, &book, &(fact_list){0}, NOWHERE, &of_no_facts);
    EACH(device *const, item, meant) {
        if (!match_facts(opened->diags, &book, &(*item)->facts, NOWHERE, &match) ||
            match.profile == of_no_facts.profile)
            continue;
        const char *owner = platform_of_device_type(cvb_text(blob, CVB_PROFILES, match.profile, CVB_PROFILE_TYPE));
        if (owner && same_name(owner, target->name))
            return OWN_PROFILE_FITS;
        claim = SOME_PROFILE_FITS;
    }
    return claim;
}

/* NULL if no one platform has the best claim. It reads the project again, so that nothing is said of the others. */
static const char *platform_with_rules_for(const query_source *from, const platform_list *platforms,
                                           const question *asked)
{
    session quiet;
    session_start(&quiet);
    quiet.files = from->run->files;
    project *opened = open_project(&quiet, &from->project->setup);
    const char *found = NULL;
    size_t best = 0;
    for (size_t i = 0; opened && best != NO_SUCH_DEVICE && i < platforms->count; i++) {
        const char *name = platforms->items[i]->name;
        size_t claim = claim_of_rules(opened, platform_named(opened, name), asked);
        if (claim >= best) {
            found = claim > best ? name : NULL;
            best = claim;
        }
    }
    session_end(&quiet);
    return found;
}

bool find_list_and_platform(const query_source *from, question *asked)
{
    diagnostics *diags = &from->run->diags;
    if (asked->device && !asked->device_list && has_suffix(asked->device, ".csv")) {
        with_cure(diags, report(diags, CODE_USAGE, NOWHERE, "--device takes the name of one device"),
                  "did you mean --devices %s?", asked->device);
        return false;
    }
    if (asked->device && !asked->device_list && (asked->device_list = list_of_manifest(from)) == NULL)
        return false;
    if (!asked->device_list || !from->project || asked->platforms.count > 0)
        return true;
    platform_list platforms = platforms_named_or_all(from->project, &asked->platforms);
    if (platforms.count < 2)
        return true;
    const char *implied = platform_of_list(from->run, asked->device_list);
    if (!implied && diags->fatal_count == 0)
        implied = platform_with_rules_for(from, &platforms, asked);
    if (implied)
        PUSH(diags->memory, asked->platforms, implied);
    return diags->fatal_count == 0;
}
