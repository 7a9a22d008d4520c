#include "syntax/struct_value.h"

#include "base/caps.h"
#include "syntax/lines.h"

typedef struct parser {
    arena *memory;
    char *at; /* In a copy, which quoted text is decoded over. */
    const char *problem;
} parser;

static bool parse_item(parser *p, struct_value *item, int depth);

static void skip_blanks(parser *p)
{
    while (cvc_text_is_space(*p->at))
        p->at++;
}

static bool fail(parser *p, const char *problem)
{
    p->problem = problem;
    return false;
}

/* children: '(' [item {',' item} [',']] ')' */
static bool parse_children(parser *p, struct_value *parent, int depth)
{
    if (depth >= MAX_NESTING)
        return fail(p, arena_format(p->memory, "parentheses nest deeper than the limit of %d levels", MAX_NESTING));
    p->at++;
    for (struct_value **link = &parent->first_child; skip_blanks(p), *p->at != ')'; link = &(*link)->next) {
        if (!*p->at)
            return fail(p, "a ')' is missing");
        *link = NEW(p->memory, struct_value);
        if (!parse_item(p, *link, depth + 1))
            return false;
        skip_blanks(p);
        if (*p->at && *p->at != ',' && *p->at != ')')
            return fail(p, arena_format(p->memory, "expected ',' or ')' before '%.20s'", p->at));
        p->at += *p->at == ',';
    }
    p->at++;
    return true;
}

/* item: [name '='] (children | quoted text | bare text) */
static bool parse_item(parser *p, struct_value *item, int depth)
{
    size_t length = strcspn(p->at, "=,()\"");
    item->name = "";
    if (p->at[length] == '=') {
        item->name = arena_copy(p->memory, cvc_text_trim(cvc_slice_at(p->at, length)));
        p->at += length + 1;
        skip_blanks(p);
    }
    if (*p->at == '(')
        return parse_children(p, item, depth);
    if (*p->at == '"') {
        item->text = p->at + 1;
        p->at = unescape_quoted(p->at + 1, &length);
        return true;
    }
    length = strcspn(p->at, ",)");
    item->text = arena_copy(p->memory, cvc_text_trim(cvc_slice_at(p->at, length)));
    p->at += length;
    return true;
}

const struct_value *parse_struct_value(arena *memory, const char *text, const char **problem)
{
    parser p = {memory, arena_copy(memory, cvc_slice_of(text)), "it does not start with '('"};
    struct_value *root = NEW(memory, struct_value);
    root->name = "";
    /* As in the engine, whatever follows the closing parenthesis is ignored. */
    bool ok = *p.at == '(' && parse_children(&p, root, 0);
    *problem = p.problem;
    return ok ? root : NULL;
}
