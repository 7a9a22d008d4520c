/* Names and values, against the schema and the groups. */
#include "base/near.h"
#include "check/checks.h"
#include "project/load.h"
#include "project/sections.h"
#include "syntax/traps.h"

typedef struct value_checker {
    checker *shared;
    near_index known;
    bool is_indexed;
    bool *is_engines; /* By cvar: the engine's own files use the name, so it exists. */
} value_checker;

/* 0 is left alone, since it asks for the default. */
static void check_percentage(checker *check, const setting *item)
{
    enum { HIGHEST_USUAL_LEVEL = 4 };
    cvc_slice text = written_text(item);
    float percentage = cvc_value_parse(text).as_float;
    if (percentage <= 0 || percentage > HIGHEST_USUAL_LEVEL)
        return;
    finding *found = report(check->diags, CODE_BAD_LEVEL, item->at,
                            "%s is a percentage and not a level, so this asks for %.*s%% of the screen's resolution",
                            item->cvar->name, (int)text.length, text.start);
    with_cure(check->diags, found, "write a percentage, such as 100 for the full resolution");
}

static void check_level_value(checker *check, const setting *item)
{
    const group *quality_group = item->cvar->group;
    cvc_slice text = written_text(item);
    int32_t level = cvc_value_parse(text).as_int;
    int32_t top = level_count_of(check->trace, quality_group) - 1;
    if (quality_group->is_resolution)
        check_percentage(check, item);
    else if (level < 0 || level > top)
        with_cure(check->diags,
                  report(check->diags, CODE_BAD_LEVEL, item->at, "%s has no level %d, so this applies level %d",
                         quality_group->name, (int)level, level < 0 ? 0 : (int)top),
                  "write a number from 0 to %d", (int)top);
}

static finding *report_unlisted(checker *check, const setting *item, const schema_entry *entry)
{
    const char *text = item->value->text;
    guess meant = {0};
    if (!is_numeric(item->value))
        meant = guess_name(text, entry->values.items, entry->values.count, AMONG_ALL);
    finding *found = report(check->diags, CODE_OUT_OF_RANGE, item->at, "'%s' is not one of the values of %s%s",
                            clipped(check->memory, text, 100), entry->name, did_you_mean(check->memory, meant.name));
    return with_cure(check->diags, found, "write one of %s", join_names(check->memory, &entry->values, 12));
}

/* A state or a hotfix is meant to override the player, and so is a developer's own file. */
static void check_players_option(checker *check, const setting *item)
{
    const setting_list *list = item->list;
    bool is_in_profile = is_profile_list(list) && list->kind == LIST_CVARS && !item->cvar->is_sg_named;
    bool is_in_section =
        list->route == ROUTE_SECTION && !list->is_startup && !list->has_level_tag && !same_name(list->name, "CVars");
    bool is_players = (item->cvar->schema->flags & CVC_FLAG_PLAYER) != 0;
    if (!is_players || !(is_in_profile || is_in_section) || list->occasion || check->model->game ||
        !check->model->dialect->has_limits_and_states)
        return;
    finding *found =
        report(check->diags, CODE_OPTION_LOCKED, item->at,
               "the player cannot change %s where this line applies, because it outranks the menu", item->cvar->name);
    with_cure(check->diags, with_other(found, item->cvar->schema->at, "declared"),
              "%s +DefaultCVars%s=%s=%s, which the player's choice beats; to bound the choice, use +Min or +Max",
              is_in_profile ? "write" : "give the platform's profile",
              is_in_profile ? item->record->key + strlen("CVars") : "", item->cvar->name, item->value->text);
}

static void check_declared_value(checker *check, const setting *item, const schema_entry *entry)
{
    cvc_slice text = written_text(item);
    range_side side = side_of_range(entry, cvc_value_parse(text).as_float);
    char reading[CVC_NUMBER_TEXT_SIZE];
    finding *found = NULL;
    if (!cvc_value_fits(text, entry->type)) {
        if (has_stray_character(item->value->text))
            return;
        found = report(check->diags, CODE_WRONG_TYPE, item->at, "%s is %s %s, so '%.*s' reads as %s", entry->name,
                       entry->type == CVC_TYPE_INT ? "an" : "a", cvc_type_name(entry->type), (int)text.length,
                       text.start, cvc_value_format(item->value->number, entry->type, reading));
        if (entry->type == CVC_TYPE_FLOAT && has_decimal_comma(text))
            with_decimal_point(check->diags, found, text);
    } else if (!is_limit_list(item->list) &&
               !allows_value(entry, entry->type == CVC_TYPE_STRING ? cvc_slice_of(item->value->text) : text)) {
        found = report_unlisted(check, item, entry);
    } else if (side == BELOW_MIN) {
        found = report(check->diags, CODE_OUT_OF_RANGE, item->at, "%.*s is below the minimum of %s, which is %s",
                       (int)text.length, text.start, entry->name, entry->min);
    } else if (side == ABOVE_MAX) {
        found = report(check->diags, CODE_OUT_OF_RANGE, item->at, "%.*s is above the maximum of %s, which is %s",
                       (int)text.length, text.start, entry->name, entry->max);
    }
    if (found)
        with_other(found, entry->at, "declared");
    check_players_option(check, item);
}

static void check_refusal(checker *check, const setting *item)
{
    const setting_list *list = item->list;
    /* The resolution's group passes its value on, as a level does. */
    bool is_resolution = item->cvar->group && item->cvar->group->is_resolution;
    const cvar *target = is_resolution ? check->model->resolution_target : item->cvar;
    place declared = target->schema ? target->schema->at : NOWHERE;
    bool yields_in_profile = is_profile_list(list) && target->is_sg_named && profile_levels_yield(check->trace);
    bool has_level_tag = list->route == ROUTE_LEVEL || list->has_level_tag || yields_in_profile || is_resolution;
    cvc_set_by set_by = has_level_tag ? CVC_BY_SCALABILITY : CVC_BY_DEVICE_PROFILE;
    /* A cheat cvar that no schema declares gets no finding. */
    bool admits_cheats = list->is_startup || !target->schema;
    cvc_refusal refusal = refusal_in_boot(target, set_by, admits_cheats);
    if (refusal == CVC_REFUSED_AS_CHEAT) {
        finding *found = report(check->diags, CODE_CHEAT_REFUSED, item->at,
                                "this line is refused, because %s is a cheat cvar", target->name);
        with_cure(check->diags, with_other(found, declared, "declared"),
                  "remove the line or the cheat flag; only [Startup] in ConsoleVariables.ini may set cheats");
    } else if (refusal == CVC_REFUSED_AS_LEVEL) {
        finding *found = report(check->diags, CODE_NOT_SCALABILITY, item->at,
                                "this line is refused, because %s lacks the scalability flag%s%s", target->name,
                                declared.file ? "; it is declared at " : "",
                                declared.file ? place_text(check->memory, declared) : "");
        with_cure(check->diags, with_cited(found, declared, "declared"),
                  declared.file ? "give the cvar that flag, or set it from a profile" : "set it in [SystemSettings]");
    }
}

static void index_known_names(value_checker *values)
{
    const model *config_model = values->shared->model;
    name_list names = {0};
    EACH(schema_entry *const, entry, config_model->project->schema.entries)
        PUSH(config_model->memory, names, (*entry)->name);
    EACH(group *const, quality_group, config_model->groups)
        PUSH(config_model->memory, names, (*quality_group)->cvar->name);
    values->known = index_names(config_model->memory, &names);
    values->is_indexed = true;
}

static void check_name(value_checker *values, const setting *item)
{
    checker *check = values->shared;
    const schema *declared = &check->model->project->schema;
    const char *name = item->cvar->name;
    const successor *renamed = find_successor(check->model->project, name);
    if (renamed && !renamed->is_redirect) {
        finding *retired = report(check->diags, CODE_UNKNOWN_CVAR, item->at,
                                  "'%s' is now %s, so this line does nothing", name, renamed->present);
        with_cure(check->diags, with_other(retired, renamed->at, "renamed"),
                  "write %s; only saved settings may use a former name", renamed->present);
        with_replacement(check->diags, retired, name, renamed->present);
        return;
    }
    if ((declared->entries.count == 0 && !item->cvar->is_sg_named) ||
        (values->is_engines[item->cvar->id] && !declared->is_complete) || !names_a_cvar(item))
        return;
    if (!values->is_indexed)
        index_known_names(values);
    guess nearest = guess_in_index(name, &values->known, AMONG_MANY);
    if (!declared->is_complete && (!nearest.name || nearest.is_sibling))
        return;
    if (!nearest.name)
        nearest.name = guess_in_index(name, &values->known, AMONG_ALL).name;
    finding *found = report(check->diags, CODE_UNKNOWN_CVAR, item->at, "the cvar '%s' is unknown%s", name,
                            did_you_mean(check->memory, nearest.name));
    with_replacement(check->diags, found, name, nearest.is_sure ? nearest.name : NULL);
}

/* "r.A==1", or "r.A=1,r.B=2". Returns whether it is either. */
static bool check_entry_shape(checker *check, const setting *item)
{
    cvc_slice text = written_text(item);
    cvc_slice rest = text;
    cvc_slice first;
    bool is_text = item->cvar->schema && item->cvar->schema->type == CVC_TYPE_STRING;
    if (is_text || !cvc_text_cut(&rest, '=', &first))
        return false;
    if (first.length == 0 && rest.length > 0 && cvc_value_fits(cvc_text_trim(rest), CVC_TYPE_FLOAT)) {
        with_cure(check->diags,
                  report(check->diags, CODE_MALFORMED_CVAR_ENTRY, item->at,
                         "the second '=' is part of the value, which reads as 0"),
                  "write one '='");
        return true;
    }
    size_t length = strcspn(text.start, ", \t=");
    cvc_slice name = cvc_slice_from(first, length);
    if (length == 0 || !memchr(name.start, '.', name.length) ||
        !cvc_value_fits(cvc_slice_at(text.start, length), CVC_TYPE_FLOAT))
        return false;
    name = cvc_text_trim(cvc_slice_from(name, 1));
    with_cure(check->diags,
              report(check->diags, CODE_MALFORMED_CVAR_ENTRY, item->at, "an entry sets one cvar, so %.*s is untouched",
                     (int)name.length, name.start),
              "give each cvar a line of its own");
    return true;
}

static void check_values(checker *check)
{
    const model *config_model = check->model;
    value_checker values = {.shared = check, .is_engines = NEW_ARRAY(check->memory, bool, config_model->cvars.count)};
    EACH(setting_list *const, list, config_model->lists)
        EACH(const setting, item, **list)
            values.is_engines[item->cvar->id] |= item->at.file && item->at.file->is_engine;
    EACH(setting_list *const, list, config_model->lists) {
        EACH(const setting, item, **list) {
            if (!item->record || !is_checked(check->diags, item->at) ||
                (!item->cvar->group && check_entry_shape(check, item)))
                continue;
            if (item->cvar->group)
                check_level_value(check, item);
            else if (item->cvar->schema)
                check_declared_value(check, item, item->cvar->schema);
            else if (!item->cvar->is_built_in)
                check_name(&values, item);
            check_refusal(check, item);
        }
    }
}

const check_row VALUES_CHECK = {.per_platform = check_values};
