/* TextureLODGroups lines that do not do what they say: slips within an entry, and entries that are lost or doubled. */
#include "check/checks.h"
#include "model/textures.h"
#include "project/sections.h"

enum { LONGEST_QUOTE = 60 };

typedef struct entry_check {
    const checker *check;
    arena *memory;
    texture_table *table;
    const ini_record *record;
    const parsed_texture *parsed;
} entry_check;

/* A finding before it is reported. The editor copies an entry into every profile, so one can serve hundreds of lines.
 */
typedef struct texture_remark {
    code code;
    const ini_record *record;
    const char *cause; /* May be NULL. */
    const char *message;
    const char *cure; /* This and the rest may be left out. */
    place other;
    const char *other_role;
    cvc_slice part;          /* Of `text`. */
    const char *text;        /* The entry as it was parsed, which lines of the same text share. */
    const char *replacement; /* For that part, if there is one right answer. */
    bool lacks_plus, is_only_offered;
    bool is_harmless;  /* The entry gives what its author meant. */
    bool is_said_once; /* The first line with this cause speaks for the others, which nobody typed one by one. */
} texture_remark;

typedef struct texture_state {
    map remarks_by_slip;
    map wholes;               /* By a code and a cause, the finding that speaks for all its lines. */
    name_list foreign_groups; /* Near none of the stock engine's. */
    map is_foreign, edited;
    finding *of_foreign_groups;
} texture_state;

#define FOREIGN_GROUPS "the engine's own"

/* False unless the entry stands on its line just as it is read, without quotes or joined lines. */
static bool find_part(arena *memory, const texture_remark *remark, text_span *span)
{
    text_span line = line_span(memory, remark->record->at);
    const char *written = arena_copy(memory, span_text(remark->record->at.file, line));
    const char *found = strstr(written, remark->lacks_plus ? "=" : remark->record->value);
    if (!found || (!remark->lacks_plus && !remark->part.start))
        return false;
    size_t offset = strspn(written, " \t");
    if (!remark->lacks_plus)
        offset = (size_t)(found - written) + (size_t)(remark->part.start - remark->text);
    span->start = line.start + (uint32_t)offset;
    span->end = span->start + (uint32_t)remark->part.length;
    return !remark->lacks_plus || has_prefix(written + offset, TEXTURE_KEY);
}

/* Returns the finding that speaks for this one, which may be itself. It carries the edits of all. */
static finding *join_whole(const checker *check, finding *found, const texture_remark *remark)
{
    texture_state *state = check->run->state;
    const char *key = arena_format(check->memory, "%d %d %s", (int)remark->code, remark->is_harmless, remark->cause);
    map_slot *slot = map_insert(check->memory, &state->wholes, cvc_slice_of(key));
    if (!slot->pointer)
        slot->pointer = found;
    else if (slot->pointer != found)
        found->whole = slot->pointer;
    if (strcmp(remark->cause, FOREIGN_GROUPS) == 0)
        state->of_foreign_groups = slot->pointer;
    return slot->pointer;
}

static void report_remark(const checker *check, texture_remark remark)
{
    diagnostics *diags = check->diags;
    place at = remark.record->at;
    if (!is_checked(diags, at))
        return;
    finding *found = report_about(diags, remark.code, at, remark.cause ? remark.cause : "", "%s", remark.message);
    with_other(with_cause(found, remark.cause), remark.other, remark.other_role);
    if (remark.cure)
        with_cure(diags, found, "%s", remark.cure);
    bool is_repeat = !found->at.file;
    if (is_repeat)
        return;
    if (remark.is_harmless)
        found->severity = SEVERITY_NOTE;
    finding *whole = remark.is_said_once ? join_whole(check, found, &remark) : NULL;
    text_span span;
    if (!find_part(diags->memory, &remark, &span))
        return;
    if (span.end > span.start)
        with_span(found, span);
    /* Every platform meets a part again. */
    texture_state *state = check->run->state;
    const uintptr_t key[] = {(uintptr_t)at.file, span.start};
    state->edited.exact = true;
    if (remark.replacement && (!whole || map_add_copy(check->memory, &state->edited, BYTES_OF(key))))
        with_edit(diags, whole ? whole : found, (text_edit){at.file, span, remark.replacement})->is_only_offered =
            remark.is_only_offered;
}

static const char *quoted(arena *memory, cvc_slice text)
{
    return clipped(memory, arena_copy(memory, text), LONGEST_QUOTE);
}

static guess guess_field(const entry_check *job, cvc_slice name)
{
    static const char *const group_field[] = {TEXTURE_GROUP_FIELD};
    const char *written = quoted(job->memory, name);
    guess near = guess_texture_name(written, (word_list){group_field, job->parsed->group.start ? 0 : 1});
    if (near.name)
        return near;
    return guess_texture_name(written,
                              texture_field_names(job->memory, job->table->model->dialect->texture_field_count));
}

/* The editor writes every field that its engine has, and a person only a few. */
static bool is_in_editors_form(const parsed_texture *parsed)
{
    const uint32_t always_written = CVB_TEXTURE_BIT(CVB_TEXTURE_STREAMED_MIPS + 1) - 1;
    return (parsed->values.written & always_written) == always_written;
}

static void describe_unknown_field(const entry_check *job, const texture_slip *slip, texture_remark *remark)
{
    const char *name = quoted(job->memory, slip->part);
    cvb_texture_field later;
    if (find_texture_field(slip->part, &later)) {
        remark->message =
            arena_format(job->memory, "%s is skipped: the field came after %s", name, job->table->model->dialect->name);
        remark->cause = "a later version";
        remark->cure = "remove it, or name the version that your engine really is";
        return;
    }
    guess near = guess_field(job, slip->part);
    remark->message = arena_format(job->memory, "a texture group has no field '%s', so it is skipped%s", name,
                                   did_you_mean(job->memory, near.name));
    remark->is_harmless = !near.name && is_in_editors_form(job->parsed);
    if (remark->is_harmless)
        remark->cure = "the editor wrote this entry, so your build of the engine has the field; cvarc leaves it out";
    else if (!near.is_sure)
        remark->cure = "correct or remove it; if your build of the engine adds this field, put "
                       "`; cvarc: allow unknown-texture-field` above the line";
    /* Renaming it to a field that the entry has already would only make a repeat. */
    cvb_texture_field meant;
    bool is_taken =
        near.name && find_texture_field(cvc_slice_of(near.name), &meant) && is_written(&job->parsed->values, meant);
    remark->replacement = near.is_sure && !is_taken ? near.name : NULL;
}

static void describe_unknown_word(const entry_check *job, const texture_slip *slip, texture_remark *remark)
{
    word_list words = words_of_texture_field(job->table->model->dialect, slip->field);
    const char *word = quoted(job->memory, slip->part);
    const char *taken = job->table->defaults.texts[slip->field];
    if (kind_of_texture_field(slip->field) == TEXTURE_FILTER)
        taken = words.items[words.count - 1];
    guess near = guess_texture_name(word, words);
    remark->message =
        arena_format(job->memory, "%s has no word '%s', so it acts as %s%s", cvc_texture_field_name(slip->field), word,
                     taken, did_you_mean(job->memory, near.name));
    remark->replacement = near.is_sure ? near.name : NULL;
    remark->is_harmless = near.is_sure && same_name(near.name, taken);
    name_list choices = {0};
    EACH(const char *const, choice, words)
        PUSH(job->memory, choices, *choice);
    if (!near.name)
        remark->cure = arena_format(job->memory, "its words are %s", join_names(job->memory, &choices, words.count));
}

static const char *malformation_text(const entry_check *job, const texture_slip *slip)
{
    arena *memory = job->memory;
    const char *part = quoted(memory, slip->part);
    switch (slip->kind) {
    case SLIP_NO_OPENING:
        return job->table->model->dialect->takes_any_texture_group
                   ? "this entry does not start with '(', so it is dropped"
                   : "this entry does not start with '(', so it sets no field and gives TEXTUREGROUP_World the "
                     "defaults";
    case SLIP_NO_CLOSING:
        return "this entry has no closing ')'";
    case SLIP_AFTER_CLOSING:
        return arena_format(memory, "'%s' comes after the closing ')', so it is skipped", part);
    case SLIP_NO_VALUE:
        return arena_format(memory, "'%s' is not of the form Field=Value, so it is skipped", part);
    case SLIP_REPEATED_FIELD:
        return arena_format(memory, "%s is given twice, and only the first counts", part);
    default:
        return arena_format(memory, "%s takes a %snumber and not '%s', so it is %s",
                            cvc_texture_field_name(slip->field), cvb_texture_is_text(slip->field) ? "" : "whole ", part,
                            texture_value_text(memory, &job->parsed->values, slip->field));
    }
}

/* As with "- 1" where the default is -1. */
static bool has_meant_number(const entry_check *job, const texture_slip *slip)
{
    buffer digits = {.memory = job->memory};
    for (size_t i = 0; i < slip->part.length; i++)
        if (!cvc_text_is_space(slip->part.start[i]))
            buffer_add_char(&digits, slip->part.start[i]);
    return same_name(buffer_text(&digits), texture_value_text(job->memory, &job->parsed->values, slip->field));
}

static texture_remark describe_slip(const entry_check *job, const texture_slip *slip)
{
    texture_remark remark = {.code = CODE_UNKNOWN_TEXTURE_FIELD, .part = slip->part, .text = job->parsed->text};
    if (slip->kind == SLIP_UNKNOWN_FIELD) {
        describe_unknown_field(job, slip, &remark);
    } else if (slip->kind == SLIP_UNKNOWN_WORD) {
        describe_unknown_word(job, slip, &remark);
    } else {
        remark.code = CODE_MALFORMED_TEXTURE_ENTRY;
        remark.message = malformation_text(job, slip);
        remark.cure = "write +" TEXTURE_KEY "=(Group=NAME,Field=Value,...), with a comma between the fields";
        remark.is_harmless = slip->kind == SLIP_NOT_A_NUMBER && has_meant_number(job, slip);
        bool only_lacks_closing = slip->kind == SLIP_NO_CLOSING && job->parsed->slips.count == 1;
        remark.replacement = only_lacks_closing ? ")" : NULL;
    }
    if (!remark.cause)
        remark.cause = remark.message;
    remark.is_said_once = is_in_editors_form(job->parsed);
    return remark;
}

/* Whether what follows the entry is another, which would give its group just what that has without it. */
static bool skips_idle_entry(const entry_check *job, const texture_slip *slip, const texture_list *list)
{
    static const char start[] = "+" TEXTURE_KEY "=";
    if (slip->kind != SLIP_AFTER_CLOSING || !cvc_text_starts_with(slip->part, start))
        return false;
    const char *text = arena_copy(job->memory, cvc_slice_from(slip->part, strlen(start)));
    const parsed_texture *skipped = parse_texture_line(job->table, &(ini_record){.value = text});
    uint32_t group_number = find_texture_group(job->table, skipped->group);
    if (group_number == NO_TEXTURE_GROUP || skipped->slips.count > 0)
        return false;
    const texture_values *used = values_of_entry(job->table, find_texture_entry(list, group_number, NULL));
    for (cvb_texture_field field = 0; field < CVB_TEXTURE_FIELD_COUNT; field++)
        if (!same_texture_value(used, &skipped->values, field))
            return false;
    return true;
}

/* Looking for a near name is slow, and every platform that reads the line comes here. */
static void remark_on_slip(const entry_check *job, const texture_slip *slip, const texture_list *list)
{
    map *by_slip = &((texture_state *)job->check->run->state)->remarks_by_slip;
    by_slip->exact = true;
    texture_remark *described = MAP_OBJECT(job->memory, by_slip, BYTES_OF(slip), texture_remark);
    if (!described->message)
        *described = describe_slip(job, slip);
    texture_remark remark = *described;
    remark.record = job->record;
    remark.is_harmless |= skips_idle_entry(job, slip, list);
    report_remark(job->check, remark);
}

/* Then the slip that hides it has a finding already. */
static bool is_group_hidden(const entry_check *job)
{
    EACH(const texture_slip, slip, job->parsed->slips) {
        const char *meant = slip->kind == SLIP_UNKNOWN_FIELD ? guess_field(job, slip->part).name : NULL;
        if (slip->kind == SLIP_NO_OPENING || slip->kind == SLIP_NO_VALUE ||
            (meant && same_name(meant, TEXTURE_GROUP_FIELD)))
            return true;
    }
    return false;
}

static void describe_unknown_group(const entry_check *job, const char *effect, texture_remark *remark)
{
    const dialect *rules = job->table->model->dialect;
    name_list stock = stock_texture_groups(job->memory, rules);
    const char *name = quoted(job->memory, remark->part);
    guess near = guess_texture_name(name, (word_list){stock.items, stock.count});
    remark->replacement = near.is_sure ? near.name : NULL;
    remark->message = arena_format(job->memory, "%s has no texture group '%s', so this entry %s%s", rules->name, name,
                                   effect, did_you_mean(job->memory, remark->replacement));
    remark->cause = name;
    remark->is_said_once = is_in_editors_form(job->parsed);
    remark->is_only_offered = near.is_sure && has_prefix(near.name, TEXTURE_GROUP_PREFIX "Project");
    if (near.is_sure)
        return;
    if (memchr(remark->part.start, '=', remark->part.length)) {
        remark->cure = "put a comma between the group's name and the next field";
        return;
    }
    texture_state *state = job->check->run->state;
    if (is_checked(job->check->diags, job->record->at) && map_add(job->memory, &state->is_foreign, name))
        PUSH(job->memory, state->foreign_groups, name);
    remark->cause = FOREIGN_GROUPS;
    remark->is_said_once = true;
}

static void check_group_name(const entry_check *job, const texture_list *list)
{
    cvc_slice name = job->parsed->group;
    if (find_texture_group(job->table, name) != NO_TEXTURE_GROUP || (!name.start && is_group_hidden(job)))
        return;
    const char *effect = "is dropped";
    if (!job->table->model->dialect->takes_any_texture_group) {
        bool is_second = list->entries.count > 1 && list->entries.items[1].counts_as == 0;
        effect = is_second ? "counts as a second TEXTUREGROUP_World, which shifts the groups after it"
                           : "counts as TEXTUREGROUP_World";
    }
    texture_remark remark = {
        .code = CODE_UNKNOWN_TEXTURE_GROUP, .record = job->record, .part = name, .text = job->parsed->text};
    if (name.length == 0)
        remark.message = arena_format(job->memory, "this entry names no Group, so it %s", effect);
    else
        describe_unknown_group(job, effect, &remark);
    report_remark(job->check, remark);
}

static void check_bounds(const entry_check *job)
{
    static const cvb_texture_field limits[] = {CVB_TEXTURE_MAX_SIZE, CVB_TEXTURE_MAX_SIZE_SMALLER,
                                               CVB_TEXTURE_MAX_SIZE_SMALLEST};
    const texture_values *values = &job->parsed->values;
    int32_t least = values->numbers[CVB_TEXTURE_MIN_SIZE];
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        int32_t most = values->numbers[limits[i]];
        bool is_unset = limits[i] != CVB_TEXTURE_MAX_SIZE && most <= 0;
        if (is_unset || least <= most)
            continue;
        const char *message =
            arena_format(job->memory, "MinLODSize=%d is above %s=%d%s", (int)least, cvc_texture_field_name(limits[i]),
                         (int)most, is_written(values, limits[i]) ? "" : ", the default");
        report_remark(job->check, (texture_remark){.code = CODE_CROSSED_TEXTURE_BOUNDS,
                                                   .record = job->record,
                                                   .cause = job->record->value,
                                                   .message = message,
                                                   .cure = "lower the first or raise the second"});
        return;
    }
}

/* The section's own live entry that counts as the group. `list` may be NULL, or an ancestor's. */
static const texture_entry *own_entry(const texture_list *list, const ini_section *section, uint32_t group_number)
{
    const texture_list *owner = NULL;
    const texture_entry *entry = find_texture_entry(list, group_number, &owner);
    return entry && owner->section == section ? entry : NULL;
}

/* `job` is about the line that was replaced. */
static void check_replaced(const entry_check *job, const ini_section *section, const texture_list *list)
{
    const ini_record *later = job->record->by;
    uint32_t lost = find_texture_group(job->table, job->parsed->group);
    if (lost == NO_TEXTURE_GROUP)
        return;
    const char *name = job->table->groups.items[lost];
    texture_remark remark = {.record = later, .other = job->record->at, .other_role = "replaced"};
    if (later->op == '=' && !later->was_keyed && !own_entry(list, section, lost)) {
        remark.code = CODE_MISSING_PLUS;
        remark.message = arena_format(
            job->memory, "without a plus this line replaces the list's last entry, so that of %s is lost", name);
        remark.cure = "write +" TEXTURE_KEY "=";
        remark.lacks_plus = true;
        remark.replacement = "+";
    } else if (later->was_keyed && later->at.file == job->record->at.file &&
               strcmp(later->value, job->record->value) != 0) {
        remark.code = CODE_DUPLICATE_TEXTURE_GROUP;
        remark.message = arena_format(job->memory, "%s has an entry on line %u already, which this one replaces whole",
                                      name, (unsigned)job->record->at.line);
        remark.cure = "put the fields that you want into one entry";
    } else {
        return;
    }
    report_remark(job->check, remark);
}

static void check_missed_removal(const entry_check *job, const ini_section *section, const texture_list *list)
{
    const texture_entry *kept = own_entry(list, section, find_texture_group(job->table, job->parsed->group));
    if (!kept || kept->record > job->record)
        return;
    const char *written = job->record->value;
    bool differs_in_case = same_name(written, kept->record->value);
    report_remark(
        job->check,
        (texture_remark){.code = CODE_REMOVAL_MISSED,
                         .record = job->record,
                         .cause = section->name,
                         .message = arena_format(job->memory,
                                                 "nothing is removed, because '-' needs the very same text; the entry "
                                                 "of %s stays",
                                                 job->table->groups.items[kept->counts_as]),
                         .cure = arena_format(job->memory, "write -" TEXTURE_KEY "=%s", kept->record->value),
                         .other = kept->record->at,
                         .other_role = "stays",
                         .text = written,
                         .part = differs_in_case ? cvc_slice_of(written) : (cvc_slice){0},
                         .replacement = kept->record->value});
}

/* Two entries stay for one group if the merge cannot tell that they are, as with "Group = X". */
static void check_live_duplicates(const checker *check, const texture_table *table, const texture_list *list)
{
    const texture_entry *earlier = NULL;
    EACH(const texture_entry, entry, list->entries) {
        if (find_texture_group(table, entry->parsed->group) == NO_TEXTURE_GROUP)
            continue;
        if (earlier && earlier->counts_as == entry->counts_as)
            report_remark(
                check, (texture_remark){.code = CODE_DUPLICATE_TEXTURE_GROUP,
                                        .record = entry->record,
                                        .message = arena_format(check->memory,
                                                                "this is a second entry for %s; both stay, so one of "
                                                                "them shifts the groups after it",
                                                                table->groups.items[entry->counts_as]),
                                        .cure = "remove one, or write Group=NAME without spaces so that the later "
                                                "replaces the earlier",
                                        .other = earlier->record->at,
                                        .other_role = "the other"});
        earlier = entry;
    }
}

/* Then entries no longer replace each other, and the line that did it has the finding. */
static bool is_keyed_wrongly(const ini_section *section)
{
    EACH(const ini_record, record, section->records)
        if (record->op == '@' && is_texture_key(record->key) && same_name(record->value, "ClearArray"))
            return true;
    return false;
}

static void check_section(const checker *check, texture_table *table, const ini_section *section,
                          const texture_list *list)
{
    EACH(const ini_record, record, section->records) {
        if (!is_texture_key(record->key) || record->fate == FATE_COMMAND)
            continue;
        entry_check job = {check, check->memory, table, record, parse_texture_line(table, record)};
        if (record->fate == FATE_REPLACED) {
            check_replaced(&job, section, list);
        } else if (record->fate == FATE_MISSED) {
            check_missed_removal(&job, section, list);
        } else if (record->fate == FATE_LIVE && is_checked(check->diags, record->at)) {
            EACH(const texture_slip, slip, job.parsed->slips)
                remark_on_slip(&job, slip, list);
            check_group_name(&job, list);
            check_bounds(&job);
        }
    }
    if (list && list->section == section && !is_keyed_wrongly(section))
        check_live_duplicates(check, table, list);
}

static void check_unread_section(const checker *check, const ini_section *section, const char *home)
{
    for (size_t i = 0; section && i < section->entries.count; i++)
        if (is_texture_key(section->entries.items[i]->key))
            report_remark(
                check, (texture_remark){.code = CODE_IGNORED_LINE,
                                        .record = section->entries.items[i],
                                        .cause = section->name,
                                        .message = arena_format(check->memory,
                                                                "texture groups are not read from [%s] here, so this "
                                                                "line is ignored",
                                                                section->name),
                                        .cure = arena_format(check->memory, "move it to %s", home)});
}

static bool has_child(const model *built, const profile *parent)
{
    EACH(profile *const, item, built->profiles)
        if ((*item)->parent == parent)
            return true;
    return false;
}

/* The root has moved between versions, and an upgrade leaves the old one behind without a word. */
static void check_unread_sections(const checker *check, const texture_table *table)
{
    static const char *const roots[] = {TEXTURE_SETTINGS_SECTION, TEXTURE_PROFILE_SECTION,
                                        TEXTURE_ROOT_PROFILE PROFILE_SUFFIX};
    const char *root_name = table->root_is_profile ? TEXTURE_ROOT_PROFILE PROFILE_SUFFIX : TEXTURE_SETTINGS_SECTION;
    const char *home = arena_format(check->memory, "[%s]", table->root_section ? table->root_section->name : root_name);
    const profile *global = find_profile(check->model, TEXTURE_ROOT_PROFILE);
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        const ini_section *section = config_section(table->profiles, roots[i]);
        if (section != table->root_section &&
            !(global && section == global->section && has_child(check->model, global)))
            check_unread_section(check, section, home);
    }
    EACH(ini_section *const, section, table->profiles->sections)
        if (has_suffix((*section)->name, FRAGMENT_SUFFIX))
            check_unread_section(check, config_merge(table->profiles, *section), "the profiles that include it");
}

static void check_textures(checker *check)
{
    texture_table *table = open_textures(check->model);
    check_unread_sections(check, table);
    if (has_checked_textures(check, table->root_section))
        check_section(check, table, table->root_section, table->root);
    EACH(profile *const, item, check->model->profiles) {
        const ini_section *section = (*item)->section;
        if ((*item)->is_prepared && section != table->root_section && has_checked_textures(check, section))
            check_section(check, table, section, textures_of_profile(table, *item));
    }
}

/* One line of the manifest cures them all, so the cure waits until all are known. */
static void cure_foreign_groups(check_run *run)
{
    const texture_state *state = run->state;
    buffer names = {.memory = run->project->memory};
    EACH(const char *const, name, run->project->manifest.texture_groups)
        buffer_add_format(&names, "%s%s", names.count > 0 ? ", " : "", *name);
    EACH(const char *const, name, state->foreign_groups)
        buffer_add_format(&names, "%s%s", names.count > 0 ? ", " : "", *name);
    if (state->of_foreign_groups)
        with_cure(run->project->diags, state->of_foreign_groups,
                  "if your build of the engine adds %s, say so in cvarc.yaml:\ntexture_groups: [%s]",
                  state->foreign_groups.count == 1 ? "this group" : "these groups", buffer_text(&names));
}

const check_row TEXTURE_ENTRIES_CHECK = {
    .per_platform = check_textures, .once = cure_foreign_groups, .run_state_size = sizeof(texture_state)};
