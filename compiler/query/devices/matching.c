/* Puts devices to a platform's rules, and sums up the result. */
#include "query/devices/matching.h"

#include "base/caps.h"
#include "query/back_end.h"
#include "query/query.h"

place deciding_place(const rulebook *book, const device *item)
{
    return item->match.chosen_by == CVC_CHOSEN_BY_RULE ? place_of_rule(book, item->match.rule) : NOWHERE;
}

bool telling_rule(const rulebook *book, const device *item, rule_trial *trial)
{
    if (item->match.chosen_by != CVC_CHOSEN_BY_RULE)
        return item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT && nearest_rule(book, &item->facts, trial);
    *trial = try_rule(book, item->match.rule, &item->facts);
    return true;
}

/* ---- Totals ---- */

static device_group *add_to_group(arena *memory, device_group_list *groups, const char *name, device_count one)
{
    size_t index = map_index(memory, &groups->numbers, cvc_slice_of(name));
    if (index == groups->count)
        PUSH(memory, *groups, (device_group){.name = name});
    add_devices(&groups->items[index].devices, one);
    return &groups->items[index];
}

static void count_profiles(matches *found)
{
    arena *memory = found->book.memory;
    EACH(const device, item, found->fleet.devices) {
        device_count one = count_of_device(&found->fleet, item);
        add_to_group(memory, &found->profiles, item->match.profile_name, one);
        if (item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT) {
            PUSH(memory, found->defaulted, item->label);
            found->defaulted_share += one.share;
        }
    }
    SORT(found->profiles, compare_name_items);
}

/* The ancestor just below the platform's own profile, such as Android_High. Failing that, the one just below the root.
 */
static const char *tier_of(const cvc_blob *blob, const cvc_match *match)
{
    const char *platform_name = cvb_text(blob, CVB_META, 0, CVB_META_PLATFORM);
    const char *tier = match->profile_name;
    uint32_t row = match->profile;
    cvc_profile_info info;
    for (size_t depth = 0; depth < MAX_INHERITANCE && cvc_blob_profile(blob, row, &info) == CVC_OK; depth++) {
        if (!*info.parent || same_name(info.name, platform_name))
            break;
        tier = info.name;
        if (cvc_blob_find_profile(blob, info.parent, &row) != CVC_OK)
            break;
    }
    return tier;
}

typedef enum column_kind { BY_PROFILE, BY_BUCKET, BY_FACT, BY_CELL, BY_TIER } column_kind;

typedef struct column_choice {
    const char *name;
    column_kind kind;
    const char *fact;
    size_t cell;
} column_choice;

typedef VECTOR(column_choice) column_choices;

/* Of two with one name the first counts. A fact comes before its column, as it is spelled the same in every row. */
static column_choices columns_of(arena *memory, const fleet *list)
{
    column_choices all = {0};
    map seen = {0};
    PUSH(memory, all, (column_choice){.name = "profile", .kind = BY_PROFILE});
    PUSH(memory, all, (column_choice){.name = "bucket", .kind = BY_BUCKET});
    EACH(const device, item, list->devices) {
        EACH(const cvc_fact, fact, item->facts) {
            if (!map_add(memory, &seen, fact->name))
                continue;
            if (same_name(fact->name, "GpuFamily"))
                PUSH(memory, all, (column_choice){.name = "gpu", .kind = BY_FACT, .fact = fact->name});
            PUSH(memory, all, (column_choice){.name = fact->name, .kind = BY_FACT, .fact = fact->name});
        }
    }
    for (size_t i = 0; i < list->columns.count; i++)
        if (*list->columns.items[i])
            PUSH(memory, all, (column_choice){.name = list->columns.items[i], .kind = BY_CELL, .cell = i});
    PUSH(memory, all, (column_choice){.name = "tier", .kind = BY_TIER});
    return all;
}

/* NULL after reporting why. */
static const column_choice *find_column(diagnostics *diags, const fleet *list, const char *name)
{
    column_choices all = columns_of(diags->memory, list);
    name_list names = {0};
    EACH(const column_choice, choice, all) {
        if (same_name(letters_of(diags->memory, choice->name), letters_of(diags->memory, name)))
            return choice;
        add_name_once(diags->memory, &names, choice->name);
    }
    report_unknown(diags, NOWHERE, "column", name, names.items, names.count);
    return NULL;
}

static const char *text_in_column(const rulebook *book, const column_choice *column, const device *item)
{
    switch (column->kind) {
    case BY_PROFILE:
        return item->match.profile_name;
    case BY_BUCKET:
        return cvc_bucket_name(item->match.bucket);
    case BY_FACT:
        return given_text(&item->facts, column->fact) ? given_text(&item->facts, column->fact) : "";
    case BY_CELL:
        return column->cell < item->cells.count ? item->cells.items[column->cell] : "";
    case BY_TIER:
        return tier_of(book->blob, &item->match);
    }
    return "";
}

static int compare_shares(const void *one, const void *other)
{
    const device_group *left = one;
    const device_group *right = other;
    int order = compare_device_counts(left->devices, right->devices);
    return order != 0 ? order : compare_names(left->name, right->name);
}

bool group_devices(diagnostics *diags, const matches *found, const char *column, device_group_list *groups)
{
    arena *memory = found->book.memory;
    const column_choice *chosen = find_column(diags, &found->fleet, column);
    if (!chosen)
        return false;
    *groups = (device_group_list){0};
    EACH(const device, item, found->fleet.devices) {
        const char *text = text_in_column(&found->book, chosen, item);
        device_group *alike = add_to_group(memory, groups, text, count_of_device(&found->fleet, item));
        if (!alike->profiles)
            alike->profiles = NEW(memory, device_group_list);
        add_to_group(memory, alike->profiles, item->match.profile_name, (device_count){.count = 1});
    }
    EACH(device_group, alike, *groups)
        SORT(*alike->profiles, compare_shares);
    SORT(*groups, compare_shares);
    return true;
}

/* ---- What the devices say about the rules ---- */

static void find_later_rules(matches *found, const device *item)
{
    const rulebook *book = &found->book;
    for (uint32_t i = item->match.rule + 1; item->match.chosen_by == CVC_CHOSEN_BY_RULE && i < book->count; i++) {
        rule_trial trial = try_rule(book, i, &item->facts);
        bool is_news = trial.held == trial.condition_count && !same_name(trial.profile, item->match.profile_name);
        if (is_news && !is_engines_rule(book, i))
            PUSH(book->memory, found->later_rules, trial);
    }
}

/* One row without a fact is that row's fault, but a list without it says nothing at all. */
static void report_missing_column(diagnostics *diags, const matches *found)
{
    const char *name = NULL;
    EACH(const device, item, found->fleet.devices) {
        if (item->match.chosen_by == CVC_CHOSEN_BY_DEFAULT) {
            name = most_needed_fact(&found->book, &item->facts, &item->match);
            break;
        }
    }
    EACH(const device, item, found->fleet.devices) {
        const char *text = given_text(&item->facts, name);
        if (!name || (text && *text))
            return;
    }
    with_cure(diags,
              as_warning(report(diags, CODE_ASSUMED, (place){found->fleet.devices.items[0].at.file, 0},
                                "too few facts: most rules need %s, which no row gives, so devices fall to the default",
                                name)),
              "add a column %s", name);
}

static void find_idle_rules(matches *found)
{
    const rulebook *book = &found->book;
    idle_rule *rules = NEW_ARRAY(book->memory, idle_rule, book->count);
    bool *has_won = NEW_ARRAY(book->memory, bool, book->count);
    EACH(const device, item, found->fleet.devices) {
        if (item->match.chosen_by != CVC_CHOSEN_BY_RULE)
            continue;
        has_won[item->match.rule] = true;
        for (uint32_t i = item->match.rule; i < book->count; i++) {
            rules[i].trial = try_rule(book, i, &item->facts);
            rules[i].fits += rules[i].trial.held == rules[i].trial.condition_count;
        }
    }
    for (uint32_t i = 0; i < book->count; i++)
        if (rules[i].fits > 0 && !has_won[i])
            PUSH(book->memory, found->idle_rules, rules[i]);
}

static void report_unexpected(diagnostics *diags, matches *found)
{
    EACH(const device, item, found->fleet.devices) {
        if (!item->expected || same_name(item->expected, item->match.profile_name))
            continue;
        found->unexpected++;
        with_other(report(diags, CODE_UNEXPECTED_PROFILE, item->at, "%s gets %s, not %s", item->label,
                          item->match.profile_name, item->expected),
                   deciding_place(&found->book, item), "chosen by");
    }
}

bool choose_profiles(const query_source *from, const question *asked, const char *list_path, matches *found)
{
    question narrowed = *asked;
    narrowed.device_list = list_path;
    if (!find_list_and_platform(from, &narrowed))
        return false;
    const device_view *view = choose_one_platform(from, &narrowed, asked->logged_profile, "pass --platform NAME");
    const cvc_blob *rules = view ? from->back_end->rules(view) : NULL;
    if (!rules)
        return false;
    *found = (matches){.book = open_rulebook(view->memory, rules, view->model)};
    if (!read_devices(from, &narrowed, &found->book, &found->fleet))
        return false;
    EACH(device, item, found->fleet.devices) {
        if (!match_facts(view->diags, &found->book, &item->facts, item->at, &item->match))
            return false;
        from->back_end->report_profile_doubts(view, item->match.profile_name);
    }
    const device *first = found->fleet.devices.items;
    if (found->fleet.devices.count == 1)
        report_missing_fact(view->diags, &found->book, &first->facts, &first->match);
    else
        report_missing_column(view->diags, found);
    from->back_end->report_selection_doubts(view);
    return true;
}

bool match_devices(const query_source *from, const question *asked, const char *list_path, matches *found)
{
    if (!choose_profiles(from, asked, list_path, found))
        return false;
    count_profiles(found);
    find_idle_rules(found);
    if (asked->logged_profile)
        note_other_choice(&from->run->diags, asked, &found->fleet.devices.items[0].match);
    if (found->fleet.devices.count == 1)
        find_later_rules(found, found->fleet.devices.items);
    report_unexpected(&from->run->diags, found);
    return true;
}
