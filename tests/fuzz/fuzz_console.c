/* The input as typed lines, as text to complete, and as launch switches. */
#include "cvarc/console.h"
#include "support.h"

#include <stdlib.h>

static void print(void *user, const char *line)
{
    (void)user;
    REQUIRE(strchr(line, '\n') == NULL);
}

static bool benchmark(void *user, float *cpu_score, float *gpu_score)
{
    (void)user;
    *cpu_score = *gpu_score = 50;
    return true;
}

static bool write_file(void *user, const char *path, const char *text, size_t length)
{
    (void)user;
    touch(path);
    REQUIRE(memchr(text, '\0', length) == NULL);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const cvc_console_desc desc = {.benchmark = benchmark, .write_file = write_file, .history_size = 3, .echo = true};
    const cvc_output output = {print, NULL};
    cvc_registry *registry = sample_registry();
    cvc_console *console;
    cvc_var *found[4];
    char *text = text_of(data, size);
    REQUIRE(cvc_console_create(registry, &desc, &console) == CVC_OK);
    cvc_console_input(console, text, NULL, &output);
    cvc_console_execute(console, text, NULL, NULL);
    cvc_console_complete(console, text, CVC_SEARCH_PREFIX, found, COUNT_OF(found));
    cvc_console_complete(console, text, CVC_SEARCH_SUBSTRING, found, COUNT_OF(found));
    cvc_apply_launch(registry, text);
    free(text);
    REQUIRE(cvc_flush(registry) >= CVC_OK);
    touch(cvc_console_history(console, 0));
    read_registry(registry);
    cvc_console_destroy(console);
    cvc_destroy(registry);
    return 0;
}
