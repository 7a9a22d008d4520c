/* The characters that would command a terminal, or reorder the text around them, if they were printed as they are. */
#ifndef CVARC_BASE_CONTROLS_H
#define CVARC_BASE_CONTROLS_H

#include "base/str.h"

typedef struct character {
    uint32_t code_point; /* The byte itself, if it is not part of any UTF-8 character. */
    size_t length;
    bool is_control; /* C0, DEL, C1, a bidirectional control, or a line or paragraph separator. */
} character;

/* `text` must not be empty. */
character first_character(cvc_slice text);

/* The text, which is valid UTF-8, with "\uXXXX" for each control beyond ASCII. */
const char *with_wide_controls_escaped(arena *memory, const char *text);

#endif
