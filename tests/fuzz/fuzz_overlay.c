/* An overlay that merges must give a blob that bears every call. One that is refused, or removed, leaves no trace. */
#include "blob_use.h"

#include <stdlib.h>

extern const unsigned char life_blob[];
extern const size_t life_blob_size;

static uint64_t digest_of(uint64_t digest, const char *text)
{
    return cvc_format_xxh64((const unsigned char *)text, strlen(text), digest);
}

/* Of every name, value, layer and limit, in any order of the names. */
static uint64_t digest_of_registry(const cvc_registry *registry)
{
    uint64_t sum = 0;
    size_t cursor = 0;
    for (const cvc_var *var; (var = cvc_next(registry, &cursor)) != NULL;) {
        char digits[CVC_NUMBER_TEXT_SIZE];
        cvc_layer layer;
        cvc_limit limit;
        cvc_var_info info;
        cvc_describe(var, &info);
        uint64_t digest = digest_of(cvc_text_hash(cvc_slice_of(info.name)), cvc_get_text(registry, var, digits));
        for (uint32_t i = 0; cvc_get_layer(registry, var, i, &layer) == CVC_OK; i++)
            digest = digest_of(digest + layer.set_by, layer.text);
        for (int kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++)
            if (cvc_get_limit(registry, var, (cvc_limit_kind)kind, &limit) == CVC_OK)
                digest = digest_of(digest, limit.text);
        sum += digest;
    }
    return sum;
}

/* The buffer has just the size that was asked for, so that a step past it is caught. */
static void merge_twice(const cvc_blob *game, const cvc_overlay *overlay)
{
    const cvc_overlay both[] = {*overlay, *overlay};
    cvc_blob merged;
    size_t needed;
    if (cvc_blob_merge(&merged, game, both, COUNT_OF(both), NULL, 0, &needed) != CVC_ERR_TOO_SMALL)
        return;
    void *buffer = malloc(needed);
    REQUIRE(buffer != NULL);
    if (cvc_blob_merge(&merged, game, both, COUNT_OF(both), buffer, needed, &needed) == CVC_OK)
        use_blob(&merged);
    free(buffer);
}

static void add_and_remove(const cvc_blob *game, const cvc_overlay *overlay)
{
    cvc_registry *registry = sample_registry();
    REQUIRE(cvc_load_blob(registry, game, "Phone", CVC_BUCKET_SMALLER) == CVC_OK);
    REQUIRE(cvc_enter_state(registry, "Hot") == CVC_OK);
    uint64_t before = digest_of_registry(registry);
    if (cvc_add_overlay(registry, overlay) >= 0) {
        read_registry(registry);
        REQUIRE(cvc_remove_overlay(registry, overlay->name) == CVC_OK);
    }
    REQUIRE(digest_of_registry(registry) == before);
    cvc_destroy(registry);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const cvc_fact facts[] = {{"GpuFamily", "Zeta (TM) 650"}};
    if (size < CVB_HEADER_SIZE)
        return 0;
    cvc_blob game;
    unsigned char *bytes = resealed_copy(data, size);
    cvc_overlay overlay = {.name = "input", .bytes = bytes, .size = size, .facts = facts, .fact_count = 1};
    REQUIRE(cvc_blob_open(&game, life_blob, life_blob_size) == CVC_OK);
    merge_twice(&game, &overlay);
    add_and_remove(&game, &overlay);
    free(bytes);
    return 0;
}
