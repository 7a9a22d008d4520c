// Usage: bench, bench BLOB, or bench SOURCE PLATFORM [ENGINE DIALECT]. run.py calls each and prints the ratios.
#include "race.h"
#include "work.h"

namespace
{

void race_tree(workload *w)
{
    race({{"bake", [w] { bake_tree(w); }},
          {"check", [w] { check_tree(w); }},
          {"scan", [w] { scan_tree(w); }},
          {"descriptors", [w] { read_descriptors(w); }}},
         31, 1);

    auto reset = [w] { reset_boots(w); };
    auto register_and_boot = [w] {
        register_ours(w);
        boot_ours(w);
    };
    auto register_and_boot_peer = [w] {
        register_peer(w);
        boot_peer(w);
    };
    auto reset_and_register = [w] {
        reset_boots(w);
        register_ours(w);
    };
    race({{"boot", [w] { boot_ours(w); }, reset_and_register},
          {"boot_peer", [w] { boot_peer(w); }, reset},
          {"full_boot", register_and_boot, reset},
          {"full_boot_peer", register_and_boot_peer, reset}},
         101, 1);
}

} // namespace

int main(int argc, char **argv)
{
    if (argc == 2) {
        race_states(argv[1]);
        return 0;
    }
    if (argc < 3) {
        race_variables();
        return 0;
    }
    workload *w = load_workload(argv[1], argc > 4 ? argv[3] : nullptr, argc > 4 ? argv[4] : nullptr, argv[2]);
    race_tree(w);
    free_workload(w);
    return 0;
}
