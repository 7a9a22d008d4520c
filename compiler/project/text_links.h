/* Where git cannot make links, as on most Windows machines, it checks one out as a plain file that holds the link's
 * target. The layers behind it would then be missing without a word. */
#ifndef CVARC_PROJECT_TEXT_LINKS_H
#define CVARC_PROJECT_TEXT_LINKS_H

#include "base/files.h"

bool is_text_link(session *run, const char *path);

/* Reports a file with this text, and returns true, if it is such a link. */
bool refuse_text_link(session *run, const char *path, cvc_slice text);

/* As find_path, for a folder that holds layers. NULL after reporting that such a link is in its place. */
const char *find_layer_folder(session *run, const char *folder, const char *name);

#endif
