/* Unreal's editor saves a profile whole: its type, its parent, a removal of each of the engine's entries, and then
 * every entry and texture group, changed or not. Older editors save every profile that the engine has. */
#ifndef CVARC_CHECK_EDITOR_COPIES_H
#define CVARC_CHECK_EDITOR_COPIES_H

#include "merge/config.h"

/* Whether the editor wrote this part of a profile's section. Only the form counts, so it holds for any engine's copy.
 */
bool is_saved_by_editor(const ini_part *part);

#endif
