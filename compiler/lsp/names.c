/* The requests about names: completion, definitions, references, the outline, and the commands. */
#include "editor/suggestions.h"
#include "lsp/requests.h"
#include "syntax/spans.h"

/* It follows a keystroke, so it takes its names from the last check and does not wait for the next. */
void answer_completion(const request *asked)
{
    enum { VARIABLE = 6, CLASS = 7, PROPERTY = 10, VALUE = 12 };
    static const int icons[] = {
        [SUGGEST_CVAR] = VARIABLE, [SUGGEST_SECTION] = CLASS, [SUGGEST_KEY] = PROPERTY, [SUGGEST_VALUE] = VALUE};
    source *text = asked->open->text;
    const ini_file *file = parse_buffer(asked->memory, asked->view, text);
    suggestions found = suggest_at(asked->memory, asked->view, file, asked->offset);

    cJSON *list = json_object(asked->reply, "result");
    json_bool(list, "isIncomplete", found.is_cut_short || found.is_at_value);
    cJSON *items = json_array(list, "items");
    EACH(const suggestion, offered, found.items) {
        cJSON *item = json_object(items, NULL);
        json_text(item, "label", offered->text);
        json_number(item, "kind", icons[offered->kind]);
        if (offered->detail)
            json_text(item, "detail", offered->detail);
        if (offered->help)
            json_text(item, "documentation", offered->help);
        /* An editor's own idea of a word would stop at the dots of a name. */
        cJSON *edit = json_object(item, "textEdit");
        add_range(asked->memory, edit, "range", text, found.typed);
        json_text(edit, "newText", arena_format(asked->memory, "%s%s", offered->text, offered->closing));
    }
}

static void add_location(const request *asked, cJSON *locations, source *file, text_span part)
{
    const char *uri = uri_of_source(asked->memory, asked->space, asked->done, file);
    if (!uri)
        return;
    cJSON *location = json_object(locations, NULL);
    json_text(location, "uri", uri);
    add_range(asked->memory, location, "range", file, part);
}

static void add_line(const request *asked, cJSON *locations, place at)
{
    if (at.line > 0 && key_of_source(asked->done, at.file))
        add_location(asked, locations, at.file, line_span(asked->memory, at));
}

static symbol pointed_symbol(const request *asked)
{
    const ini_file *file = parse_buffer(asked->memory, asked->view, asked->open->text);
    return symbol_at(asked->memory, asked->view, file, asked->offset);
}

/* The lines that it loses to, or itself if there are none: on the chosen device, if it applies there. */
static void add_winners(const request *asked, cJSON *locations, uint32_t number)
{
    device_choice choice = device_of(asked);
    source *file = asked->checked_source;
    const line_outcomes *line = follow_lines(asked->memory, asked->view, &choice, file, number, number);
    if (line->items.count == 0)
        line = follow_lines(asked->memory, asked->view, &(device_choice){0}, file, number, number);
    EACH(const line_outcome, result, line->items)
        if (result->verdict == LINE_LOSES)
            add_line(asked, locations, result->winner);
    if (!locations->child && line->items.count > 0)
        add_line(asked, locations, (place){file, number});
}

void answer_definition(const request *asked)
{
    cJSON *locations = json_array(asked->reply, "result");
    symbol pointed = pointed_symbol(asked);
    if (!asked->checked_source || pointed.line == 0)
        return;
    symbol_list uses = {0};
    if (pointed.kind == SYMBOL_SECTION)
        uses = find_uses(asked->memory, asked->view, SYMBOL_SECTION, pointed.name);
    EACH(const symbol, use, uses)
        if (use->is_header)
            add_location(asked, locations, use->file, use->written);
    if (!locations->child && !pointed.is_header)
        add_winners(asked, locations, pointed.line);
}

void answer_references(const request *asked)
{
    cJSON *locations = json_array(asked->reply, "result");
    symbol pointed = pointed_symbol(asked);
    if (pointed.kind == SYMBOL_NONE)
        return;
    bool wants_headers = !cJSON_IsFalse(field_at(asked->params, "context/includeDeclaration"));
    symbol_list uses = find_uses(asked->memory, asked->view, pointed.kind, pointed.name);
    EACH(const symbol, use, uses)
        if (wants_headers || !use->is_header)
            add_location(asked, locations, use->file, use->written);
}

/* The protocol's kinds of symbol only choose an icon. */
static int icon_of(section_kind kind)
{
    enum { NAMESPACE = 3, CLASS = 5, FUNCTION = 12, ENUM_MEMBER = 22 };
    if (has_cvar_lists(kind))
        return CLASS;
    if (kind == SECTION_RULES)
        return FUNCTION;
    return kind == SECTION_LEVEL ? ENUM_MEMBER : NAMESPACE;
}

void answer_outline(const request *asked)
{
    arena *memory = asked->memory;
    source *text = asked->open->text;
    cJSON *symbols = json_array(asked->reply, "result");
    const ini_file *file = parse_buffer(memory, asked->view, text);
    EACH(const ini_block, block, file->blocks) {
        header_spans header = spans_of_header(memory, file, block);
        text_span whole = header.whole;
        if (block->count > 0)
            whole.end = spans_of_entry(memory, file, &lines_of_block(file, block)[block->count - 1]).whole.end;
        cJSON *item = json_object(symbols, NULL);
        json_text(item, "name", *skip_blanks(block->section) ? block->section : "[]"); /* It must not be blank. */
        json_number(item, "kind", icon_of(kind_of_section(asked->view, block->section)));
        if (asked->nests_symbols) {
            add_range(memory, item, "range", text, whole);
            add_range(memory, item, "selectionRange", text, header.name);
        } else {
            cJSON *location = json_object(item, "location");
            json_text(location, "uri", asked->open->uri);
            add_range(memory, location, "range", text, whole);
        }
    }
}

/* A profile that several platforms have goes with that of its own device type, or else with the first. */
static void add_profiles(const request *asked, cJSON *profiles, const model *built, map *rows)
{
    const char *platform_name = built->platform->name;
    EACH(profile *const, item, built->platform_profiles) {
        cJSON *row = map_get(rows, (*item)->name);
        bool is_at_home = (*item)->device_type && same_name((*item)->device_type, platform_name);
        if (!row) {
            row = json_object(profiles, NULL);
            map_put(asked->memory, rows, (*item)->name, row);
            json_text(row, "profile", (*item)->name);
            json_text(row, "parent", (*item)->parent_name);
        } else if (is_at_home) {
            cJSON_DeleteItemFromObject(row, "platform");
        } else {
            continue;
        }
        json_text(row, "platform", platform_name);
    }
}

void answer_profiles(const request *asked)
{
    cJSON *profiles = json_array(asked->reply, "result");
    const watched_project *wanted = asked->open ? asked->open->project : NULL;
    map rows = {0};
    for (const watched_project *owner = asked->space->projects; owner; owner = owner->next) {
        const analysis *done = best_analysis(owner);
        for (size_t i = 0; done && (!wanted || owner == wanted) && i < done->view.models.count; i++)
            add_profiles(asked, profiles, done->view.models.items[i], &rows);
    }
}

void answer_project(const request *asked)
{
    if (!asked->done)
        return;
    const project *opened = asked->view->project;
    const analysis *fullest = best_analysis(asked->open->project);
    device_choice choice = chosen_device(asked->space);
    cJSON *about = json_object(asked->reply, "result");
    json_text(about, "root", asked->open->project->root);
    json_text(about, "dialect", opened ? opened->dialect->name : NULL);
    json_text(about, "engine", opened ? opened->engine.root : NULL);
    json_text(about, "release", asked->done->engine_release);
    json_bool(about, "lacksEngine", asked->done->lacks_engine);
    json_bool(about, "lacksDevice", fullest->is_whole && !has_device(&fullest->view, &choice));
}
