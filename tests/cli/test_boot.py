"""The replay of boot: its steps, groups and profiles, in each dialect."""

from harness import ENGINE, LEVELS, PROFILES, Case

SAVED = "Config/DefaultGameUserSettings.ini"
STARTUP = "Engine/Config/ConsoleVariables.ini"
SHADOWS = (
    "".join(f"[ShadowQuality@{level}]\nr.A={level}\n" for level in (0, 1, 2, 3, "Cine")) + "[ShadowQuality@3]\nr.B=30\n"
)
RENDERER = "[/Script/Engine.RendererSettings]\n"


def phone(*entries):
    return "[P DeviceProfile]\nDeviceType=Android\n" + "".join(f"+CVars={entry}\n" for entry in entries)


class Boot(Case):
    def expect(self, dialects, files, expected, *args):
        """`expected` maps a name to "value SetBy", or to None if it must be unset."""
        for dialect in dialects.split():
            with self.subTest(dialect=dialect, files=files, args=args):
                shown = self.tree({PROFILES: phone(), **files}, dialect).show("--profile", "P", *args)
                self.assertEqual({name: shown.get(name) for name in expected}, expected)

    def refuse(self, dialects, files, *parts):
        for dialect in dialects.split():
            done = self.tree(files, dialect).run("bake", "--platform", "Android", "-o", "out", status=1)
            self.assert_has(done.stderr, *parts)


class Steps(Boot):
    def test_each_section_has_its_tag(self):
        names = ["Renderer", "RendererOverride", "Streaming", "GarbageCollection", "Network"]
        text = "".join(f"[/Script/Engine.{name}Settings]\n{name}=1\nLast={name}\n" for name in names)
        expected = {**{name: "1 ProjectSetting" for name in names}, "Last": "Network ProjectSetting", "r.O": None}
        self.expect("native ue4.27", {ENGINE: text + "[/Script/Engine.Engine]\nr.O=1"}, expected)

    def test_console_variables_beat_system_settings_and_lose_to_a_profile(self):
        engine = f"[ConsoleVariables]\nr.A=2\nr.B=2\n[SystemSettings]\nr.A=1\nr.C=1\n{RENDERER}r.C=3"
        self.expect(
            "native ue4.27 ue5.8",
            {ENGINE: engine, PROFILES: phone("r.B=4")},
            {"r.A": "2 SystemSettingsIni", "r.B": "4 DeviceProfile", "r.C": "1 SystemSettingsIni"},
        )

    def test_based_on_and_the_switch_that_replaces_the_section(self):
        files = {ENGINE: "[SystemSettings]\nr.A=1\nBasedOn=X\n[X]\nr.A=2\nr.B=2\n[SystemSettingsFoo]\nr.A=3"}
        self.expect("ue5.4", files, {"r.A": "1 SystemSettingsIni", "r.B": "2 SystemSettingsIni"})
        for name in ("Foo", "SystemSettingsFoo"):
            self.expect(
                "ue5.4", files, {"r.A": "3 SystemSettingsIni", "r.B": None}, "--launch", f"-SystemSettings={name}"
            )
        self.refuse(
            "ue5.4", {ENGINE: "[SystemSettings]\nBasedOn=SystemSettings"}, "DefaultEngine.ini:2: error", "[cycle]"
        )

    def test_the_editor_differs_in_four_places(self):
        files = {
            ENGINE: "[SystemSettingsEditor]\nr.E=1\n[/Script/UnrealEd.CookerSettings]\nr.K=1",
            "Config/DefaultEditor.ini": "[ConsoleVariables]\nr.V=1",
            SAVED: "[ScalabilityGroups]\nsg.ShadowQuality=1",
            "Config/DefaultEditorSettings.ini": "[ScalabilityGroups]\nsg.ShadowQuality=2",
        }
        editor = {"r.E": "1 SystemSettingsIni", "r.K": "1 ProjectSetting", "r.V": "1 SystemSettingsIni"}
        self.expect("ue5.4", files, {**dict.fromkeys(editor), "sg.ShadowQuality": "1 Scalability"})
        self.expect("ue5.4", files, {**editor, "sg.ShadowQuality": "2 Scalability"}, "--build", "editor")
        self.expect("ue5.4", files, {**editor, "r.E": None}, "--build", "editor", "--launch", "-game")

    def test_startup(self):
        files = {
            STARTUP: "[Startup]\nr.A=1\nr.A=2\n+r.P=1\n[Startup_Android]\nr.B=1\n[Startup_IOS]\nr.C=1",
            "second.ini": "[Startup]\nr.A=3",
            PROFILES: phone("r.A=9"),
        }
        tag = " ConsoleVariablesIni"
        self.expect("ue5.4", files, {"r.A": "2" + tag, "+r.P": "1" + tag, "r.B": "1" + tag, "r.C": None})
        self.expect("ue5.3", files, {"r.A": "2" + tag, "r.B": None}, "--build", "test")
        self.expect("ue5.4", files, {"r.A": "9 DeviceProfile"}, "--build", "shipping")
        self.expect("ue5.0", files, {"r.A": "3" + tag}, "--launch", "-cvarsini=second.ini")
        self.expect("ue4.27", files, {"r.A": "2" + tag}, "--launch", "-cvarsini=second.ini")

    def test_only_native_reads_the_projects_own_startup_file(self):
        files = {"Config/ConsoleVariables.ini": "[Startup]\nr.A=1"}
        self.expect("native", files, {"r.A": "1 ConsoleVariablesIni"})
        self.expect("ue5.8", files, {"r.A": None})

    def test_a_repeated_key_is_set_again(self):
        self.expect("ue5.6", {ENGINE: "[SystemSettings]\n+r.A=1\n+r.A=2"}, {"r.A": "2 SystemSettingsIni"})

    def test_words_become_digits_only_as_a_whole_value_and_not_on_the_console(self):
        files = {ENGINE: "[SystemSettings]\nr.A=YES\nr.B=Off\nr.C=On ; why", PROFILES: phone("r.D=true")}
        self.expect(
            "ue5.4",
            files,
            {
                "r.A": "1 SystemSettingsIni",
                "r.B": "0 SystemSettingsIni",
                "r.D": "1 DeviceProfile",
                "r.C": "On ; why SystemSettingsIni",
                "r.E": "On Console",
                "r.F": "0 DeviceProfile",
            },
            "--set",
            "r.E=On",
            "--launch",
            "-dpcvars=r.F=no",
        )

    def test_cheats_are_set_only_by_startup_and_read_only_blocks_nothing(self):
        files = {
            "s.yaml": "cvars: {r.A: {flags: [cheat]}, r.B: {flags: [cheat]}, r.C: {flags: [read_only]}}",
            PROFILES: phone("r.A=1", "r.C=1"),
            STARTUP: "[Startup]\nr.B=1",
        }
        self.expect(
            "ue5.4",
            files,
            {"r.A": None, "r.B": "1 ConsoleVariablesIni", "r.C": "1 DeviceProfile"},
            "--schema",
            "s.yaml",
        )

    def test_late_cvars_keep_a_placeholder(self):
        files = {
            "s.yaml": "cvars: {r.A: {late: true, flags: []}, r.L: {late: true}, r.X: {late: true, flags: [cheat]}}",
            LEVELS: SHADOWS + "r.L=7",
            PROFILES: phone("sg.ShadowQuality=1"),
            ENGINE: RENDERER + "r.L=5",
            STARTUP: "[Startup]\nr.X=1",
        }
        schema = ("--schema", "s.yaml")
        self.expect("ue4.27", files, {"r.A": "3 Scalability", "r.L": "5 ProjectSetting", "r.X": None}, *schema)
        self.expect("ue5.0 ue5.4", files, {"r.A": "1 Scalability", "r.L": "7 Scalability"}, *schema)
        self.expect("ue5.8", files, {"r.A": "1 Scalability", "r.L": "5 ProjectSetting"}, *schema)

    def test_a_trailing_number_is_cut_from_keys(self):
        files = {ENGINE: f"[SystemSettings]\nr.S_2=1\nr.Z_02=1\n{RENDERER}r.R_2=1", PROFILES: phone("r.P_2=1")}
        common = {"r.S": "1 SystemSettingsIni", "r.Z_02": "1 SystemSettingsIni", "r.P_2": "1 DeviceProfile"}
        self.expect("ue5.5", files, {**common, "r.R": "1 ProjectSetting"})
        self.expect("ue5.6", files, {**common, "r.R_2": "1 ProjectSetting"})

    def test_launch_switches(self):
        files = {LEVELS: SHADOWS, PROFILES: phone("r.X=1", "sg.ShadowQuality=2")}
        launch = (
            "--launch",
            "-dpcvar=r.Z=3 -dpcvars=r.X=2,sg.ShadowQuality=0,r.Z=a=b -dpcvars=r.Y=2 -forcedpcvars=r.F=1",
        )
        common = {"r.X": "2 DeviceProfile", "sg.ShadowQuality": "0 DeviceProfile", "r.A": "0 Scalability"}
        self.expect("ue4.27 ue5.0 ue5.2", files, {**common, "r.Y": None, "r.Z": "a=b DeviceProfile"}, *launch)
        self.expect(
            "ue5.3", files, {**common, "r.Y": "2 DeviceProfile", "r.Z": "3 DeviceProfile", "r.F": None}, *launch
        )
        self.expect("ue5.4 native", files, {**common, "r.F": "1 Commandline"}, *launch)
        self.expect("ue5.4", files, {"r.X": "1 DeviceProfile", "r.F": None}, *launch, "--build", "shipping")

    def test_sections_that_the_game_applies(self):
        files = {
            "cvarc.yaml": "sections:\n- {type: Game, name: Up, set_by: GameOverride}\n- {name: Own}",
            "Config/DefaultGame.ini": "[Up]\nr.A=1",
            ENGINE: f"[Own]\nr.B=2\n{RENDERER}r.B=1",
            PROFILES: phone("r.A=2"),
        }
        self.expect("native ue5.4", files, {"r.A": "1 GameOverride", "r.B": "2 ProjectSetting"})


class Groups(Boot):
    def test_the_stock_groups_of_each_version(self):
        for dialect, count in (("native", 0), ("ue4.27", 9), ("ue5.3", 11), ("ue5.4", 12)):
            shown = self.tree({PROFILES: phone()}, dialect).show()
            self.assertEqual(sum(name.startswith("sg.") for name in shown), count, dialect)

    def test_a_games_own_group_needs_declaring_except_in_native(self):
        files = {LEVELS: "[Crowd@0]\nr.A=0\n[Crowd@1]\nr.A=1", PROFILES: phone("sg.Crowd=0")}
        self.expect("native", files, {"r.A": "0 Scalability"})
        self.expect("ue5.4", files, {"r.A": None, "sg.Crowd": "0 Scalability"})
        stderr = self.tree(files, "ue5.4").run("show").stderr
        self.assertEqual(stderr.count("[unknown-group]"), 1)
        lines = stderr[stderr.index("    groups:") :].splitlines()[:2]
        declared = {**files, "cvarc.yaml": "\n".join(lines), PROFILES: phone()}
        self.expect("ue5.4", declared, {"r.A": "1 Scalability"})

    def test_level_counts_and_sections(self):
        files = {LEVELS: SHADOWS + "[ShadowQuality@4]\nr.A=4"}
        self.expect(
            "ue5.4", files, {"r.A": "Cine Scalability", "sg.ShadowQuality": "9 Console"}, "--set", "sg.ShadowQuality=9"
        )
        self.expect("ue5.4", files, {"r.A": "0 Scalability"}, "--set", "sg.ShadowQuality=Cine")
        self.expect(
            "ue5.4", {**files, ENGINE: "[SystemSettings]\nsg.ShadowQuality.NumLevels=6"}, {"r.A": "4 Scalability"}
        )
        four = {**files, ENGINE: "[SystemSettings]\nsg.ShadowQuality.NumLevels=4"}
        self.expect("ue5.4", four, {"r.A": "2 Scalability"})
        self.expect("ue5.4", four, {"r.A": "Cine Scalability"}, "--set", "sg.ShadowQuality=3")
        self.expect(
            "ue5.4", {**files, PROFILES: phone("sg.ShadowQuality.NumLevels=6")}, {"sg.ShadowQuality.NumLevels": None}
        )

    def test_native_counts_and_clamps_levels(self):
        files = {LEVELS: SHADOWS + "[ShadowQuality@4]\nr.A=4"}
        self.expect("native", files, {"r.A": "4 Scalability", "sg.ShadowQuality": "4 Scalability"})
        self.expect(
            "native", files, {"r.A": "Cine Scalability", "sg.ShadowQuality": "5 Console"}, "--set", "sg.ShadowQuality=9"
        )
        gap = {LEVELS: "[ShadowQuality@0]\n[ShadowQuality@2]\nr.A=2"}
        self.refuse("native", gap, "DefaultScalability.ini:2: error", "no [ShadowQuality@1]")
        self.expect("ue5.8", gap, {"r.A": None})

    def test_members_stick_except_in_native(self):
        files = {LEVELS: SHADOWS, PROFILES: phone("sg.ShadowQuality=0")}
        self.expect("ue4.27 ue5.8", files, {"r.A": "0 Scalability", "r.B": "30 Scalability"})
        self.expect("native", files, {"r.A": "0 Scalability", "r.B": None})

    def test_a_shared_member(self):
        others = "[TextureQuality@0]\n[TextureQuality@1]\n[TextureQuality@2]\n[TextureQuality@3]\nr.B=40\n"
        self.expect("ue5.8 native", {LEVELS: SHADOWS + others}, {"r.B": "40 Scalability"})
        lowered = {LEVELS: SHADOWS + others, PROFILES: phone("sg.TextureQuality=0")}
        self.expect("native", lowered, {"r.B": "30 Scalability"})
        self.expect("ue5.8", lowered, {"r.B": "40 Scalability"})

    def test_a_level_that_sets_another_group(self):
        levels = SHADOWS + "[TextureQuality@0]\nsg.ShadowQuality=1\n"
        self.expect("ue5.8", {LEVELS: levels, PROFILES: phone("sg.TextureQuality=0")}, {"r.A": "1 Scalability"})
        self.refuse("native", {LEVELS: levels}, "DefaultScalability.ini:14: error", "[level-sets-group]")
        self.refuse("ue5.8", {LEVELS: levels + "[ShadowQuality@1]\nsg.TextureQuality=0"}, "[cycle]")

    def test_members_need_the_flag_where_flags_are_known(self):
        for entry, expected in (
            ("{type: int}", None),
            ("{flags: [scalability]}", "3 Scalability"),
            ("{help: x}", "3 Scalability"),
            ("{type: int, flags: unknown}", "3 Scalability"),
        ):
            self.expect(
                "native ue5.4",
                {LEVELS: SHADOWS, "s.yaml": f"cvars: {{r.A: {entry}}}"},
                {"r.A": expected},
                "--schema",
                "s.yaml",
            )

    def test_the_tag_of_the_default_level(self):
        self.expect("ue4.27 ue5.8", {LEVELS: SHADOWS}, {"sg.ShadowQuality": "3 Scalability"})
        self.expect("ue5.0 ue5.6", {LEVELS: SHADOWS}, {"sg.ShadowQuality": "3 Constructor", "r.A": "3 Scalability"})

    def test_a_group_that_is_set_early_or_late(self):
        early = {
            LEVELS: SHADOWS,
            ENGINE: "[SystemSettings]\nsg.ShadowQuality=1",
            SAVED: "[ScalabilityGroups]\nsg.ShadowQuality=2",
        }
        self.expect("ue4.27 ue5.8", early, {"sg.ShadowQuality": "1 SystemSettingsIni", "r.A": None})
        self.expect("ue5.0 ue5.6", early, {"sg.ShadowQuality": "3 SystemSettingsIni", "r.A": "3 Scalability"})
        self.expect("native", early, {"sg.ShadowQuality": "1 SystemSettingsIni", "r.A": "1 Scalability"})
        late = {**early, ENGINE: "[ConsoleVariables]\nsg.ShadowQuality=1"}
        self.expect("ue4.27 ue5.4", late, {"sg.ShadowQuality": "1 SystemSettingsIni", "r.A": "1 Scalability"})

    def test_a_profiles_level_against_the_saved_one(self):
        files = {
            LEVELS: SHADOWS,
            PROFILES: phone("sg.ShadowQuality=1"),
            "u.ini": "[ScalabilityGroups]\nsg.ShadowQuality=2\nr.A=9",
        }
        saved = ("--user-settings", "u.ini")
        self.expect("ue4.27", files, {"sg.ShadowQuality": "1 DeviceProfile", "r.A": "1 Scalability"}, *saved)
        self.expect("ue5.4", files, {"sg.ShadowQuality": "2 Scalability", "r.A": "2 Scalability"}, *saved)
        self.expect("native", files, {"sg.ShadowQuality": "1 Scalability"})
        self.expect("native", files, {"sg.ShadowQuality": "2 GameSetting", "r.A": "9 GameSetting"}, *saved)
        opted_in = {**files, ENGINE: "[ConsoleVariables]\ndp.AllowScalabilityGroupsToChangeAtRuntime=1"}
        self.expect("ue4.27", opted_in, {"sg.ShadowQuality": "2 Scalability"}, *saved)

    def test_the_saved_step_clamps_and_only_ue4_applies_unchanged_groups_again(self):
        self.expect("ue5.4", {PROFILES: phone("sg.ShadowQuality=9")}, {"sg.ShadowQuality": "4 Scalability"})
        files = {
            LEVELS: "[ShadowQuality@1]\nr.A=1\n[TextureQuality@3]\nr.A=2",
            SAVED: "[ScalabilityGroups]\nsg.ShadowQuality=1",
        }
        self.expect("ue4.27", files, {"r.A": "2 Scalability"})
        self.expect("ue5.4", files, {"r.A": "1 Scalability"})

    def test_the_resolution(self):
        rows = [
            ("ue4.27 ue5.2", 5, "10"),
            ("ue5.2 ue5.4 native", 150, "100"),
            ("ue5.3", 150, "150"),
            ("ue5.4", 5, "5"),
            ("ue5.5", 0, "0"),
            ("ue5.6 native", 0, None),
            ("ue5.8 native", "62.50", "62.5"),
        ]
        for dialects, given, percent in rows:
            expected = {"r.ScreenPercentage": percent and percent + " Scalability"}
            self.expect(dialects, {PROFILES: phone(f"sg.ResolutionQuality={given}")}, expected)
        table = {LEVELS: '[ScalabilitySettings]\nPerfIndexValues_ResolutionQuality="50 70 90 100"'}
        self.expect("ue5.2", table, {"r.ScreenPercentage": "90 Scalability"})
        self.expect("ue5.2", {}, {"r.ScreenPercentage": "100 Scalability"})
        self.expect("ue5.3", table, {"r.ScreenPercentage": "0 Scalability"})
        self.expect("native", table, {"sg.ResolutionQuality": None})


class Profiles(Boot):
    def values(self, dialect, text, *args):
        shown = self.tree({PROFILES: text}, dialect).show("--profile", "P", *args)
        return "".join(value[0] for name, value in shown.items() if len(name) == 1)

    def test_the_last_entry_of_the_first_list_wins(self):
        text = phone("a=1", "b=2", "a=3", "junk") + "BaseProfileName=q\n[Q DeviceProfile]\n+CVars=c=4\n+CVars=b=5\n"
        self.assertEqual(self.values("ue5.4", text + "[GlobalDefaults DeviceProfile]\n+CVars=d=6"), "324")

    def test_a_value_is_issued_at_the_place_of_the_first_entry(self):
        files = {
            LEVELS: "[ShadowQuality@1]\nr.A=1\n[TextureQuality@1]\nr.A=2",
            PROFILES: phone("sg.ShadowQuality=0", "sg.TextureQuality=1", "sg.ShadowQuality=1"),
        }
        self.expect("ue5.4", files, {"r.A": "2 Scalability"})

    def test_a_pinned_member_beats_its_level_in_either_order(self):
        for entries in (("r.A=9", "sg.ShadowQuality=1"), ("sg.ShadowQuality=1", "r.A=9")):
            self.expect("ue4.27 native", {LEVELS: SHADOWS, PROFILES: phone(*entries)}, {"r.A": "9 DeviceProfile"})

    def test_entries_are_neither_trimmed_nor_unquoted(self):
        files = {PROFILES: phone("r.A = 1", 'r.B="x"')}
        self.expect("ue5.8", files, {"r.A": None, "r.A ": " 1 DeviceProfile", "r.B": '"x" DeviceProfile'})
        self.expect("native", files, {"r.A": "1 DeviceProfile"})

    def test_buckets(self):
        text = (
            phone("a=1", "b=1")
            + "+CVars_Smaller=a=2\n+CVars_Default=c=3\nBaseProfileName=Q\n[Q DeviceProfile]\n+CVars_Smaller=b=4"
        )
        self.assertEqual(self.values("ue5.4", text), "113")
        self.assertEqual(self.values("ue5.4", text, "--bucket", "smaller"), "21")
        self.assertEqual(self.values("ue5.4", text, "--launch", "-MemBucket=3"), "21")
        self.assertEqual(self.values("ue5.4", text, "--bucket", "Smallest"), "11")

    def test_fragments(self):
        text = phone("a=1", "c=1", "d=1") + (
            "+FragmentIncludes=F\n+FragmentIncludes=G\n+OverrideFragmentIncludes=H\n"
            "[F DeviceProfileFragment]\n+CVars=a=2\n+CVars=b=2\n+CVars_Default=c=2\n+FragmentIncludes=H\n"
            "[G DeviceProfileFragment]\n+CVars=b=3\n[H DeviceProfileFragment]\n+CVars=d=4\n"
        )
        self.assertEqual(self.values("ue5.5", text), "1321")
        self.assertEqual(self.values("ue5.6", text), "1324")

    def test_a_missing_fragment_is_fatal_only_where_the_engine_stops(self):
        files = {PROFILES: phone("r.A=1") + "+FragmentIncludes=F"}
        self.expect("ue4.26 ue5.4 native", files, {"r.A": "1 DeviceProfile"})
        self.expect("ue4.27", files, {"r.A": "1 DeviceProfile"}, "--build", "shipping")
        self.refuse("ue4.27", files, "DefaultDeviceProfiles.ini:4: error", "[unknown-fragment]")

    def test_fragments_named_at_launch(self):
        text = phone("a=1") + (
            "+MatchingRules=(RuleName=x)\n+CVars_Default=b=1\n[F DeviceProfileFragment]\n+CVars=a=2\n+CVars=b=2\n"
            "+CVars_Default=d=2\n[G DeviceProfileFragment]\n+CVars=a=3\n+CVars=c=3\n+CVars=c=4\n"
        )
        self.assertEqual(self.values("ue5.5", text, "--launch", "-DPFragments=F,G"), "323")
        self.assertEqual(self.values("ue5.6", text, "--launch", "-DPFragments=F,G"), "324")
        tree = self.tree({PROFILES: text}, "ue5.6")
        self.assertEqual(tree.run("show", "--profile", "P").stderr.count("[matching-rules]"), 1)
        self.assertNotIn("[matching-rules]", tree.run("show", "--profile", "P", "--launch", "-DPFragments=F").stderr)

    def test_a_missing_parent_is_an_error_in_native_only(self):
        files = {PROFILES: phone("r.A=1") + "BaseProfileName=Mobil\n[Mobile DeviceProfile]"}
        self.expect("ue5.8", files, {"r.A": "1 DeviceProfile"})
        self.assertIn("warning: there is no profile 'Mobil'", self.tree(files, "ue5.8").run("show").stderr)
        self.refuse("native", files, "DefaultDeviceProfiles.ini:4: error", "did you mean 'Mobile'")

    def test_a_cycle_is_an_error_everywhere(self):
        text = phone() + "BaseProfileName=Q\n[Q DeviceProfile]\nBaseProfileName=P"
        self.refuse("native ue4.27", {PROFILES: text}, "DefaultDeviceProfiles.ini:5: error", "Q -> P -> Q")
        self.refuse("ue5.8", {PROFILES: phone() + "BaseProfileName=P"}, "P -> P")

    def test_the_default_profile(self):
        rows = [
            ("ue4.27", "Windows", [], "WindowsNoEditor"),
            ("ue4.27", "Windows", ["--build", "editor"], "Windows"),
            ("ue5.4", "Windows", [], "Windows"),
            ("ue5.4", "Mac", ["--build", "editor"], "MacEditor"),
            ("ue5.4", "Linux", ["--target", "server"], "LinuxServer"),
            ("ue4.27", "Windows", ["--target", "client"], "WindowsClient"),
            ("ue5.4", "Android", [], "Android_Default"),
            ("ue5.4", "IOS", ["--target", "client"], "IOS"),
            ("ue5.4", "Linux", [], "Linux"),
            ("native", "Linux", [], "Linux_Default"),
            ("native", "Android", [], "Android"),
            ("ue5.4", "IOS", ["--launch", "-dp=P"], "P"),
            ("ue5.4", "IOS", ["--launch", "-dp=P -DeviceProfile=Q"], "Q"),
            ("ue5.4", "IOS", ["--launch", "-ini:Engine:[SystemSettings]:dp.Override=P"], "P"),
        ]
        for dialect, platform, args, expected in rows:
            with self.subTest(dialect=dialect, platform=platform, args=args):
                tree = self.tree({PROFILES: phone() + "[Linux_Default DeviceProfile]\nDeviceType=Linux"}, dialect)
                self.assertEqual(tree.json("show", "--platform", platform, *args)["profile"], expected)
