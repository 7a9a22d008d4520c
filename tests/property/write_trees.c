/* Writes generated trees for the tests in Python: FOLDER/<dialect>-<n> and FOLDER/shipped-<n>, for each n below COUNT.
 */
#include "tree_generator.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    session run;
    session_start(&run);
    for (unsigned long number = 0; number < strtoul(argv[2], NULL, 10); number++) {
        const dialect *rules = &DIALECTS[number % DIALECT_COUNT];
        uint64_t seed = number;
        generate_tree(&run, arena_format(&run.arena, "%s/%s-%lu", argv[1], rules->name, number), rules, &seed);
        generate_shipped_tree(&run, arena_format(&run.arena, "%s/shipped-%lu", argv[1], number), &seed);
    }
    session_end(&run);
    return 0;
}
