/* A blob as C source. */
#ifndef CVARC_C_ARRAY_H
#define CVARC_C_ARRAY_H

#include "base/str.h"

/* Defines `symbol` and `symbol`_size: static in a header, and otherwise with C linkage in either language. */
cvc_slice blob_as_c_array(arena *memory, cvc_slice bytes, const cvc_blob_info *info, const char *symbol,
                          bool is_header);

#endif
