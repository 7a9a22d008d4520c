/* A YAML file as a tree, and typed access that reports what is wrong with it. */
#ifndef CVARC_YAML_TREE_H
#define CVARC_YAML_TREE_H

#include "base/files.h"

typedef enum node_kind { NODE_EMPTY, NODE_SCALAR, NODE_LIST, NODE_MAP } node_kind;

typedef struct node {
    const char *key;  /* In a map. Otherwise the key of the list that holds it. */
    const char *text; /* Of a scalar; otherwise empty. */
    struct node *first_child, *next;
    uint32_t line;
    node_kind kind;
} node;

typedef struct yaml_file {
    diagnostics *diags;
    source *source;
    const node *root; /* NULL if the file could not be read. */
} yaml_file;

/* Aliases and merge keys are expanded. A repeated key is an error. */
yaml_file read_yaml(session *run, const char *path);
yaml_file parse_yaml(session *run, source *text);

place node_place(const yaml_file *file, const node *item);
const node *node_child(const node *parent, const char *key);

/* Each of these reports a node of another shape, and then returns nothing: NULL, false or `fallback`.
 * An absent or empty node gives nothing without a report. */
const node *map_items(const yaml_file *file, const node *item);
const char *node_text(const yaml_file *file, const node *item);
bool node_bool(const yaml_file *file, const node *item);
const char *node_number(const yaml_file *file, const node *item);

/* The first item of a list, or a lone scalar as a list of one. */
const node *list_items(const yaml_file *file, const node *item);

/* The texts of such a list. One that is empty or repeated is an error; `ignores_case` says what counts as a repeat. */
name_list node_names(const yaml_file *file, const node *item, bool ignores_case);

/* The index of the node's text among `choices`. */
size_t node_choice(const yaml_file *file, const node *item, const char *const *choices, size_t count, size_t fallback);

/* Checks that `item` is a map with no keys but these, and gives the node of each, or NULL. */
void read_fields(const yaml_file *file, const node *item, const char *const *keys, size_t count, const node **fields);

#endif
