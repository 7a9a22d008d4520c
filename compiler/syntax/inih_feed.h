/* Passes logical lines through inih, and gives back the sections, keys and values that it reports. */
#ifndef CVARC_SYNTAX_INIH_FEED_H
#define CVARC_SYNTAX_INIH_FEED_H

#include "base/arena.h"

typedef enum fed_kind {
    FED_END,
    FED_HEADER,      /* "[name]" */
    FED_ENTRY,       /* "key=value" */
    FED_KEY_ALONE,   /* Its value is empty. */
    FED_VALUE_ALONE, /* Its key is empty. */
} fed_kind;

/* Each header and entry is reported before the next line is asked for. What is reported is written over the line. */
typedef struct inih_client {
    void *user;
    fed_kind (*next_line)(void *user, char **line); /* Valid UTF-8 without line ends. */
    void (*on_header)(void *user, const char *section);
    void (*on_entry)(void *user, const char *key, char *value);
} inih_client;

/* False if inih refused a line, or left one unreported. */
bool feed_inih(const inih_client *client);

#endif
