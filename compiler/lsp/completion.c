/* Completion. It follows a keystroke, so it takes its names from the last check and does not wait for the next. */
#include "editor/suggestions.h"
#include "lsp/requests.h"

void answer_completion(const request *asked)
{
    enum { VARIABLE = 6, CLASS = 7, PROPERTY = 10, VALUE = 12 };
    static const int icons[] = {
        [SUGGEST_CVAR] = VARIABLE, [SUGGEST_SECTION] = CLASS, [SUGGEST_KEY] = PROPERTY, [SUGGEST_VALUE] = VALUE};
    source *text = asked->open->text;
    const ini_file *file = parse_buffer(asked->memory, asked->view, text);
    suggestions found = suggest_at(asked->memory, asked->view, file, asked->offset);

    cJSON *list = json_object(asked->reply, "result");
    json_bool(list, "isIncomplete", found.is_cut_short);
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
        json_text(edit, "newText", offered->text);
    }
}
