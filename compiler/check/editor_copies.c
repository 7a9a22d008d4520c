/* Knows the editor's hand by what no person would type. */
#include "check/editor_copies.h"

#include "project/platforms.h"
#include "syntax/texture_names.h"

/* With this many saved profiles, the editor has saved all that its engine had. */
enum { FEWEST_IN_FULL_SAVE = 8 };

typedef VECTOR(uint8_t) hand_list;

typedef struct block_form {
    bool has_pair, has_exported_texture, has_exported_property, opens_with_type_and_parent;
} block_form;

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

/* Also marks the block's pairs. */
static block_form read_form(const ini_line *lines, size_t count, hand_list *hands)
{
    block_form form = {.opens_with_type_and_parent = count >= 2 && same_name(lines[0].key, "DeviceType") &&
                                                     same_name(lines[1].key, "BaseProfileName")};
    arena scratch = {0};
    map removals = {.exact = true};
    for (const ini_line *line = lines; line < lines + count; line++) {
        form.has_exported_texture = form.has_exported_texture || is_exported_texture(line);
        form.has_exported_property = form.has_exported_property || is_exported_property(line);
        if (!is_cvars_key(line->key))
            continue;
        if (line->op == '-')
            map_insert(&scratch, &removals, cvc_slice_of(line->value))->number = line->number;
        const map_slot *removal = line->op == '+' ? map_find(&removals, cvc_slice_of(line->value)) : NULL;
        if (removal) {
            hands->items[removal->number] = hands->items[line->number] = SURELY_COPIED;
            form.has_pair = true;
        }
    }
    arena_free(&scratch);
    return form;
}

/* `has_bare_copies`: an entry without a removal may be a copy too. */
static void mark_block(const ini_file *file, const ini_block *block, bool has_bare_copies, hand_list *hands)
{
    hands->items[block->number] = LIKELY_COPIED;
    const ini_line *lines = lines_of_block(file, block);
    for (const ini_line *line = lines; line < lines + block->count; line++) {
        bool is_chosen = is_cvars_key(line->key) && !has_bare_copies;
        if (hands->items[line->number] != SURELY_COPIED)
            hands->items[line->number] = is_chosen ? SAVED_FOR_AUTHOR : LIKELY_COPIED;
    }
}

static bool is_for_desktop(const ini_line *first)
{
    const char *name = same_name(first->key, "DeviceType") ? platform_of_device_type(first->value) : NULL;
    return name && is_desktop_platform(name);
}

static hand_list read_hands(arena *memory, const ini_file *file)
{
    hand_list hands = {0};
    hands.count = position_of(memory, file->source, (uint32_t)file->source->text.length).line + 1;
    hands.items = NEW_ARRAY(memory, uint8_t, hands.count);
    block_form *forms = NEW_ARRAY(memory, block_form, file->blocks.count);
    size_t with_pairs = 0;
    size_t with_textures = 0;
    size_t with_type_and_parent = 0;
    for (size_t i = 0; i < file->blocks.count; i++) {
        const ini_block *block = &file->blocks.items[i];
        forms[i] = read_form(lines_of_block(file, block), block->count, &hands);
        with_pairs += forms[i].has_pair;
        with_textures += forms[i].has_exported_texture;
        with_type_and_parent += forms[i].opens_with_type_and_parent;
    }
    /* A full save is known even after most of its copies have been deleted, by the first lines of those that stay. */
    bool is_full_save = with_pairs + with_textures > 0 && with_type_and_parent >= FEWEST_IN_FULL_SAVE;
    for (size_t i = 0; i < file->blocks.count; i++) {
        bool is_saved = forms[i].has_pair || forms[i].has_exported_texture || forms[i].has_exported_property ||
                        (is_full_save && forms[i].opens_with_type_and_parent);
        if (!is_saved)
            continue;
        /* The oldest editors write no removals. Later ones remove only what their own engine has, so the entries of an
         * earlier save stay bare. The engine has hardly any for desktops. */
        const ini_block *block = &file->blocks.items[i];
        bool has_bare_copies = is_full_save && !is_for_desktop(lines_of_block(file, block));
        mark_block(file, block, has_bare_copies, &hands);
    }
    return hands;
}

void find_editor_copies(editor_copies *known, const config *profiles)
{
    known->hands.exact = true;
    EACH(const ini_file *const, file, profiles->files) {
        const source *text = (*file)->source;
        if (text->is_engine)
            continue;
        hand_list *hands = MAP_OBJECT(profiles->memory, &known->hands, cvc_slice_of(text->path), hand_list);
        if (hands->count == 0)
            *hands = read_hands(profiles->memory, *file);
    }
}

line_hand hand_at(const editor_copies *known, place at)
{
    const hand_list *hands = is_in_project(at) ? map_get(&known->hands, at.file->path) : NULL;
    return hands && at.line < hands->count ? (line_hand)hands->items[at.line] : TYPED_BY_AUTHOR;
}
