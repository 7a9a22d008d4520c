/* A table as a spreadsheet saves it, and the same input as a cvar dump, to import and to verify. */
#include "base/csv.h"
#include "support.h"
#include "verify/verify.h"

static bool is_column(const void *user, const char *name)
{
    (void)user;
    return same_name(name, "GpuFamily") || same_name(name, "NAME");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_MEANT);
    csv_rows table = read_csv(&box.run.diags, box.file, is_column, NULL);
    buffer written = {.memory = box.memory};
    EACH(const csv_row, row, table)
        EACH(const char *const, cell, row->cells)
            add_csv_cell(&written, *cell);

    dump_rows rows;
    if (is_dump(box.file) && read_dump(&box.run.diags, box.file, &rows)) {
        catalog found = {.diags = &box.run.diags};
        REQUIRE(verify_dump(sample_boot(sample_model(&box, "ue5.4")), box.file, &rows).compared <= rows.count);
        import_dump(&found, box.file);
        require_readable_schema(&box, &found);
    }
    sandbox_end(&box);
    return 0;
}
