/* Reading and building JSON with cJSON. Whatever the text was, what comes out is valid UTF-8. */
#ifndef CVARC_BASE_JSON_H
#define CVARC_BASE_JSON_H

#include "base/source.h"
#include "base/str.h"

#include <cJSON.h>

/* NULL for text that is not JSON, and `*end` then says where. The tree is held: free it with release_held. */
cJSON *json_parse(const char *text, const char **end, bool must_end_there);

/* Each adds to an object under `key`, or to an array if `key` is NULL. Only the first two take a NULL `parent`. */
cJSON *json_object(cJSON *parent, const char *key);
cJSON *json_array(cJSON *parent, const char *key);
void json_text(cJSON *parent, const char *key, const char *text); /* NULL gives null. */
void json_number(cJSON *parent, const char *key, double number);
void json_count(cJSON *parent, const char *key, size_t count);
void json_bool(cJSON *parent, const char *key, bool truth);
void json_names(cJSON *parent, const char *key, const name_list *names);

/* "file" and "line", each null where there is none. */
void json_place(cJSON *object, place at);

/* Adds to an array a cvar's value, with its tag and its place. */
cJSON *json_cvar(cJSON *array, const char *name, const char *value, cvc_set_by set_by, place at);

/* Frees `root`. The text ends with a line end. */
const char *json_finish(arena *memory, cJSON *root, bool is_indented);

#endif
