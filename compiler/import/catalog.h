/* What several sources say about cvars, and the one schema that they add up to. */
#ifndef CVARC_CATALOG_H
#define CVARC_CATALOG_H

#include "import/import.h"
#include "syntax/dump.h"

/* Weakest first. */
typedef enum witness { WITNESS_LOG, WITNESS_HELP_PAGE, WITNESS_PLAIN_DUMP, WITNESS_CODE, WITNESS_TYPED_DUMP } witness;

typedef struct declaration {
    schema_entry entry;
    witness from;
    size_t order;
} declaration;

typedef struct renaming {
    const char *old_name, *new_name;
} renaming;

typedef struct catalog {
    diagnostics *diags;
    VECTOR(declaration) declarations;
    VECTOR(renaming) renamings;
} catalog;

/* Copies the entry's texts. */
void declare(catalog *into, witness from, schema_entry entry);

/* The new name is declared too, with nothing known of it. */
void declare_former_name(catalog *into, const char *old_name, const char *new_name, place at);

/* Each reports what is malformed. */
void import_dump(catalog *into, source *file);
void import_code(catalog *into, source *file);
void import_help_page(catalog *into, source *file);

/* False if the file names no cvar as a boot log would. */
bool import_log(catalog *into, source *file);

/* One entry a name, sorted, and each one that a schema may hold. A field comes from the best source that knows it;
 * where sources of one kind disagree, that kind does not know it. */
imported_cvars merge_catalog(catalog *all);

#endif
