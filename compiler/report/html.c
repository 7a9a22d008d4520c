/* The page as a whole: its shared tables, and their place in the template. */
#include "report/html.h"

#define DATA_MARK "@DATA@"

uint32_t page_text(page *out, const char *text)
{
    if (!text)
        return 0;
    map_slot *slot = map_insert_copy(out->memory, &out->text_ids, cvc_slice_of(text));
    if (slot->number == 0) {
        slot->number = out->text_ids.count;
        json_text(out->texts, NULL, text);
    }
    return (uint32_t)slot->number;
}

void page_place(page *out, arena *memory, number_list *numbers, place at)
{
    PUSH(memory, *numbers, page_text(out, at.file ? at.file->path : NULL));
    PUSH(memory, *numbers, at.line);
}

/* The name of the project's folder. */
static const char *title_of(const project *opened)
{
    const char *folder = absolute_path(opened->run, opened->game.root ? opened->game.root : opened->game.config);
    return path_name(same_name(path_name(folder), "Config") ? path_folder(opened->memory, folder) : folder);
}

void page_start(page *out, const project *opened)
{
    *out = (page){.memory = opened->memory, .text_ids.exact = true, .profile_files.exact = true};
    out->root = json_object(NULL, NULL);
    json_text(out->root, "title", title_of(opened));
    json_text(out->root, "build", BUILD_NAMES[opened->build]);
    json_text(out->root, "dialect", opened->dialect->name);
    cJSON *buckets = json_array(out->root, "buckets");
    for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        json_text(buckets, NULL, cvc_bucket_name((cvc_bucket)bucket));
    out->platforms = json_array(out->root, "platforms");
    out->texts = json_array(out->root, "texts");
    json_text(out->texts, NULL, "");
}

/* With no `<` left in it, nothing in the data can end its script element or open a comment. */
static void add_escaped_json(buffer *html, const char *json)
{
    while (*json) {
        size_t length = strcspn(json, "<");
        buffer_add(html, cvc_slice_at(json, length));
        json += length;
        if (*json) {
            buffer_add_text(html, "\\u003c");
            json++;
        }
    }
}

cvc_slice page_finish(page *out)
{
    const char *template = (const char *)PAGE_TEMPLATE;
    const char *mark = strstr(template, DATA_MARK);
    buffer html = {.memory = out->memory};
    json_number_table(out->root, "sets", &out->sets);
    json_number_table(out->root, "explanations", &out->explanations);
    json_number_table(out->root, "lists", &out->lists);
    buffer_add(&html, cvc_slice_at(template, (size_t)(mark - template)));
    add_escaped_json(&html, json_finish(out->memory, out->root, false));
    buffer_add_text(&html, mark + strlen(DATA_MARK));
    return buffer_slice(&html);
}

void page_abandon(page *out)
{
    cJSON_Delete(out->root);
}
