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
    def test_on_a_list(self):
        rows = [
            ("K=x", "abx"),
            ("+K=b", "aba"),
            ("+K=B", "abaB"),
            ('+K="b"', "aba"),
            (".K=b", "abab"),
            ("-K=a", "ab"),
            ("-K=A", "aba"),
            ("-K=a\n-K=a\n+K=a", "ba"),
            ("!K=anything", ""),
            ("!K=\n+K=b", "b"),
            ("^K=", ""),
            ("@K=Id", "aba"),
            ("*K=Id", "aba"),
            ("~K=x", "abx"),
            ("~-K=b", "aa"),
            ("-K=a\nK=x", "ax"),
        ]
        for line, expected in rows:
            with self.subTest(line):
                tree = self.tree(
                    {"Engine/Config/BaseEngine.ini": "[S]\n.K=a\n.K=b\n.K=a", ENGINE: f"[S]\n{line}"}, "ue5.6"
                )
                self.assertEqual("".join(tree.ini()["S"].get("K", [])), expected)

    def test_the_caret_is_part_of_the_key_in_older_versions(self):
        self.assertEqual(self.tree({ENGINE: "[S]\nK=1\n^K=2"}, "ue5.5").ini(), {"S": {"K": ["1"], "^K": ["2"]}})

    def test_raw_files_keep_operators_and_repeats(self):
        for dialect, tilde in (("ue5.4", "~L"), ("ue5.5", "L")):
            tree = self.tree({ENGINE: "", "Engine/Config/Base.ini": "[S]\nK=1\nK=1\n+K=2\n~L=3"}, dialect)
            self.assertEqual(tree.ini(), {"S": {"K": ["1", "1"], "+K": ["2"], tilde: ["3"]}})

    def test_keyed_arrays(self):
        rows = [
            ("replace in place, in any case", "+K=(id=sky,N=2)", ["(id=sky,N=2)", "(Id=Sea)"]),
            ("a quoted identity", '.K=(Id="SEA")', ["(Id=Sky,N=1)", '(Id="SEA")']),
            ("the field is found anywhere", "K=(SubId=Sky)", ["(SubId=Sky)", "(Id=Sea)"]),
            ("without a match, a plain line overwrites the last", "K=(Id=Sun)", ["(Id=Sky,N=1)", "(Id=Sun)"]),
            ("a removal needs the whole text", "-K=(Id=Sky)", ["(Id=Sky,N=1)", "(Id=Sea)"]),
            ("the key survives clearing", "!K=\n+K=(Id=A,N=1)\n+K=(Id=A,N=2)", ["(Id=A,N=2)"]),
            ("a new field replaces the old", "@K=N\n+K=(Id=Sea,N=1)", ["(Id=Sea,N=1)", "(Id=Sea)"]),
        ]
        for rule, lines, expected in rows:
            with self.subTest(rule):
                base = "[S]\n@K=Id\n+K=(Id=Sky,N=1)\n+K=(Id=Sea)"
                tree = self.tree({"Engine/Config/BaseEngine.ini": base, ENGINE: f"[S]\n{lines}"}, "ue5.4")
                self.assertEqual(tree.ini()["S"]["K"], expected)

    def test_a_family_rule_holds_from_the_next_header_on(self):
        text = "[A Kind]\n+K=(Id=1,a)\n+K=(Id=1,b)\n[kind]\n*K=Id\n[A Kind]\n+K=(Id=1,c)\n[B]\n+K=(Id=1,d)\n+K=(Id=1,e)"
        merged = self.tree({ENGINE: text}, "ue5.4").ini()
        self.assertEqual(merged["A Kind"]["K"], ["(Id=1,c)", "(Id=1,b)"])
        self.assertEqual(len(merged["B"]["K"]), 2)

    def test_an_overwritten_entry_keeps_its_place_and_a_readded_one_moves(self):
        tree = self.tree({ENGINE: "[S]\nA=1\nB=1\nC=1\nA=2\n-B=1\n+B=1"}, "ue5.6")
        self.assertEqual(tree.run("ini", "--type", "Engine").stdout, "[S]\nA=2\nC=1\nB=1\n")
