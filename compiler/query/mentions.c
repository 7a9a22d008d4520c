/* Lines that name a cvar and have no part in the trace. They are found in the text, so that even a line that a trap
 * swallowed turns up, and then looked up in the merged configs to say what became of them. */
#include "model/live_changes.h"
#include "project/plugins/files.h"
#include "project/sections.h"
#include "query/applied.h"
#include "query/explain.h"
#include "query/user_settings.h"

typedef struct located_record {
    const ini_record *record;
    const ini_section *section;
    const char *type;
} located_record;

typedef struct search {
    const trace *trace;
    arena *memory;
    const char *name;
    map records, traced; /* By place. */
    map applied;         /* The sections that the boot applies. */
    map plugin_reasons;  /* By path: why boot leaves out a plugin's file. */
    mentions found;
} search;

static map_slot *slot_at(search *finder, map *by_place, place at)
{
    const uint64_t key[] = {(uintptr_t)at.file, at.line};
    return map_insert_copy(finder->memory, by_place, BYTES_OF(key));
}

static bool is_name_char(char character)
{
    return cvc_text_is_word(character) || character == '.';
}

/* The value that the line gives the cvar, or NULL if it does not name it. */
static const char *value_in(const search *finder, cvc_slice line)
{
    size_t length = strlen(finder->name);
    for (size_t at = 0; at + length <= line.length && line.start[at] != ';'; at++) {
        bool starts_word = at == 0 || (at == 1 && line.start[0] == '.') || !is_name_char(line.start[at - 1]);
        if (!starts_word || !has_prefix(line.start + at, finder->name) || is_name_char(line.start[at + length]))
            continue;
        cvc_slice rest = cvc_text_trim(cvc_slice_from(line, at + length));
        return arena_copy(finder->memory, cvc_text_trim(cvc_slice_from(rest, cvc_text_starts_with(rest, "="))));
    }
    return NULL;
}

static void index_config(search *finder, config *merged)
{
    cvc_slice name = cvc_slice_of(finder->name);
    EACH(ini_section *, item, merged->sections) {
        const ini_section *section = config_merge(merged, *item);
        EACH(const ini_record, record, section->records) {
            if (!cvc_text_contains(cvc_slice_of(record->key), name) &&
                !cvc_text_contains(cvc_slice_of(record->value), name))
                continue;
            located_record *located = slot_at(finder, &finder->records, record->at)->pointer =
                NEW(finder->memory, located_record);
            *located = (located_record){record, section, merged->type};
        }
    }
}

static void note_applied(void *user, const ini_section *section)
{
    search *finder = user;
    map_insert_copy(finder->memory, &finder->applied, BYTES_OF(section));
}

const char *merge_reason(arena *memory, const ini_record *record)
{
    const char *by = record->by ? place_text(memory, record->by->at) : "";
    switch (record->fate) {
    case FATE_REPLACED:
        return arena_format(memory, "replaced by %s", by);
    case FATE_REMOVED:
        return arena_format(memory, "removed by %s", by);
    case FATE_DUPLICATE:
        return arena_format(memory, "adds nothing: %s has the same entry", by);
    case FATE_MISSED:
        return "a removal that matches no entry letter for letter";
    case FATE_COMMAND:
        return "a removal";
    case FATE_LIVE:
        break;
    }
    return NULL;
}

static const char *idle_reason(const search *finder, const located_record *located, section_role role, bool is_read)
{
    const ini_record *record = located->record;
    cvc_bucket bucket;
    if (*role.home && !role.is_at_home)
        return arena_format(finder->memory, "this section counts only in the %s ini", role.home);
    list_kind list = list_kind_of(record->key);
    bool is_state = is_state_header(located->section->name) && same_name(located->type, "DeviceProfiles");
    if (list != NOT_A_LIST && (is_state || list != LIST_CVARS) && !finder->trace->model->dialect->has_limits_and_states)
        return "only the native dialect reads this line";
    if (is_state && !is_read)
        return "this state is not active";
    if (role.kind == SECTION_PROFILE && list != NOT_A_LIST && bucket_of_list_key(record->key)) {
        if (cvc_bucket_from_name(bucket_of_list_key(record->key), &bucket) != CVC_OK)
            return "there is no such bucket";
        if (bucket != finder->trace->bucket)
            return arena_format(finder->memory, "only for bucket %s", cvc_bucket_name(bucket));
    }
    if (is_read && (list == LIST_MIN || list == LIST_MAX))
        return arena_format(finder->memory, "a nearer or tighter %s holds", LIST_KEYS[list]);
    if (is_read)
        return "as written, this line does not set the cvar";
    return role.kind == SECTION_LEVEL ? "a level that this boot does not apply"
                                      : "this boot does not apply this section";
}

static const char *unlocated_reason(const search *finder, place at, bool file_is_read)
{
    const model *built = finder->trace->model;
    const char *reason = why_live_line_is_idle(built, at);
    if (reason)
        return reason;
    if (file_is_read)
        return "this line is not read as an entry";
    reason = map_get(&finder->plugin_reasons, at.file->path);
    if (reason)
        return reason;
    return arena_format(finder->memory, "this boot of %s does not read this file", built->platform->name);
}

/* Unreal reads each saved level, and sets only those that differ. So one that is not in the trace was equal. */
static bool is_unchanged_saved_level(const model *built, const ini_record *record)
{
    EACH(const setting, saved, *built->saved_levels)
        if (saved->record == record)
            return !built->dialect->saved_levels_are_game_settings;
    return false;
}

static void classify(search *finder, contender line, bool file_is_read)
{
    const located_record *located = slot_at(finder, &finder->records, line.at)->pointer;
    if (!located || why_live_line_is_idle(finder->trace->model, line.at)) {
        line.reason = unlocated_reason(finder, line.at, file_is_read);
        PUSH(finder->memory, finder->found.elsewhere, line);
        return;
    }
    section_role role = role_of_section(finder->trace->model->project, located->type, located->section->name);
    bool is_read = map_find(&finder->applied, BYTES_OF(located->section)) != NULL;
    bool is_profile = role.kind == SECTION_PROFILE && role.is_at_home;
    line.route = arena_format(finder->memory, "[%s]", located->section->name);
    line.reason = merge_reason(finder->memory, located->record);
    if (is_unchanged_saved_level(finder->trace->model, located->record))
        line.reason = "read at boot, but that level is in force already, so it is not set again";
    if (is_profile && !is_read) {
        finder->found.in_other_profiles++;
    } else if (line.reason && is_read) {
        PUSH(finder->memory, finder->found.merged_away, line);
    } else if (!line.reason || is_in_project(line.at)) {
        line.reason = idle_reason(finder, located, role, is_read);
        PUSH(finder->memory, finder->found.elsewhere, line);
    }
}

static void search_source(search *finder, source *file, bool file_is_read)
{
    source_line(finder->memory, (place){file, 1});
    for (place at = {file, 1}; at.line <= file->line_starts.count; at.line++) {
        cvc_slice line = cvc_text_trim(source_line(finder->memory, at));
        bool is_comment = cvc_text_starts_with(line, "#") || cvc_text_starts_with(line, "//");
        bool is_header = cvc_text_starts_with(line, "[") && !memchr(line.start, '=', line.length);
        const char *text = is_comment || is_header ? NULL : value_in(finder, line);
        if (text && slot_at(finder, &finder->traced, at)->number == 0)
            classify(finder, (contender){.value = text, .at = at}, file_is_read);
    }
}

static void search_unread_file(void *user, const char *path)
{
    search *finder = user;
    session *run = finder->trace->model->project->run;
    decoded how;
    source *file =
        has_suffix(path, ".ini") && !was_read(run, path) ? read_source(run, path, DECODE_AS_MEANT, &how) : NULL;
    if (file)
        search_source(finder, file, false);
}

mentions find_mentions(const trace *boot, const char *name)
{
    const model *built = boot->model;
    search finder = {.trace = boot,
                     .memory = built->memory,
                     .name = name,
                     .records.exact = true,
                     .traced.exact = true,
                     .applied.exact = true,
                     .plugin_reasons.exact = true};
    visit_applied_sections(boot, note_applied, &finder);
    const cvar *target = find_cvar(built, name);
    for (const event *at = target ? last_event(boot, target) : NULL; at; at = event_at(boot, at->previous))
        slot_at(&finder, &finder.traced, at->setting->at)->number++;
    limit_pair holding = target ? limits_of(boot, target) : (limit_pair){0};
    if (holding.min)
        slot_at(&finder, &finder.traced, holding.min->at)->number++;
    if (holding.max)
        slot_at(&finder, &finder.traced, holding.max->at)->number++;

    EACH(config *const, merged, built->platform->configs)
        index_config(&finder, *merged);
    EACH(config *const, merged, built->startup_files)
        index_config(&finder, *merged);

    for (size_t i = 0; built->live && i < built->live->files.count; i++)
        index_config(&finder, built->live->files.items[i]);
    plugin_files of_plugins = list_project_plugin_files(built->project);
    EACH(const plugin_file, file, of_plugins) {
        const char *reason = why_plugin_file_is_unread(built->project, &built->platform->chain, file);
        if (reason)
            map_put(finder.memory, &finder.plugin_reasons, file->path, copy_text(finder.memory, reason));
    }
    finder.found.elsewhere = user_settings_behind(built, name);
    finder.found.afterwards = fate_at_start(boot, name);

    /* Finding the platforms may have read other platforms' files. */
    session *run = built->project->run;
    for (size_t i = 0, count = run->sources.count; i < count; i++) {
        source *file = run->sources.items[i];
        bool is_read = model_reads(built, file) || is_live_file(built, file);
        if (has_suffix(file->path, ".ini") && (is_read || !file->is_engine))
            search_source(&finder, file, is_read);
    }
    walk_project_files(built->project, search_unread_file, &finder);
    EACH(const plugin_file, file, of_plugins)
        search_unread_file(&finder, file->path);
    return finder.found;
}
