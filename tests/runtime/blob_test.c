/* Opening and walking blobs. */
#include "support.h"

static const char *walked(cvc_walk *walk)
{
    static transcript seen;
    clear(&seen);
    for (cvc_entry entry; cvc_walk_next(walk, &entry);)
        add_line(&seen, "%s=%s %d", entry.name, entry.text, entry.set_by);
    return seen.text;
}

static void expect_phone(const cvc_blob *blob)
{
    cvc_walk walk;
    uint32_t phone;
    assert_int_equal(cvc_blob_find_profile(blob, "PHONE", &phone), CVC_OK);
    assert_int_equal(cvc_walk_all(&walk, blob, phone, CVC_BUCKET_TINIEST), CVC_OK);
    assert_string_equal(walked(&walk), "sg.Shadow=0 10\nr.Shadow=256 10\nr.Shared=7 10\nfx.Count=99 10\n"
                                       "t.MaxFPS=30.0 60\nr.Name=phone 60\nfx.Count=5 60\nt.MaxFPS=20 60\n");
}

static const cvc_blob *game_blob(world *w)
{
    blob_plan plan = game_plan(NATIVE);
    return keep_blob(w, &plan);
}

/* In memory of exactly that size, so that a sanitizer sees any read past it. */
static cvc_status open_copy(const unsigned char *bytes, size_t size)
{
    cvc_blob blob;
    unsigned char *copy = malloc(size + (size == 0));
    cvc_status status = copy ? cvc_blob_open(&blob, memcpy(copy, bytes, size), size) : CVC_ERR_NO_MEMORY;
    free(copy);
    return status;
}

static void walks_go_weakest_first_in_wide_and_narrow_tables(void **state)
{
    blob_plan plan = game_plan(NATIVE);
    expect_phone(keep_blob(*state, &plan));
    plan.narrow = true;
    expect_phone(keep_blob(*state, &plan));
}

static void a_walk_of_winners_gives_each_name_once(void **state)
{
    const cvc_blob *blob = game_blob(*state);
    unsigned char scratch[256];
    cvc_walk walk;
    assert_true(cvc_blob_scratch_size(blob) <= sizeof scratch);
    assert_int_equal(cvc_walk_winners(&walk, blob, 1, CVC_BUCKET_TINIEST, scratch, sizeof scratch), CVC_OK);
    assert_string_equal(walked(&walk), "t.MaxFPS=20 60\nfx.Count=5 60\nr.Name=phone 60\n"
                                       "r.Shared=7 10\nr.Shadow=256 10\nsg.Shadow=0 10\n");
    assert_int_equal(cvc_walk_winners(&walk, blob, 1, CVC_BUCKET_DEFAULT, scratch, 1), CVC_ERR_TOO_SMALL);
    assert_string_equal(walked(&walk), "");
}

static void a_level_gives_parsed_entries_with_origins(void **state)
{
    cvc_walk walk;
    cvc_entry entry;
    assert_int_equal(cvc_walk_level(&walk, game_blob(*state), 0, 1), CVC_OK);
    assert_true(cvc_walk_next(&walk, &entry));
    assert_true(entry.as_int == 512 && entry.as_float == 512 && entry.as_bool && entry.line == 2);
    assert_string_equal(entry.file, "Test.ini");
    assert_string_equal(walked(&walk), "r.Shared=1 10\n");
}

static void what_a_blob_lacks_is_not_found(void **state)
{
    const cvc_blob *blob = game_blob(*state);
    cvc_walk walk;
    uint32_t profile;
    assert_int_equal(cvc_blob_find_profile(blob, "Phon", &profile), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_walk_all(&walk, blob, 3, CVC_BUCKET_DEFAULT), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_walk_all(&walk, blob, 0, (cvc_bucket)CVC_BUCKET_COUNT), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_walk_level(&walk, blob, 0, 3), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_walk_level(&walk, blob, 0, -1), CVC_ERR_NOT_FOUND);
    assert_int_equal(cvc_walk_level(&walk, blob, 2, 0), CVC_ERR_NOT_FOUND);
    assert_string_equal(walked(&walk), "");
}

static void any_alignment_will_do(void **state)
{
    static unsigned char shifted[4096];
    const cvc_blob *original = game_blob(*state);
    assert_true(original->size + 8 <= sizeof shifted);
    for (size_t shift = 1; shift < 8; shift++) {
        cvc_blob blob;
        memcpy(shifted + shift, original->bytes, original->size);
        assert_int_equal(cvc_blob_open(&blob, shifted + shift, original->size), CVC_OK);
        expect_phone(&blob);
    }
}

static void every_truncation_is_refused(void **state)
{
    const cvc_blob *blob = game_blob(*state);
    assert_int_equal(open_copy(blob->bytes, 0), CVC_ERR_NOT_A_BLOB);
    for (size_t size = 1; size < blob->size; size++)
        assert_int_equal(open_copy(blob->bytes, size), CVC_ERR_TRUNCATED);
}

static void every_flipped_bit_is_refused(void **state)
{
    world *w = *state;
    size_t size = game_blob(w)->size;
    unsigned char *bytes = w->blobs[0].bytes;
    for (size_t bit = 0; bit < size * 8; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        cvc_status status = open_copy(bytes, size);
        if (status >= 0 || (bit / 8 >= CVB_AT_CHECKSUM && status != CVC_ERR_CHECKSUM))
            fail_msg("bit %zu: %s", bit, cvc_status_text(status));
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
}

/* Whatever passes validation has to be safe to use, which is for the sanitizers to see. */
static cvc_status load_and_use(const unsigned char *bytes, size_t size)
{
    cvc_blob blob;
    cvc_registry *registry;
    cvc_group_state group;
    cvc_status status = cvc_blob_open(&blob, bytes, size);
    if (status != CVC_OK || cvc_create(NULL, &registry) != CVC_OK)
        return status;
    if (cvc_load_blob(registry, &blob, NULL, CVC_BUCKET_TINIEST) == CVC_OK) {
        cvc_override_profile(registry, "Phone");
        cvc_auto_detect(registry, 20, 20);
        for (uint32_t i = 0; cvc_get_group(registry, i, &group) == CVC_OK; i++)
            assert_in_range(group.level, 0, (uintmax_t)group.level_count - 1);
    }
    cvc_destroy(registry);
    return status;
}

static void damage_under_a_right_checksum_is_refused_or_harmless(void **state)
{
    world *w = *state;
    size_t size = game_blob(w)->size;
    unsigned char *bytes = w->blobs[0].bytes;
    size_t corrupt = 0;
    for (size_t bit = CVB_AT_SECTION_COUNT * 8; bit < size * 8; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        reseal(bytes, size);
        corrupt += load_and_use(bytes, size) == CVC_ERR_CORRUPT;
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    assert_true(corrupt > size);
}

static void later_formats_are_told_from_damage(void **state)
{
    world *w = *state;
    blob_plan plan = game_plan(NATIVE);
    plan.has_unknown_section = true;
    expect_phone(keep_blob(w, &plan));
    write_field(w->blobs[0].bytes + CVB_AT_VERSION, CVB_VERSION + 1, 4);
    assert_int_equal(open_copy(w->blobs[0].bytes, w->blobs[0].size), CVC_ERR_NEWER);

    plan.unknown_section_flags = CVB_SECTION_REQUIRED;
    built_blob required = build_blob(&plan);
    free_blob(&required);
    assert_int_equal(required.status, CVC_ERR_NEWER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(walks_go_weakest_first_in_wide_and_narrow_tables),
        WORLD_TEST(a_walk_of_winners_gives_each_name_once),
        WORLD_TEST(a_level_gives_parsed_entries_with_origins),
        WORLD_TEST(what_a_blob_lacks_is_not_found),
        WORLD_TEST(any_alignment_will_do),
        WORLD_TEST(every_truncation_is_refused),
        WORLD_TEST(every_flipped_bit_is_refused),
        WORLD_TEST(damage_under_a_right_checksum_is_refused_or_harmless),
        WORLD_TEST(later_formats_are_told_from_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
