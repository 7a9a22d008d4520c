"""Compares cvarc with what the real engine logged or wrote."""

import json
import re

from harness import PROFILES, SHARED, Case, needs_shared, run

CORPUS = SHARED / "corpus"


def cases(kind):
    found = [(path.parent, json.loads(path.read_text())) for path in sorted(CORPUS.glob("cases/*/case.json"))]
    found = [(folder, case["args"]) for folder, case in found if case["kind"] == kind]
    assert found, f"there are no cases of kind {kind}"
    return found


def same_value(a, b):
    numbers = [re.fullmatch(r"\s*([-+]?[\d.]+(?:e[-+]?\d+)?)f?\s*(;.*)?", text) for text in (a, b)]
    return a == b or (all(numbers) and float(numbers[0][1]) == float(numbers[1][1]))


@needs_shared
class RealEngineOutput(Case):
    def assert_rows(self, folder, tsv):
        ours = {row[0].lower(): row[1:] for row in (line.split("\t") for line in tsv.splitlines())}
        wrong = []
        for line in (folder / "expected.tsv").read_text().splitlines():
            name, value, set_by = line.split("\t")
            got = ours.get(name.lower())
            if not got or not same_value(got[0], value) or set_by not in ("?", got[1]):
                wrong.append((line, got))
        self.assertEqual(wrong, [])

    def test_boot(self):
        for folder, args in cases("boot"):
            with self.subTest(folder.name):
                self.assert_rows(folder, run(*args, cwd=CORPUS).stdout)

    def test_merge(self):
        for folder, args in cases("merge"):
            with self.subTest(folder.name):
                expected = json.loads((folder / "expected.json").read_text())
                self.assertEqual(json.loads(run(*args, cwd=CORPUS).stdout), expected)

    def test_select_from_sources_and_from_the_blob(self):
        blob = self.tree({}).folder / "phone.cvb"
        for folder, args in cases("select"):
            with self.subTest(folder.name):
                expected = (folder / "expected.txt").read_text().strip()
                facts = args.index("--fact")
                run("bake", *args[1:facts], "--build", "shipping", "-o", blob, cwd=CORPUS)
                for command in (args, ["match", blob, *args[facts:]]):
                    self.assertEqual(run(*command, cwd=CORPUS).stdout.split("\t")[0], expected)


@needs_shared
class NewestStockEngines(Case):
    def test_what_their_own_files_ask_for(self):
        old_root = "[/Script/Engine.TextureLODSettings]\n+TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=128)\n"
        tree = self.tree({"Game.uproject": "{}", PROFILES: old_root})
        for version in ("5.6.1", "5.7"):
            with self.subTest(version):
                tree.options = ["--engine", CORPUS / "engines" / version / "Engine"]
                unlisted = tree.run("match", "--platform", "IOS", "--fact", "DeviceModel=iPhone29,3", "--format", "tsv")
                self.assertRegex(unlisted.stdout, "^iPhone1")
                self.assertNotRegex(tree.run("list", "platforms", "--format", "tsv").stdout, "(?m)^(Unix|VulkanPC)")
                self.assertRegex(tree.run("list", "textures", "--platform", "Linux").stdout, r"_World .*=128\b")


@needs_shared
class Primer(Case):
    def test_resolves_as_described_from_sources_and_from_the_blob(self):
        primer = SHARED / "primer"
        blob = self.tree({}).folder / "primer.cvb"
        run("bake", primer, "--platform", "Android", "-o", blob)
        for source in (primer, blob):
            show = ["show", source, "--profile", "Android_Low", "--format", "tsv"]
            self.assertEqual(run(*show).stdout, (primer / "expected.tsv").read_text())
            cine = run(*show, "--set", "sg.ShadowQuality=2").stdout
            self.assert_has(cine, "r.ShadowQuality\t5\tScalability", "r.Shadow.MaxResolution\t256\tDeviceProfile")
        shipping = run("show", primer, "--profile", "Android_Low", "--build", "shipping").stdout
        self.assertNotIn("ConsoleVariablesIni", shipping)
