/* C++ as tokens, without comments, `#if 0` blocks, or any directive but the conditionals. */
#ifndef CVARC_TOKENS_H
#define CVARC_TOKENS_H

#include "base/findings/diagnostics.h"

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

#endif
