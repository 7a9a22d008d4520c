/* Lines that lose, or miss, while the layers are merged. */
#include "base/findings/edits.h"
#include "check/deserving.h"
#include "project/layers/layer_names.h"
#include "project/plugins/files.h"
#include "project/sections.h"
#include "syntax/short_rule.h"

/* What an entry is about, for finding others like it: its key, and in a list the cvar, fragment or profile named. */
static cvc_slice subject_of(const ini_record *record)
{
    const char *text = record->value;
    if (is_list_key(record->key))
        return cvc_text_trim(cvc_slice_at(text, strcspn(text, "=")));
    if (!same_name(record->key, "MatchProfile"))
        return cvc_slice_of(is_includes_key(record->key) ? text : "");
    if (is_short_rule(text))
        return cvc_slice_at(text, strcspn(text, " \t"));
    text += strcspn(text, "=");
    text += strspn(text, "= \"");
    return cvc_slice_at(text, strcspn(text, "\", )"));
}

static map_slot *slot_for(arena *memory, map *by_subject, const ini_record *record)
{
    cvc_slice subject = subject_of(record);
    buffer key = {.memory = memory};
    RESERVE(memory, key, strlen(record->key) + subject.length + sizeof "\n");
    buffer_add_text(&key, record->key);
    buffer_add_char(&key, '\n');
    buffer_add(&key, subject);
    return map_insert(memory, by_subject, buffer_slice(&key));
}

/* Where else a removal may have meant an entry: a cvar in any bucket's list, and a rule by its conditions alone. */
static map_slot *wider_slot_for(arena *memory, map *by_subject, const ini_record *record)
{
    cvc_slice subject =
        same_name(record->key, "MatchProfile")
            ? cvc_slice_of(record->value + strcspn(record->value, is_short_rule(record->value) ? " \t" : ","))
            : subject_of(record);
    const char *key = is_list_key(record->key) ? LIST_KEYS[list_kind_of(record->key)] : record->key;
    return map_insert(memory, by_subject,
                      cvc_slice_of(arena_format(memory, "%s\r%.*s", key, (int)subject.length, subject.start)));
}

static const cvar_value *content_of(const checker *check, const ini_record *record)
{
    const char *equals = is_list_key(record->key) ? strchr(record->value, '=') : NULL;
    return value_of_text(check->memory, cvc_slice_of(equals ? equals + 1 : record->value));
}

/* What the profile's lists of one kind give the cvar in the end. May be NULL. */
static const setting *profiles_entry(const trace *boot, const cvar *target, list_kind kind)
{
    if (kind == LIST_MIN || kind == LIST_MAX)
        return kind == LIST_MIN ? limits_of(boot, target).min : limits_of(boot, target).max;
    const event *held =
        kind == LIST_DEFAULTS ? holder_of(boot, target, CVC_BY_DEVICE_DEFAULT) : unclamped_winner(boot, target);
    return held && held->via && held->setting->list->kind == kind ? held->setting : NULL;
}

/* The entry that an ancestor's or a fragment's list has for the cvar, if that is what the profile ends up with. */
static const setting *inherited_entry(checker *check, const ini_section *section, const ini_record *removal)
{
    const model *config_model = check->model;
    const profile *owner = is_list_key(removal->key) ? profile_of_section(config_model, section->name) : NULL;
    const cvar *target = owner ? find_cvar(config_model, arena_copy(check->memory, subject_of(removal))) : NULL;
    if (!target)
        return NULL;
    check->full_trace = check->full_trace ? check->full_trace : trace_start(config_model);
    if (check->full_trace->profile != owner && !trace_profile(check->full_trace, owner, CVC_BUCKET_DEFAULT))
        return NULL;
    const setting *held = profiles_entry(check->full_trace, target, list_kind_of(removal->key));
    return held && held->list->section != section ? held : NULL;
}

/* The project's file that is read after the engine's file for a platform. */
static const char *file_after(const checker *check, const source *engines)
{
    const char *name = path_name(engines->path);
    if (plugin_of_layer(check->run->project, engines))
        return arena_format(check->memory, "a plugin of the project, in its Config/%s", name);
    for (size_t i = 0; i < BOOT_TYPE_COUNT; i++) {
        EACH(const char *const, platform_name, check->model->platform->chain)
            if (has_suffix(name, layer_file_name(check->memory, PREFIX_NONE, *platform_name, STOCK_TYPES[i])))
                return usual_layer_path(check->memory, *platform_name, STOCK_TYPES[i]);
    }
    return arena_format(check->memory, "the project's own %s", name);
}

/* In letter case or in spaces. A removal of another value may have been meant for an entry that is gone. */
static bool differ_only_in_form(const char *one, const char *other)
{
    for (;; one++, other++) {
        one = skip_blanks(one);
        other = skip_blanks(other);
        if (!*one || cvc_text_lower(*one) != cvc_text_lower(*other))
            return !*one && !*other;
    }
}

static void report_missed_removal(checker *check, const ini_section *section, const ini_record *removal,
                                  const ini_record *kept)
{
    const setting *inherited = kept ? NULL : inherited_entry(check, section, removal);
    finding *found;
    if (kept && (kept < removal || kept->at.file->is_engine)) {
        found = report(check->diags, CODE_REMOVAL_MISSED, removal->at,
                       "nothing is removed, because '-' needs the very same %s; the entry '%s' stays, from %s",
                       same_name(kept->key, removal->key) ? "text" : "list", clipped(check->memory, kept->value, 200),
                       place_text(check->memory, kept->at));
        with_cited(found, kept->at, "stays");
        if (kept < removal && same_name(kept->key, removal->key) && differ_only_in_form(kept->value, removal->value))
            with_replacement(check->diags, found, removal->value, kept->value);
        if (kept < removal)
            with_cure(check->diags, found, "write -%s=%s", kept->key, kept->value);
        else
            with_cure(check->diags, found, "that file is read after this one; move this line to %s",
                      file_after(check, kept->at.file));
    } else if (inherited) {
        found =
            report(check->diags, CODE_REMOVAL_MISSED, removal->at,
                   "nothing is removed, because '-' reaches only this section's own list; %s=%s stays, from %s at %s",
                   inherited->cvar->name, inherited->value->text, inherited->list->name,
                   place_text(check->memory, inherited->at));
        with_cure(check->diags, with_cited(found, inherited->at, "stays"),
                  "override it here with +%s=%s=VALUE, or remove it there", removal->key, inherited->cvar->name);
    } else {
        report(check->diags, CODE_IDLE_REMOVAL, removal->at, "this removal matches no entry");
    }
}

/* A shared line's finding is worded for the first platform that has it. */
typedef struct beaten_line {
    finding *found;
    name_list winners; /* Their paths. */
} beaten_line;

/* Another platform may lose to another file, and then the cure needs a step for that one too. */
static void add_platforms_cure(checker *check, finding *found, place lost_at, const source *winner, const char *cure)
{
    map *by_place = check->run->state;
    const char *key = place_text(check->memory, lost_at);
    beaten_line *line = MAP_OBJECT(check->memory, by_place, cvc_slice_of(key), beaten_line);
    with_cure(check->diags, found, "%s", cure);
    bool matters = has_name(&check->run->shipped, check->model->platform->name) && !is_meant_for_others(check, lost_at);
    if (!line->found)
        line->found = found;
    else if (line->found != found && matters && !has_name(&line->winners, winner->path))
        with_cure(check->diags, line->found, "%s\n%s", line->found->cure, cure);
    else
        return;
    PUSH(check->memory, line->winners, winner->path);
}

static void report_beaten_line(checker *check, const ini_record *lost, const ini_record *winner)
{
    cvc_slice name = is_list_key(lost->key) ? subject_of(lost) : cvc_slice_of(lost->key);
    const plugin *culprit = plugin_of_layer(check->run->project, winner->at.file);
    const char *effect =
        winner->op == '-' ? "this entry is removed" : arena_format(check->memory, "%s is cleared", lost->key);
    if (winner->fate != FATE_COMMAND)
        effect = arena_format(check->memory, "%.*s is %s and not %s", (int)name.length, name.start,
                              content_of(check, winner)->text, content_of(check, lost)->text);
    const char *later = arena_format(check->memory, "the engine's %s", path_name(winner->at.file->path));
    if (culprit)
        later =
            arena_format(check->memory, "the %splugin %s", is_in_project(winner->at) ? "" : "engine's ", culprit->name);
    const char *platform_name = check->model->platform->name;
    finding *found = report(check->diags, CODE_BEATEN_BY_ENGINE, lost->at,
                            "on %s, %s, because %s is read after this file", platform_name, effect, later);
    with_other(with_cause(found, winner->at.file->path), winner->at, "wins");
    if (is_meant_for_others(check, lost->at))
        as_meant(found);
    if (is_in_project(winner->at))
        with_cure(check->diags, found, "if this line is meant, remove the plugin's; otherwise remove this one");
    else
        add_platforms_cure(check, found, lost->at, winner->at.file,
                           arena_format(check->memory, "if it is meant for %s too, repeat the line in %s",
                                        platform_name, file_after(check, winner->at.file)));
}

/* Whether a line is the engine's or a plugin's, and beats one of the game's own. */
static bool beats_game(const checker *check, const ini_record *winner, const ini_record *lost)
{
    const project *opened = check->run->project;
    if (!is_in_project(lost->at))
        return false;
    bool is_plugins = plugin_of_layer(opened, winner->at.file) && !plugin_of_layer(opened, lost->at.file);
    return winner->at.file->is_engine || is_plugins;
}

/* `last` is the entry that the section ends up with. */
static void judge_removal(checker *check, const ini_record *removal, const ini_record *last)
{
    if (!last || last < removal || !last->at.file->is_engine || !is_in_project(removal->at))
        return;
    const char *name = is_list_key(removal->key) ? arena_copy(check->memory, subject_of(removal)) : removal->key;
    finding *found =
        report(check->diags, CODE_BEATEN_BY_ENGINE, removal->at,
               "on %s, this removal is undone: the engine's %s is read after this file, and sets %s to %s",
               check->model->platform->name, path_name(last->at.file->path), name, content_of(check, last)->text);
    with_cause(found, arena_format(check->memory, "undone by %s", last->at.file->path));
    with_other(found, last->at, "wins");
    if (is_meant_for_others(check, removal->at))
        as_meant(found);
    add_platforms_cure(check, found, removal->at, last->at.file,
                       arena_format(check->memory, "remove it again in %s, with -%s=%s",
                                    file_after(check, last->at.file), last->key, last->value));
    const cvar *target = find_cvar(check->model, name);
    if (target && !is_list_key(removal->key))
        check->is_outranked[target->id] = true;
}

static void judge_loser(checker *check, const ini_record *lost, const ini_record *last)
{
    const ini_record *winner = last ? last : lost->by;
    if (!winner || winner <= lost || (last && same_value(content_of(check, last), content_of(check, lost))))
        return;
    if (beats_game(check, winner, lost)) {
        report_beaten_line(check, lost, winner);
    } else if (last && last->at.file == lost->at.file && lost->fate != FATE_REMOVED) {
        finding *found =
            report(check->diags, CODE_REPEATED_ENTRY, lost->at, "line %u gives it another value, %s, which wins",
                   (unsigned)last->at.line, content_of(check, last)->text);
        with_other(found, last->at, "wins");
    }
}

static bool is_read_key(section_kind kind, const char *key)
{
    if (kind == SECTION_PROFILE)
        return is_list_key(key) || is_includes_key(key) || same_name(key, "BaseProfileName");
    return kind == SECTION_RULES ? same_name(key, "MatchProfile") : !is_cvars_key(key);
}

/* Of cvars the last entry counts, and of rules the first. */
static map index_entries(arena *memory, const ini_section *section, section_kind kind)
{
    map entries = {0};
    bool has_missed_removal = false;
    EACH(const ini_record, record, section->records)
        has_missed_removal |= record->fate == FATE_MISSED;
    EACH(ini_record, record, section->records) {
        if (record->fate != FATE_LIVE)
            continue;
        map_slot *slot = slot_for(memory, &entries, record);
        slot->pointer = kind == SECTION_RULES && slot->pointer ? slot->pointer : record;
        if (has_missed_removal)
            wider_slot_for(memory, &entries, record)->pointer = record;
    }
    return entries;
}

/* The project's last line about each subject. A removal that one of those follows only makes room for it. */
static map index_projects_lines(arena *memory, const ini_section *section)
{
    map lines = {0};
    EACH(ini_record, record, section->records)
        if (is_in_project(record->at))
            slot_for(memory, &lines, record)->pointer = record;
    return lines;
}

static bool is_from_saved_copy(const ini_section *section, const ini_record *record)
{
    EACH(const ini_part, part, section->parts)
        if (part->mode == MERGE_SAVED && part->file->source == record->at.file)
            return true;
    return false;
}

/* One finding for each saved line that takes the place of a list whose entries the saved copy does not repeat. */
static void find_dropped_lists(checker *check, const ini_section *section, arena *scratch, map *entries)
{
    EACH(const ini_record, saved, section->records) {
        bool is_list = is_list_key(saved->key) || same_name(saved->key, "MatchProfile");
        if (!is_list || !is_from_saved_copy(section, saved) || !map_add(scratch, entries, saved->key))
            continue;
        name_list dropped = {0};
        place first = NOWHERE;
        EACH(const ini_record, record, section->records) {
            if (record->fate != FATE_REPLACED || !same_name(record->by->key, saved->key) ||
                !is_from_saved_copy(section, record->by) || slot_for(scratch, entries, record)->pointer)
                continue;
            first = first.file ? first : record->at;
            PUSH(scratch, dropped, arena_copy(scratch, subject_of(record)));
        }
        if (dropped.count == 0)
            continue;
        finding *found = report(check->diags, CODE_SAVED_LIST_WINS, saved->at,
                                "a saved %s replaces the whole list, so [%s] loses its entr%s for %s", saved->key,
                                section->name, dropped.count == 1 ? "y" : "ies", join_names(scratch, &dropped, 3));
        with_cure(check->diags, with_other(found, first, "dropped"),
                  "copy the entries that should stay into the saved section, each on a %s= line", saved->key);
    }
}

static void check_section(checker *check, const ini_section *section, section_kind kind)
{
    bool has_checked_line = false;
    for (size_t i = 0; section && i < section->parts.count; i++)
        has_checked_line |=
            is_checked(check->diags, (place){section->parts.items[i].file->source, section->parts.items[i].number});
    if (!has_checked_line)
        return;
    arena scratch = {0};
    map entries = index_entries(&scratch, section, kind);
    if (LAST(section->parts).mode == MERGE_SAVED)
        find_dropped_lists(check, section, &scratch, &entries);
    map own_lines = {0};
    const ini_record *clearer = NULL;
    EACH(const ini_record, record, section->records) {
        if (!is_checked(check->diags, record->at) || !is_read_key(kind, record->key))
            continue;
        const ini_record *last = slot_for(&scratch, &entries, record)->pointer;
        if (record->fate == FATE_MISSED) {
            const ini_record *akin = wider_slot_for(&scratch, &entries, record)->pointer;
            report_missed_removal(check, section, record, last || !akin || akin > record ? last : akin);
        } else if (record->fate == FATE_COMMAND && last && last > record && kind != SECTION_RULES) {
            if (own_lines.count == 0 && last->at.file->is_engine)
                own_lines = index_projects_lines(&scratch, section);
            if (last->at.file->is_engine && slot_for(&scratch, &own_lines, record)->pointer == record)
                judge_removal(check, record, last);
        } else if (record->fate == FATE_REMOVED && !last) {
            /* One line that clears a list is one cause. */
            if (record->by == clearer)
                begin_parts(check->diags);
            judge_loser(check, record, NULL);
            end_parts(check->diags);
            clearer = record->by;
        } else if (record->fate <= FATE_REMOVED && kind != SECTION_RULES) {
            judge_loser(check, record, last);
        }
    }
    arena_free(&scratch);
}

static void check_merging(checker *check)
{
    const model *config_model = check->model;
    map checked = {0};
    EACH(setting_list *const, item, config_model->lists) {
        const setting_list *list = *item;
        if (list->section && list->route != ROUTE_PROFILE && list->route != ROUTE_STATE &&
            map_add(check->memory, &checked, list->section->name))
            check_section(check, list->section, is_profile_list(list) ? SECTION_PROFILE : SECTION_CVARS);
    }
    EACH(profile *const, item, config_model->profiles)
        if ((*item)->is_prepared)
            check_section(check, (*item)->section, SECTION_PROFILE);
    EACH(const game_state *const, state, config_model->states)
        check_section(check, (*state)->section, SECTION_PROFILE);
    EACH(const ini_section *const, section, config_model->rule_sections)
        check_section(check, *section, SECTION_RULES);
    check_section(check, config_section(config_model->engine, "PlatformMemoryBuckets"), SECTION_DATA);
    check_section(check, config_section(config_model->scalability, "ScalabilitySettings"), SECTION_DATA);
}

const check_row MERGING_CHECK = {.per_platform = check_merging, .run_state_size = sizeof(map)};
