"""From bytes to entries. Each row states a rule, and names the dialects that it holds in."""

from harness import ENGINE, Case

OLD, NEW, ALL = ("ue4.27", "ue5.5"), ("ue5.6", "ue5.8"), ("ue4.27", "ue5.4", "ue5.8")


def only(**keys):
    return {"S": {key: value if isinstance(value, list) else [value] for key, value in keys.items()}}


UNREAL_ROWS = [
    ("UTF-16 with a little-endian mark", ALL, "\ufeff[S]\nK=é😀".encode("utf-16-le"), only(K="é😀")),
    ("UTF-16 with a big-endian mark", ALL, "\ufeff[S]\nK=é".encode("utf-16-be"), only(K="é")),
    ("one UTF-8 mark is dropped", ALL, b"\xef\xbb\xbf[S]\nK=1", only(K="1")),
    ("unmarked UTF-16 is not guessed", ALL, "[S]\nK=1".encode("utf-16-le"), {}),
    ("marked UTF-16 of odd length is UTF-8", ALL, "\ufeff[S]\nK=1".encode("utf-16-le") + b"\n", {}),
    ("a bad byte is one question mark", ALL, b"[S]\nK=caf\xe9 1", only(K="caf? 1")),
    ("overlong forms and surrogates are bad", ALL, b"[S]\nK=\xc0\xaf\xed\xa0\x80.", only(K="?????.")),
    ("a NUL ends the file", ALL, b"[S]\nK=1\n\0L=2", only(K="1")),
    ("an empty file is valid", ALL, b"", {}),
    ("white space is ASCII", ALL, "[S]\n\v\fK\t=\v1\u00a0\f", only(K="1\u00a0")),
    ("any mix of CR and LF ends a line", ALL, "[S]\rK=1\n\r\nL=2\r\rM=3", only(K="1", L="2", M="3")),
    ("an open quote ends with its line", ALL, '[S]\nK=a"b\nL=2 // c', only(K='a"b', L="2")),
    ("escaped quotes switch nothing", ALL, '[S]\nK=("a\\"//b\\\\")//c', only(K='("a\\"//b\\\\")')),
    ("slashes discard the rest", ALL, "[S]\nK=ftp://box\nL=2 // why", only(K="ftp:", L="2")),
    ("a backslash joins, keeping indentation", ALL, "[S]\nK=a\\\n  b", only(K="a   b")),
    ("a space after it prevents the join", ALL, "[S]\nK=a\\ \nL=b", only(K="a\\", L="b")),
    ("no join inside quotes", OLD, '[S]\nK=("a\\\nL=b', only(K='("a\\', L="b")),
    ("a join inside quotes", NEW, '[S]\nK=("a\\\nL=b', only(K='("a L=b')),
    ("braces are deleted", ALL, "[S]\nK=a{b}c}", only(K="abc}")),
    ("an open brace joins lines", ALL, "[S]\nK={a\nb}\nL={\n[T]\nM=1", only(K="a b", L="[T] M=1")),
    ("a join reaches across an empty line", OLD, "[S]\nK=a\\\n\nL=b", only(K="a L=b")),
    ("a join takes one line end", NEW, "[S]\nK=a\\\n\nL=b\\\r\nc", only(K="a", L="b c")),
    ("braces act in discarded text", ALL, "[S]\nK=1 // {\nL=2\n} x\nM=3", only(K="1", M="3")),
    ("a bar ends a line, even a comment", OLD, "[S]\nK=1|L=2\n; off||on=1", only(K="1", L="2", on="1")),
    ("a bar is text", NEW, "[S]\nK=1|L=2", only(K="1|L=2")),
    ("a header is not trimmed", ALL, "[ S ]\n[S]  \nK=1", {" S ": {}, **only(K="1")}),
    ("a comment or indentation spoils a header", ALL, "[S]\n[T] ; x\nK=1\n [U]\nL=2", only(K="1", L="2")),
    ("odd headers", ALL, "[S] // a\n[S] ; n=1\n[S] ; like [B]", {"S": {"[S] ; n": ["1"]}, "S] ; like [B": {}}),
    ("lines before the first header are ignored", ALL, "K=1\n[S]", only()),
    ("only the first column makes a comment", ALL, "[S]\n;K=1\n ; L=2", {"S": {"; L": ["2"]}}),
    ("a comment can swallow lines", ALL, "[S]\n; a\\\nK=1\n; {\nL=2\n}\nM=3", only(M="3")),
    ("a hash is no comment", ALL, "[S]\n#K=1", {"S": {"#K": ["1"]}}),
    ("a line without equals is ignored", ALL, "[S]\nK=1\n!K\nword", only(K="1")),
    ("a leading equals has the key None", ("ue4.27", "ue5.4"), "[S]\nK=1\n===", only(K="1", **{"None": "=="})),
    ("a leading equals extends the last key", ("ue5.5", "ue5.8"), "[S]\n==\nK=1\n===", only(K=["1", "==="])),
    ("the first equals splits", ALL, '[S]\n+K=a=1\n"x=y"=2', {"S": {"K": ["a=1"], '"x': ['y"=2']}}),
    ("the key loses space, a tilde and one operator", ALL, "[S]\n ~+K =1\n++L=2", {"S": {"K": ["1"], "+L": ["2"]}}),
    ("space after the operator stays", ALL, "[S]\n+ K=1\nK[0]=2", {"S": {" K": ["1"], "K[0]": ["2"]}}),
    ("a value is trimmed and may be empty", ALL, "[S]\nK=  a b \nL=", only(K="a b", L="")),
    ("a semicolon is part of the value", ALL, "[S]\nK=1 ; note", only(K="1 ; note")),
    ("a quoted value ends at its quote", ALL, '[S]\nK="a b" ; c\nL="open', only(K="a b", L="open")),
    (
        "escapes",
        ALL,
        r'''[S]
K="\\\"\'\n\t\101\x10041\u00e9\U0001F600\xg\q"''',
        only(K="\\\"'\n\tAAé😀\\xg\\q"),
    ),
    ("other values keep quotes and backslashes", ALL, "[S]\nK=(N=\"a\\n\")\nL='x'", only(K='(N="a\\n")', L="'x'")),
    ("names ignore case and keep their first spelling", ALL, "[S]\nK=a\n[T]\n[s]\nk=B", {**only(K="B"), "T": {}}),
]

# Native, then Unreal, on the same text.
BOTH_WAYS = [
    ("[S]\n[T]  ; note\nK=1", {"S": {}, "T": {"K": ["1"]}}, only(K="1")),
    ("[S]\n  [T]\n  K=1", {"S": {}, "T": {"K": ["1"]}}, only(K="1")),
    ("[S]\n  ; K=1\n# L=2", only(), {"S": {"; K": ["1"], "# L": ["2"]}}),
    (
        '[S]\nK=1 ; note\nL=a;b\nM=("a ; b")',
        only(K="1", L="a;b", M='("a ; b")'),
        only(K="1 ; note", L="a;b", M='("a ; b")'),
    ),
    ("[S]\nK=1 # note\nL= #fff", only(K="1", L="#fff"), only(K="1 # note", L="#fff")),
    ("[S]\n+CVars=r.A = 1\n+CVars=r.B=2 ; x\n-CVars=r.B =2", only(CVars="r.A=1"), only(CVars=["r.A = 1", "r.B=2 ; x"])),
    ("[S]\nK=ftp://box // note", only(K="ftp://box"), only(K="ftp:")),
    ("[S]\nK={a}|b", only(K="{a}|b"), only(K="a")),
    ("[S]\n; :-{\nK=1", only(K="1"), only()),
    ("[S]\nK=C:\\\nL=1", only(K="C:\\", L="1"), only(K="C: L=1")),
    ("[S]\nK=a \\\n   b\n; c \\\nL=1", only(K="a b", L="1"), only(K="a     b")),
    ("[S]\nK=é".encode("utf-16-le"), only(K="é"), {}),
    ("[S]\nK=é".encode("utf-16-be"), only(K="é"), {}),
    (b"[S]\nK=\x80 caf\xe9", only(K="€ café"), only(K="? caf?")),
    ("[S]\nK=1\n!K", only(), only(K="1")),
    ("[S]\nCVars=a=1\nCVars=b=2", only(CVars=["a=1", "b=2"]), only(CVars="b=2")),
    ("[S]\nK=1\n=====", only(K="1"), only(K=["1", "====="])),
]


class Lines(Case):
    def merged(self, text, dialect):
        return self.tree({ENGINE: text}, dialect).ini()

    def test_unreal_dialects(self):
        for rule, dialects, text, expected in UNREAL_ROWS:
            for dialect in dialects:
                with self.subTest(rule, dialect=dialect):
                    self.assertEqual(self.merged(text, dialect), expected)

    def test_native_does_what_was_meant_where_unreal_does_not(self):
        for text, native, unreal in BOTH_WAYS:
            with self.subTest(text):
                self.assertEqual(self.merged(text, "native"), native)
                self.assertEqual(self.merged(text, "ue5.5"), unreal)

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
