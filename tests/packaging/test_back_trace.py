"""A crash reporter's back-trace, taken inside a callback of a Release runtime."""

from harness import ROOT, Case
from toolchain import JOBS, tool

GAME = """
    #include <cvarc/cvar.h>
    #include <execinfo.h>

    static void print_back_trace(cvc_registry *registry, cvc_var *var, void *user)
    {
        void *frames[64];
        backtrace_symbols_fd(frames, backtrace(frames, 64), 1);
    }

    int main(void)
    {
        cvc_registry *registry;
        cvc_var *var;
        return cvc_create(NULL, &registry) ||
               cvc_register(registry, &(cvc_var_desc){.name = "r.A", .type = CVC_TYPE_INT}, &var) ||
               cvc_set_callback(registry, var, print_back_trace, NULL) ||
               cvc_set_int(registry, var, 1, CVC_BY_CODE, 0);
    }
"""


class BackTrace(Case):
    def back_trace(self, *options):
        folder = self.tree({"game.c": GAME}).folder
        tool("cmake", "-S", ROOT, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", "-DCVARC_BUILD_COMPILER=OFF", *options)
        tool("cmake", "--build", folder, "-j", JOBS)
        tool("cc", "-rdynamic", f"-I{ROOT}/runtime/include", "game.c", "runtime/libcvarc.a", "-o", "game", cwd=folder)
        return tool(folder / "game")

    def test_reaches_the_game_by_default(self):
        self.assertIn("(main+", self.back_trace())

    def test_stops_at_the_runtime_without_unwind_tables(self):
        frames = self.back_trace("-DCVARC_UNWIND_TABLES=OFF")
        self.assertIn("game(", frames)
        self.assertNotIn("(main+", frames)
