"""The editor saves every profile with all of its texture groups resolved. Take those lines away, and inheritance must
give them back."""

import re

from harness import PROFILES, SHARED, Case, needs_shared, run

CORPUS = SHARED / "corpus"
# The oldest engine at hand. Both files were saved by an older one, whose root had smaller limits.
ENGINE = CORPUS / "engines" / "4.22.3" / "Engine"
SECTION = re.compile(r"^\[(\S+) DeviceProfile\]\n(.*?)(?=^\[|\Z)", re.MULTILINE | re.DOTALL)
ENTRY = re.compile(r"^\+TextureLODGroups=\(Group=(\w+),(.*)\)\n", re.MULTILINE)


def saved_fields(section):
    pairs = ((group, field.split("=")) for group, fields in ENTRY.findall(section) for field in fields.split(","))
    return {(group, name): value.strip('"').lower() for group, (name, value) in pairs}


@needs_shared
class EditorResolved(Case):
    def resolved(self, text, profile, platform):
        tree = self.tree({PROFILES: text.encode()})
        rows = run("list", "textures", tree.folder, "--engine", ENGINE, "--dialect", "ue4.27", "--platform", platform,
                   "--profile", profile, "--format", "tsv").stdout.splitlines()
        return {(group, field): value.lower() for group, field, value in (row.split("\t") for row in rows)}

    def check_project(self, name, strips, profiles, left_out=()):
        text = (CORPUS / "projects" / name / PROFILES).read_text()
        sections = dict(SECTION.findall(text))
        stripped = SECTION.sub(lambda found: ENTRY.sub("", found[0]) if strips(found[2]) else found[0], text)
        for profile, platform in profiles:
            with self.subTest(profile):
                fields = saved_fields(sections[profile]).items()
                saved = {key: value for key, value in fields if key[0] not in left_out}
                self.assertTrue(saved and strips(sections[profile]))
                got = self.resolved(stripped, profile, platform)
                self.assertEqual([key for key in got if key in saved and key[1] == "LODBias"],
                                 [key for key in saved if key[1] == "LODBias"])
                self.assertEqual({key: (value, got[key]) for key, value in saved.items() if got[key] != value}, {})

    def test_a_profile_has_its_parents_entries(self):
        def has_parent(section):
            return re.search(r"^BaseProfileName=\w", section, re.MULTILINE)

        children = [("WindowsNoEditor", "Windows"), ("iPhoneX", "IOS"), ("AppleTV4K", "IOS")]
        for name in ("pavlov", "actionrpg426"):
            self.check_project(name, has_parent, children)

    def test_a_group_that_the_root_lacks_has_the_defaults(self):
        in_root = set(re.findall(r"Group=(\w+)", (ENGINE / "Config" / "BaseDeviceProfiles.ini").read_text()))
        for name in ("pavlov", "actionrpg426"):
            self.check_project(name, lambda section: True, [("Mac", "Mac"), ("Linux", "Linux")], in_root)
