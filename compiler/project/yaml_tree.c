#include "project/yaml_tree.h"

#include "base/caps.h"
#include "value.h"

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

static place event_place(const builder *b)
{
    return (place){b->file->source, (uint32_t)b->event.start_mark.line + 1};
}

static void report_parser_error(builder *b)
{
    const yaml_parser_t *parser = &b->parser;
    size_t line = parser->problem_mark.line;
    for (size_t i = 0;
         parser->error == YAML_READER_ERROR && i < parser->problem_offset && i < b->file->source->text.length; i++)
        line += b->file->source->text.start[i] == '\n';
    place at = {b->file->source, (uint32_t)line + 1};
    finding *found = report(b->file->diags, CODE_BAD_YAML, at, "%s%s%s", parser->problem ? parser->problem : "not YAML",
                            parser->context ? " " : "", parser->context ? parser->context : "");
    if (cvc_text_starts_with(source_line(b->memory, at), "\t"))
        with_cure(b->file->diags, found, "YAML is indented with spaces, never with tabs");
}

static bool advance(builder *b)
{
    yaml_event_delete(&b->event);
    if (!b->failed && !yaml_parser_parse(&b->parser, &b->event)) {
        if (b->parser.error == YAML_MEMORY_ERROR)
            out_of_memory();
        report_parser_error(b);
        b->failed = true;
    }
    return !b->failed;
}

static void read_alias(builder *b, node *item)
{
    const anchor *known = map_get(&b->anchors, (const char *)b->event.data.alias.anchor);
    b->failed = !known || b->aliased_nodes + known->size > MAX_ALIAS_EXPANSION;
    if (!known) {
        report(b->file->diags, CODE_BAD_YAML, event_place(b), "no finished anchor is named '%s'",
               b->event.data.alias.anchor);
    } else if (b->failed) {
        report(b->file->diags, CODE_LIMIT, event_place(b), "aliases expand to more than the limit of %d nodes",
               MAX_ALIAS_EXPANSION);
    } else {
        *item =
            (node){item->key, known->target->text, known->target->first_child, NULL, item->line, known->target->kind};
        b->nodes += known->size;
        b->aliased_nodes += known->size;
    }
}

static void read_scalar(builder *b, node *item)
{
    cvc_slice text = cvc_slice_at((const char *)b->event.data.scalar.value, b->event.data.scalar.length);
    item->text = arena_copy(b->memory, text);
    if (strlen(item->text) < text.length) {
        with_cure(b->file->diags,
                  report(b->file->diags, CODE_BAD_YAML, event_place(b),
                         "an escape after '%s' stands for a NUL character, which text cannot hold",
                         clipped(b->memory, item->text, 60)),
                  "for a backslash, write \\\\ or use single quotes");
        b->failed = true;
    }
    bool is_null = !item->text[0] || strcmp(item->text, "~") == 0 || strcmp(item->text, "null") == 0;
    item->kind = is_null && b->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? NODE_EMPTY : NODE_SCALAR;
}

static const node *earlier_twin(builder *b, const node *parent, node *item, size_t index, map *seen)
{
    if (index < FEW_KEYS) {
        const node *first = node_child(parent, item->key);
        return first == item ? NULL : first;
    }
    for (node *earlier = parent->first_child; index == FEW_KEYS && earlier != item; earlier = earlier->next)
        map_put(b->memory, seen, earlier->key, earlier);
    map_slot *slot = map_insert(b->memory, seen, cvc_slice_of(item->key));
    const node *twin = slot->pointer;
    slot->pointer = item;
    return twin;
}

static finding *report_twin(builder *b, const node *item, const node *twin)
{
    finding *found = report(b->file->diags, CODE_BAD_YAML, node_place(b->file, item), "'%s' is given twice", item->key);
    return with_other(found, node_place(b->file, twin), "first given here");
}

/* Adds the entries of the maps under `<<` that `parent` lacks. */
static void merge_into(builder *b, node *parent, const node *merged)
{
    map present = {0};
    node **tail = &parent->first_child;
    for (; *tail; tail = &(*tail)->next)
        map_put(b->memory, &present, (*tail)->key, *tail);
    for (const node *from = merged->kind == NODE_LIST ? merged->first_child : merged; from; from = from->next) {
        for (const node *item = map_items(b->file, from); item; item = item->next) {
            if (map_get(&present, item->key))
                continue;
            *tail = NEW(b->memory, node);
            **tail = *item;
            map_put(b->memory, &present, item->key, *tail);
            tail = &(*tail)->next;
            *tail = NULL;
        }
    }
}

static node *read_node(builder *b, const char *key, uint32_t line, int depth);

static void read_children(builder *b, node *parent, int depth)
{
    if (depth >= MAX_NESTING) {
        report(b->file->diags, CODE_LIMIT, event_place(b), "the YAML nests deeper than the limit of %d levels",
               MAX_NESTING);
        b->failed = true;
    }
    map seen = {0};
    const node *merged = NULL;
    node **tail = &parent->first_child;
    for (size_t index = 0;
         advance(b) && b->event.type != YAML_MAPPING_END_EVENT && b->event.type != YAML_SEQUENCE_END_EVENT;) {
        node key = {.text = parent->key, .line = event_place(b).line};
        if (parent->kind == NODE_MAP && b->event.type != YAML_SCALAR_EVENT) {
            report(b->file->diags, CODE_BAD_YAML, event_place(b), "a key must be plain text");
            b->failed = true;
        } else if (parent->kind == NODE_MAP) {
            read_scalar(b, &key);
            advance(b);
        }
        node *item = read_node(b, key.text, key.line, depth + 1);
        if (parent->kind == NODE_MAP && strcmp(key.text, "<<") == 0) {
            if (merged)
                with_cure(b->file->diags, report_twin(b, item, merged),
                          "merge several maps with <<: [*first, *second]");
            merged = item;
            continue;
        }
        *tail = item;
        tail = &item->next;
        const node *twin =
            parent->kind == NODE_MAP && !b->failed ? earlier_twin(b, parent, item, index++, &seen) : NULL;
        if (twin)
            report_twin(b, item, twin);
    }
    if (merged && !b->failed)
        merge_into(b, parent, merged);
}

static node *read_node(builder *b, const char *key, uint32_t line, int depth)
{
    node *item = NEW(b->memory, node);
    *item = (node){.key = key, .text = "", .line = line};
    if (b->failed)
        return item;
    if (b->event.type == YAML_ALIAS_EVENT) {
        read_alias(b, item);
        return item;
    }

    /* The anchor is the first member of all three kinds of event. */
    const char *name = (const char *)b->event.data.scalar.anchor;
    name = name ? arena_copy(b->memory, cvc_slice_of(name)) : NULL;
    size_t nodes_before = b->nodes++;
    if (b->event.type == YAML_SCALAR_EVENT) {
        read_scalar(b, item);
    } else {
        item->kind = b->event.type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
        read_children(b, item, depth);
    }
    if (name) {
        anchor *known = NEW(b->memory, anchor);
        *known = (anchor){item, b->nodes - nodes_before};
        map_put(b->memory, &b->anchors, name, known);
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
    builder b = {.file = &file, .memory = &run->arena, .anchors.exact = true};
    if (!file.source)
        return file;
    if (!yaml_parser_initialize(&b.parser))
        out_of_memory();
    hold(&b, delete_parser);
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)file.source->text.start, file.source->text.length);

    const node *root = NULL;
    while (advance(&b) && b.event.type != YAML_STREAM_END_EVENT) {
        if (b.event.type != YAML_DOCUMENT_START_EVENT || !advance(&b))
            continue;
        const node *document = read_node(&b, "the file", event_place(&b).line, 0);
        if (root && document->kind != NODE_EMPTY)
            report(&run->diags, CODE_BAD_YAML, node_place(&file, document),
                   "a second YAML document starts here; only one is read");
        root = root ? root : document;
    }
    release_held(&b);
    if (!b.failed)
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
