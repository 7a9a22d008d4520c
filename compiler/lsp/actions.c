/* Quick fixes: a finding's own edits, and the comment that waives it. */
#include "base/findings/waivers.h"
#include "lsp/findings.h"
#include "lsp/requests.h"

enum { LONGEST_TITLE = 100 };

static bool is_in_range(const request *asked, place at, text_span lines)
{
    const char *key = key_of_source(asked->done, at.file);
    return key && asked->open->key && strcmp(key, asked->open->key) == 0 && at.line >= lines.start &&
           at.line <= lines.end;
}

/* Nobody can mend the engine's files. */
static bool can_be_made(const request *asked, const text_edits *edits)
{
    EACH(const text_edit, edit, *edits)
        if (edit->file->is_engine || !key_of_source(asked->done, edit->file))
            return false;
    return edits->count > 0;
}

static bool is_repeat(const text_edits *edits, const text_edit *edit)
{
    for (const text_edit *earlier = edits->items; earlier < edit; earlier++)
        if (earlier->file == edit->file && earlier->replaced.start == edit->replaced.start &&
            earlier->replaced.end == edit->replaced.end && strcmp(earlier->text, edit->text) == 0)
            return true;
    return false;
}

static cJSON *add_action(const request *asked, cJSON *actions, const finding *found, const char *title,
                         const text_edits *edits)
{
    cJSON *action = json_object(actions, NULL);
    json_text(action, "title", title);
    json_text(action, "kind", "quickfix");
    add_diagnostic(asked->memory, json_array(action, "diagnostics"), asked->space, asked->done, found);
    cJSON *changes = json_object(json_object(action, "edit"), "changes");
    EACH(const text_edit, edit, *edits) {
        if (is_repeat(edits, edit))
            continue;
        const char *uri = uri_of_source(asked->memory, asked->space, asked->done, edit->file);
        cJSON *of_file = cJSON_GetObjectItemCaseSensitive(changes, uri);
        cJSON *change = json_object(of_file ? of_file : json_array(changes, uri), NULL);
        add_range(asked->memory, change, "range", edit->file, edit->replaced);
        json_text(change, "newText", edit->text);
    }
    return action;
}

static const char *title_of_fix(arena *memory, const finding *found)
{
    const char *words = found->cure ? found->cure : found->message;
    const char *first_line = arena_copy(memory, take_line(&words));
    return arena_format(memory, "Fix: %s", clipped(memory, first_line, LONGEST_TITLE));
}

static bool wants_quick_fixes(const request *asked)
{
    const cJSON *only = field_at(asked->params, "context/only");
    bool wants = !cJSON_IsArray(only);
    for (const cJSON *kind = wants ? NULL : only->child; kind; kind = kind->next)
        wants |= cJSON_IsString(kind) && (!*kind->valuestring || strcmp(kind->valuestring, "quickfix") == 0);
    return wants;
}

void answer_code_actions(const request *asked)
{
    arena *memory = asked->memory;
    source *text = asked->open->text;
    cJSON *actions = json_array(asked->reply, "result");
    text_span part;
    if (!asked->done || !wants_quick_fixes(asked) || !read_range(memory, text, field_at(asked->params, "range"), &part))
        return;
    text_span lines = {position_of(memory, text, part.start).line, position_of(memory, text, part.end).line};
    EACH(finding *const, item, asked->done->checked.findings.shown) {
        const finding *found = *item;
        if (!is_in_range(asked, found->at, lines) &&
            (is_in_project(found->at) || !is_in_range(asked, found->other, lines)))
            continue;
        if (can_be_made(asked, &found->edits))
            json_bool(add_action(asked, actions, found, title_of_fix(memory, found), &found->edits), "isPreferred",
                      !found->is_only_offered);
        text_edit waiver;
        text_edits alone = {&waiver, 1, 1};
        if (waiver_edit(memory, found, &waiver) && can_be_made(asked, &alone))
            add_action(asked, actions, found, arena_format(memory, "Allow %s here", CODES[found->code].name), &alone);
    }
}
