/* From a file's text to its headers and entries, and from those to findings. */
#ifndef CVARC_SYNTAX_PARSE_H
#define CVARC_SYNTAX_PARSE_H

#include "syntax/traps.h"

/* Reports nothing, so the result can be kept for as long as the text stays the same. */
ini_file *read_ini(arena *memory, source *file, const dialect *rules, bool is_raw);

/* Its traps, and the reason if it was not read to its end. Each run that uses the file calls this once. */
void report_ini_findings(diagnostics *diags, const ini_file *file, const ini_options *options);

/* Both steps. */
ini_file *parse_ini(diagnostics *diags, source *file, const ini_options *options);

#endif
