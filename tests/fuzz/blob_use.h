/* What the targets for blobs and for overlays share. */
#ifndef FUZZ_BLOB_USE_H
#define FUZZ_BLOB_USE_H

#include "support.h"

/* With the size and the checksum repaired, so that validation itself is tested. The caller frees it. */
unsigned char *resealed_copy(const uint8_t *data, size_t size);

/* Makes every reader call, and plays with it in a registry. */
void use_blob(const cvc_blob *blob);

#endif
