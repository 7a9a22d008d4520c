/* Replaces malloc for the whole process, so that the allocations of libyaml, cJSON and the C library are counted and
 * failed too. That takes glibc, and no sanitizer, which replaces malloc itself. */
#define _POSIX_C_SOURCE 200809L

#include "small_project.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HAS_SANITIZER
#endif
#endif

#if !defined(__GLIBC__) || defined(HAS_SANITIZER) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
int main(void)
{
    return 77;
}
#else

static long live_blocks, allocations, failing_allocation;
static const char *demo_folder;

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name): glibc's names */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static bool must_fail(void)
{
    if (++allocations != failing_allocation)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

void *malloc(size_t size)
{
    return must_fail() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    return must_fail() ? NULL : __libc_realloc(block, size);
}

void free(void *block)
{
    live_blocks -= block != NULL;
    __libc_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */

/* It rises if a file is left open. */
static int next_descriptor(void)
{
    int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

typedef cvc_status library_call(const cvc_project *project, cvc_result **result);

static cvc_status open_small(const cvc_project *unused, cvc_result **result)
{
    (void)unused;
    cvc_project_desc desc = small_project();
    cvc_project *project;
    cvc_status status = cvc_project_open(&desc, &project, result);
    assert_int_equal(project != NULL, status == CVC_OK);
    cvc_project_close(project);
    return status;
}

static cvc_status bake(const cvc_project *project, cvc_result **result)
{
    return cvc_project_bake(project, &(cvc_bake_desc){.platform = "Android"}, result);
}

static cvc_status check(const cvc_project *project, cvc_result **result)
{
    return cvc_project_check(project, NULL, result);
}

static cvc_status ask(const cvc_project *project, cvc_result **result)
{
    const char *fact = "GpuFamily=Zeta 3";
    return cvc_project_values(project, &(cvc_values_desc){.platform = "Android", .facts = {&fact, 1}}, result);
}

static uint64_t digest_of_call(library_call *call, const cvc_project *project)
{
    cvc_result *result;
    assert_int_equal(call(project, &result), CVC_OK);
    uint64_t digest = digest_of(result);
    cvc_result_free(result);
    return digest;
}

static void fail_each_allocation(const char *name, library_call *call, const cvc_project *project)
{
    uint64_t expected = digest_of_call(call, project);
    long blocks = live_blocks;
    int descriptor = next_descriptor();
    long refusals = 0;
    bool is_reached = true;
    for (long nth = 1; is_reached; nth++) {
        cvc_result *result;
        allocations = 0;
        failing_allocation = nth;
        cvc_status status = call(project, &result);
        failing_allocation = 0;
        is_reached = allocations >= nth;
        /* Some failures are survived: qsort, for one, falls back to sorting in place. */
        bool is_refused = is_reached && status == CVC_ERR_NO_MEMORY && !result;
        if (!is_refused && (status != CVC_OK || digest_of(result) != expected))
            fail_msg("%s, failing allocation %ld: a wrong result, with status %d", name, nth, status);
        refusals += is_refused;
        cvc_result_free(result);
        if (live_blocks != blocks || next_descriptor() != descriptor)
            fail_msg("%s, failing allocation %ld: %ld blocks or a file leaked", name, nth, live_blocks - blocks);
    }
    print_message("%s: %ld allocations failed in turn\n", name, refusals);
    assert_true(refusals > 20);
}

static void each_failed_allocation_gives_a_status_and_no_leak(void **state)
{
    (void)state;
    cvc_project_desc desc = small_project();
    cvc_project *project;
    assert_int_equal(cvc_project_open(&desc, &project, NULL), CVC_OK);
    fail_each_allocation("open", open_small, NULL);
    fail_each_allocation("bake", bake, project);
    fail_each_allocation("check", check, project);
    fail_each_allocation("ask", ask, project);
    cvc_project_close(project);
}

static void the_same_holds_for_descriptors_and_the_disk(void **state)
{
    (void)state;
    /* With another manifest, the dialect comes from the .uproject, which cJSON reads. */
    cvc_project_desc desc = small_project();
    const cvc_buffer buffers[] = {{"/Game/cvarc.yaml", "engine: /Engine\n", 16}, {"/Engine/Config/Base.ini", "", 0}};
    desc.buffers = buffers;
    desc.buffer_count = COUNT_OF(buffers);
    cvc_project *project;
    assert_int_equal(cvc_project_open(&desc, &project, NULL), CVC_OK);
    fail_each_allocation("bake with a .uproject", bake, project);
    cvc_project_close(project);

    /* An empty schema keeps the number of libyaml's allocations small. */
    assert_int_equal(chdir(demo_folder), 0);
    const cvc_buffer schema = {"cvars.yaml", "cvars: {}\n", 10};
    desc = (cvc_project_desc){.buffers = &schema, .buffer_count = 1};
    assert_int_equal(cvc_project_open(&desc, &project, NULL), CVC_OK);
    fail_each_allocation("bake from the disk", bake, project);
    cvc_project_close(project);
}

static void a_thousand_rounds_give_one_result_and_keep_nothing(void **state)
{
    (void)state;
    cvc_project_desc desc = small_project();
    cvc_project *lasting;
    assert_int_equal(cvc_project_open(&desc, &lasting, NULL), CVC_OK);
    uint64_t checked = digest_of_call(check, lasting);
    uint64_t baked = digest_of_call(bake, lasting);
    long blocks = live_blocks;
    for (int round = 0; round < 1000; round++) {
        cvc_project *brief;
        assert_int_equal(cvc_project_open(&desc, &brief, NULL), CVC_OK);
        assert_true(live_blocks > blocks);
        assert_int_equal(digest_of_call(check, brief), checked);
        cvc_project_close(brief);
        assert_int_equal(digest_of_call(check, lasting), checked);
        assert_int_equal(digest_of_call(bake, lasting), baked);
        assert_int_equal(live_blocks, blocks);
    }
    cvc_project_close(lasting);
}

int main(int argc, char **argv)
{
    demo_folder = argv[argc - 1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_gives_a_status_and_no_leak),
        cmocka_unit_test(the_same_holds_for_descriptors_and_the_disk),
        cmocka_unit_test(a_thousand_rounds_give_one_result_and_keep_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
#endif
