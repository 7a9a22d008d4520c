/* A header that was meant to amend a profile, but misspells it, and so makes a new one that nothing uses. */
#include "base/near.h"
#include "check/deserving.h"
#include "check/rules/vocabulary.h"
#include "syntax/traps.h"

/* What all the checked platforms say about one name. */
typedef struct profile_use {
    const char *name;
    const profile *defined; /* On a platform that has it; NULL if it has no section on any. */
    place mentioned_at;     /* As a parent, or in a rule. */
    bool is_used;           /* It is mentioned, or it is a platform's default. */
    bool is_established;    /* The name cannot itself be the slip. */
    name_list platforms;
} profile_use;

typedef struct profile_uses {
    map by_name;
    VECTOR(profile_use *) all;
} profile_uses;

static profile_use *use_of(const checker *check, const char *name)
{
    profile_uses *uses = check->run->state;
    arena *memory = check->run->project->memory;
    map_slot *slot = map_insert(memory, &uses->by_name, cvc_slice_of(name));
    if (!slot->pointer) {
        profile_use *made = slot->pointer = NEW(memory, profile_use);
        made->name = name;
        PUSH(memory, uses->all, made);
    }
    return slot->pointer;
}

/* Where one line names a profile that has no section, that line is as likely to be wrong as any header. */
static void note_mention(const checker *check, const char *name, place at)
{
    profile_use *use = use_of(check, name);
    use->is_established |= !is_in_project(at) || (use->is_used && !same_place(use->mentioned_at, at));
    use->mentioned_at = at;
    use->is_used = true;
}

static void note_profiles(checker *check)
{
    const model *built = check->model;
    note_mention(check, built->default_profile->name, NOWHERE);
    note_mention(check, built->platform->name, NOWHERE);
    EACH(const rule, item, built->rules)
        if (item->profile_name)
            note_mention(check, item->profile_name, item->at);
    EACH(profile *const, item, built->platform_profiles) {
        const profile *defined = *item;
        if (defined->parent_name)
            note_mention(check, defined->parent_name, defined->parent_at);
        if (!defined->section)
            continue;
        profile_use *use = use_of(check, defined->name);
        use->defined = defined;
        use->is_used |= has_engine_part(defined->section) || defined->section->parts.count > 1;
        PUSH(check->run->project->memory, use->platforms, built->platform->name);
    }
}

/* A name that the engine would ask for in another kind of build, such as WindowsServer. */
static bool is_platforms_own(project *opened, const char *name)
{
    const char *platform_name = platform_of_device_type(name);
    return platform_name && !has_prefix(name, "Android_") && is_plausible_platform(opened, platform_name) &&
           !misspelt_platform(opened, name);
}

/* A header without a parent or a type was surely meant to amend a profile, so it may be farther from that name. */
static guess meant_profile(const near_index *known, const vocabulary *words, const profile *defined)
{
    bool is_rootless = !defined->parent_name && !defined->device_type;
    guess meant = guess_in_index(defined->name, known, is_rootless ? AMONG_MANY : AMONG_SOME);
    bool is_near = meant.is_slip || (is_rootless && meant.name && !meant.is_sibling);
    return is_near ? meant : (guess){.name = with_word_corrected(words, defined->name), .is_slip = true};
}

/* It was written to amend a profile of the engine's, which has none of that name. Few engines have consoles' files. */
static bool is_orphan(const project *opened, const profile *defined)
{
    return opened->engine.config && is_in_project(defined->at) && !defined->parent_name && !defined->device_type &&
           defined->own[PLAIN_LIST].count > 0 && !is_console_name(defined->name);
}

/* A note, since as often as not it is there for another version of the engine. */
static void report_orphan(diagnostics *diags, const profile_use *use)
{
    finding *found = report(diags, CODE_PROFILE_HEADER, use->defined->at,
                            "no device gets '%s': this engine has no such profile, and nothing selects it or "
                            "inherits from it",
                            use->name);
    with_cure(diags, as_meant(found),
              "to change one of the engine's profiles, use its name; `cvarc list profiles` has them\n"
              "if your code selects this one, give it a DeviceType and a BaseProfileName");
}

static void report_header(project *opened, const profile_uses *uses, const profile_use *use, guess meant)
{
    const profile_use *other = meant.name ? map_get(&uses->by_name, meant.name) : NULL;
    const profile *nearest = other ? other->defined : NULL;
    /* A name that is no plain slip, beside the project's own section for the near one, is another device's. */
    bool is_tuned_apart = !meant.is_slip && nearest && is_in_project(nearest->at);
    bool stands_alone = is_orphan(opened, use->defined) && (!meant.name || is_tuned_apart);
    if ((!stands_alone && !meant.name) || is_platforms_own(opened, use->name))
        return;
    EACH(const char *const, platform_name, use->platforms) {
        opened->diags->platform = *platform_name;
        if (stands_alone)
            report_orphan(opened->diags, use);
        else
            report_misspelt_profile(opened->diags, use->defined, meant, nearest && has_engine_part(nearest->section));
    }
    opened->diags->platform = NULL;
}

static bool is_unused(const profile_use *use)
{
    return use->defined && !use->is_used && use->defined->section->records.count > 0;
}

static void check_profile_names(check_run *run)
{
    const profile_uses *uses = run->state;
    project *opened = run->project;
    name_list names = {0};
    name_list all_names = {0};
    size_t unused = 0;
    EACH(profile_use *const, use, uses->all) {
        unused += is_unused(*use);
        PUSH(opened->memory, all_names, (*use)->name);
        if ((*use)->is_established || ((*use)->is_used && (*use)->defined))
            PUSH(opened->memory, names, (*use)->name);
    }
    if (unused == 0)
        return;
    near_index known = index_names(opened->memory, &names);
    vocabulary words = vocabulary_of(opened->memory, &all_names);
    EACH(profile_use *const, use, uses->all) {
        const char *name = (*use)->name;
        /* Space around the name has a finding of its own. */
        if (!is_unused(*use) || cvc_text_trim(cvc_slice_of(name)).length < strlen(name) || has_stray_character(name))
            continue;
        report_header(opened, uses, *use, meant_profile(&known, &words, (*use)->defined));
    }
}

const check_row PROFILE_NAMES_CHECK = {
    .per_platform = note_profiles, .once = check_profile_names, .run_state_size = sizeof(profile_uses)};
