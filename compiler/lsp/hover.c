/* Hovers and inlay hints: where a line wins and where it loses, in words. */
#include "editor/suggestions.h"
#include "lsp/requests.h"

enum { MOST_LOSSES = 8, MOST_PROFILES = 4, LONGEST_VALUE = 40, LONGEST_NAME = 120, LONGEST_HELP = 2000 };

typedef struct page {
    const request *asked;
    buffer text;
    bool is_markdown;
} page;

/* Users' text stays text. An underscore inside a word marks nothing up. */
static void add_plain(page *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        bool is_inside_word = *at == '_' && at > text && cvc_text_is_word(at[-1]) && cvc_text_is_word(at[1]);
        bool starts_line = at == text || at[-1] == '\n';
        bool is_markup = strchr("\\`*_[]<>&|~", *at) || (starts_line && strchr("#=+-", *at));
        if (out->is_markdown && is_markup && !is_inside_word)
            buffer_add_char(&out->text, '\\');
        if (out->is_markdown && *at == '\n')
            buffer_add_text(&out->text, "  ");
        buffer_add_char(&out->text, *at);
    }
}

/* Starts a paragraph. */
static void add_lead(page *out, const char *text)
{
    const char *bold = out->is_markdown ? "**" : "";
    buffer_add_format(&out->text, "%s%s", out->text.count > 0 ? "\n\n" : "", bold);
    add_plain(out, text);
    buffer_add_text(&out->text, bold);
}

static void add_paragraph(page *out, const char *text)
{
    buffer_add_text(&out->text, "\n\n");
    add_plain(out, text);
}

static const char *short_place(arena *memory, place at)
{
    if (!at.file)
        return "the engine's own value";
    return at.line > 0 ? arena_format(memory, "%s:%u", path_name(at.file->path), (unsigned)at.line) : at.file->path;
}

static void add_link(page *out, place at)
{
    const request *asked = out->asked;
    const char *uri = out->is_markdown ? uri_of_source(asked->memory, asked->space, asked->done, at.file) : NULL;
    bool is_link = uri && !strpbrk(uri, "() <>");
    buffer_add_text(&out->text, is_link ? "[" : "");
    add_plain(out, short_place(asked->memory, at));
    if (is_link)
        buffer_add_format(&out->text, "](%s#L%u)", uri, (unsigned)at.line);
}

static const char *profile_text(arena *memory, const char *name, unsigned buckets)
{
    if (buckets == CVB_ALL_BUCKETS)
        return name;
    name_list names = {0};
    for (unsigned bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        if (has_bucket(buckets, bucket))
            PUSH(memory, names, cvc_bucket_name((cvc_bucket)bucket));
    return arena_format(memory, "%s (%s)", name, join_names(memory, &names, names.count));
}

/* A line for each platform, with its profiles. */
static void add_devices(page *out, const line_outcome *result)
{
    arena *memory = out->asked->memory;
    name_list profiles = {0};
    EACH(const device_set, devices, result->where) {
        EACH(const char *const, name, devices->alike->profiles)
            PUSH(memory, profiles, profile_text(memory, *name, devices->buckets));
        const char *platform_name = devices->alike->platform;
        if (devices < &LAST(result->where) && devices[1].alike->platform == platform_name)
            continue;
        SORT(profiles, compare_name_items);
        buffer_add_text(&out->text, "\n- ");
        add_plain(out, platform_name);
        if (profiles.count > 0)
            add_plain(out, arena_format(memory, ": %s", join_names(memory, &profiles, MOST_PROFILES)));
        profiles.count = 0;
    }
}

static void add_verdict(page *out, const line_outcomes *line, const line_outcome *result)
{
    arena *memory = out->asked->memory;
    if (result->verdict == LINE_WINS && line->is_limit) {
        add_lead(out, "Holds");
        return;
    }
    if (result->verdict != LINE_LOSES) {
        add_lead(out, result->verdict == LINE_WINS ? "Wins" : "Waits for its level to be chosen");
        return;
    }
    add_lead(out, "Loses");
    if (result->winner.file || result->winning_value) {
        add_plain(out, " to ");
        add_link(out, result->winner);
    }
    if (result->winning_value)
        add_plain(out, arena_format(memory, ", which gives %s", clipped(memory, result->winning_value, LONGEST_VALUE)));
    add_plain(out, arena_format(memory, " (%s)", result->reason));
}

/* `said` is left out, and may be NULL. */
static void add_outcomes(page *out, const line_outcomes *line, const line_outcome *said)
{
    size_t losses = 0;
    for (line_verdict verdict = LINE_WINS; verdict <= LINE_WAITS; verdict++) {
        EACH(const line_outcome, result, line->items) {
            if (result == said || result->verdict != verdict || (verdict == LINE_LOSES && ++losses > MOST_LOSSES))
                continue;
            add_verdict(out, line, result);
            add_plain(out, " on:");
            add_devices(out, result);
        }
    }
    if (losses > MOST_LOSSES)
        add_paragraph(out, arena_format(out->asked->memory, "It also loses to %zu other line%s.", losses - MOST_LOSSES,
                                        plural(losses - MOST_LOSSES)));
}

static bool reads_alike(const line_outcome *one, const line_outcome *other)
{
    if (one->verdict != LINE_LOSES || other->verdict != LINE_LOSES)
        return one->verdict == other->verdict;
    return same_place(one->winner, other->winner) && strcmp(one->reason, other->reason) == 0;
}

/* Gives the one of `everywhere` that it has said too, or NULL. */
static const line_outcome *add_chosen_device(page *out, uint32_t line, const line_outcomes *everywhere)
{
    const request *asked = out->asked;
    device_choice choice = device_of(asked);
    const char *device = device_text(asked->memory, &choice);
    if (!device)
        return NULL;
    const line_outcomes *there = follow_lines(asked->memory, asked->view, &choice, asked->checked_source, line, line);
    if (there->items.count == 0)
        add_paragraph(out, arena_format(asked->memory, "Does not apply on %s, the chosen device.", device));
    if (there->items.count != 1)
        return NULL;
    add_verdict(out, there, there->items.items);
    add_plain(out, arena_format(asked->memory, " on %s, the chosen device.", device));
    EACH(const line_outcome, result, everywhere->items) {
        if (reads_alike(result, there->items.items)) {
            add_plain(out, " That is so on:");
            add_devices(out, result);
            return result;
        }
    }
    return NULL;
}

static void add_declaration(page *out, const char *name)
{
    const request *asked = out->asked;
    const project *opened = asked->view->project;
    const schema_entry *entry = opened ? map_get(&opened->schema.by_name, name) : NULL;
    const char *summary = entry ? schema_summary(asked->memory, entry) : NULL;
    add_lead(out, entry ? entry->name : name);
    if (summary)
        add_plain(out, arena_format(asked->memory, ": %s", summary));
    if (entry && entry->help)
        add_paragraph(out, clipped(asked->memory, entry->help, LONGEST_HELP));
}

void answer_hover(const request *asked)
{
    if (!asked->checked_source)
        return;
    const ini_file *file = parse_buffer(asked->memory, asked->view, asked->open->text);
    symbol pointed = symbol_at(asked->memory, asked->view, file, asked->offset);
    if (pointed.line == 0 || pointed.is_header)
        return;
    /* Even on a group's level, which names a section, the hover is about the cvar. */
    symbol entry = symbol_at(asked->memory, asked->view, file,
                             line_span(asked->memory, (place){file->source, pointed.line}).start);
    const line_outcomes *line =
        follow_lines(asked->memory, asked->view, &(device_choice){0}, asked->checked_source, entry.line, entry.line);
    if (entry.kind != SYMBOL_CVAR && line->items.count == 0)
        return;

    page out = {asked, {.memory = asked->memory}, asked->shows_markdown};
    if (entry.kind == SYMBOL_CVAR)
        add_declaration(&out, entry.name);
    if (line->state)
        add_paragraph(&out, arena_format(asked->memory, "While the state %s is active:", line->state));
    if (line->items.count > 0)
        add_outcomes(&out, line, add_chosen_device(&out, entry.line, line));
    if (line->doubt)
        add_paragraph(&out, arena_format(asked->memory, "Not certain: %s.", line->doubt));
    if (asked->done->lacks_engine)
        add_paragraph(&out, "Not certain: the engine's own files are missing. Set cvarc.engine to its folder.");
    if (line->misread_name)
        add_paragraph(&out, arena_format(asked->memory, "This line sets nothing: its name is read as '%s'.",
                                         clipped(asked->memory, line->misread_name, LONGEST_NAME)));
    else if (!asked->done->is_whole)
        add_paragraph(&out, "The project has errors, so some platforms may be missing here.");
    else if (line->items.count == 0 && !line->doubt)
        add_paragraph(&out, "This line sets nothing in any device's boot.");

    cJSON *hover = json_object(asked->reply, "result");
    cJSON *contents = json_object(hover, "contents");
    json_text(contents, "kind", out.is_markdown ? "markdown" : "plaintext");
    json_text(contents, "value", buffer_text(&out.text));
    add_range(asked->memory, hover, "range", file->source, entry.written);
}

static const char *hint_text(arena *memory, const line_outcomes *line, const char *device)
{
    const line_outcome *first = line->items.items;
    buffer text = {.memory = memory};
    if (first->is_repeat && line->items.count == 1)
        return arena_format(memory, "repeats %s", short_place(memory, first->winner));
    bool has_winner = first->winner.file || first->winning_value;
    buffer_add_text(&text, has_winner ? "overridden" : "no effect");
    if (device)
        buffer_add_format(&text, " on %s", device);
    if (has_winner)
        buffer_add_format(&text, " by %s", short_place(memory, first->winner));
    if (line->items.count > 1)
        buffer_add_format(&text, " and %zu more", line->items.count - 1);
    else if (first->winning_value)
        buffer_add_format(&text, " (%s)", clipped(memory, first->winning_value, LONGEST_VALUE));
    return buffer_text(&text);
}

void answer_inlay_hints(const request *asked)
{
    arena *memory = asked->memory;
    source *text = asked->open->text;
    cJSON *hints = json_array(asked->reply, "result");
    text_span shown;
    if (!asked->checked_source || !read_range(memory, text, field_at(asked->params, "range"), &shown))
        return;
    device_choice choice = device_of(asked);
    const char *device = device_text(memory, &choice);
    /* A line may well win on a platform that has no model just now. */
    if (!asked->done->is_whole && !choice.profile && !choice.platform)
        return;
    uint32_t first = position_of(memory, text, shown.start).line;
    uint32_t last = position_of(memory, text, shown.end).line;
    const line_outcomes *lines = follow_lines(memory, asked->view, &choice, asked->checked_source, first, last);
    for (uint32_t number = first; number <= last; number++) {
        const line_outcomes *line = &lines[number - first];
        if (!is_overridden(line))
            continue;
        cJSON *hint = json_object(hints, NULL);
        add_position(memory, hint, "position", text, line_span(memory, (place){text, number}).end);
        json_text(hint, "label", hint_text(memory, line, device));
        json_text(hint, "tooltip", line->items.items[0].reason);
        json_bool(hint, "paddingLeft", true);
    }
}
