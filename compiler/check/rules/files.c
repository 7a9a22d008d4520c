/* Files that no layer reads, sections that are in the wrong file, and waivers that waive nothing. */
#include "base/findings/waivers.h"
#include "check/checks.h"
#include "check/rules/forms.h"
#include "project/layers/layer_names.h"
#include "syntax/traps.h"

/* The type that boot reads this section from, or NULL if it is not one of boot's. */
static const char *home_of(const project *opened, const ini_block *block)
{
    return block->count > 0 ? type_that_boot_reads(opened, block->section) : NULL;
}

/* The platform whose layers a file was meant to be among. Empty for those that all share. */
static const char *meant_platform(const file_check *check)
{
    if (has_suffix(check->platform, "Server"))
        return SERVER_PLATFORM;
    const char *name = *check->platform ? platform_of_device_type(check->platform) : NULL;
    const char *corrected = name ? misspelt_platform(check->project, name) : NULL;
    if (corrected)
        return corrected;
    return name && is_plausible_platform(check->project, name) ? name : "";
}

static const char *proper_file(const file_check *check, const char *type)
{
    const project *opened = check->project;
    if (check->is_saved_copy && same_name(type, STARTUP_TYPE))
        return "[ConsoleVariables] in the saved Engine.ini";
    if (check->is_saved_copy)
        return arena_format(opened->memory, "the saved %s.ini", type);
    const char *platform_name = meant_platform(check);
    if (!same_name(type, STARTUP_TYPE))
        return usual_layer_path(opened->memory, platform_name, type);
    if (opened->dialect->reads_plain_file_names && !*platform_name)
        return "Config/ConsoleVariables.ini";
    return arena_format(opened->memory, "[ConsoleVariables] in %s",
                        usual_layer_path(opened->memory, platform_name, "Engine"));
}

/* A copy, a patch or a player's file that lies beside Config/, under a name that claims to be no layer. */
static bool is_loose_file(const file_check *check, const char *type)
{
    const project *opened = check->project;
    const char *path = check->file->source->path;
    const char *name = path_name(path);
    if (!opened->game.root || opened->game.root == opened->game.config ||
        strcmp(path, path_join(opened->memory, opened->game.root, name)) != 0)
        return false;
    for (; *name; name++)
        if (has_prefix(name, type) || has_prefix(name, "Default"))
            return false;
    return true;
}

static bool has_word_for_spare(const char *name)
{
    static const char *const words[] = {"Template", "Sample", "Example", "Backup", "Copy", "Original", "Old", "Bak"};
    for (const char *at = name; *at; at++) {
        bool starts_word = at == name || is_capital(*at) || !cvc_text_is_word(at[-1]) || at[-1] == '_';
        for (size_t i = 0; starts_word && i < COUNT_OF(words); i++) {
            const char *end = at + strlen(words[i]);
            if (has_prefix(at, words[i]) && (*end < 'a' || *end > 'z' || *end == 's'))
                return true;
        }
    }
    return false;
}

/* A sample, a backup, or a variant that a build script swaps in: DefaultEngine.steam.ini beside DefaultEngine.ini, or
 * Steam/WindowsEngine.ini where there is a Windows/WindowsEngine.ini. */
static bool is_spare_file(const file_check *check, const char *type)
{
    project *opened = check->project;
    const char *path = check->file->source->path;
    const char *stem = without_suffix(opened->memory, path_name(path), ".ini");
    if (has_word_for_spare(stem) || has_word_for_spare(check->platform))
        return true;
    size_t length = strcspn(stem, "._- ");
    const char *layer = arena_format(opened->memory, "%.*s.ini", (int)length, stem);
    if (stem[length])
        return !is_unreal_platform(stem + length + 1) &&
               probe_path(opened->run, path_folder(opened->memory, path), layer);
    const char *owner = without_suffix(opened->memory, stem, type);
    const char *live = usual_layer_path(opened->memory, same_name(owner, "Default") ? "" : owner, type);
    bool is_in_own_folder = *check->platform && !*meant_platform(check);
    return is_in_own_folder && owner != stem && probe_path(opened->run, opened->game.root, live);
}

static void check_unread_file(const file_check *check)
{
    diagnostics *diags = check->project->diags;
    EACH(const ini_block, block, check->file->blocks) {
        const char *home = home_of(check->project, block);
        if (!home)
            continue;
        finding *found =
            report(diags, CODE_UNREAD_FILE, (place){check->file->source, block->number},
                   "no layer reads a file of this name here, so [%s] and all else in it does nothing", block->section);
        bool is_spare = is_spare_file(check, home);
        if (is_spare || is_loose_file(check, home))
            found->severity = SEVERITY_NOTE;
        if (is_spare)
            return;
        if (has_prefix(path_name(check->file->source->path), "PluginOverride")) {
            with_cure(diags, found,
                      "only 5.8 and later read such a file, and only at the top of Config/; elsewhere, "
                      "change the plugin's own file, since it beats %s",
                      proper_file(check, home));
            return;
        }
        bool may_be_variant = *check->platform && !*meant_platform(check) && check->project->dialect->has_custom_layers;
        with_cure(diags, found, "move its contents to %s%s", proper_file(check, home),
                  may_be_variant ? " if every build should get them; a variant goes in Config/Custom/NAME/, which "
                                   "-CustomConfig=NAME selects"
                                 : "");
        return;
    }
}

static const char *use_key(arena *memory, const char *platform_name, const char *section)
{
    return arena_format(memory, "%s\n%s", platform_name, section);
}

/* Only profiles of another platform's type are noted: a parent, or a default that the manifest names. */
static void note_used_profiles(checker *check)
{
    const model *config_model = check->model;
    map *used = check->run->state;
    EACH(const char *const, name, config_model->platform->chain) {
        map_put(config_model->memory, used, use_key(config_model->memory, *name, ""), used);
        EACH(profile *const, item, config_model->profiles)
            if ((*item)->is_prepared && (*item)->device_type && !same_name((*item)->device_type, *name))
                map_put(config_model->memory, used, use_key(config_model->memory, *name, (*item)->section->name), used);
    }
}

/* Unless the folder's platform was checked, nothing is known of the profiles that it uses. */
static bool may_use_profile(const file_check *check, const char *section)
{
    project *opened = check->project;
    const map *used = check->run->state;
    return !map_get(used, use_key(opened->memory, check->platform, "")) ||
           map_get(used, use_key(opened->memory, check->platform, section));
}

/* The platform that a section is for, if it is for just one. */
static const char *platform_of_block(const file_check *check, const ini_block *block, section_kind kind)
{
    if (same_name(block->section, ANDROID_RULES))
        return "Android";
    if (kind == SECTION_RULES)
        return without_suffix(check->project->memory, block->section, RULES_SUFFIX);
    if (kind != SECTION_PROFILE || may_use_profile(check, block->section))
        return same_name(block->section, IOS_MAPPINGS) ? "IOS" : NULL;
    config *profiles = load_config(check->project, platform_named(check->project, check->platform), check->type);
    const ini_record *type = section_last(config_section(profiles, block->section), "DeviceType");
    return type ? platform_of_device_type(type->value) : NULL;
}

/* Returns whether the section names a misspelt platform, or is in the folder of one that is unrelated to its own. */
static bool check_blocks_platform(const file_check *check, const ini_block *block, section_kind kind)
{
    project *opened = check->project;
    if (kind == SECTION_RULES && check_platform_name(check, (place){check->file->source, block->number},
                                                     platform_of_block(check, block, kind), "does not get these rules"))
        return true;
    const char *owner = *check->platform ? platform_of_block(check, block, kind) : NULL;
    if (!owner || !is_plausible_platform(opened, owner) ||
        has_name(&platform_named(opened, owner)->chain, check->platform) ||
        has_name(&platform_named(opened, check->platform)->chain, owner))
        return false;
    finding *found = report(opened->diags, CODE_WRONG_FILE, (place){check->file->source, block->number},
                            "[%s] does nothing here: it is for %s, which does not read the files of %s", block->section,
                            owner, check->platform);
    with_cure(opened->diags, found, "move it to %s", usual_layer_path(opened->memory, owner, check->type));
    return true;
}

/* Shipped levels replace those that a phone's profile picks. */
static const char *caution_on_moving(const file_check *check, const char *home)
{
    const name_list *shipped = &check->run->shipped;
    arena *memory = check->project->memory;
    bool ships_on_phones = check->project->engine.config && (has_name(shipped, "Android") || has_name(shipped, "IOS"));
    if (!ships_on_phones || *check->platform || check->is_saved_copy || !same_name(home, "GameUserSettings"))
        return "";
    return arena_format(memory, " if phones should get these levels too, whatever their profiles pick; otherwise to %s",
                        usual_layer_path(memory, "Windows", home));
}

static void check_block(const file_check *check, const ini_block *block)
{
    const project *opened = check->project;
    place at = {check->file->source, block->number};
    section_role role = role_of_section(opened, check->type, block->section);
    const char *home = home_of(opened, block);
    if (check_state_forms(check, block))
        return;
    check_header_form(check, block, home != NULL);
    if (!home)
        return;
    if (!role.is_at_home) {
        finding *found = report(opened->diags, CODE_WRONG_FILE, at,
                                "[%s] does nothing here: it is read only from the %s ini", block->section, home);
        with_cure(opened->diags, found, "move it to %s%s", proper_file(check, home), caution_on_moving(check, home));
    } else if (has_suffix(block->section, RULES_SUFFIX) && !opened->dialect->has_plain_rule_sections) {
        with_cure(opened->diags,
                  report(opened->diags, CODE_WRONG_FILE, at, "[%s] does nothing in %s: only native reads it",
                         block->section, opened->dialect->name),
                  "move the rules to [" ANDROID_RULES "]");
    } else if (!check_blocks_platform(check, block, role.kind)) {
        check_entry_forms(check, block, role.kind);
    }
}

static void check_file(const file_check *check)
{
    /* A file that boot reads has had this already. */
    warn_of_conflicts(check->project->diags, check->file, &(map){.exact = true});
    if (!check->type) {
        if (!check->was_read)
            check_unread_file(check);
        return;
    }
    place start = {check->file->source, check->file->blocks.count > 0 ? check->file->blocks.items[0].number : 1};
    if (check_platform_name(check, start, check->platform, "does not read this file"))
        return;
    EACH(const ini_block, block, check->file->blocks)
        check_block(check, block);
}

/* ---- Waivers that name no code that can be waived ---- */

static void check_waiver(session *run, place at)
{
    cvc_slice codes;
    if (!waiver_codes(source_line(&run->arena, at), &codes))
        return;
    const char *name = next_waived_code(&run->arena, &codes);
    if (!name)
        with_cure(&run->diags, report(&run->diags, CODE_BAD_WAIVER, at, "this waiver names no code"),
                  "write `; cvarc: allow CODE`");
    for (code which; name; name = next_waived_code(&run->arena, &codes)) {
        if (!code_from_name(name, &which))
            report(&run->diags, CODE_BAD_WAIVER, at, "there is no diagnostic code '%s'%s", name,
                   did_you_mean(&run->arena, nearest_code_name(name)));
        else if (CODES[which].class <= CLASS_ERROR)
            report(&run->diags, CODE_BAD_WAIVER, at, "'%s' means that there is no result, so it cannot be waived",
                   name);
    }
}

static void check_waivers(check_run *checking)
{
    session *run = checking->project->run;
    EACH(source *, item, run->sources) {
        source *file = *item;
        if (file->is_engine || !strstr(file->text.start, "cvarc:"))
            continue;
        source_line(&run->arena, (place){file, 1});
        for (uint32_t line = 1; line <= file->line_starts.count; line++)
            check_waiver(run, (place){file, line});
    }
}

/* The state holds "platform\nsection" for each profile that a boot reads, and "platform\n" for each platform checked.
 */
const check_row FILES_CHECK = {
    .before_boots = note_used_profiles, .per_file = check_file, .once = check_waivers, .run_state_size = sizeof(map)};
