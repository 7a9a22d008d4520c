/* In a large project, the lines that are being typed get their findings before the whole is checked. */
#ifndef CVARC_LSP_FIRST_FINDINGS_H
#define CVARC_LSP_FIRST_FINDINGS_H

#include "lsp/findings.h"

/* Checks one platform that uses the edited lines, and sends its findings for those lines, with the earlier findings
 * for the buffer's other lines. Returns false, and does nothing, where the whole check is quick enough. */
bool publish_first_findings(channel *link, const workspace *space, const document *open);

#endif
