/* Prints this device's facts, and the profile that a blob gives it: example_device [GPU_NAME [BLOB]] */
#include "platform.h"

#include <cvarc/cvar.h>
#include <cvarc/device.h>

static void print_profile(const char *path, const cvc_device *device)
{
    file blob = read_file(path);
    cvc_registry *registry;
    cvc_active_profile profile;
    require(blob.bytes ? CVC_OK : CVC_ERR_NOT_FOUND, path);
    require(cvc_create(NULL, &registry), "create");
    require(cvc_boot(registry, blob.bytes, blob.size, device->facts, device->fact_count), path);
    cvc_get_profile(registry, &profile);
    printf("Profile=%s\n", profile.name);
    cvc_destroy(registry);
    free(blob.bytes);
}

int main(int argc, char **argv)
{
    cvc_device device;
    cvc_gather_device(&device, argc > 1 ? argv[1] : NULL);
    for (size_t i = 0; i < device.fact_count; i++)
        printf("%s=%s\n", device.facts[i].name, device.facts[i].text);
    if (argc > 2)
        print_profile(argv[2], &device);
    return EXIT_SUCCESS;
}
