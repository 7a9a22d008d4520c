/* Built four ways, and never run: alone, walking a blob, loading one into a registry, and with every object of the
 * runtime linked in. */
#include <cvarc/cvar.h>

int main(int argc, char **argv)
{
    int entries = argv[0] != NULL;
#ifdef USE_walk
    cvc_blob blob;
    cvc_walk walk;
    cvc_entry entry;
    uint32_t profile;
    if (cvc_blob_open(&blob, argv[0], (size_t)argc) != CVC_OK ||
        cvc_blob_find_profile(&blob, argv[1], &profile) != CVC_OK)
        return 1;
    for (cvc_walk_all(&walk, &blob, profile, CVC_BUCKET_DEFAULT); cvc_walk_next(&walk, &entry);)
        entries++;
#elif defined(USE_load)
    cvc_registry *registry;
    cvc_blob blob;
    if (cvc_create(NULL, &registry) != CVC_OK || cvc_blob_open(&blob, argv[0], (size_t)argc) != CVC_OK)
        return 1;
    entries += cvc_load_blob(registry, &blob, argv[1], CVC_BUCKET_DEFAULT) + cvc_flush(registry);
    cvc_destroy(registry);
#endif
    return entries + argc;
}
