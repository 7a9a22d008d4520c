"""A game's loop in another language, through the shared runtime and nothing but its exported functions."""

import subprocess
import sys

from harness import LEVELS, PROFILES, Case, posix_only, rule
from toolchain import tool, write_two_files

GAME = {
    "cvarc.yaml": "schema: cvars.yaml\nplatforms: {Android: {}}\n",
    "cvars.yaml": """
    cvars:
      r.Map: {type: int, default: 128, min: 64, max: 1024, flags: [scalability]}
      r.Fog: {type: bool, default: true}
      r.Fixed: {type: int, min: 0, max: 0}
      t.MaxFPS: {type: float, default: 60, flags: [player]}
      r.Untyped: {}
    """,
    LEVELS: "[Shade@0]\nr.Map=256\n[Shade@1]\nr.Map=2048\n",
    PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.Fixed=5\n"
    "[Weak DeviceProfile]\nBaseProfileName=Android\n+CVars=sg.Shade=0\n[Hot State]\n+Max=t.MaxFPS=24.5\n"
    "[Android DeviceRules]\n" + rule("Weak", ("GpuFamily", "Regex", "Zeta 5")),
    "game.py": r"""
    import ctypes as c

    cvarc = c.CDLL("./libcvarc.so")
    cvarc.cvc_find.restype = c.c_void_p
    cvarc.cvc_get_float.restype = cvarc.cvc_render_float.restype = c.c_float
    cvarc.cvc_get_bool.restype = cvarc.cvc_render_bool.restype = c.c_bool

    blob = open("game.cvb", "rb").read()
    facts = (c.c_char_p * 2)(b"GpuFamily", b"Zeta 505")
    registry = c.c_void_p()
    assert cvarc.cvc_create(None, c.byref(registry)) == 0
    assert cvarc.cvc_register_schema(registry) == -13
    assert cvarc.cvc_boot(registry, blob, c.c_size_t(len(blob)), facts, c.c_size_t(1)) == 0
    assert [cvarc.cvc_register_schema(registry) for _ in range(2)] == [0, 3]
    names = b"r.Map", b"t.MaxFPS", b"r.Fog", b"r.Fixed", b"r.Untyped"
    size, rate, fog, fixed, untyped = (c.c_void_p(cvarc.cvc_find(registry, name)) for name in names)
    assert not untyped and cvarc.cvc_get_int(fixed) == 0

    @c.CFUNCTYPE(None, c.c_void_p, c.c_void_p)
    def rebuild(*_):
        print("rebuild", cvarc.cvc_render_int(size), cvarc.cvc_render_float(rate), cvarc.cvc_render_bool(fog))

    assert cvarc.cvc_add_sink(registry, rebuild, None, None) == 0
    for frame in range(4):
        if frame == 1:
            assert cvarc.cvc_choose_level(registry, b"Shade", 1) == 0
        if frame == 3:
            assert cvarc.cvc_enter_state(registry, b"Hot") == 0
        cvarc.cvc_flush(registry)
        print("frame", cvarc.cvc_get_int(size), cvarc.cvc_get_float(rate), cvarc.cvc_get_bool(fog))

    saved, length = c.create_string_buffer(256), c.c_size_t()
    assert cvarc.cvc_save_settings(registry, saved, c.c_size_t(256), c.byref(length)) == 0
    print(saved.value.decode(), end="")
    cvarc.cvc_destroy(registry)
    """,
}
PLAYED = """\
rebuild 256 60.0 True
frame 256 60.0 True
rebuild 1024 60.0 True
frame 1024 60.0 True
frame 1024 60.0 True
rebuild 1024 24.5 True
frame 1024 24.5 True
[ScalabilityGroups]
sg.Shade=1
"""


@posix_only
class Python(Case):
    def test_a_game_boots_reads_changes_and_saves(self):
        game = self.tree(GAME)
        game.run("bake", "-o", "game.cvb")
        write_two_files(game.folder)
        tool("cc", "-shared", "-fPIC", "-fvisibility=hidden", "-DCVC_SHARED", "cvarc.c", "-o", "libcvarc.so",
             cwd=game.folder)
        done = subprocess.run([sys.executable, "game.py"], cwd=game.folder, capture_output=True, text=True, check=False)
        self.assertEqual((done.stderr, done.stdout), ("", PLAYED))
