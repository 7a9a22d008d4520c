"""A policy that holds in one memory bucket."""

from harness import PROFILES, Case

TEXT = """
    [Android DeviceProfile]
    DeviceType=Android
    +CVars=r.Pool=800
    +CVars_Smaller=r.Pool=200
    +TextureLODGroups=(Group=World,MaxLODSize=2048,MaxLODSize_Smaller=512)
    """


class BucketPolicies(Case):
    def findings(self, policy):
        return self.tree({PROFILES: TEXT, "cvarc.yaml": f"policy:\n  - {{{policy}}}\n"}).findings()

    def test_only_that_buckets_value_is_judged(self):
        for policy, lines in [
            ("cvar: r.Pool, max: 200", [3]),
            ("cvar: r.Pool, max: 200, bucket: Smaller", []),
            ("cvar: r.Pool, max: 100, bucket: smaller", [4]),
            ("cvar: r.Pool, max: 200, bucket: Smallest", [3]),
            ("cvar: r.Pool, uniform: true, bucket: Default", []),
            ("texture: World.MaxLODSize, max: 512, bucket: Smaller", []),
            ("texture: World.MaxLODSize, max: 512, bucket: Larger", [5]),
        ]:
            with self.subTest(policy):
                self.assertEqual([found["line"] for found in self.findings(policy) if found["code"] == "policy"], lines)

    def test_a_breach_names_the_bucket_though_it_shares_defaults_lines(self):
        breach, = (found for found in self.findings("cvar: r.Pool, max: 200, bucket: Tiniest")
                   if found["code"] == "policy")
        self.assertRegex(breach["message"], r"r\.Pool in bucket Tiniest must be at most 200, .* 800 .* Tiniest$")

    def test_an_unknown_bucket_is_an_error(self):
        tree = self.tree({PROFILES: TEXT, "cvarc.yaml": "policy:\n  - {cvar: r.Pool, max: 1, bucket: Smaler}\n"})
        self.assertRegex(tree.run("check", status=1).stderr, r"cvarc\.yaml:2: error: .*Smaller")
