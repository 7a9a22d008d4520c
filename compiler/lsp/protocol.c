/* Converts between the protocol's values and the compiler's. */
#include "lsp/protocol.h"

#include <stdlib.h>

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
    char *decoded_text = arena_copy(memory, cvc_slice_of(text));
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
