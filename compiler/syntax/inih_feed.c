/* inih's grammar is wider than Unreal's and its buffers are small, so three things are done to a line on its way in:
 * - It loses its indentation, which to inih would continue the value above.
 * - Characters that inih could take for syntax are swapped for bytes that UTF-8 never uses.
 * - A name or value that does not fit goes by reference, where inih would clip it without an error.
 * This holds for any default build of inih, and needs none of the switches that Debian adds. */
#include "syntax/inih_feed.h"

#include <assert.h>
#include <ini.h>

/* A second separator, two comment signs, a header's brackets, and two bytes that are white space in some locales. */
static const char MISREAD[] = ":;#[]\x85\xA0";
static const char ESCAPES[] = "\xF5\xF6\xF7\xF8\xF9\xFA\xFB";
static const char REFERENCE[] = "\xFF";

enum {
    LONGEST_SECTION = 49, /* Fixed in inih's source. */
    LINE_OVERHEAD = 4     /* '=', a reference, the NUL, and a spare byte, since a full buffer means a clipped line. */
};

typedef struct feed {
    const inih_client *client;
    char *line;
    fed_kind awaited;       /* What inih has been given and has not reported yet. FED_END for nothing. */
    bool needs_empty_entry; /* inih names a section only along with an entry. */
    bool has_escapes, has_ended;
    cvc_slice long_name, long_value; /* What a reference stands for. */
} feed;

static void swap_characters(char *text, const char *from, const char *to)
{
    while ((text = strpbrk(text, from)) != NULL) {
        *text = to[strchr(from, *text) - from];
        text++;
    }
}

/* Returns the end of what it wrote, where it leaves a NUL. */
static char *write_escaped(feed *fed, char *out, cvc_slice text)
{
    memcpy(out, text.start, text.length);
    out[text.length] = '\0';
    char *misread = strpbrk(out, MISREAD);
    if (misread) {
        swap_characters(misread, MISREAD, ESCAPES);
        fed->has_escapes = true;
    }
    return out + text.length;
}

static char *write_or_refer(feed *fed, char *out, cvc_slice text, size_t room, cvc_slice *referred)
{
    if (text.length <= room)
        return write_escaped(fed, out, text);
    *referred = text;
    memcpy(out, REFERENCE, sizeof REFERENCE);
    return out + 1;
}

static void write_header(feed *fed, char *out, cvc_slice line)
{
    *out++ = '[';
    out = write_or_refer(fed, out, cvc_slice_at(line.start + 1, line.length - 2), LONGEST_SECTION, &fed->long_name);
    memcpy(out, "]", 2);
}

static void write_in_parts(feed *fed, char *out, size_t room, cvc_slice key, cvc_slice value)
{
    char *end = write_or_refer(fed, out, cvc_text_trim(key), room, &fed->long_name);
    room -= (size_t)(end - out);
    *end++ = '=';
    write_or_refer(fed, end, cvc_text_trim(value), room, &fed->long_value);
}

static void write_entry(feed *fed, char *out, size_t room, cvc_slice line)
{
    while (cvc_text_is_space(*line.start))
        line = cvc_slice_from(line, 1);
    if (line.length <= room) {
        write_escaped(fed, out, line);
        return;
    }
    cvc_slice key;
    cvc_text_cut(&line, '=', &key);
    write_in_parts(fed, out, room, key, line);
}

static char *give_line(char *out, int size, void *user)
{
    feed *fed = user;
    assert(size > LONGEST_SECTION + LINE_OVERHEAD);
    if (fed->needs_empty_entry) {
        fed->needs_empty_entry = false;
        return memcpy(out, "=", 2);
    }
    if (fed->awaited != FED_END)
        return NULL;

    size_t room = (size_t)size - LINE_OVERHEAD;
    fed->has_escapes = false;
    fed->awaited = fed->client->next_line(fed->client->user, &fed->line);
    cvc_slice line = cvc_slice_of(fed->awaited == FED_END ? "" : fed->line);
    switch (fed->awaited) {
    case FED_HEADER:
        write_header(fed, out, line);
        fed->needs_empty_entry = true;
        break;
    case FED_ENTRY:
        write_entry(fed, out, room, line);
        break;
    case FED_KEY_ALONE:
        write_in_parts(fed, out, room, line, cvc_slice_of(""));
        break;
    case FED_VALUE_ALONE:
        write_in_parts(fed, out, room, cvc_slice_of(""), line);
        break;
    case FED_END:
        fed->has_ended = true;
        return NULL;
    }
    return out;
}

/* Returns the end of what it wrote, where it leaves a NUL. */
static char *keep_reported(const feed *fed, char *out, const char *reported, cvc_slice referred)
{
    cvc_slice text = *reported == *REFERENCE ? referred : cvc_slice_of(reported);
    memmove(out, text.start, text.length);
    out[text.length] = '\0';
    if (fed->has_escapes)
        swap_characters(out, ESCAPES, MISREAD);
    return out + text.length;
}

/* An empty key or value takes no room, so the two always fit where the line was. */
static void keep_entry(const feed *fed, const char *name, const char *value)
{
    const char *key = "";
    char *kept_value = fed->line;
    if (*name) {
        key = fed->line;
        kept_value = keep_reported(fed, fed->line, name, fed->long_name) + (*value != '\0');
    }
    keep_reported(fed, kept_value, value, fed->long_value);
    fed->client->on_entry(fed->client->user, key, kept_value);
}

static int take_report(void *user, const char *section, const char *name, const char *value)
{
    feed *fed = user;
    /* An inih built with INI_CALL_HANDLER_ON_NEW_SECTION reports each header once more. */
    if (!name)
        return 1;
    if (fed->awaited == FED_HEADER) {
        keep_reported(fed, fed->line, section, fed->long_name);
        fed->client->on_header(fed->client->user, fed->line);
    } else {
        keep_entry(fed, name, value);
    }
    fed->awaited = FED_END;
    return 1;
}

bool feed_inih(const inih_client *client)
{
    feed fed = {.client = client, .long_name = cvc_slice_of(""), .long_value = cvc_slice_of("")};
    return ini_parse_stream(give_line, &fed, take_report, &fed) == 0 && fed.has_ended;
}
