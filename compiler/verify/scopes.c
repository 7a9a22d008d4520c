/* Indexes a trace's sets by the section or profile that a log would show them under. */
#include "verify/scopes.h"

/* The editor applies a second [ConsoleVariables], from another file. */
#define EDITOR_VARIABLES "ConsoleVariables of Editor.ini"

static const char *scope_key(const scope_index *index, step when, const char *name)
{
    return arena_format(index->trace->model->memory, "%d %s", (int)when, name);
}

static const char *name_key(const scope_index *index, const scope *within, const char *name)
{
    return arena_format(index->trace->model->memory, "%p %s", (const void *)within, name);
}

/* Equal for texts that mean the same. The table ignores case, so other text is told apart by its own number. */
static const char *value_key(const scope_index *index, const scope *within, const char *name, const char *text)
{
    const model *built = index->trace->model;
    cvc_slice whole = cvc_text_trim(cvc_slice_of(text));
    const char *key = name_key(index, within, name);
    if (!cvc_value_of_word(whole) && !cvc_value_fits(cvc_slice_at(text, strcspn(text, ";")), CVC_TYPE_FLOAT))
        return arena_format(built->memory, "%s\n#%lu", key, (unsigned long)intern_text(index->values, whole)->id);
    char digits[CVC_NUMBER_TEXT_SIZE];
    cvc_number number = cvc_value_parse(whole);
    return arena_format(built->memory, "%s\n%ld %s", key, (long)number.as_int,
                        cvc_value_format_float(number.as_float, digits));
}

scope *find_scope(const scope_index *index, step when, const char *name)
{
    return map_get(&index->scopes, scope_key(index, when, name));
}

scope *find_section(const scope_index *index, const logged *header)
{
    return map_get(&index->sections, is_editor_variables(header) ? EDITOR_VARIABLES : header->name);
}

const event *find_selector(const scope_index *index, step when, const group *option)
{
    const scope *level = map_get(&index->level_selectors, scope_key(index, when, option->name));
    return level ? level->selector : NULL;
}

expectation *find_by_name(const scope_index *index, const scope *within, const logged *line)
{
    return within ? map_get(&index->by_name, name_key(index, within, line->name)) : NULL;
}

expectation *find_by_value(const scope_index *index, const scope *within, const logged *line)
{
    if (!within || !line->value)
        return find_by_name(index, within, line);
    return map_get(&index->by_value, value_key(index, within, line->name, line->value));
}

const group *group_of_section(const model *built, const char *section)
{
    const char *at = strchr(section, '@');
    const group *option = at ? find_group(built, cvc_slice_at(section, (size_t)(at - section))) : NULL;
    return option && !option->is_resolution ? option : NULL;
}

bool is_announced(const engine_log *log, const logged *header, const group *option)
{
    if (header == log->lines.items)
        return false;
    const logged *above = header - 1;
    return (above->kind == LOGGED_ATTEMPT || above->kind == LOGGED_ENTRY || above->kind == LOGGED_CONFIG_RULE) &&
           same_name(above->name, option->cvar->name);
}

/* ---- A log that starts mid-boot ---- */

static bool is_late_section(const logged *line)
{
    return line->kind == LOGGED_SECTION &&
           (has_prefix(line->name, "Startup") || same_name(line->name, "ConsoleVariables"));
}

static const group *group_of_line(const model *built, const logged *line)
{
    return line->kind == LOGGED_SECTION ? group_of_section(built, line->name) : NULL;
}

static bool is_in_profile(const model *built, const engine_log *log, size_t index)
{
    const logged *line = &log->lines.items[index];
    const group *next_group = index + 1 < log->lines.count ? group_of_line(built, line + 1) : NULL;
    return line->kind == LOGGED_PARENT || line->kind == LOGGED_ENTRY || line->kind == LOGGED_LATE_ENTRY ||
           line->kind == LOGGED_CONFIG_RULE || (next_group && is_announced(log, line + 1, next_group));
}

/* The index of the first level's header in [from, end), or `end`. */
static size_t next_level(const model *built, const engine_log *log, size_t from, size_t end)
{
    for (size_t i = from; i < end; i++)
        if (group_of_line(built, &log->lines.items[i]))
            return i;
    return end;
}

/* A level's header reads the same in every step, so it is placed by what follows it. */
foothold find_foothold(const model *built, const engine_log *log)
{
    const logged *lines = log->lines.items;
    size_t landmark = 0;
    while (landmark < log->lines.count && !is_in_profile(built, log, landmark) && !is_late_section(&lines[landmark]))
        landmark++;
    if (landmark == log->lines.count)
        return (foothold){landmark, STEP_AFTER_BOOT};

    size_t choice = 0;
    while (choice < landmark && lines[choice].kind != LOGGED_PROFILE)
        choice++;
    /* From 5.1 the parents precede all of the profile's entries. */
    bool has_whole_profile = choice < landmark || (lines[landmark].kind == LOGGED_PARENT && log->has_changes);
    if (has_whole_profile)
        return (foothold){next_level(built, log, 0, choice), STEP_DEFAULT_LEVELS};
    if (!is_late_section(&lines[landmark]))
        return (foothold){landmark, STEP_PROFILE};

    /* A header on the first line may have lost the profile's entry that announced it. */
    size_t saved = next_level(built, log, 1, landmark);
    return (foothold){saved, saved < landmark ? STEP_SAVED_SETTINGS : STEP_STARTUP};
}

/* ---- The trace's side ---- */

static scope *add_scope(scope_index *index, step when, const char *name)
{
    arena *memory = index->trace->model->memory;
    map_slot *slot = map_insert(memory, &index->scopes, cvc_slice_of(scope_key(index, when, name)));
    if (!slot->pointer)
        *(scope *)(slot->pointer = NEW(memory, scope)) = (scope){.name = name, .step = when};
    return slot->pointer;
}

static const char *section_name(const model *built, const setting_list *list)
{
    return built->project->build == BUILD_EDITOR && list == LAST(built->late).list ? EDITOR_VARIABLES : list->name;
}

static void add_sections(scope_index *index, const stage *lists)
{
    const model *built = index->trace->model;
    EACH(const staged_list, staged, *lists) {
        const char *name = section_name(built, staged->list);
        if (staged->step != STEP_SYSTEM_SETTINGS)
            map_put(built->memory, &index->sections, name, add_scope(index, staged->step, name));
    }
}

static scope *add_level(scope_index *index, const event *selector)
{
    const trace *boot = index->trace;
    arena *memory = boot->model->memory;
    const group *option = selector->cvar->group;
    int32_t top = level_count_of(boot, option) - 1;
    int32_t level = cvc_value_clamp(selector->setting->value->number.as_int, 0, top);
    scope *made = add_scope(index, (step)selector->step,
                            level == top ? arena_format(memory, "%s@Cine", option->name)
                                         : arena_format(memory, "%s@%ld", option->name, (long)level));
    if (!made->selector) {
        made->selector = selector;
        PUSH(memory, index->levels, made);
        map_put(memory, &index->level_selectors, scope_key(index, made->step, option->name), made);
    }
    return made;
}

/* NULL for the sets that the engine makes itself, which it does not log. */
static const scope *scope_of(scope_index *index, const event *set, scope *const *levels)
{
    const setting_list *list = set->setting->list;
    step when = (step)set->step;
    if (list->route == ROUTE_LEVEL)
        return levels[set->cause];
    if (list->route != ROUTE_SECTION && list->route != ROUTE_LAUNCH && !set->via)
        return NULL;
    bool is_nameless = when == STEP_SYSTEM_SETTINGS || when == STEP_PROFILE;
    return add_scope(index, when, is_nameless ? "" : section_name(index->trace->model, list));
}

static expectation *expect(scope_index *index, const event *set, const scope *within)
{
    arena *memory = index->trace->model->memory;
    const char *key = value_key(index, within, set->cvar->name, set->setting->value->text);
    expectation *made = map_get(&index->by_value, key);
    if (!made) {
        made = NEW(memory, expectation);
        *made = (expectation){set, within, false};
        map_put(memory, &index->by_value, key, made);
    }
    map_put(memory, &index->by_name, name_key(index, within, set->cvar->name), made);
    return made;
}

scope_index index_scopes(const trace *boot)
{
    const model *built = boot->model;
    scope_index index = {.trace = boot, .by_event = NEW_ARRAY(built->memory, expectation *, boot->events.count)};
    index.values = NEW(built->memory, value_table);
    *index.values = empty_value_table(built->memory);
    scope **levels = NEW_ARRAY(built->memory, scope *, boot->events.count);
    add_scope(&index, STEP_SYSTEM_SETTINGS, "");
    add_scope(&index, STEP_PROFILE, "");
    add_sections(&index, &built->early);
    add_sections(&index, &built->late);
    for (size_t i = 1; i < boot->events.count; i++) {
        const event *set = &boot->events.items[i];
        const group *option = set->cvar->group;
        if (set->outcome == OUTCOME_OVERRIDDEN || set->outcome == OUTCOME_UNSET || set->step == STEP_AFTER_BOOT)
            continue;
        if (option && !option->is_resolution && set->outcome == OUTCOME_ACCEPTED && set->step >= STEP_DEFAULT_LEVELS)
            levels[i] = add_level(&index, set);
        const scope *within = scope_of(&index, set, levels);
        index.by_event[i] = within ? expect(&index, set, within) : NULL;
    }
    return index;
}

/* ---- Saved levels ---- */

/* By group: the header of the level that follows the profile without being set by it. */
static const logged **find_saved_levels(const model *built, const engine_log *log)
{
    const logged **headers = NEW_ARRAY(built->memory, const logged *, built->groups.count);
    bool *has_default = NEW_ARRAY(built->memory, bool, built->groups.count);
    foothold first = {0, STEP_SYSTEM_SETTINGS};
    while (log->has_start && log->lines.items[first.index].kind != LOGGED_START)
        first.index++;
    if (!log->has_start)
        first = find_foothold(built, log);
    bool has_levels = first.step >= STEP_DEFAULT_LEVELS;
    bool is_past_profile = first.step >= STEP_PROFILE;
    for (size_t i = first.index; i < log->lines.count; i++) {
        const logged *line = &log->lines.items[i];
        const group *option = group_of_line(built, line);
        if (has_levels && is_late_section(line))
            break;
        is_past_profile |= has_levels && (line->kind == LOGGED_PROFILE || line->kind == LOGGED_PARENT);
        if (!option || is_announced(log, line, option))
            continue;
        if (is_past_profile || has_default[option->index])
            headers[option->index] = line;
        has_levels = has_default[option->index] = true;
    }
    return headers;
}

/* Saved levels are clamped, so the highest number stands for Cine however many levels there are. */
static int32_t level_of_header(const logged *header)
{
    if (has_suffix(header->name, "@Cine"))
        return CVB_MAX_LEVELS;
    return cvc_value_parse_int(cvc_slice_of(strchr(header->name, '@') + 1));
}

size_t adopt_logged_levels(trace *replay, const engine_log *log, bool replaces)
{
    const model *built = replay->model;
    const logged **headers = find_saved_levels(built, log);
    EACH(const setting, item, *built->saved_levels)
        if (!replaces)
            headers[item->cvar->group->index] = NULL;
    size_t taken = 0;
    EACH(group *const, item, built->groups) {
        const logged *header = headers[(*item)->index];
        if (!header)
            continue;
        trace_save_level(replay, *item, level_of_header(header), (place){log->file, header->line});
        taken++;
    }
    return taken;
}
