"""Follows a finding's cure as a reader would, from its words alone."""

import re
from pathlib import Path

PLACE = r"(?:this line|[^\s,`]+:\d+)"
PLACES = r"[^\s,`]+:\d+(?:(?:, | and )(?:[^\s,`]+:)?\d+)*"


def places_in(text):
    """(file, line) for each of "a.ini:3, 7 and b.ini:2"."""
    places, name = [], None
    for named, line in re.findall(r"(?:([^\s,]+):)?(\d+)(?=,|\s|$)", text):
        name = named or name
        places.append((name, int(line)))
    return places


class Follower:
    """Edits go by the line numbers that the cure gives, so nothing moves until the files are saved."""

    def __init__(self, folder, finding):
        self.folder = Path(folder)
        self.here = (finding["file"], finding["line"])
        self.files = {}

    def lines(self, name):
        if name not in self.files:
            path = self.folder / name
            data = path.read_bytes() if path.exists() else b""
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
            self.files[name] = [[line] for line in re.split(r"\r\n|\r|\n", text)]
        return self.files[name]

    def slot(self, place):
        return self.lines(place[0])[place[1] - 1]

    def text_at(self, place):
        return Follower(self.folder, {"file": "", "line": 0}).slot(place)[0].strip()

    def delete(self, named):
        for place in re.findall(PLACE, named):
            place = self.here if place == "this line" else places_in(place)[0]
            self.slot(place).clear()

    def put_under(self, line, headers, name):
        for header in re.findall(r"\[.*?\]", headers):
            self.lines(name).append([header, line])

    def put_above(self, line):
        self.slot(self.here).insert(0, line)

    def write_at(self, line, named):
        self.slot(places_in(named)[0])[:] = [line]

    def add_to_levels(self, cvars, levels, name):
        for cvar in re.split(", | and ", cvars):
            self.put_under(f"{cvar}=0", levels, name)

    def copy_as_removals(self, named):
        self.slot(self.here)[:0] = ["-" + self.text_at(place).lstrip("+.") for place in places_in(named)]

    def copy_below(self, named):
        self.slot(self.here).extend(self.text_at(place) for place in places_in(named))

    def move_above(self, number):
        moved = self.slot(self.here)
        self.slot((self.here[0], int(number)))[:0] = moved
        moved.clear()

    def delete_replaced(self, named):
        for place in places_in(named):
            self.slot(place).pop()

    def follow(self, cure):
        """Returns how many steps it took."""
        steps = (
            (rf"delete ({PLACE}(?:(?:, | and ){PLACE})*)", self.delete),
            (r"put `([^`]+)` under (\[.*?) in ([^\s,;]+)", self.put_under),
            (r"put `([^`]+)` above this line", self.put_above),
            (rf"write `([^`]+)` at ({PLACE})", self.write_at),
            (r"add (\S+(?:(?: and)? \S+\.\S+)*) to (\[.*?\]) in ([^\s,;]+)", self.add_to_levels),
            (rf"above this rule, copy ({PLACES})", self.copy_as_removals),
            (rf"below it, copy ({PLACES})", self.copy_below),
            (r"move this rule above line (\d+)", self.move_above),
            (rf"leaves no device to ({PLACES}); delete that", self.delete_replaced),
        )
        taken = [step(*match.groups()) for pattern, step in steps for match in re.finditer(pattern, cure)]
        for name, lines in self.files.items():
            path = self.folder / name
            assert path.resolve().is_relative_to(self.folder.resolve()), f"the cure changes {name}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes("".join(f"{line}\n" for slot in lines for line in slot).encode())
        return len(taken)


def follow_cure(folder, finding, choice=""):
    """Follows those lines of the cure that match `choice`."""
    chosen = [line for line in finding["cure"].split("\n") if re.search(choice, line)]
    return Follower(folder, finding).follow("\n".join(chosen))
