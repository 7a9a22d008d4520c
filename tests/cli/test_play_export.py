"""Google Play's device export as a list of devices. The devices here are made up."""

import csv
import re

from harness import PROFILES, SHARED, Case, needs_shared, rule, run

HEADER = "Device,Manufacturer,Model Name,RAM (TotalMem),GPU,Android SDK Versions,OpenGL ES Versions,Install base\n"
GAME = {
    PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n[Fast DeviceProfile]\nBaseProfileName=Android\n"
    "[Android DeviceRules]\n" + rule("Fast", ("GpuFamily", "Regex", r"Adreno \(TM\) 7"))
}


def row(name="Wren", memory="4000MB", gpu="Qualcomm Adreno 710 (1 MHz)", levels="33", installs="0", maker="Birch",
        gl="3.1;3.2"):
    return f'code,{maker},{name},{memory},{gpu},{levels},"{gl}","{installs}"\n'


class Export(Case):
    def match(self, text, *options, **more):
        return self.tree({**GAME, "play.csv": text}).run("match", "--devices", "play.csv", *options, **more)

    def answer(self, text, *options):
        return self.tree({**GAME, "play.csv": text}).json("match", "--devices", "play.csv", *options)

    def facts(self, rows, *options):
        return [device["facts"] for device in self.answer(HEADER + "".join(rows), *options)["devices"]]

    def test_gpus_get_their_drivers_names(self):
        names = {
            "Qualcomm Adreno 619l (1 MHz)": "Adreno (TM) 619L",
            "2x Qualcomm Adreno 810": "Adreno (TM) 810",
            "Qualcomm Adreno 8series (1 MHz)": "Adreno (TM) 810",
            "ARM Mali G7series": "ARM Mali G7series",
            "3x ARM Mali G57 (1 MHz)": "Mali-G57 MC3",
            "10x ARM Mali G76 (1 MHz)": "Mali-G76",
            "2x ARM Mali T760 (1 MHz)": "Mali-T760",
            "ARM Mali 400 (1 MHz)": "Mali-400 MP",
            "11x ARM Immortalis G715 (1 MHz)": "Mali-G715-Immortalis MC11",
            "Imagination Tech PowerVR GE8100 (1 MHz)": "PowerVR Rogue GE8100",
            "2x Imagination Tech BXE 4-32 (1 MHz)": "PowerVR B-Series BXE-4-32",
            "Samsung Xclipse 530 (1 MHz)": "Samsung Xclipse 530",
            "Zeta 9 (1 MHz)": "Zeta 9 (1 MHz)",
        }
        self.assertEqual([facts["GpuFamily"] for facts in self.facts(row(gpu=gpu) for gpu in names)], [*names.values()])

    def test_the_highest_api_level_names_the_release(self):
        releases = {"19": "4.4", "27": "8.1.0", "28": "9", "32": "12", "30;33;31": "13", "36": "16"}
        got = self.facts(row(levels=levels) for levels in releases)
        self.assertEqual([facts["AndroidVersion"] for facts in got], [*releases.values()])

    def test_the_highest_gl_version_counts_however_it_is_saved(self):
        versions = {"3,1": "3.1", "3": "3.0", "3.2;2.0": "3.2", "3.0,3.1": "3.1", "2,0; 3,2": "3.2"}
        got = self.facts(row(gl=written) for written in versions)
        self.assertEqual([facts["GlVersion"] for facts in got], [f"OpenGL ES {each}" for each in versions.values()])

    def test_makers_are_spelt_as_phones_do_and_a_note_calls_that_a_guess(self):
        got = self.facts(row(maker=maker) for maker in ("Samsung", "POCO", "Birch"))
        self.assertEqual([facts["DeviceMake"] for facts in got], ["samsung", "Xiaomi", "Birch"])
        self.assertNotIn("DeviceMake", self.match(HEADER + row()).stderr)
        by_maker = GAME[PROFILES] + rule("Fast", ("DeviceMake", "Equal", "Birch"))
        tree = self.tree({PROFILES: by_maker, "play.csv": HEADER + row()})
        self.assertIn("DeviceMake is guessed", tree.run("match", "--devices", "play.csv").stderr)

    def test_a_version_that_became_a_date_is_refused_in_any_list(self):
        for date in ("08. Jan", "Jan-08", "04.04.2002", "8/1/2025"):
            self.assert_has(self.match(f"GpuFamily,AndroidVersion\nZeta,{date}\n", status=1).stderr, "play.csv:2", date)
        self.match("GpuFamily,AndroidVersion\nZeta,8.1.0\nZeta,6 Marshmallow\nZeta,10.0.22631\n")

    def test_assumptions_are_said_and_facts_replace_them(self):
        rows = [row(memory="3000-8000MB", levels="33;34"), row(gpu="")]
        expected = {"TotalPhysicalMB": "3000", "AndroidVersion": "14", "GlVersion": "OpenGL ES 3.2",
                    "GpuFamily": "Adreno (TM) 710", "DeviceMake": "Birch"}
        self.assertEqual(self.facts(rows)[0], expected)
        self.assert_has(self.match(HEADER + "".join(rows)).stderr, "1 row with a range", "1 row had no GPU", "Vulkan")
        given = self.facts(rows, "--fact", "AndroidVersion=9", "--fact", "GpuFamily=Zeta")
        self.assertEqual([(facts["AndroidVersion"], facts["GpuFamily"]) for facts in given],
                         [("9", "Adreno (TM) 710"), ("9", "Zeta")])

    def test_installs_weigh_and_the_default_comes_first(self):
        text = HEADER + row("Wren", installs="1,500") + row("Jay", gpu="", installs=100)
        text += row("Owl", gpu="", installs=400.0)
        self.assertEqual(self.answer(text)["share_per_profile"], {"Android": 0.25, "Fast": 0.75})
        printed = self.match(text).stdout
        self.assertEqual([line.split()[0] for line in printed.splitlines()[:3]], ["Owl", "Jay", "Wren"])
        self.assertIn("2 fall to the default: 25.0% of the installs", printed)
        self.assertEqual(self.answer(HEADER + row() + row(gpu=""))["share_per_profile"]["Fast"], 0.5)

    def test_a_long_list_is_cut_unless_all_is_asked_for(self):
        text = HEADER + row() * 101
        self.assertIn("and 76 more", self.match(text).stdout)
        self.assertEqual(self.match(text, "--all").stdout.count("Wren"), 101)

    def test_only_the_letters_of_a_columns_name_count(self):
        for name in ("RAM \uff08TotalMem\uff09", "ram_total_mem"):
            device = self.answer(HEADER.replace("RAM (TotalMem)", name) + row())["devices"][0]
            self.assertEqual(device["facts"]["TotalPhysicalMB"], "4000")

    def test_the_old_layout_has_no_gpu(self):
        done = self.match("Manufacturer,Model Name,Device,RAM (TotalMem)\nBirch,Wren,w1,2000MB\n")
        self.assert_has(done.stdout + done.stderr, "Wren", "the rules also read GpuFamily")

    def test_a_cell_of_another_form_is_refused_at_its_row(self):
        for cell in ({"memory": "4GB"}, {"levels": "Tiramisu"}, {"installs": "1.2K"},
                     *({"gl": date} for date in ("03. Feb", "2-Mar", "03.02.2025", "3/2/2025", "45691"))):
            with self.subTest(cell):
                self.assert_has(self.match(HEADER + row() + row(**cell), status=1).stderr, "play.csv:3", *cell.values())


@needs_shared
class RealExport(Case):
    def test_stock_rules_put_adrenos_in_adreno_profiles(self):
        path = SHARED / "real" / "play-device-catalogue.csv"
        engine = SHARED / "corpus" / "engines" / "5.6.1" / "Engine"
        with open(path, encoding="utf-8-sig", newline="") as export:
            gpus = [device["GPU"] for device in csv.DictReader(export)]
        matched = run("match", self.tree({}).folder, "--engine", engine, "--platform", "Android", "--devices", path,
                      "--format", "tsv").stdout.splitlines()
        self.assertEqual(len(matched), len(gpus))
        adrenos = [line for gpu, line in zip(gpus, matched) if re.search(r"Adreno [5-8]\d\d", gpu)]
        self.assertGreater(sum(line.startswith("Android_Adreno") for line in adrenos), 0.95 * len(adrenos))
