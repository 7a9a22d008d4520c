"""cvarc report, as far as it can be judged without a browser. The tests in browser/ do the rest."""

import json
import re

from harness import DEMO, ENGINE, LEVELS, PROFILES, Case


def embedded(page):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])


class Report(Case):
    def page(self, tree, *args):
        tree.raw("report", *args, "-o", "report.html")
        return (tree.folder / "report.html").read_text(encoding="utf-8")

    def test_it_covers_all_platforms_unless_one_is_named(self):
        for args, names in [((), {"Android", "Console", "IOS", "Linux", "Windows"}), (("--platform", "ios"), {"IOS"})]:
            data = embedded(self.page(self.tree({}), DEMO, *args))
            self.assertEqual({platform["name"] for platform in data["platforms"]}, names)

    def test_it_is_reproducible_and_refers_to_nothing_outside(self):
        page = self.page(self.tree({}), DEMO)
        self.assertEqual(page, self.page(self.tree({}), DEMO))
        self.assertIn("default-src 'none'", page)
        self.assertNotRegex(page, r"https?:|\b(src|href)=|url\(|@import")

    def test_its_findings_are_those_of_check_and_do_not_fail_it(self):
        tree = self.tree({"cvarc.yaml": "policy: [{cvar: r.A, banned: true}]", ENGINE: "[SystemSettings]\nr.A=1\n",
                          PROFILES: "[Phone]\n+CVars=r.B=1\n"})
        found = [(f["severity"], f["code"], f["message"]) for f in embedded(self.page(tree))["findings"]]
        self.assertEqual(found, [(f["severity"], f["code"], f["message"]) for f in tree.findings("--notes")])
        self.assertLessEqual({"error", "warning"}, {severity for severity, _, _ in found})

    def test_a_state_is_active_on_the_platforms_that_have_it(self):
        tree = self.tree({"cvarc.yaml": "platforms: {Android: {}, IOS: {}}", ENGINE: "[SystemSettings]\nt.Rate=60\n",
                          "Config/Android/AndroidDeviceProfiles.ini": "[Hot State]\n+Max=t.Rate=24\n"})
        data = embedded(self.page(tree, "--state", "hot"))
        self.assertEqual({it["name"]: [state["isActive"] for state in it["states"]] for it in data["platforms"]},
                         {"Android": [True], "IOS": []})
        self.assertIn("24", [data["texts"][explanation[0]] for explanation in data["explanations"] if explanation])
        self.assertIn("Hot", tree.raw("report", "--state", "Hat", "-o", "none.html", status=2).stderr)
        self.assertFalse((tree.folder / "none.html").exists())

    def test_it_agrees_with_list_groups_and_check_on_what_limits_lock(self):
        levels = "".join(f"[Fog@{level}]\nr.A={level + 1}\nr.B={level + 1}\n" for level in range(3))
        rows = [("Min=sg.Fog=1 Max=sg.Fog=1", True), ("Max=sg.Fog=0", True), ("Max=sg.Fog=1", False),
                ("Max=r.A=1 Min=r.B=3", True), ("Max=r.A=1 CVars=r.B=9", True), ("Max=r.A=1", False),
                ("Min=r.A=2 Max=r.A=2 CVars=r.B=9", True), ("Min=sg.Fog=1 Max=r.A=2 Max=r.B=2", True),
                ("Max=r.A=2 Max=r.B=2", False)]
        for lines, is_locked in rows:
            with self.subTest(lines):
                entries = "".join(f"+{line}\n" for line in lines.split())
                tree = self.tree({LEVELS: levels, PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n" + entries})
                tree.run("bake", "-o", "game.cvb")
                data = embedded(self.page(tree))
                said = [bool(data["platforms"][0]["groups"][0]["lock"]),
                        "option-locked" in [found["code"] for found in data["findings"]]]
                said += ["locked" in tree.run("list", "groups", source, "--profile", "Android").stdout
                         for source in (".", "game.cvb")]
                self.assertEqual(said, [is_locked] * 4)

    def test_the_data_holds_no_markup(self):
        value = "</script><!--<script>@DATA@"
        page = self.page(self.tree({ENGINE: f"[SystemSettings]\nr.A={value}\n"}))
        self.assertIn(value, embedded(page)["texts"])
        self.assertEqual((page.count("</script"), page.count("<!--")), (2, 0))

    def test_bad_input_writes_nothing(self):
        tree = self.tree({PROFILES: "[A DeviceProfile]\nBaseProfileName=A\n", "game.cvb": ""})
        for args, status, words in [("-o out.html", 1, f"{PROFILES}:2"), ("", 2, "-o FILE.html"),
                                    ("absent -o out.html", 2, "absent"), ("game.cvb -o out.html", 2, "a blob")]:
            with self.subTest(args):
                self.assertIn(words, tree.raw("report", *args.split(), status=status).stderr)
                self.assertFalse((tree.folder / "out.html").exists())

    def test_it_never_replaces_an_input(self):
        tree = self.tree({ENGINE: "[SystemSettings]\nr.A=1\n"})
        tree.raw("report", "-o", ENGINE, status=2)
        self.assertEqual(tree.show(platform="Default")["r.A"], "1 SystemSettingsIni")
