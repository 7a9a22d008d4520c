/* Wraps cJSON, so that no caller checks for a failed allocation or for invalid UTF-8. */
#include "base/json.h"

#include "base/controls.h"
#include "base/encoding.h"

#include <errno.h>

static void delete_tree(void *root)
{
    cJSON_Delete(root);
}

cJSON *json_parse(const char *text, const char **end, bool must_end_there)
{
    errno = 0; /* cJSON gives a failed allocation and a syntax error the same result. */
    cJSON *root = cJSON_ParseWithOpts(text, end, must_end_there);
    if (root)
        hold(root, delete_tree);
    else if (errno == ENOMEM)
        out_of_memory();
    return root;
}

static cJSON *add(cJSON *parent, const char *key, cJSON *item)
{
    arena scratch = {0};
    bool ok = item && (!parent || (key ? cJSON_AddItemToObject(parent, valid_utf8(&scratch, key), item)
                                       : cJSON_AddItemToArray(parent, item)));
    arena_free(&scratch);
    if (!ok)
        out_of_memory();
    return item;
}

cJSON *json_object(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateObject());
}

cJSON *json_array(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateArray());
}

void json_text(cJSON *parent, const char *key, const char *text)
{
    arena scratch = {0};
    add(parent, key, text ? cJSON_CreateString(valid_utf8(&scratch, text)) : cJSON_CreateNull());
    arena_free(&scratch);
}

void json_number(cJSON *parent, const char *key, double number)
{
    add(parent, key, cJSON_CreateNumber(number));
}

void json_count(cJSON *parent, const char *key, size_t count)
{
    json_number(parent, key, (double)count);
}

void json_bool(cJSON *parent, const char *key, bool truth)
{
    add(parent, key, cJSON_CreateBool(truth));
}

void json_names(cJSON *parent, const char *key, const name_list *names)
{
    cJSON *array = json_array(parent, key);
    EACH(const char *const, name, *names)
        json_text(array, NULL, *name);
}

void json_place(cJSON *object, place at)
{
    json_text(object, "file", at.file ? at.file->path : NULL);
    if (at.line > 0)
        json_count(object, "line", at.line);
    else
        json_text(object, "line", NULL);
}

cJSON *json_cvar(cJSON *array, const char *name, const char *value, cvc_set_by set_by, place at)
{
    cJSON *entry = json_object(array, NULL);
    json_text(entry, "name", name);
    json_text(entry, "value", value);
    json_text(entry, "set_by", cvc_set_by_name(set_by));
    json_place(entry, at);
    return entry;
}

const char *json_finish(arena *memory, cJSON *root, bool is_indented)
{
    char *printed = is_indented ? cJSON_Print(root) : cJSON_PrintUnformatted(root);
    if (!printed)
        out_of_memory();
    buffer line = {.memory = memory};
    RESERVE(memory, line, strlen(printed) + sizeof "\n");
    buffer_add_text(&line, printed);
    buffer_add_char(&line, '\n');
    /* They can only be inside strings, where the escape means the same to a reader. */
    const char *text = with_wide_controls_escaped(memory, buffer_text(&line));
    cJSON_free(printed);
    cJSON_Delete(root);
    return text;
}
