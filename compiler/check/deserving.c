/* The four tests of a warning, in their order. */
#include "check/deserving.h"

#include "project/plugins/files.h"
#include "project/sections.h"
#include "syntax/texture_names.h"
#include "syntax/traps.h"

/* ---- The author wrote it ---- */

static cvc_slice key_of_line(const ini_record *record, uintptr_t key[2])
{
    key[0] = (uintptr_t)record->at.file;
    key[1] = record->at.line;
    return cvc_slice_at((const char *)key, 2 * sizeof *key);
}

static bool is_list_entry(const ini_record *record)
{
    return record->op != '=' || is_list_key(record->key) || is_texture_key(record->key);
}

/* Comments aside, unless the project's changes how its value is read. */
static bool repeats_value(arena *memory, const char *engines, const char *own)
{
    const cvar_value *meant = new_value(memory, without_trailing_comment(own));
    bool reads_as_meant = new_value(memory, cvc_slice_of(own))->number.as_int == meant->number.as_int;
    return strcmp(engines, own) == 0 ||
           (reads_as_meant && same_value(new_value(memory, without_trailing_comment(engines)), meant));
}

/* The lines of the project that give what an earlier line of the engine's gives, whatever became of that. */
static void find_repeats(arena *memory, const ini_section *section, map *repeats)
{
    arena scratch = {0};
    map engines = {0};
    EACH(ini_record, record, section->records) {
        bool is_removal = record->op == '-' || record->op == '!';
        if (is_removal || (is_in_project(record->at) && engines.count == 0))
            continue;
        const char *key = record->key;
        if (is_list_entry(record))
            key = arena_format(&scratch, "%s=%s", record->key, record->value);
        if (!is_in_project(record->at)) {
            map_put(&scratch, &engines, key, record);
            continue;
        }
        const ini_record *earlier = map_get(&engines, key);
        uintptr_t line[2];
        if (earlier && repeats_value(&scratch, earlier->value, record->value))
            map_add_copy(memory, repeats, key_of_line(record, line));
    }
    arena_free(&scratch);
}

/* NULL if the platform does not read the line. */
static const ini_section *section_around(const platform *reader, place at)
{
    EACH(config *const, merged, reader->configs) {
        EACH(const ini_file *const, file, (*merged)->files) {
            const ini_block *block = (*file)->source == at.file ? block_around(*file, at.line) : NULL;
            if (block)
                return config_section(*merged, block->section);
        }
    }
    return NULL;
}

static bool repeats_engine(check_run *run, const ini_section *section, place at)
{
    arena *memory = run->project->memory;
    run->repeats.exact = true;
    map *repeats = MAP_OBJECT(memory, &run->repeats, BYTES_OF(section), map);
    bool is_new = !repeats->exact;
    repeats->exact = true;
    if (is_new)
        find_repeats(memory, section, repeats);
    uintptr_t line[2];
    return map_find(repeats, key_of_line(&(ini_record){.at = at}, line)) != NULL;
}

static bool is_authors_record(check_run *run, const ini_section *section, place at)
{
    return is_in_project(at) && hand_at(&run->copies, at) < LIKELY_COPIED &&
           !(section && repeats_engine(run, section, at));
}

bool is_authored(check_run *run, const platform *reader, place at)
{
    return is_in_project(at) && is_authors_record(run, section_around(reader, at), at);
}

/* The editor writes a profile's parent and textures whoever chose them, so a slip there is still the author's. */
static bool is_about_copy(check_run *run, const finding *found)
{
    if (!is_in_project(found->at) || found->at.line == 0)
        return false;
    line_hand hand = hand_at(&run->copies, found->at);
    if (hand == SURELY_COPIED || (hand == LIKELY_COPIED && has_trait(found->code, OF_DESIGN)))
        return true;
    bool is_repeat = false;
    EACH(const model *const, built, run->models) {
        bool has_finding = found->platforms.count == 0 || has_name(&found->platforms, (*built)->platform->name);
        const ini_section *section = has_finding ? section_around((*built)->platform, found->at) : NULL;
        if (section && !repeats_engine(run, section, found->at))
            return false;
        if (section && has_trait(found->code, OF_EITHER_LINE) && is_authored(run, (*built)->platform, found->other))
            return false;
        is_repeat |= section != NULL;
    }
    return is_repeat;
}

/* ---- The author caused it ---- */

static bool engine_has_key(const ini_section *section, const char *name)
{
    if (!has_engine_part(section))
        return false;
    size_t length = strlen(name);
    EACH(const ini_record, record, section->records) {
        if (is_in_project(record->at) || record->op == '-')
            continue;
        bool is_entry = is_cvars_key(record->key) && has_prefix(record->value, name) && record->value[length] == '=';
        if (is_entry || same_name(record->key, name))
            return true;
    }
    return false;
}

uint64_t engines_levels(const checker *check, const group *quality_group, const cvar *member)
{
    uint64_t levels = 0;
    int32_t count = level_count_of(check->trace, quality_group);
    for (int32_t level = 0; level < count; level++) {
        const setting_list *list = level_list(quality_group, level, count);
        if (list && list->section && engine_has_key(list->section, member->name))
            levels |= UINT64_C(1) << level;
    }
    return levels;
}

bool retunes_engines_line(const setting *item)
{
    return item->list->section && engine_has_key(item->list->section, item->cvar->name);
}

/* ---- It ships ---- */

static bool has_authors_entry(check_run *run, const ini_section *section, const source *file)
{
    EACH(const ini_record *const, entry, section->entries) {
        bool is_property = same_name((*entry)->key, "DeviceType") || same_name((*entry)->key, "BaseProfileName");
        if ((!file || (*entry)->at.file == file) && !is_property && is_authors_record(run, section, (*entry)->at))
            return true;
    }
    return false;
}

static bool is_in_folder_of(const source *file, const platform *target)
{
    for (cvc_slice rest = cvc_slice_of(file->origin), folder; cvc_text_cut(&rest, '/', &folder);)
        if (cvc_text_equals(folder, target->name))
            return !file->is_engine;
    return false;
}

/* A template brings copies of the engine's files, and a plugin's setup leaves settings for every platform. So only a
 * line that boot reads counts. */
static bool has_tuned_folder(check_run *run, platform *target)
{
    project *opened = run->project;
    for (size_t type = 0; type < BOOT_TYPE_COUNT; type++) {
        config *merged = load_config(opened, target, STOCK_TYPES[type]);
        if (same_name(merged->type, "DeviceProfiles"))
            find_editor_copies(&run->copies, merged);
        EACH(const ini_file *const, file, merged->files) {
            if (!is_in_folder_of((*file)->source, target) || plugin_of_layer(opened, (*file)->source))
                continue;
            EACH(const ini_block, block, (*file)->blocks)
                if (role_of_section(opened, merged->type, block->section).is_at_home &&
                    has_authors_entry(run, config_section(merged, block->section), (*file)->source))
                    return true;
        }
    }
    return false;
}

static bool is_section_of_platform(const ini_section *section, const char *name)
{
    if (same_name(section->name, ANDROID_RULES))
        return same_name(name, "Android");
    if (same_name(section->name, IOS_MAPPINGS))
        return same_name(name, "IOS");
    const ini_record *type = section_last(section, "DeviceType");
    const char *owner = type ? platform_of_device_type(type->value) : NULL;
    return has_suffix(section->name, PROFILE_SUFFIX) &&
           (owner ? same_name(owner, name) : has_prefix(section->name, name));
}

static bool has_new_parent(check_run *run, const ini_section *section)
{
    const ini_record *parent = section_last(section, "BaseProfileName");
    return parent && hand_at(&run->copies, parent->at) == TYPED_BY_AUTHOR &&
           is_authors_record(run, section, parent->at);
}

/* As with DeviceType=Mobile, in a profile that holds what Android and IOS share. */
static bool is_only_a_parent(project *opened, config *profiles, const platform *target)
{
    if (is_plausible_platform(opened, target->name))
        return false;
    EACH(ini_section *, item, profiles->sections) {
        if (!has_suffix((*item)->name, PROFILE_SUFFIX))
            continue;
        const ini_section *section = config_merge(profiles, *item);
        const ini_record *parent = section_last(section, "BaseProfileName");
        if (parent && same_name(parent->value, target->name) && section_last(section, "DeviceType") &&
            !is_section_of_platform(section, target->name))
            return true;
    }
    return false;
}

static bool has_tuned_profile(check_run *run, platform *target)
{
    config *profiles = load_config(run->project, target, "DeviceProfiles");
    find_editor_copies(&run->copies, profiles);
    EACH(ini_section *, item, profiles->sections) {
        place header = section_place(*item);
        if (!is_in_project(header) || plugin_of_layer(run->project, header.file))
            continue;
        const ini_section *section = config_merge(profiles, *item);
        if (is_section_of_platform(section, target->name) &&
            (has_authors_entry(run, section, NULL) || has_new_parent(run, section)))
            return !is_only_a_parent(run->project, profiles, target);
    }
    return false;
}

/* The editor writes the rest of a phone's settings unasked. These it does not. */
static bool is_set_up_for_phones(check_run *run, platform *target, bool has_declared_platforms)
{
    static const struct {
        const char *platform, *section, *key;
    } identities[] = {{"Android", "/Script/AndroidRuntimeSettings.AndroidRuntimeSettings", "PackageName"},
                      {"IOS", "/Script/IOSRuntimeSettings.IOSRuntimeSettings", "BundleIdentifier"}};
    for (size_t i = 0; i < COUNT_OF(identities) && !has_declared_platforms; i++) {
        if (!same_name(target->name, identities[i].platform))
            continue;
        config *engine = load_config(run->project, target, "Engine");
        const ini_record *identity = section_last(config_section(engine, identities[i].section), identities[i].key);
        const ini_record *hardware = section_last(
            config_section(engine, "/Script/HardwareTargeting.HardwareTargetingSettings"), "TargetedHardwareClass");
        bool has_own_identity = identity && is_in_project(identity->at) && *identity->value &&
                                !has_prefix(identity->value, "com.YourCompany.");
        return has_own_identity || (hardware && is_in_project(hardware->at) && has_suffix(hardware->value, "Mobile"));
    }
    return false;
}

bool guesses_platforms(const check_run *run)
{
    const project *opened = run->project;
    return !run->has_named_platforms && opened->manifest.platforms.count == 0 && opened->engine.config;
}

bool seems_to_ship(check_run *run, platform *target)
{
    if (!guesses_platforms(run))
        return true;
    name_list declared = run->declared;
    bool is_usual_desktop = is_desktop_platform(target->name) && !has_suffix(target->name, "64");
    if (declared.count > 0 ? has_name(&declared, target->name) : is_usual_desktop)
        return true;
    return is_set_up_for_phones(run, target, declared.count > 0) || has_tuned_folder(run, target) ||
           has_tuned_profile(run, target);
}

name_list likeliest_platforms(project *opened, const platform_list *platforms)
{
    name_list all = {0};
    name_list with_folder = {0};
    EACH(platform *const, item, *platforms) {
        PUSH(opened->memory, all, (*item)->name);
        if (find_path(opened->run, opened->game.config, (*item)->name))
            PUSH(opened->memory, with_folder, (*item)->name);
    }
    return with_folder.count > 0 ? with_folder : all;
}

/* Those that ship are checked first. */
static size_t count_unshipped(const check_run *run, const finding *found)
{
    size_t end = found->platforms.count;
    while (end > 0 && !has_name(&run->shipped, found->platforms.items[end - 1]))
        end--;
    return found->platforms.count - end;
}

/* ---- It is not plainly meant ---- */

bool is_console_name(const char *name)
{
    static const char *const prefixes[] = {"PS4", "PS5",    "PlayStation", "Xbox",   "XB",
                                           "XSX", "Switch", "Stadia",      "Console"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (has_prefix(name, prefixes[i]))
            return true;
    return false;
}

static bool is_console(const platform *target)
{
    EACH(const char *const, name, target->chain)
        if (is_console_name(*name))
            return true;
    return false;
}

bool is_platform_file(const checker *check, place at)
{
    EACH(const char *const, name, check->model->platform->chain)
        if (at.file && cvc_text_contains(cvc_slice_of(path_name(at.file->path)), cvc_slice_of(*name)))
            return true;
    return false;
}

bool is_meant_for_others(const checker *check, place at)
{
    const name_list *declared = &check->run->declared;
    return guesses_platforms(check->run) && declared->count > 0 && !has_name(declared, check->model->platform->name) &&
           !is_platform_file(check, at);
}

/* Whether the game ships on a platform that is no relative of this one. */
static bool ships_elsewhere(const checker *check)
{
    const platform *own = check->model->platform;
    project *opened = check->run->project;
    name_list listed = {0};
    EACH(const platform_entry, entry, opened->manifest.platforms)
        PUSH(check->memory, listed, entry->name);
    if (listed.count == 0)
        listed = check->run->declared;
    EACH(const char *const, name, listed)
        if (!has_name(&own->chain, *name) && !has_name(&platform_named(opened, *name)->chain, own->name))
            return true;
    return listed.count == 0;
}

static bool is_for_hardware(const checker *check, const setting *pin)
{
    return is_profile_list(pin->list) || is_platform_file(check, pin->at);
}

bool is_meant_pin(const checker *check, const setting *pin, const setting *level)
{
    const platform *target = check->model->platform;
    /* Two lines that were both written for this platform contradict each other. */
    if (!is_for_hardware(check, pin) || is_platform_file(check, level->at))
        return false;
    /* On a desktop, the player has the menu. Elsewhere the levels may well be there for the desktop's. */
    bool takes_players_choice = is_desktop_platform(target->name) && is_in_project(pin->at);
    return is_console(target) ||
           (!takes_players_choice && check->model->dialect->needs_engine && ships_elsewhere(check));
}

bool is_among_many_pins(const checker *check, const setting *pin)
{
    enum { MANY = 8 };
    size_t count = 0;
    for (size_t i = 0; i < pin->list->count && count < MANY; i++) {
        const setting *item = &pin->list->items[i];
        count += item->cvar->listing_groups > 0 && is_authored(check->run, check->model->platform, item->at);
    }
    return count == MANY;
}

bool is_chosen_technique(const setting *pin)
{
    static const char *const also_in_levels[] = {"r.Mobile.AntiAliasing", "r.HeterogeneousVolumes"};
    for (size_t i = 0; i < COUNT_OF(also_in_levels); i++)
        if (same_name(pin->cvar->name, also_in_levels[i]))
            return same_name(pin->list->name, RENDERER_SETTINGS);
    return false;
}

static size_t count_profiles_that_set(const model *built, const cvar *target)
{
    size_t count = 0;
    EACH(setting_list *const, list, built->lists)
        for (size_t i = 0; is_profile_list(*list) && i < (*list)->count; i++)
            count += (*list)->items[i].cvar == target && is_in_project((*list)->items[i].at);
    return count;
}

/* A phone or a handheld is given the resolution that it can afford. A list that also sets the option contradicts
 * itself. */
static bool is_devices_resolution(const model *built, const setting *pin)
{
    EACH(const setting, item, *pin->list)
        if (item->cvar == built->resolution->cvar && is_in_project(item->at))
            return false;
    return pin->cvar == built->resolution_target;
}

bool is_meant_lock(const checker *check, const setting *pin, size_t profile_count)
{
    enum { FEWEST_IN_TABLE = 3, MOST_OF_ONE_DEVICE = 3, FEWEST_WITH_SINGLE_DEVICES = 16 };
    if (is_console(check->model->platform))
        return is_for_hardware(check, pin) && !pin->cvar->group;
    if (!is_profile_list(pin->list))
        return false;
    bool is_desktop = is_desktop_platform(check->model->platform->name);
    if ((!is_desktop || is_of_unreached_profile(check, pin->list->section)) && is_devices_resolution(check->model, pin))
        return true;
    if (is_desktop)
        return false;
    bool is_for_one_device =
        profile_count <= MOST_OF_ONE_DEVICE && check->boot_profiles.count >= FEWEST_WITH_SINGLE_DEVICES;
    return is_for_one_device || count_profiles_that_set(check->model, pin->cvar) >= FEWEST_IN_TABLE;
}

void weigh_findings(check_run *run)
{
    EACH(finding *const, item, run->project->diags->findings) {
        finding *found = *item;
        if (CODES[found->code].class <= CLASS_GATE || found->is_fatal)
            continue;
        if (is_about_copy(run, found))
            as_engines(found);
        found->unshipped_count = count_unshipped(run, found);
        bool ships_nowhere = found->unshipped_count > 0 && found->unshipped_count == found->platforms.count;
        if (has_trait(found->code, OF_DESIGN) && ships_nowhere)
            found->severity = SEVERITY_NOTE;
    }
}
