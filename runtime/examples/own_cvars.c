/* An engine with a cvar system of its own needs only blob.h, which allocates nothing. This feeds it a profile's
 * values; cvc_walk_limits and cvc_walk_patch give the limits and states to an engine that wants those too. */
#include "platform.h"

/* Stands for the engine's own setter. */
static void engine_set_cvar(const char *name, const char *value, cvc_set_by priority)
{
    printf("%-40s %-8s %s\n", name, value, cvc_set_by_name(priority));
}

int main(int argc, char **argv)
{
    static char scratch[64 * 1024];
    require(argc == 2 ? CVC_OK : CVC_ERR_INVALID, "usage: example_own_cvars BLOB");
    file baked = read_file(argv[1]);
    cvc_blob blob;
    cvc_match match;
    cvc_walk walk;
    require(baked.bytes ? cvc_blob_open(&blob, baked.bytes, baked.size) : CVC_ERR_NOT_FOUND, argv[1]);
    require(cvc_blob_match(&blob, DEVICE, COUNT(DEVICE), scratch, sizeof scratch, &match), "choosing a profile");
    require(cvc_walk_winners(&walk, &blob, match.profile, match.bucket, scratch, sizeof scratch), match.profile_name);

    printf("profile %s\n", match.profile_name);
    for (cvc_entry entry; cvc_walk_next(&walk, &entry);)
        engine_set_cvar(entry.name, entry.text, entry.set_by);
    free(baked.bytes);
    return 0;
}
