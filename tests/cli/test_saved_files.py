"""Files as people save them give the same result as clean ones, or in Unreal's dialects a warning."""

import os
import re

from harness import ENGINE, LEVELS, PROFILES, Case

FILES = {
    ENGINE: "[SystemSettings]\nr.Scale=0.75\nr.Name=Café\n",
    LEVELS: "".join(f"[ShadowQuality@{level}]\nr.Size={level}.5\n" for level in range(4)),
    PROFILES: "[Android DeviceProfile]\nDeviceType=Android\n"
    "+CVars=sg.ShadowQuality=1\n+CVars=sg.ResolutionQuality=62.5\n",
}
YAML = {
    "cvarc.yaml": "schema: [cvars.yaml]\nplatforms:\n  Android: {}\n",
    "cvars.yaml": "cvars:\n  r.Scale: {type: float, max: 0.5, help: Café}\n",
}

# Each with whether Unreal reads it as meant too.
FORMS = {
    "CRLF": (lambda text: text.replace("\n", "\r\n"), True),
    "CR": (lambda text: text.replace("\n", "\r"), True),
    "no final line end": (str.rstrip, True),
    "trailing spaces and empty lines": (lambda text: text.replace("\n", "  \n\n"), True),
    "UTF-8 with a mark": (lambda text: text.encode("utf-8-sig"), True),
    "UTF-16": (lambda text: text.encode("utf-16"), True),
    "UTF-16 big-endian": (lambda text: ("\ufeff" + text).encode("utf-16-be"), True),
    "UTF-16 without a mark": (lambda text: text.encode("utf-16-le"), False),
    "Windows-1252": (lambda text: text.encode("cp1252"), False),
    "indentation": (lambda text: re.sub("(?m)^(?=.)", "  ", text), False),
}
INI_FORMS = {
    **FORMS,
    "Chinese comments": (lambda text: text.replace("\n", "\n; 阴影质量，不要改\n"), True),
    "letter case": (lambda text: re.sub(r"\[.*\]|CVars|DeviceType", lambda found: found[0].lower(), text), True),
    "a title line": (lambda text: "Settings for phones\n" + text, True),
    "spaces around equals": (lambda text: text.replace("=", " = "), False),
    "comments after lines": (lambda text: text.replace("\n", " ; note\n"), False),
}


class SavedFiles(Case):
    def test_ini_files(self):
        for dialect in ("native", "ue4.27", "ue5.6"):
            clean = self.tree(FILES, dialect).show("--profile", "Android")
            for name, (save, unreal_copes) in INI_FORMS.items():
                with self.subTest(name, dialect=dialect):
                    tree = self.tree({path: save(text) for path, text in FILES.items()}, dialect)
                    if dialect == "native" or unreal_copes:
                        self.assertEqual(tree.show("--profile", "Android"), clean)
                    else:
                        self.assertNotEqual(tree.show("--launch", "-dp=Android"), clean)
                        self.assertRegex(tree.run("show", "--launch", "-dp=Android").stderr, r"\.ini:\d+: warning: ")

    def test_yaml_files(self):
        def result(files):
            tree = self.tree({**FILES, **files})
            return [item["message"] for item in tree.findings()], tree.run("explain", "r.Scale").stdout

        clean = result(YAML)
        self.assertEqual(len(clean[0]), 1)
        for name, (save, _) in {**FORMS, "Chinese comments": (lambda text: "# 配置\n" + text, True)}.items():
            with self.subTest(name):
                self.assertEqual(result({path: save(text) for path, text in YAML.items()}), clean)

    def test_paths_with_spaces_and_accents(self):
        tree = self.tree({f"Mes jeux/Été 2/{path}": text for path, text in FILES.items()})
        tree.run("bake", "Mes jeux/Été 2", "-o", "sortie é/a b.cvb")
        self.assertEqual(tree.show("sortie é/a b.cvb"), self.tree(FILES).show())

    def test_a_decimal_comma_locale_changes_nothing(self):
        tree = self.tree({**FILES, **YAML})
        tree.run("bake", "-o", "x.cvb")
        german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
        self.assertIn("r.ScreenPercentage\t62.5\t", tree.run("show", "--format", "tsv", env=german).stdout)
        self.assertEqual(tree.run("console", "x.cvb", input="r.Scale 0.25", env=german).stdout, 'r.Scale = "0.25"\n')
