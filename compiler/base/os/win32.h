/* What the files for Windows share. */
#ifndef CVARC_OS_WIN32_H
#define CVARC_OS_WIN32_H

#include "base/os.h"

#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

const char *reason_for(DWORD error);

/* NULL, or the reason for the latest error. */
const char *failure_unless(BOOL succeeded);

/* Between UTF-8 and UTF-16. */
char *narrow(arena *memory, const wchar_t *text);
wchar_t *wide(arena *memory, const char *text);

#endif
