"""cvarc diff."""

import html
import json
import re

from harness import (
    ANDROID_RULES, DEMO, ENGINE, LEVELS, PROFILES, ROOT, SHARED, Case, corpus_projects, needs_shared, parse_show, rule,
    run
)

FAMILY = """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=r.Base=1
    [Android_Low DeviceProfile]
    BaseProfileName=Android
    +CVars=r.X=2
    [Low_A DeviceProfile]
    BaseProfileName=Android_Low
    [Low_B DeviceProfile]
    BaseProfileName=Android_Low
    [Low_Own DeviceProfile]
    BaseProfileName=Android_Low
    +CVars=r.X=7
    [Android_High DeviceProfile]
    BaseProfileName=Android
    +CVars=r.X=4
    """
SHADOWS = "[Shadow@0]\nr.S=1\nr.T=1\n[Shadow@1]\nr.S=2\nr.T=2\n"
HOSTILE = ["</script><b>", "<!-- x", "a|b", "`x`", "=1+2", "it's \"so\"", "*a* [b](c) &amp; \\| _d_"]


def outline(changes):
    return [(c["kind"], c["name"], c["before"], c["after"]) for c in changes]


class DiffCase(Case):
    def pair(self, before, after):
        """A tree with the projects old/ and new/. `after` holds only the files that differ."""
        files = {f"old/{name}": text for name, text in before.items()}
        return self.tree({**files, **{f"new/{name}": text for name, text in {**before, **after}.items()}})

    def changes(self, tree, *args):
        done = tree.raw("diff", *args, "--format", "json", status=None)
        self.assertNotEqual(done.returncode, 2, done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual((result["same"], done.returncode), (False, 1) if result["changes"] else (True, 0))
        return result["changes"]

    def between(self, before, after, *args):
        return self.changes(self.pair(before, after), "old", "new", *args)

    def edited(self, old, new, *args):
        return self.between({PROFILES: FAMILY}, {PROFILES: FAMILY.replace(old, new)}, *args)


class Values(DiffCase):
    def test_a_tree_equals_itself(self):
        self.assertIn("No differences", run("diff", DEMO, DEMO).stdout)

    def test_profiles_with_one_change_are_grouped_and_the_line_is_given(self):
        tree = self.pair({PROFILES: FAMILY}, {PROFILES: FAMILY.replace("r.X=2", "r.X=1")})
        words = " ".join(tree.raw("diff", "old", "new", status=1).stdout.split())
        self.assertIn(f"r.X 2 -> 1 on 3 profiles under Android_Low new/{PROFILES}:6", words)
        [change] = self.changes(tree, "old", "new")
        self.assertEqual(change["platforms"], {"Android": ["Android_Low", "Low_A", "Low_B"]})
        self.assertEqual(change["lines"], [{"file": f"new/{PROFILES}", "line": 6}])

    def test_a_change_of_set_by_alone_is_a_kind_of_its_own(self):
        [change] = self.between({ENGINE: "[SystemSettings]\nr.A=1\n"},
                                {ENGINE: "[/Script/Engine.RendererSettings]\nr.A=1.0\n"})
        self.assertEqual((change["kind"], change["before_set_by"], change["after_set_by"]),
                         ("set_by", "SystemSettingsIni", "ProjectSetting"))

    def test_a_removed_value_points_at_its_old_line(self):
        [change] = self.edited("+CVars=r.Base=1", "")
        self.assertEqual((change["action"], change["after"], change["where"]), ("removed", None, "every profile"))
        self.assertEqual((change["lines_side"], change["lines"]), ("before", [{"file": f"old/{PROFILES}", "line": 3}]))

    def test_buckets(self):
        edit = ("+CVars=r.X=4", "+CVars=r.X=5\n    +CVars_Smallest=r.X=0")
        found = {c["after"]: c["where"] for c in self.edited(*edit)}
        self.assertEqual(found, {"0": "Android_High, bucket Smallest", "5": "Android_High, every bucket but Smallest"})
        [change] = self.edited(*edit, "--bucket", "Smallest")
        self.assertEqual((change["after"], change["buckets"], change["where"]), ("0", ["Smallest"], "Android_High"))

    def test_platforms_share_a_change(self):
        before = {"cvarc.yaml": "platforms: {Android: {}, IOS: {}, Linux: {}}", ENGINE: "[SystemSettings]\nr.A=1\n"}
        after = {ENGINE: "[SystemSettings]\nr.A=2\n", "Config/IOS/IOSEngine.ini": "[SystemSettings]\nr.A=1\n"}
        [change] = self.between(before, after)
        self.assertEqual(list(change["platforms"]), ["Android", "Linux"])
        self.assertEqual(self.between(before, after, "--platform", "IOS"), [])


class Structure(DiffCase):
    def test_added_and_removed_profiles(self):
        found = [(c["kind"], c["name"], c["action"]) for c in self.edited("[Low_B ", "[Low_C ")]
        self.assertEqual(found, [("profile", "Low_B", "removed"), ("profile", "Low_C", "added")])

    def test_added_and_removed_platforms(self):
        changes = self.between({"cvarc.yaml": "platforms: {Android: {}, IOS: {}}", PROFILES: FAMILY},
                               {"cvarc.yaml": "platforms: {Android: {}, Linux: {}}"})
        self.assertEqual([(c["name"], c["action"]) for c in changes], [("IOS", "removed"), ("Linux", "added")])

    def test_a_level_that_no_profile_uses(self):
        changes = self.between({LEVELS: SHADOWS}, {LEVELS: SHADOWS.replace("r.S=1\nr.T=1", "r.S=0")})
        self.assertEqual([(c["group"], c["level"], c["name"], c["before"], c["after"]) for c in changes],
                         [("Shadow", 0, "r.S", "1", "0"), ("Shadow", 0, "r.T", "1", None)])

    def test_level_counts_and_groups(self):
        found = outline(self.between({LEVELS: SHADOWS + "[Old@0]\nr.O=1\n"},
                                     {LEVELS: SHADOWS + "[Shadow@2]\nr.S=3\n[New@0]\nr.N=1\n"}))
        for expected in [("setting", "Shadow level count", "2", "3"), ("setting", "Shadow default level", "1", "2"),
                         ("group", "Old", "1 level", None), ("group", "New", None, "1 level"),
                         ("level", "r.S", None, "3"), ("value", "r.S", "2", "3")]:
            self.assertIn(expected, found)

    def test_device_rules(self):
        def with_rules(letters):
            rules = "".join(rule("Low_A", ("GpuFamily", "Equal", letter)) for letter in letters)
            return {PROFILES: FAMILY.replace("\n    ", "\n") + f"{ANDROID_RULES}\n{rules}"}

        changes = self.between(with_rules("abcde"), with_rules("eabfd"))
        self.assertEqual([(c["name"][-2], c["before"], c["after"]) for c in changes],
                         [("c", "rule 3", None), ("e", "rule 5", "rule 1"), ("f", None, "rule 4")])

    def test_letter_case_changes_a_rule_only_where_a_device_could_tell(self):
        for before, after, differs in [
            (("GpuFamily", "Regex", "Zeta"), ("GPUFamily", "REGEX", "Zeta"), False),
            (("GpuFamily", "Equal", "Zeta"), ("GpuFamily", "Equal", "ZETA"), False),
            (("ConfigRuleVar", "Equal", "soc|a"), ("configrulevar", "Equal", "SoC|a"), False),
            (("GpuFamily", "Hash", "s|" + "a" * 40), ("GpuFamily", "Hash", "s|" + "A" * 40), False),
            (("GpuFamily", "Hash", "s|" + "a" * 40), ("GpuFamily", "Hash", "S|" + "a" * 40), True),
            (("GpuFamily", "Regex", "Zeta"), ("GpuFamily", "Regex", "zeta"), True),
        ]:
            with self.subTest(after):
                start = FAMILY.replace("\n    ", "\n") + f"{ANDROID_RULES}\n"
                old, new = ({PROFILES: start + rule("Low_A", condition)} for condition in (before, after))
                self.assertEqual(len(self.between(old, new)), 2 if differs else 0)

    def test_texture_groups_change_by_field_and_as_lines(self):
        field, change = self.edited("+CVars=r.X=2", "+CVars=r.X=2\n    +TextureLODGroups=(Group=World,MaxLODSize=512)")
        self.assertEqual([field[key] for key in ("kind", "name", "before", "after", "where")],
                         ["texture", "World.MaxLODSize", "4096", "512", "4 profiles under Android_Low"])
        self.assertEqual((change["kind"], change["where"]), ("texture_groups", "4 profiles under Android_Low"))

    def test_trees_with_the_same_finished_texture_groups_are_the_same(self):
        entry = "+TextureLODGroups=(Group=World,MaxLODSize=512)\n"
        parent = "[Android DeviceProfile]\nDeviceType=Android\n"
        child = "[Phone DeviceProfile]\nBaseProfileName=Android\n"
        for rule_name, text in [
            ("a child's copy", parent + entry + child + entry),
            ("another spelling", parent + "+TextureLODGroups=(MaxLODSize=512, Group=world)\n" + child),
            ("a default written out", parent + entry.replace(")", ",LODBias=0)") + child),
        ]:
            with self.subTest(rule_name):
                self.assertEqual(self.between({PROFILES: parent + entry + child}, {PROFILES: text}), [])

    def test_whatever_lowers_the_quality_level_changes_a_textures_size(self):
        text = ("[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.TextureGroup.MaxQualityLevel=3\n"
                "+TextureLODGroups=(Group=World,MaxLODSize=2048,MaxLODSize_Low=256)\n"
                "[Hot State]\n+CVars=r.A=1\n")
        for new, options in [(text.replace("Level=3", "Level=0"), []),
                             (text.replace("[Hot", "+Max=r.TextureGroup.MaxQualityLevel=0\n[Hot"), []),
                             (text + "+CVars=r.TextureGroup.MaxQualityLevel=0\n", ["--state", "Hot"])]:
            tree = self.pair({PROFILES: text}, {PROFILES: new})
            for side in ("old", "new"):
                tree.raw("bake", side, "-o", f"{side}.cvb")
            for sides in (("old", "new"), ("old.cvb", "new.cvb"), ("old", "new.cvb")):
                with self.subTest(new, sides=sides):
                    self.assertIn(("texture", "World.MaxLODSize", "2048", "256"),
                                  outline(self.changes(tree, *sides, *options)))

    def test_a_texture_field_that_the_quality_level_hides_is_still_a_difference(self):
        text = ("[Android DeviceProfile]\nDeviceType=Android\n+CVars=r.TextureGroup.MaxQualityLevel=0\n"
                "+TextureLODGroups=(Group=World,MaxLODSize=2048,MaxLODSize_Low=256,MaxLODSize_Epic=512)\n")
        changes = self.between({PROFILES: text}, {PROFILES: text.replace("2048", "1024")})
        self.assertEqual([change["kind"] for change in changes], ["texture_groups"])


class Sources(DiffCase):
    def setUp(self):
        self.both = self.pair({PROFILES: FAMILY}, {PROFILES: FAMILY.replace("r.X=2", "r.X=1")})

    def test_trees_blobs_and_folders_of_blobs_agree(self):
        for side in ("old", "new"):
            self.both.raw("bake", side, "-o", f"{side}-baked")
        for old in ("old", "old-baked", "old-baked/Android.cvb"):
            self.assertEqual(self.changes(self.both, "old", old), [])
            self.assertEqual(outline(self.changes(self.both, old, "--profile", "Low_A", "--against", "Low_Own")),
                             [("value", "r.X", "2", "7")])
            for new in ("new", "new-baked", "new-baked/Android.cvb"):
                self.assertEqual(outline(self.changes(self.both, old, new)), [("value", "r.X", "2", "1")], (old, new))

    def test_a_blob_without_texture_groups_is_not_called_the_same_in_silence(self):
        tree = self.tree({PROFILES: "[Linux DeviceProfile]\n+TextureLODGroups=(Group=TEXTUREGROUP_UI)"}, "ue5.4")
        done = tree.run("diff", ROOT / "tests" / "fixtures" / "grouped1.cvb", ".", status=1)
        self.assertIn("texture groups are not compared: the first side", done.stderr)

    def test_a_tree_is_read_as_the_platform_and_build_of_a_blob(self):
        self.both.raw("bake", DEMO, "--platform", "IOS", "--build", "shipping", "-o", "IOS.cvb")
        self.assertEqual(self.changes(self.both, DEMO, "IOS.cvb"), [])

    def test_a_blob_may_be_for_a_platform_that_the_tree_does_not_list(self):
        self.both.raw("bake", "old", "--platform", "Windows", "-o", "Windows.cvb")
        self.assertEqual(self.changes(self.both, "Windows.cvb", "old"), [])

    def test_one_profile(self):
        [change] = self.changes(self.both, "old", "new", "--profile", "low_a")
        self.assertEqual(change["platforms"], {"Android": ["Low_A"]})
        self.assertEqual(self.changes(self.both, "old", "new", "--profile", "Android_High"), [])

    def test_two_profiles_of_two_platforms_differ_as_show_says(self):
        names = ("Android_Low", "Windows_Mid")
        old, new = (parse_show(run("show", DEMO, "--profile", name, "--format", "tsv").stdout) for name in names)
        changes = self.changes(self.both, DEMO, "--profile", names[0], "--against", names[1], "--bucket", "Default")
        self.assertEqual({c["name"] for c in changes if c["kind"] in ("value", "set_by")},
                         {name for name in {*old, *new} if old.get(name) != new.get(name)})

    def test_another_engine_brings_its_own_dialect(self):
        for minor in (3, 5):
            self.both.write({f"ue{minor}/Build/Build.version": json.dumps({"MajorVersion": 5, "MinorVersion": minor}),
                             f"ue{minor}/Config/Base.ini": "",
                             f"ue{minor}/Config/BaseEngine.ini": f"[SystemSettings]\nr.E={minor}\n"})
        args = ("old", "--engine", "ue3", "--against-engine", "ue5")
        self.assert_has(self.both.raw("diff", *args, status=1).stdout,
                        "ue5.3", "ue5.5", "Engine/Config/BaseEngine.ini:2")
        self.assertEqual(outline(self.changes(self.both, *args, "--dialect", "ue5.4")), [("value", "r.E", "3", "5")])

    def test_any_error_exits_with_2_and_prints_no_result(self):
        self.both.raw("bake", "old", "-o", "old.cvb")
        self.both.write({"cut.cvb": (self.both.folder / "old.cvb").read_bytes()[:-1],
                         f"loop/{PROFILES}": FAMILY.replace("DeviceType=Android", "BaseProfileName=Low_A")})
        for args, words in [
            ("old", "nothing to compare with"),
            ("old absent", "absent: error"),
            ("old cut.cvb", "[bad-blob]"),
            ("old loop", f"loop/{PROFILES}:"),
            ("old --against Low_A", "needs one --profile"),
            ("old new --profile Android_Lwo", "did you mean 'Android_Low'"),
            ("old.cvb --profile Low_A --against Nope", "no profile 'Nope'"),
            ("old new --platform Nope", "no platform 'Nope'"),
            ("old new --bucket Nope", "no bucket 'Nope'"),
            ("old old.cvb --against-engine old", "cannot change a blob"),
            ("old.cvb old.cvb --engine old", "cannot change a blob"),
            ("old old.cvb --build shipping", "contradicts"),
        ]:
            with self.subTest(args):
                done = self.both.raw("diff", *args.split(), status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(done.stdout, "")


class Formats(DiffCase):
    def test_long_lists_are_cut_unless_all_are_wanted(self):
        lines = "".join(f"r.V{number}=1\n" for number in range(130))
        tree = self.pair({ENGINE: "[SystemSettings]\nr.A=1\n"}, {ENGINE: f"[SystemSettings]\nr.A=1\n{lines}"})
        for kind in ("text", "markdown"):
            self.assertIn("30 more", tree.raw("diff", "old", "new", "--format", kind, status=1).stdout)
            whole = tree.raw("diff", "old", "new", "--format", kind, "--all", status=1).stdout
            self.assertEqual(whole.count("r.V"), 130)
        self.assertEqual(len(self.changes(tree, "old", "new")), 130)

    def test_markup_stays_text(self):
        name, profile = "r.<i>|`x`", "<img src>|*p*"
        before = f"[Android DeviceProfile]\nDeviceType=Android\n[{profile} DeviceProfile]\nBaseProfileName=Android\n"
        for value in HOSTILE:
            with self.subTest(value):
                tree = self.pair({PROFILES: before}, {PROFILES: f"{before}+CVars={name}={value}\n"})
                [change] = self.changes(tree, "old", "new")
                self.assertEqual((change["name"], change["after"], change["where"]), (name, value, profile))
                row = tree.raw("diff", "old", "new", "--format", "markdown", status=1).stdout.splitlines()[-1]
                self.assertEqual([rendered(cell) for cell in row.split("|")[1:-1]],
                                 [name, f"unset \u2192 {value}", profile, f"new/{PROFILES}:5"])


def rendered(cell):
    """The text of a Markdown table cell, which may hold code and character references but no other markup."""
    parts = re.split(r"`([^`]*)`", re.sub("</?code>", "", cell.strip()))
    if re.search(r"[<>*\[\]\\`]|\b_|_\b", "".join(parts[::2])):
        raise AssertionError(f"live markup in {cell}")
    return "".join(part if index % 2 else html.unescape(part) for index, part in enumerate(parts))


@needs_shared
class RealTrees(DiffCase):
    def test_an_engine_upgrade_differs_as_show_says(self):
        def same(a, b):
            try:
                return a == b or float(a.split(";")[0]) == float(b.split(";")[0])
            except (AttributeError, ValueError):
                return False

        corpus = SHARED / "corpus"
        engines = [corpus / "engines" / version / "Engine" for version in ("5.4.4", "5.6.1")]
        project = [corpus / "projects" / "lyra56", "--platform", "Android"]
        changes = self.changes(self.tree({}), *project, "--engine", engines[0], "--against-engine", engines[1])
        for profile in ("Android_Low", "Android_High"):
            shown = (run("show", *project, "--engine", e, "--profile", profile, "--format", "json") for e in engines)
            old, new = ({c["name"].lower(): c["value"] for c in json.loads(done.stdout)["cvars"]} for done in shown)
            expected = {name for name in {*old, *new} if not same(old.get(name), new.get(name))}
            self.assertGreater(len(expected), 10)
            self.assertEqual(expected, {c["name"].lower() for c in changes if c["kind"] == "value"
                                        and profile in c["platforms"]["Android"] and "Default" in c["buckets"]})

    def test_each_project_equals_its_own_blobs(self):
        for name, args in corpus_projects():
            with self.subTest(name):
                baked = self.tree({}).folder
                run("bake", *args, "-o", baked, cwd=SHARED / "corpus")
                self.assertIn("No differences", run("diff", baked, *args, cwd=SHARED / "corpus").stdout)
