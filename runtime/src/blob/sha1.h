/* The hash that device rules can compare a fact by. */
#ifndef CVC_SHA1_H
#define CVC_SHA1_H

#include "rules/text.h"

#define CVC_SHA1_HEX_SIZE 41

/* The SHA-1 of `text` followed by `salt`, in lower-case hex. Device rules use it to hide a name, not for security. */
void cvc_sha1_hex(cvc_slice text, cvc_slice salt, char hex[CVC_SHA1_HEX_SIZE]);

#endif
