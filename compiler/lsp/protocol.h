/* The protocol's basics. A message is some header lines, an empty line, and Content-Length bytes of JSON. Positions
 * count lines and UTF-16 code units from 0. */
#ifndef CVARC_LSP_PROTOCOL_H
#define CVARC_LSP_PROTOCOL_H

#include "base/caps.h"
#include "base/json.h"

enum { MAX_MESSAGE_SIZE = 2 * MAX_FILE_SIZE, CHANNEL_BUFFER_SIZE = 16 * 1024 };

/* Set the three calls and `user`, and leave the rest zero. */
typedef struct channel {
    size_t (*read)(void *user, char *bytes, size_t room); /* As os_read_input. */
    bool (*has_input)(void *user);                        /* As os_has_input. */
    void (*write)(void *user, cvc_slice bytes);
    void *user;

    char received[CHANNEL_BUFFER_SIZE];
    size_t next, count;
    uint64_t unread; /* Of the latest body. It is skipped before the next header, so no failure loses the place. */
} channel;

typedef enum arrival { ARRIVED_MESSAGE, ARRIVED_NO_JSON, ARRIVED_TOO_LARGE, ARRIVED_END } arrival;

/* Skips whatever is no message. For ARRIVED_MESSAGE, free *message with release_held. */
arrival receive_message(arena *memory, channel *link, cJSON **message);

bool has_waiting_input(channel *link);

/* An empty message. Send it, or free it with release_held. */
cJSON *new_message(void);

/* Frees the message. */
void send_message(arena *memory, channel *link, cJSON *message);

/* The two halves of that. The second allocates nothing. */
const char *finish_message(arena *memory, cJSON *message);
void send_text(channel *link, const char *body);

/* By a path such as "textDocument/uri". NULL if any part is missing, or the last is of another type. */
const cJSON *field_at(const cJSON *parent, const char *path);
const char *text_at(const cJSON *parent, const char *path);
bool is_true_at(const cJSON *parent, const char *path);

/* NULL unless it is a file: URI. With `has_drives`, as on Windows, /c%3A/Game gives C:/Game. */
const char *path_of_uri(arena *memory, const char *uri, bool has_drives);

/* The same for this system. */
const char *local_path(arena *memory, const char *uri);

typedef struct editor_position {
    uint32_t line, units;
} editor_position;

/* False if it is malformed. */
bool read_editor_position(const cJSON *given, editor_position *at);

/* Where a line goes on after so many code units, or its end. */
const char *skip_units(cvc_slice line, uint32_t count);

/* A position past the end of its line or of the text means that end. False if it is malformed. */
bool read_position(arena *memory, source *file, const cJSON *position, uint32_t *offset);
bool read_range(arena *memory, source *file, const cJSON *range, text_span *part);

void add_position(arena *memory, cJSON *parent, const char *key, source *file, uint32_t offset);
void add_range(arena *memory, cJSON *parent, const char *key, source *file, text_span part);

#endif
