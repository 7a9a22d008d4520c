"""From facts to a profile and a bucket."""

import csv
import io

from harness import DEMO, PROFILES, Case, rule, run


def facts(**given):
    return [word for name, text in given.items() for word in ("--fact", f"{name}={text}")]


class Match(Case):
    def test_one_device_gets_its_rule_or_the_nearest(self):
        match = ("match", DEMO, "--platform", "Android")
        self.assertRegex(
            run(*match, *facts(GpuFamily="Zeta 730", TotalPhysicalGB=8)).stdout,
            r"^Android_Zeta7, bucket Larger\nchosen by the rule at .*DefaultDeviceProfiles.ini:\d+\n",
        )
        self.assert_has(
            run(*match, *facts(GpuFamily="Kestrel-G31", AndroidVersion=10)).stdout,
            "Android_Default",
            "nearest selects Android_Kestrel",
            "fails  AndroidVersion '10' GreaterEqual '11'",
        )
        self.assertIn("did you mean 'GpuFamily'", run(*match, *facts(GpuFamly="x"), status=2).stderr)
        self.assertIn("plain number", run(*match, *facts(TotalPhysicalGB="lots"), status=2).stderr)

    def test_show_and_explain_take_facts(self):
        given = ("--platform", "Android", *facts(GpuFamily="Zeta 505", TotalPhysicalGB=2))
        self.assertEqual(
            run("show", DEMO, *given).stdout,
            run("show", DEMO, "--profile", "Android_Zeta5", "--bucket", "Tiniest").stdout,
        )
        self.assertIn("r.Streaming.PoolSize = 128", run("explain", "r.Streaming.PoolSize", DEMO, *given).stdout)

    def test_it_says_when_the_game_may_choose_otherwise(self):
        many = "".join(f"[P{i} DeviceProfile]\nDeviceType=Android\n" for i in range(10))
        for text, says in (("[/Script/Game.DeviceSelector]\nK=1", True), (many, True), (many[:50], False)):
            stderr = (
                self.tree({PROFILES: text}, "ue5.4").run("match", "--platform", "Android", *facts(GpuFamily="x")).stderr
            )
            self.assertEqual("may choose otherwise" in stderr, says)


class Fleet(Case):
    def setUp(self):
        rules = rule("Fast", ("GpuFamily", "Regex", "Zeta")) + rule("Tab", ("DeviceModel", "Equal", "Slate, 11"))
        self.game = self.tree(
            {PROFILES: "[Android DeviceRules]\n" + rules + "[Android DeviceProfile]\nDeviceType=Android"}
        )

    def match(self, text, *args, **options):
        self.game.write({"fleet.csv": text})
        return self.game.run("match", "--devices", "fleet.csv", *args, **options)

    def test_as_spreadsheets_save_it(self):
        plain = 'DeviceModel,GpuFamily\n"Slate, 11",Zeta\n"Slate, 11",Kestrel\nOné,\n'
        forms = [
            plain,
            "\ufeff" + plain.replace("\n", "\r\n"),
            plain.encode("utf-16"),
            plain.encode("cp1252"),
            plain.replace(", ", ",\u00a0") + "Total,3\n",
            "sep=;\nOur fleet, 2026;;\n\nPrice;gpu family;DEVICE_MODEL;Profile\n"
            "1,5;Zeta;Slate, 11;x\n;;;\n2;Kestrel; Slate, 11 ;y\n3;;Oné\n",
            'Notes\tSRC_DeviceModel\tGpuFamily\n"two\nlines, ""quoted"""\tSlate, 11\tZeta\n\tSlate, 11\tKestrel\n\tOné',
        ]
        for form in forms:
            with self.subTest(form):
                rows = [line.split("\t") for line in self.match(form, "--format", "tsv").stdout.splitlines()]
                self.assertEqual(
                    [(row[0], row[3]) for row in rows],
                    [("Fast", "Slate, 11"), ("Tab", "Slate, 11"), ("Android", "Oné")],
                )

    def chosen(self, text):
        return [line.split("\t")[0] for line in self.match(text, "--format", "tsv").stdout.splitlines()]

    def test_commas_in_the_only_column_are_text(self):
        for form in [
            "DeviceModel\nSlate, 11\nSlate\n",
            'Our fleet, 2026\n\nDeviceModel\r\n"Slate, 11"\r\n,,\r\nSlate,\r\nTotal,2\r\n',
            'Hardware\nDeviceModel,GpuFamily\n"Slate, 11",x\nSlate,11\n',
        ]:
            with self.subTest(form):
                self.assertEqual(self.chosen(form), ["Tab", "Android"])

    def test_a_decimal_comma(self):
        rules = rule("Big", ("Video", "GreaterEqual", "16")) + rule("Tab", ("Board", "Equal", "8,1"))
        self.game.write({PROFILES: f"[Android DeviceRules]\n{rules}[Android DeviceProfile]\nDeviceType=Android"})
        for form in [
            "Video;Board\n7,5;1\n16,125;1\n2;8,1\n",
            "Video\tBoard\n7,5\t1\n16,5\t1\n0,125\t8,1\n",
            'Video,Board\n"7,5",1\n"16,0",1\n2,"8,1"\n',
        ]:
            with self.subTest(form):
                self.assertEqual(self.chosen(form), ["Android", "Big", "Tab"])
        for form in ['Video,Board\n"1,024",1\n', "Video;Board\n1.024,5;1\n"]:
            with self.subTest(form):
                self.assert_has(self.match(form, status=1).stderr, "fleet.csv:2: error: Video is compared as a number")

    def test_no_finding_is_left_to_check(self):
        said = self.match("GpuFamily,ExpectedProfile\n" + "Zeta,Tab\n" * 8, status=1).stderr
        self.assertEqual(said.count("gets Fast, not Tab"), 8)
        said = self.match("TotalPhysicalMB\n" + "many\n" * 8, status=1).stderr
        self.assertIn("... and 3 more [bad-input]\n", said)

    def test_the_summary(self):
        text = self.match('Name,DeviceModel,GpuFamily\nA,"Slate, 11",Zeta\nB,b,Zeta\nC,c,x\n').stdout
        self.assertRegex(text, r"\AC +Android +Default +default")
        self.assert_has(text, "2  Fast", "1 falls to the default", f"never win:\n  {PROFILES}:3  Tab, fits 1")

    def test_an_expected_profile_makes_it_a_gate(self):
        self.assert_has(self.match("GpuFamily,ExpectedProfile\nZeta,fast\nx,\n").stdout, "profiles: 1 of 1 met")
        self.assert_has(self.match("GpuFamily,ExpectedProfile\nZeta,Fast\nx,Tab\n", status=1).stdout, "1 of 2 met")
        self.assertNotIn("Expected", self.match("GpuFamily\nZeta\n").stdout)
        self.assert_has(
            self.match("GpuFamily,ExpectedProfile\nx,Android\nZeta,Tab\n", status=1).stderr,
            "fleet.csv:3: error",
            "gets Fast, not Tab",
        )
        run("match", DEMO, "--platform", "Android", "--devices", DEMO / "fleet.csv")

    def test_bad_lists(self):
        rows = [
            ("a,b\n1,2", 2, "no column is named after a fact"),
            ("GpuFamily\n", 2, "no devices"),
            ('GpuFamily\nx\n"y\nz', 1, "fleet.csv:3: error"),
            ("GpuFamily,DeviceModel\nx,iPhone1,2", 1, "fleet.csv:2: error"),
            ("DeviceModel,\niPhone1,2", 1, "'iPhone1,2' looks like one model"),
            ("TotalPhysicalMB\n5.627", 1, "plain number"),
            ("AndroidVersion\n1.2E+01", 1, "format the column as text"),
            ("GpuFamily,gpufamily\na,b", 1, "two columns"),
            ("DeviceModel,GpuFamly\na,b", 0, "did you mean 'GpuFamily'"),
        ]
        for text, status, cause in rows:
            with self.subTest(text):
                self.assertIn(cause, self.match(text, status=status).stderr)

    def test_csv_output_stays_text(self):
        printed = self.match('DeviceModel,GpuFamily\n=1+1,"a ""b"", c"\n', "--format", "csv").stdout
        self.assertEqual(list(csv.reader(io.StringIO(printed)))[1], ["Android", "Default", "'=1+1", 'a "b", c'])
