"""`check` on small faulty projects, on stock engines and on real games."""

import json
import re

from harness import SHARED, Case, corpus_projects, needs_shared, run

CORPUS = SHARED / "corpus"


def problems(*args, **options):
    found = json.loads(run("check", *args, "--format", "json", status=None, **options).stdout)["findings"]
    return [item for item in found if item["severity"] != "note"]


@needs_shared
class Check(Case):
    def test_each_situation_is_found_at_its_line_and_its_twin_is_silent(self):
        folder = SHARED / "situations"
        rows = re.findall(r"^\| `([a-z-]+)` \|.*?\|.*?\|(.*?)\|", (folder / "README.md").read_text(), re.M)
        self.assertEqual(len(rows), len(list(folder.glob("*/fixed"))))
        for name, where in rows:
            with self.subTest(name):
                found = {f"{item['file']}:{item['line']}" for item in problems(cwd=folder / name)}
                self.assertTrue(found and found <= set(re.findall("`(.*?)`", where)), found)
                self.assertEqual(problems(folder / name / "fixed"), [])

    def test_a_stock_engine_with_an_empty_project_gives_no_warning(self):
        empty = self.tree({}).folder
        for _, args in corpus_projects():
            with self.subTest(args[2]):
                self.assertEqual(problems(empty, *args[1:], cwd=CORPUS), [])

    def test_a_first_report_fits_on_two_screens(self):
        for name, args in corpus_projects():
            with self.subTest(name):
                self.assertLessEqual(run("check", *args, cwd=CORPUS).stderr.count("\n"), 80)

    def test_every_project_bakes_for_every_platform(self):
        out = self.tree({}).folder
        for name, args in corpus_projects():
            with self.subTest(name):
                run("bake", *args, "-o", out / name, cwd=CORPUS)
                self.assertLessEqual({"Android.cvb", "Windows.cvb"}, {path.name for path in (out / name).iterdir()})
