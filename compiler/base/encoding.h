/* From the bytes of a file to UTF-8, and back. */
#ifndef CVARC_ENCODING_H
#define CVARC_ENCODING_H

#include "base/os.h"

typedef enum decoding {
    DECODE_AS_UNREAL, /* UTF-16 only with a mark; a bad byte becomes '?'. */
    DECODE_AS_MEANT   /* UTF-16 is detected, and what is not UTF-8 is Windows-1252. */
} decoding;

/* How a file was saved. All zero is plain UTF-8. */
typedef struct text_encoding {
    charset charset;
    const char *mark; /* The bytes of its byte-order mark, or NULL. Windows-1252 may follow UTF-8's. */
} text_encoding;

typedef struct decoded {
    cvc_slice text; /* Ends at the first NUL. */
    bool lost_text; /* Something followed that NUL. */
    text_encoding encoding;
    const char *failure;      /* Why the system could not convert it, or NULL. The text is then empty. */
    uint32_t first_bad_line;  /* 0 if every byte was valid. */
    uint32_t first_bad_entry; /* The same, leaving out bytes in `;` comments. */
} decoded;

/* `bytes` must be followed by a NUL. The result may point into them. */
decoded decode_text(arena *memory, cvc_slice bytes, decoding how);

/* The bytes of a file that holds `text`, with its mark. False if the encoding cannot hold it. What decoding replaced
 * or cut off does not come back, so compare with the original bytes before writing over them. */
bool encode_text(arena *memory, cvc_slice text, text_encoding encoding, cvc_slice *bytes);

/* Writes at most four bytes, and returns how many. */
size_t encode_utf8(uint32_t code_point, char *out);

/* The length of the valid UTF-8 character at the front of non-empty text, or 0. */
size_t utf8_length(cvc_slice text);

/* `text` itself, or a copy with U+FFFD for each bad byte. */
const char *valid_utf8(arena *memory, const char *text);

#endif
