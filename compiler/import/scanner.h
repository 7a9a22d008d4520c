/* What the readers of C and C++ declarations share: a file's constants and variables, and lists of arguments. */
#ifndef CVARC_SCANNER_H
#define CVARC_SCANNER_H

#include "import/catalog.h"
#include "import/named_texts.h"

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

#endif
