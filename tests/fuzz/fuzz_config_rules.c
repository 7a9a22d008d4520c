/* Android's configrules.txt. */
#include "project/config_rules.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox box;
    sandbox_start(&box, data, size, DECODE_AS_MEANT);
    rule_variables variables = variables_of_script(box.memory, box.file);
    EACH(const rule_variable, variable, variables) {
        touch(variable->name);
        REQUIRE(source_line(box.memory, variable->at).length > 0);
    }
    sandbox_end(&box);
    return 0;
}
