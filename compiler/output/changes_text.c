/* A comparison for a terminal: a summary, then what touches the project's own lines, then the rest. */
#include "output/change_words.h"
#include "output/changes.h"
#include "output/terminal.h"

enum { LONG_DIFF = 20, INDENT = 2 };

static const char *as_is(arena *memory, const char *text)
{
    (void)memory;
    return text;
}

static const notation AS_TEXT = {as_is, as_is, "->"};

static style look_of(const change *changed)
{
    if (!changed->before == !changed->after)
        return YELLOW;
    return changed->after ? GREEN : RED;
}

static table_row row_of(arena *memory, const change *changed, change_words words)
{
    const char *where = *words.where ? arena_format(memory, "on %s", words.where) : "";
    if (changed->kind == CHANGE_RULE)
        return (table_row){{words.what, where, words.line}, {look_of(changed), PLAIN, DIM}, words.subject};
    const char *own_line = NULL;
    if (changed->own_line.file && changed->lines.count > 0 && !is_in_project(changed->lines.items[0]))
        own_line = arena_format(memory, "in place of the project's line %s", place_text(memory, changed->own_line));
    return (table_row){{words.subject, words.what, where, words.line}, {BOLD, look_of(changed), PLAIN, DIM}, own_line};
}

typedef struct scope_table {
    const char *heading;
    table rows;
} scope_table;

/* Where a line for each change is too wide, each scope is said once, above its changes. */
static void print_by_scope(const comparison *result, const change_list *changes)
{
    arena *memory = result->memory;
    VECTOR(scope_table) scopes = {.items = NEW_ARRAY(memory, scope_table, changes->count), .capacity = changes->count};
    map numbers = {.exact = true};
    EACH(const change *const, changed, *changes) {
        change_words words = words_of(result, &AS_TEXT, *changed);
        const char *heading = *words.where ? arena_format(memory, "on %s", words.where) : "everywhere";
        if ((*changed)->kind == CHANGE_LEVEL) {
            heading = arena_format(memory, "%s level %d, %s", (*changed)->group, (int)(*changed)->level, heading);
            words.subject = (*changed)->subject;
        }
        size_t index = map_index(memory, &numbers, cvc_slice_of(heading));
        if (index == scopes.count)
            PUSH(memory, scopes, (scope_table){.heading = heading});
        words.where = "";
        PUSH(memory, scopes.items[index].rows, row_of(memory, *changed, words));
    }
    EACH(const scope_table, scope, scopes) {
        bool says_nothing = scopes.count == 1 && strcmp(scope->heading, "everywhere") == 0;
        if (!says_nothing)
            print_wrapped(memory, INDENT, PLAIN, scope->heading);
        print_fitted_table(memory, &scope->rows, says_nothing ? INDENT : 2 * INDENT);
    }
}

static void print_kind(const comparison *result, change_kind kind, change_part part, size_t most)
{
    change_list changes = changes_of_kind(result, kind, part);
    if (changes.count == 0)
        return;
    size_t unlisted = changes.count > most ? changes.count - most : 0;
    changes.count -= unlisted;
    table rows = {0};
    EACH(const change *const, changed, changes)
        PUSH(result->memory, rows, row_of(result->memory, *changed, words_of(result, &AS_TEXT, *changed)));
    putchar('\n');
    print_line(result->memory, stdout, CYAN, "%s", KINDS[kind].heading);
    if (table_fits(&rows, INDENT))
        print_fitted_table(result->memory, &rows, INDENT);
    else
        print_by_scope(result, &changes);
    if (unlisted > 0)
        printf("  ... and %zu more, which --all lists\n", unlisted);
}

static void print_part(const comparison *result, const char *title, change_part part, size_t most)
{
    if (title) {
        putchar('\n');
        print_line(result->memory, stdout, BOLD, "== %s ==", title);
    }
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        print_kind(result, kind, part, most);
}

static void print_counts(const comparison *result, bool has_parts)
{
    arena *memory = result->memory;
    table rows = {0};
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        size_t count = changes_of_kind(result, kind, EVERY_CHANGE).count;
        size_t own_count = has_parts ? changes_of_kind(result, kind, OWN_CHANGES).count : 0;
        const char *own = own_count > 0 ? arena_format(memory, "(%zu touching the project)", own_count) : "";
        if (count > 0)
            PUSH(memory, rows,
                 (table_row){
                     {KINDS[kind].heading, arena_format(memory, "%zu", count), own}, {PLAIN, BOLD, YELLOW}, NULL});
    }
    print_fitted_table(memory, &rows, INDENT);
}

/* "overlay fix.cvb and state Hot". NULL if both sides share none. */
static const char *shared_options_text(arena *memory, const running_options *options)
{
    if (!options)
        return NULL;
    name_list parts = {0};
    EACH(const overlay_file, file, options->overlays[0])
        PUSH(memory, parts, arena_format(memory, "overlay %s", file->given.name));
    EACH(const char *const, name, options->states)
        PUSH(memory, parts, arena_format(memory, "state %s", *name));
    return parts.count > 0 ? join_names(memory, &parts, parts.count) : NULL;
}

void print_changes(const comparison *result, size_t most_per_kind)
{
    arena *memory = result->memory;
    size_t own_count = 0;
    EACH(change *const, changed, result->changes)
        own_count += touches_project(*changed);
    bool has_parts = own_count > 0 && own_count < result->changes.count && result->has_engine_lines;
    bool is_long = result->changes.count > LONG_DIFF;

    print_wrapped(memory, 0, BOLD, summary_text(result));
    if (is_long)
        print_counts(result, has_parts);
    if (devices_text(result))
        print_wrapped(memory, 0, BOLD, devices_text(result));
    print_wrapped(memory, 0, DIM, arena_format(memory, "from %s", result->labels[0]));
    print_wrapped(memory, 0, DIM, arena_format(memory, "to   %s", result->labels[1]));
    const char *shared = shared_options_text(memory, result->running);
    if (shared)
        print_wrapped(memory, 0, DIM, arena_format(memory, "with %s on both sides", shared));
    if (has_parts) {
        print_part(result, "Touching the project's own lines", OWN_CHANGES, most_per_kind);
        print_part(result, "The rest", OTHER_CHANGES, most_per_kind);
    } else {
        print_part(result, NULL, EVERY_CHANGE, most_per_kind);
    }
    if (is_long) {
        putchar('\n');
        print_wrapped(memory, 0, BOLD, summary_text(result));
    }
}

void print_change_tables(FILE *out, const comparison *result, size_t most_per_kind)
{
    arena *memory = result->memory;
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        change_list changes = changes_of_kind(result, kind, EVERY_CHANGE);
        if (changes.count == 0)
            continue;
        table rows = {0};
        for (size_t i = 0; i < changes.count && i < most_per_kind; i++) {
            change_words words = words_of(result, &AS_TEXT, changes.items[i]);
            words.line = "";
            PUSH(memory, rows, row_of(memory, changes.items[i], words));
        }
        fputc('\n', out);
        print_line(memory, out, CYAN, "%s", KINDS[kind].heading);
        print_table(out, &rows, INDENT);
        if (changes.count > rows.count)
            print_line(memory, out, PLAIN, "  ... and %zu more, which --all lists", changes.count - rows.count);
    }
}
