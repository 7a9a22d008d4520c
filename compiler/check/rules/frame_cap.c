/* A frame cap that wins at boot, and that an Unreal game then overwrites. */
#include "check/checks.h"
#include "project/layers/layer_names.h"
#include "query/user_settings.h"

typedef struct cap_watch {
    const cvar *target; /* NULL if nothing sets it, or nothing overwrites it. */
    frame_cap cap;
    name_list *losses; /* By setting: the profiles on which it is overwritten. */
} cap_watch;

static void start_watch(checker *check)
{
    cap_watch *watch = check->state;
    const cvar *target = find_cvar(check->model, FRAME_CAP_CVAR);
    if (target)
        watch->cap = frame_cap_at_start(check->model);
    if (!watch->cap.value)
        return;
    watch->target = target;
    watch->losses = NEW_ARRAY(check->memory, name_list, check->model->setting_count + 1);
}

static void watch_boot(checker *check, bool is_device)
{
    const cap_watch *watch = check->state;
    const event *winner = is_device && watch->target ? winner_of(check->trace, watch->target) : NULL;
    if (winner && is_checked(check->diags, winner->setting->at) && is_set_by_boot(winner) &&
        !same_value(winner->setting->value, watch->cap.value))
        note_booted(check, &watch->losses[winner->setting->id]);
}

static void report_lost_cap(checker *check, const setting *item, frame_cap cap, const name_list *profiles)
{
    finding *found = report(check->diags, CODE_FRAME_CAP_LOST, item->at,
                            "%s=%s lasts only until the game starts: its user settings then overwrite it with %s",
                            item->cvar->name, item->value->text, frame_cap_text(check->memory, cap));
    found->profiles = *profiles;
    with_other(found, cap.at, "overwrites it");
    const char *file = usual_layer_path(check->memory, check->model->platform->name, "GameUserSettings");
    bool is_for_all_platforms = has_prefix(path_name(item->at.file->path), "Default") && !is_profile_list(item->list);
    if (is_for_all_platforms)
        file = is_in_project(cap.at) ? cap.at.file->path : "Config/DefaultGameUserSettings.ini";
    with_cure(check->diags, found,
              "put " FRAME_CAP_KEY "=%s under [%s] in %s; for a cap that differs by profile, call SetFrameRateLimit "
              "from the game's code",
              item->value->text, cap.section, file);
}

static void report_lost_caps(checker *check)
{
    const cap_watch *watch = check->state;
    if (!watch->target)
        return;
    EACH(setting_list *const, list, check->model->lists)
        EACH(const setting, item, **list)
            if (watch->losses[item->id].count > 0)
                report_lost_cap(check, item, watch->cap, &watch->losses[item->id]);
}

const check_row FRAME_CAP_CHECK = {
    .before_boots = start_watch,
    .per_boot = watch_boot,
    .per_platform = report_lost_caps,
    .platform_state_size = sizeof(cap_watch),
};
