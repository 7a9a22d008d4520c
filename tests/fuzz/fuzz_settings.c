/* A player's saved settings. What is saved after loading them must load whole, and save the same again. */
#include "support.h"

#include <stdlib.h>

static char *saved_text(const cvc_registry *registry)
{
    size_t length;
    REQUIRE(cvc_save_settings(registry, NULL, 0, &length) == CVC_ERR_TOO_SMALL);
    char *text = malloc(length + 1);
    REQUIRE(text && cvc_save_settings(registry, text, length + 1, &length) >= CVC_OK && strlen(text) == length);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cvc_registry *registry = sample_registry();
    cvc_status first_status = cvc_load_settings(registry, (const char *)data, size);
    read_registry(registry);
    char *first = saved_text(registry);
    cvc_destroy(registry);

    registry = sample_registry();
    cvc_status status = cvc_load_settings(registry, first, strlen(first));
    /* A value that its variable ignores stays in the saved text, and is ignored again. */
    REQUIRE(status == CVC_OK || (status == CVC_SKIPPED && first_status == CVC_SKIPPED));
    char *second = saved_text(registry);
    REQUIRE(strcmp(first, second) == 0);
    cvc_destroy(registry);
    free(first);
    free(second);
    return 0;
}
