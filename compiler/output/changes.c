/* The changes of a comparison as Markdown and JSON. */
#include "output/changes.h"
#include "base/controls.h"
#include "base/encoding.h"
#include "base/json.h"
#include "output/change_words.h"
#include "output/terminal.h"

/* ---- Users' text in Markdown, where it must stay text, even inside a table ---- */

static bool is_ascii_control(char byte)
{
    return (unsigned char)byte < 0x80 && first_character(cvc_slice_at(&byte, 1)).is_control;
}

static bool is_alphanumeric(char c)
{
    return c != '_' && cvc_text_is_word(c);
}

/* Character references, unlike backslashes, mean the same to every renderer inside a table. */
static const char *markdown_text(arena *memory, const char *text)
{
    buffer out = {.memory = memory};
    /* A reference to a bidirectional control would still reorder the page. */
    text = with_wide_controls_escaped(memory, valid_utf8(memory, text));
    for (const char *at = text; *at; at++) {
        bool joins_words = *at == '_' && at > text && is_alphanumeric(at[-1]) && is_alphanumeric(at[1]);
        if (is_ascii_control(*at) || (strchr("\\`*_[]<>&|~#$@!", *at) && !joins_words))
            buffer_add_format(&out, "&#%d;", *at);
        else
            buffer_add_char(&out, *at);
    }
    return buffer_text(&out);
}

/* The same, in the typeface of code. */
static const char *markdown_code(arena *memory, const char *text)
{
    text = with_wide_controls_escaped(memory, valid_utf8(memory, text));
    bool fits_span = *text && *text != ' ';
    for (const char *at = text; *at; at++)
        fits_span &= !is_ascii_control(*at) && !strchr("`|<\\", *at);
    return fits_span ? arena_format(memory, "`%s`", text)
                     : arena_format(memory, "<code>%s</code>", markdown_text(memory, text));
}

/* ---- Changes ---- */

/* GitHub refuses a longer comment. It counts characters, which are never more than the bytes. */
enum { LONGEST_COMMENT = 65536 };

typedef struct markdown_table {
    name_list rows;
    size_t change_count; /* Those without a row included. */
} markdown_table;

static markdown_table markdown_table_of(const comparison *result, change_kind kind, size_t most_rows)
{
    static const notation markdown = {markdown_code, markdown_text, "&rarr;"};
    change_list changes = changes_of_kind(result, kind, OWN_CHANGES);
    change_list others = changes_of_kind(result, kind, OTHER_CHANGES);
    EACH(const change *const, changed, others)
        PUSH(result->memory, changes, *changed);
    markdown_table made = {.change_count = changes.count};
    for (size_t i = 0; i < changes.count && i < most_rows; i++) {
        change_words words = words_of(result, &markdown, changes.items[i]);
        PUSH(result->memory, made.rows,
             arena_format(result->memory, "| %s | %s | %s | %s |\n", words.subject, words.what, words.where,
                          words.line));
    }
    return made;
}

static void add_markdown_tables(buffer *out, const markdown_table *tables, size_t most_rows)
{
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const markdown_table *changes = &tables[kind];
        if (changes->change_count > 0)
            buffer_add_format(out, "\n### %s\n\n| %s | Change | Where | Line |\n|---|---|---|---|\n",
                              KINDS[kind].heading, KINDS[kind].column);
        for (size_t i = 0; i < changes->rows.count && i < most_rows; i++)
            buffer_add_text(out, changes->rows.items[i]);
        if (changes->change_count > most_rows)
            buffer_add_format(out, "\nAnd %zu more, which `--all` lists.\n", changes->change_count - most_rows);
    }
}

void print_changes_as_markdown(const comparison *result, size_t most_per_kind)
{
    buffer out = {.memory = result->memory};
    buffer_add_format(&out, "**%s**\n\n- From %s\n- To %s\n", summary_text(result),
                      markdown_text(result->memory, result->labels[0]),
                      markdown_text(result->memory, result->labels[1]));
    if (devices_text(result))
        buffer_add_format(&out, "- %s\n", devices_text(result));
    size_t head_length = out.count;
    markdown_table tables[CHANGE_KIND_COUNT];
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        tables[kind] = markdown_table_of(result, kind, most_per_kind);
    add_markdown_tables(&out, tables, most_per_kind);
    bool must_fit = most_per_kind != SIZE_MAX;
    for (size_t rows = most_per_kind; must_fit && out.count > LONGEST_COMMENT && rows > 0;) {
        out.count = head_length;
        buffer_add_format(&out, "- To fit in a comment, this lists at most %zu of each kind.\n", --rows);
        add_markdown_tables(&out, tables, rows);
    }
    fputs(buffer_text(&out), stdout);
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

void add_json_change(const comparison *result, cJSON *entry, const change *changed)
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
    json_bool(entry, "touches_project", touches_project(changed));
    if (changed->is_aimed)
        json_bool(entry, "aimed", true);
    if (is_about_device(changed))
        json_number(entry, "share", rounded_share(changed->share));
}

static void add_json_changes(cJSON *object, const comparison *result)
{
    cJSON *changes = json_array(object, "changes");
    EACH(change *const, item, result->changes)
        add_json_change(result, json_object(changes, NULL), *item);
}

void print_changes_as_json(const comparison *result)
{
    cJSON *root = json_object(NULL, NULL);
    json_text(root, "before", result->labels[0]);
    json_text(root, "after", result->labels[1]);
    json_bool(root, "same", result->changes.count == 0);
    json_count(root, "platforms_compared", result->platform_count);
    json_count(root, "profiles_compared", result->profile_count);
    if (result->devices)
        json_count(root, "devices_compared", result->devices->after.devices.count);
    add_json_changes(root, result);
    json_print(result->memory, root);
}
