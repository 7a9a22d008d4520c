#include "support.h"

#include "output/answers.h"

#include <stdlib.h>

#ifndef SAMPLE_TREE
#define SAMPLE_TREE "tests/fuzz/tree"
#endif

const char *const SAMPLE_FOLDER = SAMPLE_TREE;

extern const unsigned char sample_blob[];
extern const size_t sample_blob_size;

_Noreturn void broken_promise(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void touch(const char *text)
{
    static volatile size_t total;
    total = total + (text ? strlen(text) : 0);
}

char *text_of(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    REQUIRE(text != NULL);
    return size > 0 ? memcpy(text, data, size) : text;
}

void sandbox_start(sandbox *box, const uint8_t *data, size_t size, decoding how)
{
    session_start(&box->run);
    box->memory = &box->run.arena;
    box->bytes = text_of(data, size);
    decoded result = decode_text(box->memory, cvc_slice_at(box->bytes, size), how);
    box->text = text_of((const uint8_t *)result.text.start, result.text.length);
    REQUIRE(strlen(box->text) == result.text.length);
    box->file = decoded_source(box->memory, "input", cvc_slice_at(box->bytes, size), &result);
    box->file->text = cvc_slice_of(box->text);
}

void sandbox_end(sandbox *box)
{
    EACH(finding *, item, box->run.diags.findings) {
        touch((*item)->message);
        touch(arena_copy(box->memory, source_line(box->memory, (*item)->at)));
    }
    session_end(&box->run);
    free(box->text);
    free(box->bytes);
}

const model *sample_model(sandbox *box, const char *dialect_name)
{
    setup options = {.source = SAMPLE_TREE, .engine = SAMPLE_TREE "/Engine", .dialect = dialect_name};
    project *p = open_project(&box->run, &options);
    REQUIRE(p != NULL);
    const model *m = build_model(p, platform_named(p, "Android"));
    REQUIRE(m != NULL);
    return m;
}

trace *sample_boot(const model *m)
{
    trace *t = trace_start(m);
    REQUIRE(trace_profile(t, find_profile(m, "Phone"), CVC_BUCKET_SMALLER));
    return t;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void require_round_trip(sandbox *box, const imported_cvars *entries, cvc_slice text)
{
    source *file = source_named(box->memory, "schema");
    file->text = cvc_slice_of(arena_copy(box->memory, text));
    size_t failures = box->run.diags.fatal_count;
    schema again = {0};
    parse_schema(&box->run, file, &again);
    REQUIRE(box->run.diags.fatal_count == failures && again.entries.count == entries->count);
    for (size_t i = 0; i < entries->count; i++) {
        const schema_entry *written = &entries->items[i];
        const schema_entry *read = again.entries.items[i];
        REQUIRE(same_text(written->name, read->name) && same_text(written->help, read->help));
        REQUIRE(same_text(written->default_text, read->default_text) && written->type == read->type);
        REQUIRE(written->flags_known == read->flags_known && (!read->flags_known || written->flags == read->flags));
    }
}

void require_readable_schema(sandbox *box, catalog *found)
{
    imported_cvars entries = merge_catalog(found);
    require_round_trip(box, &entries, schema_as_yaml(box->memory, &entries));
    touch(schema_as_json(box->memory, &entries).start);
}

cvc_registry *sample_registry(void)
{
    static char name[8];
    static const cvc_var_desc variables[] = {
        {.name = "r.Size",
         .type = CVC_TYPE_INT,
         .flags = CVC_FLAG_SCALABILITY,
         .min = 1,
         .max = 4096,
         .help = "A\n\"b\""},
        {.name = "r.Scale", .type = CVC_TYPE_FLOAT, .flags = CVC_FLAG_RENDER_THREAD_SAFE},
        {.name = "r.Fog", .type = CVC_TYPE_BOOL},
        {.name = "r.Mode", .type = CVC_TYPE_STRING, .flags = CVC_FLAG_RENDER_THREAD_SAFE, .default_text = "plain"},
        {.name = "g.Name", .type = CVC_TYPE_STRING, .storage = name, .storage_size = sizeof name},
        {.name = "g.God", .type = CVC_TYPE_BOOL, .flags = CVC_FLAG_CHEAT},
        {.name = "r.Pinned", .type = CVC_TYPE_INT, .flags = CVC_FLAG_READ_ONLY},
    };
    cvc_registry *registry;
    cvc_blob blob;
    name[0] = '\0';
    REQUIRE(cvc_create(NULL, &registry) == CVC_OK);
    REQUIRE(cvc_register_table(registry, variables, COUNT_OF(variables)) >= CVC_OK);
    REQUIRE(cvc_blob_open(&blob, sample_blob, sample_blob_size) == CVC_OK);
    REQUIRE(cvc_load_blob(registry, &blob, "Phone", CVC_BUCKET_DEFAULT) >= CVC_OK);
    return registry;
}

void read_registry(const cvc_registry *registry)
{
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(registry, &cursor)) != NULL;) {
        char digits[CVC_NUMBER_TEXT_SIZE];
        cvc_var_info info;
        cvc_layer layer;
        cvc_describe(var, &info);
        touch(info.name);
        touch(info.help);
        touch(cvc_get_text(registry, var, digits));
        touch(cvc_render_string(var));
        for (uint32_t i = 0; cvc_get_layer(registry, var, i, &layer) == CVC_OK; i++) {
            touch(layer.text);
            touch(layer.file);
            touch(layer.state);
            touch(layer.overlay);
        }
    }
    cvc_group_state state;
    for (uint32_t i = 0; cvc_get_group(registry, i, &state) == CVC_OK; i++)
        touch(state.name);
}
