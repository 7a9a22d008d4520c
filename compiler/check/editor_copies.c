/* Knows the editor's hand by what no person would type. */
#include "check/editor_copies.h"

#include "syntax/texture_names.h"

/* The editor writes every field, and puts a name in quotes. */
static bool is_exported_texture(const ini_line *line)
{
    return is_texture_key(line->key) && strstr(line->value, ",NumStreamedMips=") &&
           strstr(line->value, ",MipFilter=\"");
}

/* A profile's other properties, which do nothing in a game. */
static bool is_exported_property(const ini_line *line)
{
    bool is_blank_settings = !*line->value && has_suffix(line->key, "LODSettings");
    return is_blank_settings || same_name(line->key, "bIsVisibleForAssets");
}

static bool adds_what_it_removes(const ini_line *lines, size_t count)
{
    arena scratch = {0};
    map removed = {.exact = true};
    bool found = false;
    for (const ini_line *line = lines; line < lines + count && !found; line++) {
        if (line->op == '-' && is_cvars_key(line->key))
            map_insert(&scratch, &removed, cvc_slice_of(line->value));
        else if (line->op == '+' && removed.count > 0 && is_cvars_key(line->key))
            found = map_find(&removed, cvc_slice_of(line->value)) != NULL;
    }
    arena_free(&scratch);
    return found;
}

bool is_saved_by_editor(const ini_part *part)
{
    if (part->file->source->is_engine)
        return false;
    const ini_line *lines = lines_of_block(part->file, &(ini_block){.first = part->first, .count = part->count});
    for (uint32_t i = 0; i < part->count; i++)
        if (is_exported_texture(&lines[i]) || is_exported_property(&lines[i]))
            return true;
    return adds_what_it_removes(lines, part->count);
}
