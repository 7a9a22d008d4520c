/* Lines that name a cvar and have no part in the trace. They are found in the text, so that even a line that a trap
 * swallowed turns up, and then looked up in the merged configs to say what became of them. */
#include "project/sections.h"
#include "query/applied.h"
#include "query/explain.h"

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
    mentions found;
} search;

static map_slot *slot_at(search *s, map *by_place, place at)
{
    const uint64_t key[] = {(uintptr_t)at.file, at.line};
    return map_insert_copy(s->memory, by_place, BYTES_OF(key));
}

static bool is_name_char(char c)
{
    return cvc_text_is_word(c) || c == '.';
}

/* The value that the line gives the cvar, or NULL if it does not name it. */
static const char *value_in(const search *s, cvc_slice line)
{
    size_t length = strlen(s->name);
    for (size_t at = 0; at + length <= line.length && line.start[at] != ';'; at++) {
        bool starts_word = at == 0 || (at == 1 && line.start[0] == '.') || !is_name_char(line.start[at - 1]);
        if (!starts_word || !has_prefix(line.start + at, s->name) || is_name_char(line.start[at + length]))
            continue;
        cvc_slice rest = cvc_text_trim(cvc_slice_from(line, at + length));
        return arena_copy(s->memory, cvc_text_trim(cvc_slice_from(rest, cvc_text_starts_with(rest, "="))));
    }
    return NULL;
}

static void index_config(search *s, config *merged)
{
    EACH(ini_section *, item, merged->sections) {
        const ini_section *section = config_merge(merged, *item);
        EACH(const ini_record, record, section->records) {
            if (!cvc_text_contains(cvc_slice_of(is_cvars_key(record->key) ? record->value : record->key),
                                   cvc_slice_of(s->name)))
                continue;
            located_record *located = slot_at(s, &s->records, record->at)->pointer = NEW(s->memory, located_record);
            *located = (located_record){record, section, merged->type};
        }
    }
}

static void note_applied(void *user, const ini_section *section)
{
    search *s = user;
    map_insert_copy(s->memory, &s->applied, BYTES_OF(section));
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

static const char *idle_reason(const search *s, const located_record *located, bool is_read)
{
    const char *home;
    section_kind kind = classify_section(located->section->name, &home);
    const ini_record *record = located->record;
    cvc_bucket bucket;
    if (*home && !same_name(home, located->type))
        return arena_format(s->memory, "this section counts only in the %s ini", home);
    if (kind == SECTION_PROFILE && is_cvars_key(record->key) && record->key[strlen("CVars")]) {
        if (cvc_bucket_from_name(record->key + strlen("CVars_"), &bucket) != CVC_OK)
            return "there is no such bucket";
        if (bucket != s->trace->bucket)
            return arena_format(s->memory, "only for bucket %s", cvc_bucket_name(bucket));
    }
    if (is_read)
        return "as written, this line does not set the cvar";
    return kind == SECTION_LEVEL ? "a level that this boot does not apply" : "this boot does not apply this section";
}

static void classify(search *s, contender line, bool file_is_read)
{
    const located_record *located = slot_at(s, &s->records, line.at)->pointer;
    if (!located) {
        line.reason = file_is_read ? "this line is not read as an entry"
                                   : arena_format(s->memory, "this boot of %s does not read this file",
                                                  s->trace->model->platform->name);
        PUSH(s->memory, s->found.elsewhere, line);
        return;
    }
    const char *home;
    bool is_read = map_find(&s->applied, BYTES_OF(located->section)) != NULL;
    bool is_profile =
        classify_section(located->section->name, &home) == SECTION_PROFILE && same_name(home, located->type);
    line.route = arena_format(s->memory, "[%s]", located->section->name);
    line.reason = merge_reason(s->memory, located->record);
    if (is_profile && !is_read) {
        s->found.in_other_profiles++;
    } else if (line.reason && is_read) {
        PUSH(s->memory, s->found.merged_away, line);
    } else if (!line.reason || is_in_project(line.at)) {
        line.reason = idle_reason(s, located, is_read);
        PUSH(s->memory, s->found.elsewhere, line);
    }
}

static void search_source(search *s, source *file, bool file_is_read)
{
    source_line(s->memory, (place){file, 1});
    for (place at = {file, 1}; at.line <= file->line_starts.count; at.line++) {
        cvc_slice line = cvc_text_trim(source_line(s->memory, at));
        bool is_comment = cvc_text_starts_with(line, "#") || cvc_text_starts_with(line, "//");
        const char *text = is_comment ? NULL : value_in(s, line);
        if (text && slot_at(s, &s->traced, at)->number == 0)
            classify(s, (contender){.value = text, .at = at}, file_is_read);
    }
}

static void search_unread_file(void *user, const char *path)
{
    search *s = user;
    session *run = s->trace->model->project->run;
    decoded how;
    source *file =
        has_suffix(path, ".ini") && !was_read(run, path) ? read_source(run, path, DECODE_AS_MEANT, &how) : NULL;
    if (file)
        search_source(s, file, false);
}

mentions find_mentions(const trace *t, const char *name)
{
    const model *m = t->model;
    search s = {.trace = t,
                .memory = m->memory,
                .name = name,
                .records.exact = true,
                .traced.exact = true,
                .applied.exact = true};
    visit_applied_sections(t, note_applied, &s);
    const cvar *target = find_cvar(m, name);
    for (const event *at = target ? last_event(t, target) : NULL; at; at = event_at(t, at->previous))
        slot_at(&s, &s.traced, at->setting->at)->number++;

    EACH(config *const, merged, m->platform->configs)
        index_config(&s, *merged);
    EACH(config *const, merged, m->startup_files)
        index_config(&s, *merged);

    /* Finding the platforms may have read other platforms' files. */
    session *run = m->project->run;
    for (size_t i = 0, count = run->sources.count; i < count; i++) {
        source *file = run->sources.items[i];
        bool is_read = model_reads(m, file);
        if (has_suffix(file->path, ".ini") && (is_read || !file->is_engine))
            search_source(&s, file, is_read);
    }
    walk_project_files(m->project, search_unread_file, &s);
    return s.found;
}
