/* Prints which profile each device gets, and by which rule. */
#include "output/answers.h"
#include "output/terminal.h"

static const char *const CHOOSERS[] = {"default", "rule", "fact", "command line", "overlay"};

/* Its place or, in a blob without origins, its number. */
static const char *rule_name(const rulebook *book, uint32_t index)
{
    place at = place_of_rule(book, index);
    return at.file ? short_place_text(book->memory, at) : arena_format(book->memory, "rule %u", (unsigned)index + 1);
}

static const char *reason_text(const rulebook *book, const device *item)
{
    bool is_by_rule = item->match.chosen_by == CVC_CHOSEN_BY_RULE;
    return is_by_rule ? rule_name(book, item->match.rule) : CHOOSERS[item->match.chosen_by];
}

static void print_conditions(const rulebook *book, const rule_trial *trial, const fact_list *facts)
{
    table rows = {0};
    for (uint32_t i = 0; i < trial->condition_count && i <= trial->held; i++)
        PUSH(book->memory, rows,
             (table_row){.cells = {i < trial->held ? "holds" : "fails", condition_text(book, trial->rule, i, facts)},
                         .looks = {i < trial->held ? GREEN : YELLOW}});
    print_table(stdout, &rows, 2);
}

static const char *choice_without_rule(const device *item)
{
    if (item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT)
        return "the default, because there are no rules";
    return item->match.chosen_by == CVC_CHOSEN_BY_FACT ? "named by the fact Profile" : "named on the command line";
}

static void print_later_rules(const matches *found, uint32_t winner)
{
    enum { MOST_LISTED = 3 };
    const rulebook *book = &found->book;
    for (size_t i = 0; i < found->later_rules.count && i < MOST_LISTED; i++) {
        const rule_trial *later = &found->later_rules.items[i];
        print_line(book->memory, stdout, YELLOW, "also fits, but comes later: the rule for %s (%s)", later->profile,
                   rule_name(book, later->rule));
    }
    if (found->later_rules.count > MOST_LISTED)
        printf("and %zu more, which --format json lists\n", found->later_rules.count - MOST_LISTED);
    if (found->later_rules.count > 0 && is_engines_rule(book, winner))
        puts(
            "  The first rule that fits wins. To put yours first, remove the engine's with -MatchProfile=, and add it\n"
            "  again below yours.");
}

void print_match(const matches *found)
{
    const rulebook *book = &found->book;
    const device *item = found->fleet.devices.items;
    arena *memory = book->memory;
    print_line(memory, stdout, BOLD, "%s, bucket %s", item->match.profile_name, cvc_bucket_name(item->match.bucket));
    rule_trial trial;
    if (!telling_rule(book, item, &trial)) {
        puts(choice_without_rule(item));
        return;
    }
    place at = place_of_rule(book, trial.rule);
    if (item->match.chosen_by == CVC_CHOSEN_BY_RULE)
        print_line(memory, stdout, PLAIN, "chosen by %s%s", at.file ? "the rule at " : "", rule_name(book, trial.rule));
    else
        print_line(memory, stdout, PLAIN, "the default, because no rule fits. The nearest selects %s%s", trial.profile,
                   at.file ? arena_format(memory, ", at %s", short_place_text(memory, at)) : "");
    print_conditions(book, &trial, &item->facts);
    print_later_rules(found, trial.rule);
}

static cJSON *add_json_rule(const rulebook *book, cJSON *parent, const char *key, const rule_trial *trial)
{
    cJSON *object = json_object(parent, key);
    json_text(object, "profile", trial->profile);
    json_place(object, place_of_rule(book, trial->rule));
    return object;
}

static void add_json_device(const rulebook *book, cJSON *object, const device *item)
{
    json_text(object, "profile", item->match.profile_name);
    json_text(object, "bucket", cvc_bucket_name(item->match.bucket));
    json_text(object, "chosen_by", CHOOSERS[item->match.chosen_by]);
    rule_trial trial;
    if (!telling_rule(book, item, &trial))
        return;
    if (item->match.chosen_by == CVC_CHOSEN_BY_RULE)
        add_json_rule(book, object, "rule", &trial);
    else
        json_text(add_json_rule(book, object, "nearest_rule", &trial), "failed",
                  condition_text(book, trial.rule, trial.held, &item->facts));
}

void print_match_as_json(const matches *found)
{
    cJSON *root = json_object(NULL, NULL);
    add_json_device(&found->book, root, found->fleet.devices.items);
    cJSON *later_rules = json_array(root, "also_fits");
    EACH(const rule_trial, later, found->later_rules)
        add_json_rule(&found->book, later_rules, NULL, later);
    json_print(found->book.memory, root);
}

static const char *unit_of(const fleet *list)
{
    return list->is_weighted ? "installs" : "devices";
}

static void print_defaulted(const matches *found)
{
    arena *memory = found->book.memory;
    if (found->defaulted.count > 0)
        print_line(memory, stdout, YELLOW, "%zu fall%s to the default: %s of the %s", found->defaulted.count,
                   found->defaulted.count == 1 ? "s" : "", share_text(memory, found->defaulted_share),
                   unit_of(&found->fleet));
}

static void print_summary(const matches *found)
{
    arena *memory = found->book.memory;
    printf("\n%zu device%s, with each profile's share of the %s:\n", found->fleet.devices.count,
           plural(found->fleet.devices.count), unit_of(&found->fleet));
    table rows = {0};
    EACH(const device_group, tally, found->profiles)
        PUSH(memory, rows,
             (table_row){.cells = {arena_format(memory, "%zu", tally->devices.count), tally->name,
                                   share_text(memory, tally->devices.share)}});
    print_table(stdout, &rows, 2);
    print_defaulted(found);
    if (found->idle_rules.count > 0)
        puts("Rules that fit some device but never win:");
    EACH(const idle_rule, idle, found->idle_rules)
        print_line(memory, stdout, PLAIN, "  %s  %s, fits %zu", rule_name(&found->book, idle->trial.rule),
                   idle->trial.profile, idle->fits);
}

static void print_expectations(const matches *found)
{
    size_t expecting = 0;
    EACH(const device, item, found->fleet.devices)
        expecting += item->expected != NULL;
    if (expecting > 0)
        print_line(found->book.memory, stdout, found->unexpected > 0 ? RED : GREEN,
                   "Expected profiles: %zu of %zu met.", expecting - found->unexpected, expecting);
}

static bool has_defaulted(const device *item)
{
    return item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT;
}

/* Those that fall to the default, and then the others; each with the most installs first. */
static int compare_devices(const void *first, const void *second)
{
    const device *left = *(const device *const *)first;
    const device *right = *(const device *const *)second;
    if (has_defaulted(left) != has_defaulted(right))
        return has_defaulted(left) ? -1 : 1;
    if (left->weight > right->weight || left->weight < right->weight)
        return left->weight > right->weight ? -1 : 1;
    return (left > right) - (left < right);
}

/* A rule for its GPU is what a device that falls to the default most often lacks. */
static const char *gpu_remark(arena *memory, const device *item)
{
    const char *remark = "default";
    EACH(const cvc_fact, fact, item->facts)
        if (same_name(fact->name, "GpuFamily") && *fact->text)
            remark = arena_format(memory, "default (GpuFamily %s)", fact->text);
    return remark;
}

void print_matches(const matches *found, bool lists_all)
{
    enum { MOST_LISTED_WHOLE = 100, LISTED_OF_MANY = 25 };
    arena *memory = found->book.memory;
    VECTOR(const device *) ordered = {0};
    EACH(const device, item, found->fleet.devices)
        PUSH(memory, ordered, item);
    SORT(ordered, compare_devices);
    if (!lists_all && ordered.count > MOST_LISTED_WHOLE)
        ordered.count = LISTED_OF_MANY;
    table rows = {0};
    EACH(const device *, next, ordered) {
        const device *item = *next;
        const char *reason = has_defaulted(item) ? gpu_remark(memory, item) : reason_text(&found->book, item);
        PUSH(memory, rows,
             (table_row){.cells = {item->label, item->match.profile_name, cvc_bucket_name(item->match.bucket), reason},
                         .looks = {PLAIN, BOLD, PLAIN, has_defaulted(item) ? YELLOW : DIM}});
    }
    print_table(stdout, &rows, 0);
    if (ordered.count < found->fleet.devices.count)
        print_line(memory, stdout, DIM, "and %zu more, which --all lists", found->fleet.devices.count - ordered.count);
    print_summary(found);
    print_expectations(found);
}

/* Of a fact that is given twice, the later counts. */
static void add_json_facts(cJSON *parent, const fact_list *facts)
{
    cJSON *object = json_object(parent, "facts");
    EACH(const cvc_fact, fact, *facts) {
        cJSON_DeleteItemFromObject(object, fact->name);
        json_text(object, fact->name, fact->text);
    }
}

void print_matches_as_json(const matches *found)
{
    const rulebook *book = &found->book;
    cJSON *root = json_object(NULL, NULL);
    cJSON *devices = json_array(root, "devices");
    EACH(const device, item, found->fleet.devices) {
        cJSON *object = json_object(devices, NULL);
        json_text(object, "device", item->label);
        json_count(object, "line", item->at.line);
        json_text(object, "expected", item->expected);
        json_number(object, "weight", item->weight);
        add_json_device(book, object, item);
        add_json_facts(object, &item->facts);
    }
    cJSON *counts = json_object(root, "devices_per_profile");
    EACH(const device_group, tally, found->profiles)
        json_count(counts, tally->name, tally->devices.count);
    cJSON *shares = json_object(root, "share_per_profile");
    EACH(const device_group, tally, found->profiles)
        json_number(shares, tally->name, tally->devices.share);
    json_names(root, "defaulted", &found->defaulted);
    cJSON *idle_rules = json_array(root, "rules_that_never_win");
    EACH(const idle_rule, idle, found->idle_rules)
        json_count(add_json_rule(book, idle_rules, NULL, &idle->trial), "fits", idle->fits);
    json_count(root, "unexpected", found->unexpected);
    json_print(book->memory, root);
}

void print_matches_as_tsv(const matches *found)
{
    EACH(const device, item, found->fleet.devices) {
        place at = deciding_place(&found->book, item);
        const char *reason = at.file ? place_text(found->book.memory, at) : reason_text(&found->book, item);
        const char *cells[] = {item->match.profile_name, cvc_bucket_name(item->match.bucket), reason, item->label};
        print_tsv_row(stdout, cells, COUNT_OF(cells));
    }
}

static void print_csv_row(arena *memory, const char *first, const char *second, const name_list *cells, size_t width)
{
    buffer row = {.memory = memory};
    for (size_t i = 0; i < width + 2; i++) {
        const char *own = i == 0 ? first : second;
        buffer_add_text(&row, i > 0 ? "," : "");
        if (i < cells->count + 2)
            add_csv_cell(&row, i < 2 ? own : cells->items[i - 2]);
    }
    print_data(stdout, buffer_slice(&row));
    putchar('\n');
}

void print_matches_as_csv(const matches *found)
{
    arena *memory = found->book.memory;
    const name_list *columns = &found->fleet.columns;
    print_csv_row(memory, "ChosenProfile", "ChosenBucket", columns, columns->count);
    EACH(const device, item, found->fleet.devices)
        print_csv_row(memory, item->match.profile_name, cvc_bucket_name(item->match.bucket), &item->cells,
                      columns->count);
}

/* ---- Totals by one column ---- */

/* "Android_Mid", or "Android_Mid (12), Android_Low (3) and 2 more". Empty where it would only repeat the name. */
static const char *profiles_text(arena *memory, const device_group *alike)
{
    enum { MOST_NAMED = 2 };
    if (alike->profiles->count == 1)
        return same_name(alike->profiles->items[0].name, alike->name) ? "" : alike->profiles->items[0].name;
    name_list parts = {0};
    EACH(const device_group, own, *alike->profiles)
        PUSH(memory, parts, arena_format(memory, "%s (%zu)", own->name, own->devices.count));
    return join_names(memory, &parts, MOST_NAMED);
}

void print_totals(const matches *found, const char *column, const device_group_list *groups, bool lists_all)
{
    enum { MOST_LISTED = 150 };
    arena *memory = found->book.memory;
    const fleet *list = &found->fleet;
    size_t shown = lists_all || groups->count <= MOST_LISTED ? groups->count : MOST_LISTED;
    table rows = {0};
    PUSH(memory, rows,
         (table_row){
             {column, "devices", list->is_weighted ? "installs" : "", same_name(column, "profile") ? "" : "profiles"},
             {DIM, DIM, DIM, DIM},
             NULL});
    for (size_t i = 0; i < shown; i++) {
        const device_group *alike = &groups->items[i];
        double share_of_rows = (double)alike->devices.count / (double)list->devices.count;
        PUSH(memory, rows,
             (table_row){{*alike->name ? alike->name : "(none)",
                          arena_format(memory, "%zu (%s)", alike->devices.count, share_text(memory, share_of_rows)),
                          list->is_weighted ? share_text(memory, alike->devices.share) : "",
                          profiles_text(memory, alike)},
                         {BOLD},
                         NULL});
    }
    print_table(stdout, &rows, 0);
    if (shown < groups->count)
        print_line(memory, stdout, DIM, "and %zu more, which --all lists", groups->count - shown);
    printf("\n%zu device%s in %zu group%s\n", list->devices.count, plural(list->devices.count), groups->count,
           plural(groups->count));
    print_defaulted(found);
    print_expectations(found);
}

void print_totals_as_rows(arena *memory, const char *column, const device_group_list *groups, bool as_csv)
{
    const char *header[] = {column, "Devices", "Share", "CommonestProfile"};
    if (as_csv)
        print_csv_cells(header, COUNT_OF(header));
    EACH(const device_group, alike, *groups) {
        const char *cells[] = {alike->name, arena_format(memory, "%zu", alike->devices.count),
                               arena_format(memory, "%.6f", alike->devices.share), alike->profiles->items[0].name};
        if (as_csv)
            print_csv_cells(cells, COUNT_OF(cells));
        else
            print_tsv_row(stdout, cells, COUNT_OF(cells));
    }
}

void print_totals_as_json(const matches *found, const char *column, const device_group_list *groups)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "by", column);
    json_count(root, "device_count", found->fleet.devices.count);
    json_bool(root, "weighted", found->fleet.is_weighted);
    cJSON *array = json_array(root, "groups");
    EACH(const device_group, alike, *groups) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", alike->name);
        json_count(entry, "device_count", alike->devices.count);
        json_number(entry, "share", rounded_share(alike->devices.share));
        cJSON *profiles = json_object(entry, "devices_per_profile");
        EACH(const device_group, own, *alike->profiles)
            json_count(profiles, own->name, own->devices.count);
    }
    json_count(root, "unexpected", found->unexpected);
    json_print(found->book.memory, root);
}
