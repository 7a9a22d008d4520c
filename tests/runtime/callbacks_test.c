/* Callbacks, listeners, sinks and the render hook. */
#include "support.h"

static transcript heard;

static void hear(cvc_registry *registry, cvc_var *var, void *user)
{
    char buffer[CVC_NUMBER_TEXT_SIZE];
    cvc_var_info info;
    (void)user;
    cvc_describe(var, &info);
    add_line(&heard, "%s=%s", info.name, cvc_get_text(registry, var, buffer));
}

static void hear_round(cvc_registry *registry, void *user)
{
    add_line(&heard, "round");
    for (cvc_var *var = NULL; (var = cvc_next_changed(registry, var)) != NULL;)
        hear(registry, var, user);
}

static cvc_var *add_heard(world *w, const char *name, cvc_type type)
{
    cvc_var *var;
    cvc_var_desc desc = {.name = name, .type = type, .flags = CVC_FLAG_SCALABILITY, .callback = hear};
    assert_int_equal(cvc_register(w->registry, &desc, &var), CVC_OK);
    return var;
}

static void only_winning_writes_call_back(void **state)
{
    world *w = *state;
    cvc_set_named(w->registry, "r.A", "1", CVC_BY_GAME_SETTING, 0);
    cvc_var *var = add_heard(w, "r.A", CVC_TYPE_INT);
    assert_transcript(&heard, "");
    cvc_set_int(w->registry, var, 1, CVC_BY_CODE, 0);
    cvc_set_int(w->registry, var, 1, CVC_BY_CODE, 0);
    assert_transcript(&heard, "r.A=1\nr.A=1\n");
    cvc_set_int(w->registry, var, 5, CVC_BY_SCALABILITY, 0);
    cvc_unset(w->registry, var, CVC_BY_GAME_SETTING, 0);
    assert_transcript(&heard, "");
    cvc_unset(w->registry, var, CVC_BY_CODE, 0);
    cvc_set_callback(w->registry, var, NULL, NULL);
    cvc_set_int(w->registry, var, 6, CVC_BY_CODE, 0);
    assert_transcript(&heard, "r.A=5\n");
}

static void hear_the_limit(cvc_registry *registry, cvc_var *var, void *user)
{
    (void)var;
    hear(registry, cvc_find(registry, "t.MaxFPS"), user);
}

static void a_switch_tells_of_changes_and_a_level_of_all_members(void **state)
{
    world *w = *state;
    load_game(w, NATIVE, "Desktop");
    add_heard(w, "r.Shared", CVC_TYPE_INT);
    add_var(w, "t.MaxFPS", CVC_TYPE_FLOAT, 0);
    cvc_add_listener(w->registry, add_heard(w, "r.Shadow", CVC_TYPE_INT), hear_the_limit, NULL, NULL);
    cvc_apply_profile(w->registry, "Phone", CVC_BUCKET_DEFAULT);
    assert_transcript(&heard, "r.Shadow=256\nt.MaxFPS=30\n");
    cvc_set_level(w->registry, "Effects", 1);
    assert_transcript(&heard, "r.Shared=7\n");
}

static void count_up(cvc_registry *registry, cvc_var *var, void *user)
{
    cvc_status status = cvc_set_int(registry, var, cvc_get_int(var) + 1, CVC_BY_CODE, 0);
    if (status != CVC_OK)
        *(cvc_status *)user = status;
}

static void a_callback_loop_ends_at_the_stated_depth(void **state)
{
    world *w = *state;
    cvc_status failure = CVC_OK;
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_STRING, 0);
    cvc_set_callback(w->registry, var, count_up, &failure);
    assert_int_equal(cvc_set_int(w->registry, var, 1, CVC_BY_CODE, 0), CVC_OK);
    assert_int_equal(failure, CVC_ERR_LOOP);
    assert_int_equal(cvc_get_int(var), CVC_MAX_CALLBACK_DEPTH);
}

static void remove_listeners(cvc_registry *registry, cvc_var *var, void *user)
{
    const cvc_subscription *ids = user;
    add_line(&heard, "removing");
    assert_int_equal(cvc_remove_listener(registry, var, ids[0]), CVC_OK);
    assert_int_equal(cvc_remove_listener(registry, var, ids[1]), CVC_OK);
    assert_int_equal(cvc_add_listener(registry, var, hear, NULL, NULL), CVC_OK);
}

static void a_listener_may_remove_itself_and_others(void **state)
{
    world *w = *state;
    cvc_subscription ids[2];
    cvc_var *var = add_var(w, "r.A", CVC_TYPE_INT, 0);
    cvc_add_listener(w->registry, var, remove_listeners, ids, &ids[0]);
    cvc_add_listener(w->registry, var, hear, NULL, &ids[1]);
    cvc_add_listener(w->registry, var, hear, NULL, NULL);
    cvc_set_int(w->registry, var, 1, CVC_BY_CODE, 0);
    cvc_set_int(w->registry, var, 2, CVC_BY_CODE, 0);
    assert_transcript(&heard, "removing\nr.A=1\nr.A=2\nr.A=2\n");
    assert_int_equal(cvc_remove_listener(w->registry, var, ids[0]), CVC_ERR_NOT_FOUND);
}

static void unregister_another(cvc_registry *registry, cvc_var *var, void *user)
{
    assert_int_equal(cvc_unregister(registry, var), CVC_OK);
    assert_int_equal(cvc_unregister(registry, user), CVC_OK);
    assert_int_equal(cvc_apply_profile(registry, "Tablet", CVC_BUCKET_DEFAULT), CVC_OK);
}

static void a_callback_may_unregister_and_switch_in_the_middle_of_a_level(void **state)
{
    world *w = *state;
    load_game(w, NATIVE, "Desktop");
    cvc_var *first = add_heard(w, "r.Shadow", CVC_TYPE_INT);
    cvc_set_callback(w->registry, first, unregister_another, add_heard(w, "r.Shared", CVC_TYPE_INT));
    cvc_add_listener(w->registry, first, hear, NULL, NULL);
    assert_int_equal(cvc_set_level(w->registry, "Shadow", 1), CVC_OK);
    assert_transcript(&heard, "");
    expect_values(w, "the nested switch holds", "sg.Shadow=1@DeviceProfile r.Shadow=0 t.MaxFPS=30");
}

static void sinks_run_once_for_all_sets_since_the_last_flush(void **state)
{
    world *w = *state;
    cvc_var *a = add_var(w, "r.A", CVC_TYPE_INT, 0);
    cvc_var *b = add_var(w, "r.B", CVC_TYPE_INT, 0);
    cvc_add_sink(w->registry, hear_round, NULL, NULL);
    assert_int_equal(cvc_flush(w->registry), CVC_OK);
    assert_transcript(&heard, "round\n");

    cvc_set_int(w->registry, a, 1, CVC_BY_CODE, CVC_SET_NO_SINKS);
    cvc_set_int(w->registry, a, 2, CVC_BY_SCALABILITY, 0);
    cvc_set_named(w->registry, "r.C", "3", CVC_BY_CODE, 0);
    assert_int_equal(cvc_flush(w->registry), CVC_UNCHANGED);

    cvc_set_int(w->registry, b, 1, CVC_BY_CODE, 0);
    cvc_set_int(w->registry, b, 2, CVC_BY_CODE, 0);
    add_var(w, "r.C", CVC_TYPE_INT, 0);
    assert_null(cvc_next_changed(w->registry, NULL));
    assert_transcript(&heard, "");
    cvc_flush(w->registry);
    assert_transcript(&heard, "round\nr.B=2\nr.C=3\n");
}

static void set_and_leave(cvc_registry *registry, void *user)
{
    assert_int_equal(cvc_flush(registry), CVC_ERR_BUSY);
    assert_int_equal(cvc_set_named(registry, "r.A", "5", CVC_BY_CODE, 0), CVC_OK);
    assert_int_equal(cvc_set_named(registry, "r.C", "6", CVC_BY_CODE, 0), CVC_OK);
    assert_int_equal(cvc_unregister(registry, cvc_find(registry, "r.B")), CVC_OK);
    assert_int_equal(cvc_remove_sink(registry, *(cvc_subscription *)user), CVC_OK);
}

static void a_sink_may_set_unregister_and_remove_itself(void **state)
{
    world *w = *state;
    cvc_subscription self;
    cvc_add_sink(w->registry, set_and_leave, &self, &self);
    cvc_add_sink(w->registry, hear_round, NULL, NULL);
    cvc_set_int(w->registry, add_var(w, "r.A", CVC_TYPE_INT, 0), 1, CVC_BY_CODE, 0);
    cvc_set_int(w->registry, add_var(w, "r.B", CVC_TYPE_INT, 0), 2, CVC_BY_CODE, 0);
    add_var(w, "r.C", CVC_TYPE_INT, 0);
    cvc_flush(w->registry);
    assert_transcript(&heard, "round\nr.A=5\nr.B=2\n");
    cvc_flush(w->registry);
    assert_transcript(&heard, "round\nr.C=6\nr.A=5\n");
    assert_int_equal(cvc_flush(w->registry), CVC_UNCHANGED);
}

typedef struct render_queue {
    cvc_registry *registry;
    cvc_render_update updates[8];
    size_t count;
} render_queue;

static void enqueue(void *user, cvc_render_update update)
{
    render_queue *queue = user;
    assert_int_equal(cvc_set_named(queue->registry, "r.Other", "1", CVC_BY_CODE, 0), CVC_ERR_BUSY);
    assert_int_equal(cvc_apply_profile(queue->registry, NULL, CVC_BUCKET_DEFAULT), CVC_ERR_BUSY);
    assert_true(queue->count < COUNT(queue->updates));
    queue->updates[queue->count++] = update;
}

static void queued_updates_outlive_their_blob_and_their_binding(void **state)
{
    world *w = *state;
    render_queue queue = {.registry = w->registry};
    char storage[8] = "";
    cvc_var_desc desc = {.name = "r.Name",
                         .type = CVC_TYPE_STRING,
                         .flags = CVC_FLAG_RENDER_THREAD_SAFE,
                         .storage = storage,
                         .storage_size = sizeof storage};
    cvc_var *var;
    load_game(w, NATIVE, "Desktop");
    cvc_set_render_hook(w->registry, enqueue, &queue);
    cvc_register(w->registry, &desc, &var);
    cvc_apply_profile(w->registry, "Phone", CVC_BUCKET_DEFAULT);
    cvc_set_text(w->registry, var, "mine", CVC_BY_CODE, 0);
    load_game(w, NATIVE, "Desktop");
    free_blob(&w->blobs[0]);
    assert_string_equal(cvc_render_string(var), "");

    cvc_render_apply(queue.updates[0]);
    assert_string_equal(cvc_render_string(var), "phone");
    cvc_unregister(w->registry, var);
    add_var(w, "r.Name", CVC_TYPE_STRING, 0);
    assert_int_equal(queue.count, 3);
    cvc_render_apply(queue.updates[1]);
    cvc_render_apply(queue.updates[2]);
    assert_string_equal(cvc_render_string(var), "mine");
    assert_string_equal(storage, "phone");
}

static void write_from_the_log(void *user, cvc_log_level level, const char *message)
{
    cvc_registry *registry = *(cvc_registry **)user;
    (void)level;
    (void)message;
    add_line(&heard, "%s", cvc_status_text(cvc_set_named(registry, "r.A", "3", CVC_BY_CONSOLE, 0)));
    hear(registry, cvc_find(registry, "r.A"), NULL);
}

static void the_log_hook_may_read_but_not_write(void **state)
{
    cvc_registry *registry;
    (void)state;
    assert_int_equal(cvc_create(&(cvc_desc){.log = write_from_the_log, .log_user = &registry}, &registry), CVC_OK);
    cvc_register(registry, &(cvc_var_desc){.name = "r.A", .type = CVC_TYPE_INT}, NULL);
    cvc_set_named(registry, "r.A", "1", CVC_BY_CONSOLE, 0);
    cvc_set_named(registry, "r.A", "2", CVC_BY_CODE, 0);
    cvc_destroy(registry);
    assert_transcript(&heard, "not allowed inside this hook or sink\nr.A=1\n");
}

static void leave_and_come_back(cvc_registry *registry, void *self)
{
    assert_int_equal(heard.length, 0);
    add_line(&heard, "back");
    assert_int_equal(cvc_remove_sink(registry, *(cvc_subscription *)self), CVC_OK);
    assert_int_equal(cvc_add_sink(registry, leave_and_come_back, self, self), CVC_OK);
}

static void a_sink_that_adds_itself_again_runs_once_a_round(void **state)
{
    world *w = *state;
    cvc_subscription self;
    cvc_add_sink(w->registry, leave_and_come_back, &self, &self);
    assert_int_equal(cvc_flush(w->registry), CVC_OK);
    assert_transcript(&heard, "back\n");
    assert_int_equal(cvc_flush(w->registry), CVC_UNCHANGED);
    cvc_set_int(w->registry, add_var(w, "r.A", CVC_TYPE_INT, 0), 1, CVC_BY_CODE, 0);
    assert_int_equal(cvc_flush(w->registry), CVC_OK);
    assert_transcript(&heard, "back\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(only_winning_writes_call_back),
        WORLD_TEST(a_switch_tells_of_changes_and_a_level_of_all_members),
        WORLD_TEST(a_callback_loop_ends_at_the_stated_depth),
        WORLD_TEST(a_listener_may_remove_itself_and_others),
        WORLD_TEST(a_callback_may_unregister_and_switch_in_the_middle_of_a_level),
        WORLD_TEST(sinks_run_once_for_all_sets_since_the_last_flush),
        WORLD_TEST(a_sink_may_set_unregister_and_remove_itself),
        WORLD_TEST(queued_updates_outlive_their_blob_and_their_binding),
        WORLD_TEST(the_log_hook_may_read_but_not_write),
        WORLD_TEST(a_sink_that_adds_itself_again_runs_once_a_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
