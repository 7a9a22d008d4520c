/* Writes lists of numbers as JSON, shares equal ones, and packs timelines. */
#include "report/html_numbers.h"

#include <assert.h>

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
