/* Prints what the runtime makes of a blob, for comparing one platform with another. */
#include "../../runtime/examples/platform.h"

#include <cvarc/console.h>

#include <inttypes.h>
#include <string.h>

static char scratch[64 * 1024];

static void print_winners(const cvc_blob *blob, uint32_t profile, const char *name, cvc_bucket bucket)
{
    cvc_walk walk;
    require(cvc_walk_winners(&walk, blob, profile, bucket, scratch, sizeof scratch), name);
    for (cvc_entry entry; cvc_walk_next(&walk, &entry);) {
        uint32_t float_bits;
        memcpy(&float_bits, &entry.as_float, sizeof float_bits);
        printf("%s\t%s\t%s\t%s\t%s\t%" PRId32 "\t%08" PRIx32 "\t%s:%" PRIu32 "\n", name, cvc_bucket_name(bucket),
               entry.name, entry.text, cvc_set_by_name(entry.set_by), entry.as_int, float_bits,
               entry.file ? entry.file : "", entry.line);
    }
}

static void register_schema(cvc_registry *registry, const cvc_blob *blob)
{
    cvc_schema_entry entry;
    for (uint32_t i = 0; cvc_blob_schema(blob, i, &entry) == CVC_OK; i++) {
        cvc_var_desc desc = {
            .name = entry.name, .type = entry.type, .flags = entry.flags, .default_text = entry.default_text};
        require(cvc_register(registry, &desc, NULL), entry.name);
    }
}

static void print_line(void *user, const char *line)
{
    (void)user;
    puts(line);
}

static void play(const cvc_blob *blob)
{
    cvc_match match;
    cvc_registry *registry;
    cvc_console *console;
    require(cvc_blob_match(blob, DEVICE, COUNT(DEVICE), scratch, sizeof scratch, &match), "choosing a profile");
    printf("chose %s\n", match.profile_name);
    require(cvc_create(NULL, &registry), "creating the registry");
    register_schema(registry, blob);
    require(cvc_load_blob(registry, blob, match.profile_name, match.bucket), "loading");
    require(cvc_auto_detect(registry, 55.5F, 130), "detecting levels");
    require(cvc_console_create(registry, NULL, &console), "creating the console");
    const char *typed = "sg.ShadowQuality 0 | r.ViewDistanceScale 0.123456789 | DumpCVars";
    require(cvc_console_input(console, typed, NULL, &(cvc_output){print_line, NULL}), typed);
    size_t length;
    require(cvc_save_settings(registry, scratch, sizeof scratch, &length), "saving");
    puts(scratch);
    cvc_console_destroy(console);
    cvc_destroy(registry);
}

int main(int argc, char **argv)
{
    require(argc == 2 ? CVC_OK : CVC_ERR_INVALID, "usage: replay BLOB");
    file baked = read_file(argv[1]);
    require(baked.bytes ? CVC_OK : CVC_ERR_NOT_FOUND, argv[1]);
    /* An odd address, which is the hardest on a platform that cares about alignment. */
    memmove(baked.bytes + 1, baked.bytes, baked.size);
    cvc_blob blob;
    require(cvc_blob_open(&blob, baked.bytes + 1, baked.size), argv[1]);

    cvc_profile_info profile;
    for (uint32_t i = 0; cvc_blob_profile(&blob, i, &profile) == CVC_OK; i++)
        for (int bucket = 0; bucket < CVC_BUCKET_COUNT; bucket++)
            print_winners(&blob, i, profile.name, (cvc_bucket)bucket);
    play(&blob);
    free(baked.bytes);
    return 0;
}
