/* The changes of a comparison as text, Markdown and JSON. */
#include "output/changes.h"

#include "base/json.h"
#include "output/markdown.h"
#include "output/terminal.h"

enum { LONGEST_VALUE = 60 };

static const struct kind_words {
    const char *name, *heading, *column;
    const char *absent; /* For a side that lacks it. NULL if the change then reads "added" or "removed". */
} KINDS[CHANGE_KIND_COUNT] = {
    [CHANGE_PLATFORM] = {"platform", "Platforms", "Platform", NULL},
    [CHANGE_PROFILE] = {"profile", "Profiles", "Profile", NULL},
    [CHANGE_GROUP] = {"group", "Groups", "Group", NULL},
    [CHANGE_VALUE] = {"value", "Values", "Cvar", "unset"},
    [CHANGE_SET_BY] = {"set_by", "Same value, another set-by", "Cvar", "unset"},
    [CHANGE_LIMIT] = {"limit", "Limits", "Limit", "none"},
    [CHANGE_STATE] = {"state", "States", "State", "none"},
    [CHANGE_LEVEL] = {"level", "Levels", "Member", "unlisted"},
    [CHANGE_DEFAULT] = {"default", "Defaults in the schema", "Cvar", "none"},
    [CHANGE_SETTING] = {"setting", "Settings", "Setting", "none"},
    [CHANGE_RULE] = {"rule", "Device rules", "Rule", NULL},
    [CHANGE_TEXTURE] = {"texture", "Texture groups", "Field", "none"},
    [CHANGE_TEXTURE_GROUPS] = {"texture_groups", "Lines of texture groups", "Key", NULL},
};

/* How one format writes users' text. */
typedef struct notation {
    const char *(*code)(arena *memory, const char *text);
    const char *(*prose)(arena *memory, const char *text);
    const char *arrow;
} notation;

typedef struct change_words {
    const char *subject, *what, *where, *line;
} change_words;

static const char *as_is(arena *memory, const char *text)
{
    (void)memory;
    return text;
}

static const char *action_of(const change *changed)
{
    if (!changed->before == !changed->after)
        return "changed";
    return changed->after ? "added" : "removed";
}

/* Long values are cut, unless that would hide where they differ. */
static const char *state_text(arena *memory, const notation *form, const change *changed, const char *text)
{
    if (!text)
        return KINDS[changed->kind].absent;
    if (!*text)
        return form->code(memory, "\"\"");
    bool starts_alike =
        changed->before && changed->after && strncmp(changed->before, changed->after, LONGEST_VALUE / 2) == 0;
    return form->code(memory, clipped(memory, text, starts_alike ? strlen(text) : LONGEST_VALUE));
}

static const char *what_text(arena *memory, const notation *form, const change *changed)
{
    bool is_whole_state = changed->kind == CHANGE_STATE && !changed->group;
    if ((!KINDS[changed->kind].absent || is_whole_state) && !(changed->before && changed->after)) {
        const char *detail = changed->after ? changed->after : changed->before;
        return detail && *detail ? arena_format(memory, "%s (%s)", action_of(changed), form->prose(memory, detail))
                                 : action_of(changed);
    }
    const char *before = state_text(memory, form, changed, changed->before);
    const char *after = state_text(memory, form, changed, changed->after);
    if (changed->kind == CHANGE_SET_BY)
        return arena_format(memory, "%s, %s %s %s", after, changed->before_by, form->arrow, changed->after_by);
    if (changed->before_by && changed->after_by && strcmp(changed->before_by, changed->after_by) != 0)
        return arena_format(memory, "%s %s %s, now %s", before, form->arrow, after, changed->after_by);
    return arena_format(memory, "%s %s %s", before, form->arrow, after);
}

static const char *line_text(arena *memory, const notation *form, const change *changed)
{
    if (changed->lines.count == 0)
        return "";
    size_t more = changed->lines.count - 1;
    return arena_format(memory, "%s%s%s", changed->lines_are_old ? "was " : "",
                        form->code(memory, place_text(memory, changed->lines.items[0])),
                        more > 0 ? arena_format(memory, " and %zu more", more) : "");
}

static change_words words_of(const comparison *result, const notation *form, const change *changed)
{
    arena *memory = result->memory;
    const char *subject = changed->subject;
    if (changed->kind == CHANGE_LEVEL)
        subject = arena_format(memory, "%s level %d: %s", changed->group, (int)changed->level, subject);
    return (change_words){(changed->kind == CHANGE_SETTING ? form->prose : form->code)(memory, subject),
                          what_text(memory, form, changed), form->prose(memory, scope_text(result, changed)),
                          line_text(memory, form, changed)};
}

/* The changes of one kind. */
typedef struct change_run {
    change *const *items;
    size_t count, unlisted;
} change_run;

static change_run run_of_kind(const comparison *result, change_kind kind, size_t most)
{
    change_run run = {0};
    EACH(change *const, item, result->changes) {
        if ((*item)->kind != kind)
            continue;
        run.items = run.items ? run.items : item;
        ++*(run.count < most ? &run.count : &run.unlisted);
    }
    return run;
}

static const char *summary_text(const comparison *result)
{
    size_t count = result->changes.count;
    const char *found =
        count > 0 ? arena_format(result->memory, "%zu difference%s", count, plural(count)) : "No differences";
    if (result->against)
        return arena_format(result->memory, "%s between the two profiles", found);
    return arena_format(result->memory, "%s; compared %zu profile%s on %zu platform%s", found, result->profile_count,
                        plural(result->profile_count), result->platform_count, plural(result->platform_count));
}

static table_row row_of(const comparison *result, const change *changed)
{
    static const notation plain = {as_is, as_is, "->"};
    change_words words = words_of(result, &plain, changed);
    const char *where = *words.where ? arena_format(result->memory, "on %s", words.where) : "";
    style look = YELLOW;
    if (!changed->before != !changed->after)
        look = changed->after ? GREEN : RED;
    if (changed->kind == CHANGE_RULE)
        return (table_row){{words.what, where, words.line}, {look, PLAIN, DIM}, words.subject};
    return (table_row){{words.subject, words.what, where, words.line}, {BOLD, look, PLAIN, DIM}, NULL};
}

void print_changes(const comparison *result, size_t most_per_kind)
{
    print_line(result->memory, stdout, DIM, "from %s", result->labels[0]);
    print_line(result->memory, stdout, DIM, "to   %s", result->labels[1]);
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        change_run run = run_of_kind(result, kind, most_per_kind);
        table rows = {0};
        EACH(change *const, item, run)
            PUSH(result->memory, rows, row_of(result, *item));
        if (run.count == 0)
            continue;
        putchar('\n');
        print_line(result->memory, stdout, CYAN, "%s", KINDS[kind].heading);
        print_table(stdout, &rows, 2);
        if (run.unlisted > 0)
            printf("  ... and %zu more, which --all lists\n", run.unlisted);
    }
    putchar('\n');
    print_line(result->memory, stdout, BOLD, "%s", summary_text(result));
}

void print_changes_as_markdown(const comparison *result, size_t most_per_kind)
{
    static const notation markdown = {markdown_code, markdown_text, "&rarr;"};
    printf("**%s**\n\n- From %s\n- To %s\n", summary_text(result), markdown_text(result->memory, result->labels[0]),
           markdown_text(result->memory, result->labels[1]));
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        change_run run = run_of_kind(result, kind, most_per_kind);
        if (run.count > 0)
            printf("\n### %s\n\n| %s | Change | Where | Line |\n|---|---|---|---|\n", KINDS[kind].heading,
                   KINDS[kind].column);
        EACH(change *const, item, run) {
            change_words words = words_of(result, &markdown, *item);
            printf("| %s | %s | %s | %s |\n", words.subject, words.what, words.where, words.line);
        }
        if (run.unlisted > 0)
            printf("\nAnd %zu more, which `--all` lists.\n", run.unlisted);
    }
}

static void add_json_scopes(const comparison *result, cJSON *entry, const change *changed)
{
    arena scratch = {0};
    json_text(entry, "where", scope_text(result, changed));
    cJSON *platforms = json_object(entry, "platforms");
    EACH(const change_scope, scope, changed->scopes) {
        name_list profiles = scope_profiles(&scratch, scope);
        json_names(platforms, scope->platform, &profiles);
    }
    name_list buckets = bucket_names(&scratch, changed->buckets ? changed->buckets : result->buckets);
    if (changed->kind == CHANGE_VALUE || changed->kind == CHANGE_SET_BY || changed->kind == CHANGE_TEXTURE ||
        changed->kind == CHANGE_LIMIT)
        json_names(entry, "buckets", &buckets);
    arena_free(&scratch);
}

static void add_json_change(const comparison *result, cJSON *entry, const change *changed)
{
    json_text(entry, "kind", KINDS[changed->kind].name);
    json_text(entry, "action", action_of(changed));
    json_text(entry, "name", changed->subject);
    if (changed->group)
        json_text(entry, "group", changed->group);
    if (changed->kind == CHANGE_LEVEL)
        json_number(entry, "level", changed->level);
    json_text(entry, "before", changed->before);
    json_text(entry, "after", changed->after);
    if (changed->before_by || changed->after_by) {
        json_text(entry, "before_set_by", changed->before_by);
        json_text(entry, "after_set_by", changed->after_by);
    }
    add_json_scopes(result, entry, changed);
    cJSON *lines = json_array(entry, "lines");
    EACH(const place, at, changed->lines)
        json_place(json_object(lines, NULL), *at);
    json_text(entry, "lines_side", changed->lines_are_old ? "before" : "after");
}

void print_changes_as_json(const comparison *result)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "before", result->labels[0]);
    json_text(root, "after", result->labels[1]);
    json_bool(root, "same", result->changes.count == 0);
    json_count(root, "platforms_compared", result->platform_count);
    json_count(root, "profiles_compared", result->profile_count);
    cJSON *changes = json_array(root, "changes");
    EACH(change *const, item, result->changes)
        add_json_change(result, json_object(changes, NULL), *item);
    json_print(result->memory, root);
}
