/* A schema as YAML, or as JSON of the same shape. */
#include "output/answers.h"

#include "base/json.h"
#include "rules/value.h"

#include <yaml.h>

enum { FIELD_COUNT = 4 };

typedef struct field {
    const char *key, *text;
} field;

static const char *type_text(const schema_entry *entry)
{
    return entry->type == CVC_TYPE_UNKNOWN ? NULL : cvc_type_name(entry->type);
}

static void list_fields(const schema_entry *entry, field fields[FIELD_COUNT])
{
    fields[0] = (field){"type", type_text(entry)};
    fields[1] = (field){"default", entry->default_text};
    fields[2] = (field){"min", entry->min};
    fields[3] = (field){"max", entry->max};
}

static name_list flag_names(arena *memory, const schema_entry *entry)
{
    name_list names = {0};
    for (size_t i = 0; i < FLAG_NAME_COUNT; i++)
        if (entry->flags & FLAG_NAMES[i].flag)
            PUSH(memory, names, FLAG_NAMES[i].name);
    return names;
}

/* A type alone means that the flags are known, and that there are none. */
static bool says_unknown_flags(const schema_entry *entry)
{
    return !entry->flags_known && entry->type != CVC_TYPE_UNKNOWN;
}

static bool lists_flags(const schema_entry *entry)
{
    return entry->flags_known && (entry->flags || entry->type == CVC_TYPE_UNKNOWN);
}

/* ---- YAML ---- */

static int write_to_buffer(void *out, unsigned char *bytes, size_t size)
{
    buffer_add(out, cvc_slice_at((const char *)bytes, size));
    return 1;
}

/* Every text is valid UTF-8, so only memory can fail. */
static void emit(yaml_emitter_t *emitter, yaml_event_t *made, int is_initialized)
{
    if (!is_initialized || !yaml_emitter_emit(emitter, made))
        out_of_memory();
}

static void emit_scalar(yaml_emitter_t *emitter, const char *text, bool is_quoted)
{
    yaml_event_t made;
    bool reads_as_null = !*text || same_name(text, "null") || same_name(text, "~");
    yaml_scalar_style_t style = is_quoted || reads_as_null ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE;
    emit(emitter, &made,
         yaml_scalar_event_initialize(&made, NULL, NULL, (const yaml_char_t *)text, (int)strlen(text), 1, 1, style));
}

static void emit_pair(yaml_emitter_t *emitter, const char *key, const char *text, bool is_quoted)
{
    if (text) {
        emit_scalar(emitter, key, false);
        emit_scalar(emitter, text, is_quoted);
    }
}

static void open_map(yaml_emitter_t *emitter, yaml_mapping_style_t style)
{
    yaml_event_t made;
    emit(emitter, &made, yaml_mapping_start_event_initialize(&made, NULL, NULL, 1, style));
}

static void close_map(yaml_emitter_t *emitter)
{
    yaml_event_t made;
    emit(emitter, &made, yaml_mapping_end_event_initialize(&made));
}

static void emit_list(yaml_emitter_t *emitter, const char *key, name_list names)
{
    yaml_event_t made;
    emit_scalar(emitter, key, false);
    emit(emitter, &made, yaml_sequence_start_event_initialize(&made, NULL, NULL, 1, YAML_FLOW_SEQUENCE_STYLE));
    EACH(const char *, name, names)
        emit_scalar(emitter, *name, false);
    emit(emitter, &made, yaml_sequence_end_event_initialize(&made));
}

static void emit_entry(arena *memory, yaml_emitter_t *emitter, const schema_entry *entry)
{
    field fields[FIELD_COUNT];
    list_fields(entry, fields);
    emit_scalar(emitter, entry->name, false);
    open_map(emitter, YAML_FLOW_MAPPING_STYLE);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const char *text = fields[i].text;
        bool is_prose = text && text == entry->default_text &&
                        (entry->type == CVC_TYPE_STRING || !cvc_value_fits(cvc_slice_of(text), CVC_TYPE_FLOAT));
        emit_pair(emitter, fields[i].key, text, is_prose);
    }
    if (lists_flags(entry))
        emit_list(emitter, "flags", flag_names(memory, entry));
    emit_pair(emitter, "flags", says_unknown_flags(entry) ? "unknown" : NULL, false);
    emit_pair(emitter, "late", entry->is_late ? "true" : NULL, false);
    if (entry->former_names.count > 0)
        emit_list(emitter, "was", entry->former_names);
    emit_pair(emitter, "help", entry->help, true);
    close_map(emitter);
}

cvc_slice schema_as_yaml(arena *memory, const imported_cvars *entries)
{
    buffer out = {.memory = memory};
    yaml_emitter_t emitter;
    yaml_event_t made;
    if (!yaml_emitter_initialize(&emitter))
        out_of_memory();
    yaml_emitter_set_output(&emitter, write_to_buffer, &out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    emit(&emitter, &made, yaml_stream_start_event_initialize(&made, YAML_UTF8_ENCODING));
    emit(&emitter, &made, yaml_document_start_event_initialize(&made, NULL, NULL, NULL, 1));
    open_map(&emitter, YAML_BLOCK_MAPPING_STYLE);
    emit_scalar(&emitter, "cvars", false);
    open_map(&emitter, YAML_BLOCK_MAPPING_STYLE);
    EACH(const schema_entry, entry, *entries)
        emit_entry(memory, &emitter, entry);
    close_map(&emitter);
    close_map(&emitter);
    emit(&emitter, &made, yaml_document_end_event_initialize(&made, 1));
    emit(&emitter, &made, yaml_stream_end_event_initialize(&made));
    yaml_emitter_delete(&emitter);
    return buffer_slice(&out);
}

/* ---- JSON ---- */

cvc_slice schema_as_json(arena *memory, const imported_cvars *entries)
{
    cJSON *root = json_object(NULL, NULL);
    cJSON *cvars = json_object(root, "cvars");
    EACH(const schema_entry, entry, *entries) {
        cJSON *object = json_object(cvars, entry->name);
        field fields[FIELD_COUNT];
        name_list names = flag_names(memory, entry);
        list_fields(entry, fields);
        for (size_t i = 0; i < FIELD_COUNT; i++)
            if (fields[i].text)
                json_text(object, fields[i].key, fields[i].text);
        if (entry->flags_known)
            json_names(object, "flags", &names);
        else if (says_unknown_flags(entry))
            json_text(object, "flags", "unknown");
        if (entry->is_late)
            json_bool(object, "late", true);
        if (entry->former_names.count > 0)
            json_names(object, "was", &entry->former_names);
        if (entry->help)
            json_text(object, "help", entry->help);
    }
    return cvc_slice_of(json_finish(memory, root, true));
}
