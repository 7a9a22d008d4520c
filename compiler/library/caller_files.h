/* The caller's stat, list and read, as one of the compiler's file systems. */
#ifndef CVARC_LIBRARY_CALLER_FILES_H
#define CVARC_LIBRARY_CALLER_FILES_H

#include "base/file_system.h"
#include "cvarc/compiler.h"

/* Borrows `files`. */
file_system file_system_of_caller(const cvc_files *files);

#endif
