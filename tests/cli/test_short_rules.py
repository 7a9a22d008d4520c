"""Short device rules, from the ini file to the runtime's choice."""

import struct

from harness import ANDROID_RULES, PROFILES, Case, rule

HEAD = "[Android DeviceProfile]\nDeviceType=Android\n[Hit DeviceProfile]\n[Next DeviceProfile]\n[Android DeviceRules]\n"


def section_flags(blob):
    count = struct.unpack_from("<I", blob, 24)[0]
    return dict(struct.unpack_from("<HH", blob, 28 + 16 * i) for i in range(count))


class ShortRules(Case):
    def game(self, *rules):
        return self.tree({PROFILES: HEAD + "".join(f"+MatchProfile={text}\n" for text in rules)})

    def profile(self, tree, source, facts):
        options = [f"--fact={fact}" for fact in facts]
        return tree.run("match", source, "--fact=DeviceMake=Acme", *options, "--format", "tsv").stdout.split("\t")[0]

    def test_match_names_the_size_that_stood_in(self):
        printed = self.game("Hit if TotalPhysicalGB < 3").run("match", "--fact=TotalPhysicalMB=2000").stdout
        self.assertIn("holds  TotalPhysicalGB (from TotalPhysicalMB '2000') < '3'", printed)

    def test_what_each_condition_means(self):
        rows = [
            (r"GpuFamily ~ 'Zeta \D*(\d{3})' and $1 >= 700", ["GpuFamily=Zeta (TM) 700"], ["GpuFamily=Zeta 699"]),
            ("Label ~ 'a ; b \"c // d # e' ; a comment", ['Label=a ; b "c // d # e'], ["Label=a"]),
            ("Label ~ '.*'", ["Label=x"], ["Label="]),
            ("Label = 'Two Words'", ["Label=two words"], ["Label=two"]),
            ("Chipset != x", ["Chipset=y"], ["Chipset=X"]),
            ("Roll<5 AND Roll>=-1.5", ["Roll=4.99", "Roll=-1.5"], ["Roll=5", "Roll=-2", "Roll=!", "Roll=10"]),
            ("Roll = 8", ["Roll=8.0"], ["Roll=80"]),
            ("Roll > 16777216", ["Roll=16777217"], ["Roll=16777216"]),
            ("TotalPhysicalMB <= 3072", ["TotalPhysicalGB=3", "TotalPhysicalBytes=3221225472"],
             ["TotalPhysicalGB=16", "TotalPhysicalBytes=3221225473"]),
            ("TotalPhysicalGB < 2.5", ["TotalPhysicalMB=2559"], ["TotalPhysicalMB=2560"]),
            ("DriverVersion < 31.0.101.4502", ["DriverVersion=31.0.101.999", "DriverVersion=9"],
             ["DriverVersion=31.0.101.4502-beta", "DriverVersion=31.1", "DriverVersion=none"]),
            ("GlVersion = 3.2", ["GlVersion=OpenGL ES 3.2 V@415.0", "GlVersion=3.2.0"], ["GlVersion=3.20"]),
            (r"GlVersion ~ 'V@([\d.]+)' and $1 > 415.9", ["GlVersion=3.2 V@415.10"], ["GlVersion=3.2 V@415.8"]),
        ]
        for condition, fitting, others in rows:
            with self.subTest(condition):
                tree = self.game(f"Hit if {condition}")
                tree.run("bake", "-o", "game.cvb")
                for facts in [[], *([fact] for fact in fitting + others)]:
                    wanted = "Hit" if facts and facts[0] in fitting else "Android"
                    self.assertEqual(self.profile(tree, "game.cvb", facts), wanted, facts)

    def test_both_forms_keep_their_order_and_their_meaning(self):
        tree = self.game("Hit if Roll < 5", rule("Next", ("Roll", "Less", "9")).split("=", 1)[1])
        got = [self.profile(tree, ".", facts) for facts in (["Roll=1"], ["Roll=7"], [], ["Roll=9"])]
        self.assertEqual(got, ["Hit", "Next", "Next", "Android"])

    def test_a_malformed_rule_names_its_cause(self):
        rows = {
            "Hit": "expected 'if'",
            "if A = 1": "no profile",
            "Hit if": "expected a fact",
            "Hit if A == 1": "not '=='",
            "Hit if A = 1 or B = 2": "second rule",
            "Hit if A = two words": "single quotes",
            'Hit if A ~ "x"': "single quotes",
            "Hit if A ~ 'x": "not closed",
            "Hit if A = ''": "never holds",
            "Hit if TotalPhysicalGB < 3GB": "a plain number, not '3GB'",
            "Hit if Driver < 1.2.3": "ends in Version",
            "Hit if $1 > 2": "a pattern before it",
            "Hit if A ~ (x) and $2 > 2": "first group",
            "Hit if A ~ x and $1 > 2": "has none",
            "Hit if A ~ '(x'": "in the pattern",
            "Hit if SRC_GpuFamily = x": "without SRC_",
        }
        for text, cause in rows.items():
            with self.subTest(text):
                self.assert_has(self.game(text).run("bake", "-o", "a.cvb", status=1).stderr, "Profiles.ini:6", cause)

    def test_unreal_has_none(self):
        tree = self.tree({PROFILES: f"{ANDROID_RULES}\n+MatchProfile=Hit if A = 1\n"}, "ue5.4")
        self.assertIn("no short rules", tree.run("check", "--platform", "Android", status=1).stderr)

    def test_only_a_blob_that_uses_them_is_closed_to_older_readers(self):
        for text, flags in (("Hit if A = 1", 1), ('(Profile="Hit")', None)):
            tree = self.game(text)
            tree.run("bake", "-o", "a.cvb")
            self.assertEqual(section_flags((tree.folder / "a.cvb").read_bytes()).get(256), flags)

    def test_an_overlay_is_aimed_by_one(self):
        tree = self.game("Hit if A = 1")
        tree.write({"fix/Fix.ini": "[Android DeviceRules]\n+MatchProfile=Few if Roll < 5\n"
                                   "[Few DeviceProfile]\n+CVars=r.New=1\n"})
        tree.run("bake", "-o", "game.cvb")
        tree.run("bake", "--overlay", "fix", "-o", "fix.cvb")
        reached = ["r.New" in tree.show("game.cvb", "--overlay", "fix.cvb", "--fact", fact)
                   for fact in ("Roll=3", "Roll=7", "A=2")]
        self.assertEqual(reached, [True, False, False])

    def test_check_proves_a_rule_hidden_only_if_it_is(self):
        rows = [
            ("Roll < 5", "Roll < 3", True),
            ("Roll < 3", "Roll < 5", False),
            ("OsVersion < 8.10", "OsVersion < 8.9", True),
            ("OsVersion < 8.9", "OsVersion < 8.10", False),
            ("Label ~ Zeta", "Label ~ 'Zeta 7'", True),
            ("Label ~ '(?i)zeta'", "Label = Zeta", True),
            ("Label ~ '.*'", "Roll < 3", False),
            ("Label != x", "Roll < 3", False),
            (r"Label ~ 'Z(\d+)' and $1 >= 600", r"Label ~ 'Z(\d+)' and $1 >= 700", True),
        ]
        for first, second, is_hidden in rows:
            with self.subTest((first, second)):
                codes = [found["code"] for found in self.game(f"Hit if {first}", f"Next if {second}").findings()]
                self.assertEqual(codes, ["hidden-rule"] * is_hidden)

    def test_a_list_needs_only_one_size_of_memory_unless_a_long_rule_reads_another(self):
        long_rule = rule("Hit", ("TotalPhysicalGB", "Greater", "3")).split("=", 1)[1]
        for text, is_missed in (("Hit if TotalPhysicalGB > 3", False), (long_rule, True)):
            tree = self.game(text)
            tree.write({"list.csv": "DeviceModel,TotalPhysicalMB\nWren,8000\n"})
            self.assertEqual("also read" in tree.run("match", "--devices", "list.csv").stderr, is_missed)

    def test_a_long_rule_that_an_absent_fact_fits_is_a_warning(self):
        less = ("Roll", "LessEqual", "5")
        rows = [([less], True), ([("Label", "Regex", "x"), less], True), ([("Roll", "NotEqual", ""), less], False),
                ([less, ("Roll", "Greater", "1")], False), ([("Roll", "NotEqual", "5")], False)]
        for conditions, warns in rows:
            with self.subTest(conditions):
                found = self.game(rule("Hit", *conditions).split("=", 1)[1]).findings()
                self.assertEqual([item["code"] for item in found], ["absent-fact"] * warns)
        unreal = self.tree({PROFILES: f"[Hit DeviceProfile]\n{ANDROID_RULES}\n{rule('Hit', less)}"}, "ue5.4")
        self.assertNotIn("absent-fact", [item["code"] for item in unreal.findings("--platform", "Android")])

    def test_so_is_such_a_roll_out(self):
        tree = self.game("Hit if A = 1")
        tree.write({"fix/Fix.ini": "[Android DeviceRules]\n" + rule("Few", ("Roll", "Less", "5"))
                    + "[Few DeviceProfile]\n+CVars=r.New=1\n"})
        done = tree.run("bake", "--overlay", "fix", "-o", "fix.cvb")
        self.assertIn("Few if Roll < 5", done.stdout + done.stderr)
