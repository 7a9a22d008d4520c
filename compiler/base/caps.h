/* Every limit on input. docs/reference/limits.md lists them. */
#ifndef CVARC_CAPS_H
#define CVARC_CAPS_H

enum {
    MEBIBYTE = 1 << 20,
    MAX_FILE_SIZE = 64 * MEBIBYTE,
    MAX_LINE_SIZE = MEBIBYTE,
    MAX_BLOB_SIZE = 64 * MEBIBYTE,
    MAX_INHERITANCE = 256,
    MAX_NESTING = 64,
    MAX_PLATFORMS = 256,
    MAX_TEXTURE_GROUPS = 1024,
    MAX_KEYING_LINES = 256,        /* In one file: `*` lines, and `@` lines for an array that has had one. */
    MAX_ALIAS_EXPANSION = 1000000, /* Nodes that YAML aliases add to one file. */
    MAX_TRACE_EVENTS = 2000000     /* Sets in one boot. Levels that set other groups can multiply them. */
};

#endif
