#include "support.h"
#include "syntax/struct_value.h"
#include "syntax/texture_entry.h"

static void read_values(const struct_value *item)
{
    for (; item; item = item->next) {
        REQUIRE(item->name != NULL && (!item->text || !item->first_child));
        touch(item->name);
        touch(item->text);
        read_values(item->first_child);
    }
}

/* Findings turn the part of a slip into a span, so it must lie in the text. */
static void read_texture_entry(arena *memory, const dialect *rules, const char *text)
{
    texture_values defaults = default_texture_values(rules);
    const parsed_texture *entry = parse_texture_entry(memory, rules, &defaults, text);
    EACH(const texture_slip, slip, entry->slips)
        REQUIRE(slip->part.start >= text && slip->part.start + slip->part.length <= text + strlen(text));
    REQUIRE(entry->values.written >> rules->texture_field_count == 0);
    for (cvb_texture_field field = 0; field < rules->texture_field_count; field++)
        touch(texture_value_text(memory, &entry->values, field));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_UNREAL);
    const char *problem = NULL;
    const struct_value *root = parse_struct_value(box.memory, box.text, &problem);
    REQUIRE(root || problem);
    read_values(root);
    read_texture_entry(box.memory, &DIALECTS[size % DIALECT_COUNT], box.text);
    sandbox_end(&box);
    return 0;
}
