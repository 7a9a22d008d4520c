"""Measures cvarc beside its peers and prints a Markdown table. Usage: run.py BUILD_DIR"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import editing  # noqa: E402
from harness import SHARED, corpus_projects, rule  # noqa: E402

BUILD = Path(sys.argv[1]).resolve()
CORPUS = SHARED / "corpus"
LARGEST = ("fortnite-39.51", "nte")
CVAR_SECTION = re.compile(
    r"SystemSettings|ConsoleVariables|"
    r"/Script/Engine\.(Renderer|RendererOverride|Streaming|GarbageCollection|Network)Settings"
)


def output(*args, cwd=None):
    return subprocess.run(list(map(str, args)), cwd=cwd, check=True, capture_output=True, text=True).stdout


def figures(*args, cwd=None):
    return {name: float(value) for name, value in map(str.split, output(BUILD / "bench", *args, cwd=cwd).splitlines())}


def duration(nanoseconds):
    unit, scale = next(pair for pair in (("s", 1e9), ("ms", 1e6), ("µs", 1e3), ("ns", 0)) if nanoseconds >= pair[1])
    return f"{nanoseconds / (scale or 1):.3g} {unit}"


def row(work, ours, beside, ratio, target, holds):
    print(f"| {work} | {ours} | {beside} | {ratio} | {target}{'' if holds else ': **missed**'} |", flush=True)


def faster(work, ours, peer_name, peer, target=None):
    ratio = peer / ours
    goal = f"{target}x" if target else ""
    row(work, duration(ours), f"{peer_name}, {duration(peer)}", f"{ratio:.1f}x faster", goal, ratio >= (target or 0))


def within(work, ours, peer_name, peer, target, unit=duration):
    row(
        work,
        unit(ours),
        f"{peer_name}, {unit(peer)}",
        f"{ours / peer:.2f}x",
        f"at most {target}x",
        ours / peer <= target,
    )


def kilobytes(size):
    return f"{size / 1024:.1f} KB"


def megabytes(size):
    return f"{size / 2**20:.1f} MB"


def write_own_tree(folder, scale):
    """Stands in for the generator of realistic trees where that is absent."""
    names = [f"r.System{i % 97}.Setting{i}" for i in range(5000 * scale)]
    levels = (
        f"[Group{g}@{n}]\n" + "".join(f"{name}={n}\n" for name in names[g:300:12]) for g in range(12) for n in range(5)
    )
    profiles = ["[Android DeviceRules]\n"]
    profiles += (rule(f"P{i}", ("GpuFamily", "Regex", rf"Zeta {i:06} v(\d+)")) for i in range(330 * scale))
    for i in range(400 * scale):
        parent = f"BaseProfileName=P{i // (4 * scale)}\n" if i else ""
        entries = "".join(f"+CVars={names[300 + (i * 3 + k) % (1200 * scale)]}={k}\n" for k in range(12))
        profiles.append(f"[P{i} DeviceProfile]\nDeviceType=Android\n{parent}{entries}+CVars=sg.Group{i % 12}={i % 4}\n")
    (folder / "Config").mkdir(parents=True)
    (folder / "cvarc.yaml").write_text("schema: cvars.yaml\n")
    (folder / "cvars.yaml").write_text(
        "cvars:\n" + "".join(f"  {n}: {{type: int, flags: [scalability]}}\n" for n in names)
    )
    (folder / "Config/DefaultScalability.ini").write_text("".join(levels))
    (folder / "Config/DefaultDeviceProfiles.ini").write_text("".join(profiles))


def make_tree(scratch, scale):
    folder = scratch / f"scale{scale}"
    if SHARED.is_dir():
        output(sys.executable, SHARED / "tools" / "make-tree", folder, "--scale", scale)
    else:
        write_own_tree(folder, scale)
    return folder


def report_variables():
    got = figures()
    within("read a number by handle", got["read"], "a global", got["read_global"], 1.1)
    faster("find by name among 5,000", got["find"], "absl", got["find_absl"], 2)
    faster("the same, in another letter case", got["find_other_case"], "absl, in its own", got["find_absl"], 2)
    faster("set by name from text", got["set"], "absl", got["set_absl"], 2.5)
    faster("set by name from text", got["set"], "gflags", got["set_gflags"], 8)
    row("heap to read, find or set again", f"{got['heap_calls']:.0f} calls", "", "", "none", got["heap_calls"] == 0)
    size = got["heap_per_variable"]
    row("heap per variable with three values", f"{size:.0f} bytes", "", "", "128 bytes", size <= 128)


def report_tree(name, *args, cwd=None):
    got = figures(*args, cwd=cwd)
    faster(f"boot, {name}", got["boot"], "inih", got["boot_peer"], 30)
    faster(f"boot with registration, {name}", got["full_boot"], "inih", got["full_boot_peer"], 5)
    within(f"bake, {name}", got["bake"], "scanning", got["scan"], 3)
    within(f"check, {name}", got["check"], "scanning", got["scan"], 5)


def report_boot_without_schema(scratch, tree):
    bare = shutil.copytree(tree, scratch / "no-schema")
    manifest = bare / "cvarc.yaml"
    manifest.write_text(re.sub(r"(?m)^schema:.*$", "", manifest.read_text()))
    got = figures(bare, "Android")
    faster("boot, generated tree without its schema", got["boot"], "inih", got["boot_peer"], 30)


def report_states(scratch, tree):
    """Both states have three lines, on cvars that levels set. One of the second's lowers a group."""
    copy = shutil.copytree(tree, scratch / "states")
    levels = (copy / "Config/DefaultScalability.ini").read_text()
    group, body = re.search(r"^\[(\w+)@0\]\n([^[]*)", levels, re.M).groups()
    first, second, third = re.findall(r"^(.+)=\d+$", body, re.M)[:3]
    shared = f"+CVars={first}=1\n+Max={second}=1\n"
    with open(copy / "Config/DefaultDeviceProfiles.ini", "a") as profiles:
        profiles.write(f"\n[Values State]\n{shared}+CVars={third}=1\n[Level State]\n{shared}+Max=sg.{group}=0\n")
    output(BUILD / "cvarc", "bake", copy, "--platform", "Android", "-o", scratch / "states.cvb")
    got = figures(scratch / "states.cvb")
    faster("enter or leave a state of three values", got["values"], "a profile switch", got["switch"], 10)
    faster("the same, when one of them changes a level", got["level"], "a profile switch", got["switch"])


def write_engine_plugin(folder, number):
    """About as large as a stock descriptor. One plugin in five is on, and one in fifteen has config for boot."""
    name = f"Plugin{number}"
    folder = folder / f"Category{number % 25}" / name
    for part in ("Config", "Content", "Source"):
        (folder / part).mkdir(parents=True)
    texts = ("FriendlyName", "Description", "Category", "CreatedBy", "CreatedByURL", "DocsURL", "SupportURL")
    descriptor = {
        "FileVersion": 3,
        **{key: f"The {key} of {name}" for key in texts},
        "EnabledByDefault": number % 5 == 0,
        "CanContainContent": True,
        "Modules": [{"Name": name + kind, "Type": kind, "LoadingPhase": "Default"} for kind in ("Runtime", "Editor")],
        "Plugins": [{"Name": f"Plugin{number // 10 * 5}", "Enabled": True}],
    }
    (folder / f"{name}.uplugin").write_text(json.dumps(descriptor, indent="\t"))
    config = "Engine.ini" if number % 15 == 0 else f"Base{name}.ini"
    (folder / "Config" / config).write_text(f"[SystemSettings]\nr.{name}=1\n")


def report_plugins(scratch):
    engine, game = scratch / "Engine", scratch / "plugged"
    for config in (engine / "Config/BaseEngine.ini", game / "Config/DefaultEngine.ini"):
        config.parent.mkdir(parents=True)
        config.write_text("[SystemSettings]\nr.Fog=1\n")
    for number in range(1000):
        write_engine_plugin(engine / "Plugins", number)
    got = figures(game, "Android", engine, "ue5.6")
    within("bake with 1,000 engine plugins", got["bake"], "reading their descriptors", got["descriptors"], 2)


def time_and_memory(*args):
    """Of a whole process. GNU time is asked, because a child of this script would report this script's peak."""
    start = time.perf_counter_ns()
    done = subprocess.run(["time", "-f", "%M", BUILD / "cvarc", *args], capture_output=True, text=True)
    elapsed = time.perf_counter_ns() - start
    found_differences = args[0] == "diff" and done.returncode == 1
    if not found_differences:
        done.check_returncode()
    return elapsed, int(done.stderr.split()[-1]) * 1024


def command_line(command, scratch, source):
    """`source` is a tree, and then its options."""
    operands = ["sg.*"] if command == "where" else []
    options = {
        "bake": ["-o", scratch / "out"],
        "report": ["-o", scratch / "out.html"],
        "diff": ["--against-set", "sg.ShadowQuality=0"],
    }
    return [command, *operands, *source, *options.get(command, [])]


def medians_in_turn(one, other):
    """For each of two command lines, its time and its memory."""
    rounds = [[time_and_memory(*line) for line in (one, other)] for _ in range(11)]
    return [[statistics.median(pair[side][index] for pair in rounds) for index in (0, 1)] for side in (0, 1)]


def report_scaling(scratch, small, large):
    units = (("time", duration), ("memory", megabytes))
    for command in ("bake", "check", "report", "diff", "where"):
        small_costs, large_costs = medians_in_turn(*(command_line(command, scratch, [tree]) for tree in (small, large)))
        for (what, unit), one, ten in zip(units, small_costs, large_costs):
            within(f"{command} at ten times the scale, {what}", ten, "scale 1", one, 12, unit)


def report_beside_check(scratch, name, source):
    for command, target in (("report", 4), ("diff", 4), ("where", 2)):
        ours, check = medians_in_turn(command_line(command, scratch, source), command_line("check", scratch, source))
        within(f"{command}, {name}", ours[0], "check", check[0], target)


def config_text_size(paths):
    size = 0
    for path in paths:
        text = path.read_bytes().decode("latin-1")
        if path.name.endswith(("Scalability.ini", "DeviceProfiles.ini")):
            size += len(text)
        elif path.name.endswith("Engine.ini"):
            sections = re.findall(r"^\[([^\r\n]*)\]\s*?$(.*?)(?=^\[|\Z)", text, re.M | re.S)
            size += sum(len(body) for name, body in sections if CVAR_SECTION.fullmatch(name))
    return size


def report_blob_sizes(scratch):
    blob, depfile = scratch / "x.cvb", scratch / "x.d"
    sizes = []
    for name, args in corpus_projects():
        for platform in ("Windows", "Android"):
            bake = ("bake", *args, "--platform", platform, "--build", "shipping", "-o", blob, "--depfile", depfile)
            output(BUILD / "cvarc", *bake, cwd=CORPUS)
            text = config_text_size({CORPUS / word for word in depfile.read_text().split() if word.endswith(".ini")})
            sizes.append((blob.stat().st_size, text, f"{name}, {platform}"))
    for label, key in (("largest", lambda item: item[0]), (f"worst of {len(sizes)}", lambda item: item[0] / item[1])):
        size, text, name = max(sizes, key=key)
        within(f"blob size, {label} ({name})", size, "its text", text, 1, kilobytes)


def report_code_size():
    def size_of(use):
        return sum(map(int, output("size", BUILD / "tests/bench" / f"size_{use}").splitlines()[1].split()[:2]))

    walk, load, everything = (size_of(use) - size_of("nothing") for use in ("walk", "load", "everything"))
    row("code to open and walk a blob", kilobytes(walk), "", "", "16 KB", walk <= 16 * 1024)
    row("code to create a registry, load a blob and flush", kilobytes(load), "", "", "64 KB", load <= 64 * 1024)
    row("all of the runtime's code", kilobytes(everything), "", "", "", True)


def report_editing(name, *args):
    got = editing.measure(BUILD / "cvarc", *args)
    check = got["check"]
    within(f"keystroke to its line's findings, {name}", got["first"], "a cold check", check, 0.5)
    within(f"keystroke to all findings, {name}", got["all"], "a cold check", check, 0.5)
    within(f"hover, {name}", got["hover"], "a cold check", check, 0.1)
    within(f"completion, {name}", got["completion"], "a cold check", check, 0.1)
    late, early = got["late_memory"], got["early_memory"]
    within(f"server's memory after {editing.EDITS:,} edits", late, "in the first tenth", early, 1.1, megabytes)


def main():
    print("| Work | cvarc | Beside | Ratio | Target |\n|---|---|---|---|---|")
    report_variables()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        small = make_tree(scratch, 1)
        report_tree("generated tree", small, "Android")
        report_boot_without_schema(scratch, small)
        report_plugins(scratch)
        report_states(scratch, small)
        report_beside_check(scratch, "generated tree", [small])
        for name, args in corpus_projects() if SHARED.is_dir() else []:
            if name in LARGEST:
                report_tree(name, args[0], "Android", args[2], args[4], cwd=CORPUS)
                report_beside_check(scratch, name, [CORPUS / args[0], args[1], CORPUS / args[2], *args[3:]])
            if name == LARGEST[0]:
                report_editing(name, CORPUS / args[0], args[1], CORPUS / args[2], *args[3:])
        report_scaling(scratch, small, make_tree(scratch, 10))
        if SHARED.is_dir():
            report_blob_sizes(scratch)
    report_code_size()


main()
