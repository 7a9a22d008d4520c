"""On generated trees, `diff A B` is the difference of `show` and of `list textures`."""

import json
import random

from harness import ENGINE, LEVELS, PROFILES, Case, not_under_wine

PARENTS = {"Android": None, "Low": "Android", "Low_A": "Low", "High": "Android"}
BUCKETS = ("Default", "Smaller")
CVARS = ("r.A", "r.B", "r.Size", "r.TextureGroup.MaxQualityLevel")
SECTIONS = [*(f"{name} DeviceProfile" for name in PARENTS), *(f"ShadowQuality@{level}" for level in range(4)),
            "SystemSettings", "ConsoleVariables"]


def random_line(rng, is_native):
    """A section, and a line for it."""
    section = rng.choice(SECTIONS + SECTIONS[:len(PARENTS)])
    if not section.endswith("DeviceProfile"):
        return section, f"{rng.choice(CVARS)}={rng.randrange(4)}"
    keys = ["CVars", "CVars", "CVars_Smaller", "TextureLODGroups"] + ["Min", "Max"] * is_native
    key = rng.choice(keys)
    if key != "TextureLODGroups":
        return section, f"+{key}={rng.choice([*CVARS, 'sg.ShadowQuality'])}={rng.randrange(4)}"
    fields = rng.sample(["MaxLODSize", "MaxLODSize_Smaller"] + ["MaxLODSize_Low"] * is_native, 2)
    sizes = ",".join(f"{field}={rng.choice([256, 512, 1024])}" for field in fields)
    return section, f"+{key}=(Group=TEXTUREGROUP_{rng.choice(['World', 'UI'])},{sizes})"


def files_of(lines, folder):
    files = {PROFILES: "", LEVELS: "", ENGINE: ""}
    for section in SECTIONS:
        name = section.split()[0]
        own = [line for where, line in lines if where == section]
        if name in PARENTS:
            own.insert(0, f"BaseProfileName={PARENTS[name]}" if PARENTS[name] else "DeviceType=Android")
        else:
            own.insert(0, "r.Always=1")
        path = PROFILES if name in PARENTS else LEVELS if "@" in name else ENGINE
        files[path] += "\n".join([f"[{section}]", *own, ""])
    files[PROFILES] += "[GlobalDefaults DeviceProfile]\n+TextureLODGroups=(Group=TEXTUREGROUP_World)\n"
    files[PROFILES] += "+TextureLODGroups=(Group=TEXTUREGROUP_UI)\n"
    return {f"{folder}/{path}": text for path, text in files.items()}


class Agreement(Case):
    def answers(self, tree, source, profile, bucket):
        device = (source, "--platform", "Android", "--profile", profile, "--bucket", bucket)
        found = {cvar["name"]: (cvar["value"], cvar["set_by"]) for cvar in tree.json("show", *device)["cvars"]}
        for group in tree.json("list", "textures", *device)["textures"]:
            found.update({f"{group['name']}.{field}": (value, None) for field, value in group["fields"].items()})
        return found

    def shown_differences(self, tree):
        found = set()
        for profile in PARENTS:
            for bucket in BUCKETS:
                old, new = (self.answers(tree, source, profile, bucket) for source in ("old", "new"))
                found |= {(profile, bucket, name, *old.get(name, (None, None)), *new.get(name, (None, None)))
                          for name in {*old, *new} if old.get(name) != new.get(name)}
        return found

    def listed_differences(self, done):
        return {
            (profile, bucket, c["name"], c["before"], c.get("before_set_by"), c["after"], c.get("after_set_by"))
            for c in json.loads(done.stdout)["changes"] if c["kind"] in ("value", "set_by", "texture")
            for profile in c["platforms"]["Android"] if profile in PARENTS
            for bucket in c["buckets"] if bucket in BUCKETS
        }

    @not_under_wine
    def test_between_trees_and_between_blobs(self):
        names = set()
        for seed in range(10):
            rng = random.Random(seed)
            dialect = ("native", "native", "native", "ue4.27", "ue5.6")[seed % 5]
            old = [random_line(rng, dialect == "native") for _ in range(30)]
            new = rng.sample(old, len(old) - 2) if seed % 2 else old[2:]
            new += [random_line(rng, dialect == "native") for _ in range(3)]
            tree = self.tree({**files_of(old, "old"), **files_of(new, "new")}, dialect)
            expected = self.shown_differences(tree)
            names |= {difference[2] for difference in expected}
            for side in ("old", "new"):
                tree.run("bake", side, "--platform", "Android", "-o", f"{side}.cvb")
            asked = ("--platform", "Android", "--format", "json")
            with self.subTest(seed=seed):
                for done in (tree.run("diff", "old", "new", *asked, status=None),
                             tree.raw("diff", "old.cvb", "new.cvb", *asked, status=None)):
                    self.assertEqual(self.listed_differences(done), expected)
        self.assertLessEqual({*CVARS, "sg.ShadowQuality", "TEXTUREGROUP_World.MaxLODSize"}, names)
