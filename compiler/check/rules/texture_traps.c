/* Sound TextureLODGroups entries that still surprise: a field that falls to its default, and what a cook undoes. */
#include "check/checks.h"
#include "model/textures.h"

typedef struct trap_check {
    const checker *check;
    texture_table *table;
    const profile *cooked;     /* The one profile that the cooker reads. NULL if nothing is cooked. */
    texture_table *cook_table; /* NULL until it is needed. */

    /* Of the section at hand. */
    const texture_list *list;
    map causes;
} trap_check;

/* One trap in one section is one cause. So it is in the editor's copies of the section, which start with the same
 * entry. */
static void with_trap(trap_check *job, finding *found, const texture_entry *entry, uint32_t fields)
{
    arena *memory = job->check->memory;
    const uint32_t key[] = {found->code, fields};
    map_slot *slot = map_insert_copy(memory, &job->causes, BYTES_OF(key));
    if (!slot->pointer)
        slot->pointer = arena_format(memory, "%u %s", (unsigned)fields, entry->record->value);
    with_cause(found, slot->pointer);
}

/* The entry that would serve the group without this one: one that it replaced in another file, or else the parent's. */
static const ini_record *displaced_record(const trap_check *job, const texture_entry *entry, const map *replaced)
{
    const map_slot *slot = map_find(replaced, BYTES_OF(entry->record));
    if (slot) {
        const ini_record *earlier = slot->pointer;
        return earlier->at.file == entry->record->at.file ? NULL : earlier;
    }
    const texture_entry *inherited = find_texture_entry(job->list->parent, entry->serves, NULL);
    return inherited ? inherited->record : NULL;
}

static void check_omitted_fields(trap_check *job, const texture_entry *entry, const ini_record *displaced)
{
    arena *memory = job->check->memory;
    const texture_values *own = &entry->parsed->values;
    const texture_values *before = &parse_texture_line(job->table, displaced)->values;
    uint32_t omitted = before->written & ~own->written;
    uint32_t changed = 0;
    name_list changes = {0};
    name_list cure = {0};
    for (cvb_texture_field field = 0; omitted >> field; field++) {
        if (!(omitted & CVB_TEXTURE_BIT(field)) || same_texture_value(own, before, field))
            continue;
        const char *name = cvc_texture_field_name(field);
        const char *old = texture_value_text(memory, before, field);
        changed |= CVB_TEXTURE_BIT(field);
        PUSH(memory, changes,
             arena_format(memory, "%s goes from %s to %s", name, old, texture_value_text(memory, own, field)));
        PUSH(memory, cure, arena_format(memory, "%s=%s", name, old));
    }
    if (changed == 0)
        return;
    diagnostics *diags = job->check->diags;
    finding *found = report(diags, CODE_TEXTURE_FIELD_RESET, entry->record->at,
                            "a field that is left out takes its default, so for %s %s",
                            job->table->groups.items[entry->serves], join_names(memory, &changes, 3));
    with_cure(diags, found, "if that is not meant, add %s", join_names(memory, &cure, cure.count));
    with_trap(job, with_other(found, displaced->at, "the entry that it takes the place of"), entry, changed);
}

/* A phone's game is cooked on a desktop, which does not read the phone's own files. A console's profile is unknown
 * there, and then the cooker does read them. */
static const texture_entry *cooked_entry(trap_check *job, uint32_t group_number)
{
    const model *built = job->check->model;
    if (!job->cook_table) {
        const char *name = built->platform->name;
        bool is_phone = built->is_android || same_name(name, "IOS") || same_name(name, "TVOS");
        job->cook_table = job->table;
        if (is_phone)
            job->cook_table = open_textures_in(
                built, load_config(built->project, platform_named(built->project, ""), "DeviceProfiles"));
    }
    return find_texture_entry(textures_of_profile(job->cook_table, job->cooked), group_number, NULL);
}

static void check_bias(trap_check *job, const texture_entry *entry, const texture_entry *cooked)
{
    const texture_values *own = &entry->parsed->values;
    int32_t kept = values_of_entry(job->table, cooked)->numbers[CVB_TEXTURE_BIAS];
    cvb_texture_field field = CVB_TEXTURE_BIAS;
    bool is_ignored = is_written(own, field) && own->numbers[field] != kept;
    for (cvb_texture_field next = CVB_TEXTURE_BIAS_SMALLER; !is_ignored && next <= CVB_TEXTURE_BIAS_SMALLEST; next++) {
        field = next;
        is_ignored = own->numbers[field] > 0 && own->numbers[field] != kept;
    }
    if (!is_ignored)
        return;
    diagnostics *diags = job->check->diags;
    finding *found =
        report(diags, CODE_TEXTURE_BIAS_IGNORED, entry->record->at,
               "a cooked game ignores %s=%d: only the cook applies a bias, and it takes %d for %s from the profile %s",
               cvc_texture_field_name(field), (int)own->numbers[field], (int)kept,
               job->table->groups.items[entry->serves], job->cooked->name);
    if (cooked && !same_place(cooked->record->at, entry->record->at))
        with_other(found, cooked->record->at, "what the cook reads");
    with_trap(job, with_cure(diags, found, "to shrink textures on some devices, lower their MaxLODSize"), entry, 0);
}

static void check_size(trap_check *job, const texture_entry *entry, const texture_entry *cooked)
{
    const texture_values *own = &entry->parsed->values;
    int32_t wanted = own->numbers[CVB_TEXTURE_MAX_SIZE];
    int32_t kept = values_of_entry(job->table, cooked)->numbers[CVB_TEXTURE_MAX_SIZE];
    if (!is_written(own, CVB_TEXTURE_MAX_SIZE) || cvc_texture_round_size(wanted) <= cvc_texture_round_size(kept))
        return;
    diagnostics *diags = job->check->diags;
    finding *found = report(diags, CODE_TEXTURE_ABOVE_COOK, entry->record->at,
                            "MaxLODSize=%d is never reached: the cook keeps at most %d for %s, from the profile %s",
                            (int)wanted, (int)kept, job->table->groups.items[entry->serves], job->cooked->name);
    with_cure(diags, found, "raise it for %s in DefaultDeviceProfiles.ini, and lower it on the devices that need less",
              job->cooked->name);
    with_trap(job, with_other(found, cooked ? cooked->record->at : NOWHERE, "what the cook reads"), entry, 0);
}

/* A cap in the profile that the cook uses is there to shrink the package. */
static void check_cap(trap_check *job, const texture_entry *entry, const texture_entry *cooked)
{
    const texture_values *own = &entry->parsed->values;
    int32_t wanted = own->numbers[CVB_TEXTURE_MAX_SIZE];
    int32_t kept = values_of_entry(job->table, cooked)->numbers[CVB_TEXTURE_MAX_SIZE];
    if (!is_written(own, CVB_TEXTURE_MAX_SIZE) || cvc_texture_round_size(wanted) >= cvc_texture_round_size(kept))
        return;
    diagnostics *diags = job->check->diags;
    finding *found =
        report(diags, CODE_TEXTURE_CAP_NOT_COOKED, entry->record->at,
               "MaxLODSize=%d saves memory but no download: the cook does not read this file, and keeps %d for %s",
               (int)wanted, (int)kept, job->table->groups.items[entry->serves]);
    with_cure(diags, found, "to shrink the package too, move the entry to DefaultDeviceProfiles.ini");
    with_trap(job, with_other(found, cooked ? cooked->record->at : NOWHERE, "what the cook reads"), entry, 0);
}

static const profile *cooked_profile(const model *built)
{
    const project *opened = built->project;
    if (opened->dialect->takes_any_texture_group || opened->build == BUILD_EDITOR)
        return NULL;
    const char *name = built->platform->name;
    return find_profile(built, same_name(name, "Android") ? name : engines_default_profile(opened, name));
}

/* Not so the editor's profile, nor one that another target's cook reads, such as WindowsServer. */
static bool runs_cooked_game(const trap_check *job, const profile *chosen)
{
    static const char *const other_builds[] = {"Editor", "NoEditor", "Client", "Server"};
    const char *name = job->check->model->platform->name;
    if (!job->cooked || !chosen->device_type || !same_name(platform_of_device_type(chosen->device_type), name))
        return false;
    for (const profile *at = chosen; at && at != job->cooked; at = at->parent)
        for (size_t i = 0; i < COUNT_OF(other_builds); i++)
            if (has_prefix(at->name, name) && same_name(at->name + strlen(name), other_builds[i]))
                return false;
    return chosen == job->cooked || !inherits_from(job->cooked, chosen);
}

static void check_list(trap_check *job, const texture_list *list, bool is_cooked)
{
    arena *memory = job->check->memory;
    job->list = list;
    job->causes = (map){.exact = true};
    map replaced = {.exact = true};
    EACH(ini_record, record, list->section->records)
        if (record->fate == FATE_REPLACED && record->by->was_keyed)
            map_insert(memory, &replaced, BYTES_OF(record->by))->pointer = record;
    EACH(const texture_entry, entry, list->entries) {
        /* An entry with a slip has a warning, which says more. */
        bool is_sound =
            entry->parsed->slips.count == 0 && find_texture_group(job->table, entry->parsed->group) == entry->serves;
        if (!is_sound || !is_checked(job->check->diags, entry->record->at))
            continue;
        const ini_record *displaced = displaced_record(job, entry, &replaced);
        /* The editor copies an entry into every child, and what surprises is said of the original. */
        if (displaced && strcmp(displaced->value, entry->record->value) == 0)
            continue;
        if (displaced)
            check_omitted_fields(job, entry, displaced);
        if (is_cooked) {
            const texture_entry *cooked = cooked_entry(job, entry->serves);
            check_bias(job, entry, cooked);
            check_size(job, entry, cooked);
            if (list->section == job->cooked->section)
                check_cap(job, entry, cooked);
        }
    }
}

static void check_traps(checker *check)
{
    trap_check job = {.check = check, .table = open_textures(check->model), .cooked = cooked_profile(check->model)};
    if (job.table->root && has_checked_textures(check, job.table->root_section))
        check_list(&job, job.table->root, false);
    EACH(profile *const, item, check->model->profiles) {
        const profile *own = *item;
        if (!own->is_prepared || own->section == job.table->root_section || !has_checked_textures(check, own->section))
            continue;
        const texture_list *list = textures_of_profile(job.table, own);
        if (list && list->section == own->section)
            check_list(&job, list, runs_cooked_game(&job, own));
    }
}

const check_row TEXTURE_TRAPS_CHECK = {.per_platform = check_traps};
