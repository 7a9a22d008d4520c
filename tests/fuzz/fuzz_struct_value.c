#include "support.h"
#include "syntax/struct_value.h"

static void read_values(const struct_value *item)
{
    for (; item; item = item->next) {
        REQUIRE(item->name != NULL && (!item->text || !item->first_child));
        touch(item->name);
        touch(item->text);
        read_values(item->first_child);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_UNREAL);
    const char *problem = NULL;
    const struct_value *root = parse_struct_value(box.memory, box.text, &problem);
    REQUIRE(root || problem);
    read_values(root);
    sandbox_end(&box);
    return 0;
}
