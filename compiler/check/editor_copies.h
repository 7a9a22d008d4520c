/* Unreal's editor saves a profile whole: its type, its parent, a removal of each of the engine's entries, and then
 * every entry and texture group, changed or not. Older editors save every profile that the engine has. Only the form of
 * the lines counts here, so the copy of an older engine's profile is known too. */
#ifndef CVARC_CHECK_EDITOR_COPIES_H
#define CVARC_CHECK_EDITOR_COPIES_H

#include "merge/config.h"

/* Who wrote a line of a DeviceProfiles ini. */
typedef enum line_hand {
    TYPED_BY_AUTHOR,
    SAVED_FOR_AUTHOR, /* It stands in a profile that the editor saved, but the author chose it. */
    LIKELY_COPIED,    /* The editor writes such a line whether or not the author changed it. */
    SURELY_COPIED     /* One of a pair of lines that remove and add the same entry. */
} line_hand;

/* All zero knows no file. */
typedef struct editor_copies {
    map hands; /* By a source's path: a line_hand for each line, in one byte. */
} editor_copies;

/* Reads those of the config's files that are the project's, and new. */
void find_editor_copies(editor_copies *known, const config *profiles);

line_hand hand_at(const editor_copies *known, place at);

#endif
