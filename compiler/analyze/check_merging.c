/* Lines that lose, or miss, while the layers are merged. */
#include "analyze/checks.h"
#include "ini/sections.h"

/* What an entry is about, for finding others like it: its key, and in a list the cvar or the profile that it names. */
static cvc_slice subject_of(const ini_record *record)
{
    const char *text = record->value;
    if (is_cvars_key(record->key))
        return cvc_text_trim(cvc_slice_at(text, strcspn(text, "=")));
    if (!same_name(record->key, "MatchProfile"))
        return cvc_slice_of("");
    text += strcspn(text, "=");
    text += strspn(text, "= \"");
    return cvc_slice_at(text, strcspn(text, "\", )"));
}

static map_slot *slot_for(arena *memory, map *by_subject, const ini_record *record)
{
    cvc_slice subject = subject_of(record);
    buffer key = {.memory = memory};
    buffer_add_text(&key, record->key);
    buffer_add_char(&key, '\n');
    buffer_add(&key, subject);
    return map_insert(memory, by_subject, buffer_slice(&key));
}

static const cvar_value *content_of(const checker *c, const ini_record *record)
{
    const char *equals = is_cvars_key(record->key) ? strchr(record->value, '=') : NULL;
    cvc_slice text = cvc_slice_of(equals ? equals + 1 : record->value);
    const char *word = cvc_value_of_word(text);
    return intern_value(c->model, word ? cvc_slice_of(word) : text);
}

/* The entry that an ancestor's or a fragment's list has for the cvar, if that is what the profile ends up with. */
static const setting *inherited_entry(checker *c, const ini_section *section, const ini_record *removal)
{
    model *m = c->model;
    const char *name =
        arena_copy(c->memory, cvc_slice_at(section->name, strlen(section->name) - strlen(PROFILE_SUFFIX)));
    const profile *owner =
        has_suffix(section->name, PROFILE_SUFFIX) && is_cvars_key(removal->key) ? find_profile(m, name) : NULL;
    const cvar *target = owner ? find_cvar(m, arena_copy(c->memory, subject_of(removal))) : NULL;
    if (!target)
        return NULL;
    c->full_trace = c->full_trace ? c->full_trace : trace_start(m);
    if (c->full_trace->profile != owner && !trace_profile(c->full_trace, owner, CVC_BUCKET_DEFAULT))
        return NULL;
    const event *winner = winner_of(c->full_trace, target);
    return winner && winner->via && winner->setting->list->section != section ? winner->setting : NULL;
}

static void report_missed_removal(checker *c, const ini_section *section, const ini_record *removal,
                                  const ini_record *kept)
{
    const setting *inherited = kept ? NULL : inherited_entry(c, section, removal);
    finding *found;
    if (kept && (kept < removal || kept->at.file->is_engine)) {
        found = report(c->diags, CODE_REMOVAL_MISSED, removal->at,
                       "nothing is removed, because '-' needs the very same text; the entry '%s' stays, from %s",
                       clipped(c->memory, kept->value, 200), place_text(c->memory, kept->at));
        with_other(found, kept->at, "stays");
        if (kept < removal)
            with_cure(c->diags, found, "write -%s=%s", removal->key, kept->value);
        else
            with_cure(c->diags, found, "that file is read after this one; move this line to the project's %s",
                      path_name(kept->at.file->path));
    } else if (inherited) {
        found = report(
            c->diags, CODE_REMOVAL_MISSED, removal->at,
            "nothing is removed, because '-' reaches only this section's own list; %s=%s stays, from %s at %s",
            inherited->cvar->name, inherited->value->text, inherited->list->name, place_text(c->memory, inherited->at));
        with_cure(c->diags, with_other(found, inherited->at, "stays"),
                  "override it here with +%s=%s=VALUE, or remove it there", removal->key, inherited->cvar->name);
    } else {
        report(c->diags, CODE_IDLE_REMOVAL, removal->at, "this removal matches no entry");
    }
}

static void report_beaten_line(checker *c, const ini_record *lost, const ini_record *winner)
{
    cvc_slice name = is_cvars_key(lost->key) ? subject_of(lost) : cvc_slice_of(lost->key);
    const char *file = path_name(winner->at.file->path);
    finding *found =
        report(c->diags, CODE_BEATEN_BY_ENGINE, lost->at,
               "on %s, %.*s is %s and not %s, because the engine's %s is read after this file",
               c->model->platform->name, (int)name.length, name.start,
               winner->fate == FATE_COMMAND ? "removed" : content_of(c, winner)->text, content_of(c, lost)->text, file);
    soften_off_target(c, with_other(found, winner->at, "wins"));
    with_cure(c->diags, found, "repeat the line in the project's own %s, which is read later still", file);
}

static void judge_loser(checker *c, const ini_record *lost, const ini_record *last)
{
    const ini_record *winner = last ? last : lost->by;
    if (!winner || winner <= lost || (last && same_value(content_of(c, last), content_of(c, lost))))
        return;
    if (winner->at.file->is_engine && is_in_project(lost->at)) {
        report_beaten_line(c, lost, winner);
    } else if (last && last->at.file == lost->at.file && lost->fate != FATE_REMOVED) {
        finding *found =
            report(c->diags, CODE_REPEATED_ENTRY, lost->at, "line %u gives this cvar another value, %s, which wins",
                   (unsigned)last->at.line, content_of(c, last)->text);
        with_other(found, last->at, "wins");
    }
}

static void check_section(checker *c, const ini_section *section, section_kind kind)
{
    arena scratch = {0};
    map last_entries = {0};
    bool has_checked_line = false;
    EACH(const ini_part, part, section->parts)
        has_checked_line |= is_checked(c->diags, (place){part->file->source, part->number});
    for (size_t i = 0; has_checked_line && i < section->records.count; i++) {
        ini_record *record = &section->records.items[i];
        map_slot *slot = record->fate == FATE_LIVE ? slot_for(&scratch, &last_entries, record) : NULL;
        /* Of cvars the last entry counts, and of rules the first. */
        if (slot && (kind != SECTION_RULES || !slot->pointer))
            slot->pointer = record;
    }
    for (size_t i = 0; has_checked_line && i < section->records.count; i++) {
        const ini_record *record = &section->records.items[i];
        bool is_list = is_cvars_key(record->key) || same_name(record->key, "MatchProfile");
        if (!is_checked(c->diags, record->at) || is_list != (kind == SECTION_PROFILE || kind == SECTION_RULES))
            continue;
        const ini_record *last = slot_for(&scratch, &last_entries, record)->pointer;
        if (record->fate == FATE_MISSED)
            report_missed_removal(c, section, record, last);
        else if (record->fate <= FATE_REMOVED && kind != SECTION_RULES)
            judge_loser(c, record, last);
    }
    arena_free(&scratch);
}

void check_merging(checker *c)
{
    model *m = c->model;
    map checked = {0};
    EACH(setting_list *const, item, m->lists) {
        const setting_list *list = *item;

        if (list->section && list->route != ROUTE_PROFILE &&
            map_insert(c->memory, &checked, cvc_slice_of(list->section->name))->number++ == 0)
            check_section(c, list->section, is_profile_list(list) ? SECTION_PROFILE : SECTION_CVARS);
    }

    EACH(profile *const, item, m->profiles)
        if ((*item)->is_prepared)
            check_section(c, (*item)->section, SECTION_PROFILE);

    EACH(const ini_section *const, section, m->rule_sections)
        check_section(c, *section, SECTION_RULES);
}
