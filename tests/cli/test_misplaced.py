"""Lines that people really get wrong: keys where nothing reads them, lost line breaks, and pasted or retired names."""

from harness import ANDROID_RULES, ENGINE, LEVELS, PROFILES, Case, rule

MID = "[Android_Mid DeviceProfile]\nDeviceType=Android\n"
WORLD = "+TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=512)\n"
THRESHOLDS = 'PerfIndexThresholds_ShadowQuality="GPU 20 50 70"\n'
MATCH = rule("Android_Mid", ("GpuFamily", "Equal", "Zeta"))


class MissesCase(Case):
    def project(self, files, dialect="ue5.4"):
        return self.tree({"cvarc.yaml": "platforms: [Android]", **files}, dialect)

    @staticmethod
    def warnings(tree, *options):
        return [found for found in tree.findings(*options) if found["severity"] != "note"]

    def assert_one_warning(self, tree, code, line, words, *options):
        found = self.warnings(tree, *options)
        self.assertEqual([(one["code"], one["line"]) for one in found], [(code, line)])
        self.assertIn(words, found[0]["message"] + (found[0].get("cure") or ""))

    def assert_only_a_note(self, tree, code):
        self.assertEqual(self.warnings(tree), [])
        self.assertIn(code, [found["code"] for found in tree.findings("--notes")])


class Keys(MissesCase):
    def test_a_key_that_is_read_elsewhere_is_sent_there(self):
        for name, text, code, words in [
            (PROFILES, MID + MATCH, "wrong-entry-form", ANDROID_RULES),
            (PROFILES, MID + THRESHOLDS, "wrong-file", "[ScalabilitySettings] in Config/DefaultScalability.ini"),
            (PROFILES, MID + "SmallestMemoryBucket_MinGB=2\n", "wrong-file", "[PlatformMemoryBuckets]"),
            (PROFILES, f"{ANDROID_RULES}\n\nBaseProfileName=Android\n", "wrong-entry-form", "DeviceProfile]"),
            (LEVELS, "[ScalabilitySettings]\n\n+CVars=r.A=1\n", "wrong-file", "DefaultDeviceProfiles.ini"),
            (ENGINE, "[/Script/Engine.TextureLODSettings]\n\n" + WORLD, "wrong-file", "DefaultDeviceProfiles.ini"),
            (ENGINE, "[SystemSettings]\n\nTEXTUREGROUP_UI=(MaxLODSize=64)\n", "wrong-file", "DeviceProfiles.ini"),
            (ENGINE, "[/Script/Engine.Engine]\n\n+CVars=r.A=1\n", "wrong-file", "DefaultDeviceProfiles.ini"),
            (ENGINE, "[Core.System]\n\n" + THRESHOLDS, "wrong-file", "[ScalabilitySettings]"),
        ]:
            with self.subTest(text):
                self.assert_one_warning(self.project({name: text}), code, 3, words)

    def test_a_key_that_is_read_nowhere(self):
        for name, text, code, words in [
            (PROFILES, MID + "MaxFPS=30\n", "wrong-entry-form", "+CVars=name=value"),
            (PROFILES, MID + "Parent=Android\n", "wrong-entry-form", "'BaseProfileName'"),
            (LEVELS, "[ScalabilitySettings]\n\n" + THRESHOLDS.replace("holds", "hold"), "wrong-entry-form",
             "'PerfIndexThresholds_ShadowQuality'"),
            (LEVELS, "[ScalabilitySettings]\n\n" + THRESHOLDS.replace("ShadowQuality", "All"), "wrong-entry-form",
             "no group 'All'"),
            (LEVELS, "[ScalabilitySettings]\n\n" + THRESHOLDS.replace("GPU", "Fast"), "ignored-line", "GPU or Min"),
            (ENGINE, "[PlatformMemoryBuckets]\n\nSmalestMemoryBucket_MinGB=2\n", "wrong-entry-form", "'Smallest"),
            (PROFILES, MID + "[Pad DeviceProfile]+CVars=r.A=1\n", "not-a-header", "[Pad DeviceProfile]"),
            (PROFILES, MID + '+CVars=("r.A=1")\n', "malformed-cvar-entry", "+CVars=r.A=1"),
            (PROFILES, MID + "@TextureLODGroups=ClearArray\n" + WORLD, "stray-operator", "!TextureLODGroups"),
            (PROFILES, MID + "-CVars=ClearArray\n", "stray-operator", "!CVars"),
        ]:
            with self.subTest(text):
                self.assert_one_warning(self.project({name: text}), code, 3, words)

    def test_keys_at_home_and_a_games_own_class_pass(self):
        tree = self.project({PROFILES: MID + "bIsVisibleForAssets=True\nMeshLODSettings=\n" + WORLD,
                             LEVELS: "[ScalabilitySettings]\n" + THRESHOLDS,
                             ENGINE: "[/Script/Kiln.KilnSettings]\n" + WORLD})
        self.assertEqual(self.warnings(tree), [])

    def test_a_text_may_hold_an_equals_sign(self):
        self.assertEqual(self.warnings(self.project({ENGINE: "[SystemSettings]\nui.Tag=1.0beta.x=2\n"})), [])

    def test_keys_under_a_dead_header_get_no_more(self):
        tree = self.project({PROFILES: f"{ANDROID_RULES}\n[Pad DeviceProfile] ; big\nDeviceType=Android\n"})
        self.assert_one_warning(tree, "not-a-header", 2, "[Pad DeviceProfile]")

    def test_two_lines_run_together_are_parted(self):
        for name, start, first, second in [
            (PROFILES, MID + "[Pad DeviceProfile]\n", "DeviceType=Android", "BaseProfileName=Android_Mid"),
            (PROFILES, MID, "+CVars=r.A=True", "+CVars_Smallest=r.B=0"),
            (PROFILES, MID, "+CVars=r.A=1", "[Pad DeviceProfile]"),
            (ENGINE, "[SystemSettings]\n", "r.A=0.5", "r.B=2"),
        ]:
            with self.subTest(first + second):
                tree = self.project({name: start + first + second + "\n"})
                self.assertIn("joined-line", [found["code"] for found in self.warnings(tree)])
                tree.run("check", "--fix", "--werror")
                self.assertEqual((tree.folder / name).read_text(), f"{start}{first}\n{second}\n")

    def test_an_entry_that_is_lost_and_added_again_is_a_note(self):
        self.assert_only_a_note(self.project({PROFILES: MID + "+CVars=r.A=1\nCVars=r.B=1\n+CVars=r.A=1\n"}),
                                "missing-plus")

    def test_a_hotfix_gets_the_same_checks(self):
        for text, code, line in [("[Android_Mdi DeviceProfile]\n+CVars=r.A=1\n", "profile-header", 1),
                                 ("[Android_Mid DeviceProfile]\n+Max=r.A=1\n", "ignored-line", 2)]:
            with self.subTest(code):
                tree = self.project({PROFILES: MID, "fix/DefaultDeviceProfiles.ini": text})
                self.assertIn((code, line),
                              [(found["code"], found["line"]) for found in self.warnings(tree, "--hotfix", "fix")])


class Files(MissesCase):
    CAP = "[SystemSettings]\nr.A=1\n"

    def test_a_sample_or_a_variant_is_only_a_note(self):
        for name in ("Config/DefaultEngine.template.ini", "Config/DefaultEngineSample.ini",
                     "Config/DefaultEngine_Steam.ini", "Config/Steam/AndroidEngine.ini"):
            with self.subTest(name):
                live = {ENGINE: self.CAP, "Config/Android/AndroidEngine.ini": "[SystemSettings]\nr.B=1\n"}
                self.assert_only_a_note(self.project({**live, name: self.CAP}), "unread-file")

    def test_a_file_that_is_meant_for_a_platform_stays_a_warning(self):
        tree = self.project({ENGINE: self.CAP, "Config/DefaultEngine_Android.ini": self.CAP})
        self.assert_one_warning(tree, "unread-file", 1, "move its contents")

    def test_only_an_engine_with_custom_configs_is_sent_to_one(self):
        for dialect, is_sent in (("ue4.27", False), ("ue5.4", True)):
            [found] = self.warnings(self.project({"Config/Quest/QuestOnlyEngine.ini": self.CAP}, dialect))
            self.assertEqual("Custom/" in found["cure"], is_sent)

    def test_two_folders_with_one_plugin(self):
        files = {f"Plugins/{folder}/{name}": text for folder in ("Tide", "Tide - Copy")
                 for name, text in (("Tide.uplugin", "{}"), ("Config/Engine.ini", self.CAP))}
        [found] = self.warnings(self.project({**files, ENGINE: ""}))
        self.assertEqual(found["code"], "plugin-conflict")
        self.assertIn("Tide - Copy", found["message"])


class Names(MissesCase):
    ENGINES = {"Engine/Config/BaseEngine.ini": "[SystemSettings]\nr.Mist.MaxResolution=1\n"}

    def test_a_misspelling_that_was_pasted(self):
        text = "".join(f"[{name} DeviceProfile]\nDeviceType=Android\n+CVars=r.Mist.MaxResoluton=2\n" for name in "AB")
        found = self.warnings(self.project({**self.ENGINES, PROFILES: text}))
        self.assertEqual([(one["code"], one["line"]) for one in found], [("unknown-cvar", 3), ("unknown-cvar", 6)])

    def test_a_dropped_syllable_but_no_other_ending(self):
        def setting(name):
            return self.project({**self.ENGINES, ENGINE: f"[ConsoleVariables]\n{name}=2\n"})
        self.assert_one_warning(setting("r.Mist.MaxRelution"), "unknown-cvar", 2, "'r.Mist.MaxResolution'")
        self.assertEqual(self.warnings(setting("r.Mist.MaxResolutionXY")), [])

    def test_a_name_that_the_engine_has_dropped(self):
        old = "[/Script/Engine.RendererSettings]\nr.DefaultFeature.AntiAliasing=2\n"
        self.assert_one_warning(self.project({ENGINE: old}), "unknown-cvar", 2, "r.AntiAliasingMethod")
        self.assertEqual(self.warnings(self.project({ENGINE: old}, "ue4.27")), [])
        self.assert_only_a_note(self.project({ENGINE: old + "r.AntiAliasingMethod=2\n"}), "unknown-cvar")


class Textures(MissesCase):
    SAVED = ("+TextureLODGroups=(Group=TEXTUREGROUP_{},LODBias=0,NumStreamedMips=-1,MipGenSettings=TMGS_SimpleAverage,"
             "MinLODSize=1,MaxLODSize=512,MinMagFilter=aniso,MipFilter=point{})\n")

    def test_a_studios_groups_are_one_finding_whose_cure_cures(self):
        tree = self.project({PROFILES: MID + "".join(self.SAVED.format(name, "") for name in ("Decals", "Project47"))})
        [found] = self.warnings(tree)
        tree.write({"cvarc.yaml": "platforms: [Android]\n" + found["cure"].split("\n")[-1]})
        self.assertEqual(self.warnings(tree), [])

    def test_a_studios_field_is_a_note_where_the_editor_wrote_it(self):
        saved = "".join(self.SAVED.format(name, ",KilnBudget=3") for name in ("World", "UI"))
        self.assert_only_a_note(self.project({PROFILES: MID + saved}), "unknown-texture-field")
        typed = WORLD.replace(")", ",KilnBudget=3)")
        self.assert_one_warning(self.project({PROFILES: MID + typed}), "unknown-texture-field", 3, "cvarc: allow")

    def test_a_slip_that_gives_the_meant_result_is_a_note(self):
        for field, code in [("MinMagFilter=ansio", "unknown-texture-field"),
                            ("NumStreamedMips=- 1", "malformed-texture-entry")]:
            with self.subTest(field):
                self.assert_only_a_note(self.project({PROFILES: MID + WORLD.replace(")", f",{field})")}), code)
        self.assert_one_warning(self.project({PROFILES: MID + WORLD.replace(")", ",MinMagFilter=lniear)")}),
                                "unknown-texture-field", 3, "'Linear'")

    def test_a_cap_that_the_cook_does_not_read(self):
        phone = "[Android DeviceProfile]\nDeviceType=Android\n"
        own_file = "Config/Android/AndroidDeviceProfiles.ini"
        for name, codes in ((own_file, ("texture-cap-not-cooked",)), (PROFILES, ())):
            with self.subTest(name):
                found = self.project({PROFILES: phone, name: phone + WORLD}).findings("--notes")
                self.assertCountEqual([item["code"] for item in found if "cook" in item["code"]], codes)

    def test_explain_names_an_entry_in_the_engine_ini(self):
        tree = self.project({PROFILES: "[Android_Default DeviceProfile]\nDeviceType=Android\n" + WORLD,
                             ENGINE: "[/Script/Engine.TextureLODSettings]\n" + WORLD})
        self.assert_has(tree.run("explain", "TEXTUREGROUP_World").stdout, "DefaultEngine.ini:2", "never read")
