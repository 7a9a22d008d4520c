/* What the files for POSIX systems share. */
#ifndef CVARC_OS_POSIX_H
#define CVARC_OS_POSIX_H

#include "base/os.h"

/* Waits, and takes what has come. Gives 0 at the end, or on failure. */
size_t read_some(int file, char *bytes, size_t room);

#endif
