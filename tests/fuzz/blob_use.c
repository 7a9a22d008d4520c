/* Every call that a blob which opens must bear. */
#include "blob_use.h"

#include <stdlib.h>

/* Enough of each table to reach every call, while a blob of many rows stays quick. */
enum { MOST_ROWS = 12 };

static void put_bytes(unsigned char *at, uint64_t value, size_t count)
{
    for (size_t i = 0; i < count; i++)
        at[i] = (unsigned char)(value >> 8 * i);
}

unsigned char *resealed_copy(const uint8_t *data, size_t size)
{
    unsigned char *bytes = malloc(size);
    REQUIRE(bytes != NULL && size >= CVB_HEADER_SIZE);
    memcpy(bytes, data, size);
    put_bytes(bytes + CVB_AT_SIZE, size, sizeof(uint32_t));
    put_bytes(bytes + CVB_AT_CHECKSUM, cvc_format_checksum(bytes, size), sizeof(uint64_t));
    return bytes;
}

static void read_walk(cvc_walk *walk)
{
    cvc_entry entry;
    for (int count = 0; count < 1000 && cvc_walk_next(walk, &entry); count++) {
        touch(entry.name);
        touch(entry.text);
        touch(entry.file);
        touch(entry.overlay);
        touch(cvc_set_by_name(entry.set_by));
    }
}

static void read_profiles_of(const cvc_blob *blob, void *scratch, size_t size)
{
    cvc_profile_info info;
    cvc_walk walk;
    for (uint32_t i = 0, found; i < MOST_ROWS && cvc_blob_profile(blob, i, &info) == CVC_OK; i++) {
        touch(info.parent);
        touch(info.device_type);
        cvc_blob_find_profile(blob, info.name, &found);
        for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++) {
            REQUIRE(cvc_walk_all(&walk, blob, i, (cvc_bucket)bucket) == CVC_OK);
            read_walk(&walk);
            REQUIRE(cvc_walk_winners(&walk, blob, i, (cvc_bucket)bucket, scratch, size) == CVC_OK);
            read_walk(&walk);
        }
    }
}

static void read_groups_of(const cvc_blob *blob)
{
    cvc_group_info info;
    cvc_walk walk;
    for (uint32_t i = 0; i < MOST_ROWS && cvc_blob_group(blob, i, &info) == CVC_OK; i++) {
        int32_t detected;
        touch(info.name);
        touch(info.cvar);
        REQUIRE(cvc_blob_detect_level(blob, i, 40, 90, &detected) == CVC_OK);
        REQUIRE(detected >= 0 && detected < info.level_count);
        for (int32_t level = -1; level <= info.level_count; level++) {
            cvc_walk_level(&walk, blob, i, level);
            read_walk(&walk);
        }
    }
    cvc_blob_detect_resolution(blob, 40, 90);
}

static void read_patches_of(const cvc_blob *blob)
{
    cvc_patch_info info;
    cvc_walk walk;
    for (uint32_t i = 0; i < MOST_ROWS && cvc_blob_patch(blob, i, &info) == CVC_OK; i++) {
        uint32_t state;
        touch(info.profile);
        REQUIRE(!info.state || cvc_blob_find_state(blob, info.state, &state) == CVC_OK);
        REQUIRE(cvc_blob_patch_applies(blob, i, 0, CVC_BUCKET_SMALLER) || !info.state);
        REQUIRE(cvc_walk_patch(&walk, blob, i) == CVC_OK);
        read_walk(&walk);
        for (int kind = CVC_LIMIT_MIN; kind <= CVC_LIMIT_MAX; kind++) {
            REQUIRE(cvc_walk_limits(&walk, blob, i, (cvc_limit_kind)kind) == CVC_OK);
            read_walk(&walk);
        }
    }
}

static void read_textures_of(const cvc_blob *blob, uint32_t profile_row)
{
    cvc_texture_group item;
    cvc_texture_field field;
    for (uint32_t i = 0; i < MOST_ROWS; i++) {
        if (cvc_blob_texture_group(blob, profile_row, (cvc_bucket)(i % CVC_BUCKET_COUNT), i, &item) != CVC_OK)
            return;
        touch(item.file);
        REQUIRE(cvc_blob_find_texture_group(blob, profile_row, CVC_BUCKET_SMALLEST, item.name, &item) == CVC_OK);
        cvc_texture_set_quality(&item, (int32_t)i - 1);
        REQUIRE(cvc_texture_top_size(&item, 1000) <= 1000);
        for (uint32_t j = 0; cvc_texture_get_field(&item, j, &field) == CVC_OK; j++)
            touch(field.text);
    }
}

static void read_names_of(const cvc_blob *blob)
{
    const char *name;
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_name(blob, i, &name) == CVC_OK; i++) {
        const char *choice;
        touch(name);
        for (uint32_t index = 0; index < MOST_ROWS && cvc_blob_choice(blob, name, index, &choice) == CVC_OK; index++)
            touch(choice);
    }
    for (uint32_t i = 0; cvc_blob_fact(blob, i, &name) == CVC_OK; i++)
        touch(name);
    for (uint32_t i = 0; cvc_blob_schema(blob, i, &entry) == CVC_OK; i++) {
        const char *texts[] = {entry.name, entry.help,      entry.default_text,       entry.min,
                               entry.max,  entry.unlimited, cvc_type_name(entry.type)};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            touch(texts[j]);
    }
}

static void read_rules_of(const cvc_blob *blob, void *scratch, size_t size)
{
    static const cvc_fact facts[] = {{"GpuFamily", "Zeta (TM) 650 \303\251"},
                                     {"AndroidVersion", "13"},
                                     {"TotalPhysicalGB", "3"},
                                     {"CommandLine", "-fast"}};
    cvc_match match;
    cvc_rule_info info;
    cvc_condition_info item;
    if (cvc_blob_match(blob, facts, COUNT_OF(facts), scratch, size, &match) == CVC_OK)
        touch(match.profile_name);
    for (uint32_t i = 0, held; i < MOST_ROWS && cvc_blob_rule(blob, i, &info) == CVC_OK; i++) {
        touch(info.file);
        REQUIRE(cvc_blob_try_rule(blob, i, facts, COUNT_OF(facts), scratch, size, &held) == CVC_OK);
        REQUIRE(held <= info.condition_count);
        for (uint32_t j = 0; cvc_blob_condition(blob, i, j, &item) == CVC_OK; j++) {
            touch(item.fact);
            touch(item.comparison);
            touch(item.operand);
        }
    }
}

static void play(cvc_registry *registry, const cvc_blob *blob)
{
    char saved[256];
    size_t length;
    cvc_group_info info;
    cvc_profile_info last;
    const char *state;
    for (uint32_t i = 0; i < MOST_ROWS && cvc_blob_state(blob, i, &state) == CVC_OK; i++)
        cvc_enter_state(registry, state);
    for (uint32_t i = 0; i < MOST_ROWS && cvc_blob_group(blob, i, &info) == CVC_OK; i++)
        for (int32_t level = 0; level < 5; level++)
            cvc_set_level(registry, info.name, level);
    cvc_set_all_levels(registry, 1);
    cvc_auto_detect(registry, 40, 90);
    cvc_detect_defaults(registry, 10, 20);
    cvc_register_schema(registry);
    for (uint32_t i = 0; i < MOST_ROWS && cvc_blob_profile(blob, i, &last) == CVC_OK; i++)
        cvc_override_profile(registry, last.name);
    cvc_restore_profile(registry);
    cvc_apply_launch(registry, "-dp=Phone -MemBucket=3 -dpcvars=sg.ShadowQuality=0");
    static const char settings[] = "[CVars]\nsg.Shadows=High\nr.Style=fancy\nr.Extent=0\nr.Sparks=3\n";
    cvc_load_settings(registry, settings, strlen(settings));
    cvc_swap_blob(registry, blob);
    for (uint32_t i = 0; i < MOST_ROWS && cvc_blob_state(blob, i, &state) == CVC_OK; i += 2)
        cvc_leave_state(registry, state);
    cvc_flush(registry);
    cvc_write_summary(registry, saved, sizeof saved);
    cvc_save_settings(registry, saved, sizeof saved, &length);
}

void use_blob(const cvc_blob *blob)
{
    cvc_blob_info info;
    size_t size = cvc_blob_scratch_size(blob);
    char *scratch = malloc(size + 1);
    cvc_blob_describe(blob, &info);
    touch(info.platform);
    touch(info.build);
    touch(info.dialect);
    /* One past the start, since scratch may have any alignment. */
    read_profiles_of(blob, scratch + 1, size);
    read_rules_of(blob, scratch + 1, size);
    read_groups_of(blob);
    read_patches_of(blob);
    read_names_of(blob);
    for (uint32_t i = 0; i < MOST_ROWS; i++)
        read_textures_of(blob, i);
    free(scratch);

    cvc_registry *registry = sample_registry();
    if (cvc_load_blob(registry, blob, NULL, CVC_BUCKET_SMALLER) >= CVC_OK)
        play(registry, blob);
    read_registry(registry);
    cvc_destroy(registry);
}
