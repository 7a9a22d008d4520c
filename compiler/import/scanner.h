/* Reading declarations from C and C++ sources, without compiling them. */
#ifndef CVARC_IMPORT_SCANNER_H
#define CVARC_IMPORT_SCANNER_H

#include "base/findings/diagnostics.h"
#include "import/catalog.h"

/* ---- Tokens, without comments, `#if 0` blocks, or any directive but the conditionals ---- */

typedef enum token_kind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING, /* The text is what lies between the quotes, with its escapes. */
    TOKEN_RAW_STRING,
    TOKEN_CHARACTER,
    TOKEN_MARK, /* One character of punctuation, or `::`. */
    TOKEN_IF,
    TOKEN_ELIF,
    TOKEN_ELSE,
    TOKEN_ENDIF
} token_kind;

typedef struct token {
    cvc_slice text;
    token_kind kind;
    uint32_t line;
    uint32_t span; /* From an opening bracket to the one that closes it; otherwise 0. */
} token;

/* An array in `memory` with a TOKEN_END after the last token, and another before the first. */
const token *tokenize(arena *memory, diagnostics *diags, source *file);

/* Of a word or a mark. Case matters. */
bool token_is(const token *item, const char *text);

/* The last word of "A::B::C", or NULL. */
const token *qualified_name(const token *at);

/* Appends the text that a string token stands for. */
void add_string_token(buffer *out, const token *item);

/* ---- The few expressions whose value is plain from their tokens ---- */

/* The outermost tokens of an expression. A bracket stands for all that it encloses. */
typedef VECTOR(const token *) expression;

typedef struct constant {
    cvc_type type;    /* CVC_TYPE_UNKNOWN if it is no literal. */
    const char *text; /* NULL if the value is unknown. */
} constant;

/* The tokens between a bracket and its partner. */
expression enclosed_by(arena *memory, const token *bracket);

/* What follows a declared name: "= value", "{value}" or "(value)". Empty if it is too long for a constant. */
expression initializer_at(arena *memory, const token *at);

/* The last word of an expression that is only "A::B::C", or NULL. A member of some object could be any class's. */
const token *plain_name_of(const token *const *tokens, size_t count);

/* A number, true or false, or adjacent strings in any of their wrappers. */
constant constant_of(arena *memory, const expression *tokens);

/* Its text as a value of `type`, or NULL. */
const char *converted(arena *memory, constant value, cvc_type type);

/* ECVF_ or CVC_FLAG_ names joined by `|`. False for anything else. */
bool flags_of(arena *memory, const expression *tokens, uint32_t *flags);

/* For int32, float, bool, FString and their like. */
cvc_type type_named(const token *name);

/* ---- A file's string constants, such as `const TCHAR* Name = TEXT("r.A");` ---- */

typedef struct named_texts {
    map by_identifier;
} named_texts;

/* Scopes are not followed, so an identifier counts only if all that the file says of it agrees. */
named_texts find_named_texts(arena *memory, const token *tokens);

/* As constant_of, but the expression may also name one of `texts`. */
constant value_of(arena *memory, const named_texts *texts, const expression *tokens);

/* ---- What the readers of declarations share ---- */

typedef struct scanner {
    arena *memory; /* Ends with the file. */
    catalog *into;
    source *file;
    const token *tokens;
    map variables;
    named_texts texts;
} scanner;

typedef VECTOR(expression) argument_list;
typedef VECTOR(argument_list) branch_list;

scanner start_scan(arena *memory, catalog *into, source *file);

/* The type and initial value of the variable that `tokens` name, as far as the file's declarations of it agree. */
constant referenced_value(const scanner *scan, const expression *tokens);

/* What lies inside a bracket, split at its commas: one list for each branch of the conditionals in there.
 * Where those are nested or too many, a list has only its first argument, and says so in `*is_cut`. */
branch_list arguments_by_branch(arena *memory, const token *bracket, bool *is_cut);

void report_unread_name(const scanner *scan, place at);

/* Declares each CVC_VAR and each initialised cvc_var_desc of the file. */
void read_own_forms(scanner *scan);

#endif
