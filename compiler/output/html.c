/* The page as a whole: its shared tables, and their place in the template. */
#include "output/html.h"

#include "option_lock.h"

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

static uint32_t intern_set(page *out, const contender *item)
{
    uint32_t fields[6];
    fields[0] = page_text(out, item->value);
    fields[1] = page_text(out, item->set_by);
    fields[2] = page_text(out, item->at.file ? item->at.file->path : NULL);
    fields[3] = item->at.line;
    fields[4] = page_text(out, item->route);
    fields[5] = page_text(out, item->reason);
    return intern_numbers(out->memory, &out->sets, &(number_list){fields, COUNT_OF(fields), 0});
}

/* One text for all spellings of a number, so that the page can tell what differs. */
static const char *plain_value(arena *memory, const cvar *target, const cvar_value *content)
{
    char text[CVC_NUMBER_TEXT_SIZE];
    cvar_value as_int = {cvc_value_format(content->number, CVC_TYPE_INT, text), {0}, 0};
    as_int.number = cvc_value_of_int(content->number.as_int);
    if (target->schema && target->schema->type == CVC_TYPE_STRING)
        return content->text;
    if (same_value(content, &as_int))
        return arena_copy(memory, cvc_slice_of(as_int.text));
    cvar_value as_float = {cvc_value_format(content->number, CVC_TYPE_FLOAT, text), content->number, 0};
    return same_value(content, &as_float) ? arena_copy(memory, cvc_slice_of(as_float.text)) : content->text;
}

uint32_t page_explanation(page *out, const trace *boot, const lost_lines *lost, const cvar *target)
{
    const event *winner = winner_of(boot, target);
    contender_list sets = list_contenders(boot, target);
    out->explanation.count = 0;
    PUSH(out->memory, out->explanation,
         page_text(out, winner ? plain_value(out->memory, target, winner->setting->value) : NULL));
    PUSH(out->memory, out->explanation, winner && cvc_pins_member(winner->set_by));
    PUSH(out->memory, out->explanation, page_text(out, winner && winner->via ? winner->via->name : NULL));
    EACH(const contender, item, sets)
        PUSH(out->memory, out->explanation, intern_set(out, item));
    EACH(const contender *const, item, *lost)
        PUSH(out->memory, out->explanation, intern_set(out, *item));
    return intern_numbers(out->memory, &out->explanations, &out->explanation);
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
