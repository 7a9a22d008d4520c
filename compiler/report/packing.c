/* Packs the page's data: equal texts and lists are stored once, and a timeline only where it changes. Lists of numbers
 * go into the JSON as ready text, because cJSON would print each number as a double, and read it back to check. */
#include "report/recording.h"

#include <assert.h>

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

/* Returns the end of what it wrote. */
static char *write_number(char *at, uint32_t number)
{
    if (number >= 10)
        at = write_number(at, number / 10);
    *at = (char)('0' + number % 10);
    return at + 1;
}

static void add_list(buffer *text, const number_list *numbers)
{
    RESERVE(text->memory, *text, numbers->count * sizeof "4294967295" + sizeof "[]");
    assert(text->items);
    char *at = text->items + text->count;
    *at++ = '[';
    for (size_t i = 0; i < numbers->count; i++) {
        if (i > 0)
            *at++ = ',';
        at = write_number(at, numbers->items[i]);
    }
    *at++ = ']';
    text->count = (size_t)(at - text->items);
}

uint32_t intern_numbers(arena *memory, number_table *table, const number_list *numbers)
{
    if (numbers->count == 0)
        return 0;
    table->ids.exact = true;
    table->text.memory = memory;
    map_slot *slot = map_insert_copy(memory, &table->ids,
                                     cvc_slice_at((const char *)numbers->items, numbers->count * sizeof(uint32_t)));
    if (slot->number == 0) {
        slot->number = table->ids.count;
        buffer_add_char(&table->text, ',');
        add_list(&table->text, numbers);
    }
    return (uint32_t)slot->number;
}

void extend_timeline(arena *memory, timeline *line, uint32_t boot, uint32_t number)
{
    assert(boot >= line->boot);
    if (number == line->number)
        return;
    PUSH(memory, line->changes, boot - line->boot);
    PUSH(memory, line->changes, number);
    line->boot = boot;
    line->number = number;
}

/* Frees the text's arena. */
static void add_raw(cJSON *parent, const char *key, buffer *text)
{
    cJSON *raw = cJSON_CreateRaw(buffer_text(text));
    arena_free(text->memory);
    if (!raw || !(key ? cJSON_AddItemToObject(parent, key, raw) : cJSON_AddItemToArray(parent, raw)))
        out_of_memory();
}

void json_numbers(cJSON *parent, const char *key, const number_list *numbers)
{
    arena scratch = {0};
    buffer text = {.memory = &scratch};
    add_list(&text, numbers);
    add_raw(parent, key, &text);
}

void json_number_table(cJSON *parent, const char *key, number_table *table)
{
    arena scratch = {0};
    buffer text = {.memory = &scratch};
    buffer_add_text(&text, "[[]");
    if (table->ids.count > 0)
        buffer_add(&text, buffer_slice(&table->text));
    buffer_add_char(&text, ']');
    add_raw(parent, key, &text);
}
