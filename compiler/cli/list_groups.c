#include "cli/blob_boot.h"
#include "cli/commands.h"
#include "output/terminal.h"

typedef struct pin {
    const char *name, *value;
    cvc_set_by set_by;
    place at;
} pin;

typedef struct listed_group {
    const char *name, *platform;
    int32_t level_count, default_level;
    name_list members;
    const char *level; /* NULL unless a boot was named. */
    cvc_set_by set_by;
    VECTOR(pin) pins;
} listed_group;

typedef VECTOR(listed_group) group_list;

static void add_boot_of_tree(const trace *t, const group *g, listed_group *out)
{
    const event *level = winner_of(t, g->cvar);
    out->level = level ? level->setting->value->text : NULL;
    out->set_by = level ? level->set_by : CVC_BY_CONSTRUCTOR;
    EACH(const char *const, name, out->members) {
        const event *winner = winner_of(t, find_cvar(t->model, *name));
        if (winner && winner->set_by > CVC_BY_SCALABILITY)
            PUSH(t->model->memory, out->pins,
                 (pin){*name, winner->setting->value->text, winner->set_by, winner->setting->at});
    }
}

static void add_member(arena *memory, map *seen, name_list *members, const char *name)
{
    if (map_insert(memory, seen, cvc_slice_of(name))->number++ == 0)
        PUSH(memory, *members, name);
}

/* What the group can set: neither a level beyond its count nor a refused line makes a member. */
static name_list members_in_tree(const model *m, const group *g, int32_t level_count)
{
    name_list members = {0};
    map seen = {0};
    if (g->index == 0)
        PUSH(m->memory, members, m->resolution_target->name);
    for (int32_t level = 0; level < level_count; level++) {
        const setting_list *list = level_list(g, level, level_count);
        for (size_t i = 0; list && i < list->count; i++)
            if (!is_refused(list->items[i].cvar, CVC_BY_SCALABILITY, false))
                add_member(m->memory, &seen, &members, list->items[i].cvar->name);
    }
    return members;
}

static void gather_from_trace(const trace *t, group_list *groups)
{
    const model *m = t->model;
    for (size_t i = m->uses_resolution ? 0 : 1; i < m->groups.count; i++) {
        const group *g = m->groups.items[i];
        listed_group item = {.name = g->name,
                             .platform = m->platform->name,
                             .level_count = level_count_of(t, g),
                             .default_level = default_level_of(t, g)};
        item.members = members_in_tree(m, g, item.level_count);
        if (t->profile)
            add_boot_of_tree(t, g, &item);
        PUSH(m->memory, *groups, item);
    }
}

static void add_boot_of_blob(arena *memory, const cvc_registry *registry, listed_group *out)
{
    cvc_layer layer;
    const cvc_var *var = cvc_find(registry, arena_format(memory, "sg.%s", out->name));
    if (var && winning_layer(registry, var, &layer)) {
        out->level = arena_copy(memory, cvc_slice_of(layer.text));
        out->set_by = layer.set_by;
    }
    EACH(const char *, name, out->members)
        if ((var = cvc_find(registry, *name)) != NULL && winning_layer(registry, var, &layer) &&
            layer.set_by > CVC_BY_SCALABILITY)
            PUSH(memory, out->pins,
                 (pin){*name, arena_copy(memory, cvc_slice_of(layer.text)), layer.set_by,
                       place_of_layer(memory, &layer)});
}

static name_list members_in_blob(arena *memory, const cvc_blob *blob, uint32_t index, int32_t level_count)
{
    name_list members = {0};
    map seen = {0};
    for (int32_t level = 0; level < level_count; level++) {
        uint32_t ref;
        if (!cvc_format_level_span(blob, index, level, level_count, &ref))
            continue;
        uint32_t span = cvb_field(blob, CVB_SPAN_REFS, ref, 0);
        uint32_t first = cvb_field(blob, CVB_SPANS, span, CVB_FIRST);
        for (uint32_t i = 0; i < cvb_field(blob, CVB_SPANS, span, CVB_LENGTH); i++)
            add_member(memory, &seen, &members,
                       cvb_name(blob, cvb_field(blob, CVB_ENTRIES, first + i, CVB_ENTRY_NAME)));
    }
    return members;
}

static void gather_from_blob(invocation *call, const cvc_blob *blob, bool has_boot, group_list *groups)
{
    cvc_blob_info info;
    cvc_group_info known;
    cvc_blob_describe(blob, &info);
    cvc_registry *registry = has_boot ? boot_blob(call, blob) : NULL;
    if (registry ? uses_resolution(registry, blob) : cvb_behaves(blob, CVB_USES_RESOLUTION)) {
        PUSH(call->memory, *groups, (listed_group){.name = "ResolutionQuality", .platform = info.platform});
        PUSH(call->memory, LAST(*groups).members, cvb_name(blob, cvb_meta(blob, CVB_META_RESOLUTION_TARGET)));
    }
    for (uint32_t i = 0; cvc_blob_group(blob, i, &known) == CVC_OK; i++) {
        /* A profile may give the group another number of levels. */
        cvc_group_state state = {.level_count = known.level_count, .default_level = known.default_level};
        if (registry)
            cvc_get_group(registry, i, &state);
        PUSH(call->memory, *groups,
             (listed_group){.name = known.name,
                            .platform = info.platform,
                            .level_count = state.level_count,
                            .default_level = state.default_level,
                            .members = members_in_blob(call->memory, blob, i, state.level_count)});
    }
    for (size_t i = 0; registry && i < groups->count; i++)
        add_boot_of_blob(call->memory, registry, &groups->items[i]);
    cvc_destroy(registry);
}

static void print_json(invocation *call, const group_list *groups)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *array = json_array(root, "groups");
    EACH(const listed_group, item, *groups) {
        cJSON *entry = json_object(array, NULL);
        json_text(entry, "name", item->name);
        json_text(entry, "platform", item->platform);
        json_number(entry, "levels", item->level_count);
        json_number(entry, "default", item->default_level);
        json_names(entry, "members", &item->members);
        json_text(entry, "level", item->level);
        json_text(entry, "set_by", item->level ? cvc_set_by_name(item->set_by) : NULL);
        cJSON *pins = json_array(entry, "pinned");
        EACH(const pin, held, item->pins)
            json_cvar(pins, held->name, held->value, held->set_by, held->at);
    }
    json_print(call->memory, root);
}

static void add_rows(arena *memory, table *rows, const listed_group *item, bool names_platform)
{
    const char *levels = item->level_count > 0 ? arena_format(memory, "levels 0-%d, default %d",
                                                              (int)item->level_count - 1, (int)item->default_level)
                                               : "a percentage";
    const char *members = arena_format(memory, "%zu member%s", item->members.count, plural(item->members.count));
    const char *level =
        item->level ? arena_format(memory, "at %s (%s)", item->level, cvc_set_by_name(item->set_by)) : "";
    bool is_locked =
        item->set_by > CVC_BY_GAME_SETTING || (item->pins.count > 0 && item->pins.count == item->members.count);
    const char *name = names_platform ? arena_format(memory, "%s: %s", item->platform, item->name) : item->name;
    PUSH(memory, *rows,
         (table_row){.cells = {name, levels, members, level, is_locked ? "locked" : ""},
                     .looks = {BOLD, PLAIN, PLAIN, CYAN, YELLOW}});
    EACH(const pin, held, item->pins) {
        const char *where = held->at.file ? arena_format(memory, " at %s", place_text(memory, held->at)) : "";
        PUSH(memory, *rows,
             (table_row){.cells = {arena_format(memory, "  %s is pinned to %s by %s%s", held->name, held->value,
                                                cvc_set_by_name(held->set_by), where)},
                         .looks = {DIM}});
    }
}

static void print_groups(invocation *call, const group_list *groups, bool names_platforms)
{
    arena *memory = call->memory;
    table rows = {0};
    EACH(const listed_group, item, *groups) {
        const char *cells[] = {item->name, arena_format(memory, "%d", (int)item->level_count),
                               arena_format(memory, "%d", (int)item->default_level), item->level ? item->level : "",
                               item->platform};
        if (call->format == FORMAT_TSV)
            print_tsv_row(stdout, cells, COUNT_OF(cells));
        else
            add_rows(memory, &rows, item, names_platforms);
    }
    if (call->format == FORMAT_JSON)
        print_json(call, groups);
    else
        print_table(stdout, &rows, 0);
}

exit_code run_list_groups(invocation *call)
{
    const char *path = operand(call, 0);
    bool has_boot = false;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        has_boot |= BOOT_OPTIONS >> id & 1 && option_value(call, id);
    group_list groups = {0};
    const cvc_blob *blob = is_blob(path) ? open_blob(call, path) : NULL;
    project *p = is_blob(path) ? NULL : open_tree(call, path);
    const trace *t = p && has_boot ? chosen_boot(call, p) : NULL;
    platform_list platforms = p && !has_boot ? chosen_platforms(call, p) : (platform_list){0};
    if (blob)
        gather_from_blob(call, blob, has_boot, &groups);
    if (t)
        gather_from_trace(t, &groups);
    EACH(platform *, target, platforms) {
        model *m = build_model(p, *target);
        if (m)
            gather_from_trace(trace_start(m), &groups);
    }
    if (call->diags->fatal_count == 0)
        print_groups(call, &groups, platforms.count > 1);
    return EXIT_FINE;
}
