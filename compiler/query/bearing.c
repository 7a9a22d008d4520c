/* A warning is dropped only if its fault stays within one entry or one section, and the answer does not read that. A
 * fault that moves or swallows lines, such as a broken header, can reach anywhere. */
#include "query/bearing.h"

#include "project/sections.h"
#include "query/applied.h"

typedef struct answer_scope {
    const device_view *view;
    const char *cvar_name;
    map applied; /* The names of sections. */
} answer_scope;

static void note_applied(void *user, const ini_section *section)
{
    answer_scope *scope = user;
    map_put(scope->view->memory, &scope->applied, section->name, scope);
}

static const ini_file *parsed_file(const model *built, const source *wanted)
{
    EACH(config *const, merged, built->platform->configs)
        EACH(const ini_file *const, file, (*merged)->files)
            if ((*file)->source == wanted)
                return *file;
    return NULL;
}

/* The name of the section that holds a line. Empty if there is none. */
static const char *section_at(const answer_scope *scope, place at)
{
    const ini_file *file = parsed_file(scope->view->model, at.file);
    const ini_block *block = file ? block_around(file, at.line) : NULL;
    return block ? block->section : "";
}

static bool mentions_name(cvc_slice text, const char *name)
{
    return cvc_text_contains(text, cvc_slice_of(name));
}

/* Whether a faulty entry may be about the cvar, or about a level, a parent or a fragment that could set it. */
static bool may_steer_cvar(const answer_scope *scope, const finding *found, cvc_slice line)
{
    static const char *const steering[] = {"BaseProfileName", "Fragment", "BasedOn", "dp."};
    for (size_t i = 0; i < COUNT_OF(steering); i++)
        if (mentions_name(line, steering[i]))
            return true;
    const model *built = scope->view->model;
    const cvar *asked = find_cvar(built, scope->cvar_name);
    bool follows_levels = asked && (asked->listing_groups > 0 || asked == built->resolution_target);
    return mentions_name(line, scope->cvar_name) || mentions_name(cvc_slice_of(found->subject), scope->cvar_name) ||
           (follows_levels && mentions_name(line, "sg."));
}

static bool is_listed_by_unknown_group(const answer_scope *scope)
{
    const model *built = scope->view->model;
    EACH(ini_section *const, section, built->scalability->sections) {
        cvc_slice group_name;
        const char *level;
        if (split_level_name((*section)->name, &group_name, &level) && !find_group(built, group_name) &&
            section_last(config_merge(built->scalability, *section), scope->cvar_name))
            return true;
    }
    return false;
}

static bool bears_on_answer(const answer_scope *scope, const finding *found)
{
    const device_view *view = scope->view;
    const diagnostics *diags = view->diags;
    bool is_made_error = diags->has_severity[found->code] && diags->severities[found->code] == SEVERITY_ERROR;
    if (found->severity == SEVERITY_ERROR || is_made_error || found->at.line == 0)
        return true;
    if (found->code == CODE_UNKNOWN_GROUP && scope->cvar_name)
        return has_prefix(scope->cvar_name, "sg.") || is_listed_by_unknown_group(scope);
    bool is_in_section = has_trait(found->code, IN_ONE_SECTION);
    bool reaches_anywhere = !is_in_section && !has_trait(found->code, IN_ONE_ENTRY);
    cvc_slice line = source_line(view->memory, found->at);
    bool may_be_header = !mentions_name(line, "=") && (mentions_name(line, "[") || mentions_name(line, "]"));
    if (reaches_anywhere || may_be_header)
        return true;

    const char *home;
    const char *section = section_at(scope, found->at);
    section_kind kind = classify_section(section, &home);
    if (kind == SECTION_RULES)
        return view->facts.count > 0;
    bool is_applied = map_get(&scope->applied, section) != NULL;
    bool is_about_cvar = scope->cvar_name && mentions_name(line, scope->cvar_name);
    /* A fragment whose only entry is faulty is not among the applied sections. */
    if (!is_applied && (kind == SECTION_LEVEL || has_suffix(section, PROFILE_SUFFIX)))
        return kind == SECTION_LEVEL && is_about_cvar;
    bool sets_cvars = is_applied || kind == SECTION_CVARS || kind == SECTION_PROFILE;
    return !scope->cvar_name || is_in_section || !sets_cvars || may_steer_cvar(scope, found, line);
}

/* A level counts even if a fault has left it with no entry. */
static void note_chosen_levels(answer_scope *scope)
{
    const trace *boot = scope->view->trace;
    EACH(group *const, item, boot->model->groups) {
        const event *chosen = (*item)->is_resolution ? NULL : winner_of(boot, (*item)->cvar);
        const setting_list *level =
            chosen ? level_list(*item, chosen->setting->value->number.as_int, level_count_of(boot, *item)) : NULL;
        if (level && level->section)
            note_applied(scope, level->section);
    }
}

void drop_unrelated_warnings(const device_view *view, const char *cvar_name)
{
    diagnostics *diags = view->diags;
    if (!view->trace || diags->findings.count == 0)
        return;
    answer_scope scope = {.view = view, .cvar_name = cvar_name};
    visit_applied_sections(view->trace, note_applied, &scope);
    note_chosen_levels(&scope);

    size_t kept = 0;
    EACH(finding *const, item, diags->findings) {
        finding *found = *item;
        /* A finding that is left out must not speak for a line that is kept. */
        if (bears_on_answer(&scope, found))
            diags->findings.items[kept++] = found;
        else
            found->is_excused = true;
    }
    diags->findings.count = kept;
}
