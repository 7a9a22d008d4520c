/* Goes over a parsed file's unusual lines and its entries, in the order in which they were written. */
#include "syntax/traps.h"

#include "base/findings/edits.h"
#include "rules/value.h"
#include "syntax/conflicts.h"
#include "syntax/stray_characters.h"
#include "syntax/trailing_comments.h"

typedef struct trap_context {
    diagnostics *diags;
    const ini_file *file;
    const ini_options *options;
    const char *section; /* NULL before the first header. */
    relevance relevance;
    bool follows_failed_header; /* Its finding covers the entries that it leaves without a section. */
    size_t next_unusual;
    map explained; /* The numbers of lines with a conflict's marker or a stray character, which need no more. */
} trap_context;

/* What the physical lines after a logical line's first would have been on their own. */
typedef struct swallowed {
    size_t lines, entries;
    bool has_header, has_list_entry, starts_indented;
} swallowed;

static place place_of(const trap_context *context, uint32_t number)
{
    return (place){context->file->source, number};
}

static bool is_explained(const trap_context *context, uint32_t number)
{
    return context->explained.count > 0 && map_find(&context->explained, BYTES_OF(number));
}

static bool key_matters(const trap_context *context, const char *text)
{
    static const char *const list_keys[] = {
        "CVars", "BaseProfileName", "DeviceType", "FragmentIncludes", "OverrideFragmentIncludes", "MatchProfile"};
    if (context->relevance != LISTS_MATTER)
        return context->relevance != IRRELEVANT;
    text += strspn(text, " \t~+-.!^");
    for (size_t i = 0; i < COUNT_OF(list_keys); i++)
        if (has_prefix(text, list_keys[i]))
            return true;
    return false;
}

static bool section_matters(const trap_context *context, cvc_slice name)
{
    return context->options->relevance_of(context->options->user, arena_copy(context->diags->memory, name)) !=
           IRRELEVANT;
}

static swallowed survey_swallowed(const logical_line *line)
{
    swallowed found = {0};
    const char *end = line->raw.start + line->raw.length;
    for (const char *at = line->raw.start; (at += strcspn(at, "\r\n")) < end;) {
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        if (at >= end)
            break;
        cvc_slice text = cvc_text_trim(cvc_slice_at(at, strcspn(at, "\r\n")));
        found.starts_indented |= found.lines++ == 0 && text.start > at;
        if (text.length == 0 || is_comment_like(text.start))
            continue;
        found.has_header |= text.start[0] == '[' && text.start[text.length - 1] == ']';
        found.has_list_entry |= has_prefix(text.start + (strchr("+-.", *text.start) != NULL), "CVars");
        found.entries += memchr(text.start, '=', text.length) != NULL;
    }
    return found;
}

/* A backslash before an indented line, after a comma or inside parentheses is there to continue the entry. */
static bool join_looks_meant(const logical_line *line, const swallowed *lost)
{
    const char *text = line->raw.start;
    size_t length = strcspn(text, "\r\n");
    int depth = 0;
    for (size_t i = 0; i < length; i++)
        depth += (text[i] == '(') - (text[i] == ')');
    return depth > 0 || (lost->starts_indented && !lost->has_list_entry) ||
           (length >= 2 && strchr(",=", text[length - 2]));
}

static void warn_of_swallowing(const trap_context *context, const logical_line *line)
{
    swallowed lost = survey_swallowed(line);
    place at = place_of(context, line->number);
    bool is_comment = line->length == 0 || is_comment_like(line->text);
    if (!lost.has_header && (context->relevance == IRRELEVANT || lost.entries == 0))
        return;

    if (line->joined_by_brace) {
        const char *brace = memchr(line->raw.start, '{', line->raw.length);
        bool in_comment = is_comment || (brace && memchr(line->raw.start, ';', (size_t)(brace - line->raw.start)));
        if (line->brace_left_open || in_comment || lost.has_header)
            with_cure(context->diags,
                      report(context->diags, CODE_OPEN_BRACE, at,
                             line->brace_left_open
                                 ? "this '{' is never closed, so it swallows the rest of the file: %zu line%s"
                                 : "this '{' swallows the next %zu line%s, up to its '}'",
                             lost.lines, plural(lost.lines)),
                      "close the brace or remove it; braces count even in comments");
    } else if (is_comment || lost.has_header || !join_looks_meant(line, &lost)) {
        with_cure(context->diags,
                  report(context->diags, CODE_JOINED_LINE, at,
                         "the backslash at the end joins the next line to this %s, so that line is lost",
                         is_comment ? "comment" : "one"),
                  "remove the backslash, or put something after it");
    }
}

static bool is_header_without_bracket(const trap_context *context, const logical_line *line)
{
    return line->text[line->length - 1] == ']' && !strpbrk(line->text, "[=") && !is_comment_like(line->text) &&
           section_matters(context, cvc_text_trim(cvc_slice_at(line->text, line->length - 1)));
}

/* Writes the header alone, below its comment. Any other text beside it leaves the cure to its author. */
static void add_clean_header(diagnostics *diags, finding *found, const logical_line *line, cvc_slice name)
{
    bool was_joined = line->joined_by_backslash || line->joined_by_brace || line->cut_by_bar || line->lost_braces;
    const char *header = arena_format(diags->memory, "[%.*s]", (int)name.length, name.start);
    if (!found->at.file || was_joined || name.length == 0 || strpbrk(header + 1, "[;=#"))
        return;
    cvc_slice tail = source_line(diags->memory, found->at);
    cvc_slice before;
    bool is_closed = cvc_text_cut(&tail, ']', &before);
    if (!is_closed && line->cut_by_slashes)
        return;
    tail = cvc_text_trim(tail);
    if (tail.length == 0)
        with_edit(diags, found, (text_edit){found->at.file, line_span(diags->memory, found->at), header});
    else if (is_comment_like(tail.start))
        with_comment_above(diags, found, tail.start + (cvc_text_starts_with(tail, "//") ? 2 : 1), cvc_slice_of(header));
}

static void warn_of_header(trap_context *context, const logical_line *line)
{
    const char *open = skip_blanks(line->text);
    open += *open == '[';
    const char *close = strchr(open, ']');
    cvc_slice written = cvc_slice_at(open, strcspn(open, "]"));
    cvc_slice meant = cvc_text_trim(written);
    bool has_tail = close && close[1] && !is_comment_like(close + 1);
    bool is_exact = close && !close[1] && meant.length == written.length;
    if (is_header(line) && (is_exact || has_tail))
        return;
    if (has_tail && strchr(open, '=') && !(cvc_text_is_space(close[1]) && section_matters(context, meant)))
        return; /* A key that starts with a bracket, such as a pattern. */
    if (!section_matters(context, meant) && (is_header(line) || context->relevance == IRRELEVANT))
        return;

    diagnostics *diags = context->diags;
    place at = place_of(context, line->number);
    finding *found;
    if (is_header(line))
        found = report(diags, CODE_NOT_A_HEADER, at, "this opens a section named '%.*s', not [%.*s]",
                       (int)line->length - 2, line->text + 1, (int)meant.length, meant.start);
    else if (context->section)
        found = report(diags, CODE_NOT_A_HEADER, at, "this line is not a header, so the entries below it land in [%s]",
                       context->section);
    else
        found = report(diags, CODE_NOT_A_HEADER, at, "this line is not a header, so the entries below it are ignored");
    context->follows_failed_header = true;
    with_cure(diags, found, "write [%.*s] alone and unindented, and put any comment on its own line", (int)meant.length,
              meant.start);
    add_clean_header(diags, found, line, meant);
}

static void warn_of_cuts(const trap_context *context, const logical_line *line)
{
    diagnostics *diags = context->diags;
    place at = place_of(context, line->number);
    const char *equals = strchr(line->text, '=');
    bool value_is_hit =
        equals && !strchr(line->text, ';') && !is_comment_like(line->text) && key_matters(context, line->text);
    if (line->cut_by_bar) {
        const char *rest = line->raw.start + line->raw.length + 1;
        bool makes_entry = memchr(rest, '=', strcspn(rest, "\r\n")) && *rest != ';' && key_matters(context, rest);
        if (value_is_hit || makes_entry)
            with_cure(diags,
                      report(diags, CODE_VALUE_CUT, at,
                             "'|' ends the line here, and what follows is read as a line of its own"),
                      "remove the bar, or put the value in double quotes");
    } else if (value_is_hit && line->cut_by_slashes &&
               !cvc_value_fits(cvc_slice_of(strrchr(line->text, '=') + 1), CVC_TYPE_FLOAT)) {
        with_cure(diags,
                  report(diags, CODE_VALUE_CUT, at, "'//' starts a comment, so the value is only '%s'", equals + 1),
                  "put the value in double quotes");
    } else if (value_is_hit && line->lost_braces && !line->joined_by_brace) {
        with_cure(diags, report(diags, CODE_VALUE_CUT, at, "braces are deleted, so the value is '%s'", equals + 1),
                  "put the value in double quotes");
    }
}

/* Unreal's files use bare words as comments, so there a line must look like a cvar or a list to count. */
static bool is_failed_entry(const trap_context *context, const char *text)
{
    bool has_equals = strchr(text, '=') != NULL;
    if (context->file->dialect->reads_as_meant)
        return *text == '=' || (!has_equals && *text != '!');
    bool names_a_cvar = memchr(text, '.', strcspn(text, " \t")) != NULL;
    return !has_equals && key_matters(context, text) && (context->relevance == LISTS_MATTER || names_a_cvar);
}

static void warn_of_stray_line(const trap_context *context, const logical_line *line)
{
    diagnostics *diags = context->diags;
    place at = place_of(context, line->number);
    const char *text = skip_blanks(line->text);
    bool as_meant = context->file->dialect->reads_as_meant;
    bool has_equals = strchr(text, '=') != NULL;
    if (!context->section) {
        if ((as_meant || has_equals) && !context->follows_failed_header)
            with_cure(diags,
                      report(diags, CODE_IGNORED_LINE, at, "this line comes before the first header, so it is ignored"),
                      "put it under a [section], or start it with ';'");
    } else if (*text == '!' && !has_equals && !as_meant) {
        if (key_matters(context, text))
            with_cure(diags,
                      report(diags, CODE_IGNORED_LINE, at, "without '=' this line is ignored, so nothing is cleared"),
                      "write %s=ClearArray", text);
    } else if (is_failed_entry(context, text)) {
        with_cure(diags,
                  report(diags, CODE_IGNORED_LINE, at, "this line is no header, entry or comment, so it is ignored"),
                  "write name=value, or start it with ';'");
    } else if (*text == '=' && line->text == text && context->relevance >= KEYS_ARE_CVARS) {
        with_cure(diags,
                  report(diags, CODE_STRAY_OPERATOR, at,
                         context->file->dialect->equals_extends_last_key
                             ? "a line that starts with '=' becomes one more value of the key above it"
                             : "a line that starts with '=' sets a key named 'None'"),
                  "start it with ';'");
    }
}

static void warn_of_line_traps(trap_context *context, const logical_line *line)
{
    if (line->joined_by_backslash || line->joined_by_brace)
        warn_of_swallowing(context, line);
    if (line->cut_by_bar || line->cut_by_slashes || line->lost_braces)
        warn_of_cuts(context, line);
    if (line->length == 0 || line->text[0] == ';' || line->follows_bar)
        return;

    diagnostics *diags = context->diags;
    place at = place_of(context, line->number);
    if (*skip_blanks(line->text) == '[' || is_header_without_bracket(context, line)) {
        warn_of_header(context, line);
    } else if (line->number == 1 && has_prefix(line->text, "#!")) {
        if (!context->file->dialect->has_includes)
            with_cure(diags,
                      report(diags, CODE_IGNORED_LINE, at, "%s has no '#!' includes, so this line is ignored",
                             context->file->dialect->name),
                      "copy the included lines into this file");
    } else if (is_comment_like(line->text)) {
        if (context->relevance == KEYS_ARE_CVARS && strchr(line->text, '='))
            with_cure(diags,
                      report(diags, CODE_COMMENT_IS_ENTRY, at, "this is no comment: it sets a cvar named '%.*s'",
                             (int)strcspn(skip_blanks(line->text), "="), skip_blanks(line->text)),
                      "start the line with ';', in its very first column");
    } else if (!context->section || context->relevance != IRRELEVANT) {
        warn_of_stray_line(context, line);
    }
}

static void warn_of_entry_traps(const trap_context *context, const ini_line *entry)
{
    diagnostics *diags = context->diags;
    place at = place_of(context, entry->number);
    if (entry->is_leftover || !key_matters(context, entry->key) || is_comment_like(entry->key) ||
        is_explained(context, entry->number))
        return;
    bool is_pattern = has_suffix(context->section, "DeviceMappings");
    if (*entry->key && !is_pattern && strchr(" \t~+-.!^", *entry->key)) {
        const char *cure = context->file->is_raw ? "remove the operator: this file has none"
                                                 : "write one operator that this dialect has, directly before the key";
        with_cure(diags,
                  report(diags, CODE_STRAY_OPERATOR, at, "this line sets a key named '%s', not '%s'", entry->key,
                         entry->key + strspn(entry->key, " \t~+-.!^")),
                  "%s", cure);
    } else if (entry->op == '^' && is_pattern) {
        with_cure(diags,
                  report(diags, CODE_STRAY_OPERATOR, at,
                         "a leading '^' is the operator that clears a key, so this line adds no mapping"),
                  "anchor the pattern with \\A instead");
    } else if (entry->drops_text) {
        with_cure(diags,
                  report(diags, CODE_VALUE_CUT, at, "what follows the closing quote is dropped, so the value is '%s'",
                         entry->value),
                  "put all of the value in one pair of quotes, with \\\" for those inside");
    } else if (entry->op != '-' && entry->op != '!') {
        warn_of_trailing_comment(diags, context->file, entry);
    }
}

/* Goes on to the line that starts at `offset`, and includes it. */
static void warn_of_lines_up_to(trap_context *context, size_t offset)
{
    const ini_file *file = context->file;
    for (; context->next_unusual < file->unusual_lines.count; context->next_unusual++) {
        const logical_line *line = &file->unusual_lines.items[context->next_unusual];
        if (line->raw.start > file->source->text.start + offset)
            return;
        if (is_explained(context, line->number))
            context->follows_failed_header = true;
        else
            warn_of_line_traps(context, line);
    }
}

void warn_of_traps(diagnostics *diags, const ini_file *file, const ini_options *options)
{
    trap_context context = {.diags = diags, .file = file, .options = options, .explained.exact = true};
    warn_of_conflicts(diags, file, &context.explained);
    warn_of_stray_characters(diags, file, options, &context.explained);
    EACH(const ini_block, block, file->blocks) {
        warn_of_lines_up_to(&context, block->offset);
        context.section = block->section;
        context.relevance = options->relevance_of(options->user, block->section);
        if (context.relevance == IRRELEVANT)
            continue;
        const ini_line *entries = lines_of_block(file, block);
        for (uint32_t i = 0; i < block->count; i++) {
            const ini_line *entry = &entries[i];
            warn_of_lines_up_to(&context, entry->offset);
            warn_of_entry_traps(&context, entry);
        }
    }
    warn_of_lines_up_to(&context, file->source->text.length);
}
