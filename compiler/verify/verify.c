/* Verdicts and how a value prints, which a log shares, and the comparison with a dump. */
#include "verify/verify.h"

#include "query/explain.h"

void add_verdict(verification *into, verdict_kind kind, const trace *boot, const event *ours, verdict made)
{
    if (ours) {
        made.ours = ours->setting->value->text;
        made.our_at = ours->setting->at;
        made.set_by = cvc_set_by_name(ours->set_by);
        made.route = route_text(boot, ours);
    }
    PUSH(boot->model->memory, into->verdicts[kind], made);
}

static bool is_near(float ours, float printed)
{
    double size = ours < 0 ? -(double)ours : (double)ours;
    double gap = (double)ours - (double)printed;
    return gap <= size * 5.1e-6 && -gap <= size * 5.1e-6;
}

bool prints_as(const cvar_value *ours, const char *printed)
{
    cvc_slice text = cvc_text_trim(cvc_slice_of(printed));
    cvc_slice our_text = cvc_text_trim(cvc_slice_of(ours->text));
    cvc_slice our_number = cvc_slice_at(ours->text, strcspn(ours->text, ";"));
    if (text.length == our_text.length && memcmp(text.start, our_text.start, text.length) == 0)
        return true;
    cvc_number number = cvc_value_parse(text);
    if (cvc_value_of_word(text))
        return number.as_bool == ours->number.as_bool;
    if (!cvc_value_fits(text, CVC_TYPE_FLOAT) || !cvc_value_fits(our_number, CVC_TYPE_FLOAT))
        return false;
    if (cvc_value_fits(our_number, CVC_TYPE_INT) && !strpbrk(printed, ".eE"))
        return number.as_int == ours->number.as_int;
    return is_near(ours->number.as_float, number.as_float);
}

/* ---- A dump shows every value and tag, but some time after boot ---- */

#define SET_LATER "set after boot, by code, the console or the game's settings"

static bool is_config_tag(cvc_set_by tag)
{
    return tag == CVC_BY_CONSTRUCTOR || tag == CVC_BY_SCALABILITY || tag == CVC_BY_PROJECT_SETTING ||
           tag == CVC_BY_SYSTEM_SETTINGS_INI || tag == CVC_BY_DEVICE_PROFILE || tag == CVC_BY_CONSOLE_VARIABLES_INI;
}

static bool was_set_later(const dump_row *row, const event *ours)
{
    return !is_config_tag(row->set_by) && (!ours || row->set_by > ours->set_by);
}

/* The members of a level that the player chose can still be compared. */
static void apply_later_levels(trace *boot, source *file, const dump_rows *rows, map *replayed)
{
    const model *built = boot->model;
    EACH(const dump_row, row, *rows) {
        cvar *target = find_cvar(built, row->name);
        if (!target || !target->group || !was_set_later(row, winner_of(boot, target)))
            continue;
        trace_set_text(boot, target, row->value, row->set_by, (place){file, row->line});
        map_put(built->memory, replayed, target->name, target);
    }
}

static bool is_clamped_to(const cvar_value *ours, const dump_row *row)
{
    float value = ours->number.as_float;
    return (row->min && *row->min && value < cvc_value_parse_float(cvc_slice_of(row->min)) &&
            strcmp(row->min, row->value) == 0) ||
           (row->max && *row->max && value > cvc_value_parse_float(cvc_slice_of(row->max)) &&
            strcmp(row->max, row->value) == 0);
}

static verdict_kind judge_value(const event *ours, const dump_row *row, const char **reason)
{
    const cvar_value *value = ours->setting->value;
    if (prints_as(value, row->value) || is_clamped_to(value, row))
        return VERDICT_AGREES;
    const schema_entry *entry = ours->cvar->schema;
    const char *type = entry && entry->type != CVC_TYPE_UNKNOWN ? cvc_type_name(entry->type) : NULL;
    type = row->type ? row->type : type;
    cvc_slice text = cvc_slice_of(row->value);
    bool fits_as_int = cvc_value_fits(text, CVC_TYPE_INT) && cvc_value_parse_int(text) == value->number.as_int;
    if (fits_as_int && type && same_name(type, "int"))
        return VERDICT_AGREES;
    if (fits_as_int && !type) {
        *reason = "the same if the cvar is an int, and the dump has no types";
        return VERDICT_UNPROVEN;
    }
    if (!is_config_tag(row->set_by) && row->set_by != CVC_BY_COMMANDLINE) {
        *reason = SET_LATER;
        return VERDICT_UNPROVEN;
    }
    *reason = ours->cvar->group && row->set_by == CVC_BY_SCALABILITY
                  ? "the level differs; if the player saved another, pass --user-settings"
                  : "the value differs";
    return VERDICT_DIFFERS;
}

static verdict_kind judge_row(const trace *boot, const event *ours, const dump_row *row, const char **reason)
{
    if (ours && ours->set_by == row->set_by)
        return judge_value(ours, row, reason);
    /* Unreal's plugins and settings classes use this tag for sections of their own. */
    bool may_be_plugin = row->set_by == CVC_BY_PROJECT_SETTING && boot->model->dialect->needs_engine &&
                         (!ours || ours->set_by < row->set_by);
    if (may_be_plugin || was_set_later(row, ours)) {
        *reason = may_be_plugin ? "a project setting that no section of boot holds, such as a plugin's" : SET_LATER;
        return VERDICT_UNPROVEN;
    }
    if (!ours && row->set_by == CVC_BY_SCALABILITY && boot->model->dialect->code_sets_at_scalability) {
        *reason = "no level sets it, and this engine also gives the tag Scalability to some sets by code";
        return VERDICT_UNPROVEN;
    }
    if (ours && ours->cvar->is_late) {
        *reason = "registers late, so its final value depends on when";
        return VERDICT_UNPROVEN;
    }
    *reason = arena_format(boot->model->memory, "the dump has it set by %s%s", cvc_set_by_name(row->set_by),
                           ours ? "" : ", and the config does not set it");
    return VERDICT_DIFFERS;
}

verification verify_dump(trace *boot, source *file, const dump_rows *rows)
{
    const model *built = boot->model;
    verification result = {0};
    map replayed = {0};
    map listed = {0};
    apply_later_levels(boot, file, rows, &replayed);
    EACH(const dump_row, row, *rows) {
        const cvar *target = find_cvar(built, row->name);
        const event *ours = target ? winner_of(boot, target) : NULL;
        map_insert(built->memory, &listed, cvc_slice_of(row->name));
        if (!ours && row->set_by == CVC_BY_CONSTRUCTOR)
            continue;
        verdict made = {.name = row->name, .theirs = row->value, .their_at = {file, row->line}};
        verdict_kind kind = VERDICT_UNPROVEN;
        if (map_get(&replayed, row->name))
            made.reason = SET_LATER;
        else
            kind = judge_row(boot, ours, row, &made.reason);
        result.compared += kind != VERDICT_UNPROVEN;
        add_verdict(&result, kind, boot, ours, made);
    }
    EACH(cvar *const, item, built->cvars)
        if (winner_of(boot, *item) && !map_find(&listed, cvc_slice_of((*item)->name)))
            add_verdict(&result, VERDICT_UNPROVEN, boot, winner_of(boot, *item),
                        (verdict){.name = (*item)->name, .reason = "not in the dump, so probably not registered"});
    return result;
}
