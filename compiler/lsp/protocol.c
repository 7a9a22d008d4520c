/* Frames messages, and converts between the protocol's values and the compiler's. */
#include "lsp/protocol.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Messages. After bytes that are none, the next one is found again. ---- */

#define LENGTH_HEADER "content-length:"

static bool fill(channel *link)
{
    if (link->next == link->count) {
        link->next = 0;
        link->count = link->read(link->user, link->received, sizeof link->received);
    }
    return link->count > 0;
}

bool has_waiting_input(channel *link)
{
    return link->count - link->next > link->unread || link->has_input(link->user);
}

/* Takes the rest of the body, and drops it if `out` is NULL. False if the input ends first. */
static bool take_body(channel *link, char *out)
{
    while (link->unread > 0 && fill(link)) {
        size_t count = link->count - link->next;
        count = count < link->unread ? count : (size_t)link->unread;
        if (out) {
            memcpy(out, link->received + link->next, count);
            out += count;
        }
        link->next += count;
        link->unread -= count;
    }
    return link->unread == 0;
}

typedef struct header_line {
    bool is_empty, has_length;
    uint64_t length;
} header_line;

/* The header's name counts anywhere in a line, because a body without a right length runs into the next header. */
static bool read_header_line(channel *link, header_line *line)
{
    size_t matched = 0;
    *line = (header_line){.is_empty = true};
    for (char byte; fill(link);) {
        if ((byte = link->received[link->next++]) == '\n')
            return true;
        line->is_empty &= byte == '\r';
        if (matched < strlen(LENGTH_HEADER) && cvc_text_lower(byte) == LENGTH_HEADER[matched]) {
            matched++;
        } else if (matched == strlen(LENGTH_HEADER) && cvc_text_is_digit(byte) && line->length <= UINT32_MAX) {
            line->length = 10 * line->length + (uint64_t)(byte - '0');
            line->has_length = true;
        } else if (matched < strlen(LENGTH_HEADER) || !cvc_text_is_space(byte)) {
            matched = cvc_text_lower(byte) == LENGTH_HEADER[0];
            *line = (header_line){.is_empty = line->is_empty};
        }
    }
    return false;
}

static bool read_headers(channel *link, uint64_t *length)
{
    bool has_length = false;
    for (header_line line; read_header_line(link, &line);) {
        if (line.is_empty && has_length)
            return true;
        if (line.has_length)
            *length = line.length;
        has_length |= line.has_length;
    }
    return false;
}

/* The code unit of "\uXXXX", or -1. */
static long escaped_unit(const char *text)
{
    char digits[5] = "";
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4)
        return -1;
    memcpy(digits, text + 2, 4);
    return strtol(digits, NULL, 16);
}

/* An editor's buffer can hold a NUL or half a surrogate pair. cJSON would cut the text at the one and refuse the other,
 * and every later edit would then miss its place. U+FFFD is one code unit too. */
static void replace_unreadable_escapes(char *body)
{
    enum { ESCAPE_SIZE = 6, HIGH = 0xD800, LOW = 0xDC00, BEYOND = 0xE000 };
    for (char *at = body; (at = strchr(at, '\\')) != NULL && at[1]; at += 2) {
        long unit = escaped_unit(at);
        long next = unit >= HIGH && unit < LOW ? escaped_unit(at + ESCAPE_SIZE) : -1;
        if (next >= LOW && next < BEYOND)
            at += ESCAPE_SIZE;
        else if (unit == 0 || (unit >= HIGH && unit < BEYOND))
            memcpy(at + 2, (const char[]){'F', 'F', 'F', 'D'}, 4);
    }
}

arrival receive_message(arena *memory, channel *link, cJSON **message)
{
    uint64_t length = 0;
    if (!take_body(link, NULL) || !read_headers(link, &length))
        return ARRIVED_END;
    /* No editor has a body of gigabytes to send, and waiting for one would swallow every message after it. */
    link->unread = length > INT32_MAX / 4 ? 0 : length;
    if (length > MAX_MESSAGE_SIZE)
        return ARRIVED_TOO_LARGE;
    char *body = arena_uninitialized(memory, (size_t)length + 1);
    if (!take_body(link, body))
        return ARRIVED_END;
    body[length] = '\0';
    replace_unreadable_escapes(body);
    *message = json_parse(body, NULL, true);
    return *message ? ARRIVED_MESSAGE : ARRIVED_NO_JSON;
}

cJSON *new_message(void)
{
    return json_parse("{\"jsonrpc\":\"2.0\"}", NULL, true);
}

const char *finish_message(arena *memory, cJSON *message)
{
    char *printed = cJSON_PrintUnformatted(message);
    if (!printed)
        out_of_memory();
    hold(printed, cJSON_free);
    const char *body = copy_text(memory, printed);
    release_held(printed);
    release_held(message);
    return body;
}

void send_text(channel *link, const char *body)
{
    char header[64];
    snprintf(header, sizeof header, "Content-Length: %lu\r\n\r\n", (unsigned long)strlen(body));
    link->write(link->user, cvc_slice_of(header));
    link->write(link->user, cvc_slice_of(body));
}

void send_message(arena *memory, channel *link, cJSON *message)
{
    send_text(link, finish_message(memory, message));
}

/* ---- Values ---- */

const cJSON *field_at(const cJSON *parent, const char *path)
{
    for (cvc_slice rest = cvc_slice_of(path), name; parent && rest.length > 0;) {
        cvc_text_cut(&rest, '/', &name);
        parent = cJSON_IsObject(parent) ? parent->child : NULL;
        while (parent && !cvc_text_equals(name, parent->string))
            parent = parent->next;
    }
    return parent;
}

const char *text_at(const cJSON *parent, const char *path)
{
    return cJSON_GetStringValue(field_at(parent, path));
}

bool is_true_at(const cJSON *parent, const char *path)
{
    return cJSON_IsTrue(field_at(parent, path));
}

/* NULL if it holds an escaped NUL. */
static char *percent_decoded(arena *memory, const char *text)
{
    char *decoded_text = copy_text(memory, text);
    char *out = decoded_text;
    for (; *text; out++) {
        bool is_escape = *text == '%' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2;
        *out = *text++;
        if (is_escape) {
            *out = (char)strtol((const char[]){text[0], text[1], '\0'}, NULL, 16);
            text += 2;
        }
        if (!*out)
            return NULL;
    }
    *out = '\0';
    return decoded_text;
}

static bool starts_with_drive(const char *path)
{
    return cvc_text_lower(*path) >= 'a' && cvc_text_lower(*path) <= 'z' && path[1] == ':';
}

const char *path_of_uri(arena *memory, const char *uri, bool has_drives)
{
    char *path = has_prefix(uri, "file:/") ? percent_decoded(memory, uri + strlen("file:")) : NULL;
    if (!path)
        return NULL;
    for (char *slash = path; has_drives && (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    if (has_prefix(path, "//localhost/"))
        path += strlen("//localhost");
    else if (has_prefix(path, "///"))
        path += strlen("//");

    char *drive = path + strspn(path, "/");
    if (!has_drives || !starts_with_drive(drive))
        return path;
    *drive = (char)(cvc_text_lower(*drive) - 'a' + 'A');
    return drive;
}

const char *local_path(arena *memory, const char *uri)
{
    return path_of_uri(memory, uri, os_is_absolute("C:/"));
}

/* Takes one character off the front, and gives its code units. A bad byte stands for U+FFFD. */
static uint32_t take_character(cvc_slice *text)
{
    size_t length = utf8_length(*text);
    *text = cvc_slice_from(*text, length > 0 ? length : 1);
    return length == 4 ? 2 : 1;
}

bool read_editor_position(const cJSON *given, editor_position *at)
{
    const cJSON *line = field_at(given, "line");
    const cJSON *character = field_at(given, "character");
    if (!cJSON_IsNumber(line) || !cJSON_IsNumber(character) || line->valueint < 0 || character->valueint < 0)
        return false;
    *at = (editor_position){(uint32_t)line->valueint, (uint32_t)character->valueint};
    return true;
}

const char *skip_units(cvc_slice line, uint32_t count)
{
    for (uint32_t units = 0; line.length > 0 && units < count;)
        units += take_character(&line);
    return line.start;
}

bool read_position(arena *memory, source *file, const cJSON *position, uint32_t *offset)
{
    editor_position at;
    if (!read_editor_position(position, &at))
        return false;
    *offset = (uint32_t)(skip_units(source_line(memory, (place){file, at.line + 1}), at.units) - file->text.start);
    return true;
}

bool read_range(arena *memory, source *file, const cJSON *range, text_span *part)
{
    return read_position(memory, file, field_at(range, "start"), &part->start) &&
           read_position(memory, file, field_at(range, "end"), &part->end) && part->start <= part->end;
}

void add_position(arena *memory, cJSON *parent, const char *key, source *file, uint32_t offset)
{
    text_position at = position_of(memory, file, offset);
    uint32_t units = 0;
    for (cvc_slice before = span_text(file, (text_span){offset - (at.column - 1), offset}); before.length > 0;)
        units += take_character(&before);
    cJSON *position = json_object(parent, key);
    json_count(position, "line", at.line - 1);
    json_count(position, "character", units);
}

void add_range(arena *memory, cJSON *parent, const char *key, source *file, text_span part)
{
    cJSON *range = json_object(parent, key);
    add_position(memory, range, "start", file, part.start);
    add_position(memory, range, "end", file, part.end);
}
