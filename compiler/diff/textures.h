/* What a comparison of texture groups has to leave out. */
#ifndef CVARC_DIFF_TEXTURES_H
#define CVARC_DIFF_TEXTURES_H

#include "diff/diff.h"

/* Says so if one side has texture groups and the other was baked without them. */
void warn_of_uncompared_textures(diagnostics *diags, const diff_side *before, const diff_side *after);

#endif
