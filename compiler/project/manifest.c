/* Reads cvarc.yaml into plain structs, reporting every mistake in it and not only the first. */
#include "project/manifest.h"

#include "project/yaml_tree.h"
#include "rules/format.h"
#include "rules/value.h"
#include "syntax/texture_names.h"

const char *const BUILD_NAMES[BUILD_COUNT] = {"development", "test", "shipping", "editor"};
const char *const TARGET_NAMES[TARGET_COUNT] = {"game", "client", "server"};

bool is_platform_name(const char *name)
{
    return *name && *name != '.' && !name[strcspn(name, "/\\:*?\"<>|\t\r\n")];
}

const platform_entry *manifest_platform(const manifest *settings, const char *name)
{
    EACH(const platform_entry, entry, settings->platforms)
        if (same_name(entry->name, name))
            return entry;
    return NULL;
}

void report_unset_variable(diagnostics *diags, place at, const char *name)
{
    with_cure(diags, report(diags, CODE_CANNOT_READ, at, "this path holds ${%s}, but that variable is not set", name),
              "set %s in the environment, or write the path out", name);
}

/* Puts in the environment's value for each ${NAME}. NULL if one is not set, and *unset then names it. */
static const char *with_variables(arena *memory, const char *written, const char **unset)
{
    buffer expanded = {.memory = memory};
    for (const char *start; (start = strstr(written, "${")) != NULL && strchr(start, '}');) {
        const char *name = arena_copy(memory, cvc_slice_at(start + 2, strcspn(start + 2, "}")));
        const char *value = os_environment(memory, name);
        if (!value) {
            *unset = name;
            return NULL;
        }
        buffer_add_format(&expanded, "%.*s%s", (int)(start - written), written, value);
        written = strchr(start, '}') + 1;
    }
    buffer_add_text(&expanded, written);
    return buffer_text(&expanded);
}

/* Relative to the manifest, and in any letter case. */
static const char *path_unless_unset(session *run, const yaml_file *file, const node *item, const char **unset)
{
    const char *written = node_text(file, item);
    written = written ? with_variables(&run->arena, written, unset) : NULL;
    if (!written)
        return NULL;
    const char *relative = with_forward_slashes(&run->arena, cvc_slice_of(written));
    const char *folder = path_folder(&run->arena, file->source->path);
    const char *path = path_join(&run->arena, folder, relative);
    if (kind_of_path(run, path) == OS_MISSING)
        path = os_is_absolute(relative) ? NULL : find_path(run, folder, relative);
    return path ? path : path_join(&run->arena, folder, relative);
}

static const char *resolve_path(session *run, const yaml_file *file, const node *item)
{
    const char *unset = NULL;
    const char *path = path_unless_unset(run, file, item, &unset);
    if (unset)
        report_unset_variable(file->diags, node_place(file, item), unset);
    return path;
}

static const char *required_text(const yaml_file *file, const node *parent, const node *field, const char *key)
{
    if (!field || field->kind == NODE_EMPTY)
        report(file->diags, CODE_BAD_YAML, node_place(file, parent), "this entry of %s needs '%s'", parent->key, key);
    const char *text = node_text(file, field);
    return text ? text : "";
}

static void read_platforms(const yaml_file *file, const node *platforms, manifest *out)
{
    enum { PARENT, DEFAULT_PROFILE, FIELDS };
    static const char *const keys[FIELDS] = {"parent", "default_profile"};
    bool is_list = platforms && platforms->kind != NODE_MAP;
    for (const node *item = is_list ? list_items(file, platforms) : map_items(file, platforms); item;
         item = item->next) {
        const node *fields[FIELDS];
        read_fields(file, is_list ? NULL : item, keys, FIELDS, fields);
        platform_entry entry = {is_list ? item->text : item->key, node_text(file, fields[PARENT]),
                                node_text(file, fields[DEFAULT_PROFILE]), node_place(file, item)};
        if (!is_platform_name(entry.name) || (entry.parent && !is_platform_name(entry.parent)))
            report(file->diags, CODE_BAD_YAML, entry.at, "a platform's name must be usable as a file name");
        else
            PUSH(file->diags->memory, out->platforms, entry);
    }
}

static const char *without_sg(const char *name)
{
    return name + (has_prefix(name, "sg.") ? strlen("sg.") : 0);
}

/* A name stands where a number does: in a header, a list's entry, a launch switch and a console line. */
static name_list read_level_names(const yaml_file *file, const node *item)
{
    name_list names = node_names(file, item, true);
    EACH(const char *const, name, names) {
        bool is_word = !cvc_text_is_digit(**name) && !same_name(*name, "Cine");
        for (const char *at = *name; *at; at++)
            is_word &= cvc_text_is_word(*at) || (unsigned char)*at >= 0x80;
        if (!is_word)
            with_cure(file->diags,
                      report(file->diags, CODE_BAD_YAML, node_place(file, item), "'%s' cannot name a level", *name),
                      "write one word that is not Cine and does not start with a digit");
    }
    return names;
}

static void read_groups(const yaml_file *file, const node *groups, manifest *out)
{
    enum { LEVELS, NAMES, WAS, FIELDS };
    static const char *const keys[FIELDS] = {"levels", "names", "was"};
    for (const node *item = map_items(file, groups); item; item = item->next) {
        const node *fields[FIELDS];
        read_fields(file, item, keys, FIELDS, fields);
        const char *text = node_text(file, fields[LEVELS]);
        group_entry entry = {.name = without_sg(item->key), .at = node_place(file, item)};
        entry.level_count = text && is_all_digits(text) ? cvc_value_parse_int(cvc_slice_of(text)) : 0;
        entry.level_names = read_level_names(file, fields[NAMES]);
        entry.former_names = node_names(file, fields[WAS], true);
        EACH(const char *, name, entry.former_names)
            *name = without_sg(*name);
        if (text && (entry.level_count < 1 || entry.level_count > CVB_MAX_LEVELS))
            report(file->diags, CODE_BAD_YAML, node_place(file, fields[LEVELS]),
                   "levels must be a whole number from 1 to the limit of %d, not '%s'", CVB_MAX_LEVELS, text);
        else if (entry.level_names.count > CVB_MAX_LEVELS)
            report(file->diags, CODE_LIMIT, entry.at, "%s has more than the limit of %d levels", entry.name,
                   CVB_MAX_LEVELS);
        else
            PUSH(file->diags->memory, out->groups, entry);
    }
}

const group_entry *manifest_group(const manifest *settings, const char *name)
{
    EACH(const group_entry, entry, settings->groups)
        if (same_name(entry->name, name))
            return entry;
    return NULL;
}

int32_t named_level(const group_entry *entry, cvc_slice name)
{
    for (size_t i = 0; entry && i < entry->level_names.count; i++)
        if (cvc_text_equals(name, entry->level_names.items[i]))
            return (int32_t)i;
    return -1;
}

static section_entry read_section(const yaml_file *file, const node *item)
{
    enum { TYPE, NAME, SET_BY, FIELDS, TAGS = CVC_BY_CONSOLE / CVC_BY_SCALABILITY };
    static const char *const keys[FIELDS] = {"type", "name", "set_by"};
    const node *fields[FIELDS];
    const char *tags[TAGS];
    read_fields(file, item, keys, FIELDS, fields);
    for (size_t i = 0; i < TAGS; i++)
        tags[i] = cvc_set_by_name((cvc_set_by)((i + 1) * CVC_BY_SCALABILITY));

    section_entry entry = {node_text(file, fields[TYPE]), required_text(file, item, fields[NAME], "name"),
                           CVC_BY_PROJECT_SETTING, node_place(file, item)};
    size_t tag = node_choice(file, fields[SET_BY], tags, TAGS, TAGS);
    if (tag < TAGS)
        entry.set_by = (cvc_set_by)((tag + 1) * CVC_BY_SCALABILITY);
    entry.type = entry.type ? entry.type : "Engine";
    return entry;
}

static plugin_entry read_plugin(const yaml_file *file, const node *item)
{
    plugin_entry entry = {.name = item->key, .at = node_place(file, item)};
    if (item->kind == NODE_EMPTY)
        report(file->diags, CODE_BAD_YAML, entry.at, "%s must be true, false or a list of platforms", item->key);
    if (item->kind != NODE_LIST) {
        entry.is_on = node_bool(file, item);
        return entry;
    }
    for (const node *name = list_items(file, item); name; name = name->next)
        if (node_text(file, name))
            PUSH(file->diags->memory, entry.platforms, name->text);
    return entry;
}

static layer_entry read_layer(session *run, const yaml_file *file, const node *item)
{
    enum { TYPE, FILE_NAME, PLATFORM, FIELDS };
    static const char *const keys[FIELDS] = {"type", "file", "platform"};
    const node *fields[FIELDS];
    read_fields(file, item, keys, FIELDS, fields);
    layer_entry entry = {.type = required_text(file, item, fields[TYPE], "type"),
                         .platform = node_text(file, fields[PLATFORM]),
                         .at = node_place(file, item)};
    if (*required_text(file, item, fields[FILE_NAME], "file"))
        entry.path = resolve_path(run, file, fields[FILE_NAME]);
    if (entry.path && kind_of_path(run, entry.path) == OS_MISSING)
        report(file->diags, CODE_CANNOT_READ, entry.at, "there is no file '%s'", entry.path);
    return entry;
}

static const char *read_texture_field(const yaml_file *file, const node *item, const node *field_node)
{
    const char *text = required_text(file, item, field_node, "texture");
    cvc_slice group_name;
    cvb_texture_field field;
    if (!text || !*text || split_texture_field(text, &group_name, &field))
        return text;
    const char *dot = strrchr(text, '.');
    word_list fields = texture_field_names(file->diags->memory, CVB_TEXTURE_FIELD_COUNT);
    report(file->diags, CODE_BAD_YAML, node_place(file, field_node),
           "'%s' is not a group and one of its fields, as in TEXTUREGROUP_World.MaxLODSize%s", text,
           did_you_mean(file->diags->memory, dot ? guess_texture_name(dot + 1, fields).name : NULL));
    return text;
}

static unsigned read_policy_buckets(const yaml_file *file, const node *item)
{
    const char *names[CVC_BUCKET_COUNT];
    for (size_t i = 0; i < CVC_BUCKET_COUNT; i++)
        names[i] = cvc_bucket_name((cvc_bucket)i);
    size_t chosen = node_choice(file, item, names, CVC_BUCKET_COUNT, CVC_BUCKET_COUNT);
    return chosen < CVC_BUCKET_COUNT ? 1U << chosen : CVB_ALL_BUCKETS;
}

/* In a policy about a group, the name of a level stands for its number. */
static const node *with_level_number(const yaml_file *file, const node *field, const manifest *so_far, const char *cvar)
{
    if (!field || !cvar || !has_prefix(cvar, "sg."))
        return field;
    int32_t level = named_level(manifest_group(so_far, without_sg(cvar)), cvc_slice_of(field->text));
    if (level < 0)
        return field;
    node *number = NEW(file->diags->memory, node);
    *number = *field;
    number->text = arena_format(file->diags->memory, "%d", (int)level);
    return number;
}

static policy read_policy(const yaml_file *file, const node *item, const manifest *so_far)
{
    enum { CVAR, TEXTURE, UNDER, PLATFORM, BUCKET, MIN, MAX, VALUE, BANNED, UNIFORM, AT_EVERY_LEVEL, REASON, FIELDS };
    static const char *const keys[FIELDS] = {"cvar", "texture", "under",  "platform", "bucket",         "min",
                                             "max",  "value",   "banned", "uniform",  "at_every_level", "reason"};
    const node *fields[FIELDS];
    size_t failures = file->diags->fatal_count;
    read_fields(file, item, keys, FIELDS, fields);
    policy rule = {.is_texture = fields[TEXTURE] != NULL, .at = node_place(file, item)};
    if (rule.is_texture)
        rule.cvar = read_texture_field(file, item, fields[TEXTURE]);
    else
        rule.cvar = required_text(file, item, fields[CVAR], "cvar");
    if (fields[TEXTURE] && fields[CVAR])
        report(file->diags, CODE_BAD_YAML, rule.at, "a policy is about a cvar or about a texture group, not both");
    rule.under = node_text(file, fields[UNDER]);
    rule.platform = node_text(file, fields[PLATFORM]);
    rule.buckets = read_policy_buckets(file, fields[BUCKET]);
    rule.min = node_number(file, with_level_number(file, fields[MIN], so_far, rule.cvar));
    rule.max = node_number(file, with_level_number(file, fields[MAX], so_far, rule.cvar));
    rule.value = node_text(file, with_level_number(file, fields[VALUE], so_far, rule.cvar));
    rule.reason = node_text(file, fields[REASON]);
    rule.is_banned = node_bool(file, fields[BANNED]);
    rule.is_uniform = node_bool(file, fields[UNIFORM]);
    rule.at_every_level = node_bool(file, fields[AT_EVERY_LEVEL]);
    if (!rule.min && !rule.max && !rule.value && !rule.is_banned && !rule.is_uniform &&
        failures == file->diags->fatal_count)
        report(file->diags, CODE_BAD_YAML, rule.at,
               "this policy demands nothing: give it min, max, value, banned or uniform");
    return rule;
}

static void read_severities(const yaml_file *file, const node *severities)
{
    const char *names[SEVERITY_OFF + 1];
    for (int i = 0; i <= SEVERITY_OFF; i++)
        names[i] = severity_name((severity)i);
    for (const node *item = map_items(file, severities); item; item = item->next) {
        code which;
        if (!code_from_name(item->key, &which)) {
            report(file->diags, CODE_UNKNOWN_KEY, node_place(file, item), "there is no diagnostic code '%s'%s",
                   item->key, did_you_mean(file->diags->memory, nearest_code_name(item->key)));
        } else if (CODES[which].class <= CLASS_ERROR) {
            report(file->diags, CODE_BAD_YAML, node_place(file, item),
                   "'%s' means that there is no result, so it is always an error", item->key);
        } else {
            file->diags->has_severity[which] = true;
            file->diags->severities[which] =
                (severity)node_choice(file, item, names, COUNT_OF(names), default_severity(which));
        }
    }
}

void read_manifest(session *run, const char *path, manifest *out)
{
    enum {
        DIALECT,
        ENGINE,
        SCHEMA,
        BUILD,
        PLATFORMS,
        GROUPS,
        TEXTURE_GROUPS,
        SECTIONS,
        PLUGINS,
        LAYERS,
        POLICY,
        SEVERITIES,
        DEVICES,
        BASELINE,
        FIELDS
    };
    static const char *const keys[FIELDS] = {"dialect", "engine",         "schema",   "build",   "platforms",
                                             "groups",  "texture_groups", "sections", "plugins", "layers",
                                             "policy",  "severities",     "devices",  "baseline"};
    const node *fields[FIELDS];
    yaml_file file = read_yaml(run, path);
    if (!file.root)
        return;
    out->source = file.source;
    out->source->origin = "Project/cvarc.yaml";
    read_fields(&file, file.root, keys, FIELDS, fields);

    out->dialect = node_text(&file, fields[DIALECT]);
    out->dialect_at = fields[DIALECT] ? node_place(&file, fields[DIALECT]) : NOWHERE;
    out->engine = path_unless_unset(run, &file, fields[ENGINE], &out->unset_engine_variable);
    out->engine_at = fields[ENGINE] ? node_place(&file, fields[ENGINE]) : NOWHERE;
    out->devices = path_unless_unset(run, &file, fields[DEVICES], &out->unset_devices_variable);
    out->devices_at = fields[DEVICES] ? node_place(&file, fields[DEVICES]) : NOWHERE;
    out->build = (build_kind)node_choice(&file, fields[BUILD], BUILD_NAMES, BUILD_COUNT, BUILD_DEVELOPMENT);
    for (const node *item = list_items(&file, fields[SCHEMA]); item; item = item->next) {
        const char *schema_path = resolve_path(run, &file, item);
        if (schema_path)
            PUSH(&run->arena, out->schemas, schema_path);
    }
    read_platforms(&file, fields[PLATFORMS], out);
    read_groups(&file, fields[GROUPS], out);
    for (const node *item = list_items(&file, fields[TEXTURE_GROUPS]); item; item = item->next) {
        const char *name = node_text(&file, item);
        if (name)
            PUSH(&run->arena, out->texture_groups, name);
    }
    for (const node *item = list_items(&file, fields[SECTIONS]); item; item = item->next)
        PUSH(&run->arena, out->sections, read_section(&file, item));
    for (const node *item = map_items(&file, fields[PLUGINS]); item; item = item->next)
        PUSH(&run->arena, out->plugins, read_plugin(&file, item));
    for (const node *item = list_items(&file, fields[LAYERS]); item; item = item->next)
        PUSH(&run->arena, out->layers, read_layer(run, &file, item));
    for (const node *item = list_items(&file, fields[POLICY]); item; item = item->next)
        PUSH(&run->arena, out->policies, read_policy(&file, item, out));
    out->baseline = fields[BASELINE] ? resolve_path(run, &file, fields[BASELINE]) : NULL;
    read_severities(&file, fields[SEVERITIES]);
}

bool is_manifest_type(const manifest *settings, const char *type)
{
    EACH(const section_entry, entry, settings->sections)
        if (same_name(type, entry->type))
            return true;
    return false;
}
