"""What `check --fix --notes` deletes from files that the editor has bloated, and what it leaves to their authors."""

from harness import ENGINE, LEVELS, PROFILES, Case

BASE_PROFILES = "Engine/Config/BaseDeviceProfiles.ini"
KEYED = "[DeviceProfile]\n*TextureLODGroups=Group\n"


def exported(group, size, operator="+"):
    """A texture entry in the editor's form."""
    return (f"{operator}TextureLODGroups=(Group=TEXTUREGROUP_{group},LODBias=0,NumStreamedMips=-1,MinLODSize=1,"
            f'MaxLODSize={size},MinMagFilter="aniso",MipFilter="point")\n')


def typed(group, size):
    return f"+TextureLODGroups=(Group=TEXTUREGROUP_{group},MaxLODSize={size})\n"


def header(name, parent=""):
    return f"[{name} DeviceProfile]\nDeviceType=Android\nBaseProfileName={parent}\n"


def pairs(*entries):
    return "".join(f"{operator}CVars={entry}\n" for operator in "-+" for entry in entries)


ANDROID, LOW, HIGH = header("Android"), header("Android_Low", "Android"), header("Android_High", "Android")
STOCK = (KEYED + "[GlobalDefaults DeviceProfile]\n" + typed("World", 2048) + typed("UI", 4096) + ANDROID +
         LOW + "+CVars=r.Glow=0\n+CVars=r.Haze=0\n" + HIGH + "+CVars=r.Glow=2\n")


class IdleCase(Case):
    def fixed(self, files, name=PROFILES, dialect="ue5.4"):
        """The file after the fix. No deletion may fail its proof."""
        tree = self.tree({"cvarc.yaml": "platforms: [Android]", BASE_PROFILES: STOCK, **files}, dialect)
        self.assertEqual(tree.json("check", "--fix", "--notes")["fix"]["not_fixed"], [])
        return (tree.folder / name).read_text()

    def assert_rows(self, rows, **options):
        for rule, before, after in rows:
            with self.subTest(rule):
                self.assertEqual(self.fixed({PROFILES: before}, **options), before if after is None else after)


class EditorCopies(IdleCase):
    def test_entries(self):
        own = "+CVars=r.Mist=1\n"
        commented = ANDROID + "+CVars=r.A=1 ; why\n"
        self.assert_rows([
            ("a pair goes together", LOW + pairs("r.Glow=0") + own, LOW + own),
            ("a comment that was copied", commented + LOW + pairs("r.A=1 ; why") + own,
             commented + LOW + own),
            ("an older engine's entry holds a value", LOW + pairs("r.Old=1"), None),
            ("an older engine's entry repeats the parent", ANDROID + own + LOW + pairs("r.Mist=1") + "+CVars=r.A=1\n",
             ANDROID + own + LOW + "+CVars=r.A=1\n"),
            ("the author's removal stays", LOW + "-CVars=r.Haze=0\n" + pairs("r.Glow=0"), LOW + "-CVars=r.Haze=0\n"),
            ("the root's texture group", LOW + own + exported("World", 2048) + exported("UI", 512),
             LOW + own + exported("UI", 512)),
            ("the parent's texture group", ANDROID + exported("UI", 512) + LOW + own + exported("UI", 512),
             ANDROID + exported("UI", 512) + LOW + own),
            ("it undoes the parent's", ANDROID + exported("UI", 512) + LOW + exported("UI", 4096), None),
            ("a removal of a texture group", LOW + own + exported("UI", 4096, "-") + exported("UI", 4096), LOW + own),
            ("an unknown group shifts the others", LOW + exported("World", 2048) + exported("Studio", 64), None),
        ])

    def test_a_pair_that_decides_the_order_stays(self):
        stock = STOCK + "+CVars=r.Glow=3\n"
        text = HIGH + pairs("r.Glow=2")
        self.assertEqual(self.fixed({BASE_PROFILES: stock, PROFILES: text}), text)

    def test_whole_sections(self):
        copy = LOW + pairs("r.Glow=0", "r.Haze=0") + exported("World", 2048)
        rest = HIGH + "+CVars=r.Mist=1\n"
        moved = header("Android_Low", "Android_High")
        self.assert_rows([
            ("nothing of it is left", copy + "\n" + rest, rest),
            ("a comment is about it", "; old phones\n" + copy, "; old phones\n" + LOW),
            ("it has a new parent", copy.replace(LOW, moved), moved),
            ("the engine lacks it", header("Tablet", "Android") + exported("World", 2048), header("Tablet", "Android")),
        ])

    def test_a_shipping_game_that_skips_the_root_needs_its_copy(self):
        self.assert_rows([("ue5.1", ANDROID + exported("World", 2048), None)], dialect="ue5.1")


class AuthorsLines(IdleCase):
    def test_tiers(self):
        low, high = "[Android_Low DeviceProfile]\n", "[Android_High DeviceProfile]\n"
        parent = "[Android DeviceProfile]\n+CVars=r.Mist=1\n" + typed("UI", 512)
        self.assert_rows([
            ("a sibling of the engine's differs", low + "+CVars=r.Glow=0\n", None),
            ("no sibling differs", low + "+CVars=r.Haze=0\n", low),
            ("a comment explains it", low + "; no haze\n+CVars=r.Haze=0\n", None),
            ("a sibling differs", parent + low + "+CVars=r.Mist=1\n" + high + "+CVars=r.Mist=2\n", None),
            ("a sibling's texture differs", parent + low + typed("UI", 512) + high + typed("UI", 1024), None),
            ("the parent's texture", parent + low + typed("UI", 512), parent + low),
            ("a table of textures", low + typed("World", 2048) + typed("UI", 64), None),
        ])

    def test_project_settings_stay(self):
        text = "[/Script/Engine.RendererSettings]\nr.Glow=1\n"
        self.assertEqual(self.fixed({"Engine/Config/BaseEngine.ini": text, ENGINE: text}, ENGINE), text)

    def test_levels(self):
        low, high = "[ShadowQuality@0]\nr.Glow=0\n", "[ShadowQuality@1]\nr.Glow=1\n"
        rest = "".join(f"[ShadowQuality@{level}]\nr.Glow=2\n" for level in (2, 3, "Cine"))
        stock = {"Engine/Config/BaseScalability.ini": low + high + rest}
        self.assertEqual(self.fixed({**stock, LEVELS: low + high}, LEVELS), low + high)
        self.assertEqual(self.fixed({**stock, LEVELS: low}, LEVELS), "[ShadowQuality@0]\n")


class Plugins(IdleCase):
    @staticmethod
    def files(plugins_value):
        return {"Game.uproject": "{}", ENGINE: "[SystemSettings]\nnet.Push=0\n", "Plugins/Move/Move.uplugin": "{}",
                "Plugins/Move/Config/Engine.ini": f"[SystemSettings]\nnet.Push={plugins_value}\n"}

    def test_a_line_that_a_plugin_beats_is_a_warning(self):
        found, = [one for one in self.tree(self.files(1), "ue5.4").findings() if one["severity"] == "warning"]
        self.assertEqual((found["code"], found["file"], found["line"]), ("beaten-by-engine", ENGINE, 2))
        self.assertIn("because the plugin Move is read after this file", found["message"])

    def test_neither_line_is_deleted(self):
        for value in (0, 1):
            for name in (ENGINE, "Plugins/Move/Config/Engine.ini"):
                with self.subTest(value=value, name=name):
                    self.assertEqual(self.fixed(self.files(value), name), self.files(value)[name])
