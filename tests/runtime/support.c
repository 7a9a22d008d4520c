#include "support.h"

#include "rules/text.h"

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

void add_line(transcript *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    to->length += (size_t)vsnprintf(to->text + to->length, sizeof to->text - to->length, format, arguments);
    va_end(arguments);
    assert_true(to->length + 1 < sizeof to->text);
    to->text[to->length++] = '\n';
    to->text[to->length] = '\0';
}

void clear(transcript *t)
{
    t->length = 0;
    t->text[0] = '\0';
}

static void *allocate_counted(void *user, size_t size)
{
    heap *counted = user;
    block_header *header = ++counted->allocations == counted->fail_at ? NULL : malloc(sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    counted->live_bytes += size;
    return memset(header + 1, 0xA5, size);
}

static void release_counted(void *user, void *memory)
{
    block_header *header = (block_header *)memory - 1;
    ((heap *)user)->live_bytes -= header->size;
    free(header);
}

cvc_allocator counting_allocator(heap *counted)
{
    return (cvc_allocator){allocate_counted, release_counted, counted};
}

static void keep_message(void *user, cvc_log_level level, const char *message)
{
    add_line(user, "%c %s", "VIW"[level], message);
}

void open_world(world *w)
{
    memset(w, 0, sizeof *w);
    cvc_desc desc = {.allocator = counting_allocator(&w->heap), .log = keep_message, .log_user = &w->log};
    assert_int_equal(cvc_create(&desc, &w->registry), CVC_OK);
}

void close_world(world *w)
{
    cvc_destroy(w->registry);
    for (size_t i = 0; i < w->blob_count; i++)
        free_blob(&w->blobs[i]);
    assert_int_equal(w->heap.live_bytes, 0);
}

void reset_world(world *w)
{
    close_world(w);
    open_world(w);
}

int set_up_world(void **state)
{
    static world w;
    open_world(&w);
    *state = &w;
    return 0;
}

int tear_down_world(void **state)
{
    close_world(*state);
    return 0;
}

blob_plan game_plan(uint32_t behaviour)
{
    return (blob_plan){
        .behaviour = behaviour,
        .has_origins = true,
        .groups = {{"sg.Shadow",
                    {"r.Shadow=256", "r.Shadow=512 r.Shared=1", "r.Shadow=2048 r.Soft=1 r.Shared=2"},
                    2,
                    "sg.Shadow.NumLevels"},
                   {"sg.Effects", {"fx.Count=10", "fx.Count=99 r.Shared=7"}, 1, NULL}},
        .profiles = {{"Desktop", {{CVC_BY_SCALABILITY, "r.Shadow=2048 r.Soft=1 r.Shared=7 fx.Count=99"}}, {0}},
                     {"Phone",
                      {{CVC_BY_SCALABILITY, "sg.Shadow=0 r.Shadow=256 r.Shared=7 fx.Count=99"},
                       {CVC_BY_DEVICE_PROFILE, "t.MaxFPS=30.0 r.Name=phone fx.Count=5"}},
                      {CVC_BY_DEVICE_PROFILE, "t.MaxFPS=20"}},
                     {"Tablet", {{CVC_BY_DEVICE_PROFILE, "sg.Shadow=1 t.MaxFPS=30"}}, {0}}},
    };
}

const cvc_blob *keep_blob(world *w, const blob_plan *plan)
{
    assert_true(w->blob_count < COUNT(w->blobs));
    built_blob *built = &w->blobs[w->blob_count++];
    *built = build_blob(plan);
    assert_int_equal(built->status, CVC_OK);
    return &built->blob;
}

void load_game(world *w, uint32_t behaviour, const char *profile)
{
    blob_plan plan = game_plan(behaviour);
    assert_int_equal(cvc_load_blob(w->registry, keep_blob(w, &plan), profile, CVC_BUCKET_DEFAULT), CVC_OK);
}

cvc_var *add_var(world *w, const char *name, cvc_type type, uint32_t flags)
{
    cvc_var *var;
    assert_int_equal(cvc_register(w->registry, &(cvc_var_desc){.name = name, .type = type, .flags = flags}, &var),
                     CVC_OK);
    return var;
}

static cvc_var_info describe(const cvc_var *var)
{
    cvc_var_info info;
    cvc_describe(var, &info);
    return info;
}

cvc_var *find_any(const world *w, const char *name)
{
    size_t cursor = 0;
    cvc_var *var = cvc_next(w->registry, &cursor);
    while (var && !cvc_text_equals(cvc_slice_of(name), describe(var).name))
        var = cvc_next(w->registry, &cursor);
    return var;
}

void expect_values(const world *w, const char *rule, const char *expected)
{
    cvc_slice rest = cvc_slice_of(expected);
    for (cvc_slice item; cvc_text_next_word(&rest, &item);) {
        char name[64];
        char actual[256];
        char buffer[CVC_NUMBER_TEXT_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(item.start, "="), item.start);
        const cvc_var *var = find_any(w, name);
        bool has_tag = var && memchr(item.start, '@', item.length);
        snprintf(actual, sizeof actual, "%s=%s%s%s", name, var ? cvc_get_text(w->registry, var, buffer) : "",
                 has_tag ? "@" : "", has_tag ? cvc_set_by_name(describe(var).set_by) : "");
        if (strlen(actual) != item.length || memcmp(actual, item.start, item.length) != 0)
            fail_msg("%s: expected %.*s, got %s", rule, (int)item.length, item.start, actual);
    }
}

static int by_name(const void *a, const void *b)
{
    return strcmp(describe(*(cvc_var *const *)a).name, describe(*(cvc_var *const *)b).name);
}

static void snapshot_variable(const cvc_registry *registry, const cvc_var *var, transcript *out)
{
    char buffer[CVC_NUMBER_TEXT_SIZE];
    cvc_var_info info = describe(var);
    cvc_layer layer;
    add_line(out, "%s %s %x '%s' %g..%g = '%s' %d %g, render '%s' %d", info.name, cvc_type_name(info.type), info.flags,
             info.help, info.min, info.max, cvc_get_text(registry, var, buffer), cvc_get_int(var),
             (double)cvc_get_float(var), cvc_render_string(var), cvc_render_int(var));
    for (uint32_t i = 0; cvc_get_layer(registry, var, i, &layer) == CVC_OK; i++)
        add_line(out, "  %d %d '%s' %d %d", layer.set_by, layer.source, layer.text, layer.wins, layer.refused);
    cvc_limit limit;
    for (int kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++)
        if (cvc_get_limit(registry, var, (cvc_limit_kind)kind, &limit) == CVC_OK)
            add_line(out, "  limit %d '%s' %d", kind, limit.text, limit.decides);
}

void snapshot(const cvc_registry *registry, transcript *out)
{
    cvc_var *all[128];
    size_t count = 0;
    for (size_t cursor = 0; (all[count] = cvc_next(registry, &cursor)) != NULL;)
        assert_true(++count < COUNT(all));
    qsort(all, count, sizeof *all, by_name);

    cvc_active_profile profile;
    clear(out);
    if (cvc_get_profile(registry, &profile) == CVC_OK)
        add_line(out, "%s %s %d", profile.name, profile.own_name, profile.bucket);
    cvc_state_info state;
    for (uint32_t i = 0; cvc_get_state(registry, i, &state) == CVC_OK; i++)
        add_line(out, "state %s %d", state.name, state.is_active);
    cvc_overlay overlay;
    for (uint32_t i = 0; cvc_get_overlay(registry, i, &overlay) == CVC_OK; i++)
        add_line(out, "overlay %s", overlay.name);
    for (size_t i = 0; i < count; i++)
        snapshot_variable(registry, all[i], out);
}

uint32_t next_random(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 32) * limit >> 32);
}
