#include "cli/commands.h"
#include "cli/inputs.h"
#include "output/terminal.h"
#include "project/sections.h"

typedef VECTOR(const ini_section *) section_list;

static const char *const FATE_NAMES[] = {"kept", "replaced", "removed", "duplicate", "applied", "missed"};

static bool is_wanted(const invocation *call, const ini_record *record)
{
    const char *key = option_value(call, OPT_KEY);
    return !key || same_name(key, record->key);
}

static const char *line_text(arena *memory, const ini_record *record, bool with_operator)
{
    bool shows_operator = with_operator && record->op != '=';
    return arena_format(memory, "%.*s%s=%s", shows_operator, &record->op, record->key, record->value);
}

static void print_why(invocation *call, const ini_section *section)
{
    arena *memory = call->memory;
    table rows = {0};
    EACH(const ini_record, record, section->records) {
        const char *fate_text = FATE_NAMES[record->fate];
        if (record->by)
            fate_text = arena_format(memory, "%s %s %s", fate_text, record->fate == FATE_DUPLICATE ? "of" : "by",
                                     place_text(memory, record->by->at));
        else if (record->fate == FATE_MISSED)
            fate_text = "removes nothing";
        bool is_live = record->fate == FATE_LIVE;
        if (is_wanted(call, record))
            PUSH(memory, rows,
                 (table_row){.cells = {line_text(memory, record, true), place_text(memory, record->at), fate_text},
                             .looks = {is_live ? PLAIN : DIM, DIM, is_live ? GREEN : YELLOW}});
    }
    print_table(stdout, &rows, 0);
}

static void print_text(invocation *call, const section_list *sections)
{
    EACH(const ini_section *const, item, *sections) {
        if (item != sections->items)
            putchar('\n');
        print_line(call->memory, stdout, BOLD, "[%s]", (*item)->name);
        if (option_value(call, OPT_WHY)) {
            print_why(call, *item);
            continue;
        }
        EACH(const ini_record *const, entry, (*item)->entries)
            if (is_wanted(call, *entry))
                print_line(call->memory, stdout, PLAIN, "%s", line_text(call->memory, *entry, false));
    }
}

static cJSON *values_of(arena *memory, map *arrays, cJSON *section, const char *key)
{
    map_slot *slot = map_insert(memory, arrays, cvc_slice_of(key));
    return slot->pointer = slot->pointer ? slot->pointer : json_array(section, key);
}

static void add_json_lines(invocation *call, const ini_section *section, cJSON *object)
{
    map arrays = {0};
    EACH(const ini_record, record, section->records) {
        if (!is_wanted(call, record))
            continue;
        cJSON *entry = json_object(values_of(call->memory, &arrays, object, record->key), NULL);
        json_text(entry, "value", record->value);
        json_text(entry, "operator", (char[]){record->op, '\0'});
        json_place(entry, record->at);
        json_text(entry, "fate", FATE_NAMES[record->fate]);
        if (record->by)
            json_place(json_object(entry, "by"), record->by->at);
    }
}

static void print_json(invocation *call, const section_list *sections)
{
    cJSON *root = json_object(NULL, NULL);
    EACH(const ini_section *const, item, *sections) {
        cJSON *object = json_object(root, (*item)->name);
        map arrays = {0};
        if (option_value(call, OPT_WHY)) {
            add_json_lines(call, *item, object);
            continue;
        }
        EACH(const ini_record *const, entry, (*item)->entries)
            if (is_wanted(call, *entry))
                json_text(values_of(call->memory, &arrays, object, (*entry)->key), NULL, (*entry)->value);
    }
    json_print(call->memory, root);
}

static bool same_files(const config *a, const config *b)
{
    bool same = a->files.count == b->files.count;
    for (size_t i = 0; same && i < a->files.count; i++)
        same = strcmp(a->files.items[i]->source->path, b->files.items[i]->source->path) == 0;
    return same;
}

/* No platform needs naming if all of them read the same files. */
static config *chosen_config(invocation *call, project *p, const char *type)
{
    if (same_name(type, STARTUP_TYPE)) {
        config *merged = config_new(call->memory, type);
        config_list files = load_startup_files(p);
        EACH(config *, file, files)
            EACH(const ini_file *, part, (*file)->files)
                config_add_file(merged, *part, MERGE_LAYER);
        return merged;
    }
    platform_list platforms = chosen_platforms(call, p);
    config *first = platforms.count > 0 ? load_config(p, platforms.items[0], type) : NULL;
    for (size_t i = 1; i < platforms.count; i++) {
        if (!same_files(first, load_config(p, platforms.items[i], type))) {
            refuse_several_platforms(call->diags, &platforms, "pass --platform NAME");
            return NULL;
        }
    }
    return first;
}

static void check_type_exists(invocation *call, const config *merged)
{
    bool has_own_file = false;
    EACH(const ini_file *const, file, merged->files)
        has_own_file |= !same_name(path_name((*file)->source->path), "Base.ini");
    const char *nearest = nearest_name(merged->type, STOCK_TYPES, BOOT_TYPE_COUNT);
    if (!has_own_file && !(nearest && same_name(nearest, merged->type)))
        report(call->diags, CODE_UNKNOWN_NAME, NOWHERE, "there is no file of the ini type '%s'%s", merged->type,
               did_you_mean(call->memory, nearest));
}

static section_list chosen_sections(invocation *call, config *merged)
{
    const char *name = option_value(call, OPT_SECTION);
    const char *key = option_value(call, OPT_KEY);
    section_list sections = {0};
    name_list known = {0};
    EACH(ini_section *, item, merged->sections) {
        PUSH(call->memory, known, (*item)->name);
        if (!name || same_name(name, (*item)->name))
            PUSH(call->memory, sections, config_merge(merged, *item));
    }
    if (name && sections.count == 0)
        report_unknown(call->diags, NOWHERE, "section", name, known.items, known.count);
    if (!key || sections.count == 0)
        return sections;
    known.count = 0;
    map seen = {0};
    EACH(const ini_record, record, sections.items[0]->records)
        if (map_insert(call->memory, &seen, cvc_slice_of(record->key))->number++ == 0)
            PUSH(call->memory, known, record->key);
    if (!has_name(&known, key))
        report_unknown(call->diags, NOWHERE, "key", key, known.items, known.count);
    return sections;
}

static exit_code run_ini(invocation *call)
{
    const char *type = option_value(call, OPT_TYPE);
    if (!type || (option_value(call, OPT_KEY) && !option_value(call, OPT_SECTION))) {
        report(call->diags, CODE_USAGE, NOWHERE,
               type ? "--key needs --section"
                    : "say which ini, such as --type Engine, --type Scalability or --type DeviceProfiles");
        return EXIT_CANNOT_RUN;
    }
    project *p = open_tree(call, operand(call, 0));
    if (!p)
        return EXIT_FOUND_FAULT;
    p->shown_type = type;
    config *merged = chosen_config(call, p, type);
    if (!merged)
        return EXIT_FOUND_FAULT;
    check_type_exists(call, merged);
    section_list sections = call->diags->fatal_count == 0 ? chosen_sections(call, merged) : (section_list){0};
    if (call->diags->fatal_count > 0)
        return EXIT_FOUND_FAULT;
    if (call->format == FORMAT_JSON)
        print_json(call, &sections);
    else
        print_text(call, &sections);
    return EXIT_FINE;
}

const command INI_COMMAND = {
    .name = "ini",
    .operands = "[SOURCE] --type TYPE",
    .summary = "print merged ini data",
    .details = "Merges the layers of one ini type for one platform, as the engine does.",
    .example = "cvarc ini MyGame --platform Android --type Scalability --section ShadowQuality@0 --why",
    .most_operands = 1,
    .options = {TAKES_TREE_OPTIONS, TAKES(TYPE), TAKES(SECTION), TAKES(KEY), TAKES(WHY), TAKES(USER_SETTINGS)},
    .formats = {PRINTS(JSON)},
    .run = run_ini,
};
