/* Reads the files that the list of layers names, follows their includes, and hands them to the merger. */
#include "project/load.h"

#include "base/caps.h"
#include "project/layers/layer_names.h"
#include "project/sections.h"
#include "syntax/texture_names.h"

/* ---- ConfigRedirects.ini. Renames are applied as a file is read, so that no later stage knows the old names ---- */

/* Both maps lead to the line that renames. */
typedef struct redirects {
    map sections; /* By the old name. */
    map keys;     /* By the section, a map by the old key. The line's value is "new key" or "section:new key". */
    successor_list of_saved_keys; /* The renames within the sections of saved settings. */
} redirects;

static bool is_saved_section(cvc_slice name)
{
    return cvc_text_equals(name, "CVars") || cvc_text_equals(name, "ScalabilityGroups");
}

static void note_saved_key(arena *memory, redirects *known, const ini_line *line, place at)
{
    cvc_slice key = cvc_slice_of(line->value);
    cvc_slice section;
    if (!cvc_text_cut(&key, ':', &section))
        PUSH(memory, known->of_saved_keys, (successor){line->key, line->value, at, true});
    else if (is_saved_section(section))
        PUSH(memory, known->of_saved_keys, (successor){line->key, key.start, at, true});
}

/* The header of a level may have its name in place of its number. */
static void add_level_names(arena *memory, redirects *known, const manifest *settings)
{
    EACH(const group_entry, entry, settings->groups) {
        for (size_t level = 0; level < entry->level_names.count; level++) {
            ini_line *line = NEW(memory, ini_line);
            line->value = arena_format(memory, "%s@%zu", entry->name, level);
            map_put(memory, &known->sections,
                    arena_format(memory, "%s@%s", entry->name, entry->level_names.items[level]), line);
        }
    }
}

static void add_redirects(arena *memory, redirects *known, const ini_file *file)
{
    for (size_t i = 0; i < file->blocks.count; i++) {
        const ini_block *block = &file->blocks.items[i];
        const ini_line *lines = lines_of_block(file, block);
        for (size_t j = 0; j < block->count; j++) {
            ini_line *line = NEW(memory, ini_line);
            *line = lines[j];
            if (is_saved_section(cvc_slice_of(block->section)))
                note_saved_key(memory, known, line, (place){file->source, line->number});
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

static void apply_redirects(arena *memory, const redirects *known, ini_file *file)
{
    if (known->sections.count + known->keys.count == 0)
        return;
    const ini_file written = *file;
    memset(&file->blocks, 0, sizeof file->blocks);
    EACH(const ini_block, block, written.blocks)
        redirect_block(memory, known, file, *block);
}

/* ---- Files and layers ---- */

typedef struct typed_project {
    const project *project;
    const char *type;
} typed_project;

static relevance relevance_of(const void *user, const char *section)
{
    const typed_project *context = user;
    const project *opened = context->project;
    section_role role = role_of_section(opened, context->type, section);
    if (role.kind == SECTION_STATE)
        return LISTS_MATTER;
    if (role.is_at_home && has_cvar_keys(role.kind))
        return KEYS_ARE_CVARS;
    bool is_shown = opened->shown_type && same_name(opened->shown_type, context->type);
    if (is_shown || (role.is_at_home && role.kind == SECTION_DATA))
        return ALL_KEYS_MATTER;
    return role.is_at_home ? LISTS_MATTER : IRRELEVANT;
}

static const char *origin_of(project *opened, const tree *owner, const char *path)
{
    const char *name = owner && owner->is_engine ? "Engine" : "Project";
    if (owner && owner != &opened->engine && owner != &opened->game)
        name = OVERLAY_TYPE;
    const char *folders[] = {owner ? owner->config : NULL, owner ? owner->root : NULL};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *prefix = folders[i] ? path_join(opened->memory, folders[i], "") : NULL;
        if (prefix && strncmp(path, prefix, strlen(prefix)) == 0 && !os_is_absolute(path + strlen(prefix)))
            return arena_format(opened->memory, "%s/%s%s", name, i == 0 ? "Config/" : "", path + strlen(prefix));
    }
    return arena_format(opened->memory, "%s/%s", name, path_name(path));
}

static void warn_of_encoding(project *opened, source *file, const decoded *how)
{
    uint32_t last_line = 1;
    for (size_t i = 0; how->lost_text && i < file->text.length; i++)
        last_line += file->text.start[i] == '\n';
    finding *found = NULL;
    if (how->lost_text)
        found = report(opened->diags, CODE_ENCODING, (place){file, last_line},
                       "a NUL character ends the file here, and the rest is ignored%s",
                       file->text.length < 8 ? "; it looks like UTF-16 without a byte-order mark" : "");
    else if (how->encoding.charset == CHARSET_WINDOWS_1252)
        found = report(opened->diags, CODE_ENCODING, (place){file, how->first_bad_line},
                       "this line is not UTF-8, so the whole file is read as Windows-1252");
    else if (how->first_bad_entry)
        found = report(opened->diags, CODE_ENCODING, (place){file, how->first_bad_entry},
                       "this line is not UTF-8, so each odd byte is read as '?'");
    if (found)
        with_cure(opened->diags, found, "save the file as UTF-8");
}

/* Unreal's editor writes a section for each class of settings. Beside a manifest, those that boot reads prove nothing.
 */
static void warn_if_written_by_unreal(project *opened, const ini_file *file)
{
    bool is_native_by_default = !opened->dialect->needs_engine && !opened->setup.dialect && !opened->manifest.dialect;
    if (!is_native_by_default)
        return;
    EACH(const ini_block, block, file->blocks) {
        if (!has_prefix(block->section, "/Script/") || same_name(block->section, ANDROID_RULES))
            continue;
        if (type_that_boot_reads(opened, block->section) && find_path(opened->run, opened->game.root, MANIFEST_NAME))
            continue;
        with_cure(opened->diags,
                  report(opened->diags, CODE_NO_ENGINE, NOWHERE,
                         "this looks like an Unreal project, but nothing names its engine, so it is read as native, "
                         "without the engine's levels, profiles and rules"),
                  "pass --engine DIR, or put `engine:` in cvarc.yaml\n"
                  "if it is not for Unreal, put `dialect: native` there");
        return;
    }
}

static ini_file *parse_file(project *opened, const tree *owner, const char *path, const char *type, bool is_raw)
{
    decoded how;
    source *file =
        read_source(opened->run, path, opened->dialect->reads_as_meant ? DECODE_AS_MEANT : DECODE_AS_UNREAL, &how);
    if (!file || (type && refuse_text_link(opened->run, path, file->text)))
        return NULL;
    file->is_engine = owner && owner->is_engine;
    file->origin = origin_of(opened, owner, path);
    if (type)
        warn_of_encoding(opened, file, &how);
    typed_project context = {opened, type};
    /* Nobody can mend the engine's files, and their traps are shown only on request. */
    bool wants_traps = type && (!file->is_engine || opened->diags->shows_engine);
    return parse_ini(opened->diags, file,
                     &(ini_options){opened->dialect, is_raw, wants_traps ? relevance_of : NULL, &context});
}

static void read_redirects(project *opened, const tree *owner)
{
    const char *path = find_path(opened->run, owner->config, "ConfigRedirects.ini");
    const ini_file *file = path ? parse_file(opened, owner, path, NULL, true) : NULL;
    if (file)
        add_redirects(opened->memory, opened->redirects, file);
}

static const redirects *redirects_of(project *opened)
{
    if (opened->redirects)
        return opened->redirects;
    opened->redirects = NEW(opened->memory, redirects);
    if (opened->dialect->groups_come_from_sections)
        add_level_names(opened->memory, opened->redirects, &opened->manifest);
    if (opened->dialect->has_engine_redirects)
        read_redirects(opened, &opened->engine);
    if (opened->dialect->has_project_redirects)
        read_redirects(opened, &opened->game);
    return opened->redirects;
}

/* `was` wins over a redirect, and a later redirect over an earlier one. */
static void add_successor(project *opened, successors *all, successor item)
{
    if (!*item.former || !*item.present || (item.is_redirect && same_name(item.former, item.present)))
        return;
    size_t index = map_index(opened->memory, &all->indexes, cvc_slice_of(item.former));
    if (index == all->list.count) {
        PUSH(opened->memory, all->list, item);
        return;
    }
    successor *known = &all->list.items[index];
    if (!known->is_redirect)
        with_other(report(opened->diags, CODE_BAD_YAML, item.at, "'%s' cannot be a former name of both %s and %s",
                          item.former, known->present, item.present),
                   known->at, "the other");
    *known = item;
}

const successors *successors_of(project *opened)
{
    if (opened->successors)
        return opened->successors;
    arena *memory = opened->memory;
    successors *all = opened->successors = NEW(memory, successors);
    EACH(const successor, item, redirects_of(opened)->of_saved_keys)
        add_successor(opened, all, *item);
    EACH(const group_entry, entry, opened->manifest.groups)
        EACH(const char *const, name, entry->former_names)
            add_successor(opened, all,
                          (successor){arena_format(memory, "sg.%s", *name), arena_format(memory, "sg.%s", entry->name),
                                      entry->at, false});
    EACH(schema_entry *const, entry, opened->schema.entries)
        EACH(const char *const, name, (*entry)->former_names)
            add_successor(opened, all, (successor){*name, (*entry)->name, (*entry)->at, false});
    return all;
}

const successor *find_successor(project *opened, const char *former)
{
    const successors *all = successors_of(opened);
    const map_slot *slot = map_find(&all->indexes, cvc_slice_of(former));
    return slot ? &all->list.items[slot->number - 1] : NULL;
}

bool is_read_by_runtime(const project *opened, const char *path)
{
    const char *saved = opened->setup.user_settings;
    return opened->dialect->saved_levels_are_game_settings && saved && strcmp(path, saved) == 0;
}

const ini_file *load_ini(project *opened, const tree *owner, const char *path, const char *type, bool is_raw)
{
    const char *key = arena_format(opened->memory, "%d%s", is_raw, path);
    const map_slot *known = map_find(&opened->parsed_files, cvc_slice_of(key));
    if (known)
        return known->pointer;
    ini_file *file = parse_file(opened, owner, path, type, is_raw);
    if (file) {
        warn_if_written_by_unreal(opened, file);
        /* The runtime renames only by successors_of. */
        if (!is_read_by_runtime(opened, path))
            apply_redirects(opened->memory, redirects_of(opened), file);
    }
    map_put(opened->memory, &opened->parsed_files, key, file);
    return file;
}

static int compare_files(const void *one, const void *other)
{
    const source *left = (*(const ini_file *const *)one)->source;
    const source *right = (*(const ini_file *const *)other)->source;
    if (left->is_engine != right->is_engine)
        return left->is_engine - right->is_engine;
    return strcmp(left->path, right->path);
}

ini_files parsed_files(const project *opened)
{
    ini_files files = {0};
    for (size_t i = 0; i < opened->parsed_files.capacity; i++)
        if (opened->parsed_files.slots[i].pointer)
            PUSH(opened->memory, files, opened->parsed_files.slots[i].pointer);
    SORT(files, compare_files);
    return files;
}

/* The file that a first line "#!path" names, if it is there. */
static const char *included_path(project *opened, const tree *owner, const ini_file *file)
{
    place at = {file->source, 1};
    if (!opened->dialect->has_includes || !cvc_text_starts_with(file->source->text, "#!"))
        return NULL;
    const char *name =
        with_forward_slashes(opened->memory, cvc_text_trim(cvc_slice_from(source_line(opened->memory, at), 2)));
    const char *path = probe_path(opened->run, path_folder(opened->memory, file->source->path), name);
    if (!path || kind_of_path(opened->run, path) != OS_FILE)
        report(opened->diags, CODE_IGNORED_LINE, at, "there is no file '%s' to include, so this line is ignored", name);
    else if (owner && !is_inside_tree(opened, &opened->game, path) && !is_inside_tree(opened, &opened->engine, path))
        with_cure(opened->diags,
                  report(opened->diags, CODE_IGNORED_LINE, at,
                         "'%s' is outside the given folders, so cvarc does not include it, though the engine would",
                         name),
                  "move the file into the project, or name it with --layer");
    else
        return path;
    return NULL;
}

/* An included file comes before the one that includes it. */
static void load_layer(project *opened, config *merged, const layer_file *item)
{
    const char *path = item->path;
    const ini_file *nested[MAX_NESTING + 1];
    size_t depth = 0;
    while (path && (nested[depth] = load_ini(opened, item->owner, path, item->type, item->is_raw)) != NULL) {
        place at = {nested[depth]->source, 1};
        path = item->is_raw ? NULL : included_path(opened, item->owner, nested[depth]);
        depth++;
        for (size_t i = 0; path && i < depth; i++) {
            if (is_same_file(opened->run, path, nested[i]->source->path)) {
                report(opened->diags, CODE_CYCLE, at, "this includes '%s', which leads back here", path_name(path));
                path = NULL;
            }
        }
        if (path && depth > MAX_NESTING) {
            report(opened->diags, CODE_LIMIT, at, "includes nest deeper than the limit of %d levels", MAX_NESTING);
            path = NULL;
        }
    }
    while (depth > 0)
        config_add_file(merged, nested[--depth], item->mode);
}

config *load_layers(project *opened, const char *type, const layer_file *layers, size_t count)
{
    config *merged = config_new(opened->memory, type);
    /* The engine's own file says this, so that an entry replaces the one for the same texture group. */
    bool lacks_stock_keying = !opened->engine.config || opened->dialect->takes_any_texture_group;
    if (lacks_stock_keying && same_name(type, "DeviceProfiles"))
        PUSH(opened->memory, merged->family_rules, (family_rule){"DeviceProfile", TEXTURE_KEY, TEXTURE_GROUP_FIELD});
    for (size_t i = 0; i < count; i++)
        load_layer(opened, merged, &layers[i]);
    return merged;
}

config *load_raw_file(project *opened, const tree *owner, const char *path)
{
    return load_layers(opened, "", &(layer_file){.path = path, .owner = owner, .platform = "", .is_raw = true}, 1);
}

config_list load_startup_files(project *opened)
{
    layer_list files = list_startup_files(opened);
    config_list configs = {0};
    EACH(const layer_file, file, files)
        PUSH(opened->memory, configs, load_layers(opened, STARTUP_TYPE, file, 1));
    return configs;
}

/* ---- -ini:Type:[Section]:Key=Value. The switches become a file without text, which is merged as any layer ---- */

static cvc_slice next_item(const dialect *rules, cvc_slice *rest)
{
    size_t length = 0;
    for (bool quoted = false; length < rest->length && (quoted || rest->start[length] != ','); length++)
        quoted ^= rules->override_respects_quotes && rest->start[length] == '"';
    cvc_slice item = cvc_slice_at(rest->start, length);
    *rest = cvc_slice_from(*rest, length + (length < rest->length));
    return item;
}

static void add_item(project *opened, ini_file *file, cvc_slice item)
{
    cvc_slice value = item;
    cvc_slice left;
    size_t key_at = cvc_text_cut(&value, '=', &left) ? left.length : 0;
    while (key_at >= 2 && memcmp(left.start + key_at - 2, "]:", 2) != 0)
        key_at--;
    if (key_at < 2) {
        report(opened->diags, CODE_IGNORED_OPTION, (place){file->source, 0},
               "'%.*s' is ignored: it is not of the form [Section]:Key=Value", (int)item.length, item.start);
        return;
    }
    ini_line line = {.key = arena_copy(opened->memory, cvc_slice_from(left, key_at)), .op = '='};
    if (opened->dialect->override_has_operators && (*line.key == '+' || *line.key == '-'))
        line.op = *line.key++ == '+' ? '.' : '-';
    set_entry_value(
        opened->dialect, &line,
        arena_copy(opened->memory, opened->dialect->override_respects_quotes ? cvc_text_unquote(value) : value));
    cvc_slice section = cvc_slice_from(cvc_slice_at(left.start, key_at - 2), left.start[0] == '[');
    PUSH(opened->memory, file->blocks,
         (ini_block){.section = arena_copy(opened->memory, section), .first = (uint32_t)file->lines.count, .count = 1});
    PUSH(opened->memory, file->lines, line);
}

void add_launch_overrides(project *opened, config *merged)
{
    ini_file *file = NEW(opened->memory, ini_file);
    file->source = source_named(opened->memory, "-ini:");
    const char *prefix = arena_format(opened->memory, "ini:%s:", merged->type);
    for (cvc_slice rest = opened->launch, items; cvc_text_next_switch(&rest, prefix, &items);)
        while (items.length > 0)
            add_item(opened, file, next_item(opened->dialect, &items));
    if (file->lines.count == 0)
        return;
    if (opened->build == BUILD_SHIPPING && opened->target != TARGET_SERVER)
        report(opened->diags, CODE_IGNORED_OPTION, NOWHERE, "a shipping build ignores -ini:");
    else
        config_add_file(merged, file, opened->dialect->override_edits_saved_copy ? MERGE_SAVED : MERGE_LAYER);
}
