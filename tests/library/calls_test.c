/* What each call of cvarc/compiler.h gives, and how it fails. */
#include "small_project.h"

#include <cvarc/cvar.h>

#include <pthread.h>
#include <string.h>

static const char *demo_folder;

static cvc_project *open_or_fail(cvc_project_desc desc)
{
    cvc_project *project;
    assert_int_equal(cvc_project_open(&desc, &project, NULL), CVC_OK);
    return project;
}

static void expect_refusal(cvc_status status, cvc_result **result, const char *words)
{
    assert_int_equal(status, CVC_ERR_CONFIG);
    assert_true((*result)->finding_count > 0 && !(*result)->bytes && !(*result)->values);
    const cvc_finding *first = (*result)->findings[0];
    if (first->severity != CVC_SEVERITY_ERROR || !strstr(first->message, words))
        fail_msg("wanted an error with '%s', got '%s'", words, first->message);
    cvc_result_free(*result);
}

static void values_follow_the_question(void **state)
{
    (void)state;
    static const char *const slow_gpu = "GpuFamily=Zeta 3";
    static const struct {
        const char *rule;
        cvc_values_desc desc;
        const char *profile, *fps;
    } rows[] = {
        {"the platform's own profile", {.platform = "Android", .profile = ""}, "Android", "60"},
        {"a profile implies its platform", {.profile = "android_low"}, "Android_Low", "30"},
        {"a bucket", {.profile = "Android_Low", .bucket = "Smaller"}, "Android_Low", "20"},
        {"facts choose", {.platform = "Android", .facts = {&slow_gpu, 1}}, "Android_Low", "30"},
        {"another platform", {.platform = "Linux"}, "Linux", "unset"},
    };
    cvc_project *project = open_or_fail(small_project());
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        cvc_result *result;
        assert_int_equal(cvc_project_values(project, &rows[i].desc, &result), CVC_OK);
        if (strcmp(result->profile, rows[i].profile) != 0 || strcmp(value_in(result, "t.MaxFPS"), rows[i].fps) != 0)
            fail_msg("%s: got %s on %s", rows[i].rule, value_in(result, "t.MaxFPS"), result->profile);
        cvc_result_free(result);
    }
    cvc_project_close(project);
}

static void a_second_check_loses_nothing_and_results_outlive_the_project(void **state)
{
    (void)state;
    cvc_project *project = open_or_fail(small_project());
    cvc_result *first;
    cvc_result *second;
    assert_int_equal(cvc_project_check(project, NULL, &first), CVC_OK);
    assert_int_equal(cvc_project_check(project, NULL, &second), CVC_OK);
    cvc_project_close(project);
    assert_int_equal(digest_of(first), digest_of(second));
    assert_true(second->finding_count > 0);
    const cvc_finding *found = second->findings[0];
    assert_string_equal(found->code, "unknown-cvar");
    assert_int_equal(found->severity, CVC_SEVERITY_WARNING);
    assert_string_equal(found->at.file, "/Game/Config/DefaultEngine.ini");
    assert_int_equal(found->at.line, 2);
    cvc_result_free(first);
    cvc_result_free(second);
}

static void a_buffer_is_copied_and_baked_for_the_runtime(void **state)
{
    (void)state;
    char text[] = "[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.MaxFPS=45\n";
    cvc_project_desc desc = small_project();
    desc.buffers = &(cvc_buffer){SMALL_PROFILES, text, strlen(text)};
    desc.buffer_count = 1;
    cvc_project *project = open_or_fail(desc);
    memset(text, 0, sizeof text);

    cvc_result *baked;
    cvc_blob blob;
    cvc_registry *registry;
    cvc_var *fps;
    assert_int_equal(cvc_project_bake(project, &(cvc_bake_desc){.platform = "Android"}, &baked), CVC_OK);
    assert_int_equal(cvc_blob_open(&blob, baked->bytes, baked->size), CVC_OK);
    assert_int_equal(cvc_create(NULL, &registry), CVC_OK);
    cvc_register_table(registry, &(cvc_var_desc){.name = "t.MaxFPS", .type = CVC_TYPE_INT, .handle = &fps}, 1);
    assert_int_equal(cvc_load_blob(registry, &blob, NULL, CVC_BUCKET_DEFAULT), CVC_OK);
    assert_int_equal(cvc_get_int(fps), 45);
    cvc_destroy(registry);
    cvc_result_free(baked);
    cvc_project_close(project);
}

static const char *refuse_to_read(void *user, const char *path, cvc_file_reply *reply)
{
    (void)path;
    (void)reply;
    return user;
}

static const char *read_without_end(void *user, const char *path, cvc_file_reply *reply)
{
    (void)user;
    (void)path;
    static const char piece[65536];
    while (cvc_file_reply_add(reply, piece, sizeof piece))
        continue;
    return "stopped";
}

static void a_failure_says_why(void **state)
{
    (void)state;
    const char *unknown = "Nowhere";
    cvc_result *result;
    cvc_project_desc desc = small_project();
    cvc_project *project = open_or_fail(desc);
    expect_refusal(cvc_project_bake(project, NULL, &result), &result, "which platform?");
    cvc_bake_desc bake = {.platform = "Android", .profiles = {&unknown, 1}};
    expect_refusal(cvc_project_bake(project, &bake, &result), &result, unknown);
    expect_refusal(cvc_project_check(project, &(cvc_check_desc){.platforms = {&unknown, 1}}, &result), &result,
                   unknown);
    expect_refusal(cvc_project_values(project, &(cvc_values_desc){.profile = unknown}, &result), &result, unknown);
    cvc_project_close(project);

    char reason[] = "the archive is locked";
    desc.files.user = reason;
    desc.files.read = refuse_to_read;
    expect_refusal(cvc_project_open(&desc, &project, &result), &result, reason);
    desc.files.read = read_without_end;
    expect_refusal(cvc_project_open(&desc, &project, &result), &result, "larger than the limit");
    assert_null(project);
}

static void a_malformed_descriptor_is_invalid(void **state)
{
    const char *no_pair = "t.MaxFPS";
    const cvc_project_desc rows[] = {
        {.reserved = {(void *)state}},       {.sets = {&no_pair, 1}}, {.schemas = {NULL, 1}}, {.buffer_count = 1},
        {.files = {.read = refuse_to_read}},
    };
    cvc_project *project;
    cvc_result *result;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(cvc_project_open(&rows[i], &project, &result), CVC_ERR_INVALID);
        assert_true(!project && !result);
    }
    assert_int_equal(cvc_project_check(NULL, NULL, &result), CVC_ERR_INVALID);
    project = open_or_fail(small_project());
    assert_int_equal(cvc_project_check(project, NULL, NULL), CVC_ERR_INVALID);
    assert_int_equal(cvc_project_values(project, &(cvc_values_desc){.facts = {&no_pair, 1}}, &result), CVC_ERR_INVALID);
    cvc_project_close(project);
}

static void *bake_for_android(void *project)
{
    cvc_result *result;
    cvc_project_bake(project, &(cvc_bake_desc){.platform = "Android"}, &result);
    return result;
}

static void threads_may_share_a_project(void **state)
{
    (void)state;
    cvc_project *project = open_or_fail((cvc_project_desc){.source = demo_folder});
    cvc_result *alone = bake_for_android(project);
    assert_true(alone->size > 0);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, bake_for_android, project), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_int_equal(digest_of(result), digest_of(alone));
        cvc_result_free(result);
    }
    cvc_result_free(alone);
    cvc_project_close(project);
}

int main(int argc, char **argv)
{
    demo_folder = argv[argc - 1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_the_question),
        cmocka_unit_test(a_second_check_loses_nothing_and_results_outlive_the_project),
        cmocka_unit_test(a_buffer_is_copied_and_baked_for_the_runtime),
        cmocka_unit_test(a_failure_says_why),
        cmocka_unit_test(a_malformed_descriptor_is_invalid),
        cmocka_unit_test(threads_may_share_a_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
