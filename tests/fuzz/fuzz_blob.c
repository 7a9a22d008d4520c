/* A blob that opens must bear every call. */
#include "blob_use.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cvc_blob blob;
    cvc_blob_open(&blob, data, size);
    if (size < CVB_HEADER_SIZE)
        return 0;
    unsigned char *bytes = resealed_copy(data, size);
    if (cvc_blob_open(&blob, bytes, size) == CVC_OK)
        use_blob(&blob);
    free(bytes);
    return 0;
}
