/* Runs the code in docs/reference/shipped-game.md, which the build extracts. */
#include "life_support.h"

#include "life_code.h"

static transcript seen;

void set_my_cvar(const char *name, const char *text, cvc_set_by set_by)
{
    add_line(&seen, "%s=%s@%s", name, text, cvc_set_by_name(set_by));
}

void limit_my_cvar(const char *name, cvc_limit_kind kind, float limit)
{
    add_line(&seen, "%s %s %g", name, kind == CVC_LIMIT_MIN ? "min" : "max", (double)limit);
}

static void a_host_without_a_registry_reads_them_all(void **state)
{
    world *w = *state;
    blob_plan game_with_states = life_plan();
    blob_plan plan = hotfix_plan();
    const cvc_blob *hotfix = keep_blob(w, &plan);
    const cvc_overlay overlay = {.name = "hotfix", .bytes = hotfix->bytes, .size = hotfix->size};
    cvc_blob merged;
    uint32_t profile;
    static char buffer[64 * 1024];
    size_t needed;
    const cvc_blob *game = keep_blob(w, &game_with_states);
    assert_int_equal(cvc_blob_merge(&merged, game, &overlay, 1, buffer, sizeof buffer, &needed), CVC_OK);
    assert_int_equal(cvc_blob_find_profile(&merged, "Zeta7", &profile), CVC_OK);
    apply_patches(&merged, profile, CVC_BUCKET_DEFAULT, NULL);
    assert_transcript(&seen, "t.MaxFPS min 26\nt.MaxFPS max 90\nr.Fog=0@Hotfix\n");
    apply_patches(&merged, profile, CVC_BUCKET_DEFAULT, "LowBattery");
    assert_transcript(&seen, "r.Glow=1@GameOverride\nt.MaxFPS max 30\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_host_without_a_registry_reads_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
