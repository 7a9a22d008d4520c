/* Decoding, lines, traps and merging. The input's length picks the dialect, so that every seed is a plain ini file. */
#include "ini/config.h"
#include "support.h"

static relevance relevance_of(const void *user, const char *section)
{
    (void)user;
    return (relevance)(strlen(section) % (ALL_KEYS_MATTER + 1));
}

static void merge(sandbox *box, const ini_file *file)
{
    config *merged = config_new(box->memory, "Engine");
    config_add_file(merged, file, MERGE_LAYER);
    config_add_file(merged, file, MERGE_LAYER);
    config_add_file(merged, file, MERGE_SAVED);
    EACH(ini_section *, item, merged->sections) {
        const ini_section *section = config_merge(merged, *item);
        REQUIRE(config_section(merged, section->name) == section);
        EACH(const ini_record *const, entry, section->entries) {
            REQUIRE((*entry)->fate == FATE_LIVE && section_last(section, (*entry)->key) != NULL);
            touch((*entry)->value);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const dialect *chosen[] = {&DIALECTS[0], &DIALECTS[1 + size % (DIALECT_COUNT - 1)]};
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        sandbox box;
        sandbox_start(&box, data, size, chosen[i]->reads_as_meant ? DECODE_AS_MEANT : DECODE_AS_UNREAL);
        ini_options options = {.dialect = chosen[i], .is_raw = size % 7 == 0, .relevance_of = relevance_of};
        const ini_file *file = parse_ini(&box.run.diags, box.file, &options);
        if (file)
            merge(&box, file);
        sandbox_end(&box);
    }
    return 0;
}
