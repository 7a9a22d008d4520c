"""From files to merged entries, through the command. The rules for lines are in unit/test_ini_parsing.c."""

from harness import ENGINE, Case


class Lines(Case):
    def merged(self, text, dialect):
        return self.tree({ENGINE: text}, dialect).ini()

    def test_names_ignore_case_and_keep_their_first_spelling(self):
        self.assertEqual(self.merged("[S]\nK=a\n[T]\n[s]\nk=B", "ue5.4"), {"S": {"K": ["B"]}, "T": {}})

    def test_ignored_lines_warn_in_native_only(self):
        files = {ENGINE: "A title\n[SystemSettings]\nr.A=1\nstray words\n"}
        stderr = self.tree(files).run("show", "--platform", "Android").stderr
        self.assert_has(stderr, "DefaultEngine.ini:1: warning", "DefaultEngine.ini:4: warning", "[ignored-line]")
        self.assertNotIn("warning", self.tree(files, "ue5.8").run("show", "--platform", "Android").stderr)

    def test_none_of_the_limits_of_inih_shows(self):
        section, key, value = "/Script/" + "Long" * 30, "Key" * 100, "v" * 5000
        text = f"[{section}A]\n{key}={value}\n[{section}B]\na:b=c:d\nK=1\n  L=2\nM=x;y\n"
        expected = {
            section + "A": {key: [value]},
            section + "B": {"a:b": ["c:d"], "K": ["1"], "L": ["2"], "M": ["x;y"]},
        }
        for dialect in ("native", "ue5.4"):
            for encoding in ("utf-8", "utf-16"):
                self.assertEqual(self.merged(text.encode(encoding), dialect), expected)


class Operators(Case):
    def test_the_caret_is_part_of_the_key_in_older_versions(self):
        self.assertEqual(self.tree({ENGINE: "[S]\nK=1\n^K=2"}, "ue5.5").ini(), {"S": {"K": ["1"], "^K": ["2"]}})

    def test_raw_files_keep_operators_and_repeats(self):
        for dialect, tilde in (("ue5.4", "~L"), ("ue5.5", "L")):
            tree = self.tree({ENGINE: "", "Engine/Config/Base.ini": "[S]\nK=1\nK=1\n+K=2\n~L=3"}, dialect)
            self.assertEqual(tree.ini(), {"S": {"K": ["1", "1"], "+K": ["2"], tilde: ["3"]}})
