/* A recursive descent over the text of one value, with a limit on its depth. */
#include "syntax/struct_value.h"

#include "base/caps.h"
#include "syntax/lines.h"

typedef struct parser {
    arena *memory;
    char *at; /* In a copy, which quoted text is decoded over. */
    const char *problem;
} parser;

static bool parse_item(parser *reader, struct_value *item, int depth);

static void pass_spaces(parser *reader)
{
    while (cvc_text_is_space(*reader->at))
        reader->at++;
}

static bool fail(parser *reader, const char *problem)
{
    reader->problem = problem;
    return false;
}

/* children: '(' [item {',' item} [',']] ')' */
static bool parse_children(parser *reader, struct_value *parent, int depth)
{
    if (depth >= MAX_NESTING)
        return fail(reader,
                    arena_format(reader->memory, "parentheses nest deeper than the limit of %d levels", MAX_NESTING));
    reader->at++;
    for (struct_value **link = &parent->first_child; pass_spaces(reader), *reader->at != ')'; link = &(*link)->next) {
        if (!*reader->at)
            return fail(reader, "a ')' is missing");
        *link = NEW(reader->memory, struct_value);
        if (!parse_item(reader, *link, depth + 1))
            return false;
        pass_spaces(reader);
        if (*reader->at && *reader->at != ',' && *reader->at != ')')
            return fail(reader, arena_format(reader->memory, "expected ',' or ')' before '%.20s'", reader->at));
        reader->at += *reader->at == ',';
    }
    reader->at++;
    return true;
}

/* item: [name '='] (children | quoted text | bare text) */
static bool parse_item(parser *reader, struct_value *item, int depth)
{
    size_t length = strcspn(reader->at, "=,()\"");
    item->name = "";
    if (reader->at[length] == '=') {
        item->name = arena_copy(reader->memory, cvc_text_trim(cvc_slice_at(reader->at, length)));
        reader->at += length + 1;
        pass_spaces(reader);
    }
    if (*reader->at == '(')
        return parse_children(reader, item, depth);
    if (*reader->at == '"') {
        item->text = reader->at + 1;
        reader->at = unescape_quoted(reader->at + 1);
        return true;
    }
    length = strcspn(reader->at, ",)");
    item->text = arena_copy(reader->memory, cvc_text_trim(cvc_slice_at(reader->at, length)));
    reader->at += length;
    return true;
}

const struct_value *parse_struct_value(arena *memory, const char *text, const char **problem)
{
    parser reader = {memory, copy_text(memory, text), "it does not start with '('"};
    struct_value *root = NEW(memory, struct_value);
    root->name = "";
    /* As in the engine, whatever follows the closing parenthesis is ignored. */
    bool ok = *reader.at == '(' && parse_children(&reader, root, 0);
    *problem = reader.problem;
    return ok ? root : NULL;
}
