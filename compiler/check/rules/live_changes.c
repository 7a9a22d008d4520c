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
        note_booted(check, &found->lines.items[index].profiles);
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
    if (never_wins && is_loss_after_boot(check->model, line->loser->at, line->winner->at))
        found->severity = SEVERITY_NOTE;
    with_cure(check->diags, with_other(found, line->winner->at, "wins here"),
              "there, only the game's code or a new build can change it");
}

/* The device has its profile by now, so a new one that is nearly the name of a known one does nothing. */
static void check_added_profiles(const checker *check, const ini_file *file)
{
    const model *built = check->model;
    EACH(const ini_block, block, file->blocks) {
        const char *name = without_suffix(check->memory, block->section, PROFILE_SUFFIX);
        const profile *added = name == block->section ? NULL : map_get(&built->live->profiles_by_name, name);
        const char *nearest = added && !find_profile(built, name) ? nearest_section(built, name, PROFILE_SUFFIX) : NULL;
        guess meant = nearest ? guess_word(name, nearest, AMONG_MANY) : (guess){0};
        bool is_rootless = added && !added->parent_name && !added->device_type;
        if (meant.is_slip || (meant.name && is_rootless && !meant.is_sibling))
            report_misspelt_profile(check->diags, added, meant, false);
    }
}

static void check_live_files(checker *check)
{
    const losses *found = check->state;
    if (!check->model->live)
        return;
    EACH(const beaten_change, line, found->lines)
        report_loss(check, line);
    EACH(config *const, layer, check->model->live->files) {
        EACH(const ini_file *const, file, (*layer)->files) {
            check_added_file(check->run, *file, (*layer)->type);
            check_added_profiles(check, *file);
        }
    }
}

const check_row LIVE_CHANGES_CHECK = {
    .per_boot = note_losses, .per_platform = check_live_files, .platform_state_size = sizeof(losses)};
