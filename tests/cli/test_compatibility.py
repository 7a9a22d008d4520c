"""What an earlier release wrote or accepted still works."""

import struct

from harness import ROOT, Case, parse_show, run

FIXTURES = ROOT / "tests" / "fixtures"
BLOB = FIXTURES / "format1.cvb"
LOW = {
    "r.ScreenPercentage": "62.5 Scalability",
    "r.Shadow": "256 Scalability",
    "r.Title": "Café SystemSettingsIni",
    "sg.ResolutionQuality": "62.5 Scalability",
    "sg.ShadowQuality": "0 Scalability",
    "t.MaxFPS": "30 DeviceProfile",
}


def show(*args):
    return parse_show(run("show", *args, "--format", "tsv").stdout)


def second_reader(data, profile, bucket):
    """Written from docs/reference/blob-format.md alone."""
    tables = {}
    for index in range(struct.unpack_from("<I", data, 24)[0]):
        number, flags, stride, count, offset = struct.unpack_from("<HHIII", data, 28 + 16 * index)
        form = f"<{stride // 2}H" if flags & 2 else f"<{stride // 4}I"
        tables[number] = (
            [struct.unpack_from(form, data, offset + row * stride) for row in range(count)] if number else data[offset:]
        )

    def text(offset):
        return tables[0][offset:].split(b"\0", 1)[0].decode()

    first, count = tables[7][next(row for row in tables[8] if text(row[0]) == profile)[3 + bucket]]
    spans = (tables[5][ref] for ref, in tables[6][first : first + count])
    entries = (entry for start, length, _ in spans for entry in tables[4][start : start + length])
    return {text(tables[2][name][0]): text(tables[3][value][0]) for name, value in entries}


class Compatibility(Case):
    def test_a_format_1_blob_and_its_sources(self):
        for source in (BLOB, FIXTURES / "format1"):
            self.assertEqual(show(source), LOW)
            high = show(source, "--fact", "GpuFamily=Zeta 730", "--fact", "TotalPhysicalGB=8")
            self.assertEqual((high["t.MaxFPS"], high["r.Shadow"]), ("60 DeviceProfile", "2048 Scalability"))
        replies = run("console", BLOB, input="scalability 0\nr.ScreenPercentage\nr.Shadow ?\nexplain t.MaxFPS").stdout
        self.assert_has(replies, 'r.ScreenPercentage = "50"', "Side of the shadow map.", "DefaultDeviceProfiles.ini:5")

    def test_defaults_limits_states_and_an_overlay(self):
        phone = (FIXTURES / "patches1.cvb", "--profile", "Phone")
        plain = {
            "r.Fog": "1 DeviceProfile",
            "r.Scale": "0.75 DeviceProfile",
            "r.Shadow": "512 Scalability",
            "sg.Shadow": "1 Scalability",
            "t.MaxFPS": "60 DeviceDefault",
        }
        self.assertEqual(show(*phone), plain)
        self.assertEqual(show(*phone, "--bucket", "Smallest"), {**plain, "t.MaxFPS": "30 DeviceDefault"})
        hot = {"r.Fog": "0 GameOverride", "t.MaxFPS": "24 DeviceDefault"}
        self.assertEqual(show(*phone, "--state", "Hot"), {**plain, **hot})

        overlaid = (phone[0], "--overlay", FIXTURES / "overlay1.cvb", "--fact", "GpuFamily=Zeta 730")
        added = {"r.Everyone": "1 Hotfix", "r.Fog": "2 Hotfix", "r.Aimed": "1 Hotfix", "r.Sails": "1 Scalability"}
        self.assertLessEqual({**plain, **added, "r.Waves": "2 Scalability"}.items(), show(*overlaid).items())
        self.assertEqual(show(*overlaid, "--state", "Hot")["r.Waves"], "1 Scalability")

    def test_saved_settings(self):
        for source in (BLOB, FIXTURES / "format1"):
            shown = show(source, "--user-settings", FIXTURES / "settings1.ini")
            self.assertEqual(
                {name: value for name, value in shown.items() if LOW.get(name) != value},
                {
                    "r.Greeting": " two\\nlines  GameSetting",
                    "r.VSync": "1 GameSetting",
                    "r.ScreenPercentage": "75 Scalability",
                    "r.Shadow": "2048 Scalability",
                    "sg.ResolutionQuality": "75 GameSetting",
                    "sg.ShadowQuality": "1 GameSetting",
                },
            )

    def test_a_baseline(self):
        run("check", FIXTURES / "format1", "--werror", status=1)
        run("check", FIXTURES / "format1", "--werror", "--baseline", FIXTURES / "baseline1.json")

    def test_the_format_is_what_its_page_says(self):
        self.assertEqual(
            second_reader(BLOB.read_bytes(), "Low", 2), {name: value.split()[0] for name, value in LOW.items()}
        )
