#include "project/load.h"

#include "project/sections.h"

typedef struct redirects {
    map sections; /* Old name to new name. */
    map keys;     /* "section\nold key" to "new key" or "section:new key". */
} redirects;

typedef struct typed_project {
    const project *project;
    const char *type;
} typed_project;

static relevance relevance_of(const void *user, const char *section)
{
    const typed_project *context = user;
    const project *p = context->project;
    EACH(const section_entry, entry, p->manifest.sections)
        if (same_name(entry->name, section) && same_name(entry->type, context->type))
            return KEYS_ARE_CVARS;

    const char *home;
    section_kind kind = classify_section(section, &home);
    bool is_editor_twin = has_prefix(context->type, "Editor") && kind == SECTION_CVARS;
    if (!same_name(home, context->type) && !is_editor_twin)
        kind = SECTION_OTHER;
    if (kind == SECTION_CVARS || kind == SECTION_LEVEL)
        return KEYS_ARE_CVARS;
    if (kind == SECTION_DATA || (p->shown_type && same_name(p->shown_type, context->type)))
        return ALL_KEYS_MATTER;
    return kind == SECTION_OTHER ? IRRELEVANT : LISTS_MATTER;
}

static const char *origin_of(project *p, const tree *owner, const char *path)
{
    const char *name = owner && owner->is_engine ? "Engine" : "Project";
    const char *folders[] = {owner ? owner->config : NULL, owner ? owner->root : NULL};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *prefix = folders[i] ? path_join(p->memory, folders[i], "") : NULL;
        if (prefix && strncmp(path, prefix, strlen(prefix)) == 0 && !os_is_absolute(path + strlen(prefix)))
            return arena_format(p->memory, "%s/%s%s", name, i == 0 ? "Config/" : "", path + strlen(prefix));
    }
    return arena_format(p->memory, "%s/%s", name, path_name(path));
}

static void warn_of_encoding(project *p, source *file, const decoded *how)
{
    uint32_t last_line = 1;
    for (size_t i = 0; how->lost_text && i < file->text.length; i++)
        last_line += file->text.start[i] == '\n';
    finding *found = NULL;
    if (how->lost_text)
        found = report(p->diags, CODE_ENCODING, (place){file, last_line},
                       "a NUL character ends the file here, and the rest is ignored%s",
                       file->text.length < 8 ? "; it looks like UTF-16 without a byte-order mark" : "");
    else if (how->encoding.charset == CHARSET_WINDOWS_1252)
        found = report(p->diags, CODE_ENCODING, (place){file, how->first_bad_line},
                       "this line is not UTF-8, so the whole file is read as Windows-1252");
    else if (how->first_bad_entry)
        found = report(p->diags, CODE_ENCODING, (place){file, how->first_bad_entry},
                       "this line is not UTF-8, so each odd byte is read as '?'");
    if (found)
        with_cure(p->diags, found, "save the file as UTF-8");
}

static ini_file *parse_file(project *p, const tree *owner, const char *path, const char *type, bool is_raw)
{
    decoded how;
    source *file = read_source(p->run, path, p->dialect->reads_as_meant ? DECODE_AS_MEANT : DECODE_AS_UNREAL, &how);
    if (!file)
        return NULL;
    file->is_engine = owner && owner->is_engine;
    file->origin = origin_of(p, owner, path);
    if (type)
        warn_of_encoding(p, file, &how);
    typed_project context = {p, type};
    /* Nobody can mend the engine's files, and their traps are shown only on request. */
    bool wants_traps = type && (!file->is_engine || p->diags->shows_engine);
    return parse_ini(p->diags, file, &(ini_options){p->dialect, is_raw, wants_traps ? relevance_of : NULL, &context});
}

static void read_redirects(project *p, const tree *owner)
{
    const char *path = find_path(p->run, owner->config, "ConfigRedirects.ini");
    const ini_file *file = path ? parse_file(p, owner, path, NULL, true) : NULL;
    for (size_t i = 0; file && i < file->blocks.count; i++) {
        const ini_block *block = &file->blocks.items[i];
        for (size_t j = block->first; j < block->first + block->count; j++) {
            ini_line *line = &file->lines.items[j];
            if (same_name(block->section, "SectionNameRemap"))
                map_put(p->memory, &p->redirects->sections, line->key, line);
            else
                map_put(p->memory, &p->redirects->keys, arena_format(p->memory, "%s\n%s", block->section, line->key),
                        line);
        }
    }
}

/* A line that is sent to another section splits its block around it. */
static void redirect_block(project *p, ini_file *file, ini_block block)
{
    const ini_line *renamed = map_get(&p->redirects->sections, block.section);
    block.section = renamed ? renamed->value : block.section;
    for (uint32_t at = block.first, end = block.first + block.count; p->redirects->keys.count > 0 && at < end; at++) {
        ini_line *line = &file->lines.items[at];
        const ini_line *target =
            map_get(&p->redirects->keys, arena_format(p->memory, "%s\n%s", block.section, line->key));
        const char *colon = target ? strchr(target->value, ':') : NULL;
        if (target)
            line->key = colon ? colon + 1 : target->value;
        if (!colon)
            continue;
        block.count = at - block.first;
        PUSH(p->memory, file->blocks, block);
        ini_block moved = block;
        moved.section = arena_copy(p->memory, cvc_slice_at(target->value, (size_t)(colon - target->value)));
        moved.number = line->number;
        moved.first = at;
        moved.count = 1;
        moved.has_family_rule = line->op == '*';
        PUSH(p->memory, file->blocks, moved);
        block.first = at + 1;
        block.count = end - block.first;
    }
    PUSH(p->memory, file->blocks, block);
}

/* Renames go into a copy, so that a parsed file always says what was written. */
static ini_file *with_redirects(project *p, ini_file *parsed)
{
    if (!p->redirects) {
        p->redirects = NEW(p->memory, redirects);
        if (p->dialect->has_engine_redirects)
            read_redirects(p, &p->engine);
        if (p->dialect->has_project_redirects)
            read_redirects(p, &p->game);
    }
    if (p->redirects->sections.count + p->redirects->keys.count == 0)
        return parsed;
    ini_file *file = NEW(p->memory, ini_file);
    *file = *parsed;
    memset(&file->blocks, 0, sizeof file->blocks);
    memset(&file->lines, 0, sizeof file->lines);
    EACH(const ini_line, line, parsed->lines)
        PUSH(p->memory, file->lines, *line);
    EACH(const ini_block, block, parsed->blocks)
        redirect_block(p, file, *block);
    return file;
}

const ini_file *load_ini(project *p, const tree *owner, const char *path, const char *type, bool is_raw)
{
    const char *key = arena_format(p->memory, "%d%s", is_raw, path);
    const map_slot *known = map_find(&p->parsed_files, cvc_slice_of(key));
    if (known)
        return known->pointer;
    ini_file *file = parse_file(p, owner, path, type, is_raw);
    if (file)
        file = with_redirects(p, file);
    map_put(p->memory, &p->parsed_files, key, file);
    return file;
}
