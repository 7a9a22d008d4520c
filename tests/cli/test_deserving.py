"""What deserves a warning: its author wrote it, its author caused it, it ships, and it is not plainly meant."""

import json

from harness import ANDROID_RULES, ENGINE, LEVELS, PROFILES, Case, rule


def levels(name, *rows):
    return "".join(f"[{name}@{level}]\n{row}\n" for level, row in zip((0, 1, 2, 3, "Cine"), rows))


def profile(name, kind, parent="", *entries):
    head = f"[{name} DeviceProfile]\nDeviceType={kind}\n" + (f"BaseProfileName={parent}\n" if parent else "")
    return head + "".join(f"+CVars={entry}\n" for entry in entries)


def tuned(name, *entries):
    return f"[{name} DeviceProfile]\n" + "".join(f"+CVars={entry}\n" for entry in entries)


STOCK = {
    "Engine/Config/BaseScalability.ini":
        levels("ShadowQuality", "r.Size=1\nr.Soft=0", "r.Size=2\nr.Soft=1",
               *(f"r.Size={size}\nr.Soft=1\nr.Fog=8" for size in (3, 4, 5))) +
        levels("FoliageQuality", *(f"r.Grass={amount}" for amount in range(5))),
    "Engine/Config/Android/AndroidScalability.ini": "[FoliageQuality@1]\nr.Grass=0.5\n",
    "Engine/Config/BaseDeviceProfiles.ini":
        "".join(profile(name, name) for name in ("Windows", "Mac", "Android", "PS4")) +
        profile("Android_Default", "Android", "Android", "sg.ShadowQuality=2") +
        profile("Android_Low", "Android", "Android", "sg.ShadowQuality=0") +
        ANDROID_RULES + "\n" + rule("Android_Low", ("GpuFamily", "Equal", "Slow")),
}
OWN_GRASS = {LEVELS: "[FoliageQuality@1]\nr.Grass=1.5\n"}


class DeservingCase(Case):
    def project(self, files, *platforms):
        descriptor = {"TargetPlatforms": platforms} if platforms else {}
        return self.tree({**STOCK, "Game.uproject": json.dumps(descriptor), **files}, "ue5.4")

    def verdict(self, code, files, *platforms, options=()):
        """The worst that the project's lines get: "warning", "note", "engine's" or None."""
        tree = self.project(files, *platforms)
        for more, name in (((), None), (("--engine-findings",), "engine's")):
            for found in tree.findings("--notes", *options, *more):
                if found["code"] == code and found["file"].startswith("Config/"):
                    return name or found["severity"]
        return None

    def assert_verdicts(self, code, rows):
        for why, files, platforms, wanted in rows:
            with self.subTest(why):
                self.assertEqual(self.verdict(code, files, *platforms), wanted)


class WhoWroteIt(DeservingCase):
    def test_a_line_that_repeats_the_engines(self):
        self.assert_verdicts("beaten-by-engine", [
            ("the author's value", OWN_GRASS, ["Android"], "warning"),
            ("a copy", {LEVELS: "[FoliageQuality@1]\nr.Grass=1\n"}, ["Android"], "engine's"),
            ("a copy in another spelling", {LEVELS: "[FoliageQuality@1]\nr.grass=1.0\n"}, ["Android"], "engine's"),
        ])

    def test_the_editors_copy_of_an_older_engines_profile(self):
        self.assert_verdicts("option-locked", [
            ("the author's", {PROFILES: tuned("Windows", "r.Grass=2")}, [], "warning"),
            ("a pair", {PROFILES: "[Windows DeviceProfile]\n-CVars=r.Grass=2\n+CVars=r.Grass=2\n"}, [], "engine's"),
            ("beside a pair", {PROFILES: "[Windows DeviceProfile]\n-CVars=r.A=2\n+CVars=r.A=2\n+CVars=r.Grass=2\n"}, [],
             "warning"),
        ])

    def test_a_slip_in_the_editors_copy_is_the_authors(self):
        saved = "[Android_Low DeviceProfile]\nBaseProfileName=Andriod\n-CVars=r.A=2\n+CVars=r.A=2\n"
        self.assertEqual(self.verdict("unknown-parent", {PROFILES: saved}, "Windows"), "warning")


class WhoCausedIt(DeservingCase):
    def test_gaps(self):
        self.assert_verdicts("sticky-member", [
            ("a new member", {LEVELS: "[ShadowQuality@2]\nr.Mist=1\n"}, [], "warning"),
            ("the engine has the gap", {LEVELS: "[ShadowQuality@2]\nr.Fog=4\n"}, [], "engine's"),
            ("the author widens it", {LEVELS: "[ShadowQuality@2]\nr.Fog=4\n[ShadowQuality@3]\n-r.Fog=8\n"}, [],
             "warning"),
        ])

    def test_the_engines_gap_does_not_speak_for_the_authors(self):
        tree = self.project({LEVELS: "[ShadowQuality@2]\nr.Fog=4\nr.Mist=1\n"})
        found, = [one for one in tree.findings() if one["code"] == "sticky-member"]
        self.assertEqual(found["line"], 3)
        self.assertNotIn("r.Fog", found["message"])

    def test_shared_members(self):
        shares = {"Engine/Config/Windows/BaseWindowsScalability.ini": "[FoliageQuality@0]\nr.Soft=0\n"}
        own = {LEVELS: "[FoliageQuality@0]\nr.Soft=2\n"}
        self.assert_verdicts("shared-member", [("the author's", own, ["Windows"], "warning"),
                                               ("the engine's", {**shares, **own}, ["Windows"], "engine's")])

    def test_a_lock_that_the_engine_has_too(self):
        files = {"Engine/Config/BaseEngine.ini": "[SystemSettings]\nr.Grass=1\n",
                 ENGINE: "[ConsoleVariables]\nr.Grass=2\n"}
        self.assertEqual(self.verdict("option-locked", files), "engine's")

    def test_a_line_that_defeats_the_engines_levels(self):
        held = {ENGINE: "[SystemSettings]\nr.Size=4\n"}
        headset = {"Engine/Config/Android/AndroidDeviceProfiles.ini":
                   profile("Visor", "Android", "Android", "r.Size=3")}
        sizes = {"Engine/Config/Android/AndroidScalability.ini": "[ShadowQuality@3]\nr.Size=512\n"}
        self.assert_verdicts("level-outranked", [
            ("the phones choose different levels", held, ["Android"], "warning"),
            ("one of the engine's profiles holds it too", {**held, **headset}, ["Android"], "warning"),
            ("the author has tuned the group", {**held, LEVELS: "[ShadowQuality@0]\nr.Soft=2\n"}, ["Windows"],
             "warning"),
            ("nothing shows that the game scales", held, ["Windows"], "note"),
            ("it turns off what the lowest level does",
             {"Engine/Config/Android/AndroidScalability.ini": levels("ShadowQuality", "r.Size=0", "", "r.Size=-1"),
              ENGINE: "[SystemSettings]\nr.Size=0\n"}, ["Android"], None),
            ("it turns a feature off", {ENGINE: "[SystemSettings]\nr.Size=0\n"}, ["Android"], None),
            ("a profile gives every phone the largest", {**sizes, PROFILES: tuned("Android", "r.Size=512")},
             ["Android"], "warning"),
            ("the project has a copy of the level", {**held, LEVELS: "[ShadowQuality@0]\nr.Size=1\n"}, ["Windows"],
             "warning"),
            ("a profile's budget", {PROFILES: tuned("Android", "r.Size=2")}, ["Android"], None),
        ])


class WhatShips(DeservingCase):
    def test_signs(self):
        android = "[/Script/AndroidRuntimeSettings.AndroidRuntimeSettings]\n"
        mobile = "[/Script/HardwareTargeting.HardwareTargetingSettings]\nTargetedHardwareClass=Mobile\n"
        folder = "Config/Android/AndroidScalability.ini"
        self.assert_verdicts("beaten-by-engine", [
            (why, {**OWN_GRASS, **files}, platforms, wanted) for why, files, platforms, wanted in [
                ("none", {}, [], "note"),
                ("left out", {ENGINE: mobile}, ["Win64"], "note"),
                ("the manifest", {"cvarc.yaml": "platforms: [Android]"}, ["Win64"], "warning"),
                ("mobile hardware", {ENGINE: mobile}, [], "warning"),
                ("a package name", {ENGINE: android + "PackageName=com.kiln.game\n"}, [], "warning"),
                ("what the editor writes unasked", {ENGINE: android + "MinSDKVersion=21\n"}, [], "note"),
                ("a tuned profile", {PROFILES: tuned("Android_Low", "r.A=1")}, [], "warning"),
                ("a copied profile", {PROFILES: tuned("Android_Low", "sg.ShadowQuality=0")}, [], "note"),
                ("a tuned folder", {folder: "[FoliageQuality@2]\nr.Grass=1\n"}, [], "warning"),
                ("a tuned folder, but left out", {folder: "[FoliageQuality@2]\nr.Grass=1\n"}, ["Win64"], "note"),
                ("a copied folder", {folder: "[FoliageQuality@2]\nr.Grass=2\n"}, [], "note"),
            ]])
        self.assertEqual(self.verdict("beaten-by-engine", OWN_GRASS, options=("--platform", "Android")), "warning")

    def test_text_names_only_the_platforms_that_ship(self):
        held = {LEVELS: "[ShadowQuality@0]\nr.Size=7\n", ENGINE: "[SystemSettings]\nr.Size=8\n"}
        tree = self.project(held, "Windows", "Mac")
        self.assertIn("platforms: Windows and Mac\n", tree.run("check").stderr)
        self.assertIn("Android", tree.findings()[0]["platforms"])

    def test_the_summary_names_a_guess(self):
        tree = self.project(OWN_GRASS)
        self.assertIn("ships on Mac and Windows", tree.run("check").stdout)
        self.assertNotIn("ships on", tree.run("check", "--platform", "Mac").stdout)
        tree.write({"cvarc.yaml": "platforms: [Mac]"})
        self.assertNotIn("ships on", tree.run("check").stdout)

    def test_a_device_type_that_only_holds_what_phones_share_is_not_shipped_on(self):
        shared = profile("Mobile", "Mobile", "", "r.A=1") + profile("Cabinet", "Cabinet", "", "r.A=2")
        tree = self.project({PROFILES: shared + "[Android DeviceProfile]\nBaseProfileName=Mobile\n"})
        self.assertIn("ships on Android, Cabinet, Mac and Windows", tree.run("check").stdout)


class WhatIsMeant(DeservingCase):
    def test_locks(self):
        tiers = tuned("Android", "r.Grass=1")
        tiers += tuned("Android_Low", "r.Grass=0") + tuned("Android_Default", "r.Grass=2")
        self.assert_verdicts("option-locked", [
            ("a console", {PROFILES: tuned("PS4", "r.Grass=2")}, [], "note"),
            ("one tier", {PROFILES: tuned("Android_Low", "r.Grass=2")}, [], "warning"),
            ("tier by tier", {PROFILES: tiers}, [], "note"),
        ])

    def test_budgets(self):
        level, budget = "[ShadowQuality@0]\nr.Size=9\n", {PROFILES: tuned("Android", "r.Size=2")}
        self.assert_verdicts("level-outranked", [
            ("the level serves the desktop", {LEVELS: level, **budget}, ["Android", "Windows"], "note"),
            ("it serves nothing else", {LEVELS: level, **budget}, ["Android"], "warning"),
            ("it is the phones' own", {"Config/Android/AndroidScalability.ini": level, **budget}, [], "warning"),
            ("a desktop has a menu", {LEVELS: level, PROFILES: tuned("Windows", "r.Size=2")}, [], "warning"),
        ])

    def test_cine(self):
        offered = levels("FoliageQuality", *(f"r.Mist={amount}" for amount in range(4)))
        self.assert_verdicts("sticky-member", [
            ("no menu offers it", {LEVELS: offered}, [], "note"),
            ("another gap was cured", {LEVELS: offered + levels("ShadowQuality", *["r.Haze=1"] * 5)}, [], "note"),
            ("the author has tuned it", {LEVELS: offered + "[ShadowQuality@Cine]\nr.Size=9\n"}, [], "warning"),
        ])

    def test_a_member_that_is_left_only_at_cine(self):
        removed = levels("FoliageQuality", *(f"-r.Grass={amount}" for amount in range(4)))
        self.assert_verdicts("sticky-member", [
            ("no menu offers it", {LEVELS: removed}, [], "note"),
            ("the author has tuned it", {LEVELS: removed + "[ShadowQuality@Cine]\nr.Size=9\n"}, [], "warning"),
            ("a profile chooses it", {LEVELS: removed, PROFILES: tuned("Mac", "sg.FoliageQuality=4")}, [], "warning"),
            ("another level keeps it", {LEVELS: removed.replace("-r.Grass=2", "")}, [], "warning"),
        ])

    def test_a_technique_that_the_project_settings_choose(self):
        line = "r.Mobile.AntiAliasing=1\n"
        scaled = {"Engine/Config/Android/BaseAndroidScalability.ini":
                  levels("ShadowQuality", *(f"r.Mobile.AntiAliasing={method}" for method in (0, 1, 2, 2, 2)))}
        self.assert_verdicts("level-outranked", [
            ("as the editor writes it", {**scaled, ENGINE: "[/Script/Engine.RendererSettings]\n" + line}, ["Android"],
             None),
            ("typed elsewhere", {**scaled, ENGINE: "[SystemSettings]\n" + line}, ["Android"], "warning"),
        ])

    def test_a_section_that_fixes_many_members(self):
        def fixing(count):
            members = "".join(f"r.Look{i}=1\n" for i in range(count))
            return {"Engine/Config/Android/BaseAndroidScalability.ini": levels("FoliageQuality", *[members] * 5),
                    ENGINE: "[SystemSettings]\nr.Size=4\n" + members}

        self.assert_verdicts("level-outranked", [("seven in all", fixing(6), ["Android"], "warning"),
                                                 ("eight in all", fixing(7), ["Android"], None)])

    def test_a_devices_resolution(self):
        fixed = "r.ScreenPercentage=80"
        self.assert_verdicts("option-locked", [
            ("a phone's", {PROFILES: tuned("Android", fixed)}, ["Android"], "note"),
            ("a handheld's", {PROFILES: profile("Deck", "Windows", "Windows", fixed)}, ["Windows"], "note"),
            ("every desktop's", {PROFILES: tuned("Windows", fixed)}, ["Windows"], "warning"),
            ("beside the option", {PROFILES: tuned("Android", fixed, "sg.ResolutionQuality=70")}, ["Android"],
             "warning"),
        ])

    def test_without_the_engines_rules_any_profile_may_be_a_desktops(self):
        tree = self.tree({PROFILES: profile("Windows", "Windows", "", "r.ScreenPercentage=80"),
                          "cvarc.yaml": "dialect: ue4.27"})
        self.assertEqual([found["severity"] for found in tree.findings("--notes") if found["code"] == "option-locked"],
                         ["warning"])

    def test_lines_whose_header_is_commented_out(self):
        self.assert_verdicts("ignored-line", [
            ("commented out", {LEVELS: "; [ShadowQuality@0]\nr.Size=1\n"}, [], "note"),
            ("never written", {LEVELS: "; Shadows\nr.Size=1\n"}, [], "warning"),
        ])

    def test_a_tier_that_the_author_gives_the_engines_value(self):
        stock = {"Engine/Config/Android/BaseAndroidDeviceProfiles.ini": tuned("Android_Low", "r.Scale=1")}
        shared = tuned("Android", "r.Scale=2")
        self.assert_verdicts("beaten-by-engine", [
            ("the engine's own", {**stock, "Config/Android/AndroidDeviceProfiles.ini": shared}, [], "warning"),
            ("chosen", {**stock, "Config/Android/AndroidDeviceProfiles.ini":
                        shared + tuned("Android_Low", "r.Scale=1")}, [], None),
        ])

    def test_a_profile_that_the_engine_lacks(self):
        self.assert_verdicts("profile-header", [
            ("far from any", {PROFILES: tuned("Phones", "r.A=1")}, [], "note"),
            ("a model beside its sibling", {PROFILES: tuned("Android_Low", "r.A=1") + tuned("Android_LowS", "r.A=2")},
             [], "note"),
            ("a slip", {PROFILES: tuned("Android_Low", "r.A=1") + tuned("Android_Lwo", "r.A=2")}, [], "warning"),
            ("a console's", {PROFILES: tuned("Switch_Docked", "r.A=1")}, [], None),
            ("a whole profile", {PROFILES: profile("Phones", "Android", "Android", "r.A=1")}, [], None),
        ])

    def test_sections_that_only_look_like_levels(self):
        self.assert_verdicts("unknown-group", [
            ("the game's own data", {LEVELS: levels("Gore", "DecalSeconds=8", "DecalSeconds=30")}, [], "note"),
            ("cvars", {LEVELS: levels("Gore", "DecalSeconds=8", "fx.Decals=30")}, [], "warning"),
            ("a list of cvars", {LEVELS: levels("Gore", "+CVars=fx.Decals=30")}, [], "warning"),
            ("a misspelt group", {LEVELS: levels("ShadowQualty", "Softness=1")}, [], "warning"),
        ])

    def test_a_gap_where_the_feature_is_off(self):
        def mist(*low):
            return {LEVELS: levels("FoliageQuality", *low, *["r.Mist.Allow=1\nr.Mist.Far.Steps=4"] * 3)}

        self.assert_verdicts("sticky-member", [
            ("off at both levels", mist("r.Mist.Allow=0", "r.Mist.Allow=False"), [], "note"),
            ("on at one", mist("r.Mist.Allow=0", "r.Mist.Allow=1"), [], "warning"),
            ("a word is no switch", mist("r.Mist.Allow=0", "r.Mist.Allow=some"), [], "warning"),
            ("off by its own name", {LEVELS: levels("FoliageQuality", "r.Mist=0", *["r.Mist=1\nr.Mist.Far=4"] * 4)},
             [], "note"),
            ("another feature", {LEVELS: levels("FoliageQuality", "r.Mist=0", *["r.Mist=1\nr.Mister=4"] * 4)}, [],
             "warning"),
        ])

    def test_profiles_of_a_platform_that_the_project_leaves_out(self):
        moved = profile("Slow", "Android", "Android", "sg.ShadowQuality=1")
        moved += "[Android_Low DeviceProfile]\nBaseProfileName=Slow\n"
        self.assert_verdicts("beaten-by-engine", [
            (why, {PROFILES: text}, platforms, wanted)
            for why, text in (("a new parent", moved), ("the root", tuned("Android", "sg.ShadowQuality=1")))
            for platforms, wanted in (([], "warning"), (["Android"], "warning"), (["Win64"], "note"))])

    def test_an_engine_without_mappings_picks_ios_profiles_itself(self):
        stock = {"Engine/Config/BaseDeviceProfiles.ini": profile("IOS", "IOS") + profile("iPhone7", "IOS", "IOS")}
        self.assert_verdicts("unselected-profiles", [
            ("the engine's", {**stock, PROFILES: tuned("iPhone7", "r.A=1")}, [], None),
            ("the author's", {**stock, PROFILES: profile("Kiosk", "IOS", "IOS", "r.A=1")}, [], "note"),
        ])


class Notes(DeservingCase):
    def test_the_editors_copies_are_said_once_and_always_counted(self):
        pair = "-CVars=sg.ShadowQuality={0}\n+CVars=sg.ShadowQuality={0}\n+CVars=r.A={0}\n"
        saved = "[Android_Low DeviceProfile]\n" + pair.format(0) + "[Android_Default DeviceProfile]\n" + pair.format(2)
        tree = self.project({PROFILES: saved})
        listed = tree.json("check", "--notes")
        self.assertEqual([found["code"] for found in listed["findings"]], ["idle-entry"] * 2)
        self.assertEqual(tree.json("check")["notes"], 2)
        self.assertIn("; 1 note,", tree.run("check").stdout)
        text = tree.run("check", "--notes")
        self.assertEqual(text.stderr.count("[idle-entry]"), 1)
        self.assertIn("; 1 note.", text.stdout)
