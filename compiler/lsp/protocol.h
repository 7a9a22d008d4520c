/* The protocol's basic values: fields of a message, URIs, and positions, which count UTF-16 code units from 0. */
#ifndef CVARC_LSP_PROTOCOL_H
#define CVARC_LSP_PROTOCOL_H

#include "base/json.h"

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
