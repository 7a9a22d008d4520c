/* The lines of a hotfix or a game feature that are miswritten, or that lose. The model reports idle sections. */
#include "model/live_changes.h"

#include "check/rules/forms.h"

typedef struct beaten_change {
    const setting *loser, *winner;
    cvc_set_by set_by, winning_tag;
    name_list profiles;
} beaten_change;

typedef struct losses {
    VECTOR(beaten_change) lines;
    map numbers; /* By a setting's address, its index plus one. */
} losses;

/* A level, and a feature's low priority, are meant to yield. */
static bool is_meant_to_win(const model *built, const event *set)
{
    return set->setting->list->occasion && set->set_by != CVC_BY_SCALABILITY &&
           set->set_by != CVC_BY_PLUGIN_LOW_PRIORITY && is_live_file(built, set->setting->at.file);
}

static void note_losses(checker *check, bool is_device)
{
    losses *found = check->state;
    if (!check->model->live || !is_device)
        return;
    found->numbers.exact = true;
    EACH(const event, set, check->trace->events) {
        if (set->outcome != OUTCOME_OUTRANKED || !is_meant_to_win(check->model, set))
            continue;
        size_t index = map_index(check->memory, &found->numbers, BYTES_OF(set->setting));
        if (index == found->lines.count) {
            const event *winner = event_at(check->trace, set->winner);
            PUSH(check->memory, found->lines,
                 (beaten_change){set->setting, winner->setting, set->set_by, winner->set_by, {0}});
        }
        note_profile(check->memory, &found->lines.items[index].profiles, check->trace->profile);
    }
}

static void report_loss(const checker *check, const beaten_change *line)
{
    bool never_wins = line->profiles.count == check->boot_profiles.count;
    finding *found =
        report(check->diags, never_wins ? CODE_NEVER_WINS : CODE_IDLE_AFTER_BOOT, line->loser->at,
               "%s does not change %s on %s: in %s it has the tag %s, which loses to %s", line->loser->list->occasion,
               line->loser->cvar->name, profiles_text(check, &line->profiles), check->model->dialect->name,
               cvc_set_by_name(line->set_by), cvc_set_by_name(line->winning_tag));
    found->profiles = line->profiles;
    with_cure(check->diags, with_other(found, line->winner->at, "wins here"),
              "there, only the game's code or a new build can change it");
}

static void check_forms(const checker *check, const ini_file *file, const char *type)
{
    file_check opened = {.run = check->run,
                         .project = check->run->project,
                         .file = file,
                         .platform = "",
                         .type = type,
                         .was_read = true};
    EACH(const ini_block, block, file->blocks) {
        const char *home;
        section_kind kind = classify_section(block->section, &home);
        if (same_name(type, "DeviceProfiles") && *block->section != '/')
            check_profile_header(&opened, block);
        if (kind == SECTION_OTHER)
            check_section_name(&opened, block);
        const ini_line *lines = lines_of_block(file, block);
        for (uint32_t i = 0; same_name(home, type) && i < block->count; i++)
            check_entry_form(&opened, block, kind, &lines[i]);
    }
}

/* A line of one of these files, or of a shipped level that one of them applies under its own tag. */
static bool is_live_line(const model *built, place at)
{
    EACH(const live_action, action, built->live->actions) {
        const setting_list *list = action->staged.list;
        for (size_t i = 0; list && strchr(list->name, '@') && i < list->count; i++)
            if (same_place(list->items[i].at, at))
                return true;
    }
    return is_live_file(built, at.file);
}

/* These files are there to beat earlier lines, so that is no fault of those. */
static void soften_intended_losses(const checker *check)
{
    EACH(finding *const, item, check->diags->findings) {
        finding *found = *item;
        bool is_loss = found->code == CODE_NEVER_WINS || found->code == CODE_LEVEL_OUTRANKED;
        if (is_loss && (is_live_line(check->model, found->other) || why_live_line_is_idle(check->model, found->at)))
            found->severity = SEVERITY_NOTE;
    }
}

static void check_live_files(checker *check)
{
    const losses *found = check->state;
    if (!check->model->live)
        return;
    EACH(const beaten_change, line, found->lines)
        report_loss(check, line);
    EACH(config *const, layer, check->model->live->files)
        EACH(const ini_file *const, file, (*layer)->files)
            check_forms(check, *file, (*layer)->type);
    soften_intended_losses(check);
}

const check_row LIVE_CHANGES_CHECK = {
    .per_boot = note_losses, .per_platform = check_live_files, .platform_state_size = sizeof(losses)};
