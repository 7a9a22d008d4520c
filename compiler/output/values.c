/* Prints what a device gets: its cvars, and why one of them has its value. */
#include "output/answers.h"
#include "output/terminal.h"

/* ---- Which boot an answer is about ---- */

const char *label_text(arena *memory, const boot_label *label)
{
    buffer text = {.memory = memory};
    buffer_add_format(&text, "profile %s, bucket %s", label->profile, label->bucket);
    EACH(const char *const, name, label->states)
        buffer_add_format(&text, ", state %s", *name);
    EACH(const char *const, path, label->overlays)
        buffer_add_format(&text, ", overlay %s", *path);
    buffer_add_format(&text, " (%s, %s, %s)", label->platform, label->build, label->dialect);
    return buffer_text(&text);
}

const char *with_short_places(arena *memory, const boot_label *label, const char *text)
{
    if (!text || !label->engine_root)
        return text;
    const char *prefix = arena_format(memory, " %s", path_join(memory, label->engine_root, ""));
    buffer shortened = {.memory = memory};
    for (const char *found; prefix[1] && (found = strstr(text, prefix)) != NULL; text = found + strlen(prefix))
        buffer_add_format(&shortened, "%.*s Engine/", (int)(found - text), text);
    buffer_add_text(&shortened, text);
    return buffer_text(&shortened);
}

static void add_names_if_any(cJSON *root, const char *key, const name_list *names)
{
    cJSON *array = names->count > 0 ? json_array(root, key) : NULL;
    EACH(const char *const, name, *names)
        json_text(array, NULL, *name);
}

cJSON *label_json(const boot_label *label)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "platform", label->platform);
    json_text(root, "profile", label->profile);
    json_text(root, "bucket", label->bucket);
    json_text(root, "build", label->build);
    json_text(root, "dialect", label->dialect);
    add_names_if_any(root, "states", &label->states);
    add_names_if_any(root, "overlays", &label->overlays);
    return root;
}

/* ---- Every cvar ---- */

void print_values(arena *memory, const boot_label *label, const value_list *values)
{
    table rows = {0};
    EACH(const held_value, item, *values) {
        const char *where = item->at.file ? short_place_text(memory, item->at) : "";
        if (item->limit)
            where = arena_format(memory, "%s%s(%s)", where, *where ? " " : "", item->limit);
        PUSH(memory, rows,
             (table_row){.cells = {item->name, item->value, cvc_set_by_name(item->set_by), where},
                         .looks = {PLAIN, BOLD, CYAN, DIM}});
    }
    print_table(stdout, &rows, 0);
    print_line(memory, stdout, DIM, "%zu cvar%s on %s", values->count, plural(values->count),
               label_text(memory, label));
}

void print_values_as_tsv(const value_list *values)
{
    EACH(const held_value, item, *values)
        print_tsv_row(stdout, (const char *[]){item->name, item->value, cvc_set_by_name(item->set_by)}, 3);
}

void print_values_as_json(arena *memory, const boot_label *label, const value_list *values)
{
    cJSON *root = label_json(label);
    cJSON *array = json_array(root, "cvars");
    EACH(const held_value, item, *values) {
        cJSON *entry = json_cvar(array, item->name, item->value, item->set_by, item->at);
        if (item->limit)
            json_text(entry, "limited_by", item->limit);
    }
    json_print(memory, root);
}

/* ---- One cvar ---- */

enum { LONGEST_VALUE = 48, MOST_ELSEWHERE = 12 };

static const contender *winner_in(const explanation *answer)
{
    return answer->sets.count > 0 && !answer->sets.items[0].reason ? answer->sets.items : NULL;
}

static void add_json_contender(cJSON *entry, const contender *item)
{
    json_text(entry, "value", item->value);
    json_text(entry, "set_by", item->set_by);
    json_place(entry, item->at);
    json_text(entry, "route", item->route);
    json_text(entry, "reason", item->reason);
}

static void add_json_limits(cJSON *root, const explanation *answer)
{
    cJSON *limits = answer->limits.count > 0 ? json_array(root, "limits") : NULL;
    EACH(const held_limit, item, answer->limits) {
        cJSON *entry = json_object(limits, NULL);
        json_text(entry, "kind", item->kind == LIST_MIN ? "min" : "max");
        json_text(entry, "value", item->value);
        json_place(entry, item->at);
        json_text(entry, "route", item->route);
        json_bool(entry, "decides", item->decides);
    }
}

void print_explanation_as_json(arena *memory, const boot_label *label, const explanation *answer)
{
    const contender *winner = winner_in(answer);
    cJSON *root = label_json(label);
    json_text(root, "name", answer->name);
    json_text(root, "value", winner ? winner->value : NULL);
    json_text(root, "set_by", winner ? winner->set_by : NULL);
    json_text(root, "default", answer->default_text);
    if (winner)
        add_json_contender(json_object(root, "winner"), winner);
    else
        json_text(root, "winner", NULL);
    cJSON *losers = json_array(root, "losers");
    EACH(const contender, item, answer->sets)
        if (item != winner)
            add_json_contender(json_object(losers, NULL), item);
    cJSON *elsewhere = json_array(root, "elsewhere");
    EACH(const contender, item, answer->mentions.elsewhere)
        add_json_contender(json_object(elsewhere, NULL), item);
    json_count(root, "lines_in_other_profiles", answer->mentions.in_other_profiles);
    if (answer->mentions.afterwards)
        json_text(root, "afterwards", answer->mentions.afterwards);
    add_json_limits(root, answer);
    json_print(memory, root);
}

static void print_sets(arena *memory, const boot_label *label, const explanation *answer)
{
    table rows = {0};
    EACH(const contender, item, answer->sets) {
        const char *where = item->at.file ? short_place_text(memory, item->at) : "";
        const char *why = item->route;
        if (item->reason)
            why = arena_format(memory, "%s%s%s", item->route, *item->route ? ": " : "", item->reason);
        PUSH(memory, rows,
             (table_row){{item->reason ? "loses" : "wins", clipped(memory, item->value, LONGEST_VALUE),
                          item->set_by ? item->set_by : "", where},
                         {item->reason ? YELLOW : GREEN, BOLD, CYAN},
                         *why ? with_short_places(memory, label, why) : NULL});
    }
    if (rows.count > 0)
        putchar('\n');
    print_table(stdout, &rows, 2);
}

/* The one that decides is among the sets. */
static void print_other_limits(arena *memory, const explanation *answer)
{
    table rows = {0};
    EACH(const held_limit, item, answer->limits)
        if (!item->decides)
            PUSH(memory, rows,
                 (table_row){.cells = {clipped(memory, item->value, LONGEST_VALUE),
                                       item->at.file ? short_place_text(memory, item->at) : "", item->route},
                             .looks = {BOLD, PLAIN, DIM}});
    if (rows.count > 0)
        puts("\nLimits that leave this value alone:");
    print_table(stdout, &rows, 2);
}

static const char *deciding_limit_text(arena *memory, const explanation *answer)
{
    EACH(const held_limit, item, answer->limits)
        if (item->decides)
            return arena_format(memory, " and limited by %s", item->route);
    return "";
}

static void print_mentions(arena *memory, const boot_label *label, const mentions *found)
{
    table rows = {0};
    for (size_t i = 0; i < found->elsewhere.count && i < MOST_ELSEWHERE; i++) {
        const contender *item = &found->elsewhere.items[i];
        const char *why = item->route ? arena_format(memory, "%s: %s", item->route, item->reason) : item->reason;
        PUSH(memory, rows,
             (table_row){.cells = {clipped(memory, item->value, LONGEST_VALUE), short_place_text(memory, item->at),
                                   with_short_places(memory, label, why)},
                         .looks = {BOLD, PLAIN, DIM}});
    }
    if (rows.count + found->in_other_profiles > 0)
        puts("\nNamed where this boot never looks:");
    print_table(stdout, &rows, 2);
    if (found->elsewhere.count > rows.count)
        printf("  %zu more, which --format json lists\n", found->elsewhere.count - rows.count);
    if (found->in_other_profiles > 0)
        printf("  %zu line%s of other profiles\n", found->in_other_profiles, plural(found->in_other_profiles));
}

void print_explanation(arena *memory, const boot_label *label, const explanation *answer)
{
    const contender *winner = winner_in(answer);
    if (winner)
        print_line(memory, stdout, BOLD, "%s = %s, set by %s%s", answer->name, winner->value, winner->set_by,
                   deciding_limit_text(memory, answer));
    else
        print_line(memory, stdout, BOLD, "%s is not set, so it keeps its default%s%s", answer->name,
                   answer->default_text ? " of " : "", answer->default_text ? answer->default_text : "");
    print_line(memory, stdout, DIM, "on %s", label_text(memory, label));
    if (answer->help && *answer->help)
        print_line(memory, stdout, DIM, "%.*s", (int)strcspn(answer->help, "\n"), answer->help);
    if (answer->mentions.afterwards)
        print_line(memory, stdout, YELLOW, "%s", answer->mentions.afterwards);
    print_sets(memory, label, answer);
    print_other_limits(memory, answer);
    print_mentions(memory, label, &answer->mentions);
}
