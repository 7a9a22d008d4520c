/* A view of a draft is checked only when it is first needed. Nothing may be fixed in the engine's files, in a read-only
 * file, or on an excused line. */
#include "fix/views.h"

#include "base/findings/baseline.h"
#include "base/findings/waivers.h"
#include "model/live_changes.h"
#include "project/variants.h"

const char *target_of(viewed_draft *seen, const source *file)
{
    map_slot *slot = map_insert(&seen->run.arena, &seen->targets, cvc_slice_of(file->path));
    if (!slot->pointer)
        slot->pointer = arena_copy(&seen->run.arena, cvc_slice_of(absolute_path(&seen->run, file->path)));
    return slot->pointer;
}

const char *key_of_line(viewed_draft *seen, place at)
{
    const char *target = at.file ? target_of(seen, at.file) : "";
    return arena_format(&seen->run.arena, "%u %s", (unsigned)original_line(seen->disk.files, target, at.line), target);
}

static tracked_finding track(viewed_draft *seen, const finding *found)
{
    tracked_finding tracked = {.found = found, .line_key = key_of_line(seen, found->at)};
    tracked.key = arena_format(&seen->run.arena, "%s %s", CODES[found->code].name, tracked.line_key);
    if (found->at.file)
        tracked.line = original_line(seen->disk.files, target_of(seen, found->at.file), found->at.line);
    return tracked;
}

static void gather_findings(viewed_draft *seen, const diagnostics *diags, map *excused_lines)
{
    arena *memory = &seen->run.arena;
    EACH(finding *const, item, diags->findings) {
        const finding *found = *item;
        if (!found->is_fatal && is_engine_only(found))
            continue;
        tracked_finding tracked = track(seen, found);
        map_put(memory, &seen->findings_by_key, tracked.key, *item);
        if (found->is_excused && is_in_project(found->at))
            map_insert(memory, excused_lines, cvc_slice_of(tracked.line_key));
        if (found->severity <= SEVERITY_WARNING && !is_waived(memory, found))
            PUSH(memory, seen->warnings, tracked);
        seen->has_fatal |= found->is_fatal;
    }
}

/* A project's file can be a link to one of the engine's. */
static bool belongs_to_engine(viewed_draft *seen, const source *file)
{
    EACH(project *const, item, seen->checked.projects) {
        project *opened = *item;
        bool holds_project = opened->game.config && is_inside_tree(opened, &opened->engine, opened->game.config);
        if (!holds_project && is_inside_tree(opened, &opened->engine, file->path))
            return true;
    }
    return file->is_engine;
}

typedef struct offer_search {
    viewed_draft *seen;
    bool edits_read_only;
    map excused_lines;
    map verdicts; /* By a source's path. */
} offer_search;

static bool is_editable(offer_search *search, const source *file)
{
    enum { UNKNOWN, EDITABLE, CLOSED };
    viewed_draft *seen = search->seen;
    arena *memory = &seen->run.arena;
    map_slot *slot = map_insert(memory, &search->verdicts, cvc_slice_of(file->path));
    if (slot->number != UNKNOWN)
        return slot->number == EDITABLE;
    slot->number = CLOSED;
    if (!file->bytes.start || belongs_to_engine(seen, file))
        return false;
    bool is_read_only = os_is_read_only(file->path);
    if (is_read_only)
        PUSH(memory, seen->read_only, file->path);
    if (!is_read_only || search->edits_read_only)
        slot->number = EDITABLE;
    return slot->number == EDITABLE;
}

static bool may_make_edits(offer_search *search, const finding *found)
{
    EACH(const text_edit, edit, found->edits) {
        place at = {edit->file, position_of(&search->seen->run.arena, edit->file, edit->replaced.start).line};
        bool is_excused = search->excused_lines.count > 0 &&
                          map_find(&search->excused_lines, cvc_slice_of(key_of_line(search->seen, at)));
        if (is_excused || !is_editable(search, edit->file))
            return false;
    }
    return found->edits.count > 0 && !found->is_only_offered;
}

static void note_booted_files(viewed_draft *seen, const config_list *configs)
{
    EACH(config *const, merged, *configs)
        EACH(const ini_file *const, layer, (*merged)->files)
            if (!(*layer)->source->is_engine)
                map_put(&seen->run.arena, &seen->booted_files, target_of(seen, (*layer)->source), seen);
}

static bool keep_model(void *user, const model *built)
{
    viewed_draft *seen = user;
    arena *memory = &seen->run.arena;
    const char *key = arena_format(memory, "%s\n%s", built->project->game.config, built->platform->name);
    PUSH(memory, seen->platforms, (viewed_platform){.model = built, .key = key});
    note_booted_files(seen, &built->platform->configs);
    note_booted_files(seen, &built->startup_files);
    for (size_t i = 0; built->live && i < built->live->files.count; i++)
        note_booted_files(seen, &(config_list){&built->live->files.items[i], 1, 1});
    return seen->is_checked;
}

static viewed_draft *view_draft(checked_draft *of, size_t view, bool is_checked)
{
    const project_view *through = &of->views->items[view];
    const fix_request *request = &through->request;
    viewed_draft *seen = NEW(of->memory, viewed_draft);
    *seen = (viewed_draft){.disk = {&of->files, through->hidden}, .is_checked = is_checked};
    seen->targets.exact = seen->booted_files.exact = seen->findings_by_key.exact = true;
    seen->file_system = draft_file_system(&seen->disk);
    session_start(&seen->run);
    seen->run.files = &seen->file_system;
    check_options options = request->options;
    options.visit_model = keep_model;
    options.user = seen;
    seen->checked = check_named(&seen->run, &request->setup, &options, &request->paths, (check_scope){0});
    triage *findings = &seen->checked.checked.findings;
    size_t count_before_baseline = seen->run.diags.findings.count;
    if (request->baseline && !seen->run.diags.cannot_run)
        apply_baseline(&seen->run, request->baseline, findings);

    offer_search search = {seen, request->is_dry_run, {.exact = true}, {.exact = true}};
    gather_findings(seen, &seen->run.diags, &search.excused_lines);
    EACH(session *const, other, seen->checked.sessions)
        gather_findings(seen, &(*other)->diags, &search.excused_lines);
    bool has_baseline_failed = seen->run.diags.findings.count > count_before_baseline;
    if (view != ASKED_VIEW || seen->run.diags.cannot_run || has_baseline_failed)
        return seen;
    EACH(finding *const, item, findings->unexcused) {
        bool is_wanted = (*item)->severity != SEVERITY_NOTE || request->fixes_notes;
        if (is_wanted && may_make_edits(&search, *item))
            PUSH(&seen->run.arena, seen->offers, track(seen, *item));
    }
    return seen;
}

static void end_view(viewed_draft *seen)
{
    if (!seen)
        return;
    end_named(&seen->checked);
    session_end(&seen->run);
}

static viewed_draft **slot_of_view(checked_draft *of, size_t view)
{
    while (of->viewed.count <= view)
        PUSH(of->memory, of->viewed, NULL);
    return &of->viewed.items[view];
}

viewed_draft *checked_in(checked_draft *of, size_t view)
{
    viewed_draft **slot = slot_of_view(of, view);
    if (!*slot || !(*slot)->is_checked) {
        end_view(*slot);
        *slot = view_draft(of, view, true);
    }
    return *slot;
}

viewed_draft *built_in(checked_draft *of, size_t view)
{
    viewed_draft **slot = slot_of_view(of, view);
    bool is_main = view == ASKED_VIEW || !of->views->items[view].label;
    if (!*slot)
        *slot = view_draft(of, view, is_main);
    return *slot;
}

checked_draft *start_checked_draft(const checked_draft *original, draft files)
{
    checked_draft *made = NEW(original->memory, checked_draft);
    *made = (checked_draft){.memory = original->memory, .views = original->views, .files = files};
    return made;
}

void end_checked_draft(checked_draft *done)
{
    EACH(viewed_draft *const, seen, done->viewed)
        end_view(*seen);
    done->viewed.count = 0;
}

static project_view team_view(arena *memory, const setup *team_setup, name_list hidden, size_t main_view)
{
    project_view made = {.request.setup = *team_setup, .hidden = hidden, .main_view = main_view};
    if (team_setup->source)
        PUSH(memory, made.request.paths, team_setup->source);
    return made;
}

/* The views borrow from the original, which outlives every other draft. */
static void add_team_views(checked_draft *original, project_views *views, project *asked)
{
    arena *memory = original->memory;
    viewed_draft *as_asked = checked_in(original, ASKED_VIEW);
    const check_options *options = &views->items[ASKED_VIEW].request.options;
    name_list hidden = personal_files(asked);
    EACH(const char *, path, hidden)
        *path = path_join(memory, absolute_path(asked->run, path_folder(memory, *path)), path_name(*path));
    bool is_teams = as_asked->checked.projects.count == 1 && hidden.count == 0 && options->platforms.count == 0 &&
                    !has_options(&asked->setup, IS_WHAT_IF);
    size_t main_view = is_teams ? ASKED_VIEW : views->count;
    if (is_teams) {
        views->items[ASKED_VIEW].label = NULL;
    } else {
        setup team_setup = without_options(&asked->setup, IS_WHAT_IF);
        project_view made = team_view(memory, &team_setup, hidden, main_view);
        made.request.options.finds_idle_entries = options->finds_idle_entries;
        PUSH(memory, *views, made);
    }
    project *shared = checked_in(original, main_view)->checked.checked.project;
    if (!shared) {
        /* All its lines come from options, so the team has nothing that an edit could harm. */
        end_view(original->viewed.items[main_view]);
        original->viewed.items[main_view] = NULL;
        views->count--;
        return;
    }
    name_list edited = {0};
    EACH(const tracked_finding, offer, as_asked->offers)
        add_name_once(memory, &edited, target_of(as_asked, offer->found->edits.items->file));
    variant_list variants = other_variants(shared, &edited);
    EACH(const variant, other, variants) {
        PUSH(memory, *views, team_view(memory, &other->setup, hidden, main_view));
        LAST(*views).label = other->label;
        LAST(*views).only_ships = other->build == BUILD_SHIPPING && other->has_same_layers;
        LAST(*views).request.options.platforms = other->platforms;
    }
}

checked_draft *check_the_original(arena *memory, const fix_request *request, project_views *views)
{
    PUSH(memory, *views, (project_view){.request = *request, .label = "the options and personal files of this run"});
    checked_draft *original = start_checked_draft(&(checked_draft){.memory = memory, .views = views}, (draft){0});
    const viewed_draft *as_asked = checked_in(original, ASKED_VIEW);
    for (size_t i = 0; as_asked->offers.count > 0 && i < as_asked->checked.projects.count; i++)
        add_team_views(original, views, as_asked->checked.projects.items[i]);
    return original;
}

/* A shipping build leaves out ConsoleVariables.ini, and in some dialects the root of the texture groups. The first can
 * matter only to a cvar that the project sets there, or that another line sets too. */
static bool ships_alike(const model *built)
{
    if (built->project->build != BUILD_DEVELOPMENT || built->dialect->release_skips_texture_root)
        return false;
    bool *is_set_at_startup = NEW_ARRAY(built->memory, bool, built->cvars.count);
    EACH(setting_list *const, list, built->lists)
        for (size_t i = 0; (*list)->is_startup && i < (*list)->count; i++)
            is_set_at_startup[(*list)->items[i].cvar->id] = true;
    EACH(setting_list *const, list, built->lists)
        EACH(const setting, item, **list)
            if (is_set_at_startup[item->cvar->id] && (is_in_project(item->at) || !(*list)->is_startup))
                return false;
    return true;
}

bool may_differ_in(checked_draft *of, size_t view)
{
    const project_view *through = &of->views->items[view];
    if (!through->only_ships)
        return true;
    const viewed_draft *main_view = checked_in(of, through->main_view);
    EACH(const viewed_platform, viewed, main_view->platforms)
        if (!ships_alike(viewed->model))
            return true;
    return main_view->has_fatal;
}

static bool has_same_edit(const finding *one, const finding *other)
{
    return other && other->edits.count > 0 && strcmp(one->edits.items->text, other->edits.items->text) == 0;
}

bool is_offered_to_team(checked_draft *of, const tracked_finding *offer)
{
    const char *target = target_of(checked_in(of, ASKED_VIEW), offer->found->edits.items->file);
    for (size_t view = ASKED_VIEW + 1; view < of->views->count; view++) {
        const viewed_draft *seen = of->views->items[view].label ? NULL : checked_in(of, view);
        if (seen && map_get(&seen->booted_files, target) &&
            !has_same_edit(offer->found, map_get(&seen->findings_by_key, offer->key)))
            return false;
    }
    return true;
}

static bool is_revived(viewed_draft *seen, const tracked_finding *warning, const map *revived)
{
    if (revived->count == 0 || warning->found->severity == SEVERITY_ERROR)
        return false;
    return map_get(revived, warning->line_key) || map_get(revived, key_of_line(seen, warning->found->other));
}

/* Without those on revived lines, and in a variant without those that its main view has judged. */
static tracked_findings warnings_to_judge(checked_draft *of, size_t view, const map *revived)
{
    size_t main_view = of->views->items[view].main_view;
    viewed_draft *seen = checked_in(of, view);
    const map *judged = view == main_view ? &(map){0} : &checked_in(of, main_view)->findings_by_key;
    tracked_findings left = {0};
    EACH(const tracked_finding, warning, seen->warnings) {
        const finding *twin = map_get(judged, warning->key);
        bool is_judged = twin && twin->is_fatal == warning->found->is_fatal;
        if (!is_judged && !is_revived(seen, warning, revived))
            PUSH(&seen->run.arena, left, *warning);
    }
    return left;
}

tracked_findings added_warnings(checked_draft *before, checked_draft *after, const map *revived, size_t view)
{
    if (!may_differ_in(after, view))
        return (tracked_findings){0};
    tracked_findings later = warnings_to_judge(after, view, revived);
    if (later.count == 0)
        return later;
    tracked_findings earlier = warnings_to_judge(before, view, revived);
    /* Counted apart by whether they are excused, since one that drops out of the baseline is new to the user. */
    ptrdiff_t growth[CODE_COUNT][2] = {{0}};
    EACH(const tracked_finding, warning, earlier)
        growth[warning->found->code][warning->found->is_excused]--;
    EACH(const tracked_finding, warning, later)
        growth[warning->found->code][warning->found->is_excused]++;

    const viewed_draft *old_view = checked_in(before, view);
    tracked_findings added = {0};
    tracked_findings on_old_lines = {0};
    EACH(const tracked_finding, warning, later) {
        const finding *found = warning->found;
        /* A platform that did not compile was not checked, so its warnings were there all along. */
        bool was_hidden = old_view->has_fatal && !found->is_fatal;
        if (was_hidden || growth[found->code][found->is_excused] <= 0)
            continue;
        tracked_findings *into = map_get(&old_view->findings_by_key, warning->key) ? &on_old_lines : &added;
        PUSH(after->memory, *into, *warning);
    }
    return added.count > 0 ? added : on_old_lines;
}
