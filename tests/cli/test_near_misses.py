"""A command line that is almost right gets the right one suggested."""

from harness import DEMO, Case, run


class NearMisses(Case):
    def test_each_gets_its_suggestion(self):
        rows = {
            "lint": "did you mean 'check'",
            "profiles": "did you mean 'list profiles'",
            "show --json": "did you mean '--format json'",
            "check --sarif": "did you mean '--format sarif'",
            "show Android_Low": "--profile Android_Low",
            "explain t.MaxFPS . Android_Low": "--profile Android_Low",
            "check android": "--platform android",
            "show --profile Android_Low Smallest": "--bucket Smallest",
            "show --dialect 5.6": "did you mean 'ue5.6'",
            "show --dialect UE_4.27.2": "did you mean 'ue4.27'",
            "explain maxfps --profile Android_Low": "did you mean 't.MaxFPS'",
            "explain ShadowQuality --profile Android_Low": "sg.ShadowQuality",
            "explain Shadow --profile Android_Low": "r.Shadow.Cascades",
        }
        for line, suggestion in rows.items():
            with self.subTest(line):
                self.assertIn(suggestion, run(*line.split(), cwd=DEMO, status=2).stderr)

    def test_a_path_is_not_taken_for_a_profile(self):
        self.assertNotIn("--profile", run("show", "games/Missing", cwd=DEMO, status=2).stderr)
