/* What the libFuzzer targets share. */
#ifndef CVARC_FUZZ_SUPPORT_H
#define CVARC_FUZZ_SUPPORT_H

#include "boot/trace.h"
#include "cvarc/cvar.h"
#include "import/catalog.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the run, as a crash, if a promise is broken. */
#define REQUIRE(condition) ((condition) ? (void)0 : broken_promise(#condition, __FILE__, __LINE__))
_Noreturn void broken_promise(const char *condition, const char *file, int line);

/* Reads all of a text, so that the sanitizer sees one that is not ended. It may be NULL. */
void touch(const char *text);

/* The input with a NUL after it, in a block of exactly that size. Free it. */
char *text_of(const uint8_t *data, size_t size);

/* A session with the input as a decoded file. It must not move. */
typedef struct sandbox {
    session run;
    arena *memory;
    char *bytes, *text;
    source *file;
} sandbox;

void sandbox_start(sandbox *box, const uint8_t *data, size_t size, decoding how);
void sandbox_end(sandbox *box);

extern const char *const SAMPLE_FOLDER;

/* The sample tree's model in an Unreal dialect, and the boot of its profile Phone. */
const model *sample_model(sandbox *box, const char *dialect_name);
trace *sample_boot(const model *m);

/* Requires that the merged catalog, written as YAML, reads back as the same schema. */
void require_readable_schema(sandbox *box, catalog *found);

/* A registry with a variable of each kind and the sample tree's blob. */
cvc_registry *sample_registry(void);

/* Reads every variable, with each of its layers, and every group. */
void read_registry(const cvc_registry *registry);

#endif
