/* Applies renames once, as a file is read, so that no later stage knows the old names. */
#include "project/redirects.h"

void add_redirects(arena *memory, redirects *known, const ini_file *file)
{
    for (size_t i = 0; i < file->blocks.count; i++) {
        const ini_block *block = &file->blocks.items[i];
        const ini_line *lines = lines_of_block(file, block);
        for (size_t j = 0; j < block->count; j++) {
            ini_line *line = NEW(memory, ini_line);
            *line = lines[j];
            if (same_name(block->section, "SectionNameRemap"))
                map_put(memory, &known->sections, line->key, line);
            else
                map_put(memory, MAP_OBJECT(memory, &known->keys, cvc_slice_of(block->section), map), line->key, line);
        }
    }
}

/* A line that is sent to another section splits its block around it. A section with no renamed key stays unparsed. */
static void redirect_block(arena *memory, const redirects *known, ini_file *file, ini_block block)
{
    const ini_line *renamed = map_get(&known->sections, block.section);
    block.section = renamed ? renamed->value : block.section;
    const map *keys = map_get(&known->keys, block.section);
    if (keys)
        lines_of_block(file, &block);
    for (uint32_t at = block.first, end = block.first + block.count; keys && at < end; at++) {
        ini_line *line = &file->lines.items[at];
        const ini_line *target = map_get(keys, line->key);
        const char *colon = target ? strchr(target->value, ':') : NULL;
        if (target)
            line->key = colon ? colon + 1 : target->value;
        if (!colon)
            continue;
        block.count = at - block.first;
        PUSH(memory, file->blocks, block);
        ini_block moved = block;
        moved.section = arena_copy(memory, cvc_slice_at(target->value, (size_t)(colon - target->value)));
        moved.number = line->number;
        moved.first = at;
        moved.count = 1;
        moved.has_family_rule = line->op == '*';
        PUSH(memory, file->blocks, moved);
        block.first = at + 1;
        block.count = end - block.first;
    }
    PUSH(memory, file->blocks, block);
}

void apply_redirects(arena *memory, const redirects *known, ini_file *file)
{
    if (known->sections.count + known->keys.count == 0)
        return;
    const ini_file written = *file;
    memset(&file->blocks, 0, sizeof file->blocks);
    EACH(const ini_block, block, written.blocks)
        redirect_block(memory, known, file, *block);
}
