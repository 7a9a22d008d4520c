/* The C++ scanner and the help page's. Whatever they find must make a schema that reads back. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_MEANT);
    catalog found = {.diags = &box.run.diags};
    import_code(&found, box.file);
    import_help_page(&found, box.file);
    require_readable_schema(&box, &found);
    sandbox_end(&box);
    return 0;
}
