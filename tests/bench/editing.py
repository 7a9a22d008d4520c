"""Times the language server as an editor meets it, beside a cold `check` of the same tree."""

import statistics
import subprocess
import time
from pathlib import Path

from harness import PROFILES
from lsp_client import Editor

ROUNDS = 21
EDITS = 1000


def timed(work):
    start = time.perf_counter_ns()
    work()
    return time.perf_counter_ns() - start


def await_findings(editor):
    while editor.receive().get("params", {}).get("version") != editor.versions[PROFILES]:
        pass


def resident_bytes(editor):
    status = Path(f"/proc/{editor.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024


def entries(editor, count):
    """The offsets of the names in CVars entries, spread over the file."""
    text, starts, at = editor.texts[PROFILES], [], 0
    while (at := text.find("\n+CVars=", at) + 1) > 0:
        starts.append(at + len("+CVars="))
    return [starts[index * len(starts) // count] for index in range(count)]


def keystroke(editor, offset, typed):
    """Types one character, or deletes the one that was typed."""
    span = {"start": editor.at(PROFILES, offset), "end": editor.at(PROFILES, offset + (not typed))}
    return lambda: editor.change(PROFILES, {"range": span, "text": typed})


def measure(program, folder, *options):
    """Medians in nanoseconds, and memory in bytes. Every round takes each figure, at another line."""
    editor = Editor(folder, *options, command=[program]).start().open(PROFILES)
    editor.profiles()
    top = {**editor.document(PROFILES), "position": editor.at(PROFILES, 0)}
    times = {name: [] for name in ("check", "first", "all", "hover", "completion")}
    for offset in entries(editor, ROUNDS):
        cursor = {**editor.document(PROFILES), "position": editor.at(PROFILES, offset + 2)}
        add, remove = keystroke(editor, offset, "x"), keystroke(editor, offset, "")
        times["check"].append(timed(lambda: subprocess.run([program, "check", folder, *options], capture_output=True)))
        times["hover"].append(timed(lambda: editor.ask("textDocument/hover", cursor)))
        times["completion"].append(timed(lambda: editor.ask("textDocument/completion", cursor)))
        first = timed(lambda: (add(), await_findings(editor)))
        times["first"].append(first)
        times["all"].append(first + timed(lambda: editor.ask("textDocument/hover", top)))  # It waits for the check.
        remove()
        editor.profiles()
    figures = {name: statistics.median(values) for name, values in times.items()}

    sizes = []
    for offset in entries(editor, EDITS // 2):
        for typed in ("x", ""):
            keystroke(editor, offset, typed)()
            editor.ask("textDocument/hover", {**editor.document(PROFILES), "position": editor.at(PROFILES, offset)})
            sizes.append(resident_bytes(editor))
    editor.stop()
    return {**figures, "early_memory": max(sizes[: EDITS // 10]), "late_memory": max(sizes[-EDITS // 10:])}
