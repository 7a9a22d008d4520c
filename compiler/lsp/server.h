/* The language server. */
#ifndef CVARC_LSP_SERVER_H
#define CVARC_LSP_SERVER_H

#include "lsp/protocol.h"
#include "lsp/workspace.h"

/* Answers messages until `exit` or the end of the input. Returns whether `shutdown` came before, as it should. */
bool serve(channel *link, const analysis_options *options, const device_choice *device);

#endif
