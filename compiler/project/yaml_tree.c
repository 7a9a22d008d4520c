/* Builds a tree from libyaml's events, so that nesting and aliases are limited before they cost anything. */
#include "project/yaml_tree.h"

#include "base/caps.h"
#include "rules/value.h"

#include <yaml.h>

enum { FEW_KEYS = 12 }; /* Up to so many, comparing is quicker than hashing. */

typedef struct anchor {
    const node *target;
    size_t size;
} anchor;

typedef struct builder {
    yaml_file *file;
    arena *memory;
    yaml_parser_t parser;
    yaml_event_t event;
    map anchors;
    size_t nodes, aliased_nodes;
    bool failed;
} builder;

place node_place(const yaml_file *file, const node *item)
{
    return (place){file->source, item->line};
}

static place event_place(const builder *state)
{
    return (place){state->file->source, (uint32_t)state->event.start_mark.line + 1};
}

static void report_parser_error(builder *state)
{
    const yaml_parser_t *parser = &state->parser;
    size_t line = parser->problem_mark.line;
    for (size_t i = 0;
         parser->error == YAML_READER_ERROR && i < parser->problem_offset && i < state->file->source->text.length; i++)
        line += state->file->source->text.start[i] == '\n';
    place at = {state->file->source, (uint32_t)line + 1};
    finding *found =
        report(state->file->diags, CODE_BAD_YAML, at, "%s%s%s", parser->problem ? parser->problem : "not YAML",
               parser->context ? " " : "", parser->context ? parser->context : "");
    if (cvc_text_starts_with(source_line(state->memory, at), "\t"))
        with_cure(state->file->diags, found, "YAML is indented with spaces, never with tabs");
}

static bool advance(builder *state)
{
    yaml_event_delete(&state->event);
    if (!state->failed && !yaml_parser_parse(&state->parser, &state->event)) {
        if (state->parser.error == YAML_MEMORY_ERROR)
            out_of_memory();
        report_parser_error(state);
        state->failed = true;
    }
    return !state->failed;
}

static void read_alias(builder *state, node *item)
{
    const anchor *known = map_get(&state->anchors, (const char *)state->event.data.alias.anchor);
    state->failed = !known || state->aliased_nodes + known->size > MAX_ALIAS_EXPANSION;
    if (!known) {
        report(state->file->diags, CODE_BAD_YAML, event_place(state), "no finished anchor is named '%s'",
               state->event.data.alias.anchor);
    } else if (state->failed) {
        report(state->file->diags, CODE_LIMIT, event_place(state), "aliases expand to more than the limit of %d nodes",
               MAX_ALIAS_EXPANSION);
    } else {
        *item =
            (node){item->key, known->target->text, known->target->first_child, NULL, item->line, known->target->kind};
        state->nodes += known->size;
        state->aliased_nodes += known->size;
    }
}

static void read_scalar(builder *state, node *item)
{
    cvc_slice text = cvc_slice_at((const char *)state->event.data.scalar.value, state->event.data.scalar.length);
    item->text = arena_copy(state->memory, text);
    if (strlen(item->text) < text.length) {
        with_cure(state->file->diags,
                  report(state->file->diags, CODE_BAD_YAML, event_place(state),
                         "an escape after '%s' stands for a NUL character, which text cannot hold",
                         clipped(state->memory, item->text, 60)),
                  "for a backslash, write \\\\ or use single quotes");
        state->failed = true;
    }
    bool is_null = !item->text[0] || strcmp(item->text, "~") == 0 || strcmp(item->text, "null") == 0;
    item->kind = is_null && state->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? NODE_EMPTY : NODE_SCALAR;
}

static const node *earlier_twin(builder *state, const node *parent, node *item, size_t index, map *seen)
{
    if (index < FEW_KEYS) {
        const node *first = node_child(parent, item->key);
        return first == item ? NULL : first;
    }
    for (node *earlier = parent->first_child; index == FEW_KEYS && earlier != item; earlier = earlier->next)
        map_put(state->memory, seen, earlier->key, earlier);
    map_slot *slot = map_insert(state->memory, seen, cvc_slice_of(item->key));
    const node *twin = slot->pointer;
    slot->pointer = item;
    return twin;
}

static finding *report_twin(builder *state, const node *item, const node *twin)
{
    finding *found =
        report(state->file->diags, CODE_BAD_YAML, node_place(state->file, item), "'%s' is given twice", item->key);
    return with_other(found, node_place(state->file, twin), "first given here");
}

/* Adds the entries of the maps under `<<` that `parent` lacks. */
static void merge_into(builder *state, node *parent, const node *merged)
{
    map present = {0};
    node **tail = &parent->first_child;
    for (; *tail; tail = &(*tail)->next)
        map_put(state->memory, &present, (*tail)->key, *tail);
    for (const node *from = merged->kind == NODE_LIST ? merged->first_child : merged; from; from = from->next) {
        for (const node *item = map_items(state->file, from); item; item = item->next) {
            if (map_get(&present, item->key))
                continue;
            *tail = NEW(state->memory, node);
            **tail = *item;
            map_put(state->memory, &present, item->key, *tail);
            tail = &(*tail)->next;
            *tail = NULL;
        }
    }
}

static node *read_node(builder *state, const char *key, uint32_t line, int depth);

static void read_children(builder *state, node *parent, int depth)
{
    if (depth >= MAX_NESTING) {
        report(state->file->diags, CODE_LIMIT, event_place(state), "the YAML nests deeper than the limit of %d levels",
               MAX_NESTING);
        state->failed = true;
    }
    map seen = {0};
    const node *merged = NULL;
    node **tail = &parent->first_child;
    for (size_t index = 0; advance(state) && state->event.type != YAML_MAPPING_END_EVENT &&
                           state->event.type != YAML_SEQUENCE_END_EVENT;) {
        node key = {.text = parent->key, .line = event_place(state).line};
        if (parent->kind == NODE_MAP && state->event.type != YAML_SCALAR_EVENT) {
            report(state->file->diags, CODE_BAD_YAML, event_place(state), "a key must be plain text");
            state->failed = true;
        } else if (parent->kind == NODE_MAP) {
            read_scalar(state, &key);
            advance(state);
        }
        node *item = read_node(state, key.text, key.line, depth + 1);
        if (parent->kind == NODE_MAP && strcmp(key.text, "<<") == 0) {
            if (merged)
                with_cure(state->file->diags, report_twin(state, item, merged),
                          "merge several maps with <<: [*first, *second]");
            merged = item;
            continue;
        }
        *tail = item;
        tail = &item->next;
        const node *twin =
            parent->kind == NODE_MAP && !state->failed ? earlier_twin(state, parent, item, index++, &seen) : NULL;
        if (twin)
            report_twin(state, item, twin);
    }
    if (merged && !state->failed)
        merge_into(state, parent, merged);
}

static node *read_node(builder *state, const char *key, uint32_t line, int depth)
{
    node *item = NEW(state->memory, node);
    *item = (node){.key = key, .text = "", .line = line};
    if (state->failed)
        return item;
    if (state->event.type == YAML_ALIAS_EVENT) {
        read_alias(state, item);
        return item;
    }

    /* The anchor is the first member of all three kinds of event. */
    const char *name = (const char *)state->event.data.scalar.anchor;
    name = copy_text(state->memory, name);
    size_t nodes_before = state->nodes++;
    if (state->event.type == YAML_SCALAR_EVENT) {
        read_scalar(state, item);
    } else {
        item->kind = state->event.type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
        read_children(state, item, depth);
    }
    if (name) {
        anchor *known = NEW(state->memory, anchor);
        *known = (anchor){item, state->nodes - nodes_before};
        map_put(state->memory, &state->anchors, name, known);
    }
    return item;
}

yaml_file read_yaml(session *run, const char *path)
{
    return parse_yaml(run, read_source(run, path, DECODE_AS_MEANT, NULL));
}

static void delete_parser(void *user)
{
    builder *state = user;
    yaml_event_delete(&state->event);
    yaml_parser_delete(&state->parser);
}

yaml_file parse_yaml(session *run, source *text)
{
    yaml_file file = {&run->diags, text, NULL};
    builder state = {.file = &file, .memory = &run->arena, .anchors.exact = true};
    if (!file.source)
        return file;
    if (!yaml_parser_initialize(&state.parser))
        out_of_memory();
    hold(&state, delete_parser);
    yaml_parser_set_input_string(&state.parser, (const unsigned char *)file.source->text.start,
                                 file.source->text.length);

    const node *root = NULL;
    while (advance(&state) && state.event.type != YAML_STREAM_END_EVENT) {
        if (state.event.type != YAML_DOCUMENT_START_EVENT || !advance(&state))
            continue;
        const node *document = read_node(&state, "the file", event_place(&state).line, 0);
        if (root && document->kind != NODE_EMPTY)
            report(&run->diags, CODE_BAD_YAML, node_place(&file, document),
                   "a second YAML document starts here; only one is read");
        root = root ? root : document;
    }
    release_held(&state);
    if (!state.failed)
        file.root = root ? root : NEW(&run->arena, node);
    return file;
}

const node *node_child(const node *parent, const char *key)
{
    for (const node *item = parent->first_child; item; item = item->next)
        if (same_name(item->key, key))
            return item;
    return NULL;
}

static bool has_kind(const yaml_file *file, const node *item, node_kind kind)
{
    static const char *const shapes[] = {"empty", "a single value", "a list", "a map of keys to values"};
    if (item && item->kind != kind && item->kind != NODE_EMPTY)
        report(file->diags, CODE_BAD_YAML, node_place(file, item), "%s must be %s, not %s", item->key, shapes[kind],
               shapes[item->kind]);
    return item && item->kind == kind;
}

const node *map_items(const yaml_file *file, const node *item)
{
    return has_kind(file, item, NODE_MAP) ? item->first_child : NULL;
}

const node *list_items(const yaml_file *file, const node *item)
{
    if (item && item->kind == NODE_SCALAR) {
        node *only = NEW(file->diags->memory, node);
        *only = *item;
        only->next = NULL;
        return only;
    }
    return has_kind(file, item, NODE_LIST) ? item->first_child : NULL;
}

const char *node_text(const yaml_file *file, const node *item)
{
    return has_kind(file, item, NODE_SCALAR) ? item->text : NULL;
}

bool node_bool(const yaml_file *file, const node *item)
{
    const char *text = node_text(file, item);
    const char *word = text ? cvc_value_of_word(cvc_slice_of(text)) : "0";
    if (!word)
        report(file->diags, CODE_BAD_YAML, node_place(file, item), "%s must be true or false, not '%s'", item->key,
               text);
    return word && *word == '1';
}

const char *node_number(const yaml_file *file, const node *item)
{
    const char *text = node_text(file, item);
    if (!text || cvc_value_fits(cvc_slice_of(text), CVC_TYPE_FLOAT))
        return text;
    report(file->diags, CODE_BAD_YAML, node_place(file, item), "%s must be a number, not '%s'", item->key, text);
    return NULL;
}

static size_t index_of(const char *text, const char *const *choices, size_t count)
{
    size_t index = 0;
    while (index < count && !same_name(text, choices[index]))
        index++;
    return index;
}

static const char *hint(arena *memory, const char *text, const char *const *choices, size_t count)
{
    const char *nearest = nearest_name(text, choices, count);
    name_list all = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(memory, all, choices[i]);
    return nearest ? did_you_mean(memory, nearest)
                   : arena_format(memory, "; there are %s", join_names(memory, &all, count));
}

size_t node_choice(const yaml_file *file, const node *item, const char *const *choices, size_t count, size_t fallback)
{
    const char *text = node_text(file, item);
    size_t index = text ? index_of(text, choices, count) : count;
    if (text && index == count)
        report(file->diags, CODE_BAD_YAML, node_place(file, item), "%s cannot be '%s'%s", item->key, text,
               hint(file->diags->memory, text, choices, count));
    return index < count ? index : fallback;
}

void read_fields(const yaml_file *file, const node *item, const char *const *keys, size_t count, const node **fields)
{
    for (size_t i = 0; i < count; i++)
        fields[i] = NULL;
    for (const node *field = map_items(file, item); field; field = field->next) {
        size_t index = index_of(field->key, keys, count);
        if (index < count) {
            fields[index] = field;
            continue;
        }
        finding *found = report(file->diags, CODE_UNKNOWN_KEY, node_place(file, field), "unknown key '%s'%s",
                                field->key, hint(file->diags->memory, field->key, keys, count));
        if (field->kind == NODE_EMPTY && strchr(field->key, ' '))
            with_cure(file->diags, found, "inside { }, text that holds a comma needs quotes");
    }
}

name_list node_names(const yaml_file *file, const node *item, bool ignores_case)
{
    name_list names = {0};
    map seen = {.exact = !ignores_case};
    for (const node *element = list_items(file, item); element; element = element->next) {
        const char *text = node_text(file, element);
        if (element->kind == NODE_EMPTY || (text && !*text))
            report(file->diags, CODE_BAD_YAML, node_place(file, element), "%s has an empty item", item->key);
        else if (text && !map_add(file->diags->memory, &seen, text))
            report(file->diags, CODE_BAD_YAML, node_place(file, element), "%s has '%s' twice", item->key, text);
        else if (text)
            PUSH(file->diags->memory, names, text);
    }
    return names;
}
