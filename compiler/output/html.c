/* The page as a whole: its shared tables, its findings, and their place in the template. */
#include "output/html.h"

#include "option_lock.h"
#include "output/findings.h"

#define DATA_MARK "@DATA@"

enum { MOST_PROFILES_NAMED = 6, LONGEST_SOURCE_LINE = 200 };

/* cJSON would print each as a double, and read it back to check. */
void json_numbers(cJSON *parent, const char *key, const number_list *numbers)
{
    arena scratch = {0};
    buffer text = {.memory = &scratch};
    buffer_add_char(&text, '[');
    for (size_t i = 0; i < numbers->count; i++)
        buffer_add_format(&text, "%s%lu", i > 0 ? "," : "", (unsigned long)numbers->items[i]);
    buffer_add_char(&text, ']');
    cJSON *raw = cJSON_CreateRaw(buffer_text(&text));
    arena_free(&scratch);
    if (!raw || !(key ? cJSON_AddItemToObject(parent, key, raw) : cJSON_AddItemToArray(parent, raw)))
        out_of_memory();
}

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

static uint32_t intern_numbers(page *out, map *ids, cJSON *array, const number_list *numbers)
{
    map_slot *slot = map_insert_copy(out->memory, ids,
                                     cvc_slice_at((const char *)numbers->items, numbers->count * sizeof(uint32_t)));
    if (slot->number == 0) {
        slot->number = ids->count;
        json_numbers(array, NULL, numbers);
    }
    return (uint32_t)slot->number;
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
    return intern_numbers(out, &out->set_ids, out->sets, &(number_list){fields, COUNT_OF(fields), 0});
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

uint32_t page_explanation(page *out, const trace *boot, const merged_away *lost, const cvar *target)
{
    const event *winner = winner_of(boot, target);
    contender_list sets = list_contenders(boot, target);
    out->explanation.count = 0;
    PUSH(out->memory, out->explanation,
         page_text(out, winner ? plain_value(out->memory, target, winner->setting->value) : NULL));
    PUSH(out->memory, out->explanation, winner && cvc_pins_member(winner->set_by));
    EACH(const contender, item, sets)
        PUSH(out->memory, out->explanation, intern_set(out, item));
    EACH(const lost_line, item, lost->by_cvar[target->id])
        if (is_lost_in_boot(lost, item))
            PUSH(out->memory, out->explanation, intern_set(out, &item->line));
    return intern_numbers(out, &out->explanation_ids, out->explanations, &out->explanation);
}

/* The name of the project's folder. */
static const char *title_of(const project *opened)
{
    const char *folder = absolute_path(opened->run, opened->game.root ? opened->game.root : opened->game.config);
    return path_name(same_name(path_name(folder), "Config") ? path_folder(opened->memory, folder) : folder);
}

void page_start(page *out, const project *opened)
{
    *out =
        (page){.memory = opened->memory, .text_ids.exact = true, .set_ids.exact = true, .explanation_ids.exact = true};
    out->root = json_object(NULL, NULL);
    json_text(out->root, "title", title_of(opened));
    json_text(out->root, "build", BUILD_NAMES[opened->build]);
    json_text(out->root, "dialect", opened->dialect->name);
    cJSON *buckets = json_array(out->root, "buckets");
    for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
        json_text(buckets, NULL, cvc_bucket_name((cvc_bucket)bucket));
    cJSON *tags = json_array(out->root, "tags");
    for (int set_by = CVC_BY_CONSTRUCTOR; set_by <= CVC_BY_CONSOLE; set_by += CVC_BY_SCALABILITY)
        json_text(tags, NULL, cvc_set_by_name((cvc_set_by)set_by));

    out->platforms = json_array(out->root, "platforms");
    out->texts = json_array(out->root, "texts");
    out->sets = json_array(out->root, "sets");
    out->explanations = json_array(out->root, "stories");
    json_text(out->texts, NULL, "");
    json_array(out->sets, NULL);
    json_array(out->explanations, NULL);
}

static void add_finding(page *out, cJSON *entry, const finding *found)
{
    arena *memory = out->memory;
    const char *other = place_text(memory, found->other);
    bool adds_other = found->other.file && !strstr(found->message, other);
    other = adds_other ? arena_format(memory, "%s: %s", found->other_role, other) : NULL;
    json_text(entry, "severity", severity_name(found->severity));
    json_text(entry, "code", CODES[found->code].name);
    json_bool(entry, "isCaveat", CODES[found->code].class == CLASS_CAVEAT);
    json_text(entry, "message", found->message);
    json_text(entry, "place", found->at.file ? place_text(memory, found->at) : "");
    json_text(entry, "source", source_excerpt(memory, found->at, LONGEST_SOURCE_LINE));
    json_count(entry, "other", page_text(out, other));
    json_count(entry, "cure", page_text(out, found->cure));
    json_count(entry, "platforms", page_text(out, join_names(memory, &found->platforms, found->platforms.count)));
    json_count(entry, "profiles", page_text(out, join_names(memory, &found->profiles, MOST_PROFILES_NAMED)));
}

void page_add_findings(page *out, const triage *findings)
{
    cJSON *array = json_array(out->root, "findings");
    EACH(finding *const, item, findings->shown)
        add_finding(out, json_object(array, NULL), *item);
    json_count(out->root, "waived", findings->waived);
    json_count(out->root, "inEngine", findings->in_engine);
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
    buffer_add(&html, cvc_slice_at(template, (size_t)(mark - template)));
    add_escaped_json(&html, json_finish(out->memory, out->root, false));
    buffer_add_text(&html, mark + strlen(DATA_MARK));
    return buffer_slice(&html);
}

void page_abandon(page *out)
{
    cJSON_Delete(out->root);
}
