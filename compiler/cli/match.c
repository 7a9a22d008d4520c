#include "cli/commands.h"
#include "cli/inputs.h"
#include "emit/bake.h"
#include "emit/doubts.h"
#include "output/terminal.h"
#include "query/fleet.h"
#include "query/rule_trial.h"

static const char *const CHOOSERS[] = {"default", "rule", "fact", "command line"};

typedef struct idle_rule {
    rule_trial trial;
    size_t fits;
} idle_rule;

typedef struct summary {
    size_t *per_profile;
    name_list defaulted;
    VECTOR(idle_rule) idle_rules;
    size_t unexpected;
} summary;

static place deciding_place(const rulebook *book, const device *item)
{
    return item->match.chosen_by == CVC_CHOSEN_BY_RULE ? place_of_rule(book, item->match.rule) : NOWHERE;
}

static const char *reason_text(const rulebook *book, const device *item)
{
    place at = deciding_place(book, item);
    if (item->match.chosen_by != CVC_CHOSEN_BY_RULE)
        return CHOOSERS[item->match.chosen_by];
    return at.file ? place_text(book->memory, at)
                   : arena_format(book->memory, "rule %u", (unsigned)item->match.rule + 1);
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

static void print_one(const rulebook *book, const device *item)
{
    arena *memory = book->memory;
    rule_trial trial;
    print_line(memory, stdout, BOLD, "%s, bucket %s", item->match.profile_name, cvc_bucket_name(item->match.bucket));
    if (item->match.chosen_by == CVC_CHOSEN_BY_RULE) {
        trial = try_rule(book, item->match.rule, &item->facts);
        print_line(memory, stdout, PLAIN, "chosen by %s%s", deciding_place(book, item).file ? "the rule at " : "",
                   reason_text(book, item));
        print_conditions(book, &trial, &item->facts);
    } else if (item->match.chosen_by != CVC_CHOSEN_BY_DEFAULT) {
        puts(item->match.chosen_by == CVC_CHOSEN_BY_FACT ? "named by the fact Profile" : "named on the command line");
    } else if (nearest_rule(book, &item->facts, &trial)) {
        place at = place_of_rule(book, trial.rule);
        print_line(memory, stdout, PLAIN, "the default, because no rule fits. The nearest selects %s%s%s",
                   trial.profile, at.file ? ", at " : "", at.file ? place_text(memory, at) : "");
        print_conditions(book, &trial, &item->facts);
    } else {
        puts("the default, because there are no rules");
    }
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
    rule_trial trial;
    json_text(object, "profile", item->match.profile_name);
    json_text(object, "bucket", cvc_bucket_name(item->match.bucket));
    json_text(object, "chosen_by", CHOOSERS[item->match.chosen_by]);
    if (item->match.chosen_by == CVC_CHOSEN_BY_RULE) {
        trial = try_rule(book, item->match.rule, &item->facts);
        add_json_rule(book, object, "rule", &trial);
    } else if (item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT && nearest_rule(book, &item->facts, &trial)) {
        json_text(add_json_rule(book, object, "nearest_rule", &trial), "failed",
                  condition_text(book, trial.rule, trial.held, &item->facts));
    }
}

static summary summarise(invocation *call, const rulebook *book, const fleet *all)
{
    summary result = {.per_profile = NEW_ARRAY(call->memory, size_t, cvb_count(book->blob, CVB_PROFILES))};
    idle_rule *rules = NEW_ARRAY(call->memory, idle_rule, book->count);
    bool *has_won = NEW_ARRAY(call->memory, bool, book->count);
    EACH(const device, item, all->devices) {
        result.per_profile[item->match.profile]++;
        if (item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT)
            PUSH(call->memory, result.defaulted, item->label);
        if (item->expected && !same_name(item->expected, item->match.profile_name)) {
            result.unexpected++;
            with_other(report(call->diags, CODE_UNEXPECTED_PROFILE, item->at, "%s gets %s, not %s", item->label,
                              item->match.profile_name, item->expected),
                       deciding_place(book, item), "chosen by");
        }
        for (uint32_t i = item->match.rule; item->match.chosen_by == CVC_CHOSEN_BY_RULE && i < book->count; i++) {
            rules[i].trial = try_rule(book, i, &item->facts);
            rules[i].fits += rules[i].trial.held == rules[i].trial.condition_count;
            has_won[i] |= i == item->match.rule;
        }
    }
    for (uint32_t i = 0; i < book->count; i++)
        if (rules[i].fits > 0 && !has_won[i])
            PUSH(call->memory, result.idle_rules, rules[i]);
    return result;
}

static void print_fleet(const rulebook *book, const fleet *all, const summary *totals)
{
    arena *memory = book->memory;
    table rows = {0};
    EACH(const device, item, all->devices)
        PUSH(memory, rows,
             (table_row){.cells = {item->label, item->match.profile_name, cvc_bucket_name(item->match.bucket),
                                   reason_text(book, item)},
                         .looks = {PLAIN, BOLD, PLAIN, DIM}});
    print_table(stdout, &rows, 0);

    printf("\n%zu device%s:\n", all->devices.count, plural(all->devices.count));
    rows.count = 0;
    cvc_profile_info info;
    for (uint32_t i = 0; cvc_blob_profile(book->blob, i, &info) == CVC_OK; i++)
        if (totals->per_profile[i] > 0)
            PUSH(memory, rows, (table_row){.cells = {arena_format(memory, "%zu", totals->per_profile[i]), info.name}});
    print_table(stdout, &rows, 2);
    if (totals->defaulted.count > 0)
        print_line(memory, stdout, YELLOW, "%zu fall%s to the default: %s", totals->defaulted.count,
                   totals->defaulted.count == 1 ? "s" : "", join_names(memory, &totals->defaulted, 10));
    if (totals->idle_rules.count > 0)
        puts("Rules that fit some device but never win:");
    EACH(const idle_rule, idle, totals->idle_rules) {
        place at = place_of_rule(book, idle->trial.rule);
        print_line(memory, stdout, PLAIN, "  %s  %s, fits %zu",
                   at.file ? place_text(memory, at) : arena_format(memory, "rule %u", (unsigned)idle->trial.rule + 1),
                   idle->trial.profile, idle->fits);
    }
}

static void print_fleet_json(const rulebook *book, const fleet *all, const summary *totals)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *devices = json_array(root, "devices");
    EACH(const device, item, all->devices) {
        cJSON *object = json_object(devices, NULL);
        json_text(object, "device", item->label);
        json_count(object, "line", item->at.line);
        json_text(object, "expected", item->expected);
        add_json_device(book, object, item);
    }
    cJSON *counts = json_object(root, "devices_per_profile");
    cvc_profile_info info;
    for (uint32_t i = 0; cvc_blob_profile(book->blob, i, &info) == CVC_OK; i++)
        if (totals->per_profile[i] > 0)
            json_count(counts, info.name, totals->per_profile[i]);
    json_names(root, "defaulted", &totals->defaulted);
    cJSON *idle_rules = json_array(root, "rules_that_never_win");
    EACH(const idle_rule, idle, totals->idle_rules)
        json_count(add_json_rule(book, idle_rules, NULL, &idle->trial), "fits", idle->fits);
    json_count(root, "unexpected", totals->unexpected);
    json_print(book->memory, root);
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

static void print_rows(const invocation *call, const rulebook *book, const fleet *all)
{
    if (call->format == FORMAT_CSV)
        print_csv_row(call->memory, "ChosenProfile", "ChosenBucket", &all->columns, all->columns.count);
    EACH(const device, item, all->devices) {
        const char *cells[] = {item->match.profile_name, cvc_bucket_name(item->match.bucket), reason_text(book, item),
                               item->label};
        if (call->format == FORMAT_CSV)
            print_csv_row(call->memory, cells[0], cells[1], &item->cells, all->columns.count);
        else
            print_tsv_row(stdout, cells, COUNT_OF(cells));
    }
}

static void print_matches(invocation *call, const rulebook *book, const fleet *all)
{
    summary totals = summarise(call, book, all);
    bool is_fleet = option_value(call, OPT_DEVICES) != NULL;
    if (call->format == FORMAT_TSV || call->format == FORMAT_CSV) {
        print_rows(call, book, all);
    } else if (is_fleet) {
        (call->format == FORMAT_JSON ? print_fleet_json : print_fleet)(book, all, &totals);
    } else if (call->format == FORMAT_JSON) {
        cJSON *root = json_object(NULL, NULL);
        add_json_device(book, root, all->devices.items);
        json_print(call->memory, root);
    } else {
        print_one(book, all->devices.items);
    }
}

exit_code run_match(invocation *call)
{
    const char *path = operand(call, 0);
    const char *list = option_value(call, OPT_DEVICES);
    if (!list && !option_value(call, OPT_FACT)) {
        report(call->diags, CODE_USAGE, NOWHERE,
               "describe a device with --fact NAME=TEXT, or many with --devices FILE");
        return EXIT_CANNOT_RUN;
    }
    bool is_baked = is_blob(path);
    const cvc_blob *blob = is_baked ? open_blob(call, path) : NULL;
    project *p = is_baked ? NULL : open_tree(call, path);
    model *m = p ? chosen_model(call, p, NULL) : NULL;
    blob = m ? bake_in_memory(m) : blob;
    device only = {.label = ""};
    fleet all = {0};
    if (!blob || !given_facts(call, blob, &only.facts) ||
        (list && !read_fleet(call->run, list, blob, &only.facts, &all)))
        return EXIT_FOUND_FAULT;
    if (!list)
        PUSH(call->memory, all.devices, only);

    EACH(device, item, all.devices) {
        if (!match_device(call, blob, &item->facts, item->at, &item->match))
            return EXIT_CANNOT_RUN;
        if (m)
            warn_of_matching_rules(m, find_profile(m, item->match.profile_name));
        else
            report_profile_doubts(call->diags, blob, item->match.profile);
    }
    if (m)
        note_if_game_may_choose(m);
    else
        report_selection_doubts(call->diags, blob);
    rulebook book = open_rulebook(call->memory, blob, m);
    print_matches(call, &book, &all);
    return EXIT_FINE;
}
