/* Facts about this device, from its operating system, for the rules that choose a profile.
 *
 * This is a library of its own, cvarc::device, and the runtime works without it. docs/reference/devices.md lists the
 * facts of each system, and shows how to get the GPU's name. */
#ifndef CVARC_DEVICE_H
#define CVARC_DEVICE_H

#include "blob.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The facts point into `texts`, so do not copy or move this while they are in use. */
typedef struct cvc_device {
    cvc_fact facts[32]; /* At most 16 are gathered. Append your own; of two with one name, the later counts. */
    size_t fact_count;
    char texts[16][256];
} cvc_device;

/* Fills all of *device. `gpu_name` is copied as the fact GpuFamily, and may be NULL. A fact that the system does not
 * have is left out, and text is cut to 255 bytes, so this cannot fail. Any thread. */
void cvc_gather_device(cvc_device *device, const char *gpu_name);

#ifdef __cplusplus
}
#endif

#endif
