"""From a phone's name or its log to the line, and totals for a fleet."""

from harness import ANDROID_RULES, ENGINE, PROFILES, Case, parse_show, rule

BUCKETS = "[PlatformMemoryBuckets]\nDefaultMemoryBucket_MinGB=4\nSmallerMemoryBucket_MinGB=1\n"
RULES = (
    f"{ANDROID_RULES}\n"
    + rule("Fast_Vulkan", ("GpuFamily", "Regex", "Zeta 7"), ("VulkanAvailable", "Equal", "true"))
    + rule("Fast", ("GpuFamily", "Regex", "Zeta 7"))
    + rule("Slow", ("GpuFamily", "Regex", "Zeta 5"))
    + "[IOSDeviceMappings]\niPhone9=Apple\n..*=IOS\n"
)
FAMILY = """
[Android DeviceProfile]
DeviceType=Android
+CVars=t.Fps=30
+CVars_Smaller=r.Pool=100
+TextureLODGroups=(Group=TEXTUREGROUP_UI,MaxLODSize=64,MaxLODSize_Smaller=32)
[Android_Default DeviceProfile]
BaseProfileName=Android
[Fast DeviceProfile]
BaseProfileName=Android
+CVars=t.Fps=60
[Fast_Vulkan DeviceProfile]
BaseProfileName=Fast
[Slow DeviceProfile]
BaseProfileName=Android
+CVars=t.Fps=20
[IOS DeviceProfile]
DeviceType=IOS
[Apple DeviceProfile]
BaseProfileName=IOS
+CVars=t.Fps=120
"""
FLEET = """Name,DeviceModel,GpuFamily,TotalPhysicalGB
Heron,H1,Zeta 740,8
Heron Lite,H2,Zeta 505,2
Twin,T1,Zeta 740,8
Twin,T2,Zeta 730,8
Split,S1,Zeta 740,8
Split,S2,Zeta 505,8
Blank,B1,,4
Orchard,"iPhone9,1",,4
"""
LOG = """LogInit: Command Line: -dpcvars=r.Launched=1
LogAndroid: Checking 3 rules from DeviceProfile ini file.
LogAndroid:   Default profile: Android_Default
LogAndroid:   SRC_GPUFamily: Zeta 505
LogAndroid:   SRC_VulkanAvailable: false
LogAndroid: Selected Device Profile: [Slow]
LogAndroid:   GpuFamily: not a fact any more
LogHAL: Display: Platform has ~ 2 GB [2000000000 / 8589934592 / 2], which maps to Smaller [LargestMinGB=0)
"""
FILES = {ENGINE: BUCKETS, PROFILES: RULES + FAMILY, "fleet.csv": FLEET, "phone.log": LOG,
         "cvarc.yaml": "devices: fleet.csv\nplatforms: [Android, IOS]\n"}


class DeviceCase(Case):
    def setUp(self):
        self.game = self.tree(FILES, "ue5.4")

    def chosen(self, *args):
        shown = self.game.json("show", *args)
        return shown["platform"], shown["profile"], shown["bucket"]


class ByName(DeviceCase):
    def test_a_name_finds_its_row_and_its_platform(self):
        for name, expected in [
            ("heron", ("Android", "Fast", "Default")),
            ("lite", ("Android", "Slow", "Smaller")),
            ("H2", ("Android", "Slow", "Smaller")),
            ("Twin", ("Android", "Fast", "Default")),
            ("Split (line 7)", ("Android", "Slow", "Default")),
            ("Orchard", ("IOS", "Apple", "Default")),
        ]:
            with self.subTest(name):
                self.assertEqual(self.chosen("--device", name), expected)

    def test_a_platform_that_only_shares_the_rules_does_not_claim_the_device(self):
        self.game.write({"cvarc.yaml": "devices: fleet.csv\nplatforms: {Android: {}, IOS: {}, TVOS: {parent: IOS}}\n"})
        self.assertEqual(self.chosen("--device", "Orchard"), ("IOS", "Apple", "Default"))

    def test_typed_options_beat_the_row(self):
        self.assertEqual(self.chosen("--device", "Heron", "--fact", "GpuFamily=Zeta 505", "--bucket", "Larger"),
                         ("Android", "Slow", "Larger"))

    def test_what_is_unclear_is_refused(self):
        for args, parts in [
            (("--device", "Her"), ["'Heron' gets Fast", "'Heron Lite' gets Slow"]),
            (("--device", "Split"), ["'Split (line 6)' gets Fast", "'Split (line 7)' gets Slow"]),
            (("--device", "Hreon"), ["did you mean 'Heron'"]),
            (("--device", "Heron", "--profile", "Slow"), ["cannot go with --profile"]),
            (("--device", "Heron", "--log", "phone.log"), ["give one of them"]),
            (("--devices", "fleet.csv"), ["--device NAME"]),
        ]:
            with self.subTest(args):
                self.assert_has(self.game.run("show", *args, status=2).stderr, *parts)
        self.game.write({"cvarc.yaml": ""})
        self.assertIn("`devices:`", self.game.run("show", "--device", "Heron", status=2).stderr)


class ByLog(DeviceCase):
    def test_it_gives_the_platform_profile_bucket_and_switches(self):
        self.assertEqual(self.chosen("--log", "phone.log"), ("Android", "Slow", "Smaller"))
        shown = parse_show(self.game.run("show", "--log", "phone.log", "--format", "tsv").stdout)
        self.assertIn("r.Launched", shown)

    def test_its_facts_serve_match_and_a_log_that_names_no_profile(self):
        found = self.game.json("match", "--log", "phone.log")
        self.assertEqual((found["profile"], found["bucket"], found["chosen_by"]), ("Slow", "Smaller", "rule"))
        self.game.write({"cut.log": LOG[:LOG.index("LogAndroid: Selected")]})
        self.assertEqual(self.chosen("--log", "cut.log"), ("Android", "Slow", "Default"))

    def test_a_typed_fact_chooses_anew(self):
        self.assertEqual(self.chosen("--log", "phone.log", "--fact", "GpuFamily=Zeta 740"),
                         ("Android", "Fast", "Smaller"))

    def test_the_log_is_believed_where_the_rules_have_changed(self):
        self.game.write({PROFILES: RULES.replace("Zeta 5", "Zeta 4") + FAMILY})
        done = self.game.run("explain", "t.Fps", "--log", "phone.log")
        self.assertIn("t.Fps = 20", done.stdout)
        self.assertIn("got Slow, but these rules give its facts Android", done.stderr)

    def test_a_file_that_is_no_log_is_refused(self):
        self.assertIn("names no device", self.game.run("show", "--log", "fleet.csv", status=None).stderr)


class EveryCommand(DeviceCase):
    WAYS = (("--device", "Heron Lite", "--devices", "fleet.csv"), ("--log", "phone.log"))

    def test_each_answers_as_for_the_profile(self):
        launch = ("--launch", "-dpcvars=r.Launched=1")
        for words in ("show", "explain t.Fps", "list groups", "list levels", "list textures", "where t.Fps"):
            bucket = () if words.startswith("where") else ("--bucket", "Smaller")
            expected = self.game.json(*words.split(), "--platform", "Android", "--profile", "Slow", *bucket, *launch)
            for way in self.WAYS:
                with self.subTest(words, way=way):
                    self.assertEqual(self.game.json(*words.split(), *way, *launch), expected)

    def test_a_blob_takes_them_too(self):
        self.game.run("bake", "--platform", "Android", "-o", "game.cvb")
        for way in self.WAYS:
            with self.subTest(way):
                self.assertIn("t.Fps = 20", self.game.raw("explain", "t.Fps", "game.cvb", *way).stdout)
                self.assertIn('"100"', self.game.raw("console", "game.cvb", *way, input="r.Pool").stdout)

    def test_bake_keeps_the_devices_profile(self):
        self.game.run("bake", "--device", "Heron Lite", "--launch", "-dp=Slow", "-o", "one.cvb")
        listed = self.game.raw("list", "profiles", "one.cvb", "--format", "tsv").stdout
        self.assertEqual([line.split()[0] for line in listed.splitlines()], ["Slow"])

    def test_verify_takes_the_device_of_a_dump(self):
        self.game.write({"dump.csv": "NAME,VALUE,SETBY\nt.Fps,20,DeviceProfile\n"})
        for way in self.WAYS:
            self.assertEqual(self.game.json("verify", "dump.csv", *way)["profile"], "Slow")

    def test_diff_follows_a_device_into_another_profile_and_bucket(self):
        for name, files, expected in [
            ("value", {PROFILES: RULES + FAMILY.replace("=20", "=25").replace("=60", "=90")}, {"t.Fps": ("20", "25")}),
            ("profile", {PROFILES: RULES.replace('"Slow"', '"Fast"') + FAMILY}, {"t.Fps": ("20", "60")}),
            ("bucket", {ENGINE: BUCKETS.replace("=4", "=2")},
             {"r.Pool": ("100", None), "TEXTUREGROUP_UI.MaxLODSize": ("32", "64")}),
        ]:
            with self.subTest(name):
                self.game.write({f"{name}/{path}": text for path, text in {**FILES, **files}.items()})
                changes = self.game.json("diff", ".", name, "--device", "Heron Lite", status=1)["changes"]
                self.assertEqual({c["name"]: (c["before"], c["after"]) for c in changes}, expected)
        changes = self.game.json("diff", ".", "value", "--log", "phone.log", status=1)["changes"]
        self.assertEqual([c["after"] for c in changes], ["25"])


class Doubts(DeviceCase):
    def test_too_few_facts_are_a_warning_that_names_the_fact(self):
        for args in (("show", "--device", "Blank"), ("match", "--fact", "DeviceModel=B1")):
            with self.subTest(args):
                self.assertRegex(self.game.run(*args, "--platform", "Android").stderr,
                                 "warning: too few facts: .*GpuFamily")
        self.game.write({"models.csv": "DeviceModel\nA\nB\n"})
        said = self.game.run("match", "--devices", "models.csv", "--platform", "Android").stderr
        self.assertIn("warning: too few facts", said)

    def test_a_gpu_that_no_rule_knows_is_not_a_missing_fact(self):
        self.assertNotIn("too few", self.game.run("match", "--fact", "GpuFamily=New", "--platform", "Android").stderr)

    def test_a_fact_that_an_earlier_rule_lacks_is_named(self):
        self.assertIn("VulkanAvailable is not given, and with it the rule for Fast_Vulkan may fit",
                      self.game.run("show", "--device", "Heron").stderr)

    def test_match_names_a_later_rule_of_the_project_only(self):
        self.game.write({"Engine/Config/BaseDeviceProfiles.ini": RULES + FAMILY,
                         PROFILES: f"{ANDROID_RULES}\n" + rule("Slow", ("DeviceModel", "Equal", "H1"))})
        asked = ("match", "--device", "Heron", "--fact", "VulkanAvailable=true")
        self.assertEqual([later["profile"] for later in self.game.json(*asked)["also_fits"]], ["Slow"])
        self.assertIn(f"also fits, but comes later: the rule for Slow ({PROFILES}:2)", self.game.run(*asked).stdout)


class Totals(DeviceCase):
    def totals(self, column, *args):
        groups = self.game.json("match", "--by", column, "--platform", "Android", *args)["groups"]
        return [(group["name"], group["device_count"]) for group in groups]

    def test_each_kind_of_column(self):
        self.assertEqual(self.totals("gpu"), [("Zeta 740", 3), ("", 2), ("Zeta 505", 2), ("Zeta 730", 1)])
        self.assertEqual(self.totals("Bucket"), [("Default", 7), ("Smaller", 1)])
        self.assertEqual(self.totals("name")[:2], [("Split", 2), ("Twin", 2)])
        self.assertEqual(self.totals("profile", "--fact", "VulkanAvailable=true")[0], ("Fast_Vulkan", 4))
        self.assertEqual(self.totals("tier", "--fact", "VulkanAvailable=true")[0], ("Fast", 4))
        self.assertIn("did you mean 'bucket'", self.game.run("match", "--by", "buket", "--platform", "Android",
                                                             status=2).stderr)

    def test_text_and_rows(self):
        asked = ("match", "--by", "bucket", "--platform", "Android")
        self.assertRegex(self.game.run(*asked).stdout, r"Smaller +1 \(12\.5%\) +Slow\n")
        self.assertEqual(self.game.run(*asked, "--format", "tsv").stdout.splitlines()[1], "Smaller\t1\t0.125000\tSlow")
        self.assertEqual(self.game.run(*asked, "--format", "csv").stdout.splitlines()[::2],
                         ["bucket,Devices,Share,CommonestProfile", "Smaller,1,0.125000,Slow"])

    def test_counts_stand_beside_shares_of_few_installs(self):
        rows = ["Model Name,RAM (TotalMem),GPU,Install base", "One,8000MB,Zeta 740,3"]
        self.game.write({"play.csv": "\n".join(rows + [f"Old{i},8000MB,Zeta 505,0" for i in range(20)])})
        asked = ("where", "t.Fps", "--devices", "play.csv")
        done = self.game.run(*asked)
        self.assertIn("0.0% of installs (20 of 21 devices)", done.stdout)
        self.assertIn("only 1 of 21 rows has any installs, 3 in all", done.stderr)
        values = self.game.json(*asked)["cvars"][0]["values"]
        self.assertEqual([(value["value"], value["device_count"]) for value in values[:2]], [("60", 1), ("20", 20)])
