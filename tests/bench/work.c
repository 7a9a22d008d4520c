#include "work.h"

#include "check/check.h"
#include "emit/bake.h"

#include <cJSON.h>
#include <ini.h>
#include <stdlib.h>
#include <yaml.h>

struct workload {
    session run;
    setup options;
    const char *platform_name;
    cvc_slice blob;
    VECTOR(cvc_var_desc) variables;
    void *scratch;
    cvc_registry *registry;
    arena peer_memory;
    map peer_table;
};

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "bench: %s failed\n", what);
        exit(1);
    }
}

static const model *open_model(const workload *w, session *run)
{
    session_start(run);
    project *p = open_project(run, &w->options);
    platform *target = p ? choose_platform(p, w->platform_name) : NULL;
    const model *m = target ? build_model(p, target) : NULL;
    require(m != NULL, "reading the tree");
    return m;
}

static cvc_slice bake_model(const model *m, cvc_blob *blob)
{
    cvc_slice bytes;
    bake_options options = options_for_build(BUILD_SHIPPING);
    require(bake_blob(m, &options, &bytes) && open_baked(m, bytes, blob), "baking");
    return bytes;
}

static void add_variable(workload *into, arena *memory, const char *name, const schema_entry *declared)
{
    cvc_type type = declared && declared->type ? declared->type : CVC_TYPE_FLOAT;
    PUSH(memory, into->variables, (cvc_var_desc){.name = name, .type = type, .flags = CVC_FLAG_SCALABILITY});
}

workload *load_workload(const char *source_path, const char *engine, const char *dialect_name,
                        const char *platform_name)
{
    workload *w = calloc(1, sizeof *w);
    require(w != NULL, "allocating");
    w->options = (setup){.source = source_path, .engine = engine, .dialect = dialect_name, .build = "shipping"};
    w->platform_name = platform_name;
    cvc_blob blob;
    const model *m = open_model(w, &w->run);
    w->blob = bake_model(m, &blob);
    w->scratch = arena_uninitialized(m->memory, cvc_blob_scratch_size(&blob));
    EACH(cvar *const, item, m->cvars)
        if (!(*item)->group)
            add_variable(w, m->memory, (*item)->name, (*item)->schema);
    EACH(schema_entry *const, entry, m->project->schema.entries)
        if (!find_cvar(m, (*entry)->name))
            add_variable(w, m->memory, (*entry)->name, *entry);
    return w;
}

void free_workload(workload *w)
{
    reset_boots(w);
    session_end(&w->run);
    free(w);
}

void bake_tree(const workload *w)
{
    session run;
    cvc_blob blob;
    bake_model(open_model(w, &run), &blob);
    session_end(&run);
}

void check_tree(const workload *w)
{
    session run;
    session_start(&run);
    const char *platform_name = w->platform_name;
    check_options options = {.platforms = {&platform_name, 1, 1}};
    require(check_project(&run, &w->options, &options).project && run.diags.fatal_count == 0, "checking");
    session_end(&run);
}

static int ignore_entry(void *user, const char *section, const char *name, const char *value)
{
    (void)user;
    (void)section;
    (void)name;
    (void)value;
    return 1;
}

static void scan_yaml(const char *path)
{
    yaml_parser_t parser;
    FILE *file = fopen(path, "rb");
    require(file && yaml_parser_initialize(&parser), "opening YAML");
    yaml_parser_set_input_file(&parser, file);
    for (bool done = false; !done;) {
        yaml_token_t token;
        require(yaml_parser_scan(&parser, &token), "scanning YAML");
        done = token.type == YAML_STREAM_END_TOKEN;
        yaml_token_delete(&token);
    }
    yaml_parser_delete(&parser);
    fclose(file);
}

void scan_tree(const workload *w)
{
    EACH(const char *const, path, w->run.files_read) {
        if (has_suffix(*path, ".yaml"))
            scan_yaml(*path);
        else if (has_suffix(*path, ".ini"))
            require(ini_parse(*path, ignore_entry, NULL) >= 0, "scanning an ini file");
    }
}

void read_descriptors(const workload *w)
{
    static char text[1 << 16];
    EACH(const char *const, path, w->run.files_read) {
        if (!has_suffix(*path, ".uplugin"))
            continue;
        FILE *file = fopen(*path, "rb");
        require(file != NULL, "opening a descriptor");
        cJSON *root = cJSON_ParseWithLength(text, fread(text, 1, sizeof text, file));
        require(root != NULL, "reading a descriptor");
        cJSON_Delete(root);
        fclose(file);
    }
}

void reset_boots(workload *w)
{
    cvc_destroy(w->registry);
    w->registry = NULL;
    arena_free(&w->peer_memory);
    w->peer_table = (map){0};
}

void register_ours(workload *w)
{
    require(cvc_create(NULL, &w->registry) == CVC_OK, "creating a registry");
    require(cvc_register_table(w->registry, w->variables.items, w->variables.count) >= 0, "registering");
}

/* No rule knows this phone, so every one of them is tried. */
void boot_ours(const workload *w)
{
    static const cvc_fact facts[] = {
        {"GpuFamily", "Kestrel (TM) 650"}, {"GlVersion", "OpenGL ES 3.2 V@0502.0"},
        {"AndroidVersion", "13"},          {"DeviceMake", "Birch"},
        {"DeviceModel", "BM-0781W"},       {"VulkanAvailable", "true"},
        {"TotalPhysicalGB", "6"},
    };
    cvc_blob blob;
    cvc_match match;
    require(cvc_blob_open(&blob, w->blob.start, w->blob.length) == CVC_OK, "opening the blob");
    require(cvc_blob_match(&blob, facts, COUNT_OF(facts), w->scratch, cvc_blob_scratch_size(&blob), &match) == CVC_OK,
            "matching");
    require(cvc_load_blob(w->registry, &blob, match.profile_name, match.bucket) >= 0, "applying the profile");
}

void register_peer(workload *w)
{
    EACH(const cvc_var_desc, desc, w->variables)
        map_insert_copy(&w->peer_memory, &w->peer_table, cvc_slice_of(desc->name))->pointer =
            NEW(&w->peer_memory, cvc_number);
}

typedef struct stored_value {
    const char *text;
    struct stored_value *earlier;
} stored_value;

static int store_entry(void *user, const char *section, const char *name, const char *value)
{
    workload *w = user;
    char key[2 * INI_MAX_LINE];
    size_t section_size = strlen(section) + 1;
    size_t name_length = strlen(name);
    memcpy(key, section, section_size);
    memcpy(key + section_size, name, name_length + 1);
    map_slot *slot = map_insert_copy(&w->peer_memory, &w->peer_table, cvc_slice_at(key, section_size + name_length));
    stored_value *stored = NEW(&w->peer_memory, stored_value);
    *stored = (stored_value){arena_copy(&w->peer_memory, cvc_slice_of(value)), slot->pointer};
    slot->pointer = stored;
    return 1;
}

void boot_peer(workload *w)
{
    EACH(source *, file, w->run.sources)
        if (has_suffix((*file)->path, ".ini"))
            require(ini_parse_string((*file)->text.start, store_entry, w) >= 0, "reading an ini file");
}
