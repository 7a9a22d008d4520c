/* Goes over a parsed file's unusual lines and its entries, in the order in which they were written. */
#include "syntax/traps.h"

#include "base/findings/edits.h"
#include "rules/value.h"
#include "syntax/spans.h"

/* A marker never starts as a key does, so only a file's unusual lines are looked at. */

typedef enum marker_role { MARKER_NONE, MARKER_OPENS, MARKER_DIVIDES, MARKER_CLOSES } marker_role;

static const struct {
    const char *text;
    marker_role role;
    bool may_have_label;
    bool may_be_decoration; /* People draw such lines too, so it counts only inside a conflict. */
} MARKERS[] = {
    {"<<<<<<<", MARKER_OPENS, true, false},       {"|||||||", MARKER_DIVIDES, true, true},
    {"=======", MARKER_DIVIDES, false, true},     {">>>>>>>", MARKER_CLOSES, true, false},
    {">>>> ORIGINAL", MARKER_OPENS, true, false}, {"==== THEIRS", MARKER_DIVIDES, true, false},
    {"==== YOURS", MARKER_DIVIDES, true, false},  {"==== BOTH", MARKER_DIVIDES, true, false},
    {"<<<<", MARKER_CLOSES, false, true},
};

/* The line as it was written. Some dialects take the bars in front of it for line ends. */
static cvc_slice written_line(const ini_file *file, const logical_line *line)
{
    const char *start = line->raw.start;
    while (start > file->source->text.start && start[-1] == '|' && line->raw.start - start < (int)strlen("|||||||"))
        start--;
    return cvc_text_trim(cvc_slice_at(start, (size_t)(line->raw.start - start) + line->raw.length));
}

static marker_role role_of(cvc_slice line, bool is_in_conflict)
{
    if (line.length == 0 || !strchr("<=>|", line.start[0]))
        return MARKER_NONE;
    for (size_t i = 0; i < COUNT_OF(MARKERS); i++) {
        if (!cvc_text_starts_with(line, MARKERS[i].text) || (MARKERS[i].may_be_decoration && !is_in_conflict))
            continue;
        cvc_slice label = cvc_slice_from(line, strlen(MARKERS[i].text));
        bool is_banner = strchr("<=>", line.start[line.length - 1]) != NULL; /* ">>>>>>> Shadows <<<<<<<" */
        if (label.length == 0 || (MARKERS[i].may_have_label && label.start[0] == ' ' && !is_banner))
            return MARKERS[i].role;
    }
    return MARKER_NONE;
}

void warn_of_conflicts(diagnostics *diags, const ini_file *file, map *marked)
{
    bool is_in_conflict = false;
    EACH(const logical_line, line, file->unusual_lines) {
        marker_role role = role_of(written_line(file, line), is_in_conflict);
        if (role == MARKER_NONE)
            continue;
        map_insert_copy(diags->memory, marked, BYTES_OF(line->number));
        place at = {file->source, line->number};
        if (role == MARKER_OPENS)
            with_cure(diags,
                      report(diags, CODE_MERGE_CONFLICT, at,
                             "a merge conflict starts here, and the lines of all its sides are read"),
                      "keep the lines that you want, and delete the others and the markers");
        else if (!is_in_conflict)
            with_cure(diags, report(diags, CODE_MERGE_CONFLICT, at, "this marker is left over from a merge conflict"),
                      "make sure that only one side of the conflict remains, and delete the marker");
        is_in_conflict = role != MARKER_CLOSES;
    }
}

/* A number is read up to its end, so a comment harms only words and text. */

/* In text a hash may be meant, as in "#fff" or "Track #1", unless it stands alone. */
static bool hash_starts_comment(const char *value, const char *hash)
{
    bool stands_alone = hash > value && cvc_text_is_space(hash[-1]) && (!hash[1] || cvc_text_is_space(hash[1]));
    return stands_alone || cvc_value_fits(cvc_text_trim(cvc_slice_at(value, (size_t)(hash - value))), CVC_TYPE_FLOAT);
}

/* The end of the value if it has none. */
static const char *comment_in(const char *value)
{
    const char *mark = value + strcspn(value, ";#");
    bool is_text = *mark == '#' && !hash_starts_comment(value, mark);
    return is_text ? mark + strcspn(mark, ";") : mark;
}

cvc_slice without_trailing_comment(const char *value)
{
    return cvc_text_trim(cvc_slice_at(value, (size_t)(comment_in(value) - value)));
}

/* Moves the comment to a line of its own above the entry, unless the dialect joined or cut the line before it. */
static void add_move(diagnostics *diags, finding *found, const ini_file *file, const ini_line *entry,
                     const char *comment)
{
    arena *memory = diags->memory;
    place at = {file->source, entry->number};
    const char *text = file->source->text.start;
    text_span line = line_span(memory, at);
    entry_spans spans = spans_of_entry(memory, file, entry);
    uint32_t mark = spans.value.start + (uint32_t)(comment - entry->value);
    bool is_one_line = spans.whole.start == line.start && spans.whole.end == line.end;
    if (!is_one_line || mark >= line.end || text[mark] != *comment)
        return;
    uint32_t value_end = mark;
    while (cvc_text_is_space(text[value_end - 1]))
        value_end--;
    cvc_slice kept = span_text(file->source, (text_span){line.start, value_end});
    with_comment_above(diags, with_span(found, (text_span){mark, line.end}), text + mark + 1, kept);
}

/* Only where the comment changes what the value reads as. */
static void warn_of_trailing_comment(diagnostics *diags, const ini_file *file, const ini_line *entry)
{
    const char *value = entry->value;
    const char *mark = strpbrk(value, ";#");
    if (!mark || entry->was_quoted || *value == '(')
        return;
    const char *equals = strchr(value, '=');
    if (is_list_key(entry->key) && equals && equals < mark)
        value = equals + 1;
    const char *comment = comment_in(value);
    cvc_slice meant = without_trailing_comment(value);
    const char *word = cvc_value_of_word(meant);
    bool reads_the_same = word ? *word == '0' : cvc_value_fits(meant, CVC_TYPE_FLOAT);
    bool stands_apart = comment == value || cvc_text_is_space(comment[-1]);
    bool is_comment = *comment && (word || (stands_apart && !file->dialect->reads_as_meant));
    if (!is_comment || reads_the_same)
        return;
    finding *found = report(diags, CODE_COMMENT_IN_VALUE, (place){file->source, entry->number},
                            word ? "the comment is part of the value, so '%.*s' is not translated and reads as 0"
                                 : "the comment is part of the value, which is therefore not '%.*s'",
                            (int)meant.length, meant.start);
    with_cure(diags, found, "put the comment on its own line");
    add_move(diags, found, file, entry, comment);
}

typedef struct trap_context {
    diagnostics *diags;
    const ini_file *file;
    const ini_options *options;
    const char *section; /* NULL before the first header. */
    relevance relevance;
    bool follows_failed_header; /* Its finding covers the entries that it leaves without a section. */
    uint32_t disabled_header;   /* The latest line above the first header that is one but for its ';'. */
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

bool is_like_header(cvc_slice line)
{
    size_t at = 0;
    while (at < line.length && !strchr("[]=;", line.start[at]))
        at++;
    return at < line.length && strchr("[]", line.start[at]);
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
    if (has_tail && strchr(open, '=') && !section_matters(context, meant))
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

static void warn_of_headless_line(const trap_context *context, place at)
{
    diagnostics *diags = context->diags;
    if (!context->disabled_header) {
        with_cure(diags,
                  report(diags, CODE_IGNORED_LINE, at, "this line comes before the first header, so it is ignored"),
                  "put it under a [section], or start it with ';'");
        return;
    }
    finding *found = report(diags, CODE_IGNORED_LINE, at, "this line is ignored, because its header is commented out");
    with_other(as_meant(found), place_of(context, context->disabled_header), "the header");
    with_cure(diags, found, "to use these lines, take the ';' off their header");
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
            warn_of_headless_line(context, at);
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
    if (!context->section && is_disabled_header(line))
        context->disabled_header = line->number;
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

static void warn_of_failed_clear(diagnostics *diags, place at, const ini_line *entry)
{
    finding *found = report(diags, CODE_STRAY_OPERATOR, at, "only '!' clears a list; '%c' %s", entry->op,
                            entry->op == '-' ? "removes the one entry that has this very text"
                                             : "names the field by which its entries replace each other");
    with_cure(diags, found, "write !%s=ClearArray", entry->key);
    text_span line = line_span(diags->memory, at);
    if (at.file->text.start[line.start] == entry->op)
        with_edit(diags, found, (text_edit){at.file, {line.start, line.start + 1}, "!"})->is_only_offered = true;
}

static void warn_of_entry_traps(const trap_context *context, const ini_line *entry)
{
    diagnostics *diags = context->diags;
    place at = place_of(context, entry->number);
    if (entry->is_leftover || is_comment_like(entry->key) || is_explained(context, entry->number))
        return;
    if (strchr("@*-", entry->op) && same_name(entry->value, "ClearArray"))
        warn_of_failed_clear(diags, at, entry);
    if (!key_matters(context, entry->key))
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
