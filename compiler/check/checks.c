/* What several checks need, to judge a line or to word a finding. */
#include "check/checks.h"

#include "model/live_changes.h"
#include "syntax/texture_names.h"
#include "syntax/traps.h"

void note_booted(const checker *check, name_list *profiles)
{
    if (profiles->count > 0 && LAST(*profiles) == LAST(check->alike))
        return;
    EACH(const char *const, name, check->alike)
        PUSH(check->memory, *profiles, *name);
}

const char *profiles_text(const checker *check, const name_list *profiles)
{
    if (profiles->count <= 3)
        return join_names(check->memory, profiles, 3);
    const char *platform_name = check->model->platform->name;
    if (profiles->count == check->boot_profiles.count)
        return arena_format(check->memory, "all %zu profiles of %s", profiles->count, platform_name);
    return arena_format(check->memory, "%zu profiles of %s (%s, ...)", profiles->count, platform_name,
                        profiles->items[0]);
}

/* A line of a hotfix or a game feature, or of a shipped level that one of them applies under its own tag. */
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

bool is_loss_after_boot(const model *built, place loser, place winner)
{
    return built->live && (is_live_line(built, winner) || why_live_line_is_idle(built, loser));
}

bool has_checked_textures(const checker *check, const ini_section *section)
{
    for (size_t i = 0; section && i < section->records.count; i++)
        if (is_texture_key(section->records.items[i].key) && is_checked(check->diags, section->records.items[i].at))
            return true;
    return false;
}

bool is_of_unreached_profile(const checker *check, const ini_section *section)
{
    const profile *owner = section ? profile_of_section(check->model, section->name) : NULL;
    return owner && !check->is_reached[owner->index] && !lacks_engine(check->model->project);
}

bool is_level_read(const trace *replay, const setting_list *list)
{
    int32_t count = level_count_of(replay, list->group);
    for (int32_t level = 0; level < count; level++)
        if (level_list(list->group, level, count) == list)
            return true;
    return false;
}

cvc_slice written_text(const setting *item)
{
    const char *text = item->record->value;
    if (is_profile_list(item->list) || item->list->route == ROUTE_STATE)
        text = strchr(text, '=') + 1;
    return without_trailing_comment(text);
}

const char *bare_value(const checker *check, const setting *item)
{
    return arena_copy(check->memory, without_trailing_comment(item->value->text));
}

bool names_a_cvar(const setting *item)
{
    const char *name = item->cvar->name;
    bool may_be_setting = item->list->route == ROUTE_SECTION &&
                          (same_name(name, "BasedOn") || (*item->list->name == '/' && !strchr(name, '.')));
    return !may_be_setting && !is_mangled(name) && !has_stray_character(name);
}

bool has_decimal_comma(cvc_slice text)
{
    cvc_slice whole;
    return cvc_text_cut(&text, ',', &whole) && text.length > 0 && cvc_text_is_digit(text.start[0]) &&
           !memchr(text.start, '.', text.length) && !memchr(whole.start, '.', whole.length) &&
           !cvc_value_of_word(whole) && cvc_value_fits(whole, CVC_TYPE_INT) && cvc_value_fits(text, CVC_TYPE_FLOAT);
}

void with_decimal_point(diagnostics *diags, finding *found, cvc_slice text)
{
    char *number = arena_copy(diags->memory, text);
    char *comma = strchr(number, ',');
    bool may_count_thousands = strlen(comma + 1) == 3 && cvc_value_parse_int(text) != 0;
    *comma = '.';
    if (may_count_thousands) {
        with_cure(diags, found, "write %s, or %.*s%s", number, (int)(comma - number), number, comma + 1);
        return;
    }
    with_cure(diags, found, "write %s", number);
    with_replacement(diags, found, arena_copy(diags->memory, text), number);
}
