/* Descriptors are edited by hand, so their harmless slips are mended in a copy if cJSON refuses them. */
#include "project/descriptor.h"

#define JSON_SPACE " \t\r\n"

/* `quote` opens a string. Returns its closing quote, or the text's last character if there is none. */
static char *end_of_string(char *quote)
{
    char *at = quote;
    while (at[1]) {
        at++;
        if (*at == '"')
            break;
        if (*at == '\\' && at[1])
            at++;
    }
    return at;
}

static bool is_trailing_comma(const char *at)
{
    if (*at != ',')
        return false;
    char next = at[1 + strspn(at + 1, JSON_SPACE)];
    return next == '}' || next == ']';
}

/* Nothing moves, so an offset in the result is also one in the file. */
static void make_strict(char *text)
{
    for (char *at = text; *at; at++) {
        if (*at == '"')
            at = end_of_string(at);
        else if (is_trailing_comma(at))
            *at = ' ';
        else if (*at >= 'A' && *at <= 'Z')
            *at = (char)(*at - 'A' + 'a');
    }
}

static uint32_t line_at_offset(const source *file, size_t offset)
{
    const char *target = file->text.start + offset;
    const char *next = file->text.start;
    uint32_t line = 0;
    do {
        take_line(&next);
        line++;
    } while (*next && next <= target);
    return line;
}

/* NULL if it is not JSON, and *offset then says where. */
static cJSON *parse_descriptor(arena *memory, const source *file, size_t *offset)
{
    const char *end;
    cJSON *root = json_parse(file->text.start, &end, false);
    if (root)
        return root;
    char *text = arena_copy(memory, file->text);
    make_strict(text);
    end = text;
    root = json_parse(text, &end, false);
    *offset = (size_t)(end - text);
    return root;
}

/* Many repositories keep the .uproject in Git LFS and the config as text. Whoever only tries the file can do without
 * it, as without a malformed one. */
static bool warns_of_pointer(session *run, const char *path)
{
    enum { LONGEST_POINTER = 1024 };
    cvc_slice bytes;
    bool too_large;
    if (!has_suffix(path, ".uproject") ||
        run->files->read(run->files->user, &run->arena, path, LONGEST_POINTER, &bytes, &too_large) || too_large ||
        !is_lfs_pointer(bytes))
        return false;
    with_cure(&run->diags,
              report(&run->diags, CODE_ENCODING, option_place(&run->arena, path),
                     "this is a Git LFS pointer, so the project's platforms and plugins are not known"),
              "run `git lfs pull`, or turn on LFS in the job that checks the project out");
    return true;
}

cJSON *try_descriptor(session *run, const char *path)
{
    if (warns_of_pointer(run, path))
        return NULL;
    size_t offset;
    const source *file = read_source(run, path, DECODE_AS_MEANT, NULL);
    return file ? parse_descriptor(&run->arena, file, &offset) : NULL;
}

cJSON *try_descriptor_at(session *run, const char *path, place *fault)
{
    *fault = NOWHERE;
    if (warns_of_pointer(run, path))
        return NULL;
    decoded how;
    *fault = (place){read_source(run, path, DECODE_AS_MEANT, &how), 0};
    if (!fault->file)
        return NULL;
    size_t offset;
    cJSON *root = parse_descriptor(&run->arena, fault->file, &offset);
    if (cJSON_IsObject(root))
        return root;
    fault->line = root ? 1 : line_at_offset(fault->file, offset);
    release_held(root);
    return NULL;
}

cJSON *read_descriptor(session *run, const char *path)
{
    source *file = read_source(run, path, DECODE_AS_MEANT, NULL);
    if (!file)
        return NULL;
    size_t offset;
    cJSON *root = parse_descriptor(&run->arena, file, &offset);
    if (cJSON_IsObject(root))
        return root;

    bool is_empty = strspn(file->text.start, JSON_SPACE) == file->text.length;
    if (root || is_empty) {
        report(&run->diags, CODE_BAD_INPUT, (place){file, 0}, "this file should hold a JSON object, but %s",
               is_empty ? "is empty" : "holds another kind of value");
    } else {
        place at = {file, line_at_offset(file, offset)};
        with_cure(&run->diags, report(&run->diags, CODE_BAD_INPUT, at, "this is not valid JSON"),
                  "look here and on the line above for a missing comma, quote or bracket, or for a comment");
    }
    release_held(root);
    return NULL;
}
