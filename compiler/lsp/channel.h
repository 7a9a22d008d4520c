/* Messages on a stream of bytes. Each is some header lines, an empty line, and Content-Length bytes of JSON. */
#ifndef CVARC_LSP_CHANNEL_H
#define CVARC_LSP_CHANNEL_H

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

#endif
