"""`verify` on logs and dumps of our own writing."""

from harness import DEMO, ENGINE, LEVELS, PROFILES, Case

CONFIG = {
    ENGINE: """
    [SystemSettings]
    r.Early=True
    [/Script/Engine.RendererSettings]
    r.Pinned=4
    r.Late=a:b]]c
    [ConsoleVariables]
    r.Last=0.25 ; why
    """,
    LEVELS: """
    [ShadowQuality@1]
    r.Size=512
    r.Same=2
    [ShadowQuality@2]
    r.Size=1024
    [ShadowQuality@3]
    r.Size=2048
    r.Same=2
    r.Pinned=9
    """,
    PROFILES: """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=r.Root=1
    [Phone DeviceProfile]
    BaseProfileName=Android
    +CVars_Smaller=r.Pool=100
    +CVars=sg.ShadowQuality=1
    """,
}


def section(name, file="Engine"):
    return f"LogConfig: Applying CVar settings from Section [{name}] File [{file}]\n"


def rejection(name, tried, held, value):
    return (
        f"LogConsoleManager: Warning: Setting the console variable '{name}' with 'SetBy{tried}' was ignored as it is "
        f"lower priority than the previous 'SetBy{held}'. Value remains '{value}'\n"
    )


def opening(version):
    return (
        f"LogInit: Engine Version: {version}-0+++Test\nLogInit: Build Configuration: Development\n"
        "LogInit: Command Line: -nosound\nLogInit: Object subsystem initialized\n"
    )


CHOICE = (
    "LogAndroid: Selected Device Profile: [Phone]\n"
    "LogHAL: Display: Platform has ~ 3 GB [1 / 2 / 3], which maps to Smaller [LargestMinGB=0, SmallestMinGB=0)\n"
)
STARTUP = section("Startup", "ConsoleVariables.ini")
NEW_LOG = (
    opening("5.3.2") + "LogConfig: Set CVar [[r.Early:1]]\n"
    + section("/Script/Engine.RendererSettings") + "LogConfig: Set CVar [[r.Pinned:4]]\n"
    + "LogConfig: CVar [[r.Late:a:b]]c]] deferred - dummy variable created\n"
    + section("/Script/Plugin.Settings") + "LogConfig: Set CVar [[plugin.X:1]]\n"
    + section("ShadowQuality@3", "Scalability")
    + "LogConfig: Set CVar [[r.Size:2048]]\nLogConfig: Set CVar [[r.Same:2]]\n"
    + rejection("r.Pinned", "Scalability", "ProjectSetting", 4) + CHOICE
    + "LogDeviceProfileManager: Going up to parent DeviceProfile [Android]\n"
    + "LogDeviceProfileManager: Pushing Device Profile CVar: [[r.Pool:0 -> 100]]\n"
    + "LogDeviceProfileManager: Pushing Device Profile CVar: [[sg.ShadowQuality:3 -> 1]]\n"
    + section("ShadowQuality@1", "Scalability") + "LogConfig: Set CVar [[r.Size:512]]\n"
    + "LogDeviceProfileManager: Pushing Device Profile CVar: [[r.Root:0 -> 1]]\n"
    + STARTUP + section("ConsoleVariables") + "LogConfig: Set CVar [[r.Last:0.25 ; why]]\n"
    + "LogInit: something else\n" + section("ShadowQuality@2", "Scalability") + "LogConfig: Set CVar [[r.Size:1024]]\n"
)
OLD_LOG = (
    opening("4.27.2") + "LogConfig: Setting CVar [[r.Early:1]]\n"
    + section("/Script/Engine.RendererSettings") + "LogConfig: Setting CVar [[r.Pinned:4]]\n"
    + section("ShadowQuality@3")
    + "".join(f"LogConfig: Setting CVar [[{entry}]]\n" for entry in ("r.Size:2048", "r.Same:2", "r.Pinned:9"))
    + rejection("r.Pinned", "Scalability", "ProjectSetting", 4) + CHOICE
    + "LogConfig: Setting CVar [[r.Pool:100]]\nLogConfig: Setting CVar [[sg.ShadowQuality:1]]\n"
    + section("ShadowQuality@1") + "LogConfig: Setting CVar [[r.Size:512]]\nLogConfig: Setting CVar [[r.Same:2]]\n"
    + "LogInit: Going up to parent DeviceProfile [Android]\nLogConfig: Setting CVar [[r.Root:1]]\n"
    + rejection("sg.ShadowQuality", "Scalability", "DeviceProfile", 1)
    + STARTUP + section("ConsoleVariables") + "LogConfig: Setting CVar [[r.Last:0.25 ; why]]\n"
)


def names(items):
    return [item["name"] for item in items]


class Verifying(Case):
    def project(self, evidence, old="", new=""):
        files = {name: text.replace(old, new) for name, text in CONFIG.items()}
        tree = self.tree({**files, "Engine/Config/Base.ini": "", "input": evidence})
        tree.options = ["--engine", "Engine"]
        return tree

    def verify(self, evidence, *args, old="", new="", status=0):
        return self.project(evidence, old, new).json("verify", "input", *args, status=status)


class Logs(Verifying):
    def test_the_log_describes_its_boot(self):
        for log, dialect in ((NEW_LOG, "ue5.3"), (OLD_LOG, "ue4.27")):
            result = self.verify(log)
            label = [result[key] for key in ("dialect", "platform", "build", "profile", "bucket")]
            self.assertEqual(label, [dialect, "Android", "development", "Phone", "Smaller"])
            values = {item["name"]: item["engine"]["value"] for item in result["agreements"]}
            self.assertEqual([values[name] for name in ("r.Size", "r.Pinned", "r.Pool")], ["512", "4", "100"])
            self.assertIn("r.Late", names(result["unproven"]))

    def test_matched_fragments_are_taken_from_the_log(self):
        profile = "+CVars=sg.ShadowQuality=1\n"
        fragments = profile + ('    +MatchingRules=(RuleName="gpu")\n    [Weak DeviceProfileFragment]\n'
                               "    +CVars=r.Pool=50\n    [Hot DeviceProfileFragment]\n    +CVars=r.Hot=1\n")
        rule = "LogInit: MatchesRules: rule gpu = true\n"
        chosen = "LogInit: MatchesRules:Fragment string Weak,[heat]Hot\n"
        weak = NEW_LOG.replace(CHOICE, CHOICE + rule + chosen).replace("-> 100", "-> 50")
        none_until_a_preview = NEW_LOG.replace(CHOICE, CHOICE + rule) + chosen
        for log in (weak, none_until_a_preview):
            self.assertNotIn("matching-rules", self.project(log, profile, fragments).run("verify", "input").stderr)
        overruled = self.verify(weak, "--launch", "-DPFragments=Hot", old=profile, new=fragments, status=1)
        self.assertCountEqual(names(overruled["differences"]), ["r.Pool", "r.Hot"])

    def test_each_kind_of_edit_is_one_difference(self):
        edits = [
            ("r.Early=True", "r.Early=False", "r.Early"),
            ("r.Size=2048", "r.Size=4096", "r.Size"),
            ("r.Size=512", "", "r.Size"),
            ("r.Size=512\n    r.Same=2", "r.Size=512\n    r.Same=3", "r.Same"),
            ("r.Pinned=9", "", "r.Pinned"),
            ("r.Root=1", "r.Root=1\n    +CVars=r.New=1", "r.New"),
            ("[ConsoleVariables]", "[ConsoleVariables]\n    r.Same=7", "r.Same"),
            ("sg.ShadowQuality=1", "sg.ShadowQuality=2", "sg.ShadowQuality"),
            ("0.25", "0.5", "r.Last"),
            ("r.Last=0.25 ; why", "", "r.Last"),
            ("[SystemSettings]", "[PlatformMemoryBuckets]\n    LargestMemoryBucket_MinGB=8\n    [SystemSettings]",
             "LargestMemoryBucket_MinGB"),
        ]
        for log in (NEW_LOG, OLD_LOG):
            for old, new, name in edits:
                with self.subTest(log=log[:32], new=new, name=name):
                    self.assertEqual(names(self.verify(log, old=old, new=new, status=1)["differences"]), [name])

    def test_a_late_cvars_entry_a_parent_and_a_rejections_tags_are_checked(self):
        self.assertEqual(names(self.verify(NEW_LOG, old="a:b", new="a:B", status=1)["differences"]), ["r.Late"])
        orphan = self.verify(NEW_LOG, old="BaseProfileName=Android", status=1)
        self.assertEqual(names(orphan["differences"]), ["BaseProfileName of Phone", "r.Root"])
        retagged = NEW_LOG.replace("SetByProjectSetting", "SetByDeviceProfile")
        self.assertEqual(names(self.verify(retagged, status=1)["differences"]), ["r.Pinned"])

    def test_a_value_held_by_code_is_unproven(self):
        log = NEW_LOG.replace("LogConfig: Set CVar [[r.Same:2]]\n", rejection("r.Same", "Scalability", "Code", 5))
        self.assertIn("r.Same", names(self.verify(log)["unproven"]))

    def test_a_section_that_also_runs_before_boot_is_silent_the_second_time(self):
        start, line = "LogInit: Object subsystem", "LogConfig: Set CVar [[r.Pinned:4]]\n"
        log = NEW_LOG.replace(line, "").replace(start, section("/Script/Engine.RendererSettings") + line + start)
        self.assertIn("r.Pinned", names(self.verify(log)["agreements"]))

    def test_a_difference_names_both_lines_and_the_route(self):
        text = self.project(NEW_LOG, "r.Size=512", "r.Size=256").run("verify", "input", status=1).stdout
        self.assert_has(text, "r.Size: [ShadowQuality@1] gave the engine another value", "input:21",
                        "DefaultScalability.ini:2", "chosen by sg.ShadowQuality=1", "1 difference;")

    def test_prefixes_and_encodings_change_nothing(self):
        plain = self.verify(NEW_LOG)
        stamp = "[2024.01.02-03.04.05:678][  0]"
        lines = NEW_LOG.splitlines(keepends=True)
        for prefix in (stamp, f"01-02 03:04:05.678  12  34 D UE      : {stamp}", "D/UE4 ( 123): "):
            self.assertEqual(self.verify("".join(prefix + line for line in lines)), plain)
        self.assertEqual(self.verify(NEW_LOG.replace(" CVar", "\u00a0CVar")), plain)
        for encoding in ("utf-16", "utf-16-le", "utf-8-sig"):
            self.assertEqual(self.verify(NEW_LOG.replace("\n", "\r\n").encode(encoding)), plain)

    def test_saved_levels_come_from_the_log_unless_a_file_is_given(self):
        saved = section("ShadowQuality@2", "Scalability") + "LogConfig: Set CVar [[r.Size:1024]]\n"
        tree = self.project(NEW_LOG.replace(STARTUP, saved + STARTUP))
        self.assert_has(tree.run("verify", "input").stderr, "1 group came from this log")
        tree.write({"user.ini": "[ScalabilityGroups]\nsg.ShadowQuality=3\n"})
        result = tree.json("verify", "input", "--user-settings", "user.ini", status=1)
        self.assertEqual(names(result["differences"]), ["sg.ShadowQuality"])

    def test_launch_switches_are_read_and_options_override(self):
        entry = "LogInit: Setting CommandLine Device Profile CVar: [[r.Root:5]]\n"
        log = NEW_LOG.replace("-nosound", "-dpcvars=r.Root=5").replace(STARTUP, entry + STARTUP)
        self.assertIn("r.Root", names(self.verify(log)["agreements"]))
        self.assertEqual(names(self.verify(log, "--launch", "-x", status=1)["differences"]), ["r.Root"])
        self.assertEqual(names(self.verify(NEW_LOG, "--bucket", "Larger", status=1)["differences"]), ["r.Pool"])

    def test_another_dialect_is_remarked_on(self):
        remarks = self.project(NEW_LOG).run("verify", "input", "--dialect", "ue5.2").stderr
        self.assert_has(remarks, "from Unreal 5.3, but the config is read as ue5.2")

    def test_a_log_that_stops_early_proves_no_final_value(self):
        result = self.verify(NEW_LOG[:NEW_LOG.index("LogConfig: Set CVar [[r.Same")])
        self.assertIn("r.Size", names(result["unproven"]))

    def test_another_release_of_the_engine_is_named_once_and_first(self):
        tree = self.project(NEW_LOG[:NEW_LOG.index(CHOICE)])
        for patch, mentions in ((2, 0), (1, 1)):
            version = f'{{"MajorVersion": 5, "MinorVersion": 3, "PatchVersion": {patch}}}'
            tree.write({"Engine/Build/Build.version": version})
            remarks = tree.run("verify", "input").stderr
            self.assertEqual(remarks.count("but the engine's folder is"), mentions)
        self.assert_has(remarks.splitlines()[0], "Unreal 5.3.2", "folder is 5.3.1")

    def test_an_error_that_is_printed_with_that_warning_still_stops_the_run(self):
        tree = self.project(NEW_LOG)
        tree.write({"Engine/Build/Build.version": '{"MajorVersion": 5, "MinorVersion": 3, "PatchVersion": 1}',
                    "cvarc.yaml": "severities: {assumed: error}"})
        self.assertEqual(tree.run("verify", "input", status=2).stdout, "")

    def test_an_entry_for_the_screen_percentage_is_expected_in_the_log(self):
        result = self.verify(NEW_LOG, old="r.Last=", new="r.ScreenPercentage=50\n    r.Last=", status=1)
        self.assertEqual(names(result["differences"]), ["r.ScreenPercentage"])

    def test_unreal_4_tells_unregistered_names_from_silent_sets(self):
        reasons = {item["name"]: item["reason"] for item in self.verify(OLD_LOG)["unproven"]}
        self.assertIn("registers late", reasons["r.Late"])
        self.assertIn("would not show", reasons["r.ScreenPercentage"])

    def test_nothing_to_compare_and_bad_input_cannot_run(self):
        for evidence in ("", "LogInit: hello\n", opening("5.3.2") + CHOICE):
            done = self.project(evidence).run("verify", "input", status=2)
            self.assert_has(done.stderr, "nothing to compare")
            self.assertEqual(done.stdout, "")
        self.project(NEW_LOG).run("verify", "absent.log", status=2)
        self.project(NEW_LOG, "BaseProfileName=Android", "BaseProfileName=Phone").run("verify", "input", status=2)


class CutLogs(Verifying):
    LOGS = ((NEW_LOG, "ue5.3"), (OLD_LOG, "ue4.27"))
    DEVICE = ("--profile", "Phone", "--bucket", "Smaller")

    def assert_no_difference(self, pieces, *args):
        tree = self.project("")
        compared = 0
        for piece in pieces:
            tree.write({"input": piece})
            done = tree.run("verify", "input", "--platform", "Android", *args, status=None)
            if "nothing to compare" not in done.stderr:
                self.assertEqual(done.returncode, 0, piece + done.stdout + done.stderr)
                compared += 1
        self.assertGreater(compared, len(pieces) // 2)

    def test_no_start_invents_a_difference(self):
        for log, dialect in self.LOGS:
            lines = log.splitlines(keepends=True)
            for device in ((), self.DEVICE):
                pieces = ["".join(lines[cut:]) for cut in range(len(lines))]
                self.assert_no_difference(pieces, "--dialect", dialect, *device)

    def test_no_end_invents_a_difference(self):
        for log, _ in self.LOGS:
            ends = [at + 1 for at, letter in enumerate(log) if letter == "\n"]
            self.assert_no_difference([log[:end - lost] for end in ends for lost in (0, 5)])

    def test_another_programs_line_does_not_close_the_last_section(self):
        log = NEW_LOG[:NEW_LOG.index("LogConfig: Set CVar [[r.Last")]
        self.assertIn("r.Last", names(self.verify(log + "I wifi: connected\n")["unproven"]))
        self.assertEqual(names(self.verify(log + "LogInit: next\n", status=1)["differences"]), ["r.Last"])

    def test_what_follows_a_lost_start_is_compared(self):
        for log, dialect in self.LOGS:
            for start, old, new, name in [
                ("[ShadowQuality@3]", "r.Size=2048", "r.Size=4096", "r.Size"),
                ("[ShadowQuality@3]", "r.Root=1", "r.Root=1\n    +CVars=r.New=1", "r.New"),
                ("[[sg.ShadowQuality", "r.Size=512", "r.Size=256", "r.Size"),
                ("[[sg.ShadowQuality", "r.Root=1", "r.Root=2", "r.Root"),
                ("[Startup]", "0.25", "0.5", "r.Last"),
            ]:
                with self.subTest(dialect, start=start, new=new):
                    piece = log[log.rindex("\n", 0, log.index(start)) + 1:]
                    result = self.verify(piece, "--dialect", dialect, *self.DEVICE, old=old, new=new, status=1)
                    self.assertEqual(names(result["differences"]), [name])
                    reasons = {item["name"]: item["reason"] for item in result["unproven"]}
                    self.assertEqual(reasons["r.Early"], "set before the log starts")

    def test_an_entry_is_missed_if_the_log_goes_past_it(self):
        edit = {"old": "r.Size=512", "new": "r.New=1\n    r.Size=512"}
        inside = NEW_LOG[:NEW_LOG.index("LogDeviceProfileManager: Pushing Device Profile CVar: [[r.Root")]
        self.assertIn("r.New", names(self.verify(inside, **edit)["unproven"]))
        result = self.verify(NEW_LOG[:NEW_LOG.index(STARTUP)] + STARTUP, status=1, **edit)
        self.assertEqual(names(result["differences"]), ["r.New"])

    def test_an_editors_log_may_end_before_the_editors_sections(self):
        log = opening("5.3.2") + "LogConfig: Set CVar [[r.Early:1]]\nLogConfig: Set CVar [[r.Tool:1]]\n"
        edit = {"old": "r.Early=True", "new": "r.Early=True\n    [SystemSettingsEditor]\n    r.Tool=1"}
        for executable, build, status in ((None, "development", 0), ("UnrealEditor.exe", "editor", 0),
                                          ("Game.exe", "development", 1)):
            named = f"LogInit: ExecutableName: {executable}\n" if executable else ""
            self.assertEqual(self.verify(named + log, "--platform", "Android", status=status, **edit)["build"], build)


class Dumps(Verifying):
    BOOT = ("--dialect", "ue5.3", "--profile", "Phone")

    def test_our_runtimes_dump_agrees_with_its_sources_and_imports(self):
        tree = self.tree({})
        boot = ("--platform", "Android", "--profile", "Android_Low")
        tree.run("bake", DEMO, "--platform", "Android", "-o", "a.cvb")
        lines = "sg.ShadowQuality 2\nDumpCVars -csv -showtypes -showhelp\n"
        dump = tree.run("console", "a.cvb", *boot, input=lines).stdout
        tree.write({"dump.csv": dump[dump.index("NAME,"):]})
        self.assertGreater(len(tree.json("verify", "dump.csv", DEMO, *boot)["agreements"]), 20)
        tree.run("verify", "dump.csv", DEMO, "--profile", "Android_High", status=1)
        self.assertEqual(tree.json("schema", "import", "dump.csv")["cvars"]["sg.ShadowQuality"]["type"], "int")

    def test_bad_dumps_cannot_run(self):
        for dump, cause in [
            ("r.A,1,Code\nr.B,1,Nobody\n", "input:3"),
            ("r.Root,1,DeviceProfile\0\nr.Size,1,Scalability\n", "NUL byte"),
            ("r.X,1,Constructor\n", "nothing to compare"),
        ]:
            done = self.project("NAME,VALUE,SETBY\n" + dump).run("verify", "input", *self.BOOT, status=2)
            self.assert_has(done.stderr, cause)
