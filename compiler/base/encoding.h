/* From the bytes of a file to UTF-8. */
#ifndef CVARC_ENCODING_H
#define CVARC_ENCODING_H

#include "base/str.h"

typedef enum decoding {
    DECODE_AS_UNREAL, /* UTF-16 only with a mark; a bad byte becomes '?'. */
    DECODE_AS_MEANT   /* UTF-16 is detected, and what is not UTF-8 is Windows-1252. */
} decoding;

typedef struct decoded {
    cvc_slice text; /* Ends at the first NUL. */
    bool lost_text; /* Something followed that NUL. */
    bool is_windows_1252;
    uint32_t first_bad_line;  /* 0 if every byte was valid. */
    uint32_t first_bad_entry; /* The same, leaving out bytes in `;` comments. */
} decoded;

/* `bytes` must be followed by a NUL. The result may point into them. */
decoded decode_text(arena *memory, cvc_slice bytes, decoding how);

/* Writes at most four bytes, and returns how many. */
size_t encode_utf8(uint32_t code_point, char *out);

/* The length of the valid UTF-8 character at the front of non-empty text, or 0. */
size_t utf8_length(cvc_slice text);

/* `text` itself, or a copy with U+FFFD for each bad byte. */
const char *valid_utf8(arena *memory, const char *text);

#endif
